"""Named tuples that come from Python are passed by reference.

numba passes every field of a tuple, and every field of each array in it, as an argument of its own. For a
search's buffers that makes two hundred arguments a call, and most of the code that there is to compile.
Compiled code reads such a tuple by its fields' names only, and cannot unpack it.
"""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import NativeValue, infer_getattr, lower_getattr_generic, models, register_model, unbox


class Reference(types.Type):  # type: ignore[misc]
    """A pointer to a named tuple that does not change."""

    def __init__(self, pointee: Any) -> None:
        self.pointee, self.instance_class = pointee, pointee.instance_class
        super().__init__(f"&{pointee}")

    @property
    def key(self) -> Any:
        return self.pointee


def by_reference(kind: Any) -> Any:
    return Reference(kind) if isinstance(kind, types.BaseNamedTuple) else kind


@register_model(Reference)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Reference) -> None:
        super().__init__(manager, kind, manager[kind.pointee].get_value_type().as_pointer())


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = Reference

    def generic_resolve(self, kind: Reference, name: str) -> Any:
        fields = kind.pointee.fields
        return by_reference(kind.pointee[fields.index(name)]) if name in fields else None


@lower_getattr_generic(Reference)  # type: ignore[untyped-decorator]
def _read_field(context: Any, builder: Any, kind: Reference, pointer: Any, name: str) -> Any:
    index = kind.pointee.fields.index(name)
    field = cgutils.gep_inbounds(builder, pointer, 0, index)
    return field if isinstance(kind.pointee[index], types.BaseNamedTuple) else builder.load(field)


@unbox(Reference)  # type: ignore[untyped-decorator]
def _unbox(kind: Reference, value: Any, unboxer: Any) -> Any:
    """The tuple lies on the stack of the wrapper that Python has called, and so outlives the call."""
    whole = unboxer.unbox(kind.pointee, value)
    return NativeValue(cgutils.alloca_once_value(unboxer.builder, whole.value), whole.is_error, whole.cleanup)
