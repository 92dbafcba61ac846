"""How numba compiles a function that only compiled code calls.

By default it optimises every function and turns it into machine code, each with a copy of all that
it calls. With many small functions in deep chains, that work is done over and over, and thrown
away. Here they are only linked, and the entry point that uses them is optimised once.
"""

from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.targetconfig import ConfigStack


class _LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    @property
    def codegen(self) -> Any:
        # There is no machine code here that would need an environment.
        return SimpleNamespace(set_env=lambda name, environment: None)

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True


class LinkOnlyCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _LinkOnlyLibrary(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)

    def define_pipelines(self) -> Any:
        # numba compiles a callee anew for each set of caller's flags, and this is the one that varies.
        ConfigStack().top().forceinline = True
        return super().define_pipelines()
