"""Rules in words: "each term after the second is the sum of the two previous terms"."""

from got_tasks.maths.english.sequences.items import (
    FROM_IT,
    HERE,
    THE,
    always,
    declared,
    first_index,
    last_given,
    near,
    nth,
)
from got_tasks.maths.english.sequences.phrases.sequences import applied
from got_tasks.prose import IT, Lexicon, about
from got_tasks.prose.trees import ONE, TWO, Nodes, make, minus, plus
from got_tools.notation import Node, integer_value, is_term, number

LEXICON = Lexicon()
add, define, phrase, words = LEXICON.add, LEXICON.define, LEXICON.phrase, LEXICON.words

_MOST_TERMS = 12

# ONSET is the position of the first term that the rule gives.
add(
    "ONSET",
    "(after|beyond|past | except for? | other than) the ORDINAL ~(TERM_WORD | one)?",
    lambda place: plus(place, 1),
)
add("ONSET", "(after|beyond | except for?) the first COUNT ~TERMS_WORD?", lambda count: plus(count, 1))
add("ONSET", "(starting|beginning with|from|at | from) the ORDINAL ~(TERM_WORD | one)? on|onward|onwards?")
add("ONSET_PHRASE", r",? ONSET (in|of the sequence)? ,? | \( ONSET \)")

# EACH_TERM tells whether the rule is only for the terms after those that were given.
words("LATER", "subsequent|successive|succeeding|following|later|new|next|remaining")
words("AFTERWARDS", "after that|this|these|those | thereafter|afterwards|afterward | from then on")
define(
    "EACH_TERM",
    {
        "each|every|any TERM_WORD": False,
        "each|every LATER TERM_WORD | (all? the)? LATER TERMS_WORD": True,
        "each|every TERM_WORD AFTERWARDS | AFTERWARDS ,? each|every TERM_WORD": True,
    },
)


def _about(sequence: Node, *statements: Node) -> Nodes:
    return declared(sequence), *applied(statements, sequence)


@phrase("DECLARATION", "ONSET_PHRASE? EACH_TERM OF_SEQUENCE? ONSET_PHRASE? OF_SEQUENCE? ,? (the|that term)? FORMED")
def _rule(early: Node | None, is_later: bool, *rest: Node | None) -> Nodes | None:
    of, late, also_of, statement = rest
    if (early and late) or (of and also_of) or statement is None:
        return None
    if onset := early or late:
        bounds = [make(">=", HERE, make("add", first_index(THE), onset, number(-1)))]
    else:
        bounds = [make(">", HERE, last_given(THE))] if is_later else []
    return _about(of or also_of or THE, always(statement, *bounds))


words("MADE", "is|are obtained|found|formed|produced|calculated|computed|generated|created|determined")


@phrase(
    "FORMED",
    "(is|are (equal to | defined to be | defined as | given by)? | equals | be|being) CALCULATION",
    "~MADE by METHOD",
)
def _is(value: Node) -> Node | None:
    return make("=", near(0), value) if HERE in value.walk() else None


add("FORMED", "~MADE from VALUE by STEPS", lambda value, steps: _is(_done_to(value, steps) or ONE))


@phrase("FORMED", "is inversely proportional to VALUE (,? and the constant of proportionality stays|is the same)?")
def _inversely_proportional(value: Node) -> Node | None:
    constant = make("mul", nth(THE, ONE), nth(THE, TWO))
    is_previous = value in (near(-1), near(-1, origin=FROM_IT))
    return make("=", make("mul", near(0), near(-1)), constant) if is_previous else None


@phrase("OPERAND", "!COUNT !MULTIPLE VALUE")
def _operand(value: Node) -> Node | None:
    """ "The previous term plus one" is clear. After "the square root of" people would disagree."""
    is_total = value.op in ("add", "mul") and all(arg.op == "at" for arg in value.args)
    return value if value.op in ("at", "nth") or is_total else None


def _done_to(value: Node, steps: Node) -> Node | None:
    return steps.replace({IT: value}) if IT in steps.walk() else None


# A METHOD makes a value. A STEP that names nothing to act on acts on IT, the result so far.
add("METHOD", "adding|add together? SEVERAL together?", lambda values: make("add", *values))
add("METHOD", "multiplying|multiply together? SEVERAL together?", lambda values: make("mul", *values))
add("METHOD", "taking|take VALUE | STEPS", lambda value: None if IT in value.walk() else value)
add("AMOUNT", "VALUE", lambda value: None if IT in value.walk() else value)
add("ACTED_ON", "AMOUNT | it | the result | that | this", lambda value: value or IT)
add("STEP", "SIMPLE_STEP ACTED_ON?", lambda step, value: step.replace({IT: value or IT}))
add("STEP", "adding|add AMOUNT (to ACTED_ON)?", lambda amount, value: make("add", value or IT, amount))
add("STEP", "subtracting|subtract AMOUNT (from ACTED_ON)?", lambda amount, value: minus(value or IT, amount))
add("STEP", "multiplying|multiply ACTED_ON? by AMOUNT", lambda value, factor: make("mul", factor, value or IT))
add("STEP", "dividing|divide ACTED_ON? by AMOUNT", lambda value, divisor: make("div", value or IT, divisor))
define(
    "SIMPLE_STEP",
    {
        "doubling|double": make("mul", TWO, IT),
        "tripling|triple": make("mul", number(3), IT),
        "halving|halve": make("div", IT, TWO),
        "squaring|square": make("pow", IT, TWO),
        "cubing|cube": make("pow", IT, number(3)),
    },
)
add("STEPS", "STEP")
add("STEPS", "STEP ,? (and then? | then) STEPS", _done_to)


@phrase("DECLARATION", "to get|obtain|find (the next | each|every ~LATER) ~TERM_WORD ,? we|you? METHOD")
def _to_get_next(value: Node) -> Nodes | None:
    return _rule(None, True, None, None, None, _is(value))


@phrase("ASSERTION", "EXPR ~MADE from EXPR by STEPS")
def _made_from(term: Node, source: Node, steps: Node) -> Nodes | None:
    return (make("=", term, steps.replace({IT: source})),) if is_term(term) and IT in steps.walk() else None


@phrase("DECLARATION", "the RUN_TOTAL of any|every|each NUMBER consecutive|adjacent ~TERMS_WORD WHICH is|equals EXPR")
def _window(operation: str, count: int, sequence: Node, total: Node) -> Nodes | None:
    if not 2 <= count <= _MOST_TERMS:
        return None
    window = make("add" if operation == "sum" else "mul", *map(near, range(count)))
    return _about(sequence, always(make("=", window, total)))


words("IN_ORDER", ",? (respectively | in that|this order)")
add("FIRST_VALUES", "FORMULA (, FORMULA)* (,? and|, FORMULA) ~IN_ORDER?", lambda a, more, z: (a, *more, z))
add("FIRST_VALUES", "both|all|each (equal to)? COUNT", lambda value: (value,))


@phrase("DECLARATION", "the|its|whose first COUNT ~TERMS_WORD WHICH are|being :? FIRST_VALUES")
def _first_terms_are(written: Node, sequence: Node, values: Nodes) -> Nodes | None:
    count = integer_value(written) or 0
    values *= count if len(values) == 1 and count <= _MOST_TERMS else 1
    if count != len(values):
        return None
    places = enumerate(values, 1)
    return _about(
        sequence, *(value if value.op == "=" else make("=", nth(THE, number(n)), value) for n, value in places)
    )


@phrase("CURRENT_TERM", "if|when a|the ~TERM_WORD ~OF_SEQUENCE? (is NAME and | ,)? NAME ,? PREDICATE ,? then?")
def _current_term(letter: Node | None, again: Node, conditions: Nodes) -> Nodes | None:
    return (again, *conditions) if letter in (None, again) else None


@phrase("DECLARATION", "CURRENT_TERM the next ~TERM_WORD WHICH (is (equal to)? | equals) EXPR")
def _next_term(current: Nodes, sequence: Node, value: Node) -> Nodes:
    """If a term is t and t is even, the next term is t/2."""
    letter, *conditions = current
    return _about(sequence, always(make("=", near(1), value.replace({letter: near(0)})), *about(conditions, near(0))))
