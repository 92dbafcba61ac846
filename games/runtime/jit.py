"""The project's only door to numba: the decorators, and a disk cache that cannot go stale."""

import functools
import hashlib
import logging
import os
import sys
import tempfile
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import overload, register_jitable

from paiju.games.runtime.pipeline import LinkOnlyCompiler

F = TypeVar("F", bound=Callable[..., Any])

# The packages that hold compiled code. Each imports only from those before it.
LAYERS = ("games", "heuristics", "solver", "search", "tournaments")

# Without numba's runtime there are no reference counts to pay for, and allocating fails to compile.
# Forced inlining doubles the speed: a call passes every field of every array and rule set.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_OUTLINED_OPTIONS = {
    **_OPTIONS,
    "no_cpython_wrapper": True,
    "pipeline_class": LinkOnlyCompiler,
    "forceinline": False,
}
_INNER_OPTIONS = {**_OUTLINED_OPTIONS, "forceinline": True}

_implementations: dict[Callable[..., Any], dict[type, Callable[..., Any]]] = {}


def compiled(function: F) -> F:
    """Make a function usable in compiled code. Called from Python, it runs as plain Python."""
    return cast(F, register_jitable(**_INNER_OPTIONS)(function))


def subroutine(function: F) -> F:
    """Like `compiled`, for a large or rarely run function. One shared copy of it compiles much sooner."""
    return cast(F, register_jitable(**_OUTLINED_OPTIONS)(function))


def recursive(function: F) -> F:
    """Like `compiled`, for a function that calls itself. Only compiled code may call it.

    Pass it no literal constant: each would add a signature, and recursion across signatures
    crashes when it is loaded from the cache.
    """
    return cast(F, numba.njit(**_OUTLINED_OPTIONS)(function))


def entry_point(function: F) -> F:
    """Compile a function for Python to call. It is cached on disk, and releases the GIL."""
    folder = cache_folder(_layer_of(function))
    # numba reads this setting while it decorates. It is the host program's too, so put it back.
    hosts_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return cast(F, numba.njit(cache=folder is not None, nogil=True, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = hosts_folder


def game_function(declaration: F) -> F:
    """Declare a function that every game implements, chosen by the class of its first argument.

    Compiled callers bind it at compile time, and get one specialisation for each class. A subclass has
    the versions of its base, where it has none of its own.
    """
    return _bind_by_rules(declaration, has_default=False)


def optional_game_function(default: F) -> F:
    """Like `game_function`, with a body that serves the games that have no version of their own."""
    return _bind_by_rules(default, has_default=True)


def _bind_by_rules(declaration: F, has_default: bool) -> F:
    by_rules: dict[type, Callable[..., Any]] = {}

    def implementation(rules_class: type) -> Callable[..., Any]:
        family_module(_layer_of(declaration), rules_class)
        nearest = next((base for base in rules_class.__mro__ if base in by_rules), rules_class)
        return by_rules.get(nearest, declaration) if has_default else by_rules[nearest]

    @functools.cache
    def for_python(rules_class: type) -> Callable[..., Any]:
        return entry_point(implementation(rules_class))

    @functools.wraps(declaration)
    def call(*args: Any) -> Any:
        rules_class: type = type(args[0])
        return for_python(rules_class)(*args)

    def bind(*args: Any) -> Callable[..., Any]:
        return implementation(args[0].instance_class)

    overload(call, jit_options=_INNER_OPTIONS, strict=False)(bind)
    _implementations[call] = by_rules
    return cast(F, call)


def implements(declared: Callable[..., Any], *rules_classes: type) -> Callable[[F], F]:
    """Register a function as these games' version of a `game_function`."""

    def register(function: F) -> F:
        _implementations[declared] |= dict.fromkeys(rules_classes, function)
        return compiled(function)

    return register


def family_module(layer: str, rules_class: type) -> ModuleType:
    """`paiju.LAYER.FAMILY`, which has a layer's game functions for the rules in `paiju.games.FAMILY`."""
    _, _, family, *_ = rules_class.__module__.split(".")
    return import_module(f"paiju.{layer}.{family}")


def _layer_of(function: Callable[..., Any]) -> str:
    return function.__module__.split(".")[1]


def _cache_root() -> Path:
    if chosen := os.environ.get("PAIJU_CACHE_DIR"):
        return Path(chosen)
    if base := os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"):
        return Path(base, "paiju")
    return Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache") / "paiju"


@functools.cache
def source_digest(layer: str) -> str:
    """Hash all that a layer can call. numba alone misses a changed callee in another file."""
    below = LAYERS.index(layer) - 1
    base = source_digest(LAYERS[below]) if below >= 0 else f"{numba.__version__} {numba.config.BOUNDSCHECK}"
    digest = hashlib.sha256(base.encode())
    package = find_spec(f"paiju.{layer}")
    assert package is not None and package.origin is not None
    for source in sorted(Path(package.origin).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


@functools.cache
def cache_folder(layer: str) -> Path | None:
    """Where a layer's machine code is kept, or None if nothing can be written there."""
    try:
        folder = _cache_root() / f"{layer}-{source_digest(layer)}"
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError):
        return None
    return folder


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Explains the wait, once, when the cache does not have what is needed."""

    given = False

    def on_start(self, started: Any) -> None:
        if self.given or not started.data["dispatcher"].py_func.__module__.startswith("paiju."):
            return
        self.given = True
        later = (
            "Later runs start at once."
            if cache_folder(LAYERS[0])
            else "Set PAIJU_CACHE_DIR to a writable folder to keep the result."
        )
        logging.getLogger("paiju").warning(
            "Compiling for this machine, which takes a minute or two. %s", later
        )

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
