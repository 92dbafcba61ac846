"""Plain Python for people and bots: notation, positions, histories, refusals and engine operations."""
