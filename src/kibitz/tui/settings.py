"""The settings. Each takes effect, and is kept, as soon as it is changed."""

from collections.abc import Iterator
from typing import ClassVar

from textual.binding import Binding
from textual.widgets import Checkbox

from kibitz.tui.forms import Choice, Form, Row, Toggle
from kibitz.tui.preferences import PACES

#: By preference: its label, its words for off and for on, and a line about it.
SWITCHES = {
    "left_handed": ("Layout", "standard", "left-handed", "Left-handed mirrors the table."),
    "four_colour": ("Suit colours", "two", "four", "With four, ♣ is blue and ♦ is orange."),
    "letter_suits": ("Suits", "symbols", "letters", "Letters spell the suits C, S, H and D."),
    "card_codes": ("Cards", "Q♦", "12D", "12D is how line mode and files spell a card."),
    "high_contrast": ("Contrast", "green table", "high", "High contrast has a black table."),
    "animations": ("Animations", "off", "on", "Flying cards, and the cascade after a win."),
    "one_key": ("One-key moves", "off", "on", "A card with one place to go moves at once."),
    "light": ("Winnable light", "off", "on", "A spoiler, so it counts as a hint."),
    "show_score": ("Score", "hide", "show", "The score is kept even while it is hidden."),
    "show_moves": ("Moves", "hide", "show", "The number of moves that stand."),
    "show_clock": ("Clock", "hide", "show", "The clock runs even while it is hidden."),
    "send_home": ("Send cards home", "off", "on", "A card goes home once nothing needs it."),
}


class Settings(Form):
    DEFAULT_CSS = "Settings > #box { width: 56; }"
    BINDINGS: ClassVar = [Binding("q,o", "close")]

    def __init__(self) -> None:
        super().__init__("Settings")

    def contents(self) -> Iterator[Row]:
        chosen = self.app.preferences
        for name, words in SWITCHES.items():
            yield Toggle(name, *words, getattr(chosen, name))
        paces = {pace: f"A bot takes {seconds} s over a card." for pace, seconds in PACES.items()}
        yield Choice("pace", "Bots' pace", paces, chosen.pace)

    def on_choice_changed(self, event: Choice.Changed) -> None:
        self.app.prefer(str(event.choice.name), event.choice.value)

    def on_checkbox_changed(self, event: Checkbox.Changed) -> None:
        self.app.prefer(str(event.checkbox.name), event.value)
