"""The evaluator's features of Shengji."""
