"""Running the table on a loopback port."""

import socket
from collections.abc import Callable
from importlib.util import find_spec
from threading import Event, Thread
from typing import TYPE_CHECKING

from paiju.games.errors import InputError
from paiju.games.text.messages import _
from paiju.games.text.values import read_int

if TYPE_CHECKING:
    from fastapi import FastAPI

LOOPBACK = "127.0.0.1"
_MOST_PORT = 65535
_CLOSING_SECONDS = 1


def serve(port: object, stop: Event, announce: Callable[[str], None], app: "FastAPI | None" = None) -> None:
    """Until `stop` is set. `announce` gets the page's address once it can be opened."""
    number = read_int("port", port, 0, _MOST_PORT)
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise InputError(_("the table needs FastAPI and uvicorn. Add them with: pip install fastapi uvicorn"))
    with _listen(number) as listener:
        import uvicorn

        from paiju.table.routes import new_app

        config = uvicorn.Config(
            app or new_app(),
            log_config=None,
            access_log=False,
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=_CLOSING_SECONDS,
        )
        server = uvicorn.Server(config)

        def close_when_told() -> None:
            stop.wait()
            server.should_exit = True

        Thread(target=close_when_told, daemon=True).start()
        announce(f"http://{LOOPBACK}:{listener.getsockname()[1]}/")
        server.run([listener])


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise InputError(
            _(
                "cannot listen on port {port}: {cause}. Choose another, or --port 0 for any.",
                port=port,
                cause=cause,
            )
        ) from None
    # asyncio leaves this off for a socket that it has not made, and each small answer would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
