"""Phrases for one value (`VALUE`) and for a collection of them (`MANY`)."""

from got_tasks.maths.english.general.kinds import described
from got_tasks.maths.english.general.meanings import (
    REALS,
    WHOLE,
    either,
    equal,
    listed,
    over,
    power,
    provided,
    set_of,
)
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import (
    DOTS,
    IT,
    ONE,
    TWO,
    ZERO,
    Nodes,
    about,
    is_variable,
    make,
    minus,
    terms_in,
)
from got_tools.notation import Node, call, conjuncts, integer_value, is_term, name, number
from got_tools.notation.binders import free_names

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

_LABELS = (
    "expression|sum|product|fraction|number|constant|polynomial|quantity|quadratic|decimal|series|difference|quotient"
)
add(
    "LABEL",
    f"the following? (infinite|finite)? (arithmetic|geometric|complex|repeating|resulting|quadratic|trigonometric)?"
    f" {_LABELS}|vector|matrix|point|determinant|value :?",
)
add("LABEL", "the following (expression in ~LETTER)? :?")
add("TERM", "the sum|product of EXPR", lambda value: value if DOTS in value.args else None)
add("TERM", "NUMBER_WORD and FRACTION", lambda whole, part: make("add", number(whole), part))
add("TERM", "~LABEL? EXPR")
add("TERM", "the integer EXPR", lambda n: provided(n, about([WHOLE], n)) if free_names(n) else n)
add("TERM", "NUMBER_WORD", number)
add("TERM", "FRACTION")
add("TERM", "EXPR percent", lambda value: make("div", value, number(100)))
add("TERM", "its|their ASPECT")
add("TERM", "the ASPECT", lambda aspect: aspect if aspect.text in ("digitsum", "product") else None)
add("VALUE", "TERM")
add(
    "VALUE",
    "TERM of|times VALUE",
    lambda part, whole: make("mul", part, whole) if part.op == "div" and not free_names(part) - {"x", "p"} else None,
)
define("OPERATOR", {"plus": "add", "times | multiplied by": "mul", "divided by": "div", "minus": "sub"})
add("VALUE", "TERM OPERATOR TERM", lambda a, op, b: minus(a, b) if op == "sub" else make(op, a, b))
add("VALUE", "TERM more|greater than VALUE", lambda gap, value: make("add", value, gap) if gap.op == "number" else None)
add("VALUE", "TERM less than VALUE", lambda gap, value: minus(value, gap) if gap.op == "number" else None)
add("VALUE", "the (exact|numerical|simplified|integer|decimal)? value|result of :? VALUE")
add("LIST", "TERM (, TERM)* ,? and TERM", listed)
add("CHOICES", "TERM (, TERM)* ,? or TERM", listed)
add("SEVERAL", "VALUE (, VALUE)* ,? and (TERM | !(TERM modulo|mod) VALUE)", listed)
add("SEVERAL", "TERM , TERM (, TERM)+ !(,? and TERM | , TERM)", lambda first, second, rest: (first, second, *rest))
add("SET", "FORMULA", lambda node: node if node.op in ("set", "where") else None)
add(
    "SET",
    "FORMULA",
    lambda node: (
        set_of([make("in", IT, REALS), make("<", node.args[0], IT), make("<", IT, node.args[1])])
        if node.op == "tuple" and len(node.args) == 2
        else None
    ),
)

add("VALUE", "the (positive|principal)? ASPECT of VALUE", lambda aspect, value: aspect.replace({IT: value}))
define(
    "ASPECT",
    {
        "fourth root": call("root", IT, number(4)),
        "complex? conjugate": call("conjugate", IT),
        "real part": call("re", IT),
        "imaginary part": call("im", IT),
        "additive inverse": make("neg", IT),
        "determinant": call("det", IT),
        "number of digits": call("count", call("digits", IT)),
        "integer part": call("floor", IT),
    },
)
add("VALUE", "the sum of the digits in VALUE", lambda value: call("digitsum", value))
add(
    "VALUE",
    "the PLACE digit in (the decimal expansion|representation of)? VALUE",
    lambda place, value: place.replace({IT: value}),
)
add(
    "VALUE",
    "the (sum of the tens digit and the units|ones digit | sum of the last two digits) of VALUE",
    lambda value: call("digitsum", call("mod", Node("size", (value,)), number(100))),
)
add("VALUE", "the? (multiplicative)? inverse (of|to) TERM modulo|mod TERM", lambda value, m: call("inverse", value, m))
add("VALUE", "the inverse of TERM", lambda value: make("pow", value, number(-1)) if value.text == "matrix" else None)
add(
    "VALUE",
    "the (positive difference | absolute difference | absolute value of the difference) between|of VALUE and VALUE",
    lambda a, b: call("abs", minus(a, b)),
)
add(
    "VALUE",
    "the difference between|of VALUE and VALUE",
    lambda a, b: either("which way round the difference is taken", call("abs", minus(a, b)), minus(a, b)),
)
add("VALUE", "the ratio|quotient of VALUE to|and VALUE", lambda a, b: make("div", a, b))
add(
    "VALUE",
    "the result|quotient when VALUE is divided by VALUE",
    lambda a, b: (
        either("whether the quotient is whole", make("div", a, b), call("floor", make("div", a, b)))
        if not free_names(make("", a, b))
        else _divided("quotient", a, b)
    ),
)
add("VALUE", "the result when VALUE is subtracted from VALUE", lambda a, b: minus(b, a))
add(
    "VALUE",
    "the (integer | whole number) (closest|nearest to) VALUE | the closest|nearest (integer | whole number) to VALUE",
    lambda value: call("round", value, ZERO),
)
add(
    "VALUE",
    "the number of (terminal|trailing zeros|zeroes (of|in) | zeros|zeroes at the end of) VALUE",
    lambda value: call("valuation", value, number(10)),
)
add("OF_POLYNOMIAL", "in|of (the (simplified|binomial)? expansion of | the expanded form of)? VALUE")
add("OF_POLYNOMIAL", "when VALUE is (expanded (and simplified)? | simplified | multiplied out)")
add("VALUE", "the degree of VALUE", lambda value: _in_its_letter("degree", value))
add(
    "VALUE",
    "the constant term|coefficient OF_POLYNOMIAL",
    lambda value: _in_its_letter("coefficient", value, ZERO),
)
add(
    "VALUE",
    "the leading coefficient of|in VALUE",
    lambda value: (degree := _in_its_letter("degree", value)) and _in_its_letter("coefficient", value, degree),
)


def letter_of(*nodes: Node) -> Node | None:
    """The one letter, or else x."""
    letters = frozenset().union(*map(free_names, nodes)) - {"i"}
    return name(min(letters)) if len(letters) == 1 else name("x") if "x" in letters else None


def _in_its_letter(function: str, value: Node, *more: Node) -> Node | None:
    return (x := letter_of(value)) and call(function, value, x, *more)


def _divided(function: str, dividend: Node, divisor: Node) -> Node | None:
    """A divisor with a letter in it may be a polynomial or a number; x and z are taken as a polynomial's."""
    if (x := letter_of(divisor)) and x.text in "xzyt" and (x.text in free_names(dividend) or terms_in(dividend)):
        return call(function, dividend, divisor, x)
    if function == "quotient":
        return None
    size = divisor if (integer_value(divisor) or 0) > 0 else call("abs", divisor)
    return Node("whole", (call("mod", dividend, size), dividend, divisor))


add("VALUE", "the remainder (obtained|left)? when VALUE is divided by VALUE", lambda a, b: _divided("remainder", a, b))
add("VALUE", "the remainder of VALUE (when (it is)?)? divided by VALUE", lambda a, b: _divided("remainder", a, b))
add("VALUE", "the remainder when dividing VALUE by VALUE", lambda a, b: _divided("remainder", a, b))
add("VALUE", "the (modulo|mod TERM) residue|remainder of VALUE", lambda m, value: _divided("remainder", value, m))
add("VALUE", "the residue|remainder of VALUE ,? modulo|mod TERM", lambda value, m: _divided("remainder", value, m))
add("VALUE", "the residue modulo|mod TERM of VALUE", lambda m, value: _divided("remainder", value, m))
add("VALUE", "TERM modulo|mod TERM", lambda value, m: _divided("remainder", value, m))


@phrase(
    "VALUE",
    "the coefficient of (the EXPR term | EXPR) OF_POLYNOMIAL",
)
def _coefficient(monomial: Node, value: Node) -> Node | None:
    powers = [
        (part, ONE) if part.op == "name" else part.args
        for part in (monomial.args if monomial.op == "mul" else [monomial])
    ]
    if not all(len(pair) == 2 and is_variable(pair[0]) and integer_value(pair[1]) is not None for pair in powers):
        return None
    if name("i") in monomial.walk():  # It may be the imaginary unit.
        return None
    if any(part.op == "div" and free_names(part.args[1]) - free_names(monomial) for part in value.walk()):
        return None  # Another letter may cancel, and then only the term without it is meant.
    for letter, exponent in powers:
        value = call("coefficient", value, letter, exponent)
    return value


define(
    "TOTAL",
    {
        "sum": "sum",
        "product": "product",
        "average | arithmetic? mean": "mean",
        "median": "median",
        "greatest|largest|highest common divisor|factor | gcd|gcf": "gcd",
        "least|smallest|lowest positive? common multiple | lcm": "lcm",
    },
)
define(
    "EXTREME",
    {
        "least|smallest|minimum|lowest|smaller|minimal": "least",
        "greatest|largest|maximum|biggest|highest|larger|maximal": "greatest",
    },
)
define(
    "EACH",
    {
        "squares": power(IT, 2),
        "cubes": power(IT, 3),
        "reciprocals": make("div", ONE, IT),
        "absolute values": call("abs", IT),
    },
)


def _total(total: str, values: Nodes) -> Node:
    if total in ("gcd", "lcm"):
        return call(total, *values)
    return (
        Node({"sum": "add", "product": "mul"}[total], values)
        if total in ("sum", "product")
        else call(total, Node("tuple", values))
    )


add("VALUE", "the TOTAL of (the following? numbers|integers :?)? SEVERAL", _total)
add(
    "VALUE",
    "the TOTAL of the TOTAL and the? TOTAL of LIST",
    lambda outer, a, b, values: _total(outer, (_total(a, values), _total(b, values))),
)
add("VALUE", "the geometric mean of LIST", lambda values: call("root", Node("mul", values), number(len(values))))
add(
    "VALUE",
    "the !(sum of ~ALL? digits of|in !(the base|binary)) TOTAL of MANY",
    lambda total, many: None if total in ("gcd", "lcm") else call(total, _summable(many)),
)
add(
    "VALUE",
    "the TOTAL of the EACH of MANY",
    lambda total, each, many: over(total, each, _summable(many)) if total in ("sum", "product", "mean") else None,
)
add("VALUE", "the TOTAL of the EACH of LIST", lambda total, each, values: _total(total, about_each(each, values)))
add("VALUE", "the total? number of MANY", lambda many: call("count", many))
add("VALUE", "the !(ROUNDING !(TERM | or)) EXTREME !(positive? common) MANY", call)
add("VALUE", "the EXTREME of MANY", call)
add(
    "VALUE",
    "the TOTAL of the EXTREME and the? EXTREME MANY",
    lambda total, a, b, many: _total(total, (call(a, many), call(b, many))),
)
add("VALUE", "the EXTREME of LIST", lambda extreme, values: call("min" if extreme == "least" else "max", *values))
add("VALUE", "the only|unique? !(PLURAL | number|constant LETTER) GROUP", lambda many: call("the", many))
add(
    "VALUE",
    "the (only|unique)? ADJECTIVE+ value of LETTER",
    lambda kind, x: call("the", values_of(kind, x, None)) if kind else None,
)
add(
    "VALUE",
    "the (positive)? difference between the greatest|largest and the? least|smallest MANY",
    lambda many: minus(call("greatest", many), call("least", many)),
)


def about_each(aspect: Node, values: Nodes) -> Nodes:
    return tuple(aspect.replace({IT: value}) for value in values)


def _summable(many: Node) -> Node:
    """Nobody means a sum of divisors to be 0."""
    return many.replace({part: part.args[0] for part in many.walk() if part.op == "either" and "divisors" in part.text})


def group(kind: Nodes, variable: Node | None, after: Nodes | None, *more: Node) -> Node | None:
    """With a name, it is the values of that name, of which the rest of the text may say more."""
    said = tuple(part for part in (*kind, *(after or ()), *more) if part.op != "distinct")
    if variable is None:
        letters = frozenset().union(*(free_names(part) for part in said if IT not in part.walk()))
        if all(IT in part.walk() for part in said):
            return set_of(said) if said else None
        variable = name(min(letters)) if len(letters) == 1 else None
    return variable and provided(call("values", variable), about(said, variable))


def _so_many(count: int, many: Node) -> Node:
    return provided(many.args[0], (*many.args[1:], equal(call("count", many.args[0]), number(count))))


@phrase("VALUE", "the positive|absolute difference between|of the two VALUES")
def _gap(many: Node) -> Node:
    return minus(call("greatest", _so_many(2, many)), call("least", _so_many(2, many)))


add("LETTER", "FORMULA", lambda node: node if is_variable(node) else None)
add("GROUP", "KIND (, LETTER , | LETTER)? (AFTERS | !(SUCH_THAT | RANGED))", group)
add("GROUP", "KIND RANGED AFTERS?", lambda kind, ranged, after: group(kind, ranged[0], after, *ranged[1:]))
add("RANGED", "RELATION", lambda node: (node.args[0], node) if node.op == "in" and is_variable(node.args[0]) else None)
add(
    "RANGED",
    "RELATION",
    lambda node: (
        (x, *conjuncts(node))
        if (x := letter_of(node))
        and len(free_names(node)) == 1
        and all(x in link.args and link.op in ("<", "<=", ">", ">=") for link in conjuncts(node))
        else None
    ),
)
add("PLURAL", "ADJECTIVE* values|integers|numbers", lambda _: ())
add("ALL", "all (of? the)? | the | the set of all? | (all of?)? these|those|such !(values|numbers .|,)")
add("MANY", "~ALL? ONE_OF")
add("MANY", "the|these|those NUMBER VALUES", _so_many)
add("ONE_OF", "GROUP|VALUES|PAIRS")
add("MANY", "~ALL? digits of|in VALUE", lambda value: call("digits", value))
add(
    "MANY",
    "~ALL? digits of|in the base NUMBER representation of VALUE",
    lambda base, value: call("digits", value, number(base)),
)
add("MANY", "~ALL? digits of|in the binary representation of VALUE", lambda value: call("digits", value, TWO))
add("MANY", "~ALL? coordinates of VALUE", lambda point: point if point.op in ("tuple", "div") else None)
add(
    "MANY",
    "the first|smallest COUNT KIND AFTERS?",
    lambda count, kind, after: Node("first", (count, set_of((*kind, *(after or ()))))),
)


add(
    "SAID",
    "((the | both (of? the)?) following|given? (quadratic|cubic|polynomial|linear|simultaneous)? (equation|inequality"
    "|congruence|equations|inequalities|congruences|identity|condition|conditions | system (of linear? equations"
    "|inequalities|congruences)?) below? :? | both | the following :?)? RELATIONS",
)


def values_of(adjectives: Nodes, value: Node, after: Nodes | None, *more: Node) -> Node:
    said = about([part for part in (*adjectives, *(after or ()), *more) if part.op != "distinct"], value)
    return provided(call("values", value), said)


add("VALUES", "ADJECTIVE* value|values of|for (the (constant|variable|parameter))? EXPR AFTERS?", values_of)
add(
    "VALUES",
    "ADJECTIVE* value|values of RANGED AFTERS?",
    lambda adjectives, ranged, after: values_of(adjectives, ranged[0], after, *ranged[1:]),
)
add("VALUES", "ADJECTIVE* LETTER AFTERS", values_of)
add("VALUES", "ADJECTIVE* RANGED AFTERS", lambda kind, ranged, after: values_of(kind, ranged[0], after, *ranged[1:]))
add(
    "VALUES",
    "ADJECTIVE* value|values of the ADJECTIVE* NOUN LETTER AFTERS?",
    lambda first, second, noun, x, after: values_of(described((*first, *second), noun), x, after),
)
add("VALUES", "possible? value|values of LABEL EXPR AFTERS?", lambda _, value, after: values_of((), value, after))
add(
    "VALUES",
    "possible? value|values that? LABEL? EXPR can take|attain|achieve on?",
    lambda _, value: values_of((), value, None),
)
add(
    "DEFINED",
    "RELATION",
    lambda node: (
        node
        if node.op == "=" and (is_term(node.args[0]) or is_variable(node.args[0])) and free_names(node.args[1])
        else None
    ),
)
add(
    "GRAPHED",
    "(the (graph of the?)? (function|expression|parabola|polynomial|equation|quadratic)?)? (DEFINED | EXPR)",
    lambda node: node.args[1] if node.op == "=" else node,
)
add(
    "VALUES",
    "possible? value|values of (the function)? DEFINED AFTERS?",
    lambda node, after: (
        values_of((), node.args[1], after) if is_term(node.args[0]) or node.args[0] == name("y") else None
    ),
)
add(
    "VALUE",
    "the EXTREME of (the function)? (DEFINED | EXPR)",
    lambda extreme, node: call(extreme, values_of((), node.args[1] if node.op == "=" else node, None)),
)
add("VALUE", "the range of (the real valued)? GRAPHED", lambda value: values_of((), value, None))
add(
    "VALUE",
    "the domain of (the real valued function)? GRAPHED",
    lambda value: (
        (x := letter_of(value)) and set_of([make("in", IT, REALS), make("in", value.replace({x: IT}), REALS)], x)
    ),
)


@phrase(
    "PAIRS", "ADJECTIVE* ordered? pair|pairs|triple|triples|quadruple|quadruples (of KIND)? TUPLE (of KIND)? AFTERS?"
)
def pairs(
    adjectives: Nodes, before: Nodes | None, names: Node, kind: Nodes | None, after: Nodes | None, *more: Node
) -> Node | None:
    said = (*adjectives, *(before or ()), *(kind or ()))
    if any(IT in part.walk() for part in (*(after or ()), *more)):
        return None
    each = [part for member in names.args for part in about([p for p in said if p.op != "distinct"], member)]
    apart = [
        make("!=", a, b)
        for k, a in enumerate(names.args)
        for b in names.args[:k]
        if Node("distinct") in (*(before or ()), *(kind or ()))
    ]
    return provided(call("values", names), (*each, *apart, *(after or ()), *more))


add("TUPLE", "FORMULA", lambda node: node if node.op == "tuple" and all(map(is_variable, node.args)) else None)
add(
    "PAIRS",
    "ADJECTIVE* solution|solutions TUPLE to|of SAID",
    lambda adjectives, names, said: pairs(adjectives, None, names, None, said),
)
