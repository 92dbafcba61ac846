"""Cards and bids as text: read as players type them, and written one way."""

import functools
import re
from collections import Counter

from paiju.games.climbing.cards import DECK, RANK_LETTERS, RANKS, card, count_of
from paiju.games.climbing.rules import TOP_BID
from paiju.games.errors import InputError, quote
from paiju.games.values import tidy

PASS_TEXT = "pass"

_PASSES = {"PASS", "P", "-", "过", "過", "过牌", "不出", "不要", "要不起"}
_NO_BIDS = _PASSES | {"0", "不叫"}
_BID = re.compile(r"(?:BID|叫)?\s*([0-9一二两三])\s*分?")
_CHINESE_DIGITS = {"一": "1", "二": "2", "两": "2", "三": "3"}

_SPELLINGS = {letter: letter for letter in RANK_LETTERS} | {"10": "T"}
_SPELLINGS |= dict.fromkeys(("X", "Y", "小王", "小鬼"), "B")
_SPELLINGS |= dict.fromkeys(("D", "Z", "大王", "大鬼"), "R")
_SPELLINGS |= dict.fromkeys(("王炸", "火箭", "双王", "大小王"), "BR")
_SPELLINGS |= dict.fromkeys((*"♠♥♦♣♤♡♢♧,、", "黑桃", "红桃", "红心", "方块", "方片", "梅花", "草花"), "")
_JOKER_BY_CASE = str.maketrans("wW", "BR")
# Only as a word among others: within a run of ranks, the J is a jack.
_NAMED_JOKER = re.compile(r"\b([BR])J\b")
_TOKEN = re.compile("|".join(sorted(_SPELLINGS, key=len, reverse=True)) + r"|\S")


def as_text(what: str, value: object) -> str:
    """Upper-case text from a string, a number such as 34567, or a list of single cards."""
    items = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(item, str | int) and not isinstance(item, bool) for item in items):
        raise InputError(f'{what} must be text such as "345TJQ", not {quote(value)}.')
    text = re.sub("ww|WW", "BR", tidy(" ".join(map(str, items)))).translate(_JOKER_BY_CASE).upper()
    return _NAMED_JOKER.sub(r"\1", text) if re.search(r"[\s,]", text) else text


def is_pass(text: str) -> bool:
    return not text or text in _PASSES


def read_cards(what: str, value: object) -> int:
    counts: Counter[str] = Counter()
    for token in _TOKEN.findall(as_text(what, value)):
        if token not in _SPELLINGS:
            raise InputError(
                f"cannot read {token!r} in {what} {quote(value)}. The ranks are 3 4 5 6 7 8 9 T (or 10) "
                "J Q K A 2, then B for the small joker and R for the big one."
            )
        counts.update(_SPELLINGS[token])
    for rank, letter in enumerate(RANK_LETTERS):
        _check_copies(what, rank, counts[letter])
    return sum(card(rank) * counts[letter] for rank, letter in enumerate(RANK_LETTERS))


def check_one_deck(what: str, *parts: int) -> None:
    """Refuse cards that one deck cannot supply together."""
    for rank in range(RANKS):
        _check_copies(what, rank, sum(count_of(part, rank) for part in parts))


def _check_copies(what: str, rank: int, copies: int) -> None:
    if copies > count_of(DECK, rank):
        raise InputError(
            f"there are {copies} cards of rank {RANK_LETTERS[rank]} in {what}, but a deck has only "
            f"{count_of(DECK, rank)}. Check for a card typed twice."
        )


@functools.lru_cache(maxsize=4096)
def write_cards(cards: int) -> str:
    return "".join(letter * count_of(int(cards), rank) for rank, letter in enumerate(RANK_LETTERS))


def read_bid(value: object) -> int:
    """The amount of a bid, or 0 for a pass."""
    text = as_text("a bid", value)
    if text in _NO_BIDS:
        return 0
    if (match := _BID.fullmatch(text)) and (
        amount := int(_CHINESE_DIGITS.get(match[1], match[1]))
    ) <= TOP_BID:
        return amount
    raise InputError(f"cannot read the bid {quote(value)}. A bid is pass, 1, 2 or 3.")
