import pytest
from hypothesis import settings

settings.register_profile("kibitz", derandomize=True, deadline=None, database=None)
settings.load_profile("kibitz")


@pytest.fixture(autouse=True)
def kibitz_home(tmp_path, monkeypatch):
    """No test, and no command that a test starts, touches the user's own saves."""
    home = tmp_path / "kibitz-home"
    monkeypatch.setenv("KIBITZ_HOME", str(home))
    return home
