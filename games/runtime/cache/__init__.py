"""Machine code when it is wanted: found on disk or compiled, and loaded. See `docs/compiling.md`."""
