"""Small tools for building and inspecting the trees that phrases mean."""

from collections.abc import Iterable, Iterator
from itertools import chain, count, pairwise

from got_tools.notation import CONSTANTS, RELATIONS, SETS, Node, call, conjuncts, is_call, is_term, name, number

Nodes = tuple[Node, ...]

# What an adjective or a predicate speaks of. No formula can contain it.
IT = Node("it")
DOTS = Node("dots")
ZERO, ONE, TWO = number(0), number(1), number(2)
INFINITY = name("oo")

_BINDERS = frozenset({"sum", "product", "limit", "least", "greatest", "count"})


def make(op: str, *args: Node) -> Node:
    return Node(op, args)


def joined(op: str, parts: Iterable[Node]) -> Node:
    members = tuple(parts)
    return members[0] if len(members) == 1 else Node(op, members)


def minus(left: Node, right: Node) -> Node:
    return make("add", left, make("neg", right))


def plus(node: Node, amount: int) -> Node:
    return make("add", node, number(amount)) if amount else node


def member(node: Node, where: str) -> Node:
    return make("in", node, name(where))


def leaves(remainder: Node, dividend: Node, divisor: Node) -> Node:
    return make("=", call("mod", dividend, divisor), remainder)


def provided(value: Node, condition: Node) -> Node:
    """The value, which exists only if what its phrase takes for granted is true."""
    return call("cases", make("if", value, condition))


def about(conditions: Iterable[Node], subject: Node) -> Nodes:
    """Say of the subject what the conditions say of `IT`."""
    return tuple(condition.replace({IT: subject}) for condition in conditions)


def of_each(subjects: Nodes, conditions: Nodes) -> Nodes:
    return tuple(statement for subject in subjects for statement in about(conditions, subject))


def stated_apart(statement: Node) -> Nodes:
    """The conjuncts, with `a = b = 1` as `a = 1` and `b = 1`."""
    links = conjuncts(statement)
    is_chain = all(
        before.op == after.op == "=" and before.args[1] == after.args[0] for before, after in pairwise(links)
    )
    if len(links) > 1 and is_chain and not terms_in(links[-1].args[1]):
        return tuple(make("=", link.args[0], links[-1].args[1]) for link in links)
    return links


def is_statement(node: Node) -> bool:
    return node.op in RELATIONS or node.op in ("and", "or", "not", "for") or is_call(node, "prime", "square")


def is_variable(node: Node) -> bool:
    return node.op == "name" and node.text not in CONSTANTS and node.text not in SETS


def terms_in(*nodes: Node) -> list[Node]:
    return [part for node in nodes for part in node.walk() if is_term(part)]


def bound_variable(node: Node) -> Node | None:
    """The variable of a sum, a limit, a search or a set."""
    if node.op != "where" and not (is_call(node, *_BINDERS) and len(node.args) > 1):
        return None
    variable = node.args[1] if node.text in ("sum", "product", "limit") else node.args[0]
    return variable.args[0] if variable.op == "in" else variable


def free_variables(*nodes: Node) -> list[Node]:
    """In order of first appearance."""
    return list(dict.fromkeys(chain.from_iterable(map(_free, nodes))))


def _free(node: Node) -> Iterator[Node]:
    if is_variable(node):
        yield node
    bound = bound_variable(node)
    for place, arg in enumerate(node.args):
        is_limit_of_sum = place >= 2
        yield from [variable for variable in _free(arg) if variable != bound or is_limit_of_sum]


def substitute(node: Node, values: dict[Node, Node]) -> Node:
    """Replace free variables, renaming any bound variable that would capture part of a value."""
    if node in values:
        return values[node]
    bound = bound_variable(node)
    inner = values
    if bound is not None:
        inner = {variable: value for variable, value in values.items() if variable != bound}
        if bound in free_variables(*inner.values()):
            inner[bound] = fresh_variable(node, *inner.values())
    args = [substitute(arg, inner if place < 2 else values) for place, arg in enumerate(node.args)]
    return Node(node.op, tuple(args), node.text)


def fresh_variable(*nodes: Node, letters: str = "kjmlpqrs") -> Node:
    used = {part.text for node in nodes for part in node.walk()}
    candidates = chain(letters, ("k" * length for length in count(2)))
    return name(next(letter for letter in candidates if letter not in used))
