"""The `paiju` command. Commands import the engine when they run, so `--help` does not load numba."""

import sys

from paiju.cli.exit_status import INTERRUPTED


def main() -> None:
    try:
        from paiju.cli.process import run

        run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
