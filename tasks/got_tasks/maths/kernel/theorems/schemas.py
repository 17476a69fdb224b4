"""Theorems that are formulas. The move's arguments are matched to a pattern, and put for its letters.

In a pattern such as `sum(t(k), k, a, b)`, `t(k)` is any formula in the bound name k. No other letter may hold that
name, and such a theorem binds no other, so nothing is captured. A hypothesis with `for` is about every integer k.
"""

from functools import partial

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import expect
from got_tasks.maths.kernel.syntax import conjunction, functions_in, plus, relation, with_index
from got_tasks.maths.kernel.theorems.table import THEOREMS, Instance, Theorem
from got_tools.errors import Refuted
from got_tools.notation import Node, is_term, name, parse_all
from got_tools.notation.binders import FIXED, all_names, free_names, fresh, pattern_names, substitute

_FORMS: dict[str, list[tuple[str, str, str]]] = {}


def schema(title: str, pattern: str, hypotheses: str, conclusion: str) -> None:
    """A theorem may have several forms, and the first that matches applies."""
    _FORMS.setdefault(title, []).append((pattern, hypotheses, conclusion))
    usage = ". Or ".join("{}: if {}, then {}".format(*form) for form in _FORMS[title])
    THEOREMS[title] = Theorem(title, usage, partial(_instance, title))


def _instance(title: str, goal: Goal, *args: Node) -> Instance:
    for pattern, hypotheses, conclusion in _FORMS[title]:
        wanted, values = Node("tuple", parse_all(pattern)), dict[str, Node]()
        if not _matches(wanted, Node("tuple", args), values):
            continue
        fill = partial(substitute, values=values)
        if formulas := functions_in(wanted):
            bound = pattern_names(values["k"])
            others = (value for letter, value in values.items() if letter not in (*formulas, "k"))
            expect(bound and all(free_names(value).isdisjoint(bound) for value in others), "the index is in use")
            fill = partial(_filled, values=values)
        sides = [
            for_each(goal, values["k"], *map(fill, part.args)) if part.op == "for" else fill(part)
            for part in parse_all(hypotheses)
        ]
        return Instance(sides, fill(*parse_all(conclusion)))
    raise Refuted(f"write: by {title} {THEOREMS[title].usage}")


def _matches(pattern: Node, node: Node, values: dict[str, Node]) -> bool:
    if is_term(pattern) or (pattern.op == "name" and pattern.text not in FIXED):
        return values.setdefault(pattern.text, node) == node
    is_alike = (pattern.op, pattern.text, len(pattern.args)) == (node.op, node.text, len(node.args))
    return is_alike and all(_matches(a, b, values) for a, b in zip(pattern.args, node.args, strict=True))


def _filled(node: Node, values: dict[str, Node]) -> Node:
    """Whole numbers beside the index, its ends a and b, and its stride p are added up."""
    if node.op == "name":
        return values.get(node.text, node)
    args = tuple(_filled(arg, values) for arg in node.args)
    if is_term(node):
        return values[node.text] if args[0] == values["k"] else with_index(values[node.text], values["k"].text, *args)
    if node.op == "add" and free_names(node) <= {"k", "a", "b", "p"} and not functions_in(node):
        return plus(Node("add", args), 0)
    return conjunction(args) if node.op == "and" else node._replace(args=args)


def for_each(goal: Goal, index: Node, statement: Node, limits: Node) -> Goal:
    """The goal of showing the statement for every integer within the limits."""
    expect(index.op == "name", "the index must be a name")
    k = name(fresh(all_names(statement, limits, *goal.givens), "kj")) if index.text in goal.names else index
    statement, limits = (substitute(part, {index.text: k}) for part in (statement, limits))
    return goal.assuming(relation(k, "in", name("integers")), limits).showing(statement)


def filled(text: str, **values: Node) -> list[Node]:
    return [substitute(part, values) for part in parse_all(text)]
