"""Notes as people keep them: a line for each fact of the deal, and then a line for each turn."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from paiju.games.catalog import game_specs, load_game
from paiju.games.errors import InputError, quote
from paiju.games.game import Game
from paiju.games.text.messages import _, listing
from paiju.games.text.notices import notify
from paiju.games.text.values import find_name, read_assignments, read_list, tidy
from paiju.logs.entries import Entry, LogFormat, Position
from paiju.logs.logged_game import LoggedGame, Step
from paiju.logs.seat_names import NUMBER, OWN, ROLE, SeatName, plain, read_seat_name
from paiju.logs.source import Source
from paiju.tournaments.bots import plays

_MOST_LINES = 2000
_COMMENT = re.compile(r"(?:^|\s)(?:#|//).*")
_NUMBERING = re.compile(r"^(?:\d+[.、)]\s*(?=\D|\d\s*:)|[-*•]\s+)")
_IS = re.compile(r"(.+?)\s*(?:是|\bam\b|\bis\b)\s*(?:the )?(.+)", re.IGNORECASE)
_PLAYS = re.compile(r"(.+?)\s*(?:[出打]了?|(?=不出|不要|过))\s*(.+)")
_HAND_OF = re.compile(r"(.*?)(?:手牌|牌|hand|cards)(.*)")
_ROLE_FIELDS = ("landlord", "banker", "dealer", "leader")
_GAME, _RULES, _PLAYERS, _SEAT = "game", "rules", "players", "seat"
_WINDS, _NO_CARDS = (*"东南西北", "east", "south", "west", "north"), ("0", "1")
_HEADINGS = {
    "游戏": _GAME,
    "玩法": _GAME,
    "规则": _RULES,
    "rule": _RULES,
    "options": _RULES,
    "玩家": _PLAYERS,
}


class _Line(NamedTuple):
    number: int
    label: str
    value: str


@dataclass
class _Notes:
    """With the seats as they are named, since a later line may say who is who."""

    game: Game
    players: list[str]
    fields: dict[str, Any] = field(default_factory=dict)
    hands: dict[SeatName, str] = field(default_factory=dict)
    turns: list[tuple[int, SeatName, str]] = field(default_factory=list)
    same_seats: list[tuple[SeatName, SeatName]] = field(default_factory=list)


def _entries(source: Source) -> Iterator[Entry]:
    lines = []
    for number, line in enumerate(source.lines(), 1):
        if number > _MOST_LINES:
            raise InputError(
                _("notes have at most {limit:,} lines. Keep one game in a file.", limit=_MOST_LINES)
            )
        if text := _NUMBERING.sub("", _COMMENT.sub("", tidy(line))).strip(" `。"):
            label, colon, value = text.partition(":")
            lines.append(_Line(number, label.strip(), value.strip()) if colon else _Line(number, "", text))
    yield Entry(None, lines)


def _heading(line: _Line) -> str:
    """A line with just a game's name is the game."""
    if not line.label and find_name(line.value, game_specs(), "game"):
        return _GAME
    return _HEADINGS.get(line.label, line.label.lower())


def _read(lines: list[_Line]) -> LoggedGame | Position:
    said = {
        name: [line.value for line in lines if _heading(line) == name] for name in (_GAME, _RULES, _PLAYERS)
    }
    if not said[_GAME] and not any(plain(line.label).startswith(("地主", "landlord")) for line in lines):
        raise InputError(_("name the game on the first line, as in: doudizhu"))
    options = read_assignments(_("rule option"), (rule for value in said[_RULES] for rule in value.split()))
    game = load_game(next(iter(said[_GAME]), plays.GAME), options)
    notes = _Notes(game, [plain(name) for value in said[_PLAYERS] for name in read_list("players", value)])
    notes.same_seats += [
        (SeatName(OWN, 0), SeatName(NUMBER, seat))
        for seat, name in enumerate(notes.players)
        if read_seat_name(name, ()) == SeatName(OWN, 0)
    ]
    for line in (line for line in lines if _heading(line) not in said):
        try:
            _note(notes, line)
        except InputError as error:
            raise error.at(_("line {line}", line=line.number)) from None
    return _settled(notes, options)


def _note(notes: _Notes, line: _Line) -> None:
    label, value = line.label, line.value
    if not label and (found := _IS.fullmatch(value)) and (seat := read_seat_name(found[1], notes.players)):
        notes.same_seats.append((seat, _one_seat(notes, found[2])))
        return
    if not label:
        label, value = _without_colon(notes, value)
    seat, other = (read_seat_name(text, notes.players) for text in (label, value))
    if seat and other and not _is_move(notes, seat, value):
        notes.same_seats.append((seat, other))
    elif seat:
        notes.turns.append((line.number, seat, value))
    elif (name := _field_name(notes.game, label)) in (_SEAT, *_ROLE_FIELDS) and other:
        notes.same_seats.append((SeatName(OWN if name == _SEAT else ROLE, 0), other))
    elif owner := _owner_of_hand(label, notes.players):
        _keep(notes.hands, owner, value, label)
    elif name:
        _keep(notes.fields, name, value, label)
    else:
        raise InputError(
            _(
                "{label} is no seat and no field. Name a seat by its number or role, or list the names in "
                "order on a line such as: players: Ann Bo Cy",
                label=quote(label),
            )
        )


def _is_move(notes: _Notes, seat: SeatName, value: str) -> bool:
    """A wind is a tile as well as a seat, and a digit may be a card. Seats are told before the turns."""
    if notes.turns or value.lower() in _WINDS:
        return True
    return value.isdigit() and not (seat == SeatName(ROLE, 0) and value in _NO_CARDS)


def _one_seat(notes: _Notes, text: str) -> SeatName:
    if (seat := read_seat_name(text, notes.players)) is None:
        raise InputError(_("{text} does not tell which seat. Write it as in: seat: 1", text=quote(text)))
    return seat


def _without_colon(notes: _Notes, text: str) -> tuple[str, str]:
    """As in `地主 对5`, or `地主出对5`."""
    if (found := _PLAYS.fullmatch(text)) and read_seat_name(found[1], notes.players):
        return found[1], found[2]
    label, space, value = text.partition(" ")
    if not space or label.isdigit():
        raise InputError(_("{text} names no seat. Write each turn as in: landlord: 55", text=quote(text)))
    return label, value.strip()


def _field_name(game: Game, label: str) -> str | None:
    known = {each.name for each in game.spec.notes_fields} - {"history", "bids", "first_bidder", "doubles"}
    return find_name(label.replace(" ", "_"), known, "field")


def _owner_of_hand(label: str, players: list[str]) -> SeatName | None:
    found = _HAND_OF.fullmatch(plain(label))
    return found and read_seat_name(found[1] + found[2].removeprefix("of") or "me", players)


def _keep(kept: dict[Any, str], key: object, value: str, label: str) -> None:
    if kept.setdefault(key, value) != value:
        raise InputError(_("{label} is given twice with different values; keep one.", label=quote(label)))


def _origins(notes: _Notes) -> dict[int, int]:
    """The numbers of the writer's seat and of the role's, as far as the notes tell."""
    moves = [move for _line, _seat, move in notes.turns]
    links = list(notes.same_seats)
    if (turn := notes.game.reader.turn_of_role(moves)) is not None:
        links.append((SeatName(ROLE, 0), notes.turns[turn][1]))
    names = [
        *notes.hands,
        *(seat for _line, seat, _move in notes.turns),
        *(seat for link in links for seat in link),
    ]
    origins = {NUMBER: 0} if any(name.origin == NUMBER for name in names) else {ROLE: 0}
    for _round in (OWN, ROLE):
        for one, other in (*links, *(link[::-1] for link in links)):
            if one.origin in origins:
                origins.setdefault(other.origin, origins[one.origin] + one.steps - other.steps)
    origins = {ROLE: 0} | origins
    for link in notes.same_seats:
        seats = {
            (origins[name.origin] + name.steps) % notes.game.seats for name in link if name.origin in origins
        }
        if len(seats) > 1:
            raise InputError(
                _("the lines that say who sits where contradict each other. Keep the right one.")
            )
    return origins


def _settled(notes: _Notes, options: dict[str, Any]) -> LoggedGame | Position:
    game, origins = notes.game, _origins(notes)
    is_open = len(notes.hands) == game.seats and SeatName(OWN, 0) not in notes.hands

    def number(name: SeatName) -> int:
        if name.origin == NUMBER and name.steps >= game.seats:
            raise InputError(_("this game has no seat {seat}. Count the seats from 0.", seat=name.steps))
        # Where every hand is shown and nobody is the writer, 上家 and 下家 are the landlord's neighbours.
        if name.origin not in origins and not is_open:
            raise InputError(_("say which seat is yours, on a line such as: seat: 1"))
        return (origins.get(name.origin, origins[ROLE]) + name.steps) % game.seats

    hands = {number(name): cards for name, cards in notes.hands.items()}
    steps = [Step(number(name), move, line=line) for line, name, move in notes.turns]
    role = next(each.name for each in game.spec.notes_fields if each.name in _ROLE_FIELDS)
    fields = notes.fields | {role: origins[ROLE] % game.seats}
    turns = [(step.seat, step.move) for step in steps]
    if len(hands) == game.seats and (
        deal := game.reader.deal_of_notes(fields, [hands[seat] for seat in sorted(hands)], turns)
    ):
        opening = [Step(seat, move, line=steps[0].line if steps else None) for seat, move in deal.turns]
        return LoggedGame(game.spec.name, options | deal.options, deal.cards, opening + steps)
    if (seat := number(SeatName(OWN, 0))) not in hands:
        raise InputError(_("give the hand that you were dealt, on a line such as: hand: 3456778TJJQKKA22B"))
    if others := sorted(hands.keys() - {seat}):
        notify(_("Only your own hand is used, and not those of seats {seats}.", seats=listing(others)))
    fields |= {"seat": seat, "hand": hands[seat], **game.reader.sort_turns(turns)}
    game.reader.read_own_game(fields)
    return {"game": game.spec.name, "options": options, **fields}


FORMAT = LogFormat(_("notes"), re.compile(r"\A(?![^{｛]*[{｛])[^:：]*[:：]"), _entries, _read)
"""Any other text that has a colon and is no JSON."""
