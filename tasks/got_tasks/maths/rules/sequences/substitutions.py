"""New sequences that obey a simpler rule: b(n) = a(n)/n, 1/a(n), log(a(n)), a(n + 1) - a(n) and their like."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from got_tasks.maths.kernel.goals import goal_of
from got_tasks.maths.kernel.syntax import plus, relation, with_index
from got_tasks.maths.rules.rule import Solve
from got_tasks.maths.rules.sequences.linear import far_frame, first_order, linear_parts
from got_tasks.maths.rules.sequences.recurrence import Recurrence, Solution
from got_tasks.maths.rules.sums.differences import antiquotient
from got_tasks.maths.rules.sums.frame import Frame, filled, from_start, over, roots_in
from got_tasks.maths.rules.sums.neatness import added, times
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.spelling import spelled
from got_tasks.maths.theories import constants, integers
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.polynomials import Form, Number, atoms, coefficients, of, parts, unknowns
from got_tools.errors import CalculatorError
from got_tools.notation import Node, name, number
from got_tools.notation.binders import all_names, free_names, fresh, replace_terms, substitute

_HOLE = name("#")


class Change(NamedTuple):
    """b(n) from a(n), and a(n) from b(n), each with a hole for the other."""

    technique: str
    forward: Node
    back: Node
    is_positive: bool = False


def _change(technique: str, forward: str, back: str, *, is_positive: bool = False, **values: Node | Number) -> Change:
    return Change(technique, filled(forward, x=_HOLE, **values), filled(back, x=_HOLE, **values), is_positive)


def _less(value: Number) -> Node:
    return added([_HOLE, spelled(-value)])


def _difficulty(rule: Recurrence, step: Number) -> int:
    if found := linear_parts(rule, step):
        return 0 if found[1] == 0 or found[0] == [1] else 1
    if any(part.head != "name" and part.unknowns & set(rule.unknowns) for part in atoms(step)):
        return 5
    return 2 if all(len(part) == 1 for part in parts(step)) else 4 if rule.frame.moves(step) else 3


def _changes(rule: Recurrence) -> Iterator[Change]:
    frame, step, x = rule.frame, rule.step, rule.unknowns[0]
    if found := linear_parts(rule, step):
        yield from _linear_changes(rule, *found)
        return
    yield _change("Taking reciprocals", "1/x", "1/x")
    yield _change("Squaring", "x^2", "sqrt(x)", is_positive=True)
    yield _change("Cubing", "x^3", "root(x, 3)")
    for root in (part for part in sorted(atoms(step)) if part.head == "root" and part.degree == 2):
        if x in root.unknowns and (line := linear_parts(rule, root.args[0])) and rule.order == 1:
            values = {"p": line[0][0], "q": line[1], "r": spelled(of(root)).replace({rule.letters[0]: _HOLE})}
            yield _change("Naming the root", "r", "(x^2 - q)/p", is_positive=True, **values)
    if rule.order == 1 and _difficulty(rule, step) == 3:
        points = list(dict.fromkeys(filter(constants.is_real, roots_in(step - of(x), x))))
        for point in points:
            yield _change("Completing the power", "d", "x + p", d=_less(point), p=point)
            yield _change("The fixed point", "1/d", "p + 1/x", d=_less(point), p=point)
        for p, q in ((p, q) for p in points for q in points if constants.sign(p - q) < 0):
            top = added([times(spelled(q), _HOLE) if q != 0 else number(0), spelled(-p)])
            yield _change("The fixed points", "d/e", "t/(x - 1)", d=_less(p), e=_less(q), t=top)
    for scale in (frame.n, frame.n + 1) if frame.moves(step) else ():
        yield _change("Rescaling", "x/s", "s*x", s=scale)
        yield _change("Rescaling", "s*x", "x/s", s=scale)
    sizes = [c for value in (step, *map(frame.value, rule.initial)) for part in parts(value) for c in part.values()]
    base = min((p for c in sizes for p in integers.factorisation(c.numerator * c.denominator)), default=2)
    yield _change("Taking logarithms", "log(x, c)", "c^x", is_positive=True, c=base)


def _linear_changes(rule: Recurrence, weights: list[Number], rest: Number) -> Iterator[Change]:
    if rule.order > 1 or rest == 0 or weights[0] == 1:
        return
    if not any(map(rule.frame.moves, (*weights, rest))):
        point = over(rest, 1 - weights[0])
        yield _change("The fixed point", "d", "x + p", d=_less(point), p=point)
    elif (factor := antiquotient(far := far_frame(rule), far.value(spelled(weights[0])))) is not None:
        scale = far.tree(factor)
        yield Change("Summing factor", times(_HOLE, far.tree(over(1, factor))), times(scale, _HOLE))


def _new_rule(rule: Recurrence, frame: Frame, step: Number, initial: list[Node]) -> Recurrence:
    new = replace(
        rule, function=fresh(all_names(*rule.background, *rule.givens), _after(rule.function)), initial=tuple(initial)
    )
    terms = {letter: new.term(i) for i, letter in enumerate(rule.letters)}
    step = rule.frame.value(spelled(step)) if frame is not rule.frame else step
    if found := linear_parts(rule, step):
        multiples = [times(rule.frame.tree(c), new.term(i)) for i, c in enumerate(found[0]) if c != 0]
        return replace(new, body=added([*reversed(multiples), rule.frame.tree(found[1])]))
    return replace(new, body=replace_terms(rule.frame.tree(step), terms))


def _after(function: str) -> str:
    return "bcdghuvw".partition(function)[2] or "bcdghuvw"


def general_term(rule: Recurrence, solve: Solve) -> Node | None:
    givens = [*rule.givens, *rule.background, *from_start(rule.index, rule.start)]
    letters = sorted(frozenset().union(*map(free_names, givens)))
    proof = solve(goal_of(givens, "find", rule.term(0), letters))
    return proof.claim if proof and proof.claim.text not in ("undefined", "impossible", "ambiguous") else None


def _at(rule: Recurrence, formula: Node, index: Node, value: Node) -> Node:
    return with_index(formula, rule.index, index).replace({_HOLE: value})


def by_a_change(rule: Recurrence, solve: Solve) -> Iterator[Solution]:
    n = name(rule.index)
    for technique, forward, back, is_positive in _changes(rule):
        new = None
        with suppress(CalculatorError, Undefined):
            frame = rule.frame_with(*(relation(x, ">", number(0)) for x in rule.letters)) if is_positive else rule.frame
            following = rule.with_terms([_at(rule, back, plus(n, i), x) for i, x in enumerate(rule.letters)])
            step = frame.value(_at(rule, forward, plus(n, rule.order), following))
            if _difficulty(rule, rule.frame.value(spelled(step))) < _difficulty(rule, rule.step):
                firsts = [_at(rule, forward, number(rule.start + i), v) for i, v in enumerate(rule.initial)]
                new = _new_rule(rule, frame, step, [tidy(frame.value(first)) for first in firsts])
        if new and (found := general_term(new, solve)):
            formula = times(back.args[0], found) if back.op == "mul" else back.replace({_HOLE: found})
            equation = relation(new.term(0), "=", forward.replace({_HOLE: rule.term(0)}))
            yield Solution(technique, rule.frame.tidied(formula), equation, new.givens)


def by_neighbours(rule: Recurrence, solve: Solve) -> Iterator[Solution]:
    """The ratio or a difference of neighbours may obey a rule of lower order."""
    n, frame = name(rule.index), rule.frame
    multiples = [1, frame.n, frame.n + 1, frame.n + 2, frame.n - 1, 2, -1, 3, -2, -frame.n, -frame.n - 1]
    pairs = [("Ratios of neighbours", "y/x", "y*x", 1), ("Products of neighbours", "y*x", "y/x", 1)]
    pairs += [("Reducing the order", "y + d", "y + e", c) for c in multiples]  # type: ignore[misc]
    for technique, forward, back, c in pairs if rule.order > 1 else ():

        def joined(text: str, index: Node, x: Node, y: Node, c: Number = c) -> Node:
            d, e = (times(with_index(spelled(side * c), rule.index, index), x) for side in (-1, 1))
            return filled(text, x=x, y=y, d=d, e=e)

        terms = [rule.letters[-1]]  # The other letters stand for the new sequence.
        for i in range(rule.order - 1):
            terms.append(joined(back, plus(n, i), terms[-1], rule.letters[i]))
        step = frame.value(joined(forward, plus(n, rule.order - 1), terms[-1], rule.with_terms(terms)))
        if rule.unknowns[-1] in unknowns(step):
            continue
        if technique.startswith("Ratios") and number(0) in rule.initial:
            continue
        firsts = [
            joined(forward, number(rule.start + i), rule.initial[i], rule.initial[i + 1]) for i in range(rule.order - 1)
        ]
        new = _new_rule(rule, frame, step, [tidy(frame.value(first)) for first in firsts])
        found = general_term(new, solve)
        if found and (formula := general_term(first_order(rule, joined(back, n, rule.term(0), found)), solve)):
            equation = relation(new.term(0), "=", joined(forward, n, rule.term(0), rule.term(1)))
            yield Solution(technique, formula, equation, new.givens)


def by_a_known_identity(rule: Recurrence) -> Iterator[Solution]:
    """Rules that raise to a power, or double or halve an angle."""
    frame, step, x = rule.frame, rule.step, rule.unknowns[0]
    if rule.order > 1 or frame.moves(step) or not isinstance(step, Form):
        return
    first, m = frame.value(rule.initial[0]), plus(name(rule.index), -rule.start)
    for text, scale in (("sqrt(2 + x)", 2), ("sqrt((1 + x)/2)", 1)):
        if step == frame.value(filled(text, x=rule.letters[0])):
            angle = tidy(frame.value(filled("acos(a/s)", a=first, s=scale)))
            angle = frame.tidied(times(angle, filled("1/2^m", m=m)))
            yield Solution("Half angles", times(number(scale), filled("cos(t)", t=angle)))
    if step == frame.value(filled("2*x/(1 - x^2)", x=rule.letters[0])):
        yield Solution("Double angles", filled("tan(2^m*t)", m=m, t=tidy(frame.value(filled("atan(a)", a=first)))))
    if any(step.bottom) or atoms(step) & {x} != {a for a in atoms(step) if x in a.unknowns}:
        return
    powers = coefficients(step, x)
    degree = max(powers)
    if len(powers) == 1 and degree > 1:
        factor = frame.value(filled("root(c, k)", c=powers[degree], k=degree - 1))
        power = filled("a^(d^m)", a=first * factor, d=degree, m=m)
        yield Solution("Repeated powers", times(spelled(over(1, factor)), power))
    elif degree in (2, 3):
        yield from _by_multiple_angles(rule, dict(powers), first, m)


def _by_multiple_angles(rule: Recurrence, powers: dict[int, Number], first: Number, m: Node) -> Iterator[Solution]:
    """With a = s*y + c, the rule may be y -> 2y^2 - 1 or 4y^3 - 3y."""
    frame, degree = rule.frame, max(powers)
    centre = -over(powers.get(degree - 1, 0), powers[degree] * degree)
    scale = over(2, powers[2]) if degree == 2 else frame.value(filled("2/sqrt(c)", c=powers[3]))
    y = rule.letters[0]
    image = frame.value(substitute(spelled(rule.step), {y.text: filled("s*y + c", s=scale, y=y, c=centre)}))
    if over(image - centre, scale) != frame.value(filled("2*y^2 - 1" if degree == 2 else "4*y^3 - 3*y", y=y)):
        return
    start = over(first - centre, scale)
    if constants.sign(start * start - 1) <= 0:
        wave = filled("cos(d^m*t)", d=degree, m=m, t=tidy(frame.value(filled("acos(a)", a=start))))
        yield Solution("Multiple angles", added([times(spelled(scale), wave), spelled(centre)]))
    else:
        pair = filled("u^(d^m) + 1/u^(d^m)", u=tidy(frame.value(filled("a + sqrt(a^2 - 1)", a=start))), d=degree, m=m)
        formula = added([times(spelled(scale * Fraction(1, 2)), pair), spelled(centre)])
        yield Solution("A number and its reciprocal", formula)
