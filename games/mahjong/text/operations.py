"""The referee's answers to questions about one hand: `score`, `fans` and `shanten`."""

from collections.abc import Mapping
from typing import Any

from paiju.games.errors import InputError
from paiju.games.kernel import NOBODY
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.melds import exposed_count
from paiju.games.mahjong.basics.rule_sets import QIQIHAR
from paiju.games.mahjong.basics.rules import Rules, next_seat, uses
from paiju.games.mahjong.scoring import northeast, qiqihar
from paiju.games.mahjong.scoring import win as marks
from paiju.games.mahjong.scoring.parts import Part
from paiju.games.mahjong.scoring.payment import CONCEALED_KONG_FEE, EXPOSED_KONG_FEE
from paiju.games.mahjong.scoring.win import LIABLE_MELD, Win, third_supplier
from paiju.games.mahjong.text import hand_strings
from paiju.games.mahjong.text.field_readers import is_set, need, read_dealer
from paiju.games.mahjong.text.fields import SEAT_FACTS
from paiju.games.mahjong.text.outlook import efficiency
from paiju.games.mahjong.text.patterns import as_qiqihar_fields, settle_patterns
from paiju.games.mahjong.text.positions.reading import read_lone_hand
from paiju.games.mahjong.text.settlement import payments, settle, with_counts
from paiju.games.mahjong.text.tiles import read_wind
from paiju.games.mahjong.text.wins import read_seating, with_tiles
from paiju.games.spec import GameSpec, read_given
from paiju.games.text.messages import _, term
from paiju.games.text.operations import Answer, Operations, named
from paiju.games.text.seats import read_seat
from paiju.games.text.values import Fields, normalise_name, read_name

_TIMINGS = {"win": 0, "heavenly": marks.HEAVENLY, "earthly": marks.EARTHLY, "human": marks.HUMAN}
_KONGS = {
    "exposed_kong": Part("Exposed kong", "明杠", EXPOSED_KONG_FEE, "base"),
    "concealed_kong": Part("Concealed kong", "暗杠", CONCEALED_KONG_FEE, "base"),
}
_KINDS = {
    "open": qiqihar.OPEN,
    "closed": qiqihar.CLOSED,
    "all_pungs": qiqihar.ALL_PUNGS,
    "seven_pairs": qiqihar.SEVEN_PAIRS,
}
_MANNERS = {
    "discard": 0,
    "self_draw": 0,
    "treasure": marks.WITH_TREASURE,
    "treasure_in_treasure": marks.TREASURE_IN_TREASURE,
}
_CHINESE = {
    "边": "open",
    "屁胡": "open",
    "夹": "closed",
    "卡": "closed",
    "飘": "all_pungs",
    "七对": "seven_pairs",
    "七小对": "seven_pairs",
    "点炮": "discard",
    "自摸": "self_draw",
    "摸宝": "treasure",
    "宝中宝": "treasure_in_treasure",
    "天胡": "heavenly",
    "地胡": "earthly",
    "天和": "heavenly",
    "地和": "earthly",
    "人和": "human",
    "明杠": "exposed_kong",
    "暗杠": "concealed_kong",
}
_UNKNOWN_SUPPLIER = _("If the third exposed meld makes its supplier liable, mark it, as in 777m@3.")


def _choice(name: str, value: object, known: Mapping[str, object] | list[str]) -> str:
    what, choices = _("value of {name}", name=term(name, "field")), [term(each, name) for each in known]
    return read_name(what, _CHINESE.get(normalise_name(value), value), choices)


class MahjongOperations:
    def __init__(self, spec: GameSpec, rules: Rules) -> None:
        self._spec, self._rules = spec, rules

    def by_name(self) -> Operations:
        fans = [self.fans] if uses(self._rules, features.FANS) else []
        return named(self.score, self.shanten, *fans)

    def shanten(self, given: Fields) -> Answer:
        known = [field for field in self._spec.view_fields if field.name in efficiency.HAND_FIELDS]
        rules, fields = hand_strings.of_position(self._rules, read_given(_("field of a hand"), given, known))
        return efficiency.measure(rules, read_lone_hand(rules, fields))

    def _fields(self, given: Fields) -> dict[str, Any]:
        of_engine = (SEAT_FACTS,) if uses(self._rules, features.DOUBLINGS) else ()
        fields = read_given(_("field of a win"), given, self._spec.score_fields + of_engine)
        return hand_strings.of_win(self._rules, fields)

    def fans(self, given: Fields) -> Answer:
        """The seats do not matter here, and a win is on a discard unless it says otherwise."""
        rules, fields = self._rules, self._fields(given)
        winner = read_seating(rules, _seats_only(fields)).winner
        other = {} if is_set(fields, "self_drawn") else {"discarder": next_seat(rules, winner)}
        answer = self.score({"winner": winner, **other, **fields})
        fans = [
            {
                "name": part["name"],
                "chinese": part["chinese"],
                "points": part["value"],
                "count": part["count"],
            }
            for part in answer["parts"]
            if part["unit"] == "fan"
        ]
        verdict = {name: answer[name] for name in ("illegal", "reason")}
        return {"fans": fans, "total": answer.get("total", 0), "meets_minimum": answer["legal"], **verdict}

    def score(self, given: Fields) -> Answer:
        rules, fields = self._rules, self._fields(given)
        is_named = bool(fields.keys() & {"patterns", "fan"})
        if rules.rule_set == QIQIHAR:
            return self._score_qiqihar(as_qiqihar_fields(rules, fields) if is_named else fields)
        return settle_patterns(rules, fields) if is_named else self._score_tiles(fields)

    def _score_tiles(self, fields: dict[str, Any]) -> Answer:
        rules = self._rules
        counts = () if uses(rules, features.DOUBLINGS) else ("exposed_kongs", "concealed_kongs")
        for name in fields.keys() & {"liable", *counts}:
            raise InputError(_("{name} goes with patterns. With tiles, the melds show it.", name=term(name)))
        if "round_wind" in fields:
            rules = rules._replace(round_wind=read_wind("round_wind", fields["round_wind"]))
        win = read_seating(rules, fields)
        if uses(rules, features.CHIPS) and "hand" not in fields:
            return settle(rules, win, northeast.bill_in_chips(win, is_set(fields, "seven_pairs")))
        if "seven_pairs" in fields:
            raise InputError(
                _("seven_pairs takes the place of the tiles, with --rule settlement=simple. Leave it out.")
            )
        timing = _TIMINGS[_choice("event", fields.get("event", "win"), _TIMINGS)]
        if timing and not uses(rules, features.EXTRAS):
            raise InputError(_("that event counts only among the extras. Add --rule extras=true."))
        win = with_tiles(rules, fields, win._replace(marks=win.marks | timing))
        _check_timing(rules, win)
        is_unsure = exposed_count(win.melds) >= LIABLE_MELD and third_supplier(win) == NOBODY
        note = _UNKNOWN_SUPPLIER if is_unsure and uses(rules, features.THIRD_MELD_LIABILITY) else None
        return settle(rules, win) | {"note": note}

    def _score_qiqihar(self, fields: dict[str, Any]) -> Answer:
        """Qiqihar also scores a kong, and a win that is named by its kind with no tiles."""
        rules = self._rules
        event = _choice("event", fields.get("event", "win"), ["win", "heavenly", "earthly", *_KONGS])
        if event in _KONGS:
            return self._kong_fee(_KONGS[event], read_seat("seat", need(fields, "seat", "1"), rules.seats))
        if event != "win":
            win = _opening_win(rules, fields, event)
            return settle(rules, win, qiqihar.bill_for(win, qiqihar.OPEN))
        win = _with_manner(fields, read_seating(rules, fields))
        if "hand" in fields and "kind" in fields:
            raise InputError(_("the hand shows its own kind. Give one of the two."))
        if "hand" in fields:
            return settle(rules, with_tiles(rules, fields, win))
        kind = _KINDS[_choice("kind", need(fields, "kind", _("closed, or give the hand")), _KINDS)]
        return settle(rules, win, qiqihar.bill_for(win, kind))

    def _kong_fee(self, kong: Part, seat: int) -> Answer:
        seats, fee = self._rules.seats, kong.value * self._rules.stake
        deltas = [fee * (seats - 1) if other == seat else -fee for other in range(seats)]
        return {"legal": True, "parts": with_counts([kong]), "payments": payments(deltas), "deltas": deltas}


def _seats_only(fields: Fields) -> Fields:
    seats = {name: fields[name] for name in ("winner", "dealer", "seat_wind") if name in fields}
    return seats if "seat_wind" in seats else {"winner": 0} | seats


def _check_timing(rules: Rules, win: Win) -> None:
    seat = {marks.HEAVENLY: win.dealer, marks.EARTHLY: next_seat(rules, win.dealer)}
    for mark in filter(lambda mark: win.marks & mark, _TIMINGS.values()):
        if win.melds or (mark in seat and (win.winner, win.discarder) != (seat[mark], NOBODY)):
            raise InputError(
                _(
                    "such a win has no melds. A heavenly one is drawn by the dealer, and an earthly "
                    "one by the next seat. Check the seats, or leave out event."
                )
            )


def _opening_win(rules: Rules, fields: Fields, event: str) -> Win:
    dealer = read_dealer(rules, fields)
    usual = {"winner": dealer} if event == "heavenly" else {"discarder": dealer}
    win = read_seating(rules, usual | dict(fields))
    if (win.winner, win.discarder) != (dealer, NOBODY) if event == "heavenly" else win.discarder != dealer:
        raise InputError(
            _(
                "a heavenly win is the dealer's, and an earthly one is on the dealer's discard. Check "
                "the seats."
            )
        )
    return win._replace(marks=_TIMINGS[event])


def _with_manner(fields: Fields, win: Win) -> Win:
    is_drawn = win.discarder == NOBODY
    how = _choice("how", fields.get("how", "self_draw" if is_drawn else "discard"), _MANNERS)
    if is_drawn and (how == "discard" or win.marks & marks.BLACK):
        need(fields, "discarder", "2")
    if not is_drawn and how != "discard":
        raise InputError(_("a win by {how} has no discarder. Leave that out.", how=term(how, "how")))
    return win._replace(marks=win.marks | marks.WAS_DECLARED | _MANNERS[how])
