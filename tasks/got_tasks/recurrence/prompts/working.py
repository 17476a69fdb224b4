"""The working behind a value, as a student would write it down. Only workers import this."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

import sympy

from got_tasks.recurrence.givens import IMPOSSIBLE, goal_of
from got_tasks.recurrence.moves.values.linear import Growth, Recurrence
from got_tasks.recurrence.moves.values.outcome import outcome_of
from got_tasks.recurrence.moves.values.periods import Machine
from got_tasks.recurrence.moves.values.premises import Premises
from got_tasks.recurrence.moves.values.reasoner import Reasoner
from got_tasks.recurrence.moves.values.steps import check
from got_tasks.recurrence.terms import Terms
from got_tasks.recurrence.terms.arithmetic import brief, tidy
from got_tasks.recurrence.terms.expressions import INFINITIES
from got_tasks.recurrence.terms.sequences import Key
from got_tasks.recurrence.terms.trees import difference, extent, terms_in
from got_tools.errors import CalculatorError
from got_tools.notation import Node, is_term, name, number, show
from got_tools.symbolic import Expr, formal, from_sympy

_LISTED = 14
_LONGEST = 60
_MOST_OF_A_KIND = 4


def describe(goal: str, move: str, premises: Premises, claim: str) -> str:
    check(goal, move, premises, claim)
    outcome, question = outcome_of(goal, move, premises), goal_of(goal).question
    if outcome.reasoner is None:
        return f"There is no {'answer' if outcome.finding == IMPOSSIBLE else 'one answer'}: {outcome.reason}."
    terms = outcome.reasoner
    notes = list(terms.notes)
    has_formula = any(goal_of(text).kind == "formula" for text, _ in premises)
    sentences = [] if has_formula else list(_unknowns(terms, outcome.alternatives))
    sentences += [_used(goal_of(text).question, said) for text, said in premises if goal_of(text).kind != "show"]
    if not premises and not any(note.kind in ("period", "trap", "telescope") for note in notes):
        sentences += _first_terms(terms, question)
    for position, note in enumerate(notes):
        if sum(earlier.kind == note.kind for earlier in notes[:position]) < _MOST_OF_A_KIND:
            sentences.append(_SENTENCES[note.kind](terms, *note.about))
    return " ".join([*filter(None, sentences), f"So `{show(question)} = {claim}`."])


def _formula(value: Expr) -> str:
    """Between backticks, unless it is too long to read."""
    value = sympy.S.Zero + value
    if any(symbol.name == "p" for symbol in value.atoms(sympy.Dummy)):
        return "bounded accordingly"
    if value.is_Integer and (digits := len(str(abs(value)))) > _LONGEST:
        return f"a number of {digits} digits"
    text = brief(value)
    return "a long expression" if text.endswith("…") or len(text) > 2 * _LONGEST else f"`{text}`"


def _equals(subject: object, value: Expr) -> str:
    text = _formula(value)
    return f"`{subject} = {text[1:]}" if text.startswith("`") else f"`{subject}` is {text}"


def _listed(items: Iterable[str]) -> str:
    shown = list(items)
    return ", ".join(shown if len(shown) <= _LISTED else [*shown[: _LISTED - 6], "…", *shown[-3:]])


def _used(question: Node, claim: str) -> str:
    return f"Use `{claim}`." if question.op == "for" else f"Use `{show(question)} = {claim}`."


def _unknowns(terms: Reasoner, alternatives: tuple[Reasoner, ...]) -> Iterator[str]:
    """The equations that the givens make for what they do not state outright, and their solution."""
    facts = [fact for fact in terms.system.facts if fact.op == "="]
    stated = {show(fact.args[0]) for fact in facts if not any(terms_in(fact.args[1]))}
    solved = {symbol: value for symbol, value in terms.assignment.items() if symbol.name not in stated}
    for sequence, (step, is_ratio) in terms.system.steps.items():
        yield f"Let `{step.name}` be the common {'ratio' if is_ratio else 'difference'} of `{sequence}(n)`."
    if not solved:
        return
    given = {symbol: value for symbol, value in terms.assignment.items() if symbol not in solved}
    plain = Terms(terms.system, given)
    equations = []
    for fact in (fact for fact in facts if extent(fact) <= 200):
        with suppress(CalculatorError):
            if tidy(plain.value(difference(fact))).has(*solved):
                equations.append(" = ".join(formal(sympy.factor_terms(tidy(plain.value(side)))) for side in fact.args))
    values = "; or to ".join(
        _listed(
            _equals(symbol.name, each.assignment[symbol])
            for symbol in sorted(set(each.assignment) - set(given), key=str)
        )
        for each in (terms, *alternatives[:_MOST_OF_A_KIND])
    )
    short = [f"`{equation}`" for equation in dict.fromkeys(equations) if len(equation) < 3 * _LONGEST]
    yield (
        f"The givens say that {' and '.join(short)}, which leads to {values}."
        if short
        else f"The givens lead to {values}."
    )
    if alternatives:
        yield "Every solution gives the same answer, so take the first."


def _first_terms(terms: Reasoner, question: Node) -> Iterator[str]:
    """Those that were worked out, up to the last that the question needed."""
    if terms.method.word == "estimate" and not terms.notes:
        yield "Applying the rules to intervals, rounded outwards, decides each comparison."
    if terms.notes or terms.method.word == "estimate":
        return
    needed = Reasoner(terms.system, terms.assignment, terms.method, terms.limits)
    with suppress(CalculatorError):
        needed.value(question)
    keys = [key for key in needed.known if isinstance(key.name, str) and all(arg.is_Rational for arg in key.args)]
    lists = []
    for sequence in dict.fromkeys(key.name for key in keys):
        own = [key for key in keys if key.name == sequence and str(key) != brief(needed.known[key])]
        shown = own if len(own) <= _LISTED else [*own[:8], *own[-_LISTED:]]
        lists.append(_listed(_equals(key, needed.known[key]) for key in dict.fromkeys(shown)))
    if len(keys) > 1:
        yield f"Term by term: {'; '.join(filter(None, lists))}."


def _period(terms: Reasoner, sequence: str, rest: tuple[Expr, ...], machine: Machine) -> str:
    period, start, modulus = terms.method.cycle or (1, 1, None)
    source = terms.remainders.residues if modulus else terms

    def values(first: int, count: int) -> str:
        indices = range(first, first + count)
        chosen = indices if count <= 2 * _LISTED else [*indices[:_LISTED], *indices[-3:]]
        return _listed(_formula(source.term(sequence, index, *rest)) for index in chosen)

    def term(index: str) -> str:
        return f"{sequence}({', '.join([index, *map(formal, rest)])})"

    subject = f"remainders modulo {modulus}" if modulus else "terms"
    run = f"From `{term(str(start))}` on, the {subject} are {values(start, period)}"
    again = f"from `{term(str(start + period))}` they begin again with {values(start + period, max(machine.depth, 1))}"
    law = f"the remainders have period {period}" if modulus else f"`{term(f'n + {period}')} = {term('n')}`"
    return f"{run}, and {again}. The rule then repeats its steps, so {law} for `n >= {start}`."


def _leap(terms: Reasoner, key: Key, index: int) -> str:
    period, _, modulus = terms.method.cycle or (1, 1, None)
    if key.args[0] == index:
        return ""
    near = Key(key.name, (sympy.Integer(index), *key.args[1:]))
    source = terms.remainders.residues if modulus else terms
    value = source.term(str(near.name), *near.args)
    said = (
        f"`{key}` leaves the same remainder as `{near}`, namely {value}"
        if modulus
        else _equals(f"{key} = {near}", value)
    )
    return f"As `{brief(key.args[0])} = {index} + {period}*{brief((key.args[0] - index) / period)}`, {said}."


def _rule(sequence: str, found: Recurrence) -> str:
    term, n = sympy.Function(sequence), sympy.Symbol("n")
    parts = tuple(from_sympy(c * term(n - back)) for back, c in enumerate(found.coefficients, 1) if c != 0)
    right = Node("add", parts) if len(parts) > 1 else parts[0] if parts else number(0)
    return f"`{sequence}(n) = {show(right)}` for `n >= {found.start + len(found.coefficients)}`"


def _characteristic(found: Recurrence) -> str:
    return _formula(sympy.factor(sympy.Poly([1, *(-c for c in found.coefficients)], sympy.Symbol("x")).as_expr()))


def _powers(found: Recurrence, index: object) -> str:
    power = f"`x^({index} - {found.start})`" if found.start else f"`x^{index}`"
    return f"Reducing {power} modulo the characteristic polynomial {_characteristic(found)} by repeated squaring"


def _recurrence(terms: Reasoner, key: Key, found: Recurrence) -> str:
    value = _equals(key, terms.term(str(key.name), *key.args))
    if key != next(note.about[0] for note in terms.notes if note.kind == "recurrence" and note.about[1] == found):
        return f"Likewise {value}."
    return f"The terms satisfy {_rule(str(key.name), found)}. {_powers(found, key.args[0])} shows that {value}."


def _residue(terms: Reasoner, key: Key, found: Recurrence, modulus: int, result: int) -> str:
    return (
        f"The terms satisfy {_rule(str(key.name), found)}. {_powers(found, key.args[0])}, "
        f"with every number taken modulo {modulus}, gives `mod({key}, {modulus}) = {result}`."
    )


def _partial_sums(series: Node, found: Recurrence) -> str:
    running = Node("call", (*series.args[:3], name("n" if series.args[1] != name("n") else "m")), "sum")
    first = _listed(map(_formula, found.values))
    return (
        f"The partial sums `s({show(running.args[3])}) = {show(running)}` satisfy {_rule('s', found)}, "
        f"beginning {first or '`0`'} at `s({found.start})`."
    )


def _running(terms: Reasoner, series: Node, found: Recurrence, last: Expr) -> str:
    return f"{_partial_sums(series, found)} {_powers(found, last)} reaches `s({last})`."


def _series(terms: Reasoner, series: Node, found: Recurrence) -> str:
    return f"{_partial_sums(series, found)} {_by_roots(found)}"


def _by_roots(found: Recurrence) -> str:
    limit = found.limit()
    if limit in INFINITIES:
        verdict = "its largest root is at least 1 and outgrows the others"
    elif limit == 0:
        verdict = "all its roots are less than 1 in size"
    else:
        verdict = "all its roots but the simple root 1 are less than 1 in size, so only a constant remains"
    return f"The characteristic polynomial is {_characteristic(found)}, and {verdict}: the limit is {_formula(limit)}."


def _roots(terms: Reasoner, node: Node, variable: str, found: Recurrence) -> str:
    if is_term(node) and node.args == (name(variable),):
        return f"The terms satisfy {_rule(node.text, found)}. {_by_roots(found)}"
    return f"The values `u({variable}) = {show(node)}` satisfy {_rule('u', found)}. {_by_roots(found)}"


def _growth(terms: Reasoner, node: Node, variable: str, growth: Growth) -> str:
    n = sympy.Symbol(variable)
    leading = _formula(growth.coefficient * growth.base**n * n**growth.degree)
    return f"Keeping only the fastest growing parts, `{show(node)}` behaves like {leading} for large `{variable}`."


def _blocks(terms: Reasoner, series: Node, length: int, block: Expr, blocks: int, rest: Expr) -> str:
    modulo = f" modulo {terms.method.cycle.modulus}" if terms.method.cycle and terms.method.cycle.modulus else ""
    return (
        f"In the {series.text}, each block of {length} values of `{show(series.args[0])}` comes to "
        f"{_formula(block)}{modulo}. There are {blocks} whole blocks, and the other terms come to {_formula(rest)}."
    )


def _telescope(terms: Reasoner, series: Node, ends: Node, start: int) -> str:
    body, k = series.args[0], series.args[1].text
    step = f"T({k} + 1) - T({k})" if series.text == "sum" else f"T({k} + 1)/T({k})"
    return (
        f"With `T({k}) = {show(ends)}`, the givens make `{show(body)} = {step}` for every `{k} >= {start}`, "
        "with nothing divided by zero."
    )


def _ends(terms: Reasoner, series: Node, start: int, early: Expr, first: Expr, last: Expr, high: Expr) -> str:
    far = (
        f"`T({series.args[1].text})` tends to {_formula(last)}" if high == sympy.oo else _equals(f"T({high + 1})", last)
    )
    before = f" The terms before that come to {_formula(early)}." if series.args[2] != number(start) else ""
    return f"All else cancels but the two ends: {_equals(f'T({start})', first)}, and {far}.{before}"


def _trap(terms: Reasoner, sequence: str, function: Expr, low: Expr, high: Expr, start: int, limit: Expr) -> str:
    sides = [f"`x >= {formal(low)}`"] * bool(low.is_finite) + [f"`x <= {formal(high)}`"] * bool(high.is_finite)
    kept = (
        f"The rule is `f(x) = {formal(function)}`. It is continuous where {' and '.join(sides) or '`x` is real'} "
        f"and keeps that interval, which holds {_equals(f'{sequence}({start})', terms.term(sequence, start))} "
        "and so all later terms."
    )
    if limit in INFINITIES:
        return f"{kept} It has no fixed point there, so the terms move one way and have no finite limit."
    return (
        f"{kept} Its one fixed point there is `L = {formal(limit)}`, and `abs(f(x) - L) < abs(x - L)` "
        "at every other point. So the distances from `L` fall, and by continuity they can only settle at 0."
    )


def _pattern(
    terms: Reasoner, variable: str, tests: list[Node], start: int, period: int, early: list[int], repeated: list[int]
) -> str:
    condition = show(Node("and", tuple(tests)) if len(tests) > 1 else tests[0]) if tests else "1 = 1"
    before = f" Before that it holds for {_listed(map(str, early))}." if early else ""
    within = f"for {_listed(map(str, repeated))}" if repeated else "nowhere"
    return (
        f"From `{variable} = {start}` on, whether `{condition}` holds repeats with period {period}; "
        f"in the first period it holds {within}.{before}"
    )


def _estimate(terms: Reasoner, node: Node, low: Expr | None, high: Expr | None) -> str:
    if low is None or high is None:
        bounds = f"{show(node)} > 10^9" if high is None else f"{show(node)} < -10^9"
    else:
        bounds = (
            f"{formal(sympy.floor(low * 10**9))}/10^9 <= {show(node)} <= {formal(sympy.ceiling(high * 10**9))}/10^9"
        )
    return f"Applying the rules to intervals, rounded outwards, shows that `{bounds}`."


def _exponential(terms: Reasoner, ratio: Node, variable: str, start: int, c: Expr) -> str:
    return (
        f"For `{variable} >= {start}`, `{show(ratio)}`, so from there on the terms are a fixed multiple of "
        f"those of the series `sum(({formal(c)})^j/factorial(j), j, 0, oo) = exp({formal(c)})`."
    )


_SENTENCES: dict[str, Callable[..., str]] = {
    "period": _period,
    "leap": _leap,
    "recurrence": _recurrence,
    "residue": _residue,
    "running": _running,
    "series": _series,
    "roots": _roots,
    "growth": _growth,
    "blocks": _blocks,
    "telescope": _telescope,
    "ends": _ends,
    "trap": _trap,
    "exponential": _exponential,
    "estimate": _estimate,
    "pattern": _pattern,
    "tower": lambda _, modulus, totient: f"Modulo {modulus}, a large exponent matters only modulo {totient}.",
    "never": lambda _, variable, test, end: f"From `{variable} = {end}` on, `{show(test)}` never holds.",
    "turn": lambda _, variable, test, start, found: (
        f"`{show(test)}` is false up to `{variable} = {start}`, and from there the gap between its sides moves only "
        f"one way. It is still false at `{variable} = {found - 1}` and true at `{variable} = {found}`."
    ),
    "members": lambda _, variable, members: f"Only {_listed(_equals(variable, x) for x in members)} fits.",
}
