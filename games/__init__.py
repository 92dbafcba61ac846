"""What is legal: the game interface, notation, records, and one subpackage for each family."""
