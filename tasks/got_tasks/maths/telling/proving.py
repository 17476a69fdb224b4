"""The moves that show a statement."""

from got_tasks.maths.kernel.claims import IMPOSSIBLE
from got_tasks.maths.kernel.moves.combine import Combine
from got_tasks.maths.kernel.moves.decide import Decide
from got_tasks.maths.kernel.moves.move import Move
from got_tasks.maths.kernel.moves.rewrite import Compare
from got_tasks.maths.kernel.syntax import FALSE
from got_tasks.maths.telling.combining import from_the_givens
from got_tasks.maths.telling.page import Page, Step, telling
from got_tasks.maths.telling.patterns import match, rewritten
from got_tasks.maths.telling.quadratics import never_zero
from got_tasks.maths.telling.reasons import reason_for, relevant
from got_tasks.maths.telling.shapes import COMPARISONS, excess, summands
from got_tasks.maths.telling.sides import decided, is_silent, settle, spoken
from got_tasks.maths.telling.trees import ZERO, add, minus, times
from got_tasks.maths.telling.words import all_said, asked, chain, f, listed, said
from got_tools.notation import Node, conjuncts, name
from got_tools.notation.binders import free_names


@telling(Compare, Decide)
def plainly(page: Page, step: Step, move: Move) -> None:
    page.resume(step.technique)
    page.cover(step)
    if step.goal.verb != "show":
        read_off(page, step)
        return
    question = step.goal.question
    for statement in (part for part in conjuncts(question) if not is_silent(part) or part == question):
        statement = rewritten({"a in {b}": "a = b"}, statement) or statement
        w, known = page.letters(step), relevant(step.goal, statement)
        if reason_for(w, known, statement, is_evident=isinstance(move, Compare)):
            page.write(w)
            continue
        left = statement.args[0] if statement.op in COMPARISONS else ZERO
        if len(f(w.apart(w.filled(left), briefly=True))) < len(f(left)):
            page.say(*w.notes[-1:])
        source = f"From {all_said(known)}" if 0 < len(known) < 5 else "From the givens" if known else "Always"
        page.say(f"{source}, {said(statement)}{decided([step])}")
    page.name("Simplify both sides, and compare them" * (len(page.told) == 1 and isinstance(move, Compare)))


def read_off(page: Page, step: Step) -> None:
    """The set that the conditions have come to."""
    claim, w, conditions = step.claim, page.letters(step), spoken(step.goal)
    if claim in (IMPOSSIBLE, Node("set"), name("reals")):
        outcome = "every real number fits" if claim == name("reals") else "there is no solution"
        for given in conditions:
            never_zero(w, given)
    else:
        outcome = said(claim.args[1]) if claim.op == "where" else f"{asked(step.goal.question)} are {f(claim)}"
    is_first = not page.paragraphs[-1].lines and not w.notes
    page.write(w, f"The conditions are {all_said(conditions)}" * bool(is_first and conditions))
    page.say(f"So {outcome}" * (is_first or not page.ends_with(outcome)))


@telling(Combine)
def combine(page: Page, step: Step, move: Combine) -> None:
    statement, pairs, w = step.goal.question, move.terms, page.letters(step)
    page.begin(step)
    clauses = settle(page, step)
    page.open(step.technique)
    total = add(*(times(multiplier, excess(known)) for multiplier, known in pairs))
    used = [known for _, known in pairs if not match("a^n >= 0", known)]
    reasons = [*["a square is never negative"] * (len(used) < len(pairs)), *map(said, [*used, *clauses])]
    because = f"As {listed(dict.fromkeys(reasons))}"
    if statement == FALSE:
        sign = "zero" if all(known.op == "=" for _, known in pairs) else "not negative"
        page.say(chain([total, w.result(total)]), f"{because}, the left side is {sign}, a contradiction")
        return
    if statement.op == "=" and from_the_givens(w, used, statement):
        page.write(w)
        return
    left = w.result(minus(excess(statement), total))
    if not used and left == ZERO and statement.op in ("<=", ">=") and not free_names(bound := statement.args[1]):
        squares = [times(1 if statement.op == ">=" else -1, term) for term in summands(total)]
        page.say(f"Completing the square, {chain([statement.args[0], add(*squares, *[bound] * (bound != ZERO))])}")
        page.say(f"{because}, {said(statement)}")
    else:
        whole = total if left == ZERO else add(*(total.args if total.op == "add" else [total]), left)
        outcome = "0" if statement.op == "=" else "positive" if statement.op in "<>" else "at least 0"
        page.say(f"Multiplying out shows that {chain([excess(statement), whole])}")
        page.say(f"{because}, this is {outcome}. So {said(statement)}")
