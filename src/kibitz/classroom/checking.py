"""Checks a class in a process of its own, and says what became of one that never reports."""

import json
import os
import subprocess
import sys
from contextlib import closing, suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from kibitz.classroom.journal import IMPORT, Journal
from kibitz.classroom.report import GUARD_THE_DEMO, Report
from kibitz.errors import MissingPackageError
from kibitz.loading import split_spec

#: Counting steps stops most loops far sooner.
CALL_SECONDS, IMPORT_SECONDS, CHECK_SECONDS = 3, 10, 60
_LOOKS_A_SECOND = 10


def check_class(kind: str, spec: str) -> Report:
    """`spec` is FILE:CLASS, or FILE alone. The file runs with the caller's rights."""
    if find_spec("hypothesis") is None:
        raise MissingPackageError("a check needs Hypothesis; run: pip install hypothesis")
    with (
        TemporaryDirectory(prefix="kibitz-check-", ignore_cleanup_errors=True) as folder,
        closing(Journal(Path(folder, "journal"))) as journal,
    ):
        with _start(kind, spec, folder) as child:
            try:
                ending = _watch(child, journal)
            finally:
                child.kill()
        with suppress(FileNotFoundError, json.JSONDecodeError):
            return Report(**json.loads(Path(folder, "report").read_text(encoding="utf-8")))
        return _unfinished(Report(kind, *split_spec(spec)), journal.lines(), ending)


def _start(kind: str, spec: str, folder: str) -> "subprocess.Popen[bytes]":
    settings = {
        "HYPOTHESIS_STORAGE_DIRECTORY": folder,
        "PYTHONHASHSEED": "0",
        "OPENBLAS_NUM_THREADS": "1",  # Each of NumPy's threads would reserve memory.
    }
    return subprocess.Popen(
        # With -P, a student's queue.py in this folder does not take the place of Python's.
        [sys.executable, "-P", "-m", "kibitz.classroom.child", kind, spec, folder],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | settings,
    )


def _watch(child: "subprocess.Popen[bytes]", journal: Journal) -> str:
    """Wait, and return what the last call did if there turns out to be no report."""
    under_way: list[str] = []
    since = 0
    for look in range(CHECK_SECONDS * _LOOKS_A_SECOND):
        with suppress(subprocess.TimeoutExpired):
            status = child.wait(1 / _LOOKS_A_SECOND)
            how = f"status {status}" if status >= 0 else f"signal {-status}"
            return f"ended the whole program, with {how}"
        if (lines := journal.lines()) != under_way or not lines:
            under_way, since = lines, look
        seconds = IMPORT_SECONDS if lines == [IMPORT] else CALL_SECONDS
        if look - since >= seconds * _LOOKS_A_SECOND:
            return f"was still looping or waiting after {seconds} seconds"
    journal.announce(None)
    return f"was stopped after {CHECK_SECONDS} seconds, as the class is too slow"


def _unfinished(report: Report, under_way: list[str], ending: str) -> Report:
    if under_way == [IMPORT]:
        report.problem = f"{report.file} cannot be imported: it {ending}."
        report.advice.append(GUARD_THE_DEMO)
    elif under_way:
        report.expected, report.came = "should finish", ending
        report.problem = f"{under_way[-1]} {ending}."
        report.calls = [line for line in under_way if "." in line]
    else:
        report.problem = f"The check of {report.file} {ending}."
    return report
