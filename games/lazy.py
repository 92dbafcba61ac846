"""A sequence and a dict whose items are made only when they are asked for."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, overload

T = TypeVar("T")


class LazyList(Sequence[T]):
    """For lists of millions of moves."""

    def __init__(
        self, length: int, make: Callable[[int], T], has: Callable[[object], bool] | None = None
    ) -> None:
        self._indices, self._make, self._has = range(length), make, has

    def __repr__(self) -> str:
        return f"<{len(self):,} items, from {self[0]!r} to {self[-1]!r}>"

    def __len__(self) -> int:
        return len(self._indices)

    def __contains__(self, item: object) -> bool:
        return self._has(item) if self._has else super().__contains__(item)

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> list[T]: ...

    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self._make(each) for each in self._indices[index]]
        return self._make(self._indices[index])


# All that looks at the whole dict or changes it. With its own `__iter__`, `**` and `json` use these too.
_NEED_ALL = (
    *("__iter__", "__reversed__", "__len__", "__repr__", "__or__", "__ror__", "__ior__", "__delitem__"),
    *("keys", "values", "items", "copy", "pop", "popitem", "setdefault", "clear"),
)


class LazyDict(dict[str, Any]):
    """The entries of `more()` come first, and those that are `known` win over them."""

    def __init__(self, known: Any = (), more: Callable[[], Mapping[str, Any]] | None = None) -> None:
        super().__init__(known)
        self._more = more

    def _complete(self) -> "LazyDict":
        if more := self._more:
            entries = {**more(), **dict(super().items())}
            self._more = None
            super().clear()
            super().update(entries)
        return self

    def __missing__(self, key: str) -> Any:
        if key not in self:
            raise KeyError(key)
        return self[key]

    def __contains__(self, key: object) -> bool:
        return super().__contains__(key) or dict.__contains__(self._complete(), key)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401

    def __bool__(self) -> bool:
        return bool(super().__len__() or len(self))

    def __eq__(self, other: object) -> bool:
        return self.copy() == other

    def __ne__(self, other: object) -> bool:
        return self.copy() != other

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self.copy(),)


def _completing(name: str) -> Callable[..., Any]:
    return lambda self, *args: getattr(dict, name)(self._complete(), *args)


for _name in _NEED_ALL:
    setattr(LazyDict, _name, _completing(_name))
