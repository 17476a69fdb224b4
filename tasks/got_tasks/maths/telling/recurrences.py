"""Induction, and general terms."""

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.induct import Induct
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.moves.recurrences import GeneralTerms, NewSequence, Nothing
from got_tasks.maths.kernel.moves.rewrite import Compare
from got_tasks.maths.kernel.syntax import TRUE, clause_of, functions_in, plus
from got_tasks.maths.telling.page import Page, Step, telling
from got_tasks.maths.telling.proving import plainly
from got_tasks.maths.telling.sides import is_declaration, needing_an_idea, settle
from got_tasks.maths.telling.trees import (
    ONE,
    ZERO,
    add,
    at,
    belongs,
    compare,
    div,
    equation,
    minus,
    mul,
    neg,
    polynomial,
    power,
)
from got_tasks.maths.telling.words import all_said, chain, f, formulas, listed, said
from got_tasks.maths.telling.working import Working, require
from got_tasks.maths.telling.working.totals import joined
from got_tools.notation import Node, call, is_term, name
from got_tools.notation.binders import all_names, fresh

_EVIDENT = ("Arithmetic sequence", "Geometric sequence", "Telescoping sum", "Telescoping product")


def _open(page: Page, step: Step) -> None:
    page.begin(step)
    settle(page, step, needing_an_idea(page, step))


@telling(Induct)
def induct(page: Page, step: Step, move: Induct) -> None:
    n, w = name(move.index), page.working(step.goal)
    _open(page, step)
    is_derived = bool(move.gives) and w.first((_by_its_rule, _by_guessing), step, move) and len(w.notes) > 1
    page.write(w)
    if is_derived and step.technique in _EVIDENT:
        return
    claim = f"{said(move.statement(step.goal))} for every {f(compare(n, '>=', move.start))}"
    page.say(f"We show by {'strong ' * move.strong}induction that {claim}")
    page.hint(f"Use induction on {f(n)}")
    parts = step.parts or [Step(step.number, "", "", case, Compare(), [], TRUE) for case in move.cases(step.goal)]
    with page.deeper():
        if len(parts) == move.modulus:
            page.open_case("Base case")
            page.say(f"At the start, {f(move.start)}, it holds as given")
        for place, part in enumerate(parts):
            is_base = place < len(parts) - move.modulus
            page.open_case("Base case" if is_base else "Inductive step")
            assumed = [g for g in part.goal.givens if g not in step.goal.givens and not is_declaration(g)]
            page.say(f"{f'Assume that {all_said(assumed)}. ' * (not is_base)}We need {said(part.goal.question)}")
            page.hint(f"Assume it for {f(n)}, and write the next case in terms of that one" * (not is_base))
            page.tell(part) if step.parts else plainly(page, part, Compare())
    page.open("Conclusion")
    page.say(f"By induction, {claim}")


def _first_terms(w: Working, move: Induct) -> list[Node]:
    return [at(w.goal.question, name(move.index), w.result(add(move.start, k))) for k in range(max(move.stride, 5))]


def _by_guessing(w: Working, step: Step, move: Induct) -> bool:
    terms = formulas(map(w.result, _first_terms(w, move)))
    w.hint("Work out the first terms, and guess the formula.")
    return w.note(f"The first terms are {terms}. They suggest {f(equation(w.goal.question, move.gives[0]))}")


def _linear(goal: Goal) -> tuple[Node, list[Node], Node, Node]:
    """For the one rule a(n + k) = w0 a(n) + w1 a(n + 1) + ... + rest: its left index, the weights, the rest and n."""
    clauses = goal.clauses.get(goal.question.text, [])
    require(len(clauses) == 1 and len(clauses[0].indices) == 1)
    clause, index = clauses[0], clauses[0].given.args[0].args[0].args[0]
    letters = {term: name(f"u_{place}") for place, term in enumerate(filter(is_term, clause.value.walk()))}
    plain = [given for given in goal.givens if not functions_in(given)]
    w = Working(setting([*plain, clause.binder, *(belongs(u, "reals") for u in letters.values())]))
    value = clause.value.replace(letters)
    weights = {w.whole(minus(index, term.args[0])): w.coefficients(value, u)[-1] for term, u in letters.items()}
    require(min(weights, default=0) > 0)
    rest = w.result(clause.value.replace(dict.fromkeys(letters, ZERO)))
    return index, [weights.get(gap, ZERO) for gap in range(max(weights), 0, -1)], rest, clause.binder.args[0]


def _by_its_rule(w: Working, step: Step, move: Induct) -> bool:
    """How the formula is come by, from a linear rule."""
    asked, n, found = step.goal.question, name(move.index), move.gives[0]
    require(step.technique in (*_EVIDENT, "Characteristic equation") and is_term(asked))
    (left, weights, rest, index), first = _linear(step.goal), _first_terms(w, move)
    start, steps = w.result(first[0]), w.result(minus(n, move.start))
    if step.technique == "Characteristic equation":
        t = name(fresh(all_names(*step.goal.givens), "tr"))
        inner, value = w.with_letter(t, "complexes"), polynomial([*map(neg, weights), ONE], t)
        w.note(f"The characteristic polynomial is {chain([inner.result(value), inner.factored(value)])}")
        w.hint("Solve the characteristic equation.")
        particular = f", with a particular solution for the term {f(rest)}" * (rest != ZERO)
        given = listed(f(equation(term, w.result(term))) for term in first[: len(weights)])
        fitted = f"Fitting it to {given} gives {f(found)}"
        return w.note(f"So try a combination of the powers of its roots{particular}. {fitted}")
    is_sum = step.technique in _EVIDENT[::2]
    if step.technique in _EVIDENT[:2]:
        change = f"{f(rest)} more than" if is_sum else f"{f(weights[0])} times"
        w.note(f"Each term is {change} the one before, from {f(start)}")
        general = add(start, mul(rest, steps)) if is_sum else mul(start, power(weights[0], steps))
        return w.note(f"So {f(asked)} = {w.identity(general, found)}")
    k = name(fresh(all_names(*step.goal.givens), "kj"))
    term = at(rest if is_sum else weights[0], index, plus(k, 1 - w.whole(at(left, index, 0))))
    total = call("sum" if is_sum else "product", term, k, move.start, minus(n, 1))
    neighbours = (minus if is_sum else div)(at(found, n, add(k, 1)), at(found, n, k))
    inner = Working(step.goal.assuming(belongs(k, "integers"), compare(k, ">=", move.start)))
    w.hint(f"{'Add up the differences' if is_sum else 'Multiply the ratios'} of neighbouring terms.")
    w.note(f"From term to term, {chain([asked, joined(total, [start, total])])}")
    w.note(f"As {inner.identity(term, neighbours)}, this telescopes")
    return w.note(f"So {chain([asked, found])}")


@telling(NewSequence)
def new_sequence(page: Page, step: Step, move: NewSequence) -> None:
    _open(page, step)
    rules = [given.args[0] if clause_of(given) else given for given in move.givens]
    page.say(f"Let {f(move.equation)}. Then the givens become {all_said(rules)}")
    page.hint(f"Let {f(move.equation)}")
    page.tell(step.parts[0])
    page.open("Going back")
    page.say(f"So {chain([move.equation.args[1], step.parts[0].claim])}, and {chain([step.goal.question, step.claim])}")


@telling(GeneralTerms)
def general_terms(page: Page, step: Step, move: GeneralTerms) -> None:
    page.open(step.technique)
    page.cover(step)
    page.introduce("First find the general term")
    page.hint("Find the general term first.")
    page.tell(*step.parts[:-1])
    page.go_on(step, step.parts[-1:])


@telling(Nothing)
def nothing(page: Page, step: Step, move: Nothing) -> None:
    page.open(step.technique)
    page.cover(step)
    page.say(f"Take {all_said(move.values)}" * bool(move.values))
    page.tell(*step.sides)
    page.resume(step.technique)
    page.say(f"So {f(step.goal.question)} does not exist")
