import subprocess
import sys

from kibitz import coach
from kibitz.coach.solitaire import compiling
from kibitz.kernels import jit
from tests.support import kibitz


def test_a_cold_cache_is_announced_once_and_filled_by_child_processes(monkeypatch, tmp_path):
    coach.prepare()
    monkeypatch.setattr(compiling, "_prepared", set())
    monkeypatch.setattr(compiling, "ready_marker", lambda engine: tmp_path / "ready")
    said = []
    assert not coach.is_ready()
    coach.prepare(said.append)
    coach.prepare(said.append)
    assert said == [jit.COMPILING]
    assert (tmp_path / "ready").exists()


def test_a_warm_cache_compiles_nothing():
    coach.prepare()
    done = kibitz("solve", "--deal", 1)
    assert (done.returncode, done.stderr) == (0, "")


def test_importing_the_coach_does_not_load_numba():
    script = "import sys, kibitz.coach; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
