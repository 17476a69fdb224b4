"""Solution sets and ranges that may be intervals."""

from collections.abc import Iterator

from got_tasks.maths.kernel.claims import is_region
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.moves.rewrite import Compare, Restate
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import clause_of, conjunction, difference, disjunction, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.evaluation.forms import product_of_factors
from got_tasks.maths.rules.reals.models import is_about_reals, model, symbol_of
from got_tasks.maths.rules.reals.projecting import critical_values
from got_tasks.maths.rules.regions import pieces, region
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories import logic
from got_tasks.maths.theories.polynomials import Form, Number, atoms, symbol
from got_tasks.maths.theories.reals import is_contradictory
from got_tasks.maths.theories.values import Infinite, ascending, members, set_of
from got_tools.notation import ORDERINGS, Node, is_call, name, number
from got_tools.notation.binders import free_names, substitute

_REALS = name("reals")


def _one_unknown(goal: Goal) -> tuple[Node, list[Node]] | None:
    """The unknown of `x in reals; conditions; find values(x)`, and the conditions."""
    x = goal.ranging
    if not x or not is_call(goal.question, "values") or goal.names != (x.text,) or x.op != "name":
        return None
    declaration = relation(x, "in", _REALS)
    return (x, [given for given in goal.conditions if given != declaration]) if declaration in goal.givens else None


def _is_solved(x: Node, conditions: list[Node]) -> bool:
    return not conditions or is_region(Node("where", (relation(x, "in", _REALS), conjunction(conditions))))


def solved_pieces(goal: Goal, x: Node, conditions: list[Node]) -> list[Node] | None:
    """The signs can change only at the critical values, so one point of each stretch decides it."""
    bounds = [given for given in conditions if given.op in ORDERINGS and _is_solved(x, [given])]
    rules = [given for given in goal.givens if clause_of(given) or not free_names(given)]
    points: list[Number] = []
    for base in [setting([*rules, relation(x, "in", _REALS), *assumed]) for assumed in ([], bounds)]:
        unknown = symbol_of(base, x.text)
        assert unknown
        tests = [side for given in conditions for side in world_of(base).truth(given)]
        points += critical_values(
            logic.Formula("and", tuple(t for t in tests if isinstance(t, logic.Formula))), unknown, alone=True
        )
    closed = world_of(setting(rules))

    def holds(value: Number) -> bool:
        try:
            found = closed.truth(substitute(conjunction(conditions), {x.text: tidy(value)})).yes
        except Infinite:
            world = world_of(goal)
            found = logic.conjunction([*world.hypotheses, world.truth(relation(x, "=", tidy(value))).yes])
        return found if isinstance(found, bool) else not is_contradictory(found)

    return pieces(ascending(members(set_of(points))), holds, x)


@rule(395, "find")
def solved_form(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if (
        (found := _one_unknown(goal))
        and _is_solved(*found)
        and not all(given.op == "=" for given in found[1] or [goal.question])
    ):
        claim = region(solved_pieces(goal, *found), found[0])
        yield Offer("Reading off the solutions", Compare(), claim)
        yield Offer("Reading off the solutions", Witness((), claim))


@rule(560, "find")
def sign_chart(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Bring everything to one side and factor; the sign changes only where a factor is zero."""
    found = _one_unknown(goal)
    if not found or _is_solved(*found):
        return
    x, conditions = found
    open_ones = [given for given in conditions if not _is_solved(x, [given])]
    if len(open_ones) == 1 and (factored := _factored(goal, x, open_ones[0])):
        yield Offer("Factoring", Restate((open_ones[0],), (factored,)))
    solution = solved_pieces(goal, x, conditions)
    wanted = (disjunction(solution),) if solution is not None else (name("True"),)
    yield Offer("Sign chart", Restate(tuple(conditions), wanted))
    yield Offer("Critical values", Restate(tuple(conditions), wanted, proved=True))


def _factored(goal: Goal, x: Node, given: Node) -> Node | None:
    """A rational inequality that is not linear, with everything on the left."""
    if given.op not in ORDERINGS or (given.args[1] == number(0) and given.args[0].op != "add"):
        return None
    world = world_of(setting([relation(x, "in", _REALS), *goal.defining(given)]))
    gap = world.value(difference(*given.args))[0]
    if not isinstance(gap, Form) or any(part.head != "name" and part.unknowns for part in atoms(gap)):
        return None
    is_linear = not any(gap.bottom) and all(e == 1 for monomial in gap.top for part, e in monomial if part.unknowns)
    factored = relation(product_of_factors(gap), given.op, number(0))
    return None if is_linear or factored == given else factored


def range_of(goal: Goal, value: Node) -> list[Node] | None:
    world, y = world_of(goal), symbol("#y", "real")
    form, defined = world.value(value)
    condition = logic.conjunction([*world.hypotheses, defined, logic.zero(form - y)])
    points = critical_values(condition, min(atoms(y)))
    return pieces(points, lambda v: bool(model(*world.hypotheses, defined, logic.zero(form - v))), name("y"))


@rule(740, "find", seconds=3)
def a_range(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """The values fill intervals, whose ends are found by eliminating the unknowns."""
    if goal.ranging and is_call(goal.question, "values") and is_about_reals(goal) and not _one_unknown(goal):
        yield Offer("The range", Witness((), region(range_of(goal, goal.ranging), name("y"))))


@rule(735, "find", seconds=2)
def isolated_points(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Fewer equations than unknowns may still fix one over the reals, as when a sum of squares is zero."""
    if goal.ranging and goal.ranging.op == "tuple" and is_about_reals(goal):
        found = range_of(goal, goal.ranging.args[0]) or []
        cases = tuple(relation(goal.ranging.args[0], "=", piece.args[1]) for piece in found if piece.op == "=")
        if cases and len(cases) == len(found) and set(cases).isdisjoint(goal.givens):
            yield Offer("The values of one unknown", Cases(cases) if cases[1:] else Substitute(cases), seconds=2)
