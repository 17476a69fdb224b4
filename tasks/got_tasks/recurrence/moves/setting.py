"""The givens as the checks use them: definitions to write out, statements, forced first terms and parameters."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

import sympy

from got_tasks.recurrence.givens import Statement, sequence_names, statement_of
from got_tasks.recurrence.proving.evaluation import Evaluator, Scope
from got_tasks.recurrence.proving.shapes import index_symbol, is_real
from got_tasks.recurrence.proving.signs import OF_RELATION
from got_tasks.recurrence.terms import Terms, solved
from got_tasks.recurrence.terms.trees import free_names, substitute
from got_tools.errors import Undecided
from got_tools.exact import floor
from got_tools.notation import ORDERINGS, Node, conjuncts, name, number, show
from got_tools.symbolic import Expr, from_sympy, to_sympy

_MOST_REGIONS = 64


class Definition(NamedTuple):
    """`f(variables) = body` wherever the conditions hold. A sequence has a start, and a helper function none."""

    variables: tuple[str, ...]
    body: Node
    conditions: tuple[Node, ...]
    start: int | None


class Pair(NamedTuple):
    """A statement such as a(m + n) = a(m) + a(n), which also holds for every `other` from `start` on."""

    statement: Statement
    other: str
    start: int

    def special_case(self) -> list[Statement]:
        body = substitute(self.statement.body, {self.other: number(max(self.start, 1))})
        return [self.statement._replace(body=part) for part in conjuncts(body)]


def _over_two_indices(given: Node) -> Pair | None:
    body, ranges = given.args
    halves = [statement_of(Node("for", (body, part))) for part in conjuncts(ranges)]
    if len(halves) != 2 or not (halves[0] and halves[1]) or halves[0].index == halves[1].index:
        return None
    other, main = sorted(filter(None, halves), key=lambda half: half.index == "n")
    return Pair(main, other.index or "", other.start)


class Setting:
    def __init__(self, givens: tuple[Node, ...], keep: Iterable[str] = ()) -> None:
        """Sequences in `keep` are the last to be treated as mere definitions."""
        self.givens = givens
        self.constants = {text for given in givens for text in constants_in(given)}
        self.definitions: dict[str, Definition] = {}
        self.statements: list[Statement] = []
        self.pairs: list[Pair] = []
        self.others: list[Node] = []  # Those whose range is of no kind that can be checked.
        kept = set(keep)
        for given in sorted(givens, key=lambda given: (not has_total(given), _defined(given)[0] in kept)):
            function, definition = _defined(given)
            if definition and function not in self.definitions and function not in self.used_by(definition.body):
                self.definitions[function] = definition
                if definition.start is None:
                    continue
            if statement := statement_of(given):
                self.statements += [statement._replace(body=part) for part in conjuncts(statement.body)]
            elif pair := _over_two_indices(given):
                self.pairs.append(pair)
                self.statements += pair.special_case()
            else:
                self.others.append(given)

    def used_by(self, node: Node) -> set[str]:
        direct = sequence_names([node])
        return direct.union(*(self.used_by(self.definitions[f].body) for f in direct if f in self.definitions))

    @cached_property
    def terms(self) -> Terms:
        return solved(self.givens)

    @cached_property
    def parameters(self) -> list[str]:
        return sorted(text for text in self.constants if getattr(self.terms.constant(text), "name", None) == text)

    def is_assumption(self, statement: Statement) -> bool:
        """Whether it only says where one parameter lies."""
        names = free_names(statement.body)
        is_plain = statement.index is None and not sequence_names([statement.body])
        return is_plain and len(names) == 1 and names <= set(self.parameters)

    def regions(self, formulas: Iterable[Node] = ()) -> list[dict[str, Expr]]:
        """Values for the parameters, points and intervals, that together cover all that the givens allow."""
        assumptions = [statement.body for statement in self.statements if self.is_assumption(statement)]
        choices = [self._ranges(text, assumptions, list(formulas)) for text in self.parameters]
        regions = [dict(zip(self.parameters, choice, strict=True)) for choice in product(*choices)]
        if not 0 < len(regions) <= _MOST_REGIONS:
            raise Undecided("the parameters have no allowed values, or too many cases")
        return regions

    def _ranges(self, text: str, assumptions: list[Node], formulas: list[Node]) -> list[Expr]:
        own = [assumption for assumption in assumptions if text in free_names(assumption)]
        cuts = sorted({cut for node in own + formulas for cut in _cuts(node, text)})
        sets = {assumption.args[1].text for assumption in own if assumption.op == "in"}
        is_ordered = any(assumption.op in ORDERINGS and name(text) in assumption.args for assumption in own)
        label = f"_parameter_{text}"  # No other symbol's name begins so.
        if "integers" in sets:
            low, high = (floor(end(cuts, default=sympy.S.Zero)) for end in (min, max))
            far = index_symbol(label)
            ranges = [low - 1 - far, *map(sympy.Integer, range(low, high + 1)), high + 1 + far]
        elif not (is_ordered or "reals" in sets or (self.terms.real and "complexes" not in sets)):
            ranges = [sympy.Symbol(label)]
        elif cuts:
            p = sympy.Symbol(label, positive=True)
            ranges = [cuts[0] - p, *cuts, *((low + high * p) / (1 + p) for low, high in pairwise(cuts)), cuts[-1] + p]
        else:
            ranges = [sympy.Symbol(label, real=True)]
        return [value for value in ranges if all(Evaluator().holds(node, {text: value}) for node in own)]


def constants_in(given: Node) -> set[str]:
    """The names that neither a sum nor the given's own range binds."""
    if given.op != "for":
        return set(free_names(given))
    statement, (_, definition) = statement_of(given), _defined(given)
    if statement is None and definition is None:
        return set()
    bound = {statement.index} if statement else set(definition.variables if definition else ())
    return {text for part in given.args for text in free_names(part)} - bound


def _cuts(node: Node, text: str) -> Iterable[Expr]:
    """Where a comparison may change. Any points would do, since the ranges between them are covered too."""
    for part in node.walk():
        if part.op in OF_RELATION and free_names(part) == {text} and not sequence_names([part]):
            gap = to_sympy(part.args[0]) - to_sympy(part.args[1])
            gap = gap.replace(sympy.Abs, lambda inside: inside) * gap.replace(sympy.Abs, lambda inside: -inside)
            if gap.free_symbols and gap.is_polynomial():
                yield from (
                    root for root in sympy.roots(gap, *gap.free_symbols, cubics=False, quartics=False) if is_real(root)
                )


def has_total(given: Node) -> bool:
    return any(part.op == "call" and part.text in ("sum", "product") for part in given.walk())


def _defined(given: Node) -> tuple[str, Definition | None]:
    if given.op != "for" or given.args[0].op != "=":
        return "", None
    (head, body), conditions = given.args[0].args, conjuncts(given.args[1])
    variables = tuple(arg.text for arg in head.args)
    if head.text not in sequence_names([head]) or any(arg.op != "name" for arg in head.args):
        return "", None
    if statement := statement_of(given):
        is_whole = variables == (statement.index,) and not statement.conditions
        return head.text, Definition(variables, body, (), statement.start) if is_whole else None
    ranged = {text for condition in conditions for text in free_names(condition)}
    is_helper = ranged == set(variables) and len(ranged) == len(variables)
    return head.text, Definition(variables, body, conditions, None) if is_helper else None


class InSetting(Evaluator):
    """Writes definitions out, and takes constants from the setting and the region."""

    def __init__(self, setting: Setting, region: Mapping[str, Expr]) -> None:
        super().__init__()
        self.setting, self.region = setting, region

    def constant(self, text: str) -> Expr:
        if text in self.region:
            return self.region[text]
        if text not in self.setting.constants:
            raise Undecided(f"`{text}` does not occur in the givens")
        return self._in_region(self.setting.terms.constant(text), text)

    def forced(self, sequence: str, position: Expr) -> Expr:
        return self._in_region(self.setting.terms.term(sequence, position), f"{sequence}({position})")

    def _in_region(self, value: Expr, label: str) -> Expr:
        if any(symbol.is_Dummy or symbol.name not in self.region for symbol in value.free_symbols):
            raise Undecided(f"the givens do not determine `{label}`")
        return Evaluator().value(from_sympy(value), self.region) if value.free_symbols else value

    def written_out(self, definition: Definition, args: list[Expr]) -> Expr:
        if len(args) != len(definition.variables):
            raise Undecided(f"`{show(definition.body)}` is used with the wrong number of arguments")
        scope: Scope = dict(zip(definition.variables, args, strict=True))
        if not all(self.holds(condition, scope) for condition in definition.conditions):
            raise Undecided(f"`{show(definition.body)}` is used outside its range")
        return self.value(definition.body, scope)
