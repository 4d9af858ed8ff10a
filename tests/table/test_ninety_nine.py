from dataclasses import replace

import pytest

from kibitz.cards import PACK
from kibitz.errors import IllegalMoveError, KibitzError, SetupError
from kibitz.ninety_nine import Match
from kibitz.ninety_nine.dealer import Dealer
from kibitz.ninety_nine.rules import CLASSIC
from kibitz.table.ninety_nine import NinetyNineTable
from kibitz.table.seating import Seat
from tests.storage.playing import ninety_nine, play_ninety_nine, tally

#: Only four cards are left to draw, so reshuffles come often.
BIG_HANDS = replace(CLASSIC, name="big hands", hand_size=12, tokens=1)


@pytest.mark.parametrize("seed", [None, 3])
@pytest.mark.parametrize("rules", [CLASSIC, BIG_HANDS], ids=lambda rules: rules.name)
def test_a_resumed_match_is_the_match_that_was_left(store, rules, seed):
    table = ninety_nine(store, seed, rules=rules)
    for steps in (0, 1, 17, 60):
        play_ninety_nine(table, steps)
        left, table = table, NinetyNineTable.resume(store, table.id)
        assert (table.record(), table.log, table.seats) == (left.record(), left.log, left.seats)
    assert len(store.games()) == 1


@pytest.mark.parametrize("stacked", [[], [PACK]], ids=["shuffled", "from a deck file"])
def test_a_break_does_not_change_the_cards_of_a_seeded_match(store, stacked):
    def start(store):
        seats = [Seat("Ann", None), Seat("Bob", "keeper")]
        return NinetyNineTable(Match(["Ann", "Bob"], dealer=Dealer(7, stacked)), seats, 7, store)

    table = start(store)
    while not table.is_over:
        table = play_ninety_nine(NinetyNineTable.resume(store), 25)
    assert table.record() == play_ninety_nine(start(None)).record()


@pytest.mark.parametrize("settings", [{"one_round": True}, {"tokens": 1}], ids=["round", "match"])
def test_results_belong_to_the_first_person(store, settings):
    seats = [Seat("Bob", "first-card"), Seat("Ann", None), Seat("Cy", None)]
    matches = [Match(["Bob", "Ann", "Cy"], seed=seed, **settings) for seed in range(8)]
    for match in matches:
        play_ninety_nine(NinetyNineTable(match, seats, store=store))
    won = sum(m.round.loser.name != "Ann" if m.one_round else m.winner == "Ann" for m in matches)
    assert 0 < won < 8
    assert tally(store) == {"classic": (8, won)}
    assert store.suspended() is None


def test_a_game_among_bots_is_not_saved(store):
    play_ninety_nine(ninety_nine(store, people=(), one_round=True))
    assert not store.path.exists()


def test_a_bot_never_plays_for_a_person_unasked():
    with pytest.raises(IllegalMoveError, match="Ann's turn"):
        ninety_nine(None).advance()


def test_a_stand_in_is_restored_and_shows_no_hand():
    table = ninety_nine(None)
    table.set_bot("Ann", "Keeper")
    table.advance()
    restored = NinetyNineTable.restore(table.opening, table.actions)
    assert restored.seats[0] == Seat("Ann", "keeper")
    assert not any("hand" in line for line in restored.log)
    restored.set_bot("Ann", None)
    assert NinetyNineTable.restore(restored.opening, restored.actions).people == ["Ann"]


def test_only_a_typed_name_may_import_a_bot():
    seats = [Seat("Ann", None), Seat("Bob", "mine:bot")]
    with pytest.raises(SetupError, match="unknown bot"):
        NinetyNineTable(Match(["Ann", "Bob"]), seats)
    with pytest.raises(SetupError, match="unknown bot"):
        ninety_nine(None).set_bot("Ann", "mine:bot")


@pytest.mark.parametrize("actions", [["deal"], [""], ["seat 9"], ["shuffle 1C"], ["shuffle zz"]])
def test_garbled_actions_are_refused(actions):
    with pytest.raises(KibitzError):
        NinetyNineTable.restore(ninety_nine(None).opening, actions)


def test_a_shared_game_is_credited_to_each_player_once(store):
    table = play_ninety_nine(ninety_nine(None, people=("Ann", "Bob"), one_round=True))
    for shared in (table, NinetyNineTable.restore(table.opening, table.actions)):
        for name in table.match.players:
            shared.credit(name, store.for_profile(name), hints=len(name))
    for name in table.match.players:
        profile = store.for_profile(name)
        [game] = profile.games()
        assert game.hints == len(name)
        NinetyNineTable.resume(profile, game.id).pause()
        assert tally(profile) == {"classic": (1, name != table.match.round.loser.name)}


def test_a_player_can_be_credited_early_and_a_stand_in_is_help(store):
    table = ninety_nine(None)
    table.set_bot("Ann", "keeper")
    table.advance()
    restored = NinetyNineTable.restore(table.opening, table.actions)
    with pytest.raises(IllegalMoveError, match="not over"):
        restored.credit("Ann", store)
    assert restored.credit("Ann", store, status="lost")
    assert [(game.status, game.hints) for game in store.games()] == [("lost", 1)]


def test_a_rematch_gives_up_and_deals_afresh(store):
    table = play_ninety_nine(ninety_nine(store, tokens=2), 5)
    again = table.rematch()
    assert (again.seats, again.match.starting_tokens) == (table.seats, 2)
    assert again.record()["deck"] != table.record()["deck"]
    assert (store.games()[0].status, store.suspended().id) == ("given-up", again.id)
