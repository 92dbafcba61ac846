import re
import warnings
from html.parser import HTMLParser
from types import SimpleNamespace

import pytest

import paiju
from paiju.tournaments.reports import plots
from paiju.tournaments.storage.csv_text import as_text

from support import NO_BIDDING, rows_in

HOSTILE = ['<script>alert("x")</script>', "=cmd|' /C calc'!A0", "$\\frac{$ {{ 7*7 }} 牌"]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.texts = set(), [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)


def test_an_events_page_stands_alone_and_names_stay_text(tmp_path):
    names = dict(zip(HOSTILE, ["rule", "random", "rule:guard_cards=0"], strict=True))
    result = paiju.tournament("doudizhu", names, deals=50, out=tmp_path)
    page = Page(tmp_path / "report.html")
    assert {
        "Standings",
        "By role",
        "Cross table",
        "Who beats whom",
        "Convergence",
        "Biggest swings",
        *HOSTILE,
    } <= set(page.texts)
    assert (
        "script" not in page.tags
        and [link[:27] for link in page.links] == ["data:image/png;base64,iVBOR"] * 2
    )
    exported = {row["strategy"]: float(row["win_rate"]) for row in rows_in(tmp_path, "standings.csv")}
    assert exported == {
        "'" * (row.strategy[0] == "=") + row.strategy: row.win_rate for row in result.standings
    }
    assert paiju.stored_game(tmp_path, 3).payoffs is not None


@pytest.mark.parametrize(
    ("event", "section"),
    [
        ({"sprt": True, "deals": 1}, "Sequential test"),
        ({"format": "knockout", "settings": {"partnerships": True}}, "Ranking"),
    ],
)
def test_a_format_adds_its_own_section(event, section, tmp_path):
    paiju.tournament("shengji", ["rule", "random"], out=tmp_path, **event)
    assert section in Page(tmp_path / "report.html").texts


@pytest.mark.parametrize("search", [{"steps": 2}, {"trials": 17}])
def test_a_tuning_page_says_plainly_that_nothing_was_gained(search, tmp_path):
    paiju.tune("doudizhu", "rule", ["w_two", "w_ace"], options=NO_BIDDING, deals=20, out=tmp_path, **search)
    page = Page(tmp_path / "report.html")
    assert {"No gain is confirmed: keep the starting values.", "Parameters", "Cross table"} <= set(page.texts)
    assert len(page.links) == 4 and (tmp_path / "parameters.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "name",
    ["007", "1-2", "3/4", "1e5", "50%", "12:30 PM", "Mar-1", "3月4日", "１２", "TRUE", "#N/A", "'a", "@x"],
)
def test_a_name_that_looks_like_a_value_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize(
    "name", ["rule", "./bot.py:Bot", "e4", "t1", "2nd", "mark 2", "甲1", "rule:bid_1=-2"]
)
def test_any_other_name_stays_as_it_is(name):
    assert as_text(name) == name


@pytest.mark.usefixtures("no_plots")
def test_a_name_is_one_cell_and_no_formula_whichever_mark_separates_cells(tmp_path):
    paiju.tournament("doudizhu", {"x;=3+3": "rule", 'a;b,"c"': "random"}, deals=1, out=tmp_path)
    assert {row["strategy_0"] for row in rows_in(tmp_path)} == {"x;'=3+3", 'a;b,"c"'}
    for name in ("games.csv", "standings.csv"):
        text = (tmp_path / name).read_text()
        assert ";=" not in text and ";" not in re.sub(r'"[^"]*"', "", text)
    assert paiju.stored_game(tmp_path, 0).payoffs


def test_a_plot_finds_a_font_for_a_name_or_gives_its_number():
    """Matplotlib ships a font for the first name, though not its usual one. No font has the second."""
    names, labels = ["ⓐ", "\U000e0fff"], []
    point = dict.fromkeys(names, 1)
    trial = SimpleNamespace(parameters=point, value=0.5)
    tuning = SimpleNamespace(best=point, start=point, trials=[trial], method="tpe", metric="win_rate")

    def draw(figure):
        plots.parameters(figure, tuning)
        labels.extend(axes.get_xlabel() for axes in figure.axes)

    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph")
        plots.as_png(draw)
    assert labels == ["ⓐ", "parameter 2"]
