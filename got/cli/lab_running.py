"""Runs a plan from the command line: the estimate first, then the progress bar, then the report."""

import argparse
import hashlib
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from got.cli.lab_planning import connection_from
from got.cli.report import prices_from, show
from got.lab.estimate import estimate
from got.lab.folder import Folder
from got.lab.meter import Limits, Spend
from got.lab.models import real_model
from got.lab.plan import Plan
from got.lab.running import Job, Run, run_locally
from got.lab.summary import check_baseline, summarise
from got.lab.vetting import doubt_about_keys
from got.lab.wording import dollars


def conduct(plan: Plan, args: argparse.Namespace) -> int:
    """Exits with 1 if a cap left the run unfinished, and with 3 if the provider did."""
    limits, connection = _limits(args), connection_from(args)
    if args.baseline is not None:
        check_baseline(args.baseline, plan)
    if plan.real_models and (warning := doubt_about_keys(plan.cases)):
        _tell(warning)
    if args.estimate:
        jobs = [Job(case, plan.arms, ()) for case in plan.cases]
        print(estimate(plan, jobs, limits.prices) if plan.real_models else "It calls no real model, and costs nothing.")
        return 0
    if not (args.scheduler or _path(plan, args).exists()):
        for spec in plan.real_models:  # A mistyped name should leave no folder behind.
            real_model(spec, plan.sampling, connection)
    earlier = Folder(Path(args.reuse)) if args.reuse else None
    with _folder(plan, args) as folder:
        run = Run(folder, limits, connection)
        if earlier:
            run.reuse(earlier)
        if plan.real_models and (jobs := run.jobs()):
            _tell(f"The run is kept in {folder.path}. {estimate(plan, jobs, limits.prices)}")
        with _progress(run):
            stopped = _run_on_cluster(run, args.scheduler) if args.scheduler else run_locally(run)
        summary = summarise(folder, limits.prices, args.target, args.baseline)
    if args.format not in (None, "text") or any(row.cases or row.failed for row in summary.rows):
        show(summary, args)
    if summary.missing:
        _tell(
            f"got: {summary.missing} records are missing: {stopped or 'the provider failed'}. Run it again to resume."
        )
    return 0 if not summary.missing else 3 if any(row.failed for row in summary.rows) else 1


def _limits(args: argparse.Namespace) -> Limits:
    if args.max_cost and not args.prices:
        raise ValueError("--max-cost needs --prices")
    cap = Spend(args.max_total_calls or math.inf, args.max_cost or math.inf)
    return Limits(args.concurrency, args.rate, cap, prices_from(args))


def _path(plan: Plan, args: argparse.Namespace) -> Path:
    """Fields that the first release lacked count only where they are used, so that its runs are found again."""
    parts = {"arms": (plan.arms, ["keyed"]), "cases": (plan.cases, ["subject", "level", "repeat", "written"])}
    unused = {
        part: {"__all__": {name for name in names if not any(getattr(item, name) for item in items)}}
        for part, (items, names) in parts.items()
    }
    digest = hashlib.sha256(ascii(plan.model_dump(exclude=unused)).encode()).hexdigest()[:8]
    return Path(args.out or f"got-runs/{plan.kind}-{digest}")


@contextmanager
def _folder(plan: Plan, args: argparse.Namespace) -> Iterator[Folder]:
    """Paid replies are always kept, and so is what a cluster that may be lost has done."""
    with TemporaryDirectory(prefix="got-run-") as scratch:
        path = _path(plan, args) if args.out or args.scheduler or plan.real_models else Path(scratch)
        with Folder.claim(path, plan) as folder:
            yield folder


def _run_on_cluster(run: Run, address: str) -> str | None:
    try:
        from got.lab.cluster import run_on_cluster
    except ImportError:
        raise ValueError('--scheduler needs the extra `cluster`: run pip install ".[cluster]" in the clone') from None
    return run_on_cluster(run, address)


@contextmanager
def _progress(run: Run) -> Iterator[None]:
    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), TextColumn("{task.description}"))
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as progress:
        bar = progress.add_task("", total=len(run.plan.arms) * len(run.plan.cases), completed=run.done)

        def update() -> None:
            cost = f", {dollars(run.spent.dollars)}" if run.limits.prices else ""
            paid = f"{run.spent.calls:,.0f} calls paid{cost}" if run.plan.real_models else ""
            progress.update(bar, completed=run.done, description=paid)

        run.on_progress = update
        yield


def _tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
