"""Remainders: of powers, of unknowns by cases, and under several moduli."""

import itertools
import math
from collections.abc import Iterator

from got_tasks.maths.kernel.claims import FINDINGS
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.evaluate import Candidates, outcome
from got_tasks.maths.kernel.moves.rewrite import Restate
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import FALSE, TRUE, has_values, relation
from got_tasks.maths.kernel.theorems.integers import one_period
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.integers.extremes import small_solutions
from got_tasks.maths.rules.integers.unknowns import constant, is_about_integers, whole_unknowns
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories import integers
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, integer_value, is_call, name, number
from got_tools.notation.binders import free_names

_SHORT_CYCLE = 30
_MODULI = (2, 3, 4, 5, 7, 8, 9, 11, 13, 16)


def _powers(node: Node) -> Iterator[Node]:
    if node.op == "pow":
        yield node
    for arg in node.args if node.op in ("add", "mul", "neg") else ():
        yield from _powers(arg)


def _cycle(base: int, exponent: Node, m: int) -> tuple[int, int] | None:
    """A power of the base, and the simpler number that it is congruent to."""
    if free_names(exponent):
        slopes = [k for part in exponent.walk() if part.op == "mul" and (k := integer_value(part.args[0]))]
        k = slopes[0] if slopes and slopes[0] > 0 else 1
        rest = -1 if pow(base, k, m) == m - 1 and m > 2 else pow(base, k, m)
        return (k, rest) if k > 1 or (rest != base and base >= m - 1) else None
    lead, period = integers.cycle(base, m)
    size = constant(exponent)
    if is_call(exponent, "mod") or (size is not None and size < max(period, 2)):
        return None
    return (1, base % m) if base >= m else None if lead else (period, 1)


@rule(39, "show")
def no_remainder(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """The rules for powers know it as divisibility."""
    left, right = goal.question.args if goal.question.op == "=" else (goal.question, None)
    if is_call(left, "mod") and right == number(0) and any(free_names(p.args[1]) for p in _powers(left.args[0])):
        yield Offer("Divisibility", Restate((goal.question,), (call("divides", *left.args[::-1]),)), seconds=2)


@rule(40, "find", "show")
def reducing_powers(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """7^4 leaves the remainder 1 by 100, so only the exponent's remainder by 4 matters."""
    term = goal.question
    if not is_call(term, "mod" if goal.verb == "find" else "divides") or has_values(term):
        return
    value, modulus = term.args if term.text == "mod" else term.args[::-1]
    for power in _powers(value):
        base, m = integer_value(power.args[0]), constant(modulus)
        if base is None or m is None or not 1 < m < 10**18 or not (found := _cycle(base, power.args[1], m)):
            continue
        if found[0] > _SHORT_CYCLE and power == value:
            move = By("euler", (*power.args, modulus, number(integers.totient(m))))
            yield Offer("Euler's theorem", move, seconds=1)
        else:
            yield Offer("Congruences of powers", By("powers", (term, power.args[0], *map(number, found))), seconds=1)
        return


@rule(41, "show")
def whole_powers(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """A tower is too long to work out, but is plainly a natural number."""
    if (goal.question.op in ("in", ">=") and goal.question.args[1] in (name("integers"), number(0))) and (
        (power := goal.question.args[0]).op == "pow" and not free_names(power) and constant(power) is None
    ):
        yield Offer("A power of a natural number", By("natural-power", power.args))


def _repeating(goal: Goal) -> tuple[list[str], Goal] | None:
    """The unbounded unknowns in which the question repeats, and the goal within one period."""
    if (not any(part.text in ("mod", "divides", "gcd", "inverse", "integers") for part in goal.question.walk())) and (
        not any(part.text in ("mod", "divides") for given in goal.givens for part in given.walk())
    ):
        return None
    texts = [text for text in whole_unknowns(goal) if relation(name(text), "in", name("integers")) in goal.givens]
    try:
        return (texts, one_period(goal, texts)) if texts else None
    except CalculatorError:
        return None


@rule(310, "show")
def cases_on_residues(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if not has_values(goal.question) and (found := _repeating(goal)):
        yield Offer("Cases on the remainders", By("residues", tuple(map(name, found[0]))), seconds=3)


@rule(311, "find", seconds=3)
def a_fixed_remainder(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """The value is the same throughout one period, and an example shows that it is met."""
    if not is_about_integers(goal) or goal.ranging or not (found := _repeating(goal)):
        return
    value = outcome(found[1])
    if isinstance(value, Node) and value in FINDINGS:
        return
    solutions = world_of(found[1].assuming(*goal.givens)).solutions()
    examples = (tuple(relation(name(text), "=", number(scope[text])) for text in goal.names) for scope in solutions)
    for values in itertools.islice(itertools.chain(examples, small_solutions(goal)), 1):
        yield Offer("Working with remainders", Witness(values, tidy(value)))


@rule(42, "find")
def joining_congruences(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Remainders by m and by n fix the remainder by their least common multiple."""
    stated: dict[Node, dict[int, int]] = {}
    for given in goal.givens:
        if given.op == "=" and is_call(given.args[0], "mod") and given.args[0].args[0].text in whole_unknowns(goal):
            m, rest = constant(given.args[0].args[1]), constant(given.args[1])
            if m and rest is not None and 0 <= rest < m < 10**6:
                stated.setdefault(given.args[0].args[0], {})[m] = rest
    for unknown, rests in stated.items():
        m = max(rests)
        for n in (n for n in rests if m % n):
            both = next((r for r in range(rests[m], math.lcm(m, n), m) if r % n == rests[n]), None)
            if both is not None:
                yield Offer(
                    "The Chinese remainder theorem", By("chinese-remainder", (unknown, *map(number, (m, n, both))))
                )
            return


@rule(380, "find", "show", seconds=1)
def no_solution_by_remainders(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """An equation that fails modulo some small number has no solution in integers."""
    if not is_about_integers(goal) or len(goal.names) > 3 or (goal.verb == "show" and goal.question != FALSE):
        return
    for given, m in itertools.product((given for given in goal.givens if given.op == "="), _MODULI):
        congruence = relation(*(call("mod", given.args[0], number(m)), "=", call("mod", given.args[1], number(m))))
        found = _repeating(goal.assuming(congruence).showing(FALSE))
        if not found or congruence not in found[1].givens:
            return
        if outcome(found[1]) == TRUE:
            move = By("congruent", (*given.args, number(m))) if goal.verb == "show" else Candidates((FALSE,))
            yield Offer(f"Remainders modulo {m}", move)
            return
