"""Which of the givens an equation comes from, and how they are combined."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations, permutations
from typing import Any

import flint

from got_tasks.maths.kernel.syntax import functions_in
from got_tasks.maths.telling.deriving import derive
from got_tasks.maths.telling.shapes import COMPARISONS, varying
from got_tasks.maths.telling.trees import ONE, ZERO, add, at, div, equation, minus, power, times
from got_tasks.maths.telling.words import chain, f, listed
from got_tasks.maths.telling.working import Working, require, tentative
from got_tasks.maths.telling.working.powers import binomial_expansion
from got_tasks.maths.theories.polynomials import Form, Rational, parts
from got_tools.notation import Node, name
from got_tools.notation.binders import free_names


@tentative
def from_the_givens(w: Working, known: Sequence[Node], new: Node, *, is_sure: bool = False) -> bool:
    """By one of them, or by several of the equations together."""
    alike = [g for g in known if g.op in COMPARISONS and g != new and (g.op == "=") == (new.op == "=")]
    if any(derive(w, g, new, is_sure=is_sure) for g in reversed(alike) if w.known.needs(g) >= free_names(new)):
        return True
    require(new.op == "=" and isinstance(w.gap(new), Form))
    equations = [given for given in alike if isinstance(w.gap(given), Form)]
    return w.first((_by_adding, _by_squaring, _by_substitution), equations, new)


def _by_adding(w: Working, equations: Sequence[Node], new: Node) -> bool:
    for chosen in (*combinations(equations[-8:], 2), equations[-20:]):
        gaps = [parts(w.number(minus(*each.args))) for each in (*chosen, new)]
        if not any(any(bottom) for _, bottom in gaps):
            found = multipliers([top for top, _ in gaps])[:-1]
            if len(used := {given: k // math.gcd(*found) for given, k in zip(chosen, found, strict=True) if k}) > 1:
                return _summed(w, used, new)
    return False


def multipliers(vectors: Sequence[Mapping[Any, Rational]]) -> list[int]:
    """Whole numbers, by which the vectors add up to zero. All are 0 if the last can take no part."""
    rows = [[vector.get(key, 0) for vector in vectors] for key in sorted(set().union(*vectors))]
    matrix = flint.fmpq_mat([[flint.fmpq(c.numerator, c.denominator) for c in row] for row in rows])
    basis, nullity = matrix.numer_denom()[0].nullspace()
    solutions = ([int(basis[place, k]) for place in range(len(vectors))] for k in range(nullity))
    found = next((each for each in solutions if each[-1]), [0] * len(vectors))
    sign = 1 if next(filter(None, found), 1) > 0 else -1
    return [sign * entry for entry in found]


def _summed(w: Working, used: Mapping[Node, int], new: Node) -> bool:
    total = equation(*(w.result(add(*(times(k, e.args[side]) for e, k in used.items()))) for side in (0, 1)))
    for side in (side for each in used for side in each.args if functions_in(side) and w.result(side) != side):
        w.note(f"Here {f(equation(side, w.result(side)))}")
    taken = {f"{abs(k)} times " * (abs(k) != 1) + f(each): k for each, k in used.items()}
    added, less = [text for text in taken if taken[text] > 0], listed(text for text in taken if taken[text] < 0)
    how = f"From {'the sum of ' * bool(added[1:])}{listed(added)} subtract {less}" if less else f"Add {listed(added)}"
    w.hint("Add or subtract multiples of the equations.")
    return w.note(f"{how}: {f(total)}" + f", so {f(new)}" * (f(total) != f(new)))


def _by_squaring(w: Working, equations: Sequence[Node], new: Node) -> bool:
    sums = [given for given in equations if given.args[0].op == "add" and not free_names(given.args[1])][:3]
    squares = {given: equation(power(given.args[0], 2), w.result(power(given.args[1], 2))) for given in sums}
    known, trial = [*equations, *squares.values()], Working(w.goal)
    require(sums and (any(derive(trial, square, new) for square in squares.values()) or _by_adding(trial, known, new)))
    for given, square in squares.items():
        if f(square) in " ".join(trial.notes):
            opened = list(binomial_expansion(w, square.args[0]))[:1]
            w.note(f"Square {f(given)}: {chain([square.args[0], *opened, square.args[1]])}")
    for wave in (wave for wave in varying(new, "sin", "cos") if wave.args[0].args):
        w.note(f"Use `sin(x)^2 + cos(x)^2 = 1`, and {chain([wave, w.result(wave)])}")
    w.hint("Square the given equations.")
    return all(map(w.note, trial.notes))


def _by_substitution(w: Working, equations: Sequence[Node], new: Node) -> bool:
    """An unknown that the new equation lacks is isolated in one equation, and put into another."""
    for first, second in permutations(equations[-4:], 2):
        for x in map(name, sorted(free_names(first) & free_names(second) - free_names(new))):
            value = w.zero(w.fraction(minus(*first.args))[0], x)
            if value and derive(Working(w.goal), replaced := at(second, x, value), new):
                w.note(f"From {f(first)}, {f(equation(x, value))}. Putting this into {f(second)} gives {f(replaced)}")
                w.hint(f"Isolate {f(x)}, and substitute.")
                return bool(derive(w, replaced, new))
    return False


@tentative
def as_a_product(w: Working, known: Sequence[Node], cases: Sequence[Node]) -> bool:
    """The equation of whose factors these cases are the zeros."""
    zeros = [part for case in cases for part in (case.args if case.op == "or" else [case]) if part.op == "="]
    require(len(zeros) >= len(cases) and all(isinstance(w.gap(zero), Form) for zero in zeros))
    factors = [w.fraction(minus(*zero.args))[0] for zero in zeros]
    for given in (given for given in reversed(known) if given.op == "=" and isinstance(w.gap(given), Form)):
        top = w.fraction(minus(*given.args))[0]
        if all(w.fraction(div(top, factor))[1] == ONE for factor in factors):
            is_written_so = given.args[1] == ZERO and given.args[0].op in ("mul", "pow")
            product = given if is_written_so else equation(w.factored(top), 0)
            if not is_written_so and not derive(w, given, product):
                w.note(f"{f(given)} comes to {f(product)}")
            return w.note(f"The product {f(product.args[0])} is zero only if a factor is")
    return False
