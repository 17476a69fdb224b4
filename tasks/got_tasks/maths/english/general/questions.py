"""Questions, remarks on the form of the answer, and whole problems."""

from got_tasks.maths.english.general.clauses import declared
from got_tasks.maths.english.general.kinds import OWNER
from got_tasks.maths.english.general.meanings import ask, equal, provided, set_of
from got_tasks.maths.english.general.values import group, pairs, values_of
from got_tasks.maths.kernel.syntax import conjunction
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import IT, ONE, TWO, ZERO, Nodes, about, make
from got_tools.notation import Node, call, conjuncts, name, number
from got_tools.notation.binders import free_names

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase


def _form(tree: Node) -> Nodes:
    return (Node("form", (tree,)),)


def _which(many: Node) -> Nodes:
    is_named = many.op == "where_"
    return ask(provided(Node("which", many.args[0].args), many.args[1:]) if is_named else call("the", many))


def _counted(many: Node | None) -> Nodes | None:
    return many and ask(call("count", many))


add(
    "QUESTION",
    "which (integer | whole number) is closest|nearest to VALUE",
    lambda value: ask(call("round", value, ZERO)),
)
add("QUESTION", "(express|write) (the value of)? ~LABEL FORM .|: EXPR", lambda form, value: (*ask(value), *form))
add("QUESTION", "(simplify|evaluate|compute) ~LABEL . EXPR", lambda value: ask(value, "simplify"))
add(
    "QUESTION",
    "how many (distinct|different) primes are in the prime factorization of VALUE",
    lambda value: _counted(call("primefactors", value)),
)
add(
    "ASK",
    "(please|now)? (find|compute|determine|calculate|evaluate|give|enter|list|state|identify | work out) :?"
    " | what is|are | what's",
)
add("QUESTION", "~ASK VALUE | VALUE (= | equals | is equal to | is) what", ask)
add("QUESTION", "VALUE (= | equals | is :?) ~END", ask)
add("END", "!(!.) | !(FORMULA | VALUE | PROPERTY | what)")
add("QUESTION", "find|determine|compute , FORM , VALUE", lambda form, value: (*ask(value), *form))
add("QUESTION", "~ASK (the value|values of)? LIST", lambda values: ask(Node("tuple", values)))
add("QUESTION", "~ASK VALUE and !TERM VALUE", lambda *values: ask(Node("tuple", values)))
add("QUESTION", "~SOLVE for !LETTER VALUE", lambda value: ask(value) if value.op == "call" else None)
add("QUESTION", "~ASK all (such | possible)? LETTER", lambda x: ask(call("values", x)))


@phrase("QUESTION", "~ASK the? KIND NAMES AFTERS?")
def _several(kind: Nodes, names: Nodes, after: Nodes | None) -> Nodes | None:
    found = names[1:] and pairs((), kind, Node("tuple", names), None, after)
    return ask(provided(Node("tuple", names), found.args[1:])) if found else None


add("QUESTION", "~ASK (all (of? the)? | the set of all? | the !(!PLURAL)) ONE_OF", ask)
add(
    "QUESTION",
    "~ASK (the ordered? pair|triple|quadruple (of KIND)?) TUPLE (of KIND)? AFTERS?",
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
add(
    "QUESTION",
    "(simplify|reduce) (and rationalize the denominator (of)?)? :? VALUE",
    lambda value: ask(value, "simplify"),
)
add("QUESTION", "rationalize the denominator (of|in)? :? VALUE", lambda value: ask(value, "simplify"))
add(
    "QUESTION",
    "(expand (and simplify)? | multiply out | simplify and expand) :? VALUE",
    lambda value: ask(value, "expand"),
)
add("FULLY", "completely|fully | as much|far as possible | into irreducible factors|polynomials")
add("FULLY", "over the (integers | rationals | rational numbers) | with integer|rational coefficients")
add("FACTORED", "(the following? (expression | ~TYPE | trinomial | binomial)? ~FULLY*)? :? EXPR")


@phrase(
    "QUESTION",
    "(completely|fully)? factor|factorize|factorise ~FULLY* :? (FACTORED | VALUE) ~FULLY*",
    "~ASK the complete? factorisation|factorization of FACTORED ~FULLY*",
    "express|write FACTORED as a product of irreducible factors|polynomials ~FULLY*",
)
def _factor(value: Node) -> Nodes:
    return ask(value, "factor")


add("QUESTION", "(express|write|convert|rewrite|round|change) VALUE FORM", lambda value, form: (*ask(value), *form))
add("QUESTION", "(prove|show) that CLAUSES", lambda said: ask(conjunction(said), "show"))
add(
    "QUESTION",
    "(prove|show) that ,? if CLAUSES ,? then CLAUSES",
    lambda given, said: (*given, *ask(conjunction(said), "show")),
)


@phrase("QUESTION", "~SOLVE DOMAIN? :? (simultaneous? equations)? SAID (,? DOMAIN)?")
def _solve_system(before: Nodes | None, said: Nodes, after: Nodes | None) -> Nodes | None:
    letters = [name(text) for text in sorted(frozenset().union(*map(free_names, said)) - {"i"})]
    if len(letters) < 2 or len(conjuncts(conjunction(said))) < 2:
        return None
    each = [part for x in letters for part in about((*(before or ()), *(after or ())), x)]
    return ask(provided(call("values", Node("tuple", tuple(letters))), (*said, *each)))


add("HOLDS", "(is it true that | do we have | does) CLAUSES | is|are RELATIONS true? | will RELATIONS")
add("HOLDS", "is|will SAID (be? true|satisfied | hold)")
add("HOLDS", "is VALUE (undefined | not defined)", lambda value: (make("not", call("defined", value)),))
add("HOLDS", "is|will|are VALUE be? PROPERTIES", lambda value, said: about(said, value))
add("HOLDS", "is|will|does VALUE (equal | be? equal to) VALUE", lambda left, right: (equal(left, right),))
add(
    "SATISFY",
    "will? satisfy|satisfies|solve|solves CLAUSES | will? make|makes SAID true",
)
add("SATISFY", "VERBS")
add("SATISFY", "is|are (a solution | solutions) to|of SAID")
add("SATISFY", "(are there | exist) AFTERS?", lambda after: after or ())
add("SATISFY", "(have|has the property that | are such that) CLAUSES")
add(
    "QUESTION",
    "for what|which ADJECTIVE* values of LETTER AFTER? ,? HOLDS",
    lambda kind, x, after, said: ask(values_of(kind, x, after, *said)),
)
add(
    "QUESTION",
    "for what|which ADJECTIVE* value of LETTER AFTER? ,? HOLDS",
    lambda kind, x, after, said: _which(values_of(kind, x, after, *said)),
)
add(
    "QUESTION",
    "what|which ADJECTIVE* value of LETTER SATISFY",
    lambda kind, x, said: _which(values_of(kind, x, said)),
)
add("QUESTION", "what|which ADJECTIVE* values of LETTER SATISFY", lambda kind, x, said: ask(values_of(kind, x, said)))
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
    "how many KIND RANGED SATISFY",
    lambda kind, ranged, said: _counted(group(kind, ranged[0], said, *ranged[1:])),
)
add(
    "QUESTION",
    "how many KIND are there TRAIT AFTERS?",
    lambda kind, trait, after: _counted(group(kind, None, trait, *(after or ()))),
)
add(
    "QUESTION",
    "how many of MANY VERBS",
    lambda many, said: (
        _counted(set_of((make("in", IT, many), *said))) if many.op not in ("where_", "solutions") else None
    ),
)
add(
    "QUESTION",
    "for how many KIND LETTER? AFTERS? ,? HOLDS",
    lambda kind, x, after, said: _counted(group(kind, x, after, *said)),
)
add(
    "QUESTION",
    "for how many ADJECTIVE* values of LETTER AFTERS? ,? HOLDS",
    lambda kind, x, after, said: _counted(values_of(kind, x, after, *said)),
)
add(
    "QUESTION",
    "how many ADJECTIVE* values of LETTER AFTERS? SATISFY",
    lambda kind, x, after, said: _counted(values_of(kind, x, after, *said)),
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
add(
    "QUESTION",
    "how many OWNED does VALUE have",
    lambda kind, value: (
        _counted(set_of(p for p in kind if p.op != "distinct").replace({OWNER: value})) if len(kind) > 1 else None
    ),
)
add("QUESTION", "how many factors does VALUE have", lambda value: _counted(call("divisors", value)))
add(
    "QUESTION", "how many digits (does VALUE have | are there? in VALUE)", lambda value: _counted(call("digits", value))
)
add(
    "QUESTION",
    "how many digits are there? in the base NUMBER representation of VALUE",
    lambda base, value: _counted(call("digits", value, number(base))),
)
add(
    "QUESTION",
    "how many (zeros|zeroes are there? at the end of VALUE | zeros|zeroes does VALUE end with|in | trailing zeros"
    "|zeroes does VALUE have)",
    lambda value: ask(call("valuation", value, number(10))),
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
add(
    "QUESTION",
    "when VALUE is divided by VALUE ,? what is the remainder",
    lambda value, m: ask(Node("whole", (call("mod", value, m), value, m))) if m.op == "number" else None,
)

# The form of the answer. An exact value meets most.
define(
    "FORM",
    dict.fromkeys(
        [
            "(as|to) (a|an) (simplified|reduced)? (common|improper|single|simple)? fraction (in (lowest|simplest"
            "|reduced) terms|form)?",
            "(as|to) (a|an) (integer | whole number | exact value | decimal | mixed number | single number |"
            " complex number)",
            "in|to (simplest|simplified|reduced|exact|closed|decimal|fractional|rectangular|standard) (radical"
            "|fractional)? form | in|to lowest|simplest terms",
            "(in|using) interval notation | as an interval | in radians | exactly | completely | as much as possible",
            "as (a|an) ordered pair|triple TUPLE? | as a list ,? separated by commas",
            "as a simplified? polynomial (with (the degrees of)? the? terms in (order by)? decreasing"
            "|descending order|degree)?",
            "(in|to | as a) base 10|ten (integer|number)? | with a rational denominator | in terms of PI",
        ],
        (),
    ),
)
add("PI", "FORMULA", lambda node: () if node == name("pi") else None)
add(
    "FORM",
    "in the form EXPR (,? where NAMES are real? numbers|constants|integers)?",
    lambda form, _: () if _is_standard(form) else None,
)
add("FORM", "(in terms of | as an expression of|in) NAMES", lambda names: (Node("letters", names),))
add("FORM", "in degrees", lambda: (Node("degrees"),))
add("FORM", "as a percent|percentage", lambda: _form(make("mul", number(100), IT)))
add("BASE", "base NUMBER")
add("BASE", "binary", lambda: 2)
add(
    "FORM",
    "(in|to|into | as a) BASE (number|integer|numeral)?",
    lambda base: _form(call("digits", IT, number(base))) if base != 10 else None,
)
add(
    "VALUE",
    "the BASE representation|equivalent of VALUE",
    lambda base, value: call("digits", value, number(base)) if base != 10 else value,
)
define(
    "PLACES",
    {
        "integer | whole number": ZERO,
        "tenth|tenths": ONE,
        "hundredth|hundredths": TWO,
        "thousandth|thousandths": number(3),
    },
)
add("ROUNDED", "to the nearest PLACES")
add("ROUNDED", "to NUMBER decimal place|places", number)
add("FORM", "(as a decimal)? (rounded|correct)? ROUNDED", lambda places: _form(call("round", IT, places)))
add(
    "FORM",
    "as a residue (modulo TERM | between TERM and TERM ~INCLUSIVE? | from TERM to TERM ~INCLUSIVE?)",
    lambda first, second: () if second is None or first == ZERO else None,
)


def _is_standard(form: Node) -> bool:
    """a + bi and ax² + bx + c are how an answer is written anyway."""
    terms = form.args if form.op == "add" else ()
    return (
        bool(terms)
        and all(part.op in ("add", "mul", "pow", "name", "number") for part in form.walk())
        and all(
            term.op != "pow"
            and all(factor.op != "add" and (factor.op != "pow" or factor.args[0].op == "name") for factor in term.args)
            for term in terms
        )
    )


add(
    "REMARK",
    "(express|give|write|enter|leave|state|round|put|provide) (your|the) final? answer|result|solution|solutions"
    " FORM (,? FORM)?",
    lambda first, second: (*first, *(second or ())),
)
add("REMARK", "your answer should|must|will be (of|in the form EXPR)", lambda form: () if _is_standard(form) else None)
add(
    "REMARK",
    "(enter|list|give) (all? the | all | them | your)? possible? (solutions|values|answers|roots)? ,?"
    " separated by commas",
)
add("REMARK", "simplify your answer (as much as possible)? | show your work | justify your answer")
add("REMARK", "give an answer between ZERO_ and TERM ~INCLUSIVE?", lambda *_: ())
add("ZERO_", "NUMBER", lambda value: () if value == 0 else None)
add("REMARK", "(note :?)? (as usual ,?)? (where|here|recall|note)? that? ,? NOTATION")
add(
    "NOTATION",
    "RELATION",
    lambda node: (
        ()
        if node in (equal(make("pow", name("i"), TWO), number(-1)), equal(name("i"), call("sqrt", number(-1))))
        else None
    ),
)
add(
    "NOTATION",
    "FLOOR (denotes|is|represents) the greatest|largest integer (that is)? (less than or equal to | not exceeding "
    "| not greater than) ~LETTER",
)
add("FLOOR", "FORMULA", lambda node: () if node.text == "floor" and node.args[0].op == "name" else None)
add("ASIDE", r"REMARK | \( REMARK .? \) | \( ~SUPPOSE CLAUSES . \)")
add("TAIL", r",? FORM | ,? \( FORM \) | ,? ASIDE")
add("TAIL", ",? (if|when|where|with | evaluated when|at | given|assuming|provided|knowing that?) CLAUSES | ; RELATIONS")
add("TAIL", r"\( (if|where|with|for | given|assuming that?)? CLAUSES .? \)")
add("TAIL", ",? (for|at) RELATIONS")
add(
    "TAIL",
    ",? (over|for) (all)? DECLARED (,? (~SUCH_THAT | with) CLAUSES)?",
    lambda names, said: (*names, *(said or ())),
)
add(
    "TAIL",
    ",? (over|for) all? ADJECTIVE+ (values of)? NAMES",
    lambda kind, names: tuple(p for x in names for p in about(kind, x)),
)
add("TAIL", ",? (subject to | under the condition|constraint that?) CLAUSES")
add("TAIL", "(on|in|over) the interval SET", lambda region: (Node("interval", (region,)),))
add("TAIL", "(on|in|over) the interval|range|region RELATIONS")
add("TAIL", ",? (over|for|among) all? KIND RANGED", lambda kind, ranged: (*about(kind, ranged[0]), *ranged[1:]))
add(
    "TAIL",
    ",? as LETTER (runs|ranges|varies through|over) (all (of? the)? | the)? KIND AFTERS?",
    lambda x, kind, after: declared((x,), (*kind, *(after or ()))),
)
add("NOTATION", "(all | the)? (angle|angles) is|are (measured|given)? in radians")
add("ASKING", "(GIVEN ,? then? ,?)? QUESTION TAIL*", lambda given, question, tails: (*(given or ()), *question, *tails))
add("ASKING", "(for|given) DECLARED ,? QUESTION TAIL*", lambda names, question, tails: (*names, *question, *tails))
add("ASKING", "without using? a calculator ,? QUESTION TAIL*", lambda question, tails: (*question, *tails))
add("SENTENCE", "(GIVEN | then? ,? ASKING | ASIDE) (. | ,? !(if|when|for|otherwise))")
add("PROBLEM", "SENTENCE+")
