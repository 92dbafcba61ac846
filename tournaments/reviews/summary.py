"""What a review of many games says: how accurate each player was, and which decisions cost the most."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from paiju.search.analysis.review import Decision, accuracy_of
from paiju.tournaments.reviews.judging import Judged

_WORST = 10


@dataclass(frozen=True)
class Costs:
    """Of some of a player's decisions. A field that does not tell them apart from the rest is None."""

    player: str
    game: int | str | None
    role: str | None
    kind: str | None
    decisions: int
    mistakes: int
    """With the blunders."""
    loss: float
    """The sum of their losses."""
    mean_loss: float
    accuracy: float


@dataclass(frozen=True)
class Mistake:
    game: int | str
    """Its number in the event, or the name of its file."""
    player: str
    decision: Decision
    command: str
    """It analyses the position."""


@dataclass(frozen=True)
class EventReview:
    game: str | None
    """None unless all records are of the same."""
    games: int
    games_left_out: bool
    accuracy: float | None
    by_player: list[Costs]
    """The most accurate first."""
    by_kind: list[Costs]
    by_role: list[Costs]
    """Each of these two has the dearest first."""
    by_game: list[Costs]
    worst: list[Mistake]
    seconds: float
    interrupted: bool
    report: str | None = None


def _by(name: str, judged: Sequence[Judged], key: Callable[[Judged], Any]) -> list[Costs]:
    """A row for each player and each value of that field."""
    groups = defaultdict(list)
    for each in judged:
        groups[each.player, key(each)].append(each.decision)
    return [replace(_costs(player, group), **{name: value}) for (player, value), group in groups.items()]


def _costs(player: str, decisions: Sequence[Decision]) -> Costs:
    loss, accuracy = sum(each.loss for each in decisions), accuracy_of(decisions)
    assert accuracy is not None
    mistakes = sum(each.verdict in ("mistake", "blunder") for each in decisions)
    return Costs(player, None, None, None, len(decisions), mistakes, loss, loss / len(decisions), accuracy)


def summarise(
    judged: Sequence[Judged], games: int, games_left_out: bool, seconds: float, interrupted: bool
) -> EventReview:
    names = {each.game for each in judged}
    flagged = sorted((each for each in judged if each.decision.verdict), key=lambda each: -each.decision.loss)
    return EventReview(
        game=names.pop() if len(names) == 1 else None,
        games=games,
        games_left_out=games_left_out,
        accuracy=accuracy_of([each.decision for each in judged]),
        by_player=sorted(_by("game", judged, lambda _each: None), key=lambda row: -row.accuracy),
        by_kind=sorted(_by("kind", judged, lambda each: each.decision.kind), key=lambda row: -row.loss),
        by_role=sorted(
            _by("role", [each for each in judged if each.role], lambda each: each.role),
            key=lambda row: -row.loss,
        ),
        by_game=_by("game", judged, lambda each: each.listed.name),
        worst=[
            Mistake(
                each.listed.name,
                each.player,
                each.decision,
                f"paiju analyse {each.listed.source} --after {each.after}",
            )
            for each in flagged[:_WORST]
        ],
        seconds=seconds,
        interrupted=interrupted,
    )
