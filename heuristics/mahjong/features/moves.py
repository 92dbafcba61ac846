"""The evaluator's choices, and their features. A move is described by the holding that it leaves."""

from paiju.games.kernel import Move, MoveList, State, add_move, move_at
from paiju.games.mahjong.basics.melds import sets_needed
from paiju.games.mahjong.basics.rules import SEATS, Rules, steps_between
from paiju.games.mahjong.basics.tiles import (
    NO_TILE,
    SET_SIZE,
    Tiles,
    has,
    kinds_in,
    only,
    size,
    without_tile,
)
from paiju.games.mahjong.core.movegen import list_legal
from paiju.games.mahjong.core.moves import DECLARE, DISCARD, EXCHANGE, LAY_OUT, PASS, WIN
from paiju.games.mahjong.core.state import (
    CLAIMING,
    DEALER,
    EXCHANGED,
    EXCHANGING,
    GAIN,
    GIVER,
    PHASE,
    PI,
    SWAPPING,
    TRADING,
    TURN,
    holding_of,
    unseen_by,
)
from paiju.games.mahjong.core.winning import current_win
from paiju.games.mahjong.hidden.risks import offered_tile
from paiju.games.mahjong.scoring.dispatch import score_win
from paiju.games.mahjong.scoring.payment import gain
from paiju.games.mahjong.scoring.win import with_hand
from paiju.games.mahjong.shanten.costs import OUT_OF_REACH
from paiju.games.mahjong.shanten.shapes import lack_of
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.heuristics.learned import features as hooks
from paiju.heuristics.learned.features import (
    BASE,
    FeatureMatrix,
    FeatureVector,
    Memory,
    mark,
    pair_up,
    start_vector,
)
from paiju.heuristics.mahjong.features import layout
from paiju.heuristics.mahjong.features.holding import around, lack_level, mark_holding, mark_tiles
from paiju.heuristics.mahjong.features.layout import LACKS, MANY, ROUGH_WIDTHS
from paiju.heuristics.mahjong.features.scales import logarithm
from paiju.heuristics.mahjong.features.table import Rivals, mark_risks, mark_rival, mark_table, not_in_hands
from paiju.heuristics.mahjong.move_rating import holding_after
from paiju.heuristics.mahjong.progress import Nearby, Progress, likeliest_discard, nearby_plans


@implements(hooks.list_choices, Rules)
def list_choices(rules: Rules, view: State, moves: MoveList) -> int:
    """A win is always taken. A pi is laid out at once, since no hand wins while it holds one."""
    count = list_legal(rules, view, moves)
    if move_at(moves, 0)[0] == WIN:
        return 1
    if view[PHASE] in (SWAPPING, TRADING):
        return _keep_nearest(rules, view, moves, count)
    return _keep_pi_kong(view, moves, count) if view[PI] else count


@compiled
def _keep_pi_kong(view: State, moves: MoveList, count: int) -> int:
    for index in range(count):
        action, kind = move_at(moves, index)
        if action == LAY_OUT and has(view[PI], kind):
            return add_move(moves, 0, (action, kind))
    return count


@subroutine
def _keep_nearest(rules: Rules, view: State, moves: MoveList, count: int) -> int:
    """Lucky swaps run to hundreds, so only those of the lowest shanten are rated."""
    own, least, kept = holding_of(view, view[TURN]), OUT_OF_REACH, 0
    for index in range(count):
        move = move_at(moves, index)
        lack = lack_of(holding_after(view, own, move).hand, sets_needed(own.melds), rules.shapes)
        if lack <= least:
            kept, least = add_move(moves, kept if lack == least else 0, move), lack
    return kept


@implements(hooks.winning_score, Rules)
def winning_score(rules: Rules, view: State, move: Move) -> tuple[bool, int]:
    return (True, _payoff_of_win(rules, view)) if move[0] == WIN else (False, 0)


@subroutine
def _payoff_of_win(rules: Rules, view: State) -> int:
    win = current_win(rules, view, view[TURN])
    return rules.stake * (int(view[GAIN + win.winner]) + gain(rules, win, score_win(rules, win), win.winner))


@implements(hooks.describe, Rules)
@subroutine
def describe(
    rules: Rules, state: State, memory: Memory, moves: MoveList, face_up: bool, matrix: FeatureMatrix
) -> int:
    base, own, live = matrix[BASE], holding_of(state, state[TURN]), unseen_by(rules, state, state[TURN])
    in_wall = not_in_hands(rules, state, live) if face_up else live
    mark_table(base, rules, state)
    mark_tiles(base, rules, state, live, own.hand, kinds_in(own.hand))
    rivals = (
        mark_rival(base, rules, state, in_wall, 0, face_up),
        mark_rival(base, rules, state, in_wall, 1, face_up),
        mark_rival(base, rules, state, in_wall, 2, face_up),
    )
    nearby = nearby_plans(rules, state, live, own)
    for index in range(len(moves)):
        vector = matrix[start_vector(matrix, index)]
        progress = _mark_move(vector, rules, state, live, rivals, nearby, move_at(moves, index))
        if face_up:
            coming = logarithm(size(only(in_wall, progress.nearest)), 1)
            mark(vector, layout.IN_WALL, pair_up(lack_level(progress.lack), coming, ROUGH_WIDTHS))
    return 0


@compiled
def _mark_move(
    vector: FeatureVector, rules: Rules, state: State, live: Tiles, rivals: Rivals, nearby: Nearby, move: Move
) -> Progress:
    action, before = move[0], holding_of(state, state[TURN])
    after, offered = holding_after(state, before, move), offered_tile(state, move)
    if action not in (DISCARD, DECLARE, EXCHANGE, PASS):
        nearby = nearby_plans(rules, state, live, after)
    if state[PHASE] != EXCHANGING and size(after.hand) % SET_SIZE != 1:
        # The seat must discard next, so that is taken as part of the move.
        offered = likeliest_discard(rules, state, state[TURN], live, after, nearby)
        after = with_hand(after, without_tile(after.hand, offered))
    mark_tiles(vector, rules, state, live, after.hand, around(before.hand, after.hand))
    progress = mark_holding(vector, rules, state, live, after, nearby, action == DECLARE)
    if offered != NO_TILE:
        mark_risks(vector, rules, state, live, rivals, offered)
    _mark_action(vector, rules, state, action, progress.lack)
    return progress


@compiled
def _mark_action(vector: FeatureVector, rules: Rules, state: State, action: int, lack: int) -> None:
    seat = state[TURN]
    if state[PHASE] == EXCHANGING:
        aside = min(state[EXCHANGED + seat] + int(action == EXCHANGE), MANY - 1)
        mark(
            vector, layout.SET_ASIDE, pair_up(pair_up(aside, action == EXCHANGE, 2), seat == state[DEALER], 2)
        )
        return
    # Lucky swaps are too rare to be learned apart, and end as a discard does.
    action = DISCARD if state[PHASE] in (SWAPPING, TRADING) else action
    steps = steps_between(rules, state[GIVER], seat) if state[PHASE] == CLAIMING else 0
    mark(vector, layout.ACTION, pair_up(action, steps, SEATS))
    mark(vector, layout.ACTION_LACK, pair_up(action, lack_level(lack), LACKS))
