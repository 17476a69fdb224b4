"""Read the ellipsis in a sum or a product: guess the general term, and test it on every term shown."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from math import log

from got.errors import Unread
from got_tasks.prose.probing import probe
from got_tasks.prose.trees import (
    DOTS,
    INFINITY,
    ONE,
    TWO,
    Nodes,
    free_variables,
    fresh_variable,
    joined,
    make,
    plus,
    substitute,
    terms_in,
)
from got_tools.notation import Node, call, integer_value, is_term, number, show
from got_tools.notation.scanner import quoted

# A general term, and the index at which it gives the first term shown.
Guess = tuple[Node, int]

_MOST_VARYING = 6
_MOST_SHOWN = 12


def expand_dots(node: Node) -> Node:
    """Raises `Unread` where the terms shown do not fix a pattern."""
    if DOTS not in node.walk():
        return node
    parts = tuple(arg if _unsigned(arg) == DOTS else expand_dots(arg) for arg in node.args)
    gaps = [place for place, part in enumerate(parts) if _unsigned(part) == DOTS]
    if not gaps and node != DOTS:
        return Node(node.op, parts, node.text)
    if node.op in ("add", "mul") and len(gaps) == 2 and gaps[1] == gaps[0] + 2:
        return _with_general_term(Node(node.op, (*parts[: gaps[0] + 1], *parts[gaps[1] + 1 :])), parts[gaps[0] + 1])
    if node.op == "set" and len(gaps) == 1 and (span := _consecutive(parts[: gaps[0]], parts[gaps[0] + 1 :])):
        return span
    is_numeral = node.op == "mul" and [part.op for part in parts] == ["number", "dots", "number"]  # 111...1
    if node.op in ("add", "mul") and len(gaps) == 1 and len(parts) <= _MOST_SHOWN and not is_numeral:
        head, tail = parts[: gaps[0]], parts[gaps[0] + 1 :]
        is_taken_away = parts[gaps[0]].op == "neg"
        # The first term may stand outside the pattern, as in 1 + a_1 + a_2 + ... and a_1 - a_2 - ... - a_9.
        may_differ = len(head) > 1 and terms_in(*head[1:]) and (not terms_in(head[0]) or is_taken_away)
        for apart in range(2 if may_differ else 1):
            if series := _series(node.op, head[apart:], tail, is_taken_away):
                return joined(node.op, (*head[:apart], series))
        if tail and all(part.op != "neg" for part in parts) and (series := _series(node.op, tail[::-1], head[::-1])):
            return series
    raise Unread(f"The terms of {quoted(show(node))} do not show what the dots stand for.", 1.0)


def _with_general_term(rest: Node, general: Node) -> Node:
    """In 1/2 + 2/4 + 3/8 + ... + k/2^k + ..., the term in the middle must be the one that the others show."""
    series, letters = expand_dots(rest), [x for x in free_variables(general) if x not in free_variables(rest)]
    if series.op == "call" and len(letters) == 1:
        terms = (substitute(series.args[0], {series.args[1]: plus(letters[0], shift)}) for shift in range(-2, 3))
        if any(_agree(term, general) for term in terms):
            return series
    raise Unread(f"The terms round {quoted(show(general))} do not show what the dots stand for.", 1.0)


def _consecutive(head: Nodes, tail: Nodes) -> Node | None:
    values = [integer_value(member) for member in (*head, *tail)]
    first, last = (values[0], values[-1]) if head[1:] and tail else (None, None)
    if first is None or last is None or last - first < len(values):
        return None
    is_run = values == [*range(first, first + len(head)), *range(last - len(tail) + 1, last + 1)]
    could_double = values[:3] == [1, 2, last] and last & (last - 1) == 0
    return call("between", head[0], tail[-1]) if is_run and not could_double else None


def _unsigned(term: Node) -> Node:
    return term.args[0] if term.op == "neg" else term


def _series(op: str, head: Nodes, tail: Nodes, is_taken_away: bool = False) -> Node | None:
    if not head or (not tail and len(head) < 2) or (len(head) == 2 and len(tail) == 1 and _has_rival(op, *head, *tail)):
        return None
    index = fresh_variable(*head, *tail)
    if op == "add" and len(head) > 2 and not _differ_only_in_numbers(*head[-2:]):
        inner = fresh_variable(*head, *tail, index)
        head = tuple(_with_products(term, inner) for term in head)
    sizes = tuple(map(_unsigned, head)), tuple(map(_unsigned, tail))
    # a_1 + a_2 + ... + a_64 counts up, but a_2 + a_4 + ... + a_64 may as well double.
    plain, faster = list(_plain_guesses(*sizes, index)), list(_faster_guesses(*sizes, index))
    is_sparse = len(head) == 2 and all(_step(*pair) not in (1, -1) for pair in _differences(*sizes[0]))
    for guesses in [plain + faster] if is_sparse else [plain, faster]:
        fits = [fit for guess in guesses if (fit := _fit(guess, index, head, tail, is_taken_away))]
        if fits:
            following = [substitute(term, {index: plus(low, len(head))}) for term, _, low, _ in fits]
            is_unique = all(_agree(other, following[0]) for other in following)
            return call("sum" if op == "add" else "product", *fits[0]) if is_unique else None
    return None


def _has_rival(op: str, *shown: Node) -> bool:
    """1/2 + 1/6 + ... + 1/90 steps by 4, but its numbers are also those of a familiar list. 11 + 101 only leaps."""
    first, second, last = map(_unsigned, shown)
    earlier = {later: integer_value(start) for start, later in _differences(first, second)}
    gaps = _differences(second, last)
    if terms_in(*shown) or not gaps or any(later.op != "number" or end.op != "number" for later, end in gaps):
        return False
    triples = [(earlier.get(later) or int(later.text) - 1, int(later.text), int(end.text)) for later, end in gaps]
    if any((end - start) % (later - start or 1) for start, later, end in triples):
        return False
    is_leap = any(later > max(3 * start, start + 5) for start, later, _ in triples)
    return is_leap or all(
        end > (16 if op == "add" else 4)
        and any((start, later) in pairwise(numbers) and end in numbers for numbers in _familiar_lists())
        for start, later, end in triples
    )


@cache
def _familiar_lists() -> list[list[int]]:
    slow = [(k * (k + 1), k * (k + 1) // 2, k * k - 1, 4 * k * k - 1, (2 * k - 1) ** 2) for k in range(1, 2100)]
    fast = [(2 ** (k - 1), 2**k - 1, *(int(digit * k) for digit in "123456789")) for k in range(1, 65)]
    return [list(numbers) for rows in (slow, fast) for numbers in zip(*rows, strict=True)]


def _fit(guess: Guess, index: Node, head: Nodes, tail: Nodes, is_taken_away: bool) -> Nodes | None:
    """The term with its signs, the index and its bounds, if they give every term shown and the sign of the dots."""
    size, low = guess
    alternating = [make("mul", make("pow", number(-1), plus(index, shift)), size) for shift in (0, 1)]
    hidden = substitute(make("neg", size) if is_taken_away else size, {index: number(low + len(head))})
    for term in (size, make("neg", size), *(alternating if len(head) > 1 else ())):
        if all(_agree(substitute(term, {index: number(at)}), shown) for at, shown in enumerate((*head, hidden), low)):
            for high in _last_indices(size, index, low + len(head) + len(tail) - 1, tail):
                ending = [substitute(term, {index: plus(high, -back)}) for back in range(len(tail))]
                if all(map(_agree, ending, reversed(tail))) and (not tail or _shows_end(size, index, high, tail[-1])):
                    return term, index, number(low), high
    return None


def _shows_end(size: Node, index: Node, high: Node, last: Node) -> bool:
    """Values may recur, as in 1*99 + ... + 90*10, so each written part of the last term must be that of its place."""
    ending, *later = (substitute(size, {index: plus(high, on)}) for on in range(3))
    if free_variables(high) and not any(_agree(ending, each) for each in later):
        return True  # A formula in n has its value at one place, however it is written.
    fits = [all(_agree(*pair) for pair in _differences(term, _unsigned(last))) for term in (ending, *later)]
    return fits == [True, False, False]


def _differ_only_in_numbers(first: Node, second: Node) -> bool:
    return not terms_in(*(part for pair in _differences(_unsigned(first), _unsigned(second)) for part in pair))


def _with_products(node: Node, index: Node) -> Node:
    """Write a_1 a_2 a_3 as a product, so that terms which grow by a factor each have one shape."""
    indices = [
        integer_value(arg.args[0]) if is_term(arg) and arg.text == node.args[0].text else None for arg in node.args
    ]
    if node.op == "mul" and indices[0] is not None and indices == list(range(indices[0], indices[0] + len(indices))):
        return call("product", call(node.args[0].text, index), index, node.args[0].args[0], node.args[-1].args[0])
    return Node(node.op, tuple(_with_products(arg, index) for arg in node.args), node.text)


def _agree(expected: Node, shown: Node) -> bool:
    letters = free_variables(expected, shown)
    points = [{letter: base + 6 * place for place, letter in enumerate(letters)} for base in (17, 24)]
    try:
        return all(probe(expected, point) == probe(shown, point) for point in points)
    except ZeroDivisionError:
        return False


def _plain_guesses(head: Nodes, tail: Nodes, index: Node) -> Iterator[Guess]:
    """Numbers that step evenly, or the last term as it is written."""
    for place, (first, second) in reversed(list(enumerate(pairwise(head)))):
        if tail or len(head) > 2 or all(_step(*pair) in (1, -1) for pair in _differences(first, second)):
            yield from _progressions(first, second, place, index, multiplying=False)
    if tail:
        yield from _counting(head[-1], tail[0], len(head) - 1, index)
        for letter in free_variables(tail[-1]):
            yield from ((substitute(tail[-1], {letter: index}), low) for low in (1, 0, 2, 3, 4))


def _faster_guesses(head: Nodes, tail: Nodes, index: Node) -> Iterator[Guess]:
    """Numbers that multiply, and squares or cubes."""
    for place, (first, second) in reversed(list(enumerate(pairwise(head)))) if len(head) + len(tail) > 2 else ():
        yield from _progressions(first, second, place, index, multiplying=True)
        for exponent, at in product((2, 3), range(1, 6)):
            powers = number(at**exponent), number((at + 1) ** exponent)
            if powers in _differences(first, second):
                yield _generalised(first, second, {powers: make("pow", index, number(exponent))}), at - place


def _same_shape(first: Node, second: Node) -> bool:
    return bool(first.args) and (first.op, first.text, len(first.args)) == (second.op, second.text, len(second.args))


def _differences(first: Node, second: Node) -> list[tuple[Node, Node]]:
    if first == second:
        return []
    if _same_shape(first, second):
        return [pair for args in zip(first.args, second.args, strict=True) for pair in _differences(*args)]
    return [(first, second)]


def _generalised(first: Node, second: Node, patterns: dict[tuple[Node, Node], Node]) -> Node:
    if first == second or not _same_shape(first, second):
        return patterns.get((first, second), first)
    args = [_generalised(left, right, patterns) for left, right in zip(first.args, second.args, strict=True)]
    return Node(first.op, tuple(args), first.text)


def _step(first: Node, second: Node) -> int | None:
    try:
        step = probe(second, {}) - probe(first, {})
    except ZeroDivisionError:
        return None
    return step.numerator if step.denominator == 1 and abs(step) < 10**6 else None


def _linear(start: Node, step: int, index: Node, at: int) -> Node:
    """What is `start` at index `at`, and grows by `step`."""
    growth = index if abs(step) == 1 else make("mul", number(abs(step)), index)
    growth = growth if step > 0 else make("neg", growth)
    value = integer_value(start)
    return plus(make("add", start, growth), -step * at) if value is None else plus(growth, value - step * at)


def _geometric(start: Node, following: Node, index: Node, at: int) -> Node | None:
    first, second = integer_value(start), integer_value(following)
    if not first or not second or abs(at) > _MOST_SHOWN:
        return None
    ratio = Fraction(second, first)
    power, factor = make("pow", number(ratio), index), first / ratio**at
    return power if factor == 1 else make("mul", number(factor), power)


def _progressions(first: Node, second: Node, place: int, index: Node, *, multiplying: bool) -> Iterator[Guess]:
    steps = {pair: _step(*pair) for pair in _differences(first, second)}
    if not 0 < len(steps) <= _MOST_VARYING:
        return
    counters = [integer_value(pair[0]) for pair, step in steps.items() if step == 1]
    at = min((counter for counter in counters if counter is not None), default=place + 1)
    options = [
        [_linear(pair[0], step, index, at) if step else None, _geometric(*pair, index, at) if multiplying else None]
        for pair, step in steps.items()
    ]
    for choice in product(*([option for option in pair if option] for pair in options)):
        yield _generalised(first, second, dict(zip(steps, choice, strict=True))), at - place


def _counting(first: Node, last: Node, place: int, index: Node) -> Iterator[Guess]:
    """Everything that differs across the gap counts up, or down, by one."""
    varying = _differences(first, last)
    at = integer_value(varying[0][0]) if varying else None
    if at is not None:
        for step in (1, -1):
            patterns = {pair: _linear(pair[0], step, index, at) for pair in varying}
            yield _generalised(first, last, patterns), at - place


def _last_indices(term: Node, index: Node, least: int, tail: Nodes) -> Iterator[Node]:
    if not tail:
        yield INFINITY
        return
    for letter in free_variables(*tail[-1:]):
        for multiple in (letter, make("mul", TWO, letter)):
            yield from (plus(multiple, shift) for shift in (0, -1, 1, -2, 2))
    yield from (part for part in tail[-1].walk() if free_variables(part) and not terms_in(part))
    shown = {value for part in tail[-1].walk() if (value := integer_value(part))}
    found = {high for part in term.walk() if index in part.args or part == index for high in _solve(part, index, shown)}
    yield from (number(high + shift) for high in sorted(found) for shift in _offsets(term) if high + shift >= least)
    for part in (part for part in term.walk() if part.op == "add" and free_variables(part) == [index]):
        start, following = (substitute(part, {index: number(at)}) for at in (0, 1))
        step, gaps = _step(start, following) or 0, (_step(start, number(value)) or 0 for value in sorted(shown))
        yield from (number(gap // step) for gap in gaps if abs(step) > 1 and gap // step >= least)


def _solve(part: Node, index: Node, values: set[int]) -> list[int]:
    """Roughly where `k`, `3*k`, `k^2` or `2^k` reaches each value."""
    if part.op == "pow" and part.args[0] == index:
        return [round(value ** (1 / degree)) for value in values if 0 < value < 10**12 for degree in (2, 3)]
    base = abs(integer_value(part.args[0]) or 0) if part.args else 1
    if part.op == "pow" and base > 1:
        return [round(log(abs(value), base)) for value in values]
    return [value // base for value in values] if base and (part == index or part.op == "mul") else []


def _offsets(term: Node) -> list[int]:
    constants = {value for part in term.walk() if (value := integer_value(part)) and part != ONE}
    return list(dict.fromkeys([0, 1, -1, 2, -2, 3, -3, *constants, *(-value for value in constants)]))
