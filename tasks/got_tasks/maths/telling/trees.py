"""Formulas built as a person would write them down: nothing is worked out, and nothing idle is left in."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from got_tools.notation import Node, call, number
from got_tools.notation.binders import substitute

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


def compare(left: Term, op: str, right: Term) -> Node:
    return Node(op, (tree(left), tree(right)))


def belongs(value: Node, domain: str) -> Node:
    return Node("in", (value, Node("name", text=domain)))


def polynomial(coefficients: Sequence[Node], x: Node) -> Node:
    """From the constant term up. It is written from the highest power down."""
    return add(*reversed([times(c, power(x, k) if k else 1) for k, c in enumerate(coefficients) if c != ZERO]))


def monomial(powers: Iterable[tuple[Node, int | Fraction]]) -> Node:
    """The bases with negative exponents go below."""
    powers = list(powers)
    return div(*(mul(*(power(base, e * side) for base, e in powers if e * side > 0)) for side in (1, -1)))


def divided(whole: int, by: int) -> Node:
    """23 by 5 is 4*5 + 3."""
    return add(mul(whole // by, by), whole % by)


def in_cycles(base: Node, block: Term, n: int, length: int) -> Node:
    """The nth power of the base, where so many factors of it make the block."""
    return mul(power(block, n // length), *[power(base, n % length)] * bool(n % length))


def at(node: Node, pattern: Node, value: Term) -> Node:
    """With the value put for a name, or a tuple for a tuple of names."""
    if pattern.op == "name":
        return substitute(node, {pattern.text: tree(value)})
    for part, entry in zip(pattern.args, tree(value).args, strict=True):
        node = at(node, part, entry)
    return node


def tuple_of(members: Iterable[Term]) -> Node:
    return Node("tuple", tuple(map(tree, members)))


def sign_and_size(node: Node) -> tuple[int, Node]:
    if node.op != "neg":
        return 1, node
    sign, size = sign_and_size(node.args[0])
    return -sign, size


def factors_of(node: Node) -> list[Node]:
    return [part for arg in node.args for part in factors_of(arg)] if node.op == "mul" else [node]


def shortened(terms: list[Node], most: int = 8) -> list[Node]:
    return terms if len(terms) <= most else [*terms[:3], DOTS, terms[-1]]


def decimal(value: Fraction | None) -> Node | None:
    """The fraction that `literal` would make of its digits, marked with them. None for a whole number."""
    if value is None or value.denominator == 1 or 10**12 % value.denominator:
        return None
    places = next(places for places in range(1, 13) if 10**places % value.denominator == 0)
    digits = str(int(abs(value) * 10**places)).zfill(places + 1)
    size = Node("div", (number(int(digits)), number(10**places)), f"{digits[:-places]}.{digits[-places:]}")
    return neg(size) if value < 0 else size
