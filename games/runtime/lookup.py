"""Large constant tables for compiled code: built once, kept on disk, and read where they lie.

numba would copy a global array into every function that reads it, and would not cache the result.
"""

import io
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

from paiju.games.runtime.cache import store
from paiju.games.runtime.cache.fingerprint import function_key

Arrays = Mapping[str, NDArray[Any]]


def cached_arrays(name: str, build: Callable[[], Arrays]) -> Arrays:
    """They are built again if `build`, or anything that it calls, has changed."""
    file_name = f"{name}-{function_key(build)}"
    if content := store.load(file_name):
        return dict(np.load(io.BytesIO(content)))
    arrays, stream = build(), io.BytesIO()
    np.savez(stream, allow_pickle=False, **arrays)
    store.save(file_name, stream.getvalue())
    return arrays


def reader(name: str, array: NDArray[Any]) -> Callable[[int], int]:
    """A function from a flat index to the array's item, for Python and compiled code alike."""
    symbol, item = f"paiju_{name}", from_dtype(array.dtype)
    items = np.ascontiguousarray(array).reshape(-1)
    binding.add_symbol(symbol, items.ctypes.data)

    def read(index: int) -> int:
        return int(items.item(index))

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if context.enable_boundscheck:
            cgutils.do_boundscheck(context, builder, args[0], context.get_constant(types.intp, len(items)))
        table = builder.module.globals.get(symbol)
        if table is None:
            kind = ir.ArrayType(context.get_value_type(item), len(items))
            table = cgutils.add_global_variable(builder.module, kind, symbol)
            table.global_constant = True
        found = builder.load(builder.gep(table, [args[0].type(0), args[0]]))
        return context.cast(builder, found, item, types.int64)

    # The cache knows a function that is not compiled from its bytecode by this name alone.
    read.__qualname__ = f"{symbol}:{item}[{len(items)}]"
    type_callable(read)(lambda context: lambda index: types.int64(types.int64))
    lower_builtin(read, types.int64)(lower)
    return read
