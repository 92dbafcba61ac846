"""From a user's bytes to text, and from text to the data that its JSON or TOML holds."""

import codecs
import json
import math
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from paiju.games.errors import InputError, meaning, quote
from paiju.games.text.messages import _
from paiju.games.text.values import tidy

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_ENCODINGS, _WIDE_ENCODINGS = ["utf_8", "gb18030"], ["utf_16", "utf_16_le", "utf_16_be"]
_SAMPLE_BYTES = 64
"""charset_normalizer judges nothing in fewer than 14 characters, so a short text is repeated to this size."""
_START = 16
"""A NUL after this many characters is a stray one, and says nothing about the encoding."""

_DOUBLE_QUOTES = str.maketrans("“”＂", '"""')
_SINGLE_QUOTES = str.maketrans("‘’", "''")
_QUOTED = re.compile(r"""("(?:\\.|[^"\\\n])*"?|'[^'\n]*'?)""")
_TOKEN = re.compile(r"```|//|#|\w+")

# Other ways to write a token, which the format's parser does not know. A markdown fence is a comment.
_JSON_SPELLINGS = {"#": "//", "```": "//"}
_TOML_SPELLINGS = {"//": "#", "```": "#", "True": "true", "TRUE": "true", "False": "false", "FALSE": "false"}


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or GBK bytes, with or without a byte-order mark."""
    try:
        return data.decode(encoding_of(data)).lstrip("\ufeff")
    except UnicodeError:
        raise _not_text() from None


def _not_text() -> InputError:
    return InputError(_("the text is not UTF-8, UTF-16 or GBK; save it as UTF-8."))


def encoding_of(data: bytes) -> str:
    if data.isascii() and b"\0" not in data:
        return "utf_8"
    from charset_normalizer import from_bytes

    # Any even number of bytes reads as UTF-16, but a real one has a mark, or a NUL beside each letter.
    is_wide = b"\0" in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encodings = _ENCODINGS + _WIDE_ENCODINGS * is_wide
    sample = data * (1 + _SAMPLE_BYTES // (len(data) + 1))
    # Rows of cards look like noise to the library, so it may rule out no reading for that.
    readings = from_bytes(sample, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    if not readings:
        raise _not_text()
    return min(readings, key=_garbling).encoding


def _garbling(reading: "CharsetMatch") -> tuple[bool, int, bool]:
    """The library's own order is made for prose, and takes `♠A` in UTF-8 for GBK, so it only breaks ties.

    A wrong reading has NULs from the start, or turns the letters of keys and cards into other scripts.
    """
    text = str(reading)
    not_latin = len(text) - len(text.encode("latin-1", "ignore"))
    return "\0" in text[:_START], not_latin, "16" in reading.encoding


def _unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _in_ascii(text: str, spellings: Mapping[str, str]) -> str:
    """What a Chinese input method typed outside of strings, as the parser expects it."""
    pieces = _QUOTED.split(text.translate(_DOUBLE_QUOTES))
    # The same few pieces come between all the strings of a large file.
    respelt = {
        piece: _TOKEN.sub(lambda token: spellings.get(token[0], token[0]), "".join(map(_narrow, piece)))
        for piece in set(pieces[::2])
    }
    pieces[::2] = map(respelt.__getitem__, pieces[::2])
    return "".join(pieces)


def _narrow(char: str) -> str:
    return char if char.isascii() else " " if char.isspace() else tidy(char).lower()


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields and fields[name] != value:
            raise InputError(_("{name} is given twice with different values; keep one.", name=quote(name)))
        fields[name] = value
    return fields


def _finite(text: str) -> float | str:
    """An infinite number stays text, like NaN, so that an answer that echoes it is still JSON."""
    return float(text) if math.isfinite(float(text)) else text


_JSON = json.JSONDecoder(object_pairs_hook=_unique_keys, parse_constant=str, parse_float=_finite)


def parse_json(text: str, first_line: int = 1) -> Any:
    """Strict JSON comes first, because its strings may hold curly quotes."""
    try:
        return _JSON.decode(text)
    except json.JSONDecodeError:
        return _parse_typed_json(_in_ascii(_unix_lines(text), _JSON_SPELLINGS), first_line)
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise _too_large("JSON") from None


def _parse_typed_json(text: str, first_line: int) -> Any:
    """JSON with comments and trailing commas."""
    import rapidjson

    class Decoder(rapidjson.Decoder):
        start_object, end_object = list, staticmethod(_unique_keys)

    lenient = Decoder(parse_mode=rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS)
    try:
        # The round trip gives NaN and Infinity the treatment that they get in strict JSON.
        return _JSON.decode(json.dumps(lenient(text)))
    except rapidjson.JSONDecodeError as error:
        offset, _colon, cause = str(error).removeprefix("Parse error at offset ").partition(": ")
        before = text.rstrip().encode()[: int(offset)].decode(errors="ignore").split("\n")
        raise InputError(
            _(
                "not valid JSON at line {line}, column {column:,} ({cause}). Correct it there, or if "
                "the file is cut short, get it again.",
                line=first_line + len(before) - 1,
                column=len(before[-1]) + 1,
                cause=meaning(cause.rstrip("."), _("a syntax error")),
            )
        ) from None
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise _too_large("JSON") from None


def parse_toml(text: str) -> dict[str, Any]:
    """Strict TOML comes first, because its strings may hold curly quotes."""
    import tomllib

    text = _unix_lines(text)
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(_in_ascii(text.translate(_SINGLE_QUOTES), _TOML_SPELLINGS))
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            _(
                "not valid TOML: {cause}. Write each setting as key = value, with quotes around text, "
                "and single quotes around a path that has backslashes.",
                cause=_toml_cause(error),
            )
        ) from None
    except (ValueError, RecursionError):
        raise _too_large("TOML") from None


def _toml_cause(error: Exception) -> str:
    if place := re.search(r"line (\d+), column (\d+)\)$", str(error)):
        return meaning(error, _("an error at line {line}, column {column}", line=place[1], column=place[2]))
    return meaning(error, _("an error at the end"))


def _too_large(language: str) -> InputError:
    return InputError(_("the {language} is nested too deeply, or has an endless number.", language=language))
