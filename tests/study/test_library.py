"""Studies from Python: the figures, and that nothing but the study's settings changes them."""

import json
from dataclasses import replace

import pytest

from kibitz import Solitaire, coach
from kibitz.errors import FormatError, SetupError
from kibitz.ninety_nine.bots import keeper
from kibitz.study import Runner, Share, run_tournament, study_ninety_nine, study_solitaire
from tests.study.bots import copycat

ONE_CORE = Runner(jobs=1)


def figures(result):
    return replace(result, seconds=0)


def study(out=None, games=220_000, progress=lambda done, total: None, **settings):
    runner = Runner(jobs=1, out=out, progress=progress)
    return figures(study_ninety_nine(games=games, runner=runner, **settings))


def stop_half_way(done, total):
    if done > total / 2:
        raise KeyboardInterrupt


def test_wilson_s_interval():
    assert Share.of(81, 263) == pytest.approx((0.308, 0.2553, 0.3662), abs=1e-4)
    assert Share.of(0, 10).interval == pytest.approx([0, 0.2775], abs=1e-4)
    assert Share.of(10, 10).high == 1
    assert Share.of(80, 100, unknown=5).interval == [Share.of(80, 100).low, Share.of(85, 100).high]


def test_the_number_of_workers_changes_nothing():
    bots = ["expert", "random", "keeper"]
    one, three = (study_ninety_nine(bots, 9_000, runner=Runner(jobs=jobs)) for jobs in (1, 3))
    assert figures(one) == figures(three)
    assert one.rounds == sum(one.lengths.values()) == 9_000


def test_seeds_and_rotation_do_change_it():
    assert len({study().losses, study(seed=1).losses, study(rotate=True).losses}) == 3


@pytest.mark.parametrize("own", [copycat, "tests.study.bots:copycat", lambda view: keeper(view)])
def test_a_user_s_bot_gets_the_same_cards_as_a_compiled_one(own):
    compiled, readable = (
        study_ninety_nine([bot, "expert", "random"], 60, rotate=True, runner=Runner(jobs=2))
        for bot in ("keeper", own)
    )
    assert (readable.losses, readable.lengths) == (compiled.losses, compiled.lengths)


def test_matches_are_played_to_a_winner():
    result = study_ninety_nine(["keeper", "random"], 2_000, matches=True, runner=ONE_CORE)
    assert result.matches == 2_000
    assert 3 * 2_000 < result.rounds < 5 * 2_000
    assert result.win_shares[0].low > 0.6


def test_an_interrupted_study_resumes_and_counts_nothing_twice(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        study(tmp_path, progress=stop_half_way)
    reports = []
    assert study(tmp_path, progress=lambda done, total: reports.append(done)) == study()
    assert reports == [150_000, 200_000, 220_000]
    assert study(tmp_path) == study()


def test_damaged_and_misplaced_chunks_are_played_again(tmp_path):
    study(tmp_path)
    first, second, third, fourth, _ = sorted((tmp_path / "chunks").iterdir())
    first.write_bytes(first.read_bytes()[:40])
    second.write_bytes(third.read_bytes())
    third.write_text(third.read_text().replace("[[1", "[[2", 1))
    (tmp_path / "chunks" / f"{fourth.stem} copy.json").write_bytes(fourth.read_bytes())
    assert study(tmp_path) == study()


@pytest.mark.parametrize(
    "other",
    [
        {"seed": 1},
        {"games": 11},
        {"rotate": True},
        {"matches": True},
        {"rules": "plain-nine"},
        {"bots": ["keeper"] * 4},
    ],
    ids=lambda other: next(iter(other)),
)
def test_another_study_s_folder_is_refused_and_left_alone(tmp_path, other):
    study(tmp_path, games=10)
    files = {file: file.read_bytes() for file in tmp_path.rglob("*.json")}
    with pytest.raises(SetupError, match="belongs to another study"):
        study(tmp_path, **{"games": 10} | other)
    assert {file: file.read_bytes() for file in tmp_path.rglob("*.json")} == files


def test_an_edited_bot_is_another_study(tmp_path):
    source = tmp_path / "edited_bot.py"
    source.write_text("def bot(view): return view.legal_moves[0]")
    study(tmp_path / "out", 5, bots=[f"{source}:bot", "keeper"])
    source.write_text("def bot(view): return view.legal_moves[-1]")
    with pytest.raises(SetupError, match="bot sources"):
        study(tmp_path / "out", 5, bots=[f"{source}:bot", "keeper"])


def test_a_folder_keeps_its_own_chunk_size_and_a_later_format_is_refused(tmp_path):
    study(tmp_path, games=100)
    cover = json.loads((tmp_path / "study.json").read_text())
    (tmp_path / "study.json").write_text(json.dumps(cover | {"chunk_size": 7}))
    assert study(tmp_path, games=100) == study(games=100)
    assert len(list((tmp_path / "chunks").iterdir())) == 15
    (tmp_path / "study.json").write_text(json.dumps(cover | {"format": 2}))
    with pytest.raises(FormatError, match='"format" is 2'):
        study(tmp_path, games=100)


def test_a_tournament_ranks_the_bots_and_seats_them_equally():
    result = run_tournament(["random", "keeper", "first-card"], 30_000, seats=4, runner=ONE_CORE)
    assert result.ranking[0].bot == "keeper"
    assert result.ranking[0].share.high < result.ranking[1].share.low
    assert [row.games for row in result.ranking] == pytest.approx([40_000] * 3, rel=0.01)
    assert sum(row.games * row.share.value for row in result.ranking) == pytest.approx(30_000)


def test_a_tournament_of_matches_ranks_by_wins_on_any_number_of_workers():
    one, two = (
        run_tournament(["random", "expert"], 900, matches=True, runner=Runner(jobs=jobs))
        for jobs in (1, 2)
    )
    assert figures(one) == figures(two)
    assert one.ranking[0].bot == "expert"
    assert one.ranking[0].share.value > 0.6


def test_a_solitaire_study_gives_the_solver_s_verdicts_on_any_number_of_workers(tmp_path):
    deals, rows = range(1, 13), {1: [], 2: []}
    for jobs, collected in rows.items():
        runner = Runner(jobs=jobs, out=tmp_path / str(jobs))
        result = study_solitaire(
            "klondike-3", deals, states=300, runner=runner, on_deal=collected.append
        )
    games = [Solitaire("klondike-3", deal=deal) for deal in deals]
    verdicts = [coach.solve(g, timeout=None, states=300, shorten=False).verdict for g in games]
    assert [row[:4] for row in rows[1]] == [row[:4] for row in rows[2]]
    assert [row.deal for row in rows[2]] == list(deals)
    assert [result.won, result.lost, result.unknown] == [
        verdicts.count(verdict) for verdict in ("winnable", "unwinnable", "unknown")
    ]
    assert result.won
    assert result.unknown
    assert result.win_share == Share.of(result.won, 12, result.unknown)


def test_the_fair_player_plays_under_the_pass_limit():
    rows = []
    study_solitaire(
        "klondike-3", range(1, 2), player="Fair", passes=1, runner=ONE_CORE, on_deal=rows.append
    )
    game = coach.play_fair(Solitaire("klondike-3", deal=1, passes=1))
    assert rows[0][:3] == (1, "won" if game.is_won else "lost", game.moves_made)


def test_a_seed_too_long_to_write_down_is_refused():
    with pytest.raises(SetupError, match="too long"):
        study(games=1, seed=16**50_000)
