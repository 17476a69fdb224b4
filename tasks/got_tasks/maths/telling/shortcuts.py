"""Goals that a person would settle by a route of their own: each is told so, if that route gives the claim."""

from got_tasks.maths.kernel.claims import FINDINGS
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.decide import Decide
from got_tasks.maths.kernel.moves.evaluate import Evaluate
from got_tasks.maths.kernel.moves.rewrite import Compare
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.syntax import TRUE, conjunction, functions_in, has_values
from got_tasks.maths.telling.calculating import conclude, over_values
from got_tasks.maths.telling.deriving import in_letters, steps_between
from got_tasks.maths.telling.evaluating import run_through
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.quadratics import solving
from got_tasks.maths.telling.reasons import by_a_known_multiple
from got_tasks.maths.telling.sides import is_settled, spoken
from got_tasks.maths.telling.trees import (
    equation,
    minus,
    mul,
    power,
)
from got_tasks.maths.telling.words import all_said, asked, chain, f, listed
from got_tasks.maths.telling.working.testing import checked, tested
from got_tools.notation import Node, call, is_call, is_term, is_total, name
from got_tools.notation.binders import free_names, substitute


def piece_by_piece(page: Page, step: Step) -> bool:
    """One equation in f(x), where f has a formula for each stretch."""
    goal, givens = step.goal, spoken(step.goal)
    equations = [given for given in givens if given.op == "=" and functions_in(given) and free_names(given)]
    if len(goal.names) != 1 or len(equations) != 1 or not goal.clauses or goal.ranging != name(goal.names[0]):
        return False
    x, w = name(goal.names[0]), in_letters(page.working(goal))
    term = next(part for part in equations[0].walk() if is_term(part) and free_names(part))
    clauses = goal.clauses.get(term.text, [])
    if term.args != (x,) or any(len(c.indices) != 1 or c.indices[0].slope != 1 or c.indices[0].offset for c in clauses):
        return False
    pieces = [
        [substitute(part, {c.indices[0].name or "": x}) for part in (c.value, conjunction(c.conditions))]
        for c in clauses
    ]
    pieces = (
        [list(case.args) for case in pieces[0][0].args]
        if len(pieces) == 1 and is_call(pieces[0][0], "cases")
        else pieces
    )
    if len(pieces) < 2 or Node("in", (x, name("reals"))) not in goal.givens:
        return False
    known = equations[0].replace(
        {part: w.apart(part) for part in equations[0].walk() if is_term(part) and not free_names(part)}
    )
    lines, found = w.lines(), []
    for value, condition in pieces:
        plain, tests = known.replace({term: value}), [condition, *(g for g in givens if g != equations[0])]
        working, roots = solving(w, plain, x)
        real = [each for each in roots if w.holds(Node("in", (each, name("reals"))))]
        kept = [each for each in real if all(w.is_true(substitute(test, {x.text: each})) for test in tests)]
        lines += [f"Where {all_said([condition])}, the equation is {f(plain)}", *working]
        lines.append(tested(w, x, real, tests) if real else "No root is real")
        found += kept
    return _with_the_solutions(page, step, "Piece by piece", lines, found)


def _with_the_solutions(page: Page, step: Step, title: str, lines: list[str], found: list[Node]) -> bool:
    """Writes the working, if the solutions that it found give the claim."""
    question = step.goal.question
    answer = over_values(question, lambda _: Node("set", tuple(found)))
    if step.claim in FINDINGS or not found or not page.working(step.goal).holds(equation(answer, step.claim)):
        return False
    page.open(title)
    page.cover(*step.walk())
    page.name(title)
    values = listed(map(f, dict.fromkeys(found)))
    page.say(*lines, f"So the {'solutions are' if len(set(found)) > 1 else 'solution is'} {values}")
    page.say(f"So {asked(question)} is {f(step.claim)}" * (not is_call(question, "values")))
    return True


def by_testing(page: Page, step: Step) -> bool:
    """A split into cases, where the one unknown is already down to a few numbers."""
    goal = step.goal
    options = [given.args for given in goal.givens if given.op == "or" and len(goal.names) == 1]
    is_listed = any(
        all(o.op == "=" and o.args[0].op == "name" and not free_names(o.args[1]) for o in each) for each in options
    )
    if (
        not isinstance(step.move, Cases)
        or not is_listed
        or goal.verb != "find"
        or any(g.op == "for" for g in goal.conditions)
    ):
        return False
    if not all(isinstance(each.move, Cases | Evaluate | Compare | Substitute) for each in step.walk()):
        return False
    run_through(page, step, goal)
    page.cover(*step.walk())
    return True


def by_calculation(page: Page, step: Step) -> bool:
    """The question has come down to numbers, so the other unknowns need only exist."""
    if not is_settled(step) or not page.last_line:
        return False
    page.resume("Calculation")
    page.cover(*step.walk())
    conclude(page, step, page.working(step.goal), step.goal.question)
    return True


def where_undefined(page: Page, step: Step) -> bool:
    """The zeros of the denominators."""
    goal, givens = step.goal, spoken(step.goal)
    if len(goal.names) != 1 or len(givens) != 1 or givens[0].op != "not" or not is_call(givens[0].args[0], "defined"):
        return False
    x, w, value = name(goal.names[0]), in_letters(page.working(goal)), givens[0].args[0].args[0]
    if goal.ranging != x or any(part.op == "call" for part in value.walk()):
        return False
    lines, found = [f"{f(value)} is undefined where a denominator is zero"], []
    for below in dict.fromkeys(part.args[1] for part in value.walk() if part.op == "div" and free_names(part.args[1])):
        working, roots = solving(w, equation(below, 0), x)
        lines += [f"Solve {f(equation(below, 0))}", *working]
        found += [each for each in roots if all(w.holds(substitute(g, {x.text: each})) for g in goal.domains[x.text])]
    return _with_the_solutions(page, step, "Zeros of the denominators", lines, found)


def directly(page: Page, step: Step) -> bool:
    """One equation that simplifies to its one solution, where the proof went a longer way round."""
    goal, givens = step.goal, spoken(step.goal)
    value = step.claim.args[0] if step.claim.op == "set" and len(step.claim.args) == 1 else step.claim
    if len(goal.names) != 1 or len(givens) != 1 or givens[0].op != "=" or goal.verb != "find" or value.op == "set":
        return False
    x, w = name(goal.names[0]), in_letters(page.working(goal))
    is_long = len(steps := list(step.walk())) > 4 or any(isinstance(each.move, Decide) for each in steps)
    if goal.question not in (x, call("values", x)) or not is_long or value.op == "where" or step.claim in FINDINGS:
        return False
    if (
        not (lines := steps_between(w, givens[0], equation(x, value)))
        or functions_in(givens[0])
        or any(map(is_total, givens[0].walk()))
    ):
        return False
    if any("which is not zero" in line for line in lines):  # It is plainer to factor.
        return False
    check = checked(w, substitute(givens[0], {x.text: value}))
    page.open("Solving the equation")
    page.cover(*step.walk())
    page.write(w, *lines, f"It fits: {check}")
    return True


def by_reduction(page: Page, step: Step) -> bool:
    """A polynomial in a root of a quadratic: the root's square is written in lower powers, again and again."""
    goal = step.goal
    if len(goal.names) != 1 or goal.verb != "find" or step.claim in FINDINGS or has_values(goal.question):
        return False
    x, w = name(goal.names[0]), in_letters(page.working(goal))
    quadratics = [g for g in spoken(goal) if g.op == "=" and w.value(call("degree", minus(*g.args), x)) == 2]
    if not quadratics or any(part.op in ("call", "div") for part in goal.question.walk()) or goal.question == x:
        return False
    divisor = w.result(minus(*quadratics[0].args))

    def reduced(node: Node) -> Node:
        return w.result(call("remainder", node, divisor, x))

    if not w.holds(equation(reduced(goal.question), step.claim)):
        return False
    lines = [f"From {f(quadratics[0])}, {f(equation(power(x, 2), reduced(power(x, 2))))}"]
    period = next((k for k in range(3, 7) if not free_names(reduced(power(x, k)))), 0)
    inner = goal.question.replace(
        {p.args[0]: reduced(p.args[0]) for p in goal.question.walk() if p.op == "pow" and p.args[0].op == "add"}
    )
    expanded = w.result(inner)
    degree = w.value(call("degree", expanded, x))
    if degree > 8 and not period:
        return False
    for k in range(3, (period or degree) + 1):
        times_x = mul(x, reduced(power(x, k - 1)))
        lines.append(chain([power(x, k), times_x, w.result(times_x), reduced(power(x, k))]))
    powers = {part for part in expanded.walk() if part.op == "pow"}
    cycle = {
        p: mul(power(power(x, period), k // period), *[power(x, k % period)] * bool(k % period))
        for p in powers
        if period and (k := w.value(p.args[1])) > period
    }
    forms = [
        page.label(step),
        inner,
        expanded,
        expanded.replace(cycle),
        expanded.replace({p: reduced(p) for p in powers}),
        step.claim,
    ]
    page.open("Reducing the powers")
    page.cover(*step.walk())
    page.hint("Use the equation to lower the powers.")
    page.say(*lines, f"So {chain(forms)}")
    return True


def from_a_multiple(page: Page, step: Step) -> bool:
    """A divisibility from one that is assumed, where the proof went through the remainders."""
    is_shown = step.goal.verb == "show" and step.claim == TRUE
    if lines := by_a_known_multiple(page.working(step.goal), spoken(step.goal), step.goal.question) if is_shown else []:
        page.resume("Divisibility")
        page.cover(*step.walk())
        page.say(*lines)
    return bool(lines)
