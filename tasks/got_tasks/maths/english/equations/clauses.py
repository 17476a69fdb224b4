"""Clauses about equations and their solutions."""

from got_tasks.maths.english.equations.degrees import leading
from got_tasks.maths.english.equations.mentions import (
    CHOICES,
    MEMBER,
    REST,
    ROOTS,
    UNSTATED,
    Mention,
    Source,
    over,
    said,
    source_of,
)
from got_tasks.maths.english.equations.nouns import common
from got_tasks.prose import IT, Lexicon, about
from got_tasks.prose.phrases.properties import of_each
from got_tasks.prose.trees import ONE, ZERO, Nodes, free_variables, make, member, minus
from got_tools.notation import ORDERINGS, Node, conjuncts, integer_value

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase


# A list is its members, and what the way of writing it says of them.
add("LIST", "ITEM (, ITEM)* (,? and ITEM)?", lambda first, more, last: ((first, *more, *filter(None, [last])), ()))
add("ITEM", "EXPR|DOTS")
add("ITEM", "RELATION", lambda node: node.args[1] if node.op == "=" and node.args[0].text in ("x", "z") else None)
add("IS", ",? (is|are|be|denote|denotes|represent|represents | is|are (given|denoted by | denoted|called))")


@phrase("LIST", "RELATION")
def _ordered(chain: Node) -> tuple[Nodes, Nodes] | None:
    links = conjuncts(chain)
    if any(link.op not in ORDERINGS for link in links):
        return None
    members = (links[0].args[0], *(link.args[1] for link in links))
    return None if any(member.op not in ("name", "call") for member in members) else (members, links)


def are(listed: tuple[Nodes, Nodes], mention: Mention | None) -> Nodes | None:
    members, more = listed
    if mention is None or ("plural" in mention.marks) != (len(members) > 1):
        return None
    if any(one in test.walk() for one in members if one.op == "name" for test in mention.conditions):
        return None  # In "z is a root with z != 1", that is a statement of its own.
    if len(members) == 1 and "definite" in mention.marks:
        return None  # "The positive root" is a value.
    return (said("are", mention, *members), *more)


@phrase("CLAUSE", "LIST IS also? SOLUTIONS")
def _are_some(listed: tuple[Nodes, Nodes], _: object, mention: Mention) -> Nodes | None:
    """If "p and q are roots" of x^2 + p*x + q, they may be one root, beside another that has no name."""
    is_loose = "plural" in mention.marks and not (mention.how_many or mention.marks & {"definite", "distinct"})
    coefficients = set(free_variables(mention.source.formula))
    return None if is_loose and coefficients & set(free_variables(*listed[0])) else are(listed, mention)


@phrase("CLAUSE", "VALUE is RELATION")
def _is_at(root: Node, relation: Node) -> Nodes | None:
    """As in "the solution is x = 1"."""
    if root.op != "over" or root.text not in CHOICES or relation.op != "=":
        return None
    return (make("=", root, relation.args[1]),) if relation.args[0].text in ("x", "z") else None


add("CLAUSE", "SOLUTIONS IS :? LIST (,? in some order)?", lambda mention, _, listed: are(listed, mention))
add("CLAUSE", "the? TYPED_LIST IS SOLUTIONS", lambda listed, _, mention: are(listed, mention))
add(
    "TYPED_LIST",
    "KIND NAMES",
    lambda kind, names: (names, tuple(c for c in of_each(names, kind) if c.args[-1].text != "complexes")),
)
add("CLAUSE", "none of NAMES is|are zero|0", lambda names: tuple(make("!=", x, ZERO) for x in names))
add("CLAUSE", "denote by NAME VALUE", lambda variable, value: (make("=", variable, value),))
add("CLAUSE", "denote by LIST PLURAL", are)
add("CLAUSE", "denote PLURAL by|as LIST | call PLURAL LIST", lambda mention, listed: are(listed, mention))
add("CLAUSE", "NAME denote|denotes|represent VALUE", lambda variable, value: (make("=", variable, value),))
add("CLAUSE", "SOME_OF IS LIST", lambda mention, _, listed: are(listed, mention))
add("CLAUSE", "LIST IS SOME_OF", lambda listed, _, mention: are(listed, mention))


@phrase("SOME_OF", "NUMBER of SOLUTIONS")
def _some_of(count: int, mention: Mention) -> Mention | None:
    marks = mention.marks - {"definite", "plural"} | ({"plural"} if count > 1 else set())
    return None if mention.how_many else mention._replace(marks=marks, how_many=count)


@phrase("CLAUSE", "NUMBER of PLURAL IS LIST")
def _some_of_so_many(count: int, mention: Mention, _: object, listed: tuple[Nodes, Nodes]) -> Nodes | None:
    members = are(listed, _some_of(count, mention._replace(how_many=None)))
    return (said("exist", mention), *members) if members and mention.how_many else None


@phrase("CLAUSE", "ITEM is a double root|zero of SOURCE")
def _double_root(root: Node, source: Source) -> Nodes:
    return (said("are", Mention(frozenset({"root", "plural"}), source=source, how_many=2), root, root),)


add("HAS", "a double root|zero (of | at) ITEM", lambda root: _double_root(root, Source()))


@phrase("CLAUSE", "exactly? SOME_OF|SOLUTIONS PREDICATE")
def _described(mention: Mention, conditions: Nodes) -> Nodes | None:
    if "definite" in mention.marks:
        return (said("all", mention, *about(conditions, MEMBER)),) if "plural" in mention.marks else None
    return (said("exist", mention.narrowed(conditions)),) if (mention.how_many or 0) > 1 else None


@phrase("CLAUSE", "PLURAL are all? distinct KIND? QUALITY?")
def _all_distinct(mention: Mention, kind: Nodes | None, quality: Nodes | None) -> Nodes:
    conditions = about((*(kind or ()), *(quality or ())), MEMBER)
    return (said("simple", mention), *([said("all", mention, *conditions)] if conditions else []))


# What an equation has: each is a statement whose source is still to be filled in.
add("HAS", "(exactly | only | precisely | just)? COUNTED", lambda mention: (said("exist", mention),))
add("HAS", "exactly|only COUNTED for NAME", lambda mention, x: (said("exist", mention._replace(variable=x)),))
add("HAS", "LIST as SOME_OF", are)
add("HAS", "no BARE_SOLUTIONS", lambda mention: (said("exist", mention._replace(how_many=0)),))
add("HAS", "the|a|an? NOUN_GROUP ,|:? (of | at | namely | equal to)? LIST", lambda m, listed: are(listed, m))
add("HAS", "LIST as (its | a | an)? NOUN_GROUP", are)
define("HAS", {"no repeated|multiple|double roots|solutions": (said("simple", ROOTS),)})
define("HAS", {"a double|repeated|multiple root|zero | two? equal|identical roots": (said("double", ROOTS),)})
add("HAS", "two equal ADJECTIVE+ roots", lambda kinds: (said("double", ROOTS.narrowed(kinds)._replace(how_many=2)),))
add("HAS", "ADJECTIVE+ coefficients", lambda kinds: (make("topic", Source(coefficients=kinds).node()),))
add("HAS", "NOUN_GROUP that are all? COMPLEMENT", lambda m, tests: _described(m.marked("definite"), tests))
add("HAS", "only|all ADJECTIVE+ roots|solutions", lambda tests: _described(ROOTS, tests))
add("COUNTED", "a unique|single NOUN_GROUP", lambda mention: mention.marked("distinct")._replace(how_many=1))


@phrase("COUNTED", "NOUN_GROUP")
def _counted(mention: Mention) -> Mention | None:
    """ "One root equal to 2" names a root, and counts none."""
    is_named = mention.how_many == 1 and any(test.op == "=" and test.args[0] == MEMBER for test in mention.conditions)
    return mention if mention.how_many and not is_named else None


@phrase("HAS", "(exactly | only)? COUNTED ,? one of which IS LIST")
def _has_one(mention: Mention, _: object, listed: tuple[Nodes, Nodes]) -> Nodes | None:
    one = are(listed, mention._replace(marks=mention.marks - {"plural"}, how_many=None))
    return one and (said("exist", mention), *one)


@phrase("HAS", "exactly|only the? NOUN_GROUP ,|:? namely? LIST")
def _has_only(mention: Mention, listed: tuple[Nodes, Nodes]) -> Nodes | None:
    members = are(listed, mention)
    return members and (said("exist", mention._replace(how_many=len(listed[0]))), *members)


add("ALL_IT_HAS", "HAS (,? and (has|have)? HAS)*", lambda first, more: first + more)


@phrase("CLAUSE", "SOURCE has|have ALL_IT_HAS")
def has(source: Source, statements: Nodes) -> Nodes:
    sources = (source_of(node) for statement in statements for node in statement.walk() if node.op == "source")
    blanks = [blank for blank in sources if blank.formula == UNSTATED]
    whole = source._replace(coefficients=sum((blank.coefficients for blank in blanks), source.coefficients))
    statements = tuple(statement for statement in statements if statement.op != "topic") or statements
    return tuple(statement.replace({blank.node(): whole.node() for blank in blanks}) for statement in statements)


@phrase("EXISTENCE", "there is|are|exist|exists (exactly | only)? (a unique|single)? BARE_SOLUTIONS")
def _there_are(mention: Mention) -> Nodes | None:
    return (said("exist", mention),) if mention.how_many else None


@phrase("EXISTENCE", "there is|exists a unique|single BARE_SOLUTIONS")
def _there_is_one(mention: Mention) -> Nodes:
    return (said("exist", mention.marked("distinct")._replace(how_many=1)),)


add("CLAUSE", "EXISTENCE")
define("EXISTENCE", {"there are no repeated|multiple roots": (said("simple", ROOTS),)})
define(
    "PROGRESSION",
    {"an? arithmetic progression|sequence": "arithmetic", "a? geometric progression|sequence": "geometric"},
)
add("CLAUSE", "PLURAL (form | are in) PROGRESSION", lambda mention, kind: (said(kind, mention),))
add("HAS", "NOUN_GROUP (in | that|which form | forming) PROGRESSION", lambda mention, kind: (said(kind, mention),))
add("CLAUSE", "PLURAL are all? equal", lambda mention: (said("equal", mention),))
add("PAIRED", "differ|differing by VALUE", lambda gap: make("add", MEMBER, gap))
add("RATIO", "are? in the|a? ratio of? COUNT to|: COUNT", lambda p, q: make("mul", make("div", p, q), MEMBER))
define("PAIRED", {"are reciprocals (of each other)?": make("div", ONE, MEMBER)})
define("PAIRED", {"are (opposites | negatives of each other)": make("neg", MEMBER)})


@phrase("CLAUSE", "(PLURAL | SOME_OF) PAIRED")
@phrase("HAS", "NOUN_GROUP that|which? PAIRED")
def _paired(mention: Mention, partner: Node, kind: str = "related") -> Nodes | None:
    is_pair = mention.how_many == 2 and "definite" not in mention.marks
    statement = said(kind, mention._replace(how_many=None if is_pair else 2), partner)
    return (statement,) if mention.how_many in (None, 2) else None


@phrase("CLAUSE", "(PLURAL | SOME_OF) RATIO")
@phrase("HAS", "NOUN_GROUP that|which? RATIO")
def _in_ratio(mention: Mention, partner: Node) -> Nodes | None:
    return _paired(mention, partner, "proportional")


define("TOTALLING", {"(sum | add up?) to": "sum", "multiply to": "product"})
add("TOTALLING", "have a TOTAL of", lambda kind: None if kind == "mean" else kind)


@phrase("CLAUSE", "PLURAL TOTALLING VALUE (and TOTALLING VALUE)?")
def _totalling(mention: Mention, kind: str, value: Node, second: str | None, other: Node | None) -> Nodes:
    stated = [(kind, value), *([(second, other)] if second and other else [])]
    return tuple(make("=", over(total, mention), amount) for total, amount in stated)


def _partner(kind: str, value: Node) -> Node | None:
    """The other of two roots with this sum or product."""
    if kind == "product" and integer_value(value):
        return make("div", value, MEMBER)
    return minus(value, MEMBER) if kind == "sum" else None


@phrase("CLAUSE", "the TOTAL of two|2 of PLURAL (is | equals | is equal to) VALUE")
def _total_of_two(kind: str, mention: Mention, value: Node) -> Nodes | None:
    partner = _partner(kind, value)
    return partner and (said("related", mention, partner),)


@phrase("CLAUSE", "SOME_OF TOTALLING VALUE")
@phrase("HAS", "COUNTED (that|which TOTALLING | whose TOTAL is | with a? TOTAL of?) VALUE")
def _two_totalling(mention: Mention, kind: str, value: Node) -> Nodes | None:
    partner = _partner(kind, value)
    return _paired(mention, partner) if partner and mention.how_many else None


add("CLAUSE", "SOME_OF are equal", lambda m: (said("double", m._replace(how_many=None)),) if m.how_many == 2 else None)
add("MAPPED", "MULTIPLE", lambda factor: make("mul", factor, MEMBER))
add("MAPPED", "the EACH of", lambda term: term.replace({IT: MEMBER}))
add("MAPPED", "each? COUNT more|greater|larger than", lambda gap: make("add", MEMBER, gap))
add("MAPPED", "each? COUNT less|smaller than", lambda gap: minus(MEMBER, gap))
add("THEIRS", "those of SOURCE", lambda source: ROOTS._replace(source=source))
add("THEIRS", "PLURAL")


@phrase("CLAUSE", "PLURAL are MAPPED THEIRS")
@phrase("HAS", "NOUN_GROUP (that|which are)? MAPPED THEIRS")
def _mapped(mention: Mention, term: Node, others: Mention) -> Nodes:
    return (said("mapped", mention, term, over("all", others)),)


add("THE_OTHER", "the other one|root? | another")
define(
    "RELATED",
    {"the sum of the other two": make("add", MEMBER, REST), "the product of the other two": make("mul", MEMBER, REST)},
)
add("RELATED", "MULTIPLE THE_OTHER", lambda factor, _: make("mul", factor, MEMBER))
add("RELATED", "the OPERATION THE_OTHER", lambda operation, _: operation.replace({IT: MEMBER}))
add("RELATED", "COUNT more|greater than THE_OTHER", lambda gap, _: make("add", MEMBER, gap))


add("HAS", "COUNTED ,? one of which is RELATED", lambda mention, other: (said("related", mention, other),))


@phrase("CLAUSE", "SOME_OF|SOLUTIONS is RELATED")
def _related(mention: Mention, other: Node) -> Nodes | None:
    return (said("related", mention._replace(how_many=None), other),) if mention.how_many == 1 else None


@phrase("CLAUSE", "(the ~TYPE)? EXPR (is|be a factor|divisor of | evenly? divides) SOURCE")
def is_factor(divisor: Node, source: Source) -> Nodes | None:
    return (said("factor", ROOTS._replace(source=source), divisor),) if free_variables(divisor) else None


add("HAS", "a factor of? EXPR | EXPR as a factor", lambda divisor: is_factor(divisor, Source()))
add("CLAUSE", "SOURCE is evenly? divisible by (the ~TYPE)? EXPR", lambda source, divisor: is_factor(divisor, source))


@phrase("CLAUSE", "SOURCES (have a common ADJECTIVE* root|solution | have|share a ADJECTIVE* root|solution in common)")
def _share_a_root(formulas: Nodes, kinds: Nodes) -> Nodes | None:
    mention = common((), Mention(frozenset({"root"})).narrowed(kinds), formulas)
    return mention and (said("some", mention),)


@phrase("CLAUSE", "(the expression|fraction|function)? EXPR is (undefined | not defined)")
@phrase("INVERTED", "is (the expression|fraction|function)? EXPR (undefined | not defined)")
def _undefined(fraction: Node) -> Nodes | None:
    """A quotient of polynomials in one real letter."""
    letters = free_variables(fraction)
    if fraction.op != "div" or len(letters) != 1 or not all(leading(part, letters[0]) for part in fraction.args):
        return None
    return make("=", fraction.args[1], ZERO), member(letters[0], "reals")


add("CLAUSE", "NAMES satisfy|satisfies SATISFIED", lambda _, relations: relations)
add("CLAUSE", "the|a|an? TYPED_NAMES satisfy|satisfies SATISFIED", lambda kinds, relations: kinds + relations)


@phrase("CLAUSE", "the|a|an? KIND LETTER satisfies SATISFIED")
def _bounded_satisfies(kind: Nodes, letter: Mention, relations: Nodes) -> Nodes | None:
    """As in "the real number x > 1 satisfies ..."."""
    bounds = tuple(test.replace({MEMBER: letter.variable}) for test in letter.conditions)
    return (*about(kind, letter.variable), *bounds, *relations) if bounds else None


add("CLAUSE", "the|a|an? TYPED_NAMES is|are (such that) CLAUSES", lambda kinds, clauses: kinds + clauses)
add(
    "EXISTENCE",
    "there is|are|exist|exists a|an? TYPED_NAMES such|so that CLAUSES",
    lambda kinds, clauses: kinds + clauses,
)


@phrase("CLAUSE", "SOURCE_FORMULA is|be a|the TYPE COEFFICIENTS? (with|having | that|which has) ALL_IT_HAS")
def _is_one_that_has(formula: Node, degree: int, kinds: Nodes | None, statements: Nodes) -> Nodes:
    return has(Source(formula, degree=degree or None, coefficients=kinds or ()), statements)


add("CLAUSE", "NAMES PREDICATE CONSTRAINT", lambda names, kind, rest: of_each(names, kind) + rest)
add("CLAUSE", "NAME IS the|a TYPE (defined|given by)? :? RELATION", lambda _, __, ___, relation: (relation,))
add("CLAUSE", "the TYPE NAME? IS? (defined|given by|as) :? RELATION", lambda *parts: (parts[-1],))
add("CLAUSE", "the TYPE RELATION", lambda n, relation: (make("topic", Source(relation, degree=n or None).node()),))


@phrase("CARTESIAN", "(in|of the form | in rectangular form) EXPR")
def _cartesian(form: Node) -> Nodes | None:
    """The letters of a + b*i."""
    match form:
        case Node("add", (Node("name") as real, Node("mul", (Node("name") as imaginary, Node("name", _, "i"))))):
            return real, imaginary
    return None


add(
    "CLAUSE",
    "PLURAL (are | can|may be) (written|expressed)? CARTESIAN",
    lambda mention, parts: (said("written", mention, *parts),),
)
add("TAIL", "with RELATION", lambda test: None if test.op == "=" else Mention(frozenset(), conjuncts(test)))
add(
    "FORM", "CARTESIAN (,? where NAMES are real numbers?)?", lambda parts, names: () if names in (None, parts) else None
)

_SQUAREFREE = (make("squarefree", IT),)
define("ADJECTIVE", {"squarefree | square free": _SQUAREFREE})
define("PREDICATE", {"is not divisible by the square of a|any (prime number? | integer greater than 1)": _SQUAREFREE})
define("PREDICATE", {"has no perfect? square factors|divisors (greater|other than 1)?": _SQUAREFREE})
