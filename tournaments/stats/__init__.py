"""What the games show, with the deal as the sample."""
