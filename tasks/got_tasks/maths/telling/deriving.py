"""The lines between a condition and one that follows from it."""

import math
from fractions import Fraction

from got_tasks.maths.rules.evaluation.forms import product_of_factors
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.exponents import by_exponents, has_powers, without_logarithms
from got_tasks.maths.telling.factoring import factoring
from got_tasks.maths.telling.patterns import matches
from got_tasks.maths.telling.shapes import denominators, has, leading_sign, summands
from got_tasks.maths.telling.trees import ONE, ZERO, add, compare, div, equation, minus, mul, neg, power, times
from got_tasks.maths.telling.words import TOO_LONG, chain, f, said
from got_tasks.maths.telling.working import Working, require, tentative
from got_tasks.maths.telling.working.arithmetic import common_denominator, split
from got_tasks.maths.telling.working.sheet import side_by_side
from got_tasks.maths.theories import constants
from got_tasks.maths.theories.polynomials import (
    Form,
    Number,
    atoms,
    factored,
    grouped,
    lowest,
    of,
    parts,
    reciprocal,
    unknowns,
)
from got_tools.notation import MIRRORED, ORDERINGS, Node
from got_tools.notation.binders import free_names

_PLAIN = ("sqrt", "root", "abs", "log", "exp", "sin", "cos", "tan", "cot", "floor", "ceil", "mod", "power")


@tentative
def derive(w: Working, old: Node, new: Node, *, is_sure: bool = False) -> bool:
    """Notes the sentences that lead from one comparison to the other, the last of which states it.

    With `is_sure` the one is known to come from the other, so a part of the way is worth telling.
    """
    start = old = w.filled(old)
    require(w.gap(old) is not None and not (old.op == "=" and new.op in ("!=", *ORDERINGS)))
    stages = (_written_out, without_logarithms, one_power, by_exponents, _without_roots, without_fractions, _simplified)
    for stage in stages:
        old = tentative(stage)(w, old, new) or old
    is_sure = is_sure and old.op == "=" and old != start
    gap, target = w.gap(old), w.gap(new)
    if not isinstance(gap, Form) or not isinstance(target, Form):
        return is_sure and w.note(f"So {said(new)}")
    ratio = lowest(gap * reciprocal(target))
    if unknowns(ratio) and new.args[0].op == "name" and w.zero(minus(*old.args), new.args[0]):
        ratio = w.value(w.coefficients(minus(*old.args), new.args[0])[1])  # A surd may not be seen to cancel.
    if not unknowns(ratio) and gap == ratio * target and (old.op == "=" or _implies(old.op, new.op, ratio)):
        return old != start if f(old) == f(new) else _rearranged(w, old, new)
    require(old.op == "=")
    if new.args[0].op == "name" and len(unknowns(gap)) == 1 and (pure := pure_power(gap)):
        return w.note(f"From {f(old)}, {f'{f(pure)}, and ' * (f(pure) != f(old))}the only root that fits is {f(new)}")
    cofactor = lowest(Form(gap.top) * reciprocal(Form(target.top)))
    if unknowns(cofactor) and not any(parts(cofactor)[1]):
        factor = product_of_factors(_primitive(cofactor))
        if w.under(w.known).follows(compare(factor, "!=", 0)):
            return w.note(f"Divide {f(old)} by {f(factor)}, which is not zero: {f(new)}")
    return (is_sure or not unknowns(cofactor)) and w.note(f"From {f(old)}, {f(new)}")


def _primitive(value: Number) -> Number:
    found: Number = lowest(value * (1 / Fraction(factored(parts(value)[0])[0])))
    return found


def _implies(old: str, new: str, ratio: Number) -> bool:
    """For an inequality whose two sides differ by this multiple of what the new one's do."""
    require(constants.is_real(ratio))
    op = old if constants.sign(ratio) > 0 else MIRRORED[old]
    return new in (op, f"{op}=") or (new == "!=" and op in ("<", ">"))


def _lone_term(gap: Number | None) -> Node | None:
    """`t = c`, if that is what it says of one term."""
    if not isinstance(gap, Form) or len(gap.top) != 2 or () not in gap.top or any(gap.bottom):
        return None
    return equation(tidy(Form({max(gap.top): 1})), -Fraction(gap.top[()]) / gap.top[max(gap.top)])


def pure_power(gap: Number | None) -> Node | None:
    """`x^n = c`, if that is what it says."""
    alone = _lone_term(gap)
    return next((alone for x, n, _ in matches("x^n = c", alone or ZERO) if (x.op, n.op) == ("name", "number")), None)


# Each stage notes a sentence, and gives the comparison that it leaves.


def _written_out(w: Working, old: Node, new: Node) -> Node:
    """Functions, distances and their like, by their formulas."""
    calls = [part for part in old.walk() if part.op == "call" and part.text not in _PLAIN and part not in new.walk()]
    outermost = [part for part in calls if not any(part != other and part in other.walk() for other in calls)]
    changed = old.replace({part: w.apart(part, briefly=True) for part in outermost})
    w.note(f"So {f(old) if len(f(old)) < 130 else 'the condition'} reads {f(changed)}" * (changed != old))
    return changed


def one_power(w: Working, old: Node, new: Node) -> Node:
    """Terms that are all multiples of one power with the unknown in its exponent."""
    require(old.op == "=" and any(side.op == "add" and free_names(side) for side in old.args))
    gap = w.gap(old)
    alone = _lone_term(gap)
    if not isinstance(gap, Form) or not alone or alone == new or not has_powers(alone) or alone.args[0].op != "pow":
        return old
    collected = equation(times(abs(Fraction(gap.top[max(gap.top)])), alone.args[0]), abs(Fraction(gap.top[()])))
    is_shown = collected not in (old, alone) and w.holds(compare(alone.args[1], ">", 0))
    w.note(f"From {f(old)}, {f'collecting terms gives {f(collected)}, so ' * is_shown}{f(alone)}")
    w.hint("Collect the powers on one side.")
    return alone


def _without_roots(w: Working, old: Node, new: Node) -> Node:
    kept = atoms(w.gap(new) or 0)
    for _ in range(3):
        gap = w.gap(old) or 0
        roots = [part for part in atoms(gap) - kept if part.head == "root" and part.unknowns and old.op == "="]
        chosen = max(roots, key=len, default=None)
        groups = grouped(parts(gap)[0], {chosen}.__contains__)
        if not chosen or set(groups) - {(), ((chosen, 1),)}:
            break
        left = of(chosen) * groups[((chosen, 1),)]
        sign = leading_sign(tidy(left))
        is_alone = any(w.value(side) == left * sign for side in old.args)
        isolated = old if is_alone else equation(tidy(left * sign), tidy(lowest(groups.get((), 0) * -sign)))
        verb = {2: "Square", 3: "Cube"}.get(chosen.degree)
        raising = f"{verb} both sides" if verb else f"Raise both sides to the power {chosen.degree}"
        first = f"{raising} of {f(old)}" if is_alone else f"From {f(old)}, get one root alone: {f(isolated)}. {raising}"
        old = equation(*(w.result(power(side, chosen.degree)) for side in isolated.args))
        w.note(f"{first}: {f(old)}", f"Get a root alone on one side. {raising}.")
    return old


def without_fractions(w: Working, old: Node, new: Node) -> Node:
    sides, gap, target = [summands(side) for side in old.args], w.gap(old), w.gap(new)
    terms = [term for side in sides for term in side]
    require(target is not None and not any(parts(target)[1]))
    common = common_denominator(map(w.number, terms))
    require(common == 1 or old.op == "=")
    if gap and target and old.op == "=" and denominators(old):
        exact = lowest(target * reciprocal(gap))  # It may hold factors that cancel within a term.
        if not any(parts(exact)[1]) and not any(parts(exact * reciprocal(common))[1]):
            common = _primitive(exact)
    require(common != 1 or any(free_names(term) and has(term, "div") for term in terms))
    scale = math.lcm(*(c.denominator for t in terms if not w.decimals for c in parts(w.value(t) * common)[0].values()))
    require((multiplier := product_of_factors(common * scale)) != ONE)
    cleared = old._replace(args=tuple(add(*(_cleared(w, term, multiplier) for term in side)) for side in sides))
    w.note(f"Multiply {f(old)} by {f(multiplier)}: {f(cleared)}", "Clear the denominators.")
    return cleared


def _cleared(w: Working, term: Node, multiplier: Node) -> Node:
    """Its brackets are kept, to be multiplied out on the next line."""
    sign, top, bottom = split(term)
    cofactor, value = w.number(div(multiplier, bottom)), w.number(mul(term, multiplier))
    if has(top, "div") or any(parts(w.number(top))[1]) or any(parts(cofactor)[1]) or len(parts(value)[0]) <= 1:
        return tidy(value)
    return times(sign, *sorted([product_of_factors(cofactor), top], key=lambda node: node.op != "number"))


def _simplified(w: Working, old: Node, new: Node) -> Node:
    stages = [old._replace(args=sides) for sides in side_by_side(map(w.forms, old.args))]
    require(f(stages[-1]) != f(old) != f(new))
    middle = [f(stage) for stage in stages[len(stages) // 2 :][:1] if len(f(stage)) < 120]
    w.note(f"{f(old)} simplifies to {', that is '.join(dict.fromkeys([*middle, f(stages[-1])]))}")
    return stages[-1]


def _rearranged(w: Working, old: Node, new: Node) -> bool:
    """For comparisons whose sides differ by multiples of the same."""
    left, gap, moving = new.args[0], minus(*old.args), f"Bring everything in {f(old)} to one side"
    top, bottom = w.fraction(minus(*new.args))
    if new.args[1] == ZERO and left.op in ("mul", "pow", "neg", "div") and bottom == ONE:
        standard = compare(top, new.op, 0)
        w.note(f"{moving}: {f(standard)}" if f(standard) != f(old) else f"Factor the left side of {f(old)}")
        forms = [*factoring(w, w.value(top))[:-1], left]
        return w.note(f"{chain(forms)}, so {f(new)}" if len(set(map(f, forms))) > 1 else f"So {f(new)}")
    if left.op == "name" and w.fraction(gap)[1] == ONE and w.zero(gap, left):
        return isolating(w, old, new)
    if bottom != ONE and new.args[1] == ZERO != old.args[1]:
        forms = w.forms(gap)
        w.note(f"{moving}: {chain([*forms[: -1 if forms[2:] else None], left])}")
        factoring(w, w.value(top))
        return w.note(f"So {f(new)}")
    return w.note(f"{f(old)} rearranges to {f(new)}")


def isolating(w: Working, old: Node, new: Node) -> bool:
    """For one that is linear in the new left side."""
    x = new.args[0]
    rest, slope = w.coefficients(minus(*old.args), x)
    sign, is_a_surd = leading_sign(slope), w.rational(slope) is None and w.is_constant(slope)
    slope, left, right = (tidy(w.value(mul(sign, part))) for part in (slope, mul(slope, x), neg(rest)))
    collected = compare(times(slope, x) if is_a_surd else left, old.op if sign > 0 else MIRRORED[old.op], right)
    is_new = f(collected) not in (f(old), f(new), TOO_LONG) and set(collected.args) != set(old.args)
    is_worked = is_a_surd and old.op == "=" and (slope.op == "add" or w.rational(new.args[1]) is None)
    outcome = chain([x, *w.forms(div(right, slope)), new.args[1]]) if is_worked else f(new)
    return w.note(f"From {f(old)}, {f'collecting terms gives {f(collected)}, so ' * is_new}{outcome}")
