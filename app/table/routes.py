"""The page's requests. Each is a POST, and none names a file, a class or a program."""

import io
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles

from paiju.games.errors import InputError
from paiju.games.text.files import parse_object
from paiju.games.text.messages import catalogue
from paiju.games.text.settings import Setting, Settings
from paiju.games.text.values import Fields, read_name
from paiju.logs.reading import count_games
from paiju.table import analysing, kept, ledgers, opening, positions
from paiju.table.guard import Guard
from paiju.table.limits import Searches, Shelf
from paiju.table.replies import read_body, refuse, reply, stream
from paiju.table.reviewing import Replay
from paiju.table.sitting import Sitting
from paiju.table.study import routes as study_routes
from paiju.table.tables import Tables


class Room:
    """All that one server keeps."""

    def __init__(self) -> None:
        self.tables = Tables()
        self.reviews: Shelf[Replay] = Shelf("review")
        self.searches = Searches()

    def seat(self, sitting: Sitting) -> Response:
        return reply({"key": self.tables.add(sitting)})


class _Page(StaticFiles):
    def file_response(self, full_path: Any, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(full_path, *args, **kwargs)
        # Windows may have another type on record, and a browser runs no module that comes with it.
        if str(full_path).endswith(".js"):
            response.headers["content-type"] = "text/javascript; charset=utf-8"
        return response


def new_app() -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.room = Room()
    app.add_middleware(Guard)
    app.add_exception_handler(InputError, refuse)
    app.include_router(_router)
    app.include_router(study_routes.router)
    app.mount("/", _Page(directory=Path(__file__).parent / "page", html=True))
    return app


async def _room(request: Request) -> Room:
    room: Room = request.app.state.room
    return room


def _fields(data: Annotated[bytes, Depends(read_body)]) -> Fields:
    return parse_object(data or b"{}")


Here = Annotated[Room, Depends(_room)]
Data = Annotated[bytes, Depends(read_body)]
Given = Annotated[Fields, Depends(_fields)]
_router = APIRouter(prefix="/internal")


@_router.post("/messages")
def messages() -> Response:
    return reply({"messages": catalogue().entries})


@_router.post("/games")
def games() -> Response:
    return reply({"games": positions.describe_games()})


@_router.post("/rules")
def rules(given: Given) -> Response:
    return reply(positions.describe_rules(given))


@_router.post("/tables")
def new_table(room: Here, given: Given) -> Response:
    return room.seat(opening.new_game(given))


@_router.post("/puzzles")
def new_puzzle(room: Here, given: Given) -> Response:
    return room.seat(opening.new_puzzle(given))


@_router.post("/tables/{key}/close")
def close_table(room: Here, key: str) -> Response:
    room.tables.close(key)
    return reply({})


@_router.post("/tables/{key}/delete")
def delete_table(room: Here, key: str) -> Response:
    room.tables.delete(key)
    return reply({})


@_router.post("/kept")
def list_kept(given: Given) -> Response:
    return reply(kept.listed(Settings(given).read(Setting("pages", 1, limits=(1, 10_000)))))


@_router.post("/kept/{name}")
def kept_record(name: str) -> Response:
    return reply({"record": kept.record(name)})


def _move(sitting: Sitting, asked: Settings) -> dict[str, Any]:
    as_written, insists = asked.read(Setting("as_written", True)), asked.read(Setting("insists", False))
    return sitting.play(asked.given.get("move"), as_written, insists)


def _teach(sitting: Sitting, asked: Settings) -> None:
    sitting.teaching = opening.TEACHING.read(asked.given.get("teaching"))


def _show_hands(sitting: Sitting, asked: Settings) -> None:
    sitting.open_hands = opening.OPEN_HANDS.read(asked.given.get("open_hands"))


_AT_TABLE: dict[str, Callable[[Sitting, Settings], dict[str, Any] | None]] = {
    "look": lambda sitting, given: None,
    "move": _move,
    "step": lambda sitting, given: sitting.step(),
    "undo": lambda sitting, given: sitting.undo(),
    "next": lambda sitting, given: sitting.next_deal(),
    "hands": _show_hands,
    "teaching": _teach,
    "hint": lambda sitting, given: {"hint": sitting.hint()},
    # As text, since JavaScript would round a large seed.
    "record": lambda sitting, given: {"record": json.dumps(sitting.record(), indent=2) + "\n"},
}


@_router.post("/tables/{key}/{action}")
def at_table(room: Here, key: str, action: str, given: Given) -> Response:
    """Every answer has the table as it then stands. A request for an earlier version changes nothing."""
    act, sitting = _AT_TABLE[read_name("action", action, _AT_TABLE)], room.tables.get(key)
    with sitting.lock:
        is_stale = given.get("version", sitting.version) != sitting.version
        answer = {"is_stale": True} if is_stale else act(sitting, Settings(given)) or {}
        warning = room.tables.keep(key, sitting)
        return reply(answer | {"table": sitting.describe() | {"warning": warning}})


@_router.post("/picture")
def picture(given: Given) -> Response:
    return reply(positions.picture(given))


@_router.post("/paste")
def paste(data: Data) -> Response:
    return reply(positions.read_pasted(data))


@_router.post("/analysis")
def analysis(room: Here, given: Given) -> Response:
    return stream(room.searches, partial(analysing.reports, given))


@_router.post("/reviews")
def new_review(room: Here, data: Data, game: str = "1") -> Response:
    return reply({"key": room.reviews.add(Replay(data, game)), "games": count_games(io.BytesIO(data))})


@_router.post("/reviews/{key}/look")
def look(room: Here, key: str, given: Given) -> Response:
    return reply(room.reviews.get(key).describe(Settings(given)))


@_router.post("/reviews/{key}/decisions")
def decisions(room: Here, key: str, given: Given) -> Response:
    return stream(room.searches, partial(room.reviews.get(key).decisions, Settings(given)))


@_router.post("/reviews/{key}/post-mortem")
def post_mortem(room: Here, key: str, given: Given) -> Response:
    return stream(room.searches, partial(room.reviews.get(key).post_mortem, Settings(given)))


@_router.post("/reviews/{key}/play")
def play_on(room: Here, key: str, given: Given) -> Response:
    return room.seat(room.reviews.get(key).play_on(Settings(given)))


@_router.post("/reviews/{key}/close")
def close_review(room: Here, key: str) -> Response:
    room.reviews.discard(key)
    return reply({})


@_router.post("/ledgers")
def new_ledger(given: Given) -> Response:
    return reply({"key": ledgers.begin(given)})


@_router.post("/ledgers/list")
def list_ledgers() -> Response:
    return reply(ledgers.listed())


@_router.post("/ledgers/{key}/{action}")
def at_ledger(key: str, action: str, given: Given) -> Response:
    return reply(ledgers.act(key, action, given))
