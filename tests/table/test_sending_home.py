"""The option that sends safe cards home by themselves."""

from kibitz import Solitaire
from kibitz.storage import Store
from kibitz.table import SolitaireTable
from tests.solitaire.positions import position, showing


def sending(game, store=None):
    table = SolitaireTable(game, store)
    table.sends_cards_home = True
    return table


def test_it_is_off_until_asked_for():
    table = SolitaireTable(position("freecell", t0="1S 9H"))
    table.play("t0-c0")
    assert showing(table.game, "t0") == "1S"


def test_a_card_stays_while_another_could_need_it():
    table = sending(position("freecell", t0="3S 2S 1S 9H", t1="2H 5C"))
    table.play("t0-c0")
    assert showing(table.game, "t0") == "3S"


def test_a_card_that_was_brought_down_stays_down():
    table = sending(position("klondike-1", t0="3H", stock="9C 9D", home="2S"))
    table.play("fS-t0")
    table.play("d")
    assert showing(table.game, "t0") == "3H 2S"


def test_a_draw_of_three_is_not_shifted():
    table = sending(position("klondike-3", stock="9C 9D 1S"))
    table.play("d")
    assert showing(table.game, "w") == "9C 9D 1S"


def test_one_undo_takes_back_the_move_and_its_followers_even_after_a_resume(tmp_path):
    with Store(tmp_path) as store:
        table = sending(Solitaire("freecell", deal=1), store)
        table.play("t5-c0")
        table.play("t5-c1")
        assert [str(change.move) for change in table.changes] == ["t5-c1", "t5-f", "c1-f", "t5-f"]
        again = SolitaireTable.resume(store)
        assert (str(again.undo()), again.game.moves_made, again.undos) == ("t5-c1", 1, 1)
        again = SolitaireTable.resume(store)
        again.redo()
        assert again.game.view() == table.game.view()
