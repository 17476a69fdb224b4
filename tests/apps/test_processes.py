"""Left running, interrupted or killed."""

import gc
import os
import signal
import subprocess
import sys
import threading
import time
from functools import lru_cache
from itertools import combinations_with_replacement
from pathlib import Path

import psutil
import pytest

from got import GraphOfThought
from support.players import play
from support.scripted import Scripted

SCRIPT = """\
from got_tools import workers

print(workers.call("support.greedy:allocate", 1), flush=True)
workers.call("support.greedy:never_return", seconds=600)
"""
BATCH = """\
import time
from got import GraphOfThought
from support.scripted import Scripted

def respond(prompt, role):
    print("asked", flush=True)
    time.sleep(600)

GraphOfThought(llm=Scripted(respond=respond), rules=False).batch(["Make 24 from 4 6"] * 2)
"""


@pytest.fixture
def run_script(tmp_path):
    """The scripts have no `__main__` guard, so a worker that ran them again would never answer."""
    started = []

    def run(text):
        (tmp_path / "script.py").write_text(text)
        environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[1])}
        process = psutil.Popen(
            [sys.executable, "script.py"],
            cwd=tmp_path,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job inherits SIG_IGN.
        )
        started.append(process)
        assert process.stdout.readline()
        started.extend(process.children())
        return process

    yield run
    for process in filter(is_running, started):
        process.kill()


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux does the kernel end a worker with its parent")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_its_parent_even_in_endless_work(run_script, name):
    parent = run_script(SCRIPT)
    [worker] = parent.children()
    idle = worker.cpu_times().user
    assert eventually(lambda: worker.cpu_times().user > idle + 0.03)
    parent.send_signal(getattr(signal, name))
    assert eventually(lambda: not is_running(parent) and not is_running(worker))


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_ends_a_batch_whose_calls_hang(run_script):
    parent = run_script(BATCH)
    parent.send_signal(signal.SIGINT)
    assert eventually(lambda: not is_running(parent))


CACHED = type(lru_cache(len))


def test_memory_is_flat_over_2000_solves():
    """Python's own count of blocks shows a leak of one object a solve, which the size of the process would hide."""
    by_rules = GraphOfThought(task="game24")
    hands = list(combinations_with_replacement(range(1, 82), 2))

    def blocks_after(first, last):
        for i, (a, b) in enumerate(hands[first:last]):
            solver = by_rules if i % 20 else GraphOfThought(llm=Scripted(respond=play), rules=False)
            assert solver.invoke(f"Make {a + b} from {a} {b}").status == "proved"
        for cached in gc.get_objects():  # A bounded cache is no leak, and Python's own take long to fill.
            if type(cached) is CACHED and cached.cache_info().maxsize:
                cached.cache_clear()
        gc.collect()
        return sys.getallocatedblocks()

    warm, threads = blocks_after(0, 1200), threading.active_count()
    assert blocks_after(1200, 3200) - warm < 1000
    assert eventually(lambda: threading.active_count() <= threads)
