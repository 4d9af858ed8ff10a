import json

import pytest

from kibitz import CardError, FormatError
from kibitz.cards import PACK
from kibitz.cards.lists import check_same_cards, codes, read_deck

CODES = codes(PACK)
DECK_FILES = {
    "spaces": " ".join(CODES),
    "windows": "\ufeff" + "\r\n\r\n".join(CODES),
    "commas": ", ".join(CODES).lower() + ",",
    "spreadsheet": ";".join(f'"{code}"' for code in CODES),
    "symbols": "\t".join(map(str, PACK)),
    "json": json.dumps(CODES, indent=2),
    "comments": "# A new pack\n" + "\n".join(f"{code}  # next" for code in CODES),
}


@pytest.fixture
def deck_file(tmp_path):
    def write(text):
        path = tmp_path / "deck.txt"
        path.write_bytes(text.encode())
        return path

    return write


@pytest.mark.parametrize("style", DECK_FILES)
def test_a_deck_file_reads_however_it_was_saved(deck_file, style):
    assert read_deck(deck_file(DECK_FILES[style])) == PACK


def test_a_bad_card_is_named_with_its_file_and_line(deck_file):
    with pytest.raises(FormatError, match=r"deck\.txt: line 2: '14h' is not a card"):
        read_deck(deck_file("1C 2C\n3C 14H"))


def test_an_empty_or_huge_deck_file_is_refused(deck_file):
    with pytest.raises(FormatError, match="lists no card"):
        read_deck(deck_file("# Nothing yet"))
    with pytest.raises(FormatError, match="over the limit of 100,000 characters"):
        read_deck(deck_file("1C " * 40_000))


@pytest.mark.parametrize(
    ("found", "expected", "message"),
    [
        (PACK[1:], PACK, "^1C is missing$"),
        ((PACK[1], *PACK[1:]), PACK, "^2C appears twice; 1C is missing$"),
        (PACK, PACK[1:], "^1C does not belong here$"),
        ((PACK * 2)[1:], PACK * 2, "^1C appears 1 time, not 2 times$"),
        ((), PACK, "6C is missing; and 46 more$"),
    ],
)
def test_a_wrong_pack_names_its_cards(found, expected, message):
    with pytest.raises(CardError, match=message):
        check_same_cards(found, expected)
