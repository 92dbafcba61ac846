"""What compiled code stands on: the compiler, its cache, random streams and budgets. It knows no game."""
