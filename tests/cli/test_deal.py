import json

import pytest

from kibitz import Solitaire
from kibitz.solitaire import from_record
from tests.cli.running import refusal, run
from tests.support import documents


def test_a_range_prints_one_layout_a_line_with_both_ends():
    lines = run("deal", "--rules", "Klondike_3", "--deal", "4..6").out.splitlines()
    games = [from_record(json.loads(line)) for line in lines]
    assert [g.layout for g in games] == [Solitaire("klondike-3", deal=n).layout for n in (4, 5, 6)]
    assert {game.rules.name for game in games} == {"klondike-3"}


def test_with_no_number_the_deal_is_random_aces_out():
    one, other = run("deal").json, run("deal").json
    assert (one["rules"], len(one["stock"])) == ("aces-out", 20)
    assert one != other


def test_every_pysol_deal_matches():
    for deal in documents("pysol_deals.jsonl"):
        printed = run("deal", "--pysol", deal["number"]).json
        assert (printed["tableau"], printed["stock"]) == (deal["tableau"], deal["stock"])


@pytest.mark.parametrize(
    ("flag", "typed", "names"),
    [
        ("--pysol", "1..100", [f"pysol-{number}" for number in range(1, 101)]),
        ("--pysol", "MS9..10", ["pysol-ms9", "pysol-ms10"]),
        ("--pysol", "1,234,567", ["pysol-1234567"]),
        ("--deal", "999 .. 1,000", ["deal-999", "deal-1000"]),
    ],
)
def test_numbers_and_ranges_as_people_type_them(flag, typed, names):
    assert [json.loads(line)["id"] for line in run("deal", flag, typed).out.splitlines()] == names


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--deal seven", "a number or a range such as 1..100, not 'seven'"),
        ("--deal 1-5", "a range such as 1..100"),
        ("--deal 5..1", "runs backwards; write 1..5"),
        (f"--deal 1..{2**64}", "a deal number runs from 0"),
        ("--deal 1 --pysol 1", "--deal and --pysol cannot be used together"),
        *((f"--pysol {typed}", "not a PySolFC game") for typed in ("1.5", "1,2,3", "10000-20000")),
        ("--pysol 1-100", "a range is written 1..100"),
        ("--pysol 1...5", "not a PySolFC game"),
        ("--pysol ms5..ms1", "runs backwards; write ms1..ms5"),
        ("--pysol 1..ms5", "mixes two series"),
        (f"--pysol ms1..{2**33}", "not a PySolFC game"),
        ("--pysol 0", "is not a PySolFC game"),
        ("--rules spider", "unknown rules 'spider'"),
        ("--colour red", "--colour"),
    ],
)
def test_bad_arguments(arguments, message):
    assert message in refusal("deal", *arguments.split())
