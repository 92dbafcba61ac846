"""What Paoyao adds to a climbing game's table: the teams and their points."""

from collections.abc import Sequence

from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.climbing.core.partners import partner_of, team_of
from paiju.games.climbing.core.state import COUNT, OVER, PHASE, TEAMS
from paiju.games.climbing.paoyao.core.constants import HEAVY_SNOW, LIGHT_SNOW
from paiju.games.climbing.paoyao.core.scoring import losers_points, stake_at
from paiju.games.climbing.paoyao.core.state import BANKED, FIRST_OUT, TRICK, WINNER
from paiju.games.climbing.scene import ClimbingScenery
from paiju.games.kernel import NOBODY, State
from paiju.games.scene import Fact, Seat, Step
from paiju.games.text.messages import _

_SNOW = {LIGHT_SNOW: _("light snow"), HEAVY_SNOW: _("heavy snow")}


def _members(team: int) -> str:
    return _("Seats {seat} and {partner}", seat=team, partner=partner_of(team))


def _points(view: State) -> list[Fact]:
    return [Fact(_members(team), _("{points} points", points=view[BANKED + team])) for team in range(TEAMS)]


class PaoyaoScenery(ClimbingScenery):
    def _seat(self, view: State, seat: int, onlooker: int) -> Seat:
        role = "partner" if seat == partner_of(onlooker) else ""
        return Seat(int(view[COUNT + seat]), role, [_("first out")] if seat == view[FIRST_OUT] else [])

    def _facts(self, view: State, steps: Sequence[Step]) -> list[Fact]:
        facts = [*_points(view), Fact("trick", _("{points} points", points=view[TRICK]))]
        if view[WINNER] != NOBODY and view[PHASE] != OVER:
            facts.append(Fact(_("{team} have won, and play on for snow.", team=_members(view[WINNER]))))
        return facts

    def _way_of_winning(self, end: State, steps: Sequence[Step]) -> Fact:
        """As things stood when the winner was fixed. Points and first out may both have come since."""
        before, move, after = next(
            (step for step in steps if step.after[WINNER] != NOBODY), Step(end, PASS_MOVE, end)
        )
        rules, team, first = self.rules, int(end[WINNER]), int(after[FIRST_OUT])
        # Only a pass closes a trick. The one that a last play leaves open is banked after the verdict.
        points = (after if move == PASS_MOVE else before)[BANKED + team]
        if first != NOBODY and team_of(first) == team and points >= rules.first_out_target:
            return Fact(_("Points needed when first out"), str(rules.first_out_target))
        if points >= rules.points_target:
            return Fact(_("Points needed"), str(rules.points_target))
        return Fact(_("Both partners are out."))

    def _bill(self, end: State, steps: Sequence[Step]) -> list[Fact]:
        stake = stake_at(self.rules, losers_points(end))
        return [
            Fact(_("{team} win.", team=_members(end[WINNER]))),
            *_points(end),
            self._way_of_winning(end, steps),
            *([Fact(_SNOW[stake], f"×{stake}")] if stake in _SNOW else []),
            Fact(_("Each loser pays"), str(stake)),
        ]
