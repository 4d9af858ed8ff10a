import pickle

import pytest

from kibitz import Card, CardError, Rank, Suit
from kibitz.cards import PACK


def test_members_carry_their_display_text():
    assert [suit.name for suit in Suit] == ["CLUBS", "SPADES", "HEARTS", "DIAMONDS"]
    assert "".join(map(str, Suit)) == "♣♠♥♦"
    assert " ".join(map(str, Rank)) == "2 3 4 5 6 7 8 9 10 J Q K A"


def test_a_pack_is_52_cards_and_half_are_red():
    assert len(set(PACK)) == len(PACK) == 52
    assert {card.suit for card in PACK if card.is_red} == {Suit.HEARTS, Suit.DIAMONDS}


def test_every_card_reads_back_from_each_of_its_spellings():
    for card in PACK:
        for text in (str(card), card.code, card.name, f"{card.rank}{card.suit.letter}"):
            assert Card.parse(text) == Card.parse(text.swapcase()) == card


@pytest.mark.parametrize(
    "text", ["10H", "TH", "th", "10♥", "10♥\ufe0f", "10♡", " 10 h\r", "１０Ｈ"]
)
def test_the_ten_of_hearts_as_people_type_it(text):
    assert Card.parse(text) == Card(Rank.TEN, Suit.HEARTS)


@pytest.mark.parametrize("text", ["", "H", "10", "0H", "14H", "7X", "7HH", "H7", 7, None, ["7H"]])
def test_anything_else_is_refused(text):
    with pytest.raises(CardError, match="is not a card"):
        Card.parse(text)


def test_a_card_is_the_same_card_in_another_process():
    assert set(pickle.loads(pickle.dumps(PACK))) == set(PACK)
