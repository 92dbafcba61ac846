"""Plays as they are spoken, such as `三个8带一对4` and `顺子3到7`, turned into their cards."""

import re

from paiju.games.climbing.core.cards import COPIES
from paiju.games.errors import InputError, quote
from paiju.games.text.card_words import NUMERAL_RANKS, any_of, say_ranks
from paiju.games.text.messages import _
from paiju.games.text.notices import notify
from paiju.games.text.ranges import spell_out_ranges

_PAIR = 2
_COUNTS = {word: count for words in ("一二三四五六七八", "12345678") for count, word in enumerate(words, 1)}
_COUNTS["两"] = 2
_SHORT_FORMS = str.maketrans(
    {"俩": "两个", "仨": "三个", "张": "个", "張": "个", "個": "个", "對": "对", "兩": "两", "帶": "带"}
    | {"順": "顺", "連": "连", "飛": "飞", "機": "机", "彈": "弹", "單": "单", "雙": "双"}
    | {"条": "个", "條": "个", "儿": "", "兒": "", "從": "从"}
)
_NUMERALS = str.maketrans(NUMERAL_RANKS)

_RANK = f"[2-9TJQKABR{''.join(NUMERAL_RANKS)}]"
# A numeral before 个 or 对 starts the next group. A digit does so only before 个, as 333对4 has a triple.
_RANKS = f"{_RANK}(?:(?![{''.join(NUMERAL_RANKS)}]对){_RANK}(?!个))*"
_MEASURE = f"(?:(?P<count>[一二两三四五六七八]|[1-8](?=个)|(?<!{_RANK})[1-8](?=对))?(?P<measure>[个对])子?)"
_MEASURE_LAST = re.compile(rf"(?<![^\s带])(?P<ranks>{_RANK}){_MEASURE}(?![^\s带])")
_MEASURE_FIRST = re.compile(rf"(?P<kickers>带\s*)?(?<!连){_MEASURE}\s*(?P<ranks>{_RANKS})")
_ALIKE = r"(?P<{0}>(?P<{0}_rank>[2-9TJQKA])(?P={0}_rank){{0,7}})"
_BOMB = re.compile(rf"{_ALIKE.format('before')}炸弹?|炸弹?\s*{_ALIKE.format('after')}")
_WHOLE_BOMB = re.compile(r"\s*(?:炸弹?\s*([2-9TJQKABR]{3,})|([2-9TJQKABR]{3,})\s*炸弹?)\s*")
"""A play that has all its cards beside the word, which may be wild ones."""

_RUN_WIDTHS = {
    "顺子": 1,
    "单顺": 1,
    "顺": 1,
    "连顺": 1,
    "连对": 2,
    "双顺": 2,
    "姊妹对": 2,
    "飞机": 3,
    "三顺": 3,
}
_SIZES = {"单": 1, "单个": 1, "单牌": 1, "三带一": 4, "三带二": 5, "三带一对": 5, "四带二": 6, "四带两对": 8}
_SIZE_WORD = re.compile(rf"^({any_of(_SIZES)})\s*:?\s*|(?<=[2-9TJQKABR\s])({any_of(_SIZES)})$")
_LENGTHS = _COUNTS | {"九": 9, "十": 10, "9": 9}
_RUN_WORD = re.compile(
    rf"(?:^(?P<length>{any_of(_LENGTHS)}))??的?(?P<word>{any_of(_RUN_WIDTHS)})(?:带翅膀)?\s*:?"
)


def spell_out(text: str, run_order: str, is_play: bool) -> str:
    """Ranks for all that is spoken, with a `+` before the kickers. The text has letters for J, Q, K and A."""
    text = text.translate(_SHORT_FORMS).strip().removeprefix("出")
    size_word = _SIZE_WORD.search(text)
    body = _SIZE_WORD.sub("", text, count=1)
    run_word = _RUN_WORD.search(body)
    body = _RUN_WORD.sub(" ", body, count=1)
    if body.endswith("带二"):
        notify(_("带二 was read as one kicker, a 2. For a pair, name its rank, as in 带一对4."))
    body = _MEASURE_FIRST.sub(_counted, _MEASURE_LAST.sub(_counted, body)).translate(_NUMERALS)
    if is_play and (bomb := _WHOLE_BOMB.fullmatch(body)):
        body = bomb[1] or bomb[2]
    body, *kickers = _BOMB.sub(_bomb, body).split("带")
    if kickers and not all(part.strip() for part in (body, *kickers)):
        raise InputError(
            _("{text} needs cards on both sides of 带, as in 555带4.", text=say_ranks(quote(text)))
        )
    body = spell_out_ranges(body, run_order, is_doubtful=not (is_play or run_word))
    cards = "+".join([_as_run(body, run_word) if run_word else body, *kickers])
    if size_word and len(re.findall("[2-9TJQKABR]", cards)) != _SIZES[name := size_word[1] or size_word[2]]:
        raise InputError(
            _(
                "{text} does not name the cards of a {kind}. Give all of them.",
                text=say_ranks(quote(text)),
                kind=name,
            )
        )
    return cards


def _counted(found: re.Match[str]) -> str:
    count, ranks = _COUNTS.get(found["count"]), found["ranks"].translate(_NUMERALS)
    before = found.groupdict().get("kickers") or ""
    if found["measure"] == "对":
        cards = _pairs(count or 1, ranks)
    elif len(ranks) == count and (before or len(set(ranks)) == 1):
        cards = ranks
    else:
        cards = ranks[0] * (count or 1) + ranks[1:]
    if cards is None:
        raise InputError(
            _("{found} does not name that many pairs. Write out the cards.", found=say_ranks(quote(found[0])))
        )
    return f"{before} {cards} "


def _pairs(count: int, ranks: str) -> str | None:
    if len(ranks) == count * _PAIR and ranks[::_PAIR] == ranks[1::_PAIR]:
        return ranks
    if len(ranks) == count or count == 1:
        return "".join(rank * _PAIR for rank in ranks[:count]) + ranks[count:]
    return None


def _bomb(found: re.Match[str]) -> str:
    cards = found["before"] or found["after"]
    if len(cards) == _PAIR:
        raise InputError(
            _(
                "{found} is no bomb. Write its rank once, as in 8炸, or all of its cards.",
                found=say_ranks(quote(found[0])),
            )
        )
    return f" {cards * COPIES if len(cards) == 1 else cards} "


def _as_run(body: str, named: re.Match[str]) -> str:
    """A run may name each rank once, as 连对345 does, and may give its length, as 三连对345 does."""
    ranks, word = re.findall("[2-9TJQKABR]", body), named["word"]
    if len(ranks) < _PAIR or _LENGTHS.get(named["length"], len(set(ranks))) != len(set(ranks)):
        raise InputError(
            _("give all the cards of the {kind}, or its ends, as in 顺子3到7.", kind=named[0].strip())
        )
    if len(set(ranks)) < len(ranks):
        return body
    return re.sub("[2-9TJQKABR]", lambda rank: rank[0] * _RUN_WIDTHS[word], body)
