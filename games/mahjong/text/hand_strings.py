"""A whole hand in one string, as MCR calculators write it: `[123m,1][EEEE]45m678pFF6m|ES1000|2`.

Melds stand in brackets. The winds, four flags and the flowers may follow after bars.
"""

import re
from typing import Any, NamedTuple

from paiju.games.errors import InputError, quote
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.rules import FLOWERS, Rules, uses
from paiju.games.mahjong.basics.tiles import HAND_SETS, SET_SIZE
from paiju.games.mahjong.text.field_readers import need, read_dealer
from paiju.games.mahjong.text.meld_reader import BRACKETED, read_bracketed, unless_printed_list
from paiju.games.mahjong.text.melds import form_of_kinds
from paiju.games.mahjong.text.tiles import as_text, read_groups, read_kinds, read_wind
from paiju.games.text.hands import check_hand_count, read_each_hand
from paiju.games.text.messages import _, term
from paiju.games.text.notices import notify
from paiju.games.text.seats import seat_field
from paiju.games.text.values import Fields, read_int, read_list, read_switch, tidy

_FLAGS = ("self_drawn", "last_copy", "last_wall_tile", "kong_win")
CIRCUMSTANCES = re.compile(r"\|\s*([ESWN])([ESWN])([01]{4})\s*(?:\|\s*(\d*|[a-h]*)\s*)?$")
_IN_PARENTHESES = re.compile(r"\(([^()]*)\)")
_AFTER_PLUS = re.compile(r"[^+]*(\+\s*([^\s+,]+))[^+]*")


class HandString(NamedTuple):
    held: str
    """With the winning or drawn tile last."""
    melds: list[str]
    circumstances: dict[str, Any]
    """By their names in `score`."""


def split_hand(name: str, value: object) -> HandString:
    text, circumstances = unless_printed_list(as_text(name, value)), {}
    if found := CIRCUMSTANCES.search(text):
        text, circumstances = text[: found.start()], _circumstances(*found.groups())
    text = _IN_PARENTHESES.sub(lambda found: _for_parentheses(name, found[1]), text)
    melds = BRACKETED.findall(text)
    for meld in melds:
        read_bracketed(meld)
    held = _with_marked_tile_last(name, BRACKETED.sub(" ", text))
    _point_out_sets_after_bar(name, held)
    return HandString(held, melds, circumstances)


def _circumstances(round_wind: str, seat_wind: str, flags: str, flowers: str | None) -> dict[str, Any]:
    found: dict[str, Any] = {"round_wind": round_wind, "seat_wind": seat_wind}
    found |= {name: flag == "1" for name, flag in zip(_FLAGS, flags, strict=True)}
    return found | ({"flowers": flowers if flowers.isdigit() else len(flowers)} if flowers else {})


def _for_parentheses(name: str, inner: str) -> str:
    """People put them around a meld, or around the winning tile."""
    kinds = read_kinds(name, inner)
    if len(kinds) == 1:
        return f" +{inner} "
    if not form_of_kinds(kinds):
        raise InputError(
            _(
                "cannot tell what the parentheses around {inner} mean in {name}. Leave them out, and "
                "put only melds in brackets, as in [123m].",
                inner=quote(inner),
                name=term(name),
            )
        )
    notify(
        _("({inner}) was read as the meld [{inner}]. For held tiles, leave out the parentheses.", inner=inner)
    )
    return f"[{inner}]"


def _with_marked_tile_last(name: str, held: str) -> str:
    found = _AFTER_PLUS.fullmatch(held)
    if not found or not held[found.end(1) :].strip() or len(read_kinds(name, found[2])) != 1:
        return held
    return f"{held[: found.start(1)]} {held[found.end(1) :]} {found[2]}"


def _point_out_sets_after_bar(name: str, held: str) -> None:
    if held.count("|") == 1:
        groups = read_groups(name, held.partition("|")[2])
        if 0 < len(groups) <= HAND_SETS and all(len(group) == SET_SIZE for group in groups):
            notify(_("the tiles after the | were read as held. Put melds in brackets, as in [123m]."))


def _with_melds(fields: Fields, melds: list[str]) -> dict[str, Any]:
    given = fields.get("melds", [])
    others = given if isinstance(given, list | tuple) else [given]
    return {**fields, **({"melds": [*melds, *others]} if melds else {})}


def _add(rules: Rules, fields: dict[str, Any], facts: Fields) -> dict[str, Any]:
    if facts and not uses(rules, features.WIND_ROUNDS):
        raise InputError(_("the winds and flags after the | in the hand count only in MCR. Leave them out."))
    for name in facts.keys() & fields.keys():
        if _read_fact(name, fields[name]) != _read_fact(name, facts[name]):
            raise InputError(
                _(
                    "{name} goes against what follows the | in the hand. Leave out one of them.",
                    name=term(name),
                )
            )
    return fields | dict(facts)


def _read_fact(name: str, value: object) -> int:
    if name in _FLAGS:
        return read_switch(name, value)
    return read_wind(name, value) if name.endswith("wind") else read_int(name, value, 0, FLOWERS)


def of_win(rules: Rules, fields: Fields) -> dict[str, Any]:
    """The fields of a win, with all that its hand says in the fields that are meant for it."""
    if "hand" not in fields:
        return dict(fields)
    hand = split_hand("hand", fields["hand"])
    return _add(rules, _with_melds(fields, hand.melds) | {"hand": hand.held}, hand.circumstances)


def of_position(rules: Rules, fields: Fields) -> tuple[Rules, dict[str, Any]]:
    """The same for a position. The round's wind is a rule option, so it comes in the rules."""
    if "hand" not in fields:
        return rules, dict(fields)
    hand = split_hand("hand", fields["hand"])
    said, fields = hand.circumstances, _with_melds(fields, hand.melds) | {"hand": hand.held}
    if not said:
        return rules, fields
    if any(said[name] for name in _FLAGS):
        notify(_("the four flags after the | say how a hand was won, so they count only in score."))
    seat, wind = seat_field(fields, "seat", 0, rules.seats), read_wind("seat_wind", said["seat_wind"])
    facts = {name: said[name] for name in ("flowers",) if name in said}
    if "dealer" in fields and "seat" not in fields:
        facts["seat"] = (read_dealer(rules, fields) + wind * rules.step) % rules.seats
    else:
        facts["dealer"] = (seat - wind * rules.step) % rules.seats
    return rules._replace(round_wind=read_wind("round_wind", said["round_wind"])), _add(rules, fields, facts)


def typed_hands(typed: object) -> list[Any]:
    # The comma of [123m,1] parts no hands.
    return read_list("hands", re.sub(r",(?=\s*\d\s*])", "", tidy(typed)) if isinstance(typed, str) else typed)


def of_open_hands(rules: Rules, fields: Fields) -> tuple[list[str], Fields]:
    """Each seat's held tiles, and the fields with the melds that stood among them."""
    items = typed_hands(need(fields, "hands", "A B C D"))
    check_hand_count(items, rules.seats)
    hands = read_each_hand(items, split_hand)
    if any(hand.circumstances for hand in hands):
        raise InputError(_("the winds and flags after a | are for one hand. Leave them out of open hands."))
    melds = [f"{seat}:{meld}" for seat, hand in enumerate(hands) for meld in hand.melds]
    return [hand.held for hand in hands], _with_melds(fields, melds)
