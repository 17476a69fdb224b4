import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from itertools import count

import pytest

from support.runs import checking, inspector, lines, results
from support.server import DROP, Server

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("workers"))
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": folder}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        yield cluster


def test_results_are_those_of_a_local_run(got, cluster):
    assert got("ablate -n 0,2 --limit 4 --out here")[0] == 0
    assert got("ablate -n 0,2 --limit 4 --out there --scheduler", cluster.scheduler_address)[0] == 0
    assert results("there") == results("here")
    assert got("report there --replay")[0] == 0


def test_the_cap_holds_across_workers(got, cluster):
    with Server(inspector) as server:
        code, _, _ = got(checking(server), "--max-total-calls=7", "--scheduler", cluster.scheduler_address)
    assert (code, len(server.requests), len(lines("run", "replies"))) == (1, 7, 7)


def test_a_worker_is_killed(got, cluster):
    with Server(inspector) as server, distributed.Client(cluster, set_as_default=False) as client:
        got(checking(server, "here"))
        needed, calls, killed = len(server.requests), count(1), []
        processes = client.run(os.getpid)

        def kill_a_busy_worker(prompt):
            if next(calls) == 2:  # The one case under way has had a reply, and waits for its second.
                [busy] = [worker for worker, tasks in client.processing().items() if tasks]
                os.kill(processes[busy], signal.SIGKILL)
                killed.append(busy)
                return DROP
            return inspector(prompt)

        server.respond = kill_a_busy_worker
        code, _, err = got(checking(server, "there"), "--concurrency=1", "--scheduler", cluster.scheduler_address)
    assert (code, len(killed)) == (0, 1), err
    assert results("there") == results("here")
    assert len(server.requests) == 2 * needed + 1


@contextmanager
def dask(*words):
    command = [sys.executable, "-m", "dask", *words, "--host=127.0.0.1", "--dashboard-address=127.0.0.1:0"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def test_a_scheduler_without_workers_and_one_that_is_lost(got, cluster, monkeypatch):
    monkeypatch.setattr("got.lab.cluster._SECONDS_WITHOUT_WORKERS", 0.2)
    with Server(inspector) as server, dask("scheduler", "--port=0", "--scheduler-file=address.json") as scheduler:
        with distributed.Client(scheduler_file="address.json", set_as_default=False) as client:
            address, calls = client.scheduler.address, count(1)
        code, out, err = got(checking(server), "--scheduler", address)
        assert (code, out) == (1, "")
        assert err.splitlines()[1:] == [
            f"got: 8 records are missing: the Dask scheduler at {address} has no workers. Run it again to resume."
        ]

        def lose_the_scheduler(prompt):
            if next(calls) == 6:
                scheduler.kill()
            return inspector(prompt)

        server.respond = lose_the_scheduler
        with dask("worker", address, "--no-nanny", "--nthreads=1", "--local-directory=worker"):
            command = [sys.executable, "-c", "from got.cli import main; main()", *checking(server).split()]
            err = subprocess.run([*command, "--scheduler", address], capture_output=True, text=True, timeout=120).stderr
        [_, told] = err.splitlines()
        assert f"the Dask scheduler at {address} was lost" in told
        assert 0 < len(results("run")) < 8
        assert got(checking(server), "--scheduler", cluster.scheduler_address)[0] == 0
        got(checking(server, "here"))
    assert results("run") == results("here")
