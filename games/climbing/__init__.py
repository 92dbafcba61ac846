"""Climbing games, where each play must beat the last: Dou Dizhu, its variants, and Paoyao."""

from paiju.games.climbing import doudizhu, paoyao

SPECS = (*doudizhu.SPECS, *paoyao.SPECS)
