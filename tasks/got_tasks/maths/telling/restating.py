"""Why some conditions come to others. Each reason notes sentences that end with the new conditions."""

from got_tasks.maths.kernel.syntax import FALSE
from got_tasks.maths.telling import inequalities
from got_tasks.maths.telling.combining import from_the_givens
from got_tasks.maths.telling.deriving import derive
from got_tasks.maths.telling.identities import comparing, is_identity
from got_tasks.maths.telling.patterns import match, matches
from got_tasks.maths.telling.quadratics import number_of_roots, quadratic_roots
from got_tasks.maths.telling.shapes import COMPARISONS
from got_tasks.maths.telling.sides import spoken
from got_tasks.maths.telling.trees import equation, factors_of, minus, mul, sign_and_size
from got_tasks.maths.telling.words import all_said, f, listed, said
from got_tasks.maths.telling.working import Working, require
from got_tasks.maths.telling.working.testing import worked
from got_tools.notation import ORDERINGS, Node, conjuncts, name
from got_tools.notation.binders import free_names


def restate(w: Working, old: Node, new: Node) -> bool:
    reasons = (
        inequalities.domain,
        _vieta,
        _collinear,
        number_of_roots,
        _zero_product,
        _real_and_imaginary,
        _one_by_one,
        quadratic_roots,
        _identity,
        _by_coordinates,
        inequalities.absolute_value,
        inequalities.dropping_the_bars,
        inequalities.linear_bounds,
        inequalities.sign_chart,
        _loosely,
    )
    return w.first(reasons, old, new)


def _vieta(w: Working, old: Node, new: Node) -> bool:
    for roots, given, _ in matches("t = roots(P, x)", old):
        require(roots.op == "tuple")
        w.hint("Use Vieta's formulas.")
        return w.note(f"The roots of {f(given)} are {listed(map(f, roots.args))}. By Vieta's formulas, {said(new)}")
    return False


def _collinear(w: Working, old: Node, new: Node) -> bool:
    require(match("collinear((a, b), (c, d), (u, v))", old))
    first, *others = sorted(old.args, key=lambda point: bool(free_names(point)))
    (a, b), (c, d) = (map(minus, point.args, first.args) for point in others)
    crossed = equation(mul(b, c), mul(d, a))
    w.note(f"The slopes from {f(first)} to the other two points agree. Cross-multiplied, {f(crossed)}")
    return bool(derive(w, crossed, new))


def _zero_product(w: Working, old: Node, new: Node) -> bool:
    require(match("v = 0", old) and (left := sign_and_size(old.args[0])[1]).op in ("mul", "pow") and new != FALSE)
    bases = [part.args[0] if part.op == "pow" else part for part in factors_of(left) if free_names(part)]
    zeros = [f(equation(base, 0)) for base in bases]
    if len(zeros) == 1:
        return w.note(f"So {', that is '.join(dict.fromkeys([*zeros, said(new)]))}")
    require(conjuncts(new)[0].op == "or")
    w.hint("A product is zero only if one of its factors is.")
    return w.note(f"A product is zero only if a factor is, so {listed(zeros, 'or')}. That is, {said(new)}")


def _loses_i(old: Node, new: Node) -> bool:
    return name("I") in old.walk() and name("I") not in new.walk()


def _real_and_imaginary(w: Working, old: Node, new: Node) -> bool:
    require(old.op == "=" and new.op == "and" and all(each.op in COMPARISONS for each in new.args))
    require(_loses_i(old, new) and derive(w, old, new, is_sure=True))
    w.notes.pop()
    return w.note(f"Compare the real and the imaginary parts: {said(new)}")


def _one_by_one(w: Working, old: Node, new: Node) -> bool:
    givens = conjuncts(old)
    wanted = [each for each in conjuncts(new) if each not in givens]
    require(all(each.op in COMPARISONS for each in wanted))
    rest = [
        each
        for each in wanted
        if not from_the_givens(w, givens, each, is_sure=len(givens) == 1)
        if each.op != "=" or not from_the_givens(w, [*spoken(w.known), *givens], each)
    ]
    # Only a condition beside an equation may go without a reason.
    require(rest != wanted and all(each.op != "=" for each in rest) and (not rest or any(e.op == "=" for e in wanted)))
    return w.note(f"Also {all_said(rest)}" * bool(rest))


def _identity(w: Working, old: Node, new: Node) -> bool:
    require(identities := list(filter(is_identity, conjuncts(old))))
    for given in identities:
        comparing(w, given)
    w.hint("Multiply out, and compare coefficients.")
    return w.note(f"That is, {said(new)}" * any(f(each) not in w.notes[-1] for each in conjuncts(new)))


def _by_coordinates(w: Working, old: Node, new: Node) -> bool:
    """Several conditions at once, or one between points: each with its sides worked out."""
    left, notes, stated = list(conjuncts(new)), len(w.notes), set[str]()
    require(any(each.op not in ORDERINGS for each in conjuncts(old)) and any(each.op in COMPARISONS for each in left))
    for given in conjuncts(old):
        if found := next((each for each in left if derive(w, given, each)), None):
            left.remove(found)
        elif given.op in ("=", *ORDERINGS):
            plain = worked(w, w.filled(given), briefly=True)
            w.note(f"So {f(given)} reads {f(plain)}" * (plain != given))
            if pairs := list(zip(*(side.args if side.op == "tuple" else () for side in plain.args), strict=False)):
                w.note(f"Coordinate by coordinate, {listed(f(equation(*pair)) for pair in pairs)}")
                stated.update(f(equation(*sides)) for pair in pairs for sides in (pair, pair[::-1]))
            elif _loses_i(plain, new):
                w.note("Compare the real and the imaginary parts")
    left = [each for each in left if f(each) not in stated]
    return len(w.notes) > notes and w.note(f"This gives {all_said(left)}" * bool(left))


def _loosely(w: Working, old: Node, new: Node) -> bool:
    """One equation that is solved outright: as far as the way is known."""
    if new != FALSE:
        return bool(derive(w, old, new, is_sure=True))
    require(old.op == "=" and w.gap(old) and w.is_constant(gap := minus(*old.args)))
    return w.note(f"In {f(old)} the unknown cancels, and leaves {f(equation(w.result(gap), 0))}, which is false")
