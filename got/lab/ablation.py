"""The arms of an ablation."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from got.lab.plan import Arm
from got.search.lenses import MIXED


class Setup(NamedTuple):
    """What all of an experiment's arms start from."""

    model: str
    inspector_model: str | None
    settings: Mapping[str, Any]


def solver_arms(setup: Setup, counts: Sequence[int], *, keyed: bool = False, has_prose: bool = False) -> list[Arm]:
    """The paper's setting for each n, and then the calculator in the inspectors' place.

    It can judge neither a reading nor a step in prose, so for those it has inspectors behind it.
    """

    def arm(label: str, n: int, *, calculator: bool) -> Arm:
        settings = {**setup.settings, "rules": False, "calculator": calculator, "inspectors": n}
        inspector = setup.inspector_model
        return Arm(
            label=label, model=setup.model, inspector_model=inspector, settings=settings, audit=True, keyed=keyed
        )

    arms, most = [arm(f"n = {n}", n, calculator=False) for n in counts], max(counts)
    if not has_prose:
        return [*arms, arm("with calculator", 0, calculator=True)]
    return [*arms, arm(f"with calculator, n = {most}", most, calculator=True)] if most else arms


def series_arms(setup: Setup, counts: Sequence[int]) -> list[Arm]:
    """Each lens alone and then the mixed series, or only the series that the settings name."""
    chosen = setup.settings.get("lenses")
    series = [chosen] if chosen else [*([lens] for lens in MIXED), list(MIXED)]
    inspector = setup.inspector_model or setup.model
    return [
        Arm(
            label="mixed" if tuple(lenses) == MIXED else ", ".join(lenses),
            inspector_model=inspector,
            settings={"lenses": lenses, "inspectors": max(counts)},
        )
        for lenses in series
    ]


def behind_calculator(series: Arm) -> Arm:
    """It shares the samples of the series alone, and so costs nothing more."""
    settings = {**series.settings, "calculator": True}
    return series.model_copy(update={"label": f"{series.label}, with calculator", "settings": settings})
