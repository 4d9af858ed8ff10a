"""The menu, the forms, the results and the help."""

import json

import pytest

from kibitz.ninety_nine import from_record as ninety_nine_from_record
from kibitz.solitaire import Solitaire, from_record
from kibitz.storage import Store
from kibitz.table.solitaire import SolitaireTable
from kibitz.tui.preferences import Preferences, remember
from kibitz.tui.results import PAGE
from tests.tui.driving import ninety_nine, opened, played, shortest_win, solitaire


@played
async def test_the_form_deals_a_numbered_game_and_remembers_its_choices():
    async with opened() as player:
        assert "Continue" not in player.text
        await player.click("Solitaire")
        await player.choose("Rules", "klondike-3")
        await player.choose("Score", "vegas")
        await player.press("up", "up", *"x", "enter")
        assert "not 'x'" in player.text
        await player.press("backspace", *"deal-1,234", "enter")
        game = player.screen.table.game
        assert game.layout == Solitaire("klondike-3", deal=1234).layout
        assert (game.score, game.rules.passes) == (-52, 3)
    async with opened() as player:
        await player.press("s")
        assert list(map(player.chosen, ("Rules", "Deal", "Score"))) == [
            "klondike-3",
            "random",
            "vegas",
        ]


@played
async def test_quitting_suspends_and_continue_restores_the_undo_history():
    async with opened(solitaire()) as player:
        await player.press("d", "d", "d", "u")
        player.send_key("q")
    async with opened() as player:
        assert "solitaire, aces-out, 2 moves" in player.text
        await player.press("enter", "r", "u", "u")
        assert "Moves 1" in player.text
        assert player.app.store.results()[0].played == 1


@played
async def test_a_table_keeps_its_watchers_through_the_menu_and_a_new_deal():
    table, calls = solitaire(), []
    table.watchers.append(lambda: calls.append(table.game.moves_made))
    async with opened(table) as player:
        await player.press("d", "m", "c", "d", "n")
        await player.press("enter", "d")
        assert calls == [1, 2, 0, 1]


@played
async def test_keys_typed_ahead_reach_the_screen_that_they_were_meant_for():
    async with opened() as player:
        for key in ("s", "enter"):
            player.send_key(key)
        await player.sees("Undo")
        assert player.screen.table.game.rules.name == "aces-out"


@played
async def test_the_set_up_seats_people_and_bots_and_explains_a_bad_table(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text("hand_size = 4\n")
    async with opened() as player:
        await player.press("n", *"Nala,nala", "enter")
        assert "names must differ" in player.text
        await player.press(*["backspace"] * 4, *"Bo")
        await player.choose("Bots", "9")
        await player.click("Deal")
        assert "needs 2 to 10 players" in player.text
        await player.choose("Bots", "2")
        await player.choose("Kind of bot", "expert")
        await player.press("down", "down")
        player.screen.focused.value = str(house)
        await player.press("enter")
        table = player.screen.table
        assert table.seats == [
            ("Nala", None),
            ("Bo", None),
            ("Simba", "expert"),
            ("Timon", "expert"),
        ]
        assert table.match.rules.hand_size == 4


@played
async def test_a_setting_shows_at_once_and_is_kept():
    async with opened(solitaire()) as player:
        await player.press("o")
        await player.click("symbols")
        await player.press(*["down"] * 6, "right")
        await player.press("escape")
        assert "2S" in player.text
        assert not {"♠", "Score"} & {*player.text, *player.text.split()}
        kept = Preferences.load(player.app.store)
        assert kept == Preferences(animations=False, letter_suits=True, show_score=False)


def test_a_setting_of_the_wrong_kind_goes_back_to_its_default():
    with Store() as store:
        remember(store, "light", "yes")
        remember(store, "pace", "glacial")
        loaded = Preferences.load(store)
    assert (loaded.light, loaded.bot_seconds) == (False, Preferences().bot_seconds)


@played
async def test_results_list_past_games_and_export_them_without_overwriting(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    adding = ninety_nine()
    adding.play(adding.match.view("Ann").legal_moves[0])
    won = shortest_win("aces-out")
    table = SolitaireTable(won.replayed(won.moves[:-1]), Store())
    table.play(won.moves[-1])
    async with opened() as player:
        await player.press("r")
        assert "1 (100%)" in player.text
        await player.press("e", "e", "down", "e")
        assert "Exported to" in player.text
        await player.press("p")
        assert player.screen.table.id == adding.id

    def exported(name):
        return json.loads((tmp_path / f"kibitz-game-{name}.json").read_text())

    assert exported(table.id) == exported(f"{table.id}-2")
    assert from_record(exported(table.id)).is_won
    assert ninety_nine_from_record(exported(adding.id)).moves == adding.match.moves


@played
async def test_past_games_are_fetched_as_the_list_is_scrolled():
    table = solitaire()
    for _ in range(PAGE + 5):
        table.play("d")
        table.new()
    async with opened() as player:
        await player.press("r")
        assert len(player.screen.games) == PAGE
        await player.press("ctrl+end")
        assert len({game.id for game in player.screen.games}) == PAGE + 5


@played
async def test_results_with_no_games_say_so():
    async with opened() as player:
        await player.press("r", "e", "v", "p")
        assert "No games yet" in player.text


@pytest.mark.parametrize(
    ("table", "rule"),
    [
        (lambda: solitaire("klondike-3", passes=2), "for 2 passes in all"),
        (lambda: ninety_nine(), "skips the next player"),
        (lambda: None, "Any card may fill a space"),
    ],
)
@played
async def test_help_gives_the_rules_in_force(table, rule):
    async with opened(table(), size=(80, 50)) as player:
        await player.press("?")
        assert rule in " ".join(player.text.replace("│", " ").split())
        await player.press("?")
        assert len(player.app.screen_stack) <= 2


@played
async def test_a_damaged_save_file_is_a_warning_and_play_goes_on():
    with Store() as store:
        store.path.parent.mkdir()
        store.path.write_bytes(b"not a database" * 100)
    async with opened() as player:
        [warning] = player.app._notifications
        assert "damaged" in warning.message
        await player.press("s", "enter", "d")
        assert "Moves 1" in player.text
