"""A curve's equation, matched with the standard form of a line, a parabola or a circle."""

from got_tasks.maths.kernel.claims import FINDINGS
from got_tasks.maths.kernel.syntax import functions_in, has_values
from got_tasks.maths.telling.calculating import conclude, put_in
from got_tasks.maths.telling.deriving import in_letters
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.quadratics import completed
from got_tasks.maths.telling.trees import ONE, ZERO, add, div, equation, minus, mul, neg, power, root, tuple_of
from got_tasks.maths.telling.words import chain, f
from got_tasks.maths.telling.working import Working
from got_tools.notation import Node, call, conjuncts, number, parse
from got_tools.notation.binders import free_names, substitute

#: The working, and the values of the standard form's letters.
Found = tuple[list[str], dict[str, Node]]


def _for_y(w: Working, given: Node, y: Node) -> tuple[str, Node]:
    scale = w.result(call("coefficient", given, y, ONE))
    rest = w.result(minus(y, div(given, scale)))
    stages = [equation(w.result(given), 0), equation(w.result(mul(scale, y)), w.result(mul(scale, rest)))]
    w.note("", f"Solve for {f(y)}.")
    return f"Solve for {f(y)}: {', so '.join(dict.fromkeys(map(f, [*stages, equation(y, rest)])))}", rest


def _line(w: Working, given: Node, x: Node, y: Node) -> Found:
    line, rest = _for_y(w, given, y)
    m, b = (w.result(call("coefficient", rest, x, number(k))) for k in (1, 0))
    return [line, f"So the slope is {f(m)}, and the intercept is {f(b)}"], {"m": m, "b": b}


def _parabola(w: Working, given: Node, x: Node, y: Node) -> Found:
    line, rest = _for_y(w, given, y)
    square, k, [h] = completed(w, rest, [x])
    w.note("", "Complete the square.")
    lines = [line, f"Completing the square, {f(equation(y, add(square, k)))}. So the vertex is {f(tuple_of([h, k]))}"]
    return lines, {"h": h, "k": k, "p": w.result(call("coefficient", rest, x, number(2)))}


def _circle(w: Working, given: Node, x: Node, y: Node) -> Found:
    scale = w.result(call("coefficient", given, x, number(2)))
    monic = w.result(div(given, scale))
    squares, rest, centre = completed(w, monic, [x, y])
    size, constant = w.result(neg(rest)), w.result(neg(substitute(monic, {x.text: ZERO, y.text: ZERO})))
    added, radius = [w.result(power(each, 2)) for each in centre], w.result(root(size))
    w.note("", "Complete the square in each unknown.")
    moved = f"Take the number to the right side: {f(equation(w.result(add(monic, constant)), constant))}"
    return [
        f"The equation is {f(equation(w.result(given), 0))}" + f". Divide by {f(scale)}" * (scale != ONE),
        moved * (constant != ZERO or scale != ONE),
        f"Add {f(added[0])} and {f(added[1])} to complete the squares: {chain([squares, add(constant, *added), size])}",
        f"So the centre is {f(tuple_of(centre))}, and the radius is {chain([root(size), radius])}",
    ], {"h": centre[0], "k": centre[1], "r": radius}


def _conic(w: Working, given: Node, x: Node, y: Node) -> Found:
    squares, rest, (h, k) = completed(w, given, [x, y])
    u, v = (w.result(div(neg(rest), call("coefficient", given, each, number(2)))) for each in (x, y))
    standard = add(*(div(power(w.result(minus(each, at)), 2), size) for each, at, size in ((x, h, u), (y, k, v))))
    w.note("", "Complete the square in each unknown.")
    return [
        f"Completing the squares, {f(equation(w.result(given), 0))} is {f(equation(squares, w.result(neg(rest))))}",
        f"That is, {f(equation(standard, 1))}, with the centre {f(tuple_of([h, k]))}",
    ], {"h": h, "k": k, "u": u, "v": v}


_FORMS = {
    parse("v*(x - h)^2 + u*(y - k)^2 - u*v"): ("Completing the squares", _conic),
    parse("y - (m*x + b)"): ("A line", _line),
    parse("y - k - p*(x - h)^2"): ("A parabola", _parabola),
    parse("(x - h)^2 + (y - k)^2 - r^2"): ("Completing the squares", _circle),
}


def _letters(form: Node, shape: Node) -> dict[str, Node]:
    """What the shape has for the form's letters. Empty if it has another form."""
    pairs = zip(form.walk(), shape.walk(), strict=False)
    found = {own.text: other for own, other in pairs if own.op == other.op == "name"}
    return found if len(found) == len(free_names(shape)) and substitute(form, found) == shape else {}


def as_a_curve(page: Page, step: Step) -> bool:
    """For all x and y, a polynomial is a multiple of the standard form."""
    goal = step.goal
    identities = [g for g in goal.conditions if g.op == "for" and g.args[0].op == "=" and not functions_in(g)]
    if len(identities) != 1 or goal.verb != "find" or step.claim in FINDINGS or has_values(goal.question):
        return False
    binder, (given, general) = conjuncts(identities[0].args[1])[0], identities[0].args[0].args
    shape = general.args[-1] if general.op == "mul" else general
    for form, (title, reading) in _FORMS.items():
        letters = _letters(form, shape)
        if not letters or free_names(given) != {letters["x"].text, letters["y"].text}:
            continue
        w, own = Working(in_letters(page.working(goal)).goal.assuming(binder)), page.working(goal)
        lines, found = reading(w, given, letters["x"], letters["y"])
        values = {letters[text].text: value for text, value in found.items()}
        for left, right in (g.args for g in goal.givens if g.op == "="):  # The problem's own names for them.
            pairs = zip(left.args or [left], right.args or [right], strict=False)
            values |= {b.text: values[a.text] for a, b in pairs if a.op == b.op == "name" and a.text in values}
        is_matched = w.rational(div(given, substitute(shape, values)))
        if is_matched and w.holds(equation(substitute(goal.question, values), step.claim)):
            page.open(title)
            page.cover(*step.walk())
            page.write(w, *lines)
            put_in(own, values)
            conclude(page, step, own, goal.question)
            return True
    return False
