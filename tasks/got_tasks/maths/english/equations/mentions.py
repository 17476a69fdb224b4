"""What phrases mean before the whole problem is known. These trees never leave the reader."""

from typing import NamedTuple

from got_tasks.prose.trees import IT, Nodes, about, make
from got_tools.notation import Node, integer_value, number

UNSTATED = Node("unstated")
# One of the solutions, in the conditions on them. Unlike `IT`, an enclosing phrase leaves it alone.
MEMBER = Node("member")
REST = Node("rest")  # The third root of a cubic, where one root is made from the other two.
CHOICES = ("the", "least", "greatest")  # The kinds of `over` that pick one solution.


class Source(NamedTuple):
    """An equation or a polynomial. Without a formula it is "the equation" that the problem has given elsewhere."""

    formula: Node = UNSTATED
    variable: Node = UNSTATED
    degree: int | None = None  # As in "the cubic".
    coefficients: Nodes = ()  # What is said of each, as in "with real coefficients".

    def node(self) -> Node:
        return make("source", self.formula, self.variable, _optional(self.degree), make("tuple", *self.coefficients))


def source_of(node: Node) -> Source:
    formula, variable, degree, coefficients = node.args
    return Source(formula, variable, integer_value(degree), coefficients.args)


class Mention(NamedTuple):
    """A phrase such as "the two distinct real roots of ...", or "all values of k such that ...".

    Its marks are the noun (`root`, `solution` or `value`) and any of: `plural`, `definite`, `distinct`, `repeated`
    (with multiplicity), `other`, `#3` (the third), and `those` (the ones last spoken of).
    """

    marks: frozenset[str]
    conditions: Nodes = ()
    source: Source = Source()
    variable: Node = UNSTATED
    clauses: Nodes = ()
    how_many: int | None = None

    def node(self) -> Node:
        lists = make("tuple", *self.conditions), make("tuple", *self.clauses)
        parts = (self.source.node(), self.variable, *lists, _optional(self.how_many))
        return Node("mention", parts, " ".join(sorted(self.marks)))

    def marked(self, *marks: str) -> "Mention":
        return self._replace(marks=self.marks | set(marks))

    def narrowed(self, conditions: Nodes) -> "Mention":
        """By conditions on `IT` or `MEMBER`."""
        return self._replace(conditions=(*self.conditions, *about(conditions, MEMBER)))


ROOTS = Mention(frozenset({"root", "plural", "definite"}))


def mention_of(node: Node) -> Mention:
    source, variable, conditions, clauses, how_many = node.args
    marks = frozenset(node.text.split())
    return Mention(marks, conditions.args, source_of(source), variable, clauses.args, integer_value(how_many))


def mentions_in(*parts: Node) -> list[Mention]:
    return list(dict.fromkeys(mention_of(node) for part in parts for node in part.walk() if node.op == "mention"))


def over(kind: str, mention: Mention, term: Node = IT) -> Node:
    """A `sum`, `product` or `count` of the solutions, the `least`, `greatest` or `the` only one, or `all` of them."""
    return Node("over", (mention.node(), term.replace({IT: MEMBER})), kind)


def said(kind: str, mention: Mention, *values: Node) -> Node:
    """A statement about solutions. `givens.py` lists the kinds."""
    return Node("said", (mention.node(), *values), kind)


def _optional(count: int | None) -> Node:
    return UNSTATED if count is None else number(count)
