"""A hand's outlook for people."""

from collections.abc import Sequence

from paiju.games.text.messages import _
from paiju.games.text.values import Fields

_LISTED = 6
"""Discards, of which the furthest from a win say little."""


def rows_of(outlook: Fields) -> list[Sequence[object]]:
    rows: list[Sequence[object]] = []
    for row in outlook.get("by_discard", [])[:_LISTED]:
        start = row.get("discard", "-"), row["lack"] or _("no legal win is in reach")
        for place, target in enumerate(row["targets"] or [None]):
            rows.append((*(("", "") if place else start), *(_cells(target) if target else ("", "", ""))))
    header = "discard", _("tiles from a legal win"), "target", _("lacks (live copies)"), "worth"
    return [header, *rows] if rows else []


def _cells(target: Fields) -> tuple[str, str, str]:
    lacks = " ".join(f"{tile} ({target['live'][tile]})" for tile in target["lacks"])
    worth = _("{fan} fan", fan=target["fan"]) if "fan" in target else f"{target['gain']:+,}"
    return (
        f"{target['name']} {target['chinese']}",
        lacks,
        worth + _(", only if self-drawn") * target["self_drawn_only"],
    )


def verdict_of(outlook: Fields) -> list[str]:
    if not (complete := outlook.get("complete")):
        return []
    if complete["legal"]:
        return [
            _("The hand is a win")
            + (_(", of {total} fan.", total=complete["total"]) if "total" in complete else "."),
            "",
        ]
    return [_("The hand is complete, but no legal win: {reason}", reason=complete["reason"]), ""]
