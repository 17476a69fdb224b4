"""Formulas taken apart, and told by how they look."""

from got_tasks.maths.kernel.syntax import rational_value
from got_tasks.maths.telling.trees import ZERO, div, factors_of, minus, neg, sign_and_size, times
from got_tools.notation import ORDERINGS, Node, is_call, number
from got_tools.notation.binders import free_names

COMPARISONS = ("=", "!=", *ORDERINGS)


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
