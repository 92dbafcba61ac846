"""Mahjong: five rule sets on one wall, turn and claim machine."""

SPECS = ()
