"""Results that hold whatever the hidden cards are."""
