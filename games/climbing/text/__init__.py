"""Plain Python: the notation, positions, histories and refusals that all climbing games share."""
