"""One round on a packed table: dealing, playing a card, and the choices of the simple bots."""

from typing import Any, NamedTuple

import numba
import numpy as np

from kibitz.kernels.jit import Function, helper
from kibitz.kernels.ninety_nine.book import DRAW_MULTIPLIER, LARGEST_PACK, TOO_BIG, total_after
from kibitz.kernels.ninety_nine.shared import Record, signed, unsigned
from kibitz.kernels.shuffle import below, next_bits
from kibitz.ninety_nine.rules import LIMIT, MAX_TURNS, MOST_PLAYERS

#: The place that a bot names when no card fits.
STUCK = -1

TABLE = np.dtype(
    [
        ("seats", "i8"),
        ("pile_start", "i8"),  # The cards logged since this turn are the played pile.
        ("dealer", "u8", 1),  # Gives each shuffle of the game its seed.
        ("bots", "u1", MOST_PLAYERS),
        ("luck", "u8", (MOST_PLAYERS, 1)),
        ("hands", "u1", (MOST_PLAYERS, 32)),
        ("deck", "u1", LARGEST_PACK),
        ("logged_cards", "u1", MAX_TURNS),
        ("logged_seats", "u1", MAX_TURNS),
        ("logged_totals", "i4", MAX_TURNS),  # As they stood before the card.
    ],
    align=True,
)


class Moment(NamedTuple):
    """What changes with every card. It is passed by value, so that it stays in registers."""

    #: Twice the seat that has the turn, plus 1 while play runs backwards.
    pointer: Any
    total: Any
    turns: Any
    deck_size: Any
    #: The state of the generator that picks each card as it is drawn.
    shuffle: Any


class Choice(NamedTuple):
    place: Any
    rank: Any
    amount: Any


def inlined(function: Function) -> Function:
    """A helper on the hottest path, where a call would cost as much as the work."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    compiled: Function = numba.njit(error_model="numpy", forceinline=True, **options)(function)
    return compiled


@inlined
def deal(book: Record, table: Record, starter: int) -> Moment:
    table.pile_start = 0
    for card in range(52):  # The first pack has a loop of its own, which compiles to one copy.
        table.deck[card] = card
    for at in range(unsigned(52), unsigned(52 * book.decks)):
        table.deck[at] = table.deck[at - unsigned(52)]
    size, shuffle, seats = 52 * book.decks, next_bits(table.dealer), unsigned(table.seats)
    seat = place = unsigned(0)
    for _ in range(seats * unsigned(book.hand_size)):
        table.hands[seat, place], size, shuffle = _draw(table, size, shuffle)
        seat += unsigned(1)
        if seat == seats:
            seat, place = unsigned(0), place + unsigned(1)
    return Moment(2 * starter, signed(0), signed(0), size, shuffle)


@inlined
def play(book: Record, table: Record, now: Moment, choice: Choice, hand_size: int) -> Moment:
    """Play the chosen card, draw another, and pass the turn on."""
    seat, turn, hands = unsigned(now.pointer >> 1), unsigned(now.turns), table.hands
    total = total_after(book, now.total, unsigned(choice.rank), choice.amount)
    pointer = book.following[unsigned(table.seats), unsigned(now.pointer), unsigned(choice.rank)]
    table.logged_cards[turn] = hands[seat, unsigned(choice.place)]
    table.logged_seats[turn], table.logged_totals[turn] = seat, now.total
    for at in range(hand_size - 1):  # A sum stands in for a test that no processor could foresee.
        hands[seat, unsigned(at)] = hands[seat, unsigned(at + (at >= choice.place))]
    size, shuffle = now.deck_size, now.shuffle
    if size == 0:
        size, shuffle = _gather_pile(table, now.turns + 1), next_bits(table.dealer)
    hands[seat, unsigned(hand_size - 1)], size, shuffle = _draw(table, size, shuffle)
    return Moment(signed(pointer), total, now.turns + 1, size, shuffle)


@inlined
def simple_choice(book: Record, table: Record, now: Moment, style: int, hand_size: int) -> Choice:
    """What `first-card` or `keeper` plays: the card of lowest priority, or the earliest of such."""
    row, seat = unsigned(max(now.total, 0)), unsigned(now.pointer >> 1)
    best = 2**32
    for place in range(hand_size):
        rank = table.hands[seat, unsigned(place)] >> 2
        best = min(best, signed(book.preference[style, row, unsigned(rank)]) | place << 16)
    if best >> 24 == TOO_BIG:
        return Choice(signed(STUCK), signed(0), signed(0))
    return Choice(best >> 16 & 255, best & 255, signed(np.int8(best >> 8)))


@helper
def random_choice(book: Record, table: Record, now: Moment) -> Choice:
    seat = now.pointer >> 1
    moves, choice = nth_move(book, table, now, signed(-1))
    if moves == 0:
        return choice
    _, choice = nth_move(book, table, now, below(table.luck[seat], moves))
    first_copy = 0  # With several decks, the engine gives up the earlier of two equal cards.
    while table.hands[seat, first_copy] != table.hands[seat, choice.place]:
        first_copy += 1
    return Choice(first_copy, choice.rank, choice.amount)


@helper
def nth_move(book: Record, table: Record, now: Moment, wanted: int) -> tuple[int, Choice]:
    """Count the legal moves as far as the wanted one, from 0. Past the last, it is STUCK."""
    moves = 0
    for place in range(book.hand_size):
        rank = signed(table.hands[now.pointer >> 1, place] >> 2)
        for way in range(book.choices[rank]):
            if total_after(book, now.total, rank, book.amounts[rank, way]) <= LIMIT:
                if moves == wanted:
                    return moves, Choice(place, rank, book.amounts[rank, way])
                moves += 1
    return moves, Choice(signed(STUCK), signed(0), signed(0))


@inlined
def _draw(table: Record, size: int, shuffle: Any) -> tuple[int, int, Any]:
    """A random card. A round uses few, so the deck is shuffled only as far as it is drawn."""
    shuffle = shuffle * unsigned(DRAW_MULTIPLIER) + unsigned(1)
    at = (shuffle >> unsigned(32)) * unsigned(size) >> unsigned(32)
    card = table.deck[at]
    table.deck[at] = table.deck[unsigned(size - 1)]
    return card, size - 1, shuffle


@helper
def _gather_pile(table: Record, turns: int) -> int:
    """Make the played cards the deck, and return their number."""
    size: int = turns - table.pile_start
    for at in range(size):
        table.deck[at] = table.logged_cards[table.pile_start + at]
    table.pile_start = turns
    return size
