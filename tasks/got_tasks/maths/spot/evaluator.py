"""The values of terms and the truth of conditions, within a budget of steps."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial, reduce
from itertools import permutations

from flint import acb, arb, fmpq_poly

from got_tasks.maths.spot import arithmetic
from got_tasks.maths.spot.arithmetic import NotReal, Undefined, Unsure, Value, add, divide, multiply, require, whole
from got_tasks.maths.spot.functions import FUNCTIONS, TESTS, product, total
from got_tasks.maths.spot.problem import (
    BINDERS,
    DOMAINS,
    OF_POLYNOMIALS,
    Problem,
    Rule,
    binding,
    names,
    split,
    term_name,
    variables,
)
from got_tasks.maths.spot.sets import Space, every, has, is_exact, is_number, listed, members, same, set_of, some
from got_tools.notation import Node, conjuncts, integer_value, is_call, is_term

_SIGNS = {"<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}
_CONSTANTS: dict[str, Callable[[], Value]] = {
    "pi": arb.pi,
    "E": arb.const_e,
    "I": lambda: acb(0, 1),
    "oo": lambda: math.inf,
}
_DEEPEST_CALL = 30
_SOUGHT = Node("name", text="?")


class OutOfSteps(Exception):
    pass


@dataclass
class Run:
    """What all scopes of one check share."""

    problem: Problem
    solve: Callable[[list[Node], set[str], "Scope"], Iterator["Scope"]]
    steps: int
    is_complex: bool
    unknowns: set[str] = field(default_factory=set)

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfSteps


class Scope:
    """Values of names. A symbolic scope holds a polynomial or a series, and can take no second variable."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.known: dict[str, Value] = {}
        self.outer = self.known
        self.terms: dict[tuple[str, Value], Value] = {}
        self.symbolic = False
        self.is_outer = True
        self.depth = 0

    def bind(self, values: Mapping[str, Value], symbolic: bool = False) -> "Scope":
        """Give values to the problem's unknowns or, after `inner`, to a binder's variables."""
        scope = object.__new__(Scope)
        scope.__dict__.update(self.__dict__, known={**self.known, **values}, symbolic=self.symbolic or symbolic)
        if self.is_outer and values:
            scope.outer = scope.known
            if any(not used.isdisjoint(values) for used in self.run.problem.uses.values()):
                scope.terms = {}
        return scope

    def inner(self) -> "Scope":
        scope = self.bind({})
        scope.is_outer = False
        return scope

    def value(self, node: Node) -> Value:
        self.run.spend(1 + self.symbolic)
        match node.op:
            case "number":
                return arithmetic.tidy(integer_value(node))
            case "name":
                return self.known[node.text] if node.text in self.known else self._constant(node.text)
            case "call":
                return self._call(node)
            case "where":
                return self._where(node)
        args = [self.value(arg) for arg in node.args]
        match node.op:
            case "add" | "mul":
                self.run.spend(len(args) - 1)
                return reduce(add if node.op == "add" else multiply, args)
            case "neg":
                return -args[0] if type(args[0]) in (int, float) else multiply(-1, args[0])
            case "div" | "pow":
                self.run.spend(3)
                return divide(*args) if node.op == "div" else arithmetic.power(*args)
            case "tuple":
                self.run.spend(sum(len(arg) ** 2 for arg in args if type(arg) is tuple))
                return tuple(args)
            case "set":
                return set_of(args)
        raise Unsure

    def holds(self, node: Node) -> bool:
        self.run.spend(2)
        args = node.args
        match node.text if node.op in ("call", "name") else node.op:
            case "True" | "False":
                return node.text == "True"
            case "and" | "or":
                return (every if node.op == "and" else some)(self.holds, args)
            case "not":
                return not self.holds(args[0])
            case "implies":
                return some(self.holds, (Node("not", args[:1]), args[1]))
            case "=" | "!=":
                return same(self.value(args[0]), self.value(args[1])) == (node.op == "=")
            case "<" | "<=" | ">" | ">=":
                return arithmetic.compare(self.value(args[0]), self.value(args[1])) in _SIGNS[node.op]
            case "in":
                return has(self.value(args[1]), self.value(args[0]))
            case "defined":
                return every(self.is_defined, args)
            case "all" | "any":
                return (every if node.text == "all" else some)(lambda s: s.holds(args[0]), self.instances(node))
            case "for":
                return self._for_all(node)
        require(is_call(node, *TESTS))
        return TESTS[node.text](*map(self.value, args))

    def meets(self, condition: Node) -> bool:
        """Only a true condition is met."""
        try:
            return self.holds(condition)
        except Undefined:
            return False

    def is_defined(self, node: Node) -> bool:
        try:
            self.value(node)
        except Undefined:
            return False
        return True

    def instances(self, node: Node) -> Iterator["Scope"]:
        """A scope for each value of a binder's variables."""
        return self.run.solve(*self._range(node), self.inner())

    def _range(self, node: Node) -> tuple[list[Node], set[str]]:
        within = node.args if node.op == "where" else node.args[1:2]
        bound = variables(node)
        require(conjuncts(within[0])[0].op == "in" and bound.isdisjoint(self.run.problem.mentions(node)))
        require(self.is_defined(binding(node)[1]))
        conditions = [part for condition in within for part in split(condition, bound)]
        bound |= {word for c in conditions for word in names(c) if "[" in word}
        return conditions, bound

    def polynomial(self, node: Node, variable: str) -> fmpq_poly:
        require(not self.symbolic)
        self.run.spend(10)
        return arithmetic.polynomial(self.bind({variable: fmpq_poly([0, 1])}, symbolic=True).value(node))

    def roots(self, node: Node, variable: str) -> list[Value]:
        of = self.polynomial(node, variable)
        self.run.spend(10 * of.degree() ** 2)
        return arithmetic.roots(of)

    def readings(self, pattern: Node, node: Node) -> Iterator[Value]:
        """The values that the right side of a definition may have: roots come in any order."""
        if is_call(node, "roots") and pattern.op == "tuple":
            return permutations(self.inner().roots(node.args[0], node.args[1].text))
        return iter([self.value(node)])

    def covering(self, function: str, arguments: tuple[Value, ...]) -> tuple[Rule, "Scope"] | None:
        require(self.depth < _DEEPEST_CALL)
        for rule in self.run.problem.rules.get(function, ()):
            require(len(rule.slots) == len(arguments))
            scope = self.inner()
            scope.known, scope.depth = dict(self.outer), self.depth + 1
            for (variable, scale, shift), x in zip(rule.slots, arguments, strict=True):
                x = add(x, -shift) if shift else x
                scope.known[variable] = x if scale == 1 else divide(x, scale)
            if scope.meets(rule.within):
                return rule, scope
        return None

    def _term(self, function: str, arguments: tuple[Value, ...]) -> Value:
        key = (function, arguments) if is_exact(arguments) else None
        if key in self.terms:
            return self.terms[key]
        recursive = f"{function}()" in self.run.problem.uses.get(function, ())
        if recursive and len(arguments) == 1 and type(arguments[0]) is int and 10 < arguments[0] < 1_000:
            with suppress(Unsure):  # Earlier terms come first, which keeps the recursion shallow.
                self._term(function, (arguments[0] - 10,))
        covered = self.covering(function, arguments)
        if covered is None:
            require(key and term_name(function, arguments) in self.outer)
            return self.outer[term_name(function, arguments)]
        try:
            result = covered[1].value(covered[0].body)
        except Undefined:
            # A recurrence that breaks down may instead rule out the values that led there.
            require(not any(map(is_term, covered[0].body.walk())) and len(self.run.problem.rules[function]) == 1)
            raise
        if key:
            self.terms[key] = result
        return result

    def _constant(self, word: str) -> Value:
        if word in DOMAINS:
            return Space(partial(self._is_in, word), _endless)
        require(word in _CONSTANTS and word not in self.run.unknowns)
        return _CONSTANTS[word]()

    def _is_in(self, domain: str, x: Value) -> bool:
        require(domain == "complexes" or type(x) is not fmpq_poly or not self.run.is_complex)
        return is_number(domain, x)

    def _call(self, node: Node) -> Value:
        function, args = node.text, node.args
        if is_term(node):
            return self._term(function, tuple(map(self.value, args)))
        if function == "cases":
            chosen = next((case for case in args if case.op != "if" or self._decides(case.args[1])), None)
            if chosen is None or chosen.op != "if":
                raise Unsure
            return self.value(chosen.args[0])
        if function == "values":
            require(self.is_outer and not self.known)
            return self._image(args[0], self.run.problem.conditions, self.run.unknowns)
        if function in BINDERS and len(args) > 1:
            return self._gather(node)
        if function in OF_POLYNOMIALS:
            return self._of_polynomial(node)
        require(function in FUNCTIONS)
        self.run.spend(5)
        try:
            result = FUNCTIONS[function](*map(self.value, args))
        except NotReal:
            require(not self.run.is_complex)
            raise
        if type(result) is Space:
            return result._replace(members=partial(self._paid, result))
        self.run.spend(len(result) if type(result) in (tuple, frozenset) else 0)
        return result

    def _paid(self, space: Space) -> Iterator[Value]:
        for member in members(space):
            self.run.spend(1)
            yield member

    def _decides(self, condition: Node) -> bool:
        try:
            return self.holds(condition)
        except Undefined:
            raise Unsure from None

    def _of_polynomial(self, node: Node) -> Value:
        body, variable, *place = node.args
        if node.text == "roots":
            found = self.inner().roots(body, variable.text)
            require(len(listed(set_of(found))) == len(found))
            return set_of(found)
        of = self.inner().polynomial(body, variable.text)
        return arithmetic.rational(of[whole(self.value(place[0]), 0, 99)]) if place else whole(of.degree(), 0)

    def _where(self, node: Node) -> Space:
        binder, condition = node.args
        require(binder.op == "in")
        space = self.value(binder.args[1])

        def test(x: Value) -> bool:
            scope = self.inner().bind(unpack(binder.args[0], x))
            return every(lambda check: check(), (lambda: has(space, x), lambda: scope.meets(condition)))

        return Space(test, lambda: (scope.value(binder.args[0]) for scope in self.instances(node)))

    def _image(self, body: Node, conditions: list[Node], unknowns: set[str]) -> Space:
        def test(x: Value) -> bool:
            equation = Node("=", (body, _SOUGHT))
            return any(self.run.solve([*conditions, equation], unknowns, self.bind({_SOUGHT.text: x})))

        def run() -> Iterator[Value]:
            complete = True
            for scope in self.run.solve(conditions, unknowns, self):
                try:
                    yield scope.value(body)
                except Undefined:
                    continue
                except Unsure:
                    complete = False
            require(complete)

        return Space(test, run, is_quick=False)

    def _gather(self, node: Node) -> Value:
        function, (body, binder, *rest) = node.text, node.args
        if function == "image":
            return self.inner()._image(body, *self._range(node))
        if len(rest) == 2:
            low, high = (whole(self.value(end)) for end in rest)
            require(-1 <= high - low <= self.run.steps)
            pattern, items = binder, list(range(low, high + 1))
        else:
            require(binder.op == "in" and not rest and function != "list")
            pattern, items = binder.args[0], listed(self.value(binder.args[1]))
        inner = self.inner()
        scopes = (inner.bind(unpack(pattern, item)) for item in items)
        terms = [int(s._decides(body)) if function == "probability" else s.value(body) for s in scopes]
        if function == "product":
            return product(terms)
        return total(terms) if function == "sum" else divide(total(terms), len(terms))

    def _for_all(self, node: Node) -> bool:
        statement, within = node.args
        if statement.op == "=" and within.op == "in" and within.args[0].op == "name" and within.args[1].text in DOMAINS:
            gap = Node("add", (statement.args[0], Node("neg", statement.args[1:])))
            with suppress(Unsure, Undefined):
                return bool(self.inner().polynomial(gap, within.args[0].text) == 0)
        return every(lambda scope: scope._decides(statement), self.instances(node))


def _endless() -> Iterator[Value]:
    raise Unsure


def unpack(pattern: Node, x: Value) -> dict[str, Value]:
    if pattern.op == "name":
        return {pattern.text: x}
    require(pattern.op == "tuple" and type(x) is tuple and len(x) == len(pattern.args))
    pairs = [pair for part, entry in zip(pattern.args, x, strict=True) for pair in unpack(part, entry).items()]
    require(len(dict(pairs)) == len(pairs))
    return dict(pairs)
