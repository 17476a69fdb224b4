"""Phrases that name an equation, its solutions, or a number made from them."""

from got_tasks.maths.english.equations.degrees import is_rational_in
from got_tasks.maths.english.equations.mentions import MEMBER, UNSTATED, Mention, Source, over
from got_tasks.maths.english.equations.sets import equation_of
from got_tasks.prose import IT, Lexicon, about
from got_tasks.prose.trees import ONE, TWO, ZERO, Nodes, free_variables, is_statement, make, member, minus
from got_tools.notation import SETS, Node, call, conjuncts, is_call, name, number

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

Mentions = tuple[Mention, ...]

# Equations

define("DEGREE", {"linear": 1, "quadratic": 2, "cubic": 3, "quartic|biquadratic": 4, "quintic": 5, "sextic": 6})
add("DEGREE", "SMALL_ORDINAL degree")
add("DEGREE", "degree NUMBER")
define("TYPE", {"(polynomial | algebraic | rational | radical)? equation | polynomial function? | function": 0})
add("TYPE", "DEGREE (polynomial? equation | polynomial | function | expression)?")
add("WITH_RESPECT", "(in | for | with respect to | about) (the? variable|unknown)? NAME")
add("COEFFICIENTS", ",? with ADJECTIVE+ coefficients")
add("SOURCE_FORMULA", "FORMULA", lambda node: node if node.op == "=" or not is_statement(node) else None)


@phrase(
    "STATED",
    "the|a|an|this? following|given? TYPE WITH_RESPECT? below? ,|:? SOURCE_FORMULA (in NAME)? COEFFICIENTS?",
)
def _stated(degree: int, before: Node | None, formula: Node, after: Node | None, kinds: Nodes | None) -> Source | None:
    return None if before and after else Source(formula, before or after or UNSTATED, degree or None, kinds or ())


@phrase("STATED", "the DEGREE? function RELATION")
def _graphed(degree: int | None, relation: Node) -> Source | None:
    """The zeros of "the function y = ..." are those of the right side."""
    is_graph = relation.op == "=" and relation.args[0] == name("y") and free_variables(relation.args[1]) == [name("x")]
    return Source(relation.args[1], degree=degree) if is_graph else None


add("STATED", "(the following :? | :)? SOURCE_FORMULA", Source)
add("SOURCE", "STATED")
add("SOURCE", "the|this|that (given | above | same)? TYPE", lambda degree: Source(degree=degree or None))
define("SOURCE", {"it": Source()})

# Solutions

_IMAGINARY = (make("=", call("re", IT), ZERO), make("!=", IT, ZERO))
define("ADJECTIVE", {"pure|purely imaginary": _IMAGINARY})
define("ADJECTIVE", {"imaginary": (make("not", member(IT, "reals")),)})
define("PART_OF", {"real part|parts": call("re", IT), "imaginary part|parts": call("im", IT)})
define("PART_OF", {"absolute value|values | modulus|moduli|magnitude": call("abs", IT)})
add("HAVING", "a|an? ADJECTIVE PART_OF", about)
add("HAVING", "a|an? PART_OF COMPLEMENT", lambda part, conditions: about(conditions, part))
add("HAVING", "a|an? PART_OF of? EXPR", lambda part, value: (make("=", part, value),))
add("PREDICATE", "has|have HAVING")
add("PREDICATE", "lie|lies QUALITY")
define("PLACE", {"on": "=", "strictly? inside": "<", "strictly? outside": ">"})
add("QUALITY", "PLACE the unit circle", lambda relation: (make(relation, call("abs", IT), ONE),))


@phrase("QUALITY", "in|on|within (the open|closed? interval)? FORMULA")
def _in_interval(interval: Node) -> Nodes | None:
    """An open one is a pair, and any other a set."""
    if interval.op == "tuple" and len(interval.args) == 2:
        return _bounded(">", interval.args[0], "<", interval.args[1])
    if interval.op != "where" or interval.args[0].op != "in":
        return None
    return tuple(test.replace({interval.args[0].args[0]: IT}) for part in interval.args for test in conjuncts(part))


@phrase("QUALITY", "COMPARISON EXPR and|but COMPARISON EXPR")
def _bounded(first: str, low: Node, second: str, high: Node) -> Nodes:
    return make(first, IT, low), make(second, IT, high)


@phrase("DOMAIN", "in|over|on|among|within the? (set|field|domain of all? the?)? KIND")
def _domain(conditions: Nodes) -> Nodes | None:
    return conditions or None


add("DOMAIN", "in|over FORMULA", lambda n: (member(IT, n.text),) if n.op == "name" and n.text in SETS else None)

_PLAIN = Mention(frozenset())
for _noun, _words in {"root": "root|zero", "solution": "solution"}.items():
    define("HEAD", {_words: _PLAIN.marked(_noun)})
for _noun, _words in {"root": "roots|zeros|zeroes", "solution": "solutions | solution set"}.items():
    define("HEAD", {_words: _PLAIN.marked(_noun, "plural")})

# A modifier is a mention with nothing but what the word adds.
add("MODIFIER", "ADJECTIVE number?", _PLAIN.narrowed)
add("MODIFIER", r"\( ADJECTIVE \)", _PLAIN.narrowed)
define("MODIFIER", {"distinct|different|unequal": _PLAIN.marked("distinct"), "other|remaining": _PLAIN.marked("other")})
define("MODIFIER", {r"exact | \( possibly complex \) | real and|or complex|nonreal|imaginary": _PLAIN})
define("MODIFIER", {r"\( not necessarily real \)": _PLAIN, "possible": _PLAIN.marked("possible")})
define("MODIFIER", {r"\( not necessarily distinct \)": _PLAIN.marked("repeated")})
add("MODIFIER", "NUMBER", lambda count: _PLAIN._replace(how_many=count) if count > 0 else None)
define("DETERMINER", {"the|its": _PLAIN.marked("definite"), "a|an": _PLAIN})
define("DETERMINER", {"the|its unique|only|sole|single": _PLAIN.marked("definite", "distinct")})
define("DETERMINER", {"all (of? the|its the?)? | the the | every|each": _PLAIN.marked("definite", "plural")})
define("DETERMINER", {"both (of? the)?": _PLAIN.marked("definite")._replace(how_many=2)})
define("DETERMINER", {"(all of?)? these|those": _PLAIN.marked("definite", "those")})
define("DETERMINER", {"this|that": _PLAIN.marked("definite", "those")})

define("REMARK", {"(counted | listed)? with multiplicity|multiplicities": _PLAIN.marked("repeated")})
define("REMARK", {"counting|including multiplicity|multiplicities": _PLAIN.marked("repeated")})
define("REMARK", {"(both | including)? real and|or complex|nonreal|imaginary | if any": _PLAIN})
define("REMARK", {"including (complex | nonreal) ones|roots|solutions": _PLAIN})
add("ASIDE", r"\( REMARK \) | , REMARK ,? | REMARK")
add("TAIL", "ASIDE")
add("TAIL", "that|which PREDICATE | with|having HAVING | whose HAVE | QUALITY | DOMAIN", _PLAIN.narrowed)
add("HAVE", "PART_OF PREDICATE", lambda part, conditions: about(conditions, part))
add("TAIL", "(with respect to | in | for) NAME", lambda variable: _PLAIN._replace(variable=variable))


def merged(*parts: Mention | None) -> Mention | None:
    """None if two of the parts give the same detail."""
    whole = _PLAIN
    for part in filter(None, parts):
        if (whole.how_many and part.how_many) or UNSTATED not in (whole.variable, part.variable):
            return None
        whole = Mention(
            whole.marks | part.marks,
            whole.conditions + part.conditions,
            part.source if whole.source == Source() else whole.source,
            part.variable if whole.variable == UNSTATED else whole.variable,
            whole.clauses + part.clauses,
            whole.how_many or part.how_many,
        )
    if {"possible", "root"} <= whole.marks and whole.conditions:
        return None  # The "possible rational roots" are the candidates that a theorem leaves.
    return whole._replace(marks=whole.marks - {"possible"})


@phrase("NOUN_GROUP", "(MODIFIER ,?)* HEAD TAIL*")
def _noun_group(modifiers: Mentions, head: Mention, tails: Mentions) -> Mention | None:
    return merged(*modifiers, head, *tails)


@phrase("BARE_SOLUTIONS", "NOUN_GROUP (NAME DOMAIN?)? of|to|for|satisfying SOURCE TAIL*")
def _of_source(
    group: Mention, variable: Node | None, domain: Nodes | None, source: Source, tails: Mentions
) -> Mention | None:
    return merged(group, _PLAIN._replace(source=source, variable=variable or UNSTATED).narrowed(domain or ()), *tails)


add("SOURCES", "(the equations|polynomials|quadratics|cubics)? SOURCE_FORMULA and SOURCE_FORMULA", lambda *pair: pair)


@phrase("BARE_SOLUTIONS", "MODIFIER* common NOUN_GROUP of|to SOURCES")
def common(modifiers: Mentions, group: Mention, formulas: Nodes) -> Mention | None:
    x = name("x")
    if not all(x in free_variables(formula) and is_rational_in(formula, x) for formula in formulas):
        return None
    shared = equation_of(formulas[1]).replace({x: MEMBER})
    return merged(*modifiers, group.marked("distinct").narrowed((shared,))._replace(source=Source(formulas[0], x)))


add("BARE_SOLUTIONS", "NOUN_GROUP")
add(
    "BARE_SOLUTIONS", "NOUN_GROUP NAME CONSTRAINT", lambda group, x, rest: _of_clauses(group._replace(variable=x), rest)
)


def _of_clauses(mention: Mention, clauses: Nodes) -> Mention | None:
    """ "The solutions x such that ..." have the one equation among the clauses as their source."""
    equation, *tests = sorted(clauses, key=lambda clause: clause.op != "=")
    if equation.op != "=" or any(test.op in ("=", "said") for test in tests):
        return None
    return mention._replace(source=Source(equation)).narrowed(tuple(tests))


# Values of a letter

define("VALUE_HEAD", {"value": _PLAIN.marked("value"), "values": _PLAIN.marked("value", "plural")})
add("CLAUSES", "CLAUSE (,? and CLAUSE)*", lambda first, more: first + more)
add("SATISFIED", "(the following? TYPE? :?)? RELATION", lambda degree, relation: None if degree else (relation,))
add("SATISFIED", "(the | both)? following? equations|system (of equations)? :? RELATIONS")
add("RELATIONS", "RELATION ((, and? | and) RELATION)*", lambda first, more: (first, *more))
add("CONSTRAINT", "(such|so that | for which | with the property that) :? CLAUSES")
add("CONSTRAINT", "(satisfying | solving | with | that|which satisfy|satisfies|solve|solves) :? SATISFIED")
add("CONSTRAINT", "(that|which satisfy|satisfies | satisfying) the conditions? that? :? CLAUSES")
add("CONSTRAINT", "that|which make|makes SATISFIED true")


@phrase("LETTER", "NAME")
def _letter(variable: Node) -> Mention:
    return _PLAIN._replace(variable=variable)


@phrase("LETTER", "RELATION")
def _bounded_letter(relation: Node) -> Mention | None:
    """As in "all x > 0" and "all 0 < x < 1"."""
    tests = conjuncts(relation)
    x = tests[-1].args[0]
    if len(tests) > 2 or x.op != "name" or any(test.op in ("=", "or", "not") or x not in test.args for test in tests):
        return None
    return _letter(x).narrowed(tuple(test.replace({x: MEMBER}) for test in tests))


@phrase("VALUE_GROUP", "MODIFIER* VALUE_HEAD of|for (the variable)? LETTER|VALUED TAIL*")
def _values_of(modifiers: Mentions, head: Mention, letter: Mention, tails: Mentions = ()) -> Mention | None:
    return merged(*modifiers, head, letter, *tails)


add("VALUED", "EXPR", _letter)


def _kind(conditions: Nodes, *marks: str) -> Mention:
    return _PLAIN.marked("value", *marks).narrowed(conditions)


define("NUMBERS", {"number|constant|parameter": _kind(()), "numbers|constants": _kind((), "plural")})
define("NUMBERS", {"integer": _kind((member(IT, "integers"),)), "integers": _kind((member(IT, "integers"),), "plural")})
define("NUMBERS", {"reals": _kind((member(IT, "reals"),), "plural")})
define("NUMBERS", {"ordered? pairs|triples": _kind((), "plural")})


add("VALUE_GROUP", "MODIFIER* NUMBERS LETTER|TUPLE TAIL*", _values_of)


add(
    "VALUE_GROUP",
    "MODIFIER* VALUE_HEAD of the KIND LETTER",
    lambda m, head, kind, x: merged(*m, head.narrowed(kind), x),
)
add("TUPLE", "EXPR", lambda node: _letter(node) if node.op == "tuple" else None)
add("TAIL", "of KIND", _PLAIN.narrowed)


@phrase("BARE_SOLUTIONS", "VALUE_GROUP (,? CONSTRAINT)?")
def _constrained(group: Mention, clauses: Nodes | None) -> Mention:
    return group._replace(clauses=clauses or ())


add("BARE_SOLUTIONS", "CONSTRAINED_LETTER")


@phrase("CONSTRAINED_LETTER", "MODIFIER* LETTER CONSTRAINT")
def _constrained_letter(modifiers: Mentions, letter: Mention, clauses: Nodes) -> Mention | None:
    return merged(*modifiers, _kind(())._replace(clauses=clauses), letter)


@phrase("BARE_SOLUTIONS", "MODIFIER* (NUMBERS | VALUE_HEAD) CONSTRAINT")
def _unnamed(modifiers: Mentions, head: Mention, clauses: Nodes) -> Mention | None:
    """ "The real number that satisfies ..." is the only letter there."""
    letters = free_variables(*clauses)
    return _values_of(modifiers, head._replace(clauses=clauses), _letter(letters[0])) if len(letters) == 1 else None


@phrase("BARE_SOLUTIONS", "MODIFIER* NUMBERS that|which is|are a|an? NOUN_GROUP of|to SOURCE")
def _that_solve(modifiers: Mentions, kind: Mention, group: Mention, source: Source) -> Mention | None:
    """ "The integers that are roots of ..." are numbers, so each counts once."""
    mention = merged(*modifiers, kind._replace(marks=kind.marks - {"value"}), group._replace(source=source))
    return mention.marked("distinct") if mention and ("plural" in kind.marks) == ("plural" in group.marks) else None


add("SOLUTIONS", "DETERMINER? BARE_SOLUTIONS", merged)


@phrase("PLURAL", "SOLUTIONS")
def _plural(mention: Mention) -> Mention | None:
    """ "Two roots", without "the", does not say which."""
    return mention if "plural" in mention.marks and ("definite" in mention.marks or not mention.how_many) else None


_THOSE = _PLAIN.marked("those", "definite", "plural")
add("PLURAL", "(those | the ones) TAIL+", lambda tails: merged(_THOSE, *tails))
define("PLURAL", {"them|they": _THOSE, "(all | these|those) such? values|numbers": _THOSE.marked("value")})

# Numbers made from solutions

define("EACH", {"squares": make("pow", IT, TWO), "cubes": make("pow", IT, number(3))})
define("EACH", {"reciprocals|inverses": make("div", ONE, IT), "square roots": call("sqrt", IT)})
add("EACH", "ORDINAL powers", lambda exponent: make("pow", IT, exponent))
add("EACH", "PART_OF")
define("TOTAL", {"sum": "sum", "product": "product", "average | arithmetic? mean": "mean"})
define("EXTREME", {"least|smallest|smaller|lesser|minimum|lowest": "least"})
define("EXTREME", {"greatest|largest|larger|greater|maximum|biggest|bigger|highest": "greatest"})


@phrase("VALUE", "the? TOTAL of (the? EACH of)* PLURAL")
def _total(kind: str, steps: Nodes, mention: Mention) -> Node:
    if kind != "product" and steps and is_call(steps[0], "re", "im"):
        return steps[0].replace({IT: _total(kind, steps[1:], mention)})  # So that Vieta's formulas apply.
    term = IT
    for step in reversed(steps):
        term = step.replace({IT: term})
    if kind == "mean":
        return make("div", over("sum", mention, term), over("size", mention))
    return over(kind, mention, term)


define("NOUN", {"parameter|parameters": ()})
add(
    "VALUE", "the|its SMALL_ORDINAL NOUN_GROUP", lambda n, m: over("the", m.marked("other", f"#{n}")) if n > 1 else None
)
define("VALUE", {"it": over("the", _THOSE._replace(how_many=1))})
define("VALUE", {"the other one?": over("the", _PLAIN.marked("root", "definite", "other"))})
add("VALUE", "their TOTAL", lambda kind: _total(kind, (), _THOSE))
add("VALUE", "the TOTAL of their EACH", lambda kind, term: _total(kind, (term,), _THOSE))
add("VALUE", "the? total? number of PLURAL", lambda mention: over("count", mention))
add("VALUE", "the number of CONSTRAINED_LETTER", lambda mention: over("count", mention))
add("VALUE", "the|its EXTREME BARE_SOLUTIONS", lambda kind, m: None if "plural" in m.marks else over(kind, m))
add("VALUE", "the EXTREME (one? of|among) PLURAL", over)
add("VALUE", "the EXTREME possible? PART_OF of|among PLURAL", lambda kind, part, mention: over(kind, mention, part))
add("VALUE", "the EXTREME possible? PART_OF of a|any BARE_SOLUTIONS", lambda kind, part, m: over(kind, m, part))
add("VALUE", "the EXTREME one?", lambda kind: over(kind, _THOSE))
add("VALUE", "the EXTREME of the NUMBER", lambda kind, count: over(kind, _THOSE._replace(how_many=count)))
add("EXTREMES", "the EXTREME and the? EXTREME BARE_SOLUTIONS", lambda one, other, m: (over(one, m), over(other, m)))
add("GROUP", "EXTREMES")


@phrase("VALUE", "the sum of the (products of PLURAL taken two at a time | pairwise products of PLURAL)")
def _pairwise(mention: Mention) -> Node:
    squares = over("sum", mention, make("pow", IT, TWO))
    return make("div", minus(make("pow", over("sum", mention), TWO), squares), TWO)


@phrase(
    "VALUE",
    "the (positive|absolute|nonnegative | absolute value of the) difference between|of PLURAL",
    "the distance between PLURAL",
)
def _spread(mention: Mention) -> Node | None:
    return over("distance", mention._replace(how_many=2)) if mention.how_many in (None, 2) else None


add("VALUE", "their positive|absolute difference", lambda: _spread(_THOSE))


@phrase("VALUE", "the difference between|of EXTREMES")
def _range(extremes: Nodes) -> Node | None:
    return minus(*extremes) if [extreme.text for extreme in extremes] == ["greatest", "least"] else None


@phrase("VALUE", "SOLUTIONS")
def _the_one(mention: Mention) -> Node | None:
    """ "The value of x", with no more said, is a shared phrase."""
    if mention.marks == {"value", "definite"} and not mention.conditions and not mention.clauses:
        return None
    return over("the", mention) if "definite" in mention.marks and "plural" not in mention.marks else None
