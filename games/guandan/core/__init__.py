"""Compiled: the rules of Guandan."""
