"""The stock wordings of school algebra: variation, two numbers, lists, graphs and inverse functions."""

from got_tasks.maths.english.general.clauses import declared
from got_tasks.maths.english.general.meanings import REALS, SUPPLIED, ask, bound, equal, power, provided, set_of
from got_tasks.maths.english.general.values import letter_of
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import IT, ONE, TWO, ZERO, Nodes, is_variable, make, minus
from got_tools.notation import Node, call, is_term, name, number
from got_tools.notation.binders import free_names, substitute

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

_X, _Y = name("x"), name("y")

# Variation: what stays constant.
add("VARYING", "(the (value|quantity) of?)? EXPR | the (variables|quantities) EXPR")
add("VARYING", "the ASPECT of EXPR", lambda aspect, value: aspect.replace({IT: value}))
add(
    "CONSTANT",
    "VARYING (varies inversely with|as | is inversely proportional to) VARYING",
    lambda a, b: make("mul", a, b),
)
add(
    "CONSTANT",
    "VARYING (varies directly with|as | is directly? proportional to) VARYING",
    lambda a, b: make("div", a, b),
)
add(
    "CONSTANT",
    "(the? quantities|variables)? VARYING and VARYING (vary inversely | are inversely proportional)",
    lambda a, b: make("mul", a, b),
)
add("SETTING", "LETTER (is | equals | is equal to) TERM", equal)
add("SETTING", "RELATION", lambda node: node if node.op == "=" and is_variable(node.args[0]) else None)
add("SAMPLE", "(if|suppose|given that?)? SETTING when SETTING | (when|if) SETTING ,? then? SETTING", lambda *both: both)
add("WANTED", "~ASK (the value of)? LETTER (when|if) SETTING", lambda x, setting: (x, setting))
add("WANTED", "(when|if) SETTING ,? ~ASK (the value of)? LETTER", lambda setting, x: (x, setting))


@phrase("QUESTION", "~SUPPOSE? CONSTANT (.|,)? and? SAMPLE (.|,)? then? WANTED")
def _variation(constant: Node, sample: Nodes, wanted: Nodes) -> Nodes | None:
    known, (x, setting) = {each.args[0].text: each.args[1] for each in sample}, wanted
    if not set(known) == free_names(constant) == {x.text, setting.args[0].text}:
        return None
    later = substitute(constant, {setting.args[0].text: setting.args[1]})
    return SUPPLIED, make("in", x, REALS), equal(later, substitute(constant, known)), *ask(x)


# Two numbers that have no names. Their difference makes the first the larger.
_PAIR = (name("x"), name("y"))
define(
    "OF_TWO",
    {
        "sum": make("add", *_PAIR),
        "product": make("mul", *_PAIR),
        "positive? difference": call("abs", minus(*_PAIR)),
        "sum of (the|their) squares": make("add", *(power(x, 2) for x in _PAIR)),
        "sum of (the|their) cubes": make("add", *(power(x, 3) for x in _PAIR)),
        "sum of (the|their) reciprocals": make("add", *(make("div", ONE, x) for x in _PAIR)),
        "positive? difference of (the|their) squares": call("abs", minus(*(power(x, 2) for x in _PAIR))),
        "larger|greater": call("max", *_PAIR),
        "smaller|lesser": call("min", *_PAIR),
    },
)
add(
    "THE_TWO",
    "their OF_TWO | the OF_TWO (of|between (the|these|those) (same? two)? numbers|integers)? | the OF_TWO"
    " number|integer|one",
)
add(
    "TWO_NUMBERS",
    "the OF_TWO of|between two KIND is TERM",
    lambda aspect, kind, value: (*declared(_PAIR, kind), equal(aspect, value)),
)
add(
    "TWO_NUMBERS",
    "two KIND have a OF_TWO of TERM",
    lambda kind, aspect, value: (*declared(_PAIR, kind), equal(aspect, value)),
)
add("MORE_OF_TWO", "(.|,)? and? (THE_TWO is | a OF_TWO of) TERM", equal)
add(
    "QUESTION",
    "if? TWO_NUMBERS MORE_OF_TWO+ .|, ~ASK (the value of)? THE_TWO",
    lambda first, more, wanted: (
        None
        if any(free_names(each.args[1]) for each in (first[-1], *more))
        else (SUPPLIED, *first, *more, *ask(wanted))
    ),
)


@phrase(
    "QUESTION",
    "how many (numbers|integers|terms) are there? in the following? (arithmetic)? list|sequence :? (EXPR ,)+"
    " DOTS (,? EXPR)+",
)
def _length_of_list(head: Nodes, dots: Node, tail: Nodes) -> Nodes | None:
    """Every step shown must be the same."""
    if len(head) < 3 or free_names(make("tuple", *head, *tail)):
        return None
    step, n = minus(head[1], head[0]), name("n")
    even = [
        equal(minus(b, a), step)
        for run in (head, tail)
        for a, b in zip(run[1:] if run is head else run, run[2:] if run is head else run[1:], strict=False)
    ]
    last = equal(make("add", head[0], make("mul", minus(n, ONE), step)), tail[-1])
    return SUPPLIED, make("in", n, name("integers")), make(">", n, ZERO), *even, last, *ask(n)


# Graphs of equations in x and y.
add(
    "GRAPH",
    "(the|a)? (graph of the?)? (line|parabola|circle|curve|equation|region)? ((given|defined|described|represented"
    " by | with | whose equation is) the? equation?)? RELATION",
    lambda node: node if node.op == "=" and free_names(node) & {"x", "y"} and not is_term(node.args[0]) else None,
)


def _identity(graph: Node, form: Node, names: Nodes, wanted: Node, *conditions: Node) -> Node | None:
    """The equation is a multiple of the form."""
    if not free_names(graph).isdisjoint({"s", *(each.text for each in names)}):
        return None
    plane = make("in", make("tuple", _X, _Y), call("tuples", REALS, TWO))
    same = make("for", equal(minus(*graph.args), make("mul", name("s"), form)), plane)
    return provided(
        wanted,
        (*(make("in", each, REALS) for each in (*names, name("s"))), make("!=", name("s"), ZERO), same, *conditions),
    )


def _line(graph: Node, wanted: str) -> Node | None:
    m, b = name("m"), name("b")
    return _identity(graph, minus(_Y, make("add", make("mul", m, _X), b)), (m, b), name(wanted))


def _circle(graph: Node, wanted: Node) -> Node | None:
    h, k, r = name("h"), name("k"), name("r")
    form = make("add", power(minus(_X, h), 2), power(minus(_Y, k), 2), make("neg", power(r, 2)))
    return _identity(graph, form, (h, k, r), wanted, make(">", r, ZERO))


def _vertex(graph: Node) -> Node | None:
    h, k, p = name("h"), name("k"), name("p")
    form = make("add", _Y, make("neg", k), make("neg", make("mul", p, power(minus(_X, h), 2))))
    return _identity(graph, form, (h, k, p), make("tuple", h, k), make("!=", p, ZERO))


add("VALUE", "the slope of GRAPH", lambda graph: _line(graph, "m"))
add("VALUE", "the slope of (a|any|the) line (that is)? parallel to GRAPH", lambda graph: _line(graph, "m"))
add(
    "VALUE",
    "the slope of (a|any|the) line (that is)? perpendicular to GRAPH",
    lambda graph: (m := _line(graph, "m")) and make("neg", make("div", ONE, m)),
)
add("VALUE", "the (length of the)? radius of GRAPH", lambda graph: _circle(graph, name("r")))
add(
    "VALUE",
    "the (coordinates of the)? center|centre of GRAPH",
    lambda graph: _circle(graph, make("tuple", name("h"), name("k"))),
)
add(
    "VALUE",
    "the area (of | enclosed by (the region)? | of the region enclosed|bounded by) GRAPH",
    lambda graph: _circle(graph, make("mul", name("pi"), power(name("r"), 2))),
)
add("VALUE", "the (coordinates of the)? vertex of GRAPH", _vertex)


def _on(point: Node, graph: Node) -> Nodes | None:
    return (
        (substitute(graph, dict(zip("xy", point.args, strict=True))),)
        if point.op == "tuple" and len(point.args) == 2
        else None
    )


add("CLAUSE", "POINT (lies|is on) GRAPH", _on)
add("CLAUSE", "GRAPH (passes through | contains) POINT", lambda graph, point: _on(point, graph))
add(
    "CLAUSE",
    "GRAPH (passes through | contains) ENDS",
    lambda graph, ends: (
        (all(_on(end, graph) for end in ends) and tuple(part for end in ends for part in _on(end, graph) or ())) or None
    ),
)
add(
    "MEETING",
    "the? (lines|graphs|curves) of? RELATION and RELATION",
    lambda *graphs: graphs if all(g.op == "=" and free_names(g) <= {"x", "y"} for g in graphs) else None,
)
add(
    "VALUE",
    "the (point of intersection | intersection point?) of MEETING | the point (at which | where)"
    " MEETING intersect|meet",
    lambda graphs: provided(make("tuple", _X, _Y), (make("in", _X, REALS), make("in", _Y, REALS), *graphs)),
)

# Functions and polynomials.
add("VERB", "has|have degree TERM", lambda degree: (Node("degree", (IT, degree)),))
add("VERB", "is|are (not defined | undefined)", lambda: (make("not", call("defined", IT)),))
add("VERB", "is|are defined !(by|as)", lambda: (call("defined", IT),))
add(
    "CLAUSE",
    "TERM is in the range of GRAPHED",
    lambda value, body: (x := letter_of(body)) and (call("any", equal(body, value), make("in", x, REALS)),),
)
add(
    "CLAUSE",
    "TERM and TERM (share|have a common factor greater than ONE_ | are not relatively prime)",
    lambda a, b, _: (make(">", call("gcd", a, b), ONE),),
)
add(
    "CLAUSE",
    "TERM and TERM are relatively prime",
    lambda a, b: None if is_variable(a) and is_variable(b) else (equal(call("gcd", a, b), ONE),),
)
add("ONE_", "NUMBER", lambda value: () if value == 1 else None)


@phrase("VALUE", "the inverse of (the function)? DEFINED")
def _inverse(rule: Node) -> Node | None:
    x = rule.args[0].args[0] if is_term(rule.args[0]) else ZERO
    y = bound(rule)
    return (
        call("the", set_of([make("in", IT, REALS), equal(rule.args[1].replace({x: IT}), x)], y))
        if is_variable(x)
        else None
    )


@phrase(
    "VALUE",
    "the ORDINAL digit (after | to the right of | past) the decimal point (in|of (the decimal representation"
    "|expansion of)? VALUE | when VALUE is expressed|written as a decimal)",
)
def _decimal_digit(place: Node, value: Node) -> Node:
    return call("mod", call("floor", make("mul", make("pow", number(10), place), call("abs", value))), number(10))
