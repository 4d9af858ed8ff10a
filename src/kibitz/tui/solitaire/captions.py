"""The words round the solitaire table."""

from collections.abc import Sequence

from textual.geometry import Offset, Region

from kibitz.solitaire import Move, View, words
from kibitz.solitaire.moves import DRAW, RECYCLE
from kibitz.table.clock import clock_text
from kibitz.table.solitaire import SolitaireTable
from kibitz.text import count, either
from kibitz.tui import chrome
from kibitz.tui.chrome import Button, Notice
from kibitz.tui.drawing.canvas import Canvas, Ink
from kibitz.tui.drawing.palette import Palette
from kibitz.tui.drawing.pixels import lettering
from kibitz.tui.preferences import Preferences
from kibitz.tui.solitaire.selection import Selection

UNDO = Button("u", "Undo", "undo")
NEW = Button("n", "New", "app.new_solitaire")
REVIEW = Button("v", "Review", "review", spare=1)
RESTART = Button("R", "Restart", "restart", spare=4)
BUTTONS = (
    *(UNDO, Button("r", "Redo", "redo", spare=2), NEW, RESTART, chrome.GIVE_UP),
    *(Button("h", "Hint", "hint(False)"), Button("p", "Peek", "hint(True)", spare=4)),
    *(Button("l", "Light", "light", spare=3), REVIEW, chrome.STRUCTURES),
    *(chrome.OPTIONS, chrome.HELP, chrome.MENU, chrome.QUIT),
)
WELCOME = Notice(
    "Press a pile's key, then where it goes. Or click, drag, or use the arrows.", "faint"
)
DEAD_END = Notice("Dead end: no useful move is left.", "bad", (UNDO, RESTART, REVIEW, NEW))
CAN_FINISH = Notice(
    "The rest can go straight home.", "gold", [Button("a", "Auto-finish", "finish")]
)
#: By the coach's verdict. Each has a shape as well as a colour.
LIGHTS = {
    "winnable": ("● winnable", "good"),
    "unwinnable": ("× lost", "bad"),
    "unknown": ("? unknown", "gold"),
    None: ("○ thinking", "faint"),
}


def heading(
    canvas: Canvas,
    palette: Palette,
    table: SolitaireTable,
    facts: Sequence[tuple[str, str]],
    *lead: str,
) -> None:
    """The name of the deal is what a friend needs to play it, so it is never cut."""
    deal = f"daily {table.daily}" if table.daily else table.title
    grade = "winnable" if table.grade == "any" else table.grade
    title = [*lead, table.game.rules.name, deal, *filter(None, [grade])]
    chrome.heading(canvas, palette, title, facts, essential=deal)


def facts(view: View, seconds: float, shown: Preferences) -> list[tuple[str, str]]:
    wanted = [
        (words.passes(view), True),
        (f"Score {view.score}", shown.show_score and view.score is not None),
        (f"Moves {view.moves_made}", shown.show_moves),
        (clock_text(seconds), shown.show_clock),
    ]
    return [(fact, "text") for fact, is_shown in wanted if fact and is_shown]


def in_hand(view: View, selection: Selection) -> Notice:
    if not selection.moves:
        return Notice(
            f"Nothing in {selection.source.label} has a place to go. Esc lets go.", "faint"
        )
    places: dict[str, list[str]] = {}
    for move in selection.moves:
        place = "its foundation (f)" if move.target.is_foundation else move.target.label
        places.setdefault(str(view.leading_card(move)), []).append(place)
    choices = "; ".join(f"{card} can go to {either(to)}" for card, to in places.items())
    return Notice(f"{choices}.")


def undone(before: View, move: Move, after: View) -> Notice:
    """Which cards an undo brought back."""
    if move == RECYCLE:
        return Notice("Undone: the stock is back in the waste.")
    if move == DRAW:
        drawn = " ".join(map(str, before.waste[len(after.waste) :]))
        return Notice(f"Undone: {drawn} back in the stock.")
    cards = " ".join(map(str, after.face_up(move.source)[-move.cards :]))
    return Notice(f"Undone: {cards} back from {move.target.label} to {move.source.label}.")


def victory(canvas: Canvas, palette: Palette, table: SolitaireTable, shown: Preferences) -> None:
    game = table.game
    helps = [count(n, noun) for n, noun in ((table.hints, "hint"), (table.undos, "undo")) if n]
    lines = [
        " · ".join(fact for fact, _ in facts(game.view(), table.seconds, shown)),
        f"You won with {' and '.join(helps) or 'no hint and no undo'}.",
    ]
    width, height = min(canvas.region.width, 46), 10
    corner = Offset((canvas.region.width - width) // 2, (canvas.region.height - height + 3) // 2)
    inside = chrome.panel(canvas, palette, Region(*corner, width, height))
    letters = lettering("YOU WON", palette.gold, palette.bar)
    canvas.stamp(Offset(inside.x + (inside.width - len(letters[0])) // 2, inside.y + 1), letters)
    for y, line in enumerate(lines, inside.y + 4):
        canvas.centre(inside, y, line, Ink(palette.text))
    chrome.buttons(canvas, palette, inside.bottom - 1, (NEW, REVIEW, chrome.MENU), gap=1)
