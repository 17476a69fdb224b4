"""Goals and claims about sequences as plain structures. Nothing here needs SymPy.

| Goal | Claim | The claim means |
|---|---|---|
| `GIVENS; find a(n) for n >= 1` | `a(n) = FORMULA` | The givens can all hold, and they force this formula. |
| `GIVENS; find (a(n), b(n)) for n >= 1` | `a(n) = ...; b(n) = ...` | Likewise. |
| | `impossible` | The givens contradict each other or leave a term undefined. |
| `GIVENS; show STATEMENT` | `true` | No rule breaks down, and where the givens hold, so does the statement. |
| `GIVENS; find EXPRESSION` | its value | See `moves.values`. |
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from got_tools.errors import NotationError
from got_tools.notation import (
    FUNCTIONS,
    RELATIONS,
    Node,
    call,
    conjuncts,
    integer_value,
    name,
    number,
    parse,
    parse_all,
    show,
    show_all,
)

IMPOSSIBLE = "impossible"
TRUE = "true"


class Statement(NamedTuple):
    """`body for index >= start and conditions`. One about particular terms or constants has no index."""

    body: Node
    index: str | None = None  # type: ignore[assignment]
    start: int = 0
    conditions: tuple[Node, ...] = ()

    def node(self) -> Node:
        if self.index is None:
            return self.body
        bound = Node(">=", (name(self.index), number(self.start)))
        return Node("for", (self.body, Node("and", (bound, *self.conditions)) if self.conditions else bound))


def exceptions_to(statement: Statement) -> Node:
    """The number of indices at which a statement over an index is false."""
    ranges = conjuncts(statement.node().args[1])
    return call("count", name(statement.index or ""), Node("and", (*ranges, Node("not", (statement.body,)))))


class Goal(NamedTuple):
    givens: tuple[Node, ...]
    verb: str
    question: Node

    @property
    def kind(self) -> Literal["formula", "show", "value"]:
        return "show" if self.verb == "show" else "formula" if self.question.op == "for" else "value"

    def text(self) -> str:
        """The one spelling of the goal: particular values first, then rules, then constraints."""
        return show_all((*sorted(set(self.givens), key=_place), Node("command", (self.question,), self.verb)))


class Asked(NamedTuple):
    """The question of a general term: `a(n)`, or several such terms, for `index >= start`."""

    terms: tuple[Node, ...]
    index: str  # type: ignore[assignment]
    start: int


@lru_cache(maxsize=512)
def goal_of(text: str) -> Goal:
    """Raises `NotationError`."""
    return goal_from(parse_all(text))


def goal_from(statements: tuple[Node, ...]) -> Goal:
    commands = [node for statement in statements for node in statement.walk() if node.op == "command"]
    if not statements or commands != [statements[-1]] or commands[0].text not in ("find", "show"):
        raise NotationError("a goal is its givens and then one `find` or `show`, separated by `;`")
    return Goal(statements[:-1], commands[0].text, commands[0].args[0])


def _place(given: Node) -> tuple[bool, bool, list[tuple[int, str]]]:
    body = given.args[0] if given.op == "for" else given
    pieces = [(len(piece) * piece.isdigit(), piece) for piece in re.split(r"(\d+)", show(given))]
    return given.op == "for", body.op != "=", pieces


def statement_of(node: Node) -> Statement | None:
    """None if it ranges over anything but one integer with a lower bound."""
    if node.op != "for":
        return Statement(node)
    body, conditions = node.args[0], conjuncts(node.args[1])
    bounds = {condition: bound for condition in conditions if (bound := _lower_bound(condition))}
    if not bounds or len({index for index, _ in bounds.values()}) > 1:
        return None
    index, start = max(bounds.values())
    is_integer = Node("in", (name(index), name("integers")))
    others = tuple(condition for condition in conditions if condition not in bounds and condition != is_integer)
    if any(other.op == "in" and other.args[0].op == "name" for other in others):
        return None
    return Statement(body, index, start, others)


def _lower_bound(condition: Node) -> tuple[str, int] | None:
    if condition.op not in (">=", ">", "<=", "<"):
        return None
    variable, bound = condition.args if ">" in condition.op else reversed(condition.args)
    value = integer_value(bound)
    return None if variable.op != "name" or value is None else (variable.text, value + ("=" not in condition.op))


def asked_of(goal: Goal) -> Asked:
    """Raises `NotationError` unless the goal asks for general terms."""
    statement = statement_of(_over_the_index(goal.question)) if goal.kind == "formula" else None
    if statement is None or statement.index is None or statement.conditions:
        raise NotationError("ask for a general term as in `find a(n) for n >= 1`")
    terms = statement.body.args if statement.body.op == "tuple" else (statement.body,)
    return Asked(terms, statement.index, statement.start)


def _over_the_index(question: Node) -> Node:
    """In `f(n, x) for n >= 1 and x in reals`, x is a parameter like any other."""
    body, ranges = question.args
    reals = [Node("in", (arg, name("reals"))) for arg in body.args[1:] if body.op == "call"]
    return Node("for", (body, Node("and", tuple(part for part in conjuncts(ranges) if part not in reals))))


def formulas_of(goal: Goal, claim: str) -> tuple[Node, ...]:
    """The formulas of a claim, in the order of the question. The left sides may be left out."""
    terms, parts = asked_of(goal).terms, parse_all(claim)
    parts = tuple(
        part.args[0] if part.op == "for" and part.args[1] == goal.question.args[1] else part for part in parts
    )
    if len(parts) == 1 and parts[0].op in ("tuple", "and"):
        parts = parts[0].args
    stated = {part.args[0]: part.args[1] for part in parts if part.op == "="}
    formulas = tuple(stated[term] for term in terms if term in stated) if stated else parts
    if len(formulas) != len(terms) or not all(map(_is_formula, formulas)):
        wanted = "; ".join(f"{show(term)} = <formula in {asked_of(goal).index}>" for term in terms)
        raise NotationError(f"the claim should read `{wanted}`, with no terms of a sequence on the right")
    return formulas


def _is_formula(node: Node) -> bool:
    return node.op in ("number", "name", "call", "add", "mul", "neg", "div", "pow") and not sequence_names([node])


def claim_of(goal: Goal, formulas: Iterable[Node]) -> str:
    return show_all(tuple(Node("=", pair) for pair in zip(asked_of(goal).terms, formulas, strict=True)))


def sequence_names(nodes: Iterable[Node]) -> set[str]:
    """The sequences and helper functions: all that is called and is not built in."""
    return {part.text for node in nodes for part in node.walk() if part.op == "call" and part.text not in FUNCTIONS}


def term_goal(givens: Iterable[Node], names: Iterable[str], start: int, index: str = "n") -> str:
    """The goal of finding the general terms of these sequences."""
    terms = tuple(call(sequence, name(index)) for sequence in names)
    question = Statement(terms[0] if len(terms) == 1 else Node("tuple", terms), index, start)
    return Goal(tuple(givens), "find", question.node()).text()


def show_goal(givens: Iterable[Node], statement: Node) -> str:
    return Goal(tuple(givens), "show", statement).text()


def value_of(goal: Goal, claim: str) -> str:
    """The claim of a goal that asks for a value: `a(5) = 31` is taken as `31`."""
    node = parse(claim.strip(" .`"))
    if node.op == "=" and node.args[0] == goal.question:
        node = node.args[1]
    if node.op in (*RELATIONS, "and", "or", "for", "command") or sequence_names([node]):
        raise NotationError("the claim should be just the value, worked out")
    return show(node)
