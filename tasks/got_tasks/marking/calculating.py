"""Marking's one door to the kernel's evaluator. Whatever is undefined or cannot be worked out is None."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from importlib import import_module
from random import Random
from typing import Any

from got_tasks.maths.kernel.evaluator import Scope, test_of, value_of
from got_tasks.maths.spelling import quoted, spelled
from got_tasks.maths.theories import constants, logic
from got_tasks.maths.theories.polynomials import Form, parts, quotient, symbol
from got_tasks.maths.theories.values import NUMBERS, Fuel, Value, members
from got_tools.errors import CalculatorError, Undecided
from got_tools.notation import Node, call, name

import_module("got_tasks.maths.kernel.world")  # It fills the evaluator's table.

Point = Mapping[str, Value]

_CASES = 20_000
_HIGHEST_DEGREE = 4


def _unknown(*_: object) -> Value:
    raise Undecided("a name has no value")


def _run(compiler: Callable[[Node], Callable[[Scope], Any]], node: Node, point: Point | None) -> Any:
    scope = Scope(point or {})
    scope.top, scope.apply, scope.resolve = scope, _unknown, _unknown
    Fuel.left = _CASES
    with suppress(CalculatorError), logic.collecting():
        return compiler(node)(scope)
    return None


def value(node: Node, point: Point | None = None) -> Value | None:
    return _run(value_of, node, point)


def holds(condition: Node, point: Point | None = None) -> bool | None:
    outcome = _run(test_of, condition, point)
    return outcome if isinstance(outcome, bool) else None


def symbols(names: frozenset[str], integers: frozenset[str] = frozenset()) -> Point:
    return {text: symbol(text, "integer" if text in integers else "real") for text in names}


def is_zero(node: Node, point: Point | None = None) -> bool | None:
    """With symbols in the point: True if it is zero wherever it is defined, and False only for a constant."""
    found = value(node, point)
    with suppress(CalculatorError):
        return constants.is_zero(found) if isinstance(found, NUMBERS) else None
    return None


def zeros(node: Node, letter: str, point: Point) -> list[Value]:
    """Values of one letter that make the numerator zero, if that is a polynomial of low degree."""
    form = value(node, {**point, **symbols(frozenset({letter}))})
    with suppress(CalculatorError):
        if isinstance(form, Form):
            polynomial = (spelled(quotient(parts(form)[0])), name(letter))
            if value(call("degree", *polynomial)) in range(1, _HIGHEST_DEGREE + 1):
                return list(members(value(call("roots", *polynomial)) or ()))
    return []


def approximate(node: Node, point: Point | None = None) -> complex | None:
    """For telling people, and for choosing where to look. Never evidence."""
    found = value(node, point)
    with suppress(CalculatorError, OverflowError):
        if isinstance(found, NUMBERS) and (ball := constants.ball(found)).is_finite():
            return complex(ball)
    return None


def exactly(node: Node, point: Point | None = None) -> Node | None:
    found = value(node, point)
    with suppress(CalculatorError):
        return None if found is None else spelled(found)
    return None


def told(node: Node, point: Point | None = None) -> str:
    """The value, short enough for a message."""
    found = value(node, point)
    return "undefined" if found is None else quoted(found)


def told_roughly(node: Node) -> str:
    near = approximate(node)
    return told(node) if near is None or near.imag else f"{near.real:.12g}"


def told_point(point: Point) -> str:
    return ", ".join(f"{letter} {_told_value(point[letter])}" for letter in sorted(point))


def _told_value(found: Value) -> str:
    exact = quoted(found)
    near = approximate(name("x"), {"x": found}) if "CRootOf" in exact else None
    return f"= {exact}" if near is None else f"≈ {near if abs(near.imag) > 1e-12 else near.real:.6g}"


def samples(letters: frozenset[str], count: int) -> Iterator[dict[str, Value]]:
    """Positive integers, which lie in whatever set the letters are likely to range over. The first counts up from 1."""
    rng = Random(0)
    for start in range(1, count + 1):
        yield {letter: rng.randint(2, 12) if place else start for place, letter in enumerate(sorted(letters))}


def minus(first: Node, second: Node) -> Node:
    return Node("add", (first, Node("neg", (second,))))
