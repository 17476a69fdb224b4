"""What a text supposes. A clause means a tuple of givens."""

from itertools import combinations

from got_tasks.maths.english.general.meanings import REALS, equal
from got_tasks.maths.kernel.syntax import conjunction
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import ONE, ZERO, Nodes, about, is_variable, make
from got_tools.notation import Node, call, is_call, is_term, name, number
from got_tools.notation.binders import free_names

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

add(
    "SUCH_THAT",
    "such|so that | for which | with the property that | (that|which)? satisfy|satisfies | satisfying | that"
    "|which solve|solves",
)
add("RELATIONS", "RELATION (,? and? RELATION)*", lambda first, rest: (first, *rest))
add("CLAUSE", "(we have | it holds that)? SAID (holds|hold true? | is|are true|satisfied)?")


def declared(names: Nodes, said: Nodes) -> Nodes:
    """What speaks of `IT` is said of each name. A bare "number" says only that the text knows of it."""
    apart = [make("!=", a, b) for a, b in combinations(names, 2) if Node("distinct") in said]
    each = [part for member in names for part in about([p for p in said if p.op != "distinct"], member)]
    return tuple(dict.fromkeys([*(Node("known", (member,)) for member in names), *each, *apart]))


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
add("CLAUSE", "none of NAMES is|are zero|0", lambda names: tuple(make("!=", x, ZERO) for x in names))
add("CLAUSE", "denote by NAME VALUE | NAME denotes|represent|represents VALUE", lambda x, value: (equal(x, value),))
add("CLAUSE", "DECLARED (satisfy|satisfies | is|are such that) CLAUSES", lambda names, said: (*names, *said))
add(
    "CLAUSE",
    "NAMES (satisfy|satisfies | is|are such that) SAID",
    lambda names, said: (*declared(names, ()), *said),
)
add("CLAUSE", "there exist|exists|are|is DECLARED ,? ~SUCH_THAT CLAUSES", lambda names, said: (*names, *said))
add("CLAUSE", "VALUE VERBS", lambda value, said: about(said, value) if Node("distinct") not in said else None)
add(
    "CLAUSE",
    "LIST are both|all PROPERTIES",
    lambda values, said: (
        tuple(part for value in values for part in about(said, value)) if Node("distinct") not in said else None
    ),
)
add(
    "CLAUSE",
    "when? TERM is divided by TERM ,? the remainder is TERM",
    lambda a, m, r: (
        (make("in", a, name("integers")), equal(call("mod", a, m), r))
        if m.op == "number" or free_names(m) & {*"xyzt"}
        else None
    ),
)
add(
    "CLAUSE",
    "VALUE ((can|may be | is) written|rewritten|expressed|factored | factors) (in the form | as) EXPR",
    lambda value, form: (Node("written", (value, form)),),
)


@phrase("CLAUSE", "VALUE (is|equals|be|denote|equal | is|be equal to) VALUE")
def equated(left: Node, right: Node) -> Nodes | None:
    """ "x is the number such that ..." declares x, and is read as that."""
    return (
        None if is_call(right, "the") and right.args[0].args[:1] == (call("values", left),) else (equal(left, right),)
    )


@phrase("CLAUSE", "SAID has|have no ADJECTIVE* solution|solutions in? TUPLE")
def _has_none(said: Nodes, adjectives: Nodes, names: Node) -> Nodes | None:
    if any(each.op != "=" for each in said) or Node("distinct") in adjectives:
        return None
    traits = [part for member in names.args for part in about(adjectives, member)]
    space = call("tuples", REALS, number(len(names.args)))
    return (make("not", call("any", conjunction([*traits, *said]), make("in", names, space))),)


def _is_function_rule(rule: Node) -> bool:
    return bool(free_names(rule.args[0]))


# Functions, and statements for all values.
add(
    "FUNCTION",
    "(a|an|the)? (real valued)? (function|functions|operation|polynomial|polynomials | ~DEGREE (polynomial|function)?)"
    " (NAMES | EXPR)?",
    lambda *_: (),
)
add(
    "CLAUSE",
    "~FUNCTION (~BE defined|given (by|as | as follows | such|so that) | satisfy|satisfies | ~BE such that) :? CLAUSES",
)
add("CLAUSE", "(~NAMES | ~EXPR) ~BE (~FUNCTION)? (defined|given by|as | such that) :? CLAUSES")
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
    "~EVERY KIND? RANGED",
    lambda kind, ranged: Node("range", (Node("tuple", ranged[:1]), *about(kind or (), ranged[0]), *ranged[1:])),
)
add("STATEMENT", "CLAUSE")
add("STATEMENT", "CLAUSE ,? RANGE", lambda said, where: (Node("ranged", (conjunction(said), where)),))
add("STATEMENT", "RANGE ,? CLAUSE", lambda where, said: (Node("ranged", (conjunction(said), where)),))
add(
    "STATEMENT",
    "CLAUSE ,? for some|certain (DECLARED | NAMES)",
    lambda said, names: (
        *said,
        *(n for n in names if not is_variable(n)),
        *declared(tuple(filter(is_variable, names)), ()),
    ),
)
add("STATEMENT", "CLAUSE ,? for !all DECLARED", lambda said, names: (*said, *names))
add("DECLARED", "ADJECTIVE+ NAMES", lambda kind, names: declared(names, kind))
add("STATEMENT", "CLAUSE ,? for some value|values of NAMES", lambda said, names: (*said, *declared(names, ())))
add("STATEMENT", "CLAUSE ,? with NAMES (ADJECTIVE+ | KIND)", lambda said, names, kind: (*said, *declared(names, kind)))
add("STATEMENT", "CLAUSE ,? with NAMES COPRIME_KIND", lambda said, x, kind: (*said, *declared(x, kind), *_coprime(x)))
add("STATEMENT", r"CLAUSE \( (where|with|for | given that?)? CLAUSES .? \)", lambda said, more: (*said, *more))
add(
    "STATEMENT",
    "for some (DECLARED | NAMES) ,? CLAUSE",
    lambda names, said: (*said, *(n for n in names if not is_variable(n))),
)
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
add("CLAUSES", ":? STATEMENT (~JOIN STATEMENT)*", lambda first, rest: (*first, *rest))
add(
    "SUPPOSE",
    "let | (suppose|assume|given|assuming|knowing|provided) that? | if | when | we? define | consider"
    " | it is known|given that | we have|know that?",
)
add("GIVEN", "(~SUPPOSE ,?)? CLAUSES")
add(
    "GIVEN",
    "(for|given) all? DECLARED ,? (~SUPPOSE ,?)? CLAUSES",
    lambda names, said: (Node("premise", (conjunction(names), conjunction(said))),),
)
add("GIVEN", "(for|given|consider) DECLARED ,? (~SUCH_THAT | with) CLAUSES", lambda names, said: (*names, *said))
add("GIVEN", "for RELATIONS")
