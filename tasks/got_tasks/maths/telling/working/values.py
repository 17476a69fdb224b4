"""What the evaluator says of formulas under a goal's givens. Whatever it cannot say raises one of `UNKNOWN`."""

from contextlib import suppress
from fractions import Fraction
from itertools import islice

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import follows
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.evaluation.forms import product_of_factors
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.shapes import COMPARISONS, is_decimal
from got_tasks.maths.telling.trees import ZERO, decimal, div, minus, neg
from got_tasks.maths.theories import constants, logic
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.polynomials import Form, Number, atoms, coefficients, factored, of, parts, unknowns
from got_tasks.maths.theories.values import NUMBERS, Value, ascending, members
from got_tools.errors import CalculatorError, Undecided
from got_tools.notation import Node, show

UNKNOWN = (CalculatorError, Undefined)


def require(applies: object) -> None:
    """Gives up a way of telling."""
    if not applies:
        raise Undecided("this way of telling does not apply")


class Values:
    def __init__(self, goal: Goal) -> None:
        self.goal = goal
        self.world = world_of(goal)
        self._values: dict[Node, Value] = {}

    def value(self, node: Node) -> Value:
        if node not in self._values:
            self._values[node] = self.world.value(node)[0]
        if self._values[node] is None:
            raise Undefined(f"{show(node)} has no value")
        return self._values[node]

    def result(self, node: Node) -> Node:
        value = self.value(node)
        found = (isinstance(value, Fraction) and any(map(is_decimal, node.walk())) and decimal(value)) or tidy(value)
        return node if any("#" in part.text for part in found.walk()) else found  # A sum that has no closed form.

    def number(self, node: Node) -> Number:
        require(isinstance(self.value(node), NUMBERS))
        found: Number = self.value(node)
        return found

    def rational(self, node: Node) -> Fraction | None:
        value = self.value(node)
        return Fraction(value) if isinstance(value, int | Fraction) else None

    def whole(self, node: Node) -> int:
        require(type(self.value(node)) is int)
        return int(self.value(node))

    def approximately(self, node: Node, places: int = 3) -> str:
        return f"{float(constants.ball(self.value(node)).real.mid()):.{places}f}"

    def members(self, collection: Node, most: int = 10_000) -> list[Node]:
        """Those of a set are put in order, if they have one."""
        value = self.value(collection)
        found = list(islice(members(value), most + 1))
        require(len(found) <= most)
        with suppress(CalculatorError):
            found = found if isinstance(value, tuple) else ascending(found)
        return list(map(tidy, found))

    def spelled(self, value: Value) -> Node:
        """It need not be evaluated again."""
        self._values[node := tidy(value)] = value
        return node

    # Conditions

    def holds(self, condition: Node) -> bool:
        return self.world.truth(condition).yes is True

    def is_true(self, condition: Node) -> bool:
        """For a condition that is reported either way, and so must be decided."""
        return logic.decided(self.world.truth(condition).yes)

    def follows(self, condition: Node) -> bool:
        """From the givens, by the signs of their normal forms."""
        return bool(follows(self.goal, self.world.truth(condition).yes))

    def gap(self, comparison: Node) -> Number | None:
        """The left side less the right, if they are numbers."""
        with suppress(*UNKNOWN):
            return self.number(minus(*comparison.args)) if comparison.op in COMPARISONS else None
        return None

    # Polynomials

    def is_constant(self, node: Node) -> bool:
        return not unknowns(self.value(node))

    def is_rational_function(self, node: Node) -> bool:
        return all(part.head == "name" for part in atoms(self.number(node)) if part.unknowns)

    def unknown(self, node: Node) -> Node:
        """The only one that it depends on."""
        require(len(found := unknowns(self.number(node))) == 1)
        return tidy(of(*found))

    def coefficients(self, node: Node, x: Node) -> list[Node]:
        """From the constant term up."""
        require(symbols := unknowns(self.value(x)))
        found = coefficients(self.number(node), min(symbols))
        return [tidy(found[k]) if k in found else ZERO for k in range(max(found, default=0) + 1)]

    def zero(self, linear: Node, x: Node) -> Node | None:
        with suppress(Undecided):
            found = self.coefficients(linear, x)
            return self.result(neg(div(*found))) if len(found) == 2 else None
        return None

    def fraction(self, node: Node) -> tuple[Node, Node]:
        """Its numerator and its denominator, which is 1 unless it has an unknown or the like."""
        top, bottom = (tidy(Form(side) if any(side) else side.get((), 0)) for side in parts(self.number(node)))
        return top, bottom

    def factored(self, node: Node) -> Node:
        return product_of_factors(self.number(node))

    def factors(self, node: Node) -> list[Node]:
        """The irreducible ones of its numerator, each once."""
        return [tidy(factor) for factor, _ in factored(parts(self.number(node))[0])[1]]
