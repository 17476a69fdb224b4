"""`evaluate` and `candidates`: the calculation, or the cases that were run through."""

import math
from contextlib import suppress
from itertools import islice

from got_tasks.maths.kernel.claims import AMBIGUOUS, FINDINGS, IMPOSSIBLE
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.evaluate import Candidates, Evaluate
from got_tasks.maths.kernel.moves.rewrite import Compare
from got_tasks.maths.kernel.syntax import FALSE, NUMBER_SETS, conjunction, has_values, is_point
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.calculating import conclude, over_values, put_in
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.selecting import sieved
from got_tasks.maths.telling.sides import is_declaration, is_silent, settle, spoken, telling
from got_tasks.maths.telling.trees import equation, tuple_of
from got_tasks.maths.telling.words import all_said, asked, chain, columns, f, formulas, listed, member, said
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.grouping import MOST_LISTED, counted
from got_tasks.maths.telling.working.testing import checked, tested
from got_tasks.maths.telling.working.totals import at_member
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.values import Value, ascending
from got_tools.errors import CalculatorError
from got_tools.notation import ORDERINGS, Node, call, conjuncts, is_call, name
from got_tools.notation.binders import binder_of, free_names, pattern_names

_MOST_TESTED = 16
_MOST_SOLUTIONS = 20_000
_MOST_TOLD = 200_000  # Past this, running through the cases again would cost more than the proof.


@telling(Evaluate)
def evaluate(page: Page, step: Step) -> None:
    run_through(page, step, step.goal)


@telling(Candidates)
def candidates(page: Page, step: Step) -> None:
    assert isinstance(step.move, Candidates)
    page.open(step.technique)
    page.name(step.technique)
    are_bounds = all(part.op in ORDERINGS for condition in step.move.conditions for part in conjuncts(condition))
    page.cover(*(side for side in step.sides if are_bounds and isinstance(side.move, Compare)))
    settle(page, step.sides)
    if FALSE in step.move.conditions:
        page.say("So there is no solution")
        return
    page.resume(step.technique)
    bounds = all_said(step.move.conditions)
    page.say(f"So every solution has {bounds}" * (not page.last_line.endswith(f"{bounds}.")))
    run_through(page, step, step.goal.assuming(*step.move.conditions))


def run_through(page: Page, step: Step, goal: Goal, title: str = "Calculation") -> None:
    if FALSE in goal.givens:
        page.resume(step.technique)
        page.say("So there is no solution" * ("no real" not in page.last_line))
        return
    w = page.working(goal)
    if (size := _most_cases(w)) > _MOST_TOLD and step.claim not in FINDINGS:
        page.open("Going through the cases")
        page.name("Go through the cases")
        outcome = said(goal.question) if goal.verb == "show" else f"{asked(goal.question)} is {f(step.claim)}"
        page.say(
            f"There are {size:,} cases, too many to show. The calculator goes through them, and finds that {outcome}"
        )
        return
    fixed = _fixed(goal)
    unknowns = [text for text in goal.names if text not in fixed and text not in goal.definitions]
    is_short = page.last_line and len(f(goal.question)) < 24 and (not unknowns or len(spoken(goal)) == 1)
    page.resume("Calculation") if is_short else page.open("Testing the cases" if unknowns else title)
    page.cover(step)
    put_in(w, fixed)
    others = [
        g
        for g in goal.conditions
        if not is_point(g) and not (g.op == "=" and any(fixed.get(a.text) == b for a, b in (g.args, g.args[::-1])))
    ]
    closed = [given for given in others if goal.needs(given) <= set(fixed) and given.op != "for"]
    instances = [w.filled(g) for g in closed if (free_names(g) and not is_declaration(g)) or not w.holds(w.filled(g))]
    instances.sort(key=lambda each: each.op not in ORDERINGS)
    failed = next((each for each in instances if not w.is_true(each)), None)
    if unknowns and not failed:
        _cases(page, step, w, [text for text in goal.names if text not in fixed], others)
        return
    values = listed(f(equation(name(text), value)) for text, value in w.named.items() if value.op != "where")
    if failed:
        page.write(
            w,
            f"{f'With {values}, a' if values else 'A'} condition fails: {checked(w, failed)}. So there is no solution",
        )
        return
    if checks := [checked(w, each) for each in instances if _is_worth_checking(each) and len(f(each)) < 90]:
        w.note(f"{f'With {values}, t' if values else 'T'}he conditions hold: {'; '.join(dict.fromkeys(checks[:3]))}")
    elif values and goal.verb == "show":
        w.note(f"Take {values}")
    question = over_values(goal.question, lambda value: Node("set", (value,)))
    conclude(page, step, w, goal.ranging if goal.ranging and not is_call(goal.question, "count") else question)


def _most_cases(w: Working) -> int:
    """Of the spaces whose size is known without running through them."""

    def size(binder: Node) -> int:
        is_plain = all(part.op != "where" and not is_call(part, "image") for part in binder.args[1].walk())
        with suppress(CalculatorError, Undefined):
            count = w.value(call("count", binder.args[1])) if is_plain and not free_names(binder.args[1]) else 1
            return count if type(count) is int else 1
        return 1

    is_a_search = is_call(w.goal.question, "least", "greatest") and w.goal.question.args[0].op == "where"
    bound = [] if is_a_search else [binder for part in w.goal.question.walk() if (binder := binder_of(part))]
    declared = [given for given in w.goal.givens if given.op == "in"] if not is_a_search else []
    return max([math.prod(map(size, declared)), *map(size, bound)])


def _is_worth_checking(condition: Node) -> bool:
    if condition.op in ("or", "for", "!=") or is_call(condition, "defined") or is_declaration(condition):
        return False
    return condition.op != "=" or condition.args[0] != condition.args[1]


def _fixed(goal: Goal) -> dict[str, Node]:
    """The names that have one value, each after those that it is defined from."""
    fixed: dict[str, Node] = {}
    equations = [given.args for given in goal.givens if given.op == "="]
    pairs = [pair for sides in equations for pair in (sides, sides[::-1]) if pair[0].op == "name"]
    while ready := [(a.text, b) for a, b in pairs if free_names(a) - set(fixed) and goal.needs(b) <= set(fixed)]:
        fixed.update(reversed(ready))
    return dict(sorted(fixed.items(), key=lambda pair: _depth(pair[1], fixed)))


def _depth(value: Node, fixed: dict[str, Node]) -> int:
    return 1 + max((_depth(fixed[text], fixed) for text in free_names(value) if text in fixed), default=0)


def _solutions(goal: Goal, names: list[str], most: int) -> list[tuple[Value, ...]]:
    return list(
        dict.fromkeys(
            tuple(scope[text] for text in names) for scope in islice(world_of(goal).solutions(sure=False), most + 1)
        )
    )


def _lists(given: Node) -> bool:
    """Whether it offers candidates, and does not only test them."""
    if given.op in ("or", "and"):
        return all(map(_lists, given.args))
    if given.op in ORDERINGS:
        return any(side.op == "name" for side in given.args) and all(
            not free_names(side) or side.op == "name" for side in given.args
        )
    return (
        given.op in ("=", "in")
        and bool(pattern_names(given.args[0]))
        and not free_names(given.args[0]) & free_names(given.args[1])
    )


def _candidates(goal: Goal, names: list[str]) -> tuple[list[tuple[Value, ...]], list[Node]]:
    """The few that the listing conditions leave, and the conditions that are then to be tested."""
    sources = [given for given in goal.conditions if _lists(given)]
    exact = [g for g in sources if g.op not in ORDERINGS and not (g.op == "in" and g.args[1].text in NUMBER_SETS)]
    wide = [Node("in", (g.args[0], name("complexes"))) for g in sources if g.op == "in" and g not in exact]
    rules = [given for given in goal.givens if given not in goal.conditions or is_point(given)]
    for used in (exact[-len(names) :], exact, sources):
        try:
            found = _solutions(
                goal.given([*rules, *wide, *used]).finding(tuple_of(map(name, names))), names, _MOST_TESTED
            )
        except CalculatorError:
            continue
        if len(found) <= _MOST_TESTED:
            return found, [given for given in goal.conditions if given not in (*used, *rules)]
    return [], []


def _cases(page: Page, step: Step, w: Working, names: list[str], conditions: list[Node]) -> None:
    goal = w.goal
    pattern = tuple_of(map(name, names)) if names[1:] else name(names[0])

    def spelled(values: tuple[Value, ...]) -> Node:
        return tidy(values if names[1:] else values[0])

    found = _solutions(goal, names, _MOST_SOLUTIONS)
    few, tests = _candidates(goal, names)
    tests = [w.filled(test) for test in tests if test in conditions]
    tests = [
        t
        for t in tests
        if not (is_silent(t) or is_declaration(t)) or not all(w.holds(at_member(t, pattern, spelled(c))) for c in few)
    ]
    declared = [given for given in goal.domains.get(names[0], []) if given.args[0] == pattern]
    space = Node("where", (*declared[:1], conjunction(w.filled(given) for given in conditions)))
    is_sieved = bool(declared) and not names[1:] and not any(g.op == "or" and _lists(g) for g in conditions)
    is_sieved = is_sieved and sieved(w, space, [value for [value] in found])
    if is_sieved:
        few = []
    elif few and tests:
        w.note("Test each candidate against the conditions:", "Test each candidate against the conditions.")
        w.note(tested(w, pattern, [spelled(values) for values in few], tests))
    elif not few and any(given.args[1].text in NUMBER_SETS[1:] for given in goal.conditions if given.op == "in"):
        w.note(f"Take the values that {all_said(spoken(goal))} allow")
    elif not few:
        binders = [given for given in goal.conditions if given.op == "in" and pattern_names(given.args[0])]
        is_whole = names[1:] and all(given.args[1].text == "integers" for given in binders)
        ranges = [f"integers {f(pattern)}"] if is_whole else [member(given, plural=True) for given in binders]
        rest = [
            given
            for given in spoken(goal)
            if given in conditions and not (given.op == "in" and pattern_names(given.args[0]))
        ]
        w.note(
            f"Go through the {listed(ranges)}" + f", and keep those with {all_said(rest)}" * bool(rest),
            "List the cases in order.",
        )
    if not found:
        page.write(
            w,
            "None is left, so there is no solution"
            if goal.verb != "show"
            else "No case is left, so there is nothing to show",
        )
        return
    is_extreme = goal.ranging and goal.ranging != pattern and is_call(goal.question, "least", "greatest")
    if is_extreme and goal.ranging and MOST_LISTED < len(found) <= 3000:
        reached = {w.value(at_member(w.filled(goal.ranging), pattern, spelled(each))): each for each in found}
        best = ascending(reached)[:: 1 if goal.question.text == "least" else -1][:24]
        w.note(f"The {len(found)} cases give {len(reached)} values. From the {goal.question.text} on:")
        w.note(columns([f(goal.ranging), f(pattern)], [[f(tidy(value)), f(spelled(reached[value]))] for value in best]))
    elif (12 if is_call(goal.question, "count") else MOST_LISTED) < len(found) <= _MOST_SOLUTIONS:
        total = counted(w, [values if names[1:] else values[0] for values in found], pattern)
        w.note(f"That makes {chain([total, len(found)])} solutions")
    elif (
        len(found) <= MOST_LISTED
        and (tests or not few or names[1:] or goal.ranging == pattern)
        and (len(found) < 12 or goal.ranging == pattern)
    ):
        left = listed([f(spelled(values)) for values in found], "or")
        last = "".join(w.notes[-1:]) or page.last_line * (not tests)
        is_stated = last.endswith(
            (f" {formulas(map(spelled, found), 20)}.", f" {f(equation(pattern, spelled(found[-1])))}.")
        )
        w.note(f"{'This leaves' if tests or not few else 'So'} {f(pattern)} = {left}" * (not is_stated))
    of_the_solutions(page, step, w, pattern, [spelled(values) for values in found[: MOST_LISTED + 1]])


def of_the_solutions(page: Page, step: Step, w: Working, pattern: Node, found: list[Node]) -> None:
    goal = w.goal
    if goal.verb == "show":
        if len(found) > 6 and is_call(goal.question, "divides") and len(found) <= MOST_LISTED:
            quotient = Node("div", goal.question.args[::-1])
            values = [[f(each), f(w.result(at_member(quotient, pattern, each)))] for each in found]
            w.note(columns([f(pattern), f(quotient)], values))
            found = []
        few = found if len(found) <= _MOST_TESTED and not has_values(goal.question) else []
        rows = [
            f"For {f(equation(pattern, each))}: {checked(w, w.filled(at_member(goal.question, pattern, each)))}"
            for each in few
        ]
        verdict = "So the statement is false" if step.claim == IMPOSSIBLE else f"In each case {said(goal.question)}"
        page.write(w, *rows, verdict)
        return
    if len(found) == 1 and not has_values(goal.question):
        put_in(w, {text: at_member(name(text), pattern, found[0]) for text in pattern_names(pattern)})
        conclude(page, step, w, goal.question)
        return
    wanted = [part.args[0] for part in goal.question.walk() if is_call(part, "values")] or [goal.question]
    for value in dict.fromkeys(value for value in wanted if value != pattern and len(found) <= MOST_LISTED):
        instances = [w.filled(at_member(value, pattern, each)) for each in found]
        if len(found) <= 4:
            for each, instance in zip(found, instances, strict=True):
                w.note(
                    f"For {f(equation(pattern, each))}: {chain([value, *w.forms(instance)])}"
                    * (instance not in each.args)
                )
        else:
            w.note(
                columns([f(pattern), f(value)], [[f(a), f(w.result(b))] for a, b in zip(found, instances, strict=True)])
            )
    if step.claim in FINDINGS:
        page.write(
            w,
            "The values differ, so the givens do not fix the answer" if step.claim == AMBIGUOUS else "It has no value",
        )
    elif is_call(goal.question, "values"):
        page.write(w, *[f"So {asked(page.label(step))} are {formulas(step.claim.args)}"] * (goal.ranging != pattern))
    elif goal.ranging or not has_values(goal.question):
        page.write(w, f"So {asked(page.label(step))} is {f(step.claim)}")
    else:
        outcomes = over_values(goal.question, lambda value: tidy(world_of(goal).outcomes(value)[0]))
        page.write(w, f"So {asked(page.label(step))} is {chain(w.forms(w.filled(outcomes))[1:] or [step.claim])}")
