"""The move for givens that fix unknown constants: list every possibility, and answer the question in each."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

import sympy

from got_tasks.polynomial.goals import DOMAINS, Goal, Solutions, equal, free_names, is_listing, outermost, substituted
from got_tasks.polynomial.moves.context import Context, NoAnswer, Outcome
from got_tasks.polynomial.moves.ring import Ring
from got_tasks.polynomial.moves.scope import Point, Scope
from got_tasks.polynomial.moves.system import System
from got_tasks.polynomial.moves.values import Evaluator, the_only
from got_tasks.polynomial.syntax import AMBIGUOUS
from got_tasks.prose.trees import ZERO, member
from got_tools.errors import Refuted, Undecided
from got_tools.notation import ORDERINGS, Node, is_call, name
from got_tools.symbolic import Expr, from_sympy

_MOST_NAMED = 7


class Givens:
    """`choices` draw unknowns from known sets; `conditions` hold no set; `deferred` ones need a premise per case."""

    def __init__(self, scope: Scope, goal: Goal) -> None:
        self.scope, self.unknowns = scope, goal.unknowns
        self.choices: list[Node] = []
        self.conditions: list[Node] = []
        self.deferred: list[Node] = []
        self.open = set(goal.unknowns)  # Those that no choice fixes.
        for given in goal.givens:
            if given not in goal.assumptions:
                self._sort(given)

    def _sort(self, given: Node) -> None:
        is_about_set = is_listing(given) or (given.op == "in" and given.args[1].op != "name")
        if is_about_set:
            chosen, collection = _members_in(given), given.args[1]
            words = {root.text for root in chosen if root.op == "name"} & self.open
            if len(words) == len(chosen) and not free_names(collection):
                self.open -= words
                self.choices.append(given)
                return
            if is_call(collection, "roots"):
                self.conditions += _root_conditions(self.scope, given)
                return
        (self.deferred if any(outermost(given)) else self.conditions).append(given)

    def domain(self, word: str) -> str:
        stated = (domain for domain in DOMAINS if member(name(word), domain) in self.conditions)
        is_ordered = any(test.op in ORDERINGS and name(word) in test.args for test in self.conditions)
        return next(stated, "reals" if is_ordered else "complexes")

    def system(self) -> System:
        ring = Ring(self.scope, self.unknowns, [word for word in self.unknowns if self.domain(word) != "complexes"])
        rational = [word for word in self.unknowns if self.domain(word) in ("integers", "rationals")]
        algebraic = []
        for condition in (*self.conditions, *self.choices_as_equations()):
            with suppress(Undecided):  # The rest are only tested, case by case.
                if condition.op in ("=", "!="):
                    ring.difference(condition)
                    algebraic.append(condition)
        return System(ring, algebraic, rational)

    def choices_as_equations(self) -> Iterator[Node]:
        for given in self.choices:
            if is_call(given.args[1], "roots"):
                yield from _root_conditions(self.scope, given)


def _members_in(given: Node) -> tuple[Node, ...]:
    return given.args[0].args if is_listing(given) else given.args[:1]


def _root_conditions(scope: Scope, given: Node) -> list[Node]:
    """That P(r) = 0; or, of all the roots, that P is its leading coefficient times (x - r1)...(x - rn)."""
    roots, (polynomial, unknown) = _members_in(given), given.args[1].args
    stated = _coefficients(scope, given.args[1])
    if given.op == "in" and is_call(roots[0], "roots"):
        return _division_conditions(scope, *given.args)
    at_first = substituted(polynomial, {unknown.text: roots[0]})
    if not is_listing(given):
        return [equal(at_first)]
    stated += [sympy.S.Zero] * (len(roots) + 1 - len(stated))
    leading = from_sympy(stated[len(roots)])
    built = [leading]
    for root in roots:
        moved = [Node("neg", (Node("mul", (root, coefficient)),)) for coefficient in built]
        built = [Node("add", pair) for pair in zip([ZERO, *built], [*moved, ZERO], strict=True)]
    built += [ZERO] * (len(stated) - len(built))
    matched = [equal(from_sympy(coefficient), other) for coefficient, other in zip(stated, built, strict=True)]
    return [*matched, Node("!=", (leading, ZERO)), equal(at_first)]  # The last keeps P's own denominators.


def _coefficients(scope: Scope, roots: Node) -> list[Expr]:
    """Of the polynomial in `roots(P, x)`, from the constant term up."""
    polynomial, unknown = roots.args
    ring = Ring(scope, [unknown.text])
    top, bottom = ring.lift(polynomial)
    if unknown.op != "name" or ring.radicals() or not ring.is_constant(*ring.poles):
        raise Undecided("`roots` needs a polynomial and its variable")
    return [coefficient / ring.value(bottom) for coefficient in ring.coefficients(top, unknown.text)]


def _division_conditions(scope: Scope, part: Node, whole: Node) -> list[Node]:
    """The roots of D are among those of P, multiplicities included, just if long division leaves no remainder."""
    divisor, rest = _coefficients(scope, part), _coefficients(scope, whole)
    if len(divisor) < 2 or not divisor[-1].is_number:
        raise Undecided("the divisor's degree is not known")
    while len(rest) >= len(divisor):
        multiple = rest.pop() / divisor[-1]
        for place, coefficient in enumerate(divisor[:-1], len(rest) + 1 - len(divisor)):
            rest[place] = sympy.expand(rest[place] - multiple * coefficient)
    # An equation between a tree and itself says that it is defined.
    constants = (substituted(polynomial, {x.text: ZERO}) for polynomial, x in (part.args, whole.args))
    return [*(equal(from_sympy(coefficient)) for coefficient in rest), *(equal(value, value) for value in constants)]


def points(step: Context, givens: Givens) -> list[Point]:
    """Every assignment of the unknowns that satisfies all but the deferred givens."""
    evaluator = Evaluator(step)
    options = [_chosen(evaluator, given) for given in givens.choices]
    if givens.open:
        system = givens.system()
        options += [
            [{word: value} for value in _candidates(step, givens, system, word)] for word in sorted(givens.open)
        ]
    found: list[Point] = [{}]
    untested = givens.conditions
    for option in options:
        found = [{**point, **more} for point in found for more in option]
        ready = [test for test in untested if found and free_names(test) & givens.unknowns <= found[0].keys()]
        untested = [test for test in untested if test not in ready]
        found = [point for point in found if all(evaluator.holds(test, point) for test in ready)]
    return found


def _chosen(evaluator: Evaluator, given: Node) -> list[Point]:
    members = evaluator.members(given.args[1], {})
    if not is_listing(given):
        return [{given.args[0].text: root} for root in dict.fromkeys(members)]
    words = [root.text for root in given.args[0].args]
    if len(words) != len(members):
        return []
    if len(words) > _MOST_NAMED:
        raise Undecided(f"the orders of more than {_MOST_NAMED} roots are too many to try")
    return [dict(zip(words, order, strict=True)) for order in dict.fromkeys(permutations(members))]


def _candidates(step: Context, givens: Givens, system: System, word: str) -> list[Expr]:
    for premise, members in sorted(step.solved(), key=lambda pair: pair[0].unknown.text != word):
        if _follows(givens, system, premise, word):
            return members
    raise Refuted(
        f"this step needs an equation in `{word}` alone that follows from the givens, with no other condition"
    )


def _follows(givens: Givens, system: System, premise: Solutions, word: str) -> bool:
    is_wide = DOMAINS.index(premise.domain) >= DOMAINS.index(givens.domain(word))
    tests = [substituted(test, {premise.unknown.text: name(word)}) for test in (premise.equation, *premise.filters)]
    if not is_wide or free_names(premise.node()) or any(test not in givens.conditions for test in tests[1:]):
        return False
    return system.forces_zero(system.lift_defined(tests[0]).top)


def eliminate(step: Context) -> Expr:
    """The givens are polynomial equations that have a complex solution, and the question is constant modulo them."""
    goal = step.goal
    givens = Givens(step.scope, goal)
    vacuous = [member(name(word), "complexes") for word in goal.unknowns]
    is_plain = all(test.op in ("=", "!=") or test in vacuous for test in givens.conditions)
    are_roots = all(is_call(given.args[1], "roots") for given in givens.choices)
    if goal.verb != "find" or goal.assumptions or givens.deferred or not (is_plain and are_roots):
        raise Refuted("`eliminate` needs givens that are only equations and `!=`, over the complexes: use `cases`")
    system = System(Ring(step.scope, goal.unknowns), [*givens.conditions, *givens.choices_as_equations()])
    if not system.has_solution():
        raise Undecided("the givens may have no solution")
    ring = system.ring
    top, bottom = system.lift_defined(goal.question)
    (above, scale), (below, divisor) = system.reduced(top), system.reduced(bottom)
    value = ring.ratio(above * divisor, below * scale)
    if value is None or not value.is_number:
        raise Undecided("the givens do not reduce the question to a number: use `cases`")
    return value


def cases(step: Context) -> Outcome:
    goal, evaluator = step.goal, Evaluator(step)
    if goal.verb != "find" or not goal.unknowns or goal.assumptions:
        raise Refuted("`cases` is for a `find` goal whose givens fix every name they mention")
    if not all(free_names(node) <= goal.unknowns for node in (*goal.givens, goal.question)):
        raise Undecided("a name is fixed by no equation")
    givens = Givens(step.scope, goal)
    found = points(step, givens)
    question = goal.question.args[0] if is_call(goal.question, "values") else goal.question
    try:
        found = [point for point in found if all(evaluator.holds(test, point) for test in givens.deferred)]
        outcomes = [evaluator.outcome(question, point) for point in found]
    except NoAnswer as error:
        if len(found) > 1:
            raise Undecided("in one of the cases the question has no single answer") from error
        raise
    if is_call(goal.question, "values"):
        return evaluator.distinct(outcomes)
    if outcomes and isinstance(outcomes[0], list):
        return outcomes[0] if all(evaluator.same_members(outcomes[0], other) for other in outcomes) else AMBIGUOUS
    return the_only(evaluator.distinct(outcomes))
