"""What Paoyao adds to an analysis: who may hold which kind of bomb."""

from collections.abc import Mapping

from paiju.games.climbing.core.cards import (
    BIG_JOKER,
    COPIES,
    SMALL_JOKER,
    at_least,
    count_of,
)
from paiju.games.climbing.insights import ClimbingInsights
from paiju.games.climbing.paoyao.core.bombs import FEWEST_FOURS, FEWEST_JOKERS
from paiju.games.climbing.paoyao.core.rules import PaoyaoRules, ace


class PaoyaoInsights(ClimbingInsights):
    rules: PaoyaoRules

    def _bomb_tests(self, hands: int, wild: int) -> Mapping[str, object]:
        return {
            "four+": at_least(hands, COPIES) != 0,
            "jokers": count_of(hands, SMALL_JOKER) + count_of(hands, BIG_JOKER) >= FEWEST_JOKERS,
            "yao": (count_of(hands, self.rules.four) >= FEWEST_FOURS)
            & (count_of(hands, ace(self.rules)) > 0),
        }
