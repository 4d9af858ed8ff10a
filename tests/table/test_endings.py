from kibitz.storage import Store
from kibitz.table import SolitaireTable, choose_deal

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
