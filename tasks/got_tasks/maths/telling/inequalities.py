"""Why an inequality in one unknown holds where it does: by rearranging, by dropping bars, or by a chart of signs."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from got_tasks.maths.kernel.syntax import FALSE, functions_in
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.deriving import derive
from got_tasks.maths.telling.patterns import formula, match
from got_tasks.maths.telling.quadratics import never_zero
from got_tasks.maths.telling.shapes import COMPARISONS, denominators, excess, has, varying
from got_tasks.maths.telling.trees import ZERO, add, at, belongs, compare, div, minus, neg, times
from got_tasks.maths.telling.words import all_said, chain, f, formulas, said, table
from got_tasks.maths.telling.working import UNKNOWN, Working, require
from got_tasks.maths.telling.working.terms import unfolded
from got_tasks.maths.telling.working.testing import checked
from got_tasks.maths.theories.polynomials import Form, parts
from got_tools.notation import MIRRORED, ORDERINGS, Node, call, conjuncts, is_call, is_term, name
from got_tools.notation.binders import free_names


def solved_for(w: Working, comparison: Node) -> Node | None:
    """A linear inequality, with its unknown alone."""
    with suppress(*UNKNOWN):
        require(comparison.op in (*ORDERINGS, "!="))
        x = w.unknown(gap := minus(*comparison.args))
        if zero := w.zero(gap, x):
            rises = w.is_true(compare(w.coefficients(gap, x)[1], ">", 0))
            return compare(x, comparison.op if rises else MIRRORED[comparison.op], zero)
    return None


def linear_bounds(w: Working, old: Node, new: Node) -> bool:
    solved = [each for given in conjuncts(old) if (each := solved_for(w, given))]
    require(len(solved) == len(conjuncts(old)) and not denominators(old))
    for given, each in zip(conjuncts(old), solved, strict=True):
        if set(given.args) != set(each.args):
            derive(w, given, each)
    return w.note(f"Taking {all_said(solved)} together, {'they cannot all hold' if new == FALSE else said(new)}")


def by_its_size(w: Working, inner: Node, op: str, size: Node) -> Node:
    """What it says of something linear, that its absolute value compares so with a number."""
    require(not free_names(size) and w.holds(compare(size, ">=", 0)) and w.zero(inner, w.unknown(inner)))
    halves = compare(inner, MIRRORED[op], w.result(neg(size))), compare(inner, op, size)
    return Node("and" if op[0] == "<" else "or", halves)


def absolute_value(w: Working, old: Node, new: Node) -> bool:
    require(old.op in ("=", *ORDERINGS) and is_call(old.args[0], "abs") and old.args[1] != ZERO)
    halves = by_its_size(w, old.args[0].args[0], old.op, old.args[1])
    return w.note(f"{f(old)} means that {said(halves)}. So {said(new)}")


def without_bars(w: Working, given: Node, assumed: Sequence[Node]) -> Node:
    """With each absolute value and piecewise term as it is under the assumptions."""
    is_implied = Working(w.in_letters().goal.assuming(*assumed)).follows

    def plain(node: Node) -> Node:
        if is_term(node) and (body := unfolded(w, node)):
            return plain(body) if node.text not in functions_in(body) else node
        node = node._replace(args=tuple(map(plain, node.args)))
        if is_call(node, "abs") and free_names(node):
            signs = (sign for sign, op in ((1, ">="), (-1, "<=")) if is_implied(compare(node.args[0], op, 0)))
            return next((times(sign, node.args[0]) for sign in signs), node)
        return next((case.args[0] for case in node.args if case.op == "if" and is_implied(case.args[1])), node)

    return plain(given)


def between_bars(w: Working, node: Node, x: Node) -> list[list[Node]]:
    """The stretches between the zeros of what stands within bars, if all of that is linear."""
    zeros = [w.zero(part.args[0], x) for part in varying(node, "abs")]
    require(zeros and all(zeros))
    points = w.members(Node("set", tuple(filter(None, zeros))))
    lows, highs = [compare(point, "<=", x) for point in points], [compare(x, "<", point) for point in points]
    w.hint("Drop the bars, on each stretch between the points where they hold zero.")
    return [[*lows[k - 1 : k], *highs[k : k + 1]] for k in range(len(points) + 1)]


def dropping_the_bars(w: Working, old: Node, new: Node) -> bool:
    require(old.op in ORDERINGS and len(free_names(old)) == 1)
    for ends in between_bars(w, old, name(*free_names(old))):
        plain = without_bars(w, old, ends)
        simple = plain._replace(args=tuple(map(w.result, plain.args)))
        verdict = "" if free_names(simple) else f", which is {str(w.is_true(simple)).lower()}"
        outcome = f", so {f(solved)}" if (solved := solved_for(w, simple)) else verdict
        w.note(f"For {all_said(ends)} it reads {f(plain)}, that is {f(simple)}{outcome}")
    return w.note(f"Keeping from each stretch the part that fits, {said(new)}")


def stretches(w: Working, x: Node, points: Sequence[Node], op: str = "<") -> dict[Node, Node]:
    """Those between the points and beyond them, each with a number in it: a whole one if there is one."""
    found = {compare(x, op, points[0]): w.result(formula("ceil(a) - 1", a=points[0]))}
    for low, high in pairwise(points):
        whole = w.result(formula("floor(a) + 1", a=low))
        sample = whole if w.is_true(compare(whole, "<", high)) else w.result(div(add(low, high), 2))
        found[Node("and", (compare(low, op, x), compare(x, op, high)))] = sample
    return found | {compare(x, MIRRORED[op], points[-1]): w.result(formula("floor(a) + 1", a=points[-1]))}


def sign_chart(w: Working, old: Node, new: Node) -> bool:
    require(len(free_names(old)) == 1 and has(new, *ORDERINGS, "!=") and any(g.op != "=" for g in conjuncts(old)))
    x = name(*free_names(old))
    unsolved = [given for given in conjuncts(old) if x not in given.args] or list(conjuncts(old))
    is_a_product = len(unsolved) == 1 and unsolved[0].op in ORDERINGS and unsolved[0].args[1] == ZERO
    factors = _factors(unsolved[0].args[0]) if is_a_product else []
    ends = [side for part in new.walk() if part.op in COMPARISONS for side in part.args if not free_names(side)]
    zeros = [w.zero(factor.args[0] if factor.op == "pow" else factor, x) for factor in factors]
    zeros += [zero for given in conjuncts(old) for zero in _critical_values(w, given, x)] if not factors[1:] else []
    require(points := w.members(Node("set", (*ends, *filter(None, zeros)))))
    samples = stretches(w, x, points)
    if factors[1:]:
        for factor in factors:
            never_zero(w, compare(factor, ">", 0))
        shown = {f(factor): factor for factor in factors} | {"left side": unsolved[0].args[0]}
        rows = [[label, *(_sign(w, at(part, x, each)) for each in samples.values())] for label, part in shown.items()]
        rows.insert(0, ["", *map(said, samples)])
        w.note(f"The sign can change only at {formulas(points)}:")
        w.note(table(rows if len(samples) < 6 else zip(*rows, strict=True)))
    else:
        for given in unsolved:
            _factor_the_gap(w, given)
        is_complete = all(_is_rational(w, given) for given in conjuncts(old))
        where = "two sides meet or one ceases to be defined" if is_complete else "the conditions begin or cease to hold"
        w.note(f"The critical values, where {where}, are {formulas(points)}:")
        rows = [[said(stretch), f(each), *_verdict(w, at(old, x, each))] for stretch, each in samples.items()]
        w.note(table([["stretch", f"test {f(x)}", "fits", "because"], *rows]))
    fitting = [point for point in points if w.is_true(at(old, x, point))]
    kept = f"Of these points, {formulas(fitting)} {'fit' if fitting[1:] else 'fits'}"
    w.hint("Find where the sign can change, and test each stretch between.")
    return w.note(f"{kept if fitting else 'None of these points itself fits'}. So {said(new)}")


def _critical_values(w: Working, given: Node, x: Node) -> Iterator[Node]:
    """Those that end no stretch of the answer must be named too."""
    for side in parts(w.gap(given) or 0) if _is_rational(w, given) else ():
        roots = Node("in", (x, call("roots", tidy(Form(side)), x)))
        yield from w.members(Node("where", (roots, belongs(x, "reals"))))


def _is_rational(w: Working, given: Node) -> bool:
    return isinstance(w.gap(given), Form) and w.is_rational_function(excess(given, as_written=True))


def _factor_the_gap(w: Working, given: Node) -> None:
    if _is_rational(w, given):
        gap = excess(given, as_written=True)
        w.note(chain([gap, w.result(gap), w.factored(gap)]) * (f(gap) != f(w.factored(gap))))


def _factors(node: Node) -> list[Node]:
    parts = [part for arg in node.args for part in _factors(arg)] if node.op in ("mul", "div", "neg") else [node]
    return list(filter(free_names, parts))


def _verdict(w: Working, conditions: Node) -> list[str]:
    failed = [condition for condition in conjuncts(conditions) if not w.is_true(condition)]
    return ["no", checked(w, failed[0])] if failed else ["yes", checked(w, conjuncts(conditions)[-1])]


def _sign(w: Working, node: Node) -> str:
    signs = {"+": ">", "-": "<", "0": "="}
    return next((sign for sign, op in signs.items() if w.is_true(compare(node, op, 0))), "undefined")


def domain(w: Working, old: Node, new: Node) -> bool:
    require(match("v in reals", old) or is_call(old, "defined"))
    needs = {}
    for part in reversed(list(old.args[0].walk())):
        if part.op == "div" and free_names(part.args[1]):
            needs[compare(part.args[1], "!=", 0)] = "No denominator may be zero:"
        elif is_call(part, "sqrt", "log") and free_names(part.args[0]):
            op, why = (">=", "A square root needs") if part.text == "sqrt" else (">", "A logarithm needs")
            needs[compare(part.args[0], op, 0)] = why
    for need, why in needs.items():
        is_factored = w.gap(need) and w.is_rational_function(need.args[0])
        plain = solved_for(w, need) or (compare(w.factored(need.args[0]), need.op, 0) if is_factored else need)
        w.note(f"{why} {f(need)}" + f", that is {f(plain)}" * (plain != need))
    return bool(needs) and w.note(f"So {said(new)}", "Ask where each denominator, root and logarithm has a value.")
