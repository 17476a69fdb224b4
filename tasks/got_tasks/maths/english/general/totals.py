"""Sums, means, counts and extremes, of a list or of a collection."""

from got_tasks.maths.english.general.groups import values_of
from got_tasks.maths.english.general.meanings import (
    POSITIVE,
    WHOLE,
    over,
    power,
    set_of,
)
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import DOTS, IT, ONE, ZERO, Nodes, make, minus, of_each
from got_tools.notation import Node, call, number
from got_tools.notation.binders import free_names

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

define(
    "TOTAL",
    {
        "sum": "sum",
        "product": "product",
        "average value? | arithmetic? mean": "mean",
        "median": "median",
        "greatest|largest|highest common divisor|factor | gcd|gcf": "gcd",
        "least|smallest|lowest positive? common multiple | lcm": "lcm",
    },
)
define(
    "EXTREME",
    {
        "least|smallest|minimum|lowest|smaller|lesser|minimal": "least",
        "greatest|largest|maximum|biggest|highest|larger|greater|maximal": "greatest",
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


def total_of(total: str, values: Nodes) -> Node:
    if total in ("gcd", "lcm"):
        return call(total, *values)
    return (
        Node({"sum": "add", "product": "mul"}[total], values)
        if total in ("sum", "product")
        else call(total, Node("tuple", values))
    )


add("VALUE", "the TOTAL of ((the following?)? numbers|integers :?)? SEVERAL", total_of)
add(
    "VALUE",
    "the TOTAL of the TOTAL and the? TOTAL of LIST",
    lambda outer, a, b, values: total_of(outer, (total_of(a, values), total_of(b, values))),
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
add("VALUE", "the TOTAL of the EACH of LIST", lambda total, each, values: total_of(total, of_each(values, (each,))))
add("VALUE", "the total? number of MANY", lambda many: call("count", many))
add("VALUE", "the !(ROUNDING !(TERM | or)) EXTREME !(positive? common) MANY", call)
add("VALUE", "the EXTREME of MANY", call)
add(
    "VALUE",
    "the TOTAL of the EXTREME and the? EXTREME MANY",
    lambda total, a, b, many: total_of(total, (call(a, many), call(b, many))),
)
add("VALUE", "the EXTREME of LIST", lambda extreme, values: call("min" if extreme == "least" else "max", *values))
add(
    "VALUE",
    "the only|unique? !(PLURAL | number|constant|parameter|variable LETTER) GROUP",
    lambda many: call("the", many),
)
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


def _summable(many: Node) -> Node:
    """Nobody means a sum of divisors to be 0."""
    domain = many.args[0].args[1] if many.op == "where" else many
    is_signed = any(part.op == "neg" or part.args[1:] == (ZERO,) for part in many.replace({domain: ONE}).walk())
    is_settled = domain.op == "either" and "divisors" in domain.text and not is_signed
    return many.replace({domain: domain.args[0]}) if is_settled else many


add(
    "VALUE",
    "the TOTAL of the (set|list (of? numbers|integers)?) :? SET",
    lambda total, listed: total_of(total, listed.args) if listed.op == "set" and DOTS not in listed.args else None,
)
add("VALUE", "the EXTREME value possible for EXPR", lambda extreme, value: call(extreme, values_of((), value, None)))


@phrase("VALUE", "the ORDINAL !power (smallest|least)? KIND AFTERS?")
def _nth(place: Node, kind: Nodes, after: Nodes | None) -> Node | None:
    said = (*kind, *(after or ()))
    return make("nth", place, set_of(said)) if POSITIVE in said and WHOLE in said and not free_names(place) else None


add(
    "VALUE",
    "the ORDINAL largest|greatest GROUP",
    lambda place, many: call("at", call("reversed", call("sorted", many)), place) if many.op != "where_" else None,
)
