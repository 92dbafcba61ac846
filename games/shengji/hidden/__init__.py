"""Compiled: what a seat knows in Shengji, and the worlds that fit it."""
