"""What to try first: a weighted sum of facts about the move, the hand that it leaves and the points at stake.

Of two partners, the one nearer to going out is the *runner*, and the other is its *helper*.
"""

from typing import NamedTuple

from paiju.games import kernel
from paiju.games.climbing.core.cards import at_least, exactly, size, without_ranks
from paiju.games.climbing.core.moves import NO_SHAPE, WIDTH, kind_of
from paiju.games.climbing.core.partners import partner_of, team_of
from paiju.games.climbing.core.state import HAND, LAST_BY, LAST_CARDS, LAST_SHAPE, TEAMS, TURN
from paiju.games.climbing.core.tricks import next_seat, own_hand, steps_to
from paiju.games.climbing.paoyao.core.bombs import FEWEST_ALIKE
from paiju.games.climbing.paoyao.core.constants import SEATS
from paiju.games.climbing.paoyao.core.rules import POINTS_STEP, SHORTEST_RUN, PaoyaoRules, points_in
from paiju.games.climbing.paoyao.core.state import BANKED, FIRST_OUT, TRICK
from paiju.games.kernel import NOBODY, Move, MoveList, State
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.solver import hooks
from paiju.solver.climbing.facts import Pass, Play, Table, pass_facts, play_facts
from paiju.solver.climbing.outlook import Outlook, distance, outlook_of
from paiju.solver.climbing.paoyao import fitted
from paiju.solver.climbing.paoyao.hands import answers_to, split_off_bombs, team_strength
from paiju.solver.climbing.races import Strength, measure
from paiju.solver.climbing.ranks import above_top, below_top, take_chains
from paiju.solver.hooks import Numbers
from paiju.solver.weights import by_role, weighed

_RUNNER, _HELPER, _BEHIND = 0, 3, 6
"""The first role of each. It leads; in the next it follows a rival, and in the one after that the partner."""
_FAR = 1 << 10


class Stakes(NamedTuple):
    """Points are counted in fives. A pass has these facts too."""

    goes_out: int
    points: int
    trick_when_held: int
    """The trick's points, if no rival can answer in kind."""
    trick_when_taken: int
    """Those points, if instead the team has the highest answer."""
    reaches_target: int
    gives_target: int
    """Whether the rivals can take the trick, and reach a target with it."""
    next_answers: int
    """Whether the next seat, a rival, can answer in kind."""
    next_sheds: int
    third_answers: int
    third_sheds: int
    rival_goes_out: int
    mate_goes_out: int
    points_in_losers: int


_OUTLOOK, _PLAY = by_role(Outlook, **fitted.OUTLOOK), by_role(Play, **fitted.PLAY)
_PASS, _STAKES = by_role(Pass, **fitted.PASS), by_role(Stakes, **fitted.STAKES)


@compiled
def _outlook(rules: PaoyaoRules, hand: int, rivals: Strength) -> Outlook:
    jokers, yao, rest = split_off_bombs(rules, hand)
    alike = at_least(rest, FEWEST_ALIKE)
    chains, loose = take_chains(without_ranks(rest, alike), rules.run_ranks, SHORTEST_RUN)
    groups = measure(exactly(loose, 1), exactly(loose, 2), 0, rivals)
    bombs = count_bits(alike) + (jokers != 0) + (yao != 0)
    return outlook_of(groups, loose, chains + count_bits(at_least(loose, 1)), 0, bombs, 0)


@compiled
def _distance(rules: PaoyaoRules, hand: int, rivals: Strength) -> int:
    return distance(_outlook(rules, hand, rivals)) if hand else _FAR


@compiled
def _target(rules: PaoyaoRules, state: State, team: int) -> int:
    """The points that the team has yet to bank for its nearest target that it has not passed."""
    banked, first = state[BANKED + team], state[FIRST_OUT]
    may_be_first = first == NOBODY or team_of(first) == team
    is_short = may_be_first and banked < rules.first_out_target
    return int((rules.first_out_target if is_short else rules.points_target) - banked)


@compiled
def _look_around(rules: PaoyaoRules, state: State) -> Table:
    seat, rival = state[TURN], next_seat(rules, state[TURN])
    ours, rivals = team_strength(rules, state, seat), team_strength(rules, state, rival)
    own, mates = (
        _distance(rules, own_hand(state), rivals),
        _distance(rules, state[HAND + partner_of(seat)], rivals),
    )
    near, far = (
        _distance(rules, state[HAND + rival], ours),
        _distance(rules, state[HAND + partner_of(rival)], ours),
    )
    follows = 0 if state[LAST_SHAPE] == NO_SHAPE else 2 if state[LAST_BY] == partner_of(seat) else 1
    role = _RUNNER if own <= mates else _HELPER
    if state[BANKED + team_of(seat)] < rules.first_out_target and mates != _FAR:
        role = _BEHIND
    mate = seat if mates == _FAR else partner_of(seat)
    return Table(
        role + follows,
        rivals,
        rival if near <= far else partner_of(rival),
        min(near, far),
        mate,
        own if mates == _FAR else mates,
        state[HAND + partner_of(seat)],
    )


@compiled
def _stakes(rules: PaoyaoRules, state: State, table: Table, move: Move) -> Stakes:
    seat, rest, is_pass = state[TURN], own_hand(state) - move[0], move[1] == NO_SHAPE
    cards, shape = (state[LAST_CARDS], state[LAST_SHAPE]) if is_pass else move
    left = steps_to(rules, seat, state[LAST_BY]) if is_pass else SEATS
    rival, width = next_seat(rules, seat), WIDTH[kind_of(shape)]
    second, third = state[HAND + rival] * (left > 1), state[HAND + partner_of(rival)] * (left == SEATS)
    mate = table.mates_cards * (left > TEAMS)
    by_next, by_third = answers_to(rules, second, 0, shape), answers_to(rules, third, 0, shape)
    by_mate, answers = answers_to(rules, mate, 0, shape), by_next | by_third
    ours = by_mate | (0 if is_pass else answers_to(rules, rest, 0, shape))
    is_held = (answers == 0) & (left & 1 == 0)
    is_taken = (not is_held) & (above_top(ours, answers) != 0)
    points, count = points_in(rules, move[0]), size(cards)
    trick = state[TRICK] + points
    return Stakes(
        int(rest == 0),
        points // POINTS_STEP,
        trick // POINTS_STEP * is_held,
        trick // POINTS_STEP * is_taken,
        int((trick >= _target(rules, state, team_of(seat))) & (is_held | is_taken)),
        int((trick >= _target(rules, state, team_of(rival))) & (not (is_held | is_taken))),
        int(by_next != 0),
        int(below_top(by_next & exactly(second, width), by_next) != 0),
        int(by_third != 0),
        int(below_top(by_third & exactly(third, width), by_third) != 0),
        int((by_next != 0) & (size(second) == count) | (by_third != 0) & (size(third) == count)),
        int((by_mate != 0) & (size(mate) == count)),
        points_in(rules, below_top(exactly(rest, 1), table.rivals.singles)) // POINTS_STEP,
    )


@compiled
def _priority(rules: PaoyaoRules, state: State, table: Table, move: Move) -> int:
    outlook = _outlook(rules, own_hand(state) - move[0], table.rivals)
    merit = weighed(outlook, _OUTLOOK, table.role) + weighed(
        _stakes(rules, state, table, move), _STAKES, table.role
    )
    if move[1] == NO_SHAPE:
        return merit + weighed(pass_facts(rules, state, table), _PASS, table.role)
    return merit + weighed(play_facts(state, table, move, outlook), _PLAY, table.role)


@implements(hooks.rate_moves, PaoyaoRules)
@subroutine
def rate_moves(rules: PaoyaoRules, state: State, moves: MoveList, priorities: Numbers) -> None:
    table = _look_around(rules, state)
    for index in range(len(moves)):
        priorities[index] = _priority(rules, state, table, kernel.move_at(moves, index))


@implements(hooks.move_priority, PaoyaoRules)
def move_priority(rules: PaoyaoRules, state: State, move: Move) -> int:
    return _priority(rules, state, _look_around(rules, state), move)
