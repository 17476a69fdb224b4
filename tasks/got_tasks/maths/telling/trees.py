"""Formulas built as a person would write them down: nothing is worked out, and nothing idle is left in."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from got_tasks.maths.kernel.syntax import rational_value
from got_tools.notation import ORDERINGS, Node, call, is_call, number
from got_tools.notation.binders import free_names, substitute

Term = Node | int | Fraction
ZERO, ONE, DOTS = number(0), number(1), Node("dots")
COMPARISONS = ("=", "!=", *ORDERINGS)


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


def leading_sign(node: Node) -> int:
    return sign_and_size(summands(node)[0])[0]


def excess(comparison: Node, *, as_written: bool = False) -> Node:
    """The larger side less the smaller, or the left less the right."""
    large, small = comparison.args[::-1] if comparison.op[0] == "<" and not as_written else comparison.args
    return large if small == ZERO else minus(large, small)


def summands(node: Node) -> list[Node]:
    """With the brackets dropped."""
    sign, size = sign_and_size(node)
    if size.op != "add":
        return [size if sign > 0 else neg(size)]
    return [part for arg in size.args for part in summands(arg if sign > 0 else neg(arg))]


def factors_of(node: Node) -> list[Node]:
    return [part for arg in node.args for part in factors_of(arg)] if node.op == "mul" else [node]


def powers_in(node: Node, *outer: Node) -> list[tuple[Node, Node]]:
    """Each base of a product of powers and roots, with its exponent, as often as it occurs."""
    if node.op == "pow":
        return powers_in(node.args[0], node.args[1], *outer)
    if is_call(node, "sqrt", "root"):
        return powers_in(node.args[0], div(1, node.args[1] if node.args[1:] else 2), *outer)
    if node.op == "div":
        return [*powers_in(node.args[0], *outer), *powers_in(node.args[1], number(-1), *outer)]
    if node.op == "mul":
        return [pair for factor in node.args for pair in powers_in(factor, *outer)]
    return [(node, times(*outer))]


def varying(node: Node, *functions: str) -> list[Node]:
    """The calls of these functions in it that have an unknown inside."""
    return list(dict.fromkeys(part for part in node.walk() if is_call(part, *functions) and free_names(part)))


def denominators(node: Node) -> list[Node]:
    """Those that have an unknown inside."""
    return list(dict.fromkeys(part.args[1] for part in node.walk() if part.op == "div" and free_names(part.args[1])))


def has(node: Node, *ops: str) -> bool:
    return any(part.op in ops for part in node.walk())


def is_decimal(node: Node) -> bool:
    size = sign_and_size(node)[1]
    return size.op == "div" and bool(size.text)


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
