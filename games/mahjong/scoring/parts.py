"""The named parts of a payment, for people."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Part:
    name: str
    chinese: str
    value: int
    unit: str
    """`fan` and `base` add up, and `times` multiplies."""

    @property
    def key(self) -> str:
        return self.name.lower().replace(" ", "_").replace("-", "_")


@dataclass(frozen=True)
class Explanation:
    patterns: list[Part]
    factors: list[Part] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)


class Patterns:
    """Hands out a bit for each pattern of a rule set."""

    def __init__(self, unit: str) -> None:
        self._unit = unit
        self._parts: list[Part] = []

    def add(self, name: str, chinese: str, value: int) -> int:
        self._parts.append(Part(name, chinese, value, self._unit))
        return 1 << len(self._parts) - 1

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(part.value for part in self._parts)

    def __iter__(self) -> Iterator[Part]:
        return iter(self._parts)

    def bits_of(self, parts: Collection[Part]) -> int:
        return sum(1 << bit for bit, part in enumerate(self._parts) if part in parts)

    def among(self, patterns: int) -> list[Part]:
        return [part for bit, part in enumerate(self._parts) if patterns >> bit & 1]


def factors(*candidates: tuple[str, str, int]) -> list[Part]:
    """A part for each candidate (name, Chinese name, factor) whose factor is more than one."""
    return [Part(name, chinese, value, "times") for name, chinese, value in candidates if value > 1]
