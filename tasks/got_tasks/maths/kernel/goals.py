"""Goals: `givens; find V` or `givens; show P`. Nothing here calculates, so the calling process may import it.

A goal is explicit. Each free name is declared (`x in reals`) or defined (`T = 3*x`), and each `for` begins with its
binder. Its *solutions* are the values of its names, and the functions, that make every given true.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from got_tasks.maths.kernel.syntax import (
    TRUE,
    Clause,
    clause_of,
    conjunction,
    declarations,
    functions_in,
    has_values,
    is_evident,
    is_point,
)
from got_tools.errors import NotationError
from got_tools.notation import Node, call, conjuncts, is_call, is_term, name, parse_all, show_all
from got_tools.notation.binders import binder_of, bound_names, free_names, pattern_names, substitute

#: These ask for the same as `find`, in a certain form, and the answer may hold any letter.
FORMS = ("simplify", "expand", "factor")


@dataclass(frozen=True)
class Goal:
    givens: tuple[Node, ...]
    verb: str
    question: Node
    parameters: tuple[str, ...] = ()  # `in terms of`

    @cached_property
    def text(self) -> str:
        return show_all([*self.givens, Node("command", (self.question, *map(name, self.parameters)), self.verb)])

    def __str__(self) -> str:
        return self.text

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The free names, in the order of the statements that bring them in."""
        statements = (*self.givens, self.question)
        return tuple(dict.fromkeys(text for node in statements for text in sorted(free_names(node))))

    @cached_property
    def domains(self) -> Mapping[str, list[Node]]:
        """For each declared name, the givens `pattern in S` that declare it."""
        found: dict[str, list[Node]] = {}
        for given in self.givens:
            for text in pattern_names(given.args[0]) if given.op == "in" else ():
                found.setdefault(text, []).append(given)
        return found

    @cached_property
    def definitions(self) -> Mapping[str, Node]:
        """The names that are not declared, each after those that it is defined from."""
        found: dict[str, Node] = {}
        waiting = [given.args for given in self.givens if given.op == "=" and pattern_names(given.args[0])]
        while ready := [
            (left.text, right)
            for left, right in waiting
            if left.op == "name" and left.text not in self.domains and left.text not in found
            if self.needs(right) <= {*self.domains, *found}
        ]:
            found.update(reversed(ready))
        return found

    @cached_property
    def clauses(self) -> Mapping[str, list[Clause]]:
        """The rules that define each function, wherever their right sides are defined."""
        found: dict[str, list[Clause]] = {}
        for clause in filter(None, map(clause_of, self.givens)):
            found.setdefault(clause.function, []).append(clause)
        return found

    @cached_property
    def conditions(self) -> tuple[Node, ...]:
        """The givens that must simply be true: all but the clauses."""
        return tuple(given for given in self.givens if not clause_of(given))

    def defining(self, node: Node) -> tuple[Node, ...]:
        """The clauses and single values of the functions that a formula calls, directly or through others."""
        wanted, kept = functions_in(node), {}
        while more := [g for g in self.givens if g not in kept and defined_by(g) in wanted]:
            kept.update(dict.fromkeys(more))
            wanted = wanted.union(*map(functions_in, more))
        return tuple(given for given in self.givens if given in kept)

    def needs(self, node: Node) -> frozenset[str]:
        """The names on which a formula's value depends, through the functions that it calls too."""
        return free_names(node).union(*map(free_names, self.defining(node)))

    def lists_roots(self, node: Node) -> bool:
        """Whether it is `roots(...)` or a part of them. They repeat and have no order, unlike a set or a tuple."""
        if node.op == "name" and node.text in self.definitions:
            return self.lists_roots(self.definitions[node.text])
        if is_term(node):
            return any(is_call(part, "roots") for given in self.defining(node) for part in given.walk())
        return self.lists_roots(node.args[0].args[1]) if node.op == "where" else is_call(node, "roots")

    @property
    def ranging(self) -> Node | None:
        """The V of `find values(V)`, or of its least, greatest or count: such a question needs no solution to exist."""
        inner = self.question.args[0] if is_call(self.question, "least", "greatest", "count") else self.question
        return (
            inner.args[0]
            if self.verb == "find" and is_call(inner, "values") and not has_values(inner.args[0])
            else None
        )

    @property
    def letters(self) -> frozenset[str]:
        """Those that an answer may hold. In a simplification: also any that no equation ties."""
        if self.verb not in FORMS:
            return frozenset(self.parameters)
        equations = [
            g for g in self.conditions if g.op in ("=", "for", "or") and g.args[0].text not in self.definitions
        ]
        tied = frozenset().union(*map(self.needs, equations))
        return frozenset(self.names).difference(tied, self.definitions).union(self.parameters)

    # Other goals from this one

    def asking(self, question: Node) -> "Goal":
        return goal_of(self.givens, self.verb, question, self.parameters)

    def given(self, givens: Iterable[Node]) -> "Goal":
        return goal_of(givens, self.verb, self.question, self.parameters)

    def assuming(self, *conditions: Node) -> "Goal":
        return self.given([*self.givens, *conditions])

    def showing(self, *statements: Node) -> "Goal":
        return goal_of(self.givens, "show", conjunction(statements))

    def finding(self, value: Node) -> "Goal":
        return goal_of(self.givens, "find", value)

    def with_values(self, values: Mapping[str, Node]) -> "Goal":
        givens = [substitute(given, values) for given in self.givens]
        return goal_of(givens, self.verb, substitute(self.question, values), self.parameters)


def defined_by(given: Node) -> str | None:
    clause = clause_of(given)
    return clause.function if clause else given.args[0].text if is_point(given) else None


def goal_of(givens: Iterable[Node], verb: str, question: Node, parameters: Iterable[str] = ()) -> Goal:
    """In its one spelling: conjunctions and declarations are taken apart, and what says nothing is left out."""
    goal = unchecked_goal(givens, verb, question, parameters)
    if missing := [text for text in goal.names if text not in goal.domains and text not in goal.definitions]:
        raise NotationError(f"{missing[0]} is neither declared nor defined: add a given such as {missing[0]} in reals.")
    if any(map(has_values, goal.givens)):
        raise NotationError("values(...) may stand only in the question.")
    _check_binders(goal.question, frozenset())
    for given in goal.givens:
        _check_binders(given, frozenset())
    return goal


def unchecked_goal(givens: Iterable[Node], verb: str, question: Node, parameters: Iterable[str] = ()) -> Goal:
    parts = list(dict.fromkeys(part for given in givens for part in _taken_apart(given)))
    kept = [part for part in parts if part != TRUE and not is_evident(part, [g for g in parts if g != part])]
    present = free_names(question).union(*map(free_names, kept))
    return Goal(tuple(kept), verb, question, tuple(text for text in dict.fromkeys(parameters) if text in present))


def _taken_apart(given: Node) -> Iterator[Node]:
    for part in conjuncts(given):
        if part.op == "=" and part.args[0] == part.args[1]:
            yield call("defined", part.args[0])
        else:
            yield from declarations(part) if part.op == "in" else [part]


def _check_binders(node: Node, bound: frozenset[str]) -> None:
    if node.op in ("for", "where") and not binder_of(node):
        raise NotationError("A range or a set must begin with its names, as in n in integers.")
    if node.op in ("dots", "command"):
        raise NotationError("An ellipsis or a question stands inside a formula.")
    if is_call(node, "values") and free_names(node) & bound:
        raise NotationError("values(...) may not depend on a name that is bound around it.")
    binder = binder_of(node)
    for arg in node.args:
        _check_binders(arg, bound if arg == binder else bound.union(bound_names(node)))


def read_statements(text: str) -> tuple[Node, ...]:
    """With `x_1` as a name, unless x also has an index that varies."""
    statements = parse_all(text)
    if "_" not in text:
        return statements
    terms = {part for node in statements for part in node.walk() if is_term(part)}
    varying = {term.text for term in terms if [arg.op for arg in term.args] != ["number"]}
    names = {
        term: name(spelling)
        for term in terms
        if term.text not in varying and re.search(rf"\b{(spelling := f'{term.text}_{term.args[0].text}')}\b", text)
    }
    return tuple(node.replace(names) for node in statements)


@lru_cache(maxsize=4096)
def parse_goal(text: str) -> Goal:
    *givens, command = read_statements(text)
    if command.op != "command" or command.text not in ("find", "show", *FORMS):
        raise NotationError("A goal ends with its question: find, show, simplify, expand or factor.")
    return goal_of(givens, command.text, command.args[0], [arg.text for arg in command.args[1:]])
