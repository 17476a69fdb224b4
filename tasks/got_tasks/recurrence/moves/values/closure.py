"""Positive or whole terms stay so if the rules are built from operations that keep them so."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import sympy

from got_tasks.recurrence.terms import Terms
from got_tasks.recurrence.terms.arithmetic import is_integer, tidy
from got_tasks.recurrence.terms.definitions import Definition
from got_tasks.recurrence.terms.expressions import Evaluator, Scope
from got_tasks.recurrence.terms.ranges import Law
from got_tasks.recurrence.terms.signs import POSITIVE, REAL, ZERO, Signs, signs
from got_tools.errors import CalculatorError, Undecided
from got_tools.notation import Node, call, conjuncts, is_call, is_term, is_total, name, number
from got_tools.symbolic import Expr


class _Kind(NamedTuple):
    domain: str  # SymPy's word for it.
    allowed: Signs

    def typical(self) -> Expr:
        if self.domain == "integer" and self.allowed == POSITIVE:
            return 1 + _NATURAL.typical()
        return sympy.Dummy("u", **{self.domain: True, _SIGN_WORDS[self.allowed]: True})

    def includes(self, value: Expr) -> bool:
        if not signs(tidy(value)) <= self.allowed:
            return False
        return is_integer(value) if self.domain == "integer" else self.domain == "real" or bool(value.is_rational)


_SIGN_WORDS = {POSITIVE: "positive", POSITIVE | ZERO: "nonnegative", REAL - ZERO: "nonzero", REAL: "real"}
_KINDS = [_Kind(domain, allowed) for domain in ("integer", "real", "rational") for allowed in _SIGN_WORDS]
_COUNTING, _NATURAL = _KINDS[:2]


class _Typical(Evaluator):
    """Every term is any number of the kind."""

    def __init__(self, terms: Terms, kind: _Kind) -> None:
        self.terms, self.kind, self.real = terms, kind, terms.real
        self._met: dict[tuple[str, tuple[Expr, ...]], Expr] = {}

    def term(self, sequence: str, *args: Expr) -> Expr:
        return self._met.setdefault((sequence, args), self.kind.typical())

    def constant(self, text: str) -> Expr:
        return self.terms.constant(text)

    def require(self, value: Expr, allowed: Signs, failure: str) -> None:
        if not signs(tidy(value)) <= allowed:
            raise Undecided(failure)

    def power(self, base: Expr, exponent: Expr) -> Expr:
        is_natural = not exponent.is_number and exponent.is_integer and exponent.is_nonnegative
        if is_natural and base.is_integer and base.is_positive:
            return _COUNTING.typical()
        return super().power(base, exponent)

    def binder(self, node: Node, scope: Scope) -> Expr:
        if (
            is_call(node, "least", "greatest")
            and len(node.args) == 2
            and call("prime", node.args[0]) in conjuncts(node.args[1])
        ):
            return _COUNTING.typical()
        if not is_total(node):
            raise Undecided("nothing is known of a search or a limit")
        low, high = (self.finite(arg, scope) for arg in node.args[2:])
        if not low.is_integer:
            raise Undecided("a total may not begin at an integer")
        body = self.finite(node.args[0], {**scope, node.args[1].text: low + _NATURAL.typical()})
        if not self.kind.includes(body) or (node.text == "sum" and self.kind.allowed == REAL - ZERO):
            raise Undecided("the terms of a total are not of the kind")
        may_be_empty = node.text == "sum" and not signs(high - low) <= POSITIVE | ZERO
        return self.kind._replace(allowed=self.kind.allowed | ZERO if may_be_empty else self.kind.allowed).typical()

    def scope(self, law: Law) -> dict[str, Expr]:
        scope = {}
        for variable in law.variables:
            low, domain = law.bounds(variable)[0], "integer" if law.is_whole(variable) else "real"
            start, allowed = (0, REAL) if low == -math.inf else (int(low), POSITIVE | ZERO)
            scope[variable] = start + _Kind(domain, allowed).typical()
        return scope

    def outcomes(self, formula: Node, conditions: tuple[Node, ...], scope: Scope) -> Iterator[Expr]:
        """What each case may give. Where a condition says that d divides a term, the quotient is of the kind."""
        if is_call(formula, "cases"):
            for case in formula.args:
                value, guard = (case.args[0], conjuncts(case.args[1])) if case.op == "if" else (case, ())
                yield from self.outcomes(value, (*conditions, *guard), scope)
            return
        quotient = next(filter(None, map(_exact_quotient, conditions)), name("#"))
        yield self.finite(formula.replace({quotient: name("#")}), {**scope, "#": self.kind.typical()})

    def is_kept_by(self, definition: Definition) -> bool:
        law, solution = definition.law, definition.solution
        if solution is None:
            return False
        return all(map(self.kind.includes, self.outcomes(solution, law.conditions, self.scope(law))))


def _exact_quotient(condition: Node) -> Node | None:
    """a(n)/d, if the condition is mod(a(n), d) = 0."""
    if not (condition.op == "=" and is_call(condition.args[0], "mod") and condition.args[1] == number(0)):
        return None
    term, divisor = condition.args[0].args
    return Node("div", (term, divisor)) if is_term(term) and divisor.op == "number" and divisor != number(0) else None


def is_kept(terms: Terms, law: Law) -> bool:
    """True only if the law follows from all terms being of one kind, which the first are and the rules keep."""
    sequences = terms.system.reachable(law.statement)
    definitions = [each for text in sequences for each in terms.system.definitions.get(text, [])]
    unknowns = ((key, symbol) for key, symbol in terms.system.unknowns.items() if key[0] in sequences)
    met = (symbol for key, symbol in unknowns if symbol in terms.assignment or key in terms.starts)
    starts = [terms.assignment.get(symbol, symbol) for symbol in met]
    for kind in _KINDS if terms.real else ():
        typical = _Typical(terms, kind)
        with suppress(CalculatorError):
            is_implied = all(map(kind.includes, starts)) and typical.holds(law.statement, typical.scope(law))
            if is_implied and all(map(typical.is_kept_by, definitions)):
                return True
    return False
