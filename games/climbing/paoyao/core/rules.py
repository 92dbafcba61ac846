"""A rule set of Paoyao as compiled code reads it, and the fields of its state."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from paiju.games.climbing.core.cards import DECK, RANK_LETTERS, card, count_of, run, size, without_ranks
from paiju.games.climbing.core.state import SHARED_SIZE
from paiju.games.climbing.paoyao import RANDOM_SEAT, SEATS, TEAMS
from paiju.games.kernel import NOBODY
from paiju.games.runtime.jit import compiled

BANKED = SHARED_SIZE
"""By team."""
STATE_SIZE = BANKED + TEAMS + 4
(
    TRICK,  # the points in the open trick
    FIRST_LEADER,
    FIRST_OUT,  # a seat, or NOBODY
    WINNER,  # a team, or NOBODY; once it is fixed, play may go on for the stake
) = range(BANKED + TEAMS, STATE_SIZE)

SHORTEST_RUN = 3
_DECKS = 2
_THREE_HIGH = "456789TJQKA23BR"
_TO_FIVE, _TO_TEN, _TO_KING, _TO_ACE = (_THREE_HIGH.index(letter) for letter in "5TKA")
POINTS_STEP, _LARGE_POINTS = 5, 10


class PaoyaoRules(NamedTuple):
    seats: int
    deck: int
    most_cards: int
    """Those dealt to each seat."""
    four: int
    """Its rank, which depends on where the 3 is."""
    run_ranks: int
    longer_yao: int
    first_lead: int
    """A seat, or NOBODY to draw one."""
    partner_leads: int
    first_out_target: int
    points_target: int
    snow_limit: int
    """0 without snow."""

    @property
    def letters(self) -> str:
        return RANK_LETTERS if self.four else _THREE_HIGH

    @property
    def has_one_reading(self) -> bool:
        return True


def make_rules(options: Mapping[str, Any]) -> PaoyaoRules:
    four = int(options["threes"] == "low")
    removed = card(_THREE_HIGH.index("3")) if options["threes"] == "removed" else 0
    deck, lowest_in_runs = without_ranks(DECK * _DECKS, removed), four - options["threes_in_runs"]
    return PaoyaoRules(
        seats=SEATS,
        deck=deck,
        most_cards=size(deck) // SEATS,
        four=four,
        run_ranks=run(lowest_in_runs, four + _TO_ACE + 1 - lowest_in_runs),
        longer_yao=int(options["longer_yao"]),
        first_lead=NOBODY if options["first_lead"] == RANDOM_SEAT else int(options["first_lead"]),
        partner_leads=int(options["lead_after_out"] == "partner"),
        first_out_target=options["first_out_target"],
        points_target=options["points_target"],
        snow_limit=options["snow_limit"] if options["snow"] else 0,
    )


@compiled
def ace(rules: PaoyaoRules) -> int:
    return rules.four + _TO_ACE


@compiled
def points_in(rules: PaoyaoRules, cards: int) -> int:
    large = count_of(cards, rules.four + _TO_TEN) + count_of(cards, rules.four + _TO_KING)
    return POINTS_STEP * count_of(cards, rules.four + _TO_FIVE) + _LARGE_POINTS * large


@compiled
def team_of(seat: int) -> int:
    return seat & 1


@compiled
def partner_of(seat: int) -> int:
    return seat ^ TEAMS
