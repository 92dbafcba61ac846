"""Compiled play: the state, dealing, the legal moves and the referee."""
