import gc
import importlib
import os

import joblib
import pytest

SLOW_TEST_SECONDS = 4 * 3600

# The tests read English, whatever the system's language.
os.environ["PAIJU_LANG"] = "en"
# numba and the collected tests leave millions of objects, which each full collection goes through.
gc.set_threshold(50_000)


def pytest_xdist_auto_num_workers():
    """xdist would count all the cores of a container's host, and joblib counts those that we may use."""
    return None if "PYTEST_XDIST_AUTO_NUM_WORKERS" in os.environ else joblib.cpu_count()


def pytest_xdist_setupnodes():
    """RLCard unpacks its tables at its first import, and workers that do so at once read half a file."""
    importlib.import_module("rlcard.games.doudizhu.utils")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("slow"):
            item.add_marker(pytest.mark.timeout(SLOW_TEST_SECONDS))


@pytest.fixture
def no_plots(monkeypatch):
    """Drawing takes most of a small event's time."""
    monkeypatch.setattr("paiju.tournaments.reports.plots.as_png", lambda *_: b"")


@pytest.fixture
def bot_log(tmp_path, monkeypatch):
    monkeypatch.setenv("BOT_LOG", str(tmp_path / "log.jsonl"))
    return tmp_path / "log.jsonl"
