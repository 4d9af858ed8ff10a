"""The rule book: the table of card effects, copied into a record that compiled code can read."""

from enum import IntEnum

import numpy as np

from kibitz.cards import Card, Rank, Suit
from kibitz.errors import SetupError
from kibitz.kernels.ninety_nine.shared import Record, shared
from kibitz.ninety_nine.bots import worth_keeping
from kibitz.ninety_nine.house_rules import MAX_AMOUNTS
from kibitz.ninety_nine.rules import FEWEST_PLAYERS, LIMIT, MOST_PLAYERS, Effect, Rules

RANKS = len(Rank)
LARGEST_HAND = 20
LARGEST_PACK = 8 * 52
#: The two simple ways to choose a card: as `first-card` does, and as `keeper` does.
CARELESS, CAREFUL = 0, 1
#: The priority of a card that would pass the limit. A lower priority is played sooner.
TOO_BIG = 255
#: Each shuffle has a well-mixed seed and few draws, for which the top bits of a 64-bit linear
#: congruential generator are random enough. This multiplier is Knuth's.
DRAW_MULTIPLIER = 6364136223846793005
_NO_FLOOR = -(2**62)
_RANK_ORDER, _SUIT_ORDER = list(Rank), list(Suit)


class Role(IntEnum):
    """What a card is good for. `expert` thinks in roles, so it knows no rank by name."""

    # The safe roles come first, in the order that `keeper` spends them.
    RAISE = 0  # Sets a high total.
    PASS = 1
    SKIP = 2
    LOWER = 3
    REVERSE = 4
    SMALL = 5
    MIDDLE = 6
    BIG = 7


ROLES = len(Role)
#: The roles before this one fit on any total.
SAFE_ROLES = int(Role.SMALL)
#: Finer than roles: 4 sorts of safe card by 4 ways to steer, then plain cards by their amount.
KINDS = 32

BOOK = np.dtype(
    [
        ("hand_size", "i8"),
        ("decks", "i8"),
        ("tokens", "i8"),
        ("floor", "i8"),
        ("pace", "f8"),  # The mean amount of a card that is not safe.
        # A card makes the total `(total & carries) + amount`: it carries all bits or none.
        ("carries", "i8", RANKS),
        ("amounts", "i8", (RANKS, MAX_AMOUNTS)),
        ("choices", "i8", RANKS),
        ("reverses", "i8", RANKS),
        ("skips", "i8", RANKS),
        ("role", "i8", RANKS),
        ("kind", "i8", RANKS),
        # These two are looked up by the total. Every card fits on 0, so 0 serves for less too.
        # Rows are padded to a power of two, which makes the look-up quicker.
        ("priority", "u1", (2, 128, 16)),
        # Four bytes, so that the least in a hand is a simple bot's whole move: the priority, room
        # for the card's place, the highest amount that fits, and the rank.
        ("preference", "u4", (2, 128, 16)),
        # Who plays next and in which direction: by the seats, the same before the card, and rank.
        ("following", "u1", (MOST_PLAYERS + 1, 32, 16)),
    ],
    align=True,
)


def pack_card(card: Card) -> int:
    """A number below 52, whose low two bits are the suit and whose other bits are the rank."""
    return _RANK_ORDER.index(card.rank) << 2 | _SUIT_ORDER.index(card.suit)


@shared
def total_after(book: Record, total: int, rank: int, amount: int) -> int:
    after: int = max((total & book.carries[rank]) + amount, book.floor)
    return after


def write_book(rules: Rules) -> Record:
    book = np.zeros(1, BOOK)[0]
    book["hand_size"], book["decks"], book["tokens"] = rules.hand_size, rules.decks, rules.tokens
    book["floor"] = 0 if rules.floor_at_zero else _NO_FLOOR
    effects = [rules.effects[rank] for rank in Rank]
    book["pace"] = np.mean([max(e.add) for e in effects if role(e) >= SAFE_ROLES])
    spending_order = sorted(map(worth_keeping, effects))
    for rank, effect in enumerate(effects):
        _write_effect(book, rank, effect)
        _write_choices(book, rank, spending_order.index(worth_keeping(effect)))
    _write_turn_order(book)
    return book


def role(effect: Effect) -> Role:
    least = min(effect.add)
    if effect.set_total is not None:
        return Role.RAISE if effect.set_total > LIMIT - 10 else Role.LOWER
    if least > 0:
        return Role.SMALL if least <= 3 else Role.MIDDLE if least <= 8 else Role.BIG
    if least < 0:
        return Role.LOWER
    return Role.REVERSE if effect.reverse else Role.SKIP if effect.skip else Role.PASS


def _kind(effect: Effect) -> int:
    least = min(effect.add)
    if role(effect) >= SAFE_ROLES:
        if effect.has_choice and least <= 3:
            return KINDS - 1
        return 15 + (least if least <= 10 else min(10 + (least + 9) // 20, 14))
    if effect.set_total is not None:
        sort = 0 if role(effect) is Role.RAISE else 1
    else:
        sort = 2 if least < 0 else 3
    return 4 * sort + 2 * effect.reverse + effect.skip


def _write_effect(book: Record, rank: int, effect: Effect) -> None:
    amounts = effect.add if effect.set_total is None else (effect.set_total,)
    if len(amounts) > MAX_AMOUNTS or max(map(abs, amounts)) > LIMIT:
        raise SetupError(
            f"studies and the coach take at most {MAX_AMOUNTS} amounts a card, "
            f"each from -{LIMIT} to {LIMIT}"
        )
    book["carries"][rank] = -1 if effect.set_total is None else 0
    book["amounts"][rank, : len(amounts)] = amounts
    book["choices"][rank] = len(amounts)
    book["reverses"][rank], book["skips"][rank] = effect.reverse, effect.skip
    book["role"][rank], book["kind"][rank] = role(effect), _kind(effect)


def _write_turn_order(book: Record) -> None:
    for seats in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        seat, was_backward = np.divmod(np.arange(2 * seats)[:, None], 2)
        is_backward = was_backward ^ book["reverses"]
        following = (seat + (1 - 2 * is_backward) * (1 + book["skips"])) % seats
        book["following"][seats, : 2 * seats, :RANKS] = 2 * following + is_backward


def _write_choices(book: Record, rank: int, place_in_spending_order: int) -> None:
    """What the simple bots make of this rank, on each total."""
    amounts = book["amounts"][rank, : book["choices"][rank]]
    fits = (np.arange(128)[:, None] & book["carries"][rank]) + amounts <= LIMIT
    highest = np.where(fits, amounts, -LIMIT).max(axis=1)
    for style, usual in ((CARELESS, 0), (CAREFUL, place_in_spending_order)):
        book["priority"][style, :, rank] = priority = np.where(fits.any(axis=1), usual, TOO_BIG)
        book["preference"][style, :, rank] = priority << 24 | (highest & 255) << 8 | rank
