"""State each range in full. A rule that gives no first index holds from the first at which all its terms exist."""

from collections.abc import Iterator
from fractions import Fraction
from math import floor

from got_tasks.maths.english.sequences.items import unclear
from got_tasks.maths.english.sequences.references import Extents
from got_tasks.maths.english.sequences.scopes import Fact, index_variables
from got_tasks.prose.probing import probe
from got_tasks.prose.trees import (
    INFINITY,
    about,
    bound_variable,
    free_variables,
    joined,
    make,
    member,
    substitute,
    terms_in,
)
from got_tools.notation import (
    MIRRORED,
    ORDERINGS,
    Node,
    call,
    integer_value,
    is_call,
    is_term,
    is_total,
    name,
    number,
    show,
)
from got_tools.notation.scanner import quoted

_CONTINUA = ("reals", "complexes", "rationals")
_SEARCHED = 60


def full_range(body: Node, variables: list[Node], conditions: list[Node], extents: Extents) -> Node:
    conditions = [
        _variable_first(part, variables) for part in conditions if part.op != "every" and INFINITY not in part.args
    ]
    for term in terms_in(body):
        if term.args[0] in variables and not any(
            part.op == "in" and part.args[0] == term.args[0] for part in conditions
        ):
            conditions += about(extents.domains.get(term.text, ()), term.args[0])
    stated: list[Node] = []
    for variable in variables:
        bounds, conditions = _bounds(variable, body, conditions, extents)
        stated += bounds
    return joined("and", dict.fromkeys([*stated, *conditions]))


def both_sides(body: Node, variables: list[Node], conditions: list[Node], extents: Extents) -> list[Node]:
    """A question about functions of every integer is about every integer, unless it says otherwise."""
    typed = [condition.args[0] for condition in conditions if condition.op == "in"]
    if not terms_in(body) or any(term.text not in extents.two_sided for term in terms_in(body)):
        return []
    return [member(each, "integers") for each in variables if each not in typed and not is_real(each, body, extents)]


def _variable_first(condition: Node, variables: list[Node]) -> Node:
    if (
        condition.op in ORDERINGS
        and condition.args[1] in variables
        and not index_variables(condition)
        and condition.args[0] not in variables
    ):
        return Node(MIRRORED[condition.op], condition.args[::-1])
    return condition


def _bounds(variable: Node, body: Node, conditions: list[Node], extents: Extents) -> tuple[list[Node], list[Node]]:
    """What is said first of this variable, and the other conditions."""
    sets = [part.args[1].text for part in conditions if part.op == "in" and part.args[0] == variable]
    is_whole = "integers" in sets or "naturals" in sets
    if not is_whole and (is_real(variable, body, extents) or any(where in _CONTINUA for where in sets)):
        default = "complexes" if name("I") in body.walk() or variable.text == "z" else "reals"
        return [member(variable, next((where for where in sets if where in _CONTINUA), default))], conditions
    lows = {part: low for part in conditions if (low := _lower_bound(part, variable)) is not None}
    spoken_for = {*lows, member(variable, "integers"), member(variable, "naturals")}
    rest = [part for part in conditions if part not in spoken_for or part.op == "="]
    letters = {term.text for term in terms_in(body)}
    if not lows and sets == ["integers"] and not letters & extents.sequences:
        return [member(variable, "integers")], rest
    if lows:
        low = max(lows.values())
    else:
        low = _first_possible(make("and", body, *rest), variable, extents)
        while _is_given_search(body, {variable: low}, extents):
            low += 1
        low = max(low, 0) if "naturals" in sets else low
    whole = [member(variable, "integers")] if is_real(variable, body, extents) else []
    return [*whole, make(">=", variable, number(low))], [*rest, *_upper_bound(body, variable, rest, extents)]


def is_real(variable: Node, body: Node, extents: Extents) -> bool:
    """Whether a variable of no stated kind is real, by its letter or by the functions that take it."""
    terms = [term for term in terms_in(body) if variable in free_variables(term)]
    if variable.text in "xyz" or variable.text in "nm":
        return variable.text in "xyz"
    is_later_argument = any(variable in free_variables(*term.args[1:]) for term in terms)
    is_index = any(len(term.args) > 1 and variable in free_variables(term.args[0]) for term in terms)
    is_for_reals = bool(terms) and all(term.text in extents.of_reals for term in terms) and variable.text != "k"
    return is_for_reals or (is_later_argument and not is_index)


def _lower_bound(condition: Node, variable: Node) -> int | None:
    if condition.op not in (">", ">=", "=") or condition.args[0] != variable:
        return None
    value = integer_value(condition.args[1])
    return None if value is None else value + (condition.op == ">")


def _upper_bound(body: Node, variable: Node, conditions: list[Node], extents: Extents) -> list[Node]:
    """A finite sequence's rule stops with its last term."""
    if any(part.op in ("<", "<=") and part.args[0] == variable for part in conditions):
        return []
    highs = []
    for term in terms_in(body):
        if term.text in extents.last and variable in free_variables(term):
            offset = probe(term.args[0], {variable: 0})
            if probe(term.args[0], {variable: 1}) - offset != 1:
                raise unclear(f"Say for which {variable.text} {quoted(show(body))} holds.")
            highs.append(extents.last[term.text] - int(offset))
    return [make("<=", variable, number(min(highs)))] if highs else []


def _is_given_search(rule: Node, point: dict[Node, int], extents: Extents) -> bool:
    """A search may find nothing, as for the largest prime factor of 1. A term that is given needs none."""
    if rule.op != "=" or not is_term(term := rule.args[0]) or not is_call(rule.args[1], "least", "greatest"):
        return False
    return bool(free_variables(term)) and call(term.text, number(probe(term.args[0], point))) in extents.given


def _first_possible(body: Node, variable: Node, extents: Extents) -> int:
    lowest = min((extents.first.get(term.text, 1) for term in terms_in(body)), default=1)
    others = dict.fromkeys(free_variables(body), max(lowest, 1))
    # Nobody counts a rule from below 1 unless its sequence starts there.
    for value in range(min(lowest, 1), max(lowest, 0) + _SEARCHED):
        if _all_terms_exist(body, {**others, variable: value}, extents) and not _has_pole(body, variable, value):
            return value
    raise unclear(f"Say for which {variable.text} {quoted(show(body))} holds.")


def _all_terms_exist(body: Node, point: dict[Node, int], extents: Extents) -> bool:
    try:
        return all(margin >= 0 for margin in _margins(body, point, extents))
    except ZeroDivisionError:
        return False


def _margins(node: Node, point: dict[Node, int], extents: Extents) -> Iterator[Fraction]:
    """How far each index is past its sequence's first, and each sum past being empty."""
    bound = bound_variable(node)
    if bound is not None and is_total(node):
        term, _, low, high = node.args
        yield probe(high, point) - probe(low, point)
        for end in (low, high) if high != name("oo") else (low,):
            yield from _margins(substitute(term, {bound: end}), point, extents)
        return
    if is_term(node) and not terms_in(node.args[0]) and bound is None:
        yield probe(node.args[0], point) - extents.first.get(node.text, 1)
    for arg in node.args if bound is None or bound not in index_variables(make("and", *node.args)) else ():
        yield from _margins(arg, point, extents)


def _has_pole(body: Node, variable: Node, value: int) -> bool:
    try:
        for part in body.walk():
            if part.op == "div" and not terms_in(part.args[1]) and probe(part.args[1], {variable: value}) == 0:
                return True
    except ZeroDivisionError:
        return True
    return False


def starts_by_range(facts: list[Fact], extents: Extents) -> tuple[dict[str, int], dict[str, int]]:
    """The first indices that ranges imply, as in "a(n) = 2^n for n >= 0": the certain and the possible."""
    reached: dict[str, list[int]] = {}
    # A sequence starts later than 1 only if ranges with a lower bound are all that speak of it.
    unbounded = {term.text for fact in facts for term in terms_in(fact.body) if not _has_lower_bound(fact)}
    possible: dict[str, int] = {}
    for fact in facts:
        if len(fact.variables) != 1 or fact.body.op != "=" or is_real(fact.variables[0], fact.body, extents):
            continue
        index = fact.variables[0]
        bounds = [_lower_bound(_variable_first(condition, [index]), index) for condition in fact.conditions]
        low = max((bound for bound in bounds if bound is not None), default=None)
        for term in terms_in(fact.body):
            if low is not None and free_variables(term.args[0]) == [index] and not terms_in(term.args[0]):
                reached.setdefault(term.text, []).append(_index_at(term, index, low))
        # With no bound, b(n) = a(n) + 1 or "n a natural number" may start b at 0.
        defined = fact.body.args[0]
        may_be_zero = member(index, "naturals") in fact.conditions or extents.start(fact.body.args[1]) < 1
        if low is None and is_term(defined) and defined.args == (index,) and may_be_zero:
            possible |= {} if defined.text in extents.anchored | extents.stated_start else {defined.text: 0}
    lowest = {letter: min(indices) for letter, indices in reached.items() if letter not in extents.stated_start}
    certain: dict[str, int] = {}
    for letter, low in lowest.items():
        if low < extents.first.get(letter, 1):
            (possible if letter in extents.anchored else certain)[letter] = low
        elif low > 1 and letter not in unbounded | extents.anchored:
            certain[letter] = low
    return certain, possible


def _index_at(term: Node, index: Node, value: int) -> int:
    try:
        return floor(probe(term.args[0], {index: value}))
    except ZeroDivisionError:
        return value


def _has_lower_bound(fact: Fact) -> bool:
    return any(_is_bounded_below(index, fact.conditions) for index in fact.variables)


def _is_bounded_below(index: Node, conditions: list[Node]) -> bool:
    return any(_lower_bound(_variable_first(condition, [index]), index) is not None for condition in conditions)


def states_range(variables: list[Node], conditions: list[Node]) -> bool:
    """Whether these conditions leave it to no custom where each variable starts."""
    return all(
        _is_bounded_below(variable, conditions) or any(member(variable, where) in conditions for where in _CONTINUA)
        for variable in variables
    )
