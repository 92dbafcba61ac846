import pytest


@pytest.fixture
def no_plots(monkeypatch):
    """Drawing takes most of a small event's time."""
    monkeypatch.setattr("paiju.tournaments.reports.plots.as_png", lambda *_: b"")


@pytest.fixture
def bot_log(tmp_path, monkeypatch):
    monkeypatch.setenv("BOT_LOG", str(tmp_path / "log.jsonl"))
    return tmp_path / "log.jsonl"
