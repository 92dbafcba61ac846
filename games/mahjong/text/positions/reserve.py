"""The fields of a two-player position that tell of the opening exchange and the lucky swaps."""

from paiju.games.errors import InputError
from paiju.games.kernel import State
from paiju.games.mahjong.basics.rules import Rules
from paiju.games.mahjong.basics.tiles import FULL_HAND, NOTHING, SET_SIZE, Tiles, count_of, size
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.text.field_readers import is_set, read_counts
from paiju.games.mahjong.text.tiles import read_tile
from paiju.games.text.messages import _
from paiju.games.text.values import Fields


def _dealt(state: State, seat: int) -> int:
    return FULL_HAND - int(seat != state[at.DEALER])


def is_exchanging(fields: Fields, state: State, seat: int, tiles: int) -> bool:
    """`tiles` counts those held and those exchanged, which are more than were dealt once others have come."""
    has_begun = fields.keys() & {"history", "last", "melds"}
    return "exchanged" in fields and not has_begun and tiles <= _dealt(state, seat)


def lay_exchange(rules: Rules, fields: Fields, state: State, aside: Tiles) -> None:
    seat, is_over = int(state[at.TURN]), state[at.PHASE] != at.EXCHANGING
    counts = read_counts(
        rules, "exchange_counts", fields.get("exchange_counts", size(aside)), seat, 2 * FULL_HAND
    )
    if any(count > _dealt(state, other) for other, count in enumerate(counts)):
        raise InputError(_("a seat can exchange only the tiles that it was dealt. Check how many they were."))
    if "exchanged" in fields and counts[seat] != size(aside):
        raise InputError(
            _(
                "exchanged has {count} tiles, so that is your count in exchange_counts. Correct one.",
                count=size(aside),
            )
        )
    state[at.EXCHANGED : at.EXCHANGED + rules.seats] = counts
    # A lucky swap or the last-chance draw can bring them back.
    may_be_back = is_over and (rules.lucky_percent or state[at.SOURCE] == at.FROM_SEA)
    at.put_tiles(state, at.ASIDE, seat, NOTHING if may_be_back else aside)


def lay_luck(rules: Rules, fields: Fields, view: State) -> None:
    is_swapping, seat = is_set(fields, "swapping"), int(view[at.TURN])
    if not is_swapping and "offer" not in fields:
        return
    has_drawn = (view[at.PHASE], view[at.SOURCE]) == (at.ACTING, at.FROM_WALL) and not at.is_declared(
        view, seat
    )
    if not (rules.lucky_percent and has_drawn) or (is_swapping and "offer" in fields):
        raise InputError(
            _(
                "one lucky swap at a time can follow an ordinary draw, with the option lucky_swaps. "
                "Leave out swapping or offer."
            )
        )
    view[at.PHASE] = at.SWAPPING if is_swapping else at.TRADING
    if not is_swapping:
        view[at.OFFER] = read_tile("offer", fields["offer"])
        if count_of(at.unseen_by(rules, view, seat), int(view[at.OFFER])) < SET_SIZE:
            raise InputError(_("fewer than three tiles of the kind on offer are unseen. Check the offer."))
