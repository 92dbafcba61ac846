"""Finding a user's Python object from `file.py:Name` or `module:Name`."""

import functools
import importlib
import importlib.util
import inspect
import sys
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from paiju.games.text.messages import _, sentences

View = dict[str, Any]
Choose = Callable[[View, list[str]], object]

_VARIADIC = inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD
_WRAP = _("Declare it in `parameters`, give it a default, or name a function that supplies it.")


@dataclass(frozen=True)
class Loaded:
    maker: Any
    """The user's object, which may declare `parameters`."""
    start: Callable[[View, Mapping[str, float]], Choose]
    """Makes the player of one game, from its first view and the parameters' values."""
    files: list[str]


def find(target: str, method: str) -> tuple[Any, list[str]]:
    """The object, and its source file. A file alone stands for its one class that has the method."""
    place, _colon, name = (target, "", "") if target.lower().endswith(".py") else target.rpartition(":")
    sys.path.insert(0, "")
    module = _import_file(Path(place)) if place.lower().endswith(".py") else importlib.import_module(place)
    files = [module.__file__] if module.__file__ else []
    if name:
        return functools.reduce(getattr, name.split("."), module), files
    classes = [
        value for _name, value in inspect.getmembers(module, inspect.isclass) if hasattr(value, method)
    ]
    own = [value for value in classes if value.__module__ == module.__name__]
    if len(own) != 1:
        raise LookupError(
            _(
                "{count} classes there have a method {method}; name one, as in {place}:Bot",
                count=len(own),
                method=method,
                place=place,
            )
        )
    return own[0], files


def _import_file(path: Path) -> ModuleType:
    path = path.expanduser().absolute()
    name = (
        f"{path.stem}_bot" if path.stem in sys.modules or path.stem in sys.stdlib_module_names else path.stem
    )
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None and spec.loader is not None
    sys.path.insert(0, str(path.parent))
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def check_maker(maker: Any, method: str, offered: Collection[str] = (), fix: str = _WRAP) -> None:
    """Refuse before the first game what would forfeit every one."""
    name = getattr(maker, "__name__", maker)
    if not hasattr(maker, method) and not inspect.isfunction(maker):
        raise TypeError(_("{name} has no method {method}", name=name, method=method))
    declared = getattr(maker, "parameters", {})
    # Parameters that are no mapping get a refusal of their own.
    if _is_instance(maker, method) or not (isinstance(declared, Mapping) or callable(declared)):
        return
    given = {*offered, *(declared if isinstance(declared, Mapping) else ())}
    for wanted in inspect.signature(maker).parameters.values():
        is_optional = wanted.default is not wanted.empty or wanted.kind in _VARIADIC
        if not is_optional and wanted.name not in given:
            lack = _("{name} needs the argument {argument}.", name=name, argument=wanted.name)
            raise TypeError(sentences(lack, fix))


def _is_instance(maker: Any, method: str) -> bool:
    return hasattr(maker, method) and not inspect.isclass(maker)


def make(maker: Any, method: str, parameters: Mapping[str, float], **offered: object) -> Any:
    """An instance from a class or a function, given those of `offered` that it names. An instance stays."""
    if _is_instance(maker, method):
        return maker
    wanted = inspect.signature(maker).parameters
    return maker(**{name: value for name, value in offered.items() if name in wanted}, **parameters)


def load_class(target: str) -> Loaded:
    maker, files = find(target, "choose")
    check_maker(maker, "choose")

    return Loaded(maker, lambda _view, parameters: instance_of(maker, "choose", parameters).choose, files)


def instance_of(maker: Any, method: str, parameters: Mapping[str, float]) -> Any:
    """Like `make`. A class with no `__init__` gets the parameters as attributes."""
    if inspect.isclass(maker) and maker.__init__ is object.__init__:
        bot: Any = maker()
        vars(bot).update(parameters)
        return bot
    return make(maker, method, parameters)
