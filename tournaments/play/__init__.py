"""Playing games: the game loop, and the threads or cluster workers that run it."""
