"""Induction, and general terms."""

from collections.abc import Iterator
from contextlib import suppress

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.induct import Induct
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.moves.recurrences import GeneralTerms, NewSequence, Nothing
from got_tasks.maths.kernel.moves.rewrite import Compare
from got_tasks.maths.kernel.syntax import TRUE, clause_of, functions_in
from got_tasks.maths.rules.evaluation.forms import product_of_factors
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.page import Page, Paragraph, Step
from got_tasks.maths.telling.proving import plainly
from got_tasks.maths.telling.sides import is_declaration, is_immediate, settle, telling
from got_tasks.maths.telling.trees import add, div, equation, minus, mul, neg, power
from got_tasks.maths.telling.words import all_said, chain, f, formulas, listed, said
from got_tasks.maths.telling.working import Working
from got_tasks.maths.theories.logic import Undefined
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, is_term, name, number
from got_tools.notation.binders import all_names, fresh, substitute

_EVIDENT = ("Arithmetic sequence", "Geometric sequence", "Telescoping sum", "Telescoping product")


def _open(page: Page, step: Step, title: str) -> None:
    page.open(title)
    page.cover(step, *(each for side in step.sides if is_immediate(side) for each in side.walk()))
    settle(page, step.sides)
    page.resume(title)


@telling(Induct)
def induct(page: Page, step: Step) -> None:
    assert isinstance(step.move, Induct)
    move, n = step.move, name(step.move.index)
    _open(page, step, step.technique)
    if move.gives:
        w = page.working(step.goal)
        lines = []
        with suppress(CalculatorError, Undefined):  # The induction stands without it.
            lines = list(_finding(w, step, move))
        page.write(w, *lines)
        page.name(step.technique)
        if step.technique in _EVIDENT and lines[1:]:
            return
    claim = f"{said(move.statement(step.goal))} for every {f(Node('>=', (n, move.start)))}"
    page.say(f"We show by {'strong ' * move.strong}induction that {claim}")
    page.hint(f"Use induction on {f(n)}")
    cases = move.cases(step.goal)
    parts = step.parts or [Step(step.number, "", "", case, Compare(), [], TRUE) for case in cases]
    page.depth += 1
    if len(parts) == move.modulus:
        page.paragraphs.append(
            Paragraph("Base case", page.depth, [f"At the start, {f(move.start)}, it holds as given."])
        )
    for place, part in enumerate(parts):
        is_base = place < len(parts) - move.modulus
        page.paragraphs.append(Paragraph("Base case" if is_base else "Inductive step", page.depth, is_fixed=True))
        assumed = [g for g in part.goal.givens if g not in step.goal.givens and not is_declaration(g)]
        page.say(f"{f'Assume that {all_said(assumed)}. ' * (not is_base)}We need {said(part.goal.question)}")
        page.hint(f"Assume it for {f(n)}, and write the next case in terms of that one" * (not is_base))
        page.tell(part) if step.parts else plainly(page, part)
    page.depth -= 1
    page.open("Conclusion")
    page.say(f"By induction, {claim}")


def _linear(goal: Goal) -> tuple[Node, list[Node], Node, Node] | None:
    """For the one rule a(n + k) = w0 a(n) + w1 a(n + 1) + ... + rest: its left side, the weights, the rest and n."""
    clauses = goal.clauses.get(goal.question.text, [])
    if len(clauses) != 1 or len(clauses[0].indices) != 1 or not clauses[0].indices[0].name:
        return None
    clause, n = clauses[0], name(clauses[0].indices[0].name)
    terms = dict.fromkeys(part for part in clause.value.walk() if is_term(part))
    letters = {term: name(f"u_{place}") for place, term in enumerate(terms)}
    plain = [given for given in goal.givens if not functions_in(given)]
    w = Working(setting([*plain, clause.binder, *(Node("in", (u, name("reals"))) for u in letters.values())]))
    value, left = clause.value.replace(letters), clause.given.args[0].args[0]
    weights = {
        w.value(minus(left.args[0], term.args[0])): w.result(call("coefficient", value, u, number(1)))
        for term, u in letters.items()
    }
    if not weights or any(type(gap) is not int or gap < 1 for gap in weights):
        return None
    rest = w.result(substitute(value, {u.text: number(0) for u in letters.values()}))
    return left, [weights.get(gap, number(0)) for gap in range(max(weights), 0, -1)], rest, n


def _finding(w: Working, step: Step, move: Induct) -> Iterator[str]:
    """How the formula is come by."""
    asked, n, found = step.goal.question, name(move.index), move.gives[0]
    first = [substitute(asked, {n.text: w.result(add(move.start, k))}) for k in range(max(move.stride, 5))]
    rule = _linear(step.goal) if step.technique in (*_EVIDENT, "Characteristic equation") and is_term(asked) else None
    if rule is None:
        w.note("", "Work out the first terms, and guess the formula.")
        yield f"The first terms are {formulas(map(w.result, first))}. They suggest {f(equation(asked, found))}"
        return
    left, weights, rest, index = rule
    start, steps = w.result(first[0]), w.result(minus(n, move.start))
    if step.technique == "Characteristic equation":
        t = name(fresh(all_names(*step.goal.givens), "tr"))
        terms = [neg(mul(weight, power(t, k))) for k, weight in enumerate(weights)]
        polynomial = Working(step.goal.assuming(Node("in", (t, name("complexes"))))).value(
            add(power(t, len(weights)), *terms)
        )
        w.note("", "Solve the characteristic equation.")
        yield f"The characteristic polynomial is {chain([tidy(polynomial), product_of_factors(polynomial)])}"
        particular = f", with a particular solution for the term {f(rest)}" * (rest != number(0))
        given = listed(f(equation(term, w.result(term))) for term in first[: len(weights)])
        yield f"So try a combination of the powers of its roots{particular}. Fitting it to {given} gives {f(found)}"
    elif step.technique in _EVIDENT[:2]:
        is_sum = step.technique == _EVIDENT[0]
        change = f"{f(rest)} more than" if is_sum else f"{f(weights[0])} times"
        formula = add(start, mul(rest, steps)) if is_sum else mul(start, power(weights[0], steps))
        yield f"Each term is {change} the one before, from {f(start)}"
        yield f"So {f(asked)} = {w.identity(formula, found)}"
    else:
        is_sum, k = step.technique == _EVIDENT[2], name(fresh(all_names(*step.goal.givens), "kj"))
        shifted = add(k, 1 - w.value(substitute(left.args[0], {index.text: number(0)})))
        term = substitute(rest if is_sum else weights[0], {index.text: k if shifted.args[1] == number(0) else shifted})
        total = call("sum" if is_sum else "product", term, k, move.start, minus(n, 1))
        general = Working(step.goal.assuming(Node("in", (k, name("integers"))), Node(">=", (k, move.start))))
        here, after = (substitute(found, {n.text: at}) for at in (k, add(k, 1)))
        w.note("", f"{'Add up the differences' if is_sum else 'Multiply the ratios'} of neighbouring terms.")
        yield f"From term to term, {chain([asked, add(start, total) if is_sum else mul(start, total)])}"
        yield f"As {general.identity(term, minus(after, here) if is_sum else div(after, here))}, this telescopes"
        yield f"So {chain([asked, found])}"


@telling(NewSequence)
def new_sequence(page: Page, step: Step) -> None:
    assert isinstance(step.move, NewSequence)
    _open(page, step, step.technique)
    rules = [given.args[0] if clause_of(given) else given for given in step.move.givens]
    page.say(f"Let {f(step.move.equation)}. Then the givens become {all_said(rules)}")
    page.hint(f"Let {f(step.move.equation)}")
    page.cover(step)
    page.tell(step.parts[0])
    page.open("Going back")
    page.say(
        f"So {chain([step.move.equation.args[1], step.parts[0].claim])}, and {chain([step.goal.question, step.claim])}"
    )


@telling(GeneralTerms)
def general_terms(page: Page, step: Step) -> None:
    page.open(step.technique)
    page.cover(step)
    page.introduce("First find the general term")
    page.hint("Find the general term first.")
    for part in step.parts[:-1]:
        page.tell(part)
    page.go_on(step, step.parts[-1:])


@telling(Nothing)
def nothing(page: Page, step: Step) -> None:
    assert isinstance(step.move, Nothing)
    page.open(step.technique)
    page.cover(step)
    page.say(f"Take {all_said(step.move.values)}" * bool(step.move.values))
    for side in step.sides:
        page.tell(side)
    page.resume(step.technique)
    page.say(f"So {f(step.goal.question)} does not exist")
