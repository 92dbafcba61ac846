"""Compiled: the state, rules, dealing, moves and referee of Shengji."""
