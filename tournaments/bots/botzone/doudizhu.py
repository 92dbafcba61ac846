"""Botzone's Dou Dizhu protocol, from the referee's side and from a program's.

FightTheLandlord has no bidding. FightTheLandlord2 has, and counts its seats from the first bidder.
"""

import functools
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from paiju.games.errors import quote
from paiju.games.game import Game
from paiju.games.text.messages import _
from paiju.tournaments.bots.botzone.card_ids import take_named
from paiju.tournaments.bots.loading import View
from paiju.tournaments.bots.plays import PASS, PLAIN_RULES, RANKS, SEATS, cards_of, in_order, without
from paiju.tournaments.bots.process import ILLEGAL, BotError

RULES: list[Mapping[str, Collection[object]]] = [
    {"kickers": ["distinct"], "shuttle": [True], **PLAIN_RULES, **bidding}
    for bidding in ({"bidding": ["none"]}, {"bidding": ["points"], "all_pass": ["first"]})
]

_SUITS = 4
_LETTERS = dict(enumerate("".join(rank * _SUITS for rank in RANKS[:-2]) + RANKS[-2:]))
"""The rank of each card id."""
HAND_SIZE = 17
_OTHER_SEATS = SEATS - 1


def all_ids() -> list[int]:
    return list(_LETTERS)


def ranks_of(ids: Iterable[int]) -> str:
    return in_order(_LETTERS[card] for card in ids)


take_ids = functools.partial(take_named, _LETTERS)


def _are_ids(cards: list[object]) -> bool:
    return all(type(card) is int and 0 <= card < len(_LETTERS) for card in cards)


class Referee:
    """One seat's requests in one game. Suits are made up from its view alone, so they give nothing away."""

    def __init__(self, game: Game) -> None:
        self._with_bidding = game.fixed_sides is None
        self._free = all_ids()
        self._held: list[int] = []
        self._shown: list[int] = []
        self._is_playing = False

    def move(self, view: View, ask: Callable[[dict[str, Any]], object]) -> str:
        return self._read(ask(self._request(view)))

    def _request(self, view: View) -> dict[str, Any]:
        if view["decision"] == "bid":
            self._held = take_ids(view["hand"], self._free)
            bids = [0 if turn["move"] == PASS else int(turn["move"]) for turn in view["bids"]]
            return {"own": list(self._held), "bid": bids}
        opening = {} if self._is_playing else self._opening(view)
        self._is_playing = True
        recent = [self._ids_of(turn, view["landlord"]) for turn in view["history"][-_OTHER_SEATS:]]
        return opening | {"history": [[], [], *recent][-_OTHER_SEATS:]}

    def _opening(self, view: View) -> dict[str, Any]:
        is_landlord = view["seat"] == view["landlord"]
        dealt = without(view["hand"], view["bottom"]) if is_landlord else view["hand"]
        own, public = self._held or take_ids(dealt, self._free), take_ids(view["bottom"], self._free)
        self._held, self._shown = (own + public, []) if is_landlord else (list(own), list(public))
        if not self._with_bidding:
            return {"own": sorted(self._held), "publiccard": public}
        first = view["bids"][0]["seat"]
        landlord, seat = ((view[name] - first) % SEATS for name in ("landlord", "seat"))
        return {
            "own": own,
            "publiccard": public,
            "landlord": landlord,
            "pos": seat,
            "finalbid": view["stake"],
        }

    def _ids_of(self, turn: Mapping[str, Any], landlord: int) -> list[int]:
        return take_ids(cards_of(turn["move"]), self._shown if turn["seat"] == landlord else [], self._free)

    def _read(self, response: object) -> str:
        if not self._is_playing:
            if type(response) is not int:
                raise BotError(
                    ILLEGAL, _("a bid is a number from 0 to 3, not {answer}.", answer=quote(response))
                )
            return str(response)
        if not (isinstance(response, list) and _are_ids(response)):
            raise BotError(ILLEGAL, _("a play is a list of card ids, not {answer}.", answer=quote(response)))
        if len(set(response) & set(self._held)) < len(response):
            raise BotError(ILLEGAL, _("it does not hold the cards {answer}.", answer=quote(response)))
        self._held = [card for card in self._held if card not in response]
        return ranks_of(response) or PASS


def respond(
    requests: Sequence[Any], responses: Sequence[Any], choose: Callable[[dict[str, Any]], str]
) -> int | list[int]:
    own = next(request["own"] for request in requests if "own" in request)
    if "history" not in requests[-1]:
        bid = choose({"options": {"preset": "botzone2"}, "hand": ranks_of(own), "bids": requests[-1]["bid"]})
        return 0 if bid == PASS else int(bid)
    turns = zip(requests, [*responses, None], strict=True)
    asked, answered = zip(*(turn for turn in turns if "history" in turn[0]), strict=True)
    first = asked[0]
    landlord, seat = first.get("landlord", 0), first.get("pos", _seat_without_bidding(own, first["history"]))
    plays = [
        play for request, ours in zip(asked, answered, strict=True) for play in (*request["history"], ours)
    ]
    cards = {*own, *first["publiccard"]} if seat == landlord else set(own)
    held = sorted(cards.difference(*answered[:-1]))
    position = {
        "options": {"preset": "botzone2" if "pos" in first else "botzone"},
        "seat": seat,
        "landlord": landlord,
        "stake": max(first.get("finalbid", 1), 1),
        "hand": ranks_of(held),
        "bottom": ranks_of(first["publiccard"]),
        "history": [ranks_of(play) or PASS for play in plays[_OTHER_SEATS - (seat - landlord) % SEATS : -1]],
    }
    return take_ids(cards_of(choose(position)), held)


def _seat_without_bidding(own: Sequence[int], history: Sequence[Sequence[int]]) -> int:
    """The landlord has the most cards, and its lead is the first play that a peasant is told of."""
    return 0 if len(own) > HAND_SIZE else _OTHER_SEATS if history[0] else 1
