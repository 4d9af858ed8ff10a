import hashlib
import json

import pytest
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from kibitz import SetupError, Solitaire
from tests.solitaire.positions import cards
from tests.support import documents

# Never edit these. A deal number gives the same cards in every release.
DEAL_1 = {
    "aces-out": """8D | 4H 9D | 7D 3S 9C | 7S 6D 12D 6C | 3D 2H 7H 6H 10C | 11H 2C 12H 12C 11C 13S
        | 3C 4C 2S 5C 8C 13D 5D | 4D 9H 3H 10S 7C 4S 8S 6S 12S 5S 8H 13C 11S 2D 10H 11D 9S 10D 13H
        5H""",
    "klondike-1": """9D | 12H 7D | 8H 1C 4D | 5H 6C 11H 12D | 12C 7H 3S 11C 7S | 5D 8C 2H 5C 10C 1D
        | 9C 2C 1S 5S 1H 10S 13S | 4C 2S 6H 3C 13D 8D 3H 6D 7C 3D 8S 6S 12S 4S 9H 13C 11S 2D 10H
        11D 9S 10D 13H 4H""",
}
DIGESTS = {
    "aces-out": "47d67168c254fb49",
    "klondike-1": "b9a37b8f16327557",
    "klondike-3": "b9a37b8f16327557",
}


@pytest.mark.parametrize("rules", DEAL_1)
def test_deal_one_never_changes(rules):
    layout = Solitaire(rules, deal=1).layout
    assert [*layout.tableau, layout.stock] == list(map(cards, DEAL_1[rules].split("|")))


@pytest.mark.parametrize("rules", DIGESTS)
def test_a_thousand_deals_never_change(rules):
    digest = hashlib.sha256()
    for number in (*range(1000), 999_999_999, 2**32, 2**63, 2**64 - 1):
        game = Solitaire(rules, deal=number)
        document = game.layout.to_document(game.rules)
        digest.update(json.dumps([document["tableau"], document["stock"]]).encode())
    assert digest.hexdigest()[:16] == DIGESTS[rules]


def test_a_random_deal_has_a_number_that_deals_it_again():
    layout = Solitaire().layout
    assert Solitaire(deal=int(layout.id.removeprefix("deal-"))).layout == layout
    assert len({Solitaire().layout.id for _ in range(3)}) > 1


@pytest.mark.parametrize("deal", documents("pysol_deals.jsonl"), ids=lambda deal: deal["number"])
def test_pysol_numbers_give_pysolfc_layouts(deal):
    game = Solitaire("klondike-3", pysol=deal["number"])
    document = game.layout.to_document(game.rules)
    assert (document["tableau"], document["stock"]) == (deal["tableau"], deal["stock"])


@pytest.mark.parametrize("number", [1, 32_000, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**33 - 1])
def test_ms_numbers_agree_with_the_pysol_cards_package(number):
    theirs = Game("klondike", number, RandomBase.DEALS_MS)
    theirs.deal()
    theirs.klondike()
    stock = " ".join(f"{card.rank}{card.suit_s()}" for card in theirs.board.talon)
    assert Solitaire(pysol=f"ms{number}").layout.stock == cards(stock)


def test_pysol_numbers_read_as_pysolfc_shows_them():
    shown = Solitaire(pysol="#00000-00000-01234-56789")
    assert shown.layout == Solitaire(pysol=123_456_789).layout
    assert shown.rules.name == "klondike-1"


@pytest.mark.parametrize("number", [0, -1, "", "abc", 10**20, "ms0", f"ms{2**33}"])
def test_numbers_that_pysolfc_refuses(number):
    with pytest.raises(SetupError, match="is not a PySolFC game"):
        Solitaire(pysol=number)
