"""Several unknowns: substitution, elimination, factors, and resultants where nothing simpler serves."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

import flint

from got_tasks.maths.kernel.goals import FORMS, Goal
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.combine import Combine
from got_tasks.maths.kernel.moves.move import follows
from got_tasks.maths.kernel.moves.rewrite import Restate
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.syntax import conjunction, difference, has_values, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.equations.one_unknown import linear_root, without_a_block
from got_tasks.maths.rules.equations.shapes import Equation, as_equation, by_degree, equations_of, is_worth_solving
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.spelling import spelled, spelled_condition
from got_tasks.maths.theories import logic
from got_tasks.maths.theories.polynomials import (
    Atom,
    Form,
    Monomial,
    Number,
    Rational,
    atoms,
    factored,
    in_flint,
    lowest,
    of,
    parts,
    reciprocal,
    unknowns,
)
from got_tools.notation import Node, conjuncts, is_call, number
from got_tools.notation.binders import free_names

_VERBS = ("find", *FORMS)


def multipliers(target: Number, values: Sequence[Number]) -> list[Rational] | None:
    """Rationals by which the polynomials add up to the target."""
    columns = [parts(value)[0] for value in (*values, target)]
    monomials = list({monomial for column in columns for monomial in column})
    reduced, rank = _matrix([[column.get(monomial, 0) for column in columns] for monomial in monomials]).rref()
    found: list[Rational] = [0] * len(values)
    for row in reduced.tolist()[:rank]:
        if (pivot := next(k for k, entry in enumerate(row) if entry)) == len(values):
            return None
        found[pivot] = lowest(Fraction(int(row[-1].p), int(row[-1].q)))
    return found


def _matrix(rows: list[list[Rational]]) -> flint.fmpq_mat:
    return flint.fmpq_mat([[flint.fmpq(c.numerator, c.denominator) for c in row] for row in rows])


@rule(19, "show", seconds=0.3)
def adding_equations(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """The statement is a sum of multiples of several givens."""
    if goal.question.op != "=" or sum(given.op == "=" for given in goal.givens) < 2 or has_values(goal.question):
        return
    known = [equation for equation in equations_of(goal) if not any(equation.gap.bottom)]
    target = world_of(goal).value(difference(*goal.question.args))[0]
    found = multipliers(target, [e.gap for e in known]) if isinstance(target, Form) and not any(target.bottom) else None
    if len(terms := [(number(m), e.given) for m, e in zip(found or [], known, strict=False) if m]) > 1:
        yield Offer("Adding the equations", Combine(tuple(terms)))


@rule(405, "find", seconds=6)
def solving_first(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """With as many equations as unknowns, the least, the greatest or the number of values is read from their list."""
    if (
        goal.ranging
        and not is_call(goal.question, "values")
        and goal.names
        and any(g.op in ("=", "or") for g in goal.givens)
    ):
        part = goal.question.args[0]
        is_determined = len(equations_of(goal)) + sum(g.op in ("or", "for") for g in goal.conditions) >= len(goal.names)
        if is_determined and (proof := solve(goal.finding(part))) and proof.claim.op == "set":
            yield Offer("All the values first", Substitute((relation(part, "=", proof.claim),)), is_final=True)


@rule(410, *_VERBS)
def substituting(goal: Goal, solve: Solve) -> Iterator[Offer]:
    solved: dict[str, Node] = {}
    for given in goal.conditions:
        for left, right in (given.args, given.args[::-1]) if given.op == "=" else ():
            is_free = left.op == "name" and left.text in goal.names and left.text not in (*goal.letters, *solved)
            if (
                is_free
                and not any(is_call(p, "roots", "floor", "ceil") for p in right.walk())
                and not goal.needs(right) & {left.text, *solved}
            ):
                is_block = bool(free_names(right) - goal.letters) and any(
                    left.text in free_names(e.given) and len(e.unknowns) == 1 for e in equations_of(goal)
                )
                if (
                    not is_block
                    and not _names_a_block(goal, left)
                    and (not free_names(right) or (not solved and is_worth_solving(goal)))
                ):
                    solved[left.text] = relation(left, "=", right)
    if solved:
        yield Offer("Substituting", Substitute(tuple(solved.values())), is_final=True)


def _names_a_block(goal: Goal, unknown: Node) -> bool:
    """t = x + 1/x stays until t has a single value."""
    listing = [
        g for g in goal.conditions if free_names(g) == {unknown.text} and (g.op == "or" or is_call(g.args[-1], "roots"))
    ]
    return bool(listing) and not any(
        g.op == "=" and g.args[0] == unknown and not free_names(g.args[1]) for g in goal.conditions
    )


@rule(428, *_VERBS)
def each_value_in_turn(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for given in goal.conditions if len(goal.names) > 1 or goal.letters or len(goal.conditions) > 1 else ():
        has_equations = (
            given.op == "or"
            and bool(free_names(given))
            and all(any(part.op == "=" for part in arg.walk()) for arg in given.args)
        )
        if has_equations and not any(set(conjuncts(arg)) <= set(goal.givens) for arg in given.args):
            yield Offer(
                "Each case in turn", Cases(given.args), is_final=not goal.ranging or is_call(goal.question, "values")
            )
            return


@rule(430, *_VERBS)
def eliminating(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Multiples of the equations add up to one with a single unknown, or of lower degree than any."""
    known = [e for e in equations_of(goal) if e.guard is True and not e.blocks] if is_worth_solving(goal) else []
    if len(known) < 2 or len(known[0].unknowns) == 1:
        return
    solved_for = {part for equation in known for part in equation.unknowns}

    def weight(monomial: Monomial) -> tuple[int, Monomial]:
        held = tuple(pair for pair in monomial if pair[0] in solved_for)
        return sum(exponent for _, exponent in held), held

    monomials = sorted({monomial for e in known for monomial in e.gap.top}, key=weight, reverse=True)
    reduced, rank = _matrix([[e.gap.top.get(monomial, 0) for monomial in monomials] for e in known]).rref()
    for row in reversed(reduced.tolist()[:rank]):
        value = Form({m: lowest(Fraction(int(c.p), int(c.q))) for m, c in zip(monomials, row, strict=True) if c})
        degree, held = max(weight(m)[0] for m in value.top), atoms(value) & solved_for
        if len(held) <= 1 or degree < min(equation.degree for equation in known):
            scale = math.lcm(*(m.denominator for m in multipliers(value, [e.gap for e in known]) or [1]))
            lemma = as_equation(value) if degree != 1 or len(held) > 1 else _scaled(value * scale)
            if lemma not in goal.givens:
                yield Offer("Elimination", Cases((lemma,)), is_final=True)
            return


def _scaled(value: Number) -> Node:
    """As the multiples give it, before dividing."""
    constant = parts(value)[0].get((), 0)
    return relation(tidy(value - constant), "=", number(-constant))


@rule(435, *_VERBS)
def isolating(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """One equation gives an unknown in terms of the others."""
    found = [
        (equation, x, root)
        for equation in (equations_of(goal) if is_worth_solving(goal) else [])
        for x in equation.unknowns
        if len(equation.unknowns) > 1 and (x.kind != "integer" or all(a.kind == "integer" for a in equation.unknowns))
        if (root := linear_root(equation.top, x)) is not None
    ]
    for equation, x, root in sorted(
        found, key=lambda f: (bool(f[0].blocks), any(parts(f[2])[1]), f[0].degree, len(parts(f[2])[0]))
    )[:1]:
        solved = relation(spelled(of(x)), "=", tidy(root))
        guards = [] if equation.guard is True else [spelled_condition(equation.guard)]
        if solved != equation.given:
            yield Offer(
                "Isolating an unknown", Restate((equation.given,), (conjunction([solved, *guards]),)), is_final=True
            )
        yield Offer("Substituting", Substitute((solved,)), is_final=True)


@rule(440, *_VERBS)
def a_factor_is_zero(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for equation in equations_of(goal) if is_worth_solving(goal) else ():
        factors = (
            [(f, times) for f, times in factored(equation.gap.top)[1] if unknowns(f)]
            if len(equation.unknowns) > 1
            else []
        )
        cases = [as_equation(factor) for factor, _ in factors if logic.zero(factor) is not False]
        if sum(times for _, times in factors) > 1 and cases and not set(cases) & set(goal.givens):
            possible = [c for c in cases if not follows(goal, world_of(goal).truth(c).no)] or cases
            if not _is_settled(goal, possible):
                yield Offer("A zero product", Cases(tuple(possible)), seconds=2)
                return


def _is_settled(goal: Goal, cases: list[Node]) -> bool:
    return any(world_of(goal).truth(case).yes in world_of(goal).hypotheses for case in cases)


@rule(445, *_VERBS)
def dividing(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """xy = 6 gives x = 6/y, since y is not zero."""
    for equation in equations_of(goal) if is_worth_solving(goal) and len(equations_of(goal)) > 1 else ():
        for x in equation.unknowns if len(equation.unknowns) > 1 and not equation.blocks else ():
            found = by_degree(equation.top, x)
            if set(found) == {0, 1} and x.kind != "integer" and len(equation.gap.top) < 12:
                is_nonzero = not unknowns(found[0]) or follows(goal, logic.negation(logic.zero(found[1])))
                if is_nonzero:
                    solved = relation(spelled(of(x)), "=", tidy(lowest(-found[0] * reciprocal(found[1]))))
                    yield Offer("Substituting", Substitute((solved,)), seconds=1.5)
                    return


@rule(450, *_VERBS)
def removing_blocks(goal: Goal, solve: Solve) -> Iterator[Offer]:
    known = equations_of(goal) if is_worth_solving(goal) else []
    if sum(bool(equation.blocks) for equation in known) == 1 and len(known) >= len(goal.names) == 2:
        for equation in known:
            yield from (offer._replace(seconds=1.5) for offer in without_a_block(goal, equation))


@rule(460, *_VERBS, seconds=1)
def a_resultant(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Eliminating all unknowns but one leaves a polynomial that it must satisfy."""
    known = [e for e in equations_of(goal) if not e.blocks] if is_worth_solving(goal) else []
    held = sorted({part for equation in known for part in equation.unknowns})
    done = {e.unknowns[0] for e in known if len(e.unknowns) == 1}
    done |= {
        x
        for x in held
        for g in goal.conditions
        if g.op == "in" and g.args[0].text == x.args[0] and is_call(g.args[1], "roots")
    }
    if not 2 <= len(held) <= min(len(known) + len(done), 4) or goal.letters or done == set(held):
        return
    for kept in (x for x in held if x not in done):
        if value := _only_in(kept, known, held):
            yield Offer("Eliminating the other unknowns", Cases((as_equation(value),)), seconds=3)
            return


def _only_in(kept: Atom, known: list[Equation], held: list[Atom]) -> Form | None:
    variables = sorted({part for equation in known for part in atoms(equation.top)})
    polynomials, back = in_flint([equation.gap.top for equation in known])
    for place in (variables.index(x) for x in held if x != kept and x in variables):
        having = sorted((p for p in polynomials if p.degrees()[place] > 0), key=lambda p: (p.degrees()[place], len(p)))
        polynomials = [p for p in polynomials if p.degrees()[place] <= 0]
        for other in having[1:]:
            if (
                other.total_degree() * having[0].total_degree() <= 64
                and (result := having[0].resultant(other, place)) != 0
            ):
                polynomials.append(math.prod(factor for factor, _ in result.factor()[1]) * result.context().constant(1))
    found = [Form(back(p)) for p in sorted(polynomials, key=lambda p: p.total_degree()) if p != 0]
    return next((value for value in found if kept in atoms(value)), None)
