"""The numbers of a training run."""

from paiju.games.errors import InputError
from paiju.games.game import Game
from paiju.games.runtime.lanes import LANES
from paiju.games.text.messages import _
from paiju.games.text.values import read_fields
from paiju.heuristics.learned.weights import MAX_WIDTH
from paiju.heuristics.parameters import ParameterList
from paiju.heuristics.policies import profile_of

PARAMETERS = ParameterList()
_add = PARAMETERS.add

WIDTH = _add(
    "width", 256, LANES, MAX_WIDTH, _("Units in the first layer: a multiple of {lanes}.", lanes=LANES)
)
BATCH = _add("batch", 64, 1, 10_000, _("Games for each step of the optimiser."))
SHARD = _add("shard", 32, 1, 10_000, _("Games of a batch that one core or worker plays at a time."))
RATE = _add("rate", 0.002, 0, 0.1, _("The first learning rate."))
SETTLING = _add("settling", 200_000, 1, 10**12, _("The rate falls as 1 / sqrt(1 + games / settling)."))
DECAY = _add("decay", 0.01, 0, 10, _("Weight decay, in units of the learning rate."))
TRACE = _add(
    "trace", 0.5, 0, 1, _("The player's λ: 1 learns from results alone, 0 from the critic's next rating.")
)
CRITIC_TRACE = _add("critic_trace", 0.3, 0, 1, _("The critic's λ."))
COACHING = _add(
    "coaching", 6.0, 0, 100, _("How much the player learns from the critic's view of other moves.")
)
SCORE_LOSS = _add("score_loss", 0.25, 0, 10, _("The weight of errors in the score beside those in the win."))
EXPLORATION = _add("exploration", 0.08, 0, 1, _("The share of moves drawn evenly from the shortlist."))
SPREAD = _add("spread", 0.05, 0, 10, _("How far below the best a shortlisted move may well be rated."))
SCORE_GAMES = _add("score_games", 0.3, 0, 1, _("The share of games that are played for the score."))
FORGETTING = _add(
    "forgetting", 0.003, 0, 1, _("The chance at each turn that all earlier turns are forgotten.")
)
SPARRING = _add("sparring", 0.0, 0, 1, _("The share of games in which one side's rivals play as `rule`."))
LOOKAHEAD = _add(
    "lookahead", 0.0, 0, 1, _("The share of decisions whose shortlist is rolled out, as in the search.")
)
IMITATION = _add("imitation", 0, 0, 10**9, _("In this many first games, `rule` chooses the moves."))
SCORE_CLIP = _add(
    "score_clip", 4.0, 0.1, 1000, _("An error in the score counts as at most this many stakes.")
)
AVERAGING = _add(
    "averaging", 0.02, 0.001, 1, _("The saved weights are a mean over this last share of games.")
)
CONTRAST = _add(
    "contrast", 0.0, 0, 100, _("How much both networks learn from the gaps between those rollouts.")
)


def read_training_settings(game: Game, given: object, start_width: int | None) -> dict[str, float]:
    parameters = PARAMETERS.with_defaults(**profile_of(game).feature_set.training_defaults)
    named = read_fields("setting", given, [parameter.name for parameter in PARAMETERS])
    values = parameters.read({"width": start_width, **named} if start_width else named)
    if values["width"] % LANES:
        raise InputError(
            _("width must be a multiple of {lanes}, not {width}.", lanes=LANES, width=values["width"])
        )
    if start_width not in (None, values["width"]):
        raise InputError(
            _(
                "the starting weights have the width {width}. Leave the width out.",
                width=start_width,
            )
        )
    return values
