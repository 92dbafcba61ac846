"""Plain Python: Paoyao as players type and read it."""
