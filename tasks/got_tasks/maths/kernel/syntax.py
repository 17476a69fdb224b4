"""What can be told of a formula from how it is written."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from got_tools.notation import RELATIONS, Node, call, conjuncts, integer_value, is_call, is_term, name, number
from got_tools.notation.binders import binder_of, bound_names, free_names, pattern_names, substitute

TRUE, FALSE = name("True"), name("False")
#: Each holds those before it.
NUMBER_SETS = ("integers", "rationals", "reals", "complexes")
_TOTAL = frozenset({"abs", "re", "im", "conjugate", "sin", "cos", "exp", "distance", "norm", "dot", "cross", "matrix"})
_TOTAL_SETS = frozenset({"between", "union", "intersection", "difference", "cartesian"})


def conjunction(parts: Iterable[Node]) -> Node:
    flat = tuple(dict.fromkeys(part for node in parts for part in conjuncts(node) if part != TRUE))
    return Node("and", flat) if len(flat) > 1 else flat[0] if flat else TRUE


def disjunction(parts: Iterable[Node]) -> Node:
    flat = tuple(dict.fromkeys(part for node in parts for part in (node.args if node.op == "or" else [node])))
    return Node("or", flat) if len(flat) > 1 else flat[0] if flat else FALSE


def relation(left: Node, op: str, right: Node) -> Node:
    return Node(op, (left, right))


def difference(left: Node, right: Node) -> Node:
    return Node("add", (left, Node("neg", (right,))))


def gap_of(comparison: Node) -> Node:
    """The larger side less the smaller."""
    return difference(*comparison.args[:: -1 if comparison.op[0] == "<" else 1])


@lru_cache(maxsize=16_384)
def functions_in(node: Node) -> frozenset[str]:
    """The problem's own."""
    return frozenset([node.text] if is_term(node) else []).union(*map(functions_in, node.args))


@lru_cache(maxsize=16_384)
def has_values(node: Node) -> bool:
    return is_call(node, "values") or any(map(has_values, node.args))


def rational_value(node: Node) -> Fraction | None:
    """Of an integer or a fraction as written."""
    if node.op == "neg":
        inner = rational_value(node.args[0])
        return None if inner is None else -inner
    top, bottom = map(integer_value, node.args) if node.op == "div" else (integer_value(node), 1)
    return Fraction(top, bottom) if top is not None and bottom else None


def declarations(binder: Node) -> list[Node]:
    """`(x, y) in tuples({t in reals : t > 0}, 2)` as `x in reals`, `x > 0` and so on, which are true together."""
    pattern, domain = binder.args
    if pattern.op == "tuple" and is_call(domain, "tuples") and integer_value(domain.args[1]) == len(pattern.args):
        return [part for member in pattern.args for part in declarations(relation(member, "in", domain.args[0]))]
    if pattern.op == "tuple" and is_call(domain, "cartesian") and len(domain.args) == len(pattern.args):
        return [part for pair in zip(pattern.args, domain.args, strict=True) for part in declarations(Node("in", pair))]
    inner = binder_of(domain) if domain.op == "where" and pattern_names(pattern) else None
    if inner and (values := _matched(inner.args[0], pattern)):
        conditions = [part for arg in domain.args[1:] for part in conjuncts(substitute(arg, values))]
        return [*declarations(relation(pattern, "in", inner.args[1])), *conditions]
    return [binder]


def in_range(statement: Node, values: Mapping[str, Node]) -> list[Node]:
    """That these values of its names are in the range of a `for` or an `all`."""
    binder, *conditions = conjuncts(statement.args[1])
    belongs = relation(substitute(binder.args[0], values), "in", binder.args[1])
    return [belongs, *(substitute(condition, values) for condition in conditions)]


def _matched(pattern: Node, value: Node) -> dict[str, Node] | None:
    if pattern.op == "name":
        return {pattern.text: value}
    if value.op != "tuple" or len(value.args) != len(pattern.args):
        return None
    parts = list(map(_matched, pattern.args, value.args))
    return {text: node for part in parts for text, node in (part or {}).items()} if all(parts) else None


def is_total(node: Node) -> bool:
    """Whether it is defined for all values of its names. A value of the wrong kind is an error, not undefined."""
    if rational_value(node) is not None or node.op == "name":
        return True
    if node.op == "where":
        return is_total(node.args[0].args[1])
    if node.op == "div":
        return is_total(node.args[0]) and _is_positive_constant(node.args[1])
    if node.op == "pow":
        whole = integer_value(node.args[1])
        return is_total(node.args[0]) and whole is not None and whole >= 0
    if is_call(node, "tuples", "subsets"):
        return is_total(node.args[0]) and all(arg.op == "number" for arg in node.args[1:])
    plain = node.op in ("add", "mul", "neg", "tuple", "set", "and", "or", "not", "=", "!=")
    return _is_positive_constant(node) or (
        (plain or (node.op == "call" and node.text in _TOTAL | _TOTAL_SETS)) and all(map(is_total, node.args))
    )


def _is_positive_constant(node: Node) -> bool:
    if node.op in ("add", "mul", "div") or is_call(node, "sqrt"):
        return all(map(_is_positive_constant, node.args))
    return node in (name("pi"), name("E")) or (node.op == "number" and node.text != "0")


def number_set(node: Node, givens: Collection[Node]) -> int | None:
    """The place in NUMBER_SETS of a set that plainly holds the value, given the declarations."""
    if node.op == "name" and node.text not in ("pi", "E", "I"):
        domains = [given.args[1] for given in givens if given.op == "in" and given.args[0] == node]
        places = [0 if is_call(d, "between") else NUMBER_SETS.index(d.text) for d in domains if _is_number_set(d)]
        return min(places, default=None)
    if (value := rational_value(node)) is not None:
        return int(value.denominator != 1)
    if node.op == "name" or _is_positive_constant(node):
        return 3 if node.text == "I" else 2
    if node.op not in ("add", "mul", "neg", "div", "pow") or not is_total(node):
        return None
    inner = [number_set(arg, givens) for arg in node.args]
    return None if None in inner else max([int(node.op == "div"), *filter(None, inner)])


def _is_number_set(node: Node) -> bool:
    return is_call(node, "between") or (node.op == "name" and node.text in NUMBER_SETS)


def is_evident(statement: Node, givens: Collection[Node]) -> bool:
    """Whether it is true by its form and the declarations, such as `2*x in reals`, `3 > 0` or `defined(x + 1)`."""
    if is_call(statement, "defined"):
        return all(map(is_total, statement.args))
    if statement.op in ("and", "or"):
        return (all if statement.op == "and" else any)(is_evident(part, givens) for part in statement.args)
    if statement.op not in RELATIONS:
        return statement == TRUE
    left, right = statement.args
    if statement.op == "in" and left.op == "tuple" and (parts := declarations(statement)) != [statement]:
        return all(part in givens or is_evident(part, givens) for part in parts)
    if statement.op == "in":
        place = number_set(left, givens)
        return right.op == "name" and right.text in NUMBER_SETS[4 if place is None else place :]
    a, b = rational_value(left), rational_value(right)
    if a is None or b is None:
        return statement.op == "=" and left == right and is_total(left)
    return statement.op in (("=", "<=", ">=") if a == b else ("!=", "<", "<=") if a < b else ("!=", ">", ">="))


class Index(NamedTuple):
    """An argument `slope*name + offset` of a clause. With no name it is the offset alone."""

    name: str | None
    slope: Fraction
    offset: Fraction


class Clause(NamedTuple):
    """`f(indices) = value for binder and conditions`: f has the value wherever it is defined, and else is undefined."""

    function: str
    indices: tuple[Index, ...]
    value: Node
    binder: Node
    conditions: tuple[Node, ...]
    given: Node


@lru_cache(maxsize=16_384)
def clause_of(given: Node) -> Clause | None:
    binder = binder_of(given) if given.op == "for" else None
    if binder is None or given.args[0].op != "=" or not is_term(left := given.args[0].args[0]):
        return None
    indices = tuple(filter(None, map(index_of, left.args)))
    names = [index.name for index in indices if index.name]
    if len(indices) != len(left.args) or sorted(names) != sorted(bound_names(given)):
        return None
    return Clause(left.text, indices, given.args[0].args[1], binder, conjuncts(given.args[1])[1:], given)


def index_of(node: Node) -> Index | None:
    if (value := rational_value(node)) is not None:
        return Index(None, Fraction(0), value)
    if node.op == "name":
        return Index(node.text, Fraction(1), Fraction(0)) if free_names(node) else None
    parts = list(filter(None, map(index_of, node.args)))
    named = [part for part in parts if part.name]
    if len(parts) != len(node.args) or len(named) != 1:
        return None
    (text, slope, offset), others = named[0], [part.offset for part in parts if not part.name]
    if node.op == "add":
        return Index(text, slope, offset + sum(others))
    factor = Fraction(-1) if node.op == "neg" else others[0] if node.op == "mul" and len(others) == 1 else None
    if node.op == "div" and parts[0].name and others[0]:
        factor = 1 / others[0]
    return Index(text, slope * factor, offset * factor) if factor else None


def is_point(given: Node) -> bool:
    """`a(1) = 5`: a function's value at written numbers, in terms of something else."""
    if given.op != "=" or not is_term(left := given.args[0]):
        return False
    return all(rational_value(arg) is not None for arg in left.args) and left.text not in functions_in(given.args[1])


def defined(*values: Node) -> Node:
    partial = dict.fromkeys(value for value in values if not is_total(value))
    return call("defined", *partial) if partial else TRUE


def plus(node: Node, offset: int) -> Node:
    """n + 1 and 2 make n + 3."""
    if (value := rational_value(node)) is not None:
        return number(value + offset)
    summands = [part for arg in node.args for part in _summands(arg)] if node.op == "add" else [node]
    total = offset + sum(integer_value(part) or 0 for part in summands)
    kept = [part for part in summands if integer_value(part) is None] + [number(total)] * (total != 0)
    return Node("add", tuple(kept)) if len(kept) > 1 else kept[0] if kept else number(0)


def _summands(node: Node) -> tuple[Node, ...]:
    return node.args if node.op == "add" else (node,)


def with_index(node: Node, index: str, value: Node) -> Node:
    """A substitution, after which the whole numbers beside the value are added up."""

    def gathered(part: Node) -> Node:
        part = part._replace(args=tuple(map(gathered, part.args)))
        return plus(part, 0) if part.op == "add" and value in part.args and len(part.args) == 2 else part

    return gathered(substitute(node, {index: value}))
