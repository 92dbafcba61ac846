"""Parameters in a program's command line: `{name=default}` and `{name=default:low..high}`."""

import re
from collections.abc import Iterable, Mapping, Sequence

from paiju.games.errors import InputError, quote
from paiju.games.text.messages import _
from paiju.heuristics.parameters import Parameter

_WIDEST = 10**15
"""The limit either way of a placeholder without a range. Whole numbers up to it are exact as floats."""
_NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
# After a dollar sign the braces belong to a shell that the command starts.
_PLACEHOLDER = re.compile(rf"(?<!\$)\{{([^\W\d]\w*)=({_NUMBER})(?::({_NUMBER})\.\.({_NUMBER}))?\}}")


def declared_in(words: Iterable[str]) -> list[Parameter]:
    parameters: dict[str, Parameter] = {}
    for found in (found for word in words for found in _PLACEHOLDER.finditer(word)):
        parameter = _read(found)
        # A parameter's name may be typed in either letter case.
        first = parameters.setdefault(parameter.name.lower(), parameter)
        if first != parameter or first.whole != parameter.whole:
            raise InputError(
                _("the placeholders for {name} differ. Write them all alike.", name=parameter.name)
            )
    return list(parameters.values())


def _read(found: re.Match[str]) -> Parameter:
    name, *texts = filter(None, found.groups())
    default, *limits = map(float, texts)
    low, high = limits or (-_WIDEST, _WIDEST)
    if not -_WIDEST <= low <= default <= high <= _WIDEST:
        raise InputError(
            _(
                "the default in {placeholder} is out of its range, or a number is too large. Write it as in "
                "{example}.",
                placeholder=quote(found[0]),
                example="{" + name + "=3:1..8}",
            )
        )
    if all(text.lstrip("+-").isdigit() for text in texts):
        return Parameter(name, int(default), int(low), int(high), "")
    return Parameter(name, default, low, high, "")


def has_range(parameter: Parameter) -> bool:
    return (parameter.low, parameter.high) != (-_WIDEST, _WIDEST)


def filled(words: Sequence[str], values: Mapping[str, float]) -> list[str]:
    """A placeholder that has no value gets its default."""
    chosen = {parameter.name: parameter.default for parameter in declared_in(words)} | dict(values)
    return [_PLACEHOLDER.sub(lambda found: str(chosen[found[1]]), word) for word in words]
