"""Other programs' logs and people's notes: reading them into records, and writing records as logs."""
