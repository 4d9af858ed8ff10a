"""Slow work in the background, so that no key waits for it and neither does quitting."""

from collections.abc import Callable
from threading import Event, Thread
from typing import TypeVar

from textual.message_pump import MessagePump

from kibitz import coach
from kibitz.errors import KibitzError
from kibitz.tui.wording import sentence

T = TypeVar("T")
#: The coach announces a compile once. It is kept here for those who ask while it goes on.
_compile_news: list[str] = []


class BackgroundJobs:
    """One job of each name runs at a time. The answer of a cancelled one is dropped.

    Textual's own thread workers are waited for at exit, which a first compile would hold up.
    """

    def __init__(self, owner: MessagePump, report: Callable[[str], object]) -> None:
        self._owner = owner
        self._report = report
        self._running: dict[str, Event] = {}

    def __bool__(self) -> bool:
        return bool(self._running)

    def start(self, name: str, work: Callable[[Event], T], done: Callable[[T], object]) -> None:
        """Run `work(cancelled)` in a thread, then `done(answer)` on the screen's own."""
        self.cancel(name)
        cancelled = self._running[name] = Event()

        def finish(outcome: Callable[[], object]) -> None:
            if not cancelled.is_set():
                del self._running[name]
                outcome()

        def run() -> None:
            try:
                answer = work(cancelled)
            except _CancelledError:
                return
            except Exception as error:
                self._send(finish, lambda error=error: self._fail(error))
            else:
                self._send(finish, lambda: done(answer))

        Thread(target=run, name=name, daemon=True).start()

    def ask_coach(self, name: str, work: Callable[[Event], T], done: Callable[[T], object]) -> None:
        """Start a job that needs the compiled coach, announcing its first compile."""

        told: list[str] = []

        def announce(news: str) -> None:
            told.append(news)
            _compile_news[:] = [news]
            self._send(self._report, news)

        def prepared(cancelled: Event) -> T:
            for news in _compile_news[:]:
                announce(news)
            try:
                coach.prepare(announce)
            finally:
                _compile_news.clear()
            if told:
                self._send(self._report, "The coach is ready.")
            if cancelled.is_set():
                raise _CancelledError
            return work(cancelled)

        self.start(name, prepared, done)

    def cancel(self, *names: str) -> None:
        """With no name, cancel them all."""
        for name in names or list(self._running):
            if name in self._running:
                self._running.pop(name).set()

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, KibitzError | OSError):
            raise error
        self._report(sentence(error))

    def _send(self, callback: Callable[..., object], *arguments: object) -> None:
        try:
            self._owner.call_later(callback, *arguments)
        except RuntimeError:
            return  # The player has quit, and the event loop is closed.


class _CancelledError(Exception):
    """The question went stale while the coach was loading."""
