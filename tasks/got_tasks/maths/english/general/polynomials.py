"""What the way a polynomial is written shows: its degree, its unknown, and when it stands for every value of x."""

from math import prod

from got.clock import check_clock
from got_tasks.maths.english.general.meanings import COMPLEXES, INTEGERS, REALS, equal, require
from got_tasks.maths.kernel.syntax import clause_of, conjunction
from got_tasks.prose.doubt import Doubt
from got_tasks.prose.probing import probe
from got_tasks.prose.trees import ONE, ZERO, Nodes, joined, make, minus, terms_in
from got_tools.notation import Node, call, conjuncts, integer_value, is_call, is_total, name, number, show
from got_tools.notation.binders import bound_names, free_names, substitute

_MOST_TERMS = 20_000
_USUAL_UNKNOWNS = frozenset("xyzt")
_X = name("x")
_DIVIDED = "It is not clear whether polynomials are divided, or numbers made from {}."
_MENTIONS = ("solutions", "discriminant", "coefficient sum")


def side(formula: Node) -> Node:
    """What an equation says is zero. A polynomial is that itself."""
    left, right = formula.args if formula.op == "=" else (formula, ZERO)
    return left if right == ZERO else right if left == ZERO else minus(left, right)


def leading(node: Node, x: Node) -> tuple[int, Node] | None:
    """The degree and leading coefficient of a polynomial, unless terms cancel. None for any other formula."""
    check_clock()
    if node == x or x.text not in free_names(node):
        return (1, ONE) if node == x else (0, node)
    if is_total(node):
        low, high = map(_whole, node.args[2:])
        if low is None or high is None or not 0 <= high - low < _MOST_TERMS:
            return None
        terms = (substitute(node.args[0], {node.args[1].text: number(k)}) for k in range(low, high + 1))
        return leading(joined("add" if node.text == "sum" else "mul", terms), x)
    parts = [part for arg in node.args if (part := leading(arg, x))]
    if len(parts) < len(node.args):
        return None
    if node.op == "add":
        top = max(degree for degree, _ in parts)
        return top, joined("add", (coefficient for degree, coefficient in parts if degree == top))
    if node.op == "mul":
        return sum(degree for degree, _ in parts), joined("mul", [c for _, c in parts if c != ONE] or [ONE])
    if node.op == "neg" or (node.op == "div" and parts[1][0] == 0):
        return parts[0][0], make(node.op, *(coefficient for _, coefficient in parts))
    if node.op == "pow" and (exponent := _whole(node.args[1])) is not None and exponent >= 0:
        return parts[0][0] * exponent, ONE if parts[0][1] == ONE else make("pow", parts[0][1], node.args[1])
    return None


def _whole(node: Node) -> int | None:
    """A whole number written with + - and *, as an index is."""
    if node.op not in ("add", "mul", "neg"):
        return integer_value(node)
    values = [value for arg in node.args if (value := _whole(arg)) is not None]
    if len(values) < len(node.args):
        return None
    return -values[0] if node.op == "neg" else sum(values) if node.op == "add" else prod(values)


def degree_of(formula: Node, x: Node) -> int | None:
    """None unless it is a polynomial whose leading terms do not cancel."""
    found = leading(side(formula), x)
    try:
        return found[0] if found and (found[0] == 0 or probe(found[1], {})) else None
    except ZeroDivisionError:
        return None


def is_rational_in(node: Node, x: Node) -> bool:
    """Whether x stands in no exponent, and under no radical, absolute value or other function."""
    return not any(
        x.text in free_names(part)
        for part in node.walk()
        if (part.op == "call" and not is_call(part, "sum", "product", "coefficient"))
        or (part.op == "pow" and any(inner.op == "div" or inner == x for inner in part.args[1].walk()))
    )


def unknown_of(formula: Node, constants: frozenset[str] = frozenset(), *, has_several_roots: bool = False) -> Node:
    """`constants` are names that the problem speaks of apart from the formula."""
    require(formula.op != "name", f"{show(formula)} is a letter, and not an equation or a polynomial.", 0.5)
    names = free_names(formula)
    usual = names & _USUAL_UNKNOWNS
    usual = usual - constants if "x" in usual - constants else usual
    is_clear = "x" in usual or not usual & constants
    found = names if len(names) == 1 else (usual if is_clear else ()) if usual else names - constants
    x = min(found, default="")
    # In m^2 - 3*m + t, the usual letter is more likely a coefficient. So is x, if it cannot have several roots.
    degrees = {each: top[0] for each in names - constants | {x} if (top := leading(side(formula), name(each)))}
    is_doubtful = x in degrees and (x != "x" or (degrees[x] == 1 and has_several_roots))
    is_outranked = is_doubtful and degrees[x] < max(degrees.values())
    require(
        len(found) == 1 and not is_outranked,
        f'It is not clear which letter is the unknown in {show(formula)}. Say "for x".',
    )
    return name(x)


def open_names(node: Node) -> frozenset[str]:
    """The names outside any mention of solutions or of a polynomial."""
    if node.op in (*_MENTIONS, "type", "coefficients", "unknown", "known", "restated"):
        return frozenset()
    is_plain = not any(part.op in _MENTIONS for part in node.walk())
    return free_names(node) if is_plain else frozenset().union(*map(open_names, node.args))


def with_identities(givens: Nodes, question: Node, verb: str, *, is_in_terms: bool) -> Nodes:
    """Statements that hold for every x: those that say so, those that divide polynomials, and tacit ones."""
    polynomials = [part for part in question.walk() if is_call(part, "remainder", "quotient") or verb == "factor"]
    numbers = open_names(question.replace(dict.fromkeys(polynomials, ZERO)))
    if not any(x.text in numbers for given in givens for x in _divided_in(given)):
        givens = _with_divisions(givens)
    # A division that is left is one of whole numbers, which an equation's unknown or a polynomial's letter is not.
    others = [given for given in givens if not _division(given)]
    unknowns = (free_names(given) for given in others if given.op == "=" or given.args[1:] in ((REALS,), (COMPLEXES,)))
    wholes = {given.args[0].text for given in others if given.args[1:] == (INTEGERS,)}
    for x in (part.args[2] for part in polynomials if is_call(part, "remainder", "quotient")):
        _require_unmentioned(x, others)
    doubtful = (free_names(question) - numbers).union(*unknowns) - wholes
    for divisor, dividend, _ in filter(None, map(_division, givens)):
        if letters := free_names(divisor) & free_names(dividend) & doubtful:
            raise Doubt(_DIVIDED.format(min(letters)))
    rest = {given: [part for part in (*givens, question) if part != given] for given in givens}
    return tuple(_as_identity(given, rest[given], may_be_tacit=not is_in_terms) for given in givens)


def _require_unmentioned(x: Node, givens: list[Node]) -> None:
    """A letter that other statements speak of may be a number, and not the letter of a polynomial."""
    if any(x.text in open_names(given) or given == make("known", x) for given in givens):
        raise Doubt(_DIVIDED.format(x.text))


def _with_divisions(givens: Nodes) -> Nodes:
    divisions = {given: (*found, x) for given in givens if (found := _division(given)) for x in _divided_in(given)}
    letters = {x for *_, x in divisions.values()}
    wholes = {make("in", part, INTEGERS) for parts in divisions.values() for part in parts[:2] if part not in letters}
    rest = [given for given in givens if given not in divisions and given not in wholes]
    for x in letters:
        _require_unmentioned(x, rest)
    stated = (
        make("for", equal(call("remainder", dividend, divisor, x), left), make("in", x, COMPLEXES))
        for divisor, dividend, left, x in divisions.values()
    )
    return (*rest, *stated)


def _division(given: Node) -> tuple[Node, Node, Node] | None:
    """The divisor, the dividend and the remainder that it speaks of."""
    match given:
        case Node("call", (divisor, dividend), "divides"):
            return divisor, dividend, ZERO
        case Node("in", (divisor, Node("either", (Node("call", (dividend,), "divisors"), _)))):
            return divisor, dividend, ZERO
        case Node("=", (Node("call", (dividend, divisor, *_), "mod" | "remainder"), rest)):
            return divisor, dividend, rest
    return None


def _divided_in(given: Node) -> list[Node]:
    """The letter of a division, if it has one that is more likely a polynomial's than a number's."""
    divisor, dividend, _ = _division(given) or (ZERO, ZERO, ZERO)
    letters = free_names(divisor) & free_names(dividend) & _USUAL_UNKNOWNS
    return [name(min(letters))] if len(letters) == 1 else []


def _as_identity(given: Node, others: list[Node], *, may_be_tacit: bool) -> Node:
    """An identity between quotients holds wherever no denominator is zero."""
    if may_be_tacit and (x := _tacit_letter(given, others)):
        given = make("for", given, make("in", x, REALS))
    if given.op != "for" or given.args[0].op != "=" or clause_of(given) or terms_in(given):
        return given
    equation, letters = given.args[0], set(bound_names(given))
    if not is_call(equation.args[0], "remainder") and any(letters & free_names(other) for other in others):
        raise Doubt(f"{min(letters)} stands for every number, and is used in another sense too.", 0.9)
    poles = [node.args[1] for node in equation.walk() if node.op == "div" and letters & free_names(node.args[1])]
    return make("for", equation, conjunction([*conjuncts(given.args[1]), *(make("!=", p, ZERO) for p in poles)]))


def _tacit_letter(given: Node, others: list[Node]) -> Node | None:
    """As in "(x + a)(x + 3) = x^2 + bx + 12; find b", which fixes nothing unless it holds for every x."""
    unused = free_names(given) - frozenset().union(*map(free_names, others))
    if given.op != "=" or ("x" not in unused and len(unused) != 1):
        return None
    x = _X if "x" in unused else name(min(unused))
    constants = free_names(given) - {x.text}
    if len(constants) < 2 or not is_rational_in(given, x) or not all(x.text in free_names(arg) for arg in given.args):
        return None
    products = (free_names(node) for node in given.walk() if node.op in ("mul", "div", "pow"))
    left, right = ((leading(arg, x) or (None,))[0] for arg in given.args)
    is_usual = x == _X and not constants & _USUAL_UNKNOWNS
    is_multiplied_out = (left or 0) > 2 and {arg.op for arg in given.args} == {"mul", "add"}
    is_mixed = any(x.text in names and names & constants for names in products)
    return x if left == right != 1 and is_mixed and (is_usual or is_multiplied_out) else None
