"""The position form on the server: whatever passes through it must still read as the same position."""

import json
import re
import shlex
from pathlib import Path
from urllib.parse import unquote

import pytest

from paiju.arguments import Flag, FlagParser
from paiju.cli.flags import analysis_fields, given, position_flags
from paiju.games.catalog import game_specs, load_game
from paiju.games.errors import InputError
from paiju.games.mahjong.text.hand_strings import of_position
from paiju.games.mahjong.text.positions.reading import read_lone_hand
from paiju.games.text.values import read_assignments
from paiju.games.views import PublicTurns
from paiju.table.positions import read_pasted
from paiju.table.study.form import answer

from support import ruled_trail

ROOT = Path(__file__).parents[2]
PAGES = [
    "README.md",
    *(f"docs/{name}.md" for name in ("analysis", "climbing", "shengji", "mahjong", "files")),
]
MANUAL = "\n".join((ROOT / page).read_text(encoding="utf-8") for page in PAGES).replace("\\\n", " ")
COMMANDS = sorted(set(re.findall(r"^paiju (?:analyse|solve) [a-z0-9-]+ --(?!file).*", MANUAL, re.MULTILINE)))
MCR = {"game": "mahjong-mcr", "wall": 60}
FILES = [
    {"game": "doudizhu", "options": {"spring": False}, "hand": "3456778TJJQKKA22B", "history": ["55"]},
    {"game": "doudizhu", "hands": ["3,4", "KK"]},
    {"game": "doudizhu", "hands": [[10, 10, "小王", "J"], "K K"], "last": 9},
    {"game": "doudizhu", "hands": "3 4 5; 10 10"},
    {"game": "doudizhu", "hand": "3 4 6 7 7 8 J J K K A 2 2 小王 9", "history": "5 5, pass, 10 10, 过, QQ"},
    {"game": "doudizhu", "hand": "3456778TJJQKKA22B", "history": "3 4 5 6 7"},
    {"game": "doudizhu", "hand": "3456778TJJQKKA22B", "history": [{"seat": 0, "move": "55"}, "1:pass"]},
    {"game": "doudizhu", "hand": "3456778TJJQKKA22B", "bids": [{"seat": 0, "move": "pass"}, 1]},
    {"game": "doudizhu", "hands": ["H3 S4 HJ", "LJ C5"]},
    {"game": "doudizhu-laizi", "hand": "3456778TJJQKKA22B", "wild": 6, "history": ["6TJQK=9TJQK"]},
    {"game": "shengji", "hand": "2H 2H AH KH 9H 5H", "seat": 1, "standing": {"seat": 0, "cards": "2S"}},
    {"game": "shengji", "hand": "2H 2H AH KH 9H", "seat": 1, "declarations": [{"seat": 0, "cards": ["2S"]}]},
    {"game": "shengji", "trump": "H", "hands": [["3S", "4D"], "♠A ♥9", "2: 4S 7D", "6S 9D"], "turn": 1},
    {
        "game": "shengji",
        "trump": "H",
        "banker": 3,
        "hand": "R B ♥2AKK954 ♠2AAKQQ73 ♦1043 ♣A8853",
        "history": [[{"seat": 3, "cards": "JS", "failed_throw": "JS 4S 4S"}]],
    },
    MCR | {"hand": "4568p23789s11z", "melds": [{"type": "pung", "tiles": "777z", "from": 2}]},
    MCR | {"hand": "4568p23789s11z", "melds": {"tiles": ["5m"] * 4, "concealed": True}},
    MCR | {"hand": "4568p23789s11z", "melds": "[777z,2] 2:c 3:123m"},
    MCR | {"hand": "[123m,1][EEEE]45m678pFF6m|ES1000|2"},
    MCR | {"hand": "123m4568p23789s11z", "discards": "1m 2m 3m 4m 5m"},
    MCR | {"hand": "123m4568p23789s11z", "discards": ["1:9m", "9p", "3:东"], "flowers": [1, 0, 2, 0]},
    MCR | {"hand": "4568p23789s11z", "melds": "777z@1", "drawn": "none"},
    MCR | {"hand": "123m4568p23789s11z", "history": "0:5m 2:pung 2:3z 3:暗杠 3:9s"},
    MCR | {"hand": "123m4568p23789s11z", "history": "0:5m 1:chow 456m 1:3z 2:九条 3:9s"},
    {"game": "mahjong-qiqihar", "hand": "123m456p11278s77z", "last": "7z", "declaring": "yes", "wall": 50},
    {"game": "mahjong-two-player", "hands": ["123m456p789s11123z", "1479m1479p147s45z"], "wall": ""},
    {"game": "mahjong-two-player", "hand": "123m456p789s1123z", "seat": 1, "exchanged": ""},
]


def reading(name, options, fields):
    """The server's own, which no form has touched."""
    game = load_game(name, options)
    if game.insights.is_bare_hand(fields):
        # Its study would take seconds.
        return read_lone_hand(*of_position(game.rules, fields)).tolist()
    position = game.read_position(fields)
    return position.state.tolist(), position.past.moves.tolist()


def as_the_command_line_reads(command):
    others = [Flag("--rule", "X", is_list=True), Flag("--graph", "X", is_list=True)]
    parser = FlagParser([*position_flags(analysis_fields), *others])
    flags, (name,) = parser.read(shlex.split(command, comments=True)[2:])
    options = read_assignments("option", flags.pop("rule", []))
    return reading(name, options, given({key: flags[key] for key in flags.keys() - {"play", "graph"}}))


def as_a_file_reads(content):
    fields = {name: value for name, value in content.items() if name not in ("game", "options")}
    return reading(content["game"], content.get("options"), fields)


def through_form(pasted, fields, **edit):
    request = {name: pasted[name] for name in ("game", "options", "open")} | {"fields": fields}
    return answer(request | ({"edit": edit} if edit else {}))["fields"]


def values_of(shown):
    return {name: each["value"] for name, each in shown.items()}


def check_every_way(text, meant):
    pasted = read_pasted(text.encode())
    name, options, shown = pasted["game"], pasted["options"], through_form(pasted, pasted["fields"])
    link = read_pasted(json.dumps({"game": name, "options": options, **values_of(shown)}).encode())
    retyped = through_form(pasted, {field: each["text"] for field, each in shown.items()})
    for fields in (link["fields"], values_of(retyped)):
        assert reading(name, options, fields) == meant
    scenery = load_game(name, options).scenery
    # A card that is put in and taken out again has the field rewritten from its pieces.
    for field in shown.keys() & set(scenery.card_fields):
        items = shown[field]["items"]
        assert items, field
        if items[-1][-1].role == "alone":
            continue
        card = scenery.palette()[-1]
        longer = through_form(pasted, values_of(shown), field=field, add=card)
        place = max(at for at, piece in enumerate(longer[field]["items"][-1]) if piece.text == card)
        undone = through_form(pasted, values_of(longer), field=field, take=place)
        assert reading(name, options, values_of(undone)) == meant, field


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_of_the_manual_keeps_its_position(command):
    check_every_way(command, as_the_command_line_reads(command))


@pytest.mark.parametrize("content", FILES, ids=lambda content: content["game"])
def test_each_form_of_a_file_keeps_its_position(content):
    check_every_way(json.dumps(content), as_a_file_reads(content))


def test_the_page_analyses_and_links_what_was_pasted(open_tab):
    page = open_tab("#analyse")
    page.wait_for_selector(".paste")
    # Searching and drawing would take most of the time.
    page.route("**/internal/analysis", lambda route: route.fulfill(body=""))
    page.route("**/internal/picture", lambda route: route.fulfill(body="{}"))
    page.evaluate("document.body.hidden = true")
    cases = [(command, as_the_command_line_reads(command)) for command in COMMANDS]
    for text, meant in cases + [(json.dumps(content), as_a_file_reads(content)) for content in FILES]:
        page.eval_on_selector(
            ".paste", "(box, text) => { box.id = 'old'; box.children[1].value = text }", text
        )
        page.dispatch_event(".paste button", "click")
        page.wait_for_selector(".paste:not(#old)", state="attached")
        with page.expect_request("**/internal/analysis") as sent:
            page.dispatch_event(".launch .primary", "click")
        link = read_pasted(unquote(page.url.partition("#analyse/")[2]).encode())
        for each in (sent.value.post_data_json, link):
            assert reading(each["game"], each["options"], each["fields"]) == meant, text


@pytest.mark.parametrize("name", game_specs())
def test_a_bots_view_keeps_its_position(name):
    game = load_game(name)
    trail, public = ruled_trail(game, 0)[0], PublicTurns(game)
    for state, move in trail[:-5]:
        public.add(state, move, game.notation.write_move(state, move))
    view = game.observe(trail[-5][0], game.to_act(trail[-5][0]))
    content = {"game": name, **public.write_view(view, game.move_count(view))}
    check_every_way(json.dumps(content), as_a_file_reads(content))


def edited(game, fields, **edit):
    pasted = {"game": game, "options": {}, "open": "hands" in fields}
    return (
        through_form(pasted, fields, field=next(iter(fields)), **edit).get(next(iter(fields)), {}).get("text")
    )


@pytest.mark.parametrize(
    ("game", "fields", "edit", "text"),
    [
        ("mahjong-mcr", {"discards": "1m 2p 3s 4z"}, {"item": 1, "take": 0}, "1m, -, 3s, 4z"),
        ("mahjong-mcr", {"discards": "1m - 3s 4z"}, {"item": 1, "add": "9p"}, "1m, 9p, 3s, 4z"),
        ("mahjong-mcr", {"discards": "1:1m 2m"}, {"item": 0, "take": 1}, "1:, 2m"),
        ("mahjong-mcr", {"melds": "2:77z@1"}, {"add": "7z"}, "2:777z@1"),
        ("mahjong-mcr", {"history": "0:5m 2:"}, {"add": "pung"}, "0:5m, 2:pung"),
        ("mahjong-mcr", {"hand": "[123m]45p"}, {"take": 0}, "45p"),
        ("doudizhu", {"history": "55 KK pass"}, {"add": "2"}, "55, KK, pass, 2"),
        ("doudizhu", {"history": "55 K"}, {"add": "K"}, "55, KK"),
        ("doudizhu", {"history": "55 KK"}, {"add": "2", "opens": True}, "55, KK, 2"),
        ("doudizhu", {"history": "5 K A"}, {"item": 1, "take": 0}, "5, pass, A"),
        ("doudizhu", {"history": "5 K A"}, {"item": 2, "take": 0}, "5, K"),
        ("doudizhu", {"hand": "10 小王"}, {"take": 0}, "B"),
        ("doudizhu", {"hand": "小王"}, {"add": "J"}, "JB"),
        ("doudizhu", {"hand": "3"}, {"take": 0}, None),
        ("paoyao", {"hands": "44 5 6 7"}, {"item": 1, "take": 0}, "44, -, 6, 7"),
        ("shengji", {"hands": ["3S", "4S", "5S", "6S"]}, {"item": 1, "take": 1}, "0:3S, 1:, 2:5S, 3:6S"),
        ("shengji", {"history": ["9S 9S", "7S 3S"]}, {"add": "2:"}, "9S 9S, 7S 3S, 2:"),
    ],
)
def test_an_edit_leaves_the_other_items_as_they_were(game, fields, edit, text):
    assert edited(game, fields, **edit) == text


def test_text_that_cannot_be_read_is_not_picked_into():
    with pytest.raises(InputError, match="cannot read '%'"):
        edited("doudizhu", {"hand": "34%"}, add="5")


def test_paste_keeps_what_is_asked_and_names_what_it_does_not_use():
    pasted = read_pasted(
        b"paiju analyse doudizhu --hand 345 --play 3 4 --objective score --seconds 2 --nodes 9"
    )
    assert pasted["asked"] == {"play": "3 4", "objective": "score", "seconds": 2}
    assert pasted["notes"] == ["The page does not use --nodes."]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("paiju analyse doudizu --hand 345", "doudizu"),
        ("paiju analyse --hand 345", "no known game"),
        ("paiju review doudizhu --hand 345", "review"),
        ("paiju analyse doudizhu 55 --hand 345", "55"),
        ("paiju analyse doudizhu --hand 345 --histroy 55", "histroy"),
        ("paiju analyse doudizhu --hand 345 -x", "-x"),
        ("paiju analyse doudizhu --hand 345 --trump H", "trump"),
        ("paiju solve doudizhu --hands 34 55 --bottom 49R", "bottom"),
    ],
)
def test_paste_drops_no_word(command, cause):
    with pytest.raises(InputError, match=cause):
        read_pasted(command.encode())
