"""Goals that a person would settle by a route of their own: each is told so, if that route gives the claim."""

from got_tasks.maths.kernel.moves.decide import Decide
from got_tasks.maths.kernel.syntax import TRUE, conjunction, functions_in
from got_tasks.maths.telling.calculating import conclude, gives_the_claim
from got_tasks.maths.telling.deriving import derive
from got_tasks.maths.telling.divisibility import multiple_in
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.patterns import matches
from got_tasks.maths.telling.quadratics import solving
from got_tasks.maths.telling.reasons import by_a_known_multiple
from got_tasks.maths.telling.shapes import denominators, has
from got_tasks.maths.telling.sides import is_settled, spoken
from got_tasks.maths.telling.trees import ZERO, at, belongs, equation, in_cycles, minus, mul, power
from got_tasks.maths.telling.words import asked, chain, f, listed, said
from got_tasks.maths.telling.working import Working, require
from got_tasks.maths.telling.working.testing import checked, tested
from got_tools.notation import Node, call, is_call, is_term, is_total, name
from got_tools.notation.binders import free_names


def by_calculation(page: Page, step: Step) -> bool:
    """The question has come down to numbers, so the other unknowns need only exist."""
    require(page.last_line and is_settled(step))
    page.resume("Calculation")
    page.pass_over(step)
    conclude(page, step, page.working(step.goal), step.goal.question)
    return True


def _in_one_unknown(page: Page, step: Step) -> tuple[Working, Node, list[Node]]:
    require(step.finds_a_value and len(step.goal.names) == 1 and (givens := spoken(step.goal)))
    return page.letters(step), name(step.goal.names[0]), givens


def _with_the_solutions(page: Page, step: Step, title: str, w: Working, x: Node, found: list[Node]) -> bool:
    require(gives_the_claim(page.working(step.goal), step, x, found))
    page.open(title)
    page.name(title)
    values = list(dict.fromkeys(map(f, found)))
    page.write(w, f"So the {'solutions are' if values[1:] else 'solution is'} {listed(values)}")
    page.say(f"So {asked(step.goal.question)} is {f(step.claim)}" * (not is_call(step.goal.question, "values")))
    return True


def piece_by_piece(page: Page, step: Step) -> bool:
    """One equation in f(x), where f has a formula for each stretch."""
    require(step.goal.clauses)
    w, x, givens = _in_one_unknown(page, step)
    equations = [given for given in givens if given.op == "=" and functions_in(given) and free_names(given)]
    require(len(equations) == 1 and step.goal.ranging == x and belongs(x, "reals") in step.goal.givens)
    terms = [part for part in equations[0].walk() if is_term(part)]
    term, pieces = next(filter(free_names, terms), ZERO), []
    for clause in step.goal.clauses.get(term.text, []):
        index = clause.given.args[0].args[0].args[0]
        require(term.args == (x,) and index.op == "name")
        value, condition = (at(part, index, x) for part in (clause.value, conjunction(clause.conditions)))
        cases = [case.args for case in value.args] if is_call(value, "cases") else [(value, TRUE)]
        pieces += [(each, conjunction([condition, test])) for each, test in cases]
    require(pieces[1:])
    known, found = equations[0].replace({part: w.apart(part) for part in terms if not free_names(part)}), []
    for value, condition in pieces:
        plain, tests = known.replace({term: value}), [condition, *(g for g in givens if g not in equations)]
        w.note(f"Where {said(condition)}, the equation is {f(plain)}")
        real = [each for each in solving(w, plain, x) if w.holds(belongs(each, "reals"))]
        w.note(tested(w, x, real, tests) if real else "No root is real")
        found += [each for each in real if all(w.is_true(at(test, x, each)) for test in tests)]
    return _with_the_solutions(page, step, "Piece by piece", w, x, found)


def where_undefined(page: Page, step: Step) -> bool:
    """The zeros of the denominators."""
    require(values := [value for [value] in matches("not defined(v)", *step.goal.givens) if not has(value, "call")])
    w, x, givens = _in_one_unknown(page, step)
    require(len(givens) == 1 and step.goal.ranging == x)
    w.note(f"{f(values[0])} is undefined where a denominator is zero")
    found = []
    for below in denominators(values[0]):
        w.note(f"Solve {f(equation(below, 0))}")
        found += solving(w, equation(below, 0), x)
    found = [each for each in found if all(w.holds(at(given, x, each)) for given in step.goal.domains[x.text])]
    return _with_the_solutions(page, step, "Zeros of the denominators", w, x, found)


def directly(page: Page, step: Step) -> bool:
    """One equation that simplifies to its one solution, where the proof went a longer way round."""
    require(len(list(step.walk())) > 4 or step.uses(Decide))
    w, x, (given, *others) = _in_one_unknown(page, step)
    value = step.claim.args[0] if step.claim.op == "set" and len(step.claim.args) == 1 else step.claim
    require(step.goal.question in (x, call("values", x)) and value.op not in ("set", "where"))
    require(given.op == "=" and not others and not functions_in(given) and not any(map(is_total, given.walk())))
    require(derive(w, given, equation(x, value)) and "which is not zero" not in w.notes[-1])  # It is plainer to factor.
    check = checked(w, at(given, x, value))
    page.open("Solving the equation")
    page.write(w, f"It fits: {check}")
    return True


def by_reduction(page: Page, step: Step) -> bool:
    """A polynomial in a root of a quadratic: the root's square is written in lower powers, again and again."""
    question = step.goal.question
    require(question.args and not has(question, "call", "div"))
    w, x, givens = _in_one_unknown(page, step)
    require(quadratics := [g for g in givens if g.op == "=" and w.value(call("degree", minus(*g.args), x)) == 2])

    def reduced(node: Node) -> Node:
        return w.result(call("remainder", node, minus(*quadratics[0].args), x))

    require(w.holds(equation(reduced(question), step.claim)))
    inner = question.replace({b: reduced(b) for b, _ in matches("b^n", *question.walk()) if b.op == "add"})
    expanded = w.result(inner)
    powers = {power(x, n): w.whole(n) for _, n in matches("x^n", *expanded.walk())}
    period = next((k for k in range(2, 7) if not free_names(reduced(power(x, k)))), 0)
    require((highest := period or max(powers.values(), default=0)) <= 8)
    if not derive(w, quadratics[0], square := equation(power(x, 2), reduced(power(x, 2)))):
        w.note(f"We have {f(square)}")
    for k in range(3, highest + 1):
        w.note(chain([power(x, k), times_x := mul(x, reduced(power(x, k - 1))), w.result(times_x), reduced(times_x)]))
    cycles = {part: in_cycles(x, power(x, period), n, period) for part, n in powers.items() if n > period > 0}
    page.open("Reducing the powers")
    page.hint("Use the equation to lower the powers.")
    lowered = expanded.replace({part: reduced(part) for part in powers})
    page.write(w, f"So {chain([step.label, inner, expanded, expanded.replace(cycles), lowered, step.claim])}")
    return True


def from_a_multiple(page: Page, step: Step) -> bool:
    """A divisibility from one that is assumed, where the proof went through the remainders."""
    require(step.goal.verb == "show" and step.claim == TRUE and multiple_in(step.goal.question))
    require(by_a_known_multiple(w := page.working(step.goal), spoken(step.goal), step.goal.question))
    page.resume("Divisibility")
    page.write(w)
    return True
