"""The evaluator's features of Dou Dizhu."""
