"""numba's lowering to LLVM IR, with shortcuts for the statements that most of our code is made of.

The time to compile goes by the length of the IR, and these shortcuts more than halve it. Whatever they
do not cover is left to numba.
"""

import functools
import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, lowering
from numba.core import ir as statements
from numba.core.callconv import RETCODE_OK
from numba.core.registry import cpu_target
from numba.core.typing.templates import signature

from paiju.games.runtime.compiler import arrays, convention

_EXTREMES = {min: "<", max: ">"}


def shortcut_signature(function: Any, args: Any) -> Any:
    """Of `int`, `len`, `min` and `max` in their usual cases, for which numba would compile a function."""
    builtin, kinds = getattr(function, "typing_key", None), [types.unliteral(kind) for kind in args]
    if builtin in _EXTREMES and kinds == [types.int64] * 2:
        return signature(types.int64, *kinds)
    if builtin is int and kinds == [types.int64]:
        return signature(types.int64, *kinds)
    if builtin is len and isinstance(kinds[0], types.Array) and kinds[0].ndim:
        return signature(types.intp, *kinds)
    return None


@functools.cache
def _resolved(operation: Any, argtypes: Any) -> tuple[Any, Any]:
    function = cpu_target.typing_context.resolve_value_type(operation)
    return function, function.get_call_type(cpu_target.typing_context, argtypes, {})


class Lowering(lowering.Lower):  # type: ignore[misc]
    def can_fail(self) -> bool:
        ends = (block.terminator for block in self.function.blocks)
        return any(isinstance(end, ir.Ret) and end.return_value != RETCODE_OK for end in ends)

    def emit_environment_object(self) -> None:
        """numba's environment serves only code that allocates."""

    def setup_function(self, described: Any) -> None:
        if isinstance(described.restype, types.Optional):
            raise TypeError(f"{described.qualname} returns None on some paths only.")
        self.function = convention.declare_inline(self.context, self.module, described)
        self.entry_block = self.function.append_basic_block("entry")
        self.builder = ir.IRBuilder(self.entry_block)
        self.call_helper = self.call_conv.init_call_helper(self.builder)

    def extract_function_arguments(self) -> None:
        self.fnargs = self.function.args[convention.FIRST_ARGUMENT :]

    def _find_singly_assigned_variable(self) -> None:
        """Those that need no place on the stack. The first block runs before all others, so its serve all."""
        super()._find_singly_assigned_variable()
        targets = [
            (label, statement.target.name)
            for label, block in self.blocks.items()
            for statement in block.find_insts(statements.Assign)
        ]
        names = [name for _, name in targets]
        self._singly_assigned_vars |= {
            name for label, name in targets if label == self.firstblk and names.count(name) == 1
        }

    def lower_block(self, block: Any) -> None:
        for statement in block.body:
            self.loc = statement.loc
            if isinstance(statement, statements.Assign):
                name = statement.target.name
                self.storevar(self.lower_assign(self.typeof(name), statement), name)
            else:
                self.lower_inst(statement)

    def storevar(self, value: Any, name: str, argidx: None = None) -> None:
        if name in self._singly_assigned_vars:
            self._blk_local_varmap[name] = value
        else:
            self.builder.store(value, self.getvar(name))

    def alloca(self, name: str, kind: Any) -> Any:
        return cgutils.alloca_once(self.builder, self.context.get_value_type(kind))

    def _operands(self, called: Any, *variables: Any) -> list[Any]:
        return [self._cast_var(each, kind) for each, kind in zip(variables, called.args, strict=True)]

    def lower_binop(self, result: Any, expression: Any, operation: Any) -> Any:
        if operation in (operator.pow, operator.ipow):
            # numba turns a constant exponent into multiplications.
            return super().lower_binop(result, expression, operation)
        called = self.fndesc.calltypes[expression]
        emit = self.context.get_function(*_resolved(operation, called.args))
        value = emit(self.builder, self._operands(called, expression.lhs, expression.rhs))
        return self.context.cast(self.builder, value, called.return_type, result)

    def lower_getitem(self, result: Any, expression: Any, array: Any, index: Any, called: Any) -> Any:
        if not arrays.can_index(*called.args):
            return super().lower_getitem(result, expression, array, index, called)
        value = arrays.get_item(self.context, self.builder, called, self._operands(called, array, index))
        return self.context.cast(self.builder, value, called.return_type, result)

    def lower_setitem(self, array: Any, index: Any, value: Any, called: Any) -> Any:
        kind, index_kind, value_kind = called.args
        places = len(index_kind) if isinstance(index_kind, types.BaseTuple) else 1
        if not (arrays.can_index(kind, index_kind) and places == kind.ndim):
            return super().lower_setitem(array, index, value, called)
        args = self._operands(called, array, index, value)
        pointer = arrays.item_pointer(self.context, self.builder, called.args, args)
        item = self.context.cast(self.builder, args[-1], value_kind, kind.dtype)
        return self.context.pack_value(self.builder, kind.dtype, item, pointer)

    def _lower_call_normal(self, function: Any, expression: Any, called: Any) -> Any:
        if shortcut_signature(function, called.args) is None:
            return super()._lower_call_normal(function, expression, called)
        args = self.fold_call_args(function, called, expression.args, expression.vararg, expression.kws)
        if comparison := _EXTREMES.get(function.typing_key):
            return self.builder.select(self.builder.icmp_signed(comparison, *args), *args)
        return args[0] if function.typing_key is int else arrays.length(self.builder, args[0])
