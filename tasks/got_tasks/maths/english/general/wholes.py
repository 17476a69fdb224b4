"""What phrases about whole numbers take for granted, put into the formal language."""

from collections.abc import Iterator
from math import gcd

from got_tasks.maths.english.general.meanings import DIGIT, INTEGERS, bound, either, equal, letter_of, power, require
from got_tasks.maths.kernel.syntax import conjunction
from got_tasks.prose.trees import ONE, ZERO, Nodes, is_variable, make, minus
from got_tools.notation import ORDERINGS, Node, call, conjuncts, integer_value, is_call, is_term, name, number
from got_tools.notation.binders import bound_names, free_names


def unsigned(node: Node, *, has_negatives: bool) -> Node:
    """The digits of a number are those of its size, and it must be whole."""
    node = node._replace(args=tuple(unsigned(arg, has_negatives=has_negatives) for arg in node.args))
    if node.op != "size":
        return node
    [value] = node.args
    is_signed = any(part.op == "neg" for part in value.walk()) or (has_negatives and free_names(value))
    return Node("whole", (call("abs", value) if is_signed else value, value))


def with_selections(node: Node) -> Node:
    """An unknown number of things that some are chosen from is at least as large."""
    if node.op not in ("=", "not", *ORDERINGS) and not is_call(node, "divides"):
        return node if node.op == "for" else node._replace(args=tuple(map(with_selections, node.args)))
    is_plain = not any(is_term(part) or bound_names(part) for part in node.walk())
    choices = [part for part in node.walk() if is_plain and is_call(part, "binomial") and free_names(part.args[0])]
    return conjunction([node, *(make(">=", *part.args) for part in choices)]) if choices else node


def with_dividing_powers(node: Node) -> Node:
    """A power is positive, so no doubt about negative divisors arises."""
    match node:
        case Node("in", (power, Node("either", (Node("call", (value,), "divisors"), _)))):
            if power.op == "pow" and (integer_value(power.args[0]) or 0) > 1:
                node = call("divides", power, value)
    return node._replace(args=tuple(map(with_dividing_powers, node.args)))


def in_integers(node: Node) -> Node:
    """The inverse in a congruence is the modular one."""
    node = node._replace(args=tuple(map(in_integers, node.args)))
    if is_call(node, "mod"):
        return call("mod", _modulo(*node.args), node.args[1])
    if node.op == "whole":  # A remainder is that of whole numbers.
        remainder, *wholes = node.args
        doubtful = [
            v
            for v in wholes
            if any(p.op == "div" or _has_negative_power(p) or p.text in ("sqrt", "root", "pi") for p in v.walk())
        ]
        tests = [
            make("in", value, name("integers"))
            for value in doubtful
            if not any(p.text == "inverse" for p in remainder.walk())
        ]
        return call("cases", make("if", remainder, conjunction(tests))) if tests else remainder
    if node.op == "degree":
        x = letter_of(node.args[0]) or name("x")
        require(len(free_names(node.args[0]) & {*"xyz"}) < 2, "A degree in several letters is not understood.")
        return equal(call("degree", node.args[0], x), node.args[1])
    if node.op in ("first", "nth"):
        count, members = node.args
        require(members.op == "where" and not free_names(node), "The first few of these are not understood.")
        x, y = members.args[0].args[0], bound(members)
        bounds = [part for part in members.walk() if part.op in ORDERINGS and part != make(">", x, ZERO)]
        reaches_zero = any(side == ZERO or side.op == "neg" for part in bounds for side in part.args)
        is_listed = any(part.op == "set" or part == DIGIT for part in members.walk())
        require(not reaches_zero and not is_listed, "It is not clear where the first few of these begin.")
        limit = call(
            "least",
            Node(
                "where",
                (
                    make("in", y, name("integers")),
                    make("and", make(">=", y, ZERO), equal(call("count", _up_to(members, x, y)), count)),
                ),
            ),
        )
        return limit if node.op == "nth" else _up_to(members, x, limit)
    is_reckoned = node.op in ("add", "mul", "div", "pow") or is_call(node, "mod", "abs")
    require(not (is_reckoned and any(is_call(arg, "digits") for arg in node.args)), "A numeral is used as a number.")
    if is_call(node, "digits", "digitsum") and is_call(node.args[0], "digits"):  # Those of a numeral are its own.
        return node.args[0] if node.text == "digits" else call("sum", node.args[0])
    return node


def _modulo(value: Node, modulus: Node) -> Node:
    """A negative power is an inverse, and so may a fraction be."""
    if value.op == "pow" and (exponent := integer_value(value.args[1]) or 0) < 0:
        return call("inverse", value.args[0] if exponent == -1 else power(value.args[0], -exponent), modulus)
    if value.op == "pow":
        return make("pow", _modulo(value.args[0], modulus), value.args[1])
    if value.op not in ("add", "neg", "mul", "div") and not is_call(value, "sum", "product"):
        return value
    value = value._replace(args=tuple(_modulo(arg, modulus) for arg in value.args))
    if value.op != "div" or gcd(integer_value(value.args[1]) or 1, integer_value(modulus) or 1) > 1:
        return value
    inverse = make("mul", value.args[0], call("inverse", value.args[1], modulus))
    return either("whether a fraction stands for an inverse modulo that number", value, inverse)


def _has_negative_power(node: Node) -> bool:
    return node.op == "pow" and node.args[1].op == "neg"


def _up_to(members: Node, x: Node, limit: Node) -> Node:
    """Counting starts at 1."""
    return Node("where", (members.args[0], conjunction([members.args[1], make(">", x, ZERO), make("<=", x, limit)])))


def with_repeats(node: Node) -> Node:
    """Some books give 12 two prime factors, and others three."""
    node = node._replace(args=tuple(map(with_repeats, node.args)))
    if not is_call(node, "count", "sum", "product") or [arg.op for arg in node.args] != ["where"]:
        return node
    binder, tests = node.args[0].args
    p, divisors = binder.args[0], [part for part in binder.args[1].walk() if is_call(part, "divisors")]
    if not divisors or call("prime", p) not in conjuncts(tests):
        return node
    times, primes = call("valuation", divisors[0].args[0], p), make("in", p, node.args[0])
    term = {"count": times, "sum": make("mul", p, times), "product": make("pow", p, times)}[node.text]
    repeated = call("product" if node.text == "product" else "sum", term, primes)
    return either("whether a repeated prime factor counts again", node, repeated)


def numeral_conditions(items: Nodes) -> Iterator[Node]:
    """A letter that is a digit lies below the base, and is not a leading 0. A base is above its digits."""
    for numeral in dict.fromkeys(part for item in items for part in item.walk() if is_call(part, "fromdigits")):
        digits, base = numeral.args[0].args, numeral.args[-1]
        if numeral.args[0].op == "tuple" and is_variable(base):
            yield from (make("in", base, INTEGERS), make(">", base, ONE))
            yield from (make(">", base, digit) for digit in digits if free_names(digit))
            yield make(">", base, number(max(integer_value(digit) or 0 for digit in digits)))
        for letter in filter(is_variable, digits):
            last = minus(base, ONE) if (size := integer_value(base)) is None else number(size - 1)
            yield make("in", letter, call("between", ZERO, last))
        yield from (make(">", letter, ZERO) for letter in digits[:1] if is_variable(letter) and digits[1:])
