"""What the Analyse, Review and Puzzles tabs ask of the server."""
