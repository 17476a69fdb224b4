"""What the phrases mean before the whole problem is known.

A problem is first read as a flat run of items: statements, one question, and the marks and
declarations below. Statements may hold references, such as "the third term", to a sequence whose
name and first index are stated elsewhere, or nowhere.
"""

from got.errors import Unread
from got_tasks.prose.trees import TWO, ZERO, Nodes, make, minus, plus
from got_tools.notation import Node, integer_value, number


def _mark(text: str) -> Node:
    return Node("mark", text=text)


STOP, COMMA, AND = _mark("stop"), _mark("comma"), _mark("and")
IF, FOR, THEN, OTHERWISE = _mark("if"), _mark("for"), _mark("then"), _mark("otherwise")
# "Such that" and its like, which may narrow down what was just said.
RESTRICTING = _mark("restricting")
# The rule that follows is only for the terms not yet spoken of.
THEREAFTER = _mark("thereafter")
# Brackets round a remark, which can only qualify what stands before it.
OPEN, CLOSE = _mark("open"), _mark("close")

# "The sequence", where it is not named. A named one is `sequence(general term, its index)`.
THE = Node("sequence")
# "A sequence", with no name, is introduced.
NEW = Node("new")
# The text says "series", whose limit is not that of its terms.
SERIES = Node("series")
# The index of "each term", by which "the previous term" is found.
HERE = Node("here")
# The left side of the statement before: "a(n) is 1 if ..., and 2 if ...".
SAME = Node("same")
# What "the term before it" and "the term before that" count back from.
FROM_IT, FROM_THAT = Node("pronoun", (HERE,), "it"), Node("pronoun", (HERE,), "that")
# "The last term" is the previous one only in a rule for each term.
FROM_LAST = Node("pronoun", (HERE,), "last")
IN_WORDS = "in words"


def at(sequence: Node, index: Node) -> Node:
    return make("at", sequence, index)


def first_index(sequence: Node) -> Node:
    return make("first index", sequence)


def last_index(sequence: Node) -> Node:
    return make("last", sequence)


def last_given(sequence: Node) -> Node:
    """The index of the last opening term that has been stated so far."""
    return make("given", sequence)


def nth(sequence: Node, position: Node) -> Node:
    """The term at this position, counted from one."""
    return make("nth", sequence, position)


def position(sequence: Node, index: Node) -> Node:
    return make("position", sequence, index)


def near(offset: int, sequence: Node = THE, origin: Node = HERE) -> Node:
    return at(sequence, plus(origin, offset))


def always(statement: Node, *conditions: Node) -> Node:
    """A statement about `HERE`, which holds wherever its terms exist and the conditions hold."""
    return Node("for", (statement, make("and", *conditions)), IN_WORDS)


PROGRESSIONS = {
    "arithmetic": (
        Node("progression", (THE,), "arithmetic"),
        always(make("=", minus(near(2), near(1)), minus(near(1), near(0)))),
    ),
    "geometric": (
        Node("progression", (THE,), "geometric"),
        always(make("=", make("mul", near(2), near(0)), make("pow", near(1), TWO))),
        always(make("!=", near(0), ZERO)),
    ),
}


def common_step(sequence: Node, progression: str) -> Node:
    """The common difference or ratio, which only that kind of progression has."""
    first, second = (at(sequence, plus(first_index(sequence), place)) for place in (0, 1))
    step = minus(second, first) if progression == "arithmetic" else make("div", second, first)
    return Node("common", (step,), progression)


def declared(sequence: Node) -> Node:
    return make("declared", sequence)


def in_passing(sequence: Node, said: Nodes) -> Node:
    """A sequence that is described inside another phrase: "the ninth term of the geometric sequence 2, 6, ..."."""
    return make("in passing", sequence, *said)


def starts(sequence: Node, index: Node) -> Node:
    return make("starts", sequence, index)


def ends(sequence: Node, index: Node) -> Node:
    return make("ends", sequence, index)


def falls(first: Node, last: Node | None) -> bool:
    """Whether indices are listed downward, so that a range between them would be empty."""
    high, low = integer_value(first), integer_value(last) if last else None
    return low is not None and (high is None or high > low)


def may_end(sequence: Node, count: int) -> Node:
    """Its terms are listed without an ellipsis: they may be all of them, or just the first."""
    return make("may end", sequence, number(count))


def famous(sequence: Node, title: str) -> Node:
    return Node("famous", (sequence,), title)


def domain(function: Node, conditions: Nodes) -> Node:
    return make("domain", function, *conditions)


def every(variable: Node) -> Node:
    return make("every", variable)


def some(variable: Node) -> Node:
    return make("some", variable)


def find(subject: Node) -> Node:
    return Node("command", (subject,), "find")


def search(operation: str, index: Node, conditions: Nodes) -> Node:
    """The `least` or `greatest` index that meets the conditions, `the` only one, `all`, their `count` or `total`.

    For an `extreme` value, or the index that it is `extreme at`, the last condition says when a value beats `IT`.
    """
    return Node("search", (make("where", index, make("and", *conditions)),), operation)


def unclear(message: str) -> Unread:
    """Every word was understood, but they do not add up to one problem."""
    return Unread(message, 1.0)
