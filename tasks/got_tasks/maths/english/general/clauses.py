"""What a text supposes. A clause means a tuple of givens."""

from itertools import combinations

from got_tasks.maths.english.general.marks import GENERIC, quantified
from got_tasks.maths.english.general.meanings import (
    COMPLEXES,
    DISTINCT,
    OWNER,
    REALS,
    SUPPLIED,
    alike,
    apart,
    ask,
    equal,
    owned,
    power,
)
from got_tasks.maths.kernel.syntax import conjunction
from got_tasks.prose.definitions import is_definition
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import IT, ONE, ZERO, Nodes, about, is_variable, make, of_each, terms_in
from got_tools.notation import Node, call, is_call, is_term, name, number, show_all
from got_tools.notation.binders import free_names, substitute

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

add(
    "SUCH_THAT",
    "such|so that | for|in which | with the property that | (that|which will?)? satisfy|satisfies | satisfying | that"
    "|which solve|solves",
)
add("RELATIONS", "RELATION (,? and? RELATION)*", lambda first, rest: (first, *rest))
add("CLAUSE", "(we have | it holds that)? SAID (holds|hold true? | is|are true|satisfied)?")


def declared(names: Nodes, said: Nodes) -> Nodes:
    """What speaks of `IT` is said of each name. A bare "number" says only that the text knows of it."""
    known, unequal = (Node("known", (x,)) for x in names), apart(names) if DISTINCT in said else ()
    return tuple(dict.fromkeys([*known, *of_each(names, alike(said)), *unequal]))


def described_by(value: Node, said: Nodes) -> Nodes:
    """In "the sum of its digits is its square", both belong to a number that is named elsewhere."""
    return about(said if OWNER in value.walk() else owned(said), value)


def written_as(value: Node, form: Node) -> Nodes:
    """In the form a(x - h)^2 + k, a is a factor, though nothing else shows it to be no function."""
    calls = [part for part in terms_in(form) if part.text in "abck" and part.args[0].op == "add" and not part.args[1:]]
    squares = {power(part, 2): make("mul", name(part.text), power(part.args[0], 2)) for part in calls}
    return (Node("written", (value, form.replace(squares))),)


def _coprime(values: Nodes) -> Nodes:
    return tuple(equal(call("gcd", a, b), ONE) for a, b in combinations(values, 2))


add("SUBJECTS", "NAMES")
add("SUBJECTS", "TUPLE", lambda names: names.args)
add("DECLARED", "(a|an|some|the|certain|all|two|three|four)? KIND SUBJECTS", lambda kind, names: declared(names, kind))
add(
    "CLAUSE",
    "NAMES ~BE (a|an|all|both|the|two|three|some)? KIND AFTERS?",
    lambda names, kind, after: declared(names, (*kind, *(after or ()))),
)
add(
    "CLAUSE",
    "NAMES ~BE (all|both)? PROPERTIES (with RELATIONS)?",
    lambda names, said, more: declared(names, (*said, *(more or ()))),
)
add(
    "CLAUSE",
    "NAMES ~BE relatively prime KIND? AFTERS?",
    lambda names, kind, after: (
        (*declared(names, (*(kind or ()), *(after or ()))), *_coprime(names)) if len(names) == 2 else None
    ),
)
add("CLAUSE", "(a|an|the)? KIND RANGED satisfies SAID", lambda kind, x, said: (*declared(x[:1], kind), *x[1:], *said))
add("CLAUSE", "DECLARED with RELATIONS satisfy|satisfies CLAUSES", lambda *parts: sum(parts, ()))
add("CLAUSE", "none of NAMES is|are zero|0", lambda names: tuple(make("!=", x, ZERO) for x in names))
add("CLAUSE", "denote by NAME VALUE | NAME denotes|represent|represents VALUE", lambda x, value: (equal(x, value),))
add("CLAUSE", "DECLARED (satisfy|satisfies | is|are such that) CLAUSES", lambda names, said: (*names, *said))
add(
    "CLAUSE",
    "NAMES (satisfy|satisfies | is|are such that) SAID",
    lambda names, said: (*declared(names, ()), *said),
)
add("CLAUSE", "VALUE VERBS", lambda value, said: None if DISTINCT in said else described_by(value, said))
add(
    "CLAUSE",
    "(LIST are both|all | !(NAMES are) LIST are !(!DIVISORS)) PROPERTIES",
    lambda values, said: None if DISTINCT in said else of_each(values, said),
)
add(
    "CLAUSE",
    "when? VALUE is divided by TERM ,? the remainder is TERM",
    lambda a, m, r: (
        (make("in", a, name("integers")), equal(call("mod", a, m), r))
        if m.op == "number" or free_names(m) & {*"xyzt"}
        else None
    ),
)
add(
    "CLAUSE",
    "(VALUE ((can|may be | is)? written|rewritten|expressed | can|may be factored | is factored | factors)"
    " | we|you express|write|rewrite VALUE) (in the form of? | as) EXPR",
    written_as,
)


@phrase("CLAUSE", "VALUE (is|equals|be|denote|equal | is|be equal to | is the same as) VALUE")
def equated(left: Node, right: Node) -> Nodes | None:
    """ "x is the number such that ..." declares x, and is read as that."""
    return (
        None if is_call(right, "the") and right.args[0].args[:1] == (call("values", left),) else (equal(left, right),)
    )


@phrase("CLAUSE", "SAID has|have no ADJECTIVE* solution|solutions in? TUPLE")
def _has_none(said: Nodes, adjectives: Nodes, names: Node) -> Nodes | None:
    if any(each.op != "=" for each in said) or DISTINCT in adjectives:
        return None
    if any(part.op in ("!=", "not") or COMPLEXES in part.args for part in adjectives):
        return None
    traits = of_each(names.args, adjectives)
    space = call("tuples", REALS, number(len(names.args)))
    return (make("not", call("any", conjunction([*traits, *said]), make("in", names, space))),)


def _is_function_rule(rule: Node) -> bool:
    return bool(free_names(rule.args[0]))


# Functions, and statements for all values.
add(
    "FUNCTION",
    "(a|an|the)? (real valued)? (function|functions|operation|polynomial|polynomials | DEGREE (polynomial|function)?)"
    " ~(NAMES | EXPR)?",
    lambda degree: degree or 0,
)


@phrase(
    "CLAUSE",
    "FUNCTION (~BE? defined|given (by|as | as follows | such|so that) | by | as follows | satisfy|satisfies"
    " | ~BE such that) :? CLAUSES",
    "(~NAMES | ~EXPR) ~BE FUNCTION? (piecewise? defined|given by|as | such that) :? CLAUSES",
)
def _function(degree: int | None, said: Nodes) -> Nodes | None:
    """A degree says that the rule's leading coefficient is not zero. With no rule, it is more than a label."""
    rules = list(filter(is_definition, said))
    if not degree:
        return said
    return (*said, *(Node("type", (rule.args[1], number(degree))) for rule in rules)) if rules else None


add(
    "GIVEN",
    "(~FUNCTION is defined | define ~FUNCTION) ,? for all? DECLARED ,? (by | as follows?) :|,? CLAUSES",
    lambda names, said: (Node("premise", (conjunction(names), conjunction(said))),),
)
add("GIVEN", "in|for the equation|system ,? RELATIONS")
add("CLAUSE", "the function|functions|polynomials|operation RELATIONS")
add(
    "CLAUSE",
    "(~FUNCTION is defined as)? EXPR (as | to be | is defined as) EXPR",
    lambda head, body: (equal(head, body),) if is_term(head) else None,
)
add(
    "CASE",
    "RELATION (if|for|when) CLAUSE",
    lambda rule, when: Node("case", (rule, conjunction(when))) if rule.op == "=" and is_term(rule.args[0]) else None,
)
add(
    "CASE",
    "RELATION otherwise",
    lambda rule: Node("case", (rule, name("True"))) if rule.op == "=" and is_term(rule.args[0]) else None,
)
add("CLAUSE", "CASE (,? and? CASE)+", lambda first, rest: (first, *rest))
add("EVERY", "for all|every|any|each")
add(
    "RANGE",
    "~EVERY (KIND | ADJECTIVE+)? (values of)? NAMES (,? (with|where | such that) RELATIONS)?",
    lambda kind, names, more: Node(
        "range", (Node("tuple", names), *(p for p in declared(names, kind or ()) if p.op != "known"), *(more or ()))
    ),
)
add(
    "RANGE",
    "~EVERY (KIND | ADJECTIVE+)? (values of)? LETTER (except for? | other than) (LIST | TERM)",
    lambda kind, x, ends: make(
        "range",
        make("tuple", x),
        *about(kind or (), x),
        *(make("!=", x, end) for end in ([ends] if isinstance(ends, Node) else ends)),
    ),
)
add(
    "RANGE",
    "~EVERY KIND? RANGED",
    lambda kind, ranged: Node("range", (Node("tuple", ranged[:1]), *about(kind or (), ranged[0]), *ranged[1:])),
)


@phrase("STATEMENT", "RELATION ,? for SETTING (, NUMBER)+ (,? and NUMBER)?")
def _for_each(said: Node, first: Node, more: tuple[int, ...], last: int | None) -> Nodes | None:
    values = (first.args[1], *map(number, more if last is None else (*more, last)))
    return tuple(substitute(said, {first.args[0].text: value}) for value in values) if terms_in(said) else None


@phrase("POLYNOMIAL_KIND", "MONIC? (DEGREE polynomial|function | polynomial of degree NUMBER) COEFFICIENTS?")
def _polynomial(monic: Node | None, degree: int, kind: Nodes | None) -> Node | None:
    """A rule in the letter `IT`, with a name for each coefficient."""
    if not 0 < degree <= 8:
        return None
    names = [name(f"#a{k}") for k in range(degree + 1)]
    powers = [power(IT, k) for k in range(degree, 1, -1)] + [IT]
    terms = [make("mul", c, x) for c, x in zip(names, powers, strict=False)]
    said = [part for c in names[bool(monic) :] for part in about(kind or [make("in", IT, COMPLEXES)], c)]
    body = make("add", powers[0] if monic else terms[0], *terms[1:], names[-1])
    return make("polynomial", body, *said, *[make("!=", names[0], ZERO)] * (not monic))


def _is_one(head: Node, kind: Node, said: Nodes | None) -> Nodes | None:
    head = call(head.text, name("x")) if is_variable(head) else head
    if not is_term(head) or len(head.args) > 1 or not is_variable(head.args[0]):
        return None
    kind = kind.replace({c: name(f"#a{head.text}{c.text}") for c in kind.walk() if c.text.startswith("#")})
    return (make("polynomial", equal(head, kind.args[0].replace({IT: head.args[0]})), *kind.args[1:]), *(said or ()))


@phrase(
    "QUESTION",
    "~ASK a|the POLYNOMIAL_KIND (, in LETTER ,)? ,? COEFFICIENTS? ,? (that|which has | with|having) EXPR as a root",
)
def _with_root(kind: Node, x: Node | None, coefficients: Nodes | None, root: Node) -> Nodes:
    body, *said = kind.args
    letters = [part.args[0] for part in said if part.op == "in"]
    said = [part for part in said if not coefficients or part.args[1] != COMPLEXES]
    more = (part for letter in letters for part in about(coefficients or (), letter))
    x = x or name("x")
    return (
        SUPPLIED,
        *said,
        *more,
        equal(body.replace({IT: root}), ZERO),
        *ask(body.replace({IT: x})),
        make("letters", x),
    )


define("MONIC", {"monic": ONE})
add("CLAUSE", "EXPR is|be a|the POLYNOMIAL_KIND (,? (for which | satisfying) CLAUSES)?", _is_one)
add(
    "CLAUSE",
    "a|the POLYNOMIAL_KIND EXPR (satisfies | is such that) CLAUSES",
    lambda kind, head, said: _is_one(head, kind, said),
)
add(
    "QUESTION",
    "~ASK the POLYNOMIAL_KIND EXPR ,? ~SUCH_THAT CLAUSES",
    lambda kind, head, said: ((found := _is_one(head, kind, said)) and is_term(head) and (*found, *ask(head))) or None,
)
add("STATEMENT", "CLAUSE")


@phrase("STATEMENT", "RANGE ,? CLAUSE")
def _ranged(where: Node, said: Nodes) -> Nodes:
    return (make("ranged", conjunction(said), where),)


@phrase("STATEMENT", "CLAUSE ,? RANGE")
def _ranged_after(said: Nodes, where: Node) -> Nodes | None:
    """What "is not positive for all x" may be so for none, or only not for all."""
    return None if any(part.op == "not" for part in said) else _ranged(where, said)


add("LETTERS", "DECLARED")
add("LETTERS", "(value|values of?)? NAMES", lambda names: declared(names, ()))


@phrase("CLAUSE", "there exist|exists|are|is !(NAMES ,? SUCH_THAT) LETTERS ,? ~SUCH_THAT CLAUSES")
def _exists(letters: Nodes, said: Nodes) -> Nodes:
    return *quantified(letters, show_all(said)), *said


add("STATEMENT", "CLAUSE ,? for some|certain LETTERS", lambda said, letters: (*said, *_exists(letters, said)))
add("STATEMENT", "for some LETTERS ,? CLAUSE", lambda letters, said: (*said, *_exists(letters, said)))
add("STATEMENT", "CLAUSE ,? for !(all|some|certain) DECLARED", lambda said, x: (*said, *quantified(x, GENERIC)))
add("DECLARED", "ADJECTIVE+ NAMES", lambda kind, names: declared(names, kind))
add("STATEMENT", "CLAUSE ,? with NAMES (ADJECTIVE+ | KIND)", lambda said, names, kind: (*said, *declared(names, kind)))
add("STATEMENT", "CLAUSE ,? with NAMES COPRIME_KIND", lambda said, x, kind: (*said, *declared(x, kind), *_coprime(x)))
add("STATEMENT", r"CLAUSE \( (where|with|for | given that?)? CLAUSES .? \)", lambda said, more: (*said, *more))
add("CLAUSE", "(~EXPR as | we can write) RELATION", lambda said: (said,))
add(
    "STATEMENT",
    "RELATION ,? for all? RELATIONS",
    lambda rule, said: (
        (Node("restricted", (rule, *said)),)
        if rule.op == "=" and is_term(rule.args[0]) and all(s.op != "=" for s in said) and _is_function_rule(rule)
        else None
    ),
)
add(
    "JOIN",
    ", (if|let)? | ,? and (that|let|if | suppose|assume that?)? | ,? such|so that | ,? where | ,? with | ,? but | ;",
)
add("CLAUSES", ":|,? STATEMENT (~JOIN STATEMENT)*", lambda first, rest: (*first, *rest))
add(
    "SUPPOSE",
    "let | (suppose|assume|given|assuming|knowing|provided) that? | if | when | we? define | consider"
    " | it is known|given that | you are given that | we have|know that?",
)
add("GIVEN", "(~SUPPOSE ,?)? CLAUSES")
define("OF_ALL", {"all": "all"})


@phrase("GIVEN", "(for|given) OF_ALL? !all DECLARED ,? (~SUPPOSE ,?)? CLAUSES")
def _premise(every: str | None, names: Nodes, said: Nodes) -> Nodes:
    is_rule = all(is_term(part.args[0]) or part.op == "case" for part in said if part.args)
    letters = names if is_rule else quantified(names, GENERIC)
    return (Node("premise", (conjunction(letters), conjunction(said)), every or ""),)


add("GIVEN", "(for|given|consider) DECLARED ,? (~SUCH_THAT | with) CLAUSES", lambda names, said: (*names, *said))
add("GIVEN", "for RELATIONS")
