"""Limits as an index grows. Each is proved from how the parts behave: nothing is read off from digits."""

from contextlib import suppress
from functools import reduce

import sympy

from got_tasks.recurrence.moves.values import iteration
from got_tasks.recurrence.moves.values.linear import Growth, compare_sizes, infinity
from got_tasks.recurrence.moves.values.shapes import Tail, as_fraction
from got_tasks.recurrence.terms import Undefined
from got_tasks.recurrence.terms.arithmetic import is_among, tidy
from got_tasks.recurrence.terms.errors import NoLimit
from got_tasks.recurrence.terms.expressions import INFINITIES
from got_tasks.recurrence.terms.signs import NEGATIVE, NONZERO, POSITIVE, ZERO, signs
from got_tasks.recurrence.terms.trees import has_terms, substitute
from got_tools.errors import LimitError, Undecided
from got_tools.notation import Node, is_call, is_term, is_total, name, number, show
from got_tools.symbolic import Expr

_CONTINUOUS = ("exp", "sin", "cos", "atan", "abs", "re", "im", "conjugate", "min", "max")
_CONTINUOUS_IF_POSITIVE = ("sqrt", "root", "log")


def limit(tail: Tail, node: Node) -> Expr:
    """Raises `NoLimit` only if there certainly is none."""
    if not tail.moves(node):
        return tail.at(node, tail.low)
    obstacle: Exception = Undecided(f"no limit of `{show(node)}` can be proved")
    for way in (_by_recurrence, _by_definition, _by_parts, _by_growth, _by_one_part, _by_parity):
        told = len(tail.reasoner.notes)
        try:
            if (found := way(tail, node)) is not None:
                return found
        except (Undecided, LimitError) as error:
            obstacle = error if way is _by_definition else obstacle
        del tail.reasoner.notes[told:]
    raise obstacle


def _of_part(tail: Tail, node: Node) -> Expr:
    """That a part has no limit says nothing of the whole."""
    try:
        return limit(tail, node)
    except Undefined as error:
        raise Undecided(str(error)) from error


def _by_recurrence(tail: Tail, node: Node) -> Expr:
    shape = tail.shape(node)
    if shape.period:
        first, *others = (tail.at(node, shape.start + position) for position in range(shape.period))
        if all(is_among(value - first, ZERO) for value in others):
            return first
        if not sympy.Tuple(first, *others).free_symbols:
            raise NoLimit(f"`{show(node)}` goes round {shape.period} values for ever, so it has no limit")
    found = tail.recurrence(node)
    if has_terms(node):
        tail.reasoner.note("roots", node, tail.variable, found)
    return found.limit()


def _by_definition(tail: Tail, node: Node) -> Expr | None:
    reasoner = tail.reasoner
    if is_total(node):
        inside = tail.inside(node)
        tail.reaching(node.args[3], inside.low)
        whole = Node("call", (*node.args[:3], name("oo")), node.text)
        return reasoner.value(whole, tail.scope) if tail.slope(node.args[3]) == 1 else None
    if is_call(node, "cases"):
        return limit(*_lasting_case(tail, node))
    if not is_term(node):
        return None
    if unfolded := tail.unfolded(node):
        return limit(*unfolded)
    if len(node.args) != 1:
        return None
    tail.reaching(node.args[0], 0)
    if node.text in reasoner.limits:
        return reasoner.value(reasoner.limits[node.text])
    return iteration.limit(reasoner, node.text, reasoner.method.trap) if reasoner.method.trap else None


def _lasting_case(tail: Tail, node: Node) -> tuple[Tail, Node]:
    for case in node.args:
        if case.op != "if":
            return tail, case
        shape = tail.shape(case.args[1])
        tail = tail._replace(low=shape.start)
        truths = {tail.reasoner.holds(case.args[1], tail.scope_at(shape.start + i)) for i in range(shape.order)}
        if truths == {True}:
            return tail, case.args[0]
        if truths != {False}:
            break
    raise Undecided("no one case applies in the end")


def _by_parts(tail: Tail, node: Node) -> Expr | None:
    is_function = is_call(node, *_CONTINUOUS, *_CONTINUOUS_IF_POSITIVE, "factorial")
    if not (is_function or node.op in ("add", "mul", "neg", "div", "pow")):
        return None
    parts = [_of_part(tail, arg) for arg in node.args]
    if node.op == "neg":
        return -parts[0]
    if any(part in INFINITIES for part in parts):
        return _with_infinities(tail, node, parts)
    if node.op == "div" and not is_among(parts[1], NONZERO):
        return None
    if node.op == "pow" or is_call(node, *_CONTINUOUS_IF_POSITIVE):
        is_whole_power = node.op == "pow" and not tail.moves(node.args[1]) and parts[1].is_Integer
        is_safe = is_whole_power and (parts[1] >= 0 or is_among(parts[0], NONZERO))
        if not (is_safe or signs(parts[0]) == POSITIVE) or (node.op == "call" and any(map(tail.moves, node.args[1:]))):
            return None
    if is_call(node, "factorial") or (is_call(node, "atan") and not tail.reasoner.is_real(parts[0])):
        return None
    return tidy(tail.reasoner.apply(node.text, parts) if is_function else tail.reasoner.operate(node.op, parts))


def _with_infinities(tail: Tail, node: Node, parts: list[Expr]) -> Expr | None:
    if not tail.reasoner.real or any(part == name("I") for part in node.walk()):
        return None
    first, last = parts[0], parts[-1]
    if node.op == "add":
        endless = {part for part in parts if part in INFINITIES}
        return endless.pop() if len(endless) == 1 else None
    if node.op == "mul":
        return infinity(sympy.Mul(*(sympy.sign(part) if part in INFINITIES else part for part in parts)))
    if node.op == "div":
        return (
            (None if first in INFINITIES else sympy.S.Zero)
            if last in INFINITIES
            else infinity(sympy.sign(first) * last)
        )
    if node.op == "pow":
        return _of_power(first, last)
    if len(parts) == 1 and node.text in ("exp", "atan", "abs"):
        return {"exp": sympy.exp, "atan": sympy.atan, "abs": sympy.Abs}[node.text](first)
    if (
        first == sympy.oo
        and node.text in ("sqrt", "root", "log", "factorial")
        and not any(map(tail.moves, node.args[1:]))
    ):
        return first if len(parts) == 1 or signs(last - 1) == POSITIVE else None
    return None


def _of_power(base: Expr, exponent: Expr) -> Expr | None:
    if base == sympy.oo:
        return {POSITIVE: sympy.oo, NEGATIVE: sympy.S.Zero}.get(signs(exponent))
    if base in INFINITIES or signs(base) != POSITIVE or signs(base - 1) not in (POSITIVE, NEGATIVE):
        return None
    return sympy.oo if signs(base - 1) == signs(exponent) else sympy.S.Zero


def _by_growth(tail: Tail, node: Node) -> Expr:
    top, bottom = as_fraction(node)
    for divisor in (part.args[1] for part in _arithmetic(node) if part.op == "div"):
        _growth(tail, as_fraction(divisor)[0])  # Whatever has a growth is not zero in the end.
    growth = _growth(tail, top if bottom == number(1) else Node("div", (top, bottom)))
    tail.reasoner.note("growth", node, tail.variable, growth)
    return growth.limit()


def _arithmetic(node: Node) -> list[Node]:
    return (
        [node, *(part for arg in node.args for part in _arithmetic(arg))]
        if node.op in ("add", "mul", "neg", "div")
        else []
    )


def _growth(tail: Tail, node: Node) -> Growth:
    with suppress(Undecided, LimitError):
        return tail.recurrence(node).growth()
    if is_term(node) and (unfolded := tail.unfolded(node)):
        return _growth(*unfolded)
    if is_call(node, "cases"):
        return _growth(*_lasting_case(tail, node))
    if node.op in ("add", "mul", "neg", "div"):
        return _combined(node.op, [_growth(tail, arg) for arg in node.args])
    if is_call(node, "sqrt") or (node.op == "pow" and not tail.moves(node.args[1])):
        power = sympy.S.Half if node.op == "call" else tail.at(node.args[1], tail.low)
        coefficient, base, degree = _growth(tail, node.args[0])
        if power.is_Integer or (power.is_Rational and signs(coefficient) == signs(base) == POSITIVE):
            return Growth(coefficient**power, base**power, degree * power)
    known = _by_definition(tail, node) if is_term(node) else None
    if known is not None and known not in INFINITIES and is_among(known, NONZERO):
        return Growth(known, sympy.S.One, sympy.S.Zero)
    raise Undecided(f"how fast `{show(node)}` grows is not known")


def _combined(op: str, parts: list[Growth]) -> Growth:
    if op == "neg":
        return parts[0]._replace(coefficient=-parts[0].coefficient)
    if op == "div":
        parts = [parts[0], Growth(1 / parts[1].coefficient, 1 / parts[1].base, -parts[1].degree)]
    if op != "add":
        coefficients, bases, degrees = zip(*parts, strict=True)
        return Growth(tidy(sympy.Mul(*coefficients)), tidy(sympy.Mul(*bases)), sum(degrees))

    def lead(first: Growth, second: Growth) -> int:
        return compare_sizes(first.base, second.base) or int(sympy.sign(first.degree - second.degree))

    largest = reduce(lambda best, other: other if lead(other, best) > 0 else best, parts)
    tied = [part for part in parts if lead(part, largest) == 0]
    total = tidy(sympy.Add(*(part.coefficient for part in tied)))
    if not (all(is_among(part.base - largest.base, ZERO) for part in tied) and is_among(total, NONZERO)):
        raise Undecided("the largest parts of a sum cancel")
    return largest._replace(coefficient=total)


def _by_one_part(tail: Tail, node: Node) -> Expr | None:
    """An expression in one part that tends to infinity has the limit that it would have in the index itself."""
    for part in dict.fromkeys(part for part in node.walk() if part is not node and part.op in ("call", "pow")):
        if not tail.moves(part) or tail.moves(node.replace({part: number(1)})):
            continue
        outer = node.replace({part: name(tail.variable)})
        if all(map(_is_algebraic, filter(tail.moves, outer.walk()))) and _of_part(tail, part) == sympy.oo:
            return _of_part(tail, outer)
    return None


def _is_algebraic(node: Node) -> bool:
    """Such a function has the same limit along the integers as along the reals."""
    is_power = is_call(node, "sqrt") or (node.op == "pow" and node.args[1].op == "number")
    return is_power or node.op in ("name", "add", "mul", "neg", "div")


def _by_parity(tail: Tail, node: Node) -> Expr | None:
    """Where (-1)^k or a case makes the even and the odd terms differ."""
    law = tail.law(node)
    waves = (part for part in node.walk() if law.cycle(part, tail.variable) == 2)
    if not any(tail.slope(arg) == 1 for wave in waves for arg in wave.args):
        return None
    double = Node("mul", (number(2), name(tail.variable)))
    even, odd = (
        _of_part(tail, substitute(node, {tail.variable: k})) for k in (double, Node("add", (double, number(1))))
    )
    if even == odd or (even not in INFINITIES and odd not in INFINITIES and is_among(even - odd, ZERO)):
        return even
    if sympy.Tuple(even, odd).free_symbols:
        return None
    raise NoLimit(f"the even and the odd terms of `{show(node)}` have different limits, so it has none")
