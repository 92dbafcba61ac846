"""Partition search: an entry matches on only the ranks that decided something, so it serves many positions.

Each answer comes with its *deciding* ranks, as bits that the game defines. It holds for any position of the
same shape in which those ranks lie as they do here. A game that `register`s gives a `hooks.position_key` of
three parts: a word for the shape of each of four hands, one for the ranks in each, and the bits those use.
"""

from paiju.games import kernel
from paiju.games.kernel import AnyRules, Move, State
from paiju.games.runtime import atomics
from paiju.games.runtime.bits import scatter, squeeze
from paiju.games.runtime.jit import compiled, game_function, implements
from paiju.solver import hooks, stack, transposition
from paiju.solver.hooks import OPEN, Key
from paiju.solver.stack import DECIDING, END, LAST_DECIDING, NEXT, NODES, NODES_BEFORE, TARGET, SolverBuffers
from paiju.solver.transposition import HIGHEST, LOWEST, MISSING, Table

_SHAPE_WORDS = 4
_BITS = 2 * _SHAPE_WORDS
KEY_WORDS = _BITS + 1
_WAYS = 8
"""All entries of one shape compete for one place, so it has more rows than usual."""
_NODES_PER_SEARCH = 2
"""Making a key and going through its rows is charged in nodes, at about its time."""


@game_function
def ranks_in_play(rules: AnyRules, state: State) -> int:
    """Their bits are in the order of those in the key's last word."""
    raise NotImplementedError


@game_function
def sure_answer(rules: AnyRules, state: State, needed: int) -> tuple[int, int]:
    """Like `hooks.quick_answer` in a tabled state, where that rests on ranks; and those ranks."""
    raise NotImplementedError


@game_function
def with_last_move(rules: AnyRules, child: State, deciding: int) -> int:
    """The deciding ranks before a move, from the state that it led to and the deciding ranks there."""
    raise NotImplementedError


@game_function
def with_unlisted_moves(rules: AnyRules, state: State, deciding: int) -> int:
    """Where every move fails: the deciding ranks with those that kept other moves off the list."""
    raise NotImplementedError


@game_function
def are_alike(rules: AnyRules, state: State, deciding: int, move: Move, other: Move) -> bool:
    """Whether the moves differ only in ranks that did not decide the first one's answer."""
    raise NotImplementedError


def register(rules_class: type) -> None:
    implements(stack.stored_answer, rules_class)(_stored_answer)
    implements(stack.store_answer, rules_class)(_store_answer)
    implements(stack.take_in, rules_class)(_take_in)
    implements(stack.bucket_shape, rules_class)(_bucket_shape)


def _bucket_shape(rules: AnyRules, key_words: int) -> tuple[int, int]:
    return _SHAPE_WORDS, _WAYS


@compiled
def _rows_for(work: SolverBuffers, key: Key) -> tuple[int, int]:
    """The first row that may hold the key, and the one after the last."""
    (words, tag), table = key, work.table
    work.progress[NODES] += _NODES_PER_SEARCH
    ways = min(_WAYS, len(table))
    first = transposition.hash_of(words[:_SHAPE_WORDS], tag) & (len(table) - ways)
    for row in range(first, first + ways):
        atomics.prefetch(table, row, KEY_WORDS)
    return first, first + ways


@compiled
def _read_match(table: Table, row: int, key: Key) -> tuple[int, int]:
    """The details of an entry that covers the key, or MISSING; and the bits that it matches on."""
    words, details = key[0], transposition.start_reading(table, row, key)
    if details == MISSING:
        return MISSING, 0
    bits, differences = int(table[row, _BITS]), 0
    for shape in range(_SHAPE_WORDS):
        ranks = _SHAPE_WORDS + shape
        differences |= table[row, shape] ^ words[shape] | (table[row, ranks] ^ words[ranks]) & bits
    is_match = differences == 0 and transposition.is_unchanged(table, row, key, details)
    return details if is_match else MISSING, bits


def _stored_answer(rules: AnyRules, work: SolverBuffers, state: State) -> int:
    if not hooks.is_tabled(rules, state):
        return OPEN
    needed = hooks.still_needed(rules, state, work.progress[TARGET])
    answer, deciding = sure_answer(rules, state, needed)
    if answer != OPEN:
        work.progress[LAST_DECIDING] = deciding
        return answer
    key = hooks.position_key(rules, state, needed)
    first, end = _rows_for(work, key)
    for row in range(first, end if transposition.can_hold(needed) else first):
        details, bits = _read_match(work.table, row, key)
        lower, upper = transposition.bounds_in(details)
        answer = OPEN if details == MISSING else transposition.answer_by(lower, upper, needed)
        if answer != OPEN:
            work.progress[LAST_DECIDING] = scatter(squeeze(bits, key[0][_BITS]), ranks_in_play(rules, state))
            return answer
    return OPEN


@compiled
def _row_to_write(work: SolverBuffers, key: Key) -> tuple[int, int, int]:
    """That of the same entry, with its bounds; or else the one that took the least work."""
    first, end = _rows_for(work, key)
    table, cheapest = work.table, first
    for row in range(first, end):
        details, bits = _read_match(table, row, key)
        if details != MISSING and bits == key[0][_BITS]:
            lower, upper = transposition.bounds_in(details)
            return row, lower, upper
        if transposition.effort_at(table, row) < transposition.effort_at(table, cheapest):
            cheapest = row
    return cheapest, LOWEST, HIGHEST


def _store_answer(rules: AnyRules, work: SolverBuffers, depth: int, answer: int) -> None:
    state, deciding = work.states[depth], int(work.frames[depth, DECIDING])
    if answer != hooks.wanted_answer(rules, state):
        deciding = with_unlisted_moves(rules, state, deciding)
    work.progress[LAST_DECIDING] = deciding
    needed = hooks.still_needed(rules, state, work.progress[TARGET])
    if hooks.is_tabled(rules, state) and transposition.can_hold(needed):
        words, tag = hooks.position_key(rules, state, needed)
        bits = scatter(squeeze(deciding, ranks_in_play(rules, state)), words[_BITS])
        key = words[:_BITS] + (bits,), tag  # noqa: RUF005
        row, lower, upper = _row_to_write(work, key)
        lower, upper = transposition.narrowed(lower, upper, needed, answer)
        nodes = work.progress[NODES] - work.frames[depth, NODES_BEFORE]
        transposition.write_row(work.table, row, key, lower, upper, nodes)


def _take_in(rules: AnyRules, work: SolverBuffers, depth: int, answer: int) -> None:
    state, frame = work.states[depth], work.frames[depth]
    deciding = with_last_move(rules, work.states[depth + 1], work.progress[LAST_DECIDING])
    if answer == hooks.wanted_answer(rules, state):
        frame[DECIDING] = deciding
        return
    frame[DECIDING] |= deciding
    failed = kernel.move_at(work.moves, frame[NEXT] - 1)
    for index in range(frame[END] - 1, frame[NEXT] - 1, -1):
        if are_alike(rules, state, deciding, failed, kernel.move_at(work.moves, index)):
            frame[END] -= 1
            kernel.add_move(work.moves, index, kernel.move_at(work.moves, frame[END]))
            work.priorities[index] = work.priorities[frame[END]]
