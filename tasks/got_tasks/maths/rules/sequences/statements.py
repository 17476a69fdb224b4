"""Statements about sequences, and about every integer from some start."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from got_tasks.maths.kernel.claims import IMPOSSIBLE
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.combine import Combine
from got_tasks.maths.kernel.moves.decide import Decide
from got_tasks.maths.kernel.moves.induct import Induct
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.moves.rewrite import Restate
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import conjunction, functions_in, gap_of, has_values, plus, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.sequences.general_terms import partners
from got_tasks.maths.rules.sequences.induction import helpful_instances, inductions, is_plain, is_shown
from got_tasks.maths.rules.sequences.recurrence import first_terms, fixed_points, rules_of, running_index, sequences_of
from got_tasks.maths.rules.sums.frame import INTEGERS, Frame, filled, from_start, over, solution
from got_tasks.maths.spelling import spelled
from got_tasks.maths.theories import constants
from got_tasks.maths.theories.polynomials import Atom, Number, atoms, grouped, parts, quotient, unknowns
from got_tasks.maths.theories.values import ascending
from got_tools.notation import ORDERINGS, Node, call, conjuncts, is_call, is_term, name, number
from got_tools.notation.binders import free_names, substitute


def _is_about_an_index(goal: Goal) -> tuple[str, int] | None:
    """The index and its start, if it numbers terms, or stands in an exponent, a factorial or the end of a sum."""
    if has_values(goal.question) or not (running := running_index(goal)):
        return None
    for part in goal.question.walk():
        inner = part.args[1:] if part.op == "pow" else part.args if is_call(part, "factorial") or is_term(part) else ()
        if any(running[0] in free_names(arg) for arg in (part.args[2:] if is_call(part, "sum", "product") else inner)):
            return running
    return None


def _is_a_step(goal: Goal, index: str) -> bool:
    """Something is assumed of this very index, which a further induction would lose."""
    assumed = [g for g in goal.givens if index in free_names(g) and not (g.args and name(index) in g.args[:2])]
    return any(not is_call(part, "mod") for given in assumed for part in given.args[:1])


@rule(40, "show", seconds=1)
def first_counterexample(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if solve.is_at_root and (running := _is_about_an_index(goal)) and goal.names == running[:1]:
        index, start = running
        world = world_of(setting(given for given in goal.givens if index not in free_names(given)))
        ranges = [given for given in goal.givens if index in free_names(given)]
        counts = [len(list(first_terms(goal, call(f, name(index)), start, 120))) for f in sequences_of(goal)]
        for value in range(start, start + min(counts, default=120)):
            statement = substitute(conjunction([*ranges, Node("not", (goal.question,))]), {index: number(value)})
            if world.truth(statement).yes is True:
                example = Witness((relation(name(index), "=", number(value)),))
                yield Offer("The first counterexample", example, IMPOSSIBLE)
                return


@rule(140, "show", seconds=3)
def from_the_rules(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if rules_of(goal) and goal.question.op != "for" and not has_values(goal.question):
        if is_plain(goal):
            yield Offer("Real arithmetic", Decide("reals"))
        elif move := helpful_instances(goal):
            yield Offer("The rules at these indices", move)


@rule(142, "show", seconds=1)
def from_the_hypothesis(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """2^(n + 1) - (n + 1)^2 is twice 2^n - n^2, and a rest that is not negative."""
    if goal.question.op not in ORDERINGS or not (running := _is_about_an_index(goal)) or sequences_of(goal):
        return
    frame = Frame(goal.givens, *running)

    def is_special(part: Atom) -> bool:
        return part.head.startswith(("exp", "factorial", "sum", "product"))

    def special(value: Number) -> dict[object, Number]:
        return {m: over(c, quotient(parts(value)[1])) for m, c in grouped(parts(value)[0], is_special).items() if m}

    for known in (given for given in goal.givens if given.op in ORDERINGS and name(running[0]) not in given.args):
        gap, known_gap = (frame.value(gap_of(comparison)) for comparison in (goal.question, known))
        wanted, had = special(gap), special(known_gap)
        for multiplier in dict.fromkeys([*(over(wanted[m], had[m]) for m in wanted if m in had), 1]):
            rest = relation(frame.tree(gap - multiplier * known_gap), ">=", number(0))
            is_positive = is_plain(goal.showing(relation(spelled(multiplier), ">", number(0))))
            if is_positive and (
                is_plain(goal.showing(rest)) or (multiplier == 1 and solve(frame.goal.showing(rest), 0.5))
            ):
                yield Offer("From the hypothesis", Combine(((frame.tree(multiplier), known), (number(1), rest))))
    if is_plain(goal):
        yield Offer("Real arithmetic", Decide("reals"))


def _induction(goal: Goal, index: str, start: int, *, is_told: bool, shapes: int = 6) -> Induct | None:
    for move in islice(inductions(goal, index, start), shapes):
        cases = move.cases(goal)
        if all(map(is_shown, cases)):
            return replace(move, directly=not is_told and all(map(is_plain, cases)))
    return None


def _is_partial(goal: Goal) -> bool:
    """Whether it divides by a term or takes a root of one, so that bounds on the terms will be needed."""
    parts = [part for node in (goal.question, *goal.defining(goal.question)) for part in node.walk()]
    inner = [part.args[-1] for part in parts if part.op == "div" or is_call(part, "sqrt", "log")]
    is_formula = goal.question.op == "=" and not functions_in(goal.question.args[1])
    return any(map(functions_in, inner)) and not is_formula


@rule(137, "show", seconds=1)
def a_hidden_linear_rule(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Terms that stay whole in spite of a division or a root may also obey a linear rule."""
    running = _is_about_an_index(goal) if goal.question.args[1:] == (INTEGERS,) and _is_partial(goal) else None
    if running and is_term(term := goal.question.args[0]) and term.args == (name(running[0]),):
        values = list(first_terms(goal, term, running[1], 14))
        for p in (1, 2, 3):
            rows = [[y, x, 1, z] for x, y, z in zip(values, values[p:], values[2 * p :], strict=False)]
            if len(rows) > 4 and (weights := solution(rows, 3)) and all(type(each) is int for each in weights):
                args = (term, *term.args, number(running[1]), number(p), *map(spelled, weights))
                yield Offer("A linear rule", By("whole-terms", args))


@rule(139, "show", seconds=3)
def bounds_first(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Under a root or a fraction bar, or in a distance, a bound on the term may settle the statement at once."""
    running = _is_about_an_index(goal) if sequences_of(goal) else None
    has_distance = any(is_call(part, "abs") for part in goal.question.walk())
    is_wanted = running and goal.question.op in ORDERINGS and (_is_partial(goal) or has_distance)
    if running and is_wanted and not _is_a_step(goal, running[0]) and not is_plain(goal):
        facts = [fact for f in sequences_of(goal) for fact in invariants(_bare(goal, running[0]), f, *running)]
        is_new = facts and set(facts).isdisjoint(conjuncts(goal.question))
        if is_new and is_plain(goal.assuming(*facts)):
            yield Offer("Bounds on the terms", Cases((conjunction(facts),)))


@rule(145, "show", seconds=4)
def induction(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if (running := _is_about_an_index(goal)) and not _is_a_step(goal, running[0]):
        if move := _induction(goal, *running, is_told=solve.is_at_root, shapes=1 if _is_partial(goal) else 6):
            yield Offer("Strong induction" if move.strong else "Induction", move)
        elif goal.question.op == "=" and is_term(term := goal.question.args[0]) and term.args == (name(running[0]),):
            carried = partners(goal, [term], running[1], solve)
            if carried and _induction(stronger := goal.showing(goal.question, *carried), *running, is_told=False):
                yield Offer("The other sequences too", Restate((goal.question,), (stronger.question,)))


@rule(144, "show", seconds=3)
def a_known_angle(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """The step of a rule that halves an angle."""
    cosines = [part for part in goal.question.walk() if is_call(part, "cos", "tan") and free_names(part)]
    if cosines and is_term(goal.question.args[0]) and sequences_of(goal) and (running := running_index(goal)):
        angle = cosines[0].args[0]
        is_double = cosines[0].text == "tan" and angle.op == "mul" and is_call(angle.args[-1], "atan")
        move = (
            By("niven", (angle.args[-1].args[0], angle.args[0]))
            if is_double
            else By("half-angle", (filled("2*x", x=angle),))
        )
        if not _is_a_step(goal, running[0]):
            yield Offer("Induction", Induct(running[0], number(running[1])))
        elif move.instance(goal).conclusion not in goal.givens:
            yield Offer("Niven's theorem" if is_double else "The half-angle formula", move)


@rule(146, "show", seconds=5)
def a_stronger_statement(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Bounds on the terms, carried through the induction together with the statement."""
    if not sequences_of(goal) or not (running := _is_about_an_index(goal)) or _is_a_step(goal, running[0]):
        return
    facts = [fact for f in sequences_of(goal) for fact in invariants(_bare(goal, running[0]), f, *running)]
    facts = [fact for fact in facts if fact not in conjuncts(goal.question)]
    for chosen in [facts[:1], facts] if facts else ():
        stronger = goal.showing(goal.question, *chosen)
        if _induction(stronger, *running, is_told=False, shapes=2):
            yield Offer("A stronger statement", Restate((goal.question,), (stronger.question,)))
            return


@rule(285, "show", seconds=2)
def one_side_stays_larger(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """That two sides differ is too weak a hypothesis for an induction."""
    if goal.question.op == "not" and (running := _is_about_an_index(goal)) and not _is_a_step(goal, running[0]):
        for equation in (part for part in conjuncts(goal.question.args[0]) if part.op == "="):
            for stronger in (Node(op, equation.args) for op in "<>"):
                if is_plain(goal.showing(stronger).with_values({running[0]: number(running[1])})):
                    yield Offer("A stronger statement", Restate((goal.question,), (stronger,)), seconds=2)


@rule(286, "show", seconds=2)
def a_later_start(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """The step may hold only from some index on, and the earlier ones are tried."""
    if (running := _is_about_an_index(goal)) and not _is_a_step(goal, running[0]) and not sequences_of(goal):
        index, start = running
        for late in (start + 4, start + 16, start + 64):
            cases = tuple(relation(name(index), op, number(late)) for op in ("<", ">="))
            if _induction(goal.assuming(cases[1]), index, late, is_told=False, shapes=1):
                yield Offer("The first few apart", Cases(cases))
                return


@rule(290, "show", seconds=4)
def induction_with_work(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """The step may need another subject's rules, or a further induction."""
    if (running := _is_about_an_index(goal)) and not _is_a_step(goal, running[0]) and not sequences_of(goal):
        yield Offer("Induction", Induct(running[0], number(running[1])), seconds=2)


def _bare(goal: Goal, index: str) -> Goal:
    return setting(given for given in goal.givens if index not in free_names(given))


def _is_simple(bound: Number) -> bool:
    return len(atoms(bound)) < 2 and all(type(part.args[0]) is int for part in atoms(bound) if part.args)


@lru_cache(maxsize=64)
def invariants(goal: Goal, function: str, index: str, start: int) -> list[Node]:
    """What the first terms suggest and induction shows: bounds, being whole, and rising."""
    term, setting_ = call(function, name(index)), goal.assuming(*from_start(index, start))
    values = list(first_terms(goal, term, start, 6))
    likely = [relation(term, ">", number(0))]
    if len(values) > 2 and not unknowns(tuple(values)) and all(map(constants.is_real, values)):
        low, *_, high = ascending(values)
        likely = likely * (constants.sign(low) > 0)
        points = [point for point in fixed_points(goal, function) if not unknowns(point)]
        lows = [*ascending(p for p in points if constants.sign(low - p) >= 0)[-1:], low]
        highs = [*ascending(p for p in points if constants.sign(p - high) >= 0)[:1], high]
        above = [relation(term, ">=", spelled(bound)) for bound in lows if _is_simple(bound)]
        below = [relation(term, "<=", spelled(bound)) for bound in highs if bound != values[-1] and _is_simple(bound)]
        likely += [*above, *(conjunction([a, b]) for a in above for b in below)]
        likely += [relation(term, "in", INTEGERS)] * all(type(value) is int for value in values)
        rising = relation(call(function, plus(name(index), 1)), ">=", term)
        likely += [conjunction([bound, rising]) for bound in above[-1:] if values == ascending(values)]
    found: list[Node] = []
    for fact in (fact for fact in dict.fromkeys(likely) if not set(conjuncts(fact)) <= set(found)):
        shape = next(inductions(setting_.showing(fact), index, start))
        if all(map(is_plain if goal.clauses else is_shown, shape.cases(setting_.showing(fact)))):
            found += conjuncts(fact)
    return list(dict.fromkeys(found))
