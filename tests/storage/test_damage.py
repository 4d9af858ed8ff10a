"""A healthy file is never called damaged, and a damaged one is saved from."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from random import Random

import pytest

from kibitz.storage import Store, file, results, schema
from kibitz.table import SolitaireTable
from tests.cli.running import refusal, run
from tests.storage.playing import WINS, ninety_nine, play_ninety_nine, solitaire, sql

PAGE = 4096
GAMES = 16
COMMANDS = (
    *(["stats"], ["games"], ["games", "--unfinished", "--json"], ["games", "show"]),
    *(["solitaire", "--resume"], ["99", "--resume"]),
)


def everything(store):
    actions = [store.load(game.id).actions for game in store.games()]
    return store.games(), actions, store.results(), store.settings(), store.rooms.load()


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """The bytes of a file whose tables span several pages, and what it holds."""
    with Store(tmp_path_factory.mktemp("sound")) as store:
        for number in range(GAMES - 1):
            solitaire(store, 5 if number % 3 else None, WINS[number % len(WINS)])
        table = play_ninety_nine(ninety_nine(store), 9)
        store.rooms.save("den", {"host": "Ann"}, table.opening, table.actions)
        store.set_setting("pace", "slow")
        held = everything(store)
    return store.path.read_bytes(), held


@pytest.fixture
def put(store):
    store.path.parent.mkdir()
    return store.path.write_bytes


def files(store):
    return {path.name: path.read_bytes() for path in store.path.parent.iterdir()}


def flipped(data, at, bit):
    return data[:at] + bytes([data[at] ^ 1 << bit]) + data[at + 1 :]


def test_an_old_sqlite_is_named_and_the_file_left_alone(store, put, sound, monkeypatch):
    put(sound[0])
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    assert "has SQLite 3.22.0" in refusal("stats")
    played = run("solitaire", "--deal", 1, typed="d\n")
    assert "Moves: 1 " in played.out
    assert "has SQLite 3.22.0" in played.err
    assert files(store) == {"kibitz.db": sound[0]}


def test_a_statement_that_sqlite_refuses_is_not_damage(store, put, heard, sound, monkeypatch):
    put(sound[0])
    monkeypatch.setattr(results, "_TOTALS", "SELECT not_in_this_sqlite(?, ?)")
    store.results(), store.close()
    [warning] = heard
    assert "no such function" in warning
    assert files(store) == {"kibitz.db": sound[0]}


def test_a_file_locked_at_the_start_is_not_damage(store, put, heard, sound, monkeypatch):
    put(sound[0])
    monkeypatch.setattr(file, "PATIENCE_SECONDS", 0.01)
    with closing(sqlite3.connect(store.path, isolation_level=None)) as other:
        other.execute("PRAGMA locking_mode = EXCLUSIVE")
        other.execute("BEGIN EXCLUSIVE")
        assert len(store.games()) == GAMES
    [warning] = heard
    assert "locked" in warning
    assert files(store) == {"kibitz.db": sound[0]}


def test_a_network_share_is_given_to_sqlite_as_a_path():
    share = PureWindowsPath(r"\\server\my share\kibitz.db")
    assert file.address_of(share) == "file:////server/my%20share/kibitz.db"


def test_a_fault_of_ours_does_not_mark_a_game_damaged(store, monkeypatch):
    solitaire(store, 3)
    monkeypatch.setattr(SolitaireTable, "play", lambda table, move: int(move))
    with pytest.raises(ValueError, match="invalid literal"):
        SolitaireTable.resume(store)
    assert store.games()[0].status == "playing"


@pytest.mark.parametrize(("moves", "status"), [(3, "playing"), (None, "won")])
def test_a_game_marked_damaged_that_replays_is_mended(store, moves, status):
    store.mark_damaged(solitaire(store, moves).id)
    assert store.games()[0].status == "damaged"
    assert run("games", "show", 1).status == 0
    assert store.games()[0].status == status


HARM_TO_THE_FIRST_PAGE = {
    "schema not UTF-8": lambda data: flipped(data, data.index(b"TABLE games"), 7),
    "column renamed": lambda data: flipped(data, data.index(b"title TEXT"), 0),
    "header wiped": lambda data: bytes(100) + data[100:],
    "page wiped": lambda data: bytes(PAGE) + data[PAGE:],
}


@pytest.mark.parametrize("harm", HARM_TO_THE_FIRST_PAGE)
def test_everything_is_saved_from_behind_a_bad_first_page(store, put, heard, sound, harm):
    damaged = HARM_TO_THE_FIRST_PAGE[harm](sound[0])
    put(damaged)
    assert everything(store) == sound[1]
    [warning] = heard
    assert f"Saved from it: {GAMES} games, {GAMES} results and 1 setting." in warning
    store.close()
    assert [data == damaged for _, data in sorted(files(store).items())] == [True, False]


def test_a_bad_page_costs_only_the_games_on_it(store, put, heard, sound):
    data, (games, actions, totals, *_) = sound
    put(data)
    [(key,)] = sql(store.path, "SELECT key || kind || rules || title FROM games WHERE id = 8")
    start = data.rindex(key.encode()) // PAGE * PAGE
    lost = data[start : start + PAGE].count(b'{"format"')
    put(data[:start] + b"\xff" * PAGE + data[start + PAGE :])
    saved, their_actions, saved_totals, *_ = everything(store)
    assert 0 < len(saved) == GAMES - lost < GAMES
    assert their_actions == [actions[games.index(game)] for game in saved]
    assert saved_totals == totals
    assert f"Saved from it: {len(saved)} games" in heard[0]


def test_results_outlive_a_file_cut_short(store, put, sound):
    put(sound[0][: -PAGE - 100])
    assert 0 < len(store.games()) < GAMES
    assert store.results() == sound[1][2]


def test_moves_still_in_the_log_are_saved(store, tmp_path):
    with Store(tmp_path / "killed") as killed:
        table = solitaire(killed, 5)
        sql(killed.path, "DROP TABLE results")
        shutil.copytree(killed.path.parent, store.path.parent)
    assert store.results()[0].played == 1
    assert SolitaireTable.resume(store).actions == table.actions


def test_a_damaged_version_1_file_is_saved_and_upgraded(store, put, heard):
    data = Path(__file__).with_name("version_1_replayed.db").read_bytes()
    put(HARM_TO_THE_FIRST_PAGE["schema not UTF-8"](data))
    assert store.games()[-1].status == "won"
    assert "Saved from it: 6 games, 3 results" in heard[0]
    assert sql(store.path, "PRAGMA user_version") == [(len(schema.STEPS),)]


@pytest.mark.parametrize("garble", ["updated = 1e300", "seconds = 'x'", "title = x'00'"])
def test_a_value_that_cannot_be_costs_only_its_game(store, put, sound, garble):
    put(sound[0])
    sql(store.path, f"UPDATE games SET {garble} WHERE id = 2")
    listed = run("games")
    assert len(listed.out.splitlines()) == GAMES - 1
    assert "is damaged" in listed.err


@pytest.mark.parametrize("seed", range(30))
def test_every_command_works_or_warns_after_random_harm(store, put, sound, monkeypatch, seed):
    chance, data = Random(seed), sound[0]
    if seed % 2:  # As in a file too large to check at the start.
        monkeypatch.setattr(file, "LARGEST_CHECKED", 0)
    if seed % 5 == 0:
        data = data[: chance.randrange(len(data))]
    else:
        in_use = [at for at, byte in enumerate(data) if byte]
        for at in chance.sample(in_use, chance.choice([1, 4, 16])):
            data = flipped(data, at, chance.randrange(8))
    put(data)
    for command in chance.sample(COMMANDS, len(COMMANDS)):
        outcome = run(*command, typed="d\n")
        assert outcome.status == 0 or (outcome.status == 1 and outcome.err), command
    assert "Moves: 1 " in run("solitaire", "--deal", 1, typed="d\n").out


def test_a_vacuumed_file_is_saved_from_behind_a_bad_header(store, put, sound):
    put(sound[0])
    sql(store.path, "VACUUM")
    put(flipped(store.path.read_bytes(), 0, 0))
    assert everything(store) == sound[1]
