"""Compare a claim with what is asked, at each solution of the givens that can be found."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial

from flint import acb, arb, ctx

from got_tasks.maths.spot.arithmetic import EXACT, Undefined, Unsure, Value, add, compare, require
from got_tasks.maths.spot.evaluator import OutOfSteps, Run, Scope
from got_tasks.maths.spot.problem import Problem, names, split, term_name
from got_tasks.maths.spot.search import SMALL, solve
from got_tasks.maths.spot.sets import Space, has, is_exact, is_set, listed, members, same, set_of
from got_tools.errors import LimitError, NotationError
from got_tools.notation import RELATIONS, Node, integer_value, is_call, is_term, name, parse, parse_all, show

_REFUSALS = ("impossible", "undefined", "ambiguous")
_STEPS = 20_000
_BITS = 192
_BESIDE = (0, Fraction(1, 100), Fraction(-1, 100), Fraction(1, 10**9), Fraction(-1, 10**9), 1, -1)


def veto(goal: str, claim: str) -> str | None:
    """Why the claim is certainly wrong, or None, which does not make it right."""
    with suppress(NotationError, LimitError, Unsure, Undefined, OutOfSteps, RecursionError), ctx.workprec(_BITS):
        statements = parse_all(goal)
        questions = [node for node in statements if node.op == "command"]
        require(len(questions) == 1)
        functions = {part.text for node in statements for part in node.walk() if is_term(part)}
        answer = name(claim) if claim in _REFUSALS else parse(claim, functions)
        return _Check([node for node in statements if node.op != "command"], questions[0], answer).reason()
    return None


class _Check:
    def __init__(self, givens: list[Node], question: Node, claim: Node) -> None:
        everything = Node("tuple", (*givens, question, claim))
        self.problem = problem = Problem(givens)
        run = Run(problem, solve, _STEPS, is_complex=not names(everything).isdisjoint({"I", "complexes"}))
        self.top = Scope(run)
        run.unknowns = problem.unknowns()
        terms = self._unknown_terms(everything)
        self.verb, self.asked, self.claim = question.text, question.args[0].replace(terms), claim.replace(terms)
        declared = run.unknowns | {term.text for term in terms.values()}
        problem.conditions = [part for c in problem.conditions for part in split(c.replace(terms), declared)]
        run.unknowns = problem.unknowns()
        require(not any(is_call(part, "values") for given in givens for part in given.walk()))
        # With parameters, it is not plain whether `values` ranges over them too.
        self.ranges = any(is_call(part, "values") for part in self.asked.walk())
        require(not self.ranges or (len(question.args) == 1 and run.unknowns.isdisjoint(names(self.claim))))
        if self.verb == "find" and self.claim.text not in _REFUSALS:
            self._presume_solvable()

    def _unknown_terms(self, everything: Node) -> dict[Node, Node]:
        """Names for the terms such as a(1) that no rule covers."""
        terms = {}
        for term in filter(is_term, everything.walk()):
            arguments = tuple(map(integer_value, term.args))
            with suppress(Unsure):
                if None not in arguments and term not in terms and not self.top.covering(term.text, arguments):
                    terms[term] = name(term_name(term.text, arguments))
                    self.problem.uses.setdefault(term.text, set()).add(terms[term].text)
        return terms

    def _presume_solvable(self) -> None:
        """The claim says that the givens can be met. So doubt about those that involve no choice does not matter."""
        problem, unknowns = self.problem, self.top.run.unknowns
        fixed: set[str] = set()
        for _ in range(min(len(unknowns), 20)):
            for c in problem.conditions:
                if c.op == "=" and c.args[0].op == "name" and problem.needs(c.args[1]) & unknowns <= fixed:
                    fixed.add(c.args[0].text)
        chosen = [problem.needs(c) for c in problem.conditions if problem.needs(c) & unknowns - fixed]
        tied = {word for needed in chosen for word in needed if word.endswith("()") or word in unknowns - fixed}
        problem.conditions = [
            c for c in problem.conditions if c.op not in ("doubt", "for") or not tied.isdisjoint(problem.needs(c))
        ]

    def _solutions(self) -> Iterator[Scope]:
        return solve(self.problem.conditions, self.top.run.unknowns, self.top)

    def reason(self) -> str | None:
        if self.claim.text in _REFUSALS:
            return self._against_refusal()
        solvable = False
        for scope in [self.top] if self.ranges else self._solutions():
            solvable = True
            with suppress(Unsure):
                if reason := self._against_answer(scope):
                    return _where(scope, reason)
        return None if solvable or self.verb != "find" else "No values meet the givens."

    def _against_refusal(self) -> str | None:
        if self.verb == "show":
            outcomes = [scope.meets(self.asked) for scope in self._solutions()]
            return "The statement holds in every case." if outcomes and all(outcomes) else None
        # A recurrence may break down beyond the terms that were seen.
        require(not self.ranges and not any(f"{f}()" in used for f, used in self.problem.uses.items()))
        found = []
        for scope in self._solutions():
            found.append(scope.value(self.asked))
            require(not is_set(found[-1]))
            if self.claim.text == "impossible":
                return _where(scope, f"the givens are met, and {show(self.asked)} is {_written(found[0])}")
        if found and all(same(found[0], x) for x in found[1:]):
            return f"In every solution, {show(self.asked)} is {_written(found[0])}."
        return None

    def _against_answer(self, scope: Scope) -> str | None:
        asked = self.asked
        if self.claim in (name("True"), name("False")):
            with suppress(Undefined):
                if scope.holds(asked) != (self.claim.text == "True"):
                    return f"{show(asked)} is not {self.claim.text.lower()}"
            return None
        require(self.verb != "show")
        try:
            claimed = scope.value(self.claim)
        except Undefined:
            is_wrong = not names(self.claim).isdisjoint(scope.known) and scope.is_defined(asked)
            return f"{show(asked)} is defined, but the answer is not" if is_wrong else None
        try:
            if is_call(asked, "least", "greatest", "the", "count") and len(asked.args) == 1:
                space = scope.value(asked.args[0])
                if type(space) is Space and space.size is None:
                    case = asked.text, space, claimed
                    return _either(space, partial(_probe_extreme, *case), partial(_run_through_summary, *case))
            actual = scope.value(asked)
        except Undefined:
            return f"{show(asked)} is undefined" if self.verb == "find" else None
        if is_set(actual) and is_set(claimed):
            probe = partial(_probe_set, actual, claimed, self._probes(scope))
            return _either(actual, probe, partial(_run_through_set, actual, claimed))
        if same(actual, claimed):
            return None
        return f"{show(asked)} is {_written(actual)}, but the answer gives {_written(claimed)}"

    def _probes(self, scope: Scope) -> Iterator[Value]:
        """Points at and beside the ends of the claim's intervals, and small values."""
        for side in (side for part in self.claim.walk() if part.op in RELATIONS for side in part.args):
            with suppress(Unsure, Undefined):
                end = scope.value(side)
                yield from (add(end, step) for step in _BESIDE)
        yield from SMALL


def _either(space: Value, probe: Callable[[], str | None], run_through: Callable[[], str | None]) -> str | None:
    """Either may use up the steps, so the quicker goes first."""
    if type(space) is Space and space.is_quick:
        return probe() or run_through()
    with suppress(Unsure):
        if reason := run_through():
            return reason
    return probe()


def _probe_set(actual: Value, claimed: Value, probes: Iterator[Value]) -> str | None:
    if extra := _outside(_some_members(claimed), actual):
        return f"the answer wrongly includes {extra}"
    for x in probes:
        with suppress(Unsure, Undefined):
            if (belongs := has(actual, x)) != has(claimed, x):
                return f"the answer {'leaves out' if belongs else 'wrongly includes'} {_written(x)}"
    return None


def _run_through_set(actual: Value, claimed: Value) -> str | None:
    found = []
    for x in members(actual):
        found.append(x)
        if missing := _outside([x], claimed):
            return f"the answer leaves out {missing}"
    extra = _outside(_some_members(claimed), set_of(found))
    return f"the answer wrongly includes {extra}" if extra else None


def _outside(values: Iterable[Value], space: Value) -> str | None:
    for x in values:
        with suppress(Unsure, Undefined):
            if not has(space, x):
                return _written(x)
    return None


def _some_members(space: Value) -> Iterator[Value]:
    with suppress(Unsure, Undefined):
        yield from members(space)


def _beats(function: str, x: Value, claimed: Value) -> bool:
    """Whether this member alone refutes a least, a greatest or an only member."""
    with suppress(Unsure):
        if function == "the":
            return not same(x, claimed)
        return function != "count" and compare(x, claimed) == (-1 if function == "least" else 1)
    return False


def _probe_extreme(function: str, space: Space, claimed: Value) -> str | None:
    for step in _BESIDE:
        with suppress(Unsure):
            if _beats(function, x := add(claimed, step), claimed) and space.has(x):
                return f"the set also holds {_written(x)}"
    is_absent = function != "count" and _outside([claimed], space)
    return f"{_written(claimed)} is not in the set" if is_absent else None


def _run_through_summary(function: str, space: Space, claimed: Value) -> str | None:
    found, distinct = [], set()
    for x in members(space):
        found.append(x)
        if _beats(function, x, claimed):
            return f"the set holds {_written(x)}, but the answer is {_written(claimed)}"
        if function == "count" and is_exact(x):
            distinct.add(x)
            if compare(len(distinct), claimed) > 0:
                return f"the set has at least {len(distinct)} members"
    if function != "count":
        return None if has(set_of(found), claimed) else f"{_written(claimed)} is not in the set"
    size = len(listed(set_of(found)))
    return None if same(size, claimed) else f"the set has {size} members"


def _where(scope: Scope, reason: str) -> str:
    values = ", ".join(f"{word} = {_written(x)}" for word, x in scope.known.items() if "[" not in word)
    return f"With {values}: {reason}." if values else f"On evaluation, {reason}."


def _written(x: Value) -> str:
    if type(x) in (tuple, frozenset):
        inside = ", ".join(map(_written, x))
        return f"({inside})" if type(x) is tuple else f"{{{inside}}}"
    if type(x) in (arb, acb):
        return f"about {x.str(15, radius=False)}".replace("j", "*I")
    return str(x).replace("inf", "oo") if type(x) in (*EXACT, float) else "a set"
