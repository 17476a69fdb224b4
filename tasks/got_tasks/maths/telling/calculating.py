"""The end of a derivation: the values are put in, and the question is worked out."""

from collections.abc import Callable, Iterator

from got_tasks.maths.kernel.claims import FINDINGS, IMPOSSIBLE, UNDEFINED
from got_tasks.maths.kernel.syntax import functions_in, has_values, rational_value
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.trees import decimal, equation, sign_and_size, times
from got_tasks.maths.telling.words import asked, chain, f
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.testing import checked
from got_tools.notation import ORDERINGS, Node, call, conjuncts, is_call, name, show
from got_tools.notation.binders import free_names, substitute


def put_in(w: Working, values: dict[str, Node]) -> None:
    """Names the values, and works out those that need it."""
    if values and any(
        w.goal.needs(clause.value) - set(clause.binder.args[0].text) for cs in w.goal.clauses.values() for clause in cs
    ):
        w.world = world_of(w.goal.with_values(_resolved(values)))
    for text, value in values.items():
        filled = w.filled(value)
        forms = w.forms(filled)
        is_kept = filled.op == "where" and len(forms) == 1
        if len(forms) > 1:
            w.note(chain([name(text), *[value] * bool(free_names(value)), *forms]))
        w.named[text] = filled if is_kept else forms[-1]


def _resolved(values: dict[str, Node]) -> dict[str, Node]:
    done: dict[str, Node] = {}
    for text, value in values.items():
        done[text] = substitute(value, done)
    return done


def over_values(question: Node, values: Callable[[Node], Node]) -> Node:
    return question.replace({part: values(part.args[0]) for part in question.walk() if is_call(part, "values")})


def conclude(page: Page, step: Step, w: Working, question: Node) -> None:
    filled = w.filled(question)
    if step.goal.verb == "show":
        page.write(w, *_tests(w, filled), "So the statement is false" * (step.claim == IMPOSSIBLE))
    elif step.claim == UNDEFINED:
        page.write(w, checked(w, equation(filled, 0)))
    else:
        forms = w.forms(filled)
        last = step.claim.args[0] if is_call(step.goal.question, "values") and len(step.claim.args) == 1 else step.claim
        if len(forms) > 1 and forms[-2] not in w.explained and _is_a_jump(w, *forms[-2:]):
            w.note("No short identity was found for the last step, which the calculator confirms exactly")
        if (
            page.in_decimals
            and (value := rational_value(last))
            and value.denominator > 1
            and (written := decimal(value))
        ):
            is_reached = forms[-1] == written or is_call(filled, "round")
            forms, last = (
                [*forms[: -1 if is_reached and forms[1:] else None], *[_in_tenths(written)] * (not is_reached)],
                written,
            )
        if is_call(filled, "digits") and filled.args[1:] and last.op == "tuple":
            forms, last = [filled.args[0]], call("fromdigits", last, filled.args[1])
        label = page.label(step)
        label = label.args[0] if is_call(label, "values") else label
        labels = [
            each for each in (label, question) if free_names(each) and not has_values(each) and len(f(each)) < 120
        ]
        shown = [
            *labels[:1],
            *[question] * (question in labels and len(f(question)) > 20),
            *forms,
            *[last] * (last not in FINDINGS and last.op != "set"),
        ]
        if has_values(label) and not w.notes:
            is_named = is_call(forms[0], "least", "greatest", "count", "sum", "product")
            rest = [form for form in forms[is_named:] if f(form).startswith("`")]
            page.write(w, f"So {asked(label)} is {chain([*rest, last])}")
        elif is_call(forms[0], "the") and forms[0].args[0].op == "where":
            page.write(w, f"So the answer is {f(last)}")
        elif forms[0].op == "where" or (
            w.notes
            and is_call(forms[0], "count", "least", "greatest", "sum", "product", "mean", "probability")
            and len(f(forms[0])) > 25
        ):
            noun = "the answer" if asked(forms[0]).startswith("`") or len(asked(forms[0])) > 40 else asked(forms[0])
            page.write(w, f"So {noun} is {chain([*(form for form in forms[1:] if f(form).startswith('`')), last])}")
        else:
            is_stated = len(set(map(f, shown))) <= 2 and page.last_line.endswith(f"{show(equation(shown[0], last))}`.")
            text = (
                f"{'So ' * bool(w.notes or page.last_line)}{chain(shown)}"
                if len(set(map(f, shown))) > 1
                else f"So the answer is {f(last)}"
            )
            page.write(w, text * (not is_stated))
        page.name("Work it out from the inside" * (len(forms) > 2 and len(page.told) == 1))


def _in_tenths(written: Node) -> Node:
    sign, size = sign_and_size(written)
    return times(sign, size._replace(text=""))


def _is_a_jump(w: Working, before: Node, after: Node) -> bool:
    """Trigonometric values that have no plain form, and that cancel."""

    def waves(node: Node) -> list[Node]:
        return [
            part for part in node.walk() if is_call(part, "sin", "cos", "tan", "cot", "atan") and not free_names(part)
        ]

    return not waves(after) and any(waves(w.result(part)) for part in waves(before))


def _tests(w: Working, statement: Node) -> Iterator[str]:
    for condition in conjuncts(statement):
        if condition.op in ("=", "!=", *ORDERINGS):
            condition = (
                condition._replace(args=tuple(map(w.apart, condition.args))) if _has_work(w, condition) else condition
            )
        yield checked(w, condition)


def _has_work(w: Working, condition: Node) -> bool:
    return bool(functions_in(condition)) or len(f(condition)) > 30
