"""Rules in words: "each term after the second is the sum of the two previous terms"."""

from functools import partial
from typing import Any

from got_tasks.prose import IT, Lexicon, about
from got_tasks.prose.trees import ONE, TWO, Nodes, make, minus, plus
from got_tasks.recurrence.reader.items import FROM_IT, HERE, THE, always, declared, first_index, near, nth
from got_tasks.recurrence.reader.phrases.sequences import applied
from got_tools.notation import Node, integer_value, number

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

# ONSET is the position of the first term that the rule gives. LATER_TERM is its sequence, and its onset if stated.
add("ONSET", "(after | beyond | past | except for? | other than) the ORDINAL term|one?", lambda place: plus(place, 1))
add("ONSET", "(after | beyond | except for?) the first COUNT terms?", lambda count: plus(count, 1))
add("ONSET", "(starting|beginning with|from|at | from) the ORDINAL term|one? (on | onward | onwards)?")
add("ONSET_PHRASE", ",? ONSET (in|of the sequence)? ,?")
add("ONSET_PHRASE", r"\( ONSET \)")

add("EACH_TERM", "each|every|any TERM_WORD", lambda _: False)
add("EACH_TERM", "(all? the)? subsequent|successive|later|remaining|following TERMS_WORD", lambda _: True)
add(
    "EACH_TERM",
    "each|every (subsequent|successive|succeeding|following|later|new|next|remaining) TERM_WORD",
    lambda _: True,
)
add("EACH_TERM", "each|every TERM_WORD (after that|this|these|those | thereafter|afterwards|afterward)", lambda _: True)
add("EACH_TERM", "(thereafter | after that | from then on) ,? each|every TERM_WORD", lambda _: True)


def _rule(sequence: Node | None, onset: Node | None, is_later: bool, statement: Node) -> Nodes:
    """A rule for "each later term" leaves out the terms that were given."""
    if onset is not None:
        bounds = [make(">=", HERE, make("add", first_index(THE), *(onset.args or (onset,)), number(-1)))]
    else:
        bounds = [make(">", HERE, make("given", THE))] if is_later else []
    return declared(sequence or THE), *applied((always(statement, *bounds),), sequence or THE)


@phrase("DECLARATION", "EACH_TERM OF_SEQUENCE? ONSET_PHRASE? OF_SEQUENCE? FORMED")
def _each_term(is_later: bool, of: Node | None, onset: Node | None, of_too: Node | None, rule: Node) -> Nodes:
    return _rule(of or of_too, onset, is_later, rule)


@phrase("DECLARATION", "ONSET_PHRASE? EACH_TERM of|in INTRODUCTION :? LISTED ONSET_PHRASE? ,? FORMED")
def _each_listed_term(
    onset: Node | None, is_later: bool, said: Nodes, listed: Nodes, late: Node | None, rule: Node
) -> Nodes:
    return *said[1:], *applied(listed, said[0]), *_rule(said[0], onset or late, is_later, rule)


@phrase("DECLARATION", "ONSET_PHRASE EACH_TERM OF_SEQUENCE? FORMED")
def _from_onset(onset: Node, is_later: bool, sequence: Node | None, rule: Node) -> Nodes:
    return _rule(sequence, onset, is_later, rule)


@phrase("FORMED", "(is|are (equal to | defined to be | defined as | given by)? | equals | being) COMBINATION")
def _is(value: Node) -> Node | None:
    return make("=", near(0), value) if HERE in value.walk() else None


add("FORMED", "is|are obtained|found|formed|produced|calculated|computed|generated|created|determined by METHOD", _is)
add("FORMED", "is obtained|found|formed from VALUE by STEPS", lambda value, steps: _is(steps.replace({IT: value})))

# "Twice the previous term plus one" doubles first. After "the square root of" people would disagree.
add("COMBINATION", "VALUE")
add("COMBINATION", "VALUE ,? ARITHMETIC VALUE", lambda left, how, right: how(left, right) if _is_closed(left) else None)
define(
    "ARITHMETIC",
    {
        "plus | increased by | added to": partial(make, "add"),
        "minus | decreased by": minus,
        "times | multiplied by": partial(make, "mul"),
        "divided by": partial(make, "div"),
    },
)


def _is_closed(value: Node) -> bool:
    return value.op == "at" or (value.op in ("mul", "add") and all(arg.op in ("at", "number") for arg in value.args))


# A METHOD makes a value. STEPS is a formula in IT, the result so far.
add("METHOD", "adding together? GROUP together?", lambda values: make("add", *values))
add("METHOD", "multiplying together? GROUP together?", lambda values: make("mul", *values))
add("METHOD", "taking VALUE")
add("METHOD", "FIRST_STEP (THEN_DO STEPS)?", lambda value, _, steps: steps.replace({IT: value}) if steps else value)
add("FIRST_STEP", "adding VALUE to VALUE", lambda amount, value: make("add", value, amount))
add("FIRST_STEP", "subtracting VALUE from VALUE", lambda amount, value: minus(value, amount))
add("FIRST_STEP", "multiplying VALUE by VALUE", lambda value, factor: make("mul", factor, value))
add("FIRST_STEP", "dividing VALUE by VALUE", lambda value, divisor: make("div", value, divisor))
add("FIRST_STEP", "SIMPLE_STEP VALUE", lambda step, value: step.replace({IT: value}))
define(
    "SIMPLE_STEP",
    {
        "doubling": make("mul", TWO, IT),
        "tripling": make("mul", number(3), IT),
        "halving": make("div", IT, TWO),
        "squaring": make("pow", IT, TWO),
        "cubing": make("pow", IT, number(3)),
    },
)
add("THEN_DO", ",? and then? | ,? then")
add("RESULT", "it | the result | that | this")
add("STEP", "SIMPLE_STEP RESULT?", lambda step, _: step)
add("STEP", "adding COUNT (to RESULT)?", lambda amount, _: make("add", IT, amount))
add("STEP", "subtracting COUNT (from RESULT)?", lambda amount, _: minus(IT, amount))
add("STEP", "multiplying RESULT? by COUNT", lambda _, factor: make("mul", factor, IT))
add("STEP", "dividing RESULT? by COUNT", lambda _, divisor: make("div", IT, divisor))
add("STEPS", "STEP (THEN_DO STEPS)?", lambda step, _, rest: rest.replace({IT: step}) if rest else step)


@phrase("FORMED", "is inversely proportional to VALUE (,? and the constant of proportionality stays|is the same)?")
def _inversely_proportional(value: Node) -> Node | None:
    start = make("mul", nth(THE, ONE), nth(THE, TWO))
    return make("=", make("mul", near(0), near(-1)), start) if value in (near(-1), near(-1, origin=FROM_IT)) else None


@phrase("DECLARATION", "the sum of any|every|each NUMBER consecutive|adjacent TERMS_WORD OF_SEQUENCE? is|equals EXPR")
def _window(count: int, _: object, sequence: Node | None, total: Node) -> Nodes | None:
    terms = [near(ahead) for ahead in range(count)] if 2 <= count <= 12 else []
    return _rule(sequence, None, False, make("=", make("add", *terms), total)) if terms else None


@phrase("DECLARATION", "(the | its) first COUNT TERMS_WORD OF_SEQUENCE? (are | being) :? FIRST_VALUES")
def _first_terms_are(count: Node, _: object, sequence: Node | None, values: Nodes) -> Nodes | None:
    if len(values) == 1 and (integer_value(count) or 0) <= 12:
        values *= integer_value(count) or 0
    if integer_value(count) != len(values):
        return None
    stated = [
        value if value.op == "=" else make("=", nth(THE, number(place)), value) for place, value in enumerate(values, 1)
    ]
    return declared(sequence or THE), *applied(tuple(stated), sequence or THE)


add(
    "FIRST_VALUES",
    "FORMULA (, FORMULA)* (,? and FORMULA)? (,? respectively)?",
    lambda a, more, z: (a, *more, *filter(None, [z])),
)
add("FIRST_VALUES", "both|all|each (equal to)? COUNT", lambda value: (value,))


@phrase(
    "DECLARATION",
    "if|when (a | the) TERM_WORD OF_SEQUENCE? (is NAME and NAME | NAME)? PREDICATE ,? then? the next TERM_WORD OF_SEQUENCE? is EXPR",
)
def _next_term(
    _: object, sequence: Node | None, letter: Node | None, again: Node | None, conditions: Nodes, *rest: Any
) -> Nodes | None:
    """If a term is t and t is even, the next term is t/2."""
    if letter is None or again not in (None, letter):
        return None
    rule = always(make("=", near(1), rest[-1].replace({letter: near(0)})), *about(conditions, near(0)))
    return declared(sequence or THE), *applied((rule,), sequence or THE)
