"""The colours. Each still reads well when a terminal rounds it to one of 256."""

from dataclasses import dataclass

from textual.theme import Theme

from kibitz.cards import Suit


@dataclass(frozen=True)
class Palette:
    name: str = "felt"
    felt: str = "#0c5f2c"
    baize: str = "#17782e"
    outline: str = "#58a86c"
    bar: str = "#062a17"
    wood: str = "#6b4220"
    plate: str = "#2a1c10"
    text: str = "#f4f1e4"
    faint: str = "#a9d3b2"
    gold: str = "#ffd75f"
    good: str = "#87e8a0"
    bad: str = "#ff9d8c"
    paper: str = "#fffdf5"
    edge: str = "#a8a69c"
    back: str = "#1d3f94"
    weave: str = "#8fb0f0"
    trim: str = "#d7a021"
    held: str = "#ffe787"
    target: str = "#b5f5f7"
    blunder: str = "#ffc9c0"
    unplayable: str = "#c6c6c6"
    covered: str = "#e0ded4"
    black: str = "#16161c"
    red: str = "#d7141f"
    # With four colours, clubs stay dark and cool like spades, and diamonds warm like hearts.
    blue: str = "#002cb0"
    orange: str = "#d75f00"

    def suit(self, suit: Suit, four_colour: bool) -> str:
        if four_colour and suit in (Suit.CLUBS, Suit.DIAMONDS):
            return self.orange if suit.is_red else self.blue
        return self.red if suit.is_red else self.black

    def theme(self) -> Theme:
        """The same colours, for Textual's own widgets."""
        return Theme(
            self.name,
            primary=self.gold,
            secondary=self.faint,
            accent=self.outline,
            warning=self.gold,
            error=self.bad,
            success=self.good,
            foreground=self.text,
            background=self.felt,
            surface=self.bar,
            panel=self.baize,
        )


FELT = Palette()
HIGH_CONTRAST = Palette(
    "high-contrast",
    felt="#000000",
    baize="#262626",
    outline="#ffffff",
    bar="#000000",
    wood="#8a8a8a",
    plate="#000000",
    text="#ffffff",
    faint="#e4e4e4",
    gold="#ffff00",
    paper="#ffffff",
    edge="#000000",
    back="#0000af",
    weave="#ffffff",
    held="#ffff00",
    target="#87ffff",
    black="#000000",
    red="#d70000",
    blue="#0000c0",
    orange="#af4f00",
)
