"""Fonts for the text in plots. Matplotlib's own has no Chinese, and it looks for no other."""

import functools

from matplotlib import font_manager, get_cachedir
from matplotlib.figure import Figure
from matplotlib.text import Text

from paiju.games.text.messages import _, localised
from paiju.games.text.notices import notify

_PLACEHOLDERS = "Last Resort", "LastResort", ".LastResort"
"""These fonts have a box for every character."""


@functools.cache
def family_for(text: str) -> str | None:
    """The usual family if it has all the characters, or else an installed one that has."""
    usual = font_manager.findfont(font_manager.FontProperties())
    if _covers(usual, text):
        return font_manager.get_font(usual).family_name
    for font in sorted(font_manager.fontManager.ttflist, key=lambda font: font.name):
        if font.style == "normal" and not font.name.startswith(_PLACEHOLDERS) and _covers(font.fname, text):
            return font.name
    return None


def _covers(path: str, text: str) -> bool:
    font = font_manager.get_font(path)
    return all(char.isspace() or font.get_char_index(ord(char)) for char in text)


def legible(message: str) -> str:
    """In the current language, or in English if no font can draw that."""
    text: str = localised(message)
    if text == message or family_for(text):
        return text
    # Matplotlib lists the fonts once, and does not notice one that is installed later.
    notify(
        _(
            "no font here has Chinese, so the plots are in English. Install Noto Sans CJK (on Debian and "
            "Ubuntu, fonts-noto-cjk), and delete the list of fonts in {folder}.",
            folder=get_cachedir(),
        )
    )
    return message


def choose_fonts(figure: Figure) -> None:
    for label in figure.findobj(Text):
        if not label.get_text().isascii() and (family := family_for(label.get_text())):
            label.set_fontfamily([family])
