"""What the evaluator and the beliefs see of Guandan."""
