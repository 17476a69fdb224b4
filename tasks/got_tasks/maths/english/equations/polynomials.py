"""Numbers that belong to a polynomial itself: a remainder, a coefficient, their sum, and the discriminant."""

from collections.abc import Iterator
from itertools import combinations

from got.errors import Unread
from got_tasks.maths.english.equations.degrees import degree_of, leading, side
from got_tasks.maths.english.equations.goals import equal, free_names, roots_of, substituted
from got_tasks.maths.english.equations.mentions import MEMBER, UNSTATED, Mention, Source, over
from got_tasks.maths.english.equations.sets import equation_of
from got_tasks.prose import Lexicon
from got_tasks.prose.trees import ONE, TWO, ZERO, Nodes, free_variables, is_variable, joined, make, minus
from got_tools.notation import Node, call, integer_value, name, number, show

LEXICON = Lexicon()
add, phrase = LEXICON.add, LEXICON.phrase

MEASURES = ("remainder", "coefficient", "coefficients", "discriminant")  # Further kinds of `over`.
_MOST_DEGREE = 4


def _measure(kind: str, source: Source, detail: Node = ZERO, x: Node = UNSTATED) -> Node:
    return over(kind, Mention(frozenset({"root"}), source=source, variable=x), detail)


@phrase(
    "VALUE",
    "the? remainder (obtained | left)? when SOURCE is divided by (the ~TYPE)? EXPR",
    "the remainder of SOURCE (when? divided by | upon|on division by) EXPR",
    "the remainder (on|upon|after|when dividing | of the division of) SOURCE by EXPR",
)
def _remainder(source: Source, divisor: Node) -> Node | None:
    """With a letter such as n, it is more likely numbers that are divided."""
    letters = [letter for letter in free_variables(divisor) if letter in map(name, "xyzt")]
    return _measure("remainder", source, divisor.replace({letters[0]: MEMBER}), *letters) if len(letters) == 1 else None


@phrase("CLAUSE", "when? SOURCE is divided by EXPR ,? the remainder is VALUE")
def _divided(source: Source, divisor: Node, value: Node) -> Nodes | None:
    remainder = _remainder(source, divisor)
    return remainder and (equal(remainder, value),)


@phrase("CLAUSE", "SOURCE leaves|has|gives a? remainder of? VALUE when (it is)? divided by EXPR")
def _leaves(source: Source, value: Node, divisor: Node) -> Nodes | None:
    return _divided(source, divisor, value)


add("IN_POLYNOMIAL", "in|of (the binomial? expansion of | the expression|product)? SOURCE")
add("IN_POLYNOMIAL", "when SOURCE is (expanded (and simplified)? | simplified | multiplied out)")
add("VALUE", "the sum of all? the? coefficients IN_POLYNOMIAL", lambda source: _measure("coefficients", source))
add("VALUE", "the constant term|coefficient IN_POLYNOMIAL", lambda source: _measure("coefficient", source))
add("VALUE", "the discriminant of SOURCE", lambda source: _measure("discriminant", source))
add("VALUE", "its discriminant", lambda: _measure("discriminant", Source()))


@phrase("VALUE", "the coefficient of (EXPR | the EXPR term) IN_POLYNOMIAL")
def _coefficient(power: Node, source: Source) -> Node | None:
    x, exponent = power.args if power.op == "pow" else (power, ONE)
    is_power = is_variable(x) and x != name("i") and integer_value(exponent) is not None
    return _measure("coefficient", source, exponent, x) if is_power else None


def measured(kind: str, formula: Node, x: Node, detail: Node, letters: Iterator[Node]) -> tuple[Nodes, Node]:
    """The givens that it needs, and the number. `letters` are those that the problem does not use."""
    if kind == "discriminant":
        return _discriminant(equation_of(formula), x, letters)
    if formula.op == "=":
        raise Unread(f"{show(formula)} is an equation, where a polynomial is needed.", 1.0)
    if kind == "coefficient":
        return (), call("coefficient", formula, x, detail)
    # The coefficients add up to the value at 1, and the remainder is the value where the divisor is zero.
    point = next(letters)
    where = equal(point, ONE) if kind == "coefficients" else equal(detail.replace({MEMBER: point}))
    if leading(formula, x) is None or degree_of(where, point) != 1 or not _has_fixed_degree(where, point):
        raise Unread("This is understood only of a polynomial, and only with a divisor such as 2*x - 3.", 1.0)
    return (where,), substituted(formula, {x.text: point})


def _discriminant(equation: Node, x: Node, letters: Iterator[Node]) -> tuple[Nodes, Node]:
    """By its definition: a power of the leading coefficient, times the squared differences of the roots."""
    degree, found = degree_of(equation, x) or 0, leading(side(equation), x)
    if not (found and 2 <= degree <= _MOST_DEGREE and _has_fixed_degree(equation, x)):
        raise Unread(f"A discriminant needs a degree from 2 to {_MOST_DEGREE}, and a known leading coefficient.", 1.0)
    roots = [next(letters) for _ in range(degree)]
    scale = [] if found[1] == ONE else [make("pow", found[1], number(2 * degree - 2))]
    squares = [make("pow", minus(*pair), TWO) for pair in combinations(roots, 2)]
    return (equal(make("tuple", *roots), roots_of(side(equation), x)),), joined("mul", [*scale, *squares])


def _has_fixed_degree(equation: Node, x: Node) -> bool:
    found = leading(side(equation), x)
    return found is not None and not free_names(found[1])
