"""How the rows of the function table are evaluated, for the functions that bind no names."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from typing import Any

from got_tasks.maths.kernel.evaluator import (
    CONDITIONS,
    VALUES,
    Compiler,
    Evaluate,
    Scope,
    denied,
    is_condition,
    some,
    test_of,
    two_valued,
    value_of,
)
from got_tasks.maths.kernel.residues import reduced
from got_tasks.maths.theories import (
    constants,
    elementary,
    integers,
    logic,
    reals,
    spaces,
    trigonometry,
    values,
    vectors,
)
from got_tasks.maths.theories.constants import PI
from got_tasks.maths.theories.elementary import divide
from got_tasks.maths.theories.intervals import EVERYTHING, NOT_NEGATIVE, Interval
from got_tasks.maths.theories.logic import Condition, Kleene, conjunction, require, truth
from got_tasks.maths.theories.polynomials import Number, atom, lowest, unknowns
from got_tasks.maths.theories.trigonometry import turn
from got_tasks.maths.theories.values import Value, ascending, members, scalar, sequence, whole
from got_tools.errors import Undecided
from got_tools.notation import Node, is_call, is_term
from got_tools.notation.binders import free_names


def strict(function: Callable[..., Any]) -> Compiler:
    """For a function that needs all its arguments."""

    def compile_call(node: Node) -> Evaluate:
        args = [value_of(arg) for arg in node.args]
        if len(args) == 1:
            [only] = args
            return lambda scope: function(only(scope))
        if len(args) == 2:
            first, second = args
            return lambda scope: function(first(scope), second(scope))
        return lambda scope: function(*[arg(scope) for arg in args])

    return compile_call


def _of_numbers(function: Callable[..., Value]) -> Callable[..., Value]:
    return lambda *args: function(*map(scalar, args))


def _of_integers(name: str, function: Callable[..., Value], bounds: Interval = EVERYTHING) -> Callable[..., Value]:
    """An integer that is unknown while its arguments are."""

    def apply(*args: Value) -> Value:
        if all(type(arg) is int for arg in args) or not unknowns(args):
            return function(*map(whole, args))
        if name in ("gcd", "lcm") and all(constants.is_integer(scalar(arg)) for arg in args):
            return atom(name, *args, kind="integer", bounds=bounds, unknown=True)
        return elementary.opaque(name, *map(scalar, args), kind="integer", bounds=bounds)

    return apply


def _integer_test(name: str, test: Callable[[int], bool]) -> Callable[[Value], Condition]:
    """What is no integer fails it."""

    def apply(value: Value) -> Condition:
        if type(value) is int:
            return test(value)
        is_whole = logic.integer(scalar(value))
        if name == "square" and is_whole is False:
            raise Undecided("readers disagree on whether a fraction can be a square")
        return conjunction([is_whole, logic.test(name, value)]) if unknowns(value) else is_whole and test(whole(value))

    return apply


def _log(value: Number, base: Number | None = None) -> Number:
    return elementary.log(value) if base is None else divide(elementary.log(value), elementary.log(base))


def _root(value: Number, degree: Number) -> Number:
    return elementary.root(value, degree) if type(degree) is int and degree > 0 else _power(value, divide(1, degree))


def _power(base: Number, exponent: Number) -> Number:
    if conjunction([logic.zero(base), logic.zero(exponent)]) is False:
        return elementary.power(base, exponent)
    if not unknowns((base, exponent)):
        raise Undecided("the answer depends on the meaning of 0^0, on which readers disagree")
    is_real = constants.is_real(base) and constants.is_real(exponent)
    return elementary.opaque("power", base, exponent, kind="real" if is_real else "complex")


def _arg(value: Number) -> Number:
    angle = trigonometry.inverse("acos", divide(elementary.real_part(value), elementary.absolute(value)))
    return elementary.choice(logic.negative(elementary.imaginary_part(value)), -angle, angle)


def _inverse(node: Node) -> Evaluate:
    """asin(sin(t)) is t brought into the range of asin by half turns, and likewise for acos and atan."""
    plain: Evaluate = strict(_of_numbers(partial(trigonometry.inverse, node.text)))(node)
    if not is_call(node.args[0], node.text[1:]) or free_names(node) or any(map(is_term, node.walk())):
        return plain
    inner, angle = value_of(node.args[0]), value_of(node.args[0].args[0])

    def run(scope: Scope) -> Value:
        inner(scope)  # It must be defined.
        t = elementary.must_be_real(scalar(angle(scope)), node.text)
        turns = whole(elementary.floor(divide(t, PI) + Fraction(node.text != "acos", 2)))
        rest = t - PI * turns
        return lowest(rest if node.text == "atan" or turns % 2 == 0 else PI - rest if node.text == "acos" else -rest)

    return run


def _acot(value: Number) -> Number:
    if not reals.is_contradictory(logic.negative(elementary.must_be_real(value, "acot"))):
        raise Undecided("readers disagree on the arccotangent of a negative number")
    return PI * Fraction(1, 2) - trigonometry.inverse("atan", value)


def extreme(side: int, *args: Value) -> Value:
    """The greatest for side 1, the least for -1: of the arguments, or of the one set or tuple."""
    listed = list(args if len(args) > 1 or isinstance(args[0], values.NUMBERS) else spaces.counted(members(args[0])))
    require(bool(listed), "an empty set has no least or greatest member")
    if all(type(value) is int for value in listed):
        return max(listed) if side > 0 else min(listed)
    numbers = [elementary.must_be_real(scalar(value), "the least or greatest") for value in listed]
    return reduce(lambda a, b: elementary.choice(logic.positive((a - b) * side), a, b), numbers)


def _the(collection: Value) -> Value:
    listed = spaces.listed(values.set_of(members(collection)))
    require(bool(listed), "the set has no member")
    if len(listed) > 1:
        raise values.Several("the set has several members, where one is expected")
    return listed[0]


def _simple(collection: Value) -> Value:
    distinct = values.set_of(listed := list(members(collection)))
    if values.size(distinct) != len(listed):
        raise values.Several("a repeated root may count once or several times")
    return distinct


def _median(collection: Value) -> Value:
    listed = ascending(members(collection))
    require(bool(listed), "an empty set has no median")
    return vectors.multiply(Fraction(1, 2), vectors.add(listed[len(listed) // 2], listed[(len(listed) - 1) // 2]))


def in_order(collection: Value) -> tuple[Value, ...]:
    return collection if type(collection) is tuple else tuple(ascending(spaces.counted(members(collection))))


def _at(collection: Value, index: Value) -> Value:
    listed = collection.rows if isinstance(collection, values.Matrix) else sequence(collection)
    require(1 <= whole(index) <= len(listed), "the tuple has no such place")
    return listed[whole(index) - 1]


def _occurrences(value: Value, collection: Value) -> Value:
    return sum(elementary.choice(values.equal(value, member), 1, 0) for member in members(collection))


def _fromdigits(digits: Value, base: Value = 10) -> Value:
    return reduce(lambda total, digit: vectors.add(vectors.multiply(total, scalar(base)), digit), sequence(digits), 0)


def _how_many(value: Value) -> int:
    require(whole(value) >= 0, "a negative number of things is chosen")
    values.Fuel.spend(whole(value))
    return whole(value)


def _binomial(top: Number, chosen: Number) -> Number:
    if unknowns(chosen):
        require(logic.integer(chosen))
        return atom("binomial", top, chosen, kind=elementary.kind_of(top), unknown=True)
    return integers.binomial(top, whole(chosen))


def _mod(node: Node) -> Evaluate:
    value, modulus = reduced(*node.args), value_of(node.args[1])

    def run(scope: Scope) -> Value:
        a, m = value(scope), modulus(scope)
        return a % m if type(a) is int and type(m) is int and m else integers.mod(scalar(a), scalar(m))

    return run


def _divides(node: Node) -> Callable[[Scope], Kleene]:
    divisor, value = value_of(node.args[0]), reduced(node.args[1], node.args[0])
    return lambda scope: two_valued(integers.divides(scalar(divisor(scope)), scalar(value(scope))))


def _cases(node: Node) -> Evaluate:
    """The first case that holds applies."""
    if not all(arg.op == "if" for arg in node.args):
        raise Undecided("each of the cases needs its condition")
    branches = [(value_of(arg.args[0]), test_of(arg.args[1])) for arg in node.args]

    def run(scope: Scope, start: int = 0) -> Value:
        require(start < len(branches), "no case applies")
        value, test = branches[start]
        outcome = test(scope)
        if isinstance(outcome, bool):
            return value(scope) if outcome else run(scope, start + 1)
        return either(outcome.yes, lambda: value(scope), lambda: run(scope, start + 1))

    return run


def either(condition: Condition, first: Callable[[], Value], second: Callable[[], Value]) -> Value:
    """The first where the condition holds and the second elsewhere, each of which need be defined only there."""
    if isinstance(condition, bool):
        return first() if condition else second()
    found = []
    for where, branch in ((condition, first), (logic.negation(condition), second)):
        with logic.collecting() as needed:
            found.append(branch())
        require(logic.implication(where, conjunction(needed)))
    require(bool(found), "no case applies")
    return elementary.choice(condition, scalar(found[0]), scalar(found[-1]))


def _defined(node: Node) -> Callable[[Scope], Kleene]:
    def run(scope: Scope) -> Kleene:
        with logic.collecting() as needed:
            for arg in node.args:
                if is_condition(arg):
                    require(logic.disjunction(truth(test_of(arg)(scope))))
                else:
                    value_of(arg)(scope)
        return two_valued(conjunction(needed))

    return run


def _implies(node: Node) -> Callable[[Scope], Kleene]:
    first, second = map(test_of, node.args)
    return lambda scope: True if (given := first(scope)) is False else some([denied(given), second(scope)])


_OF_NUMBERS: dict[str, Callable[..., Value]] = {
    "sqrt": lambda x: elementary.root(x, 2),
    "csqrt": elementary.principal_root,
    "root": _root,
    "power": _power,
    "abs": elementary.absolute,
    "floor": elementary.floor,
    "ceil": lambda x: -elementary.floor(-x),
    "round": integers.rounded,
    "binomial": _binomial,
    "numerator": lambda x: integers.rational(x).numerator,
    "denominator": lambda x: integers.rational(x).denominator,
    "surd": lambda x, place: integers.surd(x, whole(place)),
    "exp": trigonometry.exp,
    "log": _log,
    "sin": lambda x: turn(x)[1],
    "cos": lambda x: turn(x)[0],
    "tan": lambda x: divide(*reversed(turn(x))),
    "cot": lambda x: divide(*turn(x)),
    "acot": _acot,
    "re": elementary.real_part,
    "im": elementary.imaginary_part,
    "conjugate": constants.conjugate,
    "arg": _arg,
    "between": lambda low, high: values.Between(*(elementary.must_be_real(end, "between") for end in (low, high))),
}
_OF_ANYTHING: dict[str, Callable[..., Value]] = {
    "min": partial(extreme, -1),
    "max": partial(extreme, 1),
    "factorial": _of_integers("factorial", integers.factorial, Interval(1)),
    "gcd": _of_integers("gcd", math.gcd, NOT_NEGATIVE),
    "lcm": _of_integers("lcm", math.lcm, NOT_NEGATIVE),
    "inverse": _of_integers("inverse", integers.inverse, NOT_NEGATIVE),
    "valuation": _of_integers("valuation", integers.valuation, NOT_NEGATIVE),
    "digitsum": _of_integers("digitsum", lambda *args: sum(integers.digits(*args)), NOT_NEGATIVE),
    "divisors": lambda n: integers.divisors(whole(n)),
    "primefactors": lambda n: frozenset(integers.factorisation(whole(n))),
    "digits": lambda *args: integers.digits(*map(whole, args)),
    "fromdigits": _fromdigits,
    "union": lambda *parts: spaces.Union(parts),
    "intersection": lambda *parts: spaces.Within(parts),
    "difference": lambda first, *rest: spaces.Within((first,), rest),
    "tuples": lambda pool, k: spaces.Cartesian((pool,) * _how_many(k)),
    "cartesian": lambda *factors: spaces.Cartesian(factors),
    "subsets": lambda pool, *k: spaces.Subsets(pool, *map(_how_many, k)),
    "multisets": lambda pool, k: spaces.Multisets(pool, _how_many(k)),
    "permutations": lambda pool, *k: spaces.Arrangements(pool, *map(_how_many, k)),
    "count": values.size,
    "the": _the,
    "simple": _simple,
    "median": _median,
    "at": _at,
    "occurrences": _occurrences,
    "sorted": lambda collection: tuple(ascending(spaces.counted(members(collection)))),
    "reversed": lambda collection: in_order(collection)[::-1],
    "members": lambda collection: values.set_of(members(collection)),
    **{name: getattr(vectors, name) for name in ("dot", "cross", "norm", "distance", "angle", "area", "matrix", "det")},
}
_TESTS: dict[str, Callable[..., Condition]] = {
    "prime": _integer_test("prime", integers.is_prime),
    "square": _integer_test("square", integers.is_square),
    "squarefree": _integer_test("squarefree", integers.is_squarefree),
    "subset": values.subset,
    "collinear": vectors.collinear,
    "onsegment": vectors.onsegment,
}


def _as_test(test: Callable[..., Condition]) -> Compiler:
    return strict(lambda *args: two_valued(test(*args)))


VALUES.update({name: strict(_of_numbers(function)) for name, function in _OF_NUMBERS.items()})
VALUES.update({name: strict(function) for name, function in _OF_ANYTHING.items()}, mod=_mod, cases=_cases)
VALUES.update(asin=_inverse, acos=_inverse, atan=_inverse)
CONDITIONS.update({name: _as_test(test) for name, test in _TESTS.items()}, defined=_defined, implies=_implies)
CONDITIONS.update(divides=_divides)
