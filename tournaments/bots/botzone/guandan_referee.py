"""Botzone's Guandan, from the referee's side."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeGuard

from paiju.games.errors import quote
from paiju.games.game import Game
from paiju.games.text.messages import _
from paiju.tournaments.bots.botzone.guandan_cards import (
    DEAL,
    NAMES,
    NOBODY,
    PASS,
    PLAY,
    RESISTED,
    RETURN,
    SEATS,
    TRIBUTE,
    cards_in,
    claim_for,
    move_of,
    partner_of,
    receivers,
    take,
    text_of,
)
from paiju.tournaments.bots.loading import View
from paiju.tournaments.bots.process import ILLEGAL, BotError

GAME = "guandan"
RULES: list[Mapping[str, Collection[object]]] = [
    {
        "return_max": ["9"],
        "equal_tribute": ["seat"],
        "joker_pair_kicker": [True],
        "flush_as_straight": [False],
        "low_wilds": [True],
    }
]
_WINDOW = 4
"""A request tells of this many turns."""

Request = dict[str, Any]


def _by_seat(items: list[str]) -> dict[int, str]:
    return {int(item[0]): item.partition(":")[2] for item in items}


def _are_ids(cards: object) -> bool:
    return isinstance(cards, list) and all(type(card) is int and 0 <= card < len(NAMES) for card in cards)


def _is_play(response: Any) -> TypeGuard[list[list[int]]]:
    """The cards, and a claim that is as long."""
    is_pair = isinstance(response, list) and len(response) == 2 and all(map(_are_ids, response))
    return is_pair and len(response[0]) == len(response[1])


class Referee:
    """One seat's requests in one deal. Which copy a card is, is made up from its view alone."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._free = list(range(len(NAMES)))
        self._held: list[list[int]] = [[] for _seat in range(SEATS)]
        """The ids that each seat is known to hold."""
        self._paid: dict[int, int] = {}
        self._returned: dict[int, int] = {}
        self._moved: set[tuple[str, int]] = set()
        """The stages and the givers whose cards have changed hands."""
        self._turns: list[Request] = []
        self._own_play: object = None
        self._is_dealt = False

    def move(self, view: View, ask: Callable[[Request], object]) -> str:
        if not self._is_dealt:
            self._deal(view, ask)
        self._note_gifts(view)
        seat, stage = view["seat"], {"pay": TRIBUTE, "return": RETURN, "play": PLAY}[view["decision"]]
        response = ask(
            {
                "stage": stage,
                **(self._play_fields(view) if stage == PLAY else {}),
                "global": self._table(view),
            }
        )
        if stage != PLAY:
            ids = self._take_own(seat, response)
            (self._paid if stage == TRIBUTE else self._returned).update((seat, card) for card in ids[:1])
            return text_of(ids) or PASS
        if not _is_play(response):
            raise BotError(
                ILLEGAL,
                _(
                    "a play is two lists of card ids, the cards and the claim, not {answer}.",
                    answer=quote(response),
                ),
            )
        self._own_play = response
        return move_of(self._take_own(seat, response[0]), response[1])

    def _take_own(self, seat: int, ids: Any) -> list[int]:
        if not _are_ids(ids):
            raise BotError(ILLEGAL, _("a play is a list of card ids, not {answer}.", answer=quote(ids)))
        if len(set(ids) & set(self._held[seat])) < len(ids):
            raise BotError(ILLEGAL, _("it does not hold the cards {answer}.", answer=quote(ids)))
        self._held[seat] = [card for card in self._held[seat] if card not in ids]
        return list(ids)

    def _receivers(self, view: View) -> dict[int, int]:
        """Nothing until all have paid."""
        if view["decision"] == "pay" or not view["paid"]:
            return {}
        return receivers(view["level"], int(view["tribute"][0]), _by_seat(view["paid"]))

    def _deal(self, view: View, ask: Callable[[Request], object]) -> None:
        """A seat's first decision comes before it gives anything, but perhaps after it has been paid."""
        seat, paid, self._is_dealt = view["seat"], _by_seat(view["paid"]), True
        got = [paid[payer] for payer, receiver in self._receivers(view).items() if receiver == seat]
        self._held[seat] = take((Counter(view["hand"].split()) - Counter(got)).elements(), self._free)
        table = self._table(view)
        opening = {name: table[name] for name in ("level", "tribute", "first", "last")}
        ask({"stage": DEAL, "deliver": list(self._held[seat]), "your_id": seat, "global": opening})
        for stage, first in ((TRIBUTE, table["last"]), (RETURN, table["first"])) if view["resisted"] else ():
            if seat in (first, partner_of(first))[: table["tribute"]]:
                ask({"stage": stage, "global": table})

    def _note_gifts(self, view: View) -> None:
        takers = self._receivers(view)
        payers = {taker: payer for payer, taker in takers.items()}
        for name, ids, goes_to in (("paid", self._paid, takers), ("returned", self._returned, payers)):
            for giver, card in _by_seat(view[name]).items():
                if giver not in ids:
                    ids[giver] = take([card], self._held[giver], self._free)[0]
                if giver in goes_to and (name, giver) not in self._moved:
                    self._moved.add((name, giver))
                    self._held[goes_to[giver]].append(ids[giver])

    def _table(self, view: View) -> Request:
        order = [int(seat) for seat in view["tribute"] or ""]
        first, last = (order[0], order[-1]) if order else (None, None)
        count = (2 if order[1] == partner_of(order[0]) else 1) if order else 0
        paid, returned = self._paid, self._returned
        if view["resisted"]:
            paid, returned = (
                dict.fromkeys((seat, partner_of(seat))[:count], RESISTED) for seat in (order[-1], order[0])
            )
        return {
            "level": view["level"].replace("T", "0"),
            "tribute": count,
            "first": first,
            "last": last,
            "resist": bool(view["resisted"]),
            "tribute_cards": {str(seat): card for seat, card in paid.items()},
            "return_cards": {str(seat): card for seat, card in returned.items()},
        }

    def _play_fields(self, view: View) -> Request:
        for turn in view["history"][len(self._turns) :]:
            seat, response = turn["seat"], self._own_play
            if seat != view["seat"]:
                ids = take(cards_in(turn["move"]), self._held[seat], self._free)
                response = [ids, claim_for(self._game, view["level"], turn["move"], ids)]
            self._turns.append({"player": seat, "response": response})
        last_turns = {turn["player"]: number for number, turn in enumerate(self._turns)}
        done = sorted((seat for seat in last_turns if not view["counts"][seat]), key=last_turns.__getitem__)
        return {
            "history": [*([[]] * _WINDOW), *self._turns][-_WINDOW:],
            "done": done,
            "pass_on": view["last_by"] if view["last_by"] in done else NOBODY,
        }
