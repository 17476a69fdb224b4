"""The moves that turn a goal into simpler ones: `rewrite`, `substitute` and `cases`."""

from collections.abc import Sequence

from got_tasks.maths.kernel.claims import FINDINGS, IMPOSSIBLE
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.moves.rewrite import Chain, Restate, Unfold
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.syntax import TRUE, conjunction, functions_in, has_values
from got_tasks.maths.telling.deriving import (
    as_a_product,
    from_the_givens,
    gap_of,
    in_letters,
    steps_between,
    without_bars,
)
from got_tasks.maths.telling.factoring import factoring
from got_tasks.maths.telling.page import Page, Paragraph, Step
from got_tasks.maths.telling.restating import restated
from got_tasks.maths.telling.sides import is_declaration, is_immediate, is_silent, news, settle, since, spoken, telling
from got_tasks.maths.telling.words import all_said, asked, chain, f, listed, said
from got_tools.notation import ORDERINGS, Node, conjuncts, is_call, show
from got_tools.notation.binders import free_names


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
    if len(forms) > 2:
        page.hint(f"{step.technique}: rewrite {f(forms[0])}" + f" as {f(forms[1])}" * bool(free_names(forms[1])))
        forms[-2:-1] = w.forms(forms[-2])[:-1] or forms[-2:-1] if not free_names(forms[-2]) else forms[-2:-1]
    elif step.goal.verb == "factor":
        forms[1:-1] = [*w.forms(forms[0]), *factoring(w, w.value(forms[0]))[:-1]]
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
    old, new = conjunction(step.move.old), conjunction(step.move.new)
    is_idle = all(map(is_silent, conjuncts(old))) and step.goal.verb != "show"
    page.resume(step.technique) if is_idle or (new.op == "or" and page.last_line.endswith(f"{f(old)}.")) else page.open(
        step.technique
    )
    page.name(step.technique * (not is_idle))
    w = in_letters(page.working(step.goal))
    if step.goal.verb == "show" and old == conjunction([step.goal.question]):
        settle(page, step.sides)
        page.resume(step.technique)
        is_same = old.op == new.op != "and" and (gap := gap_of(w, old)) is not None and gap == gap_of(w, new)
        identity = (
            f", since {chain([Node('add', (old.args[0], Node('neg', old.args[1:]))), new.args[0]])}"
            if is_same and new.args[1].text == "0"
            else ""
        )
        page.say(f"To show that {said(old)}, it is enough to show that {said(new)}{identity}")
    else:
        lines = restated(
            w, conjuncts(old), [part for part in conjuncts(new) if not is_silent(part)] or [new], spoken(step.goal)
        )
        for side in step.sides:
            page.cover(*side.walk()) if is_immediate(side) else page.tell(side, deeper=True)
        page.resume(step.technique)
        page.write(w, *lines * (not is_idle))
    page.go_on(step)


def _becomes(page: Page, before: Goal, after: Goal) -> None:
    conditions = [
        given for given in news(before, after) if not is_declaration(given) and not _is_spent(page, after, given)
    ]
    if (
        conditions := [given for given in conditions if given.op != "!=" and given.op not in ORDERINGS]
        or conditions[:4]
    ):
        page.say(
            f"The conditions become {all_said(conditions)}" if conditions[1:] else f"This gives {said(conditions[0])}"
        )
    if after.question != before.question and after.verb == "show":
        page.say(f"It remains to show that {said(after.question)}")
    elif after.question != before.question and after.ranging and not is_call(after.question, "values"):
        page.say(f"We need {asked(after.question)}")


def _is_spent(page: Page, goal: Goal, given: Node) -> bool:
    """True of the numbers that were put in."""
    return not free_names(given) and not functions_in(given) and page.working(setting([])).holds(given)


@telling(Substitute)
def substitute(page: Page, step: Step) -> None:
    assert isinstance(step.move, Substitute)
    kind, equations = step.move.kind(step.goal), step.move.equations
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
    clauses = settle(page, [s for s in step.sides if kind != "parametrise" or not is_immediate(s)])
    page.resume(step.technique)
    page.cover(*(each for side in step.sides for each in side.walk()))
    if kind == "eliminate":
        is_stated = page.last_line.endswith(f" {stated}.")
        is_idle = not step.sides and len(page.paragraphs) == 1 and all(each in step.goal.givens for each in equations)
        page.introduce("Put this in" if is_stated else f"Put in {stated}") if is_idle else page.say(
            "Put this into the rest" if is_stated else f"Put in {stated}"
        )
    elif clauses:
        page.say(f"Then {all_said(clauses)}")
    for part in step.parts:
        _becomes(
            page,
            step.goal.assuming(*equations, *clauses, *step.move.conditions[:1]) if kind == "name" else step.goal,
            part.goal,
        )
    page.go_on(step)


def _replace(page: Page, step: Step, old: Node, new: Node) -> None:
    page.cover(step)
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
    page.open(step.technique)
    page.cover(step)
    if len(conditions) == 1:
        page.name(step.technique)
        settle(page, step.sides)
        page.resume(step.technique)
        if not any(said(conditions[0]) in line for line in page.paragraphs[-1].lines[-1:]):
            page.say(f"So {said(conditions[0])}")
        page.go_on(step)
        return
    for side in step.sides:
        page.cover(*side.walk()) if is_immediate(side) else page.tell(side)
    page.resume(step.technique)
    heads = [_head(condition) for condition in conditions]
    w = in_letters(page.working(step.goal))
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
                if plain != given and (lines := steps_between(w, plain, equation) or [""] * (f(plain) == f(equation))):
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
