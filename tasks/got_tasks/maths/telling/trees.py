"""Formulas built as a person would write them down: nothing is worked out, and nothing idle is left in."""

from collections.abc import Iterable
from fractions import Fraction

from got_tasks.maths.kernel.syntax import rational_value
from got_tools.notation import Node, call, number

Term = Node | int | Fraction
ZERO, ONE, DOTS = number(0), number(1), Node("dots")


def tree(term: Term) -> Node:
    return term if isinstance(term, Node) else number(term)


def add(*terms: Term) -> Node:
    return Node("add", tuple(map(tree, terms))) if len(terms) > 1 else tree(terms[0]) if terms else ZERO


def neg(term: Term) -> Node:
    return Node("neg", (tree(term),))


def minus(first: Term, second: Term) -> Node:
    return add(first, neg(second))


def mul(*factors: Term) -> Node:
    return Node("mul", tuple(map(tree, factors))) if len(factors) > 1 else tree(factors[0]) if factors else ONE


def times(*factors: Term) -> Node:
    """A product with its sign in front, and no factor of 1."""
    signed = [sign_and_size(tree(factor)) for factor in factors]
    product = mul(*(part for _, size in signed for part in factors_of(size) if part != ONE))
    return neg(product) if sum(sign < 0 for sign, _ in signed) % 2 else product


def div(top: Term, bottom: Term) -> Node:
    return tree(top) if tree(bottom) == ONE else Node("div", (tree(top), tree(bottom)))


def power(base: Term, exponent: Term) -> Node:
    return tree(base) if tree(exponent) == ONE else Node("pow", (tree(base), tree(exponent)))


def root(radicand: Term, degree: int = 2) -> Node:
    return call("sqrt", tree(radicand)) if degree == 2 else call("root", tree(radicand), number(degree))


def equation(left: Term, right: Term) -> Node:
    return Node("=", (tree(left), tree(right)))


def tuple_of(members: Iterable[Term]) -> Node:
    return Node("tuple", tuple(map(tree, members)))


def sign_and_size(node: Node) -> tuple[int, Node]:
    if node.op != "neg":
        return 1, node
    sign, size = sign_and_size(node.args[0])
    return -sign, size


def summands(node: Node) -> list[Node]:
    """With the brackets dropped."""
    sign, size = sign_and_size(node)
    if size.op != "add":
        return [size if sign > 0 else neg(size)]
    return [part for arg in size.args for part in summands(arg if sign > 0 else neg(arg))]


def factors_of(node: Node) -> list[Node]:
    return [part for arg in node.args for part in factors_of(arg)] if node.op == "mul" else [node]


def is_number(node: Node) -> bool:
    return rational_value(node) is not None


def is_degrees(node: Node) -> bool:
    size = sign_and_size(node)[1]
    if size.op != "div" or size.args[1] != number(180):
        return False
    *count, last = factors_of(size.args[0])
    return last.text == "pi" and len(count) == 1 and is_number(count[0])


def shortened(terms: list[Node], most: int = 8) -> list[Node]:
    return terms if len(terms) <= most else [*terms[:3], DOTS, terms[-1]]


def decimal(value: Fraction) -> Node | None:
    """The fraction that `literal` would make of its digits, marked with them."""
    places = next((places for places in range(1, 13) if (value * 10**places).denominator == 1), None)
    if places is None:
        return None
    digits = str(int(abs(value) * 10**places)).zfill(places + 1)
    size = Node("div", (number(int(digits)), number(10**places)), f"{digits[:-places]}.{digits[-places:]}")
    return neg(size) if value < 0 else size
