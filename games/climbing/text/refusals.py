"""The wording of a refused play. Each game registers its own, by the class of its rules."""

import functools

from paiju.games.climbing.core.moves import KINDS, kind_of
from paiju.games.climbing.core.rules import Table


@functools.singledispatch
def kind_name(rules: Table, shape: int) -> str:
    return KINDS[kind_of(shape)].name


@functools.singledispatch
def what_beats(rules: Table, shape: int) -> str:
    raise NotImplementedError


@functools.singledispatch
def why_no_play(rules: Table, cards: int, wild: int) -> str:
    raise NotImplementedError
