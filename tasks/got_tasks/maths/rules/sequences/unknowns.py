"""Sequences whose givens do not simply state each term: unknown first terms, implicit rules, and constraints."""

from collections.abc import Iterator
from contextlib import suppress

from got_tasks.maths.kernel.claims import IMPOSSIBLE
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.evaluate import Candidates
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.moves.rewrite import Restate
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import FALSE, TRUE, conjunction, functions_in, has_values, is_point, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.sequences.guessing import guesses
from got_tasks.maths.rules.sequences.implicit import Values, first_solutions, instances_up_to, named_values, terms_from
from got_tasks.maths.rules.sequences.induction import is_shown
from got_tasks.maths.rules.sequences.recurrence import (
    constraints_of,
    first_index,
    first_terms,
    is_explicit,
    reach,
    sequences_of,
    terms_in,
)
from got_tasks.maths.rules.sums.frame import Frame, for_every, over
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories.polynomials import atoms, coefficients, lone_atom, parts, quotient, unknowns
from got_tasks.maths.theories.spelling import spelled
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, name, number
from got_tools.notation.binders import bound_names, free_names, fresh

_TERMS = 22


def _has_first_terms(goal: Goal) -> bool:
    """Whether the clauses give the terms."""
    count = reach(goal) + 3
    return all(
        len(list(first_terms(goal, call(f, *[number(0)] * len(clauses[0].indices)), first_index(goal, f), count)))
        > count - 2
        if (clauses := goal.clauses.get(f)) and len(clauses[0].indices) == 1
        else bool(clauses)
        for f in sequences_of(goal)
    )


def _is_open(goal: Goal) -> bool:
    return (
        bool(sequences_of(goal))
        and not has_values(goal.question)
        and not (is_explicit(goal) and _has_first_terms(goal))
    )


def _breach(goal: Goal) -> Node | None:
    """An index at which a rule or a constraint fails for the terms that the clauses give."""
    world, counts = (
        world_of(goal),
        [len(list(first_terms(goal, call(f, TRUE), first_index(goal, f), 150))) for f in sequences_of(goal)],
    )
    for at, fact in instances_up_to(goal, max(min(counts) - reach(goal), 2)):
        with suppress(CalculatorError):
            if world.truth(fact).yes is False and world.truth(fact).no is True:
                return at
    return None


@rule(80, "find", seconds=3)
def no_such_sequence(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if _is_open(goal) and (_breach(goal) if _has_first_terms(goal) else first_solutions(goal, 8) == []):
        yield Offer("The givens contradict each other", Candidates((FALSE,)), IMPOSSIBLE)


@rule(139, "show", seconds=2)
def the_breach(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if goal.question == FALSE and sequences_of(goal) and _has_first_terms(goal) and (at := _breach(goal)):
        yield Offer("The rules at this index", By("instances", (at,)))


@rule(82, "find", seconds=5)
def constraints_that_hold(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """What is demanded of every term may follow from the rule and the first terms."""
    if sequences_of(goal) and (constraints := constraints_of(goal)) and _has_first_terms(goal):
        yield Offer("The other conditions hold", Restate(tuple(constraints), (TRUE,), proved=True), is_final=True)


def _first_points(goal: Goal, values: Values) -> list[Node]:
    """The first terms that are not given."""
    found = []
    for function in sequences_of(goal):
        start = first_index(goal, function)
        for index, value in enumerate(terms_from(values, function, start)[: reach(goal)], start):
            if (point := relation(call(function, number(index)), "=", tidy(value))) not in goal.givens:
                found.append(point)
    return found


def _has_rules(goal: Goal) -> bool:
    return is_explicit(goal.given(g for g in goal.givens if g not in constraints_of(goal)))


@rule(84, "find", seconds=4)
def finding_the_first_terms(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if _is_open(goal) and _has_rules(goal) and not _has_first_terms(goal):
        for values in (first_solutions(goal, _TERMS) or [])[:1]:
            points = [*_first_points(goal, values), *named_values(goal, values)]
            if points and is_shown(goal.showing(*points)):
                yield Offer("The first terms", Cases((conjunction(points),)), is_final=True)


@rule(86, "find", seconds=4)
def solving_for_the_last_term(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for given in constraints_of(goal) if sequences_of(goal) else ():
        if (given.args[0].op == "=" and len(bound_names(given)) == 1 and (solved := _solved(goal, given))) and (
            _has_first_terms(goal.given([*(g for g in goal.givens if g != given), solved]))
        ):
            yield Offer("Solving for the last term", Restate((given,), (solved,), proved=True), seconds=2.5)


def _solved(goal: Goal, given: Node) -> Node | None:
    [index] = bound_names(given)
    bare = [g for g in goal.givens if not functions_in(g) or is_point(g)]
    frame = Frame(bare, index, 1)
    last = max((t for t in terms_in(given.args[0]) if free_names(t)), key=lambda t: frame.at(t.args[0], 0))  # type: ignore[arg-type,return-value]
    left, right = map(frame.value, given.args[0].args)
    gap, unknown = quotient(parts(left - right)[0]), lone_atom(frame.value(last))
    if last.text in goal.clauses or unknown is None or unknown not in atoms(gap):
        return None
    powers = coefficients(gap, unknown)
    if max(powers) != 1:
        return None
    return Node("for", (relation(last, "=", spelled(over(-powers.get(0, 0), powers[1]))), given.args[1]))


def _example(goal: Goal, values: Values) -> list[Node] | None:
    """Equations that choose one sequence of each name."""
    if _has_rules(goal):
        return [*_first_points(goal, values), *named_values(goal, values)]
    index, chosen = fresh(goal.names, "nmk"), []
    for function in sequences_of(goal):
        start = first_index(goal, function)
        guess = next(guesses(Frame((), index, max(start, 0) + 3), start, terms_from(values, function, start)), None)
        if guess is None:
            return None
        chosen.append(for_every(relation(call(function, name(index)), "=", guess.formula), index, start))
    return [*chosen, *named_values(goal, values)]


@rule(88, "find", seconds=4)
def an_example_and_the_rules(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """One sequence meets the givens, and the first instances of the rules force the same answer for all."""
    if goal.parameters or not _is_open(goal):
        return
    found = []
    for values in first_solutions(goal, _TERMS) or []:
        if (example := _example(goal, values)) is not None:
            chosen = {part.args[0].args[0].text for part in example if part.op == "for"}
            rest = [g for g in goal.givens if g not in constraints_of(goal) and not functions_in(g) & chosen]
            rest += [c.given for f, clauses in goal.clauses.items() if f not in chosen for c in clauses]
            value, _ = world_of(setting([*example, *(g for g in rest if not free_names(g))])).value(goal.question)
            if value is not None and not unknowns(value):
                found.append((tuple(example), tidy(value)))
    if len(found) == 2 and found[0][1] != found[1][1]:
        yield Offer("Two sequences meet the givens", Witness(found[0][0], None, found[1][0]))
    elif found and is_shown(goal.showing(relation(goal.question, "=", found[0][1]))):
        yield Offer("The first instances of the rules", Witness(*found[0]))
