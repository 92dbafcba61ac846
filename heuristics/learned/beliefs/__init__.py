"""Beliefs: a learned model of where the unseen cards are, from which the search deals its worlds."""
