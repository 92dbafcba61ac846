"""Dou Dizhu (斗地主) and its variants: a landlord sheds cards against the peasants."""
