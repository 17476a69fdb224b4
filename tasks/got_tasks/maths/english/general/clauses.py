"""What a text supposes. A clause means a tuple of givens."""

from itertools import combinations

from got_tasks.maths.english.general.meanings import REALS, either, equal, set_of
from got_tasks.maths.english.general.values import letter_of
from got_tasks.maths.kernel.syntax import conjunction
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import IT, ONE, TWO, ZERO, Nodes, about, is_variable, make
from got_tools.notation import Node, call, is_term, name, number
from got_tools.notation.binders import free_names

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

add(
    "SUCH_THAT",
    "such|so that | for which | with the property that | (that|which)? satisfy|satisfies | satisfying | that"
    "|which solve|solves",
)
add("RELATIONS", "RELATION (,? and? RELATION)*", lambda first, rest: (first, *rest))
add("CLAUSE", "(we have | it holds that)? SAID (holds|hold | is|are true|satisfied)?")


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
add("CLAUSE", "DECLARED (satisfy|satisfies | is|are such that) CLAUSES", lambda names, said: (*names, *said))
add(
    "CLAUSE",
    "NAMES (satisfy|satisfies | is|are such that | is a solution to|of) SAID",
    lambda names, said: (*declared(names, ()), *said),
)
add("CLAUSE", "there exist|exists|are|is DECLARED ,? ~SUCH_THAT CLAUSES", lambda names, said: (*names, *said))
add("CLAUSE", "VALUE VERBS", lambda value, said: about(said, value) if Node("distinct") not in said else None)
add("CLAUSE", "VALUE (is|equals|be|denote|equal | is|be equal to) VALUE", lambda left, right: (equal(left, right),))
add(
    "CLAUSE",
    "LIST are both|all PROPERTIES",
    lambda values, said: (
        tuple(part for value in values for part in about(said, value)) if Node("distinct") not in said else None
    ),
)
add(
    "CLAUSE",
    "when TERM is divided by TERM ,? the remainder is TERM",
    lambda a, m, r: (make("in", a, name("integers")), equal(call("mod", a, m), r)) if m.op == "number" else None,
)
add(
    "CLAUSE",
    "VALUE (can be | is) written|expressed (in the form | as) EXPR",
    lambda value, form: (Node("written", (value, form)),),
)
add(
    "CLAUSE",
    "NAMES ~BE the (two|three|four)? complex? SOLUTION of|to SOURCE",
    lambda names, noun, said: _named_roots(names, said),
)
add("CLAUSE", "the SOLUTION of|to SOURCE ~BE NAMES", lambda noun, said, names: _named_roots(names, said))
add("CLAUSE", "SOURCE has SOLUTION NAMES", lambda said, noun, names: _named_roots(names, said))


def _polynomial(said: Nodes) -> Node | None:
    if len(said) != 1 or said[0].op in ("<", "<=", ">", ">=", "!=", "and", "or"):
        return None
    left, right = said[0].args if said[0].op == "=" else (said[0], ZERO)
    return left if right == ZERO else make("add", left, make("neg", right))


def _named_roots(names: Nodes, said: Nodes) -> Nodes | None:
    polynomial = _polynomial(said)
    x = polynomial and letter_of(polynomial)
    return (equal(Node("tuple", names), call("roots", polynomial, x)),) if polynomial and x and len(names) > 1 else None


@phrase("CLAUSE", "SOURCE has|have HOW_MANY? (COUNT | NONE) ADJECTIVE* SOLUTION (in|for LETTER)?")
def _has_solutions(
    said: Nodes, op: str | None, count: Node, adjectives: Nodes, noun: str, x: Node | None
) -> Nodes | None:
    polynomial = _polynomial(said)
    x = x or (polynomial and letter_of(polynomial))
    is_sure = Node("distinct") in adjectives or count == ZERO or (count == ONE and op)
    if (
        not polynomial
        or not x
        or (not is_sure and (count != TWO or not adjectives))
        or (not adjectives and count == ZERO)
    ):
        return None
    traits = [part for part in adjectives if part.op != "distinct"] or [make("in", IT, REALS)]
    found = call("count", set_of((*traits, equal(polynomial.replace({x: IT}), ZERO)), x))
    exactly = make(op or "=", found, count)
    return (exactly if is_sure else either("whether a double root counts twice", exactly, make(">=", found, ONE)),)


@phrase("CLAUSE", "SAID has|have no ADJECTIVE* solution|solutions in? TUPLE")
def _has_none(said: Nodes, adjectives: Nodes, names: Node) -> Nodes | None:
    if any(each.op != "=" for each in said) or Node("distinct") in adjectives:
        return None
    traits = [part for member in names.args for part in about(adjectives, member)]
    space = call("tuples", REALS, number(len(names.args)))
    return (make("not", call("any", conjunction([*traits, *said]), make("in", names, space))),)


add("NONE", "no", lambda: ZERO)
add("HOW_MANY", "only", lambda: "=")
add(
    "CLAUSE",
    "SOURCE has|have real SOLUTION",
    lambda said, noun: _has_solutions(said, ">=", ONE, (make("in", IT, REALS),), noun, None),
)


def _is_function_rule(rule: Node) -> bool:
    return bool(free_names(rule.args[0]))


# Functions, and statements for all values.
add(
    "FUNCTION",
    "(a|an|the)? (real valued)? function|functions|operation|polynomial|polynomials (NAMES | EXPR)?",
    lambda *_: (),
)
add(
    "CLAUSE",
    "~FUNCTION (~BE defined|given (by|as | as follows | such|so that) | satisfy|satisfies | ~BE such that) :? CLAUSES",
)
add("CLAUSE", "(~NAMES | ~EXPR) ~BE (~FUNCTION)? (defined|given by|as | such that) :? CLAUSES")
add("CLAUSE", "the function|functions|polynomial|polynomials|operation RELATIONS")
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
add("JOIN", ", | ,? and (that|let|if)? | ,? where | ,? with | ,? but | ;")
add("CLAUSES", ":? STATEMENT (~JOIN STATEMENT)*", lambda first, rest: (*first, *rest))
add(
    "SUPPOSE",
    "let | (suppose|assume|given) that? | if | define | we define | consider | it is known|given that | we"
    " have|know that?",
)
add("GIVEN", "(~SUPPOSE ,?)? CLAUSES")
add(
    "GIVEN",
    "(for|given) all? DECLARED ,? (~SUPPOSE ,?)? CLAUSES",
    lambda names, said: (Node("premise", (conjunction(names), conjunction(said))),),
)
add("GIVEN", "(for|given|consider) DECLARED ,? (~SUCH_THAT | with) CLAUSES", lambda names, said: (*names, *said))
add("GIVEN", "for RELATIONS")
