"""The functions that take plain values. At any edge where readers could differ, they are Unsure."""

import itertools
import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial, reduce

from flint import acb, arb, fmpz

from got_tasks.maths.spot.arithmetic import (
    EXACT,
    Undefined,
    Value,
    add,
    analytic,
    ball,
    divide,
    exact,
    floor,
    is_zero,
    log,
    multiply,
    power,
    require,
    root,
    sign,
    subtract,
    tidy,
    whole,
)
from got_tasks.maths.spot.sets import Space, ascending, every, has, is_exact, listed, members, same, set_of

_MOST_MEMBERS = 2_000


def total(terms: Iterable[Value]) -> Value:
    found = list(terms)
    return reduce(add, found) if found else 0


def product(factors: Iterable[Value]) -> Value:
    return reduce(multiply, factors, 1)


def _absolute(x: Value) -> Value:
    return tidy(abs(x)) if type(x) is acb else multiply(sign(x), x)


def _round(x: Value, places: Value = 0) -> Value:
    scale = power(10, whole(places))
    return divide(sign(x) * floor(add(multiply(_absolute(x), scale), Fraction(1, 2))), scale)


def _real(x: Value) -> Value:
    require(type(x) in (*EXACT, arb))
    return x


def _inverse(function: str, x: Value) -> Value:
    require(type(x) is not acb)
    return analytic(function, x)


def _factors(n: Value) -> list[tuple[int, int]]:
    return [(int(p), int(times)) for p, times in fmpz(whole(n, 1, 10**10)).factor()]


def _divisors(n: Value) -> frozenset[int]:
    powers = ([p**k for k in range(times + 1)] for p, times in _factors(n))
    return frozenset(map(math.prod, itertools.product(*powers)))


def _digits(n: Value, base: Value = 10) -> tuple[int, ...]:
    rest, last = divmod(whole(n, 1, 10**60), whole(base, 2))
    return (*_digits(rest, base), last) if rest else (last,)


def _pick(space: Value, place: int) -> Value:
    found = ascending(space)
    if not found:
        raise Undefined
    return found[place]


def _only(found: list[Value]) -> Value:
    require(len(found) == 1)
    return found[0]


def _vector(x: Value) -> tuple[Value, ...]:
    require(type(x) is tuple)
    return tuple(x)


def _dot(u: Value, v: Value) -> Value:
    require(len(_vector(u)) == len(_vector(v)) and acb not in map(type, u + v))
    return total(map(multiply, u, v))


def _norm(v: Value) -> Value:
    return root(_dot(v, v))


def _angle(a: Value, b: Value, c: Value) -> Value:
    u, v = subtract(a, b), subtract(c, b)
    return analytic("acos", divide(_dot(u, v), root(multiply(_dot(u, u), _dot(v, v)))))


def _area(*points: Value) -> Value:
    require(all(len(_vector(point)) == 2 for point in points))
    sides = itertools.pairwise((*points, points[0]))
    return divide(_absolute(total(subtract(multiply(a, d), multiply(b, c)) for (a, b), (c, d) in sides)), 2)


def _between(low: Value, high: Value) -> Space:
    span = range(whole(low), whole(high) + 1)
    return _space(max(high - low + 1, 0), lambda: span, lambda x: same(floor(x), x) and floor(x) in span)


def _space(size: int, run: Callable[[], Iterable[Value]], test: Callable[[Value], bool] | None = None) -> Space:
    def found() -> Iterable[Value]:
        yield from itertools.islice(run(), _MOST_MEMBERS)
        require(size <= _MOST_MEMBERS)

    return Space(test or (lambda x: has(tuple(found()), x)), found, size)


def _cartesian(*spaces: Value) -> Space:
    def test(x: Value) -> bool:
        return len(_vector(x)) == len(spaces) and every(lambda pair: has(*pair), zip(spaces, x, strict=True))

    def run() -> Iterable[Value]:
        pools = [listed(space) for space in spaces]
        return _space(math.prod(map(len, pools)), lambda: itertools.product(*pools)).members()

    require(tuple not in map(type, spaces))
    return Space(test, run)


def _pool(space: Value) -> list[Value]:
    require(type(space) is not tuple)
    pool = listed(space)
    require(len(pool) <= 100 and all(map(is_exact, pool)))
    return pool


def _subsets(space: Value, size: Value = None) -> Space:
    pool = _pool(space)
    sizes = range(len(pool) + 1) if size is None else [whole(size, 0, 100)]
    count = sum(math.comb(len(pool), k) for k in sizes)
    return _space(count, lambda: (frozenset(part) for k in sizes for part in itertools.combinations(pool, k)))


def _permutations(space: Value, size: Value = None) -> Space:
    pool = _pool(space)
    size = len(pool) if size is None else whole(size, 0, 100)
    return _space(math.perm(len(pool), size), lambda: itertools.permutations(pool, size))


def _count(space: Value) -> int:
    return space.size if type(space) is Space and space.size is not None else len(listed(space))


def _power(base: Value, exponent: Value) -> Value:
    require(not (is_zero(base) and is_zero(exponent)))
    return power(base, exponent)


FUNCTIONS: dict[str, Callable[..., Value]] = {
    **{name: partial(analytic, name) for name in ("exp", "sin", "cos")},
    **{name: partial(_inverse, name) for name in ("asin", "acos", "atan")},
    "tan": lambda x: divide(analytic("sin", x), analytic("cos", x)),
    "cot": lambda x: divide(analytic("cos", x), analytic("sin", x)),
    "sqrt": root,
    "csqrt": lambda z: tidy(acb(ball(z)).sqrt()),
    "root": root,
    "log": log,
    "power": _power,
    "abs": _absolute,
    "floor": floor,
    "ceil": lambda x: -floor(multiply(-1, x)),
    "round": _round,
    "min": lambda *xs: _pick(xs, 0),
    "max": lambda *xs: _pick(xs, -1),
    "re": lambda z: tidy(z.real) if type(z) is acb else _real(z),
    "im": lambda z: tidy(z.imag) if type(z) is acb else multiply(0, _real(z)),
    "conjugate": lambda z: z.conjugate() if type(z) is acb else _real(z),
    "factorial": lambda n: tidy(math.factorial(whole(n, 0, 500))),
    "binomial": lambda n, k: tidy(math.comb(whole(n, 0, 1_000), whole(k, 0))),
    "numerator": lambda x: exact(x).numerator,
    "denominator": lambda x: exact(x).denominator,
    "mod": lambda x, m: subtract(x, multiply(m, floor(divide(x, m)))),
    "gcd": lambda *ns: math.gcd(*map(whole, ns)),
    "lcm": lambda *ns: tidy(math.lcm(*map(whole, ns))),
    "divisors": _divisors,
    "primefactors": lambda n: frozenset(p for p, _ in _factors(n)),
    "digits": _digits,
    "digitsum": lambda n: sum(_digits(n)),
    "fromdigits": lambda t, base=10: reduce(lambda n, digit: add(multiply(n, base), whole(digit)), _vector(t), 0),
    "between": _between,
    "cartesian": _cartesian,
    "tuples": lambda space, k: _cartesian(*[space] * whole(k, 0, 30)),
    "subsets": _subsets,
    "permutations": _permutations,
    "members": lambda t: set_of(members(t)),
    "union": lambda *spaces: set_of(x for space in spaces for x in members(space)),
    "intersection": lambda a, *rest: set_of(x for x in members(a) if all(has(b, x) for b in rest)),
    "difference": lambda a, b: set_of(x for x in members(a) if not has(b, x)),
    "count": _count,
    "least": lambda space: _pick(space, 0),
    "greatest": lambda space: _pick(space, -1),
    "the": lambda space: _only(listed(space)),
    "sum": lambda space: total(listed(space)),
    "product": lambda space: product(listed(space)),
    "mean": lambda space: divide(total(listed(space)), _count(space)),
    "at": lambda t, i: t[whole(i, 1, len(_vector(t))) - 1],
    "occurrences": lambda x, t: sum(same(x, entry) for entry in _vector(t)),
    "sorted": lambda space: tuple(ascending(space)),
    "reversed": lambda t: _vector(t)[::-1],
    "dot": _dot,
    "norm": _norm,
    "distance": lambda a, b: _norm(subtract(a, b)),
    "angle": _angle,
    "area": _area,
}

TESTS: dict[str, Callable[..., bool]] = {
    "prime": lambda n: whole(n, most=2**64) > 1 and bool(fmpz(n).is_prime()),
    "square": lambda n: whole(n) >= 0 and math.isqrt(n) ** 2 == n,
    "squarefree": lambda n: all(times == 1 for _, times in _factors(n)),
    "divides": lambda d, n: whole(n) % d == 0 if whole(d) else whole(n) == 0,
    "subset": lambda a, b: every(lambda x: has(b, x), members(a)),
}
