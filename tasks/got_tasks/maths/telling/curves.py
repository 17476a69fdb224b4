"""A curve's equation, matched with the standard form of a line, a parabola, a circle or another conic."""

from got_tasks.maths.kernel.syntax import functions_in, has_values
from got_tasks.maths.telling.calculating import conclude, put_in
from got_tasks.maths.telling.identities import is_identity
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.patterns import formula, match, matches
from got_tasks.maths.telling.quadratics import completed
from got_tasks.maths.telling.trees import ONE, ZERO, add, at, div, equation, minus, neg, root, times, tuple_of
from got_tasks.maths.telling.words import chain, f, listed
from got_tasks.maths.telling.working import Working, require
from got_tools.notation import Node, conjuncts
from got_tools.notation.binders import free_names, substitute


def _for_y(w: Working, given: Node, y: Node) -> Node:
    require(len(found := w.coefficients(given, y)) == 2)
    rest = w.result(neg(div(*found)))
    stages = [equation(w.result(given), 0), equation(times(found[1], y), w.result(neg(found[0]))), equation(y, rest)]
    w.note(f"Solve for {f(y)}: {', so '.join(dict.fromkeys(map(f, stages)))}", f"Solve for {f(y)}.")
    return rest


def _line(w: Working, given: Node, x: Node, y: Node) -> dict[str, Node]:
    b, m, *_ = *w.coefficients(_for_y(w, given, y), x), ZERO
    w.note(f"So the slope is {f(m)}, and the intercept is {f(b)}")
    return {"m": m, "b": b}


def _parabola(w: Working, given: Node, x: Node, y: Node) -> dict[str, Node]:
    square, k, [h] = completed(w, _for_y(w, given, y), [x])
    w.note(f"Completing the square, {f(equation(y, add(square, k)))}. So the vertex is {f(tuple_of([h, k]))}")
    w.hint("Complete the square.")
    return {"h": h, "k": k, "p": w.coefficients(square, x)[2]}


def _squares(w: Working, given: Node, x: Node, y: Node) -> tuple[Node, Node, Node]:
    """The centre's coordinates, and the number that the completed squares add up to."""
    squares, rest, centre = completed(w, given, [x, y])
    origin, size = tuple_of([0, 0]), w.result(neg(rest))
    constant, *added = (w.result(at(each, tuple_of([x, y]), origin)) for each in (neg(given), *squares.args))
    w.note(f"Take the number to the right side: {f(equation(w.result(add(given, constant)), constant))}")
    if added := [each for each in added if each != ZERO]:
        w.note(f"Add {listed(map(f, added))} to complete the squares: {chain([squares, add(constant, *added), size])}")
    w.hint("Complete the square in each unknown.")
    return centre[0], centre[1], size


def _circle(w: Working, given: Node, x: Node, y: Node) -> dict[str, Node]:
    scale = w.coefficients(given, x)[-1]
    w.note(f"The equation is {f(equation(w.result(given), 0))}" + f". Divide by {f(scale)}" * (scale != ONE))
    h, k, size = _squares(w, div(given, scale), x, y)
    w.note(f"So the centre is {f(tuple_of([h, k]))}, and the radius is {chain([root(size), w.result(root(size))])}")
    return {"h": h, "k": k, "r": w.result(root(size))}


def _conic(w: Working, given: Node, x: Node, y: Node) -> dict[str, Node]:
    w.note(f"The equation is {f(equation(w.result(given), 0))}")
    h, k, size = _squares(w, given, x, y)
    u, v = (w.result(div(size, w.coefficients(given, each)[2])) for each in (x, y))
    standard = formula("a^2/u + b^2/v = 1", a=w.result(minus(x, h)), b=w.result(minus(y, k)), u=u, v=v)
    w.note(f"That is, {f(standard)}, with the centre {f(tuple_of([h, k]))}")
    return {"h": h, "k": k, "u": u, "v": v}


#: Each function notes its working, and gives the values of the form's letters.
_FORMS = {
    "v*(x - h)^2 + u*(y - k)^2 - u*v": ("Completing the squares", _conic),
    "y - (m*x + b)": ("A line", _line),
    "y - k - p*(x - h)^2": ("A parabola", _parabola),
    "(x - h)^2 + (y - k)^2 - r^2": ("Completing the squares", _circle),
}


def as_a_curve(page: Page, step: Step) -> bool:
    """For all x and y, a polynomial is a multiple of the standard form."""
    goal = step.goal
    identities = [given for given in goal.conditions if is_identity(given) and not functions_in(given)]
    require(len(identities) == 1 and step.finds_a_value and not has_values(goal.question))
    binder, (given, general) = conjuncts(identities[0].args[1])[0], identities[0].args[0].args
    shape = general.args[-1] if general.op == "mul" else general
    for form, (title, reading) in _FORMS.items():
        if letters := match(form, shape):
            require(len({each.text for each in letters.values() if each.op == "name"}) == len(letters))
            require(free_names(given) == {letters["x"].text, letters["y"].text})
            own = page.working(goal)
            w = own.under(own.in_letters().goal.assuming(binder))
            values = {letters[text].text: v for text, v in reading(w, given, letters["x"], letters["y"]).items()}
            for left, right in matches("a = b", *goal.givens):  # The problem's own names for them.
                pairs = zip(left.args or [left], right.args or [right], strict=False)
                values |= {b.text: values[a.text] for a, b in pairs if a.op == b.op == "name" and a.text in values}
            require(w.rational(div(given, substitute(shape, values))))
            require(w.holds(equation(substitute(goal.question, values), step.claim)))
            page.open(title)
            put_in(own, values)
            conclude(page, step, own, goal.question)
            return True
    return False
