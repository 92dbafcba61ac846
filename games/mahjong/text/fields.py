"""The fields of a position and of a win to be scored. Nothing here imports numba."""

from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.features import Features
from paiju.games.mahjong.basics.rule_sets import MCR, NORTHEAST, QIQIHAR, TWO_PLAYER, WUHAN
from paiju.games.spec import Field
from paiju.games.text.messages import _

_DEALER = Field("dealer", _("The dealer's seat: by default that of the rule options."))
_MELDS = Field(
    "melds", _("Melds, as in 123m 777p@2 (from seat 2) 5555sc (concealed) 3:111z (of seat 3)."), is_list=True
)
_INDICATOR = Field("indicator", _("The tile shown: the wild is the kind after it."))
_BONUS = Field("bonus", _("The bonus tile."))
_FLOWERS = Field("flowers", _("How many flowers each seat has; one number is your own."), is_list=True)
_DECLARED = Field("declared", _("The seats that have declared ready, the first one first."), is_list=True)
_DECLARING = Field("declaring", _("The last discard comes with a declaration."), is_switch=True)
_PI_KONGS = Field("pi_kongs", _("How many pi kongs each seat has; one number is your own."), is_list=True)
_WILD_KONGS = Field(
    "wild_kongs", _("How many wild kongs each seat has; one number is your own."), is_list=True
)

_PUBLIC = (
    _DEALER,
    _MELDS,
    Field(
        "discards", _("Each seat's discards that lie on the table, from seat 0; - for none."), is_list=True
    ),
    Field("drawn", _("The tile just drawn: by default the last of the hand; none after a claim.")),
    Field("last", _("The discard that may be claimed now.")),
    Field("last_by", _("Who discarded it: by default the seat before.")),
    Field("special", _("kong_draw, rob_kong or sea, if the tile came in such a way.")),
)
_VIEW = (
    Field("hand", _("The tiles that you hold now. Melds may stand among them in brackets.")),
    Field("seat", _("Your seat, in order of play: by default 0.")),
    Field(
        "history", _("Instead of melds and discards: the turns, as in 0:5m 2:pung555m 2:1z."), is_list=True
    ),
    Field("wall", _("How many tiles are left in the wall: by default all that you have not accounted for.")),
    *_PUBLIC,
)
_OPEN = (
    Field("hands", _("Every seat's held tiles face up, from seat 0."), is_list=True),
    Field("wall", _("With open hands, the tiles of the wall from its head."), may_be_empty=True),
    *_PUBLIC,
)

_TREASURE = Field("treasure", _("The treasure tile, if you know it."))
_OLD_TREASURES = Field("old_treasures", _("Those that have been shown and replaced."))
_EXCHANGED = Field(
    "exchanged",
    _(
        "The tiles that you gave up in the opening exchange. While it goes on: those set aside, or - "
        "for none."
    ),
    may_be_empty=True,
)
_OF_THE_RESERVE = (
    _EXCHANGED,
    Field("exchange_counts", _("How many tiles each seat exchanged at the opening."), is_list=True),
    Field("swapping", _("With lucky swaps: you may swap the tile just drawn."), is_switch=True),
    Field("offer", _("With lucky swaps: the kind of the pung that you may trade for.")),
)
_LAST_CHANCE = Field(
    "last_chance", _("With open hands, the tile of the last-chance draw: by default no wait.")
)
_WALLS = Field("walls", _("In duplicate mahjong, how many tiles each seat has left to draw."), is_list=True)
_BY_FEATURE = {
    features.WILDS: (_INDICATOR, _PI_KONGS, _WILD_KONGS),
    features.DECLARING: (_DECLARED, _DECLARING),
    features.TREASURE: (_TREASURE, _OLD_TREASURES),
    features.FLOWERS: (_FLOWERS,),
    features.BONUS_TILE: (_BONUS,),
    features.OWN_WALLS: (_WALLS,),
}

_NOTES = (
    Field("hand", _("The 13 tiles that you were dealt.")),
    Field("draws", _("The tiles that you drew, in order, with f for a flower and then its replacement.")),
    Field("seat", _("Your seat, in order of play: by default 0.")),
    _DEALER,
    Field("history", _("Every turn from the dealer's first, as in 0:5m 2:pung555m 2:1z."), is_list=True),
)
_NOTES_BY_FEATURE: dict[Features, tuple[Field, ...]] = {
    features.WILDS: (_INDICATOR,),
    features.BONUS_TILE: (_BONUS,),
    features.EXCHANGE: _OF_THE_RESERVE[:2],
}

DERIVED = frozenset(
    ("decision", "wild", "pi", "seat_wind", "round_wind", "shanten", "standard_shanten", "waits", "live")
) | {"effective", "by_discard", "wait_values"}
"""What a written view has beside the position fields."""

_WIN = (
    Field("winner", _("The winner's seat.")),
    Field("discarder", _("Who discarded the winning tile, or was robbed. Leave it out for a self-draw.")),
    _DEALER,
    Field("hand", _("The winner's held tiles. Without --win-tile, the winning one comes last.")),
    Field("win_tile", _("The winning tile.")),
    Field(
        "melds", _("The winner's melds in order, as in 123m 777p@2 (from seat 2) 5555sc (concealed)."), True
    ),
    Field("special", _("kong_draw, rob_kong or sea, if the tile came in such a way.")),
    Field("self_drawn", _("The winning tile was drawn."), is_switch=True),
    Field("patterns", _("Instead of the tiles: the names of the hand's patterns."), is_list=True),
)
_LIABLE = Field("liable", _("With patterns: the seat that supplied the third meld of a flush."))
_FAN = Field("fan", _("Instead of the tiles: the fan in all, without flowers."))
_KONG_COUNTS = (
    Field("exposed_kongs", _("How many each seat has: by default those in the melds."), is_list=True),
    Field("concealed_kongs", _("How many each seat has: by default those in the melds."), is_list=True),
)
SEAT_FACTS = Field(
    "seats", _("In a request, an object for each seat with `opened` and its kongs."), is_list=True
)
_EVENT = Field("event", _("win (the default), heavenly, earthly, or what else the rule set pays for."))
SCORE = {
    WUHAN: (
        *_WIN,
        _INDICATOR,
        Field("repeated_wild", _("The wild is that of the hand before."), is_switch=True),
        Field("opened", _("The seats that are opened, beside those that the melds and kongs show."), True),
        Field("pi_kongs", _("How many each seat has; one number is the winner's."), is_list=True),
        Field("wild_kongs", _("How many each seat has; one number is the winner's."), is_list=True),
        *_KONG_COUNTS,
        _LIABLE,
        Field("discarder_ready", _("The discarder of a melded hand was ready."), is_switch=True),
    ),
    QIQIHAR: (
        *_WIN,
        _EVENT,
        Field("kind", _("Instead of the tiles: open, closed, all_pungs or seven_pairs.")),
        Field("how", _("discard, self_draw, treasure or treasure_in_treasure.")),
        Field("black", _("The discarder had not declared ready."), is_switch=True),
        Field("seat", _("For the events exposed_kong and concealed_kong, whose kong it is.")),
    ),
    NORTHEAST: (
        *_WIN,
        Field("seven_pairs", _("Instead of the tiles, in the simple settlement."), is_switch=True),
        *_KONG_COUNTS,
        _LIABLE,
    ),
    MCR: (
        *_WIN,
        _EVENT,
        _FAN,
        Field("flowers", _("How many flowers the winner has.")),
        Field("seat_wind", _("The winner's wind: by default as the dealer's seat shows.")),
        Field("round_wind", _("The round's wind: by default that of the rule options.")),
        Field("last_copy", _("The winning tile's other three copies were in sight."), is_switch=True),
        Field("kong_win", _("Won on a kong's replacement, or by robbing one."), is_switch=True),
        Field("last_wall_tile", _("Won on the wall's last tile, or the discard after it."), is_switch=True),
    ),
    TWO_PLAYER: (*_WIN, _FAN, _BONUS, Field("declared", _("The winner had declared ready."), is_switch=True)),
}


def _fields_for(present: Features, by_feature: dict[Features, tuple[Field, ...]]) -> tuple[Field, ...]:
    return tuple(field for feature, fields in by_feature.items() if present & feature for field in fields)


def view_fields(present: Features) -> tuple[Field, ...]:
    """The fields of one seat's view, in a rule set with these features."""
    return _VIEW + _fields_for(present, _BY_FEATURE | {features.EXCHANGE: _OF_THE_RESERVE})


def open_fields(present: Features) -> tuple[Field, ...]:
    """The fields of a position with all tiles face up, in a rule set with these features."""
    return _OPEN + _fields_for(present, _BY_FEATURE | {features.LAST_CHANCE: (_LAST_CHANCE,)})


def notes_fields(present: Features) -> tuple[Field, ...]:
    """The fields of one player's notes of a whole hand, in a rule set with these features."""
    return _NOTES + _fields_for(present, _NOTES_BY_FEATURE)
