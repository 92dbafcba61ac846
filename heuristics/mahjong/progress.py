"""How far on a holding is, by the plans that it is nearest to. None of `rule`'s parameters counts here."""

from typing import NamedTuple

from paiju.games.kernel import NOBODY, State
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.melds import sets_needed
from paiju.games.mahjong.basics.rule_sets import DISTINCT_PAIRS
from paiju.games.mahjong.basics.rules import Rules, next_seat, uses
from paiju.games.mahjong.basics.tiles import (
    CHOW_STARTS,
    PAIR_SIZE,
    SET_SIZE,
    Kinds,
    Tiles,
    at_least,
    count_of,
    has,
    kinds_in,
    only,
    size,
    without_tile,
)
from paiju.games.mahjong.core.state import PI, WILD
from paiju.games.mahjong.scoring.win import Holding, with_hand
from paiju.games.mahjong.shanten.costs import OUT_OF_REACH
from paiju.games.mahjong.shanten.tables import Distance
from paiju.games.runtime.bits import count_bits, trailing_zeros
from paiju.games.runtime.jit import compiled, subroutine
from paiju.heuristics.mahjong.evaluation import gain_from, real_tiles, usable_wilds
from paiju.heuristics.mahjong.plan_distance import Melded, distance_to, fixed_tiles, melded, split_by
from paiju.heuristics.mahjong.plans import FIRST_PLANS, OF_PUNGS, OF_SETS, Plan, plan_at

PlanSet = tuple[int, int]
"""Bit n stands for the rule set's plan n."""
NO_PLANS = (0, 0)

_PLANS_PER_WORD = 63
_FEW_PLANS, _WIDE_MARGIN = 16, 3
_HALF_CHANCE_WIDTH = 10.0
"""With this many live tiles to wait for, one of them comes about as often as the hand ends first."""
_FINAL_TILE_SOURCES = 3


class Nearby(NamedTuple):
    """The plans that a holding may still go for, after any one discard."""

    made: Melded
    low: int
    high: int


class Step(NamedTuple):
    """What is between a hand and one plan."""

    lack: int
    effective: Kinds
    width: int
    """The live effective tiles. One that could be claimed counts for more."""


class Progress(NamedTuple):
    lack: int
    """For the nearest plan."""
    nearest: Kinds
    next_nearest: Kinds
    """The effective kinds of the nearest plans, and of those that lack one tile more."""
    chance: float
    """A rough one of completing some plan, for comparing holdings."""


class Waits(NamedTuple):
    """The kinds that win by discard, and those that win only when drawn."""

    claimed: Kinds
    drawn: Kinds
    gain: int
    """The mean over the live tiles, in stakes."""


@compiled
def needs_pattern(rules: Rules) -> bool:
    """Whether four sets and a pair are seldom enough for a win."""
    return rules.minimum > 1 or uses(rules, features.WILDS)


@compiled
def first_of(plans: PlanSet) -> int:
    return trailing_zeros(plans[0]) if plans[0] else _PLANS_PER_WORD + trailing_zeros(plans[1])


@compiled
def rest_of(plans: PlanSet) -> PlanSet:
    return (plans[0] & plans[0] - 1, plans[1]) if plans[0] else (0, plans[1] & plans[1] - 1)


@compiled
def _with_plan(plans: PlanSet, number: int) -> PlanSet:
    if number < _PLANS_PER_WORD:
        return plans[0] | 1 << number, plans[1]
    return plans[0], plans[1] | 1 << number - _PLANS_PER_WORD


@compiled
def plan_of(rules: Rules, number: int) -> Plan:
    return plan_at(FIRST_PLANS[rules.rule_set] + number)


@subroutine
def lack_for_plan(rules: Rules, view: State, plan: Plan, held: Tiles, made: Melded) -> int:
    hand, wilds = real_tiles(view, held)
    near = distance_to(plan, hand, made, rules.shapes & DISTINCT_PAIRS != 0, False)
    return near.lack - usable_wilds(plan, wilds) if near.lack < OUT_OF_REACH else OUT_OF_REACH


@subroutine
def nearby_plans(rules: Rules, view: State, live: Tiles, own: Holding) -> Nearby:
    """Those that lack hardly more than the nearest, but for those that need a tile of which none is live."""
    count = FIRST_PLANS[rules.rule_set + 1] - FIRST_PLANS[rules.rule_set]
    made, wilds, margin = (
        melded(own.melds),
        real_tiles(view, own.hand)[1],
        _WIDE_MARGIN if count <= _FEW_PLANS else 1,
    )
    held, least, found = kinds_in(own.hand), OUT_OF_REACH - 1 - margin, NO_PLANS
    for number in range(needs_pattern(rules), count):
        plan = plan_of(rules, number)
        absent = kinds_in(fixed_tiles(plan, made)) & ~held
        if count_bits(absent) - wilds <= least + margin and (wilds or not absent & ~kinds_in(live)):
            lack = lack_for_plan(rules, view, plan, own.hand, made)
            found, least = _with_plan(found, number) if lack <= least + margin else found, min(least, lack)
    kept = NO_PLANS
    while found != NO_PLANS:
        number, found = first_of(found), rest_of(found)
        if lack_for_plan(rules, view, plan_of(rules, number), own.hand, made) <= least + margin:
            kept = _with_plan(kept, number)
    return Nearby(made, kept[0], kept[1])


@compiled
def _finishing(held: Kinds, starts: Kinds) -> Kinds:
    """The kinds that would make one of the chows with these lowest kinds."""
    lows, middles, highs = held >> 1 & held >> 2, held & held >> 2, held & held >> 1
    return lows & starts | (middles & starts) << 1 | (highs & starts) << 2


@compiled
def width_of(live: Tiles, hand: Tiles, kinds: Kinds) -> int:
    """The live copies of these kinds. One that makes a chow counts twice, and a pung three times."""
    chows = _finishing(kinds_in(hand), CHOW_STARTS)
    pungs = at_least(hand, PAIR_SIZE) & ~at_least(hand, SET_SIZE)
    return (
        size(only(live, kinds)) + size(only(live, kinds & (chows | pungs))) + size(only(live, kinds & pungs))
    )


@compiled
def _width_with_fixed(live: Tiles, hand: Tiles, near: Distance, missing: Tiles, starts: Kinds) -> int:
    """No other tile can stand in for a fixed one, so the widths of the gaps count by their harmonic mean."""
    kinds, claimable, free = kinds_in(missing), _finishing(kinds_in(hand), starts), near.lack - size(missing)
    waiting = free * free / max(width_of(live, hand, near.effective & ~kinds), 1)
    while kinds:
        kind, kinds = trailing_zeros(kinds), kinds & kinds - 1
        copies = count_of(missing, kind)
        if count_of(live, kind) < copies:
            return 0
        waiting += copies * copies / (count_of(live, kind) * (1 + has(claimable, kind)))
    return int(near.lack * near.lack / waiting + 0.5)


@subroutine
def step_to(rules: Rules, view: State, live: Tiles, plan: Plan, held: Tiles, made: Melded) -> Step:
    hand, wilds = real_tiles(view, held)
    near = distance_to(plan, hand, made, rules.shapes & DISTINCT_PAIRS != 0, True)
    lack, kinds = max(near.lack - usable_wilds(plan, wilds), 1), (near.effective | view[WILD]) & ~view[PI]
    if lack == 1 or plan.form not in (OF_SETS, OF_PUNGS):
        return Step(lack, kinds, size(only(live, kinds)))
    if plan.sets and lack < OUT_OF_REACH:
        missing = split_by(fixed_tiles(plan, made), hand)[0]
        return Step(lack, kinds, _width_with_fixed(live, hand, near, missing, plan.chows & ~made.chows))
    return Step(lack, kinds, width_of(live, hand, kinds))


@compiled
def chance_of(step: Step) -> float:
    """Each tile that comes takes its share of the width away."""
    chance = 1.0
    for left in range(1, step.lack + 1):
        width = step.width * left / step.lack * (_FINAL_TILE_SOURCES if left == 1 else 1)
        chance *= width / (width + _HALF_CHANCE_WIDTH)
    return chance


@compiled
def no_progress() -> Progress:
    return Progress(OUT_OF_REACH, 0, 0, 0.0)


@compiled
def with_step(progress: Progress, step: Step) -> Progress:
    lack, nearest, following = progress.lack, progress.nearest, progress.next_nearest
    if step.lack < lack:
        lack, nearest, following = step.lack, 0, nearest if step.lack == lack - 1 else 0
    nearest |= step.effective if step.lack == lack else 0
    following |= step.effective if step.lack == lack + 1 else 0
    return Progress(lack, nearest, following, progress.chance + chance_of(step))


@subroutine
def progress_of(rules: Rules, view: State, live: Tiles, hand: Tiles, nearby: Nearby) -> Progress:
    progress, plans = no_progress(), (nearby.low, nearby.high)
    while plans != NO_PLANS:
        plan, plans = plan_of(rules, first_of(plans)), rest_of(plans)
        progress = with_step(progress, step_to(rules, view, live, plan, hand, nearby.made))
    return progress


@subroutine
def likeliest_discard(rules: Rules, view: State, seat: int, live: Tiles, own: Holding, nearby: Nearby) -> int:
    """The one that leaves the best chance. A hand that is ready counts by its legal waits."""
    kinds, chosen, best = kinds_in(own.hand), 0, -1.0
    while kinds:
        kind, kinds = trailing_zeros(kinds), kinds & kinds - 1
        rest = with_hand(own, without_tile(own.hand, kind))
        progress = progress_of(rules, view, live, rest.hand, nearby)
        waits = legal_waits(rules, view, seat, live, rest, progress)
        worth = progress.chance + size(only(live, waits.claimed))
        if worth > best:
            chosen, best = kind, worth
    return chosen


@subroutine
def legal_waits(rules: Rules, view: State, seat: int, live: Tiles, own: Holding, progress: Progress) -> Waits:
    """The live ones. In rules with declaring, the seat is taken to have declared."""
    kinds = progress.nearest if progress.lack == 1 else 0
    if needs_pattern(rules):
        made = Melded(sets_needed(own.melds), 0, 0)
        if lack_for_plan(rules, view, plan_of(rules, 0), own.hand, made) <= 1:
            kinds |= step_to(rules, view, live, plan_of(rules, 0), own.hand, made).effective
    kinds &= kinds_in(live) if size(own.hand) == sets_needed(own.melds) * SET_SIZE + 1 else 0
    claimed = drawn = total = 0
    while kinds:
        tile, kinds = trailing_zeros(kinds), kinds & kinds - 1
        gain = 0 if has(view[WILD], tile) else gain_from(rules, view, seat, own, tile, next_seat(rules, seat))
        claimed |= (gain > 0) << tile
        if not gain:
            gain = gain_from(rules, view, seat, own, tile, NOBODY)
            drawn |= (gain > 0) << tile
        total += gain * count_of(live, tile)
    return Waits(claimed, drawn, total // max(size(only(live, claimed | drawn)), 1))
