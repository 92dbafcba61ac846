"""Why one move is better than another: facts of each move that can be checked, and their contrast."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games.kernel import Worlds
from paiju.games.text.messages import _


class Evidence(NamedTuple):
    """Worlds that fit a view. There may be none."""

    worlds: Worlds
    weights: NDArray[np.float64]
    is_face_up: bool = False

    def chance(self, holds: NDArray[np.bool_]) -> float:
        return float(np.average(holds, weights=self.weights))


@dataclass(frozen=True)
class Trait:
    """One fact of one move. It is compared with another move's trait of the same code and group."""

    code: str
    value: float
    """A count or a chance."""
    merit: float
    """More is better."""
    text: str
    """A clause, with the move as its subject."""
    margin: float = 1
    """The least gap in merit that is worth telling."""
    group: int = 0
    stands_alone: bool = False
    """Whether the text is a whole sentence about the position, and the same for every move."""


@dataclass(frozen=True)
class Reason:
    code: str
    text: str
    value: float
    """The count or the chance that the code names, for this move."""
    against: str
    """The move that it is compared with."""
    against_value: float


def contrast(own: Sequence[Trait], other: Sequence[Trait], against: str, is_better: bool) -> Iterator[Reason]:
    """The traits in which a move is clearly better than another, or clearly worse, in the game's order."""
    theirs = {(trait.code, trait.group): trait for trait in other}
    for trait in own:
        rival = theirs.get((trait.code, trait.group))
        if rival and (trait.merit - rival.merit) * (1 if is_better else -1) >= trait.margin:
            text = (
                trait.text
                if trait.stands_alone
                else _("{this}, while {that}.", this=trait.text, that=rival.text)
            )
            yield Reason(trait.code, text, float(trait.value), against, float(rival.value))
