"""A step in words: for the reader of a derivation, and for an inspector."""

from contextlib import suppress

from got.steps import Recomputation, Step
from got_tasks.algebra_task import in_worker
from got_tasks.recurrence.givens import IMPOSSIBLE, Goal, goal_of
from got_tasks.recurrence.prompts import values
from got_tasks.recurrence.spelling import move_of
from got_tools.errors import CalculatorError
from got_tools.notation import Node, integer_value, show

_PACKAGE = "got_tasks.recurrence"
_NO_VALUE = "the givens contradict each other, or what is asked for has no value"
_FIRST_FEW = 20


def question_of(goal: Goal) -> str:
    return show(goal.question)


def why_impossible(goal: str, last: int = _FIRST_FEW) -> str:
    with suppress(CalculatorError):
        return str(in_worker(f"{_PACKAGE}.answers:fault", goal, last) or _NO_VALUE)
    return _NO_VALUE


def _listed(formulas: list[str]) -> str:
    quoted = [f"`{formula}`" for formula in formulas]
    return " and ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))


def _nodes(nodes: tuple[Node, ...]) -> str:
    return _listed([show(node) for node in nodes])


def describe(step: Step) -> str:
    goal = goal_of(step.goal)
    if goal.kind == "value":
        return values.describe(step)
    move = move_of(goal, step.move)
    if goal.kind == "show":
        return _describe_statement(goal, move.verb, step)
    if move.verb == "compute":
        return f"Working out the terms, {why_impossible(step.goal, integer_value(move.parts[0]) or 0)}."
    result = _listed(step.claim.split("; "))
    found = [(goal_of(text), claim) for text, claim in step.premises if goal_of(text).kind == "formula"]
    derived = tuple(given for premise, _ in found for given in premise.givens if given not in goal.givens)
    solved = _listed([part for _, claim in found for part in claim.split("; ")])
    if move.verb == "substitute":
        change = f"Put {_nodes(move.parts)}. The givens become {_nodes(derived)}, so {solved}."
        return f"{change} Hence {result}, which satisfies the givens."
    if move.verb in ("replace", "iterate"):
        lead = f"The givens lead to {_nodes(derived)}, so {solved}" if derived else f"We have {solved}"
        return f"{lead}, which satisfies the givens." if solved == result else f"{lead}. Hence {result}."
    givens = _nodes(goal.givens)
    if move.verb == "induct":
        guess = _listed([*step.claim.split("; "), *map(show, move.parts)])
        return (
            f"Given {givens}, conjecture {guess}. This gives the first terms, and if it gives all terms up to some "
            "index then the givens force it for the next. By induction it holds for every index."
        )
    working = {
        "periodic": "The terms repeat, and each is fixed by those before it.",
        "evaluate": "Write this out.",
    }.get(move.verb, "")
    if not working and step.claim != IMPOSSIBLE:
        with suppress(CalculatorError):
            working = in_worker(f"{_PACKAGE}.rules.working:working", step.goal, move.verb)
    return " ".join(filter(None, [f"Given {givens}." if goal.givens else "", working, f"So {result}."]))


def _describe_statement(goal: Goal, verb: str, step: Step) -> str:
    premises = [(goal_of(text), claim) for text, claim in step.premises]
    helpers = [claim if premise.kind == "formula" else _result(premise, claim) for premise, claim in premises]
    using = f", using {_listed(helpers)}" if helpers else ""
    if verb == "induct":
        argument = f"it holds at first, and the givens carry it on to each next index{using}"
        return f"`{question_of(goal)}` by induction: {argument}."
    return f"Combining the givens at neighbouring indices{using}, `{question_of(goal)}`."


def _result(goal: Goal, claim: str) -> str:
    if goal.kind == "show":
        return question_of(goal)
    if claim == IMPOSSIBLE:
        return "there is no answer: the givens contradict each other, or something is undefined"
    return f"{claim} for {show(goal.question.args[1])}" if goal.kind == "formula" else f"{question_of(goal)} = {claim}"


def _context(step: Step) -> list[str]:
    """The givens, the method and what is established."""
    goal = goal_of(step.goal)
    lines = [f"Given: {'; '.join(map(show, goal.givens))}"] if goal.givens else []
    lines.append(f"Method: {step.move}")
    for text, claim in step.premises:
        premise = goal_of(text)
        own = "; ".join(show(given) for given in premise.givens if given not in goal.givens)
        lines.append(f"Established: {f'if {own}, then ' if own else ''}{_result(premise, claim)}")
    return lines


def statement(step: Step) -> str:
    goal = goal_of(step.goal)
    is_changed = any(set(goal_of(text).givens) - set(goal.givens) for text, _ in step.premises)
    caution = ["(What follows `if` must itself follow from what is given.)"] if is_changed else []
    return "\n".join([*_context(step), *caution, f"Conclusion: {_result(goal, step.claim)}"])


def recomputation(step: Step) -> Recomputation | None:
    goal = goal_of(step.goal)
    if goal.kind == "show" or step.claim in (IMPOSSIBLE, "ambiguous") or " with " in step.move:
        return None
    asked = "the general term " * (goal.kind == "formula") + question_of(goal)
    return Recomputation("\n".join([*_context(step), f"What is {asked}?"]), step.claim)
