"""Statements in words: definitions, a value with its name, and facts that come down to equations."""

from got_tasks.maths.english.general import clauses
from got_tasks.maths.english.sequences.items import AND, COMMA, IF, OTHERWISE, SAME, STOP, THE, declared, nth
from got_tasks.maths.english.sequences.phrases.terms import partial_sum
from got_tasks.prose import Lexicon, about
from got_tasks.prose.trees import (
    ONE,
    TWO,
    ZERO,
    Nodes,
    free_variables,
    fresh_variable,
    is_variable,
    joined,
    make,
    member,
    of_each,
    stated_apart,
    substitute,
    terms_in,
)
from got_tools.notation import Node, call, conjuncts, is_term, name

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

_X, _Y = name("x"), name("y")

# The general clauses that hold no other clause. In a sequence's text, what a range or a case governs is settled later.
add("PREDICATE", "!(~BE defined) VERBS | ~BE all|both PROPERTIES")
add("PREDICATE", "~BE !PROPERTY not QUALITY", lambda said: (make("not", make("and", *said)),))
add("PREDICATE", "~BE (all|both)? a|an? KIND TRAIT?", lambda kind, trait: (*kind, *(trait or ())))
add("ASSERTION", "RELATION", stated_apart)
add("ASSERTION", "FACT")
add("ASSERTION", "VALUE PREDICATE", lambda subject, said: about(said, subject))
add("ASSERTION", "NAMES PREDICATE", clauses.declared)
add("ASSERTIONS", "ASSERTION ((, | ,? and|but) ASSERTION)*", lambda first, more: first + more)
add("ITEM", "ASSERTION | !a DECLARED !(,|and NAME|DOTS|LISTED)", lambda said: tuple(p for p in said if p.op != "known"))
add("ITEM", "NOTATION")
add("ITEM", ",? as RELATION", stated_apart)
# An example is a statement like any other, so long as it supposes nothing.
add("ITEM", r"for example|instance ,? ASSERTIONS .|\)", lambda said: (STOP, *said, STOP))


@phrase(
    "ASSERTION",
    "EXPR (denote|denotes|represent|represents | recursively? to be | as | is|be defined (as | to be)) VALUE",
    "denote by EXPR VALUE",
)
def _definition(symbol: Node, value: Node) -> Nodes | None:
    return (make("=", symbol, value),) if (is_term(symbol) or is_variable(symbol)) and symbol != value else None


@phrase("ASSERTION", "VALUE is|be? denoted by|as? EXPR", "denote VALUE by|as EXPR")
def _denoted(value: Node, symbol: Node) -> Nodes | None:
    return _definition(symbol, value)


@phrase("ITEM", "(, | ,? and|or) EXPR CASE_WORD")
def _further_case(value: Node, opener: Node) -> Nodes:
    return AND, make("=", SAME, value), opener


@phrase("ITEM", "if|when ASSERTION ,? or RELATION if|when")
def _other_case(test: Nodes, rule: Node) -> Nodes | None:
    """Between two cases, "or" offers no choice."""
    return (IF, *test, AND, rule, IF) if rule.op == "=" and is_term(rule.args[0]) else None


define("CASE_WORD", {"if|when": IF, "otherwise": OTHERWISE})


@phrase("ITEM", "whose? DATUM is|be|equals|,? FORMULA")
def _value_with_name(value: Node, formula: Node) -> Nodes | None:
    """In "the sum of the first n terms S_n = n^2" the formula both names the value and says something of it."""
    links = conjuncts(formula)
    symbol = links[0].args[0] if links[0].op == "=" else formula
    if not is_term(symbol) and not (is_variable(symbol) and symbol != formula):
        return None
    said = () if symbol == formula else links
    if value.op == "nth" and is_term(symbol):
        position, index = value.args[1], symbol.args[0]
        return said if index == position or (position, index) == (ONE, ZERO) else None
    return make("=", symbol, value), COMMA, *said


add("ITEM", "NAMED_TOTAL", lambda named: _value_with_name(*named))
add("ITEM", "whose? DATUM_FACT")
add("ITEM", "the ORDINAL one? is EXPR", lambda position, value: (make("=", nth(THE, position), value),))


@phrase("ITEM", "the|its|whose? (general | ORDINAL) term formula? OF_SEQUENCE? (is | is given by)? RELATION")
def _general_term(place: Node | None, sequence: Node | None, equation: Node) -> Nodes | None:
    if equation.op != "=" or not is_term(equation.args[0]):
        return None
    is_general = place is None or (is_variable(place) and equation.args[0].args == (place,))
    return (declared(sequence or THE), equation) if is_general else None


@phrase("ASSERTION", "RELATION is|be (a|an KIND | ADJECTIVE)")
def _bounded_letter(bound: Node, kind: Nodes) -> Nodes | None:
    """As in "let m > 1 be an integer"."""
    return (*about(kind, bound.args[0]), bound) if is_variable(bound.args[0]) else None


@phrase("ASSERTION", "VALUE is RELATION")
def _worked_out(value: Node, working: Node) -> Nodes | None:
    """As in "the fourth term is 2 + 3 = 5"."""
    is_arithmetic = working.op == "=" and not terms_in(working) and not free_variables(working)
    return (make("=", value, working.args[1]),) if is_arithmetic else None


@phrase("ASSERTION", "EXPR is|be the EXTREME real? number|root|solution ~SUCH_THAT RELATION")
def _extreme_solution(term: Node, operation: str, equation: Node) -> Nodes | None:
    if not is_term(term) or equation.op != "=" or term not in equation.walk():
        return None
    unknown = fresh_variable(equation, letters="xyt")
    condition = make("and", member(unknown, "reals"), equation.replace({term: unknown}))
    return (make("=", term, call(operation, unknown, condition)),)


define("PROGRESSION", {"arithmetic": "arithmetic", "geometric": "geometric"})


@phrase(
    "ASSERTION",
    "(the subsequence|sequence|terms|numbers)? EXPR , EXPR ,? and? EXPR (form|forms | are|is in?) a|an? PROGRESSION "
    "(sequence|progression | !SEQUENCE_WORD) ~IN_ORDER? !(,? with|whose ~DATUM)",
)
def _three_in_progression(first: Node, second: Node, third: Node, kind: str) -> Nodes | None:
    if not terms_in(first, second, third):
        return None
    if kind == "arithmetic":
        return (make("=", make("add", first, third), make("mul", TWO, second)),)
    return make("=", make("mul", first, third), make("pow", second, TWO)), make("!=", second, ZERO)


@phrase("ASSERTION", "EXPR is the geometric mean of|between EXPR and EXPR")
def _mean_proportional(middle: Node, first: Node, last: Node) -> Nodes | None:
    is_particular = terms_in(first, last) and not free_variables(first, last)
    return _three_in_progression(first, middle, last, "geometric") if is_particular else None


@phrase("ASSERTION", "EXPR and|, EXPR are the two? roots|solutions of (the quadratic? equation)? RELATION")
def _roots_of_quadratic(first: Node, second: Node, equation: Node) -> Nodes | None:
    """x^2 + b*x + c = (x - first)*(x - second)."""
    if equation.op != "=" or equation.args[1] != ZERO or equation.args[0].op != "add":
        return None
    square, linear, *constant = equation.args[0].args
    size = linear.args[0] if linear.op == "neg" else linear
    *coefficient, last = size.args if size.op == "mul" else (ONE, size)
    if square != make("pow", _X, TWO) or last != _X or not constant or _X in free_variables(*constant, *coefficient):
        return None
    total = joined("mul", coefficient)
    return (
        make("=", make("add", first, second), total if linear.op == "neg" else make("neg", total)),
        make("=", make("mul", first, second), joined("add", constant)),
    )


@phrase("ASSERTION", "(the point|points)? EXPR is|are|lies|lie always? on the ~LOCUS RELATION")
def _on_curve(point: Node, curve: Node) -> Nodes | None:
    if point.op != "tuple" or len(point.args) != 2 or curve.op != "=":
        return None
    if is_term(curve.args[0]) and curve.args[0].args == (_X,):
        curve = make("=", _Y, curve.args[1])
    coordinates = dict(zip((_X, _Y), point.args, strict=True))
    return (substitute(curve, coordinates),) if {_X, _Y} <= {*free_variables(curve)} else None


LEXICON.words("LOCUS", "straight? line | curve | parabola | graph of (the function)?")


@phrase("ASSERTION", "SEVERAL are|be|equal SEVERAL ~IN_ORDER?")
def _each_its_own(subjects: Nodes, values: Nodes) -> Nodes | None:
    pairs = zip(subjects, values, strict=False)
    return tuple(make("=", *pair) for pair in pairs) if len(subjects) == len(values) else None


@phrase("ASSERTION", "its|the partial sums WHICH be|are EXPR", "its|the|whose partial sums WHICH EXPR satisfy")
def _partial_sums(sequence: Node, symbol: Node) -> Nodes | None:
    return _definition(symbol, partial_sum(symbol.args[0], sequence)) if is_term(symbol) else None


@phrase("ASSERTION", "EXPR is|be|equals VALUE , SIGNED")
def _then_more(symbol: Node, value: Node, amount: Node) -> Nodes | None:
    """The comma of "the sum of the digits of a_n, plus 1" closes the value."""
    return _definition(symbol, make("add", value, amount))


@phrase("ITEM", "RELATION and RELATION are KIND")
def _both_of_kind(first: Node, second: Node, kind: Nodes) -> Nodes | None:
    """As in "x_0 = a and x_1 = b are positive numbers"."""
    if first.op != "=" or second.op != "=" or not (is_variable(first.args[1]) and is_variable(second.args[1])):
        return None
    return first, second, *of_each((first.args[1], second.args[1]), kind)
