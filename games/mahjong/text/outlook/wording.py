"""A hand's outlook for people."""

from collections.abc import Sequence

from paiju.games.mahjong.text.tiles import say_tiles
from paiju.games.text.messages import _, listing, spelt, term
from paiju.games.text.values import Fields

_LISTED = 6
"""Discards, of which the furthest from a win say little."""


def rows_of(outlook: Fields) -> list[Sequence[object]]:
    rows: list[Sequence[object]] = []
    for row in outlook.get("by_discard", [])[:_LISTED]:
        start = say_tiles(row.get("discard", "-")), row["lack"] or _("no legal win is in reach")
        for place, target in enumerate(row["targets"] or [None]):
            rows.append((*(("", "") if place else start), *(_cells(target) if target else ("", "", ""))))
    header = (
        term("discard"),
        _("tiles from a legal win"),
        term("target", "mahjong"),
        _("lacks (live copies)"),
        term("worth", "mahjong"),
    )
    return [header, *rows] if rows else []


def _cells(target: Fields) -> tuple[str, str, str]:
    lacks = (
        _("{tile} ({live})", tile=say_tiles(tile), live=target["live"][tile]) for tile in target["lacks"]
    )
    worth = _("{fan} fan", fan=target["fan"]) if "fan" in target else f"{target['gain']:+,}"
    return (
        spelt(f"{target['name']} {target['chinese']}", target["chinese"]),
        listing(lacks, " "),
        _("{worth}, only if self-drawn", worth=worth) if target["self_drawn_only"] else worth,
    )


def verdict_of(outlook: Fields) -> list[str]:
    if not (complete := outlook.get("complete")):
        return []
    if complete["legal"] and "total" in complete:
        return [_("The hand is a win, of {fan} fan.", fan=complete["total"]), ""]
    if complete["legal"]:
        return [_("The hand is a win."), ""]
    return [_("The hand is complete, but no legal win: {reason}", reason=complete["reason"]), ""]
