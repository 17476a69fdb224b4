"""A derivation from its root down, which is the order in which a person writes. It runs in a worker."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any

from got_tasks.maths.kernel.check import parse_move
from got_tasks.maths.kernel.claims import IMPOSSIBLE, claim_text, parse_claim
from got_tasks.maths.kernel.goals import parse_goal
from got_tasks.maths.rules.timing import within
from got_tasks.maths.telling import recurrences, rewriting, shortcuts, splitting, substituting, theorems, witnessing  # noqa: F401 - They enter tellers.
from got_tasks.maths.telling.angles import by_identities, in_polar_coordinates
from got_tasks.maths.telling.curves import as_a_curve
from got_tasks.maths.telling.letters import in_a_letter
from got_tasks.maths.telling.page import TELLERS, Page, Paragraph, Step
from got_tasks.maths.telling.progressions import as_a_progression, in_two_letters
from got_tasks.maths.telling.searching import by_the_sieve
from got_tasks.maths.telling.words import f
from got_tasks.maths.telling.working import UNKNOWN
from got_tools.notation import ORDERINGS, Node, show

_SECONDS = 3.0  # For all the working. What is left after that is told from the steps alone.
#: Each tells a step and all that it rests on by a person's route, if that is seen to end at the same claim.
_SHORTCUTS = (
    in_a_letter,
    as_a_progression,
    in_two_letters,
    shortcuts.by_calculation,
    by_the_sieve,
    by_identities,
    in_polar_coordinates,
    as_a_curve,
    shortcuts.by_reduction,
    shortcuts.piece_by_piece,
    shortcuts.where_undefined,
    shortcuts.directly,
    shortcuts.from_a_multiple,
)
_log = logging.getLogger("got.rules")


def tell(
    rows: Sequence[Sequence[Any]], decimals: bool = False, has_method: bool = False, in_decimals: bool = False
) -> list[Any]:
    """Each row is a step, after those that it rests on. Each paragraph is its title, text, steps, hint and depth."""
    steps: list[Step] = []
    for number, (technique, text, goal, move, premises, claim, is_checked) in enumerate(rows, 1):
        below, parsed = [steps[place - 1] for place in premises], parse_move(move) if is_checked else None
        steps.append(Step(number, technique, text, parse_goal(goal), parsed, below, parse_claim(claim)))
    page, is_done = Page(_in_full, decimals, has_method, in_decimals), False
    with within(_SECONDS):
        page.tell(steps[-1])
        is_done = True
    if not is_done and page.paragraphs:  # The last one was cut short.
        page.told -= set(page.paragraphs.pop().steps)
    for step in reversed(steps):
        if step.number not in page.told:
            page.cover(step) if is_done else _barely(page, step)
    return [
        (p.title, "\n".join(p.lines), sorted(p.steps), _hint(p, steps[-1].claim), p.depth)
        for p in page.paragraphs
        if p.lines or p.steps
    ]


def _in_full(page: Page, step: Step) -> None:
    if step.number in page.told:
        _again(page, step)
        return
    kept, last, told = len(page.paragraphs), deepcopy(page.paragraphs[-1:]), set(page.told)
    try:
        if step.move:
            if page.has_method or not step.is_checked or not _by_a_shortcut(page, step):
                TELLERS[type(step.move)](page, step, step.move)
            page.pass_over(step)
            return
    except Exception:  # The proof stands, however it is told.
        _log.debug("step %s could not be told", step.number, exc_info=True)
        page.paragraphs[kept - len(last) :], page.told = last, told
    _barely(page, step)
    with page.deeper(len(step.premises) > 1):
        page.tell(*step.premises)


def _again(page: Page, step: Step) -> None:
    """A case may come to what an earlier one did."""
    is_new = step.number not in page.paragraphs[-1].steps and claim_text(step.claim) not in page.last_line
    if step.goal.verb != "show" and page.paragraphs[-1].is_fixed and is_new:
        is_empty = step.claim in (Node("set"), IMPOSSIBLE)
        page.say("As above, there is no solution" if is_empty else f"As above, this gives {f(step.claim)}")


def _by_a_shortcut(page: Page, step: Step) -> bool:
    for shortcut in _SHORTCUTS:
        with suppress(*UNKNOWN):  # None writes before it is sure.
            if shortcut(page, step):
                return True
    return False


def _barely(page: Page, step: Step) -> None:
    page.open(step.technique or "A step")
    page.say(step.text)
    page.name(step.technique)
    page.cover(step)


def _hint(paragraph: Paragraph, claim: Node) -> str:
    """Those of its ideas that do not give the answer away."""
    answers = [claim, *claim.args] if claim.op in ("set", "tuple") else [claim]
    if claim.op == "where":
        answers += [part for part in claim.args[1].walk() if part.op in ("=", *ORDERINGS)]
    secrets = [f"{lead}{show(each)}`" for each in answers for lead in ("= ", "`")]
    secrets += [f(claim), f"`{claim_text(claim)}`"]
    ideas = list(dict.fromkeys(paragraph.hints))[:3] or paragraph.chores[:1]
    return "\n".join(idea for idea in ideas if not any(secret in idea for secret in secrets))
