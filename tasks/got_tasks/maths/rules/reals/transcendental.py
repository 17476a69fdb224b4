"""Equations and inequalities with logarithms, exponentials and angles, brought back to algebra."""

from collections.abc import Iterator

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.moves.rewrite import Restate
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import conjunction, disjunction, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.reals.models import is_about_reals
from got_tasks.maths.rules.reals.solution_sets import solved_pieces
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories import constants, elementary, monotone
from got_tasks.maths.theories.polynomials import (
    Atom,
    Form,
    Number,
    atoms,
    grouped,
    lowest,
    of,
    parts,
    quotient,
    reciprocal,
    unknowns,
)
from got_tasks.maths.theories.signs import compared
from got_tasks.maths.theories.spelling import spelled, spelled_condition
from got_tools.notation import Node, call, conjuncts, integer_value, is_call, name, number
from got_tools.notation.binders import all_names, binder_of, free_names, fresh

_FUNCTIONS = ("log", "exp", "power", "sin", "cos", "tan", "cot", "asin", "acos", "atan", "angle")
_WAVES = ("sin", "cos", "tan", "cot")
_MIRRORED = {"=": "=", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


def _is_transcendental(node: Node, functions: tuple[str, ...] = _FUNCTIONS) -> bool:
    def is_one(part: Node) -> bool:
        return (
            bool(free_names(part.args[1])) and "exp" in functions
            if part.op == "pow"
            else is_call(part, *functions) and bool(free_names(part))
        )

    return any(map(is_one, node.walk()))


def _balanced(gap: Number, op: str) -> Node:
    """`gap op 0`, with the constant on the right."""
    top = parts(gap)[0]
    constant = quotient({m: c for m, c in top.items() if not any(part.unknowns for part, _ in m)}, parts(gap)[1])
    if unknowns(Form(parts(gap)[1])):
        return relation(tidy(gap), op, number(0))
    rest = lowest(gap - constant)
    groups = list(grouped(parts(rest)[0], lambda part: bool(part.unknowns)).values())
    lead = (
        groups[0]
        if len(groups) == 1
        or (
            groups
            and all(not isinstance(lowest(c * reciprocal(groups[0])), Form) for c in groups)
            and isinstance(groups[0], Form)
        )
        else 1
    )
    op = op if constants.sign(lead) > 0 else _MIRRORED[op]
    return relation(tidy(lowest(rest * reciprocal(lead))), op, tidy(lowest(-constant * reciprocal(lead))))


@rule(390, "find", "show")
def taking_inverses(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """log u = log v says that u = v > 0, and a^u = a^v that u = v; likewise for inequalities and for angles."""
    if not is_about_reals(goal):
        return
    for given in goal.conditions:
        if given.op not in _MIRRORED or not _is_transcendental(given) or _is_transcendental(given, _WAVES):
            continue
        others = setting(other for other in goal.givens if other != given)
        gap, defined = world_of(others).value(Node("add", (given.args[0], Node("neg", given.args[1:]))))
        side = constants.signs(quotient(gap.bottom)) if isinstance(gap, Form) else set()
        found = monotone.image(Form(gap.top)) if len(side) == 1 or (side and given.op in ("=", "!=")) else None
        if found and isinstance(found[0][0], Form) and not _has_logarithms(found[0][0]):
            plain = _balanced(found[0][0] * (side.pop() or 1), given.op)
            guards = [_plainly(guard) for guard in conjuncts(spelled_condition(defined))]
            technique = (
                "Comparing exponents"
                if any(a.head == "exp" and a.unknowns for a in atoms(gap))
                else "Undoing the function"
            )
            yield Offer(technique, Restate((given,), (conjunction([plain, *guards]),)))
            return


def _has_logarithms(value: Form) -> bool:
    return any(part.head in monotone.HEADS and part.unknowns for part in atoms(value))


def _plainly(guard: Node) -> Node:
    """`-u < 0` as `u > 0`."""
    if guard.op != "<":
        return guard
    terms = guard.args[0].args if guard.args[0].op == "add" else guard.args[:1]
    turned = tuple(term.args[0] if term.op == "neg" else Node("neg", (term,)) for term in terms)
    return relation(Node("add", turned) if len(turned) > 1 else turned[0], ">", number(0))


@rule(392, "find")
def solving_for_the_angle(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Each factor is a wave whose zeros in the range are known."""
    if len(goal.names) != 1 or relation(x := name(goal.names[0]), "in", name("reals")) not in goal.givens:
        return
    waves = [given for given in goal.conditions if _is_transcendental(given, _WAVES)]
    conditions = [given for given in goal.conditions if given != relation(x, "in", name("reals"))]
    if waves and (found := solved_pieces(goal, x, conditions)) is not None:
        yield Offer("Solving for the angle", Restate(tuple(conditions), (disjunction(found),)))


@rule(394, "find")
def a_new_unknown(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """t = a^x, or t = log x, where x occurs only so."""
    statements = [*goal.conditions, goal.ranging or goal.question]
    if not is_about_reals(goal) or not any(_is_transcendental(node, ("log", "exp", "power")) for node in statements):
        return
    world = world_of(goal)
    values = [value for hypothesis in world.hypotheses for value in compared(hypothesis)]
    values += [world.value(goal.ranging)[0]] if goal.ranging and goal.ranging.op != "name" else []
    found = {part for value in values if isinstance(value, Form) for part in atoms(value) if part.unknowns}
    t = name(fresh(all_names(goal.question, *goal.givens)))
    for part in sorted(found):
        inner = [other for other in atoms(part.args[0]) if other.unknowns] if part.head in ("exp", "log") else []
        if len(inner) != 1 or inner[0].head != "name" or inner[0].kind != "real":
            continue
        x, slope = spelled(of(inner[0])), lowest(part.args[0] * reciprocal(of(inner[0])))
        relatives = [other for other in found if inner[0] in other.unknowns and other != part]
        if part.head == "exp" and not relatives and not unknowns(slope):
            base = tidy(elementary.real_exp(slope))
            new = relation(x, "=", call("log", t) if base == name("E") else call("log", t, base))
            yield Offer(
                "Substitution", Substitute((new,), (relation(t, "in", name("reals")), relation(t, ">", number(0))))
            )
        elif (
            part.head == "log"
            and slope == 1
            and set(relatives) <= {inner[0]}
            and _is_only_tested_for_sign(inner[0], values)
        ):
            bases = [
                p.args[1]
                for node in statements
                for p in node.walk()
                if is_call(p, "log") and p.args[1:] and not free_names(p.args[1])
            ]
            base = min(bases, key=lambda node: integer_value(node) or 10**9, default=name("E"))
            yield Offer(
                "Substitution",
                Substitute((relation(x, "=", Node("pow", (base, t))),), (relation(t, "in", name("reals")),)),
            )


def _is_only_tested_for_sign(x: Atom, values: list[Number]) -> bool:
    return all(len(parts(value)[0]) == 1 for value in values if isinstance(value, Form) and x in atoms(value))


@rule(30, "show")
def the_inverse_substitution(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """x = log(t, a) at t = a^x, and x = a^t at t = log(x, a)."""
    binder = binder_of(goal.question) if is_call(goal.question, "any") else None
    for link in conjuncts(goal.question.args[0]) if binder else ():
        assert binder
        t, (x, value) = binder.args[0], link.args if link.op == "=" else (link, link)
        if is_call(value, "log") and value.args[0] == t:
            yield Offer("The inverse", Witness((relation(t, "=", Node("pow", ((*value.args, name("E"))[1], x))),)))
        elif value.op == "pow" and value.args[1] == t:
            yield Offer("The inverse", Witness((relation(t, "=", call("log", x, value.args[0])),)))
