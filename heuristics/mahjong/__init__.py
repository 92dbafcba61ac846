"""The policies of mahjong."""

from paiju.heuristics.mahjong import rule  # noqa: F401
from paiju.heuristics.mahjong.profiles import PROFILES

# `rule` is imported for the game functions that it registers.

__all__ = ["PROFILES"]
