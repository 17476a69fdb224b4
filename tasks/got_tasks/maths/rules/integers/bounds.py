"""Integer unknowns that are bounded by size, so that finitely many cases are left to test."""

from collections.abc import Iterator

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.evaluate import Candidates, Evaluate
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.residues import is_limit
from got_tasks.maths.kernel.syntax import FALSE, conjunction, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.integers.unknowns import equations, is_about_integers, needs_bounds, whole_unknowns, within
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.spelling import spelled
from got_tasks.maths.theories import logic
from got_tasks.maths.theories.polynomials import atoms, coefficients, lone_atom, reciprocal
from got_tasks.maths.theories.reals import Encoding
from got_tools.notation import conjuncts, is_call, name, number

_MOST_CASES = 12
_REACHES = (4, 16, 100, 1000, 100_000)


@rule(45, "show")
def comparing_sizes(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if whole_unknowns(goal) and (goal.question == FALSE or all(map(is_limit, conjuncts(goal.question)))):
        yield Offer("Comparing sizes", By("sizes"), seconds=0.5)


def _finite_ranges(goal: Goal) -> dict[str, range]:
    found = dict(world_of(goal).bounds.finite(frozenset(whole_unknowns(goal))))
    return {text: span for text, span in found.items() if isinstance(span, range)}


def _testing_within_bounds(goal: Goal) -> Iterator[Offer]:
    ranges = _finite_ranges(goal)
    limits = [limit for text, span in ranges.items() for limit in within(text, span.start, span.stop - 1)]
    if new := [limit for limit in limits if limit not in goal.givens]:
        is_empty = world_of(goal).bounds.ranges is None
        yield Offer("Bounding the unknowns", Candidates((FALSE,) if is_empty else tuple(new)), seconds=2)
    elif needs_bounds(goal):
        yield Offer("Going through the cases", Evaluate(), seconds=2)


@rule(350, "find", "show")
def bounded_unknowns(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """With as many equations as unknowns, solving them comes first."""
    if is_about_integers(goal) and sum(given.op == "=" for given in goal.givens) < len(goal.names):
        yield from _testing_within_bounds(goal)


@rule(545, "find", "show")
def bounded_solutions(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if whole_unknowns(goal) and sum(given.op == "=" for given in goal.givens) >= len(goal.names):
        yield from _testing_within_bounds(goal)


@rule(370, "find", "show")
def eliminating_an_integer(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """A linear equation gives one unknown by the others, which may then be bounded."""
    if not is_about_integers(goal) or len(goal.names) < 2:
        return
    for equation in equations(goal):
        if all(part.head == "name" for part in atoms(equation)) and all(sum(e for _, e in m) < 2 for m in equation.top):
            divisors = {given.args[0].text for given in goal.givens if is_call(given, "divides")}
            part = min(sorted(atoms(equation)), key=lambda a: (a.args[0] in divisors, abs(equation.top[((a, 1),)])))
            by_degree = coefficients(equation, part)
            value = spelled(-by_degree.get(0, 0) * reciprocal(by_degree[1]))
            move = Substitute((relation(name(part.args[0]), "=", value),))
            if sum(given.op == "=" for given in goal.givens) < len(goal.names):
                yield Offer("Eliminating an unknown", move, seconds=2)
            return


@rule(547, "find")
def bounds_over_the_reals(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """What real arithmetic allows an integer unknown, such as by a discriminant or by squaring."""
    if not is_about_integers(goal) or goal.clauses:
        return
    world, known = world_of(goal), _finite_ranges(goal)
    givens = logic.conjunction(world.hypotheses)

    def end(text: str, side: int) -> int | None:
        def is_passed(reach: int) -> bool:
            beyond = logic.positive(world.value(name(text))[0] * side - reach)
            return str(Encoding(logic.conjunction([givens, beyond])).solver(100_000).check()) != "unsat"

        if is_passed(_REACHES[-1]):
            return None
        low, high = -_REACHES[-1], next(reach for reach in _REACHES if not is_passed(reach))
        while high - low > 1:
            middle = max((low + high) // 2, high - 2 * abs(high) - 4)
            low, high = (middle, high) if is_passed(middle) else (low, middle)
        return high * side

    for text in (text for text in goal.names if text not in known and lone_atom(world.value(name(text))[0])):
        if (high := end(text, 1)) is not None and (low := end(text, -1)) is not None:
            yield Offer("Bounding an unknown", Cases((conjunction(within(text, low, high)),)), seconds=4)
            return


@rule(548, "find")
def one_value_at_a_time(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """An unknown with few values is given each in turn, which leaves a simpler equation."""
    if not is_about_integers(goal) or (goal.ranging and is_call(goal.question, "count")):
        return
    ranges = _finite_ranges(goal)
    few = [text for text, span in ranges.items() if 0 < span.stop - span.start <= _MOST_CASES]
    if few and len(ranges) < len(goal.names):
        text = min(few, key=lambda text: len(ranges[text]))
        cases = tuple(relation(name(text), "=", number(value)) for value in ranges[text])
        move = Cases(cases) if len(cases) > 1 else Substitute(cases)
        yield Offer("Each value in turn", move, seconds=4)
