"""One seat's requests and responses in Botzone's Tractor, as notes for a review."""

import functools
import re
from typing import Any

from paiju.games.catalog import load_game
from paiju.games.text.messages import _
from paiju.logs.entries import LogFormat, Position, each_of, json_entries
from paiju.tournaments.bots.botzone.tractor import GAME, position_of


def _read(content: Any) -> Position:
    notes = position_of(content["requests"], content["responses"])
    fields = {name: value for name, value in notes.items() if name != "options"}
    load_game(GAME, notes["options"]).reader.read_own_game(fields)
    return {"game": GAME, **notes}


FORMAT = LogFormat(
    _("Botzone's Tractor requests"),
    re.compile('"banking"'),
    functools.partial(json_entries, games_in=each_of),
    _read,
)
