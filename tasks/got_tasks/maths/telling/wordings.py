"""Each theorem in the words of one who uses it."""

from collections.abc import Callable, Iterable, Iterator

from got_tasks.maths.kernel.goals import goal_of
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.syntax import functions_in, plus, with_index
from got_tasks.maths.kernel.theorems.algebra import roots_under
from got_tasks.maths.rules.equations.symmetric import in_blocks, vieta
from got_tasks.maths.telling.combining import from_the_givens
from got_tasks.maths.telling.identities import from_identities, is_identity
from got_tasks.maths.telling.patterns import formula
from got_tasks.maths.telling.quadratics import by_the_formula
from got_tasks.maths.telling.shapes import excess, leading_sign
from got_tasks.maths.telling.sides import spoken
from got_tasks.maths.telling.trees import (
    DOTS,
    ONE,
    ZERO,
    add,
    at,
    belongs,
    compare,
    div,
    divided,
    equation,
    minus,
    mul,
    neg,
    polynomial,
    power,
    times,
    tuple_of,
)
from got_tasks.maths.telling.words import all_said, asked, chain, columns, congruent, f, listed, said, worded
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.testing import table_of
from got_tasks.maths.telling.working.totals import by_vieta, in_partial_fractions, joined
from got_tools.notation import Node, call, conjuncts, is_term, is_total, name, number
from got_tools.notation.binders import all_names, fresh

#: From the sheet, the conclusion and the move's arguments, the sentences that end with the conclusion.
Wording = Callable[..., Iterable[str]]
WORDINGS: dict[str, Wording] = {}


def wording(*theorems: str) -> Callable[[Wording], Wording]:
    def enter(function: Wording) -> Wording:
        WORDINGS.update(dict.fromkeys(theorems, function))
        return function

    return enter


def _in_phrases(theorem: str, letters: str, *phrases: str) -> None:
    """The letters stand for the move's arguments, and C for the conclusion."""
    WORDINGS[theorem] = lambda w, *nodes: (worded(p, dict(zip(f"C{letters}", nodes, strict=False))) for p in phrases)


_in_phrases("quotient", "ad", "As {d} divides {a}, {C:said}")
_in_phrases("unit-power", "", "A power is 1 only if its exponent is 0, or its base is 1 or -1", "So {C:said}")
_in_phrases(
    "euler",
    "anmk",
    "{a} and {m} have no common factor, and φ({m}) = {k}",
    "By Euler's theorem, {a^k} ≡ `1` (mod {m})",
    "So {C:said}",
)
_in_phrases("multiplicity", "akn", "A power of {a} divides {n} only up to the exponent of {a} in it", "So {C:said}")
_in_phrases("prime-product", "abp", "As {a*b} is a prime or its negative, one of the factors is 1 or -1", "So {C:said}")
_in_phrases(
    "near-square",
    "vcak",
    "The square {c^2*v} differs from {a^2} by {k}, and other squares differ from it by at least {2*abs(a) - 1}",
    "So {C:said}",
)
_in_phrases("crossing", "", "Work out the terms in turn, with a bound on the rounding error", "So {C:said}")
_in_phrases(
    "remainders",
    "",
    "The rule only adds and multiplies integers, so the remainders of the earlier terms fix that of the next",
    "Following them by calculator gives {C:said}",
)
_in_phrases("unbeaten", "", "No term beats this one, and it beats each earlier term", "So {C:said}")
_in_phrases("whole-terms", "", "A linear rule with whole coefficients takes integers to integers", "So {C:said}")
_in_phrases("geometric-blocks", "spr", "In blocks of {p} terms it is geometric, with the ratio {r}", "So {C:said}")
_in_phrases(
    "arithmetic-blocks",
    "spdqr",
    "Each term is {d} more than the one {p} places before it. There are {q} whole blocks of {p}, and {r} terms more",
    "So {C:said}",
)
_in_phrases("slow-approach", "tL", "A distance from {L} that stayed above 0 would fall without end", "So {C:said}")
_in_phrases("lasting-terms", "sp", "A term that is not 0 is followed, {p} places on, by one as large", "So {C:said}")
_in_phrases("oscillation", "tp", "The terms repeat with period {p}, and are not all equal", "So {C:said}")
_in_phrases("average", "tpd", "Each {p} steps add {d}, and what happens between them is bounded", "So {C:said}")
_in_phrases("slow-growth", "", "Terms that stayed bounded would each gain a fixed amount", "So {C:said}")


@wording("quadratic", "complex-quadratic")
def _quadratic(w: Working, conclusion: Node, a: Node, b: Node, c: Node, x: Node) -> Iterator[str]:
    standard = equation(w.result(polynomial([c, b, a], x)), 0)
    if standard not in w.goal.givens and not from_the_givens(w.in_letters(), spoken(w.goal), standard):
        yield f"We have {f(standard)}"
    by_the_formula(w, a, b, c, x, Node("or", tuple(equation(x, w.result(part.args[1])) for part in conclusion.args)))


@wording("vieta-sum", "vieta-product")
def _vieta(w: Working, conclusion: Node, *args: Node) -> Iterator[str]:
    [quotient] = by_vieta(w, conclusion.args[0])
    w.identity(conclusion.args[1], quotient)
    yield f"So {asked(conclusion.args[0])} is {chain(w.forms(quotient))}"


@wording("symmetric")
def _symmetric(w: Working, conclusion: Node, total: Node, value: Node) -> Iterator[str]:
    roots, taken = roots_under(total) or total, all_names(total, *w.goal.givens)
    yield "No root is repeated" * (roots not in total.walk())
    if len(total.args) == 1 and total.text != "mean":
        given, x = roots.args
        [quotient] = by_vieta(w, call(total.text, call("roots", w.with_letter(x, "complexes").result(given), x)))
        yield f"So the {total.text} is {chain([*w.forms(quotient), value])}"
        return
    degree = max(w.value(roots).polynomial)
    names = [name(text) for text in "rstuvw" if text not in taken][:degree]
    if 1 < degree == len(names) <= 4:
        terms = [at(total.args[0], total.args[1].args[0], each) if total.args[1:] else each for each in names]
        declared = [*w.goal.givens, *(belongs(each, "complexes") for each in names)]
        formulas = vieta(setting(declared), equation(tuple_of(names), roots))
        written = joined(total, terms)
        if blocks := in_blocks(goal_of([*formulas, *declared], "find", written, w.goal.names)):
            forms = [written, blocks, blocks.replace({each.args[0]: each.args[1] for each in formulas})]
            forms = [div(form, degree if total.text == "mean" else 1) for form in forms]
            w.hint("Use Vieta's formulas.")
            yield f"Call the roots {listed(map(f, names))}. By Vieta's formulas, {listed(map(f, formulas))}"
            yield f"So the {total.text} is {chain([*forms, value])}"
            return
    yield f"The {total.text} is symmetric in the roots, so the coefficients fix it: {chain([total, value])}"


@wording("instance")
def _instance(w: Working, conclusion: Node, rule: Node, *values: Node) -> Iterator[str]:
    where = f"{f(conjuncts(rule.args[1])[0].args[0])} = {listed(map(f, values))}"
    yield f"At {where}, the rule {f(rule.args[0])} gives {said(conclusion)}"


@wording("instances")
def _instances(w: Working, conclusion: Node, *values: Node) -> Iterator[str]:
    yield f"At {listed(map(f, values))}, the rules give {said(conclusion)}"


@wording("like-terms")
def _like_terms(w: Working, conclusion: Node, given: Node, *_: Node) -> Iterator[str]:
    yield f"We need {f(equation(w.in_letters().apart(excess(given)), 0))}"
    yield "The unknowns are rational, so the rational part is 0, and so is the multiple of each irrational number"
    yield f"That is, {said(conclusion)}"


# Integers


@wording("powers")
def _powers(w: Working, conclusion: Node, term: Node, base: Node, length: Node, rest: Node) -> Iterator[str]:
    value, m = term.args if term.text == "mod" else term.args[::-1]
    w.hint(f"Find a power of {f(base)} that leaves a simple remainder.")
    yield congruent([power(base, length), rest], m)
    if term.text == "mod":
        yield f"So {said(conclusion)}"
    elif length == ONE:
        raised = {part: power(rest, part.args[1]) for part in value.walk() if part.op == "pow" and part.args[0] == base}
        forms = [value, value.replace(raised), *[ZERO] * (conclusion == term)]
        yield f"So {congruent(forms, m)}. That is, {said(conclusion)}"
    else:
        yield f"So only the exponent's remainder by {f(length)} matters, and {said(conclusion)}"


@wording("chinese-remainder")
def _chinese(w: Working, conclusion: Node, x: Node, m: Node, n: Node, r: Node) -> Iterator[str]:
    both = listed(congruent([x, w.result(call("mod", r, k))], k) for k in (m, n))
    splits = listed(chain([r, divided(w.whole(r), w.whole(k))]) for k in (m, n))
    yield f"We have {both}. One number with both remainders is {f(r)}, as {splits}"
    yield f"By the Chinese remainder theorem, {congruent([x, r], w.result(call('lcm', m, n)))}"


@wording("dividing")
def _dividing(w: Working, conclusion: Node, d: Node, whole: Node, c: Node, r: Node, q: Node) -> Iterator[str]:
    yield f"{w.identity(w.result(mul(c, whole, d)), add(times(q, d), r))} is a multiple of {f(d)}"
    yield f"So {said(conclusion)}"


@wording("residues")
def _residues(w: Working, conclusion: Node, *unknowns: Node) -> Iterator[str]:
    w.hint("Go through the possible remainders.")
    yield f"Only the remainder of {listed(map(f, unknowns))} matters, so {said(conclusion)}"


@wording("sizes")
def _sizes(w: Working, conclusion: Node) -> Iterator[str]:
    identities = [given for given in spoken(w.goal) if is_identity(given) and not functions_in(given)]
    fixed = [equation(*bound.args) for bound in conjuncts(conclusion) if bound.args and bound.args[0].op == "name"]
    from_identities(w.in_letters(), identities, fixed)
    lead = "So" if identities else f"The sizes of the terms in {all_said(spoken(w.goal))} allow only"
    yield f"{lead} {said(conclusion)}"


# Counting


@wording("inclusion-exclusion", "complement")
def _counting(w: Working, conclusion: Node, term: Node) -> Iterator[str]:
    condition = term.args[0].args[-1]
    if condition.op == "not":
        yield f"Count all, and take away those for which {said(condition.args[0])}"
    else:
        yield f"Add those for which {said(condition.args[0])} to those for which {said(condition.args[-1])}"
        yield "Then take away those with both, which were counted twice"


@wording("stars-and-bars")
def _stars(w: Working, conclusion: Node, term: Node, total: Node, least: Node) -> Iterator[str]:
    k, places = len(term.args[0].args[0].args[0].args), conclusion.args[1].args[0]
    yield f"Give each of the {k} unknowns {f(least)}, and share the other {f(w.value(places) - k + 1)} of {f(total)}"
    yield f"Each way is a row of that many stars and {k - 1} bars, so there are {f(conclusion.args[1])}"


# Series


def _series(w: Working, total: Node, scale: Node = ONE) -> Node:
    indices = (w.result(add(total.args[2], k)) for k in range(3))
    return add(*(w.result(mul(scale, with_index(total.args[0], total.args[1].text, k))) for k in indices), DOTS)


@wording("arithmetic-series")
def _arithmetic(w: Working, conclusion: Node, total: Node) -> Iterator[str]:
    yield f"The series {f(_series(w, total))} is arithmetic"
    yield f"Its sum is the count of terms times the mean of its ends: {f(conclusion.args[1])}"


@wording("geometric-series", "convergence")
def _geometric(w: Working, conclusion: Node, total: Node, ratio: Node) -> Iterator[str]:
    converges = f", and {f(formula('abs(r) < 1', r=ratio))}" * (total.args[3].text == "oo")
    yield f"The series {f(_series(w, total))} is geometric, with ratio {f(ratio)}{converges}"
    yield f"So its sum is {f(conclusion.args[1])}" * (conclusion.op == "=")


@wording("arithmetico-geometric-series")
def _arithmetico_geometric(w: Working, conclusion: Node, total: Node, c: Node, d: Node, r: Node) -> Iterator[str]:
    s = name(fresh(all_names(total, *w.goal.givens), "ST"))
    w.hint(f"Subtract {f(r)} times the series from the series.")
    yield f"Let {f(equation(s, _series(w, total)))}. Then {f(equation(mul(r, s), _series(w, total, r)))}"
    left = add(c, *(w.result(mul(d, power(r, k))) for k in (1, 2, 3)), DOTS)
    forms = [mul(minus(1, r), s), left, formula("c + d*r/(1 - r)", c=c, d=d, r=r)]
    yield f"Subtract, and a geometric series is left: {chain(forms)}"
    yield f"So {f(equation(s, conclusion.args[1]))}"


@wording("telescoping")
def _telescoping(w: Working, conclusion: Node, total: Node, partial: Node, end: Node | None = None) -> Iterator[str]:
    (term, k, first, last), is_sum = total.args, total.text == "sum"
    general = Working(w.goal.assuming(belongs(k, "integers"), compare(k, ">=", first)))
    change, splits = "b - a" if is_sum else "b/a", [in_partial_fractions(general, term, k)] * is_sum
    if is_sum and leading_sign(partial.args[0] if partial.op == "div" else partial) < 0:
        partial = div(times(-1, partial.args[0]), partial.args[1]) if partial.op == "div" else times(-1, partial)
        change, end = "a - b", end and w.result(neg(end))
    partial = in_partial_fractions(general, partial, k) if is_sum else partial
    after, start, beyond = (with_index(partial, k.text, index) for index in (add(k, 1), first, plus(last, 1)))
    w.hint(f"Write each {'term as a difference' if is_sum else 'factor as a quotient'} of neighbours.")
    yield f"For every {f(k)}, {general.identity(term, *splits, formula(change, a=partial, b=after))}"
    yield f"So neighbours cancel, and only the two ends stay{f', the far one tending to {f(end)}' if end else ''}"
    w.identity(conclusion.args[1], value := formula(change, a=start, b=end or beyond))
    yield chain([total, *w.forms(value)])


@wording("period")
def _period(
    w: Working, conclusion: Node, part: Node, start: Node, length: Node, m: Node | None = None
) -> Iterator[str]:
    indices = list(map(number, range(w.whole(start), w.whole(add(start, length)) + 2)))
    indices = indices if len(indices) <= 64 else [*indices[:6], *indices[-3:]]
    functions = sorted({term.text for term in part.walk() if is_term(term) and len(term.args) == 1})
    for function in functions:
        values = (call("mod", call(function, k), m) if m else call(function, k) for k in indices)
        yield f"The rule gives these {f'remainders by {f(m)}' if m else 'values'} of `{function}`:"
        yield columns(["index", "value"], zip(indices, map(w.result, values), strict=True))
    if not functions and is_total(part):
        yield table_of(w, part.args[1], part.args[0], indices)
    w.hint("Work out the first terms, and look for a period.")
    yield f"They repeat with period {f(length)}, so {said(conclusion)}"
