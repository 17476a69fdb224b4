"""Values back to trees: for the rules and derivations. The kernel calls it only to word a step that it has refused."""

from got_tasks.maths.theories.logic import Condition
from got_tasks.maths.theories.polynomials import (
    Atom,
    Form,
    Monomial,
    Number,
    Polynomial,
    Rational,
    atoms,
    lowest,
    of,
    reciprocal,
    scaled,
    symbol,
)
from got_tasks.maths.theories.values import NUMBERS, Matrix, Numbers, Value, ascending, members
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, name, number, show


def spelled(value: Value) -> Node:
    if isinstance(value, NUMBERS):
        return _number(value)
    if isinstance(value, str):
        return Node("neg", (name("oo"),)) if value == "-oo" else name(value)
    if isinstance(value, tuple):
        return Node("tuple", tuple(map(spelled, value)))
    if isinstance(value, Matrix):
        return call("matrix", *map(spelled, value.rows))
    if isinstance(value, Numbers):
        return name(value.name)
    listed = list(members(value))
    try:
        return Node("set", tuple(map(spelled, ascending(listed))))
    except CalculatorError:
        return Node("set", tuple(sorted(map(spelled, listed), key=show)))


def quoted(value: Value) -> str:
    """Short enough for a message."""
    try:
        text = show(spelled(value))
    except CalculatorError:
        return "something else"
    return text if len(text) <= 120 else text[:117] + "..."


def spelled_condition(condition: Condition) -> Node:
    if isinstance(condition, bool):
        return name(str(condition))
    op, args = condition
    denied = op == "not" and args[0].op in ("zero", "negative")
    if denied or op in ("zero", "negative"):
        op, (value,) = args[0] if denied else condition
        relation = {"zero": ("=", "!="), "negative": ("<", ">=")}[op][denied]
        return Node(relation, (spelled(value), number(0)))
    if op == "test" and args[0] in ("integer", "rational"):
        return Node("in", (spelled(args[1]), name(args[0] + "s")))
    if op == "test":
        head, _, function = args[0].partition(" ")
        values = tuple(map(spelled, args[1:]))
        applied = Node("pow", values) if function == "pow" else call(function or head, *values)
        return call("defined", applied) if function else applied
    if op == "all":
        raise CalculatorError("a quantified condition has no spelling")
    return Node(op, tuple(map(spelled_condition, args)))


def _number(value: Number) -> Node:
    if not isinstance(value, Form):
        return number(value)
    if not any(value.bottom):
        return _sum(value.top)
    scale = 1
    for c in (*value.top.values(), *value.bottom.values()):
        scale *= (c * scale).denominator
    return Node("div", (_sum(scaled(value.top, scale)), _sum(scaled(value.bottom, scale))))


def _place(monomial: Monomial) -> tuple[object, ...]:
    """Unknowns by falling degree, then the rational part, then roots, with the imaginary unit last."""
    unknown = [(part, -exponent) for part, exponent in monomial if part.unknowns]
    is_imaginary = any(part.head == "Imaginary" for part, _ in monomial)
    return sum(exponent for _, exponent in unknown), unknown, is_imaginary, monomial


def _sum(polynomial: Polynomial) -> Node:
    summands = [_term(polynomial[monomial], monomial) for monomial in sorted(polynomial, key=_place)]
    return summands[0] if len(summands) == 1 else Node("add", tuple(summands))


def _term(c: Rational, monomial: Monomial) -> Node:
    radicands: dict[int, int] = {}
    factors = []
    for part, exponent in sorted(monomial, key=lambda pair: (bool(pair[0].unknowns), pair[0].head != "name")):
        if part.head == "root" and type(part.args[0]) is int:
            radicands[part.degree] = radicands.get(part.degree, 1) * part.args[0] ** exponent
        else:
            factors.append(_power(part, exponent))
    factors = [*(_root(number(radicand), degree) for degree, radicand in radicands.items()), *factors]
    if abs(c.numerator) != 1 or not factors:
        factors.insert(0, number(abs(c.numerator)))
    term = factors[0] if len(factors) == 1 else Node("mul", tuple(factors))
    term = term if c.denominator == 1 else Node("div", (term, number(c.denominator)))
    return Node("neg", (term,)) if c < 0 else term


def _root(radicand: Node, degree: int) -> Node:
    return call("sqrt", radicand) if degree == 2 else call("root", radicand, number(degree))


def _power(part: Atom, exponent: int) -> Node:
    if part.head == "exp":
        return _exponential(lowest(part.args[0] * exponent))
    return _atom(part) if exponent == 1 else Node("pow", (_atom(part), number(exponent)))


def _exponential(argument: Number) -> Node:
    for part in sorted(atoms(argument)):
        if part.head == "log" and part not in atoms(rest := argument * reciprocal(of(part))):
            return Node("pow", (spelled(part.args[0]), spelled(rest)))
    return name("E") if argument == 1 else call("exp", spelled(argument))


def _atom(part: Atom) -> Node:
    args = part.args
    match part.head:
        case "name":
            return _symbol(args[0])
        case "Imaginary" | "pi":
            return name("pi" if part.head == "pi" else "I")
        case "root":
            return _root(spelled(args[0]), args[1])
        case "pow":
            return Node("pow", tuple(map(spelled, args)))
        case "sealed":
            return spelled(args[0])
        case "CRootOf":
            [x] = atoms(symbol("x", "complex"))
            polynomial: Polynomial = {((x, k),) * bool(k): c for k, c in enumerate(args[0]) if c}
            return call("CRootOf", _sum(polynomial), number(args[1]))
        case "if":
            test = spelled_condition(args[0])
            return call(
                "cases", Node("if", (spelled(args[1]), test)), Node("if", (spelled(args[2]), Node("not", (test,))))
            )
    return call(part.head, *map(spelled, args))


def _symbol(text: str) -> Node:
    """`A[2]` is the second member of A."""
    whole, bracket, index = text.removesuffix("]").rpartition("[")
    return call("at", _symbol(whole), number(int(index))) if bracket else name(text)
