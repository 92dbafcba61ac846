"""A win from the fields that a player gives for it."""

from collections.abc import Mapping

from paiju.games.errors import InputError
from paiju.games.kernel import NOBODY
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.melds import (
    CONCEALED_KONG,
    KONG,
    NO_MELDS,
    Melds,
    count_form,
    exposed_count,
    meld_count,
)
from paiju.games.mahjong.basics.rules import FLOWERS, SEATS, Rules, steps_between, uses
from paiju.games.mahjong.basics.tiles import (
    COPIES,
    FULL_HAND,
    HAND_SETS,
    NO_TILE,
    NOTHING,
    SET_SIZE,
    copies,
    count_of,
)
from paiju.games.mahjong.basics.wilds import wild_of
from paiju.games.mahjong.scoring import win as marks
from paiju.games.mahjong.scoring.win import DOUBLING_BITS, Win, all_tiles
from paiju.games.mahjong.scoring.wuhan import count_doublings
from paiju.games.mahjong.text import field_readers
from paiju.games.mahjong.text.field_readers import is_set, need
from paiju.games.mahjong.text.meld_reader import read_melds
from paiju.games.mahjong.text.melds import packed
from paiju.games.mahjong.text.positions.public_state import pi_tiles
from paiju.games.mahjong.text.tiles import as_tiles, read_kinds, read_tile, read_wind, say_tile
from paiju.games.text.messages import _, counted, sentences, term
from paiju.games.text.seats import read_seat, read_seats, seat_field
from paiju.games.text.values import Fields, read_fields, read_int, read_list

_SWITCHES = {
    "last_copy": marks.LAST_COPY,
    "last_wall_tile": marks.LAST_WALL_TILE,
    "declared": marks.WAS_DECLARED,
    "repeated_wild": marks.REPEATED_WILD,
    "discarder_ready": marks.DISCARDER_READY,
    "black": marks.BLACK,
}
_SPECIALS = {"none": 0, "kong_draw": marks.KONG_DRAW, "rob_kong": marks.ROB_KONG, "sea": marks.SEA}
_NO_KONG = _("a kong draw needs a kong of the winner's. Add it, or leave out special.")


def read_seating(rules: Rules, fields: Fields) -> Win:
    """Who wins off whom, and how: all but the tiles."""
    dealer = field_readers.read_dealer(rules, fields)
    if "seat_wind" in fields:
        wind = read_wind("seat_wind", fields["seat_wind"])
        winner = seat_field(fields, "winner", (dealer + wind * rules.step) % SEATS, rules.seats)
        if "dealer" in fields and steps_between(rules, dealer, winner) != wind:
            raise InputError(
                _("seat_wind does not fit the seats of the dealer and the winner. Leave it out.")
            )
        dealer = (winner - wind * rules.step) % SEATS
    else:
        winner = read_seat("winner", need(fields, "winner", "1"), rules.seats)
    discarder = _read_discarder(rules, fields, winner)
    how = sum(mark for name, mark in _SWITCHES.items() if is_set(fields, name)) | _special(
        rules, fields, discarder
    )
    return Win(winner, discarder, dealer, NOTHING, NO_MELDS, NO_TILE, how, 0, NO_TILE, 0)


def _read_discarder(rules: Rules, fields: Fields, winner: int) -> int:
    is_drawn = is_set(fields, "self_drawn")
    if "discarder" not in fields:
        if is_drawn or "self_drawn" not in fields:
            return NOBODY
        need(fields, "discarder", "2")
    discarder = read_seat("discarder", fields["discarder"], rules.seats)
    if discarder == winner or is_drawn:
        raise InputError(
            _("a self-drawn win has no discarder. Leave that out, or name another seat's discard.")
        )
    return discarder


def _special(rules: Rules, fields: Fields, discarder: int) -> int:
    special = field_readers.read_special(fields)
    by_kong = "kong_draw" if discarder == NOBODY else "rob_kong"
    if special == "sea" and uses(rules, features.LAST_TILE_FANS):
        return marks.LAST_WALL_TILE | _SPECIALS[by_kong] * is_set(fields, "kong_win")
    if special == "none" and is_set(fields, "kong_win"):
        special = by_kong
    if special != "none" and (special == "rob_kong") == (discarder == NOBODY):
        cause = _("{special} does not fit who gave the tile.", special=term(special))
        is_drawn = discarder == NOBODY
        fix = _("Give the robbed seat as discarder.") if is_drawn else _("Leave out the discarder.")
        raise InputError(sentences(cause, fix))
    return _SPECIALS[special]


def with_tiles(rules: Rules, fields: Fields, win: Win) -> Win:
    melds = packed(rules, read_melds(fields.get("melds", []), rules.seats), win.winner)
    kinds, full = (
        read_kinds("hand", need(fields, "hand", "123m456p789s11222z")),
        FULL_HAND - SET_SIZE * meld_count(melds),
    )
    tile = (
        read_tile("win_tile", fields["win_tile"]) if "win_tile" in fields else kinds[-1] if kinds else NO_TILE
    )
    whole = [*kinds, tile] if "win_tile" in fields and len(kinds) < full else kinds
    if len(whole) != full or tile not in whole:
        raise InputError(
            _(
                "hand has {tiles}. Beside {melds} it takes {resting} and the win_tile, or {full} with "
                "the winning one last.",
                tiles=counted(len(kinds), "tile"),
                melds=counted(meld_count(melds), "meld"),
                resting=full - 1,
                full=full,
            )
        )
    if uses(rules, features.WILDS):
        need(fields, "indicator", "3p")
    hand, indicator = as_tiles("hand", whole), field_readers.read_indicator(rules, fields)
    shown = NOTHING if indicator is None else copies(indicator, 1)
    where = (
        _("the hand and its melds") if indicator is None else _("the hand and its melds, with the one shown")
    )
    field_readers.together(rules, where, hand, shown, *field_readers.check_melds(rules, melds, indicator))
    win = win._replace(hand=hand, melds=melds, tile=tile)
    if not uses(rules, features.TILES_OVERRULE):
        _check_kong_marks(rules, win)
    flowers = read_int("flowers", fields.get("flowers", 0), 0, FLOWERS)
    win = win._replace(flowers=flowers, indicator=NO_TILE if indicator is None else indicator)
    return with_doublings(rules, fields, win) if uses(rules, features.DOUBLINGS) else win


def _check_kong_marks(rules: Rules, win: Win) -> None:
    # A kong of one wild or pi is in no meld, so `with_doublings` checks a kong draw in that case.
    needs_melded_kong = uses(rules, features.KONG_DRAW_BONUS) and not uses(rules, features.WILDS)
    has_kong = count_form(win.melds, KONG) + count_form(win.melds, CONCEALED_KONG)
    if win.marks & marks.KONG_DRAW and needs_melded_kong and not has_kong:
        raise InputError(_NO_KONG)
    if win.marks & marks.ROB_KONG and count_of(all_tiles(win), win.tile) > 1:
        tile = say_tile(win.tile)
        raise InputError(_("the robbed seat had the other three {tile}. Check the winning tile.", tile=tile))


def _most_kongs(rules: Rules) -> dict[str, int]:
    return {
        "pi_kongs": pi_tiles(rules),
        "wild_kongs": COPIES,
        "exposed_kongs": SEATS * HAND_SETS,
        "concealed_kongs": SEATS * HAND_SETS,
    }


def _kongs_by_seat(rules: Rules, fields: Fields, winner: int, melds: Melds) -> list[dict[str, int]]:
    """Each seat's kongs and whether it is opened, from the list `seats` or from a field for each count."""
    if "seats" in fields:
        return _read_seat_objects(rules, fields["seats"])
    opened = read_seats("opened", fields.get("opened", []), rules.seats)
    seats = [{"opened": int(seat in opened)} for seat in range(rules.seats)]
    for name, most in _most_kongs(rules).items():
        for seat, count in zip(
            seats, field_readers.read_counts(rules, name, fields.get(name, 0), winner, most), strict=True
        ):
            seat[name] = count
    return seats


def _read_seat_objects(rules: Rules, value: object) -> list[dict[str, int]]:
    items = read_list("seats", value)
    if len(items) != rules.seats or not all(isinstance(item, Mapping) for item in items):
        raise InputError(_('seats takes four objects, such as {"opened": true, "pi_kongs": 1}.'))
    limits = _most_kongs(rules)
    seats = [read_fields(_("field of a seat"), item, ["opened", *limits]) for item in items]
    return [
        {"opened": int(is_set(seat, "opened"))}
        | {name: read_int(name, seat.get(name, 0), 0, most) for name, most in limits.items()}
        for seat in seats
    ]


def with_doublings(rules: Rules, fields: Fields, win: Win) -> Win:
    if win.discarder != NOBODY and win.tile == wild_of(rules, win.indicator):
        raise InputError(
            _(
                "nobody can win on a discarded wild, and {tile} is the wild. Check the tile.",
                tile=say_tile(win.tile),
            )
        )
    seats, how, doublings = _kongs_by_seat(rules, fields, win.winner, win.melds), win.marks, 0
    own = seats[win.winner]
    own["opened"] |= exposed_count(win.melds) > 0
    for name, form in (("exposed_kongs", KONG), ("concealed_kongs", CONCEALED_KONG)):
        if own[name] > count_form(win.melds, form):
            raise InputError(
                _("the winner's {name} are not all among its melds. Add them there.", name=term(name))
            )
        own[name] = count_form(win.melds, form)
    if win.marks & marks.KONG_DRAW and not any(own[name] for name in _most_kongs(rules)):
        raise InputError(_NO_KONG)
    for number, seat in enumerate(seats):
        small, big = seat["pi_kongs"] + seat["exposed_kongs"], seat["wild_kongs"] + seat["concealed_kongs"]
        is_opened = bool(seat["opened"] or small or seat["wild_kongs"])
        doublings |= count_doublings(is_opened, small, big) << DOUBLING_BITS * number
        how |= marks.OPENED if is_opened and number == win.winner else 0
    how |= marks.REPEATED_WILD if wild_of(rules, win.indicator) == rules.previous_wild else 0
    return win._replace(marks=how, doublings=doublings)
