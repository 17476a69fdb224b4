"""The trees that phrases mean. Besides the language's own they hold these, which assembly removes:

| Node | Means |
|---|---|
| `IT` | What an adjective or a relative clause speaks of |
| `either(a, b)` | a, though some would read b; its text is the doubt |
| `where_(value, *conditions)` | The value, with conditions that join the givens |
| `ask(value)` | The question, with its verb as text |
| `form(tree)` | A form for the answer, which is `IT` in the tree |
"""

from collections.abc import Iterable

from got_tasks.maths.kernel.syntax import conjunction
from got_tasks.prose.trees import IT, Nodes, about, make
from got_tools.notation import Node, call, name, number
from got_tools.notation.binders import all_names, fresh

INTEGERS, REALS, COMPLEXES = name("integers"), name("reals"), name("complexes")
NUMBERS = Node("numbers")  # A domain that the text leaves open.
WHOLE = make("in", IT, INTEGERS)
POSITIVE = make(">", IT, number(0))


def either(doubt: str, first: Node, second: Node) -> Node:
    return Node("either", (first, second), doubt)


def provided(value: Node, conditions: Iterable[Node]) -> Node:
    return Node("where_", (value, *conditions))


def ask(value: Node, verb: str = "find") -> Nodes:
    return (Node("ask", (value,), verb),)


def bound(*nodes: Node) -> Node:
    """A name for a binder, which no text has. Assembly gives it a letter."""
    return name(fresh({*all_names(*nodes), *"#tuvwkjmpqrsabcd"}, "#"))


def set_of(conditions: Iterable[Node], variable: Node | None = None) -> Node:
    """All things of which the conditions say what they say of `IT`."""
    said = tuple(dict.fromkeys(conditions))
    x = variable or bound(*said)
    domains = [part.args[1] for part in said if part.op == "in" and part.args[0] == IT]
    domain = min(domains, key=lambda found: (found.op == "name", found != INTEGERS, found != REALS), default=NUMBERS)
    rest = about([part for part in said if part not in (make("in", IT, domain), WHOLE if domain.args else IT)], x)
    return Node("where", (make("in", x, domain), conjunction(rest))) if rest or domain == NUMBERS else domain


def over(function: str, term: Node, collection: Node) -> Node:
    """`function(term, x in collection)`, where the term speaks of `IT`."""
    x = bound(term, collection)
    return (
        call(function, collection) if term == IT else call(function, term.replace({IT: x}), make("in", x, collection))
    )


def power(base: Node, exponent: int) -> Node:
    return make("pow", base, number(exponent))


def equal(left: Node, right: Node) -> Node:
    return make("=", left, right)


def listed(first: Node, more: Nodes, last: Node | None) -> Nodes:
    return (first, *more, *filter(None, [last]))
