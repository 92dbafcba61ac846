"""Compiled hidden information: one seat's view, and the worlds that fit it."""
