"""Users' own bots. Each runs in a process of its own, and is told only what its seat knows."""
