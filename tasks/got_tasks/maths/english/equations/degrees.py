"""What can be told of an equation from the way it is written."""

from math import prod

from got.clock import check_clock
from got_tasks.maths.english.equations.goals import free_names, substituted
from got_tasks.prose.probing import probe
from got_tasks.prose.trees import ONE, ZERO, joined, make, minus
from got_tools.notation import Node, integer_value, is_call, is_total, number

_MOST_TERMS = 20_000


def side(equation: Node) -> Node:
    """What the equation says is zero."""
    left, right = equation.args
    return left if right == ZERO else right if left == ZERO else minus(left, right)


def leading(node: Node, x: Node) -> tuple[int, Node] | None:
    """The degree and leading coefficient of a polynomial, unless terms cancel. None for any other formula."""
    check_clock()
    if x.text not in free_names(node):
        return 0, node
    if node == x:
        return 1, ONE
    if is_total(node):
        return _of_series(node, x)
    parts = [part for arg in node.args if (part := leading(arg, x))]
    if len(parts) < len(node.args):
        return None
    if node.op == "add":
        top = max(degree for degree, _ in parts)
        return top, joined("add", (coefficient for degree, coefficient in parts if degree == top))
    if node.op == "mul":
        return sum(degree for degree, _ in parts), joined("mul", [c for _, c in parts if c != ONE] or [ONE])
    if node.op == "neg" or (node.op == "div" and parts[1][0] == 0):
        return parts[0][0], make(node.op, *(coefficient for _, coefficient in parts))
    if node.op == "pow" and (exponent := _whole(node.args[1])) is not None and exponent >= 0:
        return parts[0][0] * exponent, ONE if parts[0][1] == ONE else make("pow", parts[0][1], node.args[1])
    return None


def degree_of(equation: Node, x: Node) -> int | None:
    """None unless it is a polynomial equation whose leading terms do not cancel."""
    found = leading(side(equation), x)
    try:
        return found[0] if found and (found[0] == 0 or probe(found[1], {})) else None
    except ZeroDivisionError:
        return None


def _of_series(node: Node, x: Node) -> tuple[int, Node] | None:
    term, index, *ends = node.args
    low, high = map(_whole, ends)
    if low is None or high is None or not 0 <= high - low < _MOST_TERMS:
        return None
    terms = (substituted(term, {index.text: number(k)}) for k in range(low, high + 1))
    return leading(joined("add" if node.text == "sum" else "mul", terms), x)


def _whole(node: Node) -> int | None:
    """A whole number written with + - and *, as an index is."""
    if node.op not in ("add", "mul", "neg"):
        return integer_value(node)
    values = [value for arg in node.args if (value := _whole(arg)) is not None]
    if len(values) < len(node.args):
        return None
    return -values[0] if node.op == "neg" else sum(values) if node.op == "add" else prod(values)


def is_rational_in(node: Node, x: Node) -> bool:
    """Whether x stands under no radical, absolute value or other function."""
    for part in node.walk():
        is_function = part.op == "call" and not is_call(part, "sum", "product")
        is_root = part.op == "pow" and any(inner.op == "div" for inner in part.args[1].walk())
        if (is_function or is_root) and x.text in free_names(part):
            return False
    return True


def has_radical_in(node: Node, x: Node) -> bool:
    parts = (part for part in node.walk() if is_call(part, "sqrt", "root", "abs") or part.op == "pow")
    return any(
        not is_rational_in(part._replace(args=(x, *part.args[1:])), x) and x.text in free_names(part) for part in parts
    )
