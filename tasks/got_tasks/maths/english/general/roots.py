"""What a text says and asks of an equation's solutions. `claims.py` turns what is `said` into givens."""

from got_tasks.maths.english.general.clauses import declared
from got_tasks.maths.english.general.meanings import (
    MEMBER,
    REST,
    SUBJECT,
    Solutions,
    alike,
    ask,
    equal,
    over,
    provided,
    said,
)
from got_tasks.maths.english.general.solutions import ANY, common, merged, of_source, typed
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import IT, ONE, Nodes, about, make, minus
from got_tools.notation import ORDERINGS, Node, call, conjuncts, integer_value, is_call, number
from got_tools.notation.binders import free_names

LEXICON = Lexicon()
add, define, phrase, words = LEXICON.add, LEXICON.define, LEXICON.phrase, LEXICON.words

_ROOTS = ANY.marked("root", "plural", "definite")
_SOLVED = ANY.marked("solution", "plural", "definite", "solved")
Listed = tuple[Nodes, Nodes]  # The members, and what the way of writing them says.

add("ROOT", "(the number)? EXPR | DOTS")
add("ROOT", "RELATION", lambda node: node.args[1] if node.op == "=" and node.args[0].text in ("x", "z") else None)
add("ROOT_LIST", "ROOT (, ROOT)* (,? and ROOT)?", lambda first, more, last: ((first, *more, *filter(None, [last])), ()))
add("ROOT_LIST", "the? KIND NAMES", lambda kind, names: (names, declared(names, kind)))
words("ARE_CALLED", ",? (is|are|be|denote|denotes|represent|represents | is|are (given|denoted by | denoted|called))")


@phrase("ROOT_LIST", "RELATION")
def _ordered(chain: Node) -> Listed | None:
    links = conjuncts(chain)
    members = (links[0].args[0], *(link.args[-1] for link in links))
    is_chain = all(link.op in ORDERINGS for link in links) and all(each.op in ("name", "call") for each in members)
    return (members, links) if is_chain else None


@phrase("CLAUSE", "denote by ROOT_LIST ALL_ROOTS", "ROOT_LIST ~ARE_CALLED SOME_OF")
@phrase("HAS", "ROOT_LIST as (SOME_OF | (its|a|an)? HEADED)")
@phrase("HOLDS", "is ROOT_LIST ROOTS")
def _are(listed: Listed, roots: Solutions | None) -> Nodes | None:
    members, more = listed
    if roots is None or ("plural" in roots.marks) != (len(members) > 1) or "other" in roots.marks:
        return None
    if len(members) == 1 and "definite" in roots.marks:
        return None  # "The positive root" is a value.
    if any(one in test.walk() for one in members if one.op == "name" for test in roots.conditions):
        return None  # In "z is a root with z != 1", that is a statement of its own.
    return (said("are", roots, *members), *more)


@phrase("CLAUSE", "(ROOTS | SOME_OF) ~ARE_CALLED :? ROOT_LIST (,? in some order)?")
@phrase("CLAUSE", "denote ALL_ROOTS by|as ROOT_LIST | call ALL_ROOTS ROOT_LIST")
@phrase("HAS", "the|a|an? HEADED ,|:? (of | at | namely | equal to)? ROOT_LIST")
def _are_called(roots: Solutions, listed: Listed) -> Nodes | None:
    return _are(listed, roots)


@phrase("CLAUSE", "ROOT_LIST ~ARE_CALLED also? ROOTS")
def _are_some(listed: Listed, roots: Solutions) -> Nodes | None:
    """If "p and q are roots" of x^2 + p*x + q, they may be one root, beside another that has no name."""
    is_loose = "plural" in roots.marks and not (roots.how_many or roots.marks & {"definite", "distinct"})
    return None if is_loose and free_names(roots.formula) & free_names(make("", *listed[0])) else _are(listed, roots)


@phrase("CLAUSE", "VALUE is !EXPR ROOT")
def _is_at(root: Node, value: Node) -> Nodes | None:
    """As in "the solution is x = 1"."""
    return (equal(root, value),) if is_call(root, "the", "least", "greatest") else None


@phrase("SOME_OF", "NUMBER of ROOTS")
def _some_of(count: int, roots: Solutions) -> Solutions | None:
    marks = roots.marks - {"definite", "plural"} | ({"plural"} if count > 1 else set())
    return None if roots.how_many else roots._replace(marks=marks, how_many=count)


@phrase("CLAUSE", "NUMBER of ALL_ROOTS ~ARE_CALLED ROOT_LIST")
def _some_of_so_many(count: int, roots: Solutions, listed: Listed) -> Nodes | None:
    members = _are(listed, _some_of(count, roots._replace(how_many=None)))
    return (said("exist", roots), *members) if members and roots.how_many else None


@phrase("CLAUSE", "ROOT is a double root|zero of SOURCE")
@phrase("HAS", "a double root|zero of|at ROOT")
def _double_root(root: Node, source: Node = SUBJECT) -> Nodes:
    return (said("are", Solutions(frozenset({"root", "plural"}), formula=source, how_many=2), root, root),)


@phrase("CLAUSE", "exactly? SOME_OF|ROOTS (VERBS | are all PROPERTIES)")
def _described(roots: Solutions, tests: Nodes) -> Nodes | None:
    if "definite" not in roots.marks:
        return (said("exist", roots.narrowed(tests)),) if (roots.how_many or 0) > 1 else None
    each = about(alike(tests), MEMBER)
    claims = [said("simple", roots)] * (len(each) < len(tests)) + [said("all", roots, *each)] * bool(each)
    return tuple(claims) if "plural" in roots.marks else None


add("CLAUSE", "ALL_ROOTS are all? KIND TRAIT", lambda roots, kind, trait: _described(roots, (*kind, *trait)))

# What an equation has. The source is still to be filled in.
add("COUNTED", "a unique|single HEADED", lambda roots: roots.marked("distinct")._replace(how_many=1))
add("HAS", "(exactly|only|precisely|just)? COUNTED !FORMULA", lambda roots: (said("exist", roots),))
add("HAS", "no HEADED", lambda roots: (said("exist", roots._replace(how_many=0)),))
add("HAS", "!exactly HOW_MANY COUNTED", lambda op, roots: (Node("said", (roots.node(),), op),))
define("HAS", {"no repeated|multiple|double roots|solutions": (said("simple", _ROOTS),)})
define("HAS", {"a double|repeated|multiple root|zero | two? equal|identical roots": (said("pair", _ROOTS, MEMBER),)})
add(
    "HAS",
    "two equal ADJECTIVE+ roots",
    lambda kind: (said("pair", _ROOTS.narrowed(kind)._replace(how_many=2), MEMBER),),
)
add("HAS", "ADJECTIVE+ coefficients", lambda kind: typed(SUBJECT, None, kind).args[1:])
add("HAS", "HEADED that are all PROPERTIES", lambda roots, tests: _described(roots.marked("definite"), tests))
add("HAS", "only|all ADJECTIVE+ roots|solutions", lambda tests: _described(_ROOTS, tests))
add("HAS", "a factor of? EXPR | EXPR as a factor", lambda f: (call("divides", f, SUBJECT),) if free_names(f) else None)
add("ALL_IT_HAS", "HAS (,? and (has|have)? HAS)*", lambda first, more: first + more)


def _is_named(roots: Solutions) -> bool:
    """ "One root equal to 2" names a root, and counts none."""
    return any(test.op == "=" and test.args[0] == MEMBER for test in roots.conditions)


@phrase("HAS", "(a|an)? HEADED")
def _has_some(roots: Solutions) -> Nodes | None:
    return (said("some", roots),) if roots.conditions and not roots.how_many and not _is_named(roots) else None


@phrase("COUNTED", "HEADED")
def _counted(roots: Solutions) -> Solutions | None:
    return roots if roots.how_many and not (roots.how_many == 1 and _is_named(roots)) else None


@phrase("HAS", "(exactly|only)? COUNTED ,? one of which ~ARE_CALLED ROOT_LIST")
def _has_one(roots: Solutions, listed: Listed) -> Nodes | None:
    one = _are(listed, roots._replace(marks=roots.marks - {"plural"}, how_many=None))
    return one and (said("exist", roots), *one)


@phrase("HAS", "exactly|only the? HEADED ,|:? namely? ROOT_LIST")
def _has_only(roots: Solutions, listed: Listed) -> Nodes | None:
    members = _are(listed, roots)
    return members and (said("exist", roots._replace(how_many=len(listed[0]))), *members)


@phrase("CLAUSE", "SOURCE has|have ALL_IT_HAS")
@phrase("HOLDS", "does|will SOURCE have ALL_IT_HAS")
def _has(source: Node, claims: Nodes) -> Nodes:
    return tuple(claim.replace({SUBJECT: source}) for claim in claims)


@phrase("CLAUSE", "SOLVABLE is|be a|the TYPE COEFFICIENTS? (with|having | that|which has) ALL_IT_HAS")
def _is_one_that_has(formula: Node, degree: int, kinds: Nodes | None, claims: Nodes) -> Nodes:
    return _has(typed(formula, degree, kinds), claims)


words("THERE_ARE", "there is|are|exist|exists (exactly|only)?")
add("CLAUSE", "~THERE_ARE SOLUTIONS", lambda roots: (said("exist", roots),) if roots.how_many else None)
add(
    "CLAUSE",
    "~THERE_ARE a unique|single SOLUTIONS",
    lambda r: (said("exist", r.marked("distinct")._replace(how_many=1)),),
)
define("CLAUSE", {"there are no repeated|multiple roots": (said("simple", _ROOTS),)})
add("CLAUSE", "~THERE_ARE NUMBER (VALUES | GROUP | PAIRS)", lambda n, many: (equal(call("count", many), number(n)),))
add("CLAUSE", "~THERE_ARE a unique|single (VALUES | GROUP | PAIRS)", lambda many: (equal(call("count", many), ONE),))


@phrase("CLAUSE", "SOURCES (have a common ADJECTIVE* root|solution | have|share a ADJECTIVE* root|solution in common)")
def _share_a_root(formulas: Nodes, kind: Nodes) -> Nodes | None:
    roots = common((), ANY.marked("root").narrowed(kind), formulas)
    return roots and (said("some", roots),)


# Patterns among the roots. Each gives one root from another.
define("ROOT_PATTERN", {"an? arithmetic progression|sequence": make("add", MEMBER, REST)})
define("ROOT_PATTERN", {"a? geometric progression|sequence": make("mul", MEMBER, REST)})
add("CLAUSE", "ALL_ROOTS (form | are in) ROOT_PATTERN", lambda roots, step: (said("chain", roots, step),))
add("HAS", "HEADED (in | that|which form | forming) ROOT_PATTERN", lambda roots, step: (said("chain", roots, step),))
add("CLAUSE", "ALL_ROOTS are all? equal", lambda roots: (said("chain", roots, MEMBER),))
add("PAIRED", "differ|differing by VALUE", lambda gap: make("add", MEMBER, gap))
define("PAIRED", {"are reciprocals (of each other)?": make("div", ONE, MEMBER)})
define("PAIRED", {"are (opposites | negatives of each other)": make("neg", MEMBER)})
add("RATIO", "are? in the|a? ratio of? COUNT to|: COUNT", lambda p, q: make("mul", make("div", p, q), MEMBER))


@phrase("CLAUSE", "(ALL_ROOTS | SOME_OF) PAIRED")
@phrase("HAS", "HEADED that|which? PAIRED")
def _paired(roots: Solutions, partner: Node, kind: str = "pair") -> Nodes | None:
    is_some = roots.how_many == 2 and "definite" not in roots.marks
    return (
        (said(kind, roots._replace(how_many=None if is_some else 2), partner),) if roots.how_many in (None, 2) else None
    )


add("CLAUSE", "(ALL_ROOTS | SOME_OF) RATIO", lambda roots, partner: _paired(roots, partner, "ratio"))
add("HAS", "HEADED that|which? RATIO", lambda roots, partner: _paired(roots, partner, "ratio"))
add("CLAUSE", "SOME_OF are equal", lambda roots: _paired(roots, MEMBER))
define("TOTALLING", {"(sum | add up?) to | have a sum of": "sum", "multiply to | have a product of": "product"})
add("TOTALLED", "TOTALLING VALUE", lambda total, value: equal(call(total, IT), value))
add("CLAUSE", "ALL_ROOTS TOTALLED (and TOTALLED)?", lambda roots, *totals: about(filter(None, totals), roots.node()))


@phrase("CLAUSE", "SOME_OF TOTALLING VALUE")
@phrase("HAS", "COUNTED (that|which TOTALLING | whose TOTAL is | with a? TOTAL of?) VALUE")
def _two_totalling(roots: Solutions, total: str, value: Node) -> Nodes | None:
    if total == "product" and integer_value(value):
        return _paired(roots, make("div", value, MEMBER))
    return _paired(roots, minus(value, MEMBER)) if total == "sum" else None


add("CLAUSE", "the TOTAL of SOME_OF (is | equals | is equal to) VALUE", lambda t, r, value: _two_totalling(r, t, value))


@phrase("CLAUSE", "the TOTAL of two of ALL_ROOTS (is | equals | is equal to) VALUE")
def _two_of_so_many(total: str, roots: Solutions, value: Node) -> Nodes | None:
    two = roots.how_many and _some_of(2, roots._replace(how_many=None))
    pair = _two_totalling(two, total, value) if two else None
    return pair and (said("exist", roots), *pair)


add("MAPPED", "MULTIPLE", lambda factor: make("mul", factor, MEMBER))
add("MAPPED", "the EACH|ASPECT of", lambda term: term.replace({IT: MEMBER}))
add("MAPPED", "each? COUNT more|greater|larger than", lambda gap: make("add", MEMBER, gap))
add("MAPPED", "each? COUNT less|smaller than", lambda gap: minus(MEMBER, gap))
define("MAPPED", {"the negative|negatives of": make("neg", MEMBER)})
add("THEIRS", "those of SOURCE", lambda source: _ROOTS._replace(formula=source))
add("THEIRS", "ALL_ROOTS")
add("RELATED", "MAPPED (the other one|root? | another)")
define("RELATED", {"the sum of the other two": make("add", MEMBER, REST)})
define("RELATED", {"the product of the other two": make("mul", MEMBER, REST)})
add("HAS", "COUNTED ,? one of which is RELATED", lambda roots, other: (said("pair", roots, other),))


@phrase("CLAUSE", "ALL_ROOTS are MAPPED THEIRS")
@phrase("HAS", "HEADED (that|which are)? MAPPED THEIRS")
def _mapped(roots: Solutions, term: Node, others: Solutions) -> Nodes:
    return (said("mapped", roots, term, others.node()),)


@phrase("CLAUSE", "SOME_OF|ROOTS is RELATED")
def _related(roots: Solutions, other: Node) -> Nodes | None:
    return (said("pair", roots._replace(how_many=None), other),) if roots.how_many == 1 else None


@phrase("CLAUSE", "ALL_ROOTS (are | can|may be) (written|expressed)? (in|of the form | in rectangular form) EXPR")
def _in_parts(roots: Solutions, form: Node) -> Nodes | None:
    match form:
        case Node("add", (Node("name") as real, Node("mul", (Node("name") as imaginary, Node("name", _, "i"))))):
            return (said("written", roots, real, imaginary),)
    return None


add("CLAUSE", "the TYPE RELATION", lambda degree, formula: (Node("topic", (typed(formula, degree),)),))
add("GIVEN", "consider|given !RELATION SOURCE", lambda source: (Node("topic", (source,)),))

# Questions.
add("QUESTION", "~ASK ALL_ROOTS | ALL_ROOTS is|are|= what|:?", lambda roots: ask(roots.node()))
add("QUESTION", "ALL_ROOTS have what TOTAL", lambda roots, total: ask(over(total, IT, roots.node())))
add(
    "QUESTION",
    "~ASK the sum and the? product of ALL_ROOTS",
    lambda roots: ask(make("tuple", *(over(total, IT, roots.node()) for total in ("sum", "product")))),
)
add("PROBLEM", "ALL_ROOTS .?", lambda roots: ask(roots.node()))


@phrase("QUESTION", "~ASK? how many SOLUTIONS (are there | exist)?", "how many (of ROOTS | SOLUTIONS) VERBS")
def _how_many(roots: Solutions | None, tests: Nodes = ()) -> Nodes | None:
    return roots and ask(call("count", roots.narrowed(tests).node()))


@phrase("QUESTION", "how many HEADED (does SOURCE have | has SOURCE | are there to|for|of SOURCE) QUALIFIER*")
@phrase("QUESTION", "~ASK how many HEADED SOURCE has")
def _how_many_has(head: Solutions, source: Node, after: tuple[Solutions, ...] = ()) -> Nodes | None:
    return _how_many(of_source(head, None, None, source, after))


add("QUESTION", "SOURCE has how many HEADED", lambda source, head: _how_many_has(head, source))
words("BY_METHOD", "by (factoring | factorising | completing the square | elimination|substitution)")
words("BY_METHOD", "simultaneously | by? using the quadratic formula")
words("SOLVE", "(please | can|could you)? solve (and check)? BY_METHOD?")
add("HOW", ",? DOMAIN ,?", ANY.narrowed)
add("HOW", ",? for LETTER (in | : | if|when | given that?)?", lambda x: Solutions(variable=x))


@phrase("HOW", ",? for all|the? ADJECTIVE+ (number|numbers | value|values of)? LETTER (in | :)?")
def _for_kind(kind: Nodes, x: Node) -> Solutions:
    return Solutions(variable=x).narrowed(kind)


@phrase("QUESTION", "~SOLVE HOW* ,|.? SOURCE HOW*")
def _solve(before: tuple[Solutions, ...], source: Node, after: tuple[Solutions, ...] = ()) -> Nodes | None:
    roots = merged(_SOLVED._replace(formula=source), *before, *after)
    is_equation = source.op not in ("name", "number", "call", "mul", "div", "pow", "neg", "tuple")
    return ask(roots.node()) if roots and is_equation else None


add("QUESTION", "~SOLVE the following? TYPE HOW+ :|.? SOLVABLE", lambda n, how, source: _solve(how, typed(source, n)))
add("QUESTION", "make LETTER the subject of SOURCE", lambda x, source: _solve((Solutions(variable=x),), source))
add("QUESTION", "~SOLVE for ALL_ROOTS", lambda roots: ask(roots.node()))


@phrase("QUESTION", "~SOLVE HOW+")
def _solve_it(how: tuple[Solutions, ...]) -> Nodes | None:
    roots = merged(*how)
    if roots and roots.variable:
        conditions = (c.replace({MEMBER: roots.variable}) for c in roots.conditions)
        return (*ask(provided(call("values", roots.variable), conditions)), Node("solved", (roots.variable,)))
    return _solve(how, SUBJECT)


words("IN_ANSWER", "in your|the answer ,?")
words("IN_ANSWER", "if (there is|are | it has | the equation has) (more than one | several) ~HEAD ,? then? IN_ANSWER?")


@phrase("QUESTION", "~SOLVE SOURCE . ~IN_ANSWER (indicate | write down? | give | specify | enter) VALUE")
def _solve_and_report(source: Node, value: Node) -> Nodes | None:
    """Whichever is asked for, it is the solution itself if there is only one."""
    if not is_call(value, "least", "greatest", "sum", "product") or value.args[0].op != "solutions":
        return None
    asked = Solutions.of(value.args[0])
    is_plain = asked == Solutions(asked.marks & {"root", "solution", "plural", "definite", "those"})
    return ask(call(value.text, _SOLVED._replace(formula=source).node())) if is_plain else None


# Remarks on a list of answers. One that names them again must agree with the question.
words("COMMAS", ",? (separated by commas | as a comma separated list | in any order | in increasing|ascending order)")
words("FORM", "COMMAS | in radical|surd form | using radicals | BY_METHOD")
add("REMARK", "(list|enter|count them)? COUNTING", lambda how: (Node("multiplicity"),) if how.marks else ())
add("REMARK", "enter|list|give ALL_ROOTS ~COMMAS+", lambda roots: (Node("restated", roots.conditions),))


@phrase("REMARK", "enter|list all the? ADJECTIVE+ (values|numbers | values of LETTER) ~COMMAS+")
def _restated(kind: Nodes, x: Node | None) -> Nodes:
    return (Node("restated", about(kind, MEMBER), x.text if x else ""),)


words(
    "REMARK",
    "separate (multiple|your|the? answers|solutions|roots|values | them) with|by commas",
    "(state | give | with | together|along with) their multiplicities",
    "if any|a root|roots (occur|occurs more than once | is|are repeated) ,? then? enter|list them|it as many times as"
    " (they|it occur|occurs|appear|appears (as a? root|roots)? | its|their multiplicity)",
    "if (there is|are | you find) (more than one | several | multiple) solution|solutions|value|values? ,? then?"
    " list|enter (them all? | all of them | all the? solutions|values) COMMAS",
    "enter|give|list|write|express your answer|answers (as a list (of numbers)?)? COMMAS+",
    "check your answer|answers|solution|solutions | check for extraneous solutions|roots",
)
