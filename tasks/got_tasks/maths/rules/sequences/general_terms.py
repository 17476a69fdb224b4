"""`find a(n)`: a formula is found by any means, and induction proves it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from got_tasks.maths.kernel.claims import UNDEFINED
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.induct import Induct
from got_tasks.maths.kernel.moves.recurrences import NewSequence, Nothing
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import functions_in, index_of, plus, relation, with_index
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.general.examples import small_solutions
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.sequences import linear, substitutions
from got_tasks.maths.rules.sequences.guessing import guesses, periodic
from got_tasks.maths.rules.sequences.implicit import first_solutions, named_values, terms_from
from got_tasks.maths.rules.sequences.induction import inductions, is_plain
from got_tasks.maths.rules.sequences.recurrence import (
    Solution,
    as_a_formula,
    constraints_of,
    first_index,
    first_terms,
    is_explicit,
    recurrence_of,
    resting_on,
    rules_of,
    running_index,
    sequences_of,
)
from got_tasks.maths.rules.sums.frame import Frame, for_every
from got_tasks.maths.rules.sums.neatness import added
from got_tasks.maths.spelling import spelled
from got_tasks.maths.theories import constants
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.polynomials import Number
from got_tools.errors import CalculatorError, LimitError
from got_tools.notation import Node, call, is_call, is_term, is_total, name, number, show
from got_tools.notation.binders import free_names, replace_terms

_TERMS = 48
_SOLVED_TERMS = 22


def _values(goal: Goal, term: Node, start: int, count: int = _TERMS) -> list[Number]:
    found = list(first_terms(goal, term, start, count))
    if len(found) > 4 or len(term.args) > 1:
        return found
    ways = first_solutions(_without(goal, term.args[0].text), _SOLVED_TERMS) or []
    return terms_from(ways[0], term.text, start) if ways else found


def _without(goal: Goal, index: str) -> Goal:
    return goal.showing().given(given for given in goal.givens if index not in free_names(given))


def solutions(goal: Goal, term: Node, start: int, solve: Solve) -> Iterator[Solution]:
    index = term.args[0].text
    frame = Frame([given for given in goal.givens if not functions_in(given)], index, max(start, 0) + 3)
    recurrence = recurrence_of(goal, term.text, index) if len(term.args) == 1 else None
    if recurrence:
        found: tuple[Callable[[], Iterator[Solution]], ...] = (
            lambda: linear.directly(recurrence),
            lambda: periodic(frame, recurrence.start, recurrence.values(_TERMS)),
            lambda: substitutions.by_a_known_identity(recurrence),
            lambda: substitutions.by_a_change(recurrence, solve),
            lambda: substitutions.by_neighbours(recurrence, solve),
        )
        is_stepped = any(is_call(part, "floor", "mod", "cases") for part in recurrence.body.walk())
        for technique in () if is_stepped else found:
            with suppress(CalculatorError, Undefined):
                for solution in technique():
                    yield _with_first_terms(goal, frame, term, start, recurrence.start, solution)
    for skipped in range(3):
        for solution in _guessed(goal, frame, term, start + skipped):
            yield _with_first_terms(goal, frame, term, start, start + skipped, solution)
            return
    totals = [clause for each in goal.clauses.values() for clause in each if is_total(clause.value)]
    for clause in (clause for clause in totals if clause.value.args[0].text == term.text):
        for total in islice(_guessed(goal, frame, call(clause.function, name(index)), start), 1):
            gain = added([total.formula, Node("neg", (with_index(total.formula, index, plus(name(index), -1)),))])
            yield _with_first_terms(goal, frame, term, start, start + 1, Solution("The sums first", gain))


def _guessed(goal: Goal, frame: Frame, term: Node, start: int) -> Iterator[Solution]:
    floors = [p for g in rules_of(goal) for p in g.walk() if is_call(p, "floor") and index_of(p.args[0])]
    steps = [replace_terms(p, {name(text): name(frame.index) for text in free_names(p)}) for p in floors]
    longest = max((place.slope.denominator for p in floors if (place := index_of(p.args[0]))), default=0)
    values = _values(goal, term, start, _TERMS + 3 * min(longest, 100))
    return guesses(frame, start, values, steps) if len(values) > 4 else iter(())


def _with_first_terms(goal: Goal, frame: Frame, term: Node, start: int, regular: int, solution: Solution) -> Solution:
    """The terms before the formula holds are cases of their own."""
    n, odd = name(frame.index), []
    for index, value in enumerate(_values(goal, term, start)[: regular - start] if regular > start else [], start):
        with suppress(CalculatorError):
            if constants.is_zero(frame.at(solution.formula, index) - value):
                continue
        odd.append((index, Node("if", (spelled(value), relation(n, "=", number(index))))))
    if not odd:
        return solution if regular == start else solution._replace(equation=None)
    later = Node("if", (solution.formula, relation(n, ">=", number(odd[0][0] + 1))))
    later = later if odd[0][0] == start else Node("if", (solution.formula, relation(n, ">=", number(start))))
    return Solution(solution.technique, call("cases", *(case for _, case in odd), later))


def partners(goal: Goal, asked: list[Node], start: int, solve: Solve) -> list[Node] | None:
    """Formulas for the other sequences on which those asked for rest."""
    found = []
    for function in sequences_of(goal):
        if function not in {term.text for term in asked}:
            term = call(function, asked[0].args[0])
            solution = next(solutions(goal, term, max(start, first_index(goal, function)), solve), None)
            if solution is None:
                return None
            found.append(relation(term, "=", solution.formula))
    return found


@rule(45, "find", seconds=6)
def general_term(goal: Goal, solve: Solve) -> Iterator[Offer]:
    asked = list(goal.question.args) if goal.question.op == "tuple" else [goal.question]
    if not goal.parameters or not all(is_term(term) and term.args[0].text in goal.parameters for term in asked):
        return
    unknown = set(sequences_of(goal)).union(*map(functions_in, constraints_of(goal) if sequences_of(goal) else ()))
    if not (running := running_index(goal)) or not any(term.text in unknown for term in asked):
        return
    index, start = running
    yield from _missing_term(goal, index, start)
    others = [next(solutions(goal, term, start, solve), None) for term in asked[1:]]
    for solution in islice(solutions(goal, asked[0], start, solve), 3) if all(others) else ():
        formulas = [solution.formula, *(other.formula for other in others if other)]
        claim = Node("tuple", tuple(formulas)) if len(asked) > 1 else solution.formula
        for move in _proofs(goal, asked, formulas, claim, solve):
            if solution.equation and len(asked) == 1:
                yield Offer(solution.technique, NewSequence(solution.equation, solution.givens, move), claim)
            yield Offer(solution.technique, move, claim)
    if solve.is_at_root and (values := list(first_terms(goal, asked[0], start, 5))):
        terms = (relation(call(asked[0].text, number(start + i)), "=", spelled(v)) for i, v in enumerate(values))
        raise LimitError(f"no closed form is known for {', '.join(map(show, terms))[:200]}")


def _proofs(
    goal: Goal, asked: list[Node], formulas: list[Node], claim: Node, solve: Solve
) -> Iterator[Induct | Witness]:
    index, start = running_index(goal) or ("", 0)
    needed = frozenset().union(*map(functions_in, goal.defining(goal.question))) & set(sequences_of(goal))
    is_alone = is_explicit(goal) and needed <= {term.text for term in asked}
    carried = [] if is_alone else partners(goal, asked, start, solve)
    if carried is None:
        return
    if is_explicit(goal) and goal.names == (index,):
        for shape in inductions(goal, index, start, *formulas):
            move = replace(shape, gives=(claim, *carried))
            if all(map(is_plain, move.cases(goal))):
                yield move
                return
    equations = [*(relation(term, "=", f) for term, f in zip(asked, formulas, strict=True)), *carried]
    chosen = [] if is_explicit(goal) else [as_a_formula(goal, equation, index, start) for equation in equations]
    chosen += resting_on(goal, chosen)
    bare = goal.showing().given(given for given in goal.givens if not functions_in(given))
    ways = [] if is_explicit(goal) or not goal.names[1:] else first_solutions(_without(goal, index), _SOLVED_TERMS)
    for values in islice(small_solutions(bare.assuming(*(named_values(goal, ways[0]) if ways else ()))), 1):
        yield Witness((*chosen, *values), claim)
        if not chosen and any(is_call(part, "floor") for given in rules_of(goal) for part in given.walk()):
            yield Witness((*(for_every(equation, index, start - 1) for equation in equations), *values), claim)


def _missing_term(goal: Goal, index: str, start: int) -> Iterator[Offer]:
    if is_term(goal.question) and goal.names == (index,) and is_explicit(goal):
        count = len(list(first_terms(goal, goal.question, start, 120)))
        if count < 120 and world_of(goal).value(call(goal.question.text, number(start + count)))[1] is False:
            yield Offer(
                "A term that does not exist", Nothing((relation(name(index), "=", number(start + count)),)), UNDEFINED
            )
