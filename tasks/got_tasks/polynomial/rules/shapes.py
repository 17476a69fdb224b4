"""What the rules share: reading a goal's equation, and writing goals and claims."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

import sympy

from got_tasks.polynomial.goals import Solutions, equal, goal_of
from got_tasks.polynomial.moves.equation import Equation
from got_tasks.polynomial.moves.scope import Scope
from got_tools.errors import LimitError
from got_tools.limits import MAX_LISTED_DEGREE
from got_tools.notation import Node, number
from got_tools.symbolic import Expr, from_sympy


class Shape(Equation):
    def __init__(self, text: str) -> None:
        self.goal = goal_of(text)
        assert self.goal.solutions is not None
        super().__init__(Scope(self.goal.assumptions), self.goal.solutions)
        self.x = sympy.Symbol(self.word)

    @property
    def degree(self) -> int:
        """Of the numerator; -1 for an identity or an equation with radicals."""
        return -1 if self.has_radicals else len(self.coefficients) - 1

    @property
    def is_bare(self) -> bool:
        """A polynomial equation with no further condition, whose roots can be listed."""
        if self.degree > MAX_LISTED_DEGREE:
            raise LimitError(f"roots are listed up to degree {MAX_LISTED_DEGREE}")
        return self.is_polynomial and self.degree > 0 and not self.solutions.filters

    @property
    def polynomial(self) -> Expr:
        return sympy.Add(*(coefficient * self.x**k for k, coefficient in enumerate(self.coefficients)))

    def solving(self, equation: Node, domain: str | None = None, unknown: Node | None = None) -> str:
        solutions = Solutions(unknown or self.solutions.unknown, domain or self.solutions.domain, (equation,))
        return self.goal.asking(solutions.node())

    def zeros_of(self, polynomial: Expr, domain: str | None = None) -> str:
        return self.solving(equal(descending(polynomial, self.x)), domain)


shape_of = lru_cache(maxsize=64)(Shape)


def descending(polynomial: Expr, x: Expr) -> Node:
    """By falling powers of x, without a common rational factor, and starting with a plus sign."""
    _, primitive = sympy.expand(polynomial).as_content_primitive()
    powers = sympy.collect(primitive, x, evaluate=False)
    terms = [(monomial, powers[monomial]) for monomial in sorted(powers, key=lambda m: -sympy.degree(m, x))]
    sign = -1 if terms and terms[0][1].could_extract_minus_sign() else 1
    return added(from_sympy(sign * coefficient * monomial) for monomial, coefficient in terms)


def added(terms: Iterable[Node]) -> Node:
    flat = [part for term in terms for part in (term.args if term.op == "add" else [term])]
    return Node("add", tuple(flat)) if len(flat) > 1 else flat[0] if flat else from_sympy(sympy.S.Zero)


def written(coefficients: Iterable[int], x: Node) -> Node:
    """The polynomial with these whole coefficients, from the constant term up. It is much faster than `descending`."""
    terms = []
    for degree, coefficient in enumerate(map(int, coefficients)):
        size = number(abs(coefficient))
        power = x if degree == 1 else Node("pow", (x, number(degree)))
        term = size if degree == 0 else power if abs(coefficient) == 1 else Node("mul", (size, power))
        if coefficient:
            terms.append(term if coefficient > 0 else Node("neg", (term,)))
    return added(reversed(terms))


def product(constant: Fraction, factors: Iterable[tuple[Node, int]]) -> Node:
    powers = [base if count == 1 else Node("pow", (base, number(count))) for base, count in factors]
    if abs(constant.numerator) != 1 or not powers:
        powers.insert(0, number(abs(constant.numerator)))
    node = Node("mul", tuple(powers)) if len(powers) > 1 else powers[0]
    node = node if constant.denominator == 1 else Node("div", (node, number(constant.denominator)))
    return node if constant >= 0 else Node("neg", (node,))
