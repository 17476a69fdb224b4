"""The shapes of goals, as plain trees. docs/language.md gives their meaning."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from got_tasks.prose.trees import ZERO, joined, member
from got_tools.errors import NotationError
from got_tools.notation import (
    CONSTANTS,
    FUNCTIONS,
    Node,
    call,
    conjuncts,
    is_call,
    is_total,
    name,
    parse_all,
    show,
    show_all,
)

DOMAINS = ("integers", "rationals", "reals", "complexes")  # Each lies within the next.
AGGREGATES = frozenset({"sum", "product", "count", "least", "greatest", "the"})
WORDS = frozenset({"roots", "values", "simple", "the", "surd", "coefficient"})
_OF_TERMS = ("sum", "product", "least", "greatest")


class Solutions(NamedTuple):
    """`{x in reals : conditions}`. From `roots(P, x)` members are `repeated` by their multiplicity."""

    unknown: Node
    domain: str
    conditions: tuple[Node, ...]
    repeated: bool = False

    @property
    def equation(self) -> Node:
        for condition in self.conditions:
            if condition.op == "=":
                return condition
        raise NotationError(f"`{show(self.node())}` has no equation")

    @property
    def filters(self) -> tuple[Node, ...]:
        equation = self.equation
        return tuple(condition for condition in self.conditions if condition != equation)

    def node(self) -> Node:
        """The set of the distinct members."""
        return Node("where", (member(self.unknown, self.domain), all_of(self.conditions)))

    def where(self, *conditions: Node) -> "Solutions":
        return Solutions(self.unknown, self.domain, conditions)


class Goal(NamedTuple):
    givens: tuple[Node, ...]
    verb: str
    question: Node

    def text(self) -> str:
        return show_all((*sorted(set(self.givens), key=show), Node("command", (self.question,), self.verb)))

    @property
    def assertions(self) -> tuple[Node, ...]:
        """Givens that name nothing, and so are simply true or false."""
        return tuple(given for given in self.givens if not free_names(given))

    @property
    def unknowns(self) -> frozenset[str]:
        """The names that equations among the givens speak of. Any other name is a parameter."""
        return frozenset().union(*(free_names(given) for given in self.givens if _is_defining(given)))

    @property
    def assumptions(self) -> tuple[Node, ...]:
        """What is given of the parameters."""
        unknowns = self.unknowns
        return tuple(given for given in self.givens if (names := free_names(given)) and not names & unknowns)

    @property
    def solutions(self) -> Solutions | None:
        """The set asked for, if the goal is only to solve an equation."""
        is_plain = self.verb == "find" and self.question.op == "where" and self.assumptions == self.givens
        solutions = solutions_of(self.question) if is_plain else None
        return solutions if solutions and not solutions.repeated else None

    def nodes(self) -> list[Node]:
        return [node for part in (*self.givens, self.question) for node in part.walk()]

    def sets(self) -> list[Solutions]:
        """Every set of solutions that it speaks of."""
        return [found for found in map(solutions_of, self.nodes()) if found]

    def asking(self, question: Node) -> str:
        """Another goal about the same parameters."""
        return Goal(self.assumptions, "find", question).text()


def _is_defining(given: Node) -> bool:
    return given.op == "=" or (given.op == "in" and given.args[1].op != "name")


def statements_of(text: str) -> tuple[Node, ...]:
    return tuple(map(with_plain_names, parse_all(text, WORDS)))


def with_plain_names(node: Node) -> Node:
    """Here `x_1` is a name, not the value of a function."""
    if node.op == "call" and [arg.op for arg in node.args] == ["number"] and _is_letter(node):
        return name(f"{node.text}_{node.args[0].text}")
    return Node(node.op, tuple(map(with_plain_names, node.args)), node.text) if node.args else node


def _is_letter(node: Node) -> bool:
    return node.text not in FUNCTIONS and node.text not in WORDS


@lru_cache(maxsize=1024)
def goal_of(text: str) -> Goal:
    *givens, last = statements_of(text)
    if last.op != "command" or last.text not in ("find", "factor", "show"):
        raise NotationError("a goal ends with `find ...`, `factor ...` or `show ...`")
    if any(node.op in ("command", "for", "dots") for part in (*givens, *last.args) for node in part.walk()):
        raise NotationError("a goal has one question, and no `for` or ellipsis")
    return Goal(tuple(part for given in givens for part in conjuncts(given)), last.text, last.args[0])


def all_of(conditions: Iterable[Node]) -> Node:
    return joined("and", conditions)


def equal(left: Node, right: Node = ZERO) -> Node:
    return Node("=", (left, right))


def solutions_of(node: Node) -> Solutions | None:
    """Reads `{x in D : ...}`, `roots(P, x)` and `{x in roots(P, x) : ...}`."""
    if is_call(node, "roots") and len(node.args) == 2 and node.args[1].op == "name":
        return Solutions(node.args[1], "complexes", (equal(node.args[0]),), repeated=True)
    if node.op != "where" or node.args[0].op != "in":
        return None
    (unknown, source), conditions = node.args[0].args, conjuncts(node.args[1])
    if unknown.op != "name" or unknown.text in CONSTANTS:
        return None
    if source.op == "name" and source.text in DOMAINS:
        return Solutions(unknown, source.text, conditions)
    roots = solutions_of(source) if is_call(source, "roots") else None
    if roots is None or roots.unknown != unknown:
        return None
    domain = next((domain for domain in DOMAINS if member(unknown, domain) in conditions), "complexes")
    others = tuple(condition for condition in conditions if condition != member(unknown, domain))
    return Solutions(unknown, domain, roots.conditions + others, repeated=True)


def is_collection(node: Node) -> bool:
    return node.op in ("where", "set") or is_call(node, "roots", "simple", "values")


class Aggregate(NamedTuple):
    """`sum(term, x in collection)`. In `sum(collection)` and the like there is no term."""

    kind: str
    collection: Node
    variable: Node = name("x")
    term: Node = name("x")


def aggregate_of(node: Node) -> Aggregate | None:
    if node.op != "call" or node.text not in AGGREGATES:
        return None
    if len(node.args) == 1 and is_collection(node.args[0]):
        return Aggregate(node.text, node.args[0])
    if node.text in _OF_TERMS and len(node.args) == 2 and node.args[1].op == "in":
        variable, collection = node.args[1].args
        if variable.op == "name" and is_collection(collection):
            return Aggregate(node.text, collection, variable, node.args[0])
    return None


def outermost(node: Node) -> Iterator[Node]:
    """The aggregates and collections that lie in no other."""
    if aggregate_of(node) or is_collection(node):
        yield node
    else:
        for arg in node.args:
            yield from outermost(arg)


def _bound(node: Node) -> list[str | None]:
    """For each argument, the variable that the node binds in it."""
    if node.op == "where" and node.args[0].op == "in":
        return [node.args[0].args[0].text] * 2
    if is_call(node, "roots") and len(node.args) == 2:
        return [node.args[1].text] * 2
    if is_call(node, "coefficient") and len(node.args) == 3:
        return [node.args[1].text, node.args[1].text, None]
    if is_total(node):
        return [node.args[1].text, node.args[1].text, None, None]
    if is_call(node, *_OF_TERMS) and len(node.args) == 2 and node.args[1].op == "in":
        return [node.args[1].args[0].text] * 2
    return [None] * len(node.args)


def free_names(node: Node) -> frozenset[str]:
    if node.op == "name":
        return frozenset() if node.text in CONSTANTS or node.text in DOMAINS else frozenset({node.text})
    if not node.args or is_call(node, "CRootOf"):
        return frozenset()
    return frozenset().union(*(free_names(arg) - {bound} for arg, bound in zip(node.args, _bound(node), strict=True)))


def substituted(node: Node, values: Mapping[str, Node]) -> Node:
    """Replace free names. It refuses to let a bound variable capture a name."""
    if node.op == "name":
        return values.get(node.text, node)
    if not node.args or is_call(node, "CRootOf"):
        return node
    args = []
    for arg, bound in zip(node.args, _bound(node), strict=True):
        inner = values
        if bound is not None:
            inner = {key: value for key, value in values.items() if key != bound and key in free_names(arg)}
            if any(bound in free_names(value) for value in inner.values()):
                raise NotationError(f"`{bound}` is used in two senses")
        args.append(substituted(arg, inner))
    return Node(node.op, tuple(args), node.text)


def roots_of(polynomial: Node, unknown: Node) -> Node:
    return call("roots", polynomial, unknown)
