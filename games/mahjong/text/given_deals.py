"""Deals with given tiles: 13 for each seat, and as much of the wall as is known."""

from collections import Counter
from itertools import chain
from typing import Any

from paiju.games.errors import InputError
from paiju.games.kernel import State
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.rules import Rules, flower_count, tile_count, uses
from paiju.games.mahjong.basics.tiles import COPIES, FLOWER, FULL_HAND
from paiju.games.mahjong.core.dealing import hand_out
from paiju.games.mahjong.core.state import DEALER, LUCK, clear
from paiju.games.mahjong.core.wall import put_tile, row_end, tile_at
from paiju.games.mahjong.text import field_readers
from paiju.games.mahjong.text.tiles import as_tiles, read_kinds, write_row
from paiju.games.text.hands import check_hand_sizes, read_dealt
from paiju.games.text.messages import _
from paiju.games.text.values import Fields, read_list

_DEALT = FULL_HAND - 1
_ENDS = ("wall", "tail")
_THE_DEAL = _("the deal")
_FIRST_DRAW = _("The dealer's first draw is the first tile of the wall.")


def _wall_length(rules: Rules) -> int:
    return row_end(rules) - rules.seats * _DEALT


def read_deal(rules: Rules, fields: Fields) -> dict[str, Any]:
    hands = read_dealt(
        read_list("hands", fields.get("hands", [])),
        rules.seats,
        lambda name, value: sorted(read_kinds(name, value, with_flowers=True)),
    )
    check_hand_sizes(map(len, hands), _DEALT, "tiles", _FIRST_DRAW)
    ends = {name: read_kinds(name, fields[name], with_flowers=True) for name in _ENDS if name in fields}
    walls = _read_own_walls(rules, fields)
    _check_counts(rules, Counter(chain(*hands, *ends.values(), *walls)))
    if ends.get("tail") and sum(map(len, ends.values())) > _wall_length(rules):
        raise InputError(
            _("the wall and its tail have {count} tiles together. Take some out.", count=_wall_length(rules))
        )
    rows = {name: write_row(kinds) for name, kinds in ends.items() if kinds}
    own = {"walls": [write_row(wall) or "-" for wall in walls]} if any(walls) else {}
    return {"hands": list(map(write_row, hands)), **rows, **own}


def _read_own_walls(rules: Rules, fields: Fields) -> list[list[int]]:
    if uses(rules, features.OWN_WALLS) and fields.keys() & _ENDS:
        raise InputError(
            _("each seat has a wall of its own in these rules. Give those as walls, from seat 0.")
        )
    if "walls" not in fields:
        return []
    field_readers.need_own_walls(rules)
    walls = [read_kinds("walls", wall) for wall in read_list("walls", fields["walls"])]
    most = _wall_length(rules) // rules.seats
    if len(walls) != rules.seats or max(map(len, walls)) > most:
        raise InputError(
            _(
                "walls takes up to {most} tiles for each of {seats} seats, or - for none.",
                most=most,
                seats=rules.seats,
            )
        )
    return walls


def _check_counts(rules: Rules, counts: Counter[int]) -> None:
    if counts.pop(FLOWER, 0) > flower_count(rules):
        raise InputError(
            _("this game has {count} flowers. Take some out of the deal.", count=flower_count(rules))
        )
    # Only the kinds at fault go to the slower check, which has the words for it.
    for kind in (kind for kind, count in counts.items() if count > COPIES or not rules.kinds >> kind & 1):
        field_readers.together(rules, _THE_DEAL, as_tiles(_THE_DEAL, [kind] * counts[kind]))


def _places(rules: Rules, cards: Fields) -> dict[int, int]:
    """The given kinds, by their places in the row of tiles."""
    places = dict(enumerate(read_kinds(_THE_DEAL, [*cards["hands"], cards.get("wall", "")])))
    for seat, wall in enumerate(cards.get("walls", ())):
        first = rules.seats * _DEALT + seat * _wall_length(rules) // rules.seats
        places |= enumerate(read_kinds(_THE_DEAL, wall), first)
    tail = read_kinds(_THE_DEAL, cards.get("tail", ""))
    return places | {row_end(rules) - 1 - place: kind for place, kind in enumerate(tail)}


def stack(rules: Rules, state: State, cards: Fields) -> None:
    """Put the given tiles in place. The others fill the gaps in the order of the state's own shuffle."""
    given, rest = _places(rules, cards), [tile_at(state, place) for place in range(tile_count(rules))]
    for kind in given.values():
        rest.remove(kind)
    luck, others = state[LUCK], iter(rest)
    clear(state, int(state[DEALER]))
    state[LUCK] = luck
    for place in range(tile_count(rules)):
        put_tile(state, place, given[place] if place in given else next(others))
    hand_out(rules, state)
