"""The solver's hooks for Dou Dizhu. Only the classic games prune moves and merge positions."""
