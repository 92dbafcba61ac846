"""Cards, suits and levels as people write them, and as the project does: `TH`, `2S`, `B`, `R`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from paiju.games.errors import InputError, quote
from paiju.games.text import dialects
from paiju.games.text.card_words import (
    JOKER_WORDS,
    NUMERAL_RANKS,
    RANK_WORDS,
    SUIT_WORDS,
    replacer,
    without_pictures,
)
from paiju.games.text.dialects import Dialect
from paiju.games.text.messages import Message, _, listing, spelt, term
from paiju.games.text.notices import notify
from paiju.games.text.ranges import spell_out_ranges
from paiju.games.text.values import Fields, tidy
from paiju.games.two_decks.constants import LEVELS

Names = Counter[str]
"""Cards by their written names, which need no level or trump."""

COPIES = 2
SUITS = "CDHS"
NO_TRUMPS = "NT"
RANKS = "".join(LEVELS)
_JOKERS = "BR"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
_NAMES = frozenset((*_JOKERS, *(rank + suit for rank in LEVELS for suit in SUITS)))
_CHINESE_SUITS = dict(zip((*SUITS, NO_TRUMPS), ("梅花", "方块", "红桃", "黑桃", "无主"), strict=True))
_CHINESE_RANKS = {rank: rank.replace("T", "10") for rank in LEVELS}
_CHINESE = {
    **_CHINESE_SUITS,
    **_CHINESE_RANKS,
    **{name: JOKER_WORDS[name][0] for name in _JOKERS},
    **{name: _CHINESE_SUITS[name[1]] + _CHINESE_RANKS[name[0]] for name in _NAMES.difference(_JOKERS)},
}
_MAX_TEXT = 2000
_CARD_FIELDS = (
    *("hand", "hands", "kitty", "standing", "declarations", "history", "gone", "plays", "lead"),
    *("cards", "play", "others", "last", "paid", "returned"),
)

_SUIT_SPELLINGS = {
    letter: (*words, name.upper(), name.upper().removesuffix("S"))
    for (letter, words), name in zip(SUIT_WORDS.items(), SUIT_NAMES, strict=True)
}
_in_suit_letters = replacer(_SUIT_SPELLINGS | {"T": ("10",)})
_in_card_letters = replacer({**_SUIT_SPELLINGS, **JOKER_WORDS, **RANK_WORDS})
GAPS = re.compile(r"""[\s,、;:+|/\-\[\]()'"]+""")
_RANK, _SUIT = f"[{RANKS}]", "[CDHS]"
_RANKS_FIRST = re.compile(f"(?P<ranks>{_RANK}+)(?P<suit>{_SUIT})")
_SUIT_FIRST = re.compile(f"(?P<suit>{_SUIT})(?P<ranks>{_RANK}+)")
_CARD, _PAIR = f"{_SUIT}{_RANK}|{_RANK}{_SUIT}|[BR]", "一?[对對]子?|[两兩2][个张個張]|俩"
WRITTEN_CARD = f"(?:{_RANK}{_SUIT}|[BR])"
WRITTEN_CARDS = re.compile(rf"\b{WRITTEN_CARD}(?: {WRITTEN_CARD})*\b")
PALETTE = (*(rank + suit for suit in "SHCD" for rank in LEVELS[::-1]), *_JOKERS[::-1])
"""One of each card, as a form shows them."""
_SPOKEN_PAIR = re.compile(rf"(?:{_PAIR})\s*({_CARD}|{_RANK})|(?<!\S)({_CARD})(?:{_PAIR})(?!\S)")
_NUMERALS = str.maketrans(NUMERAL_RANKS)
_DASHED_CARDS = re.compile(rf"(?<={_RANK}{_SUIT})-")
_DASHED_ENDS = re.compile(rf"(?<![\w-])({_RANK})({_SUIT})-({_RANK})\2(?![\w-])")
_TRACTOR = re.compile("拖拉[机機]|连对|連對")
# A seat's label and a count in brackets would pass for ranks.
_NO_RANK = re.compile(r"\d\s*:|[(\[]\d[)\]]")


def in_chinese(names: str) -> str:
    """Cards, trump suits or levels, as the project writes them, in the words of Chinese players."""
    return " ".join(_CHINESE[name] for name in names.split())


def say(text: str) -> Message:
    """Cards, a trump suit, a level or a word, with or without a seat before it."""
    seat, colon, rest = text.partition(": ")
    if colon and seat.isdigit():
        return listing([seat, say(rest)], colon)
    return spelt(text, in_chinese(text)) if all(name in _CHINESE for name in text.split()) else term(text)


def in_suit_letters(text: str) -> str:
    return _in_suit_letters(tidy(text).upper())


def clarify(fields: Fields) -> Fields:
    """A request's fields, with what one of them settles about the spelling of another made plain."""
    text = dialects.text_of(fields, _CARD_FIELDS)
    if not dialects.may_be_ambiguous(text):
        return fields
    return dialects.respelt(fields, _CARD_FIELDS, Dialect.of(text, suits_matter=True).respell)


def in_card_letters(what: str, typed: str) -> str:
    """With a letter in place of each word or sign for a suit, a rank or a joker."""
    text = without_pictures(tidy(typed))
    if found := _NO_RANK.search(text):
        raise unreadable(what, typed, found[0])
    if dialects.may_be_ambiguous(text):
        text = Dialect.of(text, suits_matter=True).respell(text)
    return _in_card_letters(text.upper())


def _card_letters(what: str, typed: str) -> str:
    letters = in_card_letters(what, typed)
    if letters.isascii() and "-" not in letters and "~" not in letters:
        return letters
    if (ends := _DASHED_ENDS.search(letters)) and LEVELS.index(ends[3]) > LEVELS.index(ends[1]) + 1:
        low, suit, high = ends.groups()
        run = spelt(f"{suit}{low}-{high}", f"{in_chinese(low + suit)}-{in_chinese(high)}")
        notify(_("{text} was read as two cards. For a run, write {run}.", text=ends[0], run=run))
    letters = _SPOKEN_PAIR.sub(_pair, letters.translate(_NUMERALS))
    return spell_out_ranges(_DASHED_CARDS.sub(" ", letters), RANKS, is_doubtful=True)


def _pair(found: re.Match[str]) -> str:
    card = found[1] or found[2]
    return card * COPIES if card in LEVELS else f" {card} {card} "


def unreadable(what: str, text: str, part: str) -> InputError:
    return InputError(
        _(
            "cannot read {what}, {text}, at {part}. Give each card a rank and a suit, as in 10H, TH, "
            "H10 or ♥10; B and R are the small and the big joker.",
            what=term(what),
            text=quote(text),
            part=quote(part),
        )
    )


def as_text(what: str, value: object) -> str:
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        value = " ".join(value)
    if not isinstance(value, str):
        raise InputError(
            _(
                '{what} must be cards, as in "TH 2S B" or ["TH", "2S", "B"], not {value}.',
                what=term(what),
                value=quote(value),
            )
        )
    if len(value) > _MAX_TEXT:
        raise InputError(
            _(
                "{what} is over {limit:,} characters long, which is more than two decks need.",
                what=term(what),
                limit=_MAX_TEXT,
            )
        )
    return value


def _words(letters: str) -> Iterator[str]:
    """Runs of cards in one style. A lone suit or bare ranks join what they belong to, as in `♠ A K`."""
    word = ""
    for part in filter(None, GAPS.split(letters)):
        is_bare = re.fullmatch(f"{_RANK}+", part)
        completes = re.fullmatch(_SUIT, part) and re.fullmatch(f"{_RANK}+", word)
        if word and not completes and not (is_bare and re.fullmatch(f"{_SUIT}.*|{_RANK}+", word)):
            yield word
            word = ""
        word += part
    yield word


def read_names(what: str, value: object, bare: Names | None = None) -> Names:
    """Ranks without a suit are added to `bare`, if that is given, and else refused."""
    text = as_text(what, value)
    # Deal files have hands by the hundred thousand, nearly all as we write them.
    if _NAMES.issuperset(words := text.split()):
        return Counter(words)
    letters = _card_letters(what, _TRACTOR.sub(" ", text, count=1))
    names = Counter(letter for letter in letters if letter in _JOKERS)
    for word in _words(re.sub("[BR]", " ", letters)):
        if bare is not None and re.fullmatch(f"{_RANK}+", word):
            bare.update(word)
            continue
        style = _SUIT_FIRST if re.match(_SUIT, word) else _RANKS_FIRST
        if not re.fullmatch(f"(?:{style.pattern})*+", word):
            raise unreadable(what, text, word)
        names.update(rank + run["suit"] for run in style.finditer(word) for rank in run["ranks"])
    if _TRACTOR.search(text) and (len(names) < COPIES or set(names.values()) != {COPIES}):
        raise InputError(
            _("a tractor is made of pairs, so write each card of {text} twice.", text=quote(text))
        )
    return names


def check_two_decks(what: str, parts: Iterable[Names]) -> None:
    for name, copies in Counter(chain.from_iterable(part.elements() for part in parts)).most_common(1):
        if copies > COPIES:
            raise InputError(
                _(
                    "{card} comes {copies} times in {what}, but two decks have two. Correct it.",
                    card=say(name),
                    copies=copies,
                    what=term(what),
                )
            )


def read_level(value: object, what: str = "level") -> int:
    letter = in_suit_letters(str(value)).removeprefix("打")
    if letter not in LEVELS:
        raise InputError(
            _("{what} must be a rank from 2 to A, not {value}.", what=term(what), value=quote(value))
        )
    return LEVELS.index(letter)
