"""Phrases for an equation (`SOURCE`) and for its solutions (`ROOTS`), and for numbers made from them."""

from got_tasks.maths.english.general.kinds import described
from got_tasks.maths.english.general.meanings import MEMBER, REALS, SUBJECT, Solutions, equal, over, power, provided
from got_tasks.maths.kernel.syntax import conjunction
from got_tasks.prose.definitions import is_definition
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import IT, ONE, TWO, ZERO, Nodes, about, is_statement, make, minus
from got_tools.notation import SETS, Node, call, name, number
from got_tools.notation.binders import free_names

LEXICON = Lexicon()
add, define, phrase, words = LEXICON.add, LEXICON.define, LEXICON.phrase, LEXICON.words

ANY = Solutions()
THOSE = ANY.marked("those", "definite", "plural")

define("DEGREE", {"linear": 1, "quadratic": 2, "cubic": 3, "quartic|biquadratic": 4, "quintic": 5, "sextic": 6})
add("DEGREE", "SMALL_ORDINAL degree | degree NUMBER")
define(
    "TYPE",
    {"(polynomial|algebraic|rational|radical)? equation | polynomial function? | function|formula|proportion": 0},
)
add("TYPE", "DEGREE (polynomial? equation | polynomial | function | expression)?")
add("IN_LETTER", "(in | for | with respect to | about) (the? variable|unknown)? LETTER")
add("COEFFICIENTS", ",? with ADJECTIVE+ coefficients")
add("SOLVABLE", "FORMULA", lambda node: node if node.op == "=" or not is_statement(node) else None)


def typed(formula: Node, degree: int | None, kinds: Nodes | None = None, x: Node | None = None) -> Node:
    """What "cubic", "with real coefficients" and "in x" say of a formula joins the givens."""
    notes = [Node("type", (formula, number(degree)))] if degree else []
    notes += [Node("coefficients", (formula, *about(kinds, MEMBER)))] if kinds else []
    notes += [Node("unknown", (formula, x))] if x else []
    return provided(formula, notes) if notes else formula


@phrase("SOURCE", "the|a|an|this? following|given? TYPE IN_LETTER? below? ,|:? SOLVABLE (in LETTER)? COEFFICIENTS?")
def _stated(degree: int, before: Node | None, formula: Node, after: Node | None, kinds: Nodes | None) -> Node | None:
    return None if before and after else typed(formula, degree, kinds, before or after)


@phrase("SOURCE", "the DEGREE? function RELATION")
def _graphed(degree: int | None, relation: Node) -> Node | None:
    """The zeros of "the function y = ..." are those of the right side."""
    is_graph = relation.op == "=" and relation.args[0] == name("y") and free_names(relation.args[1]) == {"x"}
    return typed(relation.args[1], degree) if is_graph else None


words("OF_A_DEGREE", "the following? ~DEGREE !(congruence|congruences|inequality|equations)")
add("SOURCE", "!OF_A_DEGREE :? SAID", conjunction)
add("SOURCE", "!OF_A_DEGREE ~LABEL? EXPR")
add("SOURCE", "the|this|that (given|above|same)? TYPE", lambda degree: typed(SUBJECT, degree))
define("SOURCE", {"it": SUBJECT})
define("TERM", {"it | the|this|that (given|same)? polynomial|quadratic|cubic !FORMULA": SUBJECT})
add("TERM", "!(LABEL EXPR) the following? TYPE EXPR", lambda degree, formula: typed(formula, degree))


@phrase("TERM", "(the TYPE)? RELATION")
def _defined(degree: int | None, rule: Node) -> Node | None:
    notes = [Node("type", (rule.args[-1], number(degree)))] if degree else []
    return provided(rule.args[0], [rule, *notes]) if is_definition(rule) else None


define("ADJECTIVE", {"pure|purely imaginary": (equal(call("re", IT), ZERO), make("!=", IT, ZERO))})
define("ADJECTIVE", {"imaginary": (make("not", make("in", IT, REALS)),)})
define("PART", {"real part|parts": call("re", IT), "imaginary part|parts": call("im", IT)})
define("PART", {"absolute value|values | modulus|moduli|magnitude": call("abs", IT)})
add("FEATURE", "(a|an)? ADJECTIVE PART", about)
add("FEATURE", "(a|an)? PART EXPR", lambda part, value: (equal(part, value),))
define("BESIDE", {"on": "=", "strictly? inside": "<", "strictly? outside": ">"})
add("TRAIT", "BESIDE the unit circle", lambda op: (make(op, call("abs", IT), ONE),))
add("TRAIT", "in|on|within (the open|closed? interval)? SET", lambda region: (make("in", IT, region),))
add("DOMAIN", "in|over|on|among|within the? (set|field|domain of all? the?)? KIND", lambda kind: kind or None)
add("DOMAIN", "in|over FORMULA", lambda node: (make("in", IT, node),) if node.text in SETS else None)

# Each word of "the two distinct real roots" is a mention with nothing but what that word adds.
define("HEAD", {"root|zero": ANY.marked("root"), "roots|zeros|zeroes": ANY.marked("root", "plural")})
define("HEAD", {"solution": ANY.marked("solution"), "solutions | solution set": ANY.marked("solution", "plural")})
add(
    "MODIFIER",
    r"!(possible|exact | \() ADJECTIVE number? | \( ADJECTIVE \)",
    lambda said: ANY.narrowed(described(said, ())),
)
add("MODIFIER", "NUMBER", lambda count: Solutions(how_many=count) if count > 0 else None)
define(
    "MODIFIER",
    {
        "unequal": ANY.marked("distinct"),
        "other|remaining": ANY.marked("other"),
        "possible": ANY.marked("possible"),
        r"\( not necessarily distinct \)": ANY.marked("repeated"),
        r"exact | \( (possibly complex | not necessarily real) \) | real and|or complex|nonreal|imaginary": ANY,
    },
)
define(
    "DETERMINER",
    {
        "a|an": ANY,
        "the|its": ANY.marked("definite"),
        "the|its unique|only|sole|single": ANY.marked("definite", "distinct"),
        "all (of? the|its the?)? | the the | every|each | the set of all?": ANY.marked("definite", "plural"),
        "both (of? the)?": Solutions(how_many=2).marked("definite"),
        "(all of?)? these|those | this|that": ANY.marked("definite", "those"),
    },
)
define(
    "COUNTING",
    {
        "((counted|listed)? with | counting|including) multiplicity|multiplicities": ANY.marked("repeated"),
        "(both|including)? real and|or complex|nonreal|imaginary | if any": ANY,
        "including complex|nonreal ones|roots|solutions": ANY,
    },
)
add("QUALIFIER", r"\( COUNTING \) | , COUNTING ,? | COUNTING")
add("QUALIFIER", "!(, COUNTING) AFTER | DOMAIN | , TRAIT | ,? for RELATIONS", ANY.narrowed)
add("QUALIFIER", "(with respect to | in | for) LETTER", lambda x: Solutions(variable=x))


def merged(*parts: Solutions | None) -> Solutions | None:
    """None if two of the parts give the same detail."""
    present = [part for part in parts if part]
    counts, letters = [p.how_many for p in present if p.how_many], {p.variable for p in present if p.variable}
    marks = frozenset().union(*(part.marks for part in present))
    conditions = tuple(dict.fromkeys(test for part in present for test in part.conditions))
    # The "possible rational roots" are the candidates that a theorem leaves.
    if counts[1:] or len(letters) > 1 or ({"possible", "root"} <= marks and conditions):
        return None
    formula = next((part.formula for part in present if part.formula != SUBJECT), SUBJECT)
    return Solutions(marks - {"possible"}, conditions, formula, next(iter(letters), None), next(iter(counts), None))


add("HEADED", "(MODIFIER ,?)* HEAD QUALIFIER*", lambda before, head, after: merged(*before, head, *after))
add("SOLUTIONS", "HEADED")


@phrase("SOLUTIONS", "HEADED (LETTER DOMAIN?)? of|to|for|satisfying SOURCE QUALIFIER*")
def of_source(
    head: Solutions, x: Node | None, domain: Nodes | None, source: Node, after: tuple[Solutions, ...]
) -> Solutions | None:
    return merged(head, Solutions(formula=source, variable=x).narrowed(domain or ()), *after)


@phrase("SOLUTIONS", "HEADED LETTER (~SUCH_THAT | with) SAID")
def _such_that(head: Solutions, x: Node, said: Nodes) -> Solutions | None:
    return of_source(head, x, None, conjunction(said), ()) if any(each.op == "=" for each in said) else None


@phrase("SOLUTIONS", "KIND that|which is|are a|an? HEADED of|to SOURCE")
def _that_solve(kind: Nodes, head: Solutions, source: Node) -> Solutions | None:
    """ "The integers that are roots of ..." are numbers, so each counts once."""
    return of_source(head.marked("distinct"), None, kind, source, ())


add("SOURCES", "(the equations|polynomials|quadratics|cubics)? SOLVABLE and SOLVABLE", lambda *pair: pair)


@phrase("SOLUTIONS", "MODIFIER* common HEADED of|to SOURCES")
def common(before: tuple[Solutions, ...], head: Solutions, formulas: Nodes) -> Solutions | None:
    x, (first, second) = name("x"), formulas
    shared = (second if second.op == "=" else equal(second, ZERO)).replace({x: MEMBER})
    both = Solutions(frozenset({"distinct", "common"}), (shared,), first, x)
    return merged(*before, head, both) if "x" in free_names(first) & free_names(second) else None


add("ROOTS", "DETERMINER? SOLUTIONS", merged)
add("ALL_ROOTS", "(those | the ones) QUALIFIER+", lambda after: merged(THOSE, *after))
define("ALL_ROOTS", {"them|they": THOSE, "(all | these|those) such? values|numbers !(!(.|,))": THOSE.marked("value")})


@phrase("ALL_ROOTS", "ROOTS")
def _all_of_them(roots: Solutions) -> Solutions | None:
    """ "Two roots", without "the", does not say which."""
    return roots if "plural" in roots.marks and ("definite" in roots.marks or not roots.how_many) else None


@phrase("VALUE", "ROOTS")
def _the_one(roots: Solutions) -> Node | None:
    return call("the", roots.node()) if "definite" in roots.marks and "plural" not in roots.marks else None


add("MANY", "ALL_ROOTS", Solutions.node)
add("MANY", "SOLUTIONS", lambda roots: None if roots.how_many else roots.node())
add("VALUE", "the|its SMALL_ORDINAL HEADED", lambda n, roots: call("the", roots.marked("other", f"#{n}").node()))
define("VALUE", {"the other one?": call("the", ANY.marked("root", "definite", "other").node())})
add("VALUE", "its EXTREME SOLUTIONS", lambda extreme, roots: call(extreme, roots.node()))
add("VALUE", "the EXTREME one? of|among ALL_ROOTS", lambda extreme, roots: call(extreme, roots.node()))
add("VALUE", "the EXTREME (one | of the NUMBER)?", lambda extreme, n: call(extreme, THOSE._replace(how_many=n).node()))
add("VALUE", "the EXTREME possible? PART of|among ALL_ROOTS", lambda how, part, roots: over(how, part, roots.node()))
add("VALUE", "the EXTREME possible? PART of a|any SOLUTIONS", lambda how, part, roots: over(how, part, roots.node()))
define("EACH", {"inverses": make("div", ONE, IT), "square roots": call("sqrt", IT), "moduli": call("abs", IT)})
add("EACH", "ORDINAL powers", lambda exponent: make("pow", IT, exponent))
add("EACH", "PART")


@phrase("VALUE", "the? TOTAL of (the? EACH of)* ALL_ROOTS")
def _total(total: str, steps: Nodes, roots: Solutions) -> Node | None:
    term = IT
    for step in reversed(steps):
        term = step.replace({IT: term})
    return over(total, term, roots.node()) if total in ("sum", "product", "mean") else None


add("VALUE", "their TOTAL", lambda total: _total(total, (), THOSE))
add("VALUE", "the TOTAL of their EACH", lambda total, each: _total(total, (each,), THOSE))


@phrase("VALUE", "the sum of the (products of ALL_ROOTS taken two at a time | pairwise products of ALL_ROOTS)")
def _pairwise(roots: Solutions) -> Node:
    whole, squares = (over("sum", term, roots.node()) for term in (IT, power(IT, 2)))
    return make("div", minus(power(whole, 2), squares), TWO)


@phrase(
    "VALUE",
    "the (positive|absolute|nonnegative | absolute value of the) difference between|of ALL_ROOTS",
    "the distance between ALL_ROOTS",
)
def _spread(roots: Solutions) -> Node | None:
    return Node("spread", (roots._replace(how_many=2).node(),)) if roots.how_many in (None, 2) else None


add("VALUE", "their positive|absolute difference", lambda: _spread(THOSE))
add("VALUE", "the sum of all? the? coefficients OF_POLYNOMIAL", lambda source: Node("coefficient sum", (source,)))
add("VALUE", "the discriminant of SOURCE", lambda source: Node("discriminant", (source,)))
define("VALUE", {"its discriminant": Node("discriminant", (SUBJECT,))})
