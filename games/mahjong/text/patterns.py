"""A win that is given by the names of its patterns, without its tiles."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from paiju.games.errors import InputError, quote
from paiju.games.kernel import NOBODY
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.melds import CONCEALED_KONG, KONG, NO_MELDS, Melds, new_meld, with_meld
from paiju.games.mahjong.basics.rule_sets import MCR, NORTHEAST, QIQIHAR, TWO_PLAYER, WUHAN
from paiju.games.mahjong.basics.rules import FLOWERS, Rules, uses
from paiju.games.mahjong.basics.tiles import HAND_SETS, NO_TILE
from paiju.games.mahjong.scoring import mcr, northeast, qiqihar, two_player, wuhan
from paiju.games.mahjong.scoring import win as marks
from paiju.games.mahjong.scoring.fans.names import FLOWER_TILES
from paiju.games.mahjong.scoring.parts import Explanation, Part
from paiju.games.mahjong.scoring.win import Win
from paiju.games.mahjong.text import field_readers
from paiju.games.mahjong.text.named_fans import check_fans, with_self_draw
from paiju.games.mahjong.text.settlement import settle
from paiju.games.mahjong.text.wins import read_seating, with_doublings
from paiju.games.text.messages import _, listing, spelt, term
from paiju.games.text.seats import read_seat
from paiju.games.text.values import Fields, normalise_name, read_int, read_list

Answer = dict[str, Any]

_MOST_FAN = 1000
_PLAIN, _HARD = Part("Plain win", "屁胡", 1, "base"), Part("Hard win", "硬胡", 2, "times")
_KONG_DRAW, _ROB_KONG = Part("Kong draw", "杠上花", 4, "times"), Part("Rob kong", "抢杠", 4, "times")
_BLACK, _OTHER_FANS = Part("Black", "点黑", 4, "times"), ("Other fans", "其他番种")
_SELF_DRAW = Part("Self-draw", "自摸", 1, "times")
_FLOWER = mcr.FANS[FLOWER_TILES]
_SAME_WORDS = (
    ("碰碰和", "对对和", "飘", "飘和", "大对"),
    ("七对", "七小对", "小七对"),
    ("屁和", "小和", "平和", "边"),
    ("夹", "卡", "夹和"),
    ("杠开", "杠上花", "杠上开花"),
    ("海捞", "海底捞", "海底捞月"),
    ("抢杠", "抢杠和"),
    ("自摸",),
    ("摸宝", "刮大风"),
)
_MELDED_KONGS = {"exposed_kongs": KONG, "concealed_kongs": CONCEALED_KONG}
_OF_ANY_WIN = ("patterns", "winner", "discarder", "dealer", "self_drawn")
_OF_WUHAN = ("special", "liable", "indicator", "repeated_wild", "opened", "discarder_ready", "seats")


def named_patterns(rules: Rules) -> list[Part]:
    """Those that may be named, the usual ones first."""
    if rules.rule_set == WUHAN:
        return [_PLAIN, _HARD, *wuhan.PATTERNS]
    if rules.rule_set == QIQIHAR:
        return [*qiqihar.PATTERNS, _BLACK]
    if rules.rule_set == NORTHEAST and uses(rules, features.CHIPS):
        return northeast.PATTERNS.among(northeast.BASIC_WIN | northeast.SEVEN_PAIRS)
    if rules.rule_set == NORTHEAST:
        return [*northeast.PATTERNS, _KONG_DRAW, _ROB_KONG]
    if rules.rule_set == TWO_PLAYER:
        return list(two_player.PATTERNS)[::-1]
    extras = mcr.PATTERNS if uses(rules, features.EXTRAS) else ()
    return [*(fan for fan in reversed(mcr.FANS) if fan != _FLOWER), *extras]


def _spelling(word: object) -> str:
    return normalise_name(word).replace(" ", "_").replace("胡", "和")


def _read_pattern(known: list[Part], word: object) -> Part:
    typed = _spelling(word)
    alike = next((words for words in _SAME_WORDS if typed in words), ())
    for spellings in ((typed, f"{typed}_win"), alike):
        for part in (*known, _SELF_DRAW):
            if part.key in spellings or _spelling(part.chinese) in spellings:
                return part
    choices = listing(spelt(part.key, part.chinese) for part in known)
    raise InputError(
        _("these rules have no pattern {name}. Choose from: {choices}.", name=quote(word), choices=choices)
    )


def _read_patterns(rules: Rules, fields: Fields) -> list[Part]:
    parts = [
        _read_pattern(named_patterns(rules), word)
        for word in read_list("patterns", fields.get("patterns", []))
    ]
    if "discarder" in fields and any(part.chinese == _SELF_DRAW.chinese for part in parts):
        raise InputError(
            _("a self-drawn win has no discarder. Leave that out, or name another seat's discard.")
        )
    return [part for part in parts if part is not _SELF_DRAW]


def _refuse_others(fields: Fields, *known: str) -> None:
    for name in fields.keys() - {*_OF_ANY_WIN, *known}:
        raise InputError(
            _(
                "{name} does not go with patterns. Leave it out, or give the tiles alone.",
                name=term(name, "field"),
            )
        )


def _only_one(parts: Collection[Part], usual: Part) -> Part:
    if len(set(parts)) > 1:
        names = listing((spelt(part.key, part.chinese) for part in parts), " and ")
        raise InputError(_("{patterns} cannot go together. Name the one that pays most.", patterns=names))
    return next(iter(parts), usual)


def _with_special(fields: Fields, parts: list[Part]) -> dict[str, Any]:
    """The patterns that say where the tile came from are checked as that field is."""
    specials = [part for part in parts if part.key in field_readers.SPECIALS]
    return {"special": _only_one(specials, _PLAIN).key, **fields} if specials else dict(fields)


def _kongs_as_melds(rules: Rules, fields: Fields, winner: int) -> Melds:
    """Their kinds do not matter."""
    melds, forms = NO_MELDS, []
    for name, form in _MELDED_KONGS.items():
        forms += [form] * field_readers.read_counts(
            rules, name, fields.get(name, 0), winner, rules.seats * HAND_SETS
        )[winner]
    if len(forms) > HAND_SETS:
        raise InputError(
            _("a hand has at most {most} kongs of four tiles. Check the counts.", most=HAND_SETS)
        )
    for kind, form in enumerate(forms):
        melds = with_meld(melds, new_meld(form, kind, winner))
    return melds


def _liable(rules: Rules, fields: Fields, win: Win, can_be: bool) -> int:
    if "liable" not in fields:
        return NOBODY
    seat = read_seat("liable", fields["liable"], rules.seats)
    if seat == win.winner or not can_be:
        raise InputError(_("only another seat can be liable, for the third meld of a flush. Leave that out."))
    return seat


def _settle_wuhan(rules: Rules, fields: Fields, parts: list[Part]) -> Answer:
    _refuse_others(fields, *_OF_WUHAN, *_MELDED_KONGS, "pi_kongs", "wild_kongs")
    win, shape = read_seating(rules, _with_special(fields, parts)), wuhan.PATTERNS.bits_of(parts)
    if shape & wuhan.ALL_HONOURS:
        _only_one(
            wuhan.PATTERNS.among(shape & (wuhan.ALL_HONOURS | wuhan.FULL_FLUSH | wuhan.ALL_258)), _PLAIN
        )
    if shape & wuhan.MELDED_HAND and win.discarder == NOBODY:
        raise InputError(_("a melded hand is won on a discard. Name the discarder."))
    indicator = field_readers.read_indicator(rules, fields)
    rules = rules._replace(previous_wild=NO_TILE) if indicator is None else rules
    win = win._replace(melds=_kongs_as_melds(rules, fields, win.winner), indicator=indicator or 0)
    # No other seat could have won.
    opened = [*read_list("opened", fields.get("opened", [])), win.winner]
    win = with_doublings(rules, {**fields, "opened": opened}, win)
    bill = wuhan.bill_for(rules, win, shape or wuhan.SMALL_WIN, _HARD in parts)
    liable = _liable(rules, fields, win, bool(shape & (wuhan.FULL_FLUSH | wuhan.ALL_258)))
    return settle(rules, win, bill._replace(liable=liable) if bill.liable == NOBODY else bill)


def _row_of(named: list[Part], rows: list[Part]) -> Part:
    """A flush that is also another pattern has a row of its own."""
    keys = {part.key for part in named}
    both = [row for row in rows if keys == {"flush", row.key.removeprefix("flush_")} and row.key not in keys]
    return _only_one(both or named, rows[0])


def _settle_northeast(rules: Rules, fields: Fields, parts: list[Part]) -> Answer:
    _refuse_others(fields, *(() if uses(rules, features.CHIPS) else ("special", "liable", *_MELDED_KONGS)))
    win, rows = read_seating(rules, _with_special(fields, parts)), list(northeast.PATTERNS)
    row = _row_of([part for part in parts if part in rows], rows)
    bit = northeast.PATTERNS.bits_of([row])
    if uses(rules, features.CHIPS):
        return settle(rules, win, northeast.bill_in_chips(win, bit == northeast.SEVEN_PAIRS))
    win = win._replace(melds=_kongs_as_melds(rules, fields, win.winner))
    if "seven_pairs" in row.key and win.melds != NO_MELDS:
        raise InputError(_("seven pairs have no kong. Take back the kong, or name another pattern."))
    if win.marks & marks.KONG_DRAW and win.melds == NO_MELDS:
        raise InputError(_("a kong draw needs a kong of the winner's. Add it, or leave out special."))
    liable = _liable(rules, fields, win, bit in (northeast.FLUSH, northeast.FLUSH_PUNGS))
    return settle(rules, win, northeast.bill_for(rules, win, bit, liable))


def _settle_fans(rules: Rules, fields: Fields, parts: list[Part]) -> Answer:
    """The fans are taken as they are named: none excludes another."""
    _refuse_others(fields, "fan", "flowers")
    win = read_seating(rules, fields)
    check_fans(parts, win.discarder == NOBODY)
    if win.discarder == NOBODY and "fan" not in fields:
        parts = with_self_draw(parts, named_patterns(rules))
    named = sum(part.value for part in parts)
    fan = read_int("fan", fields.get("fan", named), named, _MOST_FAN)
    flowers = read_int("flowers", fields.get("flowers", 0), 0, FLOWERS)
    parts = [*parts, *[Part(*_OTHER_FANS, fan - named, "fan")] * (fan > named), *[_FLOWER] * flowers]
    if rules.rule_set == MCR:
        bill = mcr.bill_for(rules, win._replace(flowers=flowers), 0, fan)
        return settle(rules, win, bill, Explanation(parts, [mcr.BASE_PART], {"total": fan + flowers}))
    total = {"total": min(fan, rules.cap or fan)}
    return settle(rules, win, two_player.bill_for(rules, 0, fan), Explanation(parts, facts=total))


def as_qiqihar_fields(rules: Rules, fields: Fields) -> dict[str, Any]:
    """Qiqihar has a field for each of its sorts of pattern."""
    _refuse_others(fields, "how", "black")
    parts, listed = _read_patterns(rules, fields), qiqihar.PATTERNS.among
    sorts = {
        "kind": listed(qiqihar.OPEN | qiqihar.CLOSED | qiqihar.ALL_PUNGS | qiqihar.SEVEN_PAIRS),
        "how": listed(qiqihar.TREASURE | qiqihar.TREASURE_IN_TREASURE),
        "event": listed(qiqihar.HEAVENLY | qiqihar.EARTHLY),
    }
    found = {name: [part for part in parts if part in sort] for name, sort in sorts.items()}
    named = {name: _only_one(each, each[0]).key for name, each in found.items() if each}
    rest = {name: value for name, value in fields.items() if name != "patterns"}
    return {"kind": "open", **rest, **named, **({"black": True} if _BLACK in parts else {})}


_SETTLERS: Mapping[int, Callable[[Rules, Fields, list[Part]], Answer]] = {
    WUHAN: _settle_wuhan,
    NORTHEAST: _settle_northeast,
}


def settle_patterns(rules: Rules, fields: Fields) -> Answer:
    return _SETTLERS.get(rules.rule_set, _settle_fans)(rules, fields, _read_patterns(rules, fields))
