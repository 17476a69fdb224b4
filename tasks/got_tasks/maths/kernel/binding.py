"""How the functions that bind names are evaluated: set builders, quantifiers, sums and the like."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial, reduce

from got_tasks.maths.kernel.bounding import stated_bounds
from got_tasks.maths.kernel.columns import sifted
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
from got_tasks.maths.kernel.residues import Periods, is_limit
from got_tasks.maths.kernel.search import Batch, Search
from got_tasks.maths.kernel.syntax import declarations, functions_in, relation
from got_tasks.maths.theories import elementary, logic, roots, signs, values, vectors
from got_tasks.maths.theories.intervals import EVERYTHING, Interval
from got_tasks.maths.theories.logic import Condition, Kleene, conjunction, truth
from got_tasks.maths.theories.polynomials import Atom, unknowns
from got_tasks.maths.theories.spaces import counted
from got_tasks.maths.theories.values import Infinite, Space, Value, contains, members, scalar, space
from got_tools.errors import LimitError, Undecided
from got_tools.notation import Node, call, conjuncts, name, number
from got_tools.notation.binders import binder_of, free_names, pattern_names

_DOMAIN = "#domain"
_NEARBY = 500  # Integers that are tried as an example, where there are infinitely many.
_open_questions = itertools.count()


class Where(Space):
    """`{pattern in domain : conditions}`, in the scope where it was written."""

    def __init__(self, binder: Node, conditions: tuple[Node, ...], scope: Scope, *, is_set: bool = False) -> None:
        self.pattern, self.conditions, self._is_set = binder.args[0], conditions, is_set
        self.domain = value_of(binder.args[1])(scope)
        self.has_repeats = values.has_repeats(self.domain)
        self._binder = binder
        self._scope = scope.kept()

    def contains(self, value: Value) -> Condition:
        if (belongs := contains(self.domain, value)) is False:
            return False
        scope = self._scope.inner()
        bind(self.pattern, value, scope)
        return conjunction([belongs, truth(every(test_of(condition)(scope) for condition in self.conditions)).yes])

    def _batches(self, scope: Scope) -> Iterable[Batch]:
        if self.has_repeats or type(self.domain) is tuple:
            kept = [value for value in members(self.domain) if logic.decided(self.contains(value))]
            if self._is_set and not self.has_repeats and values.size(values.set_of(kept)) != len(kept):
                raise Undecided("members of the set repeat, and may count once or each time: use members(...)")
            return [(self.pattern, kept)]
        if type(self.domain) is frozenset:
            return ((self.pattern, rows) for rows in sifted(self.pattern, self.domain, self.conditions, scope))
        scope[_DOMAIN] = self.domain
        return _search(self._binder, self.conditions).batches(scope)

    def members(self) -> list[Value]:
        scope, member = self._scope.inner(), value_of(self.pattern)
        found: list[Value] = []
        for pattern, rows in self._batches(scope):
            found += rows if pattern == self.pattern else map(member, _each(pattern, rows, scope))
        return found

    def first(self, side: int) -> int | None:
        """Of integers that have a bound on this side, the first member met on walking in from it."""
        if self.pattern.op != "name" or not isinstance(self.domain, Where | values.Between | values.Numbers):
            return None
        scope, search = self._scope.inner(), _search(self._binder, self.conditions)
        scope[_DOMAIN] = self.domain
        low, high, _, _ = search.bounds(scope, frozenset(search.names)).span(self.pattern.text)
        start, end = (high, low) if side > 0 else (low, high)
        if not isinstance(start, int):
            return None
        walk = range(start, end - side, -side) if isinstance(end, int) else itertools.count(start, -side)
        found: int | None = next((rows[0] for rows in sifted(self.pattern, walk, search.conditions, scope)), None)
        logic.require(found is not None, "an empty set has no least or greatest member")
        return found

    def size(self) -> Value:
        if self.pattern.op == "name" and self.domain in map(values.Numbers, ("reals", "complexes")):
            x, symbols, _ = values.any_member(self.domain)
            if (count := roots.solution_count(self.contains(x), symbols[0])) is not None:
                return count
        return sum(len(rows) for _, rows in self._batches(self._scope.inner()))

    def generic(self, name: str, bounds: Interval = EVERYTHING) -> Value:
        return space(self.domain).generic(name, bounds.meet(stated_bounds(self.pattern, self.conditions)))


@lru_cache(maxsize=1024)
def _search(binder: Node, conditions: tuple[Node, ...]) -> Search:
    names = pattern_names(binder.args[0])
    shadows = not free_names(binder.args[1]).isdisjoint(names)
    declared = [Node("in", (binder.args[0], name(_DOMAIN)))] if shadows else declarations(binder)
    return Search(names, (*declared, *conditions))


class Image(Space):
    def __init__(self, pattern: Node, domain: Value, value: Evaluate, scope: Scope) -> None:
        self._pattern, self._domain, self._value, self._scope = pattern, domain, value, scope.kept()

    def _at(self, member: Value) -> tuple[Value, Condition]:
        bind(self._pattern, member, scope := self._scope.inner())
        return logic.attempt(self._value, scope)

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
    return lambda scope: Where(binder, conditions, scope, is_set=node.op == "where")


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
    binder, test, is_any = _binder(node), test_of(node.args[0]), node.text == "any"
    conditions = conjuncts(node.args[1])[1:] if node.op == "for" else ()
    domain = partial(Where, binder, conditions) if conditions else value_of(binder.args[1])
    holds = _for_all(binder.args[0], domain, (lambda scope: denied(test(scope))) if is_any else test)
    if any(part.text == "integers" for part in binder.args[1].walk()):
        failure = node.args[0] if is_any else Node("not", (node.args[0],))
        holds = partial(_for_all_integers, holds, binder, conditions, failure)
    return (lambda scope: denied(holds(scope))) if is_any else holds


def _for_all_integers(holds: Test, binder: Node, conditions: tuple[Node, ...], failure: Node, scope: Scope) -> Kleene:
    """Where symbols leave it open, a failure is sought. If there is none, the statement may still be undefined."""
    outcome, exists, mark = None, None, len(logic.guards)
    value_of(binder.args[1])(scope)
    with suppress(Undecided):
        outcome = holds(scope)
    if isinstance(outcome, bool) or (outcome is not None and any(part.head == "name" for part in _free(outcome))):
        return outcome
    with suppress(Undecided, LimitError):
        exists = _exists(binder, (*conditions, *conjuncts(failure)), scope) if len(logic.guards) == mark else None
    if exists is None:
        return holds(scope) if outcome is None else outcome
    if exists:
        return False
    with suppress(Undecided):
        member, _, belongs = values.any_member(Where(binder, conditions, scope))
        [(yes, no)] = [truth(test_of(failure)(inner)) for inner in _each(binder.args[0], [member], scope)]
        if signs.is_contradictory(conjunction([belongs, logic.negation(yes), logic.negation(no)])):
            return True
    return logic.Truth(logic.test("open", next(_open_questions)) if outcome is None else outcome.yes, False)


def _free(part: Value) -> frozenset[Atom]:
    """The symbols of a condition that it does not bind."""
    if isinstance(part, logic.Formula) and part.op == "all":
        return _free(part.args[1]).difference(part.args[0])
    return frozenset().union(*map(_free, part)) if isinstance(part, tuple) else unknowns(part)


def _exists(binder: Node, conditions: tuple[Node, ...], scope: Scope) -> bool:
    """By bounds, or by one period of the remainders, or else by an example nearby."""
    search, inner = _search(binder, conditions), scope.inner()
    inner[_DOMAIN] = value_of(binder.args[1])(scope)
    with suppress(Infinite):
        return any(rows for _, rows in search.batches(inner))
    declared = [relation(name(text), "in", name("integers")) for text in search.names]
    if not set(declared) <= set(search.conditions) or any(map(functions_in, conditions)):
        raise Infinite("a statement ranges over infinitely many values")
    limits = list(filter(is_limit, search.conditions))
    spans = {text: stated_bounds(name(text), limits).whole() for text in search.names}
    periods = Periods([c for c in search.conditions if c not in (*declared, *limits)], spans, inner)
    repeats, reach = all(periods.lengths.values()), round(_NEARBY ** (1 / len(spans)))
    windows = [periods.window(text) if repeats else _nearby(text, span, reach) for text, span in spans.items()]
    found = any(rows for _, rows in _search(binder, (*windows, *conditions)).batches(inner))
    if not found and not repeats:
        raise Infinite("a statement ranges over infinitely many values")
    return found


def _nearby(text: str, span: Interval, reach: int) -> Node:
    middle = next((end for end in (span.low, span.high) if isinstance(end, int)), 0)
    return relation(name(text), "in", call("between", number(middle - reach), number(middle + reach)))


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
        if node.text == "sum" and len(node.args) == 1:
            listed = list(counted(members(value_of(node.args[0])(scope))))
            return sum(listed) if {int}.issuperset(map(type, listed)) else reduce(join, listed)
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
        if test and len(node.args) == 2:
            favoured = Where(_binder(node), conjuncts(node.args[0]), scope)
            if type(cases := values.size(favoured.domain)) is int:
                return elementary.divide(favoured.size(), cases)
        for inner in scopes(scope):
            share = scalar(weight(inner))
            if test and share != 1:
                logic.require(logic.negation(logic.negative(share)), "a weight of a probability is negative")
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
        first = found.first(side) if isinstance(found, Where) else None
        return extreme(side, found) if first is None else first

    return run


VALUES.update(where=_where, image=_image, list=_list, least=_extreme, greatest=_extreme)
VALUES.update(sum=_total, product=_total, mean=_average, probability=_average)
CONDITIONS.update({"for": _quantifier, "all": _quantifier, "any": _quantifier})
