from html.parser import HTMLParser

import pytest

import paiju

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
