"""Terms too long to write down, enclosed by ball arithmetic. That settles their floors and comparisons."""

import math

import flint
import sympy
from flint import arb

from got_tasks.recurrence.terms import Terms
from got_tasks.recurrence.terms.arithmetic import floor, integer, tidy
from got_tasks.recurrence.terms.expressions import Scope
from got_tasks.recurrence.terms.sequences import Key
from got_tasks.recurrence.terms.signs import POSITIVE, ZERO, signs
from got_tasks.recurrence.terms.trees import has_terms
from got_tools import exact
from got_tools.errors import Undecided
from got_tools.notation import Node, is_call, is_term, is_total, show
from got_tools.symbolic import Expr

_BITS = 4096
_DIGITS = 40
_DEEPEST = 100
_FUNCTIONS = {"sqrt": arb.sqrt, "abs": abs, "exp": arb.exp, "log": arb.log, "sin": arb.sin, "cos": arb.cos}


class Estimates:
    def __init__(self, terms: Terms) -> None:
        self.plain = Terms(terms.system, terms.assignment)
        self.symbols: set[Expr] = set()
        self._balls: dict[Key, arb] = {}
        self._under_way: list[str] = []
        self._reached: dict[str, int] = {}

    def of(self, node: Node, scope: Scope) -> tuple[Expr, Expr | None, Expr | None]:
        """An expression in a new symbol p >= 0 that has the node's value for some p, and its bounds."""
        p = sympy.Dummy("p", nonnegative=True)
        self.symbols.add(p)
        with flint.ctx.workprec(_BITS):
            ball, scale = self._ball(node, scope), 10**_DIGITS
            if abs(ball) > scale:
                return (
                    (scale + p, sympy.Integer(scale), None) if ball > 0 else (-scale - p, None, sympy.Integer(-scale))
                )
            if not (ball.is_finite() and ball.rad() < 1):
                raise Undecided(f"`{show(node)}` cannot be estimated closely enough")
            low = sympy.Rational(int((ball.lower() * scale).floor().lower().floor().unique_fmpz()), scale)
            high = sympy.Rational(int((ball.upper() * scale).ceil().upper().ceil().unique_fmpz()) + 1, scale)
            if low == 0 and ball > 0:
                return high / (1 + p), low, high
        return (low + high * p) / (1 + p), low, high

    def floor(self, value: Expr) -> Expr:
        whole = floor(value.xreplace(dict.fromkeys(self.symbols, sympy.S.One)))
        if not (signs(tidy(value - whole)) <= POSITIVE | ZERO and signs(tidy(whole + 1 - value)) == POSITIVE):
            raise Undecided("the estimate is too close to an integer to give its floor")
        return whole

    def _ball(self, node: Node, scope: Scope) -> arb:
        """It is not finite if anything in it may be undefined."""
        if not has_terms(node):
            return _enclosed(self.plain.finite(node, scope))
        if is_term(node) and len(node.args) == 1:
            return self._term(node.text, integer(self.plain.finite(node.args[0], scope)))
        if is_total(node):
            low, high = (integer(self.plain.finite(arg, scope)) for arg in node.args[2:])
            self.plain.afford(high - low)
            scopes = ({**scope, node.args[1].text: sympy.Integer(k)} for k in range(low, high + 1))
            parts = [self._ball(node.args[0], each) for each in scopes]
            return sum(parts, arb(0)) if node.text == "sum" else math.prod(parts, start=arb(1))
        is_function = is_call(node, *_FUNCTIONS) and len(node.args) == 1
        if not (is_function or node.op in ("add", "mul", "neg", "div", "pow")):
            raise Undecided(f"`{show(node)}` cannot be estimated")
        first, *others = parts = [self._ball(arg, scope) for arg in node.args]
        if not all(part.is_finite() for part in parts):
            return arb("nan")
        if is_function:
            return _FUNCTIONS[node.text](first)
        if node.op in ("add", "mul"):
            return sum(others, first) if node.op == "add" else math.prod(others, start=first)
        return -first if node.op == "neg" else first / others[0] if node.op == "div" else first ** others[0]

    def _term(self, sequence: str, index: int) -> arb:
        key = Key(sequence, (sympy.Integer(index),))
        if key in self._balls:
            return self._balls[key]
        self.plain.spend()
        found = self.plain.defining(key) if self._is_plain(sequence) else None
        if found is None or found[0].solution is None or found[0].leaps or len(self._under_way) > _DEEPEST:
            return _enclosed(self.plain.term(sequence, *key.args))
        if sequence not in self._under_way and (first := found[0].span()[0]) > -math.inf and found[0].steps_back:
            self.plain.afford(index - int(first))
            earlier = range(self._reached.get(sequence, int(first)), index)  # In order, to keep the recursion shallow.
            self._reached[sequence] = max(index, earlier.start)
        else:
            earlier = range(0)
        self._under_way.append(sequence)
        try:
            for position in earlier:
                self._term(sequence, position)
            self._balls[key] = self._ball(found[0].solution, found[1])
        finally:
            self._under_way.pop()
        return self._balls[key]

    def _is_plain(self, sequence: str) -> bool:
        """Whether which rule applies depends on the index alone."""
        definitions = self.plain.system.definitions.get(sequence, [])
        return not any(has_terms(condition) for each in definitions for condition in each.law.conditions)


def _enclosed(value: Expr) -> arb:
    ball = exact.enclose(value, _BITS)
    if not ball.imag.is_zero():
        raise Undecided("only real terms are estimated")
    return ball.real
