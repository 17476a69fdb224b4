"""Make the tree as the grammar's rules are reduced."""

from itertools import pairwise
from typing import NamedTuple

from lark import Token, Transformer, v_args

from got_tools.errors import NotationError
from got_tools.notation.functions import TABLE
from got_tools.notation.numbers import integer_value, literal, number
from got_tools.notation.tree import Node, call, name
from got_tools.notation.vocabulary import POSITIVE_SETS, REWRITTEN

Members = tuple[Node, ...]


class Loose(NamedTuple):
    """An operand without brackets of its own, beside which `/` and `mod` would be ambiguous."""

    node: Node
    kind: str


Operand = Node | Loose


def _node(operand: Operand) -> Node:
    return operand.node if isinstance(operand, Loose) else operand


def _is(operand: Operand, *kinds: str) -> bool:
    return isinstance(operand, Loose) and operand.kind in kinds


def _could_go_on(total: Node, later: Node) -> bool:
    """People write the sum of 4k - 3 without brackets."""
    is_bare = (
        total.text == "sum" and total.args[0].op != "add" and all(part.op != "call" for part in total.args[0].walk())
    )
    return is_bare and not any(part.text in ("sum", "product") for part in later.walk())


def _make(op: str, *operands: Operand) -> Node:
    return Node(op, tuple(map(_node, operands)))


def _joined(op: str, *operands: Operand) -> Node:
    return _node(operands[0]) if len(operands) == 1 else _make(op, *operands)


def _factors(operand: Operand) -> Members:
    return _node(operand).args if _is(operand, "product", "function product") else (_node(operand),)


def _divides(divisor: Node, multiple: Node, relation: str = "=") -> Node:
    return _make(relation, call("mod", multiple, divisor), number(0))


def _link(left: Node, relation: str, right: Node) -> Node:
    if relation == "in":
        return _membership(left, right)
    if relation == "among":
        return _make("in", left, right) if right.op == "tuple" else _membership(left, right)
    if relation == "∉":
        return _make("not", _membership(left, right))
    if relation in ("∣", "∤"):
        return _divides(left, right, "=" if relation == "∣" else "!=")
    return _make(relation, left, right)


def _membership(member: Node, where: Node) -> Node:
    if where.op == "name" and where.text in POSITIVE_SETS:
        return _make("and", _make("in", member, name(POSITIVE_SETS[where.text])), _make(">", member, number(0)))
    if (where.op == "tuple" or where.text == "[]") and len(where.args) == 2 and member.op != "tuple":
        below = "<" if where.op == "tuple" else "<="
        return _make("and", _make(below, where.args[0], member), _make(below, member, where.args[1]))
    return _make("in", member, where)


def _apply(function: str, args: Members) -> Node:
    if function == "()":
        return Node("tuple", args)
    if function in ("sum", "product") and len(args) == 2 and args[1].op == "tuple":
        args = (args[0], *args[1].args)
    if function == "limit" and len(args) == 3 and args[2] == name("oo"):
        args = args[:2]
    fits = TABLE[function].form(len(args)) if function in TABLE else REWRITTEN.get(function, len(args)) == len(args)
    if not args or not fits:
        raise NotationError(f"{function} cannot take {len(args)} argument{'s' * (len(args) != 1)}.")
    match function:
        case "ln":
            return call("log", *args)
        case "lg":
            return call("log", *args, number(10))
        case "cbrt":
            return call("root", *args, number(3))
        case "sec" | "csc":
            return _make("div", number(1), call("cos" if function == "sec" else "sin", *args))
        case "Rational" | "Eq" | "Ne":
            return _make({"Rational": "div", "Eq": "=", "Ne": "!="}[function], *args)
    return call(function, *args)


def _scripted(function: str, base: Members, power: Members, args: Members) -> Node:
    if base and function != "log":
        raise NotationError(f"{function} takes no subscript.")
    value = _apply(function, args + base)
    if not power:
        return value
    if len(power) > 1 or (integer_value(power[0]) or 0) < 1:
        raise NotationError(f"This power of {function} is ambiguous: write {function}(x)^k, or the inverse by name.")
    return _make("pow", value, power[0])


@v_args(inline=True)
class Builder(Transformer[Token, Node]):
    """One method for each rule of the grammar. It keeps no state, so threads can share it."""

    def start(self, line: Operand) -> Node:
        return _node(line)

    def command(self, verb: Token, subject: Operand, letters: Members | None = None) -> Node:
        if letters is not None and (verb != "find" or not letters):
            raise NotationError('"in terms of" stands between "find V" and some letters.')
        return Node("command", (_node(subject), *(letters or ())), verb.value)

    def statements(self, *members: Operand) -> Node:
        return _make("tuple", *members)

    def ranged(self, statement: Operand, scope: Operand) -> Node:
        return _make("for", statement, scope)

    def case(self, value: Operand, condition: Operand) -> Node:
        return _make("if", value, condition)

    def either(self, *parts: Operand) -> Node:
        return _make("or", *parts)

    def both(self, *parts: Operand) -> Node:
        links = [_node(part).args if _is(part, "chain") else (_node(part),) for part in parts]
        return _make("and", *(link for group in links for link in group))

    def denial(self, statement: Operand) -> Node:
        return _make("not", statement)

    def modulo(self, subject: Operand, modulus: Members) -> Node:
        node = _node(subject)
        if node.op in ("=", "≡"):
            left, right = node.args
            difference = left if right == number(0) else _make("add", left, _make("neg", right))
            return _divides(self.group(modulus), difference)
        return call("mod", node, self.group(modulus))

    def chain(self, *parts: Operand) -> Operand:
        sides, signs = [_node(side) for side in parts[::2]], [str(sign) for sign in parts[1::2]]
        links = [_link(*link) for link in zip(sides, signs, sides[1:], strict=False)]
        node = _joined("and", *links)
        return Loose(node, "chain") if node.op == "and" else node

    def remainder(self, dividend: Operand, divisor: Operand) -> Node:
        if _is(dividend, "sum"):
            raise NotationError('"a + b mod m" is ambiguous: write mod(a + b, m).')
        return call("mod", _node(dividend), _node(divisor))

    def sum(self, first: Operand, *rest: Operand) -> Loose:
        for term, later in pairwise((first, *rest[1::2])):
            if _is(term, "big") and _could_go_on(_node(term), _node(later)):
                raise NotationError("It is not clear where a sum ends: put brackets round it, or round its terms.")
        terms = [self.signed(str(sign), term) for sign, term in zip(rest[::2], rest[1::2], strict=True)]
        return Loose(_make("add", first, *terms), "sum")

    def signed(self, sign: str, operand: Operand) -> Operand:
        if sign == "+":
            return operand
        negated = _make("neg", operand)
        return Loose(negated, "signed product") if _is(operand, "product", "function product") else negated

    def term(self, first: Operand, *rest: Operand) -> Loose:
        factors, previous = list(_factors(first)), first
        for sign, operand in zip(map(str, rest[::2]), rest[1::2], strict=True):
            if sign == "*":
                factors += _factors(operand)
            elif _is(operand, "product", "function product", "signed product", "big"):
                raise NotationError('A division like "1/2x" is ambiguous: write 1/(2*x) or (1/2)*x.')
            elif _is(previous, "function", "function product") and not _is(operand, "function"):
                raise NotationError('A division like "sin x/2" is ambiguous: write sin(x/2) or sin(x)/2.')
            else:
                pair = _joined("mul", *factors), _node(operand)
                factors = [_make("div", *pair) if sign == "/" else call("mod", *pair)]
            previous = operand
        return Loose(_joined("mul", *factors), "term")

    def side_by_side(self, *operands: Operand) -> Operand:
        if len(operands) == 1:
            return operands[0]
        kind = "function product" if _is(operands[-1], "function", "function product") else "product"
        return Loose(_make("mul", *(factor for operand in operands for factor in _factors(operand))), kind)

    def big(self, function: Token, below: Members, above: Members, body: Operand) -> Loose:
        if function == "limit":
            if below[1:] != (name("oo"),) or above:
                raise NotationError("Only limits at infinity are in the notation.")
            return Loose(call("limit", _node(body), below[0]), "big")
        index = below[0].args[:1] if below else ()
        later = _node(body).args[1:] if function == "product" and _is(body, "term", "product") else ()
        if any(part.text in ("sum", "product") or not {*index} & {*part.walk()} for part in later):
            raise NotationError("It is not clear where a product ends: put brackets round it, or round its factors.")
        if len(below) == len(above) == 1 and below[0].op == "=":
            return Loose(call(function.value, _node(body), *below[0].args, *above), "big")
        if len(below) == 1 and not above and below[0].op in (">=", "in"):
            scope = below if below[0].op == "in" else (*below[0].args, name("oo"))
            return Loose(call(function.value, _node(body), *scope), "big")
        raise NotationError(f"A {function} needs its range, as in {function}(a(k), k, 1, n).")

    def applied(self, function: Token, base: Members, power: Members, operand: Node) -> Loose:
        return Loose(_scripted(function.value, base, power, (operand,)), "function")

    def operand(self, *factors: Node) -> Node:
        if any(factor.op == "call" or factor.op == "add" for factor in factors[1 + (factors[0].op == "number") :]):
            raise NotationError('A product like "sin x a_n" is ambiguous: put brackets round the argument.')
        return _joined("mul", *factors)

    def scripted(self, function: Token, base: Members, power: Members, args: Members) -> Node:
        return _scripted(function.value, base, power, args)

    def raised(self, base: Node, exponent: Node) -> Node:
        return _make("pow", base, exponent)

    def factorial(self, operand: Node, _: Token) -> Node:
        return call("factorial", operand)

    def degrees(self, angle: Node, _: Token) -> Node:
        return _make("div", _make("mul", angle, name("pi")), number(180))

    def number(self, digits: Token) -> Node:
        return literal(digits.value)

    def name(self, text: Token) -> Node:
        return name(text.value)

    def dots(self, _: Token) -> Node:
        return Node("dots")

    def group(self, members: Members) -> Node:
        if not members:
            raise NotationError("A pair of brackets is empty.")
        return members[0] if len(members) == 1 else Node("tuple", members)

    def call(self, function: Token, args: Members) -> Node:
        return _apply(function.value, args)

    def set(self, members: Members) -> Node:
        return Node("set", members)

    def where(self, member: Operand, conditions: Members) -> Node:
        if not conditions:
            raise NotationError('A condition is missing after ":".')
        return _make("where", member, _joined("and", *conditions))

    def bracket(self, members: Members) -> Members:
        return members

    def members(self, *members: Operand) -> Members:
        return tuple(map(_node, members))
