"""Real processes, killed for real. `benchmarks/events/robustness.py` does the same at ten moments each."""

import os
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from types import SimpleNamespace

import pytest
from distributed import LocalCluster

import paiju
from paiju.tournaments.bots import host
from paiju.tournaments.bots.process import module_command

from support import NO_BIDDING, assert_gone, bot, lines_in, running, stored_bytes

pytestmark = [
    pytest.mark.usefixtures("no_plots"),
    pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX"),
]
DEALS = 40_000


def local_cluster(workers):
    # Even with no dashboard the scheduler serves HTTP, by default on a fixed port.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(n_workers=workers, threads_per_worker=1, host="127.0.0.1", scheduler_kwargs=scheduler)


@pytest.fixture(scope="module")
def cluster():
    """For the tests that leave it whole. The others start their own, so that any order will do."""
    with local_cluster(workers=1) as shared:
        yield shared


def play(out, **more):
    paiju.tournament("doudizhu", ["rule", "random"], deals=DEALS, out=out, **more)
    return stored_bytes(out)


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    return play(tmp_path_factory.mktemp("unbroken"), jobs=1)


def arguments(out):
    return ["tournament", "doudizhu", "rule", "random", "--deals", str(DEALS), "--out", out]


def test_a_dataset_from_a_cluster_is_the_one_from_this_machine(cluster, tmp_path):
    def files(out, **more):
        paiju.dataset("doudizhu", ["rule"], positions=200, labels="net", out=out, **more)
        return {path.name: path.read_bytes() for path in out.iterdir()}

    assert files(tmp_path / "there", cluster=cluster.scheduler_address) == files(tmp_path / "here")


def test_a_killed_run_holds_its_folder_until_it_dies_and_then_goes_on(unbroken, tmp_path):
    rows = tmp_path / "games.csv"
    with running(*arguments(tmp_path)) as run:
        while not (rows.exists() and rows.stat().st_size > 1000):
            assert run.poll() is None
            time.sleep(0.005)
        run.send_signal(signal.SIGSTOP)
        with pytest.raises(paiju.InputError, match="in use by another run"):
            play(tmp_path)
    assert rows.stat().st_size < len(unbroken["games.csv"])
    assert play(tmp_path) == unbroken


def test_a_run_that_fills_the_disk_says_so_and_then_goes_on(unbroken, tmp_path):
    import resource

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_003, 1_000_003))

    command = [sys.executable, "-m", "paiju", *arguments(tmp_path)]
    full = subprocess.run(command, preexec_fn=limit_files, capture_output=True, text=True)
    assert full.returncode == 2 and "Make room" in full.stderr and "Traceback" not in full.stderr
    assert play(tmp_path) == unbroken


def test_a_cluster_gives_the_same_rows_though_a_worker_is_killed(unbroken, tmp_path):
    def kill_one(done, total):
        if done and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    with local_cluster(workers=2) as cluster:
        victims = [cluster.workers[0].pid]
        assert (
            play(tmp_path, cluster=cluster.scheduler_address, progress=kill_one) == unbroken and not victims
        )


def test_a_cluster_of_one_worker_plays_bots_and_rounds_there(cluster, tmp_path, monkeypatch):
    event = {"options": NO_BIDDING, "format": "swiss", "settings": {"rounds": 3}}
    strategies = [bot("Flaky"), "rule", "random"]
    paiju.tournament("doudizhu", strategies, out=tmp_path / "here", **event)
    monkeypatch.setattr("paiju.tournaments.play.loop.advance", None)
    paiju.tournament(
        "doudizhu", strategies, cluster=cluster.scheduler_address, out=tmp_path / "there", **event
    )
    assert stored_bytes(tmp_path / "there") == stored_bytes(tmp_path / "here")


def test_a_worker_with_other_code_is_refused(cluster, monkeypatch):
    monkeypatch.setattr("paiju.tournaments.play.cluster.source_digest", lambda: "another release")
    with pytest.raises(paiju.InputError, match="another version"):
        paiju.tournament("doudizhu", ["rule", "random"], deals=1, cluster=cluster.scheduler_address)


def test_a_cluster_with_another_python_is_refused(cluster, monkeypatch):
    monkeypatch.setattr("paiju.tournaments.play.cluster.sys", SimpleNamespace(version_info=(3, 99)))
    with pytest.raises(paiju.InputError, match=r"the scheduler runs Python 3\.\d+, and this is Python 3\.99"):
        paiju.tournament("doudizhu", ["rule", "random"], deals=1, cluster=cluster.scheduler_address)


def test_a_stopped_run_takes_its_bots_off_the_workers(cluster, tmp_path):
    log, stop = tmp_path / "log.jsonl", Event()
    words = ["env", f"BOT_LOG={log}", *module_command(host.__name__, "python", bot("Hangs"), "share")]
    hangs = f"cmd:{shlex.join(words)}"
    with ThreadPoolExecutor() as pool:
        flags = {"cluster": cluster.scheduler_address, "move_seconds": 600, "stop": stop}
        run = pool.submit(paiju.tournament, "doudizhu", [hangs, "rule"], **flags)
        while not (run.done() or (log.exists() and log.read_text().endswith("\n"))):
            time.sleep(0.05)
        stop.set()
    assert run.result().interrupted
    assert_gone(lines_in(log)[0])


def test_a_scheduler_that_goes_ends_the_run_with_its_rows_kept(unbroken, tmp_path, monkeypatch):
    monkeypatch.setattr("paiju.tournaments.play.cluster._CONNECT_SECONDS", 1)
    monkeypatch.setattr("paiju.tournaments.play.runner.GAMES_PER_CHUNK", 500)
    with local_cluster(workers=1) as cluster, pytest.raises(paiju.InputError, match="is gone"):
        play(tmp_path, cluster=cluster.scheduler_address, progress=lambda done, _: done and cluster.close())
    assert play(tmp_path) == unbroken
