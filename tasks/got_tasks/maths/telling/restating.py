"""Why some conditions come to others."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from got_tasks.maths.kernel.syntax import FALSE, conjunction
from got_tasks.maths.rules.evaluation.forms import product_of_factors
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.combining import from_the_givens, without_bars
from got_tasks.maths.telling.deriving import COMPARISONS, gap_of, steps_between, without_fractions
from got_tasks.maths.telling.quadratics import number_of_roots, quadratic_roots
from got_tasks.maths.telling.signs import linear_zero, sign_chart
from got_tasks.maths.telling.trees import (
    ZERO,
    add,
    div,
    equation,
    factors_of,
    minus,
    mul,
    neg,
    power,
    summands,
    times,
)
from got_tasks.maths.telling.words import all_said, chain, f, listed, said
from got_tasks.maths.telling.working import Working
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.polynomials import Form, atoms, coefficients, grouped, of, parts, unknowns
from got_tasks.maths.theories.values import NUMBERS, ascending
from got_tools.errors import CalculatorError
from got_tools.notation import ORDERINGS, Node, conjuncts, is_call, name
from got_tools.notation.binders import free_names, substitute

_DROPPING = "Drop the bars, on each stretch between the points where they hold zero."
_TURNED = str.maketrans("<>", "><")


def restated(w: Working, old: Sequence[Node], new: Sequence[Node], known: Sequence[Node] = ()) -> list[str]:
    """Sentences that end with the new conditions. `known` may have been used too. Empty if none are known."""
    for reason in (
        _domain,
        _vieta,
        _collinear,
        number_of_roots,
        _zero_product,
        _one_by_one,
        quadratic_roots,
        _identity,
        _by_coordinates,
        _absolute_value,
        _by_signs,
        _loosely,
    ):
        notes = len(w.notes)
        with suppress(CalculatorError, Undefined):
            if lines := reason(w, old, new, known):
                return lines
        del w.notes[notes:]
    return []


def plainly(old: Sequence[Node], new: Sequence[Node]) -> str:
    if list(new) == [FALSE]:
        return f"But {all_said(old)} cannot hold"
    return f"{all_said(old)} {'come' if old[1:] else 'comes'} to {all_said(new)}"


def _vieta(w: Working, old: Sequence[Node], new: Sequence[Node], known: Sequence[Node]) -> list[str]:
    if old[1:] or old[0].op != "=" or not is_call(old[0].args[1], "roots") or old[0].args[0].op != "tuple":
        return []
    w.note("", "Use Vieta's formulas.")
    roots = listed(map(f, old[0].args[0].args))
    return [f"The roots of {f(old[0].args[1].args[0])} are {roots}. By Vieta's formulas, {all_said(new)}"]


def _collinear(w: Working, old: Sequence[Node], new: Sequence[Node], known: Sequence[Node]) -> list[str]:
    if old[1:] or new[1:] or not is_call(old[0], "collinear") or [len(p.args) for p in old[0].args] != [2, 2, 2]:
        return []
    first, *others = sorted(old[0].args, key=lambda point: bool(free_names(point)))
    (a, b), (c, d) = ([minus(end, start) for start, end in zip(first.args, p.args, strict=True)] for p in others)
    crossed = equation(mul(b, c), mul(d, a))
    lines = steps_between(w, crossed, new[0])
    return lines and [
        f"The slopes from {f(first)} to the other two points agree. Cross-multiplied, {f(crossed)}",
        *lines,
    ]


def _one_by_one(w: Working, old: Sequence[Node], new: Sequence[Node], known: Sequence[Node]) -> list[str]:
    wanted = [each for each in new if each not in old]
    if not wanted or any(each.op not in COMPARISONS for each in wanted):
        return []
    if len(old) == 1 and old[0].op == "=" and name("I") in old[0].walk() and name("I") not in conjunction(new).walk():
        steps = steps_between(w, old[0], conjunction(new), is_sure=True)[:-1] if wanted[1:] else []
        if steps:
            return [*w.lines(), *steps, f"Compare the real and the imaginary parts: {all_said(wanted)}"]
    lines, rest = [], []
    for each in wanted:
        found = from_the_givens(w, old, each, is_sure=len(old) == 1) or (
            each.op == "=" and from_the_givens(w, [*known, *old], each)
        )
        lines += [*w.lines(), *found] if found else []
        rest += [] if found else [each]
    if not lines or any(each.op == "=" for each in rest) or (rest and all(each.op != "=" for each in wanted)):
        return []
    return lines + [f"Also {all_said(rest)}"] * bool(rest)


def _zero_product(w: Working, old: Sequence[Node], new: Sequence[Node], known: Sequence[Node]) -> list[str]:
    left = old[0].args[0] if old[0].op == "=" and old[0].args[1] == ZERO else ZERO
    left = left.args[0] if left.op == "neg" else left
    if (
        old[1:]
        or left.op not in ("mul", "pow")
        or (new[0].op != "or" and len([part for part in factors_of(left) if free_names(part)]) > 1)
    ):
        return []
    zeros = [equation(part.args[0] if part.op == "pow" else part, 0) for part in factors_of(left) if free_names(part)]
    if len(zeros) == 1:
        return [f"So {', that is '.join(dict.fromkeys([f(zeros[0]), all_said(new)]))}"] if new[0] != FALSE else []
    w.note("", "A product is zero only if one of its factors is.")
    return [f"A product is zero only if a factor is, so {listed(map(f, zeros), 'or')}. That is, {all_said(new)}"]


def _identity(w: Working, old: Sequence[Node], new: Sequence[Node], known: Sequence[Node]) -> list[str]:
    identities = [given for given in old if given.op == "for" and given.args[0].op == "="]
    lines = [line for given in identities for line in comparing(w, given)]
    w.note("", "Multiply out, and compare coefficients." * bool(lines))
    is_stated = lines and all(f(each) in lines[-1] for each in new)
    return lines and lines + [f"That is, {all_said(new)}"] * (not is_stated)


def comparing(w: Working, identity: Node, found: list[Node] | None = None) -> Iterator[str]:
    """The equations that it comes to are added to `found`."""
    binder, given = conjuncts(identity.args[1])[0], w.filled(identity.args[0])
    inner = Working(w.goal.assuming(binder), decimals=w.decimals)
    symbols = unknowns(inner.value(binder.args[0]))
    if not isinstance(inner.value(given.args[0]), NUMBERS):
        yield f"The two sides of {f(given)} agree for every {f(binder.args[0])}, so compare their coefficients"
        return
    if any(any(parts(inner.value(term))[1]) for side in given.args for term in summands(side)):
        for text, cleared in without_fractions(inner, given, equation(binder.args[0], 0)):
            yield text
            given = cleared
    waves = [part for part in given.walk() if is_call(part, "sin", "cos") and part.args[0].op in ("mul", "add")]
    for wave in dict.fromkeys(waves):
        yield chain([wave, inner.result(wave)])
    given = given.replace({wave: inner.result(wave) for wave in waves})
    sides = [inner.apart(side) for side in given.args]
    yield from inner.lines()
    left, right = (
        grouped(parts(inner.value(side))[0], lambda part: not part.unknowns.isdisjoint(symbols)) for side in sides
    )
    pairs = [equation(tidy(left.get(k, 0)), tidy(right.get(k, 0))) for k in sorted({*left, *right}, reverse=True)]
    if any(any(parts(inner.value(side))[1]) for side in sides) or any(
        a.head not in ("name", "sin", "cos") for k in (*left, *right) for a, _ in k
    ):
        yield f"Write both sides of {f(given)} in the same terms, and compare their coefficients"
    else:
        if found is not None:
            found += [pair for pair in pairs if pair.args[0] != pair.args[1]]
        compared = listed(dict.fromkeys(f(pair) for pair in pairs if pair.args[0] != pair.args[1]))
        yield f"The two sides agree for every {f(binder.args[0])}, so their coefficients agree: {compared}"


def from_identities(w: Working, identities: Sequence[Node], wanted: Sequence[Node]) -> list[str]:
    """Coefficients are compared, and the equations are solved for each value that is wanted."""
    equations: list[Node] = []
    lines = [line for identity in identities for line in comparing(w, identity, equations)]
    return [*lines, *(line for each in wanted for line in from_the_givens(w, equations, each))]


def solving_for(w: Working, value: Node, y: Node) -> list[str]:
    """For which y a rational function of low degree takes the value y."""
    x = name(w.goal.names[0])
    if stretches := _stretches(w, value, x):
        w.note("", _DROPPING)
        plain = [without_bars(w, value, ends) for ends in stretches]
        lines = [
            f"For {all_said(ends)} it is {chain([each, w.result(each)])}"
            for ends, each in zip(stretches, plain, strict=True)
        ]
        corners = [ends[-1].args[1] for ends in stretches[:-1]]
        values = listed(f"{f(w.result(substitute(value, {x.text: at})))} at {f(at)}" for at in corners)
        return [*lines, f"The pieces meet, with the value {values}"]
    if y.text in w.goal.names or any(part.head != "name" for part in atoms(w.value(value))):
        return []
    inner = Working(w.goal.assuming(Node("in", (y, name("reals")))))
    top, bottom = (Form(side) for side in parts(w.value(value)))
    found = coefficients(top - bottom * inner.value(y), min(unknowns(w.value(x))))
    terms = [times(tidy(found[k]), power(x, k) if k else 1) for k in sorted(found, reverse=True)]
    first = f"Solve {f(equation(y, value))} for {f(x)}: it is {f(equation(add(*terms), 0))}"
    w.note("", f"Call the value {f(y)}, and solve for {f(x)}.")
    if max(found) == 1:
        slope, rest = tidy(found[1]), tidy(-found.get(0, 0))
        solution = f"For {f(Node('!=', (slope, ZERO)))} this gives {f(equation(x, div(rest, slope)))}"
        zero = linear_zero(inner, slope, y)
        if zero is None or not free_names(slope):
            return [first, solution]
        left = inner.result(substitute(rest, {y.text: tidy(zero)}))
        below = inner.result(substitute(tidy(bottom), {x.text: div(rest, slope)}))
        return [
            first,
            f"For {f(equation(y, tidy(zero)))} it reads {f(equation(0, left))}" + ", which is false" * (left != ZERO),
            f"{solution}, where the denominator {f(tidy(bottom))} is {f(below)}" + ", not 0" * (left != ZERO),
        ]
    a, b, c = (tidy(found.get(k, 0)) for k in (2, 1, 0))
    return [first, f"A real root needs {chain(inner.forms(minus(power(b, 2), mul(4, a, c))))} ≥ 0"] * (max(found) == 2)


def _by_coordinates(w: Working, old: Sequence[Node], new: Sequence[Node], known: Sequence[Node]) -> list[str]:
    """Several conditions at once, or one between points: each with its sides worked out."""
    if all(each.op in ORDERINGS for each in old) or all(each.op not in COMPARISONS for each in new):
        return []
    lines, left, stated = [], list(new), set()
    for given in old:
        found = next(((each, steps) for each in left if (steps := steps_between(w, given, each))), None)
        if found:
            left.remove(found[0])
            lines += [*w.lines(), *found[1]]
        elif given.op in ("=", *ORDERINGS):
            w.lines()
            worked = given._replace(args=tuple(w.apart(w.filled(side), briefly=True) for side in given.args))
            lines += [*w.lines(), *[f"So {f(given)} reads {f(worked)}"] * (worked != given)]
            pairs = list(zip(*(side.args if side.op == "tuple" else () for side in worked.args), strict=False))
            if coordinates := [f(equation(*pair)) for pair in pairs]:
                lines.append(f"Coordinate by coordinate, {listed(coordinates)}")
                stated.update([*coordinates, *(f(equation(*pair[::-1])) for pair in pairs)])
            elif name("I") in worked.walk() and name("I") not in conjunction(new).walk():
                lines.append("Compare the real and the imaginary parts")
    left = [each for each in left if f(each) not in stated]
    return lines and lines + [f"This gives {all_said(left)}"] * bool(left)


def _absolute_value(w: Working, old: Sequence[Node], new: Sequence[Node], known: Sequence[Node]) -> list[str]:
    given = old[0]
    if old[1:] or given.op not in ("=", *ORDERINGS) or not is_call(given.args[0], "abs") or free_names(given.args[1]):
        return []
    inner, bound = given.args[0].args[0], given.args[1]
    other = Node(given.op.translate(_TURNED), (inner, w.result(neg(bound))))
    both = Node("and" if given.op[0] == "<" else "or", (other, Node(given.op, (inner, bound))))
    is_linear = (
        isinstance(value := w.value(inner), Form)
        and all(sum(e for _, e in m) < 2 for m in value.top)
        and not any(value.bottom)
    )
    return (
        [f"{f(given)} means that {said(both)}. So {all_said(new)}"]
        if is_linear and w.holds(Node(">", (bound, ZERO)))
        else []
    )


def _by_signs(w: Working, old: Sequence[Node], new: Sequence[Node], known: Sequence[Node]) -> list[str]:
    if all(each.op == "=" for each in old):
        return []
    return _between_the_bars(w, old, new) or _linear_bounds(w, old, new) or sign_chart(w, old, conjunction(new))


def _stretches(w: Working, node: Node, x: Node) -> list[list[Node]]:
    """Those between the zeros of what stands within bars, if all of that is linear."""
    zeros = [linear_zero(w, part.args[0], x) for part in node.walk() if is_call(part, "abs") and free_names(part)]
    points = [] if None in zeros else [tidy(zero) for zero in ascending(set(zeros))]
    lows, highs = [Node("<=", (point, x)) for point in points], [Node("<", (x, point)) for point in points]
    return [[*lows[k - 1 : k], *highs[k : k + 1]] for k in range(len(points) + 1)] if points else []


def _between_the_bars(w: Working, old: Sequence[Node], new: Sequence[Node]) -> list[str]:
    given, lines = old[0], []
    if old[1:] or len(free_names(given)) != 1 or given.op not in ORDERINGS:
        return []
    for ends in _stretches(w, given, name(*free_names(given))):
        plain = without_bars(w, given, ends)
        simple = plain._replace(args=tuple(map(w.result, plain.args)))
        solved = solved_for(w, simple)
        outcome = (
            f"so {f(solved)}" if solved else "" if free_names(simple) else f"which is {str(w.is_true(simple)).lower()}"
        )
        lines.append(f"For {all_said(ends)} it reads {f(plain)}, that is {f(simple)}{f', {outcome}' * bool(outcome)}")
    w.note("", _DROPPING * bool(lines))
    return lines and [*lines, f"Keeping from each stretch the part that fits, {all_said(new)}"]


def solved_for(w: Working, comparison: Node) -> Node | None:
    """A linear inequality, with its unknown alone."""
    gap = gap_of(w, comparison)
    if not isinstance(gap, Form) or len(atoms(gap) & unknowns(gap)) != 1 or comparison.op not in (*ORDERINGS, "!="):
        return None
    x = tidy(of(*atoms(gap) & unknowns(gap)))
    zero = linear_zero(w, tidy(gap), x)
    if zero is None:
        return None
    rises = w.is_true(Node(">", (substitute(tidy(gap), {x.text: tidy(zero + 1)}), ZERO)))
    return Node(comparison.op if rises else comparison.op.translate(_TURNED), (x, tidy(zero)))


def _domain(w: Working, old: Sequence[Node], new: Sequence[Node], known: Sequence[Node]) -> list[str]:
    is_real = old[0].op == "in" and old[0].args[1].text == "reals"
    if old[1:] or not (is_real or is_call(old[0], "defined")):
        return []
    needs = {}
    for part in reversed([part for part in old[0].args[0].walk() if part.args]):
        if part.op == "div" and free_names(part.args[1]):
            needs[Node("!=", (part.args[1], ZERO))] = "No denominator may be zero"
        elif is_call(part, "sqrt", "log") and free_names(part.args[0]):
            op, why = (">=", "A square root needs") if part.text == "sqrt" else (">", "A logarithm needs")
            needs[Node(op, (part.args[0], ZERO))] = why
    lines = []
    for need, why in needs.items():
        gap = gap_of(w, need)
        is_polynomial = isinstance(gap, Form) and all(part.head == "name" for part in atoms(gap))
        plain = solved_for(w, need) or (
            need._replace(args=(product_of_factors(gap), ZERO)) if gap and is_polynomial else need
        )
        lines.append(f"{why}{':' * (need.op == '!=')} {f(need)}" + f", that is {f(plain)}" * (plain != need))
    w.note("", "Ask where each denominator, root and logarithm has a value.")
    return lines and [*lines, f"So {all_said(new)}"]


def _loosely(w: Working, old: Sequence[Node], new: Sequence[Node], known: Sequence[Node]) -> list[str]:
    """One equation that is solved outright: as far as the way is known."""
    if len(old) == 1 and old[0].op == "=" and new[0] == FALSE and (gap := gap_of(w, old[0])) and not unknowns(gap):
        return [f"In {f(old[0])} the unknown cancels, and leaves {f(equation(tidy(gap), 0))}, which is false"]
    is_solved = len(old) == 1 and new[0] != FALSE
    lines = steps_between(w, old[0], conjunction(new), is_sure=True) if is_solved else []
    return [*w.lines(), *lines]


def _linear_bounds(w: Working, old: Sequence[Node], new: Sequence[Node]) -> list[str]:
    lines, solved = [], []
    for given in old:
        has_poles = any(part.op == "div" and free_names(part.args[1]) for part in given.walk())
        if has_poles or not (each := solved_for(w, given)):
            return []
        solved.append(each)
        lines += [] if set(given.args) == set(solved[-1].args) else steps_between(w, given, solved[-1])
    outcome = "they cannot all hold" if list(new) == [FALSE] else all_said(new)
    return [*lines, f"Taking {all_said(solved)} together, {outcome}"]
