"""From run folders' records to their figures. Arms are never pooled, and neither are tasks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from got.lab.folder import Folder
from got.lab.meter import Limits, Prices
from got.lab.plan import Plan
from got.lab.rows import Advice, Served, Summary
from got.lab.summary.checking import checker_figures
from got.lab.summary.differences import Comparison, set_differences, with_baseline, with_row_above
from got.lab.summary.solving import parts, solving_figures
from got.lab.summary.studies import Measured, Study, gather


def summarise(
    folders: Folder | Sequence[Folder], prices: Prices | None, target: float, baseline: str | None = None
) -> Summary:
    studies = gather([folders] if isinstance(folders, Folder) else folders)
    kind = studies[0].plan.kind
    measured: list[Measured] = []
    advice: list[Advice] = []
    comparisons: list[Comparison] = []
    notes: list[str] = []
    for study in studies:
        name = study.name if len(studies) > 1 else ""
        for group in dict.fromkeys(case.group for case in study.plan.cases):
            found, advised = (checker_figures if kind == "checker" else solving_figures)(study, group, prices, target)
            found = [_named(name, one) for one in found]
            measured += found
            advice += [replace(one, series=f"{name}, {one.series}", run=name) if name else one for one in advised]
            comparisons += with_row_above(kind, found)
        notes += [f"{name}: {note}" for note in (f"{study.plan.title}.", *_notes(study))] if name else _notes(study)
    warnings = set_differences(comparisons if baseline is None else with_baseline(baseline, measured))
    paid = [Limits(prices=prices).charge(reply) for study in studies for reply in study.paid]
    return Summary(
        kind=kind,
        title=studies[0].plan.title if len(studies) == 1 else f"The runs {', '.join(study.name for study in studies)}",
        rows=[found.row for found in measured],
        advice=advice,
        notes=[*notes, *warnings],
        missing=sum(study.missing for study in studies),
        paid_calls=len(paid),
        paid_cost=sum(spend.dollars for spend in paid) if prices else None,
        baseline=baseline,
        parts=[part for found in measured for part in parts(found)],
        served=[served for study in studies for served in _served(study)],
    )


def check_baseline(baseline: str, plan: Plan) -> None:
    """Before the run, which has its rows' names already."""
    figures = checker_figures if plan.kind == "checker" else solving_figures
    list(with_baseline(baseline, figures(Study("", plan), "", None, 0)[0]))


def _named(run: str, found: Measured) -> Measured:
    if not run:
        return found
    return found._replace(
        name=f"{run}, {found.name}", row=replace(found.row, label=f"{run}, {found.row.label}", run=run)
    )


def _notes(study: Study) -> list[str]:
    notes = [*study.plan.notes, *_servers(_served(study))]
    if study.missing:
        notes.append(f"Unfinished: {study.missing} records are missing. The same command takes the run up again.")
    if failures := study.failures:
        notes.append(
            f"The provider failed on {len(failures)} of them, which no figure counts: {failures[-1][1].reason}"
        )
    return notes


def _served(study: Study) -> list[Served]:
    calls = Counter((reply.model, reply.served_model, reply.fingerprint) for reply in study.paid)
    return [Served(*names, count) for names, count in calls.items() if any(names[1:])]


def _servers(served: Sequence[Served]) -> Iterator[str]:
    for model in dict.fromkeys(one.model for one in served):
        versions = [
            f"{one.name or 'an unnamed model'}{f', fingerprint {one.fingerprint}' if one.fingerprint else ''}"
            for one in served
            if one.model == model
        ]
        if len(versions) == 1:
            yield f"{model} was served as {versions[0]}."
        else:
            yield f"Warning: {model} changed during the run. It was served as {'; '.join(versions)}."
