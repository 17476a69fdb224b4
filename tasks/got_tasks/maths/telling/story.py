"""A derivation from its root down, which is the order in which a person writes. It runs in a worker."""

import logging
import re
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any

from got_tasks.maths.kernel.check import parse_move
from got_tasks.maths.kernel.claims import IMPOSSIBLE, claim_text, parse_claim
from got_tasks.maths.kernel.goals import parse_goal
from got_tasks.maths.rules.timing import within
from got_tasks.maths.telling import recurrences, shortcuts, theorems, transforming, witnessing  # noqa: F401 - They enter tellers.
from got_tasks.maths.telling.angles import by_identities, in_polar_coordinates
from got_tasks.maths.telling.curves import as_a_curve
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.progressions import as_a_progression
from got_tasks.maths.telling.searching import by_the_sieve
from got_tasks.maths.telling.sides import TELLERS
from got_tasks.maths.telling.words import f
from got_tasks.maths.theories.logic import Undefined
from got_tools.errors import CalculatorError
from got_tools.notation import Node, show

_SECONDS = 3.0  # For all the working. What is left after that is told from the steps alone.
#: Each tells a step and all that it rests on by a person's route, if that is seen to end at the same claim.
_SHORTCUTS = (
    as_a_progression,
    shortcuts.by_calculation,
    by_the_sieve,
    by_identities,
    in_polar_coordinates,
    as_a_curve,
    shortcuts.by_reduction,
    shortcuts.piece_by_piece,
    shortcuts.where_undefined,
    shortcuts.directly,
    shortcuts.by_testing,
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
    page, is_done = Page(_in_full, decimals=decimals, has_method=has_method, in_decimals=in_decimals), False
    with within(_SECONDS):
        page.tell(steps[-1])
        is_done = True
    if not is_done and page.paragraphs:  # The last one was cut short.
        page.told -= set(page.paragraphs.pop().steps)
    for step in () if is_done else reversed(steps):
        if step.number not in page.told:
            _barely(page, step)
    page.cover(*steps)
    secret = steps[-1].claim
    return [
        (
            p.title,
            "\n".join(p.lines),
            sorted(p.steps),
            "\n".join(h for h in [*dict.fromkeys(p.hints)][:3] or p.chores[:1] if not _gives_away(h, secret)),
            p.depth,
        )
        for p in page.paragraphs
        if p.lines or p.steps
    ]


def _in_full(page: Page, step: Step) -> None:
    if step.number in page.told:
        is_new = step.number not in page.paragraphs[-1].steps and claim_text(step.claim) not in page.last_line
        if step.goal.verb != "show" and page.paragraphs[-1].is_fixed and is_new:
            page.say(
                f"As above, this gives {f(step.claim)}"
                if step.claim.args
                else "As above, there is no solution" * (step.claim.op == "set" or step.claim == IMPOSSIBLE)
            )
        return
    kept, last, told, depth = len(page.paragraphs), deepcopy(page.paragraphs[-1:]), set(page.told), page.depth
    try:
        if not page.has_method and all(each.move for each in step.walk()) and _by_a_shortcut(page, step):
            return
        if step.move:
            TELLERS[type(step.move)](page, step)
            page.cover(step)
            return
    except Exception:  # The proof stands, however it is told.
        _log.debug("step %s could not be told", step.number, exc_info=True)
        page.paragraphs[kept - len(last) :], page.told, page.depth = last, told, depth
    _barely(page, step)
    for premise in step.premises:
        page.tell(premise, deeper=len(step.premises) > 1)


def _by_a_shortcut(page: Page, step: Step) -> bool:
    for shortcut in _SHORTCUTS:
        with suppress(CalculatorError, Undefined):  # None writes before it is sure.
            if shortcut(page, step):
                return True
    return False


def _barely(page: Page, step: Step) -> None:
    page.open(step.technique or "A step")
    page.say(step.text)
    page.name(step.technique)
    page.cover(step)


def _gives_away(hint: str, claim: Node) -> bool:
    answers = [claim, *claim.args] if claim.op in ("set", "tuple") else [claim]
    if claim.op == "where":
        answers += [part for part in claim.args[1].walk() if part.op in ("<", "<=", ">", ">=", "=")]
    is_stated = any(re.search(rf"(?:= |`){re.escape(show(answer))}`", hint) for answer in answers)
    return is_stated or f(claim) in hint or f"`{claim_text(claim)}`" in hint
