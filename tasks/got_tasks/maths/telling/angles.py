"""A trigonometric value from given ones, and polar coordinates."""

from collections.abc import Mapping
from itertools import product

from got_tasks.maths.kernel.claims import FINDINGS
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import has_values
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.patterns import formula, matches, rewritten
from got_tasks.maths.telling.shapes import varying
from got_tasks.maths.telling.sides import spoken
from got_tasks.maths.telling.trees import ZERO, add, compare, div, equation, neg, power, root
from got_tasks.maths.telling.words import all_said, chain, f, listed
from got_tasks.maths.telling.working import require
from got_tasks.maths.telling.working.functions import ANGLE_FORMULAS
from got_tools.notation import ORDERINGS, Node, call
from got_tools.notation.binders import free_names

_WAVES = ("sin", "cos", "tan", "cot")
#: Each of these, in the functions of the same angle that may be given.
_SQUARES = {"sin": ("1 - cos(t)^2", "tan(t)^2/(1 + tan(t)^2)"), "cos": ("1 - sin(t)^2", "1/(1 + tan(t)^2)")}
_QUOTIENTS = {"tan(t)": "sin(t)/cos(t)", "cot(t)": "cos(t)/sin(t)"}


def by_identities(page: Page, step: Step) -> bool:
    """The statement is known to follow. So where only one choice of signs gives it, the givens force that."""
    goal = step.goal
    statement = goal.question if goal.verb == "show" else equation(goal.question, step.claim)
    require(statement.op == "=" and varying(statement.args[0], *_WAVES) and not free_names(statement.args[1]))
    require(step.claim not in FINDINGS and not has_values(statement))
    w, (left, answer) = page.letters(step), statement.args
    values = {a: b for a, b in matches("a = b", *goal.givens) if varying(a, *_WAVES) == [a] and not free_names(b)}

    def opened(node: Node, table: Mapping[str, str]) -> Node:
        return node.replace({v: rewritten(table, v) or v for v in varying(node, *_WAVES) if v not in values})

    in_sines = {"cos(2*a)": "1 - 2*sin(a)^2"} if all(wave.text == "sin" for wave in values) else {}
    expanded = opened(left, ANGLE_FORMULAS | in_sines)
    plain = opened(expanded, _QUOTIENTS)
    squares = {
        wave: square
        for wave in varying(plain, *_SQUARES)
        for square in (formula(text, t=wave.args[0]) for text in _SQUARES[wave.text][::-1])
        if wave not in values and not free_names(square.replace(values))
    }
    require(values and not free_names(plain.replace(dict.fromkeys([*values, *squares], ZERO))))
    sizes = [w.result(root(square.replace(values))) for square in squares.values()]
    choices = [dict(zip(squares, each, strict=True)) for each in product(*((s, w.result(neg(s))) for s in sizes))]
    require(fitting := [choice for choice in choices if w.holds(equation(plain.replace(values | choice), answer))])
    w.hint("Expand the sums and multiples of angles." if expanded != left else "Use `sin(x)^2 + cos(x)^2 = 1`.")
    for wave, square in squares.items():
        w.note(chain([power(wave, 2), square, *w.forms(square.replace(values))]))
    taken = all_said(map(equation, squares, fitting[0].values()))
    bounds = [given for given in spoken(goal) if given.op != "=" or given.args[0] not in values]
    if sizes and len(fitting) == 1:
        w.note(f"As {all_said(bounds)}, {taken}" if bounds else f"The givens fix the signs: {taken}")
    elif sizes:
        w.note(f"Every choice of signs that the givens allow leads to the same value. Take {taken}")
    forms = [left, expanded, plain, *w.forms(plain.replace(values | fitting[0])), answer]
    page.open("Trigonometric identities")
    page.write(w, f"{'So ' * bool(sizes)}{chain(forms)}")
    return True


def in_polar_coordinates(page: Page, step: Step) -> bool:
    """From r cos t = x and r sin t = y, with r positive and t within one turn."""
    require(step.goal.question.op == step.claim.op == "tuple" and step.uses(Witness))
    givens, point = spoken(step.goal), dict(zip(step.goal.question.args, step.claim.args, strict=True))
    for (r, t, x), (*same, y) in product(matches("r*cos(t) = x", *givens), matches("r*sin(t) = y", *givens)):
        bounds = [given for given in givens if given.op in ORDERINGS and t in given.args]
        require(same == [r, t] and {r, t} <= set(point) and not free_names(add(x, y)))
        require(bounds and compare(r, ">", 0) in givens)
        w, sides = page.working(step.goal), {call("cos", t): div(x, point[r]), call("sin", t): div(y, point[r])}
        squared = chain([power(r, 2), *w.forms(formula("x^2 + y^2", x=x, y=y))])
        w.note(f"Square the two equations and add them: {squared}")
        w.note(f"As it is positive, {f(equation(r, point[r]))}")
        w.note(f"Then {listed(chain([wave, value, w.result(value)]) for wave, value in sides.items())}")
        w.note(f"The one angle with this cosine and sine and with {all_said(bounds)} is {f(point[t])}")
        page.open("Polar coordinates")
        page.hint("Square the two equations, and add them.")
        page.write(w, f"So {chain([step.label, step.claim])}")
        return True
    return False
