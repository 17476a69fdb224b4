"""Runs SymPy in processes that can be killed, since neither threads nor signals can stop `9**9**9`.

Plain subprocesses, because multiprocessing would re-run a caller's script that has no `__main__` guard.
"""

import atexit
import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any

from got_tools import errors
from got_tools.errors import CalculatorError, LimitError
from got_tools.limits import CALL_BYTES, CALL_SECONDS

Watch = Callable[[], None]

_POLL_SECONDS = 0.05
_START_SECONDS = 120.0
# The worker counts its own processor time. The wall clock only catches one that hangs without calculating.
_OUT_OF_TIME = -signal.SIGPROF if hasattr(signal, "setitimer") else None
_WALL_FACTOR = 100 if _OUT_OF_TIME else 1
_RAISED = {name: kind for name, kind in vars(errors).items() if isinstance(kind, type)}


class _Worker:
    def __init__(self) -> None:
        # -P keeps the caller's folder off the path, where a stray sympy.py would be run. The fixed hash
        # seed makes SymPy's choices, and so the derivations, repeatable.
        path = os.pathsep.join(folder for folder in sys.path if os.path.isabs(folder) and folder != os.getcwd())
        lifeline, self._lifeline = os.pipe()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "got_tools.serve", str(lifeline)],
            pass_fds=[lifeline] if sys.platform == "linux" else [],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get("GOT_DEBUG") else subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": path, "PYTHONHASHSEED": "0"},
        )
        os.close(lifeline)
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._imported: set[str] = set()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            for line in output:
                self._lines.put(line)
        os.close(self._lifeline)
        self._lines.put(b"")

    def load(self, module: str, watch: Watch | None) -> None:
        """Starting and importing are slow on a busy machine, and are no part of the calculation's time."""
        if module not in self._imported:
            self.exchange([f"{module}:", []], _START_SECONDS, watch)
            self._imported.add(module)

    def exchange(self, request: list[object], seconds: float, watch: Watch | None) -> dict[str, Any]:
        assert self._process.stdin
        with suppress(OSError):  # A dead worker shows as the end of its output.
            self._process.stdin.write(json.dumps([*request, seconds]).encode() + b"\n")
            self._process.stdin.flush()
        deadline = time.monotonic() + seconds * _WALL_FACTOR
        while time.monotonic() < deadline:
            try:
                line = self._lines.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                if watch:
                    watch()
                continue
            if not line.endswith(b"\n"):
                if self._process.wait() == _OUT_OF_TIME:
                    break
                raise LimitError(f"the calculator stopped, most likely at its limit of {CALL_BYTES >> 30} GB of memory")
            reply: dict[str, Any] = json.loads(line)
            return reply
        raise LimitError(f"the calculation passed the limit of {seconds:g} s")

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def kill(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()


class _Pool:
    """At most one worker a core, each started when first needed."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._slots = threading.Semaphore(cores())
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._all: set[_Worker] = set()

    def take(self, watch: Watch | None) -> _Worker:
        while not self._slots.acquire(timeout=_POLL_SECONDS):
            if watch:
                watch()
        try:
            with self._lock:
                while self._idle:
                    if (worker := self._idle.pop()).is_alive():
                        return worker
                    self._discard(worker)
                self._all.add(worker := _Worker())
                return worker
        except BaseException:
            self._slots.release()
            raise

    def give_back(self, worker: _Worker, *, reusable: bool) -> None:
        with self._lock:
            if reusable:
                self._idle.append(worker)
            else:
                self._discard(worker)
        self._slots.release()

    def _discard(self, worker: _Worker) -> None:
        worker.kill()
        self._all.discard(worker)

    def close(self) -> None:
        with self._lock:
            for worker in list(self._all):
                self._discard(worker)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


_pool = _Pool()
atexit.register(_pool.close)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.reset)  # A child must not share its parent's pipes.


def call(
    address: str,
    *args: object,
    seconds: float = CALL_SECONDS,
    watch: Watch | None = None,
    queueing: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> Any:
    """Run the function at `module:function` in a worker. Arguments and result are JSON; a generator gives a list.

    `seconds` are of processor time, so a busy machine changes no outcome. `queueing` surrounds the wait for a worker
    to be free and ready. `watch` is called while waiting, and stops the work by raising. Every other failure is a
    `CalculatorError`.
    """
    with queueing():
        worker = _pool.take(watch)
    reply = None
    try:
        with queueing():
            worker.load(address.partition(":")[0], watch)
        reply = worker.exchange([address, args], seconds, watch)
    finally:
        _pool.give_back(worker, reusable=reply is not None)
    if "error" in reply:
        raise _RAISED.get(reply["error"], CalculatorError)(reply["message"])
    return reply["value"]
