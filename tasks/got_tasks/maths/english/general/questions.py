"""Questions, and whole problems."""

from got_tasks.maths.english.general.clauses import declared, described_by
from got_tasks.maths.english.general.groups import group, pairs, values_of
from got_tasks.maths.english.general.marks import GENERIC, quantified
from got_tasks.maths.english.general.meanings import (
    ANSWER,
    DIGIT,
    OWNER,
    REALS,
    SUBJECT,
    SUPPLIED,
    ask,
    equal,
    listed,
    owned,
    provided,
    set_of,
    solutions_in,
)
from got_tasks.maths.english.general.values import closest
from got_tasks.maths.kernel.syntax import conjunction
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import IT, Nodes, about, make, minus
from got_tools.notation import Node, call, conjuncts, is_call, name, number
from got_tools.notation.binders import free_names

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase


def _which(many: Node) -> Nodes:
    is_named = many.op == "where_"
    return ask(provided(Node("which", many.args[0].args), many.args[1:]) if is_named else call("the", many))


def _counted(many: Node | None) -> Nodes | None:
    return many and ask(call("count", many))


add(
    "QUESTION",
    "which (integer | whole number) is closest|nearest to VALUE",
    lambda value: ask(closest(value)),
)
add(
    "QUESTION",
    "(express|write|compute|evaluate|simplify | simplify and express|write (the|your result|answer)?) (the value of)?"
    " ~LABEL? FORM .|: EXPR",
    lambda form, value: (*ask(value), *form),
)
add("QUESTION", "(simplify|evaluate|compute) ~LABEL . EXPR", lambda value: ask(value, "simplify"))
add(
    "QUESTION",
    "how many (distinct|different) primes are in the prime factorization of VALUE",
    lambda value: _counted(call("primefactors", value)),
)
add(
    "ASK",
    "(please|now)? (find|compute|determine|calculate|evaluate|give|enter|list|state|identify|name | work out) :?"
    " | what is|are | what's",
)
add("QUESTION", "~ASK VALUE | VALUE (= | equals | is equal to | is) what", ask)
add("QUESTION", "VALUE (= | equals | is :?) ~END", ask)
add("END", "!(!.) | !(FORMULA | VALUE | PROPERTY | what)")
add("QUESTION", "~ASK a (formula | closed form) for TERM", ask)
add("QUESTION", "~ASK , FORM , VALUE", lambda form, value: (*ask(value), *form))
add("QUESTION", "~ASK (the value|values of)? LIST", lambda values: ask(Node("tuple", values)))
add(
    "QUESTION",
    "~ASK (the values of !TERM)? VALUE (, !TERM VALUE)* ,? and !TERM VALUE",
    lambda *each: ask(Node("tuple", listed(*each))),
)
add("QUESTION", "~SOLVE for !LETTER VALUE", lambda value: ask(value) if value.op == "call" else None)
add("QUESTION", "~ASK all (such | possible)? LETTER", lambda x: ask(call("values", x)))


@phrase("QUESTION", "~ASK (the values of)? NAMES ,? ~SUCH_THAT CLAUSES")
def _several_such_that(names: Nodes, said: Nodes) -> Nodes | None:
    return ask(provided(Node("tuple", names), said)) if names[1:] else None


@phrase("QUESTION", "~ASK the? (KIND | ADJECTIVE+) NAMES AFTERS?")
def _several(kind: Nodes, names: Nodes, after: Nodes | None) -> Nodes | None:
    found = names[1:] and pairs((), kind, Node("tuple", names), None, after)
    return ask(provided(Node("tuple", names), found.args[1:])) if found else None


add("QUESTION", "~ASK (all (of? the)? | every|each | the set of all? | the !(!PLURAL)) ONE_OF | ~ASK SO_MANY", ask)
add("LETTER_OR_ROOT", "(the value of)? LETTER")
add(
    "LETTER_OR_ROOT",
    "!TERM VALUE",
    lambda value: value if [r.formula for r in solutions_in(value)] == [SUBJECT] else None,
)
add(
    "QUESTION",
    "~ASK (the values of)? LETTER_OR_ROOT (, LETTER_OR_ROOT)* ,? and LETTER_OR_ROOT",
    lambda *each: ask(Node("tuple", listed(*each))),
)
add(
    "QUESTION",
    "~ASK (the|an ordered? pair|triple|quadruple (of KIND)?) TUPLE (of KIND)? AFTERS?",
    lambda a, names, b, after: (found := pairs((), a, names, b, after)) and ask(provided(names, found.args[1:])),
)
add(
    "QUESTION",
    "~ASK (the|a)? (exact|numerical? value of the?)? KIND? LETTER AFTERS",
    lambda kind, x, after: ask(call("the", values_of(kind, x, after)) if kind else provided(x, about(after, x))),
)
add("QUESTION", "~ASK (the value of)? LETTER in|from SAID", lambda x, said: ask(provided(x, said)))
add("QUESTION", "what (is|does) EXPR equal to? | EXPR is equal to what", ask)
add("QUESTION", "(add|multiply|subtract|divide) :? EXPR", ask)
add("QUESTION", "add TERM to|and TERM", lambda *terms: ask(Node("add", terms)))
add("QUESTION", "subtract TERM from TERM", lambda a, b: ask(minus(b, a)))
add("QUESTION", "multiply TERM by|and TERM", lambda *terms: ask(Node("mul", terms)))
add("QUESTION", "VALUE is equal to what number FORM?", lambda value, form: (*ask(value), *(form or ())))
add("QUESTION", "~ASK the vector LETTER ~SUCH_THAT CLAUSES", lambda x, said: ask(provided(x, said)))
add(
    "QUESTION",
    "(~SOLVE for | ~ASK) the (only|unique ADJECTIVE* | !(possible|exact) ADJECTIVE+) (value of)? LETTER AFTERS",
    lambda kind, x, after: ask(call("the", values_of(kind, x, after))),
)
add(
    "QUESTION",
    "how many KIND are in the solution set of SAID",
    lambda kind, said: _counted(group(kind, None, said)),
)
add(
    "QUESTION",
    "(fully|completely)? (simplify|reduce) (and rationalize the denominator (of)?)? :? VALUE",
    lambda value: ask(value, "simplify"),
)
add("QUESTION", "rationalize the denominator (of|in)? :? VALUE", lambda value: ask(value, "simplify"))
add(
    "QUESTION",
    "(expand (and simplify)? completely? | multiply out | simplify and expand) :? VALUE",
    lambda value: ask(value, "expand"),
)
add("FULLY", "completely|fully | as much|far as possible | into irreducible factors|polynomials")
add("FULLY", "over the (integers | rationals | rational numbers) | with integer|rational coefficients")
add("FACTORED", "(the following? (expression | ~TYPE | trinomial | binomial)? ~FULLY*)? :? EXPR")


@phrase(
    "QUESTION",
    "(completely|fully)? factor|factorize|factorise ~FULLY* (by grouping)? :? (FACTORED | VALUE) ~FULLY*",
    "~ASK the complete? (factorisation|factorization | factored form) of FACTORED ~FULLY*",
    "express|write FACTORED as a product of irreducible factors|polynomials ~FULLY*",
)
def _factor(value: Node) -> Nodes:
    return ask(value, "factor")


add(
    "QUESTION",
    "express|write|convert|rewrite|change !(the|your answer) VALUE FORM | round !(the|your answer) VALUE ROUNDING_FORM",
    lambda value, form: (*ask(value), *form),
)
add("QUESTION", "(prove|show) that CLAUSES", lambda said: ask(conjunction(said), "show"))
add(
    "QUESTION",
    "(prove|show) that ,? if CLAUSES ,? then CLAUSES",
    lambda given, said: (*given, *ask(conjunction(said), "show")),
)


add("SEVERAL_SAID", "SAID")
add("SEVERAL_SAID", "SAID (; RELATIONS)+", lambda said, more: said + more if "y" in free_names(said[0]) else None)


@phrase("QUESTION", "~SOLVE (for NAMES)? DOMAIN? :? (simultaneous? equations)? SEVERAL_SAID (for NAMES)? (,? DOMAIN)?")
def _solve_system(
    first: Nodes | None, before: Nodes | None, said: Nodes, last: Nodes | None, after: Nodes | None
) -> Nodes | None:
    letters = tuple(name(text) for text in sorted(frozenset().union(*map(free_names, said)) - {"i"}))
    asked = first or last or letters
    if len(letters) < 2 or len(conjuncts(conjunction(said))) < 2 or {*asked} != {*letters} or (first and last):
        return None
    each = [part for x in letters for part in about((*(before or ()), *(after or ())), x)]
    return ask(provided(call("values", Node("tuple", asked)), (*said, *each)))


add("HOLDS", "(is it true that | do we have | does) CLAUSES | is|are RELATIONS true? | will RELATIONS")
add("HOLDS", "is|will SAID (be? true|satisfied | hold)")
add("QUESTION", "is SETTING a solution|root of|to SAID", lambda value, said: (value, *ask(conjunction(said), "show")))
add("HOLDS", "is VALUE (undefined | not defined)", lambda value: (make("not", call("defined", value)),))
add("HOLDS", "is|will|are VALUE be? PROPERTIES", lambda value, said: described_by(value, said))
add("HOLDS", "is|will|does VALUE (equal | be? equal to) VALUE", lambda left, right: (equal(left, right),))
add(
    "SATISFY",
    "will? satisfy|satisfies|solve|solves CLAUSES | will? make|makes SAID true",
)
add("SATISFY", "satisfy|satisfies SAID ,? and VERBS", lambda said, more: (*said, *more))
add("SATISFY", "VERBS")
add("SATISFY", "is|are (a solution | solutions) to|of SAID")
add("SATISFY", "(are there | exist) AFTERS?", lambda after: after or ())
add("SATISFY", "(have|has the property that | are such that) CLAUSES")
add("OF_LETTER", "of (the KIND)? LETTER", lambda kind, x: (x, *(kind or ())))


def _values(kind: Nodes, letter: Nodes, after: Nodes | None, said: Nodes) -> Node:
    return values_of((*kind, *letter[1:]), letter[0], after, *said)


@phrase("QUESTION", "for what|which ADJECTIVE* values OF_LETTER AFTER? ,? HOLDS")
@phrase("QUESTION", "what|which ADJECTIVE* values OF_LETTER AFTER? SATISFY")
def _which_values(kind: Nodes, letter: Nodes, after: Nodes | None, said: Nodes) -> Nodes:
    return ask(_values(kind, letter, after, said))


@phrase("QUESTION", "for what|which ADJECTIVE* value OF_LETTER AFTER? ,? HOLDS")
@phrase("QUESTION", "what|which ADJECTIVE* value OF_LETTER AFTER? SATISFY")
def _which_value(kind: Nodes, letter: Nodes, after: Nodes | None, said: Nodes) -> Nodes:
    return _which(_values(kind, letter, after, said))


@phrase("QUESTION", "for how many ADJECTIVE* values OF_LETTER AFTERS? ,? HOLDS")
@phrase("QUESTION", "how many ADJECTIVE* values OF_LETTER AFTERS? SATISFY")
def _how_many_values(kind: Nodes, letter: Nodes, after: Nodes | None, said: Nodes) -> Nodes | None:
    return _counted(_values(kind, letter, after, said))


@phrase("QUESTION", "for what|which PAIRS HOLDS | what|which PAIRS SATISFY")
def _which_pairs(many: Node, said: Nodes) -> Nodes | None:
    return ask(provided(many, said)) if all(IT not in part.walk() for part in said) else None


add(
    "QUESTION",
    "for what|which KIND LETTER AFTER? ,? HOLDS",
    lambda kind, x, after, said: _which(values_of(kind, x, after, *said)) if kind else None,
)
add("QUESTION", "what digit does LETTER represent", lambda x: ask(provided(x, [make("in", x, DIGIT)])))


@phrase("QUESTION", "what value of LETTER (will? give|gives|yield|yields) the EXTREME possible? value of|for EXPR")
@phrase("QUESTION", "for what value of LETTER does the EXTREME value of EXPR occur")
def _where_extreme(x: Node, extreme: str, value: Node) -> Nodes | None:
    best = call(extreme, call("image", value, make("in", x, REALS)))
    return (
        (SUPPLIED, *ask(provided(x, [make("in", x, REALS), equal(value, best)])))
        if free_names(value) == {x.text}
        else None
    )


@phrase("QUESTION", "what percent|percentage of MANY VERBS")
def _percentage(many: Node, said: Nodes) -> Nodes | None:
    share = _share(many, said)
    return share and ask(make("mul", number(100), *share[0].args))


@phrase("QUESTION", "what fraction of MANY VERBS")
def _share(many: Node, said: Nodes) -> Nodes | None:
    some = call("count", set_of((make("in", IT, many), *owned(said))))
    return ask(make("div", some, call("count", many))) if many.op == "where" or is_call(many, "between") else None


add("QUESTION", "what fraction of TERM is TERM", lambda whole, part: ask(make("div", part, whole)))
add(
    "QUESTION",
    "what|which KIND LETTER? AFTER? SATISFY",
    lambda kind, x, after, said: (many := group(kind, x, after, *said)) and _which(many),
)
add(
    "QUESTION",
    "how many KIND (, LETTER , | LETTER)? AFTERS? SATISFY",
    lambda kind, x, after, said: _counted(group(kind, x, after, *said)),
)
add(
    "QUESTION",
    "how many KIND RANGED SATISFY | for how many KIND RANGED ,? HOLDS",
    lambda kind, ranged, said: _counted(group(kind, ranged[0], said, *ranged[1:])),
)
add("QUESTION", "how many possible values are there for EXPR", lambda value: _counted(values_of((), value, None)))
add("SATISFY", "satisfy|satisfies this|these condition|conditions|inequality|inequalities !(:? FORMULA)")
add(
    "QUESTION",
    "how many KIND are there TRAIT AFTERS?",
    lambda kind, trait, after: _counted(group(kind, None, trait, *(after or ()))),
)
add(
    "QUESTION",
    "how many of MANY VERBS",
    lambda many, said: (
        _counted(set_of((make("in", IT, many), *owned(said)))) if many.op not in ("where_", "solutions") else None
    ),
)
add(
    "QUESTION",
    "for how many KIND LETTER? AFTERS? ,? HOLDS",
    lambda kind, x, after, said: _counted(group(kind, x, after, *said)),
)
add(
    "QUESTION",
    "how many ADJECTIVE* values does|can EXPR (take on? | attain | have)",
    lambda kind, value: _counted(values_of(kind, value, None)),
)
add("QUESTION", "how many (VALUES | PAIRS) (are there | exist | are possible)", _counted)
add(
    "QUESTION",
    "how many PAIRS SATISFY",
    lambda many, said: _counted(provided(many, said)) if all(IT not in p.walk() for p in said) else None,
)
add("QUESTION", "for how many PAIRS HOLDS", lambda many, said: _counted(provided(many, said)))


@phrase("QUESTION", "how many OWNED does VALUE have")
def _how_many_owned(kind: Nodes, value: Node) -> Nodes | None:
    return _counted(set_of(kind).replace({OWNER: value})) if len(kind) > 1 else None


add("QUESTION", "how many OWNED do LIST have in common", lambda kind, each: _how_many_owned(kind, call("gcd", *each)))
add("QUESTION", "how many factors does VALUE have", lambda value: _counted(call("divisors", value)))
add(
    "QUESTION", "how many digits (does VALUE have | are there? in VALUE)", lambda value: _counted(call("digits", value))
)
add(
    "QUESTION",
    "what percent of VALUE is VALUE",
    lambda whole, part: ask(make("mul", number(100), make("div", part, whole))),
)
add(
    "QUESTION",
    "VALUE is what percent of VALUE",
    lambda part, whole: ask(make("mul", number(100), make("div", part, whole))),
)
add("QUESTION", "(VALUE is TERM of what number)", lambda value, part: ask(make("div", value, part)))
add("QUESTION", "(TERM of what number is VALUE)", lambda part, value: ask(make("div", value, part)))


@phrase(
    "RUNNING",
    "(as LETTER runs|ranges|varies through|over (all (of? the)? | the)? | where|if LETTER can be any) KIND AFTERS?",
)
def _running(x: Node, kind: Nodes, after: Nodes | None = None) -> Nodes:
    return quantified(declared((x,), (*kind, *(after or ()))), GENERIC)


add("TAIL", r",? FORM | ,? \( FORM \) | ,? ASIDE")
add("TAIL", ",? (if|when|where|with | evaluated when|at | given|assuming|provided|knowing that?) CLAUSES | ; RELATIONS")
add("TAIL", r"\( (if|where|with|for | given|assuming that?)? CLAUSES .? \)")
add("TAIL", ",? (for|at) RELATIONS")
add("TAIL", ",? and REMARK")
define("VALUE", {"the|your answer": ANSWER})
add(
    "TAIL",
    ",? (over|for) (all)? DECLARED (,? (~SUCH_THAT | with) CLAUSES)?",
    lambda names, said: (*quantified(names, GENERIC), *(said or ())),
)
add(
    "TAIL",
    ",? (over|for) all? ADJECTIVE+ (values of?)? NAMES",
    lambda kind, names: quantified(declared(names, kind), GENERIC),
)
add("TAIL", ",? (subject to | under the condition|constraint that?) CLAUSES")
add("TAIL", "((on|in|over) the interval | on|over) SET", lambda region: (Node("interval", (region,)),))
add("TAIL", "(on|in|over) the interval|range|region RELATIONS")
add(
    "TAIL",
    ",? (over|for|among) all? (KIND | ADJECTIVE+) RANGED",
    lambda kind, ranged: (*_running(ranged[0], kind), *ranged[1:]),
)
add("TAIL", ",? RUNNING")
add("GIVEN", "RUNNING")
add("NOTATION", "(all | the)? (angle|angles) is|are (measured|given)? in radians")
add(
    "ASKING",
    "(GIVEN ,|;? then? ,?)? QUESTION TAIL*",
    lambda given, question, tails: (*(given or ()), *question, *tails),
)
add("ASKING", "(for|given) DECLARED ,? QUESTION TAIL*", lambda names, question, tails: (*names, *question, *tails))
add("ASKING", "without using? a calculator ,? QUESTION TAIL*", lambda question, tails: (*question, *tails))
add("SENTENCE", "(GIVEN | then? ,? ASKING | ASIDE) (. | ,? !(if|when|for|otherwise))")
add("PROBLEM", "SENTENCE+")
add("PROBLEM", "!(!the | TERM) VALUE .?", ask)
