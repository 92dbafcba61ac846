"""The public way to review an event, or a folder of records."""

from dataclasses import replace
from itertools import islice
from threading import Event

from paiju.games.errors import InputError
from paiju.games.runtime.cache.progress import working_time
from paiju.games.runtime.limit import MAX_NODES
from paiju.games.text.files import PathLike, read_path
from paiju.games.text.messages import _
from paiju.games.text.values import read_int, read_jobs, read_seed
from paiju.queries import read_objective
from paiju.tournaments.event import Progress
from paiju.tournaments.reviews.judging import Judge, Judged
from paiju.tournaments.reviews.report import write_report
from paiju.tournaments.reviews.sources import listed_games
from paiju.tournaments.reviews.summary import EventReview, summarise

MAX_GAMES = 100_000


def review_event(
    folder: PathLike,
    *,
    strategy: str | None = None,
    seat: int | None = None,
    games: int = 200,
    nodes: int = 300_000,
    objective: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> EventReview:
    """Judge the decisions in the first `games` of a tournament's folder, or of a folder of records.

    `strategy` or `seat` keeps it to one player. `nodes` is for each decision. The same call goes on.
    """
    path, most, started = read_path("folder", folder), read_int("games", games, 1, MAX_GAMES), working_time()
    if not path.is_dir():
        raise InputError(_("{path} is no folder. Give that of a tournament, or one with records.", path=path))
    judge = Judge(
        path,
        read_int("nodes", nodes, 1, MAX_NODES),
        read_objective(objective),
        read_seed(seed),
        stop or Event(),
    )
    listed, done = list(islice(listed_games(path, strategy, seat), most + 1)), 0
    judged: list[Judged] = []
    for done, decisions in enumerate(judge.all(listed[:most], read_jobs(jobs)), 1):
        judged += decisions
        if progress:
            progress(done, len(listed[:most]))
    review = summarise(judged, done, len(listed) > most, working_time() - started, judge.stop.is_set())
    return (
        replace(review, report=str(write_report(path, review)))
        if judged and not review.interrupted
        else review
    )
