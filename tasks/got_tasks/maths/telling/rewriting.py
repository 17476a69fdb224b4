"""`rewrite`: a term or some conditions, in another form."""

from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.rewrite import Chain, Restate, Unfold
from got_tasks.maths.kernel.syntax import FALSE, TRUE, conjunction, functions_in, has_values
from got_tasks.maths.telling.deriving import pure_power
from got_tasks.maths.telling.factoring import common_bracket, factoring
from got_tasks.maths.telling.page import Page, Step, telling
from got_tasks.maths.telling.patterns import match, matches
from got_tasks.maths.telling.quadratics import by_the_count, never_zero
from got_tasks.maths.telling.restating import restate
from got_tasks.maths.telling.shapes import excess, has
from got_tasks.maths.telling.sides import decided, is_silent, needing_an_idea, settle, since
from got_tasks.maths.telling.theorems import apply_theorem
from got_tasks.maths.telling.trees import ZERO, equation
from got_tasks.maths.telling.words import chain, f, said
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.arithmetic import adding_algebraic_fractions
from got_tasks.maths.telling.working.powers import binomial_expansion
from got_tools.notation import Node, conjuncts, is_total
from got_tools.notation.binders import free_names


@telling(Unfold)
def unfold(page: Page, step: Step, move: Unfold) -> None:
    page.resume(step.technique)
    settle(page, step)
    page.cover(step)
    page.tell(*step.parts)


@telling(Chain)
def rewrite_a_term(page: Page, step: Step, move: Chain) -> None:
    page.open(step.technique)
    clauses = settle(page, step)
    page.open(step.technique)
    w = page.working(step.goal)
    first, *between, last = map(w.filled, move.forms)
    if between:
        w.hint(f"{step.technique}: rewrite {f(first)}" + f" as {f(between[0])}" * bool(free_names(between[0])))
        between += [] if free_names(between[-1]) else w.forms(between[-1])[:-1]
    elif free_names(last) and step.parts and step.goal.verb == "find" and step.goal.conditions[1:]:
        between = _in_terms_of_the_givens(w, first, last)
    elif step.goal.verb == "factor":
        between = common_bracket(w, first) or [*w.forms(first), *factoring(w, w.value(first))[:-1]]
    else:
        between = w.forms(first)
        between = between if len(f(between[-1])) <= 2 * len(f(last)) else between[:-1]
    is_renamed = move.forms[0] == step.goal.question and w.filled(step.label) != first and not has_values(step.label)
    page.write(w, chain([*[step.label] * is_renamed, first, *between, last]) + since(clauses))
    page.name(step.technique)
    if step.parts and step.goal.verb == "show":
        page.say(f"So it remains to show that {said(step.parts[0].goal.question)}")
    page.go_on(step)


def _in_terms_of_the_givens(w: Working, first: Node, last: Node) -> list[Node]:
    """Notes how the brackets of the last form multiply out. Gives the forms between."""
    w.hint(f"Write {f(first)} in terms of what is given")
    for left, _ in matches("a = b", *w.goal.conditions):
        if sum(part.op == "add" for part in left.walk()) > 1 and left in last.walk():
            w.apart(left, briefly=True)
    for part in (part for part in last.walk() if match("(a + b)^n", part)):
        w.note(chain([part, *list(binomial_expansion(w, part))[-1:]]))
    if has(first, "call"):
        return w.forms(first)
    return list(adding_algebraic_fractions(w, first))[:2] if (first.op, last.op) == ("add", "div") else []


@telling(Restate)
def rewrite_conditions(page: Page, step: Step, move: Restate) -> None:
    w = page.letters(step)
    old, new = (conjunction(by_the_count(w, each) for each in side) for side in (move.old, move.new))
    summed = {part for part in old.walk() if is_total(part)} - set(new.walk())
    uses = [each for side in step.sides[:1] for each in side.walk()]
    totals = [(s, s.move) for s in uses if isinstance(s.move, By) and summed.intersection(s.move.args[:1])]
    if step.goal.verb == "show" and old == conjunction([step.goal.question]):
        _restate_the_statement(page, step, w, old, new)
    elif new == TRUE or (all(map(is_silent, conjuncts(old))) and old.op != "in"):
        page.resume(step.technique)
        never_zero(w, old)
        page.write(w)
    elif old.op == "or" and page.ends_with(f"so {said(new)}"):
        pass  # The quadratic formula, tidied.
    elif totals or (summed and step.technique == "Arithmetic series" and not all(s.is_immediate for s in step.sides)):
        page.open(step.technique)
        page.pass_over(*step.sides)
        if totals:
            apply_theorem(page, *totals[0])
        else:
            page.say("An arithmetic series adds up to the count of its terms times the mean of its ends")
        is_plain = new.op == "=" and not any(map(is_total, new.walk()))
        page.say(f"So {f(old)} reads {said(equation(*map(w.result, new.args)) if is_plain else new)}")
    elif old.op == new.op == "for" and functions_in(old):
        page.open(step.technique)
        page.say(f"The rule {f(old.args[0])} is the same as {f(new.args[0])}")
    elif not page.has_method and (roots := _square_roots(w, step, move)):
        page.open("Taking square roots")
        restate(w, old, roots)
        page.write(w)
        page.cover(step)
        step = step.parts[0]
    else:
        _restate_the_givens(page, step, w, old, new)
    page.go_on(step)


def _restate_the_givens(page: Page, step: Step, w: Working, old: Node, new: Node) -> None:
    is_sequel = match("v = 0", old) and old.args[0].op in ("mul", "pow") and page.ends_with(f(old))
    page.resume(step.technique) if is_sequel else page.open(step.technique)
    page.name(step.technique)
    is_guarded = new.op == "and" and new.args[0].op in ("=", "or")  # What is not zero was only divided by.
    wanted = [part for part in conjuncts(new) if not is_silent(part) and not (is_guarded and part.op == "!=")]
    new, sides = conjunction(wanted or [new]), needing_an_idea(page, step)
    with page.deeper():
        page.tell(*sides)
    page.resume(step.technique)
    if not restate(w, old, new):
        outcome = f"{said(old)} {'come' if old.op == 'and' else 'comes'} to {said(new)}"
        w.note((f"But {said(old)} cannot hold" if new == FALSE else outcome) + decided(step.sides))
    page.write(w)


def _square_roots(w: Working, step: Step, move: Restate) -> Node | None:
    """Nobody factors to solve x^2 = 9. These are the roots, where this step and the next do."""
    after = step.parts[0].move if step.parts else None
    is_square = (old := conjunction(move.old)).op == "=" and match("x^2 = c", pure_power(w.gap(old)) or ZERO)
    is_split = isinstance(after, Restate) and after.old == move.new and after.new[0].op == "or"
    return after.new[0] if isinstance(after, Restate) and is_square and is_split else None


def _restate_the_statement(page: Page, step: Step, w: Working, old: Node, new: Node) -> None:
    page.begin(step)
    settle(page, step)
    for sides in (old.args, old.args[::-1]) if w.gap(old) is not None and w.gap(new) and new.args[1] == ZERO else ():
        if w.gap(new) == w.value(gap := excess(equation(*sides))):
            page.say(chain([gap, w.result(gap), new.args[0]]))
    page.say(f"To show that {said(old)}, it is enough to show that {said(new)}")
