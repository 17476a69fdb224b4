"""`got ablate`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from got.cli.lab_options import add_problem_options, add_run_options, counts, share
from got.cli.report import show

if TYPE_CHECKING:
    from got.lab.ablation import Setup
    from got.lab.plan import Plan

_COUNTS = (0, 1, 3, 5)
_TASK = "game24"
_SET_BY_THE_ARMS = ("inspectors", "rules", "calculator")
_RATES = {
    "accuracy": "a proposal leads to an answer (default: 0.3)",
    "slips": "any other proposal is false (default: 0.2)",
    "false_accept": "one inspector accepts a false step (default: 0.2)",
    "false_reject": "one inspector rejects a true step (default: 0.05)",
    "correlation": "all inspectors give a step one verdict (default: 0.3)",
}


def add_parser(commands: Any) -> None:
    parser = commands.add_parser("ablate", help="measure how many inspectors a model needs, and what they cost")
    add = parser.add_argument
    add("-n", "--inspectors", type=counts, metavar="N,N,...", help="the numbers to compare (default: 0,1,3,5)")
    add(
        "--model", metavar="SPEC", help="PROVIDER:NAME, such as openai:gpt-4o (default: $GOT_MODEL, or a simulated one)"
    )
    add(
        "--checker-only", action="store_true", help="judge true and false steps, generated or from --file, by each lens"
    )
    add("--votes", metavar="FILE", help="take the Checker's rates from recorded votes, with no model")
    add_problem_options(
        parser, "problems or, with --checker-only, steps of each kind (default: 100, or all of the file)"
    )
    add = parser.add_argument_group("the simulated model: the chance that").add_argument
    for rate, meaning in _RATES.items():
        add(f"--{rate.replace('_', '-')}", type=share, metavar="P", help=meaning)
    add_run_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    if args.votes:
        from got.lab.votes import summarise_votes

        if args.model or args.inspector_model or args.file or args.out or args.baseline:
            raise ValueError("--votes runs nothing, so it takes no model, --file, --out or --baseline")
        show(summarise_votes(Path(args.votes), args.inspectors, args.target), args)
        return 0

    from got.cli.lab_running import conduct

    return conduct(_plan(args), args)


def _plan(args: argparse.Namespace) -> "Plan":
    from got.cli.lab_planning import method_settings, with_settings
    from got.lab.ablation import Setup
    from got.lab.plan import Arm

    settings = method_settings(args)
    for name in settings.keys() & _SET_BY_THE_ARMS:
        raise ValueError(f"an ablation sets {name} itself: use -n, or got bench")
    [settled] = with_settings([Arm(label="")], settings)
    setup = Setup(_model(args), args.inspector_model, settled.settings)
    return (_checker_plan if args.checker_only else _solving_plan)(args, setup, args.inspectors or _COUNTS)


def _solving_plan(args: argparse.Namespace, setup: "Setup", numbers: tuple[int, ...]) -> "Plan":
    from got.cli.lab_planning import cases_from, plan_from
    from got.lab.ablation import solver_arms
    from got.lab.plan import NOT_GIVEN, SOLVABLE
    from got.lab.vetting import needs_model
    from got.lab.wording import problems

    cases = cases_from(args, args.task or (None if args.file else _TASK))
    has_prose = any(map(needs_model, cases))
    keyed = bool(args.file or has_prose) and any(case.expected not in (NOT_GIVEN, SOLVABLE) for case in cases)
    named = _names([spec for spec in (setup.model, setup.inspector_model) if spec])
    title = f"Inspectors for {named}, on {problems(len(cases))} of {cases[0].task or Path(args.file).name}"
    arms = solver_arms(setup, numbers, keyed=keyed, has_prose=has_prose)
    return plan_from(args, arms, kind="ablate", title=title, counts=numbers, cases=cases)


def _checker_plan(args: argparse.Namespace, setup: "Setup", numbers: tuple[int, ...]) -> "Plan":
    from got.cli.lab_planning import GENERATED_CASES, plan_from
    from got.lab.ablation import behind_calculator, series_arms
    from got.lab.cases import generated_steps
    from got.lab.labelled import steps_in

    arms, source = series_arms(setup, numbers), Path(args.file).name if args.file else args.task or _TASK
    if args.file and args.task:
        raise ValueError("written solutions belong to no task: give --checker-only either --file or --task")
    if args.file:
        cases = steps_in(args.file, args.ranks, args.limit, args.seed)
        arms += [behind_calculator(arm) for arm in arms]
    elif args.ranks:
        raise ValueError("--ranks needs --file")
    else:
        cases = generated_steps(source, args.limit or GENERATED_CASES, args.seed)
    true, named = sum(bool(case.true) for case in cases), _names([setup.inspector_model or setup.model])
    title = f"The Checker with {named}, on {true} true and {len(cases) - true} false steps of {source}"
    return plan_from(args, arms, kind="checker", title=title, counts=numbers, cases=cases)


def _model(args: argparse.Namespace) -> str:
    from got.cli.lab_planning import ambient_model
    from got.lab.models import RATES, simulated_spec

    rates = {name: getattr(args, name) for name in _RATES if getattr(args, name) is not None}
    if rates and args.model:
        raise ValueError(f"--{next(iter(rates)).replace('_', '-')} is for the simulated model: leave out --model")
    return args.model or (None if rates else ambient_model()) or simulated_spec(**RATES | rates)


def _names(specs: list[str]) -> str:
    return " and ".join("a simulated model" if spec.startswith("simulated") else spec for spec in specs)
