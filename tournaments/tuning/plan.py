"""What a tuning run is asked to do, and what it finds."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from paiju.search.intervals import Interval
from paiju.search.strategies import Strategy
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.summary import Tournament
from paiju.tournaments.tuning.searches import Method
from paiju.tournaments.tuning.space import Axis, Point


@dataclass(frozen=True)
class Plan:
    conditions: Conditions
    """Each match has these, with players of its own."""
    start: Strategy
    against: Strategy | None
    axes: Sequence[Axis]
    method: Method
    metric: str
    deals: int
    confirm_deals: int

    @property
    def opponent(self) -> Strategy:
        return self.against or self.start

    def describe(self) -> dict[str, Any]:
        """All that a later run must share with this one. It may ask for more trials and more fresh deals."""
        return {
            **self.conditions.describe(),
            "start": self.start.describe(),
            "against": self.against and self.against.describe(),
            "parameters": [asdict(axis) for axis in self.axes],
            "method": self.method.name,
            "steps": self.method.steps,
            "metric": self.metric,
            "deals": self.deals,
        }


@dataclass(frozen=True)
class Trial:
    parameters: Point
    round: int
    """Trials of one round play the same deals."""
    value: float | None
    value_ci: Interval | None
    """The metric, head to head against the opponent."""
    forfeits: int
    error: str | None = None
    """That of its first forfeit."""


@dataclass(frozen=True)
class Tuning:
    best: Point | None
    """None if the run was stopped before any trial had a result."""
    gain: float | None
    gain_ci: Interval | None
    """The best point's metric less that of the starting values, on fresh deals."""
    confirmed: bool
    """Whether that match was finished, with all of `gain_ci` above zero."""
    other_gain: float | None
    other_gain_ci: Interval | None
    """The same in the metric that was not tuned for."""
    start: Point
    method: str
    metric: str
    against: str
    trials: list[Trial]
    match: Tournament | None
    deals: int
    confirm_deals: int
    """How many fresh deals were played."""
    seed: int
    interrupted: bool
    parameter_file: str | None = None
    plot: str | None = None
    report: str | None = None
