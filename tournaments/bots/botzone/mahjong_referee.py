"""Botzone's Chinese-Standard-Mahjong from the referee's side.

Botzone tells every seat of every turn, and paiju asks a seat only when it has a decision. So at each
decision the program is first told of all the turns since its last one.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from paiju.games.errors import quote
from paiju.games.game import Game
from paiju.games.text.messages import _
from paiju.tournaments.bots.botzone.mahjong_tiles import (
    CODES,
    NAMES,
    PASS,
    SEATS,
    WINDS,
    each_tile,
    run_around,
)
from paiju.tournaments.bots.loading import View
from paiju.tournaments.bots.process import ILLEGAL, BotError

GAME = "mahjong-mcr"
RULES: list[Mapping[str, Collection[object]]] = [{"duplicate": [True], "minimum": [8], "extras": [False]}]

_CLAIMS = ("CHI", "PENG", "GANG")


class _Turn(NamedTuple):
    wind: int
    action: str
    """Empty for a discard."""
    tiles: list[str]


class _News(NamedTuple):
    request: str
    is_claimed: bool
    """Whether it offers a tile that a seat has since claimed."""


class Referee:
    def __init__(self, game: Game) -> None:
        self._step = -1 if game.options["reverse"] else 1
        self._told: int | None = None
        """How many of the requests that the history gives have been sent, once the hand has been."""
        self._discard = ""
        """The one that came with a claim."""

    def move(self, view: View, ask: Callable[[str], object]) -> str:
        if view["drawn"] == "none":
            return self._discard
        wind = WINDS.index(view["seat_wind"])
        news = list(_news(_turns(view, self._step), wind))
        due = news[self._told :] if self._told is not None else [*_opening(view, wind), *news]
        self._told = len(news)
        if view["decision"] == "turn":
            due.append(_News(f"2 {CODES[view['drawn']]}", False))
        for request, is_claimed in due[:-1]:
            _check_idle(request, ask(request), is_claimed)
        return self._read(ask(due[-1].request), view["decision"] == "turn")

    def _read(self, response: object, has_drawn: bool) -> str:
        word, *codes = str(response).split() or [""]
        tiles = [NAMES[code] for code in codes if code in NAMES]
        match word if len(tiles) == len(codes) else "", tiles, has_drawn:
            case "HU", [], _:
                return "win"
            case "PLAY", [tile], True:
                return tile
            case "GANG" | "BUGANG", [tile], True:
                return f"kong {tile}"
            case "PASS", [], False:
                return "pass"
            case "GANG", [], False:
                return "kong"
            case "PENG", [discard], False:
                self._discard = discard
                return "pung"
            case "CHI", [middle, discard], False:
                self._discard = discard
                return "chow " + " ".join(run_around(middle))
        if has_drawn:
            raise BotError(ILLEGAL, _("{answer} is no answer to a draw.", answer=quote(response)))
        raise BotError(ILLEGAL, _("{answer} is no answer to a tile on offer.", answer=quote(response)))


def _check_idle(request: str, response: object, is_claimed: bool) -> None:
    """A seat is not asked for a claim that has lost to another."""
    word = next(iter(str(response).split()), "")
    if word != PASS and not (is_claimed and word in _CLAIMS):
        raise BotError(
            ILLEGAL,
            _(
                "it answered {answer} to {request}, where it could only pass.",
                answer=quote(response),
                request=quote(request),
            ),
        )


def _opening(view: View, wind: int) -> Iterator[_News]:
    dealt = each_tile(view["hand"])
    if view["decision"] == "turn":
        dealt.remove(view["drawn"])
    yield _News(f"0 {wind} {WINDS.index(view['round_wind'])}", False)
    yield _News("1 0 0 0 0 " + " ".join(CODES[tile] for tile in dealt), False)


def _turns(view: View, step: int) -> list[_Turn]:
    turns = []
    for turn in view["history"]:
        action, _space, tiles = turn["move"].partition(" ")
        action, tiles = ("", action) if action[0].isdigit() else (action, tiles)
        turns.append(_Turn((turn["seat"] - view["dealer"]) * step % SEATS, action, each_tile(tiles)))
    return turns


def _news(turns: list[_Turn], own_wind: int) -> Iterator[_News]:
    """What a seat is sent of the history. Its own draws are its decisions, and are not among these."""
    nothing = _Turn(-1, "kong", [])
    for before, turn, after in zip([nothing, *turns], turns, [*turns[1:], nothing], strict=False):
        start, codes = f"3 {turn.wind}", [CODES[tile] for tile in turn.tiles]
        if turn.action in ("chow", "pung"):
            continue
        if _is_claim(before, turn):
            yield _News(f"{start} GANG", False)
        elif before.action in ("chow", "pung"):
            claim = f"CHI {CODES[before.tiles[1]]}" if before.action == "chow" else "PENG"
            yield _News(f"{start} {claim} {codes[0]}", _is_claim(turn, after))
        else:
            yield from [] if turn.wind == own_wind else [_News(f"{start} DRAW", False)]
            made = f"PLAY {codes[0]}" if not turn.action else f"BUGANG {codes[0]}" if codes else "GANG"
            yield _News(f"{start} {made}", _is_claim(turn, after))


def _is_claim(before: _Turn, turn: _Turn) -> bool:
    """A concealed kong shows no tiles, and an added one cannot be of the kind just discarded."""
    return not before.action and bool(turn.action) and before.tiles[0] in turn.tiles
