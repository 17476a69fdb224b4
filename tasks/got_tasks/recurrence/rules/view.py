"""A goal as the rules see it: equations in SymPy, its first terms, and ways to write new goals and claims."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

import sympy
from sympy.core.function import AppliedUndef

from got_tasks.offer import Offer
from got_tasks.recurrence.givens import Statement, asked_of, goal_of, sequence_names, term_goal
from got_tasks.recurrence.moves.setting import Setting
from got_tasks.recurrence.proving.normal import expanded
from got_tasks.recurrence.proving.signs import vanishes
from got_tasks.recurrence.rules.tidy import written
from got_tasks.recurrence.terms.trees import substitute
from got_tools import exact
from got_tools.errors import CalculatorError
from got_tools.notation import Node, show_all
from got_tools.symbolic import Expr, to_sympy

_LETTERS = "bcduvwpqrstxyz"
_MOST_BITS = 6000
_MOST_BITS_UNDER_ROOTS = 80
_MOST_OPERATIONS = 14


class Equation(NamedTuple):
    """gap = 0 for n >= start."""

    gap: Expr
    start: int


class Rule(NamedTuple):
    """a(n + order) = step for n >= start, where the step is in terms of a(n), ..., a(n + order - 1)."""

    a: Expr
    n: Expr
    order: int
    step: Expr
    start: int

    @property
    def earlier(self) -> list[Expr]:
        return [self.a(self.n + j) for j in range(self.order)]

    @property
    def is_autonomous(self) -> bool:
        return not self.step.xreplace(dict.fromkeys(self.earlier, sympy.Dummy())).has(self.n)

    def linear(self) -> tuple[list[Expr], Expr] | None:
        """The coefficients of the earlier terms, and the forcing term."""
        xs = [sympy.Dummy() for _ in self.earlier]
        step = self.step.xreplace(dict(zip(self.earlier, xs, strict=True)))
        step = step if step.is_polynomial(*xs) else expanded(step)
        coefficients = [step.diff(x) for x in xs] if step.is_polynomial(*xs) else xs
        if any(coefficient.has(*xs) for coefficient in coefficients):
            coefficients = [expanded(coefficient) for coefficient in coefficients]
        return None if any(c.has(*xs) for c in coefficients) else (coefficients, step.subs(dict.fromkeys(xs, 0)))

    def statement(self) -> Node:
        return stated(self.a(self.n + self.order), self.step, self.n, self.start)


def stated(left: Expr, right: Expr, n: Expr, start: int) -> Node:
    return Statement(Node("=", (written(left), written(right))), n.name, start).node()


def terms_of(value: Expr, n: Expr) -> list[Expr]:
    """The terms whose index moves with n, earliest first."""
    moving = (term for term in value.atoms(AppliedUndef) if term.has(n))
    return sorted(moving, key=lambda term: (sympy.default_sort_key(term.args[0].subs(n, 1000)), str(term)))


def is_nought(value: Expr) -> bool:
    """A quick test, good enough for choosing."""
    if value.is_Rational or value.has(sympy.zoo, sympy.nan):
        return bool(value == 0)
    with suppress(CalculatorError):
        return vanishes(value) if value.free_symbols else bool(exact.enclose(value, 256).abs_upper() < 2.0**-100)
    return False


class View:
    def __init__(self, text: str) -> None:
        self.goal = goal_of(text)
        self.asked = asked_of(self.goal)
        self.start = self.asked.start
        self.n = sympy.Symbol(self.asked.index, integer=True, nonnegative=True)
        self.setting = Setting(self.goal.givens, keep=sequence_names([self.goal.question]))
        self.sequences = sorted(sequence_names(self.goal.givens) - set(self.setting.definitions))

    @cached_property
    def wanted(self) -> list[Expr]:
        return [self.sympy(term) for term in self.asked.terms]

    @property
    def is_direct(self) -> bool:
        """Whether it asks for the one sequence that the givens leave to be found."""
        return len(self.sequences) == 1 and self.wanted == [sympy.Function(self.sequences[0])(self.n)]

    def sympy(self, node: Node, index: str | None = None) -> Expr:
        """With constants, and terms at fixed indices, replaced by their values."""
        names = {part.text for part in node.walk() if part.op == "name"} & self.setting.constants
        symbols = {text: self._plain(self.setting.terms.constant(text)) for text in names}
        value = to_sympy(node, symbols | {index or self.asked.index: self.n})
        fixed = [term for term in value.atoms(AppliedUndef) if term.args[0].is_Integer and term.name in self.sequences]
        return value.xreplace({term: self.term(term.name, int(term.args[0])) for term in fixed})

    @staticmethod
    def _plain(value: Expr) -> Expr:
        if value.atoms(sympy.Dummy):
            raise CalculatorError("the givens leave a value open")
        return value.xreplace({symbol: sympy.Symbol(symbol.name) for symbol in value.free_symbols})

    def term(self, sequence: str, position: int) -> Expr:
        return self._plain(self.setting.terms.term(sequence, sympy.Integer(position)))

    def first_terms(self, sequence: str, start: int, count: int) -> list[Expr]:
        """Fewer if they grow long or cannot be worked out."""
        found: list[Expr] = []
        with suppress(CalculatorError):
            while len(found) < count and not (found and _is_long(found[-1])):
                found.append(self.term(sequence, start + len(found)))
        return found

    def at(self, value: Expr, position: int) -> Expr:
        """An expression in terms, worked out at one index."""
        value = value.subs(self.n, position).replace(
            lambda part: isinstance(part, sympy.Sum | sympy.Product), lambda total: total.doit()
        )
        return value.xreplace({term: self.term(term.name, int(term.args[0])) for term in value.atoms(AppliedUndef)})

    def written_out(self, node: Node) -> Node:
        node = node._replace(args=tuple(map(self.written_out, node.args)))
        if node.op == "call" and (definition := self.setting.definitions.get(node.text)):
            return self.written_out(
                substitute(definition.body, dict(zip(definition.variables, node.args, strict=False)))
            )
        return node

    @cached_property
    def laws(self) -> list[Statement]:
        """The equations that hold for all large n and are more than definitions."""
        return [
            law
            for law in self.setting.statements
            if law.index
            and law.body.op == "="
            and self.written_out(law.body.args[0]) != self.written_out(law.body.args[1])
            if not any(condition.op in ("<", "<=") and condition.args[0].op == "name" for condition in law.conditions)
        ]

    @cached_property
    def equations(self) -> list[Equation]:
        sides = [(law, [self.sympy(self.written_out(side), law.index) for side in law.body.args]) for law in self.laws]
        return [Equation(left - right, law.start) for law, (left, right) in sides if not law.conditions]

    @cached_property
    def equation(self) -> Equation | None:
        """The one equation of a direct goal."""
        return self.equations[0] if self.is_direct and len(self.equations) == len(self.laws) == 1 else None

    @cached_property
    def rule(self) -> Rule | None:
        """The one equation, if it is linear in its last term and holds no sum of terms."""
        if self.equation is None or any(
            total.has(AppliedUndef) for total in self.equation.gap.atoms(sympy.Sum, sympy.Product)
        ):
            return None
        return rule_from(self.equation, self.n)

    def fresh(self, count: int = 1) -> list[Expr]:
        used = {part.text for node in (*self.goal.givens, self.goal.question) for part in node.walk()}
        last = max((_LETTERS.find(sequence) for sequence in self.sequences), default=-1)
        letters = [letter for letter in _LETTERS[last + 1 :] + _LETTERS[: last + 1] if letter not in used]
        return [sympy.Function(letter) for letter in letters[:count]]

    def subgoal(self, rule: Rule, firsts: Sequence[Expr]) -> str:
        values = [Node("=", (written(rule.a(rule.start + j)), written(value))) for j, value in enumerate(firsts)]
        givens = [*values, rule.statement()]
        names = {part.text for given in givens for part in given.walk() if part.op == "name"}
        assumptions = [each.body for each in self.setting.statements if self.setting.is_assumption(each)]
        givens += [each for each in assumptions if names & {part.text for part in each.walk()}]
        return term_goal(givens, [rule.a.name], rule.start, self.n.name)

    def subgoal_of(self, rule: Rule, meaning: Expr) -> str:
        """The goal of a new sequence whose n-th term stands for `meaning`."""
        firsts = [self.at(meaning, rule.start + j) for j in range(rule.order)]
        if any(value.has(sympy.zoo, sympy.nan) for value in firsts):
            raise CalculatorError("the new sequence is undefined")
        return self.subgoal(rule, [neat(value) for value in firsts])

    def substitution(self, technique: str, rule: Rule, meaning: Expr) -> Offer:
        return Offer(technique, substitute_move({rule.a(self.n): meaning}), [self.subgoal_of(rule, meaning)])


def substitute_move(equations: Mapping[Expr, Expr]) -> str:
    return "substitute " + equations_text(equations.items())


def equations_text(pairs: Iterable[tuple[Expr, Expr]]) -> str:
    return show_all(tuple(Node("=", (written(left), written(right))) for left, right in pairs))


def neat(value: Expr) -> Expr:
    """The shorter of a value and its normal form."""
    return value if value.is_Atom else min(expanded(value), value, key=sympy.count_ops)


def _is_long(value: Expr) -> bool:
    bits = max((part.p.bit_length() + part.q.bit_length() for part in value.atoms(sympy.Rational)), default=0)
    if value.is_Rational:
        return bits > _MOST_BITS
    return bits > _MOST_BITS_UNDER_ROOTS or sympy.count_ops(value) > _MOST_OPERATIONS


def shifted(equation: Equation, n: Expr) -> Equation | None:
    """So that its earliest term is at n. None unless every index is n plus a constant."""
    offsets = [term.args[0] - n for term in terms_of(equation.gap, n)]
    if not offsets or not all(offset.is_Integer for offset in offsets):
        return None
    return Equation(equation.gap.subs(n, n - min(offsets)), equation.start + int(min(offsets)))


def rule_from(equation: Equation, n: Expr) -> Rule | None:
    moved = shifted(equation, n)
    if moved is None:
        return None
    terms, x = terms_of(moved.gap, n), sympy.Dummy("x")
    gap = moved.gap.xreplace({terms[-1]: x})
    gap = gap if gap.is_polynomial(x) else sympy.together(gap).as_numer_denom()[0]
    if (
        len({term.func for term in terms}) > 1
        or not gap.is_polynomial(x)
        or (slope := gap.diff(x)).has(x)
        or slope == 0
    ):
        return None
    step = -gap.subs(x, 0) / slope
    return Rule(terms[0].func, n, int(terms[-1].args[0] - n), step, moved.start)


@lru_cache(maxsize=32)
def view_of(text: str) -> View:
    return View(text)
