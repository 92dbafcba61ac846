"""Mahjong behind the `Game` interface."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from paiju.games.game import Game
from paiju.games.kernel import NOBODY
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.rule_sets import RULE_SETS, RuleSet
from paiju.games.mahjong.basics.rules import Rules
from paiju.games.mahjong.basics.tiles import (
    EVERY_KIND,
    NO_TILE,
    NUMBERS,
    RED,
)
from paiju.games.mahjong.core import movegen  # noqa: F401
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.core.moves import (
    MOVE_ROWS,
    SPARE_ROWS,
)
from paiju.games.mahjong.encoding import encoding_for
from paiju.games.mahjong.hidden import sampler  # noqa: F401
from paiju.games.mahjong.insights import MahjongInsights
from paiju.games.mahjong.ledger_rules import MahjongLedgerRules
from paiju.games.mahjong.match_rules import MahjongMatchRules
from paiju.games.mahjong.notation import MahjongNotation
from paiju.games.mahjong.options import BALANCES, DUPLICATE, NO_WILD, RANDOM_DEALER
from paiju.games.mahjong.reader import MahjongReader
from paiju.games.mahjong.scene import MahjongScenery
from paiju.games.mahjong.text.operations import MahjongOperations
from paiju.games.mahjong.text.tiles import read_tile, read_wind
from paiju.games.spec import GameSpec

# `movegen` and `sampler` are imported for the kernel functions that they register.

_DUPLICATE_FORFEIT = 30
"""As on Botzone."""


def _make_rules(row: RuleSet, options: Mapping[str, Any]) -> Rules:
    seats = 3 if options.get("three_player") else row.seats
    kinds = NUMBERS | 1 << RED if options.get("tiles") == "112" else EVERY_KIND
    previous = options.get("previous_wild", NO_WILD)
    optional = {
        features.EXTRAS: options.get("extras"),
        features.CHIPS: options.get("settlement") == "simple",
        features.BANKROLL_CAP: options.get("bankroll_cap"),
        features.RED_KONG: options.get("red_kong"),
        features.OWN_WALLS: options.get(DUPLICATE),
    }
    kept = row.features & ~(features.FLOWERS if options.get(DUPLICATE) else 0)
    return Rules(
        rule_set=row.number,
        features=kept | sum(feature for feature, is_on in optional.items() if is_on),
        seats=seats,
        kinds=NUMBERS if options.get("three_player") else kinds,
        shapes=row.shapes,
        dealer=NOBODY if options["dealer"] == RANDOM_DEALER else int(options["dealer"]),
        step=seats - 1 if options.get("reverse") else 1,
        stake=options["stake"],
        minimum=options.get("minimum", 0),
        cap=options["cap"],
        round_wind=read_wind("round_wind", options.get("round_wind", "E")),
        previous_wild=NO_TILE if previous == NO_WILD else read_tile("previous_wild", previous),
        lucky_percent=options["lucky_percent"] if options.get("lucky_swaps") else 0,
        balances=tuple(options.get(name, 0) for name in BALANCES),
    )


class Mahjong(Game):
    rules: Rules
    state_size = at.STATE_SIZE
    # `rule` keeps a rating for each move, and its shortlist of plans, in the rows past the moves.
    max_moves = 2 * MOVE_ROWS + SPARE_ROWS
    # Each of 92 draws and 16 claims is followed by a discard, on which three seats may be asked.
    max_turns = 440

    def __init__(self, spec: GameSpec, options: dict[str, Any]) -> None:
        super().__init__(spec, options)
        self.rules = rules = _make_rules(RULE_SETS[spec.name.removeprefix("mahjong-")], options)
        self.seats, scoring = rules.seats, spec.scoring
        self.fixed_sides = (
            tuple(int(seat != max(rules.dealer, 0)) for seat in (0, 1)) if self.seats == 2 else None
        )
        self.scoring = replace(
            scoring,
            forfeit=(_DUPLICATE_FORFEIT if options.get(DUPLICATE) else scoring.forfeit) * rules.stake,
            match_forfeit=scoring.match_forfeit * rules.stake,
            stake=rules.stake,
        )
        self.notation = MahjongNotation(self)
        self.reader = MahjongReader(self)
        self.insights = MahjongInsights(self)
        self.scenery = MahjongScenery(self)
        self.encoding = encoding_for(self.rules)
        self.match_rules = MahjongMatchRules(self)
        self.ledger_rules = MahjongLedgerRules(self)
        self.operations = MahjongOperations(spec, rules).by_name()
