"""Moves that bring a goal into the shape on which the subjects' rules work: unknowns, conditions, and a question."""

from collections.abc import Iterator

from got_tasks.maths.kernel.claims import FINDINGS, flaw_in
from got_tasks.maths.kernel.goals import FORMS, Goal, goal_of
from got_tasks.maths.kernel.moves.rewrite import Unfold
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.syntax import clause_of, has_values, is_point, relation
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tools.notation import Node, is_call, name
from got_tools.notation.binders import bound_names, free_names

ANY_VERB = ("find", "show", *FORMS)
_ENDLESS = ("integers", "rationals", "reals", "complexes", "oo", "limit")


@rule(100, *ANY_VERB)
def putting_in_definitions(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """A name that only abbreviates. Those that the answer may hold stay."""
    equations = [relation(name(t), "=", value) for t, value in goal.definitions.items() if t not in goal.parameters]
    if equations:
        yield Offer("Putting in the definitions", Substitute(tuple(equations)), is_final=True)


@rule(110, "find")
def naming_the_members(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """{x in S : P} is the set of the values of x under P."""
    inner = goal.question.args[0] if is_call(goal.question, "least", "greatest", "count") else goal.question
    if not goal.names and (inner.op == "where" or is_call(inner, "image")):
        yield Offer("Naming the unknowns", Unfold())


@rule(120, *ANY_VERB, seconds=6)
def finding_a_part(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """A part that stands on its own, such as a set of solutions or a series, is found first."""
    statements = [goal.question, *(given for given in goal.givens if not clause_of(given) and not is_point(given))]
    for part in dict.fromkeys(part for node in statements for part in _parts(node, goal, frozenset())):
        if part == goal.question and (has_values(part) or set(goal.givens) == set(goal.defining(part))):
            continue
        proof = solve(goal.finding(part) if has_values(part) else goal_of(goal.defining(part), "find", part))
        if proof and proof.claim not in FINDINGS and proof.claim != part:
            yield Offer("A part first", Substitute((relation(part, "=", proof.claim),)), is_final=True)


@rule(690, "find", seconds=6)
def finding_all_values(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """How many values there are, or the least, can be read from their set."""
    if goal.ranging and not is_call(goal.question, "values"):
        part = goal.question.args[0]
        if (proof := solve(goal.finding(part))) and proof.claim not in FINDINGS:
            yield Offer("All the values first", Substitute((relation(part, "=", proof.claim),)))


def _parts(node: Node, goal: Goal, bound: frozenset[str]) -> Iterator[Node]:
    """The largest terms that are questions in themselves, and then those inside them."""
    is_question = node.op == "where" or is_call(
        node, "least", "greatest", "count", "values", "image", "sum", "product", "limit"
    )
    if is_question and has_values(node) and goal.finding(node).ranging:
        yield node
        return
    is_alone = not has_values(node) and not goal.needs(node) and free_names(node).isdisjoint(bound)
    if is_question and is_alone and any(part.text in _ENDLESS for part in node.walk()):
        if flaw_in(node, goal_of((), "find", node) if not goal.defining(node) else goal.finding(node)):
            yield node
        if node.op != "where" and is_call(node, "least", "greatest", "count") and node.args[0].op == "where":
            return
    for arg in () if is_call(node, "simple") else node.args:
        yield from _parts(arg, goal, bound.union(bound_names(node)))
