"""A process that ends a run's bots when its input closes, which happens however the run ends.

Its argument is the name of an environment variable that every bot inherits. Each line of input is a
process group that has started or, with a minus sign, ended.
"""

import os
import signal
import sys
from contextlib import suppress

import psutil

_SWEEPS = 10


def kill_group(leader: int) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def kill_marked(mark: str, value: str | None = None) -> None:
    """End what left its group. Sweep until none is found, since one may start another meanwhile."""
    for _ in range(_SWEEPS):
        found = False
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                held = process.environ().get(mark)
                if held is not None and value in (None, held):
                    process.kill()
                    found = True
        if not found:
            return


def main(mark: str) -> None:
    groups: set[int] = set()
    for leader in map(int, sys.stdin):
        if leader > 0:
            groups.add(leader)
        else:
            groups.discard(-leader)
    for leader in groups:
        kill_group(leader)
    kill_marked(mark)


if __name__ == "__main__":
    main(sys.argv[1])
