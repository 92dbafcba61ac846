"""The signs, pictures and Chinese words for cards, by their letters, which all card games read alike."""

import re
from collections.abc import Callable, Iterable, Mapping

from paiju.games.text.messages import Message, spelt

SUIT_WORDS = {
    "C": ("♣", "♧", "梅花", "草花"),
    "D": ("♦", "♢", "方块", "方片", "方塊"),
    "H": ("♥", "♡", "❤", "红桃", "红心", "紅桃", "紅心"),
    "S": ("♠", "♤", "黑桃"),
}
JOKER_WORDS = {"B": ("小王", "小鬼", "小猫", "副王"), "R": ("大王", "大鬼", "大猫", "正王")}
RANK_WORDS = {
    "T": ("10", "0", "O"),
    "J": ("勾", "勾儿", "钩", "钩儿", "鉤", "丁", "丁勾"),
    "Q": ("圈", "圈儿", "皮蛋"),
    "K": ("凯", "老K"),
    "A": ("尖", "尖儿"),
}
NUMERAL_RANKS = dict(zip("二三四五六七八九十", "23456789T", strict=True))
"""Apart from the other words, because a numeral may also count cards."""

SMALL_JOKER_WORD, BIG_JOKER_WORD = JOKER_WORDS["B"][0], JOKER_WORDS["R"][0]
SUIT_SIGNS = {letter: words[0] for letter, words in SUIT_WORDS.items()}
SUIT_NAMES = {letter: next(filter(str.isalpha, words)) for letter, words in SUIT_WORDS.items()}

_RANKS_IN_CHINESE = str.maketrans({"T": "10", "B": SMALL_JOKER_WORD, "R": BIG_JOKER_WORD})

_FIRST_PICTURE, _PICTURES_PER_SUIT = 0x1F0A1, 16
# Unicode has a knight between the jack and the queen.
_PICTURED_RANKS = "A23456789TJ?QK"
_PICTURES = {
    _FIRST_PICTURE + row * _PICTURES_PER_SUIT + place: f" {rank}{SUIT_SIGNS[suit]} "
    for row, suit in enumerate("SHDC")
    for place, rank in enumerate(_PICTURED_RANKS)
    if rank != "?"
} | str.maketrans({"🃟": SMALL_JOKER_WORD, "🃏": BIG_JOKER_WORD, "🂿": BIG_JOKER_WORD})


def say_ranks(letters: str) -> Message:
    """Cards without suits, letter by letter."""
    return spelt(letters, letters.translate(_RANKS_IN_CHINESE))


def without_pictures(text: str) -> str:
    """Unicode's playing cards, spelt out."""
    return text.translate(_PICTURES)


def any_of(words: Iterable[str]) -> str:
    """A pattern that prefers the longest word."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def replacer(words_by_letter: Mapping[str, Iterable[str]]) -> Callable[[str], str]:
    """A function that puts each word's letter in its place."""
    letters = {word: letter for letter, words in words_by_letter.items() for word in words}
    pattern = re.compile(any_of(letters))
    return lambda text: pattern.sub(lambda found: letters[found[0]], text)
