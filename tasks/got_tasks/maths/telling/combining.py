"""Which of the givens an equation comes from, and how they are combined."""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations, permutations

import flint

from got_tasks.maths.kernel.moves.move import follows
from got_tasks.maths.kernel.syntax import functions_in
from got_tasks.maths.rules.evaluation.forms import product_of_factors
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.deriving import COMPARISONS, gap_of, in_letters, steps_between
from got_tasks.maths.telling.trees import ZERO, add, div, equation, minus, power, summands, times
from got_tasks.maths.telling.words import chain, f, listed
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.powers import binomial_expansion
from got_tasks.maths.telling.working.terms import unfolded
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.polynomials import (
    Form,
    Number,
    Rational,
    coefficients,
    lowest,
    parts,
    reciprocal,
    unknowns,
)
from got_tools.errors import CalculatorError
from got_tools.notation import Node, is_call, is_term, name
from got_tools.notation.binders import free_names, substitute


def as_a_product(w: Working, known: Sequence[Node], cases: Sequence[Node]) -> list[str]:
    """The equation of whose factors these cases are the zeros."""
    gaps = [gap_of(w, part) for case in cases for part in (case.args if case.op == "or" else [case]) if part.op == "="]
    if len(gaps) < len(cases) or not all(isinstance(gap, Form) for gap in gaps):
        return []
    for given in reversed(known):
        gap = gap_of(w, given) if given.op == "=" else None
        if isinstance(gap, Form) and not any(
            any(parts(Form(gap.top) * reciprocal(Form(parts(each or 1)[0])))[1]) for each in gaps
        ):
            product = equation(product_of_factors(Form(gap.top)), 0)
            is_written_so = given.args[1] == ZERO and given.args[0].op in ("mul", "pow")
            lines = [] if is_written_so else steps_between(w, given, product) or [f"{f(given)} comes to {f(product)}"]
            return [
                *lines,
                f"The product {f((given if is_written_so else product).args[0])} is zero only if a factor is",
            ]
    return []


def from_the_givens(
    w: Working, known: Sequence[Node], new: Node, *, is_sure: bool = False, may_square: bool = True
) -> list[str]:
    """By one of them, or by a sum of multiples of the equations."""
    comparisons = [
        given for given in known if given.op in COMPARISONS and given != new and (given.op == "=") == (new.op == "=")
    ]
    for given in reversed(comparisons):
        notes, ideas = len(w.notes), len(w.ideas)
        if w.known.needs(given) >= free_names(new) and (lines := steps_between(w, given, new, is_sure=is_sure)):
            return lines
        del w.notes[notes:], w.ideas[ideas:]
    target = gap_of(w, new) if new.op == "=" else None
    equations = [(given, gap) for given in comparisons if isinstance(gap := gap_of(w, given), Form)]
    for chosen in (*combinations(equations[-8:], 2), equations[-20:]) if isinstance(target, Form) else ():
        found = _multipliers([gap for _, gap in chosen], target or 0)
        used = [(given, multiplier) for (given, _), multiplier in zip(chosen, found, strict=False) if multiplier]
        if len(used) > 1:
            return _summed(w, [given for given, _ in used], [multiplier for _, multiplier in used], new)
    if not may_square or not isinstance(target, Form):
        return []
    givens = [given for given, _ in equations]
    return (
        _by_squaring(w, givens, new) or _by_elimination(w, givens[-4:], new) or _by_substitution(w, equations[-4:], new)
    )


def _by_elimination(w: Working, equations: Sequence[Node], new: Node) -> list[str]:
    """The terms with the unknowns that the new equation lacks cancel, in a sum of multiples of two equations."""
    for pair in combinations(equations, 2):
        with suppress(CalculatorError, Undefined):
            foreign = [[t for t in summands(minus(*e.args)) if free_names(t) - free_names(new)] for e in pair]
            ratio = w.rational(div(*(add(*each) for each in foreign))) if all(foreign) else None
            multipliers = [ratio.denominator, -ratio.numerator] if ratio else []
            total = _total(w, pair, multipliers) if ratio else None
            if total and (lines := steps_between(w, total, new)):
                return [*_summed(w, pair, multipliers, total), *lines]
    return []


def _by_substitution(w: Working, equations: Sequence[tuple[Node, Form]], new: Node) -> list[str]:
    """An unknown that the new equation lacks is isolated in one equation, and put into another."""
    for (first, gap), (second, _) in permutations(equations, 2):
        for text in sorted(free_names(first) & free_names(second) - free_names(new)):
            with suppress(CalculatorError, Undefined):
                found = coefficients(Form(gap.top), min(unknowns(w.value(name(text)))))
                value = tidy(lowest(-found.get(0, 0) * reciprocal(found[1]))) if max(found) == 1 else None
                replaced = substitute(second, {text: value}) if value else None
                if value and replaced and (lines := steps_between(w, replaced, new)):
                    w.note("", f"Isolate `{text}`, and substitute.")
                    solved = equation(name(text), value)
                    return [f"From {f(first)}, {f(solved)}. Putting this into {f(second)} gives {f(replaced)}", *lines]
    return []


def _by_squaring(w: Working, equations: Sequence[Node], new: Node) -> list[str]:
    sums = [given for given in equations if given.args[0].op == "add" and not free_names(given.args[1])][:3]
    squares = [equation(power(given.args[0], 2), w.result(power(given.args[1], 2))) for given in sums]
    lines = from_the_givens(w, [*equations, *squares], new, may_square=False) if squares else []
    used = [(given, square) for given, square in zip(sums, squares, strict=True) if f(square) in " ".join(lines)]
    w.note("", "Square the given equations." * bool(used))
    opened = [list(binomial_expansion(w, square.args[0]))[:1] for _, square in used]
    told = [
        f"Square {f(g)}: {chain([s.args[0], *terms, s.args[1]])}" for (g, s), terms in zip(used, opened, strict=True)
    ]
    waves = [part for part in new.walk() if is_call(part, "sin", "cos") and part.args[0].args]
    told += [f"Use `sin(x)^2 + cos(x)^2 = 1`, and {chain([wave, w.result(wave)])}" for wave in waves if used]
    return [*told, *lines]


def _multipliers(gaps: Sequence[Form], target: Number) -> list[int]:
    """Whole numbers that make them add up to a multiple of the target."""
    if any(any(parts(value)[1]) for value in (*gaps, target)):
        return []
    forms = [parts(value)[0] for value in (*gaps, target)]
    rows = [[form.get(monomial, 0) for form in forms] for monomial in sorted(set().union(*forms))]
    found = whole_multipliers(rows)[:-1]
    return [entry // (math.gcd(*found) or 1) for entry in found]


def whole_multipliers(rows: Sequence[Sequence[Rational]]) -> list[int]:
    """One for each column, so that every row adds up to zero. All are 0 if the last column can take no part."""
    matrix = flint.fmpq_mat([[flint.fmpq(c.numerator, c.denominator) for c in row] for row in rows])
    basis, nullity = matrix.numer_denom()[0].nullspace()
    vectors = [[int(basis[place, k]) for place in range(len(rows[0]))] for k in range(nullity)]
    found = next((vector for vector in vectors if vector[-1]), None)
    unit = math.gcd(*found) * (1 if next(filter(None, found)) > 0 else -1) if found else 1
    return [entry // unit for entry in found or [0] * len(rows[0])]


def _total(w: Working, equations: Sequence[Node], multipliers: Sequence[int]) -> Node:
    sides = (add(*(times(m, e.args[side]) for m, e in zip(multipliers, equations, strict=True))) for side in (0, 1))
    return equation(*map(w.result, sides))


def _summed(w: Working, equations: Sequence[Node], multipliers: Sequence[int], new: Node) -> list[str]:
    plain = _total(w, equations, multipliers)
    taken = [f"{f'{abs(m)} times ' * (abs(m) != 1)}{f(e)}" for m, e in zip(multipliers, equations, strict=True)]
    added = listed(text for text, m in zip(taken, multipliers, strict=True) if m > 0)
    less = listed(text for text, m in zip(taken, multipliers, strict=True) if m < 0)
    for side in (side for each in equations for side in each.args if functions_in(side) and w.result(side) != side):
        w.note(f"Here {f(equation(side, w.result(side)))}")
    w.note("", "Add or subtract multiples of the equations.")
    how = (
        f"Add {added}"
        if not less
        else f"From {'the sum of ' * (sum(m > 0 for m in multipliers) > 1)}{added} subtract {less}"
    )
    return [f"{how}: {f(plain)}" + f", so {f(new)}" * (f(plain) != f(new))]


def without_bars(w: Working, given: Node, assumed: Sequence[Node]) -> Node:
    """With each absolute value and piecewise term as it is under the assumptions."""
    world = Working(in_letters(w).goal.assuming(*assumed))

    def is_implied(condition: Node) -> bool:
        return bool(follows(world.goal, world.world.truth(condition).yes))

    def plain(node: Node) -> Node:
        if functions_in(node) and is_term(node) and (body := unfolded(w, node)):
            return plain(body) if not functions_in(body) & {node.text} else node
        node = node._replace(args=tuple(map(plain, node.args)))
        if is_call(node, "abs") and free_names(node):
            signs = [sign for sign, op in ((1, ">="), (-1, "<=")) if is_implied(Node(op, (node.args[0], ZERO)))]
            return times(signs[0], node.args[0]) if signs else node
        taken = [case.args[0] for case in node.args if is_implied(case.args[1])] if is_call(node, "cases") else []
        return taken[0] if taken else node

    return plain(given)
