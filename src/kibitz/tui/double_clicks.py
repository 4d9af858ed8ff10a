"""Stops the second half of a double click from pressing whatever the first half uncovered."""

from typing import NamedTuple

from textual import events
from textual.app import App
from textual.errors import NoWidget
from textual.geometry import Offset
from textual.widget import Widget


class _Press(NamedTuple):
    point: Offset
    time: float
    widget: Widget | None


class DoubleClickGuard:
    def __init__(self, app: App[None]) -> None:
        self._app = app
        self._last: _Press | None = None
        self._is_blocking = False

    def blocks(self, event: events.Event) -> bool:
        """Give it every event. A press that it blocks has its release blocked too."""
        if not isinstance(event, events.MouseDown | events.MouseUp) or event.is_forwarded:
            return False
        if isinstance(event, events.MouseDown):
            press = _Press(event.screen_offset, event.time, self._widget_at(event.screen_offset))
            self._is_blocking = self._falls_through(press)
            if not self._is_blocking:
                self._last = press
        return self._is_blocking

    def _falls_through(self, press: _Press) -> bool:
        last = self._last
        return (
            last is not None
            and last.point == press.point
            and press.time - last.time <= self._app.CLICK_CHAIN_TIME_THRESHOLD
            and last.widget is not press.widget
        )

    def _widget_at(self, point: Offset) -> Widget | None:
        try:
            return self._app.get_widget_at(*point)[0]
        except NoWidget:
            return None
