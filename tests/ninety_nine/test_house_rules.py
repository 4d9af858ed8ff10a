import pytest

from kibitz import FormatError, Match, Rank, SetupError
from kibitz.ninety_nine import Effect, Rules, load_rules
from kibitz.ninety_nine.house_rules import rules_from_table, rules_to_table
from tests.ninety_nine.tables import table

HOUSE = """
name = "porch"
base = "plain-nine"
hand_size = 4
tokens = 5
decks = 2
floor_at_zero = true

[cards]
3 = { add = 3, skip = true, reverse = true }
10 = { add = [10, -10] }
Q = { set = 50 }
"""
ALL_ZERO = "[cards]\n" + "\n".join(f"{number} = {{ add = 0 }}" for number in range(1, 14))


@pytest.fixture
def load(tmp_path):
    def load(text):
        path = tmp_path / "house.toml"
        path.write_bytes(text.encode())
        return load_rules(path)

    return load


def test_every_setting_reaches_the_game(load):
    rules = load(HOUSE)
    match = Match("AB", rules=rules)
    assert (match.tokens["A"], len(match.view("A").hand), len(match.round.deck)) == (5, 4, 96)
    outcomes = {
        "3C": (8, "C"),
        "10C:-10": (0, "B"),
        "QC": (50, "B"),
        "9C": (5, "B"),
        "4C": (5, "D"),
    }
    for move, outcome in outcomes.items():
        game = table("3C 10C QC 9C 4C", total=5, rules=rules)
        assert (game.push(move).total, game.view().to_play) == outcome


def test_a_file_reads_however_it_was_saved(load):
    typed = HOUSE.replace("hand_size", "Hand-Size").replace("Q =", "queen =").replace("add", "ADD")
    assert load("\ufeff" + typed.replace("\n", "\r\n")) == load(HOUSE)


def test_rules_survive_being_written_into_a_record(load):
    assert rules_from_table(rules_to_table(load(HOUSE))) == load(HOUSE)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hand size = 3", "not TOML.*line 1"),
        ("\n", "the file is empty"),
        ("handsize = 3", "unknown key 'handsize'"),
        ('hand_size = "3"', '"hand_size" must be a whole number'),
        ("hand_size = 0", "hand_size must be from 1 to 20, not 0"),
        ("decks = 1000", "decks must be from 1 to 8"),
        ('base = "poker"', "unknown base 'poker'"),
        ('name = "\\u001b[2J"', "printable"),
        ("cards.Z.add = 1", "'z' is not a rank"),
        ("cards.K = 5", "cards.K: .* must be a table"),
        ("cards.K.add = 1\ncards.13.add = 2", "cards.K: this rank is given twice"),
        ("cards.K.adds = 1", "cards.K: unknown key 'adds'"),
        ("cards.K = { add = 1, set = 2 }", "not both"),
        ("cards.K.add = []", "1 to 4 amounts"),
        ("cards.K.add = 1.5", "whole numbers"),
        ("cards.K.set = 100", "from -99 to 99"),
        ('cards.K.skip = "yes"', "true or false"),
        (ALL_ZERO, "a round could never end"),
        ("cards.K.add = -99", "the total can sink for ever"),
        ("x = " + "[" * 5000, "nested too deeply"),
        ("#" * 100_001, "over the limit"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_file_names_its_fault(load, text, message):
    with pytest.raises(FormatError, match=rf"house\.toml: .*{message}"):
        load(text)


def test_hands_that_use_up_the_cards_are_refused():
    with pytest.raises(SetupError, match="the cards run out: 4 hands of 13"):
        Match("ABCD", rules=Rules(hand_size=13))


def test_rules_made_in_code_must_cover_every_rank():
    with pytest.raises(SetupError, match="2 has none"):
        Rules(effects={Rank.NINE: Effect()})


def test_a_name_that_is_neither_rules_nor_a_file():
    assert load_rules("Plain Nine").name == "plain-nine"
    with pytest.raises(SetupError, match="plain-nine or taiwanese, or give a house-rules"):
        load_rules("clasic")
    with pytest.raises(FormatError, match=r"absent\.toml: No such file"):
        load_rules("absent.toml")
