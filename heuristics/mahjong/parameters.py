"""Every number in the rules of thumb. The usual win is worth about 1."""

from paiju.games.text.messages import _
from paiju.heuristics.parameters import ParameterList

PARAMETERS = ParameterList()
_add = PARAMETERS.add

DECAY = _add("decay", 0.4, 0.02, 1, _("What is left of a plan's worth for each further tile that it lacks."))
HASTE = _add("haste", 3.0, 0, 30, _("That decay is halved when so many draws are left."))
WIDTH = _add(
    "width", 8.0, 0.5, 60, _("The live tiles, for each tile lacking, that give half a plan's worth.")
)
PUNG_TILES = _add("pung_tiles", 0.7, 0, 5, _("Added to each live tile that could be claimed for a pung."))
FOCUS = _add("focus", 0.25, 0.02, 1, _("A plan is dropped below this share of the best plan's worth."))

ANY_SETS = _add("any_sets", 1.0, 0, 10, _("The worth of four sets and a pair, with no pattern."))
PUNGS = _add("pungs", 1.0, 0, 10, _("The worth of all pungs."))
PAIRS = _add("pairs", 1.0, 0, 10, _("The worth of seven pairs."))
FLUSH = _add("flush", 1.5, 0, 10, _("The worth of a full flush."))
HALF_FLUSH = _add("half_flush", 1.0, 0, 10, _("The worth of a half flush."))
RARE = _add("rare", 1.0, 0, 10, _("The worth of orphans, knitted tiles, all 258 or all honours."))
CHOWS = _add("chows", 1.0, 0, 10, _("MCR: the worth of three chows that make 8 fan or more."))
SHIFTED_CHOWS = _add("shifted_chows", 0.7, 0, 10, _("MCR: the worth of mixed shifted chows."))
RANGE = _add("range", 1.0, 0, 10, _("MCR: the worth of the upper four, the lower four, or reversible tiles."))
ALL_TYPES = _add("all_types", 0.7, 0, 10, _("MCR: the worth of all types."))
SMALL_WIN = _add(
    "plain", 1.0, 0, 10, _("Wuhan: the worth of a plain hand that reaches the minimum on any discard.")
)
SHORTFALL = _add("shortfall", 0.5, 0, 1, _("Wuhan: what is left of that for each doubling that it is short."))
DOUBLING = _add(
    "doubling", 1.2, 0.5, 3, _("Wuhan: what each of your own doublings multiplies a hand's worth by.")
)

READY = _add("ready", 1.0, 0, 10, _("The weight of what a ready hand's waits really pay."))
UNPROVED = _add("unproved", 0.4, 0, 1, _("What is left of a plan's own worth beside that."))
GREED = _add("greed", 0.6, 0, 1.5, _("A gain counts as its size to this power."))
DRAW_ONLY = _add("draw_only", 0.3, 0, 1, _("The weight of a wait that wins only when it is drawn."))

CONCEALED = _add("concealed", 1.0, 0.1, 3, _("What a hand's worth is multiplied by until it is opened."))
CLAIM = _add("claim", 0.8, 0, 3, _("What the worth after a chow or a pung is multiplied by."))
KONG = _add("kong", 1.4, 0, 5, _("The same after a kong, which brings a draw."))
EXCHANGE = _add("exchange", 1.3, 1, 5, _("Two players: the same after setting a tile aside."))
DECLARE_LIVE = _add("declare_live", 1, 0, 12, _("Declare ready with at least this many live tiles."))

DANGER = _add("danger", 1.0, 0, 20, _("The cost of dealing in."))
THREAT_TURNS = _add(
    "threat_turns", 0.04, 0, 0.3, _("Each of a rival's turns adds this chance of being ready.")
)
THREAT_MELDS = _add("threat_melds", 0.12, 0, 0.5, _("Each of its melds adds this."))
OWN_DISCARD = _add("own_discard", 0.4, 0, 1, _("What is left of the risk for a kind that it has discarded."))
