"""Every number in the rules of thumb. The values of cards and plays are in points."""

from paiju.games.text.messages import _
from paiju.heuristics.parameters import ParameterList

PARAMETERS = ParameterList()
_add = PARAMETERS.add

DECLARE_EDGE = _add("declare_edge", 0.7, -10, 10, _("Declare a suit that is this much longer than average."))
DECLARE_HASTE = _add("declare_haste", 0.04, 0, 1, _("Each card dealt lowers that by this much."))
REINFORCE_EDGE = _add(
    "reinforce_edge", -1.4, -10, 10, _("Reinforce a suit that is this much longer than average.")
)
OVERRIDE_RIVAL = _add(
    "override_rival", -0.13, -10, 10, _("Override a rival with a suit this much longer than theirs.")
)
OVERRIDE_PARTNER = _add("override_partner", 1.8, -10, 10, _("The same against your own side."))
NO_TRUMP_EDGE = _add(
    "no_trump_edge", -2.2, -10, 10, _("No-trump counts as a suit this much longer than average.")
)

SIDE_TOP = _add("side_top", 6.0, 0, 40, _("The worth of a side card that no unseen card of its suit beats."))
SIDE_HIGH = _add(
    "side_high", 2.9, 0, 40, _("Of any other, before it is divided by the unseen cards above it.")
)
SHORT_SUIT = _add("short_suit", 7.0, 0, 20, _("Taken off a side card, divided by the length of its suit."))
TRUMP_BASE = _add("trump_base", 1.9, 0, 40, _("The worth of any trump."))
TRUMP_TOP = _add("trump_top", 18.0, 0, 40, _("Added for a trump that no unseen card beats."))
TRUMP_FADE = _add("trump_fade", 0.8, 0, 2, _("How fast that fades with each unseen trump above it."))
PAIR_BASE = _add("pair_base", 0.5, 0, 40, _("Added for any pair."))
PAIR_TOP = _add(
    "pair_top", 14.0, 0, 40, _("Added for a top pair, and divided by the unseen pairs above others.")
)
TRUMP_PAIR = _add("trump_pair", 1.5, 0, 40, _("Added for a pair of trumps."))
KITTY_FIGHT = _add(
    "kitty_fight", 2.8, 0, 10, _("Added to high trumps for each point buried, over the cards left.")
)
KITTY_GUESS = _add(
    "kitty_guess", 1.0, 0, 3, _("A hidden kitty is taken to hold this much of its share of points.")
)

BURY_VOID = _add("bury_void", 20.0, 0, 40, _("The gain from burying all of a side suit but its top cards."))
BURY_POINTS = _add("bury_points", 3.3, -5, 5, _("The cost of each point buried, with no trumps."))
BURY_BOLDNESS = _add("bury_boldness", 0.21, 0, 1, _("Each trump held lowers that cost by this much."))

VOID_FEAR = _add("void_fear", 0.01, 0, 1, _("The chance of a void that counting the cards does not show."))
PARTNER_HELP = _add("partner_help", 1.0, 0, 1, _("How far to count on a partner who has yet to play."))
HELD_POINTS = _add("held_points", 0.12, -1, 1, _("The worth of each point kept in the hand."))
LATER_POINTS = _add("later_points", 3.9, 0, 20, _("The points expected with each card still to be played."))
TEMPO = _add("tempo", 1.1, 0, 40, _("The worth of the lead to your side."))
TEMPO_PER_WINNER = _add(
    "tempo_per_winner", 0.08, 0, 20, _("Added for each top side card that you could then lead.")
)

LEAD_STAKE = _add("lead_stake", 7.0, 0, 40, _("The points expected in a trick for each card led."))
LEAD_TEMPO = _add("lead_tempo", 1.9, 0, 40, _("The worth of keeping the lead."))
LEAD_SIDE_COST = _add(
    "lead_side_cost", 0.02, 0, 3, _("The share of side cards' worth that leading them costs.")
)
LEAD_TRUMP_COST = _add("lead_trump_cost", 1.2, 0, 3, _("The same for trumps."))
LEAD_PAIR = _add("lead_pair", 3.3, -20, 20, _("The gain from each pair led, which draws the others' pairs."))
DRAW_TRUMPS = _add("draw_trumps", 2.4, -20, 20, _("The gain from leading a trump."))
DRAW_EDGE = _add("draw_edge", 1.1, -5, 5, _("Added for each trump held beyond an even share."))
DRAW_DEFENDING = _add("draw_defending", -0.6, -20, 20, _("Added on the banker's side."))
LEAD_SHORT = _add(
    "lead_short", 9.0, -20, 20, _("The gain from a side lead, divided by the cards it leaves there.")
)

# These are off in `rule`, and are there for tuning.
DECIDING_TRICK = _add(
    "deciding_trick", 0.0, 0, 60, _("Added to a trick whose points would win for the attackers.")
)
TAKE_SECOND = _add("take_second", 0.0, -20, 20, _("The gain from getting ahead in second seat."))
TAKE_THIRD = _add("take_third", 0.0, -20, 20, _("The same in third seat."))
RUFF = _add("ruff", 0.0, -20, 20, _("The gain from getting ahead with a ruff."))
OVER_PARTNER = _add("over_partner", 0.0, -20, 20, _("The gain from taking a trick off your partner."))
LEAD_POINTS = _add("lead_points", 0.0, -3, 3, _("The gain from each point led."))
LEAD_UNSEEN = _add(
    "lead_unseen", 0.0, -2, 2, _("The gain from a side lead for each unseen card of its suit.")
)
LEAD_TO_VOID = _add(
    "lead_to_void", 0.0, -20, 20, _("The gain from leading a suit that your partner is out of.")
)
