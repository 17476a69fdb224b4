"""Symmetric expressions in named roots, by reduction with Cauchy's modules.

For the roots r1, ..., rn of P, in any order, the divided differences P[rn], P[rn-1, rn], ... are all zero.
Dividing by each in turn, last first, leaves a remainder that has no root in it if the dividend was symmetric.
"""

from collections.abc import Sequence
from typing import NamedTuple

import flint

from got_tasks.polynomial.goals import free_names, substituted
from got_tasks.polynomial.moves.context import Context
from got_tasks.polynomial.moves.ring import CONTEXT, GENERATORS, Fraction, Poly, Ring
from got_tasks.polynomial.moves.scope import Scope
from got_tasks.prose.trees import ZERO
from got_tools.errors import Refuted, Undecided
from got_tools.notation import Node, conjuncts, is_call, name, show
from got_tools.symbolic import Expr, from_sympy

_LEXICAL = flint.fmpz_mpoly_ctx.get(CONTEXT.names(), "lex")


class _Module(NamedTuple):
    poly: Poly
    place: int  # Of the root that it removes.
    leading: Poly
    is_shortcut: bool = False  # P itself at one root, which brings high powers down before they are multiplied out.


def of_named_roots(step: Context, listings: Sequence[Node]) -> Expr:
    """The move may show its working, as equations between the roots. Each is checked too."""
    roots = [member for listing in listings for member in listing.args[0].args]
    words = {root.text for root in roots if root.op == "name" and free_names(root)}
    others = tuple(given for given in step.goal.givens if given not in listings)
    elsewhere = [*others, *(listing.args[1] for listing in listings)]
    if len(words) < len(roots) or any(words & free_names(node) for node in elsewhere):
        raise Refuted("`vieta` needs roots that are just named; with more said of them, use `cases`")
    if step.goal._replace(givens=others).assumptions != others:
        raise Refuted("the other givens must be used: see `confirm` and `cases`")
    # That there are so many roots says that the leading coefficient is not zero.
    step.scope = Scope((*others, *(_has_degree(listing) for listing in listings)))
    ring = Ring(step.scope, words)
    modules = [module for listing in listings for module in _modules(ring, listing)]
    for line in conjuncts(step.argument) if step.argument else ():
        if line.op != "=" or not step.scope.surely_zero(
            _value(ring, modules, Node("add", (line.args[0], Node("neg", line.args[1:]))))
        ):
            raise Refuted(f"`{show(line)}` does not hold")
    return _value(ring, modules, step.goal.question)


def _has_degree(listing: Node) -> Node:
    polynomial, unknown = listing.args[1].args
    ring = Ring(Scope(), [unknown.text])
    coefficients = ring.coefficients(ring.lift(polynomial).top, unknown.text)
    if unknown.op != "name" or len(coefficients) != len(listing.args[0].args) + 1:
        raise Refuted("the number of roots named is not the degree of the polynomial")
    return Node("!=", (from_sympy(coefficients[-1]), ZERO))


def _modules(ring: Ring, listing: Node) -> list[_Module]:
    (polynomial, unknown), words = listing.args[1].args, sorted(root.text for root in listing.args[0].args)
    poly = ring.lift(substituted(polynomial, {unknown.text: name(words[-1])})).top
    last = ring.unknowns[words[-1]]
    if not ring.is_polynomial() or poly.degrees()[GENERATORS.index(last)] != len(words):
        raise Refuted("the number of roots named is not the degree of a polynomial")
    leading = ring.collect(poly, [last])[(len(words),)]
    if ring.scope.is_zero(ring.value(leading)):
        raise Refuted("the leading coefficient is zero")
    modules = [_Module(poly, GENERATORS.index(last), leading)]
    roots = [ring.unknowns[word] for word in words]
    shortcuts = [_Module(_moved(poly, last, root), GENERATORS.index(root), leading, True) for root in roots]
    for word in reversed(words[:-1]):
        root = ring.unknowns[word]
        poly, last = (_moved(poly, last, root) - poly) / (root - last), root
        modules.insert(0, _Module(poly, GENERATORS.index(root), leading))
    return shortcuts + modules


def _moved(poly: Poly, old: Poly, new: Poly) -> Poly:
    return poly.compose(*(new if generator == old else generator for generator in CONTEXT.gens()))


def _reduced(poly: Poly, modules: Sequence[_Module]) -> Fraction:
    scale = CONTEXT.constant(1)
    for module in modules:
        excess = poly.degrees()[module.place] - module.poly.degrees()[module.place]
        if excess >= 0:
            multiplier = module.leading ** (excess + 1)
            dividend, divisor = (part.project_to_context(_LEXICAL) for part in (poly * multiplier, module.poly))
            poly, scale = (dividend % divisor).project_to_context(CONTEXT), scale * multiplier
    return Fraction(poly, scale)


def _is_never_zero(ring: Ring, modules: Sequence[_Module], poly: Poly) -> bool:
    """Resultants multiply its values together, over every order of the roots."""
    for module in modules:
        poly = _reduced(poly, modules).top
        if poly.degrees()[module.place] > 0 and not module.is_shortcut:
            poly = module.poly.resultant(poly, module.place)
    return not ring.scope.is_zero(ring.value(poly))


def _value(ring: Ring, modules: Sequence[_Module], node: Node) -> Expr:
    functions = (part for part in node.walk() if part.op == "call" and not is_call(part, "sum", "product"))
    if node.op == "tuple" or any(free_names(part) & ring.unknowns.keys() for part in functions):
        values = {f"#{place}": _value(ring, modules, arg) for place, arg in enumerate(node.args)}
        return ring.scope.value(node._replace(args=tuple(map(name, values))), values)
    fraction = ring.lift(node)
    if ring.radicals() or not all(_is_never_zero(ring, modules, pole) for pole in ring.poles):
        raise Undecided("the expression must be a rational function that is defined in every order of the roots")
    (top, below), (bottom, above) = (_reduced(part, modules) for part in fraction)
    if (value := ring.ratio(top * above, bottom * below)) is None:
        raise Refuted("the expression is not symmetric in the roots: use `cases`")
    return value
