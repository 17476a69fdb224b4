"""Goals and steps in sentences. It only rearranges what a step says, and calculates nothing."""

from collections.abc import Iterable

from got.steps import Step
from got_tasks.polynomial.goals import (
    Goal,
    Solutions,
    aggregate_of,
    all_of,
    bracket_of,
    goal_of,
    is_listing,
    solutions_of,
)
from got_tasks.polynomial.reader.degrees import leading, side
from got_tasks.polynomial.syntax import AMBIGUOUS, IMPOSSIBLE, REWRITES, Move, claim_of, excluded_by, move_of
from got_tools.notation import Node, conjuncts, is_call, show

_ADJECTIVES = {"integers": "integer", "rationals": "rational", "reals": "real", "complexes": "complex"}
_MOST_LISTED = 12
_FORMULAS = {
    1: "The equation is linear.",
    2: "By the formula, `a*x^2 + b*x + c = 0` has the roots `(-b + d)/(2*a)` with `d^2 = b^2 - 4*a*c`.",
}
# For the roots themselves, and for a function of each.
_VIETA = {
    "sum": (
        "By Vieta's formulas the roots add up to minus the second coefficient, divided by the leading one.",
        "The sum is symmetric in the roots, so it reduces to sums of their powers, which Newton's identities give.",
    ),
    "product": (
        "By Vieta's formulas the product of the roots is the constant term over the leading coefficient, negated if"
        " the degree is odd.",
        "A polynomial is its leading coefficient times the factors for its roots, which gives this product.",
    ),
    "count": ("A polynomial has as many complex roots as its degree, and these are the ones counted.",) * 2,
}
_OPENINGS = {
    "rewrite": "Every solution of {equation} also satisfies {needed}.",
    "select": "Every solution is among those of {needed}.",
    "clear denominators": "Where no denominator is zero, {equation} becomes {needed}.",
    "raise to powers": "Removing a radical or absolute value from {equation} by raising to a power gives {needed},"
    " which may have more solutions.",
    "rational roots": "With whole coefficients, a root `p/q` of {equation} in lowest terms has `p` dividing the"
    " constant term and `q` the leading coefficient. That leaves finitely many values to try.",
    "identity": "The two sides of {equation} are identical wherever both are defined.",
    "vieta": "Vieta's formulas give the elementary symmetric functions of the roots from the coefficients, and every"
    " symmetric expression is built from these.",
    "descartes": "By Descartes' rule of signs, coefficients that change sign at most once mean as many positive roots"
    " as changes; `-x` in place of `x` counts the negative ones.",
    "count roots": "Certified arithmetic encloses each root in its own interval or disc, which shows if it is real.",
    "eliminate": "Adding multiples of the given equations reduces the expression to a constant.",
    "confirm": "What the problem asserts, {assertions}, is {truth}.",
}


def _quoted(node: Node) -> str:
    return f"`{show(node)}`"


def _joined(parts: Iterable[str], word: str = "and") -> str:
    *first, last = list(parts) or ["nothing"]
    if len(first) > _MOST_LISTED:
        first = [*first[:3], "…"]
    return f"{', '.join(first)} {word} {last}" if first else last


def _noun(node: Node) -> str:
    if solutions := solutions_of(node):
        noun = "roots" if solutions.repeated else "solutions"
        conditions = f" with {_quoted(all_of(solutions.filters))}" if solutions.filters else ""
        counted = " (with multiplicity)" if solutions.repeated else ""
        return f"the {_ADJECTIVES[solutions.domain]} {noun} of {_quoted(solutions.equation)}{conditions}{counted}"
    if is_call(node, "simple"):
        return _noun(node.args[0])
    if is_call(node, "values"):
        return f"the possible values of {_quoted(node.args[0])}"
    if aggregate := aggregate_of(node):
        over = f"{_quoted(aggregate.term)} over " if aggregate.term != aggregate.variable else ""
        whole = _noun(aggregate.collection)
        if aggregate.kind == "count":
            return f"the number of {whole.removeprefix('the ')}"
        return _only(whole) if aggregate.kind == "the" else f"the {aggregate.kind} of {over}{whole}"
    return _quoted(node)


def _only(plural: str) -> str:
    return f"the only {plural.removeprefix('the ').replace('s of', ' of', 1)}"


def _given(node: Node) -> str:
    if is_listing(node):
        return f"{_joined(map(_quoted, node.args[0].args))} are {_noun(node.args[1])}"
    if node.op == "in" and all(is_call(arg, "roots") for arg in node.args):
        return f"{_quoted(node.args[0].args[0])} divides {_quoted(node.args[1].args[0])}"
    if node.op == "in" and node.args[1].op != "name":
        return f"{_quoted(node.args[0])} is among {_noun(node.args[1])}"
    if node.op == "in" and node.args[1].text in _ADJECTIVES:
        return f"{_quoted(node.args[0])} is {'an ' * (node.args[1].text == 'integers')}{_ADJECTIVES[node.args[1].text]}"
    if node.op == "=" and any(map(aggregate_of, node.args)):
        return f"{_noun(node.args[0])} is {_noun(node.args[1])}"
    return _quoted(node)


def _supposing(goal: Goal) -> str:
    return f"given that {_joined(map(_given, goal.givens))}, " if goal.givens else ""


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def question(goal: Goal) -> str:
    if goal.verb == "factor":
        return f"Factor {_quoted(goal.question)} completely over the rationals."
    asked = f"find {_noun(goal.question)}" if goal.verb == "find" else f"show that {_shown(goal)}"
    return _sentence(_supposing(goal) + asked)


def _shown(goal: Goal) -> str:
    if bracket := bracket_of(goal):
        return f"{_quoted(bracket[0].equation)} has a root between {_quoted(bracket[1])} and {_quoted(bracket[2])}"
    return _quoted(goal.question)


def settled(goal: Goal, claim: str) -> str:
    return _sentence(_supposing(goal) + _result(goal, claim))


def _result(goal: Goal, claim: str) -> str:
    said, noun = claim_of(goal, claim), _noun(goal.question)
    if isinstance(said, str):
        return {IMPOSSIBLE: "the problem has no answer", AMBIGUOUS: "more than one answer fits"}.get(said) or _shown(
            goal
        )
    if everything := excluded_by(said):
        exceptions = f" except {_joined(map(_quoted, everything[1]))}" if everything[1] else ""
        return f"{noun} are all the {everything[0]}{exceptions}"
    if said.op != "set":
        return f"`{show(goal.question)} = {claim}`" if noun == _quoted(goal.question) else f"{noun} is `{claim}`"
    if not said.args:
        return f"there are no {noun.removeprefix('the ')}"
    if len(said.args) == 1:
        return f"{_only(noun)} is {_quoted(said.args[0])}"
    return f"{noun} are {_joined(map(_quoted, said.args))}"


def describe(step: Step) -> str:
    goal, move = goal_of(step.goal), move_of(step.move)
    premises = [(goal_of(text), claim) for text, claim in step.premises]
    argument, result = _argument(goal, move, premises, step.claim), _result(goal, step.claim)
    if goal.solutions and move.verb in (*REWRITES, "factor", "substitute"):
        argument += _discarded(goal, move, premises, step.claim)
    return f"{argument} So {result}." if argument else _sentence(result)


def _argument(goal: Goal, move: Move, premises: list[tuple[Goal, str]], claim: str) -> str:
    needed = [premise.solutions for premise, _ in premises if premise.solutions]
    if goal.verb == "factor":
        return (
            "Each rational root gives a linear factor. Multiplying out confirms the product, and none of its factors"
            " splits further over the rationals."
        )
    if bracket := bracket_of(goal):
        ends = f"{_quoted(bracket[1])} and {_quoted(bracket[2])}"
        return f"The polynomial is continuous, and has opposite signs at {ends}." if move.verb == "sign change" else ""
    if move.verb == "cases":
        givens = _joined(map(_given, goal.givens))
        found = f" This leads to {_joined(_quoted(other.equation) for other in needed)}." if needed else ""
        return f"We are given that {givens}.{found} We try each of the solutions, and keep the cases that fit."
    if move.verb == "vieta" and move.argument:
        lines = conjuncts(move.argument)
        known = [line for line in lines if line.args[0] != goal.question or line == lines[0]]
        rewritten = "".join(f" Also {_quoted(line)}." for line in lines if line not in known)
        givens = _joined(map(_given, goal.givens))
        return f"Since {givens}, Vieta's formulas give {_joined(map(_quoted, known))}.{rewritten}"
    if move.verb == "vieta" and (aggregate := aggregate_of(goal.question)):
        return _VIETA[aggregate.kind if aggregate.kind in _VIETA else "sum"][aggregate.term != aggregate.variable]
    if move.verb == "descartes" and move.argument:
        roots = _joined(map(_quoted, move.argument.args))
        return f"We count the roots at {roots} apart, and divide their factors out. {_OPENINGS[move.verb]}"
    if move.verb in ("vieta", "eliminate") and goal.givens:
        return f"We are given that {_joined(map(_given, goal.givens))}. {_OPENINGS[move.verb]}"
    if goal.solutions and move.verb not in _OPENINGS:
        return _solving(goal.solutions, move, needed, len(premises), claim)
    return _OPENINGS.get(move.verb, "").format(
        equation=_quoted(goal.solutions.equation) if goal.solutions else "the equation",
        needed=_equations(needed),
        assertions=f"that {_joined(map(_given, goal.assertions))}",
        truth="not borne out" if claim == IMPOSSIBLE else "true",
    )


def _equations(needed: list[Solutions]) -> str:
    return _joined((_quoted(solutions.equation) for solutions in needed), "or") if needed else "a contradiction"


def _solving(solutions: Solutions, move: Move, needed: list[Solutions], premises: int, claim: str) -> str:
    equation = _quoted(solutions.equation)
    if move.verb == "factor" and move.argument:
        return (
            f"The equation factors as `{show(move.argument)} = 0`, and a product is zero only if one of its factors is."
        )
    if move.verb == "deflate" and move.argument:
        roots = _joined(f"`{show(solutions.unknown)} = {show(root)}`" for root in move.argument.args)
        rest = f"leaves {_equations(needed)}" if needed else "leaves no other"
        return f"Trying candidates shows that {equation} holds at {roots}. Dividing by the factor for each root {rest}."
    if move.verb == "substitute" and move.argument:
        outer = [other for other in needed if other.unknown == move.argument.args[0]]
        back = [other for other in needed if other not in outer]
        rest = (
            f"Going back, {_equations(back)}." if back else f"Each solution of that gives `{show(solutions.unknown)}`."
        )
        return f"With {_quoted(move.argument)}, the equation becomes {_equations(outer)}. {rest}"
    if move.verb == "isolate" and "CRootOf" in claim:
        located = "The changes of sign locate roots. " if premises else ""
        return (
            f"{located}Each root is enclosed in its own interval or disc by certified arithmetic, so none is missing."
        )
    if move.verb == "isolate":
        return "Each value satisfies the equation, and counting with multiplicity shows that none is missing."
    if move.verb != "formula":
        return ""
    degree, _ = leading(side(solutions.equation), solutions.unknown) or (0, None)
    return _FORMULAS.get(degree, "The formula for an equation of this form gives all its roots.")


def _discarded(goal: Goal, move: Move, premises: list[tuple[Goal, str]], claim: str) -> str:
    """Names the candidates that were dropped, if the spellings leave no doubt about which they are."""
    assert goal.solutions is not None
    claims = [
        claim_of(p, said) for p, said in premises if p.solutions and p.solutions.unknown == goal.solutions.unknown
    ]
    candidates = dict.fromkeys(m for said in claims if isinstance(said, Node) and said.op == "set" for m in said.args)
    said = claim_of(goal, claim)
    if not (isinstance(said, Node) and candidates and set(said.args) <= set(candidates)):
        return ""
    if dropped := [candidate for candidate in candidates if candidate not in said.args]:
        return f" Testing each candidate rules out {_joined(map(_quoted, dropped))}."
    return " Every candidate passes the test." if move.verb in REWRITES else ""
