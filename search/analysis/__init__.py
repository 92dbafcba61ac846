"""What a search tells a reader: ranked moves, their chances, proofs, lines of play and reviews."""
