"""Who is stronger: seeded deals, the runner, statistics and tuning."""
