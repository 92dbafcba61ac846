"""The hand solver: how many tiles a hand lacks for a winning shape, and which kinds bring it nearer."""
