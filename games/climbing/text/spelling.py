"""The many ways to type a card of a climbing game, turned into its rank's letter."""

import re
from itertools import chain

from paiju.games.climbing.core.cards import BIG_JOKER, COPIES, count_of
from paiju.games.climbing.core.rules import ClimbingRules
from paiju.games.climbing.text.spoken import spell_out
from paiju.games.errors import InputError, quote
from paiju.games.text import dialects
from paiju.games.text.card_words import (
    JOKER_WORDS,
    NUMERAL_RANKS,
    RANK_WORDS,
    SUIT_SIGNS,
    SUIT_WORDS,
    replacer,
    say_ranks,
    without_pictures,
)
from paiju.games.text.dialects import RANK, WORD_END, WORD_START, Dialect
from paiju.games.text.messages import _
from paiju.games.text.notices import notify
from paiju.games.text.values import Fields

_CARD_FIELDS = ("hand", "hands", "bottom", "drawn", "wild", "history", "gone", "last", "play")

_SUITED_WORD = re.compile(f"(?i){WORD_START}(?:(?:{RANK}[SHCD])+|(?:[SHCD]{RANK})+){WORD_END}")
_LONE_NAME = re.compile("(?i)[BR]J")
_PINYIN = re.compile("[dx]w|[DX]W")
_JOKER_BY_CASE = str.maketrans("wW", "BR")
_BOTH_JOKERS = re.compile("ww|WW|王王|鬼鬼|(?:一?[对對]|[两兩][个张個張]?|俩)[王鬼]")
_SUIT = "♠"
_in_letters = replacer(
    {
        **RANK_WORDS,
        "B": ("X", "Y", *JOKER_WORDS["B"]),
        "R": ("D", "Z", *JOKER_WORDS["R"]),
        "BR": ("王炸", "火箭", "双王", "双鬼", "雙王", "大小王", "大小鬼"),
        "BBRR": ("四王", "四鬼", "天王炸", "四个王", "四大天王"),
        "44A": ("小幺",),
        "444A": ("中幺",),
        "4444A": ("老幺",),
        "A": (*RANK_WORDS["A"], "幺"),
        _SUIT: (*"SHC", *chain(*SUIT_WORDS.values())),
        " ": tuple(",、和/!.。'\"[]"),
    }
)
_PLAIN_RANK = f"[1-9TJQKA{''.join(NUMERAL_RANKS)}]"
_SUITED_CARD = re.compile(rf"(?<={_PLAIN_RANK})\s*{_SUIT}|{_SUIT}[\s:]*(?=(?:一?对)?{_PLAIN_RANK})")


def has_two_decks(rules: ClimbingRules) -> bool:
    return count_of(rules.deck, 0) > COPIES


def clarify(rules: ClimbingRules, fields: Fields) -> Fields:
    """A request's fields, with what one of them settles about the spelling of another made plain."""
    text = dialects.text_of(fields, _CARD_FIELDS)
    if not (dialects.may_be_ambiguous(text) or _SUITED_WORD.search(text)):
        return fields
    dialect = Dialect.of(text, suits_matter=False)
    has_suits = dialect.has_suit_letters or _has_too_many_ds(rules, text)
    return dialects.respelt(fields, _CARD_FIELDS, lambda each: _respell(each, dialect, has_suits))


def _has_too_many_ds(rules: ClimbingRules, text: str) -> bool:
    """Too many for them to be big jokers, within one hand or play."""
    lines = ("".join(_SUITED_WORD.findall(line)).upper() for line in text.splitlines())
    return any(line.count("D") > count_of(rules.deck, BIG_JOKER) for line in lines)


def _respell(text: str, dialect: Dialect, has_suits: bool) -> str:
    if _LONE_NAME.fullmatch(text) and not has_suits and dialect.names <= {"BJ", "RJ"}:
        return text
    text = dialect.respell(text)
    return (
        _SUITED_WORD.sub(lambda word: re.sub("[Dd]", SUIT_SIGNS["D"], word[0]), text) if has_suits else text
    )


def in_letters(rules: ClimbingRules, text: str, is_play: bool) -> str:
    """The ranks, with spaces and any `+` or `=`. What cannot be read is left for the caller to refuse."""
    text = _settled(rules, without_pictures(text), is_play)
    if re.search(r"(?<!\w)[23]0(?!\w)", text) and re.search(r"[\s,]", text):
        raise InputError(
            _(
                "cannot tell what 20 or 30 means in {text}. Write B and R for jokers, or 2T and 3T.",
                text=quote(text),
            )
        )
    if re.search(r"(?<!\w)\wx[2-4](?!\w)", text):
        notify(
            _(
                "the x in {text} was read as the small joker. For several of a rank, repeat it.",
                text=quote(text),
            )
        )
    if "dw" in text.lower() and "xw" not in text.lower() and _PINYIN.search(text):
        notify(_("dw was read as the big joker, 大王. For both jokers, write BR."))
    text = _PINYIN.sub(lambda word: "R" if word[0][0] in "dD" else "B", text)
    text = text if has_two_decks(rules) else _BOTH_JOKERS.sub("BR", text)
    typed = text.translate(_JOKER_BY_CASE).upper()
    text = _lone_jokers(_in_letters(typed))
    # With suits, a dash never makes a run.
    text = _without_suits(text.replace("-", " ")) if _SUIT in text else text
    run_order = rules.letters[: rules.letters.index("A") + 1]
    text = "=".join(spell_out(part, run_order, is_play) for part in text.split("="))
    return _ones_as_tens(text, typed).replace("-", " ")


def _settled(rules: ClimbingRules, text: str, is_play: bool) -> str:
    """No play is a joker and one other card, but a hand may be."""
    dialect = Dialect.of(text, suits_matter=False)
    is_all_suited = bool(_SUITED_WORD.search(text)) and not re.search(RANK, _SUITED_WORD.sub("", text))
    has_suits = dialect.has_suit_letters or _has_too_many_ds(rules, text) or (is_play and is_all_suited)
    if _LONE_NAME.fullmatch(text):
        if is_play:
            return dialect.respell(text)
        notify(
            _(
                "{text} was read as two cards, a joker and a jack. For only the joker, write {joker}.",
                text=text,
                joker=say_ranks(text[0].upper()),
            )
        )
    elif is_all_suited and not has_suits and "D" in text.upper():
        notify(
            _(
                "the D in {text} was read as the big joker. For diamonds, leave it out or write ♦.",
                text=quote(text),
            )
        )
    return _respell(text, dialect, has_suits)


def _lone_jokers(text: str) -> str:
    if ("鬼" in text) != ("王" in text):
        notify(_("鬼 was read as the small joker, and 王 as the big one. To be sure, write 小王 or 大王."))
    return text.replace("鬼", "B").replace("王", "R")


def _without_suits(text: str) -> str:
    """Suits mean nothing here, but one without a rank is a card that would be lost."""
    marked = _SUITED_CARD.sub(lambda suit: "" if suit[0].endswith(_SUIT) else " ", text)
    if _SUIT in marked:
        raise InputError(_("a suit has no rank beside it. Give each card's rank; suits can be left out."))
    return marked


def _ones_as_tens(text: str, typed: str) -> str:
    """Other programs write 1 for the ace, or number the court cards from 11."""
    if "1" not in text:
        return text
    if re.search("10|[T0O]", typed) or (re.search(r"\b1[1-7]\b", typed) and re.search(r"[\s,]", typed)):
        raise InputError(
            _("cannot tell what '1' means in {typed}. Write T or 10, J, Q, K and A.", typed=quote(typed))
        )
    if "A" not in text:
        notify(_("1 was read as a ten. For an ace, write A."))
    return text.replace("1", "T")
