"""That formulas are defined for every n and satisfy every given."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import sympy

from got_tasks.recurrence.givens import Statement
from got_tasks.recurrence.moves.setting import Definition, InSetting, Setting
from got_tasks.recurrence.proving.evaluation import Met, Scope
from got_tasks.recurrence.proving.pieces import for_all
from got_tasks.recurrence.proving.shapes import index_symbol
from got_tasks.recurrence.proving.signs import NONNEGATIVE, NONZERO, has_sign
from got_tools.errors import LimitError, Refuted, Undecided
from got_tools.notation import name, show
from got_tools.symbolic import Expr, formal

_TERMS_COMPARED = 5


class Instance(NamedTuple):
    """A statement where its index is `at`, a number or a progression, and the terms it speaks of there."""

    statement: Statement
    at: Expr
    met: tuple[Met, ...]


class Solution(InSetting):
    """Terms come from the formulas and, before a formula starts, from the givens."""

    def __init__(self, setting: Setting, region: Mapping[str, Expr], formulas: Mapping[str, Definition]) -> None:
        super().__init__(setting, region)
        self.formulas = formulas

    def term(self, sequence: str, args: list[Expr]) -> Expr:
        definition = self.formulas.get(sequence) or self.setting.definitions.get(sequence)
        if definition is None:
            raise Undecided(f"`{sequence}` has no formula: give it after `with`, or NEED it")
        if definition.start is None:
            return self.written_out(definition, args)
        position = args[0]
        self.require_whole(position, name(f"the index of {sequence}"))
        if self.decide(position - definition.start, NONNEGATIVE, f"`{sequence}` may be used before it starts"):
            if sequence in self.formulas:
                self.met.append(Met(sequence, position))
            return self.from_formula(sequence, definition, args)
        if not position.is_Integer or len(args) != 1:
            raise Undecided(f"`{sequence}` is used before it starts")
        return self.forced(sequence, position)

    def from_formula(self, sequence: str, definition: Definition, args: list[Expr]) -> Expr:
        return self.written_out(definition, args)

    def satisfy(self, statement: Statement, others: Scope | None = None) -> list[Instance]:
        """Prove the statement wherever it applies, or raise."""

        def prove(at: Expr) -> Instance | None:
            self.met = []
            scope = {**(others or {}), statement.index or "": at}
            if not all(self.holds(condition, scope) for condition in statement.conditions):
                return None
            if not self.holds(statement.body, scope, may_change=False):
                where = (
                    f" at {statement.index} = {at.subs(dict.fromkeys(at.free_symbols, 0))}" if statement.index else ""
                )
                raise Refuted(f"with these formulas, `{show(statement.body)}` is false{where}")
            return Instance(statement, at, tuple(self.met))

        instances = for_all(statement.start, prove) if statement.index else [prove(sympy.S.Zero)]
        return [instance for instance in instances if instance]

    def satisfy_givens(self) -> list[Instance]:
        if self.setting.others:
            raise Undecided(f"`{show(self.setting.others[0])}` has a range that cannot be checked")
        for sequence, formula in self.formulas.items():
            for_all(formula.start or 0, lambda at, sequence=sequence: self.term(sequence, [at]))  # type: ignore[misc]
        for statement, other, start in self.setting.pairs:
            self.satisfy(statement, {other: start + index_symbol("other")})
        statements = [statement for statement in self.setting.statements if not self.setting.is_assumption(statement)]
        return [instance for statement in statements for instance in self.satisfy(statement)]

    def compare_first_terms(self) -> None:
        """This only rejects, and says where."""
        for sequence, formula in self.formulas.items():
            for step in range(_TERMS_COMPARED):
                position = sympy.Integer((formula.start or 0) + step)
                with suppress(Undecided, LimitError):
                    claimed, actual = self.term(sequence, [position]), self.forced(sequence, position)
                    if not (claimed - actual).free_symbols and has_sign(claimed - actual, NONZERO):
                        raise Refuted(
                            f"the formula makes `{sequence}({position})` equal `{formal(claimed)[:100]}`, "
                            f"but the givens make it `{formal(actual)[:100]}`"
                        )
