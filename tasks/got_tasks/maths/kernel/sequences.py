"""The problem's own functions and sequences, worked out from their clauses and single values.

Where no clause reaches, a function has a value that is unknown. Every solution obeys each clause, so what a clause
gives is forced. That a solution exists is a further matter, which `consistency` settles.
"""

from collections.abc import Iterator
from itertools import combinations, count

from got_tasks.maths.kernel.evaluator import Scope, every, test_of, value_of
from got_tasks.maths.kernel.functions import either
from got_tasks.maths.kernel.goals import Goal, defined_by
from got_tasks.maths.kernel.syntax import Clause, declarations, functions_in, is_point, number_set, rational_value
from got_tasks.maths.limits import MAX_RECURSION
from got_tasks.maths.theories import elementary, logic, reals, signs, vectors
from got_tasks.maths.theories.logic import Condition, conjunction, truth
from got_tasks.maths.theories.polynomials import Kind, atom, lowest, parts, symbol, unknowns
from got_tasks.maths.theories.values import Fuel, Value, contains, equal, is_plain, scalar
from got_tools.errors import LimitError, Undecided
from got_tools.notation import TABLE, Node, call, is_call, is_term, name
from got_tools.notation.binders import bound_names, free_names

Key = tuple[str, tuple[Value, ...], tuple[Value, ...]]
_DEEPEST = 40  # Calls within calls, before the innermost is put off and worked out first.
_DEEPEST_UNFOLDING = 12
_indices = (f"#i{index}" for index in count())


class _PutOff(Exception):
    def __init__(self, key: Key) -> None:
        self.key = key


def kind_of_terms(goal: Goal) -> Kind:
    """Unknown terms are real, unless the goal speaks of complex numbers."""
    words = {part.text for node in (*goal.givens, goal.question) for part in node.walk()}
    return "real" if words.isdisjoint({"I", "complexes", "roots", "CRootOf", "csqrt"}) else "complex"


def may_be_compound(node: Node) -> bool:
    """Whether a value may be other than a finite number."""
    if node.op == "call" and node.text in TABLE:
        result = TABLE[node.text].forms[0].result
        if result == "integer" or node.text in ("mod", "det", "dot", "norm", "distance", "probability"):
            return False
        if result not in ("number", "value"):
            return True
        parts = node.args[:1] if node.text in ("sum", "product") and len(node.args) > 1 else node.args
        return any(map(may_be_compound, parts))
    parts = node.args[:1] if node.op == "if" else () if is_term(node) else node.args
    return node.op in ("tuple", "set", "where") or node == name("oo") or any(map(may_be_compound, parts))


class Functions:
    def __init__(self, goal: Goal) -> None:
        self._goal = goal
        self._points: dict[tuple[str, tuple[Value, ...]], Node] = {}
        for term, value in (given.args for given in filter(is_point, reversed(goal.givens))):
            self._points[term.text, tuple(lowest(rational_value(arg)) for arg in term.args)] = value
        rules = [clause.value for clauses in goal.clauses.values() for clause in clauses]
        stated = (*rules, *self._points.values())
        used = [value for text, value in goal.definitions.items() if any(text in free_names(node) for node in stated)]
        named = tuple(goal.definitions.values()) if used else ()
        whole = Node("tuple", (*filter(defined_by, goal.givens), *named))
        values, declared = (*stated, *named), free_names(whole).intersection(goal.domains)
        has_other_names = any(number_set(name(text), goal.givens) is None for text in declared)
        self._has_compounds = has_other_names or any(map(may_be_compound, values))
        self._names: dict[str, list[str]] = {}
        self._recursive: set[str] = set()
        self._known: dict[Key, tuple[Value, Condition]] = {}
        self._in_use: set[Node] = set()
        self._depth = 0

    def apply(self, function: str, args: tuple[Value, ...], top: Scope) -> Value:
        if function not in self._names:
            self._meet(function)
        key = (function, args, tuple([top[text] for text in self._names[function]]))
        if key not in self._known:
            if self._depth > _DEEPEST:
                raise _PutOff(key)
            self._work_out(key, top) if self._depth else self._work_out_in_turn(key, top)
        value, defined = self._known[key]
        if defined is not True:
            logic.require(defined, f"{function} is undefined where it is needed")
        return value

    def _meet(self, function: str) -> None:
        self._names[function] = sorted(self._goal.needs(call(function)))
        bodies = [clause.value for clause in self._goal.clauses.get(function, [])]
        reached = {given for body in bodies for given in self._goal.defining(body)}
        if any(clause.given in reached for clause in self._goal.clauses.get(function, [])):
            self._recursive.add(function)

    def _work_out_in_turn(self, key: Key, top: Scope) -> None:
        """With a stack of its own, since a term may rest on far more others than Python's stack holds."""
        waiting = {key: None}
        while waiting:
            try:
                self._work_out(next(reversed(waiting)), top)
                waiting.popitem()
            except _PutOff as later:
                if later.key in waiting:
                    raise Undecided(f"a value of {later.key[0]} is defined by itself") from None
                if len(waiting) * _DEEPEST > MAX_RECURSION:
                    raise LimitError(f"a recursion passed the limit of {MAX_RECURSION:,} levels") from None
                waiting[later.key] = None

    def _work_out(self, key: Key, top: Scope) -> None:
        Fuel.spend(3)
        self._depth += 1
        try:
            self._known[key] = logic.attempt(self._value, key[0], key[1], top)
        finally:
            self._depth -= 1

    def _value(self, function: str, args: tuple[Value, ...], top: Scope) -> Value:
        is_recursive = function in self._recursive
        point = self._points.get((function, args)) if is_plain(args) else None
        if point is not None and is_recursive:
            return value_of(point)(top)
        is_symbolic = bool(unknowns(args[:1]))
        is_open = is_symbolic and (is_recursive or function not in self._goal.clauses)
        if is_open and (given := self._given_at("=", function, args, top)):
            self._in_use.add(given)
            try:
                return value_of(given.args[1])(top)
            finally:
                self._in_use.remove(given)
        if is_recursive and is_symbolic and (self._depth > _DEEPEST_UNFOLDING or not any(map(_is_ahead, args))):
            return self._unknown(function, args, top)
        matches = [(clause, *matched(clause, args, top)) for clause in self._goal.clauses.get(function, [])]
        matches = [match for match in matches if match[2] is not False]
        for clause, scope, applies in matches:
            if applies is True:
                if point is not None:
                    _require_value(clause, scope)
                return self._continued(clause, args, scope)
        if point is not None:
            return value_of(point)(top)
        if matches and is_recursive:
            return self._unknown(function, args, top)

        def from_case(place: int) -> Value:
            if place == len(matches):
                return atom(function, *map(scalar, args), kind=self._kind(function), unknown=True)
            clause, scope, applies = matches[place]
            return either(applies, lambda: value_of(clause.value)(scope), lambda: from_case(place + 1))

        return from_case(0)

    def _given_at(self, op: str, function: str, args: tuple[Value, ...], top: Scope) -> Node | None:
        """A given such as a(n) = 2^n, where n is one of the goal's own unknowns, as in the step of an induction."""
        names = {part.args[0] for part in unknowns(args) if part.head == "name"}
        for given in (g for g in self._goal.conditions if g.op == op and g not in self._in_use and names):
            left = given.args[0]
            is_plain_term = is_term(left) and not any(map(functions_in, left.args))
            if is_plain_term and left.text == function and names == free_names(left):
                with logic.collecting():
                    if value_of(Node("tuple", left.args))(top) == args:
                        return given
        return None

    def _kind(self, function: str) -> Kind:
        if self._has_compounds:
            raise Undecided(f"a term of {function} is not known to be a number")
        return kind_of_terms(self._goal)

    def _unknown(self, function: str, args: tuple[Value, ...], top: Scope) -> Value:
        value = elementary.opaque(function, *map(scalar, args), kind=self._kind(function))
        given = self._given_at("in", function, args, top)
        if given and given.args[1] == name("integers"):
            return elementary.floor(elementary.real_part(value))
        return value

    def _continued(self, clause: Clause, args: tuple[Value, ...], scope: Scope) -> Value:
        """A running sum goes on from the one before, if that is known."""
        total, index = clause.value, clause.indices[0]
        is_running = (
            is_call(total, "sum")
            and total.args[3:] == (name(index.name or ""),)
            and index.slope == 1
            and not index.offset
        )
        if is_running and len(args) == 1 and type(args[0]) is int and rational_value(total.args[2]) in (0, 1):
            top, k = scope.top, total.args[1].text
            before = (clause.function, (args[0] - 1,), tuple(top[text] for text in self._names[clause.function]))
            is_regular = len(self._goal.clauses[clause.function]) == 1 and index.name not in free_names(total.args[0])
            is_reached = before[:2] not in self._points and matched(clause, before[1], top)[1] is True
            if is_regular and is_reached and args[0] > 1 and before in self._known:
                scope[k] = args[0]
                return vectors.add(self.apply(*before[:2], top), value_of(total.args[0])(scope))
        return value_of(total)(scope)

    def agreements(self, top: Scope) -> Iterator[Condition]:
        """That each single value is what any clause gives there."""
        for (function, args), value in self._points.items():
            for clause in self._goal.clauses.get(function, []):
                scope, applies = matched(clause, args, top)
                if applies is not False:
                    _require_value(clause, scope)
                    with logic.collecting() as needed:
                        needed.append(equal(value_of(clause.value)(scope), value_of(value)(top)))
                    yield logic.implication(applies, conjunction(needed))

    def consistency(self, top: Scope) -> bool:
        """Whether functions exist that obey all their clauses and single values."""
        for function, clauses in self._goal.clauses.items():
            for first, second in combinations(clauses, 2):
                kind: Kind = "real" if _is_real(first) else "complex"
                args = tuple(symbol(next(_indices), kind) for _ in first.indices)
                both = conjunction(matched(clause, args, top)[1] for clause in (first, second))
                if not signs.is_contradictory(both) and not reals.is_contradictory(both):
                    raise Undecided(f"two rules for {function} may overlap, and are not known to agree")
        return logic.decided(conjunction(self.agreements(top)))


def _require_value(clause: Clause, scope: Scope) -> None:
    """A single value may fill a gap in a formula, and the rest of the kernel takes the formula for the whole truth."""
    if not functions_in(clause.value) and logic.attempt(value_of(clause.value), scope)[1] is False:
        raise Undecided(f"{clause.function} is given a value where its formula has none")


def _is_real(clause: Clause) -> bool:
    return all(number_set(name(text), declarations(clause.binder)) in (0, 1, 2) for text in bound_names(clause.given))


def _is_ahead(index: Value) -> bool:
    """a(n + 1) is unfolded to a(n), which is left as it is."""
    return bool(unknowns(index)) and not isinstance(index, tuple) and parts(index)[0].get((), 0) > 0


def matched(clause: Clause, args: tuple[Value, ...], top: Scope) -> tuple[Scope, Condition]:
    """The scope in which the clause speaks of these arguments, and the condition that it is in range there."""
    scope, fits = Scope(), []
    scope.top = top
    if len(args) != len(clause.indices):
        raise Undecided(f"{clause.function} is used with different numbers of arguments")
    domain = value_of(clause.binder.args[1])(top)
    for (text, slope, offset), arg in zip(clause.indices, args, strict=True):
        if text is None:
            fits.append(equal(arg, lowest(offset)))
        elif slope == 1:
            scope[text] = lowest(scalar(arg) - lowest(offset)) if offset else arg
        else:
            scope[text] = lowest((scalar(arg) - offset) * (1 / slope))
    fits.append(contains(domain, value_of(clause.binder.args[0])(scope)))
    if False not in fits:
        fits.append(truth(every(test_of(condition)(scope) for condition in clause.conditions)).yes)
    return scope, conjunction(fits)
