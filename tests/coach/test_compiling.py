import subprocess
import sys
from threading import Event

from kibitz import coach
from kibitz.coach.solitaire import compiling
from kibitz.kernels import jit
from tests.support import kibitz


def test_a_cold_cache_is_announced_once_and_filled_by_child_processes(monkeypatch, tmp_path):
    coach.prepare()
    monkeypatch.setattr(compiling, "_prepared", Event())
    monkeypatch.setattr(compiling, "ready_marker", lambda: tmp_path / "ready")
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


def test_an_edit_to_any_file_of_a_package_changes_its_cache_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    folders = set()
    for source in ("LIMIT = 1", "LIMIT = 2"):
        (tmp_path / "helpers.py").write_text(source)
        folders.add(jit.cache_folder.__wrapped__(tmp_path))
    assert len(folders) == 2
    assert all(folder.is_dir() for folder in folders)


def test_importing_the_coach_does_not_load_numba():
    script = "import sys, kibitz.coach; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
