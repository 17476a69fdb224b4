"""From points, functions, identities and complex numbers to equations in plain unknowns."""

from collections.abc import Iterator

from got_tasks.maths.kernel.goals import FORMS, Goal
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.moves.rewrite import Restate
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.syntax import NUMBER_SETS, TRUE, conjunction, disjunction, functions_in, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.equations.shapes import as_equation, by_degree
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.spelling import spelled_condition
from got_tasks.maths.theories import constants, elementary, logic
from got_tasks.maths.theories.logic import Condition, Formula
from got_tasks.maths.theories.polynomials import atoms, unknowns
from got_tasks.maths.theories.signs import leaves
from got_tools.errors import NotationError, Undecided
from got_tools.notation import Node, conjuncts, integer_value, is_call, name, number, show
from got_tools.notation.binders import all_names, free_names, fresh

_REALS = name("reals")
_COMPOUND = {"distance", "norm", "area", "dot", "cross", "matrix", "det", "at", "collinear", "onsegment", "sum", "mean"}
_COMPOUND |= {"all", "remainder", "quotient", "coefficient", "degree", "product", "fromdigits", "binomial", "count"}
_COMPOUND |= {"median"}
_LONG = 240


@rule(400, "find", *FORMS)
def naming_coordinates(goal: Goal, solve: Solve) -> Iterator[Offer]:
    taken, equations, declared = all_names(goal.question, *goal.givens), [], []
    for text, (given, *_) in goal.domains.items():
        pattern, domain = given.args
        if pattern.op == "name" and is_call(domain, "tuples") and 1 < (integer_value(domain.args[1]) or 0) <= 4:
            is_numeric = domain.args[0].text in NUMBER_SETS and text not in goal.parameters
            for letter in "xyzw"[: integer_value(domain.args[1])] if is_numeric else "":
                declared.append(relation(name(fresh(taken | set("tuvwkjmpqrsabcd"), letter)), "in", domain.args[0]))
                taken.add(declared[-1].args[0].text)
            coordinates = tuple(binder.args[0] for binder in declared[-(integer_value(domain.args[1]) or 0) :])
            equations += [relation(pattern, "=", Node("tuple", coordinates))] if is_numeric else []
    if equations:
        is_listable = any(binder.args[1].text == "integers" for binder in declared)
        yield Offer("Coordinates", Substitute(tuple(equations), tuple(declared)), is_final=not is_listable)


@rule(401, "find")
def real_and_imaginary_parts(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """z = a + bi, where its modulus, conjugate or parts are spoken of."""
    statements = (
        (*goal.conditions, goal.question) if goal.ranging and goal.question.text != "values" else goal.conditions
    )
    spoken = {
        t
        for node in statements
        for part in node.walk()
        if is_call(part, "abs", "conjugate", "re", "im")
        for t in free_names(part)
    }
    for z in (
        name(text)
        for text in goal.names
        if text in spoken and relation(name(text), "in", name("complexes")) in goal.givens
    ):
        is_plain = any(
            g.op == "=" and free_names(g) == {z.text} and not any(p.op == "call" for p in g.walk()) for g in goal.givens
        )
        if not is_plain and not any(part.text == "roots" for given in goal.givens for part in given.walk()):
            a = name(fresh(taken := all_names(goal.question, *goal.givens), "axu"))
            b = name(fresh({*taken, a.text}, "byv"))
            value = Node("add", (a, Node("mul", (b, name("I")))))
            move = Substitute((relation(z, "=", value),), (relation(a, "in", _REALS), relation(b, "in", _REALS)))
            yield Offer("Real and imaginary parts", move, is_final=True)
            return


@rule(402, "find", *FORMS)
def working_out_constants(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Givens that no longer have an unknown in them go, and a value that was found is put in its simplest form."""
    world, changes = world_of(goal), {}
    for given in goal.conditions if goal.names else ():
        options = given.args if given.op == "or" else ()
        if not free_names(given) and not functions_in(given) and not any(part.op == "where" for part in given.walk()):
            changes[given] = TRUE if world.truth(given).yes is True else given
        elif options and all(o.op == "=" and o.args[0].op == "name" and not goal.needs(o.args[1]) for o in options):
            changes[given] = disjunction(relation(o.args[0], "=", tidy(world.value(o.args[1])[0])) for o in options)
    if changes := {given: new for given, new in changes.items() if new != given}:
        yield Offer("Simplifying", Restate(tuple(changes), (conjunction(changes.values()),)), is_final=True)


def _is_compound(given: Node) -> bool:
    parts = list(given.walk())
    if given.op == "in" and is_call(given.args[1], "roots"):
        return not free_names(given.args[0])
    if (given.op == "in" and given.args[0].op == "name") or any(part.text == "roots" for part in parts):
        return False
    is_factored = given.op == "=" and given.args[0].op == "mul" and given.args[1] == number(0)
    is_long = len(parts) > 40 and len(show(given)) > _LONG and not is_factored
    return is_long or bool(functions_in(given)) or any(p.op in ("tuple", "for") or p.text in _COMPOUND for p in parts)


@rule(403, "find", *FORMS)
def writing_out(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Distances by Pythagoras, points by their coordinates, and identities by their coefficients."""
    plain = [given for given in goal.givens if given.op == "in" and given.args[0].op == "name"]
    plain += [
        given for given in goal.givens if given.op[0] in "<>" and {side.op for side in given.args} <= {"name", "number"}
    ]
    changes = {}
    for given in goal.conditions if goal.names else ():
        if given not in plain and (_is_compound(given) or _is_complex_in_reals(given, goal)):
            rules = [g for g in goal.defining(given) if g.op == "for"]
            try:
                found = world_of(setting([*plain, *rules])).truth(given).yes
            except (Undecided, NotationError):
                continue
            if isinstance(found, bool) or (unknowns(found) and all(_is_plain(leaf, goal) for leaf in leaves(found))):
                changes[given] = written(_squared(found))
    changes = {given: new for given, new in changes.items() if set(conjuncts(new)) != {given}}
    if changes:
        is_identity = all(given.op == "for" for given in changes)
        technique = "Comparing coefficients" if is_identity else "Writing out the conditions"
        for is_proved in (False, True):
            yield Offer(technique, Restate(tuple(changes), (conjunction(changes.values()),), is_proved), is_final=True)
    for given, new in changes.items() if len(changes) > 1 else ():
        yield Offer("Writing out a condition", Restate((given,), (new,)), is_final=True)


def _is_complex_in_reals(given: Node, goal: Goal) -> bool:
    has_complex_unknown = any(
        relation(name(text), "in", name("complexes")) in goal.givens for text in free_names(given)
    )
    return given.op in ("=", "in") and name("I") in given.walk() and bool(free_names(given)) and not has_complex_unknown


def _is_plain(leaf: Formula, goal: Goal) -> bool:
    if leaf.op not in ("zero", "negative"):
        return False
    return all(
        part.head in ("name", "if") and (part.head == "if" or part.args[0] in goal.names) for part in unknowns(leaf)
    )


def _squared(condition: Condition) -> Condition:
    """√u = c is u = c² for a c that is not negative, and a complex equation is two real ones."""
    if isinstance(condition, bool) or condition.op not in ("and", "zero"):
        return condition
    if condition.op == "and":
        return logic.conjunction(map(_squared, condition.args))
    value = condition.args[0]
    if {part for part in atoms(value) if part.kind == "complex"} <= atoms(constants.I) and not constants.is_real(value):
        sides = (elementary.real_part(value), elementary.imaginary_part(value))
        return logic.conjunction(_squared(logic.zero(side)) for side in sides)
    for root in (part for part in sorted(atoms(value)) if part.head == "root" and part.degree == 2 and part.unknowns):
        rest, times = (by_degree(value, root).get(k, 0) for k in (0, 1))
        if constants.signs(rest * times) <= {-1, 0}:
            return _squared(logic.zero(rest * rest - times * times * root.args[0]))
    return condition


def written(condition: Condition) -> Node:
    if isinstance(condition, Formula) and condition.op in ("and", "or"):
        return Node(condition.op, tuple(map(written, condition.args)))
    if isinstance(condition, Formula) and condition.op == "zero":
        return as_equation(condition.args[0])
    if (
        isinstance(condition, Formula)
        and condition.op == "negative"
        and tidy(condition.args[0]).args[:1]
        and show(tidy(condition.args[0]))[0] == "-"
    ):
        return relation(tidy(-condition.args[0]), ">", number(0))
    return spelled_condition(condition)
