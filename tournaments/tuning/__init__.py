"""The search for better parameters, and the match that tests what it found."""
