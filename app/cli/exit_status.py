"""The exit statuses of the `paiju` command."""

BAD_INPUT = 2
INTERRUPTED = 130
