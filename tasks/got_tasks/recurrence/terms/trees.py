"""Questions about formulas that need only their trees."""

import math
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from got_tools.notation import CONSTANTS, SETS, Node, call, is_call, is_term, is_total, name, number

TOTALS = ("sum", "product")
SEARCHES = ("least", "greatest", "count")


def terms_in(node: Node) -> Iterator[Node]:
    return filter(is_term, node.walk())


def has_terms(node: Node) -> bool:
    return any(terms_in(node))


def bound_name(node: Node) -> str | None:
    """The variable that a sum, product, limit, search or set binds."""
    if node.op == "where" or (is_call(node, *SEARCHES) and len(node.args) == 2):
        variable = node.args[0]
    elif is_call(node, *TOTALS, "limit") and len(node.args) > 1:
        variable = node.args[1]
    else:
        return None
    return (variable.args[0] if variable.op == "in" else variable).text


def _outside(node: Node) -> int:
    """The position from which a binder's arguments are beyond its variable's reach."""
    return 2 if is_call(node, *TOTALS) else len(node.args)


@lru_cache(maxsize=4096)
def free_names(node: Node) -> frozenset[str]:
    if node.op == "name":
        return frozenset() if node.text in SETS | CONSTANTS else frozenset({node.text})
    inside, outside = node.args[: _outside(node)], node.args[_outside(node) :]
    return (frozenset().union(*map(free_names, inside)) - {bound_name(node)}).union(*map(free_names, outside))


def substitute(node: Node, values: Mapping[str, Node]) -> Node:
    """Replace free names, renaming any bound variable that would capture one."""
    if node.op == "name":
        return values.get(node.text, node)
    inner = dict(values)
    if bound := bound_name(node):
        taken = free_names(node).union(*map(free_names, values.values()))
        fresh = next(text for text in (bound, *"kjm", *(bound + "k" * i for i in range(1, 99))) if text not in taken)
        inner[bound] = Node("name", text=fresh)
    reach = _outside(node)
    args = (substitute(arg, inner if position < reach else values) for position, arg in enumerate(node.args))
    return Node(node.op, tuple(args), node.text)


def is_polynomial(node: Node, variables: Collection[str]) -> bool:
    """As it is written: n*n/n is not, since cancelling would hide that it is undefined at 0."""
    if node.op == "name" or free_names(node).isdisjoint(variables):
        return True
    if node.op == "div":
        return free_names(node.args[1]).isdisjoint(variables) and is_polynomial(node.args[0], variables)
    is_closed = node.op in ("add", "mul", "neg") or (node.op == "pow" and node.args[1].op == "number")
    return is_closed and all(is_polynomial(arg, variables) for arg in node.args)


def difference(relation: Node) -> Node:
    left, right = relation.args
    return Node("add", (left, Node("neg", (right,))))


def linear_in(node: Node, part: Node) -> tuple[Node, Node] | None:
    """(c, d), if the node is c*part + d as it stands, with nothing multiplied out."""
    zero, one = number(0), number(1)
    if node == part:
        return one, zero
    holding = [position for position, arg in enumerate(node.args) if part in arg.walk()]
    if not holding:
        return zero, node
    if node.op in ("add", "neg"):
        lines = [linear_in(arg, part) for arg in node.args]
        found = [line for line in lines if line]
        slopes, intercepts = (tuple(line[side] for line in found) for side in (0, 1))
        return (Node(node.op, slopes), Node(node.op, intercepts)) if len(found) == len(lines) else None
    is_factor = len(holding) == 1 and (node.op == "mul" or (node.op == "div" and holding == [0]))
    line = linear_in(node.args[holding[0]], part) if is_factor else None
    if line is None:
        return None
    slope, intercept = (Node(node.op, (*node.args[: holding[0]], x, *node.args[holding[0] + 1 :])) for x in line)
    return slope, intercept


def solved_for(part: Node, node: Node, target: Node) -> Node | None:
    """A formula that, wherever it is defined, is the one real value of `part` that makes the node equal the target."""
    if node == part:
        return target
    holding = [arg for arg in node.args if part in arg.walk()]
    if node.op in ("add", "mul", "neg", "div"):
        inner = next((each for each in node.walk() if _is_wrapped(each, part)), part)
        line = linear_in(node, inner)
        if line is None or any(part in side.walk() for side in line):
            return None
        return solved_for(part, inner, Node("div", (difference(Node("=", (target, line[1]))), line[0])))
    if len(holding) != 1:
        return None
    if is_call(node, "log") and holding[0] == node.args[0] and all(map(_is_base, node.args[1:])):
        return solved_for(part, holding[0], Node("pow", (node.args[1] if node.args[1:] else name("E"), target)))
    if node.op == "pow" and _is_base(node.args[0]):
        return solved_for(part, holding[0], call("log", target, node.args[0]))
    return None


def _is_wrapped(node: Node, part: Node) -> bool:
    return node.op in ("call", "pow") and part in node.walk()


def _is_base(node: Node) -> bool:
    return node.op == "number" and node.text not in ("0", "1")


def extent(node: Node) -> float:
    """Roughly how far into a sequence a formula reaches."""
    indices = [
        part.args[0] if is_term(part) else part.args[3] for part in node.walk() if is_term(part) or is_total(part)
    ]
    parts = [part for index in indices for part in index.walk()]
    if any(part.op == "pow" and not free_names(part) for part in parts):
        return math.inf
    return max((int(part.text) for part in parts if part.op == "number"), default=0)
