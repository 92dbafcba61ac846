"""What follows from the way that a hand was won, for the fans that a player names."""

from paiju.games.errors import InputError
from paiju.games.mahjong.scoring.parts import Part
from paiju.games.text.messages import _, spelt

_SELF_DRAWN, _CONCEALED, _FULLY_CONCEALED = "self_drawn", "concealed_hand", "fully_concealed_hand"
_INCLUDE_SELF_DRAWN = {_SELF_DRAWN, _FULLY_CONCEALED, "out_with_replacement_tile", "last_tile_draw"}
_ONLY_DRAWN = _INCLUDE_SELF_DRAWN | {"kong_draw", "last_chance_draw"}
_ONLY_CLAIMED = {"robbing_the_kong", "last_tile_claim", "melded_hand", "chicken_hand"}
_MAY_REPEAT = {
    "pung_of_terminals_or_honors",
    "tile_hog",
    "double_pung",
    "pure_double_chow",
    "mixed_double_chow",
    "short_straight",
    "two_terminal_chows",
}


def check_fans(fans: list[Part], is_self_drawn: bool) -> None:
    for fan in fans:
        name = spelt(fan.key, fan.chinese)
        if fans.count(fan) > 1 and fan.key not in _MAY_REPEAT:
            raise InputError(_("{name} is given twice; keep one.", name=name))
        if is_self_drawn and fan.key in _ONLY_CLAIMED:
            raise InputError(_("{name} is won on another seat's tile. Name that seat.", name=name))
        if not is_self_drawn and fan.key in _ONLY_DRAWN:
            raise InputError(_("{name} is self-drawn. Leave out the discarder.", name=name))


def with_self_draw(fans: list[Part], known: list[Part]) -> list[Part]:
    """The fan for a self-draw goes without saying."""
    by_key = {fan.key: fan for fan in known}
    if by_key[_CONCEALED] in fans and _FULLY_CONCEALED in by_key:
        rest = [fan for fan in fans if fan.key not in (_CONCEALED, _SELF_DRAWN, _FULLY_CONCEALED)]
        return [*rest, by_key[_FULLY_CONCEALED]]
    is_counted = any(fan.key in _INCLUDE_SELF_DRAWN for fan in fans)
    return fans if is_counted else [*fans, by_key[_SELF_DRAWN]]
