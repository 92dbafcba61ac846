"""What to try first in the classic games: moves that leave a tidy hand and keep the lead on their side."""

from paiju.games.climbing.core.cards import highest_rank, over, size
from paiju.games.climbing.core.movegen import answer_starts
from paiju.games.climbing.core.moves import NO_SHAPE, body_of, is_bomb, rank_of
from paiju.games.climbing.core.state import HAND, LAST_BY, LAST_SHAPE, TURN
from paiju.games.climbing.core.tricks import next_seat, own_hand
from paiju.games.climbing.doudizhu.core.rules import ClassicRules, Rules
from paiju.games.climbing.doudizhu.core.state import LANDLORD
from paiju.games.kernel import Move, State
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, implements
from paiju.heuristics.climbing.doudizhu.hand import losers, split
from paiju.heuristics.climbing.doudizhu.rivals import is_rival
from paiju.heuristics.climbing.hand import rival_cards
from paiju.solver import hooks

# Fitted to the node counts of random endgames.
_GOING_OUT = 10_000
_PLAY_NEEDED, _LOSER, _CONTROL = -16, -40, 35
_PASS_TO_RIVAL, _TEAMMATE_CAN_ANSWER = -95, 40
_PASS_TO_TEAMMATE, _LANDLORD_CAN_ANSWER = 30, -40
_RANK, _KICKER_RANK, _BOMB, _CARD_LED = -4, -5, -10, 10
_UNANSWERED, _ANSWER, _WINS_BACK = 65, -2, 10


@implements(hooks.move_priority, ClassicRules)
def move_priority(rules: Rules, state: State, move: Move) -> int:
    (cards, shape), hand = move, own_hand(state)
    if cards == hand:
        return _GOING_OUT
    rivals = rival_cards(rules, state, state[TURN])
    needed, loose = split(rules, hand - cards)
    merit = needed * _PLAY_NEEDED + losers(rules, loose, rivals) * _LOSER
    merit += size(over(loose, highest_rank(rivals))) * _CONTROL
    if shape == NO_SHAPE:
        return merit + _pass_merit(rules, state)
    merit += rank_of(shape) * _RANK + highest_rank(cards - body_of(shape)) * _KICKER_RANK
    merit += is_bomb(shape) * _BOMB + (size(cards) * _CARD_LED if state[LAST_SHAPE] == NO_SHAPE else 0)
    answers = answer_starts(rivals, shape)
    if answers == 0:
        return merit + _UNANSWERED
    wins_back = highest_rank(answer_starts(hand - cards, shape)) >= highest_rank(answers)
    return merit + count_bits(answers) * _ANSWER + wins_back * _WINS_BACK


@compiled
def _pass_merit(rules: Rules, state: State) -> int:
    next_hand = state[HAND + next_seat(rules, state[TURN])]
    can_answer = (
        next_seat(rules, state[TURN]) != state[LAST_BY] and answer_starts(next_hand, state[LAST_SHAPE]) != 0
    )
    if not is_rival(rules, state, state[LAST_BY]):
        return _PASS_TO_TEAMMATE + can_answer * _LANDLORD_CAN_ANSWER
    return _PASS_TO_RIVAL + (can_answer and state[TURN] != state[LANDLORD]) * _TEAMMATE_CAN_ANSWER


@implements(hooks.situation, ClassicRules)
def situation(rules: Rules, state: State) -> int:
    """Killer moves would win here too, but by longer proofs."""
    return 0


@implements(hooks.looks_ahead, ClassicRules)
def looks_ahead(rules: Rules) -> bool:
    return True
