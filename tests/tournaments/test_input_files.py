import json

import pytest

import paiju
from paiju.games.catalog import load_game

from support import rows_in

pytestmark = pytest.mark.usefixtures("no_plots")
PLAYERS = ["rule", "random"]
EVENT = """game = "doudizhu"
format = "swiss"
seed = 3

[strategies]
"甲" = "rule"
b = "mine.json"
c = "random"

[options]
spring = false

[settings]
rounds = 4
joins = { b = 1 }
"""


def dealt(name="doudizhu"):
    game = load_game(name)
    return [game.notation.dealt_hands(game.deal(7, deal)) for deal in range(4)]


def table(deals, comma=","):
    header = [f"hand_{seat}" for seat in range(len(deals[0]))]
    return "".join(comma.join(row) + "\n" for row in (header, *deals))


def standings(tmp_path, data, game="doudizhu", **more):
    (tmp_path / "deals").write_bytes(data if isinstance(data, bytes) else data.encode())
    return paiju.tournament(game, PLAYERS, deal_file=tmp_path / "deals", **more).standings


CLEAN = table(dealt())
SAVED = {
    "excel": b"\xef\xbb\xbf" + CLEAN.replace("\n", "\r\n").encode(),
    "unicode text": table(dealt(), "\t").encode("utf-16"),
    "semicolons": "sep=;\n" + table(dealt(), ";"),
    "gbk": CLEAN.replace("R", "大王").replace(",", "，").encode("gbk"),
    "old mac": CLEAN.replace("\n", "\r"),
    "padded": "# club night\n\n" + CLEAN.replace("\n", ",,\n").replace(",", " , ") + ",,,,\n",
    "from one": CLEAN.replace("hand_2", "Hand 3").replace("hand_1", "Hand 2").replace("hand_0", "Hand 1"),
    "numbered": "board," + CLEAN.strip().replace("\n", "\n7,"),
    "hash marks": "Club night,,\n#," + CLEAN.strip().replace("\n", "\n#2 of the final,") + "\n# the end",
    "pasted, with a column more": "```\nwho," + CLEAN.strip().replace("\n", "\nme,") + "\n```",
    "quoted": table([[f'"{",".join(hand).replace("T", "10")}"' for hand in deal] for deal in dealt()]),
    "kept as text": table([[f"'{hand}" for hand in deal] for deal in dealt()]),
    "joined": table(dealt()[:2]) + table(dealt()[2:]),
    "json": json.dumps({"deals": [{"hands": deal} for deal in dealt()]}),
    "json list": json.dumps([{"hands": deal} for deal in dealt()], indent=1),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_deal_file_gives_the_same_however_it_was_saved(name, tmp_path):
    assert standings(tmp_path, SAVED[name]) == standings(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (CLEAN.partition("\n")[0], "from 1 to 100,000 deals"),
        (CLEAN.partition("\n")[2] + CLEAN, "deals above line 5"),
        (CLEAN.partition("\n")[2], "the first row must name the columns"),
        (CLEAN.replace("hand_2", "hand_2,botom"), "Did you mean 'bottom'"),
        (CLEAN.replace("\n3", "\n", 1), "line 2: the hand of seat 0 has 16 cards"),
        (CLEAN + "3.34456E+16,3,3\n", "line 6: a spreadsheet has rounded"),
        (CLEAN + "3,4,5,6\n", "more cells than columns"),
        (b"PK\3\4rest", "the packed file is cut short"),
        (b"\xd0\xcf\x11\xe0rest", "a workbook"),
        (b"\x80\x04\x95", "DouZero's evaluation deals: it is cut short"),
        ('{"game": "shengji", "deals": []}', "for the game 'shengji'"),
        ('{"version": 2, "deals": []}', "Upgrade paiju"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_bad_deal_file_is_refused_with_its_cause(data, message, tmp_path):
    with pytest.raises(paiju.InputError, match=message):
        standings(tmp_path, data)


@pytest.mark.parametrize("name", ["doudizhu", "shengji"])
def test_the_files_cards_are_played_and_stored_and_can_be_added_to(name, tmp_path):
    deals, out = dealt(name), tmp_path / "event"
    standings(tmp_path, table(deals[:3]), name, out=out)
    standings(tmp_path, table(deals), name, out=out)
    with pytest.raises(paiju.InputError, match="other deals"):
        standings(tmp_path, table(deals[::-1]), name, out=out)
    with pytest.raises(paiju.InputError, match="the deal file has 4"):
        standings(tmp_path, table(deals), name, deals=5)
    (tmp_path / "deals").unlink()
    row = rows_in(out)[-1]
    record = paiju.stored_game(out, row["game"])
    assert record.to_dict()["cards"]["hands"] == deals[3] and record.payoffs[0] == int(row["score_0"])


@pytest.mark.parametrize(("name", "column"), [("doudizhu", "first_bidder"), ("paoyao", "leader")])
@pytest.mark.parametrize("first", [0, 1])
def test_a_table_counts_its_seats_as_it_numbers_its_hands(name, column, first, tmp_path):
    hands = dealt(name)[0]
    seats = range(first, first + len(hands))

    def starters(*typed):
        rows = [[*(f"hand_{seat}" for seat in seats), column], *([*hands, str(seat)] for seat in typed)]
        standings(tmp_path, "".join(",".join(row) + "\n" for row in rows), name, out=tmp_path / "event")
        games = {row["deal"]: row["game"] for row in rows_in(tmp_path / "event")}
        return [paiju.stored_game(tmp_path / "event", game).turns[0].seat for game in games.values()]

    assert starters(*seats) == list(range(len(hands)))
    with pytest.raises(paiju.InputError, match=f"line 2: .*{column} must be a whole number from {first}"):
        starters(0 if first else len(hands))


def test_only_the_deals_that_are_asked_for_are_read(tmp_path):
    assert standings(tmp_path, CLEAN + "3,4,5\n", deals=4) == standings(tmp_path, CLEAN)


def test_a_swiss_plays_all_the_files_deals(tmp_path):
    (tmp_path / "deals.csv").write_text(CLEAN)
    assert (
        paiju.tournament("doudizhu", ["rule"] * 3, format="swiss", deal_file=tmp_path / "deals.csv").deals
        == 4
    )


@pytest.fixture
def event(tmp_path):
    marks = {"format": "paiju-parameters", "version": 1, "game": "doudizhu"}
    (tmp_path / "mine.json").write_text(json.dumps(marks | {"strategy": "rule", "parameters": {"bid_1": 4}}))

    def play(data, **more):
        (tmp_path / "event.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
        return paiju.tournament(tmp_path / "event.toml", **more)

    return play


@pytest.mark.parametrize(
    "data",
    [
        EVENT,
        EVENT.replace("\n", "\r\n").encode("utf-8-sig"),
        EVENT.encode("utf-16"),
        EVENT.encode("gbk"),
        EVENT.replace('"swiss"', "“Swiss”").replace("false", "False").replace("seed =", "Seed\u00a0＝"),
        "```toml\n" + EVENT.replace("[options]", "[rules]").replace("4", '"4"') + "```\n",
    ],
    ids=range(6),
)
def test_an_event_file_gives_what_the_arguments_give(data, event):
    names = {"甲": "rule", "b": "rule:bid_1=4", "c": "random"}
    same = paiju.tournament("doudizhu", names, options={"spring": False}, format="swiss", deals=4, seed=3)
    assert event(data).standings == same.standings


def test_arguments_win_over_the_file_and_its_paths_start_beside_it(event, tmp_path):
    result = event('out = "runs/a\u3000b"\n' + EVENT, seed=4, settings={"Rounds": 2})
    assert event(EVENT, deals=7).deals == 7
    assert (result.seed, result.deals, len(rows_in(tmp_path / "runs" / "a\u3000b"))) == (4, 2, 6)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('game = "doudizhu"', "", "name the game"),
        ('"swiss"', "swiss", "line 2"),
        ("seed", "sed", "Did you mean 'seed'"),
        ("seed", "version", "Upgrade paiju"),
        ("rounds = 4", "rounds = 4.5", "whole number"),
        ('"random"', "3", "a strategy is text"),
        ("{ b = 1 }", "{ d = 1 }", "unknown entrant"),
        ("{ b = 1 }", "{ b = 2 }", "first round needs 3"),
        ("seed = 3", 'out = "runs\\new"', "backslashes"),
    ],
)
def test_a_bad_event_file_is_refused_with_its_cause(old, new, message, event):
    with pytest.raises(paiju.InputError, match=message):
        event(EVENT.replace(old, new))
