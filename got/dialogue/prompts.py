"""What the backward solver asks a model. The fixed part of each prompt comes first, for servers' prefix caches."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from got.dialogue.replies import shorten
from got.search.knowledge import Attempt
from got.steps import Premise

_MOST_LISTED = 15
_LONGEST_LINE = 1500


class Brief(NamedTuple):
    guide: str
    reply_format: str
    calculator: str
    goal: str
    conditions: Mapping[str, str]
    tried: Sequence[Attempt]
    dead_ends: Sequence[str] = ()


def propose(brief: Brief, count: int) -> str:
    ways = f"up to {count} ways to settle it, best first" if count > 1 else "the best way to settle it"
    return _prompt(brief, f"Reason backward from the GOAL. Give {ways}:\n{brief.reply_format}")


def approaches(brief: Brief, count: int) -> str:
    ask = f"Reason backward from the GOAL. Name up to {count} different approaches to it, best first, each on one line:"
    return _prompt(brief, f"{ask}\nAPPROACH: <the idea, in a few words>")


def develop(brief: Brief, approach: str) -> str:
    ask = f"Turn the APPROACH into one step that settles the GOAL, written as:\n{brief.reply_format}"
    return _prompt(brief, ask, f"APPROACH: {approach}")


def conclude(brief: Brief, move: str, premises: Sequence[Premise], *, in_prose: bool = False) -> str:
    work = "WORK: <the arithmetic or reasoning from what is settled to the result, on one line>\n" * in_prose
    ask = (
        f"All that the STEP needs is settled. Work out what the GOAL comes to, and end with:\n{work}CLAIM: <the result>"
    )
    settled = [f"SETTLED: {goal} => {claim}" for goal, claim in premises]
    others = {goal: claim for goal, claim in brief.conditions.items() if (goal, claim) not in premises}
    return _prompt(brief._replace(conditions=others), ask, f"STEP: {move}", *settled)


def with_examples(guide: str, examples: Sequence[str]) -> str:
    return "\n\n".join([guide.strip(), *(f"Example:\n{example.strip()}" for example in examples)])


def calculator_offer(requests: str) -> str:
    return f"To use the calculator first, reply only with lines `CALC: <request>`, such as: {requests}"


def with_results(prompt: str, results: Sequence[tuple[str, str]], *, is_last: bool) -> str:
    lines = [f"- {request} => {result}" for request, result in results]
    closing = "The calculator is now closed: give your reply." if is_last else "Now reply."
    return "\n".join([prompt, "", "The calculator answered:", *lines, closing])


def _prompt(brief: Brief, ask: str, *details: str) -> str:
    established = [f"{goal} => {claim}" for goal, claim in brief.conditions.items()]
    parts = [
        brief.guide,
        f"{ask}\n{calculator_offer(brief.calculator)}" if brief.calculator else ask,
        _listed("Established (a step may NEED these):" if "NEED:" in ask else "Established:", established),
        _listed("The built-in rules reduced the GOAL to these, and stuck there:", brief.dead_ends),
        _listed("Already tried:", [_attempt(attempt, brief.conditions) for attempt in brief.tried]),
        "\n".join([f"GOAL: {brief.goal}", *details]),
    ]
    return "\n\n".join(filter(None, parts))


def _attempt(attempt: Attempt, conditions: Mapping[str, str]) -> str:
    needs = "".join(f", needing {premise}" for premise in attempt.premises if premise not in attempt.move)
    claim = f", claiming {attempt.claim}" if attempt.claim else ""
    is_ripe = attempt.outcome == "exhausted" and all(premise in conditions for premise in attempt.premises)
    ending = "what it needs is now established" if is_ripe else f"{attempt.outcome}: {attempt.reason}"
    return f"{shorten(attempt.move + needs + claim, _LONGEST_LINE // 2)} => {ending}"


def _listed(title: str, lines: Sequence[str]) -> str:
    return "\n".join([title, *(f"- {shorten(line, _LONGEST_LINE)}" for line in lines[-_MOST_LISTED:])]) if lines else ""


def quoted(text: str) -> str:
    """A user's text, marked so that no line of it can pass for a line of the prompt, or of a reply that echoes it."""
    return "\n".join(f"| {line}" for line in text.strip().splitlines())


def judge(statement: str) -> str:
    return f"Is this step correct? Check it briefly, then end with `VERDICT: yes` or `VERDICT: no`.\n\n{statement}"


def refute(statement: str) -> str:
    return (
        "Look for a counterexample or an error in this step. "
        f"End with `VERDICT: no` if you find one, or `VERDICT: yes` if the step stands.\n\n{statement}"
    )


def recompute(question: str) -> str:
    return f"Work this out exactly, and end with `RESULT: <the result>`.\n\n{question}"


def compare(first: str, second: str) -> str:
    return f"Do A and B state the same result? End with `VERDICT: yes` or `VERDICT: no`.\n\nA: {first}\nB: {second}"
