"""Deals with given tiles: 13 for each seat, and the start of the wall."""

from collections import Counter
from itertools import chain
from typing import Any

from paiju.games.errors import InputError
from paiju.games.kernel import State
from paiju.games.mahjong.basics.rules import Rules, flower_count, tile_count
from paiju.games.mahjong.basics.tiles import COPIES, FLOWER, FULL_HAND
from paiju.games.mahjong.core.dealing import hand_out
from paiju.games.mahjong.core.state import DEALER, LUCK, clear
from paiju.games.mahjong.core.wall import put_tile, tile_at
from paiju.games.mahjong.text import field_readers
from paiju.games.mahjong.text.tiles import as_tiles, read_kinds, write_row
from paiju.games.text.hands import check_hand_sizes, read_dealt
from paiju.games.text.values import Fields, read_list


def read_deal(rules: Rules, fields: Fields) -> dict[str, Any]:
    hands = read_dealt(read_list("hands", fields.get("hands", [])), rules.seats, _read_hand)
    fix = "The dealer's first draw is the first tile of the wall."
    check_hand_sizes(map(len, hands), FULL_HAND - 1, "tiles", fix)
    wall = read_kinds("wall", fields["wall"], with_flowers=True) if "wall" in fields else []
    counts = Counter(chain(*hands, wall))
    if counts.pop(FLOWER, 0) > flower_count(rules):
        raise InputError(f"this game has {flower_count(rules)} flowers. Take some out of the wall.")
    # Only the kinds at fault go to the slower check, which has the words for it.
    for kind in (kind for kind, count in counts.items() if count > COPIES or not rules.kinds >> kind & 1):
        field_readers.together(rules, "the deal", as_tiles("the deal", [kind] * counts[kind]))
    return {"hands": list(map(write_row, hands))} | ({"wall": write_row(wall)} if wall else {})


def _read_hand(name: str, value: object) -> list[int]:
    kinds = sorted(read_kinds(name, value))
    if FLOWER in kinds:
        raise InputError(f"there is a flower in {name}. Give the tile that replaced it.")
    return kinds


def stack(rules: Rules, state: State, cards: Fields) -> None:
    """Deal the given tiles first. The others follow in the order of the state's own shuffle."""
    given = read_kinds("the deal", [*cards["hands"], cards.get("wall", "")])
    rest = [tile_at(state, place) for place in range(tile_count(rules))]
    for kind in given:
        rest.remove(kind)
    luck = state[LUCK]
    clear(state, int(state[DEALER]))
    state[LUCK] = luck
    for place, kind in enumerate(given + rest):
        put_tile(state, place, kind)
    hand_out(rules, state)
