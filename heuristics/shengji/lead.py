"""Leading: sure winners, pairs, tractors and safe throws first; else draw trumps or pass the lead cheaply."""

from paiju.games.kernel import Move, MoveList, State, include_move
from paiju.games.runtime.bits import count_bits, highest_bit, lowest_bit
from paiju.games.runtime.jit import compiled, subroutine
from paiju.games.shengji.core.moves import deciding_unit, first_unit, unit_tops
from paiju.games.shengji.core.order import (
    fives,
    group_number,
    group_of,
    points_in,
    side_suits,
    ten_pointers,
    trump_group,
    unbeaten,
)
from paiju.games.shengji.core.rules import BY_UNIT, DEFENDERS, SEATS, Rules, partner_of, seat_after
from paiju.games.shengji.core.scoring import kitty_multiplier
from paiju.games.shengji.core.state import LACKS, PAIRLESS, TURN, side_of
from paiju.games.shengji.core.throws import slots_over
from paiju.games.two_decks.cards import (
    Cards,
    doubled,
    kinds,
    pairs,
    singles,
    size,
    union,
    unpaired,
    within,
)
from paiju.heuristics.parameters import Values
from paiju.heuristics.shengji import parameters
from paiju.heuristics.shengji.counting import KnownCards, Trick, beat_chance, worth_of


@compiled
def _threats(view: State, known: KnownCards) -> Cards:
    """The unseen cards and pairs that some seat could hold."""
    held = paired = 0
    for steps in range(1, SEATS):
        seat = seat_after(view[TURN], steps)
        held |= ~view[LACKS + seat]
        paired |= ~(view[LACKS + seat] | view[PAIRLESS + seat])
    return kinds(known.unseen) & held, doubled(known.unseen) & paired


@subroutine
def throw_in(throw_check: int, view: State, known: KnownCards, group: int, risks: int) -> Cards:
    """The top cards of a group, with its pairs and tractors that at most `risks` unseen ones could beat."""
    threats = _threats(view, known)
    cards = within(known.hand, unbeaten(known.trump, group, kinds(threats)))
    paired = doubled(known.hand) & group if throw_check == BY_UNIT else 0
    while paired:
        unit = first_unit(known.trump, paired)
        better = unit_tops(known.trump, doubled(threats) & slots_over(known.trump, unit), count_bits(unit))
        if count_bits(better) <= risks:
            cards = union(cards, pairs(unit))
        paired -= unit
    return cards


@compiled
def add_lead(moves: MoveList, count: int, cards: Cards) -> int:
    return include_move(moves, count, cards) if kinds(cards) else count


@compiled
def list_leads(rules: Rules, view: State, known: KnownCards, moves: MoveList) -> int:
    count, scoring = 0, fives(known.level) | ten_pointers(known.level)
    for number in range(side_suits(known.trump) + 1):
        group = group_number(known.trump, number)
        suited = within(known.hand, group)
        if kinds(suited) == 0:
            continue
        odd, paired = unpaired(suited), doubled(suited)
        for slot in (highest_bit(odd), lowest_bit(odd & ~scoring), lowest_bit(odd & scoring)):
            count = add_lead(moves, count, singles(slot))
        if paired:
            for slots in (first_unit(known.trump, paired), highest_bit(paired), lowest_bit(paired)):
                count = add_lead(moves, count, pairs(slots))
        count = add_lead(moves, count, throw_in(rules.throw_check, view, known, group, 0))
    return count


@compiled
def _winning_chance(view: State, values: Values, known: KnownCards, trick: Trick) -> float:
    seat = view[TURN]
    survives_second = 1 - beat_chance(view, values, known.unseen, seat_after(seat, 1), trick)
    survives_fourth = 1 - beat_chance(view, values, known.unseen, seat_after(seat, SEATS - 1), trick)
    holds = survives_second * survives_fourth
    rescue: float = values[parameters.PARTNER_HELP] * beat_chance(
        view, values, known.unseen, partner_of(seat), trick
    )
    # Where rivals can beat the lead too, they have the last word more often than not.
    return holds + (1 - holds) * rescue * (1 + holds) / 2


@compiled
def _trump_lead_gain(view: State, values: Values, known: KnownCards) -> float:
    trumps = trump_group(known.trump)
    edge = size(within(known.hand, trumps)) - size(within(known.unseen, trumps)) / (SEATS - 1)
    defending = values[parameters.DRAW_DEFENDING] if side_of(view, view[TURN]) == DEFENDERS else 0
    return float(values[parameters.DRAW_TRUMPS] + values[parameters.DRAW_EDGE] * edge + defending)


@compiled
def _side_lead_gain(view: State, values: Values, known: KnownCards, group: int, cards: Move) -> float:
    left = size(within(known.hand, group)) - size(cards)
    return float(
        values[parameters.LEAD_SHORT] / (1 + left)
        + values[parameters.LEAD_UNSEEN] * size(within(known.unseen, group))
        + values[parameters.LEAD_TO_VOID] * (view[LACKS + partner_of(view[TURN])] & group == group)
    )


@compiled
def lead_merit(rules: Rules, view: State, values: Values, known: KnownCards, cards: Move) -> float:
    trump, group = known.trump, group_of(known.trump, kinds(cards))
    length, top = deciding_unit(trump, cards)
    chance = _winning_chance(view, values, known, Trick(group, length, top))
    points = points_in(known.level, cards)
    stake = points + values[parameters.LEAD_STAKE] * size(cards) + values[parameters.LEAD_TEMPO]
    if size(cards) == size(known.hand):
        stake += known.kitty_points * kitty_multiplier(rules, length, size(cards))
    merit = (2 * chance - 1) * stake + values[parameters.LEAD_PAIR] * count_bits(doubled(cards))
    merit -= (values[parameters.HELD_POINTS] - values[parameters.LEAD_POINTS]) * points
    if group == trump_group(trump):
        gain, cost = _trump_lead_gain(view, values, known), values[parameters.LEAD_TRUMP_COST]
    else:
        gain, cost = _side_lead_gain(view, values, known, group, cards), values[parameters.LEAD_SIDE_COST]
    return float(merit + gain - cost * worth_of(known, values, cards))
