import json
import re
import runpy
import string

import pytest
from rich.cells import cell_len

from paiju.cli.language import chosen_language
from paiju.games.text.messages import catalogue

from support import HERE

HAND = "--hand 3456778TJJQKKA22B"
ALLOWED = re.compile(r"--[a-z-]+|paiju[ a-z-]*|\S+\.[a-z]+|best|net|mcts|rule|random|tuned|Elo")


@pytest.fixture(scope="module")
def script():
    return runpy.run_path(str(HERE.parent / "scripts/messages.py"))


def english_in(text):
    """Apart from the names of commands, flags, files and strategies."""
    return re.findall("[a-z]{3,}", ALLOWED.sub("", text))


def test_every_message_has_its_translation_and_is_compiled(script):
    assert script["untranslated"](script["updated"]()) == []
    assert script["compiled"](script["stored"]()) == script["SOURCE"].with_suffix(".mo").read_bytes()


def test_translations_keep_their_values(script):
    def names(text):
        return set(re.findall(r"\{(\w*)[:}]", text))

    plain = [each for each in script["stored"]() if each.id and not (each.context or each.pluralizable)]
    assert [each.id for each in plain if names(each.id) != names(each.string)] == []


def test_a_gbk_console_can_print_every_translation():
    used = set("".join(catalogue().entries.values())) - set(string.printable)
    assert {letter for letter in used if not letter.encode("gbk", errors="ignore")} == set()


@pytest.mark.parametrize(
    "line",
    [
        f"analyse 斗地主 {HAND} --bottom 49R --history 对5 --nodes 5000",
        "求解 斗地主 --hands 3455KK 345522",
        f"review 斗地主 --seat 1 {HAND} --history 55 22 过 过 小王 --nodes 2000",
        "analyse 升级 --hand 2H 2H AH KH 9H --seat 1 --standing 0:2S --nodes 5000",
        "analyse 国标麻将 --hand 123m4568p23789s11z",
        "score 齐齐哈尔麻将 --winner 1 --kind 夹 --discarder 2 --black",
        "tournament 斗地主 rule random --deals 20",
        "ledger 今晚.json 新建 武汉麻将 --players 甲 乙 丙 丁",
    ],
)
def test_answers_have_no_english(run, line):
    assert english_in(run(f"{line} --lang zh")) == []


@pytest.mark.parametrize(
    "line",
    [
        "analyse 某游戏",
        "analyse 斗地主",
        "analyse 斗地主 --hand 33333",
        "analyse 斗地主 --hand 3某",
        f"analyse 斗地主 {HAND} --history 56",
        f"analyse 斗地主 {HAND} --history 55 44",
        f"analyse 斗地主 {HAND} --seat 7",
        f"analyse 斗地主 {HAND} --seed -1",
        f"analyse 斗地主 {HAND} --nodes 很多",
        f"analyse 斗地主 {HAND} --rule 某规则=1",
        f"analyse 斗地主 {HAND} --rule 春天=也许",
        f"analyse 斗地主 {HAND} --nodes",
        "analyse 国标麻将 --hand 八筒 八筒 八筒 八筒 八筒",
        "analyse 国标麻将 --hand 十筒",
        "analyse 没有.json",
        "solve 斗地主 --hands 3",
        "score 斗地主",
        "score 齐齐哈尔麻将 --winner 1 --discarder 1 --kind 夹",
        "tournament 斗地主 rule",
        "tournament 斗地主 rule random --deals 0",
        "import 没有.txt",
        "ledger 没有.json 撤销",
    ],
)
def test_refusals_have_no_english(run, line):
    assert english_in(run(f"--lang zh {line}", status=2)) == []


def test_json_does_not_change_with_the_language(run):
    line = "score mahjong-mcr --winner 1 --hand 234m567p22678s --melds 222z --json"
    assert json.loads(run(f"{line} --lang zh")) == json.loads(run(line))


def test_columns_line_up_under_wide_names(run):
    run("ledger 账.json new mahjong-qiqihar --players 欧阳老师 Bo 阿王 赵")
    header, row, *_rest = run("ledger 账.json kong 赵 暗杠 --lang zh").splitlines()
    assert cell_len(header[: header.index("赵")]) == cell_len(row[: row.index("+6")])


@pytest.mark.parametrize(
    ("args", "variable", "system", "language"),
    [([], "", "zh_CN.GBK", "zh"), ([], "en", "zh_CN.UTF-8", "en"), (["--lang=zh"], "en", "C", "zh")],
)
def test_the_flag_comes_before_the_variable_and_the_system(monkeypatch, args, variable, system, language):
    monkeypatch.setenv("PAIJU_LANG", variable)
    monkeypatch.setenv("LC_ALL", system)
    assert chosen_language(args) == language
