"""Positions and their labels, written as Parquet."""
