"""Which term of an equation is the one that it defines."""

import math
from collections.abc import Iterator
from dataclasses import replace

import sympy

from got_tasks.recurrence.terms.definitions import Definition
from got_tasks.recurrence.terms.ranges import Law
from got_tasks.recurrence.terms.trees import difference, free_names, linear_in, solved_for, substitute, terms_in
from got_tools.notation import Node, is_call, is_term, is_total, name, number
from got_tools.symbolic import Expr, from_sympy


class Heads:
    """`totals` are the laws that define running sums and products, by name."""

    def __init__(self, facts: list[Node], totals: dict[str, Law], *, real: bool) -> None:
        self.facts, self._totals, self.real = facts, totals, real

    def readings(self, law: Law) -> list[list[Definition]]:
        """The ways to read a law as a definition, likeliest first. One that runs both ways has two parts."""
        return [parts for head in self._heads(law) if (parts := self._definitions(law, head))]

    def _occurrences(self, node: Node) -> Iterator[Node]:
        """The terms in a node, with a running sum or product counted as its last term too."""
        if is_total(node):
            body, variable, _, high = node.args
            yield from self._occurrences(substitute(body, {variable.text: high}))
            return
        if is_term(node):
            yield node
            if (total := self._totals.get(node.text)) and len(node.args) == 1:
                yield from terms_in(self._last_summand(total, node.args[0]))
        for arg in node.args:
            yield from self._occurrences(arg)

    @staticmethod
    def _last_summand(total: Law, index: Node) -> Node:
        head, running = total.statement.args
        body, variable, _, high = running.args
        return substitute(substitute(body, {variable.text: high}), {head.args[0].text: index})

    def _heads(self, law: Law) -> list[Node]:
        """The terms that an equation might define: each sequence's furthest, and the one alone on the left first."""
        if law.statement.op != "=":
            return []
        variable, left = law.variables[0], law.statement.args[0]
        low, high = law.bounds(variable)
        direction = -1 if low == -math.inf and high < math.inf else 1
        furthest: dict[str, tuple[tuple[Expr, Expr], Node]] = {}
        for term in self._occurrences(law.statement):
            if term.args and (line := law.line(term.args[0], variable)) and line[0]:
                reach = (line[0], direction * line[1])
                if term.text not in furthest or reach > furthest[term.text][0]:
                    furthest[term.text] = (reach, term)
        heads = [term for _, term in sorted(furthest.values(), key=lambda pair: pair[0], reverse=True)]
        piecewise = any(is_call(node, "cases") for node in law.statement.walk())
        if is_term(left) and (left in heads or piecewise or len(left.args) > 1):
            return [left, *(head for head in heads if head.text != left.text)]
        return heads

    def _definitions(self, law: Law, head: Node) -> list[Definition]:
        forward = self._definition(law, head)
        if forward is None:
            return []
        variable, slope, offset = forward.slots[0]
        if not (variable and forward.steps_back and forward.span() == (-math.inf, math.inf)):
            return [forward]
        # A rule that runs both ways is read forwards above the first term mentioned, and backwards below it.
        own = [term for term in terms_in(law.statement) if term.text == head.text and forward.shift(term) is not None]
        lowest = min(own, key=lambda term: forward.shift(term) or 0)
        edge = (name(variable), from_sympy((self._anchor(head.text, law) - offset - forward.shift(lowest)) / slope))
        parts = (
            self._definition(law.where(Node(">=", edge)), head),
            self._definition(law.where(Node("<", edge)), lowest),
        )
        return [parts[0], parts[1]] if parts[0] and parts[1] and lowest != head else []

    def _definition(self, law: Law, head: Node) -> Definition | None:
        left, right = law.statement.args
        same = [term for term in self._occurrences(right) if term.text == head.text]
        if left == head and not any(_same_arguments(law, term, head) for term in same):
            return Definition.of(law, head, right)
        implicit = Definition.of(law, head, None)
        others = self._occurrences(law.statement.replace({head: number(0)}))
        if implicit is None or any(
            (shift := implicit.shift(term)) is None or shift == 0 for term in others if free_names(term)
        ):
            return implicit  # The head may be hidden in a running sum, or in another sequence's rule.
        line = linear_in(difference(law.statement), head)
        slope = line and law.static(line[0])
        if line and slope and slope.is_Rational:
            return Definition.of(law, head, Node("div", (line[1], from_sympy(-slope))))
        solution = solved_for(head, difference(law.statement), number(0)) if line or self.real else None
        return replace(implicit, solution=solution)

    def _anchor(self, sequence: str, law: Law) -> Expr:
        mentioned = (term.args[0] for fact in self.facts for term in terms_in(fact) if term.text == sequence)
        return min(
            (index for index in map(law.static, mentioned) if index is not None and index.is_Rational), default=0
        )


def _same_arguments(law: Law, first: Node, second: Node) -> bool:
    if len(first.args) != len(second.args):
        return False
    gaps = (law.static(difference(Node("=", pair))) for pair in zip(first.args, second.args, strict=True))
    return all(gap is not None and sympy.expand(gap) == 0 for gap in gaps)
