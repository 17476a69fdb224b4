"""The stock wordings of school algebra: variation, lists and ratios."""

from got_tasks.maths.english.general.meanings import (
    REALS,
    SUPPLIED,
    WHOLE,
    ask,
    equal,
)
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import IT, ONE, ZERO, Nodes, is_variable, make, minus
from got_tools.notation import Node, call, integer_value, name
from got_tools.notation.binders import free_names, substitute

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase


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
    "(the? quantities|variables|numbers)? VARYING and VARYING (vary inversely | are inversely proportional)",
    lambda a, b: make("mul", a, b),
)
add("SETTING", "LETTER (is | equals | is equal to) TERM", equal)
add("SETTING", "RELATION", lambda node: node if node.op == "=" and is_variable(node.args[0]) else None)
add("SAMPLE", "(if|suppose|given that?)? SETTING when SETTING | (when|if) SETTING ,? then? SETTING", lambda *both: both)
add("WANTED", "~ASK (the value of)? EXPR (when|if) SETTING", lambda x, setting: (x, setting))
add("WANTED", "(when|if) SETTING ,? ~ASK (the value of)? EXPR", lambda setting, x: (x, setting))


@phrase("QUESTION", "~SUPPOSE? CONSTANT (.|,)? and? SAMPLE (.|,)? then? WANTED")
def _variation(constant: Node, sample: Nodes, wanted: Nodes) -> Nodes | None:
    known, (x, setting) = {each.args[0].text: each.args[1] for each in sample}, wanted
    if not set(known) == free_names(constant) == {*free_names(x), setting.args[0].text} or len(free_names(x)) != 1:
        return None
    later = substitute(constant, {setting.args[0].text: setting.args[1]})
    return SUPPLIED, make("in", name(min(free_names(x))), REALS), equal(later, substitute(constant, known)), *ask(x)


@phrase(
    "QUESTION",
    "how many KIND|terms are there? in the following? (arithmetic)? list|sequence :? (EXPR ,)+ DOTS (,? EXPR)+",
)
def _length_of_list(kind: Nodes | None, head: Nodes, dots: Node, tail: Nodes) -> Nodes | None:
    """Every step shown must be the same, and every term of the kind that is counted."""
    are_all = not kind or (kind == (WHOLE,) and None not in map(integer_value, head))
    if len(head) < 3 or free_names(make("tuple", *head, *tail)) or not are_all:
        return None
    step, n = minus(head[1], head[0]), name("n")
    even = [
        equal(minus(b, a), step)
        for run in (head, tail)
        for a, b in zip(run[1:] if run is head else run, run[2:] if run is head else run[1:], strict=False)
    ]
    last = equal(make("add", head[0], make("mul", minus(n, ONE), step)), tail[-1])
    return SUPPLIED, make("in", n, name("integers")), make(">", n, ZERO), *even, last, *ask(n)


# Functions and polynomials.
add("VERB", "has|have degree TERM", lambda degree: (Node("degree", (IT, degree)),))
add("VERB", "is|are (not defined | undefined)", lambda: (make("not", call("defined", IT)),))
add("VERB", "is|are defined !(by|as)", lambda: (call("defined", IT),))
add(
    "CLAUSE",
    "the ratio of VALUE to VALUE is COUNT :|to COUNT",
    lambda a, b, p, q: (equal(make("div", a, b), make("div", p, q)),),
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
