"""Linear recurrences: sums, products, summing factors and the characteristic equation."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from got_tasks.maths.kernel.moves.move import follows
from got_tasks.maths.kernel.syntax import plus
from got_tasks.maths.rules.sequences.recurrence import Recurrence, Solution
from got_tasks.maths.rules.sums.differences import antidifference, antiquotient, preimage
from got_tasks.maths.rules.sums.frame import Frame, dot, filled, over, solution
from got_tasks.maths.rules.sums.neatness import added, times
from got_tasks.maths.rules.tidying import simplest, tidy
from got_tasks.maths.spelling import spelled
from got_tasks.maths.theories import constants, elementary, logic
from got_tasks.maths.theories.polynomials import Number, grouped, parts, quotient, raised, unknowns
from got_tasks.maths.theories.roots import Roots
from got_tools.notation import Node, call, is_call, name, number
from got_tools.notation.binders import all_names, fresh, substitute


def linear_parts(rule: Recurrence, step: Number) -> tuple[list[Number], Number] | None:
    """The coefficients of a(n), a(n + 1) and so on, and the rest."""
    top, bottom = parts(step)
    groups = {m: over(c, quotient(bottom)) for m, c in grouped(top, rule.unknowns.__contains__).items()}
    found, rest = [groups.pop(((unknown, 1),), 0) for unknown in rule.unknowns], groups.pop((), 0)
    return None if groups or unknowns((*found, rest)) & set(rule.unknowns) else (found, rest)


def far_frame(rule: Recurrence) -> Frame:
    """Far enough out that a shift backwards meets no edge."""
    return Frame(rule.background, rule.index, max(rule.start, 0) + 3)


def directly(rule: Recurrence) -> Iterator[Solution]:
    """What needs no new sequence."""
    frame = far_frame(rule)
    found = linear_parts(rule, rule.step)
    if found is None:
        return
    weights, rest = [frame.value(spelled(c)) for c in found[0]], frame.value(spelled(found[1]))
    first = frame.value(rule.initial[0])
    if weights == [1]:
        yield _by_adding(rule, frame, rest, first)
    elif rule.order == 1 and rest == 0:
        yield _by_multiplying(rule, frame, weights[0], first)
    elif rule.order == 1 and not any(map(frame.moves, (*weights, rest))) and unknowns(weights[0]):
        m, [ratio] = frame.n - rule.start, weights
        if follows(frame.goal, logic.negation(logic.zero(ratio - 1))):  # The fixed point then needs no cases.
            return
        power = filled("p^m", p=ratio, m=m)
        series = Node("div", (added([power, number(-1)]), spelled(ratio - 1)))
        general = added([times(spelled(first), power), times(spelled(rest), series)])
        text = "cases(a if p = 1, b if p != 1)"
        yield Solution("Geometric series", filled(text, a=first + rest * m, p=ratio, b=general))
    elif not any(map(frame.moves, weights)) and (rule.order > 1 or frame.moves(rest)):
        yield from _by_characteristic(rule, frame, weights, rest)


def _unevaluated(rule: Recurrence, kind: str, term: Node) -> Node:
    k = name(fresh(all_names(*rule.background, *rule.givens), "kj"))
    return call(kind, substitute(term, {rule.index: k}), k, number(rule.start), plus(name(rule.index), -1))


def _by_adding(rule: Recurrence, frame: Frame, gain: Number, first: Number) -> Solution:
    partial = antidifference(frame, gain)
    if partial is None:
        return Solution("Adding the differences", added([spelled(first), _unevaluated(rule, "sum", frame.tree(gain))]))
    formula = frame.tree(partial - frame.at(partial, rule.start) + first)
    return Solution("Telescoping sum" if frame.moves(gain) else "Arithmetic sequence", formula)


def _by_multiplying(rule: Recurrence, frame: Frame, ratio: Number, first: Number) -> Solution:
    if not frame.moves(ratio):
        power = filled("r^m", r=ratio, m=plus(name(rule.index), -rule.start))
        formula = times(spelled(first), power)
        return Solution("Geometric sequence", formula if unknowns(ratio) or ratio == 0 else frame.tidied(formula))
    partial = antiquotient(frame, ratio)
    if partial is None:
        return Solution(
            "Multiplying the ratios", times(spelled(first), _unevaluated(rule, "product", frame.tree(ratio)))
        )
    return Solution("Telescoping product", frame.tree(over(partial, frame.at(partial, rule.start)) * first))


def _by_characteristic(rule: Recurrence, frame: Frame, weights: list[Number], rest: Number) -> Iterator[Solution]:
    def operator(value: Number) -> Number:
        return frame.shift(value, rule.order) - dot(weights, [frame.shift(value, i) for i in range(rule.order)])

    particular = preimage(frame, operator, rest, rule.order) if rest != 0 else 0
    if particular is not None:
        values = [frame.value(v) - frame.at(particular, rule.start + i) for i, v in enumerate(rule.initial)]
        if (formula := from_roots(frame, weights, rule.start, values, particular)) is not None:
            yield Solution("Characteristic equation", formula)


def from_roots(
    frame: Frame, weights: Sequence[Number], start: int, values: Sequence[Number], particular: Number = 0
) -> Node | None:
    """The solution of a(n + k) = the weighted sum of a(n), ..., a(n + k - 1) with these first values."""
    roots = list(Roots({**{i: -weight for i, weight in enumerate(weights) if weight != 0}, len(weights): 1}).members())
    n, plain, waves = name(frame.index), [], []
    if len(set(roots)) == len(roots) and any(
        is_call(part, "CRootOf") for root in roots for part in spelled(root).walk()
    ):
        powers = [filled("r^m", r=root, m=plus(n, -start)) for root in roots]
        shares = [tidy(_share(root, weights, values)) for root in roots]
        return added([*map(times, shares, powers), frame.tree(particular)])
    for root, repeats in Counter(map(simplest, roots)).items():
        for power in (filled("n^j", n=n, j=j) if j > 1 else n if j else number(1) for j in range(repeats)):
            if constants.is_real(root):
                plain.append(times(power, filled("r^n", r=root, n=n)))
            elif constants.sign(elementary.imaginary_part(root)) > 0:
                size = simplest(elementary.absolute(root))
                angle = times(tidy(frame.value(call("acos", spelled(over(elementary.real_part(root), size))))), n)
                scale = times(power, filled("r^n", r=size, n=n) if size != 1 else number(1))
                waves += [times(scale, call("cos", angle)), times(scale, call("sin", angle))]
    rows = [[*(frame.at(each, start + i) for each in (*plain, *waves)), value] for i, value in enumerate(values)]
    found = solution(rows, len(plain) + len(waves))
    if found is None:
        return None
    steady = dot(found[: len(plain)], [frame.value(each) for each in plain]) + particular
    turning = [times(tidy(c), wave) for c, wave in zip(found[len(plain) :], waves, strict=True) if c != 0]
    return added([frame.tree(steady), *turning])


def _share(root: Number, weights: Sequence[Number], values: Sequence[Number]) -> Number:
    """The multiple of a simple root's powers in the solution, in terms of that root alone."""
    others: list[Number] = [1]  # The characteristic polynomial, divided by x - root.
    for weight in reversed(weights[1:]):
        others.insert(0, others[0] * root - weight)
    return over(dot(others, values), dot(others, [raised(root, i) for i in range(len(others))]))


def first_order(rule: Recurrence, body: Node) -> Recurrence:
    return replace(rule, body=body, initial=rule.initial[:1])
