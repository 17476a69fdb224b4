"""A trigonometric value from given ones, and polar coordinates."""

from collections.abc import Mapping, Sequence
from itertools import product

from got_tasks.maths.kernel.claims import FINDINGS
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import has_values
from got_tasks.maths.telling.deriving import in_letters
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.sides import spoken
from got_tasks.maths.telling.trees import ZERO, add, div, equation, minus, mul, neg, power, root, sign_and_size
from got_tasks.maths.telling.words import all_said, chain, f, listed
from got_tasks.maths.telling.working import Working
from got_tools.notation import ORDERINGS, Node, call, is_call, parse
from got_tools.notation.binders import free_names, substitute

_FORMULAS = {
    "sin+": "sin(a)*cos(b) + cos(a)*sin(b)",
    "sin-": "sin(a)*cos(b) - cos(a)*sin(b)",
    "cos+": "cos(a)*cos(b) - sin(a)*sin(b)",
    "cos-": "cos(a)*cos(b) + sin(a)*sin(b)",
    "tan+": "(tan(a) + tan(b))/(1 - tan(a)*tan(b))",
    "tan-": "(tan(a) - tan(b))/(1 + tan(a)*tan(b))",
    "sin2": "2*sin(a)*cos(a)",
    "cos2": "2*cos(a)^2 - 1",
    "tan2": "2*tan(a)/(1 - tan(a)^2)",
    "sin3": "3*sin(a) - 4*sin(a)^3",
    "cos3": "4*cos(a)^3 - 3*cos(a)",
    "tan3": "(3*tan(a) - tan(a)^3)/(1 - 3*tan(a)^2)",
}


def _waves(node: Node) -> list[Node]:
    return list(dict.fromkeys(p for p in node.walk() if is_call(p, "sin", "cos", "tan", "cot") and free_names(p)))


def _expanded(wave: Node, values: Mapping[Node, Node]) -> Node:
    angle = wave.args[0]
    if wave in values or len(angle.args) != 2:
        return wave
    sign, b = sign_and_size(angle.args[1])
    key, a = ("+-"[sign < 0], angle.args[0]) if angle.op == "add" else (angle.args[0].text, angle.args[1])
    formula = _FORMULAS.get(wave.text + key) if angle.op in ("add", "mul") else None
    formula = "1 - 2*sin(a)^2" if formula == _FORMULAS["cos2"] and call("sin", a) in values else formula
    return substitute(parse(formula), {"a": a, "b": b}) if formula else wave


def _in_sine_and_cosine(wave: Node, values: Mapping[Node, Node]) -> Node:
    sine, cosine = (call(head, *wave.args) for head in ("sin", "cos"))
    if wave.text == "cot" and call("tan", *wave.args) in values:
        return div(1, call("tan", *wave.args))
    return wave if wave in values else {"tan": div(sine, cosine), "cot": div(cosine, sine)}.get(wave.text, wave)


def _square(wave: Node, values: Mapping[Node, Node]) -> Node | None:
    """Of a sine or cosine, by Pythagoras, in the function that is given."""
    other, tangent = call({"sin": "cos"}.get(wave.text, "sin"), *wave.args), call("tan", *wave.args)
    if other in values:
        return minus(1, power(other, 2))
    return div(power(tangent, 2) if wave.text == "sin" else 1, add(1, power(tangent, 2))) if tangent in values else None


def by_identities(page: Page, step: Step) -> bool:
    goal = step.goal
    statement = goal.question if goal.verb == "show" else equation(goal.question, step.claim)
    if step.claim in FINDINGS or statement.op != "=" or has_values(statement) or not _waves(statement.args[0]):
        return False
    w = in_letters(page.working(goal))
    if lines := _from_given_values(w, spoken(goal), statement):
        page.open("Trigonometric identities")
        page.cover(*step.walk())
        page.write(w, *lines)
    return bool(lines)


def _from_given_values(w: Working, known: Sequence[Node], statement: Node) -> list[str]:
    """For a statement that is known to follow. So where only one choice of signs gives it, the givens force that."""
    values = {
        g.args[0]: g.args[1] for g in known if g.op == "=" and _waves(g) == [g.args[0]] and not free_names(g.args[1])
    }
    left, answer = statement.args
    expanded = left.replace({wave: _expanded(wave, values) for wave in _waves(left)})
    plain = expanded.replace({wave: _in_sine_and_cosine(wave, values) for wave in _waves(expanded)})
    squares = {wave: square for wave in _waves(plain) if wave not in values and (square := _square(wave, values))}
    if not values or free_names(answer) or free_names(plain.replace(dict.fromkeys([*values, *squares], ZERO))):
        return []
    sizes = {wave: w.result(root(square.replace(values))) for wave, square in squares.items()}
    choices = [
        dict(zip(sizes, each, strict=True)) for each in product(*((s, w.result(neg(s))) for s in sizes.values()))
    ]
    fitting = [choice for choice in choices if w.holds(equation(plain.replace(values | choice), answer))]
    if not fitting:
        return []
    lines = [chain([power(wave, 2), each, *w.forms(each.replace(values))]) for wave, each in squares.items()]
    taken = all_said(equation(*pair) for pair in fitting[0].items())
    if sizes and len(fitting) == 1:
        bounds = [given for given in known if given.op != "=" or given.args[0] not in values]
        lines.append(f"As {all_said(bounds)}, {taken}" if bounds else f"The givens fix the signs: {taken}")
    elif sizes:
        lines.append(f"Every choice of signs that the givens allow leads to the same value. Take {taken}")
    w.note(
        "",
        "Use the formulas for sums and multiples of angles." if expanded != left else "Use `sin(x)^2 + cos(x)^2 = 1`.",
    )
    return [
        *lines,
        f"{'So ' * bool(lines)}{chain([left, expanded, plain, *w.forms(plain.replace(values | fitting[0])), answer])}",
    ]


def in_polar_coordinates(page: Page, step: Step) -> bool:
    """From r cos t = x and r sin t = y, with r positive and t within one turn."""
    givens = spoken(step.goal)
    sides = {g.args[0]: g.args[1] for g in givens if g.op == "=" and not free_names(g.args[1])}
    pairs = [left.args for left in sides if left.op == "mul" and len(left.args) == 2 and is_call(left.args[1], "cos")]
    moves = [each.move for each in step.walk() if isinstance(each.move, Witness)]
    if len(pairs) != 1 or len(moves) != 1 or step.goal.question.op != "tuple" or step.claim.op != "tuple":
        return False
    r, t = pairs[0][0], pairs[0][1].args[0]
    point = dict(zip(step.goal.question.args, step.claim.args, strict=True))
    if mul(r, call("sin", t)) not in sides or not {r, t} <= set(point) or Node(">", (r, ZERO)) not in givens:
        return False
    w, (x, y) = page.working(step.goal), (sides[mul(r, call(head, t))] for head in ("cos", "sin"))
    square = w.forms(add(power(x, 2), power(y, 2)))
    waves = [
        chain([call(head, t), div(side, point[r]), w.result(div(side, point[r]))])
        for head, side in (("cos", x), ("sin", y))
    ]
    bounds = all_said(given for given in givens if given.op in ORDERINGS and t in given.args)
    if not bounds:
        return False
    page.open("Polar coordinates")
    page.cover(*step.walk())
    page.hint("Square the two equations, and add them.")
    page.say(
        f"Square the two equations and add them: {chain([power(r, 2), *square])}",
        f"As it is positive, {f(equation(r, point[r]))}",
        f"Then {listed(waves)}",
        f"The one angle with this cosine and sine and with {bounds} is {f(point[t])}",
        f"So {chain([page.label(step), step.claim])}",
    )
    return True
