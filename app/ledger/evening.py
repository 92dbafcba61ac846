"""An evening's entries, and what follows from them."""

import itertools
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from typing import Any, Self

from paiju.games.catalog import game_specs, load_game, scored_games
from paiju.games.errors import InputError, quote
from paiju.games.game import Game
from paiju.games.ledger_rules import LedgerRules
from paiju.games.text.files import check_format, check_present, format_marks
from paiju.games.text.messages import _, in_words, listing, term
from paiju.games.text.values import (
    Fields,
    find_name,
    is_blank,
    read_fields,
    read_int,
    read_list,
    read_name,
    tidy,
)
from paiju.ledger.money import as_number, fewest_payments, read_stake

FORMAT, VERSION = "paiju-ledger", 1
WIN, KONG, DRAW = EVENTS = "win", "kong", "draw"
MAX_ENTRIES, LONGEST_NAME = 1000, 40

_LARGEST_GAIN = 10**18
_KONG_WORDS = {"赖子杠": "wild", "赖子": "wild", "补杠": "exposed", "加杠": "exposed"}


@dataclass(frozen=True)
class Entry:
    """It keeps what was paid, so that an evening stays as it was settled."""

    event: str
    dealer: int
    seat: int | None
    """The winner, or the maker of the kong."""
    gains: list[int]
    """In points, which the stake multiplies."""
    fields: dict[str, Any] = field(default_factory=dict)
    patterns: list[str] = field(default_factory=list)
    """Or the kind of the kong."""
    next_options: dict[str, Any] = field(default_factory=dict)
    """What the end of a hand changes for the next."""


@dataclass
class Evening:
    game: str
    options: dict[str, Any]
    """Those of the first hand."""
    players: list[str]
    """In order of play."""
    stake: Fraction
    entries: list[Entry] = field(default_factory=list)

    @classmethod
    def begun(
        cls, game: object, players: object, options: object, stake: object = None, dealer: object = None
    ) -> Self:
        """The option `stake` may stand for the stake, and the first player deals unless another is named."""
        given = read_fields(_("rule option"), options or {}, None)
        stakes = [given.pop(name) for name in list(given) if find_name(name, ["stake"])]
        table = load_game(game, given)
        _rules_of(table)
        worth = read_stake(next(each for each in (stake, *stakes, 1) if each is not None))
        evening = cls(table.spec.name, dict(table.options), _read_players(players, table.seats), worth)
        first = table.options["dealer"] if dealer is None else dealer
        evening.options["dealer"] = str(evening.seat_of("dealer", first))
        return evening

    def table(self, **changes: object) -> Game:
        """With the options of the hand in play."""
        options = dict(self.options)
        for entry in self.entries:
            options |= entry.next_options
        return load_game(self.game, options | changes)

    def seat_of(self, name: str, value: object) -> int:
        """By a player's name, or by the seat's number."""
        typed, names = tidy(str(value)).casefold(), [player.casefold() for player in self.players]
        if typed in names:
            return names.index(typed)
        if typed.isdigit():
            return read_int(name, typed, 0, len(names) - 1)
        raise InputError(
            _(
                "{name} is not at this table. Choose from: {players}.",
                name=quote(value),
                players=listing(self.players),
            )
        )

    def _hand_in_play(self) -> list[Entry]:
        """Its kongs."""
        return list(itertools.takewhile(lambda entry: entry.event == KONG, reversed(self.entries)))

    def _add(self, entry: Entry) -> None:
        if len(self.entries) >= MAX_ENTRIES:
            raise InputError(_("a ledger holds at most {most:,} entries. Start a new one.", most=MAX_ENTRIES))
        self.entries.append(entry)

    def _end_hand(
        self, table: Game, winner: int | None, gains: list[int], fields: Fields, patterns: list[str]
    ) -> None:
        played = 1 + sum(entry.event != KONG for entry in self.entries)
        following = _rules_of(table).next_hand(played, winner, fields, gains)
        event = DRAW if winner is None else WIN
        self._add(
            Entry(event, int(table.options["dealer"]), winner, gains, dict(fields), patterns, following)
        )

    def _dealt_by(self, dealer: object) -> Game:
        return self.table() if dealer is None else self.table(dealer=self.seat_of("dealer", dealer))

    def win(self, given: object) -> dict[str, Any]:
        """From the fields of `paiju score`, with names for seats. Returns that command's answer."""
        known = [each.name for each in game_specs()[self.game].score_fields]
        fields = {
            name: value
            for name, value in read_fields(_("field of a win"), given, known).items()
            if not is_blank(value)
        }
        table = self._dealt_by(fields.pop("dealer", None))
        rules = _rules_of(table)
        for name in fields.keys() & rules.seat_fields:
            seats = [self.seat_of(name, each) for each in self._names_in(name, fields[name])]
            fields[name] = seats[0] if len(seats) == 1 else seats
        if "winner" not in fields:
            raise InputError(_("name the winner: one of {players}.", players=listing(self.players)))
        kongs = [(entry.seat or 0, entry.patterns[0]) for entry in self._hand_in_play()]
        answer = rules.settle(fields, kongs)
        if not answer["legal"]:
            raise InputError(
                _("that is no legal win, so nothing is entered: {reason}", reason=answer["reason"])
            )
        self._end_hand(table, fields["winner"], answer["deltas"], fields, answer["patterns"])
        return answer

    def _names_in(self, name: str, value: object) -> list[Any]:
        """A player's name may have a space in it."""
        return (
            [value]
            if tidy(str(value)).casefold() in map(str.casefold, self.players)
            else read_list(name, value)
        )

    def kong(self, player: object, kind: object) -> None:
        table, seat = self.table(), self.seat_of("seat", player)
        rules = _rules_of(table)
        if not rules.kong_kinds:
            raise InputError(
                _("under these rules a kong counts only among the patterns of a win. Enter it there.")
            )
        name = read_name(_("kind of kong"), _KONG_WORDS.get(str(kind), kind), rules.kong_kinds)
        self._add(
            Entry(KONG, int(table.options["dealer"]), seat, rules.kong_fees(seat, name), patterns=[name])
        )

    def draw(self, dealer: object = None) -> None:
        self._end_hand(self._dealt_by(dealer), None, [0] * len(self.players), {}, [])

    def undo(self) -> None:
        if not self.entries:
            raise InputError(_("the ledger has no entry, so there is nothing to undo."))
        self.entries.pop()

    def _money(self, points: list[int]) -> list[float]:
        return [as_number(each * self.stake) for each in points]

    def standing(self) -> dict[str, Any]:
        """With players by name, and amounts in money."""
        table, rows, totals, hand = self.table(), [], [0] * len(self.players), 1
        names = _rules_of(table).patterns()
        for entry in self.entries:
            totals = [total + gain for total, gain in zip(totals, entry.gains, strict=True)]
            seats = {"dealer": entry.dealer, "player": entry.seat, "discarder": entry.fields.get("discarder")}
            rows.append(
                {
                    "hand": hand,
                    "event": entry.event,
                    **{name: None if seat is None else self.players[seat] for name, seat in seats.items()},
                    "patterns": [names.get(key) or in_words(key, KONG) for key in entry.patterns],
                    "gains": self._money(entry.gains),
                    "totals": self._money(totals),
                }
            )
            hand += entry.event != KONG
        payments = [
            {"from": self.players[payer], "to": self.players[payee], "amount": as_number(points * self.stake)}
            for payer, payee, points in fewest_payments(totals)
        ]
        return {
            "game": self.game,
            "players": self.players,
            "stake": as_number(self.stake),
            "hand": hand,
            "dealer": self.players[int(table.options["dealer"])],
            "round_wind": table.options.get("round_wind"),
            "entries": rows,
            "totals": self._money(totals),
            "payments": payments,
        }

    def to_dict(self) -> dict[str, Any]:
        return format_marks(FORMAT, VERSION) | asdict(self) | {"stake": str(self.stake)}

    @classmethod
    def from_dict(cls, content: Mapping[str, Any]) -> Self:
        check_format(content, FORMAT, VERSION)
        check_present(_("the ledger"), content, ("game", "options", "players", "stake", "entries"))
        evening = cls.begun(content["game"], content["players"], content["options"], content["stake"])
        for number, stored in enumerate(read_list("entries", content["entries"]), 1):
            try:
                evening._add(_read_entry(stored, len(evening.players)))
            except (TypeError, ValueError, LookupError, AttributeError):
                raise InputError(
                    _("entry {number} is damaged. Restore it, or take it out.", number=number)
                ) from None
        evening.table()
        return evening


def _rules_of(game: Game) -> LedgerRules:
    if game.ledger_rules is None:
        scored = listing(map(term, scored_games()))
        raise InputError(_("a ledger is for mahjong. Choose from: {games}.", games=scored))
    return game.ledger_rules


def _read_players(value: object, seats: int) -> list[str]:
    names = [tidy(str(name)) for name in read_list("players", value or [])]
    if len(names) != seats or len(set(map(str.casefold, names))) < seats:
        raise InputError(_("give {seats} different names for the players, in order of play.", seats=seats))
    for name in names:
        if not name or name.isdigit() or len(name) > LONGEST_NAME or not name.isprintable():
            raise InputError(
                _(
                    "a name has 1 to {most} characters and is no number, unlike {name}.",
                    most=LONGEST_NAME,
                    name=quote(name),
                )
            )
    return names


def _read_entry(stored: Mapping[str, Any], seats: int) -> Entry:
    entry = Entry(**stored)
    named = [entry.dealer, entry.fields.get("discarder", 0), entry.seat if entry.event != DRAW else 0]
    is_sound = (
        entry.event in EVENTS
        and all(type(seat) is int and 0 <= seat < seats for seat in named)
        and all(type(gain) is int and abs(gain) < _LARGEST_GAIN for gain in entry.gains)
        and (len(entry.gains), sum(entry.gains)) == (seats, 0)
        and all(isinstance(key, str) for key in entry.patterns)
        and (entry.event != KONG or len(entry.patterns) == 1)
        and (entry.event != DRAW or entry.seat is None)
        and isinstance(entry.next_options, dict)
    )
    if not is_sound:
        raise ValueError
    return entry
