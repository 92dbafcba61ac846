"""What players remember of each seat's turns: its cards, its passes, its leads and its bombs."""

from paiju.games.climbing.core.cards import card, count_of
from paiju.games.climbing.core.moves import NO_SHAPE
from paiju.games.climbing.core.partners import team_of
from paiju.games.climbing.core.state import LAST_BY, LAST_SHAPE, PHASE, PLAYING, TURN
from paiju.games.guandan.core.cards import RANKS, by_rank, by_strength
from paiju.games.guandan.core.constants import SEATS
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import BOMB4, cards_of, is_bomb, kind_of, rank_of, shape_of
from paiju.games.guandan.core.state import level_of
from paiju.games.kernel import Move, State
from paiju.games.runtime.jit import compiled, implements
from paiju.heuristics.learned import features
from paiju.heuristics.learned.features import MEMORY_WORDS, Memory

(
    PLAYED,  # By seat, like all of these: its cards, by strength.
    PASSED,  # Read by `passed_on`.
    LAST_LED,  # The `sort_of` its last lead.
    SORTS_LED,  # A bit for the sort of each of its leads.
    BOMBS,  # How many it has played.
) = range(0, MEMORY_WORDS, SEATS)
SORTS = BOMB4 + 1


@compiled
def sort_of(shape: int) -> int:
    """The kind, with all bombs as one."""
    return min(kind_of(shape), BOMB4)


@compiled
def passed_on(memory: Memory, seat: int, sort: int) -> int:
    """RANKS less the lowest rank of a rival's play of that sort on which the seat passed; or 0."""
    return count_of(memory[PASSED + seat], sort)


@implements(features.remember, GuandanRules)
def remember(rules: GuandanRules, view: State, move: Move, memory: Memory) -> None:
    if view[PHASE] != PLAYING:
        return
    seat, shape, to_beat = view[TURN], shape_of(move), view[LAST_SHAPE]
    if shape != NO_SHAPE:
        memory[PLAYED + seat] += by_strength(by_rank(cards_of(move)), level_of(view))
        memory[BOMBS + seat] += is_bomb(shape)
        if to_beat == NO_SHAPE:
            memory[LAST_LED + seat] = sort_of(shape)
            memory[SORTS_LED + seat] |= 1 << sort_of(shape)
    elif team_of(seat) != team_of(view[LAST_BY]) and not is_bomb(to_beat):
        sort = sort_of(to_beat)
        memory[PASSED + seat] += max(RANKS - rank_of(to_beat) - passed_on(memory, seat, sort), 0) * card(sort)
