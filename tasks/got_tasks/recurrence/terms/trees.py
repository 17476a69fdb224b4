"""Questions about formulas that need only their trees."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from got_tools.notation import CONSTANTS, FUNCTIONS, SETS, Node, number

TOTALS = ("sum", "product")
SEARCHES = ("least", "greatest", "count")


def is_term(node: Node) -> bool:
    """A call of a sequence or function that the givens must define."""
    return node.op == "call" and node.text not in FUNCTIONS


def is_call(node: Node, *words: str) -> bool:
    return node.op == "call" and node.text in words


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
