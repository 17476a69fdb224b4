"""Spreads a run over a Dask cluster, a case to a task. Only this process writes the folder.

A worker hands each paid reply to the scheduler before it uses it, so the task that takes over from a dead worker,
and a run that is resumed, find it there.
"""

import json
import logging
import math
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial, reduce
from typing import Any, NamedTuple

from distributed import Client, KilledWorker, get_client, wait

from got.lab.folder import NotWritten
from got.lab.meter import CAP_REACHED, Limits, Meter, Spend, Stopped
from got.lab.models import Connection
from got.lab.plan import Case, Sampling, is_real
from got.lab.recording import Source, Tape
from got.lab.records import Failure, Record, StoredReply
from got.lab.running import Job, Run
from got.lab.trial import try_case

_POLL_SECONDS = 0.5
_SECONDS_TO_CONNECT = 10
_SECONDS_WITHOUT_WORKERS = 15  # Enough for one to start, or to start again.


class Order(NamedTuple):
    job: Job
    shelf: list[str]  # Where in the scheduler's metadata its paid replies go.
    seed: int
    sampling: Sampling
    connection: Connection
    limits: Limits  # Its share of the run's.
    is_alone: bool  # Whether that share is all that is left.


def run_on_cluster(run: Run, address: str) -> str | None:
    """Returns why it stopped early, if it did."""
    with _quietly():
        try:
            client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError):
            raise ValueError(f"no Dask scheduler answers at {address}") from None
        try:
            with client.as_current():
                return _Foreman(run, client).finish()
        except _NoWorkers:
            return f"the Dask scheduler at {address} has no workers"
        except NotWritten:
            raise
        except Exception as error:  # Dask raises errors of many kinds once its scheduler is gone.
            if client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            return f"the Dask scheduler at {address} was lost"
        finally:
            with suppress(OSError):
                client.close()


@contextmanager
def _quietly() -> Iterator[None]:
    """Dask would log a traceback for each connection that it loses."""
    levels = {log: log.level for log in map(logging.getLogger, ("distributed", "distributed.client"))}
    for log in levels:
        log.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for log, level in levels.items():
            log.setLevel(level)


class _NoWorkers(Exception):
    pass


class _Foreman:
    def __init__(self, run: Run, client: Any) -> None:
        self._run, self._client = run, client
        self._waiting = deque(job.case for job in run.jobs())
        self._started: dict[Any, Order] = {}
        self._stopped: str | None = None
        threads = self._threads()
        self._slots = min(threads, run.limits.concurrency) if run.plan.real_models else 2 * threads

    def finish(self) -> str | None:
        while self._started or (self._waiting and not self._stopped):
            while self._waiting and not self._stopped and len(self._started) < self._slots:
                self._start(self._waiting.popleft())
            with suppress(TimeoutError):
                wait(list(self._started), timeout=_POLL_SECONDS, return_when="FIRST_COMPLETED")
            is_idle = not any(future.done() for future in self._started)
            for future, order in list(self._started.items()):
                is_done = future.done()
                self._collect(order.shelf)
                if is_done:
                    self._close(future, self._started.pop(future))
            if is_idle:
                self._threads()
        return self._stopped

    def _threads(self) -> int:
        """Without workers, Dask would wait for ever."""
        deadline = time.monotonic() + _SECONDS_WITHOUT_WORKERS
        while not (threads := sum(self._client.nthreads().values())):
            if time.monotonic() > deadline:
                raise _NoWorkers
            time.sleep(_POLL_SECONDS)
        return int(threads)

    def _start(self, case: Case) -> None:
        run, shelf = self._run, [f"got-{self._run.name}", case.id]
        self._collect(shelf)
        order = Order(
            run.job(case), shelf, run.plan.seed, run.plan.sampling, run.connection, self._share(), self._slots == 1
        )
        self._started[self._client.submit(partial(_work, order), pure=False)] = order

    def _share(self) -> Limits:
        limits, free = self._run.limits, self._slots - len(self._started)
        left = limits.cap.plus(self._run.spent, -1)
        for order in self._started.values():
            left = Spend(
                *(part if part == math.inf else part - held for part, held in zip(left, order.limits.cap, strict=True))
            )
        return limits._replace(
            concurrency=max(limits.concurrency // self._slots, 1),
            rate=limits.rate and limits.rate / self._slots,
            cap=Spend(*(max(part, 0) / free for part in left)),
        )

    def _collect(self, shelf: list[str]) -> None:
        for reply in _on_shelf(self._client, shelf) if self._run.plan.real_models else ():
            self._run.add(reply)

    def _close(self, future: Any, order: Order) -> None:
        try:
            lines, is_finished = future.result()
        except KilledWorker:
            reason = "every worker that took it died"
            lines, is_finished = (
                [Failure(arm=a.label, case=order.job.case.id, reason=reason) for a in order.job.arms],
                True,
            )
        for line in lines:
            self._run.add(line)
        self._client.set_metadata(order.shelf, {})
        self._stopped = self._stopped or self._run.provider_fault()
        if not is_finished and order.is_alone:
            self._stopped = CAP_REACHED
        elif not is_finished:  # Only its share ran out. What is left of the cap goes to one case at a time.
            self._slots = 1
            self._waiting.appendleft(order.job.case)


def _on_shelf(client: Any, shelf: list[str]) -> list[StoredReply]:
    return [StoredReply.model_validate(json.loads(text)) for text in client.get_metadata(shelf, {}).values()]


def _work(order: Order) -> tuple[list[Record | Failure | StoredReply], bool]:
    """On a worker: the lines for the folder, and whether the case was finished within its share of the cap."""
    client, job = get_client(), order.job
    lines: list[Record | Failure | StoredReply] = []

    def keep(reply: StoredReply) -> None:
        if is_real(reply.model):
            client.set_metadata([*order.shelf, reply.key], json.dumps(reply.model_dump()))
        lines.append(reply)

    inherited = [reply for reply in _on_shelf(client, order.shelf) if reply not in job.known]
    meter = Meter(
        order.limits, reduce(Spend.plus, map(order.limits.charge, inherited), Spend()), order.sampling.reply_tokens
    )
    tape = Tape(
        job.case.id, [*job.known, *inherited], Source(order.seed, order.sampling, order.connection, meter, keep)
    )
    try:
        for line in try_case(job.case, job.arms, tape):
            lines.append(line)
    except Stopped:
        return lines, False
    finally:
        meter.stop("the case has ended")
        meter.wait_for_calls()
    return lines, True
