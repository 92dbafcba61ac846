"""Compiled: what a seat knows in Dou Dizhu, and the worlds that fit it."""
