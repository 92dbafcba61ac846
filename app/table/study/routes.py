"""The requests of the position form, of trying a mistake again, and of puzzles."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from threading import Event
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response

from paiju.games.catalog import load_game
from paiju.games.text.files import parse_object
from paiju.games.text.settings import Settings
from paiju.games.text.values import Fields, read_name, read_seed
from paiju.search.puzzles import GRADES, make_puzzle
from paiju.table.replies import read_body, reply, stream
from paiju.table.study import form

router = APIRouter(prefix="/internal")


def _fields(data: Annotated[bytes, Depends(read_body)]) -> Fields:
    return parse_object(data or b"{}")


Given = Annotated[Fields, Depends(_fields)]


@router.post("/form")
def position_form(given: Given) -> Response:
    return reply(form.answer(given))


@router.post("/reviews/{key}/attempt")
def attempt(request: Request, key: str, given: Given) -> Response:
    room = request.app.state.room
    return stream(room.searches, partial(room.reviews.get(key).attempt, Settings(given)))


@router.post("/puzzles/make")
def new_puzzle(request: Request, given: Given) -> Response:
    return stream(request.app.state.room.searches, partial(_made_puzzle, given))


def _made_puzzle(request: Fields, stop: Event) -> Iterator[dict[str, Any]]:
    given = Settings(request, known=("game", "options", "seed", "grade")).given
    game = load_game(given.get("game"), given.get("options"))
    grade = read_name("grade", given.get("grade"), GRADES)
    puzzle = make_puzzle(game, read_seed(given.get("seed", 0)), grade, stop)
    position = game.read_open_position(puzzle.fields)
    answer = game.notation.read_move(position.state, puzzle.winning_move)
    yield asdict(puzzle) | {"play": game.scenery.show(position.state, answer)}
