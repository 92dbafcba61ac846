"""The strategy `rule` in mahjong, the candidates for a search, and the worlds that it samples."""

from paiju.games.kernel import Move, MoveList, State, add_move, include_move, move_at
from paiju.games.mahjong.basics.rule_sets import USUAL_GAINS
from paiju.games.mahjong.basics.rules import Rules
from paiju.games.mahjong.basics.tiles import has, kinds_in
from paiju.games.mahjong.core.moves import DISCARD, MOVE_ROWS
from paiju.games.mahjong.core.state import PI, TURN, hand_of
from paiju.games.runtime.jit import compiled, implements
from paiju.games.runtime.rng import Stream
from paiju.heuristics import policies
from paiju.heuristics.learned.features import score_unit
from paiju.heuristics.mahjong.move_rating import rate_moves, rating_at
from paiju.heuristics.mahjong.sampler import sample_by_simulation
from paiju.heuristics.mahjong.settings import NO_GAP_LIMIT, RATING_GAPS
from paiju.heuristics.parameters import Values

_CANDIDATES = 6


@compiled
def _best(scratch: MoveList, first: int, end: int) -> int:
    best = first
    for index in range(first + 1, end):
        best = index if rating_at(scratch, index) > rating_at(scratch, best) else best
    return best


@implements(policies.rule_move, Rules)
def rule_move(rules: Rules, view: State, values: Values, scratch: MoveList) -> Move:
    return move_at(scratch, _best(scratch, 0, rate_moves(rules, view, values, scratch, False)))


@implements(policies.list_candidates, Rules)
def list_candidates(rules: Rules, view: State, values: Values, moves: MoveList) -> int:
    """The few best-rated moves, which always include `rule`'s own."""
    chosen, count = rule_move(rules, view, values, moves), rate_moves(rules, view, values, moves, True)
    top, gap = rating_at(moves, _best(moves, 0, count)), RATING_GAPS[rules.rule_set]
    for place in range(min(count, _CANDIDATES)):
        best = _best(moves, place, count)
        if gap != NO_GAP_LIMIT and top - rating_at(moves, best) > gap * abs(top):
            return include_move(moves, place, chosen)
        move = move_at(moves, best)
        add_move(moves, best, move_at(moves, place))
        add_move(moves, MOVE_ROWS + best, move_at(moves, MOVE_ROWS + place))
        add_move(moves, place, move)
    return include_move(moves, min(count, _CANDIDATES), chosen)


@implements(policies.sample_likely, Rules)
def sample_likely(
    rules: Rules, view: State, values: Values, stream: Stream, scratch: MoveList, world: State
) -> int:
    return sample_by_simulation(rules, view, values, stream, scratch, world)


@compiled
def _holds_pi(view: State) -> bool:
    return bool(kinds_in(hand_of(view, view[TURN])) & view[PI] != 0)


@implements(policies.effect_of, Rules)
def effect_of(rules: Rules, view: State, move: Move) -> int:
    """Whoever lays out a pi draws again and may still discard, so a discard must be clearly better."""
    action, kind = move
    return 1 if _holds_pi(view) and (action == DISCARD or has(view[PI], kind)) else 0


@implements(policies.strength_spent, Rules)
def strength_spent(rules: Rules, view: State, move: Move) -> float:
    return 1.0 if move[0] == DISCARD and _holds_pi(view) else 0.0


@implements(score_unit, Rules)
def usual_gain(rules: Rules, view: State, move: Move) -> int:
    return USUAL_GAINS[rules.rule_set] * rules.stake
