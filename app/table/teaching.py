"""The teaching game's look at a move before it is made."""

from threading import Event
from typing import Any

from paiju.games.game import Game
from paiju.games.past import Trail
from paiju.games.runtime.limit import Limit
from paiju.search.analysis.ranking import default_nodes
from paiju.search.analysis.review import Effort, judge_turns

_SECONDS = 0.5


def lesson_in(game: Game, trail: Trail) -> dict[str, Any] | None:
    """What there is to say of the trail's last move, if it is a blunder."""
    effort = Effort(lambda view: Limit(default_nodes(view), _SECONDS), 1, None, 0, Event())
    decision = next(judge_turns(game, trail, [len(trail) - 1], effort), None)
    if decision is None or decision.verdict != "blunder":
        return None
    view, scenery = game.observe(trail[-1][0], decision.seat), game.scenery

    def rated(move: str, chance: float, score: float) -> dict[str, Any]:
        play = scenery.show(view, game.notation.read_move(view, move))
        return {"move": move, "play": play, "win_probability": chance, "expected_score": score}

    return {
        "made": rated(decision.move, decision.win_probability, decision.expected_score),
        "best": rated(decision.best_move, decision.best_win_probability, decision.best_expected_score),
        "ranked_by": decision.judged_by,
        "reasons": [scenery.drawn(reason.text) for reason in decision.reasons],
    }
