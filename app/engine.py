"""The JSON-lines engine: one request a line in, one answer a line out."""

import io
import json
import logging
from collections.abc import Callable, Iterator
from dataclasses import asdict
from threading import Event
from typing import Any, TextIO

from paiju import queries
from paiju.games.catalog import load_game
from paiju.games.errors import InputError
from paiju.games.text import notices
from paiju.games.text.files import MAX_BYTES, parse_object
from paiju.games.text.messages import _
from paiju.games.text.values import read_name
from paiju.requests import read_request, refusal

_OPERATIONS: dict[str, Callable[..., dict[str, Any]]] = {
    "analyse": lambda **request: asdict(queries.analyse(**request)),
    "analyze": lambda **request: asdict(queries.analyse(**request)),
    "move": lambda **request: {"move": queries.choose_move(**request)},
    "solve": lambda **request: asdict(queries.solve(**request)),
}


def answer(line: bytes, stop: Event) -> dict[str, Any]:
    with notices.collecting() as said:
        reply = _answer(line, stop)
    return reply | ({"notices": said} if said else {})


def _answer(line: bytes, stop: Event) -> dict[str, Any]:
    echo = {}
    try:
        content = parse_object(line)
        echo = {"id": content["id"]} if "id" in content else {}
        request = read_request(content)
        own = load_game(request["game"], request.get("options")).operations
        op = read_name("op", request.pop("op", ""), [*_OPERATIONS, *own])
        return echo | (
            queries.referee(op=op, **request) if op in own else _OPERATIONS[op](stop=stop, **request)
        )
    except InputError as error:
        return echo | refusal(error)
    except Exception as error:
        # A fault of ours must not take the client's other requests down with it.
        logging.getLogger("paiju").exception("A request failed.")
        return echo | {"error": _("internal error: {error}", error=repr(error)), "reason": "internal"}


def serve(requests: io.BufferedReader, answers: TextIO, stop: Event) -> None:
    for line in read_lines(requests):
        if line.strip():
            print(json.dumps(answer(line, stop)), file=answers, flush=True)
        if stop.is_set():
            return


def read_lines(stream: io.BufferedReader) -> Iterator[bytes]:
    """The lines of a stream. One that is too long comes cut short, so that it cannot fill the memory."""
    # Only UTF-16 has line ends of its own. Otherwise Latin-1 passes the bytes on, to be decoded line by line.
    encoding = json.detect_encoding(stream.peek(2)[:2])
    wide = encoding.startswith("utf-16")
    text = io.TextIOWrapper(stream, encoding if wide else "latin-1", errors="replace")
    while line := text.readline(MAX_BYTES + 1):
        rest = line
        while rest and not rest.endswith("\n") and len(rest) > MAX_BYTES:
            rest = text.readline(MAX_BYTES + 1)
        yield line.encode("utf-8" if wide else "latin-1")
