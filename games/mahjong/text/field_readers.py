"""Fields that positions and wins share, read and checked."""

from paiju.games.errors import InputError, quote
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.melds import UNSEEN_KIND, Melds, kind_of, melded_tiles
from paiju.games.mahjong.basics.rules import Rules, uses
from paiju.games.mahjong.basics.tiles import Tiles, kinds_in
from paiju.games.mahjong.basics.wilds import pi_of, wild_of
from paiju.games.mahjong.text.melds import each_meld
from paiju.games.mahjong.text.spoken import say
from paiju.games.mahjong.text.tiles import as_tiles, listed, members, read_tile, say_tile
from paiju.games.text.messages import _, term
from paiju.games.text.seats import seat_field
from paiju.games.text.values import Fields, normalise_name, read_int, read_list, read_name, read_switch

SPECIALS = ("none", "kong_draw", "rob_kong", "sea")
_SPECIAL_WORDS = {
    "last_chance": "sea",
    "杠开": "kong_draw",
    "杠上开花": "kong_draw",
    "抢杠": "rob_kong",
    "海捞": "sea",
}


def need(fields: Fields, name: str, example: str) -> object:
    if name not in fields:
        raise InputError(
            _(
                "{name} is missing. Give it, as in --{flag} {example}.",
                name=term(name, "field"),
                flag=name.replace("_", "-"),
                example=say(example),
            )
        )
    return fields[name]


def need_own_walls(rules: Rules) -> None:
    if not uses(rules, features.OWN_WALLS):
        raise InputError(
            _("all seats draw from one wall here. Leave out walls, or add --rule duplicate=true.")
        )


def is_set(fields: Fields, name: str) -> bool:
    return read_switch(name, fields.get(name, False))


def read_dealer(rules: Rules, fields: Fields) -> int:
    return seat_field(fields, "dealer", max(rules.dealer, 0), rules.seats)


def read_special(fields: Fields) -> str:
    given = fields.get("special", SPECIALS[0])
    return read_name("special", _SPECIAL_WORDS.get(normalise_name(given), given), SPECIALS)


def read_indicator(rules: Rules, fields: Fields) -> int | None:
    """The tile shown at the deal, if it is given: the indicator of the wild, or the bonus tile."""
    name = "indicator" if uses(rules, features.WILDS) else "bonus"
    return read_tile(name, fields[name]) if name in fields else None


def read_counts(rules: Rules, name: str, value: object, own: int, most: int) -> list[int]:
    """Read a count for each seat. A single number is the count of the seat `own`."""
    counts = [read_int(name, item, 0, most) for item in read_list(name, value)]
    if len(counts) == 1:
        counts = [counts[0] if seat == own else 0 for seat in range(rules.seats)]
    if len(counts) != rules.seats or sum(counts) > most:
        raise InputError(
            _(
                "{name} takes one number, or one for each of {seats} seats, and at most {most} in all; "
                "not {value}.",
                name=term(name),
                seats=rules.seats,
                most=most,
                value=quote(value),
            )
        )
    return counts


def together(rules: Rules, where: str, *groups: Tiles) -> Tiles:
    """Add up groups of tiles. Refuses a fifth copy, and a kind that the game is played without."""
    tiles = as_tiles(where, (kind for group in groups for kind in listed(group)))
    for kind in members(kinds_in(tiles) & ~rules.kinds):
        raise InputError(
            _("{tile} is not played with under these rule options. Take it out.", tile=say_tile(kind))
        )
    return tiles


def check_melds(
    rules: Rules, melds: Melds, indicator: int | None, may_be_unseen: bool = False
) -> list[Tiles]:
    """Refuse a meld of a wild or a pi, or a kong whose tiles must be given. Returns each meld's tiles."""
    if not may_be_unseen and UNSEEN_KIND in map(kind_of, each_meld(melds)):
        raise InputError(_("give the tiles of that concealed kong, as in 5555sc."))
    groups = [melded_tiles(meld) for meld in each_meld(melds)]
    barred = (
        pi_of(rules, indicator) | 1 << wild_of(rules, indicator)
        if uses(rules, features.WILDS) and indicator is not None
        else 0
    )
    for kind in (kind for group in groups for kind in members(kinds_in(group) & barred)):
        raise InputError(
            _("{tile} is a wild or a pi, and cannot be melded. Check the indicator.", tile=say_tile(kind))
        )
    return groups
