"""Botzone's Guandan, from a program's side."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from paiju.games.catalog import load_game
from paiju.tournaments.bots.botzone.guandan_cards import (
    DEAL,
    NAMES,
    PLAY,
    RESISTED,
    SEATS,
    cards_in,
    claim_for,
    move_of,
    partner_of,
    receivers,
    take,
    text_of,
)
from paiju.tournaments.bots.botzone.guandan_referee import GAME, Request

_OPTIONS = {"preset": "botzone"}

Turn = tuple[int, Sequence[int], Sequence[int]]
"""A seat, its cards and its claim."""


def _window(history: Sequence[Any], seat: int) -> Iterator[Turn]:
    """An entry names its player, or has the place of its seat after ours."""
    for place, entry in enumerate(history):
        if entry:
            is_named = isinstance(entry, dict)
            action, claim = entry["response"] if is_named else entry
            yield (entry["player"] if is_named else (seat + place) % SEATS), action, claim


def _turns(requests: Sequence[Request], responses: Sequence[Any], seat: int) -> list[Turn]:
    """Every play, and our own passes. The other passes follow from these."""
    turns: list[Turn] = []
    for request, ours in zip(requests, [*responses, None], strict=True):
        if request["stage"] == PLAY:
            played = {card for _seat, action, _claim in turns for card in action}
            turns += [
                turn for turn in _window(request["history"], seat) if turn[1] and turn[1][0] not in played
            ]
            turns += [] if ours is None else [(seat, ours[0], ours[1])]
    return turns


def _gifts(table: Request, name: str) -> dict[int, int]:
    cards = (
        (seat, card[0] if isinstance(card, list) else card) for seat, card in (table.get(name) or {}).items()
    )
    return {int(seat): card for seat, card in cards if card not in (None, RESISTED)}


def _order(table: Request) -> str:
    first, last = table["first"], table["last"]
    middle = [seat for seat in range(SEATS) if seat not in (first, last)]
    middle.sort(key=lambda seat: (seat == partner_of(first)) != (table["tribute"] == 2))
    return "".join(map(str, (first, *middle, last)))


def _tribute(table: Request, level: str, seat: int, held: list[int]) -> dict[str, Any]:
    """Its fields. The cards that have changed hands go into `held` and out of it."""
    if not table["tribute"]:
        return {}
    if table.get("resist"):
        # Of two payers, it is not told who holds the jokers.
        return {"tribute": _order(table), "resisted": [table["last"]]} if table["tribute"] == 1 else {}
    paid, returned = _gifts(table, "tribute_cards"), _gifts(table, "return_cards")
    takers = receivers(level, table["first"], {payer: NAMES[card] for payer, card in paid.items()})
    for payer, taker in takers.items() if len(paid) == table["tribute"] else ():
        exchanged = [(payer, taker, paid[payer])]
        exchanged += [(taker, payer, returned[taker])] if len(returned) == len(paid) else []
        for giver, getter, card in exchanged:
            held += [card] if getter == seat else []
            if giver == seat:
                held.remove(card)
    return {
        "tribute": _order(table),
        "paid": [f"{giver}:{NAMES[card]}" for giver, card in paid.items()],
        "returned": [f"{giver}:{NAMES[card]}" for giver, card in returned.items()],
    }


def respond(
    requests: Sequence[Any], responses: Sequence[Any], choose: Callable[[dict[str, Any]], str]
) -> list[Any]:
    stage, table, seat = requests[-1]["stage"], requests[-1]["global"], requests[0]["your_id"]
    if stage == DEAL or (stage != PLAY and table.get("resist")):
        return []
    level, held = table["level"].replace("0", "T"), list(requests[0]["deliver"])
    position = {"options": _OPTIONS, "seat": seat, "level": level, **_tribute(table, level, seat, held)}
    if stage != PLAY:
        # The card that was paid to us may not be returned, but its twin may.
        held.sort(key=lambda card: card not in requests[0]["deliver"])
        return take(cards_in(choose(position | {"hand": text_of(held)})), held)
    turns = _turns(requests, responses, seat)
    held = [card for card in held if not any(card in action for _seat, action, _claim in turns)]
    history = [f"{player}:{move_of(action, claim)}" for player, action, claim in turns]
    leader = turns[0][0] if turns else seat
    move = choose(position | {"hand": text_of(held), "leader": leader, "history": history})
    action = take(cards_in(move), held)
    return [action, claim_for(load_game(GAME, _OPTIONS), level, move, action)]
