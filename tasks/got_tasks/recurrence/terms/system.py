"""The givens, sorted into definitions and the conditions that these must meet."""

import math
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import lru_cache

import sympy

from got_tasks.recurrence.givens import conjuncts
from got_tasks.recurrence.terms.definitions import Definition, overlap
from got_tasks.recurrence.terms.progressions import progression_of
from got_tasks.recurrence.terms.ranges import Law
from got_tasks.recurrence.terms.trees import (
    TOTALS,
    difference,
    free_names,
    has_terms,
    is_call,
    is_term,
    linear_in,
    substitute,
    terms_in,
)
from got_tools.errors import Undecided
from got_tools.notation import Node, call, name, number
from got_tools.symbolic import Expr, from_sympy, to_sympy

_ASSUMPTIONS = {">": "positive", ">=": "nonnegative", "<": "negative", "<=": "nonpositive", "!=": "nonzero"}
_MIRRORED = {">": "<", ">=": "<=", "<": ">", "<=": ">=", "!=": "!="}


class System:
    def __init__(self, statements: tuple[Node, ...]) -> None:
        self.real = not any(_leaves_the_reals(statement) for statement in statements)
        self.facts = [part for statement in statements if statement.op != "for" for part in conjuncts(statement)]
        self.names = frozenset().union(*map(free_names, self.facts))
        self.named: dict[str, Node] = {}  # Names that a fact gives a value.
        self.definitions: dict[str, list[Definition]] = {}
        self.laws: list[Law] = []  # Those that define nothing.
        self.steps: dict[str, tuple[Expr, bool]] = {}  # Common differences and ratios, and which are ratios.
        self._recursive: dict[str, bool] = {}
        self.unknowns: dict[tuple[str, tuple[Expr, ...]], Expr] = {}  # The terms met that no definition gives.
        self._symbols: dict[str, Expr] = {}
        self._name_constants()
        self.constants = self._plain_constants()
        whole = [Law.of(statement, self.constants) for statement in statements if statement.op == "for"]
        self._all = [law.saying(part) for law in whole for part in conjuncts(law.statement)]
        self.names = self.names.union(*(free_names(law.statement) - set(law.variables) for law in whole))
        self._totals = {law.statement.args[0].text: law for law in map(_oriented, self._all) if _is_total(law)}
        for law in sorted(map(_oriented, self._all), key=_precedence):
            if not (self.real and law.statement.op == "in" and law.statement.args[1] == name("reals")):
                self._place(self._with_step(law))

    def with_formula(self, law: Law) -> "System":
        """With an established general term, `a(n) = formula for n >= start`, in place of the rules that led to it."""
        head, formula = law.statement.args
        general = Definition.of(law, head, formula)
        if general is None:
            raise Undecided(f"`{law}` is not a general term")
        start, early = number(int(general.span()[0])), []
        for old in self.definitions.get(head.text, []):
            if old.span()[0] < general.span()[0]:
                early.append(replace(old, law=old.law.where(Node("<", (old.head.args[0], start)))))
        changed = copy(self)
        changed._recursive = {}
        changed.definitions = {**self.definitions, head.text: [general, *early]}
        return changed

    def reachable(self, node: Node) -> set[str]:
        """The sequences that working out the node may need."""
        found: set[str] = set()
        waiting = [node]
        while waiting:
            fresh = {term.text for term in terms_in(waiting.pop())} - found
            found |= fresh
            waiting += [part for text in fresh for each in self.definitions.get(text, []) for part in each.needs]
        return found

    def is_recursive(self, sequence: str) -> bool:
        """A running sum does not count, even if the sequence that it sums is defined by it."""
        if sequence not in self._recursive:
            lasting = (each for each in self.definitions.get(sequence, []) if each.span()[1] == math.inf)
            needs_itself = any(sequence in self.reachable(part) for each in lasting for part in each.needs)
            self._recursive[sequence] = needs_itself and not self.is_total(sequence)
        return self._recursive[sequence]

    def is_total(self, sequence: str) -> bool:
        return [each.law for each in self.definitions.get(sequence, [])] == [self._totals.get(sequence)]

    def _name_constants(self) -> None:
        for fact in self.facts:
            for left, right in (fact.args, fact.args[::-1]) if fact.op == "=" else ():
                is_new = left.op == "name" and free_names(left) and left.text not in self.named
                if is_new and not has_terms(right) and free_names(right) <= set(self.named):
                    self.named[left.text] = right

    def _plain_constants(self) -> dict[str, Expr]:
        values: dict[str, Expr] = {}
        for text, node in self.named.items():
            values[text] = to_sympy(node, values)
        return {text: value for text, value in values.items() if value.is_Rational}

    def _place(self, law: Law) -> None:
        candidates = [parts for head in self._heads(law) if (parts := self._definitions(law, head))]
        for parts in candidates:
            older = self.definitions.get(parts[0].head.text, [])
            if all(overlap(part, older) == -math.inf for part in parts):
                self.definitions[parts[0].head.text] = [*older, *parts]
                return
        for first, *others in candidates[:1]:
            older = self.definitions[first.head.text]
            last, (variable, slope, offset) = overlap(first, older), first.slots[0]
            if not others and variable and last < first.span()[1]:
                edge = (name(variable), from_sympy((int(last) - offset) / slope))
                older.append(Definition(law.where(Node(">", edge)), first.head, first.slots, first.formula))
                law = law.where(Node("<=", edge))
        self.laws.append(law)
        if len(law.variables) == 2 and law.statement.op == "=":
            self._place_special_case(law)

    def _place_special_case(self, law: Law) -> None:
        """A law such as a(m + n) = a(m) + a(n) defines the terms already with m at its first positive value."""
        variable, other = law.variables
        if law.bounds(variable)[0] > -math.inf and law.is_whole(variable):
            values = {variable: number(max(int(law.bounds(variable)[0]), 1))}
            conditions = tuple(substitute(part, values) for part in law.conditions)
            self._place(Law(substitute(law.statement, values), (other,), conditions, law.constants))

    def occurrences(self, node: Node) -> Iterator[Node]:
        """The terms in a node, with a running sum or product counted as its last term too."""
        if is_call(node, *TOTALS) and len(node.args) == 4:
            body, variable, _, high = node.args
            yield from self.occurrences(substitute(body, {variable.text: high}))
            return
        if is_term(node):
            yield node
            if (total := self._totals.get(node.text)) and len(node.args) == 1:
                yield from terms_in(self._last_summand(total, node.args[0]))
        for arg in node.args:
            yield from self.occurrences(arg)

    @staticmethod
    def _last_summand(total: Law, index: Node) -> Node:
        head, running = total.statement.args
        body, variable, _, high = running.args
        return substitute(substitute(body, {variable.text: high}), {head.args[0].text: index})

    def _heads(self, law: Law) -> list[Node]:
        """The terms that an equation might define: each sequence's furthest, and the one alone on the left first."""
        if law.statement.op != "=":
            return []
        variable, left = law.variables[0], law.statement.args[0]
        low, high = law.bounds(variable)
        direction = -1 if low == -math.inf and high < math.inf else 1
        furthest: dict[str, tuple[tuple[Expr, Expr], Node]] = {}
        for term in self.occurrences(law.statement):
            if term.args and (line := law.line(term.args[0], variable)) and line[0]:
                reach = (line[0], direction * line[1])
                if term.text not in furthest or reach > furthest[term.text][0]:
                    furthest[term.text] = (reach, term)
        heads = [term for _, term in sorted(furthest.values(), key=lambda pair: pair[0], reverse=True)]
        piecewise = any(is_call(node, "cases") for node in law.statement.walk())
        if is_term(left) and (left in heads or piecewise or len(left.args) > 1):
            return [left, *(head for head in heads if head.text != left.text)]
        return heads

    def _definitions(self, law: Law, head: Node) -> list[Definition]:
        forward = self._definition(law, head)
        if forward is None:
            return []
        variable, slope, offset = forward.slots[0]
        if not (variable and forward.steps_back and forward.span() == (-math.inf, math.inf)):
            return [forward]
        # A rule that runs both ways is read forwards above the first term mentioned, and backwards below it.
        own = [term for term in terms_in(law.statement) if term.text == head.text and forward.shift(term) is not None]
        lowest = min(own, key=forward.shift)
        edge = (name(variable), from_sympy((self._anchor(head.text, law) - offset - forward.shift(lowest)) / slope))
        parts = (
            self._definition(law.where(Node(">=", edge)), head),
            self._definition(law.where(Node("<", edge)), lowest),
        )
        return [parts[0], parts[1]] if parts[0] and parts[1] and lowest != head else []

    def _definition(self, law: Law, head: Node) -> Definition | None:
        left, right = law.statement.args
        same = [term for term in self.occurrences(right) if term.text == head.text]
        if left == head and not any(_same_arguments(law, term, head) for term in same):
            return Definition.of(law, head, right)
        implicit = Definition.of(law, head, None)
        others = self.occurrences(law.statement.replace({head: number(0)}))
        if implicit is None or any(
            (shift := implicit.shift(term)) is None or shift == 0 for term in others if free_names(term)
        ):
            return implicit  # The head may be hidden in a running sum, or in another sequence's rule.
        line = linear_in(difference(law.statement), head)
        slope = line and law.static(line[0])
        if line and slope and slope.is_Rational:
            return replace(implicit, formula=Node("div", (line[1], from_sympy(-slope))))
        return replace(implicit, line=line)

    def _anchor(self, sequence: str, law: Law) -> Expr:
        mentioned = (term.args[0] for fact in self.facts for term in terms_in(fact) if term.text == sequence)
        return min(
            (index for index in map(law.static, mentioned) if index is not None and index.is_Rational), default=0
        )

    def _with_step(self, law: Law) -> Law:
        """An arithmetic or geometric sequence, as a(n + 1) = a(n) + d or a(n + 1) = r*a(n) with an unknown d or r."""
        found = progression_of(law)
        if found is None or found.sequence in self.steps:
            return law
        known = self._assumptions(found.sequence, found.first, found.last).keys()
        step = name(f"step of {found.sequence}")
        if not found.is_geometric:
            assumptions = self._domain({"integer": True} if "integer" in known else {})
        elif known & {"positive", "negative"}:
            assumptions = {"positive": True}
            self.facts.append(Node(">", (step, number(0))))
        elif "nonzero" in known:
            assumptions = self._domain({"nonzero": True})
            self.facts.append(Node("!=", (step, number(0))))
        else:
            return law
        taken = self.names | {symbol.name for symbol, _ in self.steps.values()}
        letter = next((text for text in ("rqsuvw" if found.is_geometric else "dehuvw") if text not in taken), step.text)
        self._symbols[step.text] = sympy.Dummy(letter, **assumptions)
        self.steps[found.sequence] = (self._symbols[step.text], found.is_geometric)
        return found.law(step, law.constants)

    def _assumptions(self, sequence: str, first: float, last: float) -> dict[str, bool]:
        """What laws such as `a(n) > 0 for n >= 1` say of every term from `first` to `last`."""
        found: dict[str, bool] = {}
        for law in self._all:
            variable = law.variables[0]
            subject, (low, high) = call(sequence, name(variable)), law.bounds(variable)
            if law.is_interval and low <= first and last <= high:
                found |= _assumed(law.statement, subject)
        return found

    def is_nonzero(self, sequence: str | Node, args: tuple[Expr, ...]) -> bool:
        """Whether a constraint says so of this term."""
        if not (isinstance(sequence, str) and len(args) == 1 and args[0].is_Integer):
            return False
        return bool(
            self._assumptions(sequence, int(args[0]), int(args[0])).keys() & {"positive", "negative", "nonzero"}
        )

    def _domain(self, assumptions: dict[str, bool]) -> dict[str, bool]:
        if self.real:
            return {"real": True, **assumptions}
        return {("zero" if word == "nonzero" else word): word != "nonzero" for word in assumptions} | {"finite": True}

    def symbol(self, text: str) -> Expr:
        """The symbol of a name that has no value."""
        if text not in self._symbols:
            assumptions = {word: True for fact in self.facts for word in _assumed(fact, name(text))}
            self._symbols[text] = _consistent(sympy.Symbol, text, self._domain(assumptions))
        return self._symbols[text]

    def unknown(self, sequence: str, args: tuple[Expr, ...]) -> Expr:
        """The symbol of a term that no definition reaches."""
        if (sequence, args) not in self.unknowns:
            if not all(arg.is_Rational for arg in args):
                raise Undecided(f"no rule is known to give that value of {sequence}")
            whole = len(args) == 1 and args[0].is_Integer
            assumptions = self._assumptions(sequence, int(args[0]), int(args[0])) if whole else {}
            label = f"{sequence}({', '.join(map(str, args))})"
            self.unknowns[sequence, args] = _consistent(sympy.Dummy, label, self._domain(assumptions))
        return self.unknowns[sequence, args]


def _consistent(kind: type, text: str, assumptions: dict[str, bool]) -> Expr:
    """Clashing constraints are left to be found as the contradiction that they are."""
    try:
        return kind(text, **assumptions)
    except ValueError:
        return kind(text, real=True)


def _assumed(statement: Node, subject: Node) -> dict[str, bool]:
    if statement == Node("in", (subject, name("integers"))):
        return {"integer": True}
    if statement.op not in _MIRRORED or subject not in statement.args:
        return {}
    op, other = (
        (statement.op, statement.args[1])
        if statement.args[0] == subject
        else (_MIRRORED[statement.op], statement.args[0])
    )
    if other == number(0):
        return {_ASSUMPTIONS[op]: True}
    return {"positive": True} if other.op == "number" and op in (">", ">=") else {}


def _leaves_the_reals(statement: Node) -> bool:
    return any(node in (name("I"), name("complexes")) for node in statement.walk())


def _oriented(law: Law) -> Law:
    left, right = law.statement.args if law.statement.op == "=" else (None, None)
    return law.saying(Node("=", (right, left))) if left and right and is_term(right) and not is_term(left) else law


def _is_total(law: Law) -> bool:
    """Whether it reads S(n) = sum(..., k, 1, n)."""
    if law.statement.op != "=":
        return False
    head, total = law.statement.args
    is_running = is_call(total, *TOTALS) and len(total.args) == 4 and has_terms(total)
    is_plain = is_term(head) and head.args == (name(law.variables[0]),)
    return is_running and is_plain and all(term.text != head.text for term in terms_in(total))


def _precedence(law: Law) -> tuple[bool, int, int]:
    """Running sums define their own name. Of the rest, rules about fewer sequences have less choice."""
    return not _is_total(law), len(law.variables) > 1, len({term.text for term in terms_in(law.statement)})


def _same_arguments(law: Law, first: Node, second: Node) -> bool:
    if len(first.args) != len(second.args):
        return False
    gaps = (law.static(difference(Node("=", pair))) for pair in zip(first.args, second.args, strict=True))
    return all(gap is not None and sympy.expand(gap) == 0 for gap in gaps)


@lru_cache(maxsize=32)
def system_of(statements: tuple[Node, ...]) -> System:
    return System(statements)
