"""How likely a seat's move is, by the sort of player that it may be.

A *sharp* player nearly always makes the evaluator's choice, a *loose* one has its own ideas, and a *plain*
one plays as `rule`. Each move updates the chances of the three by Bayes' rule, in each world separately.
"""

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.game import Game
from paiju.games.kernel import AnyRules, Move, State
from paiju.games.runtime.exponential import exp
from paiju.games.runtime.jit import TwoD, compiled
from paiju.games.runtime.rng import fraction
from paiju.heuristics.learned import features
from paiju.heuristics.learned.evaluator import MERIT, best_rated
from paiju.search import settings
from paiju.search.buffers import SearchBuffers, evaluate, move_by_rule

Styles = TwoD[NDArray[np.float64]]
"""For each seat, the chance of each style."""
SHARP, LOOSE, PLAIN = _STYLES = range(3)

_LOOSE_TEMPERATURE, _LOOSE_ODDNESS = 0.05, 0.15
_NODES_FOR_RULE = 2


def new_styles(game: Game) -> Styles:
    return np.zeros((game.seats, len(_STYLES)))


@compiled
def reset_styles(rules: AnyRules, view: State, buffers: SearchBuffers, styles: Styles) -> None:
    """To what is assumed before any move. The seat to act is sharp."""
    for seat in range(len(styles)):
        is_other = seat != kernel.to_act(rules, view)
        plain, loose = (
            is_other * buffers.values[settings.PLAINNESS],
            is_other * buffers.values[settings.LOOSENESS],
        )
        styles[seat, PLAIN], styles[seat, LOOSE] = plain, (1 - plain) * loose
        styles[seat, SHARP] = (1 - plain) * (1 - loose)


@compiled
def draw_rule_seats(buffers: SearchBuffers, styles: Styles) -> int:
    """A bit for each seat that is to play as `rule` in this world."""
    seats = 0
    for seat in range(len(styles)):
        seats |= int(fraction(buffers.stream) < styles[seat, PLAIN]) << seat
    return seats


@compiled
def _softmax_chance(
    buffers: SearchBuffers, count: int, move: Move, temperature: float, oddness: float
) -> float:
    ratings = buffers.rating_buffers.ratings
    best, total, made = ratings[best_rated(ratings, count), MERIT], 0.0, 0.0
    for index in range(count):
        appeal = exp((ratings[index, MERIT] - best) / temperature)
        total += appeal
        made = appeal if kernel.move_at(buffers.scratch, index) == move else made
    return (1 - oddness) * made / total + oddness / count


@compiled
def weigh_move(
    rules: AnyRules, buffers: SearchBuffers, memory: features.Memory, move: Move, style: NDArray[np.float64]
) -> tuple[float, int]:
    """The chance of a move from the view `buffers.seen`, and the nodes spent. Updates its seat's style."""
    values = buffers.values
    is_plain = style[PLAIN] > 0 and move_by_rule(rules, buffers) == move
    count = kernel.include_move(
        buffers.scratch, features.list_choices(rules, buffers.seen, buffers.scratch), move
    )
    if count == 1:
        return 1.0, 1
    nodes = evaluate(rules, buffers, memory, buffers.scratch[:count], False)
    style[SHARP] *= _softmax_chance(
        buffers, count, move, values[settings.TEMPERATURE], values[settings.ODDNESS]
    )
    style[LOOSE] *= _softmax_chance(buffers, count, move, _LOOSE_TEMPERATURE, _LOOSE_ODDNESS)
    style[PLAIN] *= (1 - values[settings.PLAIN_ODDNESS]) * is_plain + values[settings.PLAIN_ODDNESS] / count
    chance: float = style[SHARP] + style[LOOSE] + style[PLAIN]
    for each in range(len(style)):
        style[each] /= chance
    return chance, nodes + _NODES_FOR_RULE
