"""The tunable numbers of Guandan's `rule`. Costs are in leads, as the arrangement of a hand counts them."""

from paiju.games.text.messages import _
from paiju.heuristics.parameters import ParameterList

PARAMETERS = ParameterList()
_add = PARAMETERS.add

LONG_LEAD = _add("long_lead", 0.05, 0, 1, _("What each card of a lead counts in its favour."))
DANGER_CARDS = _add("danger_cards", 6, 0, 27, _("A rival with this many cards or fewer is about to go out."))
DANGER_COST = _add(
    "danger_cost", 1.5, 0, 10, _("The cost of a low lead with as many cards as such a rival holds.")
)
FEED_GAIN = _add(
    "feed_gain", 1.0, 0, 10, _("The gain of a low lead with as many cards as the partner holds.")
)
FOLLOW_GAIN = _add("follow_gain", 0.4, -2, 5, _("What beating a rival's play is worth."))
CONTROL_GAIN = _add("control_gain", 0.3, 0, 5, _("What it is worth besides, if only a bomb can answer."))
BLOCK_GAIN = _add("block_gain", 1.0, 0, 10, _("What it is worth besides, if that rival is about to go out."))
OVERTAKE_RANK = _add(
    "overtake_rank", 8, 0, 15, _("The partner's play is overtaken only with one of this many lowest ranks.")
)
BOMB_CARDS = _add("bomb_cards", 10, 0, 27, _("A rival with this many cards or fewer is bombed."))
BOMB_PLAYS = _add(
    "bomb_plays", 2.0, 0, 15, _("A bomb is also played with at most this many other plays for each bomb.")
)
WILD_COST = _add("wild_cost", 0.2, 0, 5, _("The cost of a wild card in a play that is no bomb."))
RETURN_LOW = _add(
    "return_low", 0.02, 0, 1, _("How much each rank lower counts, in a card returned to a rival.")
)
