"""What Botzone's logs of all games share. The judge's entries alternate with the programs' answers."""

import functools
from collections.abc import Mapping
from typing import Any

from paiju.games.errors import InputError
from paiju.games.text.messages import _
from paiju.logs.entries import json_entries

Fields = dict[str, Any]
_FINISH = "finish"


def _games_in(value: Any) -> list[Any]:
    """A bare log is a list too."""
    is_list_of_games = isinstance(value, list) and not any(
        isinstance(each, dict) and "output" in each for each in value
    )
    return value if is_list_of_games else [value]


entries = functools.partial(json_entries, games_in=_games_in)


def log_of(content: Any) -> list[Fields]:
    log: list[Fields] = content if isinstance(content, list) else content.get("logs") or content["log"]
    return log


def final_scores(log: list[Fields], seats: int) -> list[Any]:
    last = [entry["output"] for entry in log if "output" in entry][-1]
    if last["command"] != _FINISH:
        raise InputError(
            _("the log stops at entry {number}, before the game ends. Restore the rest.", number=len(log))
        )
    return [last["content"][str(seat)] for seat in range(seats)]


def personal(content: Any) -> Fields:
    return {
        name: content[name]
        for name in ("_id", "id", "players")
        if isinstance(content, dict) and name in content
    }


def request(content: Mapping[int, object], display: Fields, command: str = "request") -> Fields:
    by_seat = {str(seat): message for seat, message in content.items()}
    return {"output": {"command": command, "content": by_seat, "display": display}}


def finish(scores: list[Any], display: Fields) -> Fields:
    return request(dict(enumerate(scores)), display, _FINISH)


def answers(responses: Mapping[int, object]) -> Fields:
    return {str(seat): {"verdict": "OK", "response": response} for seat, response in responses.items()}
