"""What each key, click and drag means at the solitaire table."""

from dataclasses import replace
from typing import NamedTuple

from textual.geometry import Offset

from kibitz.cards.phrase import about
from kibitz.errors import IllegalMoveError
from kibitz.solitaire import Move, Place, Solitaire
from kibitz.solitaire.moves import TABLEAU_PLACES
from kibitz.tui.solitaire.geometry import Geometry
from kibitz.tui.solitaire.picture import Marks
from kibitz.tui.solitaire.selection import Selection, any_move_home, next_foundation, stock_move


class Press(NamedTuple):
    """The mouse button went down on these cards, this far from their corner."""

    place: Place
    cards: int
    point: Offset
    hold: Offset


class Controls:
    """Each gesture returns the move that it completes, or None. A refusal is a `MoveError`."""

    def __init__(self, game: Solitaire) -> None:
        self.game = game
        self.selection: Selection | None = None
        #: None until an arrow key is used, and then it shows.
        self.cursor: Place | None = None
        self.dragged_to: Offset | None = None
        self._press: Press | None = None
        self._landed: Place | None = None
        self._clicked_to_draw = False

    @property
    def marks(self) -> Marks:
        marks = self.selection.marks if self.selection else Marks()
        return replace(marks, cursor=self.cursor, lifted_to=self.dragged_to)

    @property
    def takes_second_click(self) -> bool:
        """Otherwise the first half of a double click has done it all, or has been refused."""
        return self.selection is not None or self._clicked_to_draw

    @property
    def _here(self) -> Place:
        return self.cursor or (self.selection.source if self.selection else Place.STOCK)

    def let_go(self) -> None:
        self.selection = self.dragged_to = self._press = None

    def forget_last_key(self) -> None:
        self._landed = None

    def key(self, place: Place, one_key: bool) -> Move | None:
        """A pile's own key. All four foundations share one."""
        landed, self._landed = self._landed, None
        if landed and (landed is place or (landed.is_foundation and place.is_foundation)):
            return None  # The second key of a move that the first has made already.
        if place.is_foundation and not self.selection:
            return any_move_home(self.game)
        if place.is_foundation and self.selection and self.selection.source.is_foundation:
            self.selection = None
            return None
        is_first_key = self.selection is None and place is not Place.STOCK
        move = self._choose(place, one_key)
        self._landed = move.target if move and is_first_key else None
        return move

    def enter(self, one_key: bool) -> Move | None:
        self._landed = None
        move = self._choose(self._here, one_key)
        if self.selection and self.selection.moves and not move:
            self.cursor = self.selection.moves[0].target
        return move

    def take_back(self) -> None:
        held, self._landed = self.selection.source if self.selection else None, None
        self.selection = Selection(self.game, next_foundation(self.game, held))

    def step(self, geometry: Geometry, across: int) -> None:
        """Move the cursor along its row; with cards in hand, from one destination to the next."""
        cursor = self._here
        row = list(TABLEAU_PLACES if cursor.is_tableau else filter(None, geometry.top_row))
        if self.selection and self.selection.moves:
            open_places = {cursor, self.selection.source, *self.selection.marks.targets}
            row = sorted(open_places, key=geometry.origin)
        self.cursor = row[(row.index(cursor) + across) % len(row)]

    def change_row(self, geometry: Geometry) -> None:
        cursor = self._here
        if cursor.is_tableau:
            self.cursor = geometry.top_row[TABLEAU_PLACES.index(cursor)] or Place.WASTE
        else:
            self.cursor = TABLEAU_PLACES[geometry.top_row.index(cursor)]

    def press(self, geometry: Geometry, point: Offset) -> None:
        view = self.game.view()
        self._press, self.cursor, self._landed = None, None, None
        if picked := geometry.pick(view, point):
            self._press = Press(*picked, point, point - geometry.corner(view, *picked))

    def release(self) -> None:
        self._press = None

    def starts_or_drags(self, point: Offset) -> bool:
        """A slip of a row, or of two columns, is still a click."""
        press = self._press
        if press is None or press.place is Place.STOCK:
            return False
        slip = point - press.point
        return self.dragged_to is not None or abs(slip.y) > 1 or abs(slip.x) > 2

    def drag(self, point: Offset) -> None:
        press, self._press = self._press, None  # Cards that cannot be lifted are refused once.
        if press:
            if self.dragged_to is None:
                self.selection = Selection(self.game, press.place, press.cards)
            self._press, self.dragged_to = press, point - press.hold

    def drop(self, geometry: Geometry, point: Offset) -> Move | None:
        selection, target = self.selection, geometry.place_at(point)
        self.let_go()
        return (
            selection.move_to(target)
            if selection and target and target is not selection.source
            else None
        )

    def click(self, is_repeat: bool, one_key: bool) -> Move | None:
        press, self._press = self._press, None
        self._clicked_to_draw = bool(press and press.place is Place.STOCK and not self.selection)
        if press is None:
            self.selection = None
            return None
        if press.place is Place.STOCK:
            return self._choose(press.place, one_key)
        if is_repeat:  # A double click plays one card, whether or not its first half has.
            selection, self.selection = self.selection, None
            return selection.moves[0] if selection and selection.moves else None
        if self.selection:
            return self._choose(press.place, one_key)
        return self._click_to_lift(press, one_key)

    def _click_to_lift(self, press: Press, one_key: bool) -> Move | None:
        exact, whole = (
            Selection(self.game, press.place, press.cards),
            Selection(self.game, press.place),
        )
        if not whole.moves:
            card = self.game.view().face_up(press.place)[-press.cards]
            raise IllegalMoveError(about(card, "has no place to go"), "no-place")
        self.selection = exact if exact.moves else whole
        return exact.only_move if one_key else None

    def _choose(self, place: Place, one_key: bool) -> Move | None:
        selection, self.selection = self.selection, None
        if selection:
            return selection.move_home if place is selection.source else selection.move_to(place)
        if place is Place.STOCK:
            return stock_move(self.game)
        self.selection = Selection(self.game, place)
        return self.selection.only_move if one_key else None
