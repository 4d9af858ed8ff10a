"""The simple bots. A bot is any function from a view to one of its legal moves."""

from collections.abc import Callable

from kibitz.cards.shuffle import randomness
from kibitz.ninety_nine.moves import Move
from kibitz.ninety_nine.rules import Effect
from kibitz.ninety_nine.view import Bot, View
from kibitz.text import choose


def first_card(view: View) -> Move:
    """The first card that fits, for as much as fits."""
    return _highest_amount(view, view.legal_moves[0])


def keeper(view: View) -> Move:
    """Sheds its highest plain card, and keeps for last the cards that are always safe."""
    effects = view.rules.effects
    return _highest_amount(
        view, min(view.legal_moves, key=lambda move: worth_keeping(effects[move.card.rank]))
    )


def worth_keeping(effect: Effect) -> tuple[int, int]:
    """Sorts cards in the order that `keeper` spends them: Q J 8 7 6 5 3 2 A, then K 9 10 4."""
    least = min(effect.add)
    if effect.set_total is not None:
        return 1, 0
    if least > 0:
        return 0, -least
    if effect.reverse:
        return 4, -least
    return (2 if least == 0 else 3), -least


def random_bot(seed: int | None = None) -> Bot:
    source = randomness(seed)
    return lambda view: view.legal_moves[source.randrange(len(view.legal_moves))]


def _highest_amount(view: View, chosen: Move) -> Move:
    same_card = (move for move in view.legal_moves if move.card == chosen.card)
    return max(same_card, key=view.total_after)


#: Each maker takes a seed, for bots that need luck.
BOT_MAKERS: dict[str, Callable[[int | None], Bot]] = {
    "first-card": lambda seed: first_card,
    "random": random_bot,
    "keeper": lambda seed: keeper,
}


def make_bot(name: str, seed: int | None = None) -> Bot:
    return choose("bot", name, BOT_MAKERS)(seed)


def seat_seed(seed: int | None, seat: int) -> int | None:
    """Each bot's luck is its own, so changing a bot never changes the cards."""
    return None if seed is None else seed ^ (seat + 1) << 56
