"""The moves that settle `show STATEMENT`.

`derive` combines the givens and the premises at nearby indices. `induct` may also use the statement itself at
earlier ones. Either proves that the statement is defined, as well as true.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import sympy
from sympy.core.function import AppliedUndef

from got_tasks.recurrence.givens import IMPOSSIBLE, TRUE, Goal, Statement, conjuncts, statement_of
from got_tasks.recurrence.moves.formulas import Settled, equations_of, formulas_in
from got_tasks.recurrence.moves.setting import InSetting, Setting
from got_tasks.recurrence.moves.solution import Solution
from got_tasks.recurrence.proving.consequences import Hypotheses
from got_tasks.recurrence.proving.evaluation import Met
from got_tasks.recurrence.proving.normal import expanded
from got_tasks.recurrence.proving.pieces import Later, M, Split, for_all, stuck
from got_tasks.recurrence.proving.shapes import is_index, is_whole
from got_tasks.recurrence.proving.signs import NONNEGATIVE, OF_RELATION, Signs, has_sign
from got_tasks.recurrence.spelling import Move
from got_tasks.recurrence.terms import NoValue
from got_tools.errors import LimitError, Refuted, Undecided
from got_tools.notation import Node, show
from got_tools.symbolic import Expr

_NEARBY = 4
_SAMPLES = 8
_CLEARANCE = 3
_DEFINED = "defined (NEED a sign or bound for what it divides by or takes a root of)"
_WHOLE: Signs = frozenset()  # In place of signs: the value is an integer.


def check(goal: Goal, move: Move, premises: Sequence[Settled], claim: str) -> None:
    target = statement_of(goal.question)
    if claim != TRUE or target is None:
        raise Refuted("`show` takes a statement over one index, and its claim is `true`")
    if any(not set(premise.goal.givens) <= set(goal.givens) or premise.claim == IMPOSSIBLE for premise in premises):
        raise Refuted("what a statement NEEDs must stand under the same givens, and be possible")
    setting = Setting(goal.givens)
    shown = [statement_of(premise.goal.question) for premise in premises if premise.goal.kind == "show"]
    found = [each for premise in premises if premise.goal.kind == "formula" for each in equations_of(*premise)]
    try:
        look_for_counterexample(setting, target)
        for region in setting.regions(equation.body for equation in found):
            if found:
                with suppress(Undecided):
                    Solution(setting, region, formulas_in(found)).satisfy(target)
                    continue
            known = [*setting.statements, *filter(None, shown), *found]
            _Argument(setting, region, known, target, by_induction=move.verb == "induct").prove()
    except NoValue as error:
        raise Refuted(f"the givens cannot all hold: {error}") from None


def look_for_counterexample(setting: Setting, target: Statement) -> None:
    for position in range(target.start, target.start + (_SAMPLES if target.index else 1)):
        scope = {target.index: sympy.Integer(position)} if target.index else {}
        try:
            terms = setting.terms
            if all(terms.holds(part, scope) for part in target.conditions) and not terms.holds(target.body, scope):
                raise Refuted(f"`{show(target.body)}` is false" + f" at {target.index} = {position}" * bool(scope))
        except (Undecided, LimitError):
            return


class _Reading(NamedTuple):
    """An instance of a statement: what must hold for it to be defined, then what it says."""

    needs: list[tuple[Expr, Signs]]
    says: list[tuple[Expr, Signs]]
    met: list[Met]

    def places(self) -> list[int]:
        return [_place(met.position) for met in self.met if not met.is_buried]


class Unknowns(InSetting):
    """Terms stay unknown, and conditions for being defined are noted for later."""

    def __init__(self, setting: Setting, region: Mapping[str, Expr]) -> None:
        super().__init__(setting, region)
        self.needs: list[tuple[Expr, Signs]] = []

    def term(self, sequence: str, args: list[Expr]) -> Expr:
        definition = self.setting.definitions.get(sequence)
        if definition and definition.start is None:
            return self.written_out(definition, args)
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


class _Argument:
    def __init__(
        self,
        setting: Setting,
        region: Mapping[str, Expr],
        known: list[Statement],
        target: Statement,
        by_induction: bool,
    ) -> None:
        self.setting, self.region, self.known = setting, region, known
        self.target, self.by_induction = target, by_induction
        self._constants = {symbol for value in region.values() for symbol in value.free_symbols}

    def prove(self) -> None:
        if self.target.index:
            for_all(self.target.start, self._prove_at)
        else:
            self._prove_at(sympy.S.Zero)

    def _prove_at(self, at: Expr) -> None:
        # Clear of where every range begins, nothing is gained by starting later still.
        clear = max(each.start for each in (self.target, *self.known) if each.index or each is self.target) + _CLEARANCE
        to_go = -((int(at.subs(M, 0)) - clear) // int(at.coeff(M))) if at.has(M) else 0
        if self.by_induction and at.has(M) and at.subs(M, 0) == self.target.start:
            raise Later("the base cases are not shown", M, _CLEARANCE)
        reading = Unknowns(self.setting, self.region).read(self.target, at) or _Reading([], [], [])
        for conditions, what in ((reading.needs, _DEFINED), (reading.says, "true")):
            for value, wanted in conditions:
                if not self._follows(_spread(value), wanted, at):
                    doubt = f"`{show(self.target.body)}` is not shown to be {what}"
                    is_plain = not value.has(AppliedUndef)
                    raise Later(doubt, M, to_go) if to_go > 0 else stuck(doubt, value, may_settle=is_plain)

    def _follows(self, value: Expr, wanted: Signs, at: Expr) -> bool:
        """As few earlier terms as possible are brought in, since each makes the algebra heavier."""
        if not value.has(AppliedUndef):
            return is_whole(value) if wanted == _WHOLE else has_sign(value, wanted)
        positions = _positions(value) or {at}
        lowest, readings = min(map(_place, positions)), list(self._readings(positions, at))
        spans = [max(places) - min(places) for reading in readings if (places := reading.places())]
        tried = set()
        for back in range(min(max([1, *spans]), _NEARBY) + 1):
            usable = [reading for reading in readings if min(reading.places(), default=lowest) >= lowest - back]
            known = [fact for reading in usable for fact in reading.needs + reading.says]
            if len(usable) not in tried and _implies(known, value, wanted):
                return True
            tried.add(len(usable))
        return False

    def _readings(self, positions: set[Expr], at: Expr) -> Iterator[_Reading]:
        """The known statements near these positions, and under induction the target just before `at`."""
        highest = max(map(_place, positions))
        nearby = sorted({p + shift for p in positions for shift in range(-_NEARBY - 1, 2)}, key=_place)
        instances = [(each, place) for each in self.known for place in (nearby if each.index else nearby[:1])]
        if self.by_induction and self.target.index:
            instances += [(self.target, at - back) for back in range(1, _NEARBY + 1)]
        for statement, place in instances:
            reading = self._reading(statement, place)
            if reading and (ahead := max(reading.places(), default=highest) - highest) <= 1:
                # What is needed inside a sum is known only for the members of that sum.
                needs = [need for need in reading.needs if need[0].free_symbols <= place.free_symbols | self._constants]
                yield _Reading(needs, [] if ahead > 0 else reading.says, reading.met)

    def _reading(self, statement: Statement, place: Expr) -> _Reading | None:
        if statement.index and not has_sign(place - statement.start, NONNEGATIVE):
            return None
        try:
            return Unknowns(self.setting, self.region).read(statement, place)
        except (Undecided, Refuted) as snag:
            if isinstance(snag, Split) or (isinstance(snag, Later) and snag.count):
                raise
            return None


def _spread(value: Expr) -> Expr:
    """With the last members of each sum standing apart from it."""
    return value.xreplace({total: expanded(total) for total in value.atoms(sympy.Sum, sympy.Product)})


def _unknowns(value: Expr) -> set[Expr]:
    totals = {total for total in value.atoms(sympy.Sum, sympy.Product) if total.has(AppliedUndef)}
    return totals | value.xreplace(dict.fromkeys(totals, sympy.Dummy())).atoms(AppliedUndef)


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
    are_real = all(term.is_real for atom in atoms for term in atom.atoms(AppliedUndef))
    symbols = {
        atom: sympy.Symbol(f"_t{i}", real=(are_real and not atom.has(sympy.I)) or None) for i, atom in enumerate(order)
    }
    known = [(fact.xreplace(symbols), sign) for fact, sign in known]
    hypotheses = Hypotheses(list(symbols.values()), [fact for fact in known if fact[1] != _WHOLE])
    if wanted == _WHOLE:
        return hypotheses.make_whole(value.xreplace(symbols), [fact for fact, sign in known if sign == _WHOLE])
    return hypotheses.imply(value.xreplace(symbols), wanted)
