"""Hiding the other hands, and listing the worlds that fit a view, for all climbing games."""
