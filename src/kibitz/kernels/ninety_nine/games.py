"""Many rounds or matches among the built-in bots."""

import numpy as np

from kibitz.kernels.jit import helper, kernel
from kibitz.kernels.ninety_nine.book import CAREFUL, CARELESS
from kibitz.kernels.ninety_nine.expert import NEW_ROUND, expert_choice
from kibitz.kernels.ninety_nine.network import Weights
from kibitz.kernels.ninety_nine.shared import Record
from kibitz.kernels.ninety_nine.table import (
    STUCK,
    deal,
    inlined,
    play,
    random_choice,
    simple_choice,
)
from kibitz.kernels.shuffle import next_bits
from kibitz.ninety_nine.rules import MAX_TURNS, MOST_PLAYERS

RANDOM, EXPERT = 2, 3
BOT_CODES = {"first-card": CARELESS, "keeper": CAREFUL, "random": RANDOM, "expert": EXPERT}
#: The loser of a round that reached `MAX_TURNS`.
NOBODY = -1
#: Python gets control back after about this many plays, so that Ctrl-C is heard.
_PLAYS_A_CALL = 500_000

SERIES = np.dtype(
    [
        ("players", "i8"),
        ("bots", "u1", MOST_PLAYERS),
        ("rotates", "?"),
        ("is_match", "?"),
        ("seed", "u8"),
        ("game", "i8"),
        ("stop", "i8"),
        # The game in play.
        ("seated", "u1", MOST_PLAYERS),
        ("tokens", "i8", MOST_PLAYERS),
        # The results.
        ("plays", "i8"),
        ("losses", "i8", MOST_PLAYERS),
        ("wins", "i8", MOST_PLAYERS),
        ("lengths", "i8", MAX_TURNS + 1),
    ],
    align=True,
)


@kernel
def play_games(book: Record, table: Record, mind: Record, weights: Weights, series: Record) -> bool:
    """Play on towards game `stop`, for a short while. Returns False if a round never ends."""
    pause = series.plays + _PLAYS_A_CALL
    opener = series.game % series.players if series.rotates else 0
    while series.game < series.stop and series.plays < pause:
        seats, starter = _seat_players(book, table, series), opener
        while seats > 1:
            deal(book, table, seats, starter)
            mind.reading.turns = NEW_ROUND
            loser = play_round(book, table, mind, weights, series)
            if loser == NOBODY:
                return False
            series.losses[series.seated[loser]] += 1
            series.lengths[table.turns] += 1
            series.plays += np.int64(table.turns)
            if not series.is_match:
                break
            seats, starter = _take_token(series, seats, starter, loser)
        series.game += 1
        opener = opener + series.rotates if opener + 1 < series.players else 0
    return True


@helper
def _seat_players(book: Record, table: Record, series: Record) -> int:
    table.dealer[0] = series.seed + np.uint64(series.game)
    table.dealer[0] = seed = next_bits(table.dealer)
    players: int = series.players
    for player in range(players):
        series.seated[player], series.tokens[player] = player, book.tokens
        table.luck[player, 0] = seed ^ np.uint64(player + 1) << np.uint64(56)
    return players


@helper
def play_round(book: Record, table: Record, mind: Record, weights: Weights, series: Record) -> int:
    """Play to the end of the round. Returns the seat that loses."""
    while True:
        # Told the usual hand size as a constant, the compiler unrolls the loops over a hand.
        if book.hand_size == 3:
            play_simply(book, table, series, np.uint64(3))
        else:
            play_simply(book, table, series, np.uint64(book.hand_size))
        player = series.seated[table.seat]
        bot = series.bots[player]
        if bot == EXPERT:
            place, amount = expert_choice(book, table, mind, weights)
        elif bot == RANDOM:
            place, amount = random_choice(book, table, player)
        else:
            place, amount = simple_choice(book, table, bot, np.uint64(book.hand_size))
        if place == STUCK:
            return np.int64(table.seat).item()
        if table.turns == MAX_TURNS:
            return NOBODY
        play(book, table, place, amount, np.uint64(book.hand_size))


@inlined
def play_simply(book: Record, table: Record, series: Record, hand_size: int) -> None:
    """Play on for as long as the turn is with a `first-card` or a `keeper` who has a card."""
    while table.turns < MAX_TURNS:
        bot = series.bots[series.seated[table.seat]]
        if bot > CAREFUL:
            return
        place, amount = simple_choice(book, table, bot, hand_size)
        if place == STUCK:
            return
        play(book, table, place, amount, hand_size)


@helper
def _take_token(series: Record, seats: int, starter: int, loser: int) -> tuple[int, int]:
    """Returns how many seats are left, and which of them starts the next round."""
    player = series.seated[loser]
    series.tokens[player] -= 1
    if series.tokens[player]:
        return seats, (starter + 1) % seats
    for seat in range(loser, seats - 1):
        series.seated[seat] = series.seated[seat + 1]
    if seats == 2:
        series.wins[series.seated[0]] += 1
    return seats - 1, (starter + (loser > starter)) % (seats - 1)
