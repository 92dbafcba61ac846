"""The wording of a refused play. Each game registers its own, by the class of its rules."""

import functools

from paiju.games.climbing.core.moves import KINDS, kind_of
from paiju.games.climbing.core.rules import ClimbingRules


@functools.singledispatch
def kind_name(rules: ClimbingRules, shape: int) -> str:
    return KINDS[kind_of(shape)].name


@functools.singledispatch
def what_beats(rules: ClimbingRules, shape: int) -> str:
    raise NotImplementedError


@functools.singledispatch
def why_no_play(rules: ClimbingRules, cards: int, wild: int) -> str:
    raise NotImplementedError
