"""The cards on the table: which moves are legal, and how each is carried out."""

from collections.abc import Iterator

from kibitz.cards import Card, Rank
from kibitz.cards.phrase import Phrase
from kibitz.solitaire.layout import Layout
from kibitz.solitaire.moves import DRAW, FOUNDATION_PLACES, RECYCLE, TABLEAU_PLACES, Move, Place
from kibitz.solitaire.piles import Pile, Tableau
from kibitz.solitaire.rules import Refusal, Rules
from kibitz.text import count

_WHOLE_SUIT = len(Rank)


class Board:
    """The thirteen piles. It keeps no history: `Solitaire` adds undo and the score."""

    def __init__(self, rules: Rules, layout: Layout) -> None:
        self.rules = rules
        self.layout = layout
        self.pass_number = 1
        self.stock = Pile(reversed(layout.stock))
        self.waste = Pile()
        self.foundations = {
            place: Pile([Card(Rank.ACE, suit)] if rules.aces_start_home else [])
            for suit, place in FOUNDATION_PLACES.items()
        }
        self.tableaus = {
            place: Tableau(reversed(cards))
            for place, cards in zip(TABLEAU_PLACES, layout.tableau, strict=True)
        }
        self.piles: dict[Place, Pile] = {
            Place.STOCK: self.stock,
            Place.WASTE: self.waste,
            **self.foundations,
            **self.tableaus,
        }

    @property
    def cards_home(self) -> int:
        return sum(len(pile.stack) for pile in self.foundations.values())

    @property
    def is_won(self) -> bool:
        return all(len(pile.stack) == _WHOLE_SUIT for pile in self.foundations.values())

    def copy(self) -> "Board":
        board = Board(self.rules, self.layout)
        board.pass_number = self.pass_number
        for place, pile in self.piles.items():
            board.piles[place].restore(pile.snapshot())
        return board

    def apply(self, move: Move) -> Card | None:
        """Carry out a legal move. Returns the card that it turns up, if any."""
        source, target = self.piles[move.source], self.piles[move.target]
        if move == DRAW:
            source.deal_onto(target, min(self.rules.draw, len(source.stack)))
        elif move == RECYCLE:
            source.deal_onto(target, len(source.stack))
            self.pass_number += 1
        else:
            source.move_run_onto(target, move.cards)
        return source.turn_up()

    def legal_moves(self) -> Iterator[Move]:
        return (move for move in self._likely_moves() if self.refusal(move) is None)

    def refusal(self, move: Move) -> Refusal | None:
        """Why a move is illegal, or None. This one check serves "may I?" and "do it"."""
        if self.is_won:
            return Refusal("game-over", "the game is already won")
        if move == DRAW:
            return self._draw_refusal()
        if move == RECYCLE:
            return self._recycle_refusal()
        return self.lift_refusal(move) or self._drop_refusal(move)

    def leading_card(self, move: Move) -> Card:
        """The card that a move lays down; of a run, the highest."""
        return tuple(self.piles[move.source].stack)[-move.cards]

    def movable_cards(self) -> Iterator[tuple[Place, int, Card]]:
        """Each card that may be picked up: its pile, the size of its run, and the card."""
        for place, pile in self.piles.items():
            for size, card in pile.runs():
                if self.lift_refusal(Move(place, place, size)):
                    break
                yield place, size, card

    def _likely_moves(self) -> Iterator[Move]:
        """Every move whose card fits where it lands. `refusal` has the last word."""
        rules = self.rules
        tops = [(place, pile.top()) for place, pile in self.tableaus.items()]
        for source, pile in self.piles.items():
            for size, card in () if pile is self.stock else pile.runs():
                home = FOUNDATION_PLACES[card.suit]
                if rules.fits_foundation(card, self.foundations[home].top()):
                    yield Move(source, home, size)
                for target, top in tops:
                    if rules.fits_tableau(card, top):
                        yield Move(source, target, size)
        yield RECYCLE if self.stock.stack.is_empty() else DRAW

    def _draw_refusal(self) -> Refusal | None:
        if not self.stock.stack.is_empty():
            return None
        advice = "" if self._recycle_refusal() else ": recycle the waste to go round again"
        return Refusal("stock-empty", f"the stock is empty{advice}")

    def _recycle_refusal(self) -> Refusal | None:
        if not self.stock.stack.is_empty():
            return Refusal("stock-not-empty", "the waste is recycled only when the stock is empty")
        if self.waste.stack.is_empty():
            return Refusal("empty-pile", "the waste is empty, so there is nothing to recycle")
        if self.pass_number == self.rules.passes:
            allowed = count(self.pass_number, "pass", "passes")
            return Refusal("no-passes", f"no passes left: this game allows {allowed}")
        return None

    def lift_refusal(self, move: Move) -> Refusal | None:
        source, face_up = move.source, len(self.piles[move.source].stack)
        name = self.rules.name
        if source is Place.STOCK:
            return Refusal("face-down", "a stock card must be drawn before it can be played")
        if source.is_foundation and not self.rules.cards_leave_foundations:
            return Refusal("foundation-final", f"cards never leave a foundation in {name}")
        if not face_up:
            return Refusal("empty-pile", f"{source.label} is empty")
        if move.cards > 1 and not self.rules.runs_move:
            return Refusal("no-runs", f"runs never move in {name}: only a top card does")
        if move.cards > 1 and not source.is_tableau:
            return Refusal("no-runs", f"only the top card of {source.label} can move")
        if not 1 <= move.cards <= face_up:
            has = count(face_up, "face-up card")
            return Refusal("run-length", f"{source.label} has {has}, so {move.cards} cannot move")
        return None

    def _drop_refusal(self, move: Move) -> Refusal | None:
        card, target, top = self.leading_card(move), move.target, self.piles[move.target].top()
        if target is move.source:
            reason = Phrase("{card:code} is already on {pile}", card=card, pile=target.label)
            return Refusal("same-pile", reason)
        if target.is_tableau:
            return self.rules.tableau_refusal(card, top)
        if target.is_foundation and move.cards > 1:
            return Refusal("no-runs", "cards go to a foundation one at a time")
        if target is not FOUNDATION_PLACES[card.suit]:
            reason = Phrase("{card:code} cannot go to {pile}", card=card, pile=target.label)
            return Refusal("wrong-pile", reason)
        return self.rules.foundation_refusal(card, top)
