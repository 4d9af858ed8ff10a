"""One round on a packed table: dealing, playing a card, and the choices of the simple bots."""

import numba
import numpy as np

from kibitz.kernels.jit import Function, helper
from kibitz.kernels.ninety_nine.book import LARGEST_PACK, TOO_BIG, total_after
from kibitz.kernels.ninety_nine.shared import Record
from kibitz.kernels.shuffle import below, next_bits
from kibitz.ninety_nine.rules import LIMIT, MAX_TURNS, MOST_PLAYERS

#: The place that a bot names when no card fits.
STUCK = -1

TABLE = np.dtype(
    [
        ("seats", "i8"),
        ("seat", "u8"),
        ("step", "i8"),  # 1 or -1.
        ("total", "i8"),
        ("turns", "u8"),
        ("deck_size", "u8"),
        ("pile_start", "u8"),  # The cards logged since this turn are the played pile.
        ("dealer", "u8", 1),  # Gives each shuffle of the game its seed.
        ("shuffle", "u8", 1),
        ("luck", "u8", (MOST_PLAYERS, 1)),
        ("hands", "u1", (MOST_PLAYERS, 32)),
        ("deck", "u1", LARGEST_PACK),
        ("logged_cards", "u1", MAX_TURNS),
        ("logged_seats", "u1", MAX_TURNS),
        ("logged_totals", "i4", MAX_TURNS),  # As they stood before the card.
    ],
    align=True,
)


def inlined(function: Function) -> Function:
    """A helper on the hottest path, where a call would cost as much as the work."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    compiled: Function = numba.njit(error_model="numpy", forceinline=True, **options)(function)
    return compiled


@helper
def deal(book: Record, table: Record, seats: int, starter: int) -> None:
    table.seats, table.seat, table.step = seats, starter, 1
    table.total = table.turns = table.pile_start = 0
    size = np.uint64(52 * book.decks)
    for at in range(size):
        table.deck[at] = book.pack[at]
    table.deck_size, table.shuffle[0] = size, next_bits(table.dealer)
    for place in range(np.uint64(book.hand_size)):
        for seat in range(np.uint64(seats)):
            table.hands[seat, place] = _draw(table)


@inlined
def play(book: Record, table: Record, place: int, amount: int, hand_size: int) -> None:
    """Play the card at this place in the hand, draw another, and pass the turn on."""
    seat, turn, hands = table.seat, table.turns, table.hands
    card = hands[seat, np.uint64(place)]
    rank = np.uint64(card >> 2)
    table.logged_cards[turn], table.logged_seats[turn] = card, seat
    table.logged_totals[turn], table.turns = table.total, turn + np.uint64(1)
    table.total = total_after(book, table.total, rank, amount)

    # Sums stand in for tests here, as a processor cannot foresee the cards.
    step = table.step * (1 - 2 * book.reverses[rank])
    following = np.int64(seat) + step * (1 + book.skips[rank])
    following += table.seats * ((following < 0) - (following >= table.seats))
    table.step, table.seat = step, following
    last = hand_size - np.uint64(1)
    for at in range(last):
        hands[seat, at] = hands[seat, at + np.uint64(np.int64(at) >= place)]
    if table.deck_size == 0:
        _reshuffle(table)
    hands[seat, last] = _draw(table)


@inlined
def simple_choice(book: Record, table: Record, style: int, hand_size: int) -> tuple[int, int]:
    """The place and amount that `first-card` or `keeper` plays: its lowest priority, earliest."""
    row, seat = np.uint64(max(table.total, 0)), table.seat
    best = TOO_BIG << 16
    for place in range(hand_size):
        rank = np.uint64(table.hands[seat, place] >> 2)
        priority = np.int64(book.priority[np.uint64(style), row, rank])
        best = min(best, priority << 16 | np.int64(place) << 8 | np.int64(rank))
    if best >> 16 == TOO_BIG:
        return STUCK, 0
    return best >> 8 & 255, np.int64(book.highest_amount[row, best & 15])


@helper
def random_choice(book: Record, table: Record, player: int) -> tuple[int, int]:
    moves, _, _ = _count_moves(book, table, np.int64(-1))
    if moves == 0:
        return STUCK, 0
    _, place, amount = _count_moves(book, table, below(table.luck[player], moves))
    first_copy = 0  # With several decks, the engine gives up the earlier of two equal cards.
    while table.hands[table.seat, first_copy] != table.hands[table.seat, place]:
        first_copy += 1
    return first_copy, amount


@helper
def _count_moves(book: Record, table: Record, wanted: int) -> tuple[int, int, int]:
    """Count the legal moves, stopping at the wanted one to give its place and amount."""
    moves = 0
    for place in range(book.hand_size):
        rank = np.uint64(table.hands[table.seat, place] >> 2)
        for choice in range(book.choices[rank]):
            amount = book.amounts[rank, choice]
            if total_after(book, table.total, rank, amount) <= LIMIT:
                if moves == wanted:
                    return moves, place, amount
                moves += 1
    return moves, STUCK, 0


@inlined
def _draw(table: Record) -> int:
    """A random card. A round uses few, so the deck is shuffled only as far as it is drawn."""
    size = table.deck_size
    at, last = np.uint64(below(table.shuffle, np.int64(size))), size - np.uint64(1)
    card: int = table.deck[at]
    table.deck[at], table.deck_size = table.deck[last], last
    return card


@helper
def _reshuffle(table: Record) -> None:
    table.deck_size = table.turns - table.pile_start
    for at in range(table.deck_size):
        table.deck[at] = table.logged_cards[table.pile_start + at]
    table.pile_start, table.shuffle[0] = table.turns, next_bits(table.dealer)
