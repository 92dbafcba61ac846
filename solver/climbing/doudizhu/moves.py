"""The moves to try in the classic games: none that spends a higher card where a lower one would do.

A rank is *loose* if it is in no chain of the hand. It can then only be played on its own or as a kicker,
and a higher rank can stand in for it in every such play. The rivals have no more answers to that play.
A teammate has the same answers, if it holds nothing above the lower rank and up to the higher. So under
that condition a seat loses nothing by keeping the higher. It remains for the two moves to be alike now:
as kickers they are, and as bodies if no rival can answer the lower but not the higher.
"""

from paiju.games import kernel
from paiju.games.climbing.core.cards import JOKERS, at_least, card, exactly, whole_ranks
from paiju.games.climbing.core.movegen import answer_starts
from paiju.games.climbing.core.moves import (
    BOMB,
    KICKER_WIDTH,
    KICKERS,
    NO_SHAPE,
    PASS_MOVE,
    WIDTH,
    kind_of,
    length_of,
    rank_of,
)
from paiju.games.climbing.core.state import HAND, LAST_SHAPE, LIVE, PHASE, PLAYING, TURN
from paiju.games.climbing.core.tricks import own_hand
from paiju.games.climbing.doudizhu.core.rules import CLASSIC_SEATS, DISTINCT, ClassicRules, Rules
from paiju.games.climbing.doudizhu.core.state import LANDLORD
from paiju.games.kernel import Move, MoveList, State
from paiju.games.runtime.bits import lowest_bit
from paiju.games.runtime.jit import compiled, implements
from paiju.heuristics.climbing.doudizhu.hand import bombs_in
from paiju.heuristics.climbing.hand import rival_cards
from paiju.solver import hooks
from paiju.solver.climbing.doudizhu.keys import links_in
from paiju.solver.climbing.ranks import has_lower

_FEW_MOVES = 2


@compiled
def _stand_ins(rules: Rules, hand: int, loose: int, width: int) -> int:
    """The ranks that can take the place of a loose one in any play, when `width` of their cards are kept."""
    if width == 1:
        # The two cards of a pair can be kickers together, unless the rules want kickers to differ.
        return exactly(hand, 1) | (exactly(hand, 2) if rules.kickers != DISTINCT else 0)
    # A triple next to a plane may not be its kickers.
    return exactly(hand if width == 2 else loose, width)


@compiled
def _spends_the_higher(
    rules: Rules, move: Move, hand: int, loose: int, rivals: int, mate: int, legal: int
) -> bool:
    cards, shape = move
    kind, spare = kind_of(shape), loose & ~whole_ranks(at_least(cards, 1))
    if KICKERS[kind]:
        width = KICKER_WIDTH[kind]
        spent = _stand_ins(rules, hand, loose, width) & exactly(cards, width)
        while spent:
            if has_lower(lowest_bit(spent), exactly(spare, width), mate):
                return True
            spent &= spent - 1
    width, body = WIDTH[kind], card(rank_of(shape))
    if length_of(shape) != 1 or kind >= BOMB or _stand_ins(rules, hand, loose, width) & body == 0:
        return False
    return has_lower(body, exactly(spare, width) & legal, mate | at_least(rivals, width))


@implements(hooks.list_moves, ClassicRules)
def list_moves(rules: Rules, state: State, merged: bool, moves: MoveList) -> int:
    count = kernel.list_moves(rules, state, moves)
    if not merged or count <= _FEW_MOVES or count > len(moves):
        return count
    held, seat, to_beat = own_hand(state), state[TURN], state[LAST_SHAPE]
    hand, links = held - (JOKERS if held & JOKERS == JOKERS else 0), links_in(held)
    loose, rivals = hand & ~whole_ranks(links | links * card(1)), rival_cards(rules, state, seat)
    has_mate = rules.seats == CLASSIC_SEATS and seat != state[LANDLORD]
    mate = at_least(state[LIVE] - held - state[HAND + state[LANDLORD]], 1) if has_mate else 0
    legal, listed = -card(rank_of(to_beat) + 1 if to_beat != NO_SHAPE else 0), 0
    for index in range(count):
        move = kernel.move_at(moves, index)
        if not _spends_the_higher(rules, move, hand, loose, rivals, mate, legal):
            listed = kernel.add_move(moves, listed, move)
    return listed


@implements(hooks.skip_forced_turns, ClassicRules)
def skip_forced_turns(rules: Rules, state: State) -> int:
    turns = 0
    while state[PHASE] == PLAYING and state[LAST_SHAPE] != NO_SHAPE:
        if answer_starts(own_hand(state), state[LAST_SHAPE]) or bombs_in(rules, own_hand(state)):
            break
        kernel.apply(rules, state, PASS_MOVE)
        turns += 1
    return turns
