"""From the lab's options to a plan. Every setting is tried on its method here, before anything is run."""

import argparse
import os
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from got.cli.building import method_fields, model_keywords, one_line
from got.cli.options import Recipe, parse_settings
from got.extending.registry import find_task
from got.lab.arms import build_method, value_of
from got.lab.cases import generated_problems, problems_in
from got.lab.models import RATES, Connection, simulated_model
from got.lab.plan import RANDOM, Arm, Case, Plan, Sampling, is_real
from got.lab.vetting import refuse_simulated_prose
from got.methods import METHODS
from got.simulation.model import SimulatedModel

GENERATED_CASES = 100
NOT_FOR_METHODS = ("task", *Connection._fields, *Sampling.model_fields)


def ambient_model() -> str | None:
    return os.environ.get("GOT_MODEL", "").strip() or None


def method_settings(args: argparse.Namespace) -> dict[str, Any]:
    flags = {name: getattr(args, name) for name in ("max_calls", "timeout") if getattr(args, name) is not None}
    settings = flags | parse_settings(args.set)
    for name in settings.keys() & ("task", "base_url"):
        raise ValueError(f"give {name} as --{name.replace('_', '-')}")
    return {name: value for name, value in settings.items() if name not in NOT_FOR_METHODS}


def connection_from(args: argparse.Namespace) -> Connection:
    return Connection(args.base_url, **_model_settings(args, Connection._fields))


def _model_settings(args: argparse.Namespace, names: Sequence[str]) -> dict[str, Any]:
    return {name: value for name, value in model_keywords(parse_settings(args.set)).items() if name in names}


def with_settings(arms: Sequence[Arm], settings: Mapping[str, Any]) -> list[Arm]:
    """A setting goes to each arm whose method has it, and some method must."""
    for arm in arms:
        method_fields(Recipe(arm.method))
    for name, value in settings.items():
        if not any(name in METHODS[arm.method].model_fields for arm in arms):
            method_fields(Recipe(arms[0].method, settings={name: value}))
    return [_settled(arm, {k: v for k, v in settings.items() if k in METHODS[arm.method].model_fields}) for arm in arms]


def _settled(arm: Arm, settings: Mapping[str, Any]) -> Arm:
    """With each value as its method holds it, so that `3` and `03` are one setting."""
    fields = method_fields(Recipe(arm.method, settings={**arm.settings, **settings}))
    trial = arm.model_copy(update={"settings": fields, "lessons": None})
    try:
        method = build_method(trial, None, simulated_model(RANDOM, ""), None)
    except ValidationError as error:
        raise one_line(error) from None
    return arm.model_copy(update={"settings": method.model_dump(mode="json", include=set(fields))})


def cases_from(args: argparse.Namespace, task: str | None) -> list[Case]:
    if task:
        find_task(task)
    if args.file:
        return problems_in(args.file, task, args.ranks, args.limit)
    if args.ranks:
        raise ValueError("--ranks needs --file")
    assert task
    return generated_problems(task, args.limit or GENERATED_CASES, args.seed)


def plan_from(args: argparse.Namespace, arms: Sequence[Arm], notes: Sequence[str] = (), **fields: Any) -> Plan:
    specs = list(dict.fromkeys(spec for arm in arms for spec in arm.models))
    simulated = [simulated_model(spec, "") for spec in specs if not is_real(spec) and spec != RANDOM]
    if args.base_url and not any(map(is_real, specs)):
        raise ValueError("--base-url needs a model: add --model openai:NAME")
    if len({arm.label for arm in arms}) < len(arms):
        raise ValueError("a method, model or value is named twice")
    budgets = sorted({value_of(arm, "max_calls") for arm in arms if arm.model})
    said = [
        *notes,
        *([f"Simulated, with no claim about any real model: {_rates(simulated)}."] if simulated else []),
        *([f"The budget is {' or '.join(map(str, budgets))} calls a problem."] if budgets else []),
    ]
    sampling = Sampling(**_model_settings(args, list(Sampling.model_fields)))
    plan = Plan(seed=args.seed, sampling=sampling, arms=tuple(arms), notes=tuple(said), **fields)
    refuse_simulated_prose(plan)
    return plan.repeated(args.repeats)


def _rates(models: Sequence[SimulatedModel]) -> str:
    values = {name: sorted({getattr(model, name) for model in models}) for name in RATES}
    return ", ".join(f"{name.replace('_', ' ')} {'/'.join(f'{v:g}' for v in values[name])}" for name in RATES)
