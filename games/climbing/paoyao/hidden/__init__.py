"""Compiled: what a seat knows in Paoyao, and the worlds that fit it."""
