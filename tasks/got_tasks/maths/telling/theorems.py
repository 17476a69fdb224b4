"""`by`: each theorem in the words of one who uses it. Its routine hypotheses go without saying."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction

from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.syntax import functions_in, with_index
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.combining import from_the_givens
from got_tasks.maths.telling.deriving import in_letters
from got_tasks.maths.telling.evaluating import run_through
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.quadratics import formula
from got_tasks.maths.telling.restating import from_identities
from got_tasks.maths.telling.sides import is_immediate, settle, since, spoken, telling
from got_tasks.maths.telling.signs import linear_zero
from got_tasks.maths.telling.trees import DOTS, add, div, equation, minus, mul, neg, power, summands, times
from got_tasks.maths.telling.words import all_said, asked, chain, columns, congruent, f, listed, member, said
from got_tasks.maths.telling.working import Working
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.polynomials import factored, parts
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, conjuncts, is_call, is_term, is_total, name, number
from got_tools.notation.binders import all_names, free_names, fresh, substitute

#: From the sheet, the conclusion and the move's arguments, the sentences that end with the conclusion.
Wording = Callable[..., Iterator[str]]
_WORDINGS: dict[str, Wording] = {}
# Of numbers, the working of the question itself shows these.
_IN_THE_WORKING = ("combinations", "arrangements", "product-rule", "divisors", "euclid", "powers")
_IS_A_NAME = re.compile(r"theorem|formula|AM-GM|inequality|algorithm|Schwarz|rule\b|identity")


def wording(*theorems: str) -> Callable[[Wording], Wording]:
    def enter(function: Wording) -> Wording:
        _WORDINGS.update(dict.fromkeys(theorems, function))
        return function

    return enter


@telling(By)
def by_a_theorem(page: Page, step: Step) -> None:
    assert isinstance(step.move, By)
    theorem, goal = step.move.theorem, step.goal
    if theorem in ("parts", "contradiction", "generalising"):
        _by_logic(page, step, theorem)
    elif not goal.names and _is_in_the_working(page, step, step.move):
        run_through(page, step, goal, "Calculation" if theorem == "telescoping" else step.technique)
        page.cover(*step.walk())
    else:
        page.open(step.technique)
        page.cover(step)
        page.name(step.technique)
        apply_theorem(page, step)
        if (
            theorem == "telescoping"
            and goal.question == step.move.args[0]
            and page.last_line.endswith(f"{f(step.claim)}.")
        ):
            page.cover(*step.walk())
        for part in step.parts:
            if part.goal.verb == "show" and part.goal.question != goal.question:
                page.say(f"It remains to show that {said(part.goal.question)}")
        page.go_on(step)


def _is_in_the_working(page: Page, step: Step, move: By) -> bool:
    if move.theorem == "telescoping" and move.args[0] == step.goal.question and not move.args[2:]:
        if any(is_call(part, "sqrt", "root") for part in move.args[0].walk()):
            return False
        w = page.working(step.goal)  # A progression or a grouping is plainer than a telescope.
        w.forms(step.goal.question)
        return bool(w.ideas) and not step.goal.clauses
    return (move.theorem in _IN_THE_WORKING or move.theorem.startswith("vieta")) and _ends_at_once(step)


def _ends_at_once(step: Step) -> bool:
    """Nothing after it needs an idea that the working lacks."""
    assert step.move
    is_known = isinstance(step.move, By) and step.move.theorem.removeprefix("vieta-") in (
        *_IN_THE_WORKING,
        "sum",
        "product",
    )
    return step.move.verb == "evaluate" or (is_known and all(part.move and _ends_at_once(part) for part in step.parts))


def apply_theorem(page: Page, step: Step) -> None:
    move = step.move
    assert isinstance(move, By)
    conclusion, words = move.instance(step.goal).conclusion, _WORDINGS.get(move.theorem)
    for side in step.sides:
        is_numeric = not free_names(side.goal.question) and not functions_in(side.goal.question)
        is_routine = is_immediate(side) and (words or is_numeric) and move.theorem != "residues"
        if is_routine or move.theorem == "telescoping":
            page.cover(*side.walk())
    clauses = settle(page, step.sides)
    page.resume(step.technique)
    if words:
        w = page.working(step.goal)
        lines = list(words(w, conclusion, *move.args))
        page.write(w, *lines)
    elif _IS_A_NAME.search(step.technique):
        page.say(f"By {re.sub('^The ', 'the ', step.technique)}{since(clauses)}, {said(conclusion)}")
    else:
        page.say(f"So{since(clauses)} {said(conclusion)}")


def _by_logic(page: Page, step: Step, theorem: str) -> None:
    statement = step.goal.question
    page.resume(step.technique)
    page.cover(step)
    if theorem == "contradiction":
        page.say(f"Suppose instead that {said(statement, denied=True)}")
        page.hint("Suppose that it is false.")
    elif theorem == "generalising":
        page.say(f"Take any {member(conjuncts(statement.args[1])[0])}. We need {said(step.sides[-1].goal.question)}")
    clauses = settle(page, step.sides)
    page.resume(step.technique)
    page.say(f"So {said(statement)}" if theorem != "parts" else f"Also {all_said(clauses)}" * bool(clauses))


@wording("quadratic", "complex-quadratic")
def _quadratic(w: Working, conclusion: Node, a: Node, b: Node, c: Node, x: Node) -> Iterator[str]:
    standard = equation(w.result(add(mul(a, power(x, 2)), mul(b, x), c)), 0)
    if standard not in w.goal.givens:
        yield from from_the_givens(in_letters(w), spoken(w.goal), standard) or [f"We have {f(standard)}"]
    roots = [equation(x, w.result(part.args[1])) for part in conclusion.args]
    yield from formula(w, a, b, c, x, Node("or", tuple(roots)))


@wording("vieta-sum", "vieta-product")
def _vieta(w: Working, conclusion: Node, *args: Node) -> Iterator[str]:
    yield f"So {asked(conclusion.args[0])} is {chain(w.forms(conclusion.args[0])[1:])}"


@wording("instance")
def _instance(w: Working, conclusion: Node, rule: Node, *values: Node) -> Iterator[str]:
    at = f"{f(conjuncts(rule.args[1])[0].args[0])} = {listed(map(f, values))}"
    yield f"At {at}, the rule {f(rule.args[0])} gives {said(conclusion)}"


@wording("instances")
def _instances(w: Working, conclusion: Node, *values: Node) -> Iterator[str]:
    yield f"At {listed(map(f, values))}, the rules give {said(conclusion)}"


@wording("powers")
def _powers(w: Working, conclusion: Node, term: Node, base: Node, length: Node, rest: Node) -> Iterator[str]:
    value, m = term.args if term.text == "mod" else term.args[::-1]
    w.note("", f"Find a power of {f(base)} that leaves a simple remainder.")
    yield congruent([power(base, length), rest], m)
    if term.text == "mod":
        yield f"So {congruent([value, conclusion.args[1].args[0]], m)}"
    elif length == number(1):
        raised = {part: power(rest, part.args[1]) for part in value.walk() if part.op == "pow" and part.args[0] == base}
        yield f"So {congruent([value, value.replace(raised), 0], m)}. That is, {said(conclusion)}"
    else:
        yield f"So only the exponent's remainder by {f(length)} matters, and {said(conclusion)}"


@wording("euler")
def _euler(w: Working, conclusion: Node, a: Node, n: Node, m: Node, k: Node) -> Iterator[str]:
    yield f"{f(a)} and {f(m)} have no common factor, and φ({f(m)}) = {f(k)}"
    yield f"By Euler's theorem, {congruent([power(a, k), 1], m)}"
    yield f"So {congruent([power(a, n), conclusion.args[1].args[0]], m)}"


@wording("chinese-remainder")
def _chinese(w: Working, conclusion: Node, x: Node, m: Node, n: Node, r: Node) -> Iterator[str]:
    both = listed(congruent([x, w.result(call("mod", r, modulus))], modulus) for modulus in (m, n))
    splits = listed(
        chain([r, add(mul(w.result(call("floor", div(r, k))), k), w.result(call("mod", r, k)))]) for k in (m, n)
    )
    yield f"We have {both}. One number with both remainders is {f(r)}, as {splits}"
    yield f"By the Chinese remainder theorem, {congruent([x, r], w.result(call('lcm', m, n)))}"


@wording("dividing")
def _dividing(w: Working, conclusion: Node, d: Node, whole: Node, c: Node, r: Node, q: Node) -> Iterator[str]:
    yield f"{w.identity(w.result(mul(c, whole, d)), add(times(q, d), r))} is a multiple of {f(d)}"
    yield f"So {said(conclusion)}"


@wording("quotient")
def _quotient(w: Working, conclusion: Node, a: Node, d: Node) -> Iterator[str]:
    yield f"As {f(d)} divides {f(a)}, {said(conclusion)}"


@wording("like-terms")
def _like_terms(w: Working, conclusion: Node, given: Node, *_: Node) -> Iterator[str]:
    letters = in_letters(w)
    gap = letters.apart(minus(*given.args) if given.args[1] != number(0) else given.args[0])
    yield from letters.lines()
    yield f"We need {f(equation(gap, 0))}"
    yield "The unknowns are rational, so the rational part is 0, and so is the multiple of each irrational number"
    yield f"That is, {said(conclusion)}"


@wording("arithmetico-geometric-series")
def _arithmetico_geometric(w: Working, conclusion: Node, total: Node, c: Node, d: Node, r: Node) -> Iterator[str]:
    s = name(fresh(all_names(total, *w.goal.givens), "ST"))
    terms = [_term(w, total, k) for k in range(3)]
    shifted = [w.result(mul(r, term)) for term in terms]
    w.note("", f"Subtract {f(r)} times the series from the series.")
    yield f"Let {f(equation(s, add(*terms, DOTS)))}. Then {f(equation(mul(r, s), add(*shifted, DOTS)))}"
    left = chain(
        [
            mul(minus(1, r), s),
            add(c, *(w.result(mul(d, power(r, k))) for k in (1, 2, 3)), DOTS),
            add(c, div(mul(d, r), minus(1, r))),
        ]
    )
    yield f"Subtract, and a geometric series is left: {left}"
    yield f"So {f(equation(s, conclusion.args[1]))}"


@wording("unit-power")
def _unit_power(w: Working, conclusion: Node, *_: Node) -> Iterator[str]:
    yield "A power of integers is 1 only if its exponent is 0, or its base is 1 or -1"
    yield f"So {said(conclusion)}"


@wording("residues")
def _residues(w: Working, conclusion: Node, *unknowns: Node) -> Iterator[str]:
    w.note("", "Go through the possible remainders.")
    yield f"Only the remainder of {listed(map(f, unknowns))} matters, so {said(conclusion)}"


@wording("sizes")
def _sizes(w: Working, conclusion: Node) -> Iterator[str]:
    identities = [g for g in spoken(w.goal) if g.op == "for" and g.args[0].op == "=" and not functions_in(g)]
    fixed = [equation(*bound.args) for bound in conjuncts(conclusion) if bound.args and bound.args[0].op == "name"]
    yield from from_identities(in_letters(w), identities, fixed * bool(identities))
    lead = "So" if identities else f"The sizes of the terms in {all_said(spoken(w.goal))} allow only"
    yield f"{lead} {said(conclusion)}"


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


def _term(w: Working, total: Node, offset: int) -> Node:
    return w.result(with_index(total.args[0], total.args[1].text, w.result(add(total.args[2], offset))))


@wording("geometric-series", "convergence")
def _geometric(w: Working, conclusion: Node, total: Node, ratio: Node) -> Iterator[str]:
    series = f"The series {f(add(*(_term(w, total, k) for k in range(3)), DOTS))} is geometric, with ratio {f(ratio)}"
    yield series + f", and {f(Node('<', (call('abs', ratio), number(1))))}" * (total.args[3].text == "oo")
    yield f"So its sum is {f(conclusion.args[1])}" * (conclusion.op == "=")


@wording("arithmetic-series")
def _arithmetic(w: Working, conclusion: Node, total: Node) -> Iterator[str]:
    yield f"The series {f(add(*(_term(w, total, k) for k in range(3)), DOTS))} is arithmetic"
    yield f"Its sum is the count of terms times the mean of its ends: {f(conclusion.args[1])}"


def _in_partial_fractions(w: Working, term: Node, k: Node) -> Node:
    """By covering up each linear factor in turn. The term itself if that does not give it."""
    with suppress(CalculatorError, Undefined):
        pieces = []
        for factor in (tidy(factor) for factor, _ in factored(parts(w.value(term))[1])[1]):
            if (zero := linear_zero(w, factor, k)) is None or not free_names(factor):
                return term
            c = w.rational(substitute(w.result(mul(term, factor)), {k.text: tidy(zero)})) or Fraction(0)
            pieces.append((-zero, times(-1 if c < 0 else 1, div(abs(c.numerator), times(c.denominator, factor)))))
        split = add(*(piece for _, piece in sorted(pieces)))
        return split if pieces[1:] and w.holds(equation(split, term)) else term
    return term


@wording("telescoping")
def _telescoping(w: Working, conclusion: Node, total: Node, partial: Node, end: Node | None = None) -> Iterator[str]:
    term, k = total.args[:2]
    is_falling = total.text == "sum" and (partial.args[0] if partial.op == "div" else summands(partial)[0]).op == "neg"
    if is_falling:
        partial = div(times(-1, partial.args[0]), partial.args[1]) if partial.op == "div" else times(-1, partial)
        end = end and w.result(neg(end))

    def change(before: Node, after: Node) -> Node:
        return (
            div(after, before)
            if total.text == "product"
            else minus(before, after)
            if is_falling
            else minus(after, before)
        )

    def at(index: Node) -> Node:
        return with_index(partial, k.text, index)

    general = Working(w.goal.assuming(Node("in", (k, name("integers"))), Node(">=", (k, total.args[2]))))
    what = "factor as a quotient" if total.text == "product" else "term as a difference"
    w.note("", f"Write each {what} of neighbours.")
    split = [_in_partial_fractions(general, term, k)] * (total.text == "sum")
    partial = _in_partial_fractions(general, partial, k) if total.text == "sum" else partial
    yield f"For every {f(k)}, {general.identity(term, *split, change(partial, at(add(k, 1))))}"
    yield f"So neighbours cancel, and only the two ends stay{f', the far one tending to {f(end)}' if end else ''}"
    value = change(at(total.args[2]), end or at(w.result(add(total.args[3], 1))))
    w.identity(conclusion.args[1], value)
    yield chain([total, *w.forms(value)])


@wording("period")
def _period(
    w: Working, conclusion: Node, part: Node, start: Node, length: Node, m: Node | None = None
) -> Iterator[str]:
    first, p = w.value(start), w.value(length)
    terms = {term.text for term in part.walk() if is_term(term) and len(term.args) == 1}
    for function in sorted(terms):
        indices = list(range(first, first + p + 2))
        shown = indices if len(indices) <= 64 else [*indices[:6], *indices[-3:]]
        values = [
            w.result(call("mod", call(function, number(k)), m) if m else call(function, number(k))) for k in shown
        ]
        yield f"The rule gives these {f'remainders by {f(m)}' if m else 'values'} of `{function}`:"
        yield columns(["index", "value"], [[f(k), f(value)] for k, value in zip(shown, values, strict=True)])
    if not terms and is_total(part) and p <= 24:
        values = [
            w.result(substitute(part.args[0], {part.args[1].text: number(k)})) for k in range(first, first + p + 1)
        ]
        yield f"The terms run {listed(map(f, values))}"
    w.note("", "Work out the first terms, and look for a period.")
    yield f"They repeat with period {f(length)}, so {said(conclusion)}"
