"""Our strategies as a Botzone program."""

import io
import itertools
import re
from collections.abc import Iterator
from threading import Event
from typing import Any, TextIO

from paiju.engine import read_lines
from paiju.games.catalog import load_game
from paiju.games.errors import InputError
from paiju.games.text.files import PathLike, parse_object
from paiju.games.text.messages import _
from paiju.games.text.values import read_seed
from paiju.queries import choose_move
from paiju.search.strategies import read_strategy
from paiju.tournaments.bots.botzone.envelope import Exchanges, write_response
from paiju.tournaments.bots.botzone.games import GAMES, game_of

_COUNT = re.compile(r"[1-9]\d{0,2}", re.ASCII)
"""The number of requests, with which the simple form begins."""
_NO_INPUT = _(
    'this is no Botzone input. Send one line such as {"requests": [{"own": […], "bid": []}], '
    '"responses": []}, or for mahjong {"requests": ["0 0 0"], "responses": []}.'
)


def serve_botzone(
    strategy: PathLike, seed: object, lines: io.BufferedReader, answers: TextIO, stop: Event
) -> None:
    """It always asks to keep running, because starting takes longer than a move."""
    _check_strategy(strategy)
    first_seed = read_seed(seed)
    for so_far, is_simple in _inputs(filter(bytes.strip, read_lines(lines))):
        terms = {"strategy": strategy, "seed": first_seed ^ len(so_far.requests), "stop": stop}
        so_far.responses.append(_respond(so_far, terms))
        print(write_response(so_far.responses[-1], is_simple), file=answers, flush=True)
        if stop.is_set():
            return


def _check_strategy(strategy: PathLike) -> None:
    """Before any input, which is what tells the game."""
    refusals = []
    for name in GAMES:
        try:
            read_strategy(load_game(name), strategy)
        except InputError as error:
            refusals.append(error)
        else:
            return
    raise refusals[0]


def _inputs(lines: Iterator[bytes]) -> Iterator[tuple[Exchanges, bool]]:
    """Each is the whole game so far or just its next request, and comes with whether its form is simple."""
    so_far, is_simple = Exchanges(), False
    for line in lines:
        text = line.decode("utf-8-sig", errors="replace").strip()
        if _COUNT.fullmatch(text):
            turns = [
                turn.decode(errors="replace").strip() for turn in itertools.islice(lines, 2 * int(text) - 1)
            ]
            so_far, is_simple = Exchanges(turns[::2], turns[1::2]), True
        elif so_far.requests and isinstance(so_far.requests[0], str) and not text.startswith("{"):
            so_far.requests.append(text.strip('"'))
        elif "requests" in (message := parse_object(line)):
            so_far, is_simple = Exchanges(message["requests"], message.get("responses") or []), False
        else:
            so_far.requests.append(message)
        if not (isinstance(so_far.requests, list) and isinstance(so_far.responses, list)):
            raise InputError(_NO_INPUT)
        yield so_far, is_simple


def _respond(so_far: Exchanges, terms: dict[str, Any]) -> object:
    try:
        game = game_of(so_far.requests[0])
        return GAMES[game].respond(
            so_far.requests, so_far.responses, lambda position: choose_move(game, **terms, **position)
        )
    except InputError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError, StopIteration):
        raise InputError(_NO_INPUT) from None
