"""How much of the wall is each seat's, in duplicate mahjong."""

from paiju.games.errors import InputError
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.rules import SEATS, Rules, next_seat, uses
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.core.wall import full_wall, share_out, wall_size
from paiju.games.mahjong.text import field_readers
from paiju.games.mahjong.text.positions.public_state import PublicState
from paiju.games.text.messages import _
from paiju.games.text.values import Fields, read_int, read_list


def read_counts(rules: Rules, fields: Fields) -> list[int]:
    field_readers.need_own_walls(rules)
    most = (full_wall(rules) + 1) // rules.seats
    counts = [read_int("walls", count, 0, most) for count in read_list("walls", fields["walls"])]
    if len(counts) != rules.seats:
        raise InputError(
            _("walls takes a number for each of {seats} seats, as in 12 13 13 12.", seats=rules.seats)
        )
    return counts


def lay(public: PublicState) -> None:
    """Once the whole wall is laid. Unless the counts are given or the history tells them, they are even."""
    rules, state, walls = public.rules, public.state, slice(at.OWN_WALL, at.OWN_WALL + SEATS)
    if "walls" in public.fields:
        state[walls] = read_counts(rules, public.fields)
        if state[walls].sum() != wall_size(state):
            raise InputError(
                _(
                    "the walls add up to {total}, but the wall has {count} tiles. Correct one of them.",
                    total=state[walls].sum(),
                    count=wall_size(state),
                )
            )
    elif uses(rules, features.OWN_WALLS) and public.has_whole_history():
        state[walls] = public.history.state[walls]
    else:
        actor = state[at.GIVER if state[at.PHASE] == at.CLAIMING else at.TURN]
        share_out(rules, state, next_seat(rules, int(actor)))
