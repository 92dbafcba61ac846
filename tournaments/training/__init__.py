"""Training a game's evaluator by self-play."""
