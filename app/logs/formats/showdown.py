"""The Dou Dizhu replays of rlcard-showdown. A card is its suit and then its rank."""

import ast
import functools
import re
from typing import Any

from paiju.games.record import Record, first_state
from paiju.games.text.messages import _
from paiju.logs.doudizhu_game import doudizhu_game
from paiju.logs.entries import LogFormat, each_of, json_entries
from paiju.logs.logged_game import LoggedGame, Step
from paiju.tournaments.bots.botzone.doudizhu import all_ids, take_ids
from paiju.tournaments.bots.plays import GAME, PASS, RANKS, SEATS, cards_of, in_order

_BOTTOM_SIZE = 3
_WITHOUT_BIDS = {"bidding": "none", "all_pass": "redeal", "doubling": False}
_CARDS = [*(suit + rank for rank in RANKS[:-2] for suit in "HDSC"), "BJ", "RJ"]
"""By Botzone's ids."""
_RANKS = {card: card[1] for card in _CARDS} | {"BJ": "B", "RJ": "R"}
_OWN_KEY = "paiju"
"""It holds the bottom and the rules. The viewer passes over it."""


def _ranks(cards: str | list[str]) -> str:
    return (
        ""
        if cards == PASS
        else "".join(_RANKS[card] for card in (cards.split() if isinstance(cards, str) else cards))
    )


def _read(content: Any) -> LoggedGame:
    # The leaderboard's server stores a replay as a Python literal in a string.
    replay = ast.literal_eval(content) if isinstance(content, str) else content
    own = replay.get(_OWN_KEY, {})
    landlord = next(player["index"] for player in replay["playerInfo"] if player["role"] == "landlord")
    hands = [_ranks(replay["initHands"][(landlord + seat) % SEATS]) for seat in range(SEATS)]
    turns = [((turn["playerIdx"] - landlord) % SEATS, _ranks(turn["move"])) for turn in replay["moveHistory"]]
    # Where the bottom is not known, the first cards that the landlord plays give the least away.
    played = "".join(cards for seat, cards in turns if seat == 0)
    bottom = own.get("bottom") or (played if len(played) >= _BOTTOM_SIZE else hands[0])[:_BOTTOM_SIZE]
    steps = [Step(seat, cards or PASS) for seat, cards in turns]
    cards = {"hands": hands, "bottom": bottom}
    return LoggedGame(
        GAME,
        own.get("options", {"preset": "rlcard"}),
        cards,
        steps,
        personal={"players": replay["playerInfo"]},
    )


def _text(ids: list[int]) -> str:
    return " ".join(_CARDS[card] for card in sorted(ids, reverse=True))


def _write(record: Record) -> dict[str, Any]:
    game, free = doudizhu_game(record, keeps_bids=False), all_ids()
    own: dict[str, Any] = {"bottom": game.bottom, "options": first_state(record)[0].options | _WITHOUT_BIDS}
    game.payoffs_under(own["options"])
    held = [
        take_ids(in_order(hand + game.bottom * (seat == 0)), free) for seat, hand in enumerate(game.dealt)
    ]
    hands = list(map(_text, held))
    players = [
        {"id": seat, "index": seat, "role": "peasant" if seat else "landlord", "agentInfo": {"name": "paiju"}}
        for seat in range(SEATS)
    ]
    moves = [
        {
            "playerIdx": turn % SEATS,
            "move": _text(take_ids(cards_of(move), held[turn % SEATS])) or PASS,
            "info": {},
        }
        for turn, move in enumerate(game.plays)
    ]
    return {"initHands": hands, "playerInfo": players, "moveHistory": moves, _OWN_KEY: own}


FORMAT = LogFormat(
    _("rlcard-showdown replay"),
    re.compile("initHands|moveHistory"),
    functools.partial(json_entries, games_in=each_of),
    _read,
    _write,
)
