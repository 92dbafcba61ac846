"""Getting a file's positions solved, here or on a cluster, or read from the folder of an earlier run."""

import functools
from collections import Counter
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from paiju.games.errors import InputError
from paiju.games.runtime.cache.progress import working_time
from paiju.games.text.files import check_unused, new_file, write_whole
from paiju.games.text.notices import warn
from paiju.tournaments.event import Progress
from paiju.tournaments.play.cluster import Abandoned, Cluster
from paiju.tournaments.play.fixtures import StoppedError
from paiju.tournaments.play.runner import EitherEvent
from paiju.tournaments.solving.folder import KIND, VERSION, VerdictFolder, verdicts_as_csv
from paiju.tournaments.solving.questions import (
    Answer,
    Budget,
    Question,
    SolvedPosition,
    answer,
    solved_position,
)
from paiju.tournaments.storage.folder import RunFolder

_CSV = ".csv"
# A cluster's answers come in order, and a window ends with its hardest position, so it is wide.
_WINDOW_PER_THREAD = 32

_Answers = Generator[tuple[Question, Answer], None, None]


@dataclass(frozen=True)
class SolvedFile:
    positions: list[SolvedPosition]
    """In the order of the file. After a stop, only those that were finished."""
    total: int
    """How many the file has."""
    wins: int
    losses: int
    unknown: int
    """These three count the verdicts for the seat to act."""
    unexpected: list[int]
    """The numbers of the positions whose verdict is not the one that the file gives."""
    stored_positions: int
    """Those that an earlier run had solved."""
    csv: str | None
    seconds: float
    interrupted: bool


def solve_all(
    questions: Sequence[Question],
    out: Path | None,
    jobs: int,
    address: str | None,
    progress: Progress,
    stop: Event,
) -> SolvedFile:
    """`out` is a folder to resume from, unless it is named as a CSV file."""
    started = working_time()
    csv = new_file(out, (_CSV,)) if out and out.suffix.lower() == _CSV else None
    with ExitStack() as held:
        cluster = None if address is None else held.enter_context(closing(Cluster(address, stop)))
        folder = None
        if out and not csv:
            folder = VerdictFolder(held.enter_context(RunFolder(out, KIND, VERSION, {}, ())))
        copies = Counter(map(_identity, questions))
        answers = {_identity(each): kept for each in questions if folder and (kept := folder.find(each))}
        left = list({_identity(each): each for each in questions if _identity(each) not in answers}.values())
        done = stored = sum(map(copies.__getitem__, answers))
        progress(done, len(questions))
        with closing(_there(left, cluster) if cluster else _here(left, jobs, stop)) as arrivals:
            for question, given in arrivals:
                answers[_identity(question)] = given
                if given.refusal:
                    warn(InputError(given.refusal).at(question.place).message)
                elif folder:
                    folder.add(question, given)
                progress(done := done + copies[_identity(question)], len(questions))
        positions = [
            solved_position(number, each, answers[_identity(each)])
            for number, each in enumerate(questions, 1)
            if _identity(each) in answers
        ]
        verdicts, is_cut_short = Counter(each.wins for each in positions), done < len(questions)
        counts = {"total": len(questions), "wins": verdicts[True], "losses": verdicts[False]}
        counts["unknown"] = verdicts[None]
        if folder:
            folder.finish(positions, counts)
    if csv and not is_cut_short:
        check_unused(csv)
        write_whole(csv, verdicts_as_csv(positions))
    return SolvedFile(
        positions,
        **counts,
        unexpected=[each.number for each in positions if {each.wins, each.expected} == {True, False}],
        stored_positions=stored,
        csv=str(folder.csv) if folder else str(csv) if csv and not is_cut_short else None,
        seconds=working_time() - started,
        interrupted=is_cut_short,
    )


def _identity(question: Question) -> tuple[str, Budget]:
    return question.key, question.budget


def _here(questions: Sequence[Question], jobs: int, stop: Event) -> _Answers:
    """As they finish, so that a hard position keeps no other from being stored."""
    halt, threads = EitherEvent(stop), ThreadPoolExecutor(jobs)
    try:
        asked = {threads.submit(answer, question, halt): question for question in questions}
        for task in as_completed(asked):
            if (given := task.result()) is None:
                return
            yield asked[task], given
    finally:
        halt.set()
        threads.shutdown(cancel_futures=True)


def _there(questions: Sequence[Question], cluster: Cluster) -> _Answers:
    """A cluster may lose the rest of a window. The next then starts with the first position missing."""
    done = 0
    with suppress(StoppedError):
        while done < len(questions) and not cluster.is_stopped:
            window = questions[done : done + _WINDOW_PER_THREAD * cluster.threads()]
            for given in cluster.run(functools.partial(_on_worker, question) for question in window):
                yield questions[done], given
                done += 1


def _on_worker(question: Question) -> Answer:
    if (given := answer(question, Abandoned())) is None:
        raise StoppedError
    return given
