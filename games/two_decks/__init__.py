"""What the games with two decks and suits share: their cards, and how those are written."""
