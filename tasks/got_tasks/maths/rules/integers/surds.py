"""Integer unknowns that are matched against a fraction or a surd."""

from collections.abc import Iterator
from fractions import Fraction

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.syntax import relation
from got_tasks.maths.kernel.theorems.integers import like_terms
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.integers.unknowns import equations, is_about_integers
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.tidying import simplest
from got_tasks.maths.spelling import spelled
from got_tasks.maths.theories import integers
from got_tasks.maths.theories.polynomials import Form, atoms, grouped, parts, raised, unknowns
from got_tools.notation import Node, is_call, number
from got_tools.notation.binders import free_names


def _matches(goal: Goal) -> Iterator[tuple[Node, Node]]:
    """Equations between a form in the unknowns and a constant."""
    for given in goal.givens if is_about_integers(goal) else ():
        for form, known in (given.args, given.args[::-1]) if given.op == "=" else ():
            if free_names(form) and not goal.needs(known):
                yield form, known


@rule(325, "find", "show")
def matching_surds(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """a + b√c = p + q√r, with rational numbers and √r irrational, needs a = p and b²c = q²r."""
    world = world_of(goal)
    for form, known in _matches(goal):
        if not any(is_call(part, "sqrt") for part in form.walk()):
            continue
        value, target = world.value(form)[0], simplest(world.value(known)[0])
        roots = [part for part in atoms(value) if part.head == "root" and part.degree == 2]
        if len(roots) != 1 or not isinstance(target, Form) or roots[0] in atoms(Form(parts(value)[1])):
            continue
        p, q, r, d = (integers.surd(target, place) for place in (1, 2, 3, 4))
        by_degree = {
            len(key): c * raised(Form(value.bottom), -1) if any(value.bottom) else c
            for key, c in grouped(value.top, roots[0].__eq__).items()
        }
        a, b, c = (spelled(part) for part in (by_degree.get(0, 0), by_degree[1], roots[0].args[0]))
        args = (a, b, c, number(Fraction(p, d)), number(Fraction(q, d)), number(r))
        if relation(Node("mul", (b, args[4])), ">", number(0)) not in goal.givens and unknowns(value):
            yield Offer("Matching the surds", By("surds", args), seconds=3)


@rule(324, "find", "show")
def comparing_like_terms(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """a + b√2 + cπ, with rational a, b and c, fixes all three."""
    has_rationals = any(given.op == "in" and given.args[1].text == "rationals" for given in goal.givens)
    for given in goal.givens if has_rationals or is_about_integers(goal) else ():
        if given.op == "=" and free_names(given) and any(p.text in ("sqrt", "root", "pi") for p in given.walk()):
            compared = [relation(spelled(multiple), "=", number(0)) for multiple in like_terms(goal, given)]
            if len(compared) > 1 and not set(compared) <= set(goal.givens):
                yield Offer("Comparing like terms", By("like-terms", (given, *compared)), seconds=3)


@rule(327, "find")
def lowest_terms(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Coprime unknowns in a known ratio are that ratio in lowest terms."""
    for given in goal.givens if is_about_integers(goal) else ():
        if given.op != "=" or not is_call(given.args[0], "gcd") or given.args[1] != number(1):
            continue
        pair = given.args[0].args
        a, b = (world_of(goal).value(unknown)[0] for unknown in pair)
        for equation in equations(goal):
            if isinstance(a, Form) and isinstance(b, Form) and set(equation.top) == {*a.top, *b.top}:
                ratio = -Fraction(equation.top[max(b.top)]) / equation.top[max(a.top)]
                if relation(pair[0], "=", number(ratio.numerator)) not in goal.givens:
                    yield Offer(
                        "Lowest terms", By("lowest-terms", (*pair, *map(number, ratio.as_integer_ratio()))), seconds=2
                    )
