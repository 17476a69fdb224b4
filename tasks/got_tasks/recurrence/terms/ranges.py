"""Statements that hold over a range, and what can be read off the range."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count, product

import sympy

from got_tasks.recurrence.terms.arithmetic import floor
from got_tasks.recurrence.terms.signs import SATISFYING
from got_tasks.recurrence.terms.trees import difference, free_names, has_terms, is_polynomial, terms_in
from got_tools.errors import NotationError, Undecided
from got_tools.notation import ORDERINGS, Node, conjuncts, is_call, name, show
from got_tools.symbolic import Expr, to_sympy

Constants = Mapping[str, Expr]


@dataclass(frozen=True)
class Law:
    """`statement` holds for all values of `variables` that meet every one of `conditions`."""

    statement: Node
    variables: tuple[str, ...]
    conditions: tuple[Node, ...]
    constants: Constants

    @classmethod
    def of(cls, node: Node, constants: Constants) -> "Law":
        statement, condition = node.args
        conditions = sorted(conjuncts(condition), key=has_terms)
        bare = [arg.text for part in conditions for arg in part.args if arg.op == "name" and free_names(arg)]
        indexing = frozenset().union(*map(free_names, terms_in(statement)))
        variables = [text for text in bare if text in indexing and text not in constants]
        variables = variables or [text for text in bare if text in free_names(statement)][:1] or bare[:1]
        if not variables:
            raise Undecided(f"`{show(node)}` names no variable")
        return cls(statement, tuple(dict.fromkeys(variables)), tuple(conditions), constants)

    def where(self, *conditions: Node) -> "Law":
        return Law(self.statement, self.variables, (*conditions, *self.conditions), self.constants)

    def saying(self, statement: Node) -> "Law":
        return Law(statement, self.variables, self.conditions, self.constants)

    def node(self) -> Node:
        condition = self.conditions[0] if len(self.conditions) == 1 else Node("and", self.conditions)
        return Node("for", (self.statement, condition))

    def __str__(self) -> str:
        return show(self.node())

    def is_whole(self, variable: str) -> bool:
        return variable not in self._continuous

    @cached_property
    def _continuous(self) -> set[str]:
        sets = (part.args for part in self.conditions if part.op == "in" and part.args[1].op == "name")
        return {member.text for member, collection in sets if member.op == "name" and collection.text != "integers"}

    @cached_property
    def is_interval(self) -> bool:
        """Whether one variable runs through all the integers between its bounds."""
        variable, *others = self.variables
        return not others and all(self.is_bound(part, variable) for part in self.conditions)

    def is_bound(self, condition: Node, variable: str) -> bool:
        """Whether the condition says no more than that the variable is an integer within its bounds."""
        if condition.op not in ORDERINGS:
            return condition == Node("in", (name(variable), name("integers")))
        line = self.line(difference(condition), variable)
        return line is not None and line[0] != 0

    def static(self, node: Node) -> Expr | None:
        """An expression in the variables, as far as it can be known without any term."""
        if has_terms(node):
            return None
        try:
            return to_sympy(node, {**self.constants, **{text: sympy.Symbol(text) for text in self.variables}})
        except NotationError:
            return None

    def polynomial(self, node: Node) -> Expr | None:
        """The same, for a node that is defined for all values of the variables."""
        return self.static(node) if is_polynomial(node, self.variables) else None

    def line(self, node: Node, variable: str) -> tuple[Expr, Expr] | None:
        """The slope and intercept, if the node is linear in the variable and has no other name."""
        value = self.polynomial(node)
        polynomial = value.as_poly(sympy.Symbol(variable)) if isinstance(value, sympy.Expr) else None
        if polynomial is None or polynomial.degree() > 1 or not all(c.is_Rational for c in polynomial.coeffs()):
            return None
        return polynomial.nth(1), polynomial.nth(0)

    def bounds(self, variable: str) -> tuple[float, float]:
        """Integers, or infinities, between which the variable stays."""
        low, high = -math.inf, math.inf
        for part in self.conditions:
            line = self.line(difference(part), variable) if part.op in (*ORDERINGS, "=") else None
            if line is None or line[0] == 0:
                continue
            edge, sides = -line[1] / line[0], {side * sympy.sign(line[0]) for side in SATISFYING[part.op]}
            below, above = int(floor(edge)), -int(floor(-edge))
            if -1 not in sides:
                low = max(low, (above if 0 in sides else below + 1) if self.is_whole(variable) else below)
            if 1 not in sides:
                high = min(high, (below if 0 in sides else above - 1) if self.is_whole(variable) else above)
        return low, high

    def instances(self, most: int) -> Iterator[dict[str, Expr]]:
        """Each variable's first values within its bounds. Other conditions are not looked at."""
        choices = [list(zip(range(most), self._values(variable), strict=False)) for variable in self.variables]
        for chosen in sorted(product(*choices), key=lambda pairs: max(rank for rank, _ in pairs)):
            yield {variable: sympy.Integer(pair[1]) for variable, pair in zip(self.variables, chosen, strict=True)}

    def _values(self, variable: str) -> Iterator[int]:
        low, high = self.bounds(variable)
        if low > -math.inf:
            return count(int(low)) if high == math.inf else iter(range(int(low), int(high) + 1))
        return count(0) if high == math.inf else count(int(high), -1)

    def period(self, node: Node, variable: str) -> int | None:
        """A period in the variable of a node without terms, as in mod(n, 3) or (-1)^n."""
        if variable not in free_names(node):
            return 1
        if (cycle := self.cycle(node, variable)) is not None:
            return cycle
        periods = [self.period(arg, variable) for arg in node.args]
        return None if not periods or None in periods else math.lcm(*filter(None, periods))

    def cycle(self, node: Node, variable: str) -> int | None:
        """The period of a node that is itself a remainder, a sign or a wave."""
        if is_call(node, "mod"):
            argument, modulus = map(self.polynomial, node.args)
        elif node.op == "pow" and (base := self.polynomial(node.args[0])) in (-1, sympy.I, -sympy.I):
            argument, modulus = self.polynomial(node.args[1]), sympy.Integer(2 if base == -1 else 4)
        elif is_call(node, "sin", "cos", "tan", "cot") and (angle := self.polynomial(node.args[0])) is not None:
            argument, modulus = sympy.expand(angle / sympy.pi), sympy.Integer(2)
        elif node.op == "in" and node.args[1] == name("integers"):
            argument, modulus = self.polynomial(node.args[0]), sympy.S.One
        else:
            return None
        polynomial = None if argument is None else argument.as_poly(sympy.Symbol(variable))
        if polynomial is None or modulus is None or not modulus.is_Integer or modulus <= 0:
            return None
        moving = polynomial.all_coeffs()[:-1]
        return int(modulus) * math.lcm(*(c.q for c in moving)) if all(c.is_Rational for c in moving) else None
