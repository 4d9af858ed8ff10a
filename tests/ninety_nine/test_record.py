import json
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kibitz import KibitzError, Match
from kibitz.ninety_nine import Rules, from_record, keeper, random_bot, to_record
from tests.ninety_nine.tables import steps
from tests.support import DATA

SAMPLE = json.loads((DATA / "ninety_nine_sample.json").read_text(encoding="utf-8"))
RULES = st.sampled_from(
    ["classic", "plain-nine", "taiwanese", Rules(hand_size=5), Rules("classic", decks=2)]
)


def test_the_sample_replays_to_its_transcript_and_is_written_back_the_same():
    lines = []
    match = from_record(SAMPLE, lines.append)
    assert lines == (DATA / "ninety_nine_sample.txt").read_text(encoding="utf-8").splitlines()
    assert to_record(match) == SAMPLE


@settings(max_examples=50)
@given(RULES, st.integers(2, 10), st.integers(), st.integers(1, 150), st.booleans())
def test_a_match_stopped_anywhere_round_trips(rules, seats, seed, length, one_round):
    match = Match("ABCDEFGHIJ"[:seats], rules=rules, seed=seed, tokens=2, one_round=one_round)
    list(islice(steps(match, random_bot(seed)), length))
    reread = from_record(json.loads(json.dumps(to_record(match))))
    assert to_record(reread) == to_record(match)
    assert (reread.round_number, reread.is_over) == (match.round_number, match.is_over)
    assert list(map(reread.view, match.players)) == list(map(match.view, match.players))


def test_a_match_is_told_to_its_winner_with_hands_open_or_hidden():
    *_, match = steps(Match("ABC", tokens=1, seed=2), keeper)
    shown, hidden = [], []
    from_record(to_record(match), shown.append)
    from_record(to_record(match), hidden.append, open_hands=False)
    assert shown[-1] == f"{match.winner} wins the match with 1 token left"
    assert hidden == [line for line in shown if "hand" not in line] != shown


def test_a_record_that_lost_its_later_shuffles_is_refused():
    *_, match = steps(Match("AB", seed=2), keeper)
    with pytest.raises(KibitzError, match='"shuffles" lacks the order of the next deck'):
        from_record(to_record(match) | {"shuffles": []})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"deck": SAMPLE["deck"][1:]}, "in the deck, 6H is missing"),
        ({"deck": ["6H", "joker"]}, "\"deck\", card 2: 'joker' is not a card"),
        ({"players": "Simba"}, '"players" must be a list'),
        ({"players": ["Nala", "nala"]}, "names must differ"),
        ({"first": "Scar"}, "'Scar' is not one of the players"),
        ({"rules": "house.toml"}, "unknown rules 'house.toml'"),
        ({"rules": {"decks": 0}}, '"rules": decks must be from 1'),
        ({"format": 2}, "reads format 1"),
        ({"moves": ["1C"]}, r"move 1 \('1C'\): A♣ counts as 1 or 11"),
        ({"moves": ["1C:1", "2D"]}, r"move 2 \('2D'\): 2♦ is not in Timon's hand"),
    ],
)
def test_a_bad_record_names_the_card_key_or_move(change, message):
    with pytest.raises(KibitzError, match=message):
        from_record(SAMPLE | change)
