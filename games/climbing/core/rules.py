"""What shared code may read from the rule set of any climbing game."""

from typing import Protocol, runtime_checkable


@runtime_checkable
class ClimbingRules(Protocol):
    """The part of a rule set that every climbing game has."""

    def __hash__(self) -> int: ...

    @property
    def seats(self) -> int: ...

    @property
    def deck(self) -> int: ...

    @property
    def most_cards(self) -> int: ...

    @property
    def letters(self) -> str:
        """The letters of the ranks, from the lowest."""

    @property
    def has_one_reading(self) -> bool:
        """Whether no cards make two different plays."""
