"""The score of an evening at a real table."""
