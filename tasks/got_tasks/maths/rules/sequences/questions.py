"""Questions about a sequence's values: far terms, long sums, and the indices at which something holds."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from got_tasks.maths.kernel.claims import FINDINGS, UNDEFINED
from got_tasks.maths.kernel.goals import Goal, goal_of
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.evaluate import Evaluate
from got_tasks.maths.kernel.moves.recurrences import GeneralTerms, Nothing
from got_tasks.maths.kernel.moves.rewrite import Chain, Restate
from got_tasks.maths.kernel.syntax import FALSE, TRUE, conjunction, functions_in, has_values, index_of, relation
from got_tasks.maths.kernel.theorems.sequences import index_range
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.sequences.induction import is_plain, moduli_in
from got_tasks.maths.rules.sequences.recurrence import (
    first_index,
    first_terms,
    least_of,
    reach,
    recurrence_of,
    rules_of,
    running_index,
    sequences_of,
    terms_in,
)
from got_tasks.maths.rules.sums.frame import ENDLESS, INTEGERS, for_every, from_start, value_in
from got_tasks.maths.rules.sums.series import free_parts, with_powers_at
from got_tasks.maths.theories.polynomials import unknowns
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, conjuncts, integer_value, is_call, is_term, name, number
from got_tools.notation.binders import free_names, fresh, substitute
from got_tools.notation.tree import is_total

_NEAR = 30  # Terms up to here are simply worked out.
_LONGEST_CYCLE = 7000
_SCANNED = 160


def needed_sequences(goal: Goal, node: Node) -> list[str]:
    reached = functions_in(node).union(*map(functions_in, goal.defining(node)))
    return [function for function in sequences_of(goal) if function in reached]


def _cycle(goal: Goal, part: Node, modulus: int | None) -> tuple[int, int] | None:
    """Where the terms, or their remainders, first come back to an earlier state, and after how many steps."""
    terms = [term for term in terms_in(part) if len(term.args) > 1][:1]
    terms = terms or [call(function, number(0)) for function in needed_sequences(goal, part)]
    start, width = max(first_index(goal, term.text) for term in terms), reach(goal)
    clauses = [clause for term in terms for clause in goal.clauses.get(term.text, [])]
    lows = [int(c.indices[0].offset) + (least_of(c.indices[0].name or "", c.conditions) or 0) for c in clauses]
    start = max([start, *(low - width for low in lows)])
    bare = [c.value.replace(dict.fromkeys(terms_in(c.value), number(0))) for c in clauses]
    stride = math.lcm(*moduli_in([*rules_of(goal), part], ""), modulus if modulus and any(map(free_names, bare)) else 1)
    seen: dict[object, int] = {}
    states: list[object] = []
    for count, values in enumerate(zip(*(first_terms(goal, t, start, _LONGEST_CYCLE) for t in terms), strict=False)):
        is_whole = all(type(value) is int for value in values)
        is_small = is_whole and (modulus or max(map(abs, values)) < 10**6)
        if (modulus and not is_whole) or (count > 60 and not is_small):
            return None
        states.append(tuple(value % modulus for value in values) if modulus else values)
        if count + 1 >= width and (earlier := seen.setdefault((count % stride, *states[-width:]), count)) < count:
            return start + earlier + 1 - width, count - earlier
    return None


def _is_long(goal: Goal, part: Node) -> bool:
    term = part.args[0] if is_call(part, "mod") else part
    term = term.args[0] if is_call(term, "abs") and term is not part else term
    end = term.args[0] if is_term(term) else part.args[3] if is_total(part) else None
    if end is None:
        return is_call(part, "count") and part.args[0].op == "where"
    if end == ENDLESS or goal.needs(end) or (functions_in(end) and is_term(term)):
        return False
    return type(far := value_in(goal, end)) is int and far > _NEAR


def _periods(goal: Goal, part: Node) -> Iterator[Offer]:
    divisors = [integer_value(p.args[p.text == "mod"]) for p in part.walk() if is_call(p, "mod", "divides")]
    for modulus in [None, *[math.lcm(*filter(None, divisors))] * any(divisors)] if needed_sequences(goal, part) else ():
        if cycle := _cycle(goal, part, modulus):
            args = (part, *map(number, cycle), *([number(modulus)] if modulus else []))
            with suppress(CalculatorError):
                if FALSE not in By("period", args).instance(goal).hypotheses[0].walk():  # type: ignore[union-attr]
                    yield Offer("Repeating remainders" if modulus else "Periodicity", By("period", args))


@rule(43, "find", seconds=1.5)
def a_period(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if sequences_of(goal) and not has_values(goal.question):
        for part in free_parts(goal.question):
            if functions_in(part) and not free_names(part) and _is_long(goal, part):
                for offer in _periods(goal, part):
                    with suppress(CalculatorError):
                        if offer.move.premises(goal).parts != [goal]:
                            yield offer


@rule(44, "find", seconds=1)
def a_remainder_that_never_comes(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for part in free_parts(goal.question) if sequences_of(goal) and not goal.names else ():
        if part.op == "where" and any(is_call(each, "mod", "divides") for each in part.walk()):
            for offer in _periods(goal, part):
                if all(map(is_plain, offer.move.premises(goal).sides)):
                    yield offer


@rule(48, "find", seconds=0.2)
def term_by_term(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if not goal.names and needed_sequences(goal, goal.question):
        is_stepped = any(is_call(part, "floor", "ceil", "mod") for given in rules_of(goal) for part in given.walk())
        yield Offer("Working out the terms", Evaluate(), seconds=4 if is_stepped else 0.4)


@rule(90, "find", seconds=1.5)
def no_limit(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if (is_call(goal.question, "limit") and needed_sequences(goal, goal.question)) and (
        (cycle := _cycle(goal, goal.question, None)) and cycle[1] > 1
    ):
        yield Offer("No limit", Nothing(()), UNDEFINED)


@rule(42, "show", seconds=1.5)
def a_statement_that_repeats(goal: Goal, solve: Solve) -> Iterator[Offer]:
    question = goal.question
    if not sequences_of(goal):
        return
    if question.op == "not" and is_call(question.args[0], "defined") and is_call(question.args[0].args[0], "limit"):
        yield from _periods(goal, question.args[0].args[0])
    elif solve.is_at_root:
        yield from one_period_of_indices(goal, solve)


@rule(144, "show", seconds=0.5)
def one_period_of_indices(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if sequences_of(goal) and (running := running_index(goal)) and goal.names == running[:1]:
        ranges = [given for given in goal.givens if running[0] in free_names(given)]
        yield from _periods(goal, Node("for", (goal.question, conjunction(ranges))))


@rule(136, "show", seconds=0.5)
def the_part_that_repeats(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Without a power that every term shares, and the comparisons that the first few indices get past."""
    if solve.is_at_root or not (running := running_index(goal)) or goal.names != running[:1]:
        return
    (index, start), question = running, goal.question
    tests = [part for part in free_parts(question) if part.op == ">=" and index_of(part.args[0])]
    late = least_of(index, tests) or start
    has_cycle = needed_sequences(goal, question) and _cycle(goal, question, None)
    if has_cycle or any(is_call(part, "mod") for node in (question, *rules_of(goal)) for part in node.walk()):
        known = {test: TRUE for test in tests if world_of(goal).truth(test).yes is True}
        lasts = {part: part.args[-1] for part in question.walk() if is_call(part, "cases")}
        known |= {part: last.args[0] for part, last in lasts.items() if last.op == "if" and last.args[1] in known}
        steady = with_powers_at(question.replace(known), index, 0)
        cases = tuple(relation(name(index), op, number(late)) for op in ("<", ">="))
        if late > start and cases[0] not in goal.givens:
            yield Offer("The first few apart", Cases(cases))
        elif steady != question:
            yield Offer("The part that repeats", Restate((question,), (steady,)))


@rule(41, "show")
def the_statement_itself(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """A statement that is given for every index holds at this one."""
    for given in goal.givens:
        if given.op == "for" and given.args[0] == goal.question and (running := running_index(goal)):
            yield Offer("At this index", By("instance", (given, name(running[0]))))


@rule(94, "find", seconds=5)
def the_general_term_first(goal: Goal, solve: Solve) -> Iterator[Offer]:
    asked = goal.question.args if goal.question.op == "tuple" else (goal.question,)
    is_general = all(is_term(t) and t.args[0].text in goal.parameters for t in asked)
    is_general = is_general and all(t.text in (*sequences_of(goal), *_running_totals(goal, t)) for t in asked)
    if not is_general and not (goal.parameters and _is_worked_out(goal)):
        yield from from_general_terms(goal, solve)


def _is_worked_out(goal: Goal) -> bool:
    with suppress(CalculatorError):
        return all(part.head not in sequences_of(goal) for part in unknowns(world_of(goal).value(goal.question)[0]))
    return False


@rule(47, "find")
def a_running_total(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if is_term(goal.question) and goal.parameters and goal.question.text in _running_totals(goal, goal.question):
        [clause] = goal.clauses[goal.question.text]
        total = substitute(clause.value, {clause.indices[0].name or "": goal.question.args[0]})
        yield Offer("The definition", Chain((goal.question, total)))


def _running_totals(goal: Goal, node: Node) -> list[str]:
    """Sums of terms that have a formula."""
    single = [each[0] for f, each in goal.clauses.items() if len(each) == 1 and f in functions_in(node)]
    return [c.function for c in single if is_total(c.value) and not sequences_of(goal)]


@rule(230, "show", seconds=5)
def a_statement_from_the_general_term(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if solve.is_at_root:
        yield from from_general_terms(goal, solve)


def from_general_terms(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if not rules_of(goal) or has_values(goal.question):
        return
    functions = needed_sequences(goal, goal.question) or _running_totals(goal, goal.question)
    index, formulas = fresh(goal.names, "nmk"), []
    for function in functions:
        example = next(t for node in (goal.question, *goal.givens) for t in terms_in(node) if t.text == function)
        start = first_index(goal, function)
        if len(example.args) > 1:
            return
        term = call(function, name(index))
        proof = solve(goal_of([*goal.givens, *from_start(index, start)], "find", term, [*goal.names, index]))
        if not proof or proof.claim in FINDINGS:
            return
        formulas.append(for_every(relation(term, "=", proof.claim), index, start))
    if formulas:
        yield Offer("From the general term", GeneralTerms(tuple(formulas)))


@rule(95, "find", seconds=4)
def where_it_stops(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """A set of indices with no upper bound: after its last member, the condition fails for good."""
    for part in free_parts(goal.question) if rules_of(goal) and not goal.names else ():
        if part.op != "where" or part.args[0].args[1:] != (INTEGERS,) or not functions_in(part):
            continue
        n, conditions = part.args[0].args[0], [c for arg in part.args[1:] for c in conjuncts(arg)]
        low = least_of(n.text, conditions)
        is_bounded = any(c.args[:1] == (n,) and c.op in ("<", "<=") and not free_names(c.args[1]) for c in conditions)
        if low is None or is_bounded:
            continue
        counts = [len(list(first_terms(goal, call(f, n), low, _SCANNED))) for f in needed_sequences(goal, part)]
        indices = range(low, low + min(counts, default=_SCANNED))
        holds = [world_of(goal).truth(substitute(conjunction(conditions), {n.text: number(i)})).yes for i in indices]
        members = [index for index, each in zip(indices, holds, strict=True) if each is True]
        if not members:
            yield from _periods(goal, part)
        if holds and holds[-1] is False:
            for last in dict.fromkeys(max(members, default=low - 1) + extra for extra in (0, 8)):
                yield Offer("No more after these", By("no-more", (part, number(last))), seconds=1.5)
        elif members and call("count", part) in goal.question.walk():
            first = max(chain([low], (index + 1 for index in indices if index not in members)))
            yield Offer("All from some index on", By("endless", (part, number(first))), seconds=1.5)


@rule(49, "find", seconds=1)
def where_it_crosses(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """The first term beyond a bound, where the exact terms grow too long."""
    for part in free_parts(goal.question) if not goal.names else ():
        for function in needed_sequences(goal, part) if is_call(part, "least") else ():
            if (recurrence := recurrence_of(goal, function, "k")) and len(recurrence.values(24)) < 24:
                move = By("crossing", (part, recurrence.with_terms([name("x")])))
                yield Offer("An estimate, term by term", move, seconds=3)


@rule(200, "find", seconds=1)
def an_unbeaten_term(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """The best of the first terms, if no later one beats it."""
    if is_call(goal.question, "least") and not goal.names:
        k, best, _, test = index_range(goal, goal.question.args[0])
        if test.op == "=" and is_call(test.args[0], "count"):
            n, start, _, beats = index_range(goal, test.args[0].args[0])
            for index in range(start, start + _SCANNED):
                if world_of(goal).truth(substitute(beats, {n.text: number(index), k.text: number(best)})).yes is True:
                    best = index
            yield Offer("A term that none beats", By("unbeaten", (goal.question, number(best))), seconds=3)
