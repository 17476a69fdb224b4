"""The last look at a goal: it must be about an algebraic equation, and within the limits."""

from got.errors import Unread
from got_tasks.maths.english.equations.degrees import has_radical_in, leading, side
from got_tasks.maths.english.equations.goals import WORDS, Goal, free_names, goal_of, outermost
from got_tasks.prose.doubt import Doubt
from got_tools.limits import MAX_DEGREE, MAX_LISTED_DEGREE
from got_tools.notation import FUNCTIONS, Node, is_call, name, show

_TRANSCENDENTAL = ("log", "exp", "sin", "cos", "tan", "cot", "asin", "acos", "atan", "acot", "factorial", "binomial")
_INTERNAL = (
    "it",
    "member",
    "rest",
    "unstated",
    "said",
    "over",
    "mention",
    "source",
    "topic",
    "dots",
    "for",
    "squarefree",
    "identity",
)


def validated(goal: Goal) -> Goal:
    nodes = goal.nodes()
    if any(node.op in _INTERNAL or (node.op == "call" and node.text not in FUNCTIONS | WORDS) for node in nodes):
        raise Unread("The parts of the text do not add up to a problem about an equation.", 0.5)
    if name("naturals") in nodes:
        raise Unread('Books differ on whether 0 is a natural number. Say "positive" or "nonnegative" integer.', 0.9)
    if goal.verb == "factor":
        _require_polynomial(goal.question)
    else:
        _require_equation(goal, nodes)
    return goal_of(goal.text())


def require_relevant_givens(goal: Goal) -> None:
    """An equation in several letters that has no bearing on the question most likely defines something."""
    linked = free_names(goal.question)
    for _ in goal.givens:
        linked = linked.union(*(names for names in map(free_names, goal.givens) if names & linked))
    for given in goal.givens:
        names = free_names(given)
        if given.op == "=" and len(names) > 1 and not names & linked and not any(outermost(given)):
            raise Doubt(f"It is not clear what {show(given)} has to do with the question.", 0.9)


def _require_polynomial(polynomial: Node) -> None:
    degrees = [leading(polynomial, name(word)) for word in free_names(polynomial)]
    if not degrees or None in degrees:
        raise Unread(f"{show(polynomial)} is not a polynomial, and only those are factored.", 0.9)
    _require_degree(max(found[0] for found in degrees if found), MAX_DEGREE)


def _require_equation(goal: Goal, nodes: list[Node]) -> None:
    sets = goal.sets()
    if any(is_call(node, "mod") and free_names(node.args[1]) for node in nodes):
        raise Unread("A remainder is understood only on division by a polynomial such as x - 3.", 0.5)
    stated = [given for given in goal.givens if given.op == "=" and free_names(given)]
    is_about_polynomial = bool(sets) or any(is_call(node, "coefficient") for node in nodes)
    if not is_about_polynomial and all(
        any(is_call(node, "mod", "gcd", "lcm") for node in given.walk()) for given in stated
    ):
        raise Unread("No equation is given.", 0.2)
    known = frozenset().union(*map(free_names, (*goal.givens, *(solutions.node() for solutions in sets))))
    if unfixed := sorted(free_names(goal.question) - known):
        raise Unread(f"Nothing is said of {unfixed[0]}.", 0.5)
    equations = [(solutions.equation, {solutions.unknown.text}) for solutions in sets]
    equations += [(given, set(goal.unknowns)) for given in goal.givens if given.op == "=" and not any(outermost(given))]
    for equation, unknowns in equations:
        for node in equation.walk():
            inside = node if is_call(node, *_TRANSCENDENTAL) else node.args[1] if node.op == "pow" else None
            if inside and free_names(inside) & unknowns:
                raise Unread(f"Only polynomial, rational and radical equations are solved, and not {show(node)}.", 0.9)
    for solutions in sets:
        if solutions.domain == "complexes" and has_radical_in(solutions.equation, solutions.unknown):
            raise Unread("Equations with radicals or absolute values are solved over the reals only.", 1.0)
        is_listed = goal.question == solutions.node() and solutions.domain in ("reals", "complexes")
        if found := leading(side(solutions.equation), solutions.unknown):
            _require_degree(found[0], MAX_LISTED_DEGREE if is_listed else MAX_DEGREE)


def _require_degree(degree: int, limit: int) -> None:
    if degree > limit:
        purpose = " to list roots" if limit == MAX_LISTED_DEGREE else ""
        raise Unread(f"The degree is {degree:,}, and the limit{purpose} is {limit:,}.", 1.0, final=True)
