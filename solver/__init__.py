"""What is proved with all cards face up: minimax with a transposition table."""
