"""Gathers run folders into studies. Folders that differ only in their seed are repeats of one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from got.lab.folder import Folder
from got.lab.plan import Case, Plan, is_real
from got.lab.records import Failure, Record, StoredReply
from got.lab.rows import Row


class Trial(NamedTuple):
    problem: Hashable  # The same in every folder and repeat that has this problem or step.
    repeat: Hashable
    case: Case
    record: Record


class Measured(NamedTuple):
    name: str  # As `--baseline` takes it.
    row: Row
    trials: list[Trial]
    right: dict[Hashable, float]  # For each problem, the share of its repeats.


@dataclass
class Study:
    name: str
    plan: Plan
    trials: dict[tuple[str, str], list[Trial]] = field(default_factory=lambda: defaultdict(list))  # By arm and group.
    failures: list[tuple[str, Failure]] = field(default_factory=list)  # Each with its case's group.
    paid: list[StoredReply] = field(default_factory=list)
    missing: int = 0

    def add(self, folder: Folder) -> None:
        records = {(record.arm, record.case): record for record in folder.read(Record)}
        failures = {(failure.arm, failure.case): failure for failure in folder.read(Failure)}
        for problem, case in _identified(folder.plan.cases):
            for arm in folder.plan.arms:
                if record := records.get((arm.label, case.id)):
                    self.trials[arm.label, case.group].append(Trial(problem, (folder.name, case.repeat), case, record))
                    continue
                self.missing += 1
                if failure := failures.get((arm.label, case.id)):
                    self.failures.append((case.group, failure))
        self.paid += [reply for reply in folder.read(StoredReply) if is_real(reply.model)]


def gather(folders: Sequence[Folder]) -> list[Study]:
    if len({folder.plan.kind for folder in folders}) > 1:
        raise ValueError("one report takes runs of one kind: got bench, got ablate, or got ablate --checker-only")
    if len({folder.name for folder in folders}) < len(folders):
        raise ValueError("a run is named twice, or one folder is a copy of another")
    names = [folder.path.resolve().name for folder in folders]
    studies: dict[str, Study] = {}
    for folder, name in zip(folders, names, strict=True):
        design = folder.plan.model_dump_json(include={"title", "sampling", "counts", "arms"})
        studies.setdefault(design, Study(name if names.count(name) == 1 else str(folder.path), folder.plan)).add(folder)
    return list(studies.values())


def _identified(cases: Sequence[Case]) -> Iterator[tuple[Hashable, Case]]:
    """By content, since two generated sets have the same ids. What one set holds twice counts twice."""
    seen: Counter[Hashable] = Counter()
    for case in cases:
        content = (case.problem, case.step, case.written)
        seen[content, case.repeat] += 1
        yield (content, seen[content, case.repeat]), case


def shares(trials: Sequence[Trial], measure: Callable[[Record], float]) -> dict[Hashable, float]:
    """Each problem's mean. Its repeats are not independent, so statistics count problems and not trials."""
    values = defaultdict(list)
    for trial in trials:
        values[trial.problem].append(measure(trial.record))
    return {problem: fmean(found) for problem, found in values.items()}
