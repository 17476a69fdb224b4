"""An equation in one unknown."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import islice
from typing import cast

from got_tasks.maths.kernel.goals import FORMS, Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.evaluate import Evaluate
from got_tasks.maths.kernel.moves.rewrite import Compare, Restate
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.syntax import FALSE, conjunction, difference, disjunction, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.equations.shapes import (
    Equation,
    as_equation,
    by_degree,
    denominators,
    equations_of,
    is_worth_solving,
    one_of,
    primitive,
)
from got_tasks.maths.rules.evaluation.forms import product_of_factors
from got_tasks.maths.rules.radicals import roots_of
from got_tasks.maths.rules.regions import between
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.spelling import spelled, spelled_condition
from got_tasks.maths.theories import constants, elementary
from got_tasks.maths.theories.polynomials import (
    Atom,
    Form,
    Number,
    atoms,
    coefficients,
    factored,
    lowest,
    mapped,
    of,
    parts,
    reciprocal,
    symbol,
    unknowns,
    with_atom,
)
from got_tasks.maths.theories.roots import Roots, eliminated
from got_tools.limits import MAX_LISTED_DEGREE
from got_tools.notation import Node, call, conjuncts, integer_value, is_call, name, number
from got_tools.notation.binders import all_names, free_names, fresh

_VERBS = ("find", *FORMS)


def _alone(goal: Goal) -> list[Equation]:
    """Those in an unknown that has no finite list of values yet."""
    listed = {t for g in goal.conditions if _lists_values(g) for t in free_names(g)}
    found = equations_of(goal) if is_worth_solving(goal) else []
    return [e for e in found if len(e.unknowns) == 1 and e.unknowns[0].args[0] not in listed]


def _lists_values(given: Node) -> bool:
    if given.op == "or":
        return len(free_names(given)) == 1 and all(map(_lists_values, given.args))
    if given.op not in ("=", "in") or given.args[0].op != "name":
        return False
    return not free_names(given.args[1]) if given.op == "=" else is_call(given.args[1], "roots")


def _is_polynomial(equation: Equation) -> bool:
    return not equation.blocks and not any(unknowns(d) & set(equation.unknowns) for d in denominators(equation.guard))


def _cleared(equation: Equation) -> Form:
    """Multiplied by every denominator that is written, even one that cancels."""
    if _is_polynomial(equation):
        return equation.top
    below = {factor for value in denominators(equation.guard) for factor, _ in factored(parts(value)[0])[1]}
    below -= {factor for factor, _ in factored(equation.gap.bottom)[1]}
    return cast(Form, reduce(lambda a, b: a * b, below, equation.top + 0))


def linear_root(value: Form, x: Atom) -> Number | None:
    """If the value is ax + b for an a that is plainly not zero."""
    found = by_degree(value, x)
    if max(found) != 1 or any(x in unknowns(c) for c in found.values()):
        return None
    is_nonzero = constants.is_zero(found[1]) is False or (
        constants.is_real(found[1]) and 0 not in constants.signs(found[1])
    )
    root: Number | None = lowest(-found.get(0, 0) * reciprocal(found[1])) if is_nonzero else None
    return root


@rule(415, *_VERBS)
def polynomial_equation(goal: Goal, solve: Solve) -> Iterator[Offer]:
    lowest_degree = min((e._replace(gap=_cleared(e)).degree for e in _alone(goal) if not e.blocks), default=0)
    for equation in (e for e in _alone(goal) if _is_polynomial(e) and e.degree <= max(lowest_degree, 2)):
        [x], given, top = equation.unknowns, equation.given, equation.top
        guards = [] if equation.guard is True else [spelled_condition(equation.guard)]
        if (root := linear_root(top, x)) is not None:
            if (solved := relation(spelled(of(x)), "=", tidy(root))) != given:
                is_real = constants.is_real(by_degree(top, x)[1])  # Normal forms do not divide by other numbers.
                move = Restate((given,), (conjunction([solved, *guards]),), proved=not is_real)
                yield Offer("Solving a linear equation", move, is_final=is_real)
            continue
        factors = [(factor, times) for factor, times in factored(top.top)[1] if x in unknowns(factor)]
        if len(factors) > 1 or factors[0][1] > 1:
            yield from _by_factors(equation, [factor for factor, _ in factors], guards)
        yield from _irreducible(goal, equation)
        return


def _by_factors(equation: Equation, factors: list[Form], guards: list[Node]) -> Iterator[Offer]:
    """A product is zero only where a factor is."""
    [x], given = equation.unknowns, equation.given
    product = relation(product_of_factors(primitive(equation.top)), "=", number(0))
    written = given.args[0].args if given.args[0].op == "mul" else [given.args[0]] * (given.args[0].op == "pow")
    is_written_so = given.args[1] == number(0) and sum(bool(free_names(part)) for part in written) == len(factors)
    if not is_written_so and product != given:
        yield Offer("Factoring", Restate((given,), (conjunction([product, *guards]),)), is_final=True)
        return
    roots = {factor: root for factor in factors if (root := linear_root(factor, x)) is not None}
    rising = sorted(roots.values(), key=lambda root: 0 if unknowns(root) else float(constants.ball(root).real))
    linear = [relation(spelled(of(x)), "=", tidy(root)) for root in rising]
    others = [as_equation(factor) for factor in factors if factor not in roots]
    if (len(others) == 1 and not linear) or not others:
        yield Offer(
            "A zero product",
            Restate((given,), (conjunction([disjunction([*linear, *others]), *guards]),)),
            is_final=True,
        )
    else:
        yield Offer("A zero product", Cases((*[disjunction(linear)] * bool(linear), *others)))


def _irreducible(goal: Goal, equation: Equation) -> Iterator[Offer]:
    [x], top = equation.unknowns, primitive(equation.top)
    found, unknown = by_degree(top, x), spelled(of(x))
    degree = max(found)
    if degree == 2 and (
        constants.is_real(discriminant := lowest(found.get(1, 0) * found.get(1, 0) - 4 * found[2] * found.get(0, 0)))
    ):
        a, b, c = (tidy(found.get(k, 0)) for k in (2, 1, 0))
        signs = constants.signs(discriminant)
        if signs == {-1} and x.kind != "complex" and all(map(constants.is_real, found.values())):
            yield Offer("A negative discriminant", Restate((equation.given,), (FALSE,)), is_final=True)
        elif 1 not in found and not unknowns(discriminant):
            roots = elementary.quadratic_roots(found[2], 0, found.get(0, 0))
            yield Offer("Taking square roots", Cases((one_of(x, roots),)), is_final=True)
        yield Offer(
            "The quadratic formula",
            By("complex-quadratic" if signs == {-1} else "quadratic", (a, b, c, unknown)),
            is_final=not unknowns(discriminant),
        )
    if any(map(unknowns, found.values())):
        return
    yield from _substitutions(goal, found, x)
    is_listable = degree > 2 and all(constants.is_algebraic(part) for c in found.values() for part in atoms(c))
    if not is_listable and (roots := roots_of(found, x)):
        yield Offer("The quadratic formula" if 1 in found else "Taking roots", Cases((one_of(x, roots),)), seconds=2)
    if degree > 1:
        listed = relation(unknown, "in", call("roots", tidy(top), unknown))
        yield Offer("Root isolation", Restate((equation.given,), (listed,)), is_final=True)


def _substitutions(goal: Goal, found: dict[int, Number], x: Atom) -> Iterator[Offer]:
    """t = x^k for a quadratic in a power, and t = x ± 1/x where the coefficients read the same from both ends."""
    degree, t = max(found), name(fresh(all_names(goal.question, *goal.givens)))
    half, unknown, wanted = degree // 2, spelled(of(x)), None
    if degree <= 2 or degree % 2 or any(type(c) is not int for c in found.values()):
        return
    new = symbol(t.text, "complex")
    if set(found) == {0, half, degree} and half == 2:
        wanted, polynomial = (
            Node("pow", (unknown, number(half))),
            found[degree] * new * new + found[half] * new + found[0],
        )
    for side in (1, -1) if wanted is None and degree <= 8 else ():
        if all(found.get(half + k, 0) == side**k * found.get(half - k, 0) for k in range(1, half + 1)):
            sums: list[Number] = [2, new]  # x^k + (±1/x)^k in t
            for _ in range(half):
                sums.append(new * sums[-1] - sums[-2] * side)
            reciprocal_ = Node("div", (number(1), unknown))
            wanted = Node("add", (unknown, reciprocal_ if side > 0 else Node("neg", (reciprocal_,))))
            polynomial = sum((found.get(half + k, 0) * sums[k] for k in range(1, half + 1)), found.get(half, 0))
    if (
        wanted is not None
        and not any(g.op == "=" and g.args[1] == wanted for g in goal.givens)
        and (half == 2 or (len(parts(polynomial)[0]) == 2 and x.kind != "complex"))
    ):
        declared = relation(t, "in", name("complexes" if x.kind == "complex" else "reals"))
        yield Offer(
            "Substitution", Substitute((relation(t, "=", wanted),), (declared, as_equation(polynomial))), seconds=1.5
        )


@rule(414, *_VERBS)
def taking_an_odd_root(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for equation in filter(_is_polynomial, _alone(goal)[:1]):
        [x], found = equation.unknowns, by_degree(equation.top, equation.unknowns[0])
        if (
            (degree := max(found)) > 2
            and degree % 2
            and set(found) == {0, degree}
            and x.kind != "complex"
            and not unknowns(tuple(found.values()))
        ):
            root = tidy(elementary.root(lowest(-found[0] * reciprocal(found[degree])), degree))
            yield Offer("Taking a root", Cases((relation(spelled(of(x)), "=", root),)))


@rule(420, *_VERBS)
def clearing_denominators(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """The cleared equation may have roots at which a denominator is zero, so the given one stays to test them."""
    for equation in _alone(goal):
        if not equation.blocks and not _is_polynomial(equation):
            yield Offer("Clearing the denominators", Cases((as_equation(_cleared(equation)),)), is_final=True)
            return
        if equation.blocks and atoms(equation.top).isdisjoint(equation.blocks):
            yield Offer("A zero numerator", Cases((as_equation(equation.top),)))
    for given in goal.conditions if len(goal.names) == 1 else ():
        gap, guard = world_of(goal).value(difference(*given.args)) if given.op == "=" else (None, True)
        if gap and not unknowns(gap) and len(poles := denominators(guard)) == 1 and not equations_of(goal):
            yield Offer("Clearing the denominators", Cases((as_equation(poles[0]),)))


@rule(425, *_VERBS)
def removing_a_block(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Bars and pieces go by cases. A root goes by raising to a power, which may bring in false solutions."""
    yield from islice((offer for equation in _alone(goal) for offer in without_a_block(goal, equation)), 1)


def without_a_block(goal: Goal, equation: Equation) -> Iterator[Offer]:
    blocks = [block for block in equation.blocks if block in atoms(equation.top)]
    if not blocks or any(block.head not in ("root", "abs", "if") for block in blocks):
        return
    block = max(blocks, key=len)
    if block.head == "root":
        power = eliminated(equation.top, block)
        if isinstance(power, Form) and len(power.top) < 120 and (lemma := as_equation(power)) not in goal.givens:
            yield Offer(
                "Squaring" if block.degree == 2 else "Raising to a power",
                Cases((lemma,)),
                is_final=len(equation.unknowns) == 1,
            )
        return
    test = spelled_condition(block.args[0]) if block.head == "if" else relation(tidy(block.args[0]), ">=", number(0))
    branches = block.args[1:] if block.head == "if" else (block.args[0], -block.args[0])
    denied = Node("not", (test,)) if block.head == "if" else test._replace(op="<")
    values = [with_atom(equation.top, block, branch) for branch in branches]
    if len(blocks) == 1 or len(equation.unknowns) > 1 or block.head == "if":
        cases = [conjunction([where, as_equation(value)]) for where, value in zip((test, denied), values, strict=True)]
        if test not in goal.givens and denied not in goal.givens:
            yield Offer("Cases", Cases(tuple(cases)))
    elif stretches := _stretches(goal, equation, blocks):
        yield Offer("Cases for the absolute values", Cases(tuple(stretches)))


def _stretches(goal: Goal, equation: Equation, blocks: list[Atom]) -> list[Node]:
    """Between the points where something within bars is zero, the bars can be dropped."""
    [x] = equation.unknowns
    zeros = [
        linear_root(block.args[0], x) if block.head == "abs" and atoms(block.args[0]) == {x} else None
        for block in blocks
    ]
    if None in zeros:
        return []
    points = sorted({z for z in zeros if isinstance(z, int | Fraction)})
    cases = []
    for low, high in zip([None, *points], [*points, None], strict=True):
        inside = between(low, high)

        def plain(part: Atom, inside: Number = inside) -> Number:
            is_negative = part in blocks and constants.sign(mapped(part.args[0], lambda _: inside)) < 0
            return of(part) if part not in blocks else -part.args[0] if is_negative else part.args[0]

        ends = [relation(tidy(low), "<=", spelled(of(x)))] if low is not None else []
        ends += [relation(spelled(of(x)), "<", tidy(high))] if high is not None else []
        cases.append(conjunction([*ends, as_equation(mapped(equation.top, plain))]))
    return [] if any(set(conjuncts(case)[:-1]) <= set(goal.givens) for case in cases) else cases


@rule(109, "find")
def counting_without_solving(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Too many roots to list are counted by the signs of the coefficients, or by isolating them."""
    is_count = is_call(goal.question, "count") and goal.question.args[0].op == "where"
    exponents = (integer_value(part.args[1]) or 0 for part in goal.question.walk() if part.op == "pow")
    if is_count and not goal.names and max(exponents, default=0) > MAX_LISTED_DEGREE:
        yield Offer("Counting the roots", Evaluate())


@rule(412, "find")
def an_identity(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """It holds for every complex number at which it is defined."""
    x = goal.ranging
    if x and goal.names == (x.text,) and relation(x, "in", name("complexes")) in goal.givens and not equations_of(goal):
        [unknown] = atoms(world_of(goal).value(x)[0])
        poles = [pole for guard in world_of(goal).hypotheses for pole in denominators(guard)]
        roots = [root for pole in poles for root in Roots(coefficients(pole, unknown)).members()]
        excluded = conjunction(relation(x, "!=", tidy(root)) for root in roots)
        yield Offer("An identity", Compare(), Node("where", (goal.givens[0], excluded)) if roots else name("complexes"))
