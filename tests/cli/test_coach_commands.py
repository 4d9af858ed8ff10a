"""`kibitz solve`, `hint` and `review`."""

import json
import re
import signal
import subprocess

import pytest

from kibitz import Solitaire, coach
from kibitz.solitaire import from_record, to_record
from tests.cli.running import refusal, run
from tests.coach.games import played_at_random
from tests.support import DATA, KIBITZ, documents, kibitz


@pytest.fixture(autouse=True)
def _compiled():
    coach.prepare()


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "game.json"
        text = json.dumps(to_record(content)) if isinstance(content, Solitaire) else content
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def layout(deal):
    return json.dumps(to_record(Solitaire(deal=deal)))


def test_workers_give_the_same_records_in_input_order():
    batch = ("solve", "--rules", "klondike-3", "--deal", "1..20", "--states", 30_000, "--json")
    alone, shared = lines(run(*batch, "--jobs", 1).out), lines(kibitz(*batch, "--jobs", 3).stdout)
    assert [{**r, "ms": 0} for r in alone] == [{**r, "ms": 0} for r in shared]
    assert [record["id"] for record in shared] == [f"deal-{n}" for n in range(1, 21)]
    assert {record["verdict"] for record in shared} == {"winnable", "unwinnable", "unknown"}
    assert all(from_record(r).is_won == (r["verdict"] == "winnable") for r in shared)


def test_a_record_is_solved_from_its_last_position(saved):
    game = Solitaire(deal=1).replayed("ddd")
    record = run("solve", saved(game), "--json").json
    assert record["moves"][:3] == ["d", "d", "d"]
    assert from_record(record).is_won
    assert "more moves" in run("solve", saved(game)).out


def test_bad_lines_are_named_and_the_rest_go_on(saved):
    doubled = layout(1).replace('"stock": ["', '"stock": ["5S", "')
    text = "\r\n".join(["\ufeff" + layout(1), "", "junk", layout(2)[:90], doubled, layout(3), ""])
    done = run("solve", saved(text.encode() + b"\xff\n"), "--json", "--jobs", 1)
    assert done.status == 1
    assert [record["id"] for record in lines(done.out)] == ["deal-1", "deal-3"]
    faults = done.err.splitlines()
    causes = ["line 3: not JSON", "line 4: not JSON", "line 5: .*5S", "line 7: not UTF-8"]
    assert all(map(re.search, causes, faults)), faults


def test_a_layout_may_span_lines(saved):
    text = "\n".join(json.dumps(json.loads(layout(deal)), indent=2) for deal in (1, 2))
    assert len(lines(run("solve", saved(text), "--json", "--jobs", 1).out)) == 2


def test_an_answer_comes_before_the_input_ends_and_ctrl_c_stops_the_workers():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*KIBITZ, "solve", "-", "--json", "--jobs", "2", "--timeout", "200"]
    with subprocess.Popen(command, text=True, **pipes) as solver:
        print(layout(1), layout(222), sep="\n", file=solver.stdin, flush=True)
        assert json.loads(solver.stdout.readline())["verdict"] == "winnable"
        solver.send_signal(signal.SIGINT)
        assert solver.wait(60) == 130
        assert "Traceback" not in solver.stderr.read()  # It ends when the workers have gone too.


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.json"], "missing.json: No such file"),
        (["--deal", "9..1"], "runs backwards"),
        (["--deal", 1, "--timeout", "nan"], "time limit"),
        (["--deal", 1, "--jobs", 0], "--jobs"),
        (["--deal", 1, "--rules", "spider"], "unknown rules"),
        ([DATA / "wins.jsonl", "--deal", 1], "only one"),
        ([DATA / "ninety_nine_sample.json"], "needs a solitaire record"),
    ],
)
def test_solve_refuses(arguments, cause):
    assert cause in refusal("solve", *arguments)


def test_an_empty_file_is_refused(saved):
    assert "no layout" in refusal("solve", saved("\n\n"), "--jobs", 1)


@pytest.mark.parametrize("flags", [[], ["--peek"], ["--seed", -5]])
@pytest.mark.usefixtures("brief_look_ahead")
def test_a_hint_is_a_legal_move_with_a_reason(saved, flags):
    game = played_at_random("klondike-3", 1, 25)
    hint = run("hint", saved(game), "--json", *flags).json
    assert game.is_legal(hint["move"])
    assert hint["reason"] in run("hint", saved(game), *flags).out


def test_a_won_game_has_no_hint(saved):
    assert run("hint", saved(json.dumps(documents("wins.jsonl")[0])), "--json").json["move"] is None


@pytest.mark.usefixtures("brief_look_ahead")
def test_a_review_names_the_move_and_its_command_plays_on_from_there(saved):
    path = saved(played_at_random("klondike-3", 2, 150))
    losing = run("review", path, "--json").json["losing_move"]
    last_line = run("review", path).out.splitlines()[-1]
    command = last_line.split(": kibitz ")[1].split()
    assert f"Moves: {losing - 1} " in run(*command).out


def test_ninety_nine_records_get_hints_and_reviews_too(saved):
    record = json.loads((DATA / "ninety_nine_sample.json").read_text())
    assert "losing_move" in run("review", saved(json.dumps(record)), "--json").json
    path = saved(json.dumps(record))
    assert run("hint", path, "--json").json["chances"]
    assert "--peek is for solitaire" in refusal("hint", path, "--peek")
