import copy
import pickle

import pytest

from kibitz import Card, IllegalMoveError, Solitaire
from kibitz.cards.phrase import Phrase, about, named, spelled

QUEEN = Card.parse("QD")


def test_a_refusal_is_spelled_for_each_front_end():
    with pytest.raises(IllegalMoveError) as refused:
        Solitaire(deal=1).push("t0-t1")
    assert str(refused.value) == "8D cannot go on 9D: both are red"
    assert spelled(refused.value, str) == "8♦ cannot go on 9♦: both are red"


def test_a_players_text_is_never_taken_for_a_card_or_a_field():
    phrase = "{0} " + about(QUEEN, "is not in 12D {card}'s hand")
    assert spelled(phrase, named) == "{0} the queen of diamonds is not in 12D {card}'s hand"


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_phrase_can_be_copied_and_sent_to_a_worker(clone):
    twin = clone(Phrase("{card:code} goes", card=QUEEN) + " home")
    assert (twin, spelled(twin, str)) == ("12D goes home", "Q♦ goes home")
