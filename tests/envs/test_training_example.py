import re
import runpy
import sys

from tests.support import ROOT


def test_a_short_training_run_beats_random_play(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["train_solitaire.py", "--updates", "5", "--deals", "100"])
    runpy.run_path(str(ROOT / "examples" / "train_solitaire.py"), run_name="__main__")
    printed = capsys.readouterr().out
    intervals = re.findall(r"(random|trained) +[\d.]+ cards home \(([\d.]+) to ([\d.]+)\)", printed)
    assert [name for name, *_ in intervals] == ["random", "trained"]
    assert float(intervals[1][1]) > float(intervals[0][2])
