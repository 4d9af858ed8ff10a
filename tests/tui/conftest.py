import pytest

from kibitz.tui.preferences import PACES


@pytest.fixture(autouse=True)
def colour_terminal(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture(autouse=True)
def patient_bots(monkeypatch):
    """At the normal pace a bot waits for Enter, so that no test races it."""
    monkeypatch.setitem(PACES, "normal", 3600)
    monkeypatch.setitem(PACES, "fast", 0.001)
