"""A value from what is given of sums and products, without finding the unknowns."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice

from got_tasks.maths.kernel.claims import flaw_in
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.rewrite import Chain, Restate
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import conjunction, has_values, relation
from got_tasks.maths.kernel.theorems.algebra import roots_under, total_over_roots
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.equations.one_unknown import linear_root
from got_tasks.maths.rules.equations.shapes import equations_of
from got_tasks.maths.rules.equations.systems import multipliers
from got_tasks.maths.rules.evaluation.forms import shortest
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories import ideals, logic
from got_tasks.maths.theories.polynomials import (
    ONE,
    Form,
    Number,
    Polynomial,
    atoms,
    lowest,
    of,
    parts,
    quotient,
    raised,
    reciprocal,
    symbol,
    unknowns,
)
from got_tasks.maths.theories.roots import Roots
from got_tools.notation import Node, is_call, name, number
from got_tools.notation.binders import free_names

_MOST_PRODUCTS = 300


def _joined(op: str, nodes: list[Node]) -> Node:
    return Node(op, tuple(nodes)) if len(nodes) > 1 else nodes[0] if nodes else number(int(op == "mul"))


def _named_roots(goal: Goal) -> list[Node]:
    return [g for g in goal.conditions if g.op == "=" and g.args[0].op == "tuple" and is_call(g.args[1], "roots")]


def vieta(goal: Goal, given: Node) -> list[Node]:
    names, roots = given.args[0].args, world_of(goal).value(given.args[1])[0]
    found = roots.polynomial
    sums = [
        _joined("add", [_joined("mul", list(chosen)) for chosen in combinations(names, k)])
        for k in range(1, len(names) + 1)
    ]
    values = [
        lowest(found.get(len(names) - k, 0) * reciprocal(found[max(found)]) * (-1) ** k)
        for k in range(1, len(names) + 1)
    ]
    return [relation(total, "=", tidy(value)) for total, value in zip(sums, values, strict=True)]


@rule(42, "find")
def vietas_formulas(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """The sums of products of the roots are the coefficients, up to sign."""
    for given in _named_roots(goal):
        formulas = vieta(goal, given) if len(given.args[0].args) <= 8 else []
        names = given.args[0].args
        is_known = len(set(names)) < len(names) or any(part.op != "name" for part in names)
        if formulas and (is_known or any(relation(part, "in", name("integers")) in goal.givens for part in names)):
            # Something is known of the roots, so the formulas are equations to solve.
            yield Offer("Vieta's formulas", Restate((given,), tuple(formulas)), is_final=True)
        known = goal.assuming(*formulas)
        has_letters = bool(goal.needs(given.args[1]))
        if known != goal and (has_letters or in_blocks(known)):
            yield Offer("Vieta's formulas", Cases((conjunction(formulas),)), is_final=has_letters)


@rule(40, "find")
def sum_of_roots(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for part in goal.question.walk():
        if is_call(part, "sum", "product") and len(part.args) == 1 and is_call(part.args[0], "roots"):
            roots = world_of(goal).value(part.args[0])[0] if free_names(part) <= set(goal.names) else None
            if isinstance(roots, Roots) and (degree := max(roots.polynomial, default=0)):
                yield Offer("Vieta's formulas", By(f"vieta-{part.text}", (*part.args[0].args, number(degree))))


def _blocks(goal: Goal) -> list[tuple[Node, Node]]:
    """The givens `block = constant`, where the block is more than a name."""
    sides = [
        given.args for given in goal.conditions if given.op == "=" and given.args[0].op in ("add", "mul", "pow", "div")
    ]
    return [(left, right) for left, right in sides if free_names(left) and not goal.needs(right) - goal.letters]


@lru_cache(maxsize=64)
def in_blocks(goal: Goal) -> Node | None:
    """The question as a polynomial in the blocks, or a quotient of two."""
    blocks = _blocks(goal)
    if not blocks or has_values(goal.question) or goal.question.op not in ("add", "mul", "pow", "div"):
        return None
    world = world_of(goal)
    target, forms = world.value(goal.question)[0], [world.value(left)[0] for left, _ in blocks]
    if not isinstance(target, Form) or not unknowns(target) or not all(isinstance(form, Form) for form in forms):
        return None
    nodes = [left for left, _ in blocks]
    if whole := _polynomial_in(target, forms, nodes):
        return whole
    sides = [_polynomial_in(quotient(part), forms, nodes) for part in parts(target)] if any(target.bottom) else [None]
    return Node("div", tuple(side for side in sides if side)) if all(sides) else None


def _sizes(*values: Number) -> set[int]:
    """The degrees of their terms."""
    monomials = (monomial for value in values for side in parts(value) if side != ONE for monomial in side)
    return {sum(e for part, e in monomial if part.unknowns) for monomial in monomials}


def _size(value: Number) -> int:
    return max(_sizes(value), default=0)


def _exponents(sizes: list[int], left: int, *, is_exact: bool) -> Iterator[tuple[int, ...]]:
    """Those of the products of blocks of these sizes that are no larger than what is left."""
    if not sizes:
        yield from [()] * (not left or not is_exact)
    for k in range(left // sizes[0] + 1) if sizes else ():
        yield from ((k, *rest) for rest in _exponents(sizes[1:], left - k * sizes[0], is_exact=is_exact))


def _polynomial_in(target: Number, forms: list[Form], nodes: list[Node]) -> Node | None:
    sizes = [max(_size(form), 1) for form in forms]
    is_homogeneous = all(len(_sizes(value)) == 1 and not any(parts(value)[1]) for value in (target, *forms))
    powers = list(islice(_exponents(sizes, _size(target), is_exact=is_homogeneous), _MOST_PRODUCTS + 1))
    powers.sort(key=lambda p: (-sum(map(math.prod, zip(p, sizes, strict=True))), [-k for k in p]))
    if not 0 < len(powers) <= _MOST_PRODUCTS:
        return None
    products = [math.prod((raised(form, k) for form, k in zip(forms, p, strict=False)), start=1) for p in powers]
    below: Polynomial = max((parts(value)[1] for value in (*products, target)), key=lambda bottom: _size(Form(bottom)))
    cleared = [value * Form(below) if any(below) else value for value in (target, *products)]
    found = None if any(any(parts(value)[1]) for value in cleared) else multipliers(cleared[0], cleared[1:])
    terms = []
    for p, c in zip(powers, found or [], strict=False):
        factors = [node if k == 1 else Node("pow", (node, number(k))) for node, k in zip(nodes, p, strict=False) if k]
        term = _joined("mul", [number(max(c, -c))] * (abs(c) != 1) + factors)
        terms += [term if c > 0 else Node("neg", (term,))] if c else []
    return _joined("add", terms) if terms else None


@rule(41, "find", "show")
def total_from_the_coefficients(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """A symmetric function of the roots is fixed by the coefficients."""
    for part in (part for node in (goal.question, *goal.conditions) for part in node.walk()):
        if (roots := roots_under(part)) and free_names(part) <= set(goal.names):
            is_set = roots not in part.walk() and not free_names(part)
            if is_set and max(world_of(goal).value(roots)[0].polynomial) <= 2:
                continue  # Its solutions are simply found.
            value = shortest(total_over_roots(goal, part))
            is_asked = part in goal.question.walk()
            move = By("symmetric", (part, value)) if is_asked else Substitute((relation(part, "=", value),))
            yield Offer("Symmetric functions of the roots", move)


@rule(43, "find", seconds=0.5)
def using_the_blocks(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """x³ + y³ = (x + y)³ - 3xy(x + y), and both blocks are given."""
    blocks = _blocks(goal)
    if not blocks or has_values(goal.question) or not goal.needs(goal.question) - goal.letters:
        return
    if all(_size(world_of(goal).value(left)[0]) == 1 for left, _ in blocks) and len(blocks) >= len(goal.names):
        return  # A linear system is simply solved.
    if not goal.needs(goal.question.replace(dict(blocks))) - goal.letters:
        left, right = max(
            ((a, b) for a, b in blocks if a in goal.question.walk()), key=lambda pair: len(list(pair[0].walk()))
        )
        yield Offer("Putting in what is given", Substitute((relation(left, "=", right),)))
    elif rewritten := in_blocks(goal):
        yield Offer("In terms of what is given", Chain((goal.question, rewritten)))


def _is_complex(goal: Goal) -> bool:
    return bool(goal.names) and all(relation(name(text), "in", name("complexes")) in goal.givens for text in goal.names)


@rule(44, "find")
def a_solution_exists(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if (_is_complex(goal) or _named_roots(goal)) and not goal.needs(goal.question) and not has_values(goal.question):
        value = tidy(world_of(goal).value(goal.question)[0])
        if not flaw_in(value, goal):
            yield Offer("The roots exist" if _named_roots(goal) else "A solution exists", Witness((), value))


@rule(760, "find")
def modulo_the_equations(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """With v for the question, a Gröbner basis may hold an equation in v alone."""
    if _is_complex(goal) and equations_of(goal) and not has_values(goal.question) and not goal.letters:
        world, [v] = world_of(goal), atoms(symbol("#value", "complex"))
        asked = logic.conjunction([*world.hypotheses, logic.zero(world.value(goal.question)[0] - of(v))])
        basis, back = ideals.basis_of(asked.args if isinstance(asked, logic.Formula) and asked.op == "and" else ())
        for found in (Form(back(polynomial)) for polynomial in basis.autoreduction()):
            if unknowns(found) == {v} and (value := linear_root(found, v)) is not None:
                yield Offer("The value is forced", Witness((), tidy(value)))
