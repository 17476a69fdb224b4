"""`by`: an instance of a theorem, whose hypotheses are premises."""

from collections.abc import Sequence
from dataclasses import dataclass

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import (
    Move,
    Premises,
    expect,
    keeps_its_meaning,
    passed_on,
    rest_of,
    statements,
    to_show,
)
from got_tasks.maths.kernel.syntax import has_values
from got_tasks.maths.kernel.theorems.table import THEOREMS, Instance
from got_tools.notation import Node, conjuncts
from got_tools.notation.binders import free_names, replace_terms

_LISTED = ", ".join(sorted(THEOREMS))


@dataclass(frozen=True)
class By(Move):
    """`by am-gm 2*x; y`. The conclusion settles the statement; or rewrites the question, if it is an equation whose
    left side stands there; or else joins the givens."""

    verb = "by"
    theorem: str
    args: tuple[Node, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "By":
        theorem, _, args = text.strip().partition(" ")
        return cls(theorem.lower(), statements(args))

    def instance(self, goal: Goal) -> Instance:
        expect(self.theorem in THEOREMS, f"there is no theorem {self.theorem[:40]!r}; the theorems are {_LISTED}")
        return THEOREMS[self.theorem].instance(goal, *self.args)

    def premises(self, goal: Goal) -> Premises:
        keeps_its_meaning(goal)
        hypotheses, conclusion = self.instance(goal)
        expect(free_names(conclusion) <= set(goal.names), "the theorem's instance brings in a new name")
        sides = [side for each in hypotheses for side in ([each] if isinstance(each, Goal) else to_show(goal, each))]
        if goal.verb == "show" and set(conjuncts(goal.question)) <= set(conjuncts(conclusion)):
            return Premises(sides)
        left, right = conclusion.args if conclusion.op == "=" else (conclusion, conclusion)
        is_rewriting = left.args and not goal.lists_roots(left) and not goal.lists_roots(right)
        if is_rewriting and (question := replace_terms(goal.question, {left: right})) != goal.question:
            expect(not has_values(left) and not has_values(right), "values(...) must be found first")
            is_done = goal.verb == "show" and question == Node("=", (right, right))
            return Premises(sides, [] if is_done else rest_of(goal.asking(question)))
        return Premises(sides, rest_of(goal.assuming(conclusion)))

    def confirm(self, goal: Goal, claims: Sequence[Node], claim: Node) -> None:
        passed_on(goal, claims, claim)
