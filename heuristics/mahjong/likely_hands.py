"""Rivals' hands from the learned beliefs, and the gradient by which those learn.

Tiles dealt one by one hardly ever make a ready hand. So the network tells how far on a hand is, and a hand
is then built to be just that far: drawn by the network's odds for each kind, and improved toward one plan.
The odds for holding a kind and for waiting on it are learned by moment matching: they move until the hands
that are built hold it, and wait on it, as often as the true ones.
"""

import math

from paiju.games.kernel import State
from paiju.games.mahjong.basics.melds import CONCEALED_KONG, kinds_of_form
from paiju.games.mahjong.basics.rules import Rules
from paiju.games.mahjong.basics.tiles import (
    COPIES,
    KINDS,
    NO_TILE,
    NOTHING,
    Kinds,
    Tiles,
    count_of,
    each,
    has,
    kinds_in,
    minus,
    only,
    with_tile,
    without_tile,
)
from paiju.games.mahjong.core.state import (
    EXCHANGING,
    MELDS,
    PHASE,
    TURN,
    hand_of,
    holding_of,
    must_be_ready,
    resting_count,
    set_hand,
    unseen_by,
)
from paiju.games.mahjong.hidden.risks import is_ready
from paiju.games.mahjong.hidden.sampler import finish_world, place_kongs, place_treasure, ruled_out
from paiju.games.mahjong.scoring.win import Holding, with_hand
from paiju.games.runtime.bits import trailing_zeros
from paiju.games.runtime.jit import ThreeD, TwoD, compiled, implements, subroutine
from paiju.games.runtime.lanes import Floats
from paiju.games.runtime.rng import Stream, below, fraction
from paiju.heuristics.learned.beliefs import dealing, likelihood
from paiju.heuristics.learned.beliefs.dealing import Beliefs
from paiju.heuristics.learned.beliefs.unseen import HOLDERS
from paiju.heuristics.mahjong.features.beliefs import WHOLE_HAND
from paiju.heuristics.mahjong.plan_distance import Melded, melded
from paiju.heuristics.mahjong.plans import Plan
from paiju.heuristics.mahjong.progress import (
    NO_PLANS,
    chance_of,
    first_of,
    lack_for_plan,
    legal_waits,
    nearby_plans,
    needs_pattern,
    plan_of,
    progress_of,
    rest_of,
    step_to,
)

Odds = TwoD[Floats]
"""The network's factors for one rival, by kind and lane."""

_HOLDS, _WAITS_ON = range(2)
"""The lanes of a kind."""
_CAN_WIN, _READY_IN_SHAPE, _STAGES = 0, 1, 7
"""The lanes of the whole hand. Those from 2 on are for the tiles that its nearest plan lacks."""
_ATTEMPTS, _ATTEMPTS_WHEN_READY, _READY_CANDIDATES = 4, 24, 3
_PATTERNLESS_SHARE = 0.25
_RIDGE = 0.01
"""This pull toward even odds keeps them finite where no odds could make the moments match."""
_STAGE_WEIGHT = 4
"""Beside the errors of the 34 kinds."""
_NODES_PER_HAND = 250


@subroutine
def _draw_tile(odds: Odds, tiles: Tiles, is_inverse: bool, stream: Stream) -> int:
    """One of these tiles by the odds of holding it, or by their inverse; or NO_TILE if there is none."""
    kinds, total = kinds_in(tiles), 0.0
    while kinds:
        kind, kinds = trailing_zeros(kinds), kinds & kinds - 1
        total += _weight(odds, tiles, is_inverse, kind)
    kinds, left, kind = kinds_in(tiles), total * fraction(stream), NO_TILE
    while kinds and left >= 0:
        kind, kinds = trailing_zeros(kinds), kinds & kinds - 1
        left -= _weight(odds, tiles, is_inverse, kind)
    return kind


@compiled
def _weight(odds: Odds, tiles: Tiles, is_inverse: bool, kind: int) -> float:
    factor = float(odds[kind, _HOLDS])
    return count_of(tiles, kind) * (1 / factor if is_inverse else factor)


@compiled
def _draw_plan(rules: Rules, view: State, pool: Tiles, own: Holding, stream: Stream) -> Plan:
    """One that the hand is near, by its chance."""
    nearby, chosen, total = nearby_plans(rules, view, pool, own), 0, 0.0
    plans = nearby.low, nearby.high
    while plans != NO_PLANS:
        number, plans = first_of(plans), rest_of(plans)
        chance = chance_of(step_to(rules, view, pool, plan_of(rules, number), own.hand, nearby.made))
        total += chance
        chosen = number if fraction(stream) * total < chance else chosen
    return plan_of(rules, chosen)


@compiled
def _spare_kinds(rules: Rules, view: State, plan: Plan, hand: Tiles, made: Melded) -> Kinds:
    lack, kinds, spare = lack_for_plan(rules, view, plan, hand, made), kinds_in(hand), 0
    while kinds:
        kind, kinds = trailing_zeros(kinds), kinds & kinds - 1
        spare |= int(lack_for_plan(rules, view, plan, without_tile(hand, kind), made) == lack) << kind
    return spare or kinds_in(hand)


@subroutine
def _build(
    rules: Rules, view: State, odds: Odds, seat: int, pool: Tiles, stage: int, stream: Stream
) -> Tiles:
    """A hand that is likely to be at that stage."""
    own, hand = holding_of(view, seat), NOTHING
    for _ in range(resting_count(view, seat)):
        hand = with_tile(hand, _draw_tile(odds, minus(pool, hand), False, stream))
    made, plan = melded(own.melds), plan_of(rules, 0)
    is_patternless = stage == _READY_IN_SHAPE or (stage == _CAN_WIN and fraction(stream) < _PATTERNLESS_SHARE)
    if not (needs_pattern(rules) and is_patternless):
        plan = _draw_plan(rules, view, minus(pool, hand), with_hand(own, hand), stream)
    for _ in range(lack_for_plan(rules, view, plan, hand, made) - max(stage, 1)):
        useful = only(minus(pool, hand), step_to(rules, view, pool, plan, hand, made).effective)
        if useful == NOTHING:
            break
        hand = with_tile(hand, _draw_tile(odds, useful, False, stream))
        spare = each(_spare_kinds(rules, view, plan, hand, made), 1)
        hand = without_tile(hand, _draw_tile(odds, spare, True, stream))
    return hand


@subroutine
def _stage_of(rules: Rules, view: State, seat: int, own: Holding) -> tuple[int, Kinds]:
    """With the discards that the hand would win on."""
    live = minus(each(rules.kinds, COPIES), own.hand)
    progress = progress_of(rules, view, live, own.hand, nearby_plans(rules, view, live, own))
    waits = legal_waits(rules, view, seat, live, own, progress).claimed
    if waits:
        return _CAN_WIN, waits
    if is_ready(rules, view, own.hand, own.melds):
        return _READY_IN_SHAPE, 0
    return min(max(progress.lack, _READY_IN_SHAPE + 1), _STAGES - 1), 0


@compiled
def _waiting_odds(odds: Odds, waits: Kinds) -> float:
    product = 1.0
    while waits:
        product, waits = product * odds[trailing_zeros(waits), _WAITS_ON], waits & waits - 1
    return product


@subroutine
def _hand_at(
    rules: Rules, view: State, odds: Odds, seat: int, pool: Tiles, stage: int, stream: Stream
) -> tuple[Tiles, int, Kinds]:
    """A hand at that stage, or the nearest miss, with its true stage and its waits.

    Of a few hands that can win, one is taken by the odds of its waits.
    """
    own, barred = holding_of(view, seat), ruled_out(view, view[TURN], seat)
    unseen = kinds_in(unseen_by(rules, view, view[TURN]))
    chosen, total, wanted = (NOTHING, 0, 0), 0.0, _READY_CANDIDATES if stage == _CAN_WIN else 1
    for _ in range(_ATTEMPTS if stage > _READY_IN_SHAPE else _ATTEMPTS_WHEN_READY):
        hand = _build(rules, view, odds, seat, pool, stage, stream)
        found, waits = _stage_of(rules, view, seat, with_hand(own, hand))
        if found == stage and not waits & barred:
            weight = _waiting_odds(odds, waits & unseen)
            total, wanted = total + weight, wanted - 1
            chosen = (hand, found, waits) if fraction(stream) * total <= weight else chosen
        elif chosen[0] == NOTHING or (not total and _miss(found, stage) < _miss(chosen[1], stage)):
            chosen = hand, found, waits
        if not wanted:
            break
    return chosen


@compiled
def _miss(found: int, stage: int) -> int:
    """To be wrong about being ready is the worst."""
    return abs(found - stage) + _STAGES * ((found > _READY_IN_SHAPE) != (stage > _READY_IN_SHAPE))


@compiled
def _stages_open(view: State, seat: int) -> int:
    return _READY_IN_SHAPE + 1 if must_be_ready(view, seat) else _STAGES


@compiled
def _draw_stage(odds: Odds, stages: int, stream: Stream) -> int:
    chosen, total = 0, 0.0
    for stage in range(stages):
        total += odds[WHOLE_HAND, stage]
        chosen = stage if fraction(stream) * total < odds[WHOLE_HAND, stage] else chosen
    return chosen


@implements(dealing.deal, Rules)
@subroutine
def deal(rules: Rules, beliefs: Beliefs, stream: Stream, world: State) -> float:
    view, rivals = beliefs.unseen.known, beliefs.unseen.sizes[HOLDERS]
    pool, first = place_kongs(rules, view, stream, world), below(stream, rivals)
    for turn in range(0 if view[PHASE] == EXCHANGING else rivals):
        holder = (first + turn) % rivals
        seat, odds = beliefs.unseen.holders[holder], beliefs.factors[:, holder]
        stage = _draw_stage(odds, _stages_open(view, seat), stream)
        hand, found, _ = _hand_at(rules, world, odds, seat, pool, stage, stream)
        if found >= _stages_open(view, seat):
            return 0.0
        set_hand(world, seat, hand)
        pool = minus(pool, hand)
    finish_world(rules, view, stream, world, place_treasure(rules, view, stream, world, pool))
    return 1.0


@implements(dealing.nodes_for_deal, Rules)
def nodes_for_deal(rules: Rules, beliefs: Beliefs) -> int:
    return _NODES_PER_HAND * (rules.seats - 1)


@implements(likelihood.add_slopes, Rules)
@subroutine
def add_slopes(rules: Rules, beliefs: Beliefs, world: State, stream: Stream, slopes: ThreeD[Floats]) -> float:
    """The gain is that in telling the stages, over even odds."""
    view, gain = beliefs.unseen.known, 0.0
    for holder in range(0 if view[PHASE] == EXCHANGING else beliefs.unseen.sizes[HOLDERS]):
        seat, odds = beliefs.unseen.holders[holder], beliefs.factors[:, holder]
        stage, waits = _stage_of(rules, world, seat, holding_of(world, seat))
        gain += _add_stage_slopes(odds, stage, _stages_open(view, seat), slopes[:, holder])
        # The true kongs stand in for those that a world would be given.
        pool = minus(unseen_by(rules, view, view[TURN]), _hidden_kongs(rules, world))
        built, _, built_waits = _hand_at(rules, world, odds, seat, pool, stage, stream)
        for kind in range(KINDS):
            if beliefs.unseen.copies[kind]:
                held = count_of(built, kind) - count_of(hand_of(world, seat), kind)
                waited = int(has(built_waits, kind)) - int(has(waits, kind))
                slopes[kind, holder, _HOLDS] += held + _RIDGE * math.log(odds[kind, _HOLDS])
                if stage == _CAN_WIN:
                    slopes[kind, holder, _WAITS_ON] += waited + _RIDGE * math.log(odds[kind, _WAITS_ON])
    return gain


@compiled
def _hidden_kongs(rules: Rules, world: State) -> Tiles:
    kinds = 0
    for seat in range(rules.seats):
        kinds |= 0 if seat == world[TURN] else kinds_of_form(world[MELDS + seat], CONCEALED_KONG)
    return each(kinds, COPIES)


@compiled
def _add_stage_slopes(odds: Odds, true_stage: int, stages: int, slopes: TwoD[Floats]) -> float:
    """Those of the cross-entropy."""
    total = 0.0
    for stage in range(stages):
        total += odds[WHOLE_HAND, stage]
    for stage in range(stages):
        slopes[WHOLE_HAND, stage] += _STAGE_WEIGHT * (odds[WHOLE_HAND, stage] / total - (stage == true_stage))
    return math.log(stages * odds[WHOLE_HAND, true_stage] / total)
