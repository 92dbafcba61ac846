"""What the engine operations of all games share. Each answers one question about the rules."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from paiju.games.errors import IllegalMoveError, InputError
from paiju.games.text.messages import _, listing, term
from paiju.games.text.values import Fields, read_fields

Answer = dict[str, Any]
Operation = Callable[[Fields], Answer]
Operations = Mapping[str, Operation]


def named(*operations: Operation) -> Operations:
    """The engine knows an operation by the name of its function."""
    return {operation.__name__: operation for operation in operations}


def read_question(given: Fields, *names: str, optional: Collection[str] = ()) -> Fields:
    """The fields of a request, which must give each of `names` that is not optional."""
    fields = read_fields("field", given, names)
    if missing := [name for name in names if name not in fields and name not in optional]:
        raise InputError(
            _(
                "this question needs {names}; add {missing}.",
                names=listing(map(term, names)),
                missing=listing(map(term, missing)),
            )
        )
    return fields


def ruling(key: str, check: Callable[[], object]) -> Answer:
    """Yes or no, under `key`. It is no if the check returns False, or refuses a move with a reason."""
    try:
        return {key: check() is not False}
    except IllegalMoveError as error:
        return {key: False, "reason": error.code, "message": error.message}
