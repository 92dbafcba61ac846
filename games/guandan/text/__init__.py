"""Plain Python: how Guandan is read and written."""
