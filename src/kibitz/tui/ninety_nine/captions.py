"""The words round the Ninety-Nine table."""

from collections.abc import Sequence

from kibitz.ninety_nine import Move, View, transcript
from kibitz.table.ninety_nine import NinetyNineTable
from kibitz.tui import chrome
from kibitz.tui.chrome import Button, Notice
from kibitz.tui.ninety_nine.panels import HAND_KEYS
from kibitz.tui.ninety_nine.ring import Seats

NEW = Button("n", "New", "app.new_ninety_nine")
REVIEW = Button("v", "Review", "review")
BUTTONS = (
    *(Button("h", "Hint", "hint"), REVIEW, Button("l", "Log", "log", spare=4), NEW, chrome.GIVE_UP),
    *(chrome.STRUCTURES, chrome.OPTIONS, chrome.HELP, chrome.MENU, chrome.QUIT),
)


def title(table: NinetyNineTable) -> list[str]:
    match = table.match
    progress = "one round" if match.one_round else f"round {match.round_number}"
    return ["Ninety-Nine", match.rules.name, progress]


def seats(table: NinetyNineTable) -> Seats:
    """The first person sits at the foot of the table."""
    match = table.match
    foot = match.players.index(table.people[0]) if table.people else 0
    names = match.players[foot:] + match.players[:foot]
    if match.winner:
        return Seats(names, match.tokens, match.winner, "★")
    return Seats(names, match.tokens, table.to_play, "×" if match.round.loser else "▸")


def prompt(table: NinetyNineTable, view: View) -> Notice:
    if view.loser:
        return _round_over(table, view.loser)
    if not table.waits_for_person:
        return Notice(f"{view.to_play} is choosing…", "faint")
    if view.hand:
        return Notice(f"Your turn, {view.name}. Press a card's number, or click it.", "gold")
    show = Button("Enter", "Show my hand", "enter")
    return Notice(f"Pass the keyboard to {view.to_play}.", "gold", [show])


def amounts(view: View, moves: Sequence[Move]) -> Notice:
    offers = [
        Button(key, f"as {move.amount}, making {view.total_after(move)}", f"number({at})")
        for at, (key, move) in enumerate(zip(HAND_KEYS, moves, strict=False))
    ]
    return Notice(f"How will you count {moves[0].card}?", "gold", offers)


def _round_over(table: NinetyNineTable, loser: str) -> Notice:
    match = table.match
    news = [*transcript.loss(loser)]
    if not match.one_round:
        standings = transcript.standings(loser, match.tokens)
        news += [line for line in standings if not line.startswith("Tokens")]
    onward = Button("Enter", "Play again" if match.is_over else "Next round", "enter")
    offers = [onward, REVIEW, *([NEW] if match.is_over else [])]
    is_bad = loser in table.people and match.winner not in table.people
    return Notice(". ".join(news) + ".", "bad" if is_bad else "gold", offers)
