"""The moves to try: no single or pair where a lower one of as many points would do.

A rank is *loose* if it is in no run and no bomb of the hand. As many cards of a higher rank can stand in for
it in every later play. The rivals have no more answers to that play, and the partner has the same, if it
holds nothing above the lower rank and up to the higher. So the seat loses nothing by keeping the higher. The
two moves are alike now if no rival can answer the lower but not the higher.
"""

from paiju.games import kernel
from paiju.games.climbing.core.cards import ALL_RANKS, at_least, card, exactly, without_ranks
from paiju.games.climbing.core.moves import NO_SHAPE, PAIR, PASS_MOVE, SINGLE, WIDTH, kind_of, rank_of
from paiju.games.climbing.core.partners import partner_of
from paiju.games.climbing.core.state import HAND, LAST_SHAPE, PHASE, PLAYING, TURN
from paiju.games.climbing.core.tricks import next_seat, own_hand
from paiju.games.climbing.paoyao.core.rules import PaoyaoRules
from paiju.games.kernel import MoveList, State
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.solver import hooks
from paiju.solver.climbing.paoyao.hands import (
    answers_to,
    bomb_ranks,
    bomb_to_beat,
    links_in,
    point_ranks,
    strength_of,
)
from paiju.solver.climbing.paoyao.values import is_a_race
from paiju.solver.climbing.ranks import has_lower, linked_ranks

_FEW_MOVES = 2


@implements(hooks.skip_forced_turns, PaoyaoRules)
def skip_forced_turns(rules: PaoyaoRules, state: State) -> int:
    turns = 0
    while state[PHASE] == PLAYING and state[LAST_SHAPE] != NO_SHAPE:
        hand, shape = own_hand(state), state[LAST_SHAPE]
        if answers_to(rules, hand, 0, shape) or strength_of(rules, hand).top_bomb > bomb_to_beat(shape):
            break
        kernel.apply(rules, state, PASS_MOVE)
        turns += 1
    return turns


@compiled
def _worth_the_same(rank: int, five: int, tens: int) -> int:
    return tens if rank & tens else five if rank & five else ALL_RANKS - five - tens


@implements(hooks.list_moves, PaoyaoRules)
@subroutine
def list_moves(rules: PaoyaoRules, state: State, merged: bool, moves: MoveList) -> int:
    count = kernel.list_moves(rules, state, moves)
    if not merged or count < _FEW_MOVES or count > len(moves):
        return count
    hand, seat, to_beat = own_hand(state), state[TURN], state[LAST_SHAPE]
    loose = without_ranks(hand, linked_ranks(links_in(rules, hand)) | bomb_ranks(rules, hand))
    loose &= -card(rank_of(to_beat) + 1 if to_beat != NO_SHAPE else 0)
    partners, rival, listed = at_least(state[HAND + partner_of(seat)], 1), next_seat(rules, seat), 0
    five, tens = (0, 0) if is_a_race(rules, state) else point_ranks(rules)
    for index in range(count):
        move = kernel.move_at(moves, index)
        kind, rank = kind_of(move[1]), card(rank_of(move[1]))
        if SINGLE <= kind <= PAIR:
            rivals = at_least(state[HAND + rival], WIDTH[kind]) | at_least(
                state[HAND + partner_of(rival)], WIDTH[kind]
            )
            if has_lower(
                rank, exactly(loose, WIDTH[kind]) & _worth_the_same(rank, five, tens), partners | rivals
            ):
                continue
        listed = kernel.add_move(moves, listed, move)
    return listed
