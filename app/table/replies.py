"""Requests in and answers out: a body within its limit, one JSON object, or a stream of them."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, fields, is_dataclass
from threading import Event, Thread
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse

from paiju.games.errors import InputError
from paiju.games.text.files import MAX_BYTES
from paiju.games.text.messages import CHINESE, Message, _, localised
from paiju.requests import refusal
from paiju.table.limits import Searches

_HEARTBEAT_SECONDS = 0.25


class TooLargeError(InputError):
    pass


async def read_body(request: Request) -> bytes:
    body, size = b"", int(request.headers.get("content-length", 0))
    chunks = request.stream()
    with suppress(ClientDisconnect):
        while size <= MAX_BYTES and (chunk := await anext(chunks, b"")):
            body += chunk
            size = max(size, len(body))
    if size > MAX_BYTES:
        raise TooLargeError(
            _(
                "that is larger than the limit of {max_bytes:,} bytes. Choose a game's record.",
                max_bytes=MAX_BYTES,
            )
        )
    return body


def _messages_in(value: object) -> Iterator[Message]:
    if isinstance(value, Message):
        yield value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _messages_in(item)
    elif isinstance(value, dict):
        yield from _messages_in([*value, *value.values()])
    elif is_dataclass(value):
        yield from _messages_in([getattr(value, each.name) for each in fields(value)])


def _line(content: Mapping[str, Any]) -> bytes:
    """The same in any language: the page picks from the `translations`."""
    chinese = {message: localised(message, CHINESE) for message in _messages_in(content)}
    translated = {"translations": chinese} if chinese else {}
    return json.dumps({**content, **translated}, default=asdict).encode() + b"\n"


def reply(content: Mapping[str, Any], status: int = 200) -> Response:
    return Response(_line(content), status, media_type="application/json")


def refuse(request: Request, error: Exception) -> Response:
    """A refused move is part of the game, and so no failure of the request."""
    assert isinstance(error, InputError)
    return reply(refusal(error), 413 if isinstance(error, TooLargeError) else 200)


def stream(searches: Searches, reports: Callable[[Event], Iterator[Any]]) -> Response:
    """A report to a line. The work has a thread of its own, and is told to stop when the page has gone."""

    async def lines() -> AsyncIterator[bytes]:
        loop, stop = asyncio.get_running_loop(), Event()
        queue: asyncio.Queue[bytes] = asyncio.Queue()

        def send(line: bytes) -> None:
            with suppress(RuntimeError):  # The server has stopped.
                loop.call_soon_threadsafe(queue.put_nowait, line)

        Thread(target=_work, args=(searches, reports, stop, send), daemon=True).start()
        try:
            while line := await _next_line(queue):
                yield line
        finally:
            stop.set()

    return StreamingResponse(lines(), media_type="application/x-ndjson")


async def _next_line(queue: asyncio.Queue[bytes]) -> bytes:
    """An empty line while there is none, as only writing shows that the page has gone."""
    try:
        return await asyncio.wait_for(queue.get(), _HEARTBEAT_SECONDS)
    except TimeoutError:
        return b"\n"


def _work(
    searches: Searches, reports: Callable[[Event], Iterator[Any]], stop: Event, send: Callable[[bytes], None]
) -> None:
    try:
        with searches.running(stop):
            for report in reports(stop):
                send(_line(report))
    except InputError as error:
        send(_line(refusal(error)))
    except Exception as error:
        logging.getLogger("paiju").exception("A search failed.")
        send(_line({"error": _("internal error: {error}", error=repr(error))}))
    finally:
        send(b"")
