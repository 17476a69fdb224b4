"""The trees that phrases mean. Besides the language's own they hold these, which assembly removes:

| Node | Means |
|---|---|
| `IT` | What an adjective or a relative clause speaks of |
| `either(a, b)` | a, though some would read b; its text is the doubt |
| `where_(value, *conditions)` | The value, with conditions that join the givens |
| `ask(value)` | The question, with its verb as text |
| `form(tree)` | A form for the answer, which is `IT` in the tree |
| `which(x)` | "For what value of x": all its values in an equation, and otherwise its only one |
| `solved(x)` | "Solve for x", where the equation is given elsewhere |
| `solutions(...)` | A mention of an equation's solutions, as `Solutions` has it |
| `said(solutions, *values)` | A claim about them, with its kind as text |
| `SUBJECT` | "The equation" or "it", which the text has given elsewhere |
"""

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from got.errors import Unread
from got_tasks.maths.kernel.syntax import conjunction
from got_tasks.prose.trees import IT, Nodes, about, make
from got_tools.notation import RELATIONS, Node, call, integer_value, name, number
from got_tools.notation.binders import all_names, free_names, fresh

INTEGERS, REALS, COMPLEXES = name("integers"), name("reals"), name("complexes")
DIGIT = call("between", number(0), number(9))
NUMBERS = Node("numbers")  # A domain that the text leaves open.
WHOLE = make("in", IT, INTEGERS)
POSITIVE = make(">", IT, number(0))
DISTINCT = Node("distinct")  # An adjective that speaks of several things at once.
OWNER = Node("owner")  # The number behind "its", where `IT` may be only a part of it.
ANSWER = Node("answer")  # That of an earlier question.
SUBJECT = Node("subject")
MEMBER = Node("member")  # One of the solutions. Unlike `IT`, an enclosing phrase leaves it alone.
REST = Node("rest")  # A second unknown in a pattern among roots, such as their common difference.
SUPPLIED = Node("supplied")  # Among the givens, it says that the reader made up their letters.
FORMAL = {*RELATIONS, "and", "or", "not", "for", "if", "where", "command"}  # The language's own nodes.
FORMAL |= {"name", "number", "call", "add", "neg", "mul", "div", "pow", "tuple", "set"}
_UNSTATED = Node("unstated")


class Draft(NamedTuple):
    """A problem whose letters are not yet declared."""

    givens: Nodes
    verb: str
    question: Node
    letters: Nodes = ()  # Those that the answer is to be in terms of.
    forms: Nodes = ()
    doubtful: frozenset[str] = frozenset()  # Unknowns that one book takes as real, and another not.


class Solutions(NamedTuple):
    """A phrase such as "the two distinct real roots of ...".

    Its marks are the noun (`root` or `solution`) and any of: `plural`, `definite`, `distinct`, `repeated` (with
    multiplicity), `common`, `other`, `#3` (the third), `those` (the ones last spoken of) and `solved` (by "solve").
    """

    marks: frozenset[str] = frozenset()
    conditions: Nodes = ()
    formula: Node = SUBJECT
    variable: Node | None = None
    how_many: int | None = None

    @staticmethod
    def of(node: Node) -> "Solutions":
        formula, x, count, *conditions = node.args
        marks = frozenset(node.text.split())
        return Solutions(marks, tuple(conditions), formula, None if x == _UNSTATED else x, integer_value(count))

    def node(self) -> Node:
        count = _UNSTATED if self.how_many is None else number(self.how_many)
        parts = (self.formula, self.variable or _UNSTATED, count, *self.conditions)
        return Node("solutions", parts, " ".join(sorted(self.marks)))

    def marked(self, *marks: str) -> "Solutions":
        return self._replace(marks=self.marks.union(marks))

    def narrowed(self, conditions: Iterable[Node]) -> "Solutions":
        """By conditions on `IT` or `MEMBER`."""
        tests = about(conditions, MEMBER)
        roots = self.marked("distinct") if DISTINCT in tests else self
        return roots._replace(conditions=(*self.conditions, *alike(tests)))


def solutions_in(*parts: Node) -> list[Solutions]:
    return list(dict.fromkeys(Solutions.of(node) for part in parts for node in part.walk() if node.op == "solutions"))


def said(kind: str, roots: Solutions, *values: Node) -> Node:
    return Node("said", (roots.node(), *values), kind)


def require(condition: object, otherwise: str, progress: float = 1.0) -> None:
    if not condition:
        raise Unread(otherwise, progress)


def either(doubt: str, first: Node, second: Node) -> Node:
    return Node("either", (first, second), doubt)


def choices(nodes: Iterable[Node]) -> list[str]:
    """The empty text for the main reading, and then each doubt that gives a rival."""
    return list(dict.fromkeys(["", *(part.text for node in nodes for part in node.walk() if part.op == "either")]))


def chosen(node: Node, doubt: str) -> Node:
    if node.op == "either":
        return chosen(node.args[node.text == doubt], doubt)
    return node._replace(args=tuple(chosen(arg, doubt) for arg in node.args))


def provided(value: Node, conditions: Iterable[Node]) -> Node:
    return Node("where_", (value, *conditions))


def ask(value: Node, verb: str = "find") -> Nodes:
    return (Node("ask", (value,), verb),)


def bound(*nodes: Node) -> Node:
    """A name for a binder, which no text has. Assembly gives it a letter."""
    return name(fresh({*all_names(*nodes), *"#tuvwkjmpqrsabcd"}, "#"))


def set_of(conditions: Iterable[Node], variable: Node | None = None) -> Node:
    """All things of which the conditions say what they say of `IT`."""
    said = alike(dict.fromkeys(conditions))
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


def apart(names: Nodes) -> list[Node]:
    return [make("!=", *pair) for pair in combinations(names, 2)]


def alike(said: Iterable[Node]) -> Nodes:
    """Without "distinct", which says nothing of a set's members, or of one thing."""
    return tuple(part for part in said if part != DISTINCT)


def applied(aspect: Node, value: Node) -> Node:
    return aspect.replace({IT: value})


def power(base: Node, exponent: int) -> Node:
    return make("pow", base, number(exponent))


def equal(left: Node, right: Node) -> Node:
    return make("=", left, right)


def listed(first: Node, more: Nodes, last: Node | None) -> Nodes:
    return (first, *more, *filter(None, [last]))


def letter_of(*nodes: Node) -> Node | None:
    """The one letter, or else x."""
    letters = frozenset().union(*map(free_names, nodes)) - {"i"}
    return name(min(letters)) if len(letters) == 1 else name("x") if "x" in letters else None


def owned(conditions: Iterable[Node], part: Node = IT) -> Nodes:
    """The conditions are on a part of the number, such as its last digit, and "its" is the number's."""
    return tuple(condition.replace({IT: part, OWNER: IT}) for condition in conditions)
