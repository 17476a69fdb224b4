"""Numbers that a text brings in without a name: "a number", "two integers", "three consecutive odd integers"."""

from got_tasks.maths.english.general.clauses import declared
from got_tasks.maths.english.general.kinds import described
from got_tasks.maths.english.general.meanings import (
    INTEGERS,
    OWNER,
    REALS,
    SUBJECT,
    SUPPLIED,
    WHOLE,
    alike,
    equal,
    require,
    solutions_in,
)
from got_tasks.maths.english.general.solutions import THOSE
from got_tasks.maths.english.general.totals import total_of
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import IT, ONE, TWO, Nodes, about, is_variable, make, minus, of_each, plus
from got_tools.notation import Node, call, is_call, name
from got_tools.notation.binders import binder_of, free_names

LEXICON = Lexicon()
add, define, phrase, words = LEXICON.add, LEXICON.define, LEXICON.phrase, LEXICON.words

_NAMES = tuple(map(name, "xyzuvw"))
_PARITIES = (call("divides", TWO, IT), make("not", call("divides", TWO, IT)))


def _brought_in(members: Nodes, said: Nodes) -> Node:
    letters = map(name, sorted(free_names(make("", *members))))
    real = [make("in", x, REALS) for x in letters if make("in", x, INTEGERS) not in said]
    return Node("unnamed", (Node("tuple", members), *real, *said))


@phrase("SOME_NUMBERS", "NUMBER KIND AFTERS?")
def _several(count: int, kind: Nodes, after: Nodes | None) -> Node | None:
    members = _NAMES[:count]
    return _brought_in(members, declared(members, (*kind, *(after or ())))) if 2 <= count <= len(_NAMES) else None


@phrase("SOME_NUMBERS", "NUMBER (ADJECTIVE ,?)* consecutive ,? KIND")
def _consecutive(count: int, adjectives: Nodes, noun: Nodes) -> Node | None:
    """Only a parity leaves gaps that are all alike."""
    kind, n = described(adjectives, noun), name("n")
    others = [
        part for part in kind if part not in _PARITIES and not is_call(part.args[-1] if part.args else part, "between")
    ]
    if WHOLE not in kind or not 2 <= count <= 50 or any(p.op in ("call", "=") for part in others for p in part.walk()):
        return None
    step = 2 if {*_PARITIES} & {*kind} else 1
    members = tuple(plus(n, step * k) for k in range(count))
    bounds = [part for part in alike(kind) if part not in (WHOLE, *_PARITIES)]
    rest = members[1:] if any(part.op == "!=" for part in bounds) else members[-1:]
    return _brought_in(members, (*about(alike(kind), n), *of_each(rest, tuple(bounds))))


add(
    "VALUE",
    "a|an certain? KIND",
    lambda kind: Node("unnamed", (_NAMES[0], make("in", _NAMES[0], REALS), *declared(_NAMES[:1], kind))),
)
define("VALUE", {"(the same? | this|that) (NUMBER digit)? number|integer !(FORMULA | of | AFTER)": Node("the number")})
add(
    "THE_NUMBERS",
    "the|these|those (same|original)? NUMBER? (original|consecutive)? numbers|integers !(FORMULA | AFTER | :)",
    lambda count: THOSE._replace(how_many=count).node(),
)
add("MANY", "SOME_NUMBERS")
add("MANY", "!ALL_ROOTS THE_NUMBERS")
add("THEY", "SOME_NUMBERS | THE_NUMBERS")
add("VALUE", "the EXTREME number|integer !(FORMULA | of | AFTER)", lambda extreme: call(extreme, THOSE.node()))
add(
    "VALUE",
    "the (positive? difference | absolute value of the difference) of|between THEY",
    lambda they: make("gap", they),
)
add(
    "VALUE",
    "the positive? difference of|between (the squares of THEY | their squares)",
    lambda they: make("gap", they or THOSE.node(), TWO),
)
add("VALUE", "their difference", lambda: make("gap", THOSE.node()))
add("VALUE", "the TOTAL of THEY", lambda total, they: call(total, they) if total in ("gcd", "lcm") else None)
add("VALUE", "(their | the) TOTAL !of", lambda total: call(total, THOSE.node()) if total in ("gcd", "lcm") else None)
add("HAVING", "a|an TOTAL of TERM", lambda total, value: equal(call(total, THOSE.node()), value))
add("HAVING", "a positive? difference of TERM", lambda value: equal(make("gap", THOSE.node()), value))
add("CLAUSE", "SOME_NUMBERS have HAVING (,? and HAVING)?", lambda they, *said: (they, *filter(None, said)))


def with_unnamed(items: Nodes) -> Nodes:
    """Only a text with no letters, and one such phrase, leaves no doubt about what "their" and "the number" mean."""
    brought = {part for item in items for part in item.walk() if part.op == "unnamed"}
    if not brought:
        return items
    phrase, *others = brought
    they, *said = phrase.args
    several = (roots for roots in solutions_in(*items) if "those" in roots.marks and not roots.conditions)
    pointers = {roots.node() for roots in several if roots.how_many in (None, len(they.args))}
    pointers = {Node("the number"), OWNER, SUBJECT} if is_variable(they) else pointers
    rest = make("", *(item.replace({phrase: ONE}) for item in items))
    is_open = free_names(rest) or any(part.op in ("where", "where_") and part.args[1:] for part in rest.walk())
    is_meant = any(part in pointers for item in rest.args if item.op == "ask" for part in item.walk())
    require(is_meant and not others and not is_open, "Give each number a letter.", 0.5)
    named = (item.replace(dict.fromkeys([phrase, *pointers], they)) for item in items if item != phrase)
    return (SUPPLIED, *said, *(_written_out(item, they) for item in named))


def _written_out(node: Node, they: Node) -> Node:
    binder = binder_of(node)
    if is_call(node, "sum", "product", "mean") and binder and binder.args[1] == they:
        return total_of(node.text, tuple(node.args[0].replace({binder.args[0]: member}) for member in they.args))
    if node.args[:1] != (they,) or they.op != "tuple":
        return node._replace(args=tuple(_written_out(arg, they) for arg in node.args))
    if node.op in ("gap", "spread") and len(they.args) == 2:
        return call(
            "abs", minus(*(make("pow", member, *node.args[1:]) if node.args[1:] else member for member in they.args))
        )
    if is_call(node, "least", "greatest"):
        is_ascending = len(free_names(they)) == 1
        return (
            they.args[-(node.text != "least")]
            if is_ascending
            else call({"least": "min"}.get(node.text, "max"), *they.args)
        )
    require(is_call(node, "sum", "product", "mean", "median", "gcd", "lcm"), "Give each number a letter.", 0.5)
    return total_of(node.text, they.args)
