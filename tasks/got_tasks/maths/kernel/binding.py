"""How the functions that bind names are evaluated: set builders, quantifiers, sums and the like."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from got_tasks.maths.kernel.evaluator import (
    CONDITIONS,
    VALUES,
    Evaluate,
    Scope,
    Test,
    bind,
    denied,
    every,
    is_met,
    test_of,
    value_of,
)
from got_tasks.maths.kernel.functions import extreme, in_order
from got_tasks.maths.kernel.search import search_for
from got_tasks.maths.kernel.syntax import declarations, is_total, number_set
from got_tasks.maths.theories import constants, elementary, logic, roots, values, vectors
from got_tasks.maths.theories.intervals import EVERYTHING, Interval
from got_tasks.maths.theories.logic import Condition, Kleene, conjunction, truth
from got_tasks.maths.theories.polynomials import atoms, unknowns
from got_tasks.maths.theories.spaces import counted
from got_tasks.maths.theories.values import Infinite, Space, Value, contains, members, scalar, space
from got_tools.errors import Undecided
from got_tools.notation import ORDERINGS, Node, conjuncts, name
from got_tools.notation.binders import binder_of, free_names, pattern_names

_DOMAIN = "#domain"


def stated_bounds(unknown: Node, conditions: Iterable[Node]) -> Interval:
    """What comparisons with plain constants say of an unknown."""
    bounds = EVERYTHING
    for condition in conditions:
        if condition.op in ORDERINGS and unknown in condition.args:
            on_left = condition.args[0] == unknown
            other = condition.args[on_left]
            if not free_names(other) and is_total(other) and number_set(other, ()) in (0, 1, 2):
                with logic.collecting():
                    is_upper = (condition.op[0] == "<") == on_left
                    end, is_open = constants.bounds(value_of(other)(Scope()))[is_upper], len(condition.op) == 1
                    bounds = bounds.meet(
                        Interval(high=end, high_open=is_open) if is_upper else Interval(end, low_open=is_open)
                    )
    return bounds


class Where(Space):
    """`{pattern in domain : conditions}`, in the scope where it was written."""

    def __init__(self, binder: Node, conditions: tuple[Node, ...], scope: Scope) -> None:
        self.pattern, self.conditions = binder.args[0], conditions
        self.domain = value_of(binder.args[1])(scope)
        self._binder = binder
        self._scope = scope.kept()

    def contains(self, value: Value) -> Condition:
        if (belongs := contains(self.domain, value)) is False:
            return False
        scope = self._scope.inner()
        bind(self.pattern, value, scope)
        return conjunction([belongs, truth(every(test_of(condition)(scope) for condition in self.conditions)).yes])

    def members(self) -> list[Value]:
        scope, names = self._scope.inner(), pattern_names(self.pattern)
        member = value_of(self.pattern)
        if isinstance(self.domain, tuple) or hasattr(self.domain, "are_named_by"):  # These keep their repeats.
            return [value for value in members(self.domain) if logic.decided(self.contains(value))]
        scope[_DOMAIN] = self.domain
        shadows = not free_names(self._binder.args[1]).isdisjoint(names)
        declared = [Node("in", (self.pattern, name(_DOMAIN)))] if shadows else declarations(self._binder)
        return [member(scope) for _ in search_for(names, (*declared, *self.conditions)).solutions(scope)]

    def size(self) -> Value:
        if self.pattern.op == "name" and self.domain in map(values.Numbers, ("reals", "complexes")):
            x, symbols, _ = values.any_member(self.domain)
            if (count := roots.solution_count(self.contains(x), symbols[0])) is not None:
                return count
        return super().size()

    def generic(self, name: str, bounds: Interval = EVERYTHING) -> Value:
        return space(self.domain).generic(name, bounds.meet(stated_bounds(self.pattern, self.conditions)))


class Image(Space):
    def __init__(self, pattern: Node, domain: Value, value: Evaluate, scope: Scope) -> None:
        self._pattern, self._domain, self._value, self._scope = pattern, domain, value, scope.kept()

    def _at(self, member: Value) -> tuple[Value, Condition]:
        scope, found = self._scope.inner(), None
        bind(self._pattern, member, scope)
        with logic.collecting() as needed:
            found = self._value(scope)
        return found, conjunction(needed)

    def contains(self, value: Value) -> Condition:
        try:
            return contains(values.set_of(self.members()), value)
        except Infinite:
            member, symbols, belongs = values.any_member(self._domain)
            found, defined = self._at(member)
            return defined is not False and logic.exists(
                symbols, conjunction([belongs, defined, values.equal(found, value)])
            )

    def members(self) -> Iterable[Value]:
        images = map(self._at, counted(members(self._domain)))
        return members(values.set_of(found for found, defined in images if logic.decided(defined)))

    def generic(self, name: str, bounds: Interval = EVERYTHING) -> Value:
        found, _ = self._at(values.any_member(self._domain)[0])
        return values.Listed((found,)).generic(name, bounds)


def _binder(node: Node) -> Node:
    if binder := binder_of(node):
        return binder
    raise Undecided(f"{node.text or node.op} needs names and their set, as in x in S")


def _where(node: Node) -> Evaluate:
    binder, conditions = _binder(node), tuple(part for arg in node.args[1:] for part in conjuncts(arg))
    return lambda scope: Where(binder, conditions, scope)


def _image(node: Node) -> Evaluate:
    (pattern, domain), value = _binder(node).args, value_of(node.args[0])
    return lambda scope: Image(pattern, value_of(domain)(scope), value, scope)


def _each(pattern: Node, collection: Iterable[Value], scope: Scope) -> Iterator[Scope]:
    inner = scope.inner()
    for member in collection:
        values.Fuel.spend()
        bind(pattern, member, inner)
        yield inner


def _for_all(pattern: Node, domain: Evaluate, test: Test) -> Test:
    def run(scope: Scope) -> Kleene:
        collection = domain(scope)
        try:
            listed = collection.listed if isinstance(collection, values.Listed) else members(collection)
        except Infinite:
            member, symbols, belongs = values.any_member(collection)
            [outcome] = [truth(test(inner)) for inner in _each(pattern, [member], scope)]
            everywhere = logic.for_all(symbols, logic.implication(belongs, outcome.yes))
            return logic.kleene(everywhere, logic.exists(symbols, conjunction([belongs, outcome.no])))
        return every(map(test, _each(pattern, listed, scope)))

    return run


def _quantifier(node: Node) -> Test:
    binder, test = _binder(node), test_of(node.args[0])
    if node.op == "for":
        conditions = conjuncts(node.args[1])[1:]
        domain = partial(Where, binder, conditions) if conditions else value_of(binder.args[1])
        return _for_all(binder.args[0], domain, test)
    if node.text == "all":
        return _for_all(binder.args[0], value_of(binder.args[1]), test)
    none = _for_all(binder.args[0], value_of(binder.args[1]), lambda scope: denied(test(scope)))
    return lambda scope: denied(none(scope))


def _scopes(node: Node, *, in_sequence: bool = False) -> Callable[[Scope], Iterator[Scope]]:
    """One for each term of a sum or its like. With one argument, the term is named `#domain`."""
    if len(node.args) == 4:
        pattern, ends = node.args[1], value_of(Node("tuple", node.args[2:]))
        return lambda scope: _each(pattern, _indices(*ends(scope)), scope)
    pattern, domain = (name(_DOMAIN), node.args[0]) if len(node.args) == 1 else _binder(node).args
    collection = value_of(domain)
    return lambda scope: _each(pattern, (in_order if in_sequence else members)(collection(scope)), scope)


def _indices(low: Value, high: Value) -> range:
    if isinstance(low, str) or isinstance(high, str) or unknowns((low, high)):
        raise Infinite("a sum or product has no fixed number of terms")
    return range(values.whole(low), values.whole(high) + 1)


def _term(node: Node) -> Evaluate:
    return value_of(name(_DOMAIN) if len(node.args) == 1 else node.args[0])


def _total(node: Node) -> Evaluate:
    scopes, term = _scopes(node), _term(node)
    join, empty = (vectors.add, 0) if node.text == "sum" else (vectors.multiply, 1)

    def run(scope: Scope) -> Value:
        total = None
        for inner in scopes(scope):
            value = term(inner)
            if isinstance(value, values.Matrix) and node.text == "product" and len(node.args) != 4:
                raise Undecided("a product of matrices needs an order")
            total = value if total is None else join(total, value)
        return empty if total is None else total

    return run


def _average(node: Node) -> Evaluate:
    """A probability is the mean of 1 where the condition is met and 0 elsewhere."""
    scopes = _scopes(node)
    weight = value_of(node.args[2]) if len(node.args) == 3 else lambda scope: 1
    test = test_of(node.args[0]) if node.text == "probability" else None
    term = _term(node) if test is None else lambda scope: int(is_met(test(scope)))

    def run(scope: Scope) -> Value:
        total, whole = None, 0
        for inner in scopes(scope):
            share = scalar(weight(inner))
            value = term(inner) if share == 1 else vectors.multiply(share, term(inner))
            total, whole = value if total is None else vectors.add(total, value), vectors.add(whole, share)
        return vectors.multiply(elementary.divide(1, whole), total)

    return run


def _list(node: Node) -> Evaluate:
    scopes, term = _scopes(node, in_sequence=True), _term(node)
    return lambda scope: tuple([values.settled(term(inner)) for inner in scopes(scope)])


def _extreme(node: Node) -> Evaluate:
    side = 1 if node.text == "greatest" else -1
    collection = value_of(node.args[0]) if len(node.args) == 1 else _image(node)

    def run(scope: Scope) -> Value:
        found = space(collection(scope))
        first = _first_integer(found, side)
        return extreme(side, found) if first is None else first

    return run


def _first_integer(collection: Space, side: int) -> int | None:
    """In a set of integers that has a bound on this side, the first member met on walking in from it."""
    if not isinstance(collection, Where) or collection.pattern.op != "name":
        return None
    if not isinstance(collection.domain, Where | values.Between | values.Numbers):
        return None
    member = collection.generic("#")
    if not isinstance(member, values.NUMBERS) or (symbol := min(atoms(member))).kind != "integer":
        return None
    low, high, _, _ = symbol.bounds
    start, end = (high, low) if side > 0 else (low, high)
    if not isinstance(start, int):
        return None
    walk = range(start, end - side, -side) if isinstance(end, int) else itertools.count(start, -side)
    found = next((n for n in counted(walk) if logic.decided(collection.contains(n))), None)
    logic.require(found is not None, "an empty set has no least or greatest member")
    return found


VALUES.update(where=_where, image=_image, list=_list, least=_extreme, greatest=_extreme)
VALUES.update(sum=_total, product=_total, mean=_average, probability=_average)
CONDITIONS.update({"for": _quantifier, "all": _quantifier, "any": _quantifier})
