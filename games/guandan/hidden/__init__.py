"""Compiled: what a seat knows in Guandan, and the worlds that fit it."""
