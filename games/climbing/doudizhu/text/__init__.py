"""Plain Python: Dou Dizhu as players type and read it."""
