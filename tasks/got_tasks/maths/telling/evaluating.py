"""`evaluate` and `candidates`: the calculation, or the cases that were run through."""

import math
from contextlib import suppress
from itertools import islice

from got_tasks.maths.kernel.claims import FINDINGS
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.evaluate import Candidates, Evaluate
from got_tasks.maths.kernel.moves.rewrite import Compare
from got_tasks.maths.kernel.syntax import FALSE, NUMBER_SETS, is_point
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.calculating import conclude, over_values, put_in
from got_tasks.maths.telling.page import Page, Step, telling
from got_tasks.maths.telling.patterns import match, matches
from got_tasks.maths.telling.selecting import sieved
from got_tasks.maths.telling.sides import is_declaration, is_silent, settle, spoken
from got_tasks.maths.telling.solutions import of_the_solutions
from got_tasks.maths.telling.trees import at, belongs, equation, tuple_of
from got_tasks.maths.telling.words import all_said, asked, f, listed, plural, said
from got_tasks.maths.telling.working import UNKNOWN, Working, require
from got_tasks.maths.telling.working.testing import MOST_TESTED, checked, tested
from got_tasks.maths.theories.values import Value
from got_tools.errors import CalculatorError
from got_tools.notation import ORDERINGS, Node, call, conjuncts, is_call, name
from got_tools.notation.binders import binder_of, free_names, pattern_names

_MOST_SOLUTIONS = 20_000
_MOST_TOLD = 200_000  # Past this, running through the cases again would cost more than the proof.


@telling(Evaluate)
def evaluate(page: Page, step: Step, move: Evaluate) -> None:
    run_through(page, step, step.goal)


@telling(Candidates)
def candidates(page: Page, step: Step, move: Candidates) -> None:
    page.open(step.technique)
    page.name(step.technique)
    are_bounds = all(part.op in ORDERINGS for condition in move.conditions for part in conjuncts(condition))
    page.pass_over(*(side for side in step.sides if are_bounds and isinstance(side.move, Compare)))
    settle(page, step)
    bounds = all_said(move.conditions)
    page.say(f"So every solution has {bounds}" * (FALSE not in move.conditions and not page.ends_with(bounds)))
    run_through(page, step, step.goal.assuming(*move.conditions))


def run_through(page: Page, step: Step, goal: Goal, title: str = "Calculation") -> None:
    if FALSE in goal.givens:
        page.resume(step.technique)
        page.say("So there is no solution" * ("no real" not in page.last_line))
        return
    w, fixed = page.working(goal), _fixed(goal)
    if (size := _most_cases(w)) > _MOST_TOLD and step.claim not in FINDINGS:
        page.open("Going through the cases")
        page.name("Go through the cases")
        outcome = said(goal.question) if goal.verb == "show" else f"{asked(goal.question)} is {f(step.claim)}"
        page.say(f"There are {size:,} cases, too many to show. The calculator tries each, and finds that {outcome}")
        return
    is_open = any(text not in fixed and text not in goal.definitions for text in goal.names)
    is_short = page.last_line and len(f(goal.question)) < 24 and (not is_open or len(spoken(goal)) == 1)
    page.resume("Calculation") if is_short else page.open("Testing the cases" if is_open else title)
    page.cover(step)
    put_in(w, fixed)
    fixing = {equation(*sides) for text, v in fixed.items() for sides in ((name(text), v), (v, name(text)))}
    others = [given for given in goal.conditions if not is_point(given) and given not in fixing]
    closed = [given for given in others if goal.needs(given) <= set(fixed) and given.op != "for"]
    instances = [w.filled(g) for g in closed if (free_names(g) and not is_declaration(g)) or not w.holds(w.filled(g))]
    instances.sort(key=lambda each: each.op not in ORDERINGS)
    values = listed(f(equation(name(text), value)) for text, value in w.named.items() if value.op != "where")
    lead = f"With {values}, " * bool(values)
    if failed := next((each for each in instances if not w.is_true(each)), None):
        page.write(w, f"{lead}a condition fails: {checked(w, failed)}. So there is no solution")
    elif is_open:
        _cases(page, step, w, [name(text) for text in goal.names if text not in fixed], others)
    else:
        checks = "; ".join(dict.fromkeys([checked(w, each) for each in instances if _is_worth_checking(each)][:3]))
        is_an_example = bool(values) and goal.verb == "show"
        w.note(f"{lead}the conditions hold: {checks}" if checks else f"Take {values}" * is_an_example)
        question = over_values(goal.question, lambda value: [value])
        conclude(page, step, w, goal.ranging if goal.ranging and not is_call(goal.question, "count") else question)


def _most_cases(w: Working) -> int:
    """Of the spaces whose size is known without running through them."""

    def size(binder: Node) -> int:
        space = binder.args[1]
        with suppress(*UNKNOWN):
            require(not free_names(space) and not any(p.op == "where" or is_call(p, "image") for p in space.walk()))
            return w.whole(call("count", space))
        return 1

    if is_call(w.goal.question, "least", "greatest") and w.goal.question.args[0].op == "where":
        return 1  # The search stops at the first that fits.
    declared = math.prod(size(given) for given in w.goal.givens if given.op == "in")
    return max([declared, *map(size, filter(None, map(binder_of, w.goal.question.walk())))])


def _is_worth_checking(condition: Node) -> bool:
    if condition.op in ("or", "for", "!=") or is_call(condition, "defined") or is_declaration(condition):
        return False
    return not match("a = a", condition) and len(f(condition)) < 90


def _fixed(goal: Goal) -> dict[str, Node]:
    """The names that have one value, each after those that it is defined from."""
    fixed: dict[str, Node] = {}
    pairs = [pair for sides in matches("a = b", *goal.givens) for pair in (sides, sides[::-1]) if pair[0].op == "name"]
    while ready := [(a.text, b) for a, b in pairs if free_names(a) - set(fixed) and goal.needs(b) <= set(fixed)]:
        fixed.update(reversed(ready))
    return fixed


def _solutions(goal: Goal, pattern: Node, most: int) -> list[Value]:
    scopes = islice(world_of(goal).solutions(sure=False), most + 1)
    found = (tuple(scope[x.text] for x in pattern.args) if pattern.args else scope[pattern.text] for scope in scopes)
    return list(dict.fromkeys(found))


def _lists(given: Node) -> bool:
    """Whether it offers candidates, and does not only test them."""
    if given.op in ("or", "and"):
        return all(map(_lists, given.args))
    if given.op in ORDERINGS:
        return {side.op for side in given.args if free_names(side)} == {"name"}
    names = pattern_names(given.args[0]) if given.op in ("=", "in") else ()
    return bool(names) and free_names(given.args[1]).isdisjoint(names)


def _candidates(goal: Goal, pattern: Node) -> tuple[list[Node], list[Node]]:
    """The few that the listing conditions leave, and the conditions that are then to be tested."""
    sources = [given for given in goal.conditions if _lists(given)]
    exact = [g for g in sources if g.op not in ORDERINGS and not (g.op == "in" and g.args[1].text in NUMBER_SETS)]
    wide = [belongs(g.args[0], "complexes") for g in sources if g.op == "in" and g not in exact]
    rules = [given for given in goal.givens if given not in goal.conditions or is_point(given)]
    for used in (exact[-len(free_names(pattern)) :], exact, sources):
        with suppress(CalculatorError):
            found = _solutions(goal.given([*rules, *wide, *used]).finding(pattern), pattern, MOST_TESTED)
            if len(found) <= MOST_TESTED:
                return list(map(tidy, found)), [given for given in goal.conditions if given not in (*used, *rules)]
    return [], []


def _cases(page: Page, step: Step, w: Working, names: list[Node], conditions: list[Node]) -> None:
    goal, pattern = w.goal, tuple_of(names) if names[1:] else names[0]
    found = list(map(w.spelled, _solutions(goal, pattern, _MOST_SOLUTIONS)))
    few, tests = _candidates(goal, pattern)
    tests = [w.filled(test) for test in tests if test in conditions]
    idle = [t for t in tests if (is_silent(t) or is_declaration(t)) and all(w.holds(at(t, pattern, c)) for c in few)]
    tests = [test for test in tests if test not in idle]
    binders = [given for given in goal.conditions if given.op == "in" and pattern_names(given.args[0])]
    own = [binder for binder in binders if binder.args[0] == pattern]
    is_listed = any(given.op == "or" and _lists(given) for given in conditions)
    if own and not is_listed and sieved(w, own[0], list(map(w.filled, conditions)), found):
        pass
    elif few and tests:
        w.note("Test each candidate against the conditions:", "Test each candidate against the conditions.")
        w.note(tested(w, pattern, few, tests))
    elif not few and any(binder.args[1].text in NUMBER_SETS[1:] for binder in binders):
        w.note(f"Take the values that {all_said(spoken(goal))} allow")
    elif not few:
        is_whole = names[1:] and all(binder.args[1].text == "integers" for binder in binders)
        ranges = f"integers {f(pattern)}" if is_whole else listed(map(plural, binders))
        rest = [given for given in spoken(goal) if given in conditions and given not in binders]
        w.note(f"Go through the {ranges}" + f", and keep those with {all_said(rest)}" * bool(rest))
        w.hint("List the cases in order.")
    of_the_solutions(page, step, w, pattern, found, is_plain=bool(few and not tests))
