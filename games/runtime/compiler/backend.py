"""From IR to an object file, by LLVM. Run as a script, it does that for each job on its standard input.

It imports nothing of paiju or numba, so that such a process starts at once.
"""

import contextlib
import os
import pickle
import signal
import sys
from typing import Any

from llvmlite import binding as llvm

_SPEED_LEVEL = 3


def target_machine(triple: str, cpu: str, features: str) -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(triple)
    # The relocation model that numba's own engine uses on each kind of processor.
    reloc = (
        "static" if target.name.startswith("x86") else "pic" if target.name.startswith("ppc") else "default"
    )
    return target.create_target_machine(cpu, features, _SPEED_LEVEL, reloc, "jitdefault", jit=True)


def machine_code(symbol: str, modules: list[str | bytes], target: tuple[str, str, str]) -> bytes:
    """Link the modules, which list callees first, and optimise them as a whole. Only `symbol` is exported."""
    context, machine = llvm.create_context(), target_machine(*target)
    # Callers come first, since the linker leaves out what nothing has referred to yet.
    whole, *others = (
        (llvm.parse_assembly if isinstance(module, str) else llvm.parse_bitcode)(module, context)
        for module in reversed(modules)
    )
    for other in others:
        whole.link_in(other)
    for value in (*whole.functions, *whole.global_variables):
        if not value.is_declaration and value.name != symbol:
            value.linkage = "internal"
    options = llvm.create_pipeline_tuning_options(speed_level=_SPEED_LEVEL)
    options.loop_vectorization, options.slp_vectorization = True, False
    builder = llvm.create_pass_builder(machine, options)
    builder.getModulePassManager().run(whole, builder)
    return bytes(machine.emit_object(whole))


def _serve() -> None:
    # Ctrl-C is for the parent to answer. This process ends when its pipes close.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with contextlib.suppress(EOFError, pickle.UnpicklingError, BrokenPipeError):
        while True:
            pickle.dump(machine_code(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    os._exit(0)


if __name__ == "__main__":
    _serve()
