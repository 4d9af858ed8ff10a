"""Progress on standard error: a bar on a terminal, and otherwise a line now and then."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from kibitz.cli.console import warn

_SECONDS_A_LINE = 5
_SECONDS_A_REDRAW = 0.1
Report = Callable[[int, int], object]


@contextmanager
def progress_bar(unit: str) -> Iterator[Report]:
    """Gives a function to call with the number done and the number in all."""
    if not sys.stderr.isatty():
        yield _throttled(lambda done, total: warn(f"{done:,} of {total:,} {unit}"), _SECONDS_A_LINE)
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    # With no thread to redraw the bar, worker processes can be forked safely.
    bar = Progress(
        BarColumn(),
        "{task.completed:,} of {task.total:,} {task.description}",
        TimeRemainingColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task(unit, total=0)
    redraw = _throttled(lambda done, total: bar.refresh(), _SECONDS_A_REDRAW)

    def report(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        bar.start()
        redraw(done, total)

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()


def _throttled(report: Report, seconds: float) -> Report:
    due = monotonic() + seconds

    def now_and_then(done: int, total: int) -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + seconds
            report(done, total)

    return now_and_then
