"""The folders that runs write as they go, and go on from."""
