"""Botzone's logs of FightTheLandlord and FightTheLandlord2, and a flat form of the latter."""

import re
from collections.abc import Iterator
from typing import Any

from paiju.games.record import Record
from paiju.games.text.messages import _
from paiju.logs.doudizhu_game import DouDizhuGame, doudizhu_game
from paiju.logs.entries import LogFormat
from paiju.logs.formats import botzone_log
from paiju.logs.formats.botzone_log import Fields, answers, final_scores, finish, log_of, request
from paiju.logs.logged_game import LoggedGame, Step
from paiju.tournaments.bots.botzone.doudizhu import HAND_SIZE, all_ids, ranks_of, take_ids
from paiju.tournaments.bots.plays import GAME, PASS, SEATS, cards_of

_WINNERS_SCORE = 2
"""In FightTheLandlord. Each seat gets some hundredths more, for the kinds of play that it made."""


def _read(content: Any) -> LoggedGame:
    flat = content if "plays" in content else _flattened(log_of(content))
    bids, scores = flat.get("bids", []), flat["scores"]
    has_bidding = len(flat["allocation"][0]) == HAND_SIZE
    landlord = bids.index(max(bids)) if has_bidding else 0
    steps = [Step(seat, str(bid or PASS)) for seat, bid in enumerate(bids)]
    steps += [
        Step((landlord + turn) % SEATS, ranks_of(ids) or PASS) for turn, ids in enumerate(flat["plays"])
    ]
    cards = {"hands": list(map(ranks_of, flat["allocation"])), "bottom": ranks_of(flat["publiccard"])}
    personal = botzone_log.personal(content)
    if has_bidding:
        return LoggedGame(
            GAME, {"preset": "botzone2"}, cards | {"first_bidder": 0}, steps, scores, None, personal
        )
    # A fault ends that game at once, with a score below zero.
    winners = None if min(scores) < 0 else [score >= _WINNERS_SCORE for score in scores]
    return LoggedGame(GAME, {"preset": "botzone"}, cards, steps, None, winners, personal)


def _flattened(log: list[Fields]) -> Fields:
    """The plays are the judge's, which plays for a program after its fault."""
    displays = [entry["output"]["display"] for entry in log if "output" in entry]
    return {
        "allocation": displays[0]["allocation"],
        "publiccard": displays[0]["publiccard"],
        "bids": max((display.get("bid", []) for display in displays), key=len),
        "plays": [display["event"]["action"] for display in displays if "action" in display.get("event", ())],
        "scores": final_scores(log, SEATS),
    }


def _write(record: Record) -> Fields:
    game, free = doudizhu_game(record, keeps_bids=True), all_ids()
    dealt, public = [take_ids(hand, free) for hand in game.dealt], take_ids(game.bottom, free)
    held = [sorted(hand + public * (seat == game.landlord)) for seat, hand in enumerate(dealt)]
    start = {"allocation": dealt if game.bids else [list(hand) for hand in held], "publiccard": public}
    log: list[Fields] = []
    for seat, bid in enumerate(game.bids):
        asked = {"own": dealt[seat], "bid": game.bids[:seat]}
        log += [request({seat: asked}, {"bid": asked["bid"]}), answers({seat: bid})]
    log += _plays(game, start, held)
    log[0]["output"]["display"] |= start
    return {"initdata": start, "log": log}


def _plays(game: DouDizhuGame, start: Fields, held: list[list[int]]) -> Iterator[Fields]:
    display: Fields = {"landlord": game.landlord, "bid": game.bids} if game.bids else {}
    history: list[list[int]] = [[], []]
    for turn, move in enumerate(game.plays):
        seat, asked = (game.landlord + turn) % SEATS, dict[str, object](history=history[-2:])
        if turn < SEATS:
            asked |= {"own": start["allocation"][seat], "publiccard": start["publiccard"]}
            asked |= {"landlord": game.landlord, "pos": seat, "finalbid": max(game.bids)} if game.bids else {}
        history.append(take_ids(cards_of(move), held[seat]))
        yield from (request({seat: asked}, display), answers({seat: history[-1]}))
        display = display | {"event": {"player": seat, "action": history[-1]}}
    yield finish(_scores(game), display)


def _scores(game: DouDizhuGame) -> list[int]:
    payoffs = game.payoffs_under({"preset": "botzone2" if game.bids else "botzone"})
    return payoffs if game.bids else [_WINNERS_SCORE * (payoff > 0) for payoff in payoffs]


FORMAT = LogFormat(
    _("Botzone's Dou Dizhu log"), re.compile('"allocation"'), botzone_log.entries, _read, _write
)
