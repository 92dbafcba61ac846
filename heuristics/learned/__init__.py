"""The learned evaluator: small networks that rate moves from features which each game supplies."""
