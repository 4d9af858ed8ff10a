"""A position and a move in words, for line mode and screen readers."""

from collections.abc import Iterable

from kibitz.cards import Card, Suit
from kibitz.cards.phrase import Phrase, Spelling, code, spelled
from kibitz.solitaire.moves import DRAW, FOUNDATION_PLACES, RECYCLE, TABLEAU_PLACES, Move
from kibitz.solitaire.view import Column, View
from kibitz.text import count


def position(view: View) -> list[str]:
    """Stock, waste and foundations, above T0 to T6."""
    homes = zip(Suit, view.foundations, strict=True)
    score = "" if view.score is None else f"  Score: {view.score}"
    return [
        f"Stock: {', '.join(filter(None, [count(len(view.stock), 'card'), passes(view)]))}",
        f"Waste: {_waste(view)}",
        "Foundations: " + " ".join(p[-1].code if p else f"-{suit.letter}" for suit, p in homes),
        *(f"T{index}: {_column(view, column)}" for index, column in enumerate(view.tableau)),
        f"Moves: {view.moves_made}{score}",
    ]


def passes(view: View) -> str:
    """The passes left, or nothing when there is no limit."""
    if view.passes_left is None:
        return ""
    return (
        f"{count(view.passes_left, 'more pass', 'more passes')}"
        if view.passes_left
        else "last pass"
    )


def describe(view: View, move: Move, spell: Spelling = code) -> str:
    """A legal move as an instruction: `move 7H from T2 onto 8S in T4`."""
    return spelled(instruction(view, move), spell)


def instruction(view: View, move: Move) -> str:
    """The same as a phrase, to go inside another."""
    if move == DRAW:
        return "draw from the stock"
    if move == RECYCLE:
        return "recycle the waste"
    card, under = Phrase("{card:named}", card=view.leading_card(move)), view.face_up(move.target)
    if move.cards > 1:
        card += f" and the {'card' if move.cards == 2 else f'{move.cards - 1} cards'} on it"
    if move.target.is_foundation:
        landing = "to its foundation"
    else:
        landing = Phrase("onto {top:named} in", top=under[-1]) if under else "to the empty"
        landing += f" {move.target.label}"
    return "move " + card + f" from {move.source.label} " + landing


def structures(view: View, spell: Spelling = code) -> list[str]:
    """Every stack and queue as it stands, with face-down cards masked."""

    def cells(cards: Iterable[Card | None]) -> str:
        return "[" + " ".join(spell(card) if card else "??" for card in cards) + "]"

    lines = [
        "Stacks read from bottom to top, queues from front to back. ?? is face down.",
        f"Stock stack: {cells([None] * len(view.stock))}",
        f"Waste stack: {cells(view.waste)}",
    ]
    for place in FOUNDATION_PLACES.values():
        lines.append(f"{place.name.title()} foundation stack: {cells(view.face_up(place))}")
    for place, column in zip(TABLEAU_PLACES, view.tableau, strict=True):
        queue = cells([None] * column.face_down)
        lines.append(f"{place.label} queue: {queue}  stack: {cells(column.face_up)}")
    return lines


def _waste(view: View) -> str:
    if not view.waste:
        return "empty"
    top, *under = (card.code for card in reversed(view.waste[-view.rules.draw :]))
    fan = f", over {' '.join(under)}" if under else ""
    return f"{top}{fan} ({count(len(view.waste), 'card')})"


def _column(view: View, column: Column) -> str:
    if not column.face_up:
        return "empty"
    shown = column.face_up if view.rules.runs_move else column.face_up[-1:]
    return f"{' '.join(map(code, shown))} ({column.face_down} down, {len(column.face_up)} up)"
