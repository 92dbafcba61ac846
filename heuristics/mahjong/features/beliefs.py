"""What a rival's melds, its discards in order and the tiles that it let pass tell of its hand."""

from paiju.games import kernel
from paiju.games.kernel import State
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.melds import CHOW, count_form, exposed_count, meld_count, melded_tiles
from paiju.games.mahjong.basics.rules import Rules, next_seat, uses
from paiju.games.mahjong.basics.tiles import (
    COPIES,
    EAST,
    HONOURS,
    KINDS,
    NOTHING,
    NUMBER_SUITS,
    RANKS,
    Tiles,
    count_of,
    each,
    has,
    kinds_in,
    only,
    size,
)
from paiju.games.mahjong.core.moves import DECLARE, DISCARD
from paiju.games.mahjong.core.state import (
    ACTING,
    AFTER_CLAIM,
    DISCARDS,
    EXCHANGED,
    EXCHANGING,
    INDICATOR,
    MELDS,
    PASSED,
    PHASE,
    PI,
    SOURCE,
    TURN,
    WILD,
    holding_of,
    must_be_ready,
    put_tiles,
    resting_count,
    tiles_at,
    unseen_by,
)
from paiju.games.mahjong.scoring.wuhan import doublings_for
from paiju.games.past import Past
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.heuristics.learned.beliefs import unseen as hooks
from paiju.heuristics.learned.beliefs.unseen import Unseen, add_holder, add_kind
from paiju.heuristics.learned.features import (
    BASE,
    FIRST_MOVE,
    FeatureMatrix,
    FeatureVector,
    Layout,
    mark,
    mark_at,
    mark_some,
    pair_up,
    start_vector,
)
from paiju.heuristics.mahjong.danger import copies_near, turns_taken, ways_to_wait
from paiju.heuristics.mahjong.features.layout import DOUBLINGS, FEW, MANY, MELD_COUNTS, ROUGH_WIDTHS, SOME
from paiju.heuristics.mahjong.features.rivals import (
    FITS,
    SAFETIES,
    discards_in_suit,
    fit_of,
    safety_of,
    wanted_kinds,
)
from paiju.heuristics.mahjong.features.scales import SORTS, logarithm, sort_of
from paiju.heuristics.mahjong.progress import needs_pattern

WHOLE_HAND = KINDS
"""Listed after the kinds of tile. Its outputs tell how far on the hand is."""

_TURNS, _RECALLED, _AGES = 24, 16, 6
_RELATIONS = 6
"""The same kind; one, two or more ranks away in its suit; two honours; the same rank in another suit."""
_SAME_SUIT, _BOTH_HONOURS, _SAME_RANK = range(FEW, _RELATIONS)

LAYOUT = Layout()
_add = LAYOUT.add

_STAGE = _add(_TURNS * MELD_COUNTS)  # the turns taken; melds
_MELDS = _add(MELD_COUNTS * MELD_COUNTS * 2)  # exposed melds; chows; declared
_OPTIONS = _add(2 * 2 * 2)  # a pattern is needed; three seats; the exchange is under way
_STAKE = _add(DOUBLINGS)  # doublings, or tiles exchanged
_HONOURS_GONE = _add(MANY * MANY)  # its discards of honours, and of others
_LATEST = _add(SORTS * _AGES * 2, _RECALLED, shared=True)  # each discard's sort and age; it followed a claim
_KNOWN_TURNS = _add(_RECALLED + 1)
# Of one kind.
_WHOLE = _add(FITS)  # the best fit of its melds with a suit
_KIND = _add(SORTS * COPIES * SAFETIES)  # sort; live copies
_SPECIAL = _add(SOME)  # wild, pi or bonus
_WAYS = _add(ROUGH_WIDTHS)
_FIT = _add(FITS * MELD_COUNTS * 2)  # last: is an honour
_SUIT_GONE = _add(MANY * SOME * 2)  # its discards of this suit, and of all; is an honour
_BESIDE_MELDS = _add(SOME * 2)  # ranks to the nearest melded tile of the suit; that rank is melded elsewhere
_WANTED = _add(SOME * MELD_COUNTS)  # by one melded chow, or by two
_GONE_NEAR = _add(SORTS * SOME)  # in any order: it has discarded a tile one rank away, or two
_DISCARD = _add(_RELATIONS * _AGES * SOME, _RECALLED, shared=True)  # last: how late in the hand
_LET_PASS = _add(FEW * SOME * 2, _RECALLED, shared=True)  # ranks away; age; it could have chowed


@implements(hooks.list_unseen, Rules)
def list_unseen(rules: Rules, unseen: Unseen) -> None:
    """A kind's place is its number."""
    view = unseen.known
    live = unseen_by(rules, view, view[TURN])
    for seat in range(rules.seats):
        add_holder(unseen, seat, 0 if seat == view[TURN] else resting_count(view, seat))
    for kind in range(KINDS):
        add_kind(unseen, kind, kind // RANKS, count_of(live, kind))
    add_kind(unseen, WHOLE_HAND, 0, 1)


@implements(hooks.forget_table, Rules)
def forget_table(rules: Rules, view: State) -> None:
    """Users often give the size of the wall, and not who discarded what."""
    for seat in range(rules.seats):
        put_tiles(view, DISCARDS, seat, NOTHING)
        view[PASSED + seat] = 0


@implements(hooks.describe_holder, Rules)
@subroutine
def describe_holder(
    rules: Rules, view: State, past: Past, unseen: Unseen, holder: int, matrix: FeatureMatrix
) -> None:
    seat = unseen.holders[holder]
    _mark_rival(matrix[BASE], rules, view, seat)
    _mark_latest(matrix[BASE], rules, view, past, seat)
    melds, live = view[MELDS + seat], unseen_by(rules, view, view[TURN])
    wanted = wanted_kinds(rules, melds, 1), wanted_kinds(rules, melds, 2)
    for kind in range(KINDS):
        vector = matrix[start_vector(matrix, kind)]
        _mark_kind(vector, rules, view, live, seat, kind)
        mark(
            vector,
            _WANTED,
            pair_up(has(wanted[0], kind) + 2 * has(wanted[1], kind), meld_count(melds), MELD_COUNTS),
        )
    mark(matrix[start_vector(matrix, WHOLE_HAND)], _WHOLE, fit_of(melds, EAST))
    _mark_turns(matrix, rules, past, seat)


@compiled
def _turns(rules: Rules, view: State) -> int:
    return max(int(turns_taken(rules, view)), 0)


@compiled
def _mark_rival(vector: FeatureVector, rules: Rules, view: State, seat: int) -> None:
    melds, discards = view[MELDS + seat], tiles_at(view, DISCARDS, seat)
    mark(vector, _STAGE, pair_up(min(_turns(rules, view), _TURNS - 1), meld_count(melds), MELD_COUNTS))
    made = pair_up(exposed_count(melds), count_form(melds, CHOW), MELD_COUNTS)
    mark(vector, _MELDS, pair_up(made, must_be_ready(view, seat), 2))
    options = pair_up(int(needs_pattern(rules)), rules.seats == FEW, 2)
    mark(vector, _OPTIONS, pair_up(options, view[PHASE] == EXCHANGING, 2))
    has_doublings = uses(rules, features.DOUBLINGS)
    mark(vector, _STAKE, doublings_for(holding_of(view, seat)) if has_doublings else view[EXCHANGED + seat])
    honours = size(only(discards, HONOURS))
    mark(vector, _HONOURS_GONE, pair_up(min(honours, MANY - 1), (size(discards) - honours + 1) // 2, MANY))


@compiled
def _is_discard(past: Past, turn: int) -> bool:
    return past.states[turn, PHASE] == ACTING and kernel.move_at(past.moves, turn)[0] in (DISCARD, DECLARE)


@compiled
def _age(later: int) -> int:
    return min(logarithm(later, 1), _AGES - 1)


@compiled
def _mark_latest(vector: FeatureVector, rules: Rules, view: State, past: Past, seat: int) -> None:
    later = 0
    for turn in range(len(past.moves) - 1, -1, -1):
        if past.states[turn, TURN] == seat and _is_discard(past, turn) and later < _RECALLED:
            discard = pair_up(sort_of(rules, view, seat, past.moves[turn, 1]), _age(later), _AGES)
            mark_at(vector, _LATEST, later, pair_up(discard, past.states[turn, SOURCE] == AFTER_CLAIM, 2))
            later += 1
    mark(vector, _KNOWN_TURNS, later)


@compiled
def _mark_kind(vector: FeatureVector, rules: Rules, view: State, live: Tiles, seat: int, kind: int) -> None:
    melds, discards = view[MELDS + seat], tiles_at(view, DISCARDS, seat)
    sort, is_honour = sort_of(rules, view, seat, kind), kind >= EAST
    counted = pair_up(sort, max(count_of(live, kind) - 1, 0), COPIES)
    mark(vector, _KIND, pair_up(counted, safety_of(view, seat, kind), SAFETIES))
    special = 1 if has(view[WILD], kind) else 2 if has(view[PI], kind) else FEW * (kind == view[INDICATOR])
    mark_some(vector, _SPECIAL, 0, special)
    mark(vector, _WAYS, logarithm(ways_to_wait(live, kind), 1))
    mark(vector, _FIT, pair_up(pair_up(fit_of(melds, kind), meld_count(melds), MELD_COUNTS), is_honour, 2))
    gone = pair_up(min(discards_in_suit(view, seat, kind), MANY - 1), size(discards) // SOME, SOME)
    mark(vector, _SUIT_GONE, pair_up(gone, is_honour, 2))
    if not is_honour:
        melded = each(kinds_in(melded_tiles(melds)), 1)
        away = (
            0
            if count_of(melded, kind)
            else 1
            if _is_near(melded, kind, 1)
            else FEW - _is_near(melded, kind, 2)
        )
        elsewhere = 0
        for suit in range(1, NUMBER_SUITS):
            elsewhere |= count_of(melded, (kind + suit * RANKS) % EAST)
        mark(vector, _BESIDE_MELDS, pair_up(away, elsewhere, 2))
        mark(
            vector,
            _GONE_NEAR,
            pair_up(sort, _is_near(discards, kind, 1) + 2 * _is_near(discards, kind, 2), SOME),
        )


@compiled
def _is_near(tiles: Tiles, kind: int, ranks: int) -> int:
    return int(copies_near(tiles, kind, ranks) + copies_near(tiles, kind, -ranks) > 0)


@compiled
def _relation(kind: int, other: int) -> int:
    """One of the _RELATIONS, or -1."""
    if kind >= EAST or other >= EAST:
        return 0 if kind == other else _BOTH_HONOURS if min(kind, other) >= EAST else -1
    if kind // RANKS == other // RANKS:
        return min(abs(kind - other), _SAME_SUIT)
    return _SAME_RANK if kind % RANKS == other % RANKS else -1


@compiled
def _mark_turns(matrix: FeatureMatrix, rules: Rules, past: Past, seat: int) -> None:
    """Each kind beside the rival's own discards, and beside the latest of the others'."""
    own = passed = 0
    for turn in range(len(past.moves) - 1, -1, -1):
        if not _is_discard(past, turn):
            continue
        giver, tile = past.states[turn, TURN], past.moves[turn, 1]
        lateness, could_chow = _turns(rules, past.states[turn]) // FEW, next_seat(rules, giver) == seat
        for kind in range(KINDS):
            vector, relation = matrix[FIRST_MOVE + kind], _relation(kind, tile)
            if giver == seat and relation >= 0 and own < _RECALLED:
                mark_at(vector, _DISCARD, own, pair_up(pair_up(relation, _age(own), _AGES), lateness, SOME))
            elif giver != seat and 0 <= relation < (_SAME_SUIT if could_chow else 1) and passed < _RECALLED:
                mark_at(vector, _LET_PASS, passed, pair_up(pair_up(relation, own, SOME), could_chow, 2))
        own, passed = own + (giver == seat), passed + (giver != seat)
