"""Runs a folder's cases again on its recorded replies alone."""

from got.lab.folder import Folder
from got.lab.meter import Limits, Meter, Spend, Stopped
from got.lab.models import Connection
from got.lab.recording import Source, Tape
from got.lab.records import Failure, Record
from got.lab.running import Run
from got.lab.trial import try_case


def replay(folder: Folder) -> tuple[int, list[str]]:
    """How many records there are, and what is wrong with each that does not come out the same."""
    plan, run = folder.plan, Run(folder, Limits(), Connection())
    no_calls = Meter(Limits(cap=Spend()), Spend(), None)
    source = Source(plan.seed, plan.sampling, Connection(), no_calls, lambda reply: None)
    arms, cases = {arm.label: arm for arm in plan.arms}, {case.id: case for case in plan.cases}
    records, faults = folder.read(Record), []
    for record in records:
        case = cases[record.case]
        try:
            [again] = try_case(case, [arms[record.arm]], Tape(case.id, run.job(case).known, source))
            fault = _difference(record, again)
        except Stopped:
            fault = "it asks for a reply that is not on record"
        if fault:
            faults.append(f"{record.arm}, on {record.case}: {fault}")
    return len(records), faults


def _difference(record: Record, again: Record | Failure) -> str | None:
    old, new = timeless(record), timeless(again)
    if record.reason and str(new.get("reason")).startswith(record.reason):  # A later release may have more to say.
        del old["reason"]
    if old["outcome"] == new.get("outcome") == "right" and record.status == new.get("status") == "proved":
        del old["answer"]  # Both equal the key, and a later release may spell it otherwise.
    changed = [name for name in old if old[name] != new.get(name)]
    return f"it differs in {', '.join(changed)}" if changed else None


def timeless(line: Record | Failure) -> dict[str, object]:
    return line.model_dump(exclude={"use": {"seconds"}, "use_by_inspector": {"__all__": {"seconds"}}})
