"""A bound by AM-GM, with the weights that make its terms equal where the bound is attained."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from got_tasks.maths.telling.combining import multipliers
from got_tasks.maths.telling.shapes import powers_in, summands
from got_tasks.maths.telling.sides import spoken
from got_tasks.maths.telling.trees import add, compare, div, equation, minus, monomial, mul, power, root, times
from got_tasks.maths.telling.words import chain, f
from got_tasks.maths.telling.working import Working, require
from got_tools.errors import Undecided
from got_tools.notation import Node, is_call
from got_tools.notation.binders import free_names, substitute

_MOST_TERMS = 40
#: Positive factors with their exponents.
Powers = dict[Node, Fraction]


def _joined(parts: Sequence[tuple[Powers, Fraction | int]]) -> Powers:
    bases = dict.fromkeys(base for powers, _ in parts for base in powers)
    return {base: e for base in bases if (e := Fraction(sum(p.get(base, 0) * k for p, k in parts)))}


class Means:
    """Each inequality used is an equality at the point. So if the letters cancel, what is left is the value there."""

    def __init__(self, w: Working, point: Mapping[str, Node]) -> None:
        self.w, self.point = w, point

    def bound(self, value: Node, claim: Node, sign: int) -> list[str]:
        """That the value is at least the claim or, with a negative sign, at most."""
        if sign < 0 and value.op == "add" and all(is_call(term, "sqrt") for term in value.args):
            return self._of_square_roots(value, claim)
        op = "≥" if sign > 0 else "≤"
        constant = [term for term in summands(value) if not free_names(term)]
        varying = add(*(term for term in summands(value) if term not in constant))
        sums = [base for base, e in self._powers(varying).items() if base.op == "add" and e * sign > 0]
        found = {total: self._mean(total) for total in sums}
        lines = [line for line, _, _ in found.values()]
        lower = varying.replace({total: mean for total, (_, mean, _) in found.items()})
        left = _joined([(found[b][2] if b in found else {b: Fraction(1)}, e) for b, e in self._powers(varying).items()])
        used = self._cancelling(left, sign) if left else []
        lines += [line for told, _ in used for line in told]
        last = op if any(is_bound for _, is_bound in used) else "="
        require(found or last != "=")
        if not found or add(lower, *constant) == claim:
            return [*lines, f"So {f(value)} {op} {f(claim)}"]
        return [*lines, f"So {f(value)} {op} {f(add(lower, *constant))} {last} {f(claim)}"]

    def _of_square_roots(self, value: Node, claim: Node) -> list[str]:
        """An upper bound for equal roots, whose radicands have a fixed sum."""
        total = add(*(term.args[0] for term in value.args))
        n, fixed = len(value.args), self._at(total)
        require((reason := self._why_fixed(total)) and self.w.holds(equation(power(claim, 2), mul(n, fixed))))
        bound = f"{f(power(value, 2))} ≤ {f(mul(n, total))}"
        return [f"By Cauchy-Schwarz, {bound}", f"As {reason}, the sum is at most {chain([root(mul(n, fixed)), claim])}"]

    def _why_fixed(self, total: Node) -> str:
        gap, fixed = minus(total, self._at(total)), f(equation(total, self._at(total)))
        if self.w.value(gap) == 0:
            return fixed
        givens = [g for g in spoken(self.w.goal) if g.op == "=" and self.w.rational(div(gap, minus(*g.args)))]
        return f"{f(givens[0])} makes {fixed}" if givens else ""

    def _at(self, node: Node) -> Node:
        return self.w.result(substitute(node, self.point))

    def _multiple(self, value: Node, unit: Node) -> Node:
        return times(self._at(div(value, unit)), unit)

    def _powers(self, node: Node) -> Powers:
        powers = [(base, self.w.rational(exponent)) for base, exponent in powers_in(node)]
        require(all(e and self.w.follows(compare(base, ">", 0)) for base, e in powers))
        require(all(base.op in ("name", "add") for base, _ in powers if free_names(base)))
        return _joined([({base: Fraction(1)}, e or 0) for base, e in powers if free_names(base)])

    def _mean(self, total: Node) -> tuple[str, Node, Powers]:
        """The sentence, the lower bound of the sum, and the powers in that bound."""
        terms = list(total.args)
        shares = [self.w.rational(self._at(div(term, total))) or Fraction(0) for term in terms]
        n = math.lcm(*(share.denominator for share in shares))
        require(n <= _MOST_TERMS and min(shares) > 0)
        powers = _joined([(self._powers(term), share) for term, share in zip(terms, shares, strict=True)])
        counts = [int(share * n) for share in shares]
        pieces = [self.w.result(div(term, k)) if k > 1 else term for term, k in zip(terms, counts, strict=True)]
        split = add(*(mul(k, piece) if k > 1 else piece for piece, k in zip(pieces, counts, strict=True)))
        split = add(*(piece for piece, k in zip(pieces, counts, strict=True) for _ in range(k))) if n < 8 else split
        product = mul(*map(power, pieces, counts))
        if all(e.denominator == 1 for e in powers.values()):
            mean = self._multiple(total, monomial(powers.items()))
        else:
            mean = mul(n, root(self._multiple(product, monomial(_joined([(powers, n)]).items())), n))
        left, right = chain([total, split]), chain([mul(n, root(product, n)), mean])
        return f"By AM-GM for {n} positive terms, {left} ≥ {right}".replace("\n", " "), mean, powers

    def _constraints(self) -> Iterator[tuple[list[str], bool, Powers]]:
        """Products that the givens fix or, where it says so, bound from above."""
        for given in (g for g in spoken(self.w.goal) if g.op in ("=", "<=") and not free_names(g.args[1])):
            left = given.args[0]
            with suppress(Undecided):
                require(self.w.holds(equation(self._at(left), given.args[1])))
                if left.op == "add":
                    yield self._product_under(left, f(given))
                else:
                    yield [f"We are given {f(given)}"], given.op != "=", self._powers(left)

    def _product_under(self, total: Node, reason: str) -> tuple[list[str], bool, Powers]:
        line, _, powers = self._mean(total)
        whole = monomial(_joined([(powers, math.lcm(*(e.denominator for e in powers.values())))]).items())
        return [line, f"As {reason}, this gives {f(compare(whole, '<=', self._at(whole)))}"], True, powers

    def _sum_of_factors(self, left: Powers) -> Iterator[tuple[list[str], bool, Powers]]:
        """Brackets, whose sum with suitable weights is fixed."""
        weights = [self.w.rational(div(abs(e), self._at(base))) for base, e in left.items()]
        if len(left) < 2 or None in weights or all(base.op != "add" for base in left):
            return
        unit = min(filter(None, weights))
        total = add(*(times((k or 0) / unit, base) for k, base in zip(weights, left, strict=True)))
        if reason := self._why_fixed(total):
            yield self._product_under(total, reason)

    def _cancelling(self, left: Powers, sign: int) -> list[tuple[list[str], bool]]:
        found = [*self._constraints(), *self._sum_of_factors(left)]
        *weights, own = multipliers([*(powers for _, _, powers in found), left])
        used = [(lines, is_bound, k) for (lines, is_bound, _), k in zip(found, weights, strict=True) if k]
        require(own and not any(is_bound and k * own * sign < 0 for _, is_bound, k in used))
        return [(lines, is_bound) for lines, is_bound, _ in used]
