"""Slow, obvious versions of the rules, which the tests hold the compiled ones against."""
