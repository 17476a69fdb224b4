"""Runs what a folder's plan still lacks, several cases at once."""

import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from got.lab.folder import Folder, NotWritten
from got.lab.meter import Limits, Meter, Spend, Stopped
from got.lab.models import Connection
from got.lab.plan import Arm, Case, is_real
from got.lab.recording import Source, Tape
from got.lab.records import Failure, Record, StoredReply
from got.lab.trial import try_case
from got.models.wave import run_wave

_SECONDS_AFTER_INTERRUPT = 3.0
_MOST_FAILED_CASES = 10  # In a row. By then the provider is down, or the key or the model's name is wrong.


class Job(NamedTuple):
    case: Case
    arms: Sequence[Arm]
    known: Sequence[StoredReply]


class Run:
    """The work left in a folder, and the one way in for its results."""

    def __init__(self, folder: Folder, limits: Limits, connection: Connection) -> None:
        self.plan, self.limits, self.connection = folder.plan, limits, connection
        self.on_progress: Callable[[], object] = lambda: None
        self.name = folder.name
        self.spent = Spend()
        self._folder = folder
        self._done = {(record.arm, record.case) for record in folder.read(Record)}
        self._replies: dict[str, dict[str, StoredReply]] = defaultdict(dict)
        self._failed_cases: set[str] = set()
        self._is_closed = False
        self._adding = threading.Lock()
        for reply in folder.read(StoredReply):
            self._note(reply)

    @property
    def done(self) -> int:
        return len(self._done)

    def job(self, case: Case) -> Job:
        arms = [arm for arm in self.plan.arms if (arm.label, case.id) not in self._done]
        return Job(case, arms, list(self._replies[case.id].values()))

    def jobs(self) -> list[Job]:
        """Cases that have failed come last, so that those which always fail cannot hold up the others."""
        failed = {failure.case for failure in self._folder.read(Failure)}
        return [job for job in map(self.job, sorted(self.plan.cases, key=lambda c: c.id in failed)) if job.arms]

    def add(self, line: Record | StoredReply | Failure) -> None:
        """What is in the folder already is left out, since a cluster may do one job twice."""
        with self._adding:
            if self._is_closed:
                return
            if isinstance(line, StoredReply):
                if line.key in self._replies[line.case]:
                    return
                self._note(line)
            elif isinstance(line, Failure):
                self._failed_cases.add(line.case)
            elif (line.arm, line.case) in self._done:
                return
            else:
                self._done.add((line.arm, line.case))
            self._folder.add(line)
        self.on_progress()

    def close(self) -> None:
        """Work that is still under way writes no more."""
        with self._adding:
            self._is_closed = True

    def reuse(self, other: Folder) -> None:
        """Take over what another run has paid for."""
        if other.plan.sampling != self.plan.sampling:
            raise ValueError(f"the replies in {other.path} were drawn with other settings: {other.plan.sampling}")
        cases, models = {case.id for case in self.plan.cases}, self.plan.real_models
        for reply in other.read(StoredReply):
            if reply.case in cases and reply.model in models:
                self.add(reply)

    def _note(self, reply: StoredReply) -> None:
        self._replies[reply.case][reply.key] = reply
        if is_real(reply.model):
            self.spent = self.spent.plus(self.limits.charge(reply))
            self._failed_cases.clear()

    def provider_fault(self) -> str | None:
        is_down = len(self._failed_cases) >= _MOST_FAILED_CASES
        return f"the provider failed on {_MOST_FAILED_CASES} cases in a row" if is_down else None


def run_locally(run: Run) -> str | None:
    """Returns why it stopped early, if it did."""
    meter = Meter(run.limits, run.spent, run.plan.sampling.reply_tokens)
    unwritten: list[NotWritten] = []

    def keep(line: Record | StoredReply | Failure) -> None:
        """A reply is written inside its call, where an ordinary error would be taken for the provider's."""
        try:
            run.add(line)
        except NotWritten as error:
            unwritten.append(error)
            meter.stop(str(error))
            meter.check()

    source = Source(run.plan.seed, run.plan.sampling, run.connection, meter, keep)

    def work(job: Job) -> None:
        if fault := run.provider_fault():
            raise Stopped(fault)
        for line in try_case(job.case, job.arms, Tape(job.case.id, job.known, source)):
            keep(line)
            meter.check()

    # Without a real model the work is Python's own, and more threads would only spoil the timings.
    threads, patience = run.limits.concurrency if run.plan.real_models else 1, None
    try:
        run_wave([partial(work, job) for job in run.jobs()], threads)
    except Stopped as reason:
        if unwritten:
            raise unwritten[0] from None
        return str(reason)
    except KeyboardInterrupt:
        patience = _SECONDS_AFTER_INTERRUPT
        raise
    finally:
        meter.stop("the run has ended")
        meter.wait_for_calls(patience)
        run.close()
    return None
