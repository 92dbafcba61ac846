"""Runs LLVM in other processes, while this one goes on with numba, which holds the GIL and its own lock."""

import contextlib
import pickle
import queue
import subprocess
import sys
from collections.abc import Callable
from threading import Thread
from typing import Any, Self

from paiju.games.runtime.compiler import backend

Job = tuple[tuple[Any, ...], Callable[[bytes], None]]
"""The arguments of `backend.machine_code`, and what takes its result."""


class Workers:
    """Up to `most` processes, started as the jobs outrun them. None outlives the `with` block."""

    def __init__(self, most: int) -> None:
        self._most, self._idle = most, 0
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._failed: list[Job] = []
        self._processes: list[subprocess.Popen[bytes]] = []
        self._threads: list[Thread] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.kill()
        self._join()

    def submit(self, job: Job, is_last: bool) -> None:
        """No process is started for the last job, since the caller is about to be idle."""
        self._jobs.put(job)
        if not is_last and not self._idle and len(self._threads) < self._most:
            self._start_process()

    def finish(self) -> None:
        """Help with the jobs that are left, and wait for the rest. Those of a lost process are done here."""
        with contextlib.suppress(queue.Empty):
            while job := self._jobs.get_nowait():
                _do_here(job)
        self._join()
        for job in self._failed:
            _do_here(job)

    def _start_process(self) -> None:
        command = [sys.executable, "-P", backend.__file__]
        try:
            process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
        except OSError:
            self._most = 0
            return
        self._processes.append(process)
        self._threads.append(Thread(target=self._feed, args=(process,), daemon=True))
        self._threads[-1].start()

    def _feed(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        with contextlib.suppress(OSError), process:
            while job := self._next_job():
                try:
                    pickle.dump(job[0], process.stdin)
                    process.stdin.flush()
                    code = pickle.load(process.stdout)
                except (OSError, EOFError, pickle.UnpicklingError):
                    self._failed.append(job)
                    return
                job[1](code)

    def _next_job(self) -> Job | None:
        self._idle += 1
        job = self._jobs.get()
        self._idle -= 1
        return job

    def _join(self) -> None:
        for _ in self._threads:
            self._jobs.put(None)
        while self._threads:
            self._threads.pop().join()


def _do_here(job: Job) -> None:
    arguments, take = job
    take(backend.machine_code(*arguments))
