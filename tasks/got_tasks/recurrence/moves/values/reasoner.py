"""Evaluation that a move has taught to reach far terms, long and infinite sums, and limits."""

import math
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeVar

import sympy

from got_tasks.recurrence.moves.values import counting, limits, periods, totals
from got_tasks.recurrence.moves.values.estimates import Estimates
from got_tasks.recurrence.moves.values.generic import Cell, footing, linear_order
from got_tasks.recurrence.moves.values.induction import holds_from
from got_tasks.recurrence.moves.values.linear import Recurrence
from got_tasks.recurrence.moves.values.method import Method
from got_tasks.recurrence.moves.values.remainders import Remainders
from got_tasks.recurrence.moves.values.shapes import Shape, Tail, repeating
from got_tasks.recurrence.terms import Terms
from got_tasks.recurrence.terms.arithmetic import tidy
from got_tasks.recurrence.terms.expressions import Scope
from got_tasks.recurrence.terms.ranges import Law
from got_tasks.recurrence.terms.searches import Search
from got_tasks.recurrence.terms.sequences import Key
from got_tasks.recurrence.terms.signs import Signs, signs
from got_tasks.recurrence.terms.system import System
from got_tasks.recurrence.terms.trees import difference
from got_tools.errors import CalculatorError, LimitError, Refuted, Undecided
from got_tools.notation import ORDERINGS, Node, call, is_call, name, number, show
from got_tools.symbolic import Expr

_T = TypeVar("_T")
_NEAR = 12  # A term this close to where its recurrence begins is worked out directly.
_FAR = 1000


class Note(NamedTuple):
    """Something that the check established on its way, for the derivation to tell."""

    kind: str
    about: tuple[Any, ...]


class Reasoner(Terms):
    """`limits` are those of whole sequences, from premises."""

    def __init__(
        self, system: System, assignment: Mapping[Expr, Expr], method: Method, limits: Mapping[str, Node]
    ) -> None:
        super().__init__(system, assignment)
        self.method, self.limits = method, limits
        self.remainders = Remainders(self)
        self.estimates: Estimates | None = None  # Only for the question: the givens must hold exactly.
        self.notes: list[Note] = []
        self.used: set[str] = set()  # The kinds of note, told or not.
        self.obstacles: list[CalculatorError] = []  # Why the move did not apply where it was tried.
        self._found: dict[Hashable, Any] = {}
        self._is_proving = False
        self.is_looping = False

    def note(self, kind: str, *about: Any) -> None:
        self.used.add(kind)
        is_detail = self.is_looping and kind in (
            "leap",
            "recurrence",
            "residue",
            "running",
            "blocks",
            "ends",
            "estimate",
        )
        if not (self._is_proving or is_detail or Note(kind, about) in self.notes):
            self.notes.append(Note(kind, about))

    def once(self, key: Hashable, attempt: Callable[[], _T]) -> _T | None:
        """None if the attempt fails, and also while it lasts: so nothing is ever used in its own proof."""
        if key not in self._found:
            self._found[key] = None
            try:
                self._found[key] = attempt()
            except (Refuted, Undecided, LimitError) as error:
                self.obstacles.append(error)
            except BaseException:
                del self._found[key]
                raise
        found: _T | None = self._found[key]
        return found

    @contextmanager
    def proving(self) -> Iterator[None]:
        """Side conditions may always use linear recurrences, and are not told step by step."""
        before, self._is_proving = self._is_proving, True
        try:
            yield
        finally:
            self._is_proving = before

    @contextmanager
    def looping(self) -> Iterator[None]:
        """While going through many indices, how each one is reached is not told."""
        before, self.is_looping = self.is_looping, True
        try:
            yield
        finally:
            self.is_looping = before

    @property
    def is_linear(self) -> bool:
        return self._is_proving or self.method.word in ("linear", "telescope")

    def derive(self, key: Key) -> Expr:
        sequence, (index, *rest), cycle = str(key.name), key.args, self.method.cycle
        if not index.is_Integer or not self.system.is_recursive(sequence):
            return super().derive(key)
        if cycle and index >= cycle.start + cycle.period and self.repeats(sequence, tuple(rest)):
            self.note("leap", key, cycle.reduce(index.p))
            return self.term(sequence, cycle.reduce(index.p), *rest)
        if self.method.word == "linear" and not (self.is_looping and Key(sequence, (index - 1, *rest)) in self.known):
            found = self.recurrence_of(sequence, tuple(rest)) if index > _NEAR else None
            if found and index > found.start + _NEAR:
                self.note("recurrence", key, found)
                return found.at(index.p)
            if not found and index > _FAR:
                raise Undecided(f"{sequence} is not known to follow a linear recurrence")
        if self.estimates is None or self._is_proving or rest or index <= _NEAR:
            return super().derive(key)
        if self.method.word != "estimate":
            with suppress(LimitError):
                return self.estimates.plain.term(sequence, index)
        return self._estimate(self.estimates, call(sequence, number(index.p)), {})

    def _estimate(self, estimates: Estimates, node: Node, scope: Scope) -> Expr:
        typical, low, high = estimates.of(node, scope)
        self.note("estimate", node, low, high)
        return typical

    def _is_estimated(self, value: Expr) -> bool:
        return self.estimates is not None and not self.estimates.symbols.isdisjoint(value.free_symbols)

    def require(self, value: Expr, allowed: Signs, failure: str) -> None:
        if self._is_estimated(value) and not signs(tidy(value)) <= allowed:
            raise Undecided(f"the estimate does not rule out that {failure}")
        super().require(value, allowed, failure)

    def apply(self, word: str, args: list[Expr]) -> Expr:
        if self.estimates and word in ("floor", "ceil") and self._is_estimated(args[0]):
            side = 1 if word == "floor" else -1
            return side * self.estimates.floor(side * args[0])
        return super().apply(word, args)

    def repeats(self, sequence: str, rest: tuple[Expr, ...]) -> bool:
        cycle = self.method.cycle
        if cycle is None or cycle.modulus:
            return False
        machine = self.once(("period", sequence, rest), lambda: periods.verify(self, cycle, sequence, rest))
        if machine:
            self.note("period", sequence, rest, machine)
        return machine is not None

    def _linear_shape(self, sequence: str, rest: tuple[Expr, ...]) -> Shape | None:
        def attempt() -> Shape:
            first, stride = footing(self.system, Law(call(sequence, name("n")), ("n",), (), {}))
            for delay in (0, 1, 2):
                try:
                    return Shape(first + delay, linear_order(self, Cell(sequence, rest, 0), first + delay, stride))
                except Undecided as error:
                    obstacle = error
            raise obstacle

        return self.once(("linear", sequence, rest), attempt)

    def recurrence_of(self, sequence: str, rest: tuple[Expr, ...]) -> Recurrence | None:
        if (shape := self._linear_shape(sequence, rest)) is None:
            return None

        def attempt() -> Recurrence:
            found = Recurrence.shortest(lambda index: self.term(sequence, index, *rest), shape.start, shape.order)
            return found.extended(lambda index: self.known.get(Key(sequence, (sympy.Integer(index), *rest))))

        return self.once(("recurrence", sequence, rest), attempt)

    def shape_of_term(self, tail: Tail, term: Node) -> Shape:
        if unfolded := tail.unfolded(term):
            return unfolded[0].shape(unfolded[1])
        if any(map(tail.moves, term.args[1:])):
            raise Undecided(f"`{show(term)}` changes in more than its index")
        rest = tuple(tail.at(arg, tail.low) for arg in term.args[1:])
        if (cycle := self.method.cycle) and self.repeats(term.text, rest):
            return repeating(tail.reaching(term.args[0], cycle.start), cycle.period)
        if self.is_linear and (found := self.recurrence_of(term.text, rest)):
            return Shape(tail.reaching(term.args[0], found.start), max(len(found.coefficients), 1))
        raise Undecided(f"{term.text} is not known to be periodic, or to follow a linear recurrence")

    def consequences(self) -> list[Expr]:
        """A sequence of one sign has no part that alternates and outgrows the rest."""
        found = []
        for law in self.system.laws:
            (low, high), variable = law.bounds(law.variables[0]), law.variables[0]
            if law.statement.op in ORDERINGS and law.is_interval and low > -math.inf and high == math.inf:
                with suppress(Undecided, LimitError), self.proving():
                    found += Tail(self, variable, {}, int(low)).recurrence(difference(law.statement)).alternation()
        return found

    def value(self, node: Node, scope: Scope | None = None) -> Expr:
        if is_call(node, "mod") and not self.depth:
            return self.remainders.value(node, scope or {})
        return super().value(node, scope)

    def binder(self, node: Node, scope: Scope) -> Expr:
        if is_call(node, "limit"):
            return limits.limit(Tail(self, node.args[1].text, scope, 1), node.args[0])
        return super().binder(node, scope)

    def total(self, node: Node, scope: Scope, low: Expr, high: Expr) -> Expr:
        if self.estimates and self.method.word == "estimate" and not self._is_proving and _is_long(low, high):
            return self._estimate(self.estimates, node, scope)
        found = totals.shortcut(self, node, scope, low, high)
        with self.looping():
            return super().total(node, scope, low, high) if found is None else found

    def find(self, word: str, search: Search, scope: Scope) -> Expr:
        with self.looping():
            found = counting.shortcut(self, word, search, scope)
            if found is None and word == "least":
                found = counting.bisected(self, search, scope)
            return super().find(word, counting.narrowed(self, search, scope, word), scope) if found is None else found

    def members(self, search: Search, scope: Scope) -> list[Expr]:
        with self.looping():
            return super().members(counting.narrowed(self, search, scope, "count"), scope)

    def settled_from(self, tail: Tail, condition: Node) -> tuple[int, int]:
        """An index and a period: if the condition is true for one period from that index, it is for ever."""
        with self.proving():
            try:
                shape = tail.shape(condition)
            except (Undecided, LimitError):
                return holds_from(self, condition, tail.variable, tail.scope), 0
            return shape.start, shape.order

    def true_from(self, tail: Tail, condition: Node) -> int:
        start, period = self.settled_from(tail, condition)
        with self.proving():
            if not all(self.holds(condition, tail.scope_at(start + position)) for position in range(period)):
                raise Undecided(f"`{show(condition)}` fails infinitely often")
        return start

    def counterexample(self, tail: Tail, condition: Node) -> int | None:
        """None only if the condition is defined and true for every index of the tail."""

        def first_failure(end: int) -> int | None:
            self.afford(end - tail.low)
            return next((k for k in range(tail.low, end) if not self.holds(condition, tail.scope_at(k))), None)

        with self.proving():
            early = first_failure(tail.low + 3)
            return first_failure(sum(self.settled_from(tail, condition))) if early is None else early


def _is_long(low: Expr, high: Expr) -> bool:
    return bool(low.is_Integer and high.is_Integer and high - low > _NEAR)
