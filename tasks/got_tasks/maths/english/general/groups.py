"""Phrases for a collection (`MANY`): the numbers of a kind, the values of a formula, or pairs."""

from got_tasks.maths.english.general.kinds import described
from got_tasks.maths.english.general.meanings import (
    DISTINCT,
    POSITIVE,
    REALS,
    alike,
    apart,
    ask,
    bound,
    equal,
    letter_of,
    owned,
    provided,
    set_of,
)
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import IT, Nodes, about, is_variable, make, minus, of_each, terms_in
from got_tools.notation import ORDERINGS, Node, call, conjuncts, is_term, name, number
from got_tools.notation.binders import free_names

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase


def group(kind: Nodes, variable: Node | None, after: Nodes | None, *more: Node) -> Node | None:
    """With a name, it is the values of that name, of which the rest of the text may say more."""
    said = owned(alike((*kind, *(after or ()), *more)))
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


@phrase("VALUE", "the EXTREME possible? PART (of a|any | among|of all) GROUP")
def _extreme_part(extreme: str, part: Node, many: Node) -> Node | None:
    if many.op != "where_":
        return None
    return call(extreme, provided(call("values", part.replace({IT: many.args[0].args[0]})), many.args[1:]))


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
add(
    "RANGED",
    "RELATION",
    lambda node: (
        (node.args[0], node) if node.op == "!=" and is_variable(node.args[0]) and not free_names(node.args[1]) else None
    ),
)
add("PLURAL", "ADJECTIVE* values|integers|numbers", lambda _: ())
add(
    "ALL",
    "all (of? the)? | the | the? set of all? | the range|interval of all"
    " | (all of?)? these|those|such !(values|numbers .|,)",
)
add("MANY", "~ALL? ONE_OF")
add(
    "SO_MANY",
    "the|these|those|all NUMBER VALUES|GROUP",
    lambda n, many: _so_many(n, many) if many.op == "where_" else None,
)
add("SO_MANY", "both VALUES", lambda many: _so_many(2, many))
add("MANY", "SO_MANY")
add("GROUP", "ADJECTIVE* value|values that satisfy|satisfies SAID", lambda kind, said: group(kind, None, said))
add("GROUP", "ADJECTIVE* value|values that make|makes SAID true", lambda kind, said: group(kind, None, said))
add("ONE_OF", "GROUP|VALUES|PAIRS")
add("MANY", "~ALL? digits of|in VALUE", lambda value: call("digits", value))
add("MANY", "~ALL? coordinates of VALUE", lambda point: point if point.op in ("tuple", "div") else None)


@phrase("MANY", "the first COUNT KIND AFTERS?")
def _first(count: Node, kind: Nodes, after: Nodes | None) -> Node:
    return Node("first", (count, set_of((*kind, *(after or ())))))


add(
    "MANY",
    "the (smallest COUNT | COUNT smallest|least) KIND AFTERS?",
    lambda count, kind, after: _first(count, kind, after) if POSITIVE in kind else None,
)


add(
    "SAID",
    "((the | this|these | both|all (of? the)?) following|given?"
    " (quadratic|cubic|polynomial|linear|simultaneous|functional)? (equation|inequality"
    "|congruence|equations|inequalities|congruences|identity|condition|conditions | system (of linear? equations"
    "|inequalities|congruences)?) below? :|.|,? | both | the following :?)? RELATIONS",
)


def _is_range(said: Node) -> bool:
    return IT in said.walk() and any(part.op in (*ORDERINGS, "set") for part in said.walk())


def values_of(adjectives: Nodes, value: Node, after: Nodes | None, *more: Node) -> Node:
    said = about(owned(alike((*adjectives, *(after or ()), *more))), value)
    return provided(call("values", value), said)


@phrase("VALUES", "ADJECTIVE* value|values of|for (the (constant|variable|parameter))? EXPR AFTERS?")
def _values_of_formula(adjectives: Nodes, value: Node, after: Nodes | None) -> Node | None:
    """In "the values of x^2 from 1 to 3", the range is more likely the letter's than the formula's."""
    is_ranged = any(part.op in ("and", "either", "in") and _is_range(part) for part in after or ())
    return None if value.args and is_ranged else values_of(adjectives, value, after)


add(
    "VALUES",
    "ADJECTIVE* value|values of RANGED AFTERS?",
    lambda adjectives, ranged, after: values_of(adjectives, ranged[0], after, *ranged[1:]),
)
add("VALUES", "ADJECTIVE* LETTER AFTERS", values_of)
add("VALUES", "possible value|values of|for !TERM VALUE", lambda value: values_of((), value, None))
add("VALUES", "ADJECTIVE* RANGED AFTERS", lambda kind, ranged, after: values_of(kind, ranged[0], after, *ranged[1:]))
add(
    "VALUES",
    "ADJECTIVE* value|values of the ADJECTIVE* NOUN LETTER AFTERS?",
    lambda first, second, noun, x, after: values_of(described((*first, *second), noun), x, after),
)
add(
    "VALUES",
    "possible? value|values of LABEL EXPR AFTERS?",
    lambda _, value, after: _values_of_formula((), value, after),
)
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
    "(the (graph of the?)? (rational? function"
    " | expression|parabola|polynomial|equation|quadratic)?)? (DEFINED | EXPR)",
    lambda node: node if node.op != "=" else None if node.args[0] == name("x") else node.args[1],
)
add(
    "VALUES",
    "possible? value|values of (the function)? DEFINED AFTERS?",
    lambda node, after: (
        _values_of_formula((), node.args[1], after) if is_term(node.args[0]) or node.args[0] == name("y") else None
    ),
)
add(
    "VALUE",
    "the EXTREME of (the function)? (DEFINED | EXPR)",
    lambda extreme, node: call(extreme, values_of((), node.args[1] if node.op == "=" else node, None)),
)


@phrase("VALUE", "the range of (the real valued)? GRAPHED")
def _range(value: Node) -> Node:
    is_real = free_names(value) in ({"x"}, {"t"}) and not terms_in(value)
    return provided(call("values", value), [make("in", name(x), REALS) for x in free_names(value) if is_real])


add(
    "VALUE",
    "the domain of (the real valued function)? GRAPHED",
    lambda value: (
        (x := letter_of(value)) and set_of([make("in", IT, REALS), make("in", value.replace({x: IT}), REALS)], x)
    ),
)


@phrase(
    "PAIRS",
    "ADJECTIVE* ordered? pair|pairs|triple|triples|triplets|quadruple|quadruples (of KIND)? TUPLE (of KIND)? AFTERS?",
)
def pairs(
    adjectives: Nodes, before: Nodes | None, names: Node, kind: Nodes | None, after: Nodes | None, *more: Node
) -> Node | None:
    said = (*adjectives, *(before or ()), *(kind or ()))
    is_of_the_pair = any(part.op in ("!=", "not") for part in adjectives)  # (0, 1) is a nonzero pair.
    if is_of_the_pair or any(IT in part.walk() for part in (*(after or ()), *more)):
        return None
    unequal = apart(names.args) if DISTINCT in (*(before or ()), *(kind or ())) else ()
    return provided(call("values", names), (*of_each(names.args, alike(said)), *unequal, *(after or ()), *more))


@phrase("QUESTION", "find|determine all (KIND | ADJECTIVE+) (TUPLE | LETTERS_IN_TURN) AFTERS")
def _unnamed_pairs(kind: Nodes, names: Node, after: Nodes) -> Nodes | None:
    found = pairs((), kind, names, None, after)
    return found and ask(found)


add("LETTERS_IN_TURN", "LETTER (, LETTER)+", lambda first, rest: Node("tuple", (first, *rest)))
add("TUPLE", "FORMULA", lambda node: node if node.op == "tuple" and all(map(is_variable, node.args)) else None)
add(
    "PAIRS",
    "ADJECTIVE* solution|solutions TUPLE to|of SAID",
    lambda adjectives, names, said: pairs(adjectives, None, names, None, said),
)


@phrase("TRAIT", "in the domain of GRAPHED")
def _in_domain(value: Node) -> Nodes | None:
    x = letter_of(value)
    return (call("defined", value.replace({x: IT})),) if x and x != value and not terms_in(value) else None


@phrase("TRAIT", "in the range of GRAPHED")
def _in_range(value: Node) -> Nodes | None:
    x, t = letter_of(value), bound(value)
    return (call("any", equal(value.replace({x: t}), IT), make("in", t, REALS)),) if x and x != value else None
