"""The moves that turn a goal into simpler ones: `rewrite`, `substitute` and `cases`."""

from collections.abc import Sequence
from dataclasses import replace

from got_tasks.maths.kernel.claims import FINDINGS, IMPOSSIBLE
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.decide import Decide
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.moves.rewrite import Chain, Restate, Unfold
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.syntax import TRUE, clause_of, conjunction, disjunction, functions_in, has_values
from got_tasks.maths.rules.equations.shapes import equations_of
from got_tasks.maths.telling.combining import as_a_product, from_the_givens, without_bars
from got_tasks.maths.telling.deriving import gap_of, in_letters, pure_power, steps_between
from got_tasks.maths.telling.factoring import common_bracket, factoring
from got_tasks.maths.telling.page import Page, Paragraph, Step
from got_tasks.maths.telling.quadratics import by_the_count, completing_the_square, never_zero
from got_tasks.maths.telling.restating import plainly, restated
from got_tasks.maths.telling.sides import (
    PROCEDURES,
    is_declaration,
    is_immediate,
    is_settled,
    is_silent,
    news,
    settle,
    since,
    spoken,
    telling,
)
from got_tasks.maths.telling.theorems import apply_theorem
from got_tasks.maths.telling.trees import ZERO, minus
from got_tasks.maths.telling.words import all_said, asked, chain, f, listed, said
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.arithmetic import adding_algebraic_fractions
from got_tasks.maths.telling.working.powers import binomial_expansion
from got_tasks.maths.theories.polynomials import Form
from got_tools.notation import ORDERINGS, Node, conjuncts, is_call, is_total, show
from got_tools.notation.binders import bound_names, free_names


@telling(Unfold)
def unfold(page: Page, step: Step) -> None:
    page.resume(step.technique)
    settle(page, step.sides)
    page.cover(step)
    page.tell(step.parts[0])


@telling(Chain)
def rewrite_a_term(page: Page, step: Step) -> None:
    assert isinstance(step.move, Chain)
    page.open(step.technique)
    clauses = settle(page, step.sides)
    page.open(step.technique)
    w = page.working(step.goal)
    forms = [w.filled(form) for form in step.move.forms]
    if (
        len(forms) == 2
        and free_names(forms[1])
        and step.parts
        and step.goal.verb == "find"
        and step.goal.conditions[1:]
    ):
        page.hint(f"Write {f(forms[0])} in terms of what is given")
        for given in step.goal.conditions:
            has_brackets = given.args and sum(part.op == "add" for part in given.args[0].walk()) > 1
            if given.op == "=" and has_brackets and given.args[0] in forms[1].walk():
                w.apart(given.args[0], briefly=True)
        for part in (part for part in forms[1].walk() if part.op == "pow" and part.args[0].op == "add"):
            w.note(chain([part, *list(binomial_expansion(w, part))[-1:]]) * (len(part.args[0].args) == 2))
        if any(part.op == "call" for part in forms[0].walk()):
            forms[1:1] = w.forms(forms[0])
        elif forms[0].op == "add" and forms[1].op == "div":
            forms[1:1] = list(adding_algebraic_fractions(w, forms[0]))[:2]
    elif len(forms) > 2:
        page.hint(f"{step.technique}: rewrite {f(forms[0])}" + f" as {f(forms[1])}" * bool(free_names(forms[1])))
        forms[-2:-1] = w.forms(forms[-2])[:-1] or forms[-2:-1] if not free_names(forms[-2]) else forms[-2:-1]
    elif step.goal.verb == "factor":
        forms[1:-1] = common_bracket(w, forms[0]) or [*w.forms(forms[0]), *factoring(w, w.value(forms[0]))[:-1]]
    else:
        worked = w.forms(forms[0])
        forms[1:-1] = worked if len(f(worked[-1])) <= 2 * len(f(forms[-1])) else worked[:-1]
    label = page.label(step) if step.move.forms[0] == step.goal.question else forms[0]
    page.write(
        w, chain([label, *forms] if w.filled(label) != forms[0] and not has_values(label) else forms) + since(clauses)
    )
    page.name(step.technique)
    if step.parts and step.goal.verb == "show":
        page.say(f"So it remains to show that {said(step.parts[0].goal.question)}")
    page.go_on(step)


@telling(Restate)
def rewrite_conditions(page: Page, step: Step) -> None:
    assert isinstance(step.move, Restate)
    w = in_letters(page.working(step.goal))
    old, new = (conjunction(by_the_count(w, each) for each in side) for side in (step.move.old, step.move.new))
    uses = [each for side in step.sides[:1] for each in side.walk()]
    summed = {part for part in old.walk() if is_total(part)} - set(new.walk())
    totals = [each for each in uses if isinstance(each.move, By) and summed.intersection(each.move.args[:1])]
    if step.goal.verb == "show" and old == conjunction([step.goal.question]):
        _restate_the_statement(page, step, w, old, new)
    elif new == TRUE or (all(map(is_silent, conjuncts(old))) and old.op != "in"):
        page.resume(step.technique)
        page.say(*never_zero(w, old) if new == TRUE else ())
        page.cover(*(each for side in step.sides for each in side.walk()))
    elif old.op == "or" and page.last_line.endswith(f"so {said(new)}."):  # The quadratic formula, tidied.
        page.cover(*(each for side in step.sides for each in side.walk()))
    elif totals or (summed and step.technique == "Arithmetic series" and not all(map(is_immediate, step.sides))):
        page.open(step.technique)
        page.cover(*(each for side in step.sides for each in side.walk()))
        if totals:
            apply_theorem(page, totals[0])
        else:
            page.say("An arithmetic series adds up to the count of its terms times the mean of its ends")
        plain = new if new.op != "=" or any(map(is_total, new.walk())) else Node("=", tuple(map(w.result, new.args)))
        page.say(f"So {f(old)} reads {said(plain)}")
    elif old.op == new.op == "for" and functions_in(old):
        page.open(step.technique)
        page.cover(*(each for side in step.sides for each in side.walk()))
        page.say(f"The rule {f(old.args[0])} is the same as {f(new.args[0])}")
    elif _is_a_square_root(w, step) and not page.has_method:
        page.open("Taking square roots")
        assert isinstance(step.parts[0].move, Restate)
        page.write(w, *restated(w, [old], step.parts[0].move.new[:1]))
        page.cover(step)
        step = step.parts[0]
    else:
        is_sequel = (
            old.op == "="
            and old.args[0].op in ("mul", "pow")
            and old.args[1] == ZERO
            and page.last_line.endswith(f"{f(old)}.")
        )
        page.resume(step.technique) if is_sequel else page.open(step.technique)
        page.name(step.technique)
        wanted = [part for part in conjuncts(new) if not is_silent(part) and not _is_a_guard(part, new)] or [new]
        lines = restated(w, conjuncts(old), wanted, spoken(step.goal))
        for side in step.sides:
            page.cover(*side.walk()) if is_immediate(side) else page.tell(side, deeper=True)
        page.resume(step.technique)
        decisions = [each.move for side in step.sides for each in side.walk() if isinstance(each.move, Decide)]
        how = f". This was decided by {PROCEDURES[decisions[0].procedure]}" if decisions else ""
        page.write(w, *lines or [plainly(conjuncts(old), wanted) + how])
    page.go_on(step)


def _is_a_guard(condition: Node, whole: Node) -> bool:
    return condition.op == "!=" and whole.op == "and" and whole.args[0].op in ("=", "or")


def _is_a_square_root(w: Working, step: Step) -> bool:
    """Nobody factors to solve x^2 = 9."""
    assert isinstance(step.move, Restate)
    gap, after = gap_of(w, step.move.old[0]), step.parts[0].move if step.parts else None
    is_square = isinstance(gap, Form) and (pure := pure_power(gap)) and pure.args[0].args[1].text == "2"
    is_split = isinstance(after, Restate) and after.old == step.move.new and after.new[0].op == "or"
    return bool(is_square and is_split and step.move.old[0].op == "=" and not step.move.old[1:])


def _restate_the_statement(page: Page, step: Step, w: Working, old: Node, new: Node) -> None:
    page.open(step.technique)
    page.name(step.technique)
    settle(page, step.sides)
    page.resume(step.technique)
    gap, target = gap_of(w, old), gap_of(w, new)
    if gap is not None and target is not None and target in (gap, -gap) and new.args[1] == ZERO:
        large, small = old.args if gap == target else old.args[::-1]
        page.say(chain([large if small == ZERO else minus(large, small), w.result(new.args[0]), new.args[0]]))
    page.say(f"To show that {said(old)}, it is enough to show that {said(new)}")


def _new_conditions(page: Page, before: Goal, after: Goal) -> list[Node]:
    conditions = [g for g in news(before, after) if not is_declaration(g) and not _is_spent(page, after, g)]
    conditions = [given for given in conditions if not clause_of(given)]
    return [given for given in conditions if given.op not in ("!=", "or", *ORDERINGS)] or [
        g for g in conditions if g.op != "!="
    ][:4]


def _becomes(page: Page, before: Goal, after: Goal) -> None:
    if conditions := _new_conditions(page, before, after):
        page.say(f"{'The conditions become' if conditions[1:] else 'This gives'} {all_said(conditions)}")
    if after.question != before.question and after.verb == "show":
        page.say(f"It remains to show that {said(after.question)}")
    elif after.question != before.question and after.ranging and not is_call(after.question, "values"):
        page.say(f"We need {asked(after.question)}")


def _is_spent(page: Page, goal: Goal, given: Node) -> bool:
    """True whatever the unknowns are, now that something was put in."""
    if given.op == "=" and free_names(given):
        return gap_of(in_letters(page.working(goal)), given) == 0
    is_plain = not free_names(given) and not functions_in(given) and not any(map(bound_names, given.walk()))
    return is_plain and page.working(setting([])).holds(given)


@telling(Substitute)
def substitute(page: Page, step: Step) -> None:
    assert isinstance(step.move, Substitute)
    kind, equations = step.move.kind(step.goal), step.move.equations
    question = step.goal.question
    if is_call(question, "cases") and [case.args[0] for case in question.args] == [step.claim] and page.last_line:
        page.cover(*step.walk())  # The value is found, and what is left only guards the reading.
        return
    is_given = not step.sides and all(equation in step.goal.givens for equation in equations)
    page.resume(step.technique) if is_given else page.open(step.technique)
    if kind == "replace":
        _replace(page, step, *equations[0].args)
        return
    stated = listed(map(f, equations))
    if kind == "name":
        page.say(f"Let {stated}")
        page.hint(f"Let {stated}")
    elif kind == "parametrise":
        declared = [given for given in step.move.conditions if not is_silent(given)]
        page.say(f"Write {stated}" + f", where {all_said(declared)}" * bool(declared))
        page.hint(f"Write {stated}")
    else:
        page.name(step.technique if step.sides else f"Substitute for {listed(f(each.args[0]) for each in equations)}")
    is_rounding = kind == "name" and is_call(equations[0].args[1], "floor", "ceil")
    clauses = settle(page, [s for s in step.sides if not (kind == "parametrise" or is_rounding) or not is_immediate(s)])
    clauses = list(step.move.conditions) if is_rounding else clauses
    page.resume(step.technique)
    page.cover(*(each for side in step.sides for each in side.walk()))
    page.say(f"Then {all_said(clauses)}" * bool(clauses and kind != "eliminate"))
    for part in step.parts:
        if is_settled(part) and kind == "eliminate" and page.last_line:
            continue
        before = step.goal.assuming(*equations, *clauses, *step.move.conditions[:1]) if kind == "name" else step.goal
        if kind == "eliminate" and (conditions := _new_conditions(page, before, part.goal)):
            page.say(f"Putting in {stated} gives {all_said(conditions)}")
            before = replace(before, givens=part.goal.givens)
        elif kind == "eliminate" and not page.last_line.endswith(f" {stated}."):
            page.introduce(f"Put in {stated}")
        _becomes(page, before, part.goal)
    page.go_on(step)


def _replace(page: Page, step: Step, old: Node, new: Node) -> None:
    page.cover(step)
    if is_call(old, "simple"):  # That no root is repeated is seen once they are found.
        page.cover(*(each for side in step.sides for each in side.walk()))
        page.go_on(step)
        return
    found = [part for part in step.parts if part.goal.verb == "find" and part.goal.question == old][:1]
    if found:
        if not isinstance(found[0].move, Substitute) or found[0].move.kind(found[0].goal) != "replace":
            page.introduce(f"First find {asked(old)}")
        page.tell(found[0])
        page.resume(step.technique)
    else:
        page.hint(f"Find {f(old)} first" * bool(step.sides))
        settle(page, step.sides)
        page.resume(step.technique)
    is_stated = all(show(part) in page.last_line for part in (new.args if new.op == "set" else [new]))
    if found and not is_stated:
        page.say(f"So {asked(old)} {'are' if new.op in ('set', 'where') else 'is'} {f(new)}")
    elif not is_stated:
        page.say(f"We have {f(Node('=', (old, new)))}" if not step.sides else f"So {f(old)} = {f(new)}")
    for part in step.parts[len(found) :]:
        _becomes(page, step.goal.assuming(Node("=", (old, new))) if not has_values(old) else step.goal, part.goal)
    page.go_on(step, step.parts[len(found) :])


@telling(Cases)
def cases(page: Page, step: Step) -> None:
    assert isinstance(step.move, Cases)
    conditions = step.move.conditions
    if step.technique.startswith("Vieta") and any(p.title == step.technique and p.lines for p in page.paragraphs):
        page.cover(*(each for side in step.sides for each in side.walk()))
        page.go_on(step)
        return
    page.open(step.technique)
    page.cover(step)
    if len(conditions) == 1 and step.technique == "Completing the square" and step.goal.verb == "find":
        w = in_letters(page.working(step.goal))
        page.write(w, *completing_the_square(w, equations_of(step.goal)[0].given, conditions[0]))
        page.cover(*(each for side in step.sides for each in side.walk()))
        page.go_on(step)
        return
    if len(conditions) == 1:
        page.name(step.technique)
        settle(page, step.sides)
        page.resume(step.technique)
        parts = conjuncts(conditions[0])
        if not all(said(part) in " ".join(page.paragraphs[-1].lines[-len(parts) :]) for part in parts):
            page.say(f"So {said(conditions[0])}")
        page.go_on(step)
        return
    for side in step.sides:
        page.cover(*side.walk()) if is_immediate(side) else page.tell(side)
    page.resume(step.technique)
    heads = [_head(condition) for condition in conditions]
    w = in_letters(page.working(step.goal))
    if disjunction(conditions) not in step.goal.givens:
        page.write(w, *as_a_product(w, spoken(step.goal), conditions))
    page.say(f"There are {len(conditions)} cases: {'; '.join(map(all_said, heads))}")
    page.hint(
        "Split into cases" + f": {'; '.join(map(all_said, heads))}" * all(h.op != "=" for hs in heads for h in hs)
    )
    _each_case(page, step, conditions)
    page.open("The cases together")
    page.say(_joined(step, page.label(step)))


def _head(condition: Node) -> list[Node]:
    """What marks the case off, without the equation that holds in it."""
    parts = conjuncts(condition)
    return [part for part in parts if part.op != "="] or list(parts) if parts[-1].op == "=" else list(parts)


def _each_case(page: Page, step: Step, conditions: Sequence[Node]) -> None:
    page.depth += 1
    for place, condition in enumerate(conditions, 1):
        page.paragraphs.append(Paragraph(f"Case {place}", page.depth, is_fixed=True))
        head = _head(condition)
        page.say(f"Suppose that {all_said(head)}")
        for equation in (part for part in conjuncts(condition) if part not in head):
            w = in_letters(page.working(step.goal))
            for given in spoken(step.goal):
                plain = without_bars(w, given, head)
                if plain != given and (
                    lines := steps_between(w, plain, equation, is_sure=not free_names(equation))
                    or [""] * (f(plain) == f(equation) or not free_names(equation))
                ):
                    page.write(w, f"Then {f(given)} reads {f(plain)}", *lines)
                    break
            else:
                page.write(w, *from_the_givens(w, spoken(step.goal), equation) or [f"Then {f(equation)}"])
        wanted = step.goal.assuming(condition)
        page.go_on(step, [part for part in step.parts if part.goal.givens == wanted.givens])
    page.depth -= 1


def _joined(step: Step, label: Node) -> str:
    if step.claim == TRUE:
        return f"In every case, {said(step.goal.question)}"
    if step.claim in FINDINGS:
        return "No case has a solution" if step.claim == IMPOSSIBLE else "The cases do not give one answer"
    if step.claim.op == "where":
        return f"Together, {said(step.claim.args[1])}"
    return f"Together, {asked(label)} {'are' if is_call(step.goal.question, 'values') else 'is'} {f(step.claim)}"
