"""One module for each format of another program. Each has a `FORMAT`, and `logs/reading.py` lists them."""
