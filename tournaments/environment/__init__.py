"""Many games at once, as arrays: for learners, for batched policies, and for `net`."""
