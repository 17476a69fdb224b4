"""The givens, sorted into definitions and the conditions that these must meet."""

import math
from copy import copy
from dataclasses import replace
from functools import lru_cache

import sympy

from got_tasks.recurrence.terms.definitions import Definition, overlap
from got_tasks.recurrence.terms.heads import Heads
from got_tasks.recurrence.terms.progressions import progression_of
from got_tasks.recurrence.terms.ranges import Law
from got_tasks.recurrence.terms.trees import free_names, has_terms, substitute, terms_in
from got_tools.errors import Undecided
from got_tools.notation import ORDERINGS, Node, call, conjuncts, is_term, is_total, name, number
from got_tools.symbolic import Expr, from_sympy, to_sympy

_ASSUMPTIONS = {">": "positive", ">=": "nonnegative", "<": "negative", "<=": "nonpositive", "!=": "nonzero"}
_MIRRORED = {">": "<", ">=": "<=", "<": ">", "<=": ">=", "!=": "!="}


class System:
    def __init__(self, statements: tuple[Node, ...]) -> None:
        self._statements = statements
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

    def over_complexes(self) -> "System | None":
        """The same givens for complex terms, if they are real only because nothing says otherwise."""
        parts = (node for given in (*self.facts, *(law.statement for law in self._all)) for node in given.walk())
        if not self.real or any(node.op in ("in", *ORDERINGS) for node in parts):
            return None
        return system_of((*self._statements, Node("in", (number(0), name("complexes")))))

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
        """As a definition of terms that have none yet. What is left of it, or all of it, is a condition."""
        candidates = Heads(self.facts, self._totals, real=self.real).readings(law)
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
                older.append(replace(first, law=law.where(Node(">", edge))))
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
    left, right = statement.args
    op, other = (statement.op, right) if left == subject else (_MIRRORED[statement.op], left)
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
    is_running = is_total(total) and has_terms(total)
    is_plain = is_term(head) and head.args == (name(law.variables[0]),)
    return is_running and is_plain and all(term.text != head.text for term in terms_in(total))


def _precedence(law: Law) -> tuple[bool, int, int]:
    """Running sums define their own name. Of the rest, rules about fewer sequences have less choice."""
    return not _is_total(law), len(law.variables) > 1, len({term.text for term in terms_in(law.statement)})


@lru_cache(maxsize=32)
def system_of(statements: tuple[Node, ...]) -> System:
    return System(statements)
