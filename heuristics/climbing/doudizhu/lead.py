"""Rule-based leads. Each step gives a move, or PASS_MOVE where it does not apply."""

from paiju.games.climbing.core.cards import (
    CHAIN_RANKS,
    COPIES,
    JOKERS,
    at_least,
    card,
    count_of,
    exactly,
    highest_rank,
    lowest_cards,
    lowest_rank,
    run_length,
    run_starts,
    size,
    under,
)
from paiju.games.climbing.core.moves import (
    KICKER_WIDTH,
    NO_SHAPE,
    PAIR,
    PAIR_CHAIN,
    PASS_MOVE,
    PLANE,
    PLANE_PAIRS,
    PLANE_SINGLES,
    ROCKET,
    SHORTEST,
    SINGLE,
    STRAIGHT,
    TRIPLE,
    TRIPLE_PAIR,
    TRIPLE_SINGLE,
    bare_move,
    body_of,
    hard_bomb,
    kind_of,
    rocket_shape,
)
from paiju.games.climbing.core.state import COUNT, TURN
from paiju.games.climbing.core.tricks import next_seat, own_hand
from paiju.games.climbing.doudizhu.core.rules import Rules, allows, has_rocket
from paiju.games.kernel import Move, MoveList, State, move_at
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, on_demand, subroutine
from paiju.heuristics.climbing.doudizhu import parameters as p
from paiju.heuristics.climbing.doudizhu.candidates import likely_plays
from paiju.heuristics.climbing.doudizhu.hand import (
    best_straights,
    could_be_one_play,
    groups,
    losers,
    without_bombs,
)
from paiju.heuristics.climbing.doudizhu.rivals import is_rival, naturals, rival_counts, threats
from paiju.heuristics.climbing.hand import MIN_PAIR_CHAIN, beatable
from paiju.heuristics.parameters import Values


@subroutine
def choose_lead(rules: Rules, view: State, values: Values, scratch: MoveList) -> Move:
    # Wild cards are kept for the end, for a bomb, or for a chain that saves many groups.
    hand = naturals(rules, view, own_hand(view)) or own_hand(view)
    move = _go_out(rules, view, scratch) if hand != own_hand(view) or could_be_one_play(hand) else PASS_MOVE
    if move == PASS_MOVE:
        move = _cash_winner(rules, hand, threats(rules, view))
    if move == PASS_MOVE:
        move = _feed_teammate(rules, view, hand, values)
    if move == PASS_MOVE and hand != own_hand(view):
        move = _wild_chain(rules, view, values, scratch)
    if move == PASS_MOVE:
        move = _straight(rules, hand, values)
    if move == PASS_MOVE:
        move = _triples(rules, hand, values)
    if move == PASS_MOVE:
        move = _pair_chain(rules, hand, values)
    if move == PASS_MOVE:
        move = _lowest_group(rules, view, hand, values)
    return move


@compiled
def _whole_rank(rules: Rules, hand: int, rank: int) -> Move:
    if has_rocket(rules, hand) and card(rank) & JOKERS:
        return rules.rocket, rocket_shape(ROCKET)
    if count_of(hand, rank) >= COPIES:
        return hard_bomb(count_of(hand, rank), rank)
    kind = (SINGLE, PAIR, TRIPLE)[count_of(hand, rank) - 1]
    return bare_move(kind if allows(rules, kind) else PAIR, 1, rank)


@compiled
def _go_out(rules: Rules, view: State, scratch: MoveList) -> Move:
    # From the end, where the bombs are: they pay more than another reading of the same cards.
    for index in range(likely_plays(rules, view, scratch) - 1, -1, -1):
        if move_at(scratch, index)[0] == own_hand(view):
            return move_at(scratch, index)
    return PASS_MOVE


@on_demand
def _wild_chain(rules: Rules, view: State, values: Values, scratch: MoveList) -> Move:
    """The chain whose wild cards save the most groups, beyond what each wild must save."""
    hand = naturals(rules, view, own_hand(view))
    best, best_gain, groups_held = PASS_MOVE, -1.0, groups(rules, hand)
    for index in range(likely_plays(rules, view, scratch)):
        cards, shape = move_at(scratch, index)
        spent = naturals(rules, view, cards)
        if spent != cards and kind_of(shape) in (STRAIGHT, PAIR_CHAIN):
            saved = groups_held - 1 - groups(rules, hand - spent)
            gain = saved - values[p.WILD_SAVING] * size(cards - spent)
            if gain > best_gain:
                best, best_gain = (cards, shape), gain
    return best


@compiled
def _cash_winner(rules: Rules, hand: int, rivals: int) -> Move:
    """With only one play that can be beaten, keep it for last."""
    if losers(rules, hand, rivals) > 1:
        return PASS_MOVE
    weak_triples = beatable(hand, rivals, 3)
    weak = beatable(hand, rivals, 1) + beatable(hand, rivals, 2) * 2
    triples = exactly(hand, 3) - weak_triples
    if triples:
        move = _with_kickers(rules, 1, lowest_rank(triples), weak)
        if move != PASS_MOVE:
            return move
    winners = hand - weak - weak_triples * 3
    unbombed = without_bombs(rules, winners)
    return _whole_rank(rules, hand, lowest_rank(unbombed or winners)) if winners else PASS_MOVE


@compiled
def _feed_teammate(rules: Rules, view: State, hand: int, values: Values) -> Move:
    mate = next_seat(rules, view[TURN])
    held = view[COUNT + mate]
    if is_rival(rules, view, mate) or held > values[p.FEED_CARDS]:
        return PASS_MOVE
    ranks = at_least(hand, held)
    return bare_move(SINGLE if held == 1 else PAIR, 1, lowest_rank(ranks)) if ranks else PASS_MOVE


@compiled
def _straight(rules: Rules, hand: int, values: Values) -> Move:
    _, shape = best_straights(rules, hand)
    if shape == NO_SHAPE:
        return PASS_MOVE
    rest, most = hand - body_of(shape), values[p.STRAIGHT_DAMAGE]
    # It cannot add more groups than it leaves ranks, which saves counting them.
    is_harmless = (
        count_bits(at_least(rest, 1)) <= most or groups(rules, rest) + 1 - groups(rules, hand) <= most
    )
    return (body_of(shape), shape) if is_harmless else PASS_MOVE


@compiled
def _triples(rules: Rules, hand: int, values: Values) -> Move:
    """The lowest plane, or else the lowest triple."""
    ranks = exactly(hand, 3)
    planes = run_starts(ranks, SHORTEST[PLANE]) if allows(rules, PLANE) else 0
    starts = under(planes or ranks, p.rank_value(values, p.KEEP_FROM))
    if starts == 0:
        return PASS_MOVE
    low = lowest_rank(starts)
    length = run_length(ranks, low) if planes else 1
    return _with_kickers(rules, length, low, under(hand, p.rank_value(values, p.KICKER_BELOW)))


@compiled
def _with_kickers(rules: Rules, length: int, low: int, spare: int) -> Move:
    """Triples in a row, with the lowest lone singles or pairs of `spare`; bare if there are too few."""
    bare_kind = TRIPLE if length == 1 else PLANE
    move = bare_move(bare_kind, length, low) if allows(rules, bare_kind) else PASS_MOVE
    cheapest = 0
    for kind in (TRIPLE_SINGLE, TRIPLE_PAIR) if length == 1 else (PLANE_SINGLES, PLANE_PAIRS):
        ranks = exactly(spare, KICKER_WIDTH[kind])
        if allows(rules, kind) and count_bits(ranks) >= length:
            kickers = lowest_cards(ranks, length)
            if cheapest == 0 or kickers < cheapest:
                cheapest = kickers
                body, shape = bare_move(kind, length, low)
                move = body + kickers * KICKER_WIDTH[kind], shape
    return move


@compiled
def _pair_chain(rules: Rules, hand: int, values: Values) -> Move:
    ranks = exactly(hand, 2) & CHAIN_RANKS
    starts = under(run_starts(ranks, MIN_PAIR_CHAIN), p.rank_value(values, p.KEEP_FROM))
    if starts == 0 or not allows(rules, PAIR_CHAIN):
        return PASS_MOVE
    low = lowest_rank(starts)
    return bare_move(PAIR_CHAIN, run_length(ranks, low), low)


@compiled
def _lowest_group(rules: Rules, view: State, hand: int, values: Values) -> Move:
    """The lowest rank, bombs last; but nothing that a rival about to go out could follow cheaply."""
    unbombed = without_bombs(rules, hand) or hand
    held, _ = rival_counts(rules, view)
    if held > values[p.GUARD_CARDS]:
        return _whole_rank(rules, hand, lowest_rank(unbombed))
    safe = at_least(unbombed, 1) - exactly(unbombed, held)
    if safe:
        return _whole_rank(rules, hand, lowest_rank(safe))
    return bare_move(SINGLE, 1, highest_rank(unbombed) if held == 1 else lowest_rank(unbombed))
