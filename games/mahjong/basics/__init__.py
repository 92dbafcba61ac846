"""What every other room builds on: tiles, melds, the table of rule sets, and the rules of one game."""
