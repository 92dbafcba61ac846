"""Numbers, switches, names and lists, read as people type them or as JSON holds them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal, InvalidOperation
from typing import Any

from paiju.games.errors import InputError, quote, unknown_name
from paiju.games.text.messages import _, catalogue, term

Fields = Mapping[str, Any]
"""Values by name, as a request, a file or the flags of a command give them."""

MAX_JOBS = 256
_ALL_CORES = "-1"
MAX_SEED = 2**63 - 1
MAX_DEAL = 2**62

_SWITCHES = {"true": True, "yes": True, "on": True, "1": True, "是": True, "开": True}
_SWITCHES |= {"false": False, "no": False, "off": False, "0": False, "否": False, "关": False}
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")
_MARKS = ";/|,、"
# Strongest first, so that a weaker one can still stand between the cards of one item.
_SEPARATORS = (r"[;/|\n]", r"[,、]", r"\s+")


def tidy(text: str) -> str:
    """Turn full-width forms into ASCII, and drop invisible characters and outer spaces."""
    if text.isascii():
        return text.strip()
    plain = unicodedata.normalize("NFKC", text)
    return "".join(char for char in plain if unicodedata.category(char) not in ("Cf", "Mn")).strip()


def is_blank(value: object) -> bool:
    return not tidy(value) if isinstance(value, str) else isinstance(value, list | tuple) and not value


def _read_decimal(name: str, value: object, low: float, high: float, whole: bool) -> Decimal:
    try:
        text = tidy(str(value))
        number = Decimal(text.replace(",", "") if _THOUSANDS.fullmatch(text) else text)
        if (
            number.is_finite()
            and Decimal(str(low)) <= number <= Decimal(str(high))
            and (not whole or number == int(number))
        ):
            return number
    except (InvalidOperation, ValueError):
        pass
    kind = _("a whole number") if whole else _("a number")
    raise InputError(
        _(
            "{name} must be {kind} from {low:,} to {high:,}, not {value}.",
            name=term(name),
            kind=kind,
            low=low,
            high=high,
            value=quote(value),
        )
    )


def read_number(name: str, value: object, low: float, high: float) -> float:
    return float(_read_decimal(name, value, low, high, whole=False))


def read_int(name: str, value: object, low: int, high: int) -> int:
    return int(_read_decimal(name, value, low, high, whole=True))


def read_seed(value: object) -> int:
    return read_int("seed", value, 0, MAX_SEED)


def read_switch(name: str, value: object) -> bool:
    switch = _SWITCHES.get(tidy(str(value)).lower())
    if switch is None:
        raise InputError(_("{name} must be true or false, not {value}.", name=term(name), value=quote(value)))
    return switch


def normalise_name(value: object) -> str:
    """A name with letter case, and the choice of `-` or `_`, taken out."""
    return tidy(str(value)).lower().replace("-", "_")


def find_name(value: object, known: Collection[str], context: str = "") -> str | None:
    """One of the known names, in either letter case, with `-` and `_` alike, or by its Chinese name.

    Where several have that Chinese name, the one that has it in `context` is meant.
    """
    typed = normalise_name(value)
    same = next((name for name in known if typed == name.lower().replace("-", "_")), None)
    if same is not None or typed.isascii():
        return same
    fitting = [name for name in known if typed in map(normalise_name, catalogue().names.get(name, ()))]
    return min(
        fitting, key=lambda name: normalise_name(term(name, context).in_chinese()) != typed, default=None
    )


def read_name(what: str, value: object, known: Collection[str], context: str = "") -> str:
    """`context` is that of the known names in the catalogue, where it is not `what`."""
    if (name := find_name(value, known, context or what)) is None:
        raise unknown_name(what, value, known, context)
    return name


def read_list(name: str, value: object) -> list[Any]:
    """A list as it is, or text split at the strongest separator in it."""
    if isinstance(value, list | tuple):
        # A shell splits "55, KK , pass" at the spaces, and leaves the commas on the items or between them.
        items = [tidy(item) if isinstance(item, str) else item for item in value]
        kept = [item for item in items if item not in tuple(_MARKS)]
        return [item.strip(_MARKS) if isinstance(item, str) else item for item in kept]
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError(_("{name} must be a list, not {value}.", name=term(name), value=quote(value)))
    text = tidy(str(value))
    separator = next((pattern for pattern in _SEPARATORS if re.search(pattern, text)), _SEPARATORS[-1])
    return [item.strip() for item in re.split(separator, text) if item.strip()]


def read_fields(
    what: str,
    value: object,
    known: Collection[str] | None,
    aliases: Mapping[str, str] | None = None,
    context: str = "",
) -> dict[str, Any]:
    """A mapping with `known` names only, or without that list any. A null field counts as not given."""
    if not isinstance(value, Mapping):
        raise InputError(
            _(
                'each {what} must be given by name, as in {{"name": value}}, not {value}.',
                what=term(what),
                value=quote(value),
            )
        )

    def proper(typed: object) -> str:
        name = aliases.get(normalise_name(typed), typed) if aliases else typed
        return normalise_name(name) if known is None else read_name(what, name, known, context)

    return _without_repeats(what, ((proper(name), item) for name, item in value.items() if item is not None))


def read_assignments(what: str, items: Iterable[str]) -> dict[str, str]:
    """`NAME=VALUE` items as a mapping."""
    pairs = []
    for item in items:
        name, equals, value = tidy(item).partition("=")
        if not equals or not name.strip():
            raise InputError(
                _("write each {what} as NAME=VALUE, not {item}.", what=term(what), item=quote(item))
            )
        pairs.append((name.strip(), value.strip()))
    return _without_repeats(what, pairs)


def _without_repeats(what: str, pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if fields.setdefault(name, value) != value:
            raise InputError(
                _(
                    "{what} {name} is given twice with different values; keep one.",
                    what=term(what),
                    name=quote(name),
                )
            )
    return fields


def read_jobs(value: object) -> int:
    """A number of threads or processes: by default one for each core."""
    if value is not None and str(value) != _ALL_CORES:
        return read_int("jobs", value, 1, MAX_JOBS)
    import joblib

    return min(int(joblib.cpu_count()), MAX_JOBS)
