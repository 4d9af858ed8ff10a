from kibitz import Solitaire
from kibitz.storage import Store
from kibitz.table import SolitaireTable, choose_deal, quick_endings

THREE_CARDS = {"suits": ["spades"], "ranks": 3, "tableau": [1, 1, 1]}


def test_a_win_or_a_give_up_ends_the_secret_and_is_no_help(tmp_path):
    with Store(tmp_path) as store:
        won, left = (SolitaireTable(choose_deal(THREE_CARDS), store) for _ in "ab")
        left.play(left.game.legal_moves()[0])
        assert (won.is_secret, left.is_secret, left.is_given_up) == (True, True, False)
        won.finish()
        left.give_up()
        assert (won.is_secret, left.is_secret, left.is_given_up) == (False, False, True)
        assert [(game.is_secret, game.hints) for game in store.games()] == [(False, 0)] * 2


def test_a_check_that_runs_out_of_time_proves_nothing(monkeypatch):
    sure = Solitaire(THREE_CARDS)
    deals = (Solitaire(THREE_CARDS | {"tableau": [3], "cells": 1}, deal=n) for n in range(99))
    stuck = next(game for game in deals if game.is_dead_end())
    assert quick_endings.is_dead_end(stuck)
    assert quick_endings.finishing_moves(sure) == sure.finishing_moves()
    monkeypatch.setattr(quick_endings, "MOST_SECONDS", 0)
    assert not quick_endings.is_dead_end(stuck)
    assert quick_endings.finishing_moves(sure) is None
