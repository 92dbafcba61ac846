"""Puts machine code into this process, and lets Python call it."""

import functools
from dataclasses import astuple
from threading import Lock
from typing import Any

from llvmlite import binding as llvm
from numba import _dynfunc, config
from numba.core.environment import Environment
from numba.core.registry import CPUDispatcher
from numba.core.runtime import _nrt_python

from paiju.games.runtime.cache import progress
from paiju.games.runtime.cache.build import Built, build
from paiju.games.runtime.cache.target import local_target
from paiju.games.runtime.compiler import backend
from paiju.games.runtime.compiler.references import by_reference
from paiju.games.runtime.compiler.routines import Function, Types, Unit
from paiju.games.runtime.compiler.signatures import general

_lock = Lock()
_addresses: dict[str, int] = {}


@functools.cache
def _engine() -> Any:
    # numba's wrappers refer to this, for exceptions of a kind that our code never raises.
    llvm.add_symbol("NRT_Free", _nrt_python.c_helpers["Free"])
    machine = backend.target_machine(*astuple(local_target()))
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine, config.USE_LLVMLITE_MEMORY_MANAGER)


def _load(built: Built) -> int:
    with _lock:
        if built.symbol not in _addresses:
            _engine().add_object_file(llvm.ObjectFileRef.from_data(built.code))
            _engine().finalize_object()
            _addresses[built.symbol] = _engine().get_function_address(built.symbol)
        return _addresses[built.symbol]


def address_of(unit: Unit) -> int:
    """Compiled code asks this when it first calls a subroutine, maybe in the midst of a timed search."""
    with progress.clock_stopped():
        return _load(build(unit))


class EntryPoint(CPUDispatcher):  # type: ignore[misc]
    """numba's dispatcher, which picks the code by the types of the arguments, with our code to pick from."""

    def __init__(self, function: Function) -> None:
        super().__init__(function, targetoptions={"nopython": True})
        self._callables: dict[Types, Any] = {}

    def compile(self, argtypes: Types) -> Any:
        function = self.py_func
        unit = Unit(function, tuple(by_reference(general(kind)) for kind in argtypes), is_entry=True)
        address = _load(build(unit))
        with _lock:
            if argtypes not in self._callables:
                made = _dynfunc.make_function(backend, function.__name__, "", address, Environment({}), None)
                self._callables[argtypes] = made
                self._insert([kind._code for kind in argtypes], made, False)
            return self._callables[argtypes]
