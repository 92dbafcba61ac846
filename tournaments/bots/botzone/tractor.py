"""Botzone's Tractor, from the referee's side and from a program's."""

import functools
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from paiju.games.errors import quote
from paiju.games.game import Game
from paiju.games.text.messages import _
from paiju.tournaments.bots.botzone.card_ids import take_named
from paiju.tournaments.bots.loading import View
from paiju.tournaments.bots.process import ILLEGAL, BotError

GAME = "shengji"
RULES: list[Mapping[str, Collection[object]]] = [
    {"declare_timing": ["own_card"], "override": ["once"], "level_tractors": [False]}
]

_SEATS, _NOBODY, _PASS = 4, -1, "pass"
_NAMES = [*(rank + suit for rank in "A23456789TJQK" for suit in "SHCD"), "B", "R"] * 2
"""The card of each id."""
_DEAL, _COVER, _PLAY = "deal", "cover", "play"
_NO_TRUMP = "NT"

Request = dict[str, Any]


def _text(ids: Iterable[int]) -> str:
    return " ".join(_NAMES[card] for card in ids)


_take = functools.partial(take_named, _NAMES)


class Referee:
    """One seat's requests in one deal. Which copy a card is, is made up from its view alone."""

    def __init__(self, game: Game) -> None:
        self._free = list(range(len(_NAMES)))
        self._held: list[int] = []
        self._tried: list[int] = []
        """Its last play, of which a failed throw leaves some in the hand."""
        self._plays: list[list[int]] = []
        self._is_first = True

    def move(self, view: View, ask: Callable[[Request], object]) -> str:
        request = self._play_request(view) if view["decision"] == _PLAY else self._delivery(view)
        request |= {"playerpos": view["seat"]} if self._is_first else {}
        response, self._is_first = ask(request | {"global": _table(view)}), False
        if not (isinstance(response, list) and all(type(card) is int for card in response)):
            raise BotError(ILLEGAL, _("a play is a list of card ids, not {answer}.", answer=quote(response)))
        if len(set(response) & set(self._held)) < len(response):
            raise BotError(ILLEGAL, _("it does not hold the cards {answer}.", answer=quote(response)))
        if request["stage"] != _DEAL:
            self._held, self._tried = [card for card in self._held if card not in response], list(response)
        return _text(response) or _PASS

    def _delivery(self, view: View) -> Request:
        new = _take(
            (Counter(view["hand"].split()) - Counter(_text(self._held).split())).elements(), self._free
        )
        self._held += new
        return {"stage": _COVER if view["decision"] == "bury" else _DEAL, "deliver": new}

    def _play_request(self, view: View) -> Request:
        for turn in view["history"][len(self._plays) :]:
            is_own = turn["seat"] == view["seat"]
            self._plays.append(_take(turn["move"].split(), self._tried if is_own else self._free))
            self._held += self._tried if is_own else []
        start = len(self._plays) // _SEATS * _SEATS
        before = max(start - _SEATS, 0)
        seats = [*(turn["seat"] for turn in view["history"]), view["seat"]]
        return {
            "stage": _PLAY,
            "history": [self._plays[before:start], self._plays[start:], seats[before], seats[start]],
        }


def _table(view: View) -> Request:
    called, snatched, *_rest = *(turn["seat"] for turn in view["declarations"]), _NOBODY, _NOBODY
    # A level card ends with its suit, and a joker has none.
    shown = view["declarations"][-1]["move"].split()[0][1:] or _NO_TRUMP if view["declarations"] else ""
    banker = view["banker"] if view["banker"] is not None else called if snatched == _NOBODY else snatched
    banking = {
        "called": called,
        "snatched": snatched,
        "major": (view["trump"] or shown)[:1].lower(),
        "banker": banker,
    }
    score = {"total_score": view["points"]} if view["decision"] == _PLAY else {}
    return {"level": view["level"].replace("T", "0"), "first_round": True, "banking": banking, **score}


def cards_at_first_lead(requests: Sequence[Request], responses: Sequence[Any]) -> list[int]:
    dealt = [card for request in requests for card in request.get("deliver", ())]
    return [card for card in dealt if card not in _buried(requests, responses)]


def _buried(requests: Sequence[Request], responses: Sequence[Any]) -> list[int]:
    turns = zip(requests, responses, strict=False)
    return next((response for request, response in turns if request["stage"] == _COVER), [])


def _seat(requests: Sequence[Request], responses: Sequence[Any]) -> int:
    last, banking = requests[-1], requests[-1]["global"]["banking"]
    if last["stage"] == _PLAY:
        return int(last["history"][3] + len(last["history"][1])) % _SEATS
    if last["stage"] == _COVER:
        return int(banking["banker"])
    # While the cards are dealt it matters only whether the seat is the one that has declared.
    return int(requests[0].get("playerpos", (banking["called"] + (not any(responses))) % _SEATS))


def _declarations(requests: Sequence[Request], level: str) -> list[str]:
    """Their cards are not sent. So there are none here unless all can be told from the suits."""
    bankings = [request["global"]["banking"] for request in requests]
    first = next((each for each in bankings if each["called"] != _NOBODY), None)
    if first is None or first["snatched"] != _NOBODY or bankings[-1]["major"] == "n":
        return []
    pair = " ".join([level + bankings[-1]["major"].upper()] * 2)
    snatch = [f"{bankings[-1]['snatched']}:{pair}"] * (bankings[-1]["snatched"] != _NOBODY)
    return [f"{first['called']}:{level}{first['major'].upper()}", *snatch]


def _plays(
    requests: Sequence[Request], responses: Sequence[Any], seat: int
) -> list[tuple[int, list[int], list[int]]]:
    """Each play's seat, the cards that were tried as far as this seat knows, and those that were played."""
    turns: list[tuple[Request, Any]] = list(zip(requests, [*responses, []], strict=False))
    asked = [(request["history"], response) for request, response in turns if request["stage"] == _PLAY]
    tricks = [
        (history[0], history[2], own)
        for (history, _next), (_last, own) in zip(asked[1:], asked, strict=False)
    ]
    tricks += [(history[1], history[3], []) for history, _own in asked[-1:]]
    return [
        (player := (leader + place) % _SEATS, own if player == seat else cards, cards)
        for trick, leader, own in tricks
        for place, cards in enumerate(trick)
    ]


def position_of(requests: Sequence[Request], responses: Sequence[Any]) -> dict[str, Any]:
    """At the last request, but with the hand as it was before any play."""
    table, seat = requests[-1]["global"], _seat(requests, responses)
    level, banker = table["level"].replace("0", "T"), table["banking"]["banker"]
    position = {
        "options": {"preset": "botzone"},
        "seat": seat,
        "level": level,
        "hand": _text(cards_at_first_lead(requests, responses)),
        "standing": _declarations(requests, level),
    }
    if requests[-1]["stage"] == _DEAL:
        return position
    history = [
        f"{player}:{_text(played) if len(tried) == len(played) else _text(tried) + '=' + _text(played)}"
        for player, tried, played in _plays(requests, responses, seat)
    ]
    trump = table["banking"]["major"].upper() or _NO_TRUMP
    return position | {
        "trump": trump,
        "banker": banker,
        "kitty": _text(_buried(requests, responses)),
        "history": history,
    }


def respond(
    requests: Sequence[Any], responses: Sequence[Any], choose: Callable[[dict[str, Any]], str]
) -> list[int]:
    if requests[-1]["stage"] == _DEAL and requests[-1]["global"]["banking"]["snatched"] != _NOBODY:
        return []
    position, held = position_of(requests, responses), cards_at_first_lead(requests, responses)
    for player, _tried, played in _plays(requests, responses, position["seat"]):
        held = [card for card in held if player != position["seat"] or card not in played]
    move = choose(position | {"hand": _text(held)})
    return [] if move == _PASS else _take(move.split(), held)
