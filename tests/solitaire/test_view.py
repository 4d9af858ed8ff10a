from dataclasses import replace

import pytest

from kibitz import Solitaire
from kibitz.solitaire import words
from tests.solitaire.positions import RULE_NAMES, cards, position


@pytest.mark.parametrize("rules", RULE_NAMES)
def test_games_that_differ_only_in_hidden_cards_look_the_same(rules):
    game = Solitaire(rules, deal=6)
    tableau = tuple((*down[::-1], up) for *down, up in game.layout.tableau)
    stock = game.layout.stock[:3] + game.layout.stock[:2:-1]
    twin = Solitaire(rules, layout=replace(game.layout, tableau=tableau, stock=stock))
    for either in (game, twin):
        either.push("d")
    assert twin.layout != game.layout
    assert twin.view() == game.view()


def test_the_stock_is_known_once_it_has_been_through():
    game = position("klondike-3", stock="5C 6C")
    assert game.view().stock == (None, None)
    game.push("d")
    game.push("r")
    assert game.view().stock == cards("5C 6C")


def test_the_position_in_words():
    game = position("klondike-3", t0="2C | 8S 7H", w="5C 6C 7C 9C", stock="4D", home="3H", passes=3)
    assert str(game).splitlines() == [
        "Stock: 1 card, 2 more passes",
        "Waste: 9C, over 7C 6C (4 cards)",
        "Foundations: -C -S 3H -D",
        "T0: 8S 7H (1 down, 2 up)",
        *(f"T{index}: empty" for index in range(1, 7)),
        "Moves: 0  Score: 0",
    ]


def test_aces_out_shows_only_top_cards():
    shown = str(position("aces-out", t0="2C | 8S 7H", w="5C 6C"))
    assert "T0: 7H (1 down, 2 up)" in shown
    assert "Waste: 6C (2 cards)" in shown


def test_moves_in_words():
    view = position("klondike-1", t0="8S 7H", t1="9D", t2="2C | 13C", w="1H").view()
    described = {str(move): words.describe(view, move) for move in view.legal_moves}
    assert described["t0-t1:2"] == "move 8S and the card on it from T0 onto 9D in T1"
    assert described["t2-t3"] == "move 13C from T2 to the empty T3"
    assert described["w-f"] == "move 1H from the waste to its foundation"
    assert described["r"] == "recycle the waste"


def test_the_structures_mask_every_face_down_card():
    lines = words.structures(position("aces-out", t0="2C 3C | 8S 7H", stock="4D").view())
    assert "T0 queue: [?? ??]  stack: [8S 7H]" in lines
    assert "Stock stack: [??]" in lines
