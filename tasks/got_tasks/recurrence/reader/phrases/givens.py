"""The sentences around the question: statements, their ranges, and the words that join them."""

from itertools import pairwise

from got_tasks.prose import Lexicon, about
from got_tasks.prose.phrases.properties import mutually
from got_tasks.prose.trees import (
    ONE,
    TWO,
    ZERO,
    Nodes,
    conjuncts,
    free_variables,
    is_call,
    is_term,
    is_variable,
    joined,
    leaves,
    make,
    plus,
    stated_apart,
    substitute,
    terms_in,
)
from got_tasks.recurrence.reader.items import (
    AND,
    CLOSE,
    COMMA,
    FOR,
    IF,
    OPEN,
    OTHERWISE,
    RESTRICTING,
    SAME,
    STOP,
    THE,
    THEN,
    every,
    famous,
    some,
)
from got_tools.notation import Node, call, integer_value, name, number

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase


def _is_general(symbol: Node) -> bool:
    return is_variable(symbol) or (is_term(symbol) and bool(free_variables(symbol)))


define("GIVEN", {".": (STOP,), ",|;": (COMMA,), "and|while|but": (AND,), "if|when|whenever": (IF,), "then": (THEN,)})
define("GIVEN", {"otherwise|else | if not": (OTHERWISE,), r"\(": (OPEN,), r"\)": (CLOSE,)})
add("GIVEN", "GLUE|CLAUSE|DECLARATION|RANGE")
add("GIVEN", "INDEX_LIST", lambda conditions: (every(conditions[0].args[0]), *conditions))

add(
    "GIVEN",
    "(is | are | be)? such that | so that | for which | in which | satisfying | with | that|which",
    lambda: (RESTRICTING,),
)

# Words that only hand over to a statement. None of them may change what the statement says.
add(
    "GLUE",
    ": | let | suppose|assume|assuming|supposing | given | (we | let us)? consider | together with | along with | we take | where | we have | we? define | we? set | put",
)
add("GLUE", "(it is|it's | we are | you are) known|given|told | we know | knowing | note | recall | there is")
add("GLUE", "here | so | that is | namely | also | now | furthermore | moreover | in addition | additionally")
add("GLUE", "in general | thereafter | as usual | subsequently | finally | in other words | in particular")
add("GLUE", "in such a way | as follows | by | via | using | according to | subject to | by means of | through")
add("GLUE", "(is|are|be)? (recursively | inductively)? DEFINED (recursively | inductively)? (as | to be)?")
add(
    "GLUE", "recursively|inductively as? | (it | they | its|whose terms)? (satisfy|satisfies|obeys|obey|fulfills|meets)"
)
add("GLUE", "it? (has|have|having) (its terms?)? | it? always? holds|hold true? | is|are true|valid|satisfied")
add("GLUE", "starts|begins|start|begin|starting|beginning with|from")
add("GLUE", "(the | a | this | these)? following? RULE_WORD | the following | in the following way|manner")
add("GLUE", "(the values of)? (the remaining|other|subsequent|later | subsequent|later) terms are DEFINED")
add("GLUE", "we? define|defines SUBJECT (recursively | inductively)? (by | as follows | :)", lambda _: ())
add(
    "GLUE",
    "SUBJECT (satisfy|satisfies | (is|be|are) (recursively | inductively)? DEFINED | is such that)",
    lambda *_: (),
)
add("SUBJECT", "EXPR ((, | and) EXPR)?", lambda *named: () if all(map(_is_general, filter(None, named))) else None)
add(
    "DEFINED",
    "defined|given|determined|generated|formed|constructed|specified|described|chosen|obtained|calculated|computed|created",
)
add(
    "RULE_WORD",
    "linear? (recurrence|recursive|recursion|recurrent) (relation|relations|formula|equation|rule|definition)?",
)
add("RULE_WORD", "relation|relations|relationship|rule|rules|equation|equations|formula|formulas|equality|identity")
add(
    "RULE_WORD",
    "(initial | starting)? condition|conditions | values | property|properties | initial|starting value|values|term|terms",
)
add("GIVEN", "in|for DECLARATION")

# How the floor and the ceiling are written is known already.
add("MEANS", "denote|denotes|represent|represents|is|be|means | stands for")


@phrase("GIVEN", "(the notation|symbol)? EXPR MEANS VALUE")
def _notation(symbol: Node, _: object, meaning: Node) -> Nodes | None:
    return (
        () if symbol == meaning and is_call(symbol, "floor", "ceil", "conjugate", "abs", "gcd", "lcm", "mod") else None
    )


@phrase(
    "CLAUSE", "EXPR (denote|denotes|represent|represents | recursively? to be | as | is defined (as | to be)) VALUE"
)
def _definition(symbol: Node, value: Node) -> Nodes | None:
    return (make("=", symbol, value),) if (is_term(symbol) or is_variable(symbol)) and symbol != value else None


add("CLAUSE", "denote by EXPR VALUE", _definition)
add("CLAUSE", "VALUE (is|be)? denoted by|as? EXPR", lambda value, symbol: _definition(symbol, value))
add("CLAUSE", "denote VALUE by|as EXPR", lambda value, symbol: _definition(symbol, value))
add("CLAUSE", "NAME ADJECTIVE", lambda index, conditions: about(conditions, index))


@phrase("GIVEN", "(, | ,? and | ,? or) EXPR CASE_WORD")
def _further_case(value: Node, opener: Node) -> Nodes:
    return AND, make("=", SAME, value), opener


define("CASE_WORD", {"if|when": IF, "otherwise": OTHERWISE})

add("GIVEN", "NAMED_TOTAL", lambda named: _described(*named))


@phrase("GIVEN", "whose? FEATURE (is | be | equals | ,)? FORMULA")
def _described(value: Node, formula: Node) -> Nodes | None:
    """ "The sum of the first n terms S_n = n^2" both names a value and says something of it."""
    links = conjuncts(formula)
    symbol = links[0].args[0] if links[0].op == "=" else formula
    if not is_term(symbol) and not (is_variable(symbol) and symbol != formula):
        return None
    said = () if symbol == formula else links
    if value.op == "nth" and is_term(symbol):
        return said if symbol.args[0] in (value.args[1], *([number(0)] if value.args[1] == ONE else [])) else None
    return make("=", symbol, value), COMMA, *said


@phrase("GIVEN", "whose? FEATURE (is | of | equal to)? EXPR")
def _feature(value: Node, amount: Node) -> Nodes | None:
    return None if value.op == "nth" and is_term(amount) else (make("=", value, amount),)


@phrase("GIVEN", "(the | its | whose)? general term formula? OF_SEQUENCE? (is | is given by)? RELATION")
def _general_term(_: Node | None, equation: Node) -> Nodes | None:
    return (equation,) if equation.op == "=" and is_term(equation.args[0]) else None


@phrase("INDEX_LIST", "RELATION (, NUMBER)* ELLIPSIS (,? EXPR)?")
def _index_list(equation: Node, more: tuple[int, ...], _: object, last: Node | None) -> Nodes | None:
    """`n = 1, 2, 3, ...`, `k = 0, ..., 9` or `n = 1, 3, 5, ...`."""
    first = integer_value(equation.args[1]) if equation.op == "=" else None
    if first is None or not is_variable(index := equation.args[0]):
        return None
    steps = {high - low for low, high in pairwise((first, *more))} or {1}
    if len(steps) > 1 or (step := steps.pop()) < 1:
        return None
    spaced = [leaves(number(first % step), index, number(step))] if step > 1 else []
    return make(">=", index, number(first)), *([make("<=", index, last)] if last else []), *spaced


# VARIABLES are the letters of a range, followed by what is said of them.
@phrase("VARIABLES", "(KIND | ADJECTIVE)? (value|values of | index|indices)? NAMES QUALITY?")
def _letters(kind: Nodes | None, letters: Nodes, quality: Nodes | None) -> tuple[Nodes, Nodes] | None:
    conditions = tuple(part for letter in letters for part in about((kind or ()) + (quality or ()), letter))
    return (letters, conditions) if all(map(is_variable, letters)) else None


@phrase("VARIABLES", "(KIND | ADJECTIVE)? (value|values of | index|indices)? (NAME ,)? INDICES")
def _bounded_letters(kind: Nodes | None, other: Node | None, conditions: Nodes) -> tuple[Nodes, Nodes] | None:
    letters = tuple(free_variables(*conditions)[:1])
    if not letters or any(map(is_term, make("and", *conditions).walk())):
        return None
    if other is not None and other not in letters:
        if len(conditions) > 1 or conditions[0].args[0] != letters[0]:
            return None
        letters, conditions = (other, *letters), (*conditions, conditions[0].replace({letters[0]: other}))
    return letters, (*(part for letter in letters for part in about(kind or (), letter)), *conditions)


add("RANGE", "for all|each|every|any|arbitrary the? VARIABLES", lambda said: (FOR, *map(every, said[0]), *said[1]))
add("RANGE", "for INDEX_LIST", lambda conditions: (FOR, every(conditions[0].args[0]), *conditions))
add("RANGE", "for a|an? !INDEX_LIST VARIABLES", lambda said: (FOR, *said[1]) if said[1] else None)
add("RANGE", "for some VARIABLES", lambda said: (*map(some, said[0]), *said[1]))
add("RANGE", "for NAME ADJECTIVE", lambda index, conditions: (FOR, *about(conditions, index)))
add("RANGE", "for|with some? MUTUAL NAMES", lambda mutual, letters: mutually(letters, *mutual))
add("GIVEN", "the? KIND NAMES", lambda kind, letters: tuple(part for letter in letters for part in about(kind, letter)))
add(
    "CLAUSE",
    "RELATION (is | be) a|an KIND",
    lambda bound, kind: (*about(kind, bound.args[0]), bound) if is_variable(bound.args[0]) else None,
)
add(
    "CLAUSE",
    "VALUE is RELATION",
    lambda value, working: (
        (make("=", value, working.args[1]),)
        if working.op == "=" and not terms_in(working) and not free_variables(working)
        else None
    ),
)
add("GIVEN", ",? as RELATION", stated_apart)
# An example is a statement like any other, so long as it supposes nothing.
add("GIVEN", "for example|instance ,? CONDITIONS (. | \\))", lambda said: (STOP, *said, STOP))
add("GIVEN", "be|are|is|denote the FAMOUS numbers|sequence", lambda title: (famous(THE, title),))
add("GIVEN", "NAME is|denotes the imaginary unit", lambda unit: () if unit.text == "i" else None)
add("GIVEN", "the ORDINAL one? is EXPR", lambda position, value: (make("=", make("nth", THE, position), value),))


@phrase(
    "GIVEN",
    "EXPR MEANS the EXPR (fold | th) composition|iterate|iteration of FUNCTION_NAME (with itself)?",
    "EXPR MEANS (the function)? FUNCTION_NAME (applied|iterated | composed with itself) EXPR times",
)
def _iterates(iterate: Node, _: object, *parts: Node) -> Nodes | None:
    function = name(iterate.text)
    if not is_term(iterate) or len(iterate.args) != 2 or {*parts} != {function, iterate.args[0]}:
        return None
    count, point = iterate.args
    first = make("=", call(function.text, ONE, point), call(function.text, point))
    step = make("=", call(function.text, plus(count, 1), point), call(function.text, iterate))
    return STOP, first, STOP, step, FOR, make(">=", count, ONE), STOP


@phrase("CLAUSE", "EXPR (and | ,) EXPR are the two? roots|solutions of (the quadratic? equation)? RELATION")
def _roots_of_quadratic(first: Node, second: Node, equation: Node) -> Nodes | None:
    """x^2 + b*x + c = (x - first)*(x - second)."""
    x = name("x")
    if (
        equation.op != "="
        or equation.args[1] != ZERO
        or equation.args[0].op != "add"
        or len(equation.args[0].args) != 3
    ):
        return None
    square, linear, constant = equation.args[0].args
    size = linear.args[0] if linear.op == "neg" else linear
    factors = size.args if size.op == "mul" else (ONE, size)
    if square != make("pow", x, TWO) or factors[-1] != x or x in free_variables(constant, *factors[:-1]):
        return None
    total = joined("mul", factors[:-1])
    return (
        make("=", make("add", first, second), total if linear.op == "neg" else make("neg", total)),
        make("=", make("mul", first, second), constant),
    )


@phrase(
    "CLAUSE",
    "(the point|points)? EXPR (is | are | lies | lie) always? on the (line | curve | parabola | graph of (the function)?) RELATION",
)
def _on_curve(point: Node, curve: Node) -> Nodes | None:
    x, y = name("x"), name("y")
    if point.op != "tuple" or len(point.args) != 2 or curve.op != "=":
        return None
    if is_term(curve.args[0]) and curve.args[0].args == (x,):
        curve = make("=", y, curve.args[1])
    return (substitute(curve, {x: point.args[0], y: point.args[1]}),) if {x, y} <= {*free_variables(curve)} else None
