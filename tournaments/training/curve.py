"""The learning curve of a training run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CurvePoint:
    """How `net` does against `rule`, and how well the two networks foretell their own games."""

    games: int
    win_rate: float
    win_rate_low: float
    win_rate_high: float
    mean_score: float
    player_brier: float
    critic_brier: float
