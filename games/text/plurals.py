"""Counts in sentences."""


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 deal`, `2,000 deals`. Give the plural if it takes more than an s."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
