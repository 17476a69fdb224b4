"""Conditions tested on numbers."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction

from got_tasks.maths.telling.patterns import formula
from got_tasks.maths.telling.shapes import COMPARISONS
from got_tasks.maths.telling.trees import at, mul, power
from got_tasks.maths.telling.words import chain, columns, f, listed, said, table
from got_tasks.maths.telling.working.sheet import Working
from got_tasks.maths.theories.integers import factorisation
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.polynomials import Form
from got_tools.errors import CalculatorError
from got_tools.notation import ORDERINGS, Node, call, integer_value, is_call
from got_tools.notation.binders import free_names

MOST_TESTED = 16


def is_bound(condition: Node, pattern: Node) -> bool:
    return condition.op in ORDERINGS and any(side == pattern or side in pattern.args for side in condition.args)


def is_tabulated(conditions: Sequence[Node]) -> bool:
    """One value is compared with a number, so that a row of its values says all."""
    sides = conditions[0].args if len(conditions) == 1 and conditions[0].op in ("=", *ORDERINGS) else ()
    return sum(not free_names(side) for side in sides) == 1 and len(f(conditions[0])) < 60


def table_of(w: Working, pattern: Node, value: Node, inputs: Iterable[Node]) -> str:
    return columns([pattern, value], [(each, w.result(w.filled(at(value, pattern, each)))) for each in inputs])


def tested(w: Working, pattern: Node, candidates: Sequence[Node], conditions: Sequence[Node]) -> str:
    """A row for each, with the first condition that it fails."""
    if len(candidates) > 12 and is_tabulated(conditions):
        with suppress(Undefined):
            value = next(side for side in conditions[0].args if free_names(side))
            return f"{table_of(w, pattern, value, candidates)}\nWe need {said(conditions[0])}"
    rows = []
    for candidate in candidates:
        instances = [at(condition, pattern, candidate) for condition in conditions]
        failed = next((instance for instance in instances if not w.is_true(instance)), None)
        telling = [c for c, general in zip(instances, conditions, strict=True) if not is_bound(general, pattern)]
        first, *others = [failed] if failed else telling or instances
        if len(f(first)) > 70:
            reason = _briefly(w, conditions[instances.index(first)], first)
        elif len(reason := "; ".join(checked(w, each) for each in (first, *others[:1]))) > 90:
            reason = checked(w, first)
        rows.append([f(candidate), "no" if failed else "yes", reason])
    return table([[f(pattern), "fits", "because"], *rows])


def _briefly(w: Working, general: Node, instance: Node) -> str:
    if instance.op not in COMPARISONS:
        return f"{said(general)} {'holds' if w.is_true(instance) else 'fails'}"
    if any(_is_undefined(w, side) for side in instance.args):
        return checked(w, instance)
    return f"{said(general)} gives {checked(w, instance._replace(args=tuple(map(w.result, instance.args))))}"


def worked(w: Working, condition: Node, *, briefly: bool = False) -> Node:
    """With each side of a comparison worked out on a line of its own."""
    sides = (w.apart(side, briefly=briefly) for side in condition.args)
    return condition._replace(args=tuple(sides)) if condition.op in COMPARISONS else condition


def checked(w: Working, condition: Node) -> str:
    """A condition on numbers, as what is true of it."""
    truth = w.world.truth(condition)
    if truth.yes is False and truth.no is False:
        undefined = [part for part in condition.walk() if part.op in ("div", "call", "pow") and _is_undefined(w, part)]
        return f"{f(undefined[-1] if undefined else condition)} is undefined"
    is_true = w.is_true(condition)
    if condition.op == "not":
        return checked(w, condition.args[0])
    if condition.op in ("and", "or"):
        deciding = [part for part in condition.args if w.is_true(part) == is_true]
        return listed(checked(w, part) for part in (deciding if is_true == (condition.op == "and") else deciding[:1]))
    if condition.op in COMPARISONS:
        left, right = ([side, w.result(side)][len(f(side)) > 60 :] for side in condition.args)
        if w.is_true(Node("=", condition.args)):
            if not is_true:
                verdict = f"{f(condition._replace(args=(left[-1], right[-1])))} is false"
                return ", and ".join([*(chain(side) for side in (left, right) if f(side[0]) != f(side[-1])), verdict])
            return chain([*left, *right[::-1]]) if f(left[0]) != f(right[0]) else f"{f(left[0])} = {f(right[0])}"
        sign = "≠" if condition.op not in ORDERINGS else "<" if w.is_true(Node("<", condition.args)) else ">"
        first, second = _roughly(w, left) or chain(left), _roughly(w, right) or chain(right[::-1])
        return f"{first} {sign} {second}".replace("\n", " ")
    if is_call(condition, "prime", "square", "squarefree", "divides") or condition.op == "in":
        place = int(condition.text == "divides")
        subject, value = condition.args[place], w.result(condition.args[place])
        plain = condition._replace(args=(*condition.args[:place], value, *condition.args[place + 1 :]))
        lead = f"{chain([subject, value])}, and " * (subject != value)
        return lead + said(plain, denied=not is_true) + _why(w, plain)
    return said(condition, denied=not is_true)


def _roughly(w: Working, forms: list[Node]) -> str:
    """Where the exact value is long."""
    is_long = len(f(forms[-1])) > 20 and isinstance(w.value(forms[0]), Fraction | Form) and w.is_constant(forms[0])
    is_long = is_long and w.holds(formula("v in reals and abs(v) < 10^9", v=forms[0]))
    return f"{f(forms[0])} ≈ {w.approximately(forms[0])}" if is_long else ""


def _why(w: Working, condition: Node) -> str:
    whole = integer_value(condition.args[0]) or 0
    if condition.text == "prime" and 3 < whole < 10**18 and (factor := min(factorisation(whole))) < whole:
        return f" ({f(mul(factor, whole // factor))})"
    if condition.text == "square" and whole > 100 and w.is_true(condition):
        return f" ({f(power(w.result(call('sqrt', condition.args[0])), 2))})"
    return ""


def _is_undefined(w: Working, part: Node) -> bool:
    try:
        return w.world.value(part)[0] is None
    except CalculatorError:
        return False
