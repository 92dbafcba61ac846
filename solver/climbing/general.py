"""The hooks that hold in every climbing game: they drop no move, and merge no positions."""

from paiju.games import kernel
from paiju.games.climbing.core.cards import size, wilds_in
from paiju.games.climbing.core.movegen import answer_starts
from paiju.games.climbing.core.moves import NO_SHAPE, SHAPE_BITS, is_bomb, rank_of
from paiju.games.climbing.core.state import (
    COUNT,
    HAND,
    LAST_BY,
    LAST_SHAPE,
    MOST_SEATS,
    PHASE,
    PLAYING,
    TURN,
    WILD,
)
from paiju.games.climbing.core.tricks import own_hand
from paiju.games.kernel import AnyRules, Move, State
from paiju.games.runtime.jit import compiled, implements
from paiju.games.runtime.rng import mix
from paiju.heuristics.climbing.hand import count_losers_and_winners, rival_cards
from paiju.heuristics.climbing.hooks import summarise_hand, top_bomb
from paiju.solver import hooks
from paiju.solver.hooks import Key

KEY_WORDS = MOST_SEATS + 1

_GOING_OUT = 10_000
_PLAY_NEEDED, _LOSER, _BOMB_KEPT, _WILD_KEPT, _RANK = -16, -40, 45, 50, -4
_PASS_TO_RIVAL, _PASS_TO_TEAMMATE, _UNANSWERED = -95, 30, 65


@compiled
def cards_to_solve(rules: AnyRules, state: State) -> int:
    cards = 0
    for seat in range(MOST_SEATS):
        cards += state[COUNT + seat]
    return cards if state[PHASE] == PLAYING else 0


@compiled
def key_with(state: State, facts: int) -> Key:
    """The hands and the trick, and a word for all else that the game's future hangs on."""
    seats = (state[LAST_BY] + 1) * MOST_SEATS + state[TURN]
    hands = state[HAND], state[HAND + 1], state[HAND + 2], state[HAND + 3]
    return (*hands, facts), seats << SHAPE_BITS | state[LAST_SHAPE]


@compiled
def situation(rules: AnyRules, state: State) -> int:
    """The mover's hand and the play to beat, whatever the others hold."""
    return mix(state[LAST_SHAPE] * MOST_SEATS + state[LAST_BY]) ^ own_hand(state)


@compiled
def move_priority(rules: AnyRules, state: State, move: Move) -> int:
    (cards, shape), seat, wild = move, state[TURN], state[WILD]
    rest, rivals = own_hand(state) - cards, rival_cards(rules, state, seat)
    if rest == 0:
        return _GOING_OUT
    left = summarise_hand(rules, rest, wild)
    merit = left.plays * _PLAY_NEEDED + count_losers_and_winners(left.loose, rivals)[0] * _LOSER
    merit += left.bombs * _BOMB_KEPT + size(wilds_in(rest, wild)) * _WILD_KEPT
    if shape == NO_SHAPE:
        return merit + (
            _PASS_TO_RIVAL if kernel.are_rivals(rules, state, seat, state[LAST_BY]) else _PASS_TO_TEAMMATE
        )
    is_answered = (
        top_bomb(rules, rivals, wild) > shape if is_bomb(shape) else answer_starts(rivals, shape) != 0
    )
    return merit + rank_of(shape) * _RANK + (0 if is_answered else _UNANSWERED)


def register(rules_class: type) -> None:
    """Make these hooks a game's own."""
    implements(hooks.cards_to_solve, rules_class)(cards_to_solve)
    implements(hooks.situation, rules_class)(situation)
    implements(hooks.move_priority, rules_class)(move_priority)
