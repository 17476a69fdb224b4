"""Reading, solving and proving, beside programs that only solve."""

import json
import operator
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import combinations, combinations_with_replacement
from pathlib import Path
from random import Random
from typing import Any

import sympy

from benchmarks.measuring import Row, forget, one_core, seconds, timed_row
from got import GraphOfThought
from got.extending.registry import find_task
from got_tools import workers
from got_tools.notation import Node, parse, parse_all

Peer = Callable[[], object]
_OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": sympy.Add,
    "mul": sympy.Mul,
    "pow": sympy.Pow,
    "neg": operator.neg,
    "div": operator.truediv,
    "=": sympy.Eq,
    "<": sympy.Lt,
    "<=": sympy.Le,
    ">": sympy.Gt,
    ">=": sympy.Ge,
    "abs": sympy.Abs,
    "sqrt": sympy.sqrt,
    "factorial": sympy.factorial,
}
HANDS = list(combinations_with_replacement(range(1, 14), 4))


def plain_solver(values: list[Fraction]) -> bool:
    if len(values) == 1:
        return values[0] == 24
    for i, j in combinations(range(len(values)), 2):
        a, b, rest = values[i], values[j], [value for k, value in enumerate(values) if k not in (i, j)]
        results = [a + b, a - b, b - a, a * b, *([a / b] if b else []), *([b / a] if a else [])]
        if any(plain_solver([*rest, result]) for result in results):
            return True
    return False


def hands(folder: Path | None) -> Iterator[Row]:
    pairs = [(" ".join(map(str, hand)), partial(plain_solver, list(map(Fraction, hand)))) for hand in HANDS]
    ours, theirs = side_by_side(pairs, in_workers=False)
    yield timed_row("The 1,820 hands, with derivations", ours, "plain recursion on `Fraction`", theirs, "≤ 1×")


def polynomials(folder: Path | None) -> Iterator[Row]:
    source, texts = _problems(folder, "deepmind.jsonl", "polynomial")
    ours, theirs = side_by_side([(text, _solve_or_factor(text)) for text in texts], in_workers=True)
    yield timed_row(f"{len(texts)} polynomials ({source}), warm", ours, "`sympy.solve` or `factor`", theirs, "≤ 0.5×")


def recurrences(folder: Path | None) -> Iterator[Row]:
    source, texts = _problems(folder, "recurrences.jsonl", "recurrence")
    with one_core():
        pairs = [(text, peer) for text in texts if (peer := _rsolve_if_right(text))]
    ours, theirs = side_by_side(pairs, in_workers=True, times=5)
    yield timed_row(
        f"The {len(pairs)} recurrences ({source}) that `rsolve` solves, warm", ours, "`rsolve`", theirs, "≤ 0.8×"
    )


def side_by_side(
    pairs: list[tuple[str, Peer]], *, in_workers: bool, task: str | None = None, times: int = 1
) -> tuple[float, float]:
    """Each side's mean over `times` passes. They take turns, to meet the same load. A first pass is untimed."""
    solver = GraphOfThought(task=task)
    ours = theirs = 0.0
    with one_core():
        for text, peer in pairs[:200]:
            assert solver.invoke(text).status in ("proved", "impossible"), text
            peer()
        for text, peer in pairs * times:
            forget()
            if in_workers:
                workers.call("benchmarks.measuring:forget")
            ours += seconds(partial(solver.invoke, text))
            theirs += seconds(peer)
    return ours / times, theirs / times


def _problems(folder: Path | None, file: str, task: str) -> tuple[str, list[str]]:
    if folder:
        return file, [json.loads(line)["problem"] for line in (folder / file).read_text("utf-8").splitlines()]
    rng = Random(0)
    return "generated", [find_task(task).generate(rng).problem for _ in range(40)]


def to_sympy(node: Node, symbols: Mapping[str, sympy.Symbol] | None = None) -> Any:
    args = [to_sympy(arg, symbols) for arg in node.args]
    if node.op == "number":
        return sympy.Integer(int(node.text))
    if node.op == "name":
        return {"I": sympy.I, **(symbols or {})}.get(node.text, sympy.Symbol(node.text))
    return (_OPERATIONS.get(node.text or node.op) or sympy.Function(node.text))(*args)


def _solve_or_factor(text: str) -> Peer:
    question = parse_all(find_task("polynomial").read(text).reading)[-1]
    if question.text == "factor":
        return partial(sympy.factor, to_sympy(question.args[0]))
    left, right = map(to_sympy, next(node for node in question.walk() if node.op == "=").args)
    return partial(sympy.solve, left - right)


def _rsolve_if_right(text: str) -> Peer | None:
    n = sympy.Symbol("n", integer=True)
    result = GraphOfThought().invoke(text)
    *givens, question = parse_all(result.reading)
    try:
        [rule] = [to_sympy(given.args[0], {"n": n}) for given in givens if given.op == "for"]
        values = dict(map(to_sympy, given.args) for given in givens if given.op == "=")
        term = next(to_sympy(node, {"n": n}) for node in question.walk() if node.op == "call")
        peer = partial(sympy.rsolve, rule.lhs - rule.rhs, term, values)
        error = peer() - to_sympy(parse(result.answer), {"n": n})
        return peer if all(abs(error.subs(n, index).n(30)) < 1e-20 for index in range(3, 7)) else None
    except Exception:  # Beyond linear recurrences, rsolve fails in many ways.
        return None
