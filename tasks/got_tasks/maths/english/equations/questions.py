"""Questions, remarks on the form of the answer, and how sentences join into a problem."""

from got_tasks.maths.english.equations.clauses import are, has, is_factor
from got_tasks.maths.english.equations.mentions import MEMBER, Mention, Source, mention_of, over, said
from got_tasks.maths.english.equations.nouns import merged
from got_tasks.prose import Lexicon
from got_tasks.prose.phrases.properties import mutually, of_each
from got_tasks.prose.trees import Nodes, free_variables, make
from got_tools.notation import Node

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

_SOLUTIONS = Mention(frozenset({"solution", "plural", "definite"}))
_VALUES = Mention(frozenset({"value", "plural", "definite"}))


def _find(value: Node) -> Nodes:
    return (Node("command", (value,), "find"),)


add("SOLVE", "please? solve ~METHOD?")
add("ASK", "list|enter|state|identify|express | find|determine|compute , with proof ,")
add("ASK", "find|determine|compute , FORM ,", lambda rounding: None if rounding else ())
add("QUESTION", "ASK :|,? VALUE", lambda _, value: _find(value))
add("QUESTION", "ASK VALUES", lambda _, values: _find(make("tuple", *values)))
add("QUESTION", "ASK the values of VALUES", lambda _, values: _find(make("tuple", *values)))
add("QUESTION", "ASK all such? NAME !CONSTRAINT", lambda _, x: _find(over("all", _VALUES._replace(variable=x))))
add("QUESTION", "ASK (the set of)? PLURAL", lambda _, mention: _find(over("all", mention)))
add("QUESTION", "VALUE (= | equals | is equal to) what? | VALUE is (what | :)?", _find)
add("QUESTION", "PLURAL is|are|= what|:?", lambda mention: _find(over("all", mention)))
add("QUESTION", "(ASK)? how many BARE_SOLUTIONS (are there | exist)?", lambda _, m: _find(over("count", m)))
add("QUESTION", "how many of SOLUTIONS PREDICATE", lambda m, conditions: _find(over("count", m.narrowed(conditions))))
add("QUESTION", "how many BARE_SOLUTIONS PREDICATE", lambda m, conditions: _find(over("count", m.narrowed(conditions))))


@phrase("QUESTION", "ASK the ordered? pair|triple|quadruple (of KIND)? EXPR (of KIND)?")
def _find_tuple(_: object, before: Nodes | None, letters: Node, after: Nodes | None) -> Nodes | None:
    kinds = of_each(letters.args, (*(before or ()), *(after or ())))
    return (*kinds, *_find(letters)) if letters.op == "tuple" else None


@phrase("QUESTION", "ASK the? KIND NAMES")
def _find_letters(_: object, kind: Nodes, letters: Nodes) -> Nodes | None:
    return _find_tuple((), kind, make("tuple", *letters), None) if len(letters) > 1 else None


@phrase("QUESTION", "how many NOUN_GROUP (does SOURCE have | has SOURCE | are there to|for|of SOURCE) TAIL*")
def _how_many(group: Mention, source: Source, tails: tuple[Mention, ...]) -> Nodes | None:
    mention = merged(group._replace(source=source), *tails)
    return mention and _find(over("count", mention))


add("QUESTION", "ASK how many NOUN_GROUP SOURCE has", lambda _, group, source: _how_many(group, source, ()))
add("QUESTION", "PLURAL have what sum", lambda mention: _find(over("sum", mention)))
add("QUESTION", "SOURCE has how many NOUN_GROUP", lambda source, group: _how_many(group, source, ()))
define("WHICH", {"what|which": "all", "how many": "count"})
add("INVERTED", "is|does|do|will (it true that)? SATISFIED (hold true? | true | satisfied)?")
add("INVERTED", "does|will SOURCE have HAS", has)
add("INVERTED", "is EXPR a factor of SOURCE", is_factor)
add("INVERTED", "is LIST SOLUTIONS", are)


@phrase(
    "QUESTION",
    "for WHICH VALUE_GROUP ,? INVERTED",
    "WHICH VALUE_GROUP (will? satisfy|satisfies|solve|solves) SATISFIED",
)
@phrase("QUESTION", "WHICH VALUE_GROUP will? make|makes SATISFIED true", "WHICH VALUE_GROUP are there CONSTRAINT")
def _which(kind: str, group: Mention, clauses: Nodes) -> Nodes:
    return _find(over(kind, group._replace(clauses=clauses)))


@phrase("QUESTION", "WHICH VALUE_GROUP satisfy|satisfies SATISFIED and PREDICATE")
def _which_also(kind: str, group: Mention, clauses: Nodes, conditions: Nodes) -> Nodes:
    return _which(kind, group.narrowed(conditions), clauses)


@phrase("QUESTION", "ASK (the value of)? NAME in|from SATISFIED")
def _find_in(_: object, variable: Node, relations: Nodes) -> Nodes:
    return (*relations, *_find(variable))


add("HOW", ",? DOMAIN ,?", Mention(frozenset()).narrowed)
add("HOW", ",? for NAME (in | :)?", lambda x: Mention(frozenset(), variable=x))
add(
    "HOW",
    "for all|the? ADJECTIVE+ (number|numbers | value|values of)? NAME (in | :)?",
    lambda c, x: Mention(frozenset(), variable=x).narrowed(c),
)


@phrase("QUESTION", "SOLVE HOW* ,|.? SOURCE HOW*")
def _solve(_: object, before: tuple[Mention, ...], source: Source, after: tuple[Mention, ...]) -> Nodes | None:
    mention = merged(_SOLUTIONS._replace(source=source), *before, *after)
    is_equation = source.formula.op in ("=", "unstated", "add")
    return _find(over("all", mention)) if mention and is_equation else None


@phrase("QUESTION", "SOLVE the following? TYPE HOW+ :|.? SOURCE_FORMULA")
def _solve_below(_: object, degree: int, how: tuple[Mention, ...], formula: Node) -> Nodes | None:
    return _solve((), how, Source(formula, degree=degree or None), ())


add("IN_ANSWER", "in your|the answer ,?")
add("IN_ANSWER", "if (there is|are | it has | the equation has) (more than one | several) ~HEAD ,? then? ~IN_ANSWER?")


@phrase("QUESTION", "SOLVE SOURCE . IN_ANSWER (indicate | write down? | give | specify | enter) VALUE")
def _solve_and_report(_: object, source: Source, __: object, value: Node) -> Nodes | None:
    """Whichever is asked for, it is the solution itself if there is only one."""
    if value.op != "over" or value.text not in ("least", "greatest", "sum", "product") or value.args[1] != MEMBER:
        return None
    asked = mention_of(value.args[0])
    is_plain = asked == Mention(asked.marks) and asked.marks <= {"root", "solution", "plural", "definite", "those"}
    return _find(over(value.text, _SOLUTIONS._replace(source=source))) if is_plain else None


@phrase("QUESTION", "SOLVE HOW+")
def _solve_it(_: object, how: tuple[Mention, ...]) -> Nodes | None:
    return _solve((), how, Source(), ())


add("QUESTION", "SOLVE for VALUE", lambda _, value: _find(value) if value.op == "over" else None)
add("QUESTION", "SOLVE for PLURAL", lambda _, mention: _find(over("all", mention)))


@phrase(
    "QUESTION",
    "SOLVE DOMAIN? (the following? (system (of equations)? | simultaneous? equations))? :? RELATIONS DOMAIN?",
)
def _solve_system(_: object, before: Nodes | None, relations: Nodes, after: Nodes | None) -> Nodes | None:
    mention = Mention(frozenset({"value", "plural"}), clauses=relations).narrowed((*(before or ()), *(after or ())))
    is_system = sum(relation.op == "=" for relation in relations) > 1 and len(free_variables(*relations)) > 1
    return _find(over("all", mention)) if is_system else None


add("FULLY", "completely|fully | as much|far as possible | into irreducible factors|polynomials")
add("FULLY", "over the integers|rationals | over the rational numbers | with integer|rational coefficients")
add(
    "FACTORED", "(the following? (expression | TYPE | trinomial | binomial)? FULLY*)? :? EXPR", lambda *parts: parts[-1]
)


@phrase(
    "QUESTION",
    "completely|fully? factor|factorise|factorize FULLY* FACTORED FULLY*",
    "ASK the complete? factorisation|factorization of FACTORED FULLY*",
    "express|write FACTORED as a product of irreducible factors|polynomials FULLY*",
)
def _factor(*parts: object) -> Nodes:
    return tuple(Node("command", (part,), "factor") for part in parts if isinstance(part, Node))


# The form of the answer. A restatement must agree with the question, which `assembly` checks.

add("COMMAS", ",? (separated by commas | as a comma separated list | in any order)")
add("COMMAS", ",? in increasing|ascending order")
add("FORMAT", "(list|enter|count them)? REMARK", lambda remark: (said("restated", remark),) if remark.marks else ())
add("FORMAT", "COMMAS")
add("FORMAT", "separate (multiple|your|the? answers|solutions|roots|values | them) with|by commas")
add("FORMAT", "(state | give | with | together with | along with) their multiplicities")
add("OCCURS", "occur|occurs more than once | is|are repeated")
add(
    "FORMAT",
    "if any|a root|roots OCCURS ,? then? enter|list them|it as many times as"
    " (they|it occur|occurs|appear|appears (as a? root|roots)? | its|their multiplicity)",
)
add(
    "SEVERAL",
    "if (there is|are | you find) (more than one | several | multiple) solution|solutions|value|values? ,? then?",
)
add("FORMAT", "SEVERAL list|enter (them all? | all of them | all the? solutions|values) COMMAS", lambda *_: ())
add("FORMAT", "enter|give|list|write|express your answer|answers (as a list (of numbers)?)? COMMAS+", lambda _: ())
add("FORMAT", "enter|list|give PLURAL COMMAS+", lambda mention, _: (said("restated", mention),))


@phrase("FORMAT", "enter|list all the? MODIFIER* VALUE_HEAD|NUMBERS ~COMMAS+")
def _listed(modifiers: tuple[Mention, ...], head: Mention) -> Nodes | None:
    mention = merged(*modifiers, head)
    return mention and (said("restated", mention),)


add(
    "FORMAT",
    "(express your answer)? (in terms of | as an expression of|in) NAMES",
    lambda names: (make("in terms", *names),),
)
add("FORM", "in simplest fractional form | as a mixed number | as a simplified|reduced common fraction")
add("FORM", "in radical form | using radicals")
add("METHOD", "by (factoring | factorising | completing the square) | by? using the quadratic formula")
add("FORMAT", "~METHOD | check your answer|answers|solution|solutions | check for extraneous solutions|roots")

# The whole

add(
    "LEAD",
    "let|suppose|assume|if|given|where|when|with|for that? | and that | it is known|given that | we know|have that?",
)
add("LEAD", "such|so that | for which | provided that? | knowing that | assuming that? | define")
add("OPENED", "LEAD :? CLAUSE", lambda _, statements: statements)
add("OPENED", "(for some|certain? | given | where) TYPED_NAMES")
add("OPENED", "with NAMES ADJECTIVE+", of_each)
add("OPENED", "with NAMES MUTUAL", lambda names, mutual: mutually(names, *mutual))
add("OPENED", "for some (value|values of | constant|constants)? NAMES", lambda _: ())
add("OPENED", "for ADJECTIVE+ NAMES", lambda kind, names: of_each(names, kind))
add(
    "OPENED",
    "consider|given the TYPE :? EXPR",
    lambda n, formula: (make("topic", Source(formula, degree=n or None).node()),),
)
add("OPENED", "consider|given the polynomials|functions RELATIONS")
add("OPENED", "consider STATED", lambda source: (make("topic", source.node()),))
add("OPENED", "then? QUESTION")
add("OPENED", "FORMAT", lambda forms: (make("format", *forms),))
add("OPENED", r"\( CLAUSE|OPENED .? \)")
add("PART", ",|.|;|:? and? OPENED | (,|.|;|: and? | and) CLAUSE | EXISTENCE")
add("PROBLEM", "PLURAL .?", lambda mention: _find(over("all", mention)))
add("PROBLEM", "OPENED|CLAUSE PART* .?", lambda first, rest: first + rest)
