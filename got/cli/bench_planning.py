"""The plans of `got bench`: a grid of methods, models and settings, or a paper's recipe."""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from got.cli.lab_planning import (
    GENERATED_CASES,
    NOT_FOR_METHODS,
    ambient_model,
    cases_from,
    method_settings,
    plan_from,
    with_settings,
)
from got.cli.options import parse_settings
from got.extending.grading import Graded
from got.extending.registry import find_task, task_names
from got.lab.ablation import Setup
from got.lab.arms import control_for, value_of
from got.lab.cases import generated_problems, problems_in
from got.lab.plan import RANDOM, SIMULATED, Arm, Case, Plan, is_real
from got.lab.recipes import RECIPES, Bench
from got.lab.wording import problems
from got.methods import METHODS, InputOutput

_EARLIER_FOR_EACH_CASE = 9  # The paper learns from 900 hands and tests on 100.


def grid_plan(args: argparse.Namespace) -> Plan:
    methods = [name.strip() for names in args.method for name in names.split(",")] or ["got"]
    switches = {name: False for name in ("rules", "calculator") if getattr(args, f"no_{name}")}
    varied = _varied(args)
    starts = with_settings([Arm(label=method, method=method) for method in methods], switches | method_settings(args))
    with_settings(starts, {name: values[0] for name, values in varied.items()})
    models = args.model or [ambient_model()]
    arms = [arm for start in starts for model in models for arm in _variants(start, model, varied, args)]
    if args.control:
        arms = _with_controls(arms)
    tasks = [name.strip() for name in args.task.split(",")] if args.task else [] if args.file else _graded_tasks(arms)
    if args.file and len(tasks) > 1:
        raise ValueError("--file takes one --task, or none")
    cases = [case for task in dict.fromkeys(tasks) or [None] for case in cases_from(args, task)]
    return plan_from(args, arms, _models_note(arms), kind="bench", title=_on("Benchmark", cases, args), cases=cases)


def _graded_tasks(arms: Sequence[Arm]) -> list[str]:
    """Problems in free prose need a real model: they have no rules, and so no oracle to simulate one."""
    has_model = any(is_real(spec) for arm in arms for spec in arm.models)
    tasks = map(find_task, task_names())
    return [task.name for task in tasks if isinstance(task, Graded) and (has_model or not task.free_form)]


def _varied(args: argparse.Namespace) -> dict[str, Sequence[Any]]:
    varied: dict[str, Sequence[Any]] = {"inspectors": args.inspectors} if args.inspectors else {}
    for name, values in parse_settings(args.vary).items():
        varied[name] = values if isinstance(values, list) else str(values).split(",")
        if not varied[name] or name in NOT_FOR_METHODS:
            raise ValueError(f"--vary takes values for a method's setting; for {name}, use --set")
    return varied


def _variants(start: Arm, model: str | None, varied: Mapping[str, Sequence[Any]], args: Any) -> Iterator[Arm]:
    names = [name for name in varied if name in METHODS[start.method].model_fields]
    names = [name for name in names if name != "calculator" or not issubclass(METHODS[start.method], InputOutput)]
    for values in product(*(varied[name] for name in names)):
        [arm] = with_settings([start], dict(zip(names, values, strict=True)))
        shown = [f"{'n' if name == 'inspectors' else name} = {v}" for name, v in zip(names, values, strict=True)]
        label = ", ".join([arm.method, *([str(model)] if len(args.model) > 1 else []), *shown])
        proposer = model or (None if value_of(arm, "rules") else SIMULATED)
        yield arm.model_copy(update={"label": label, "model": proposer, "inspector_model": args.inspector_model})


def _with_controls(arms: Sequence[Arm]) -> list[Arm]:
    searching = [arm for arm in arms if value_of(arm, "rules") is False]
    if not searching:
        raise ValueError("--control needs the method got with --no-rules")
    return [*arms, *(control_for(arm) for arm in searching if arm.model != RANDOM)]


def recipe_plan(args: argparse.Namespace) -> Plan:
    if args.recipe not in RECIPES:
        raise ValueError(f"there is no recipe {args.recipe!r}; the recipes are {', '.join(RECIPES)}")
    if args.method or args.vary or args.inspectors or args.no_rules or args.no_calculator or len(args.model) > 1:
        raise ValueError("a recipe chooses its own methods and switches, and takes one --model")
    recipe = RECIPES[args.recipe]
    task = args.task or recipe.tasks[0]
    if task not in recipe.tasks:
        raise ValueError(f"the recipe {args.recipe} is for {' or '.join(recipe.tasks)}")
    cases = recipe.cases(args.limit or GENERATED_CASES) if recipe.cases and not args.file else cases_from(args, task)
    setup = Setup(args.model[0] if args.model else ambient_model() or SIMULATED, args.inspector_model, {})
    arms = with_settings(
        recipe.arms(Bench(setup, task, partial(_earlier, args, task, cases), args.seed)), method_settings(args)
    )
    notes = [f"{recipe.source.removesuffix('.')}.", *_models_note(arms)]
    return plan_from(args, arms, notes, kind="bench", title=_on(recipe.title, cases, args), cases=cases)


def _earlier(args: argparse.Namespace, task: str, cases: Sequence[Case]) -> tuple[str, ...]:
    """The file's ranks before those tested, or else a generated set."""
    if args.ranks and args.ranks[0] > 1:
        earlier = problems_in(args.file, task, range(1, args.ranks[0]), None)
    else:
        earlier = generated_problems(task, _EARLIER_FOR_EACH_CASE * len(cases), args.seed + 1)
    read = find_task(task).read
    tested = {read(case.problem).goal for case in cases}
    return tuple(case.problem for case in earlier if read(case.problem).goal not in tested)


def _on(title: str, cases: Sequence[Case], args: argparse.Namespace) -> str:
    source = Path(args.file).name if args.file else ", ".join(dict.fromkeys(case.task or "" for case in cases))
    return f"{title}, on {problems(len(cases))} of {source}"


def _models_note(arms: Sequence[Arm]) -> list[str]:
    real = dict.fromkeys(spec for arm in arms for spec in arm.models if is_real(spec))
    return [f"Measured with {' and '.join(real)}."] if real else []
