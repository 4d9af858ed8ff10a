"""What the player has chosen, kept between sittings."""

from dataclasses import dataclass, fields, replace
from typing import Any

from kibitz.storage import Store

#: Seconds that a bot waits before it plays.
PACES = {"slow": 1.8, "normal": 0.9, "fast": 0.25}
_PREFIX = "terminal."
#: Line mode has these settings too.
_SHARED = ("send_home",)


@dataclass(frozen=True)
class Preferences:
    four_colour: bool = False
    letter_suits: bool = False
    card_codes: bool = False
    high_contrast: bool = False
    left_handed: bool = False
    animations: bool = True
    one_key: bool = True
    send_home: bool = False
    light: bool = False
    seen_stock: bool = False
    show_score: bool = True
    show_moves: bool = True
    show_clock: bool = True
    pace: str = "normal"

    @staticmethod
    def load(store: Store) -> "Preferences":
        known = {
            field.name: recall(store, field.name, field.default) for field in fields(Preferences)
        }
        return Preferences(**known)

    def changed(self, store: Store, name: str, value: Any) -> "Preferences":
        remember(store, name, value)
        return replace(self, **{name: value})

    @property
    def bot_seconds(self) -> float:
        return PACES.get(self.pace, PACES["normal"])


def recall(store: Store, name: str, default: Any) -> Any:
    """A stored value, unless another release stored it as something else."""
    value = store.settings().get(_stored_as(name))
    return value if type(value) is type(default) else default


def remember(store: Store, name: str, value: Any) -> None:
    store.set_setting(_stored_as(name), value)


def _stored_as(name: str) -> str:
    return name if name in _SHARED else _PREFIX + name
