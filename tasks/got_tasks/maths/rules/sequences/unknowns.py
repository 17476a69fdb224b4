"""Sequences whose givens do not simply state each term: unknown first terms, implicit rules, and constraints."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from got_tasks.maths.kernel.claims import IMPOSSIBLE
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.evaluate import Candidates
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.moves.rewrite import Restate
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import (
    FALSE,
    TRUE,
    conjunction,
    functions_in,
    has_values,
    index_of,
    is_point,
    relation,
)
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.sequences.guessing import guesses
from got_tasks.maths.rules.sequences.implicit import (
    Values,
    first_solutions,
    instances_up_to,
    is_long,
    named_values,
    terms_from,
)
from got_tasks.maths.rules.sequences.induction import is_shown
from got_tasks.maths.rules.sequences.linear import linear_parts
from got_tasks.maths.rules.sequences.recurrence import (
    as_a_formula,
    constraints_of,
    first_index,
    first_terms,
    is_explicit,
    reach,
    recurrence_of,
    resting_on,
    running_index,
    sequences_of,
    terms_in,
    two_sided,
)
from got_tasks.maths.rules.sums.frame import INTEGERS, Frame, over, value_in
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.spelling import spelled
from got_tasks.maths.theories import constants
from got_tasks.maths.theories.polynomials import Number, atoms, coefficients, lone_atom, of, parts, quotient, unknowns
from got_tasks.maths.theories.roots import Roots
from got_tasks.maths.theories.values import ascending
from got_tools.errors import CalculatorError
from got_tools.notation import ORDERINGS, Node, call, integer_value, is_call, is_term, name, number
from got_tools.notation.binders import bound_names, free_names, fresh

_TERMS = 22


def _count_of_terms(goal: Goal, most: int) -> int:
    """How many terms of every sequence the clauses give."""
    simple = [f for f in sequences_of(goal) if all(len(clause.indices) == 1 for clause in goal.clauses.get(f, []))]
    counts = [len(list(first_terms(goal, call(f, TRUE), first_index(goal, f), most))) for f in simple]
    return min(counts, default=most) if all(f in goal.clauses for f in sequences_of(goal)) else 0


def _has_first_terms(goal: Goal) -> bool:
    return _count_of_terms(goal, reach(goal) + 2) == reach(goal) + 2


def _indices(node: Node) -> list[int]:
    return [index for term in terms_in(node) if (index := integer_value(term.args[0])) is not None]


def _is_far(node: Node) -> bool:
    return is_long(node) or max(_indices(node), default=0) > _TERMS


def _is_open(goal: Goal) -> bool:
    is_about_terms = bool(sequences_of(goal)) and not has_values(goal.question)
    return is_about_terms and not (is_explicit(goal) and _has_first_terms(goal))


def _breach(goal: Goal) -> Node | None:
    """An index at which a rule or a constraint fails for the terms that the clauses give."""
    for at, fact in instances_up_to(goal, max(_count_of_terms(goal, 150) - reach(goal), 2)):
        with suppress(CalculatorError):
            if world_of(goal).truth(fact).no is True:
                return at
    return None


def _is_contradictory(goal: Goal) -> bool:
    if not _has_first_terms(goal):
        # Terms that nothing calls real may be meant as complex.
        is_real = any(
            part.op in ORDERINGS or part.text == "reals" for g in goal.conditions if g.op != "for" for part in g.walk()
        )
        return first_solutions(goal, 8, not is_real and not constraints_of(goal)) == []
    is_plain = is_explicit(goal) and all(len(clauses) == 1 for clauses in goal.clauses.values())
    return False in world_of(goal).hypotheses or (not is_plain and _breach(goal) is not None)


@rule(80, "find", seconds=3)
def no_such_sequence(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if sequences_of(goal) and not has_values(goal.question) and _is_contradictory(goal):
        yield Offer("The givens contradict each other", Candidates((FALSE,)), IMPOSSIBLE)


@rule(139, "show", seconds=2)
def the_breach(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if goal.question == FALSE and sequences_of(goal) and _has_first_terms(goal) and (at := _breach(goal)):
        yield Offer("The rules at this index", By("instances", (at,)))


@rule(82, "find", seconds=5)
def constraints_that_hold(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """What is demanded of every term may follow from the rule and the first terms."""
    is_fixed = sequences_of(goal) or (goal.clauses and not goal.names)
    if is_fixed and (constraints := constraints_of(goal)) and _has_first_terms(goal):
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
    has_clauses = all(function in goal.clauses for function in sequences_of(goal))
    return has_clauses and is_explicit(goal.given(g for g in goal.givens if g not in constraints_of(goal)))


@rule(46, "find", seconds=1.5)
def working_back(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """A far term that is given, written in the first terms, is an equation for them."""
    far = [given for given in goal.givens if is_point(given) and _is_far(given) and goal.defining(given)[1:]]
    if far and _is_open(goal) and _has_rules(goal) and not _has_first_terms(goal):
        near = setting(given for given in goal.givens if given not in far)
        lemmas = [relation(tidy(value_in(near, given.args[0])), "=", given.args[1]) for given in far]
        if not set(lemmas) <= set(goal.givens):
            yield Offer("In terms of the first terms", Cases((conjunction(lemmas),)), seconds=5)


@rule(84, "find", seconds=4)
def finding_the_first_terms(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if _is_open(goal) and _has_rules(goal) and not _has_first_terms(goal):
        with suppress(CalculatorError):
            yield from _without_the_larger_root(goal) if constraints_of(goal) else ()
        yield from the_first_terms(goal)


def the_first_terms(goal: Goal) -> Iterator[Offer]:
    for values in (first_solutions(goal, _TERMS) or [])[:1]:
        points = [*_first_points(goal, values), *named_values(goal, values)]
        if not set(points) <= set(goal.givens) and is_shown(goal.showing(*points)):
            yield Offer("The first terms", Cases((conjunction(points),)), is_final=True)


def _has_a_negative_lead(product: Number, trace: Number) -> bool:
    return constants.sign(trace) < 0 < constants.sign(trace * trace + 4 * product)


def _without_the_larger_root(goal: Goal) -> Iterator[Offer]:
    """Terms that stay positive have no share of a negative root that outgrows the other."""
    for function in sequences_of(goal):
        start, [clause, *_] = first_index(goal, function), goal.clauses[function]
        chosen = [relation(call(function, number(start + i)), "=", number(1)) for i in range(2)]
        recurrence = recurrence_of(setting([*chosen, clause.given]), function, "n")
        found = linear_parts(recurrence, recurrence.step) if recurrence and recurrence.order == 2 else None
        if found and found[1] == 0 and _has_a_negative_lead(*found[0]):
            larger, smaller = ascending(Roots({0: -found[0][0], 1: -found[0][1], 2: 1}).members())
            move = By("negative-root", (call(function, number(start)), tidy(smaller), tidy(larger)))
            if move.instance(goal).conclusion not in goal.givens:
                yield Offer("The negative root must drop out", move)


@rule(86, "find", seconds=4)
def solving_for_the_last_term(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for given in constraints_of(goal) if sequences_of(goal) else ():
        has_start = len(bound_names(given)) == 1 and given.args[1].op == "and"
        solved = _solved(goal, given) if given.args[0].op == "=" and has_start else None
        changed = solved and goal.given([*(other for other in goal.givens if other != given), solved])
        if solved and changed and (any(map(_is_far, (*goal.givens, goal.question))) or _has_first_terms(changed)):
            yield Offer("Solving for the last term", Restate((given,), (solved,), proved=True), seconds=3)


@rule(16, "show")
def in_one_direction(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """A rule for all numbers gives a far term step by step, from the terms that are known."""
    if (law := two_sided(goal)) and not goal.names and goal.question.op == "=":
        known, wanted = first_index(goal, min(functions_in(law))), _indices(goal.question)
        if any(abs(index - known) > 12 for index in wanted) and (clause := _onward(goal, law, max(wanted) > known)):
            yield Offer("The rule, step by step", Restate((law,), (clause,), proved=True), seconds=3)


def _onward(goal: Goal, law: Node, is_rising: bool = True) -> Node | None:
    """The rule as it gives the terms after the first that is known, or those before it."""
    [index], known = bound_names(law), first_index(goal, min(functions_in(law)))
    offsets = [int(place.offset) for term in terms_in(law) if (place := index_of(term.args[0])) and place.name]
    bound = relation(name(index), ">=" if is_rising else "<", number(known - min(offsets, default=0)))
    ranged = Node("for", (law.args[0], conjunction([relation(name(index), "in", INTEGERS), bound])))
    return _solved(goal, ranged, max if is_rising else min) if law.args[0].op == "=" else None


def _solved(goal: Goal, given: Node, end: Callable[..., Node] = max) -> Node | None:
    [index] = bound_names(given)
    bare = [g for g in goal.givens if not functions_in(g) or is_point(g)]
    frame = Frame(bare, index, 1)
    last = end((t for t in terms_in(given.args[0]) if free_names(t)), key=lambda t: frame.at(t.args[0], 0))
    side, other = given.args[0].args
    if side.op == "div" and side.args[0] == last and last not in (*other.walk(), *side.args[1].walk()):
        return Node("for", (relation(last, "=", Node("mul", (side.args[1], other))), given.args[1]))
    left, right = frame.value(side), frame.value(other)
    gap, unknown = quotient(parts(left - right)[0]), lone_atom(frame.value(last))
    if last.text in goal.clauses or unknown is None or sum(unknown in part.unknowns for part in atoms(gap)) != 1:
        return None
    [holder] = [part for part in atoms(gap) if unknown in part.unknowns]
    powers = coefficients(gap, holder)
    degree = max(powers)
    if set(powers) - {0, degree} or degree % 2 == 0:
        return None
    value = spelled(over(-powers.get(0, 0), powers[degree]))
    value = value if degree == 1 else call("root", value, number(degree))
    if holder.head in ("log", "exp"):
        inverse = frame.value(call("exp" if holder.head == "log" else "log", value))
        value = spelled(over(inverse, over(holder.args[0], of(unknown))))
    elif holder != unknown:
        return None
    return Node("for", (relation(last, "=", value), given.args[1]))


@rule(141, "show", seconds=2)
def undoing_a_logarithm(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """A term that the rules hold only inside a logarithm or an exponent."""
    if goal.question.op == "=" and is_term(term := goal.question.args[0]) and term.text not in goal.clauses:
        for part in (part for given in constraints_of(goal) for part in given.walk()):
            if is_call(part, "log") and part.args[0].text == term.text:
                yield Offer("Equal logarithms", By("equal-logarithms", goal.question.args), seconds=0.5)
                return
            if part.op == "pow" and term.text in functions_in(part.args[1]):
                yield Offer("Equal powers", By("equal-powers", (part.args[0], *goal.question.args)), seconds=0.5)
                return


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
        chosen.append(as_a_formula(goal, relation(call(function, name(index)), "=", guess.formula), index, start))
    return [*chosen, *resting_on(goal, chosen), *named_values(goal, values)]


@rule(87, "find", seconds=2)
def an_inner_term(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """In f(f(4)), the inner value first."""
    inner = [t for outer in terms_in(goal.question) for t in terms_in(outer.args[0]) if t.text not in goal.clauses]
    for term in inner if _is_open(goal) else ():
        index, ways = integer_value(term.args[0]), first_solutions(goal, _TERMS)
        for value in terms_from(ways[0], term.text, index)[:1] if ways and index is not None else ():
            if (point := relation(term, "=", tidy(value))) not in goal.givens:
                yield Offer("The inner term", Cases((point,)), is_final=True)


@rule(88, "find", seconds=4)
def an_example_and_the_rules(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """One sequence meets the givens, and the first instances of the rules force the same answer for all."""
    if running_index(goal) or not _is_open(goal):
        return
    found, law = [], two_sided(goal)
    onward = law and first_index(goal, min(functions_in(law))) > 8 and _onward(goal, law)
    near = goal.given(onward if given == law else given for given in goal.givens) if onward else goal
    for values in first_solutions(near, _TERMS) or []:
        if (example := _example(goal, values)) is not None:
            chosen = {part.args[0].args[0].text for part in example if part.op == "for"}
            rest = [g for g in goal.givens if g not in constraints_of(goal) and not functions_in(g) & chosen]
            rest += [c.given for f, clauses in goal.clauses.items() if f not in chosen for c in clauses]
            value, _ = world_of(setting([*example, *(g for g in rest if not free_names(g))])).value(goal.question)
            if value is not None and not unknowns(value):
                found.append((tuple(example), tidy(value)))
    if len(found) == 2 and found[0][1] != found[1][1]:
        yield Offer("Two sequences meet the givens", Witness(found[0][0], None, found[1][0]))
    elif found and (law or is_shown(goal.showing(relation(goal.question, "=", found[0][1])))):
        yield Offer("The first instances of the rules", Witness(*found[0]))
