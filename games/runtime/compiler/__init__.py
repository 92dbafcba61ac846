"""From Python functions to object files. Every file here counts in the key of the cache."""
