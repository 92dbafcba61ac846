"""Plain Python: Shengji as players type and read it."""
