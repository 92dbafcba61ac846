"""Climbing games, where each play must beat the last: Dou Dizhu, its variants, and Paoyao."""

from paiju.games.climbing import paoyao
from paiju.games.climbing.doudizhu import variants

SPECS = (*variants.SPECS, paoyao.SPEC)
