"""Arithmetic and geometric sequences, told by their difference or ratio and not by their recurrence."""

from collections.abc import Sequence

from got_tasks.maths.kernel.claims import FINDINGS
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.syntax import functions_in, is_point, relation
from got_tasks.maths.telling.calculating import conclude
from got_tasks.maths.telling.combining import from_the_givens
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.trees import ONE, add, div, equation, minus, mul, power, root
from got_tasks.maths.telling.words import chain, f
from got_tasks.maths.telling.working import Working
from got_tools.notation import Node, call, conjuncts, is_call, name, number

_K = name("k")


def as_a_progression(page: Page, step: Step) -> bool:
    goal = step.goal
    rules = [given for given in goal.givens if given.op == "for" and given.args[0].op == "="]
    if (
        goal.verb != "find"
        or goal.names
        or len(rules) != 1
        or len(functions_in(rules[0])) != 1
        or step.claim in FINDINGS
    ):
        return False
    [sequence], n = functions_in(rules[0]), conjuncts(rules[0].args[1])[0].args[0]
    a, b, c = (call(sequence, at) for at in (n, add(n, 1), add(n, 2)))
    facts = [given for given in goal.givens if given.op == "="]
    if rules[0].args[0] == equation(minus(c, b), minus(b, a)):
        return _arithmetic(page, step, sequence, facts)
    return rules[0].args[0] == equation(mul(c, a), power(b, 2)) and _geometric(page, step, sequence, facts)


def _with_formula(page: Page, general: Node, *givens: Node) -> Working:
    return page.working(setting([*givens, Node("for", (general, relation(_K, "in", name("integers"))))]))


def _ending(page: Page, step: Step, title: str, lines: Sequence[str], general: Node, question: Node) -> bool:
    w = _with_formula(page, general)
    if not w.holds(equation(question, step.claim)):
        return False
    page.open(title)
    page.cover(*step.walk())
    page.hint("Find the common difference." if title.startswith("Arithmetic") else "Find the common ratio.")
    page.say(*lines, f"So {f(general)}" * bool(functions_in(question)))
    conclude(page, step, w, question)
    return True


def _arithmetic(page: Page, step: Step, sequence: str, facts: Sequence[Node]) -> bool:
    points = list(filter(is_point, facts))
    if len(points) < 2:
        return _by_linear_equations(page, step, sequence, facts)
    (first, low), (second, high) = (point.args for point in points[:2])
    forms = page.working(setting([])).forms(div(minus(high, low), minus(second.args[0], first.args[0])))
    general = equation(call(sequence, _K), add(low, mul(minus(_K, first.args[0]), forms[-1])))
    line = f"From {f(points[0])} and {f(points[1])}, the difference is {chain(forms)}"
    return _ending(page, step, "Arithmetic sequence", [line], general, step.goal.question)


def _by_linear_equations(page: Page, step: Step, sequence: str, facts: Sequence[Node]) -> bool:
    c, d = name("c"), name("d")
    general = equation(call(sequence, _K), add(c, mul(minus(_K, 1), d)))
    declared = [relation(each, "in", name("complexes")) for each in (c, d)]
    w = _with_formula(page, general, *declared)
    equations = [equation(*map(w.apart, fact.args)) for fact in facts]
    wanted = equation(w.apart(step.goal.question), step.claim)
    if sequence in ("c", "d") or not (lines := from_the_givens(page.working(setting(declared)), equations, wanted)):
        return False
    page.open("Arithmetic sequence")
    page.cover(*step.walk())
    page.hint("Write everything in the first term and the difference.")
    page.say(f"With the first term {f(c)} and the difference {f(d)}, {f(general)}", *w.lines(), *lines)
    page.say(f"So {chain([page.label(step), step.claim])}")
    return True


def _geometric(page: Page, step: Step, sequence: str, facts: Sequence[Node]) -> bool:
    w, known, first = page.working(setting([])), {fact.args[0]: fact.args[1] for fact in facts}, call(sequence, ONE)
    points, quotient = list(filter(is_point, facts)), div(call(sequence, number(2)), first)
    if quotient in known:
        ratio = w.result(known[quotient])
        lines = [f"The ratio is {f(ratio)}"]
    elif points[1:] and (apart := w.value(minus(points[1].args[0].args[0], points[0].args[0].args[0]))) % 2:
        change = div(points[1].args[1], points[0].args[1])
        forms = w.forms(root(change, apart) if apart != 1 else change)
        ratio, lines = forms[-1], [f"From {f(points[0])} and {f(points[1])}, the ratio is {chain(forms)}"]
    else:
        return False
    everywhere = (part for node in (step.goal.question, *known) for part in node.walk())
    series = {
        p
        for p in everywhere
        if is_call(p, "sum") and p.args[2:] == (ONE, name("oo")) and p.args[0] == call(sequence, p.args[1])
    }
    if series:
        lines.append(
            f"As {f(relation(call('abs', ratio), '<', ONE))}, the series adds up to {f(div(first, minus(1, ratio)))}"
        )
    if points:
        start, value = points[0].args[0].args[0], points[0].args[1]
    elif totals := [known[each] for each in series if each in known]:
        forms = w.forms(mul(totals[0], minus(1, ratio)))
        start, value = ONE, forms[-1]
        lines.append(f"This is {f(totals[0])}, so {chain([first, *forms])}")
    else:
        return False
    general = equation(call(sequence, _K), mul(value, power(ratio, minus(_K, start))))
    question = step.goal.question.replace(dict.fromkeys(series, div(value if start == ONE else first, minus(1, ratio))))
    return _ending(page, step, "Geometric sequence", lines, general, question)
