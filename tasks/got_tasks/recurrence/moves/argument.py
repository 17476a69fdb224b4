"""Proving a statement from the givens at nearby indices, with the terms left unknown.

A rule that gives a term outright is not assumed to be defined. That is proved along with the statement, by
induction on the last term involved: each term is defined because of what holds of earlier ones, and each
instance of the statement holds because of the terms up to its last.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import sympy
from sympy.core.function import AppliedUndef

from got_tasks.recurrence.givens import Statement, sequence_names
from got_tasks.recurrence.moves.setting import InSetting, Setting
from got_tasks.recurrence.proving.consequences import Hypotheses
from got_tasks.recurrence.proving.evaluation import Met
from got_tasks.recurrence.proving.normal import expanded
from got_tasks.recurrence.proving.pieces import Later, M, Split, for_all, stuck
from got_tasks.recurrence.proving.shapes import is_index, is_real, is_whole
from got_tasks.recurrence.proving.signs import NONNEGATIVE, OF_RELATION, Signs, has_sign
from got_tools.errors import Refuted, Undecided
from got_tools.notation import Node, conjuncts, name, show
from got_tools.symbolic import Expr

_NEARBY = 4
_CLEARANCE = 3
_WHOLE: Signs = frozenset()  # In place of signs: the value is an integer.
_DEFINED = "defined: NEED a sign or bound for what it divides by or takes a root of"


class _Reading(NamedTuple):
    """An instance of a statement: what must hold for it to be defined, then what it says."""

    needs: list[tuple[Expr, Signs]]
    says: list[tuple[Expr, Signs]]
    met: list[Met]

    def places(self) -> list[int]:
        return [_place(met.position) for met in self.met if not met.is_buried]


class Unknowns(InSetting):
    """Terms stay unknown, and conditions for being defined are noted for later."""

    trusts_definedness = True

    def __init__(self, setting: Setting, region: Mapping[str, Expr]) -> None:
        super().__init__(setting, region)
        self.needs: list[tuple[Expr, Signs]] = []

    def term(self, sequence: str, args: list[Expr]) -> Expr:
        definition = self.setting.definitions.get(sequence)
        if definition and definition.start is None:
            return self.written_out(definition, args)
        self.require_whole(args[0], name(f"the index of {sequence}"))
        if definition and self.decide(args[0] - definition.start, NONNEGATIVE, f"`{sequence}` may not have started"):
            return self.written_out(definition, args)
        if len(args) != 1 or args[0].has(AppliedUndef):
            raise Undecided(f"`{sequence}` is not a sequence with a plain index")
        if args[0].is_Integer:
            with suppress(Undecided):
                return self.forced(sequence, args[0])
        self.met.append(Met(sequence, args[0]))
        return sympy.Function(sequence, real=self.setting.terms.real or None)(args[0])

    def require(self, value: Expr, wanted: Signs, node: Node) -> None:
        if value.has(AppliedUndef):
            self.needs.append((value, wanted))
        else:
            super().require(value, wanted, node)

    def read(self, statement: Statement, at: Expr) -> _Reading | None:
        """None where the statement does not apply."""
        scope = {statement.index: at} if statement.index else {}
        if not all(self.holds(condition, scope) for condition in statement.conditions):
            return None
        says = []
        for part in conjuncts(statement.body):
            if part.op in OF_RELATION:
                says.append((self.value(part.args[0], scope) - self.value(part.args[1], scope), OF_RELATION[part.op]))
            elif part.op == "in" and part.args[1].text == "integers":
                says.append((self.value(part.args[0], scope), _WHOLE))
            elif not self.holds(part, scope):
                raise Undecided(f"`{show(part)}` is not shown")
        return _Reading(self.needs, says, self.met)


def head_of(statement: Statement) -> Node | None:
    """The term that a rule gives outright."""
    left = statement.body.args[0] if statement.index and statement.body.op == "=" else None
    return left if left and left.text in sequence_names([left]) and len(left.args) == 1 else None


class Argument(NamedTuple):
    setting: Setting
    region: Mapping[str, Expr]
    shown: list[Statement]  # What is known besides the givens.
    target: Statement
    by_induction: bool

    def prove(self, rules: list[Statement]) -> None:
        """The target, and that these rules are defined."""
        if self.target.index:
            for_all(self.target.start, self._prove_at)
        else:
            self._prove_at(sympy.S.Zero)
        for rule in rules:
            for_all(rule.start, partial(self._prove_defined_at, rule))

    def _prove_at(self, at: Expr) -> None:
        if self.by_induction and at.has(M) and at.subs(M, 0) == self.target.start:
            raise Later("the base cases are not shown", M, _CLEARANCE)
        reading = Unknowns(self.setting, self.region).read(self.target, at) or _Reading([], [], [])
        earlier = [at - back for back in range(1, _NEARBY + 1) if self.by_induction and self.target.index]
        for conditions, what in ((reading.needs, _DEFINED), (reading.says, "true")):
            for value, wanted in conditions:
                if not _follows(_spread(value), wanted, list(self._readings(_spread(value), at, earlier, None))):
                    raise self._stuck(f"`{show(self.target.body)}` is not shown to be {what}", value, at)

    def _prove_defined_at(self, rule: Statement, at: Expr) -> None:
        reading = Unknowns(self.setting, self.region).read(rule, at)
        for value, wanted in reading.needs if reading else ():
            readings = self._readings(_spread(value), at, _nearby(_spread(value), at), self._head(rule, at))
            if not _follows(_spread(value), wanted, list(readings)):
                raise self._stuck(f"`{show(rule.body)}` is not shown to be always {_DEFINED}", value, at)

    def _stuck(self, doubt: str, value: Expr, at: Expr) -> Undecided:
        """Once clear of where every range begins, nothing is gained by starting later still."""
        starts = [each.start for each in (self.target, *self.setting.statements, *self.shown) if each.index]
        to_go = -((int(at.subs(M, 0)) - max(starts) - _CLEARANCE) // int(at.coeff(M))) if at.has(M) else 0
        return Later(doubt, M, to_go) if to_go > 0 else stuck(doubt, value, may_settle=not value.has(AppliedUndef))

    def _head(self, statement: Statement, at: Expr) -> Met | None:
        if (head := head_of(statement)) is None:
            return None
        position = Unknowns(self.setting, self.region).value(head.args[0], {statement.index or "": at})
        return Met(head.text, sympy.expand(position))

    def _readings(self, value: Expr, at: Expr, assumed: list[Expr], pending: Met | None) -> Iterator[_Reading]:
        """What is known of the terms up to the value's last, with the target at the `assumed` indices.

        Nothing is used that speaks of the `pending` term, which is not yet known to be defined.
        """
        if not _unknowns(value):
            return
        own = {Met(term.name, term.args[0]) for term in _unknowns(value) if isinstance(term, AppliedUndef)}
        last, nearby = max((_place(met.position) for met in own), default=_place(at)), _nearby(value, at)
        known = (*self.setting.statements, *self.shown)
        instances = [(each, place) for each in known for place in (nearby if each.index else nearby[:1])]
        for statement, place in (*instances, *((self.target, place) for place in assumed)):
            reading = self._reading(statement, place)
            if reading is None or max(reading.places(), default=last) > last:
                continue
            head = self._head(statement, place) if statement in self.setting.statements else None
            if pending and (pending == head or pending in reading.met or pending.sequence in self._inlined(statement)):
                continue
            is_defined = head is None or head in own or _place(head.position) < last
            # What is needed inside a sum is known only for the members of that sum.
            outside = place.free_symbols.union(*(each.free_symbols for each in self.region.values()))
            yield reading._replace(
                needs=[need for need in reading.needs if is_defined and need[0].free_symbols <= outside]
            )

    def _inlined(self, statement: Statement) -> set[str]:
        """The definitions that reading a statement writes out, whose terms therefore go unrecorded."""
        return self.setting.used_by(statement.node()) & set(self.setting.definitions)

    def _reading(self, statement: Statement, place: Expr) -> _Reading | None:
        if statement.index and not has_sign(place - statement.start, NONNEGATIVE):
            return None
        try:
            return Unknowns(self.setting, self.region).read(statement, place)
        except (Undecided, Refuted) as snag:
            if isinstance(snag, Split) or (isinstance(snag, Later) and snag.count):
                raise
            return None


def _nearby(value: Expr, at: Expr) -> list[Expr]:
    return sorted({p + shift for p in _positions(value) or {at} for shift in range(-_NEARBY - 1, 3)}, key=_place)


def _follows(value: Expr, wanted: Signs, readings: list[_Reading]) -> bool:
    """As few earlier terms as possible are brought in, since each makes the algebra heavier."""
    if not value.has(AppliedUndef) and (is_whole(value) if wanted == _WHOLE else has_sign(value, wanted)):
        return True
    if not _unknowns(value):
        return False
    lowest = min(map(_place, _positions(value) or {M}))
    spans = [max(places) - min(places) for reading in readings if (places := reading.places())]
    tried = set()
    for back in range(min(max([1, *spans]), _NEARBY) + 1):
        usable = [reading for reading in readings if min(reading.places(), default=lowest) >= lowest - back]
        known = [fact for reading in usable for fact in reading.needs + reading.says]
        if len(usable) not in tried and _implies(known, value, wanted):
            return True
        tried.add(len(usable))
    return False


def _spread(value: Expr) -> Expr:
    """With the last members of each sum standing apart from it."""
    return value.xreplace({total: expanded(total) for total in value.atoms(sympy.Sum, sympy.Product)})


def _unknowns(value: Expr) -> set[Expr]:
    totals = value.atoms(sympy.Sum, sympy.Product)
    return {*totals, *value.xreplace(dict.fromkeys(totals, sympy.Dummy())).atoms(AppliedUndef)}


def _positions(value: Expr) -> set[Expr]:
    return {unknown.args[0] for unknown in _unknowns(value) if isinstance(unknown, AppliedUndef)}


def _place(position: Expr) -> int:
    """Only for ordering."""
    return int(position.subs({symbol: 1000 * is_index(symbol) for symbol in position.free_symbols}))


def _implies(known: list[tuple[Expr, Signs]], value: Expr, wanted: Signs) -> bool:
    known = [(_spread(fact), sign) for fact, sign in known]
    atoms = _unknowns(sympy.Tuple(value, *(fact for fact, _ in known)))
    order = sorted(
        atoms, key=lambda atom: (-_place(atom.args[0]) if isinstance(atom, AppliedUndef) else sympy.oo, str(atom))
    )
    symbols = {atom: sympy.Symbol(f"_t{i}", real=is_real(atom) or None) for i, atom in enumerate(order)}
    known = [(fact.xreplace(symbols), sign) for fact, sign in known]
    hypotheses = Hypotheses(list(symbols.values()), [fact for fact in known if fact[1] != _WHOLE])
    if wanted == _WHOLE:
        return hypotheses.make_whole(value.xreplace(symbols), [fact for fact, sign in known if sign == _WHOLE])
    return hypotheses.imply(value.xreplace(symbols), wanted)
