"""Solving many positions, one to a job, and keeping the answers."""
