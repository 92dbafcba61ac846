"""Positions from their fields: the public table, its history, and then the tiles that are held."""
