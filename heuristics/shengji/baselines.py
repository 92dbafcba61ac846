"""`always_beat` and `teammate_aware`: simple reference bots that differ only in how they follow."""

from paiju.games.kernel import Move, State
from paiju.games.runtime.bits import highest_bit, lowest_bit
from paiju.games.runtime.jit import compiled, subroutine
from paiju.games.shengji.core.dealing import may_declare
from paiju.games.shengji.core.follows import duty_of
from paiju.games.shengji.core.order import (
    JOKERS,
    LEVEL_CARDS,
    SUITS,
    group_of,
    lane_slots,
    level_card,
    rank_slots,
    side_suits,
    step_of,
    suit_of,
    trump_group,
)
from paiju.games.shengji.core.rules import KITTY_SIZE, Rules, partner_of
from paiju.games.shengji.core.state import (
    BURYING,
    DECLARING,
    LEVEL,
    PHASE,
    PLAYS_MADE,
    TRUMP,
    TURN,
    WINNER,
    own_hand,
)
from paiju.games.text.messages import _
from paiju.games.two_decks.cards import (
    NO_CARDS,
    Cards,
    doubled,
    kinds,
    minus,
    pairs,
    plus,
    singles,
    size,
    within,
)
from paiju.games.two_decks.constants import LEVELS
from paiju.heuristics.parameters import ParameterList, Values
from paiju.heuristics.policies import Baseline
from paiju.heuristics.shengji.cheapest import cheapest_card, cheapest_follow, cheapest_winner, costliest_card

_PARAMETERS = ParameterList()
_add = _PARAMETERS.add

W_LENGTH = _add("w_length", 1.0, 0, 20, _("A suit's strength for each card of that printed suit."))
W_ACE = _add("w_ace", 2.0, 0, 20, _("A suit's strength for each of its aces."))
W_KING = _add("w_king", 1.0, 0, 20, _("A suit's strength for each of its kings."))
W_LEVEL = _add("w_level", 3.0, 0, 20, _("A suit's strength for each of its level cards."))
W_JOKER = _add("w_joker", 4.0, 0, 20, _("Every suit's strength for each joker."))
DECLARE_THRESHOLD = _add("declare_threshold", 8.0, 0, 100, _("The strength needed to declare."))
KEEP_TOP = _add("keep_top", 100.0, 0, 200, _("The keep-value of a joker or a level card."))
KEEP_TRUMP = _add("keep_trump", 80.0, 0, 200, _("The keep-value of any other trump."))
KEEP_SINGLETON = _add("keep_singleton", 5.0, 0, 200, _("The keep-value of the only card of a side suit."))
KEEP_ACE = _add("keep_ace", 60.0, 0, 200, _("The keep-value of a side ace."))
KEEP_OTHER = _add("keep_other", 30.0, 0, 200, _("The keep-value of anything else."))
MAX_BURIED_TRUMPS = _add(
    "max_buried_trumps", 2, 0, KITTY_SIZE, _("Bury no more trumps while side cards are left.")
)
KEEP_TRUMP_PAIR = _PARAMETERS.add_choice(
    "keep_trump_pair", ("false", "true"), _("Never bury the best trump pair")
)
LEAD_RULE = _PARAMETERS.add_choice("lead_rule", ("highest", "long_suit", "lowest"), _("Which card is led"))
_HIGHEST, _LONG_SUIT, _LOWEST = range(3)

BASELINES = (
    Baseline("always_beat", _("Takes over every trick that it can, even from its partner."), _PARAMETERS),
    Baseline("teammate_aware", _("The same, but leaves a winning partner alone."), _PARAMETERS),
)
_ALWAYS_BEAT, _TEAMMATE_AWARE = range(len(BASELINES))

_ACE, _KING = LEVELS.index("A"), LEVELS.index("K")


@compiled
def choose(rules: Rules, view: State, number: int, values: Values) -> Move:
    if view[PHASE] <= DECLARING:
        return _declare(rules, view, values) if kinds(own_hand(view)) & LEVEL_CARDS else NO_CARDS
    if view[PHASE] == BURYING:
        return _bury(view, values)
    if view[PLAYS_MADE] == 0:
        return singles(_lead(view[TRUMP], own_hand(view), int(values[LEAD_RULE])))
    if number == _ALWAYS_BEAT or view[WINNER] != partner_of(view[TURN]):
        winner = cheapest_winner(rules, view)
        if kinds(winner):
            return winner
    return cheapest_follow(view[TRUMP], duty_of(rules, view))


@compiled
def _strength(view: State, values: Values, suit: int) -> float:
    printed = within(own_hand(view), lane_slots(suit) | level_card(suit))
    strength: float = (
        values[W_LENGTH] * size(printed)
        + values[W_ACE] * size(within(printed, rank_slots(view[LEVEL], _ACE)))
        + values[W_KING] * size(within(printed, rank_slots(view[LEVEL], _KING)))
        + values[W_LEVEL] * size(within(printed, LEVEL_CARDS))
        + values[W_JOKER] * size(within(own_hand(view), JOKERS))
    )
    return strength


@subroutine
def _declare(rules: Rules, view: State, values: Values) -> Move:
    best, best_strength = NO_CARDS, -1.0
    for suit in range(SUITS):
        cards = within(own_hand(view), level_card(suit))
        if kinds(cards) and may_declare(rules, view, cards) and _strength(view, values, suit) > best_strength:
            best, best_strength = cards, _strength(view, values, suit)
    return best if best_strength >= values[DECLARE_THRESHOLD] else NO_CARDS


@compiled
def _keep_value(view: State, values: Values, card: int) -> float:
    if card & trump_group(view[TRUMP]):
        parameter = KEEP_TOP if card & (JOKERS | LEVEL_CARDS) else KEEP_TRUMP
    elif size(within(own_hand(view), group_of(view[TRUMP], card))) == 1:
        parameter = KEEP_SINGLETON
    else:
        parameter = KEEP_ACE if card & rank_slots(view[LEVEL], _ACE) else KEEP_OTHER
    return float(values[parameter])


@subroutine
def _least_kept(view: State, values: Values, slots: int) -> int:
    """The card with the lowest keep-value, then step, then suit."""
    trump, least, least_order = view[TRUMP], 0, (0.0, 0, 0)
    while slots:
        card = lowest_bit(slots)
        order = _keep_value(view, values, card), step_of(trump, card), suit_of(trump, card)
        if least == 0 or order < least_order:
            least, least_order = card, order
        slots -= card
    return least


@subroutine
def _bury(view: State, values: Values) -> Move:
    trumps, rest, buried = trump_group(view[TRUMP]), own_hand(view), NO_CARDS
    if values[KEEP_TRUMP_PAIR]:
        rest = minus(rest, pairs(highest_bit(doubled(rest) & trumps)))
    for _card in range(KITTY_SIZE):
        card = singles(_least_kept(view, values, kinds(rest)))
        rest, buried = minus(rest, card), plus(buried, card)
    while size(within(buried, trumps)) > values[MAX_BURIED_TRUMPS] and kinds(rest) & ~trumps:
        card = singles(_least_kept(view, values, kinds(rest) & ~trumps))
        rest, buried = minus(rest, card), plus(minus(buried, singles(highest_bit(kinds(buried)))), card)
    return buried


@compiled
def _lead(trump: int, hand: Cards, lead_rule: int) -> int:
    if lead_rule == _LOWEST:
        return cheapest_card(trump, kinds(hand))
    longest = NO_CARDS
    if lead_rule == _LONG_SUIT:
        for lane in range(side_suits(trump)):
            if size(within(hand, lane_slots(lane))) >= size(longest):
                longest = within(hand, lane_slots(lane))
    return costliest_card(trump, kinds(longest) if kinds(longest) else kinds(hand))
