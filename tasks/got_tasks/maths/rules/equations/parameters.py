"""Sets of solutions that depend on a letter, or that are spoken of as wholes."""

from collections.abc import Iterator

from got_tasks.maths.kernel.goals import FORMS, Goal, goal_of
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.syntax import relation
from got_tasks.maths.rules.equations.shapes import by_degree, equations_of
from got_tasks.maths.rules.evaluation.forms import shortest
from got_tasks.maths.rules.radicals import roots_of
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.theories.polynomials import Form, atoms, factored, parts
from got_tasks.maths.theories.roots import eliminated
from got_tools.notation import Node, call, is_call, name
from got_tools.notation.binders import free_names


def _sets(goal: Goal) -> list[Node]:
    """Those in the question that range over one name."""
    sets = (part for part in goal.question.walk() if part.op == "where" and free_names(part) <= set(goal.names))
    return [part for part in sets if part.args[0].args[0].op == "name"]


def solved_in_letters(goal: Goal, part: Node) -> tuple[Node, Form, dict[Form, list[Node]]] | None:
    """The set's equation, a polynomial that is then zero, and the roots of each of its factors."""
    opened = goal_of([*goal.givens, *part.args], "find", part.args[0].args[0], sorted(goal.letters))
    for equation in equations_of(opened)[:1]:
        [x], top = equation.unknowns, equation.top
        while blocks := [a for a in atoms(top) if a.degree and x in a.unknowns]:
            top = Form(parts(eliminated(top, max(blocks, key=len)))[0])
        factors = [factor for factor, _ in factored(top.top)[1] if x in atoms(factor)]
        return equation.given, top, {p: list(map(shortest, roots_of(by_degree(p, x), x))) for p in factors}
    return None


@rule(500, "find", *FORMS, seconds=3)
def solutions_in_a_letter(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for part in _sets(goal):
        is_open = goal.needs(part) and goal.needs(part) <= goal.letters and part.args[0].args[0].text not in goal.names
        if is_open and (solved := solved_in_letters(goal, part)):
            found = dict.fromkeys(root for roots in solved[2].values() for root in roots)
            kept = [root for root in found if solve(goal.showing(relation(root, "in", part)), 0.5)]
            yield Offer("Solving for the unknown", Substitute((relation(part, "=", Node("set", tuple(kept))),)))


@rule(560, "find", *FORMS, seconds=4)
def finding_a_coefficient(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """The other givens fix a letter of the equation that is asked about."""
    for text in sorted(frozenset().union(*map(free_names, _sets(goal))) - goal.letters)[:1]:
        proof = solve(goal.finding(call("values", name(text))))
        cases = tuple(relation(name(text), "=", value) for value in proof.claim.args) if proof else ()
        if proof and proof.claim.op == "set" and cases and set(cases).isdisjoint(goal.givens):
            yield Offer("Finding the coefficient", Cases(cases) if cases[1:] else Substitute(cases))


@rule(151, "show")
def the_same_members(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if goal.question.op == "=" and {side.op for side in goal.question.args} == {"where", "set"}:
        yield Offer("Each set within the other", By("members", goal.question.args))


@rule(115, "find", *FORMS)
def no_repeated_root(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for node in (goal.question, *goal.conditions):
        for part in (part for part in node.walk() if is_call(part, "simple") and part.args[0].op == "where"):
            if free_names(part) <= set(goal.names):
                yield Offer("No root is repeated", Substitute((relation(part, "=", part.args[0]),)))
                return


@rule(15, "show")
def simple_roots(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if goal.question.op == "=" and is_call(goal.question.args[0], "simple"):
        yield Offer("No root is repeated", By("simple", goal.question.args[0].args))
