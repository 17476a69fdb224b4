"""Examples from z3, as exact values of the unknowns."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.syntax import relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.limits import Z3_RESOURCES
from got_tasks.maths.rules.regions import between
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories import constants, elementary, trigonometry
from got_tasks.maths.theories.constants import PI, I
from got_tasks.maths.theories.logic import Condition, conjunction
from got_tasks.maths.theories.polynomials import (
    Atom,
    Number,
    lone_atom,
    lowest,
    mapped,
    of,
    reciprocal,
    unknowns,
)
from got_tasks.maths.theories.reals import Encoding
from got_tasks.maths.theories.roots import Roots
from got_tasks.maths.theories.signs import with_monotonicity
from got_tools.errors import Undecided
from got_tools.notation import Node, name

Point = dict[Atom, Number]


class Model:
    def __init__(self, encoding: Encoding, model: Any) -> None:
        self._encoding, self._model = encoding, model.translate(encoding.z3.main_ctx())

    def rough(self, value: Number) -> Fraction:
        return _rough(self._model.eval(self._encoding.number(value), model_completion=True))

    def exact(self, part: Atom) -> Number:
        real, imaginary = (
            0 if term is None else _exact(self._model.eval(term, True)) for term in self._encoding.terms[part]
        )
        return real + I * imaginary if imaginary else real

    def points(self, wanted: frozenset[Atom]) -> Iterator[Point]:
        """z3 does not tie x to sin x or 2^x, so x is taken from them where they occur, in a few turns."""
        terms = [part for part in self._encoding.terms if isinstance(part, Atom)]
        point = {x: self.exact(x) if x in terms else _inside(x) for x in wanted}
        if all(x in terms for x in wanted):
            yield dict(point)
        periods: Point = {}
        for part in terms:
            x = min(part.unknowns) if len(part.unknowns) == 1 and part.head in ("exp", "log", "cos", "sin") else None
            if x in wanted and not unknowns(slope := part.args[0] * reciprocal(of(x))):
                is_wave = part.head in ("cos", "sin")
                point[x] = (
                    elementary.divide(self._argument(part, terms), slope) if is_wave or x not in terms else point[x]
                )
                periods.update({x: elementary.divide(2 * PI, slope)} if is_wave else {})
        for turns in (0, 1, -1, 2) if periods else (0,):
            yield {x: lowest(value + periods.get(x, 0) * turns) for x, value in point.items()}

    def waves(self) -> list[Node]:
        """The sines and cosines of the unknown angles."""
        found = [part for part in self._encoding.terms if isinstance(part, Atom) and part.unknowns]
        return [relation(tidy(of(a)), "=", tidy(self.exact(a))) for a in sorted(found) if a.head in ("cos", "sin")]

    def _argument(self, part: Atom, terms: list[Atom]) -> Number:
        if part.head in ("exp", "log"):
            return (elementary.log if part.head == "exp" else elementary.real_exp)(self.exact(part))
        known = {other.head: self.exact(other) for other in terms if other.args == part.args}
        angle = trigonometry.inverse("acos", known["cos"])
        return -angle if constants.sign(known.get("sin", 0)) < 0 else angle


def _inside(symbol: Atom) -> Number:
    low, high = (None if isinstance(end, float) else lowest(end) for end in symbol.bounds[:2])
    return low if low is not None and low == high else between(low, high)


def _rough(value: Any) -> Fraction:
    rational = value.approx(30) if hasattr(value, "approx") else value
    return Fraction(rational.numerator_as_long(), rational.denominator_as_long())


def _exact(value: Any) -> Number:
    if not hasattr(value, "approx"):
        found: Number = lowest(_rough(value))
        return found
    roots = Roots({k: lowest(_rough(c)) for k, c in enumerate(value.poly())}).members()
    near: Number = min(
        filter(constants.is_real, roots), key=lambda root: abs(float(constants.ball(root - _rough(value), 256).real))
    )
    return near


def model(*conditions: Condition) -> Model | None:
    """None if there is none. Raises `Undecided` if z3 gives up."""
    condition = with_monotonicity(conjunction(conditions))
    if condition is False:
        return None
    encoding = Encoding(condition)
    encoding = Encoding(condition, integers=True) if encoding.has_integers else encoding
    solver = encoding.solver(Z3_RESOURCES // 2)
    if (outcome := str(solver.check())) == "unknown":
        raise Undecided("z3 gave up")
    return Model(encoding, solver.model()) if outcome == "sat" else None


def witnesses(goal: Goal, found: Model) -> Iterator[tuple[Node, ...]]:
    """Equations for the declared names, of which the goal's own givens accept each."""
    world = world_of(goal)
    forms = {text: world.value(name(text))[0] for text in goal.domains}
    for point in found.points(unknowns(tuple(forms.values()))):

        def at(value: Any, point: Point = point) -> Any:
            return (
                tuple(map(at, value))
                if isinstance(value, tuple)
                else mapped(value, lambda part: point.get(part, of(part)))
            )

        yield tuple(relation(name(text), "=", tidy(at(value))) for text, value in forms.items())


def is_about_reals(goal: Goal) -> bool:
    """Whether there are unknowns, and some of them vary continuously."""
    return any(part.text == "reals" for given in goal.domains.values() for g in given for part in g.walk())


def symbol_of(goal: Goal, text: str) -> Atom | None:
    return lone_atom(world_of(goal).value(name(text))[0])
