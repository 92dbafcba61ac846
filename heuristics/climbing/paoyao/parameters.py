"""Every number in Paoyao's rules of thumb. Costs are in ranks, which count from 0 for the lowest."""

from paiju.games.text.messages import _
from paiju.heuristics.parameters import ParameterList

PARAMETERS = ParameterList()
_add = PARAMETERS.add

BREAK_COST = _add("break_cost", 8.0, 0, 30, _("The cost of each play that a move adds to the hand."))
POWER_COST = _add("power_cost", 6.0, 0, 30, _("The cost of each tier of bomb that a move gives up."))
POINT_COST = _add("point_cost", 0.1, 0, 3, _("The cost of each point put into a trick that may be lost."))
LENGTH_BONUS = _add("length_bonus", 0.5, 0, 5, _("A lead costs this much less for each of its cards."))
FEED_CARDS = _add("feed_cards", 2, 0, 2, _("Lead low to a partner with this many cards or fewer."))
GUARD_CARDS = _add(
    "guard_cards", 2, 0, 6, _("Avoid leads that let out a rival with this many cards or fewer.")
)

DANGER_CARDS = _add("danger_cards", 3, 0, 27, _("Stop a rival with this many cards or fewer at any price."))
BREAK_LIMIT = _add("break_limit", 0, 0, 9, _("Without danger, a follow may add this many plays."))
SPLIT_FROM = _add("split_from", 4, 0, 15, _("Pairs and runs from this rank up are split freely."))
OVERTAKE_BELOW = _add(
    "overtake_below", 7, 0, 15, _("Shed a card over a partner's play, if it is below this rank.")
)
COVER_POINTS = _add(
    "cover_points", 30, 0, 200, _("With this many points in the trick, follow high, over a partner too.")
)

BOMB_POINTS = _add("bomb_points", 3.0, 0, 100, _("The points in a trick that are worth a bomb of no tier."))
TIER_POINTS = _add("tier_points", 2.0, 0, 20, _("More points needed for each tier of the bomb."))
BOMB_PLAYS = _add(
    "bomb_plays", 0, -9, 9, _("Bomb any trick when the plays left exceed the bombs by at most this.")
)
