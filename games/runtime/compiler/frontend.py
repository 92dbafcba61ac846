"""From a Python function to LLVM's intermediate representation (IR), by numba's typing and lowering.

numba would go on to optimise each function and make machine code of it, with a copy of all that it calls.
With hundreds of small functions that work is done over and over. Here it stops at the text of the IR.
"""

import copy
import functools
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from numba.core import compiler, ir_utils, ssa, typed_passes
from numba.core.analysis import dead_branch_prune
from numba.core.bytecode import ByteCode, FunctionIdentity
from numba.core.callconv import create_error_model
from numba.core.funcdesc import PythonFunctionDescriptor
from numba.core.interpreter import Interpreter
from numba.core.registry import cpu_target
from numba.core.rewrites import rewrite_registry
from numba.core.runtime import rtsys
from numba.core.targetconfig import ConfigStack
from numba.core.types import Type

from paiju.games.runtime.compiler.lowering import Lowering, shortcut_signature
from paiju.games.runtime.compiler.routines import Function, Linkage, Types, Unit


@dataclass(eq=False)
class Library:
    """IR, with what it refers to. It stands in for numba's own library while a function is lowered."""

    modules: dict[str | bytes, None] = field(default_factory=dict)
    """As text or bitcode, in order and without repeats. Those of inlined callees are among them."""
    calls: dict[Unit, Linkage] = field(default_factory=dict)
    """The units that it calls by address."""

    def create_ir_module(self, name: str) -> Any:
        return cpu_target.target_context.create_module(name)

    def add_ir_module(self, module: Any) -> None:
        self.modules[str(module)] = None

    def add_linking_library(self, other: Any) -> None:
        if isinstance(other, Library):
            self.modules |= other.modules
            self.calls |= other.calls
        elif other is not rtsys.library:
            self.modules[_bitcode_of(other)] = None


@functools.cache
def _bitcode_of(library: Any) -> bytes:
    """Of one of numba's own functions, such as `min`."""
    return bytes(library._get_module_for_linking().as_bitcode())


class Lowered(NamedTuple):
    described: Any
    """numba's descriptor of the function, with its name and types."""
    library: Library
    can_fail: bool


@functools.cache
def target_context() -> Any:
    """Without numba's runtime there are no reference counts to pay for, and allocating fails to compile."""
    context = cpu_target.target_context
    context.refresh()
    return context.subtarget(enable_nrt=False, error_model=create_error_model("numpy", context))


@functools.cache
def _typing_context() -> Any:
    """numba's, with a memory. Type inference asks what `int + int` is many thousands of times."""
    context, resolve = copy.copy(cpu_target.typing_context), cpu_target.typing_context.resolve_function_type
    known: dict[Any, Any] = {}

    def resolve_once(function: Any, args: Any, keywords: Any) -> Any:
        # A constant index comes as its value, which may be a slice, and so cannot be hashed.
        key = (
            function,
            *(arg if isinstance(arg, Type) else repr(arg) for arg in args),
            *dict(keywords).items(),
        )
        if key not in known:
            known[key] = shortcut_signature(function, args) or resolve(function, args, keywords)
        return known[key]

    context.resolve_function_type = resolve_once
    return context


@functools.cache
def _flags() -> Any:
    """numba's own functions, such as `abs`, take these over from their caller."""
    flags = compiler.Flags()
    flags.nrt, flags.error_model, flags.forceinline = False, "numpy", True
    return flags


@functools.cache
def lower(function: Function, argtypes: Types) -> Lowered:
    """Those of numba's passes that our code needs. The caller holds numba's compiler lock.

    The passes that are left out serve closures, `with`, `try`, generators and arithmetic on whole arrays.
    """
    context, library = target_context(), Library()
    # Modules that were imported since the last call may have told numba of new functions.
    context.refresh()
    cpu_target.typing_context.refresh()
    with ConfigStack().enter(_flags()):
        code = _read_bytecode(function, argtypes)
        typemap, result, calltypes, _ = typed_passes.type_inference_stage(
            _typing_context(), context, code, argtypes, None
        )
        code = typed_passes.PreLowerStripPhis()._strip_phi_nodes(code)
        described = PythonFunctionDescriptor.from_specialized_function(
            code, typemap, result, calltypes, context.mangler, inline=True, noalias=False, abi_tags=()
        )
        with context.push_code_library(library):
            lowering = Lowering(context, library, described, code)
            lowering.lower()
    described.typemap = described.calltypes = None
    return Lowered(described, library, lowering.can_fail())


def _read_bytecode(function: Function, argtypes: Types) -> Any:
    """numba's own IR of the function, in static single assignment form."""
    identity = FunctionIdentity.from_function(function)
    code = Interpreter(identity).interpret(ByteCode(identity))
    state = compiler.StateDict(func_ir=code, typemap=None, calltypes=None)
    code._definitions = ir_utils.build_definitions(code.blocks)
    rewrite_registry.apply("before-inference", state)
    dead_branch_prune(code, argtypes)
    code = ssa.reconstruct_ssa(code)
    code._definitions = ir_utils.build_definitions(code.blocks)
    return code
