"""The terms that the definitions force, each worked out when it is first needed."""

import operator
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from typing import NamedTuple

import sympy

from got_tasks.recurrence.terms import searches
from got_tasks.recurrence.terms.arithmetic import brief, integer, is_among, is_integer, tidy, vanishes
from got_tasks.recurrence.terms.definitions import Definition
from got_tasks.recurrence.terms.equations import factors, linear_parts, numerator, zeros
from got_tasks.recurrence.terms.errors import Circular, Contradiction, NoValue, Undefined
from got_tasks.recurrence.terms.expressions import Evaluator, Scope
from got_tasks.recurrence.terms.ranges import Law
from got_tasks.recurrence.terms.signs import ZERO, signs
from got_tasks.recurrence.terms.system import System
from got_tasks.recurrence.terms.trees import difference, extent, free_names, has_terms, terms_in
from got_tools.errors import CalculatorError, LimitError, NotationError, Undecided
from got_tools.notation import Node, is_call, is_total, show
from got_tools.symbolic import Expr

MAX_TERMS = 50_000
_DEEPEST = 24  # Beyond this, recursion goes on in a list, so that long chains need no stack.


class Key(NamedTuple):
    """A term, or with a node for its name a partial sum or product."""

    name: str | Node
    args: tuple[Expr, ...]

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(brief, self.args))})"


class _TooDeep(Exception):
    def __init__(self, key: Key) -> None:
        self.key = key


class _Located(Undefined):
    """Its message already names the term."""


class Terms(Evaluator):
    """`assignment` gives values to unknowns. Those without one stay in the results as symbols."""

    is_strict = False  # Whether side conditions with symbols in them are proved, and not just taken to hold.

    def __init__(self, system: System, assignment: Mapping[Expr, Expr]) -> None:
        self.system, self.assignment, self.real = system, assignment, system.real
        self.known: dict[Key, Expr] = {}
        self.free: set[Expr] = set()  # The unknowns met so far that have no value.
        self.starts: set[Key] = set()  # The terms met so far that no definition gives.
        self.leftovers: list[Expr] = []  # What must be zero where a rule failed to mention its own head.
        self.chose_root = False  # Whether a constraint has picked a term from among several solutions.
        self.in_equation = False  # Whether a given equation is being evaluated, so that its sums converge.
        self.depth = 0  # How many terms are being worked out, each for the one before.
        self._work = 0

    def spend(self) -> None:
        self._work += 1
        self.afford(self._work // 5)  # A term takes a few visits, and is then summed or tested.

    @staticmethod
    def afford(count: int) -> None:
        if count > MAX_TERMS:
            raise LimitError(f"the calculation passes the limit of {MAX_TERMS:,} terms worked out one by one")

    def constant(self, text: str) -> Expr:
        if text in self.system.named:
            return self.value(self.system.named[text])
        return self._assigned(self.system.symbol(text))

    def _assigned(self, symbol: Expr) -> Expr:
        value = self.assignment.get(symbol, symbol)
        self.free |= value.free_symbols
        return value

    def term(self, sequence: str, *args: Expr) -> Expr:
        key = Key(sequence, tuple(sympy.Integer(arg) if isinstance(arg, int) else arg for arg in args))
        if key in self.known:
            return self.known[key]
        if self.depth > _DEEPEST:
            raise _TooDeep(key)
        return self._store(key) if self.depth else self._unwind(key)

    def _unwind(self, key: Key) -> Expr:
        waiting = {key: None}
        while waiting:
            try:
                self._store(next(reversed(waiting)))
                waiting.popitem()
            except _TooDeep as deep:
                if deep.key in waiting:
                    raise Circular(f"`{deep.key}` is defined in terms of itself") from None
                waiting[deep.key] = None
        return self.known[key]

    def _store(self, key: Key) -> Expr:
        self.spend()
        self.depth += 1
        try:
            value = self.known[key] = tidy(self.derive(key))
        except _Located:
            raise
        except Undefined as error:
            raise _Located(f"`{key}` is undefined: {error}") from None
        finally:
            self.depth -= 1
        return value

    def derive(self, key: Key) -> Expr:
        if (found := self.defining(key)) is None:
            return self.unknown(key)
        definition, scope = found
        _refuse_if_far(self.system.definitions[definition.head.text], key)
        if any(self.value(index, scope) == key.args[0] for index in definition.leaps):
            return self._solve(definition.law, key, scope)
        if definition.formula is not None:
            return self.finite(definition.formula, scope)
        if definition.solution is not None:
            with suppress(Undefined):
                value = self.finite(definition.solution, scope)
                if self.is_strict or not (self.free or sympy.Tuple(value, *scope.values()).free_symbols):
                    return value
        return self._solve(definition.law, key, scope)

    def defining(self, key: Key) -> tuple[Definition, Scope] | None:
        for definition in self.system.definitions.get(str(key.name), []):
            if (scope := self._instance(definition, key)) is not None:
                return definition, scope
        return None

    def unknown(self, key: Key) -> Expr:
        self.starts.add(key)
        return self._assigned(self.system.unknown(str(key.name), key.args))

    def _instance(self, definition: Definition, key: Key) -> Scope | None:
        """The values of the law's variables at which it defines this term."""
        if len(key.args) != len(definition.slots):
            return None
        scope = {}
        for (variable, slope, offset), arg in zip(definition.slots, key.args, strict=True):
            if variable is None:
                if not is_among(arg - offset, ZERO):
                    return None
                continue
            scope[variable] = arg - offset if slope == 1 else sympy.expand((arg - offset) / slope)
            if definition.law.is_whole(variable) and not self.is_whole(scope[variable]):
                return None
        conditions = (part for part in definition.law.conditions if not self._is_pole(definition, part, scope))
        return scope if all(self.holds(condition, scope) for condition in conditions) else None

    def _is_pole(self, definition: Definition, condition: Node, scope: Scope) -> bool:
        """`x != 1` at a symbol is a side condition like any other, if nothing else gives the function a value there."""
        sequence = definition.head.text
        if self.is_strict or condition.op != "!=" or self.finite(difference(condition), scope).is_number:
            return False
        low, high = definition.span()
        spans = (each.span() for each in self.system.definitions[sequence] if each is not definition)
        is_alone = all(first > high or last < low for first, last in spans)
        mentioned = (term for fact in self.system.facts for term in terms_in(fact) if term.text == sequence)
        is_given = any(free_names(term) <= self.system.named.keys() for term in mentioned)
        return is_alone and not is_given and not vanishes(self.finite(difference(condition), scope))

    def is_whole(self, value: Expr) -> bool:
        if value.is_number:
            return is_integer(value)
        constant, rest = value.as_coeff_Add()
        return is_integer(rest) and is_integer(constant)

    def applies(self, law: Law, scope: Scope) -> bool:
        return all(self.holds(condition, scope) for condition in law.conditions)

    @contextmanager
    def supposing(self, key: Key, value: Expr) -> Iterator[None]:
        """Try a value for a term, and forget afterwards whatever may have come of it."""
        mark, noted = len(self.known), len(self.leftovers)
        self.known[key] = value
        try:
            yield
        finally:
            for later in list(islice(reversed(self.known), len(self.known) - mark)):
                if not value.is_Dummy or value in self.free or self.known[later].has(value):
                    del self.known[later]
            if not value.is_Dummy or value in self.free:
                del self.leftovers[noted:]
        if any(gap.has(value) for gap in self.leftovers[noted:]):
            raise Undecided(f"the rules for `{key}` and the terms with it are not independent")

    def _solve(self, law: Law, key: Key, scope: Scope) -> Expr:
        unknown = sympy.Dummy("x", real=self.real or None)
        with self.supposing(key, unknown):
            equation = numerator(self.finite(difference(law.statement), scope))
        line = linear_parts(equation, unknown)
        if line and vanishes(line[0]):
            self.leftovers.append(line[1])
            return self.unknown(key)
        candidates = self.solutions(equation, unknown)
        fitting = [value for value in candidates if self._fits(law, key, value, scope, len(candidates) > 1)]
        if not fitting:
            raise Contradiction(f"no value of `{key}` satisfies `{show(law.statement)}` and the other givens")
        if len(fitting) > 1:
            raise Undecided(f"`{key}` may be `{brief(fitting[0])}` or `{brief(fitting[1])}`")
        self.chose_root |= len(candidates) > 1
        return fitting[0]

    def solutions(self, equation: Expr, unknown: Expr) -> list[Expr]:
        if (line := linear_parts(equation, unknown)) is None:
            return zeros(equation, unknown, real=self.real)
        self._check_divisor(*line)
        return [tidy(-line[1] / line[0])]

    def _check_divisor(self, slope: Expr, intercept: Expr) -> None:
        """Solving slope*x + intercept = 0 loses nothing if the two never vanish together."""
        doubtful = factors(slope) if not slope.is_Rational else []
        if doubtful:
            nonzero = [value for key, value in self.known.items() if self.system.is_nonzero(key.name, key.args)]
            excluded = {sign * factor for value in nonzero for factor in factors(value) for sign in (1, -1)}
            doubtful = [factor for factor in doubtful if factor not in excluded]
        for factor in doubtful:
            both = sympy.Tuple(factor, intercept)
            polynomial = both.free_symbols and factor.is_polynomial() and intercept.is_polynomial()
            if not (polynomial and sympy.groebner(list(both), *both.free_symbols, order="grevlex").exprs == [1]):
                raise Undecided(f"a rule would have to be divided by `{brief(factor)}`, which may be zero")

    def _fits(self, law: Law, key: Key, value: Expr, scope: Scope, among_several: bool) -> bool:
        """False only if the value is certainly wrong."""
        with self.supposing(key, value):
            try:
                if 0 not in signs(self.finite(difference(law.statement), scope)):
                    return False
            except Undefined:
                return False
            return not (among_several and self._breaks_a_constraint(key))

    def _breaks_a_constraint(self, key: Key) -> bool:
        nearby = (fact for fact in self.system.facts if has_terms(fact) and extent(fact) <= key.args[0] + 1)
        if key.args[0].is_Integer and any(self.breaks(Law(fact, (), (), {}), {}) for fact in nearby):
            return True
        for law in self.system.laws:
            variable = law.variables[0]
            lines = [law.line(term.args[0], variable) for term in terms_in(law.statement) if term.text == key.name]
            if len(law.variables) == len(key.args) == 1 and lines and all(line and line[0] == 1 for line in lines):
                scope = {variable: key.args[0] - max(line[1] for line in lines if line)}
                if self.is_whole(scope[variable]) and self.breaks(law, scope):
                    return True
        return False

    def breaks(self, law: Law, scope: Scope) -> bool:
        """True only if this instance of the law is certainly false."""
        try:
            return self.applies(law, scope) and not self.holds(law.statement, scope)
        except NoValue:
            return True
        except CalculatorError:
            return False

    def consequences(self) -> list[Expr]:
        """What must be zero for the laws to hold in the long run."""
        return []

    def binder(self, node: Node, scope: Scope) -> Expr:
        if is_call(node, "limit"):
            raise Undecided("a limit cannot be worked out term by term")
        if not is_total(node):
            return searches.evaluate(self, node, scope)
        if node.args[1].op != "name":
            raise NotationError(f"`{show(node.args[1])}` cannot be the index of a {node.text}")
        return self.total(node, scope, self.value(node.args[2], scope), self.value(node.args[3], scope))

    def find(self, word: str, search: searches.Search, scope: Scope) -> Expr:
        return searches.find(self, word, search, scope)

    def members(self, search: searches.Search, scope: Scope) -> list[Expr]:
        return searches.members(self, search, scope)

    def total(self, node: Node, scope: Scope, low: Expr, high: Expr) -> Expr:
        """A sum or product, term by term. Running totals are kept, so S(n) costs one term more than S(n - 1)."""
        if high == sympy.oo:
            raise Undecided(f"an infinite {node.text} cannot be worked out term by term")
        first, last = integer(low), integer(high)
        self.afford(last - first)
        body, variable = node.args[:2]
        series = Node("call", (body, variable), node.text)
        context = (low, *(scope[text] for text in sorted(free_names(series)) if text in scope))
        combine, result = (operator.add, sympy.S.Zero) if node.text == "sum" else (operator.mul, sympy.S.One)
        reached = last
        while reached >= first and Key(series, (*context, reached)) not in self.known:
            reached -= 1
        result = self.known.get(Key(series, (*context, reached)), result)
        for index in range(max(reached + 1, first), last + 1):
            self.spend()
            result = tidy(combine(result, self.finite(body, {**scope, variable.text: sympy.Integer(index)})))
            self.known[Key(series, (*context, index))] = result
        return result


def _refuse_if_far(definitions: list[Definition], key: Key) -> None:
    index = key.args[0]
    if index.is_Integer and abs(index.p) > MAX_TERMS and all(definition.steps_back for definition in definitions):
        edges = [edge for definition in definitions for edge in definition.span()]
        Terms.afford(min((abs(index.p - edge) for edge in edges if isinstance(edge, int)), default=0))
