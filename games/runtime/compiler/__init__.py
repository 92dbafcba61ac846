"""From Python functions to cached machine code. `docs/compiling.md` follows one function through it."""
