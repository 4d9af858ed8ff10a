"""The rules and the keys. The rules are worded from the settings in force."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from kibitz import ninety_nine
from kibitz.ninety_nine import transcript
from kibitz.ninety_nine.rules import CLASSIC, LIMIT
from kibitz.solitaire import Variant
from kibitz.solitaire.catalogue import built_in
from kibitz.solitaire.rules_page import rules_page
from kibitz.tui.dialogs import Page

SOLITAIRE_KEYS = {
    "0-6, w": "Pick up from T0-T6 or the waste; then 0-6 or f puts down.",
    "f, b": "Send a card to its foundation; bring one back (Klondike).",
    "d": "Draw, or recycle the waste when the stock is empty.",
    "arrows, Enter": "Move the cursor; pick up or put down. Esc lets go.",
    "mouse": "Click a card and then its place; drag it; double-click.",
    "u, r, R, n": "Undo; redo; restart this deal; new game.",
    "h, p": "A fair hint; a hint that peeks at the hidden cards.",
    "l, v, a": "The winnable light; review the game; auto-finish.",
}
NINETY_NINE_KEYS = {
    "1-9, mouse": "Play that card. For an ace, then choose its amount.",
    "arrows, Enter": "Choose a card and play it. Enter also hurries a bot.",
    "h, v": "A hint, with each card's chance of losing; a review.",
    "l, n": "The whole log; a new table.",
}
SHARED_KEYS = {
    "s, o": "Show the data structures, live; settings.",
    "g": "Give up this game. A new game leaves it unfinished instead.",
    "m, q": "Menu; quit. Every move is saved, so the game will wait.",
}


def solitaire_help(variant: Variant) -> Page:
    keys = _section("Keys", (SOLITAIRE_KEYS | SHARED_KEYS).items())
    return Page("Solitaire", Group(keys, "", _solitaire_rules(variant)))


def ninety_nine_help(rules: ninety_nine.Rules) -> Page:
    keys = _section("Keys", (NINETY_NINE_KEYS | SHARED_KEYS).items())
    return Page("Ninety-Nine", Group(keys, "", _ninety_nine_rules(rules)))


def general_help() -> Page:
    opening = "At a table, ? shows its keys. For a screen reader, add --plain to a game's command."
    games = _solitaire_rules(built_in("aces-out")), _ninety_nine_rules(CLASSIC)
    return Page("Help", Group(opening, *(part for rules in games for part in ("", rules))))


def _solitaire_rules(variant: Variant) -> RenderableType:
    rows = [(section.heading, " ".join(section.sentences)) for section in rules_page(variant)]
    return _section(f"Rules of {variant.name}", rows)


def _ninety_nine_rules(rules: ninety_nine.Rules) -> RenderableType:
    ranks: dict[str, list[str]] = {}
    for rank in sorted(rules.effects, key=lambda rank: rank.number):
        does = rules.effects[rank]
        is_plain = does == ninety_nine.Effect(add=(rank.number,))
        words = "adds its number" if is_plain else transcript.effect(does)
        ranks.setdefault(words, []).append(str(rank))
    aim = (
        f"Play a card that keeps the total at {LIMIT} or below, and draw another. "
        "If you cannot, you lose a token. The last player with a token wins."
    )
    effects = [(" ".join(names), f"{words.capitalize()}.") for words, names in ranks.items()]
    return _section(f"Rules of Ninety-Nine ({rules.name})", [("Your turn", aim), *effects])


def _section(title: str, rows: Iterable[tuple[str, str]]) -> RenderableType:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(style="bold", min_width=13)
    for name, about in rows:
        grid.add_row(Text(name), Text(about))
    return Group(Text(title, "bold underline"), grid)
