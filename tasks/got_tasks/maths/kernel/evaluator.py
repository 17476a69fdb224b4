"""The one evaluator. It turns a tree into a function of a scope, whose names may stand for numbers or for symbols.

A value raises `Undefined`, or leaves guards where that depends on a symbol. A condition catches both, and has Kleene's
three values. What cannot be worked out raises `Undecided`, which nothing here catches to make it a value.
"""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from operator import add, eq, ge, gt, itemgetter, le, lt, mul, ne
from typing import Any

from got_tasks.maths.kernel.syntax import NUMBER_SETS
from got_tasks.maths.theories import elementary, logic, vectors
from got_tasks.maths.theories.constants import PI, I
from got_tasks.maths.theories.logic import NEITHER, Kleene, Truth, Undefined, conjunction, disjunction, guards, kleene
from got_tasks.maths.theories.roots import Roots
from got_tasks.maths.theories.values import Numbers, Value, contains, equal, ordered, scalar, sequence, set_of
from got_tools.errors import Undecided
from got_tools.notation import FUNCTIONS, RELATIONS, Node, integer_value
from got_tools.notation.binders import pattern_names, variable_of


class Scope(dict[str, Value]):
    """Names and their values. `top` holds the goal's own names, which are all that a function's body can see."""

    top: "Scope"
    apply: Callable[[str, tuple[Value, ...], "Scope"], Value]  # Calls one of the goal's functions.
    resolve: Callable[[str], Value]  # Finds one of the goal's names when it is first needed.

    def __missing__(self, name: str) -> Value:
        self[name] = value = self.resolve(name) if self is self.top else self.top[name]
        return value

    def inner(self) -> "Scope":
        scope = Scope(self)
        scope.top = self.top
        return scope

    def kept(self) -> "Scope":
        """A copy that stays as it is while a search goes on to other values."""
        top = self.top.inner()
        top.top, top.apply, top.resolve = top, self.top.apply, self.top.resolve
        scope = self.inner()
        scope.top = top
        return scope


Evaluate = Callable[[Scope], Value]
Test = Callable[[Scope], Kleene]
Compiler = Callable[[Node], Any]

#: How each row of the function table is evaluated, and the operators that bind names.
VALUES: dict[str, Compiler] = {}
CONDITIONS: dict[str, Compiler] = {}

_FIXED: dict[str, Value] = {
    "pi": PI,
    "I": I,
    "E": elementary.real_exp(1),
    "oo": "oo",
    "True": "True",
    "False": "False",
    **{name: Numbers(name) for name in NUMBER_SETS},
}
COMPARED = {"=": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}


def is_condition(node: Node) -> bool:
    return node.op in RELATIONS or node.op in ("and", "or", "not") or key_of(node) in CONDITIONS


def key_of(node: Node) -> str:
    return node.text if node.op == "call" else node.op


@lru_cache(maxsize=16_384)
def value_of(node: Node) -> Evaluate:
    if node.op == "name":
        return _constant(_FIXED[node.text]) if node.text in _FIXED else itemgetter(node.text)
    if node.op == "number":
        return _constant(integer_value(node))
    if is_condition(node):
        return _as_value(test_of(node))
    if node.op == "call" and node.text not in FUNCTIONS:
        args = [value_of(arg) for arg in node.args]
        return lambda scope: scope.top.apply(node.text, tuple([arg(scope) for arg in args]), scope.top)
    if (variable := variable_of(node)) and pattern_names(variable) != (variable.text,):
        raise Undecided(f"the variable of {node.text}(...) must be a letter, and not E or I")
    if key_of(node) in VALUES:
        compiled: Evaluate = VALUES[key_of(node)](node)
        return compiled
    if node.op in _OPERATORS:
        return _OPERATORS[node.op](*map(value_of, node.args))
    raise Undecided(f"{key_of(node)} cannot be evaluated here")


def of_trees(function: Callable[..., Any]) -> Compiler:
    """For a function of its arguments as they are written, and the scope."""
    return lambda node: partial(function, *node.args)


def plain_value(node: Node, scope: Scope) -> Value:
    """None unless it can be worked out, and is certainly defined."""
    with suppress(Undecided):
        value, defined = logic.attempt(value_of(node), scope)
        return value if defined is True else None
    return None


def _constant(value: Value) -> Evaluate:
    return lambda scope: value


def _as_value(test: Test) -> Evaluate:
    def run(scope: Scope) -> Value:
        outcome = test(scope)
        if outcome == NEITHER:
            raise Undefined("a condition is neither true nor false")
        return str(logic.decided(outcome if isinstance(outcome, bool) else logic.test("open")))

    return run


def _joined(quick: Callable[[int, int], int], join: Callable[[Value, Value], Value], *parts: Evaluate) -> Evaluate:
    first, *rest = parts

    def run(scope: Scope) -> Value:
        total = first(scope)
        for part in rest:
            value = part(scope)
            total = quick(total, value) if type(total) is int and type(value) is int else join(total, value)
        return total

    return run


def _negate(inner: Evaluate) -> Evaluate:
    def run(scope: Scope) -> Value:
        value = inner(scope)
        return -value if type(value) is int else "-oo" if value == "oo" else vectors.multiply(-1, value)

    return run


def _divide(top: Evaluate, bottom: Evaluate) -> Evaluate:
    def run(scope: Scope) -> Value:
        a, b = top(scope), bottom(scope)
        if type(a) is int and type(b) is int and b:
            return Fraction(a, b) if a % b else a // b
        return vectors.multiply(a, elementary.divide(1, scalar(b)))

    return run


def _raise(base: Evaluate, exponent: Evaluate) -> Evaluate:
    def run(scope: Scope) -> Value:
        a, b = base(scope), exponent(scope)
        is_small = type(a) is int and type(b) is int and 0 <= b < 64 and a.bit_length() < 1000
        return a**b if is_small else vectors.power(a, b)

    return run


_OPERATORS: dict[str, Callable[..., Evaluate]] = {
    "add": partial(_joined, add, vectors.add),
    "mul": partial(_joined, mul, vectors.multiply),
    "neg": _negate,
    "div": _divide,
    "pow": _raise,
    "tuple": lambda *parts: lambda scope: tuple([part(scope) for part in parts]),
    "set": lambda *parts: lambda scope: set_of([part(scope) for part in parts]),
}


@lru_cache(maxsize=16_384)
def test_of(node: Node) -> Test:
    if node.op in ("and", "or"):
        tests = [test_of(arg) for arg in node.args]
        join = every if node.op == "and" else some
        return lambda scope: join(test(scope) for test in tests)
    if node.op == "not":
        inner = test_of(node.args[0])
        return lambda scope: denied(inner(scope))
    if node.op in RELATIONS:
        return _relation(node.op, *map(value_of, node.args))
    if key_of(node) in CONDITIONS:
        return guarded(CONDITIONS[key_of(node)](node))
    value = value_of(node)
    return guarded(lambda scope: _as_truth(value(scope)))


def _as_truth(value: Value) -> bool:
    if value not in ("True", "False"):
        raise Undecided("a condition is needed where there is a value")
    return bool(value == "True")


def _relation(op: str, left: Evaluate, right: Evaluate) -> Test:
    quick = COMPARED.get(op)

    def run(scope: Scope) -> Kleene:
        a, b = left(scope), right(scope)
        return quick(a, b) if type(a) is int and type(b) is int and quick else _related(op, a, b)

    return guarded(run)


def _related(op: str, a: Value, b: Value) -> Kleene:
    if op in ("<", "<=", ">", ">="):
        return ordered(a, b, strict=op == "<") if op[0] == "<" else ordered(b, a, strict=op == ">")
    holds = two_valued(contains(b, a) if op == "in" else _equated(a, b))
    return denied(holds) if op == "!=" else holds


def _equated(a: Value, b: Value) -> logic.Condition:
    """`(p, q) = roots(P, x)` only names the roots, in any order: neither side may stand for the other."""
    for roots, names in ((a, b), (b, a)):
        if isinstance(roots, Roots) and type(names) is tuple:
            return roots.are_named_by(names)
    return equal(a, b)


def guarded(test: Test) -> Test:
    """Neither true nor false where something that it works out is undefined."""

    def run(scope: Scope) -> Kleene:
        mark = len(guards)
        try:
            outcome = test(scope)
        except Undefined:
            del guards[mark:]
            return NEITHER
        if len(guards) == mark:
            return outcome
        needed = guards[mark:]
        del guards[mark:]
        return kleene(*(conjunction([*needed, side]) for side in logic.truth(outcome)))

    return run


def two_valued(condition: logic.Condition) -> Kleene:
    return condition if isinstance(condition, bool) else Truth(condition, logic.negation(condition))


def denied(outcome: Kleene) -> Kleene:
    return Truth(outcome.no, outcome.yes) if isinstance(outcome, Truth) else not outcome


def every(outcomes: Any) -> Kleene:
    open_ones = []
    for outcome in outcomes:
        if outcome is False:
            return False
        if outcome is not True:
            open_ones.append(outcome)
    return not open_ones or kleene(conjunction(t.yes for t in open_ones), disjunction(t.no for t in open_ones))


def some(outcomes: Any) -> Kleene:
    return denied(every(map(denied, outcomes)))


def is_met(outcome: Kleene) -> bool:
    return outcome if isinstance(outcome, bool) else logic.decided(outcome.yes)


def bind(pattern: Node, value: Value, scope: Scope) -> None:
    if pattern.op == "name":
        scope[pattern.text] = value
    elif len(sequence(value)) == len(pattern.args):
        for part, member in zip(pattern.args, value, strict=True):
            bind(part, member, scope)
    else:
        raise Undecided("a tuple of names does not fit the members of its set")
