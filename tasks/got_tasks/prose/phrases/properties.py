"""Phrases that constrain. An adjective, a kind or a predicate means conditions on `IT`; a clause means statements."""

from itertools import combinations

from got_tasks.prose.definitions import coprime
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import IT, ONE, TWO, ZERO, Nodes, about, joined, leaves, make, member, of_each, stated_apart
from got_tools.notation import Node, call

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

_INTEGER = member(IT, "integers")
_OPPOSITES = {"=": "!=", "!=": "="}


def negated(conditions: Nodes) -> Nodes:
    # A complex number that is not positive need not be at most zero, so only equations are turned round.
    if len(conditions) == 1 and conditions[0].op in _OPPOSITES:
        return (Node(_OPPOSITES[conditions[0].op], conditions[0].args),)
    return (make("not", joined("and", conditions)),)


define(
    "ADJECTIVE",
    {
        "strictly? positive": (make(">", IT, ZERO),),
        "strictly? negative": (make("<", IT, ZERO),),
        "nonnegative": (make(">=", IT, ZERO),),
        "nonpositive": (make("<=", IT, ZERO),),
        "nonzero": (make("!=", IT, ZERO),),
        "real": (member(IT, "reals"),),
        "nonreal": negated((member(IT, "reals"),)),
        "complex": (member(IT, "complexes"),),
        "rational": (member(IT, "rationals"),),
        "irrational": (member(IT, "reals"), *negated((member(IT, "rationals"),))),
        "integer|integral": (_INTEGER,),
        "natural": (member(IT, "naturals"),),
        "whole": (_INTEGER, make(">=", IT, ZERO)),
        "even": (leaves(ZERO, IT, TWO),),
        "odd": (leaves(ONE, IT, TWO),),
        "prime": (call("prime", IT),),
    },
)
define(
    "NOUN",
    {
        "number|numbers|constant|constants": (),
        "integer|integers": (_INTEGER,),
        "real|reals": (member(IT, "reals"),),
        "rational|rationals": (member(IT, "rationals"),),
        "complexes": (member(IT, "complexes"),),
        "prime|primes": (call("prime", IT),),
        "perfect square|squares | square number|numbers | square of an integer": (call("square", IT),),
    },
)
add("NOUN", "multiple|multiples of COUNT", lambda divisor: (leaves(ZERO, IT, divisor),))
add("KIND", "given|fixed|arbitrary? ADJECTIVE* NOUN", lambda adjectives, noun: adjectives + noun)

define(
    "COMPARISON",
    {
        "strictly? greater|larger|bigger|more than | above | exceeding": ">",
        "strictly? less|smaller than | below": "<",
        "greater|larger than or equal to | at least | no less|smaller than": ">=",
        "less|smaller than or equal to | at most | no greater|larger|more than | not exceeding": "<=",
        "equal to": "=",
        "different from | other than": "!=",
    },
)
# "At least 3 less than x" turns the comparison round.
add("QUALITY", "COMPARISON !(COUNT less|smaller than) VALUE", lambda relation, value: (make(relation, IT, value),))
add("QUALITY", "evenly? divisible by VALUE", lambda divisor: (leaves(ZERO, IT, divisor),))
add("QUALITY", "strictly between VALUE and VALUE", lambda low, high: (make(">", IT, low), make("<", IT, high)))
add("QUALITY", "congruent to EXPR mod|modulo EXPR", lambda rest, m: (leaves(call("mod", rest, m), IT, m),))


@phrase("QUALITY", r"(between VALUE and | from VALUE to) VALUE (,? inclusive | \( inclusive \))")
def _within(low: Node, high: Node) -> Nodes:
    return make(">=", IT, low), make("<=", IT, high)


add("COMPLEMENT", "ADJECTIVE|QUALITY")
add("COMPLEMENT", "(a | an)? KIND QUALITY?", lambda kind, quality: kind + (quality or ()))
add("PREDICATE", "BE COMPLEMENT (and COMPLEMENT)?", lambda _, first, second: first + (second or ()))
add("PREDICATE", "BE not COMPLEMENT", lambda _, conditions: negated(conditions) if conditions else None)
add("PREDICATE", "exceeds|exceed VALUE", lambda value: (make(">", IT, value),))
add("PREDICATE", "does|do not exceed VALUE", lambda value: (make("<=", IT, value),))
add("PREDICATE", "divides VALUE", lambda value: (leaves(ZERO, value, IT),))
add("PREDICATE", "leaves|has a? remainder of? VALUE when divided by VALUE", lambda rest, m: (leaves(rest, IT, m),))
add("PREDICATE", "exceeds VALUE by COUNT", lambda value, amount: (make("=", IT, make("add", value, amount)),))
add("BE", "is|are|be (all | both | always)?")

add("CLAUSE", "RELATION", stated_apart)
add("CLAUSE", "VALUE PREDICATE", lambda subject, conditions: about(conditions, subject))
add("CLAUSE", "NAMES PREDICATE", of_each)
add("CLAUSE", "NAMES in the? KIND", of_each)
add("CLAUSE", "CALCULATION is|be|equals|equal CALCULATION", lambda left, right: (make("=", left, right),))
add("CLAUSE", "NAMES BE (a pair of | two)? MUTUAL", lambda names, _, mutual: mutually(names, *mutual))
add("CLAUSE", "VALUE WRITTEN_AS EXPR", lambda value, _, form: (make("=", value, form),))
add("WRITTEN_AS", "(can|may be | is) written|expressed|represented (as | in the form of?) (a|the fraction)?")
add("WRITTEN_AS", "is of the form | has the form")
add("IN_LOWEST_TERMS", "in (lowest|simplest|reduced terms|form | its simplest|lowest form|terms)")
add("IN_LOWEST_TERMS", "as? a|an (reduced | irreducible | simplified) fraction")

define("COPRIME", {"relatively|mutually prime | coprime | co prime": "coprime"})
define("COPRIME", {"with no common factor|factors|divisor|divisors ((greater | other) than 1|one)?": "coprime"})
add("MUTUAL", "COPRIME KIND?", lambda how, kind: (how, kind or ()))
add("MUTUAL", "KIND (that are | which are | and)? COPRIME", lambda kind, how: (how, kind))
add("MUTUAL", "ADJECTIVE ,? COPRIME KIND", lambda adjective, how, kind: (how, adjective + kind))
add("MUTUAL", "distinct KIND?", lambda kind: ("distinct", kind or ()))
# Letters introduced with their kind: "for relatively prime positive integers m and n".
add("TYPED_NAMES", "MUTUAL NAMES", lambda mutual, names: mutually(names, *mutual))
add("TYPED_NAMES", "KIND NAMES", lambda kind, names: of_each(names, kind))


def mutually(names: Nodes, how: str, kind: Nodes) -> Nodes | None:
    if how == "distinct":
        return (*of_each(names, kind), *(make("!=", *pair) for pair in combinations(names, 2))) if names[1:] else None
    return (*of_each(names, kind), coprime(*names)) if len(names) == 2 else None


@phrase(
    "CLAUSE",
    "VALUE (WRITTEN_AS | is equal to | is | equals) EXPR ,? IN_LOWEST_TERMS",
    "VALUE (can be | is) written|expressed (IN_LOWEST_TERMS as) EXPR",
)
def _reduced(value: Node, _: object, fraction: Node, *__: object) -> Nodes | None:
    return (make("=", value, fraction), coprime(*fraction.args)) if fraction.op == "div" else None


add("CLAUSE", "VALUE WRITTEN_AS a|an|the common|reduced|irreducible|simplified fraction EXPR", _reduced)


@phrase("CLAUSE", "RELATION ,? IN_LOWEST_TERMS")
def _equals_reduced(equation: Node, _: object) -> Nodes | None:
    return _reduced(equation.args[0], None, equation.args[1]) if equation.op == "=" else None


@phrase("CLAUSE", "(the fraction)? EXPR is IN_LOWEST_TERMS")
def _is_reduced(fraction: Node, _: object) -> Nodes | None:
    return (coprime(*fraction.args),) if fraction.op == "div" else None
