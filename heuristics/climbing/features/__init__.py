"""The evaluator's features that Dou Dizhu and Paoyao share."""
