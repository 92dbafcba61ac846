"""Shengji behind the `Game` interface."""

from collections.abc import Mapping
from typing import Any

from paiju.games.errors import InputError
from paiju.games.game import Game
from paiju.games.kernel import NOBODY, State
from paiju.games.shengji.core import constants, movegen  # noqa: F401
from paiju.games.shengji.core.constants import DECLARER_BANKS
from paiju.games.shengji.core.rules import CUT_TO_SHAPE, HAND_SIZE, OWN_SHAPE, PAIR_ONLY, SEATS, TEAMS, Rules
from paiju.games.shengji.core.state import STATE_SIZE
from paiju.games.shengji.encoding import ENCODING
from paiju.games.shengji.hidden import sampler
from paiju.games.shengji.insights import ShengjiInsights
from paiju.games.shengji.match_rules import ShengjiMatchRules
from paiju.games.shengji.notation import ShengjiNotation
from paiju.games.shengji.reader import ShengjiReader
from paiju.games.shengji.scene import ShengjiScenery
from paiju.games.shengji.text.operations import ShengjiOperations
from paiju.games.spec import GameSpec
from paiju.games.text.messages import _
from paiju.games.two_decks.constants import LEVELS

# `movegen` is imported for the kernel functions that it registers.

_MOST_DECLARATIONS = 4
_UNCAPPED = 1 << 30


def make_rules(options: Mapping[str, Any]) -> Rules:
    by_shape = CUT_TO_SHAPE if options["trump_pair_beats_any_two"] else OWN_SHAPE
    return Rules(
        level=LEVELS.index(options["level"]),
        banker=NOBODY if options["banker"] == DECLARER_BANKS else int(options["banker"]),
        declare_timing=constants.DECLARE_TIMINGS.index(options["declare_timing"]),
        override=constants.OVERRIDERS.index(options["override"]),
        self_override=int(options["self_override"]),
        no_declare=constants.NO_DECLARE_RULES.index(options["no_declare"]),
        tractor_follow=constants.TRACTOR_FOLLOWS.index(options["tractor_follow"]),
        throw_check=constants.THROW_CHECKS.index(options["throw_check"]),
        throw_penalty=constants.THROW_PENALTIES.index(options["throw_penalty"]),
        ruff=PAIR_ONLY if options["ruff_check"] == "pair_only" else by_shape,
        kitty_multiplier=constants.KITTY_MULTIPLIERS.index(options["kitty_multiplier"]),
        max_gain=_UNCAPPED if options["max_gain"] == constants.NO_CAP else int(options["max_gain"]),
        level_tractors=int(options["level_tractors"]),
    )


class Shengji(Game):
    rules: Rules
    seats = SEATS
    state_size = STATE_SIZE
    max_moves = 512
    # A turn for each card dealt and played, a round of asking around each declaration, and the burial.
    max_turns = SEATS * (2 * HAND_SIZE + _MOST_DECLARATIONS + 1) + 2

    def __init__(self, spec: GameSpec, options: dict[str, Any]) -> None:
        super().__init__(spec, options)
        if LEVELS[-1] not in options["must_play"]:
            raise InputError(
                _("must_play has to include A, at which the match is won, as in must_play=5,T,K,A.")
            )
        self.rules = make_rules(options)
        self.fixed_sides = tuple((seat - max(self.rules.banker, 0)) % TEAMS for seat in range(SEATS))
        self.notation = ShengjiNotation(self)
        self.reader = ShengjiReader(self)
        self.insights = ShengjiInsights(self)
        self.scenery = ShengjiScenery(self)
        self.encoding = ENCODING
        self.match_rules = ShengjiMatchRules(self)
        self.operations = ShengjiOperations(self.rules, options["must_play"]).by_name()

    def worlds(self, view: State, limit: int) -> list[State] | None:
        return sampler.list_worlds(view, limit)
