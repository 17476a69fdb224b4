"""A goal's two ways of being worked out: with symbols for its unknowns, or through its solutions one by one."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from importlib import import_module

from got_tasks.maths.kernel.bounding import Bounds, bounds_of, stated_bounds
from got_tasks.maths.kernel.columns import column_of
from got_tasks.maths.kernel.evaluator import Evaluate, Scope, bind, test_of, value_of
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.search import Search
from got_tasks.maths.kernel.sequences import Functions
from got_tasks.maths.kernel.syntax import FALSE, has_values
from got_tasks.maths.limits import MAX_CASES
from got_tasks.maths.theories import logic
from got_tasks.maths.theories.logic import Condition, Truth, Undefined
from got_tasks.maths.theories.polynomials import Form, lone_atom, symbol, unknowns
from got_tasks.maths.theories.values import Fuel, Value, set_of, settled, space
from got_tools.errors import Undecided
from got_tools.notation import Node, is_call, name

for _module in ("binding", "algebra", "series"):  # They enter their functions in the table.
    import_module(f"{__package__}.{_module}")


class World:
    def __init__(self, goal: Goal) -> None:
        self.goal = goal
        self._functions = Functions(goal)
        self._resolving: set[str] = set()
        self._symbols = self.scope()
        self._symbols.resolve = self._symbol_for

    def scope(self) -> Scope:
        scope = Scope()
        scope.top, scope.apply, scope.resolve = scope, self._functions.apply, _unknown
        return scope

    # With symbols

    def _symbol_for(self, text: str) -> Value:
        """A defined name is its value, whose guards hold in every solution. A declared one is made of symbols."""
        if text in self._resolving:
            raise Undecided(f"{text} is defined by itself")
        self._resolving.add(text)
        try:
            with logic.collecting():
                if text in self.goal.definitions:
                    return value_of(self.goal.definitions[text])(self._symbols)
                return self._declared(text)
            raise Undefined(f"{text} has no value")
        finally:
            self._resolving.discard(text)

    def _declared(self, text: str) -> Value:
        found, bounds = [], stated_bounds(name(text), self.goal.givens)
        for pattern, domain in (given.args for given in self.goal.domains.get(text, [])):
            with suppress(Undecided):
                members = Scope()
                bind(pattern, space(value_of(domain)(self._symbols)).generic(text), members)
                inner = lone_atom(members[text]) if isinstance(members[text], Form) else None
                found.append(symbol(text, inner.kind, inner.bounds.meet(bounds)) if inner else members[text])
        return min(found, key=_generality) if found else _unknown(text)

    def value(self, node: Node) -> tuple[Value, Condition]:
        """The value, and where it is defined. It is None if that is nowhere."""
        Fuel.left = MAX_CASES
        return logic.attempt(value_of(_without_values(node)), self._symbols)

    def truth(self, node: Node) -> Truth:
        Fuel.left = MAX_CASES
        return logic.truth(test_of(_without_values(node))(self._symbols))

    @cached_property
    def hypotheses(self) -> list[Condition]:
        """What is true in every solution. A given that cannot be worked out with symbols is left out."""
        found = []
        for condition in self.goal.conditions:
            with suppress(Undecided):
                found.append(self.truth(condition).yes)
        with suppress(Undecided), logic.collecting():
            found.extend(self._functions.agreements(self._symbols))
        return found

    # Solution by solution

    def _search(self) -> Search:
        """A given that is plainly false makes the others needless, and they may be too hard to test."""
        return Search(self.goal.names, [FALSE] if FALSE in self.goal.givens else self.goal.conditions, self.goal.needs)

    def solutions(self, *, sure: bool = True) -> Iterator[Scope]:
        """All of them, in one scope that changes. Unless `sure`, the functions are not known to exist."""
        Fuel.left = MAX_CASES
        scope = self.scope()
        for _ in self._search().solutions(scope):
            if not sure or self._functions.consistency(scope):
                yield scope

    @cached_property
    def bounds(self) -> Bounds:
        """Of the integer unknowns, in every solution."""
        Fuel.left = MAX_CASES
        return bounds_of(self.goal.names, self.goal.conditions, self.scope(), self.goal.needs)

    def outcomes(self, node: Node) -> tuple[Value, bool]:
        """The set of the formula's values over all solutions, and whether it is undefined in any."""
        found: dict[Value, None] = {}
        is_partial = False
        node, known = self._with_values(node)
        value = value_of(node)
        Fuel.left, scope = MAX_CASES, self.scope()
        scope.update(known)
        for pattern, rows in self._search().batches(scope):
            column = None if self.goal.clauses else column_of(node, pattern, rows, scope)
            found.update(dict.fromkeys(column or ()))
            for row in () if column else rows:
                bind(pattern, row, scope)
                if not self._functions.consistency(scope):
                    continue
                if (outcome := worked_out(value, scope)) is None:
                    is_partial = True
                else:
                    found[outcome] = None
        return set_of(found), is_partial

    def of_all_solutions(self, node: Node) -> Value:
        """For a formula with no free name outside `values(...)`. None if it is undefined."""
        node, known = self._with_values(node)
        scope = self.scope()
        scope.update(known)
        return worked_out(value_of(node), scope)

    def _with_values(self, node: Node) -> tuple[Node, dict[str, Value]]:
        asked = dict.fromkeys(part for part in node.walk() if is_call(part, "values"))
        names = {part: name(f"#values{place}") for place, part in enumerate(asked)}
        return node.replace(names), {names[part].text: self.outcomes(part.args[0])[0] for part in asked}


def worked_out(value: Evaluate, scope: Scope) -> Value:
    """A value with no unknown in it, or None if it is undefined."""
    found, defined = logic.attempt(lambda: settled(value(scope)))
    if not logic.decided(defined):
        return None
    if type(found) is not int and _is_open(found):
        raise Undecided("the value depends on a term that the givens leave open")
    return found


def _is_open(value: Value) -> bool:
    inner = getattr(value, "rows", None) or getattr(value, "listed", value)
    return any(map(_is_open, inner)) if type(inner) is tuple else bool(unknowns(inner))


def _without_values(node: Node) -> Node:
    if has_values(node):
        raise Undecided("values(...) needs the solutions to be found first")
    return node


def _unknown(text: str) -> Value:
    raise Undecided(f"{text} has no known value or form")


def _generality(value: Value) -> int:
    inner = lone_atom(value) if isinstance(value, Form) else None
    return ("integer", "real", "complex").index(inner.kind) if inner else 0


@lru_cache(maxsize=256)
def world_of(goal: Goal) -> World:
    return World(goal)
