"""Equations that hold for every x. A polynomial of degree n is zero just if it is so at n + 1 points."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from got.errors import Unread
from got_tasks.maths.english.equations.goals import equal, free_names, substituted
from got_tasks.maths.english.equations.mentions import mentions_in
from got_tasks.prose import Lexicon
from got_tasks.prose.doubt import Doubt
from got_tasks.prose.probing import probe
from got_tasks.prose.trees import Nodes, free_variables, make, member
from got_tools.notation import Node, integer_value, name, number, show

LEXICON = Lexicon()
add, phrase = LEXICON.add, LEXICON.phrase

_MOST_DEGREE = 12
_X = name("x")

add("FOR_EVERY", "for all|every|any real? (number|numbers | value|values of)? NAME")


@phrase("CLAUSE", "(the equation|identity)? RELATION (holds true? | is true)? ,? FOR_EVERY")
def _identity(equation: Node, x: Node) -> Nodes | None:
    """With the letter on one side only, or a function in it, the equation more likely defines something."""
    is_plain = equation.op == "=" and all(node.op != "call" or node.args[0].op == "number" for node in equation.walk())
    return (make("identity", equation, x),) if is_plain and all(x in part.walk() for part in equation.args) else None


@phrase(
    "CLAUSE",
    "(the (expression | ~TYPE))? EXPR (can|may be written|rewritten|expressed|factored | factors) (as | in the form)"
    " EXPR",
)
def _rewritten(first: Node, second: Node) -> Nodes | None:
    shared = set(free_variables(first)) & set(free_variables(second))
    return _identity(equal(first, second), _X) if shared == {_X} else None


def without_identities(parts: Nodes) -> Nodes:
    parts = tuple(make("identity", part, _X) if _is_tacit(part, parts) else part for part in parts)
    rest = tuple(part for part in parts if part.op != "identity")
    for equation, x in (part.args for part in parts if part.op == "identity"):
        if mentions_in(equation) or any(x in other.walk() for other in rest if other != member(x, "reals")):
            raise Doubt(f"{show(x)} stands for every number, and is used in another sense too.", 0.9)
        top, _ = _degrees(make("add", *equation.args), x)
        points = list(islice(_points(equation, x), top + 1))
        if top > _MOST_DEGREE or len(points) <= top:
            raise Unread(f"An identity needs known denominators, and a degree of at most {_MOST_DEGREE}.", 0.9)
        rest += tuple(substituted(equation, {x.text: number(point)}) for point in points)
    return rest


def _is_tacit(part: Node, parts: Nodes) -> bool:
    """As in "(x + a)(x + 3) = x^2 + bx + 12; find b", which fixes nothing unless it holds for every x."""
    if part.op != "=" or not _identity(part, _X) or mentions_in(*parts):
        return False
    constants = free_names(part) - {_X.text}
    if len(constants) < 2 or constants & set("yzt") or any(_X in other.walk() for other in parts if other != part):
        return False
    products = (free_names(node) for node in part.walk() if node.op in ("mul", "div", "pow"))
    is_in_terms = any(node.op == "in terms" for other in parts for node in other.walk())
    if is_in_terms or not any(_X.text in words and words & constants for words in products):
        return False
    with suppress(Unread):
        left, right = (_degrees(side, _X) for side in part.args)
        is_asked = any(other.op == "command" for other in parts)
        return is_asked and left[0] - left[1] == right[0] - right[1] and max(*left, *right) > 1
    return False


def _degrees(node: Node, x: Node) -> tuple[int, int]:
    """Bounds for the numerator and the denominator, once the formula is one fraction."""
    if node == x or x.text not in free_names(node):
        return int(node == x), 0
    if node.op == "pow" and (exponent := integer_value(node.args[1]) or 0) > 0:
        top, bottom = _degrees(node.args[0], x)
        return top * exponent, bottom * exponent
    if node.op not in ("add", "neg", "mul", "div"):
        raise Unread(f"An identity is understood only between quotients of polynomials, not {show(node)}.", 0.5)
    parts = [_degrees(arg, x) for arg in node.args]
    if node.op == "div":
        parts[1] = parts[1][1], parts[1][0]
    below = sum(bottom for _, bottom in parts)
    if node.op == "add":
        return below + max(top - bottom for top, bottom in parts), below
    return sum(top for top, _ in parts), below


def _points(equation: Node, x: Node) -> Iterator[int]:
    """Whole numbers at which no denominator can be zero."""
    poles = [node.args[1] for node in equation.walk() if node.op == "div" and x in node.args[1].walk()]
    if all(free_names(pole) == {x.text} and not any(n.op == "call" for n in pole.walk()) for pole in poles):
        for point in range(1, 3 * _MOST_DEGREE):
            with suppress(ZeroDivisionError):
                if all(probe(substituted(pole, {x.text: number(point)}), {}) for pole in poles):
                    yield point
