import itertools
import runpy
import sys
import time

from support import HERE

EXAMPLE = HERE.parent / "examples" / "policy_gradient.py"


def test_the_example_is_short_and_learns_to_beat_random(monkeypatch, capsys):
    # A clock that ticks when it is read makes the training a fixed number of steps.
    monkeypatch.setattr(time, "monotonic", itertools.count().__next__)
    monkeypatch.setattr(sys, "argv", ["example", "--seconds", "5"])
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    assert float(capsys.readouterr().out.split()[2]) > 0.7
    assert len(EXAMPLE.read_text("utf-8").splitlines()) < 100
