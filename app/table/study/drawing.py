"""The cards and moves that an analysis has as text, as the page can draw them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from paiju.games.errors import InputError
from paiju.games.game import Game
from paiju.games.kernel import State
from paiju.games.pieces import Item
from paiju.games.scene import Play
from paiju.search.analysis.ranking import Analysis


@contextmanager
def cards_drawn(game: Game) -> Iterator[None]:
    """A refusal that comes out of this has its cards marked for drawing."""
    try:
        yield
    except InputError as error:
        raise InputError(game.scenery.drawn(error.message)) from None


def drawn_texts(game: Game, result: Analysis) -> dict[str, Item]:
    """The pieces of each text in the game's own facts that has cards."""
    writer = game.reader.field_writer(game)
    split = {text: writer.split(text) or [] for text in _texts_in([result.position, result.outlook])}
    return {
        text: item
        for text, item in split.items()
        if any(piece.cards or piece.role == "seat" for piece in item)
    }


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple | Mapping):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _texts_in(item)


def drawn_line(game: Game, world: State, result: Analysis) -> list[dict[str, Any]]:
    """Text does not tell a bid of 2 from the card, so the line is played as far as it fits a world."""
    plays: list[Play] = []
    with suppress(InputError):
        for seat, text in zip(result.line_seats, result.line, strict=True):
            if game.to_act(world) != seat:
                break
            move = game.notation.read_move(world, text)
            plays.append(game.scenery.show(world, move))
            world = game.after(world, move)
    writer = game.reader.field_writer(game)
    return [
        {"seat": seat, "text": game.notation.say(text)}
        | ({"play": plays[turn]} if turn < len(plays) else {"pieces": writer.split(text)})
        for turn, (seat, text) in enumerate(zip(result.line_seats, result.line, strict=True))
    ]
