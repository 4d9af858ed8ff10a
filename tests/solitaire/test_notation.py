import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz import AmbiguousMoveError, IllegalMoveError, MalformedMoveError, MoveError, Solitaire
from tests.solitaire.positions import RULE_NAMES, everything, position, wander


@pytest.fixture(scope="module")
def game():
    piles = {"t0": "2C | 8S 7H 6C", "t1": "9D", "t2": "5C | 4H", "t3": "12S", "t4": "5S"}
    return position("klondike-1", **piles, w="10C 11D", stock="13H", home="3H")


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("d", ["d", "D", "draw", " DRAW\r"]),
        ("w-t3", ["W T3", "w>t3", "w -> t3", "w–t3", "wt3", "w 3", "waste to t3", "w,t3"]),
        ("w-t3", ["11D", "jd", "J♦", "jack of diamonds", "11 d", "JD QS", "jd on qs", "jd t3"]),
        ("t0-t1:3", ["t0-t1:3", "t0-t1", "0 1", "0 1 3", "T0 T1 : 3", "8s", "8S 9D"]),
        ("t2-f", ["t2-f", "2 f", "t2-fH", "t2 foundation", "4H f"]),
    ],
)
def test_moves_as_people_type_them(game, meant, spellings):
    assert {text: str(game.parse(text)) for text in spellings} == dict.fromkeys(spellings, meant)


@pytest.mark.parametrize("text", ["fH-t0", "f t0", "3H", "f♥ 0"])
def test_a_card_comes_back_from_a_foundation(text):
    assert str(position("klondike-1", t0="4S", home="3H 3C").parse(text)) == "fH-t0"


def test_a_card_with_two_places_is_ambiguous(game):
    with pytest.raises(AmbiguousMoveError, match="'4h' could be t2-f or t2-t4") as refused:
        game.parse("4h")
    assert refused.value.options == ("t2-f", "t2-t4")


@pytest.mark.parametrize(
    "text",
    ["", " ", "w", "t0", "t0-", "t0-t7", "9 1", "t0-t1:0", "t0-t1:-3", "t0-t1:x", "d d", "w-t3-t4",
     "8S:3", "14H", "\x00", "d" * 10_000, None, 3],
    ids=lambda text: repr(text)[:20],
)  # fmt: skip
def test_text_that_is_no_move(game, text):
    with pytest.raises(MalformedMoveError) as refused:
        game.parse(text)
    assert len(str(refused.value)) < 120


@pytest.mark.parametrize(("text", "advice"), [("t1", "as in t1-f"), ("w 7", "there is no T7")])
def test_a_near_miss_gets_advice(game, text, advice):
    with pytest.raises(MalformedMoveError, match=advice):
        game.parse(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("9D", "9D has no place to go"),
        ("10C", "only the top card of the waste can move"),
        ("t4 7H", "7H is covered"),
        ("8S t1 2", "8S does not lead a run of 2"),
    ],
)
def test_a_card_that_cannot_move(game, text, message):
    with pytest.raises(IllegalMoveError, match=message):
        game.parse(text)


@pytest.mark.parametrize("hidden", ["2C", "13H"])
def test_naming_a_hidden_card_does_not_tell_where_it_is(game, hidden):
    with pytest.raises(IllegalMoveError, match=f"^{hidden} is not face up$"):
        game.parse(hidden)


@pytest.mark.parametrize("rules", RULE_NAMES)
def test_every_legal_move_reads_back_from_its_notation(rules):
    for game in wander(Solitaire(rules, deal=4), 150):
        assert [game.parse(str(move)) for move in game.legal_moves()] == game.legal_moves()


WORDS = ["w", "s", "f", "fH", "t0", "t3", "t5", "1", "2", "13", "JD", "7H", "-", ":", " ", ">"]


@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=5).map("".join))
def test_any_text_makes_a_legal_move_or_changes_nothing(game, text):
    trial = game.copy()
    try:
        assert trial.push(text) in game.legal_moves()
    except MoveError:
        assert everything(trial) == everything(game)
