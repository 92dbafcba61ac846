"""A sequence whose items are made when they are asked for, for lists of millions of moves."""

from collections.abc import Callable, Sequence
from typing import TypeVar, overload

T = TypeVar("T")


class LazyList(Sequence[T]):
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
