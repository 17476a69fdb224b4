"""The experiments of three papers, each with the figures that its paper published."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from got.lab.ablation import Setup
from got.lab.arms import control_for
from got.lab.models import simulated_spec
from got.lab.plan import SOLVABLE, Arm, Case, Lessons, Published


class Bench(NamedTuple):
    """What a recipe makes its arms from."""

    setup: Setup
    task: str
    earlier: Callable[[], tuple[str, ...]]  # Problems that a memory may learn from: none of them is a case.
    seed: int

    def arm(self, label: str, method: str, published: Published | None = None, **settings: Any) -> Arm:
        model, inspector_model, _ = self.setup
        arm = Arm(label=label, method=method, model=model, inspector_model=inspector_model)
        chosen = {"calculator": False, "max_calls": _CALLS, **settings}
        return arm.model_copy(update={"settings": chosen, "published": {self.task: published} if published else {}})


class Recipe(NamedTuple):
    title: str
    source: str  # Whose the published figures are.
    tasks: tuple[str, ...]  # The first is the default.
    arms: Callable[[Bench], list[Arm]]
    cases: Callable[[int], list[Case]] | None = None  # Where the paper's own problems are built in.


_CALLS = 1000  # The papers set no budget.

# The Graph of Thought paper


def _got(bench: Bench, figures: Mapping[int, float], with_calculator: float | None) -> list[Arm]:
    paper = {"rules": False, "lenses": ["judge"], "expansion": "two-call"}
    arms = [bench.arm(f"GoT, n = {n}", "got", Published(accuracy=figures[n]), inspectors=n, **paper) for n in figures]
    published = Published(accuracy=with_calculator)
    aided = bench.arm("GoT with calculator", "got", published, calculator=True, inspectors=0, **paper)
    return [*arms, aided, control_for(aided), Arm(label="GoT, rules")]


def _table_1(bench: Bench) -> list[Arm]:
    return [
        bench.arm("IO", "io", Published(accuracy=0.073)),
        bench.arm("CoT", "cot", Published(accuracy=0.04)),
        bench.arm("CoT-SC, k = 100", "cot-sc", Published(accuracy=0.09), samples=100),
        bench.arm("ToT, b = 1", "tot-bfs", Published(accuracy=0.45), breadth=1, votes=3),
        bench.arm("ToT, b = 5", "tot-bfs", Published(accuracy=0.74), breadth=5, votes=3),
        *_got(bench, {0: 0.77, 1: 0.85, 3: 0.93, 5: 0.97}, None),
    ]


def _algebra(baselines: Sequence[float], figures: Mapping[int, float], aided: float, bench: Bench) -> list[Arm]:
    io, cot, tot, aided_tot = (Published(accuracy=figure) for figure in baselines)
    return [
        bench.arm("IO", "io", io),
        bench.arm("CoT", "cot", cot, stepwise=True),
        bench.arm("ToT, b = 5", "tot-bfs", tot, breadth=5, depth=5),
        bench.arm("ToT with calculator", "tot-bfs", aided_tot, breadth=5, depth=5, calculator=True),
        *_got(bench, figures, aided),
    ]


# The study of Tree of Thoughts' generator and discriminator

_TREES: dict[str, dict[str, Any]] = {
    "game24": {"thoughts": 10, "breadth": 5},
    "knights": {"thoughts": 2, "breadth": 1, "evaluation": "vote"},
}
_LLAMA_70B = {"game24": (0.0347, 0.1044, 0.3376), "knights": (0.3987, 0.4037, 0.52)}


def _tree(bench: Bench, label: str, published: Published | None = None, **settings: Any) -> Arm:
    return bench.arm(label, "tot-bfs", published, **{"votes": 3, **_TREES[bench.task], **settings})


def _success_rates(bench: Bench) -> list[Arm]:
    io, cot, tot = (Published(success_rate=figure) for figure in _LLAMA_70B[bench.task])
    tree = _tree(bench, "ToT", tot)
    return [bench.arm("IO", "io", io, samples=5), bench.arm("CoT", "cot", cot, samples=5), tree, control_for(tree)]


def _with_oracle_discriminator(bench: Bench, accuracy: float) -> Arm:
    arm = _tree(bench, f"ToT, {accuracy:.0%} discriminator", evaluation="vote", votes=1)
    return arm.model_copy(update={"inspector_model": simulated_spec(accuracy=accuracy)})


def _baselines(bench: Bench) -> list[Arm]:
    return [bench.arm("IO", "io", samples=5), bench.arm("CoT", "cot", samples=5)]


def _generator(bench: Bench) -> list[Arm]:
    oracles = [_with_oracle_discriminator(bench, accuracy) for accuracy in (0.2, 0.4, 0.6, 0.8, 1)]
    return [*_baselines(bench), _tree(bench, "ToT, random discriminator", evaluation="random"), *oracles]


def _discriminator(bench: Bench) -> list[Arm]:
    judge = bench.setup.inspector_model or bench.setup.model
    oracles = [
        _tree(bench, f"ToT, {accuracy:.0%} generator").model_copy(
            update={"model": simulated_spec(accuracy=accuracy, slips=0), "inspector_model": judge}
        )
        for accuracy in (0.2, 0.4, 0.6, 0.8)
    ]
    return [*_baselines(bench), *oracles]


def _quality(bench: Bench) -> list[Arm]:
    arm = _with_oracle_discriminator(bench, 1)
    return [arm, control_for(arm)]


# The State Machine of Thoughts paper. Its figures are pairs: the success ratio, and the calls.

_SCENARIOS = [f"Taxi scenario {number}" for number in range(1, 6)]
_TAXI: dict[str, list[tuple[float, float]]] = {
    "CoT": [(0, 30.0)] * 5,
    "ToT": [(0.2, 25.6), (0.5, 39.5), (0.35, 56.2), (0.3, 33.6), (0.15, 30.9)],
    "SMoT": [(1, 12.0), (0.95, 15.2), (1, 15.0), (1, 15.0), (1, 15.0)],
}
_FRACTIONS = {
    0.01: (0.3, 86.3),
    0.05: (0.42, 72.2),
    0.1: (0.52, 67.8),
    0.2: (0.5, 60.1),
    0.4: (0.57, 50.5),
    0.6: (0.56, 41.6),
    0.8: (0.55, 40.5),
    1: (0.56, 36.2),
}
_NOISE = {0: (0.56, 36.2), 0.2: (0.43, 39.0), 0.4: (0.38, 55.7), 0.6: (0.41, 47.0), 0.8: (0.3, 51.7)}


def _with_calls(figures: tuple[float, float]) -> Published:
    return Published(accuracy=figures[0], calls=figures[1])


def _scenarios(trials: int) -> list[Case]:
    return [
        Case(id=f"{scenario}, trial {trial}", task="taxi", group=scenario, problem=scenario, expected=SOLVABLE)
        for scenario in _SCENARIOS
        for trial in range(1, max(trials // len(_SCENARIOS), 1) + 1)
    ]


def _taxi(bench: Bench) -> list[Arm]:
    remembering = bench.arm("SMoT", "smot").model_copy(update={"lessons": Lessons(problems=tuple(_SCENARIOS))})
    return [
        arm.model_copy(update={"published": dict(zip(_SCENARIOS, map(_with_calls, _TAXI[arm.label]), strict=True))})
        for arm in (bench.arm("CoT", "cot", stepwise=True, depth=30), bench.arm("ToT", "tot-bfs"), remembering)
    ]


def _memories(name: str, word: str, figures: Mapping[float, tuple[float, float]], bench: Bench) -> list[Arm]:
    problems = bench.earlier()
    remembering = [
        bench.arm(f"SMoT, {share:.0%} {word}", "smot", _with_calls(figures[share]), thoughts=20).model_copy(
            update={"lessons": Lessons(problems=problems, seed=bench.seed, **{name: share})}
        )
        for share in figures
    ]
    chain = bench.arm("CoT", "cot", _with_calls((0, 3.0)), stepwise=True)
    return [chain, bench.arm("ToT", "tot-bfs", _with_calls((0.2, 88.8)), thoughts=20), *remembering]


_GOT = "Published figures are the Graph of Thought paper's, for GPT-4 on its own problems and prompts"
_STUDY = "the study of Tree of Thoughts' generator and discriminator"
_PLOTTED = f"This follows {_STUDY}, which published plots and no figures to set beside ours"
_SMOT = "Published figures are the State Machine of Thoughts paper's, for GPT-3.5 with its own prompts"
_PUZZLES = ("game24", "knights")

RECIPES = {
    "got-game24": Recipe(
        "Graph of Thought, Table 1", f"{_GOT}; it quotes the baselines from Yao et al.", ("game24",), _table_1
    ),
    "got-polynomial": Recipe(
        "Graph of Thought, Table 2",
        _GOT,
        ("polynomial",),
        partial(_algebra, (0.03, 0.21, 0.25, 0.65), {0: 0.31, 1: 0.45, 5: 0.73}, 0.89),
    ),
    "got-recurrence": Recipe(
        "Graph of Thought, Table 3",
        _GOT,
        ("recurrence",),
        partial(_algebra, (0.01, 0.03, 0.17, 0.42), {0: 0.2, 1: 0.31, 5: 0.55}, 0.57),
    ),
    "tot-generator": Recipe("The model as generator, with oracle discriminators", _PLOTTED, _PUZZLES, _generator),
    "tot-discriminator": Recipe(
        "The model as discriminator, with oracle generators", _PLOTTED, _PUZZLES, _discriminator
    ),
    "tot-success": Recipe(
        "Average success rate", f"Published figures are from {_STUDY}, for Llama 70B", _PUZZLES, _success_rates
    ),
    "tot-quality": Recipe("Step-wise generation quality", _PLOTTED, _PUZZLES, _quality),
    "smot-taxi": Recipe(
        "State Machine of Thoughts, Table 1", f"{_SMOT} and starting positions", ("taxi",), _taxi, _scenarios
    ),
    "smot-states": Recipe(
        "State Machine of Thoughts, Tables 2 and 3",
        _SMOT,
        ("game24",),
        partial(_memories, "fraction", "of states", _FRACTIONS),
    ),
    "smot-noise": Recipe(
        "State Machine of Thoughts, Table 4", _SMOT, ("game24",), partial(_memories, "noise", "noise", _NOISE)
    ),
}
