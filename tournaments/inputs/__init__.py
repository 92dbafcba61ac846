"""What a user gives an event: its entrants, its deals and its settings file."""
