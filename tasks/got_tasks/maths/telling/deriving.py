"""The lines between a condition and one that follows from it."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import zip_longest

from got_tasks.maths.kernel.moves.move import follows, setting
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.evaluation.forms import product_of_factors
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.exponents import by_exponents, without_logarithms
from got_tasks.maths.telling.factoring import factoring
from got_tasks.maths.telling.trees import ZERO, add, div, equation, minus, power, sign_and_size, summands, times
from got_tasks.maths.telling.words import chain, f, said
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.arithmetic import common_denominator
from got_tasks.maths.theories import constants
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.polynomials import (
    Form,
    Number,
    atoms,
    factored,
    grouped,
    lowest,
    parts,
    reciprocal,
    unknowns,
)
from got_tasks.maths.theories.values import NUMBERS
from got_tools.errors import CalculatorError
from got_tools.notation import MIRRORED, ORDERINGS, Node, is_call, name
from got_tools.notation.binders import free_names

COMPARISONS = ("=", "!=", *ORDERINGS)


def in_letters(w: Working) -> Working:
    """A sheet that knows nothing of the unknowns but their kinds, so that it takes nothing for granted."""
    goal = w.goal
    declared = [
        g for g in goal.givens if (g.op == "in" and not is_call(g.args[1], "roots")) or g not in goal.conditions
    ]
    named = {text for given in declared if given.op == "in" for text in free_names(given.args[0])}
    declared += [equation(name(text), value) for text, value in goal.definitions.items()]
    declared += [Node("in", (name(text), name("complexes"))) for text in goal.domains if text not in named]
    sheet = Working(setting(declared), decimals=w.decimals)
    sheet.notes, sheet.ideas, sheet.known = w.notes, w.ideas, goal
    return sheet


def gap_of(w: Working, comparison: Node) -> Number | None:
    with suppress(CalculatorError, Undefined):
        value = w.value(minus(*comparison.args)) if comparison.op in COMPARISONS else None
        return value if isinstance(value, NUMBERS) else None
    return None


def _ratio(first: Number | None, second: Number | None) -> Number | None:
    """If one is a constant multiple of the other."""
    ratio = lowest(first * reciprocal(second)) if first and second else None
    return None if ratio is None or unknowns(ratio) else ratio


def steps_between(w: Working, old: Node, new: Node, *, is_sure: bool = False) -> list[str]:
    """Sentences that lead from one comparison to the other, the last of which states it. Empty if none are known.

    With `is_sure` the one is known to come from the other, so a part of the way is worth telling.
    """
    old, lines, is_sure = w.filled(old), [], is_sure and old.op == "="
    if gap_of(w, old) is None or (old.op == "=" and new.op in ("!=", *ORDERINGS)):
        return []
    for stage in (
        _written_out,
        without_logarithms,
        _one_power,
        by_exponents,
        _without_roots,
        without_fractions,
        _simplified,
    ):
        with suppress(CalculatorError, Undefined):
            for text, reached in stage(w, old, new):
                lines.append(text)
                old = reached
    gap, target = gap_of(w, old), gap_of(w, new)
    if not isinstance(gap, Form) or not isinstance(target, Form):
        return [*lines, f"So {said(new)}"] if lines and is_sure else []
    if old.op != "=":
        return (
            [*lines, *(_rearranged(w, old, new, gap, target) if f(old) != f(new) else ())]
            if _implies(old, new, _ratio(gap, target))
            else []
        )
    if _ratio(gap, target) is None:
        slope = _slope(w, gap, new.args[0]) if new.args[0].op == "name" else None
        if slope and not unknowns(slope) and gap == slope * target:  # A surd or a complex number.
            left, right = times(tidy(slope), new.args[0]), tidy(lowest(slope * w.value(new.args[1])))
            quotient = chain([new.args[0], *w.forms(div(right, tidy(slope))), new.args[1]])
            return [*lines, f"From {f(old)}, collecting terms gives {f(equation(left, right))}", f"So {quotient}"]
        if pure := pure_power(gap) if new.args[0].op == "name" and len(unknowns(gap)) == 1 else None:
            return [
                *lines,
                f"From {f(old)}, {f'{f(pure)}, and ' * (f(pure) != f(old))}the only root that fits is {f(new)}",
            ]
        if factor := _nonzero_factor(w, gap, target):
            return [*lines, f"Divide {f(old)} by {f(factor)}, which is not zero: {f(new)}"]
        is_told = (is_sure and lines) or _ratio(Form(gap.top), Form(target.top))
        return [*lines, f"From {f(old)}, {f(new)}"] if is_told else []
    return [*lines, *(_rearranged(w, old, new, gap, target) if f(old) != f(new) else ())]


def pure_power(gap: Form) -> Node | None:
    """`x^n = c`, if that is what it says."""
    if len(gap.top) != 2 or () not in gap.top or any(gap.bottom):
        return None
    monomial = max(gap.top)
    is_pure = len(monomial) == 1 and monomial[0][1] > 1 and monomial[0][0].head == "name"
    return equation(tidy(Form({monomial: 1})), -Fraction(gap.top[()]) / gap.top[monomial]) if is_pure else None


def _implies(old: Node, new: Node, ratio: Number | None) -> bool:
    """For an inequality whose two sides differ by this multiple of what the new one's do."""
    op = (
        None
        if ratio is None or not constants.is_real(ratio)
        else old.op
        if constants.sign(ratio) > 0
        else MIRRORED[old.op]
    )
    return bool(op) and (new.op in (op, f"{op}=") or (new.op == "!=" and op in ("<", ">")))


def _nonzero_factor(w: Working, gap: Form, target: Form) -> Node | None:
    factor = lowest(Form(gap.top) * reciprocal(Form(target.top)))
    if not unknowns(factor) or any(parts(factor)[1]):
        return None
    spelled = product_of_factors(factor * (1 / Fraction(factored(parts(factor)[0])[0])))
    return spelled if follows(w.known, world_of(w.known).truth(Node("!=", (spelled, ZERO))).yes) else None


def _written_out(w: Working, old: Node, new: Node) -> Iterator[tuple[str, Node]]:
    """Functions, distances and their like, by their formulas."""
    plain = ("sqrt", "root", "abs", "log", "exp", "sin", "cos", "tan", "cot", "floor", "ceil", "mod", "power")
    calls = [part for part in old.walk() if part.op == "call" and part.text not in plain and part not in new.walk()]
    outermost = [part for part in calls if not any(part != other and part in other.walk() for other in calls)]
    if outermost:
        changed = old.replace({part: w.apart(part, briefly=True) for part in outermost})
        yield from [(f"So {f(old) if len(f(old)) < 130 else 'the condition'} reads {f(changed)}", changed)] * (
            changed != old
        )


def _one_power(w: Working, old: Node, new: Node) -> Iterator[tuple[str, Node]]:
    """Terms that are all multiples of one power with the unknown in its exponent."""
    gap = gap_of(w, old) if old.op == "=" and any(side.op == "add" and free_names(side) for side in old.args) else None
    if isinstance(gap, Form) and len(gap.top) == 2 and () in gap.top and not any(gap.bottom):
        monomial = max(gap.top)
        alone = equation(tidy(Form({monomial: 1})), -Fraction(gap.top[()]) / gap.top[monomial])
        if alone.args[0].op == "pow" and free_names(alone.args[0].args[1]) and alone != new:
            collected = equation(tidy(Form({monomial: abs(Fraction(gap.top[monomial]))})), abs(Fraction(gap.top[()])))
            is_shown = collected not in (old, alone) and w.holds(Node(">", (alone.args[1], ZERO)))
            w.note("", "Collect the powers on one side.")
            yield f"From {f(old)}, {f'collecting terms gives {f(collected)}, so ' * is_shown}{f(alone)}", alone


def _without_roots(w: Working, old: Node, new: Node) -> Iterator[tuple[str, Node]]:
    for _ in range(3):
        gap, target = gap_of(w, old), gap_of(w, new)
        kept = atoms(target) if target is not None else set()
        roots = (
            [a for a in atoms(gap or 0) if a.head == "root" and a.unknowns and a not in kept] if old.op == "=" else []
        )
        if not roots or not isinstance(gap, Form):
            return
        chosen = max(roots, key=len)
        groups = grouped(gap.top, lambda part: part == chosen)  # noqa: B023
        if set(groups) - {(), ((chosen, 1),)}:
            return
        left = Form({((chosen, 1),): 1}) * groups[((chosen, 1),)]
        sign = -1 if summands(tidy(left))[0].op == "neg" else 1
        isolated = equation(tidy(left * sign), tidy(lowest(groups.get((), 0) * -sign)))
        is_alone = any(w.value(side) == left * sign for side in old.args)
        isolated = old if is_alone else isolated
        squared = equation(*(w.result(power(side, chosen.degree)) for side in isolated.args))
        verb = {2: "Square", 3: "Cube"}.get(chosen.degree)
        raising = f"{verb} both sides" if verb else f"Raise both sides to the power {chosen.degree}"
        w.note("", f"Get a root alone on one side. {raising}.")
        first = f"{raising} of {f(old)}" if is_alone else f"From {f(old)}, get one root alone: {f(isolated)}. {raising}"
        yield f"{first}: {f(squared)}", squared
        old = squared


def without_fractions(w: Working, old: Node, new: Node) -> Iterator[tuple[str, Node]]:
    target = gap_of(w, new)
    sides = [summands(side) for side in old.args]
    values = [w.value(term) for side in sides for term in side]
    if target is None or any(parts(target)[1]):
        return
    common = common_denominator(values)
    if common != 1 and old.op != "=":
        return
    if (gap := gap_of(w, old)) and target and old.op == "=" and any(_has_letters_below(t) for s in sides for t in s):
        exact = lowest(target * reciprocal(gap))  # It may hold factors that cancel within a term.
        if not any(parts(exact)[1]) and not any(parts(exact * reciprocal(common))[1]):
            common = lowest(exact * (1 / Fraction(factored(parts(exact)[0])[0])))
    scale = 1
    for value in values if not w.decimals else ():
        for c in parts(value * common)[0].values():
            scale *= (c * scale).denominator
    is_plain = common == 1 and not any(
        term.op != "number" and free_names(term) and _is_fraction(term) for s in sides for term in s
    )
    if not is_plain and common * scale != 1:
        multiplier = common * scale
        cleared = old._replace(args=tuple(add(*(_cleared(w, term, multiplier) for term in side)) for side in sides))
        w.note("", "Clear the denominators.")
        yield f"Multiply {f(old)} by {f(product_of_factors(multiplier))}: {f(cleared)}", cleared


def _has_letters_below(term: Node) -> bool:
    return any(part.op == "div" and free_names(part.args[1]) for part in term.walk())


def _is_fraction(term: Node) -> bool:
    return any(part.op == "div" for part in term.walk())


def _cleared(w: Working, term: Node, multiplier: Number) -> Node:
    sign, size = sign_and_size(term)
    top, bottom = size.args if size.op == "div" else (size, None)
    cofactor = lowest(multiplier * reciprocal(w.value(bottom))) if bottom else multiplier
    value = w.value(top)
    if (
        term == ZERO
        or any(parts(value)[1])
        or any(parts(cofactor)[1])
        or len(parts(value * cofactor)[0]) == 1
        or _is_fraction(top)
    ):
        return tidy(lowest(value * cofactor * sign))
    return times(sign, *sorted([product_of_factors(cofactor), top], key=lambda node: node.op != "number"))


def _simplified(w: Working, old: Node, new: Node) -> Iterator[tuple[str, Node]]:
    sides = [w.forms(side) for side in old.args]
    stages = [
        old._replace(args=tuple(form or forms[-1] for form, forms in zip(pair, sides, strict=True)))
        for pair in zip_longest(*sides)
    ]
    if f(stages[-1]) != f(old) != f(new):
        shown = list(dict.fromkeys([stages[len(stages) // 2], stages[-1]]))[
            -1 - (len(f(stages[len(stages) // 2])) < 120) :
        ]
        yield f"{f(old)} simplifies to {', that is '.join(map(f, shown))}", stages[-1]


def _rearranged(w: Working, old: Node, new: Node, gap: Form, target: Form) -> Iterator[str]:
    unknown = new.args[0]
    if new.args[1] == ZERO and unknown.op in ("mul", "pow", "neg", "div") and not any(target.bottom):
        forms = factoring(w, target)
        standard = new._replace(args=(forms[0], ZERO))
        notes = w.lines()
        yield (
            f"Bring everything in {f(old)} to one side: {f(standard)}"
            if f(standard) != f(old)
            else f"Factor the left side of {f(old)}"
        )
        yield from notes
        yield f"{chain([*forms[:-1], unknown])}, so {f(new)}"
    elif unknown.op == "name" and (slope := _slope(w, gap, unknown)) is not None:
        flip = -1 if summands(tidy(slope))[0].op == "neg" else 1
        left = w.value(unknown) * slope
        collected = Node(
            old.op if flip > 0 else MIRRORED[old.op], (tidy(left * flip), tidy(lowest((left - gap) * flip)))
        )
        is_new = f(collected) not in (f(old), f(new)) and set(collected.args) != set(old.args)
        is_new = is_new and f(collected).startswith("`")
        yield f"From {f(old)}, {f'collecting terms gives {f(collected)}, so ' * is_new}{f(new)}"
    elif any(target.bottom) and new.args[1] == ZERO != old.args[1]:
        forms = w.forms(minus(*old.args))
        factoring(w, Form(target.top))
        shown = chain([*forms[: -1 if forms[2:] else None], unknown])
        yield from (f"Bring everything in {f(old)} to one side: {shown}", *w.lines(), f"So {f(new)}")
    else:
        yield f"{f(old)} rearranges to {f(new)}"


def _slope(w: Working, gap: Form, unknown: Node) -> Number | None:
    symbols = atoms(w.value(unknown))
    groups = grouped(gap.top, lambda part: part in symbols)
    linear = [value for monomial, value in groups.items() if len(monomial) == 1 and monomial[0][1] == 1]
    return linear[0] if len(linear) == 1 and len(groups) - (() in groups) == 1 and not any(gap.bottom) else None
