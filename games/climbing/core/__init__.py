"""Compiled: the cards, state, moves and tricks that all climbing games share."""
