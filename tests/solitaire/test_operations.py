import sys

import pytest

from kibitz import Solitaire
from kibitz.solitaire import Change, games, words
from kibitz.solitaire.operations import operations_of
from kibitz.structures import Queue, Stack
from tests.solitaire.positions import position, wander


def shown(game):
    return [words.operation(done) for done in operations_of([game.last_change], game.board)]


def test_a_run_goes_through_the_spare_stack_and_undo_keeps_hidden_cards_hidden():
    game = position("klondike-1", t0="2C 3C | 8S 7H", t1="9D")
    game.push("t0-t1")
    assert shown(game) == [
        *("T0 stack: pop() → 7H", "Spare stack: push(7H)"),
        *("T0 stack: pop() → 8S", "Spare stack: push(8S)"),
        *("Spare stack: pop() → 8S", "T1 stack: push(8S)"),
        *("Spare stack: pop() → 7H", "T1 stack: push(7H)"),
        *("T0 queue: dequeue() → 3C", "T0 stack: push(3C)"),
    ]
    game.undo()
    assert shown(game)[:4] == [
        *("T0 stack: pop() → 3C", "T0 queue: enqueue(3C)"),
        *("T0 queue: dequeue() → ??", "T0 queue: enqueue(??)"),
    ]


@pytest.mark.parametrize("variant", games(), ids=lambda variant: variant.name)
def test_the_operations_shown_are_the_calls_that_moved_cards(variant, monkeypatch):
    game, calls = Solitaire(variant, deal=2), []
    for structure, name in (
        (Stack, "push"),
        (Stack, "pop"),
        (Queue, "enqueue"),
        (Queue, "dequeue"),
    ):
        monkeypatch.setattr(structure, name, noting(getattr(structure, name), calls))
    for _ in wander(game, 25):
        for move in game.legal_moves()[:1]:
            board = game.board.copy()
            calls.clear()
            change = Change(move, board.apply(move))
            made = calls.copy()
            assert [(op.call, op.card) for op in operations_of([change], board)] == made


@pytest.mark.parametrize("variant", games(), ids=lambda variant: variant.name)
def test_the_referee_peeks_only_at_what_the_player_sees(variant):
    game = Solitaire(variant, deal=2)
    for _ in wander(game, 6):
        view = game.view()
        for move in view.legal_moves[-2:]:
            board = game.board.copy()
            change = Change(move, board.apply(move))
            told, made = (operations_of([change], board, judging=j) for j in (True, False))
            assert told[-len(made) :] == made
            assert all(op.card in view.piles[op.place].face_up for op in told[: -len(made)])


def noting(method, calls):
    def noted(structure, *element):
        returned = method(structure, *element)
        if sys._getframe(1).f_code.co_qualname.split(".")[1:2] != ["top_cards"]:
            calls.append((method.__name__, element[0] if element else returned))
        return returned

    return noted
