"""Every number in the rules of thumb. Ranks count as on the cards: J 11, A 14, the 2 15, jokers 16 and 17."""

from paiju.games.runtime.jit import compiled
from paiju.games.text.messages import _
from paiju.heuristics.parameters import ParameterList, Values

PARAMETERS = ParameterList()
_add = PARAMETERS.add

W_BIG_JOKER = _add("w_big_joker", 4.0, 0, 10, _("Hand strength for the big joker."))
W_SMALL_JOKER = _add("w_small_joker", 3.0, 0, 10, _("Hand strength for the small joker."))
W_TWO = _add("w_two", 2.0, 0, 10, _("Hand strength for each 2."))
W_ACE = _add("w_ace", 0.7, 0, 10, _("Hand strength for each ace."))
W_BOMB = _add("w_bomb", 3.0, 0, 10, _("Hand strength for each bomb or rocket."))
W_PLAYS = _add("w_plays", 1.0, 0, 10, _("Hand strength lost for each play needed to go out."))
BID_1 = _add("bid_1", -1.0, -20, 20, _("Hand strength needed to bid 1."))
BID_2 = _add("bid_2", 0.5, -20, 20, _("Hand strength needed to bid 2."))
BID_3 = _add("bid_3", 2.0, -20, 20, _("Hand strength needed to bid 3."))

STRAIGHT_DAMAGE = _add("straight_damage", 9, 0, 9, _("Lead a straight unless it adds more groups than this."))
KEEP_FROM = _add("keep_from", 15, 3, 16, _("Triples, planes and pair chains from this rank up are led last."))
KICKER_BELOW = _add("kicker_below", 15, 3, 16, _("Only cards below this rank are led as kickers."))
FEED_CARDS = _add("feed_cards", 2, 0, 2, _("Lead low to a teammate with this many cards or fewer."))
GUARD_CARDS = _add(
    "guard_cards", 2, 0, 2, _("Avoid leads that let out a rival with this many cards or fewer.")
)

DANGER_CARDS = _add(
    "danger_cards", 6, 0, 20, _("Break any group to stop a rival with this many cards or fewer.")
)
BREAK_LIMIT = _add("break_limit", 0, 0, 9, _("Without danger, a follow may add this many groups."))
SPLIT_FROM = _add("split_from", 15, 3, 18, _("Cards from this rank up are split freely."))
BREAK_COST = _add("break_cost", 8.0, 0, 30, _("The cost of a follow, in ranks, for each group that it adds."))
KICKER_COST = _add("kicker_cost", 0.3, 0, 3, _("The cost of a follow for each rank of its highest kicker."))
HOLD_FROM = _add("hold_from", 15, 3, 18, _("Cards from this rank up are held back early in the game."))
HOLD_CARDS = _add("hold_cards", 14, 0, 20, _("It is early while every rival has more cards than this."))
OVERTAKE_BELOW = _add(
    "overtake_below", 10, 3, 18, _("Just before the landlord, cover a teammate below this rank.")
)
BLOCK_RANK = _add("block_rank", 11, 3, 17, _("Just before the landlord, aim to play at least this rank."))

BOMB_LOSERS = _add("bomb_losers", 2.0, 0, 10, _("Bomb when at most this many beatable groups would be left."))
BOMB_DANGER = _add("bomb_danger", 2, 0, 20, _("Bomb to stop a rival with this many cards or fewer."))
BOMB_RISK = _add(
    "bomb_risk", 0.2, 0, 5, _("Each higher bomb still unseen counts as this many beatable groups.")
)
BOMB_STAKE = _add(
    "bomb_stake", 0.2, 0, 5, _("Each doubling, its own too, counts as this many beatable groups.")
)

CALL_FROM = _add("call_from", -0.5, -20, 20, _("Hand strength needed to call."))
ROB_FROM = _add("rob_from", 1.0, -20, 20, _("Hand strength needed to rob."))
ROB_STEP = _add("rob_step", 0.7, 0, 10, _("More strength needed for each rob so far."))
DOUBLE_FROM = _add("double_from", 1.0, -20, 30, _("Hand strength needed to double."))
REDOUBLE_FROM = _add("redouble_from", 6.0, -20, 30, _("Hand strength needed to redouble."))
CLASSIC = PARAMETERS.first(REDOUBLE_FROM + 1)

W_WILD = _add("w_wild", 2.5, 0, 10, _("Hand strength for each wild card."))
WILD_SAVING = _add("wild_saving", 2, 0, 9, _("Lead a chain with wilds if each saves this many groups."))
WILD_DANGER = _add(
    "wild_danger", 8, 0, 20, _("Follow with wilds to stop a rival with this many cards or fewer.")
)
WILD_COST = _add("wild_cost", 12.0, 0, 30, _("The cost of a follow, in ranks, for each wild card."))

# Each table has hands of another strength. With two decks, bombs are too common to be saved.
WITH_WILDS = PARAMETERS.with_defaults(double_from=4, redouble_from=9)
TWO_SEATS = CLASSIC.with_defaults(
    bid_1=-0.5, bid_2=1, bid_3=2.5, rob_from=1.5, double_from=3.5, redouble_from=4
)
SHORT = CLASSIC.with_defaults(
    bid_1=-3.5, bid_2=-2.5, bid_3=-1.5, call_from=-3, rob_from=-1.5, double_from=-2.5, redouble_from=0.5
)
TWO_DECKS = CLASSIC.with_defaults(
    bid_1=4.5, bid_2=6, bid_3=7.5, call_from=5, rob_from=7, double_from=7, redouble_from=18
).with_defaults(
    keep_from=9,
    kicker_below=16,
    danger_cards=3,
    split_from=8,
    break_cost=20,
    hold_from=18,
    bomb_losers=4,
    bomb_danger=5,
    bomb_risk=0.05,
)

_LOWEST_FACE = 3


@compiled
def rank_value(values: Values, parameter: int) -> int:
    """A parameter that names a rank, as the index that cards use."""
    return int(values[parameter]) - _LOWEST_FACE
