"""The remainders that conditions leave to an integer, found as by hand."""

import math
from collections.abc import Sequence

from got_tasks.maths.telling.bounding import Bounds
from got_tasks.maths.telling.divisibility import multiple_in
from got_tasks.maths.telling.patterns import formula
from got_tasks.maths.telling.shapes import is_number, summands
from got_tasks.maths.telling.trees import ZERO, add, divided, equation, sign_and_size, times
from got_tasks.maths.telling.words import chain, columns, congruent, f, listed, said
from got_tasks.maths.telling.working import Working, require
from got_tasks.maths.telling.working.grouping import MOST_LISTED
from got_tasks.maths.telling.working.remainders import note_inverse
from got_tasks.maths.theories.integers import factorisation
from got_tools.notation import Node, call, is_call, name, number
from got_tools.notation.binders import free_names

_MOST_TRIED = 30
#: The period in degrees, the other angle that has the value of c, and the reason.
_SAME = {
    "sin": (360, "180 - c", "sine just when they are equal or add up to 180°, but for whole turns"),
    "cos": (360, "-c", "cosine just when they are equal or opposite, but for whole turns"),
    "tan": (180, "c", "tangent just when they differ by a multiple of 180°"),
}


class Remainders(Bounds):
    def __init__(self, w: Working, x: Node, conditions: Sequence[Node]) -> None:
        super().__init__(w, x, conditions)
        self.k = name("k" if x.text != "k" else "j")  # A whole number to write x in.
        self.modulus, self.residues = 1, [0]

    def _whole(self, node: Node) -> list[int]:
        return list(map(self.w.whole, self.letters.coefficients(node, self.x)))

    def _congruence(self, condition: Node) -> tuple[Node, int]:
        """A value that it says is a multiple of a number, and that number."""
        require((pair := multiple_in(condition)) and not free_names(pair[0]) and self.residues)
        require((m := self.w.whole(pair[0])) > 1)
        return pair[1], m

    def _linear(self, condition: Node) -> bool:
        w, (value, m) = self.w, self._congruence(condition)
        require(len(found := self._whole(value)) == 2)
        b, a = found if found[1] > 0 else [-c for c in found]
        if self.modulus % m == 0 == (a * self.residues[0] + b) % m:
            return True
        fixed = [term for term in summands(value) if not free_names(term)]
        if len(fixed) == 1 and not is_number(fixed[0]):
            w.apart(call("mod", sign_and_size(fixed[0])[1], number(m)))
        elif abs(b) > m:
            w.note(chain([abs(b), divided(abs(b), m)]))
        stages = [*[congruent([times(a, self.x), -b], m)] * (a >= m), congruent([times(a % m, self.x), -b % m], m)]
        if said(condition) != stages[-1] and (b or a != 1):
            meaning = ", that is ".join(stage for stage in stages if stage != said(condition))
            w.note(f"{said(condition)} means that {meaning}", "Write the conditions as congruences.")
        solved = _solved(w, a, -b, m, self.x)
        solved = self._together(*solved) if solved and self.modulus > 1 else solved
        self.residues, self.modulus = ([solved[0]], solved[1]) if solved else ([], 1)
        return True

    def _together(self, new: int, m: int) -> tuple[int, int] | None:
        """With the congruence that is already known."""
        w, x, k, [old], known = self.w, self.x, self.k, self.residues, self.modulus
        solved: tuple[int, int] | None = (0, m // math.gcd(known, m))
        if old or new:
            stages = [congruent([times(a, k), b], m) for a, b in ((known, new - old), (known % m, (new - old) % m))]
            line = equation(x, add(times(known, k), *[old] * bool(old)))
            both = f"{congruent([x, old], known)} and {congruent([x, new], m)}"
            w.note(f"To meet both {both}, write {f(line)}. Then {', that is '.join(dict.fromkeys(stages))}")
            solved = _solved(w, known, new - old, m, k)
        else:
            w.note(f"A multiple of {f(known)} and of {f(m)} is a multiple of their least common multiple")
        if solved:
            solved = old + known * solved[0], known * solved[1]
            w.note(f"Together, {congruent([x, solved[0]], solved[1])}")
        return solved

    def _polynomial(self, condition: Node) -> bool:
        """A large modulus is reached through its divisors, so that few remainders are tried for each."""
        (value, m), part = self._congruence(condition), 1
        found = self._whole(value)
        while part < m and self.residues:
            part *= m if m <= _MOST_TRIED else 10 if m // part % 10 == 0 else min(factorisation(m // part))
            modulus = math.lcm(self.modulus, part)
            if len(self.residues) * modulus // self.modulus > MOST_LISTED:
                return False
            tried = sorted(k for rest in self.residues for k in range(rest, modulus, self.modulus))
            left = {k: sum(c * k**e for e, c in enumerate(found)) % part for k in tried}
            self.w.note(f"Try the remainders of {f(self.x)} by {f(modulus)}:", "Try the possible remainders.")
            self.w.note(columns([self.x, call("mod", value, number(part))], left.items()))
            self.residues, self.modulus = [k for k in tried if not left[k]], modulus
            fitting = listed(map(f, self.residues), "or")
            self.w.note(f"So {f(self.x)} ≡ {fitting} (mod {f(modulus)})" if self.residues else "None gives 0")
        return True

    def _angle(self, condition: Node) -> bool:
        """Two angles in degrees, with the same sine, cosine or tangent."""
        own, other = condition.args if condition.op == "=" else (ZERO, ZERO)
        require(own.text == other.text and is_call(own, *_SAME) and self.modulus == 1)
        unknown, given = (self.letters.result(formula("t*180/pi", t=side.args[0])) for side in (own, other))
        require(unknown == self.x)
        c, (m, mirrored, reason) = self.letters.whole(given), _SAME[own.text]
        angles = {angle: self.w.whole(angle) % m for angle in (number(c % m), formula(mirrored, c=c % m))}
        self.modulus, self.residues = m, sorted(set(angles.values()))
        self.w.note(f"Two angles have the same {reason}", "Use the period and the symmetry of the function.")
        self.w.note(chain([c, divided(c, m)]) * (not 0 <= c < m))
        return self.w.note(f"So {listed((congruent([self.x, *pair], m) for pair in angles.items()), 'or')}")


def _solved(w: Working, a: int, b: int, m: int, x: Node) -> tuple[int, int] | None:
    """The remainder and modulus for which ax leaves b by m."""
    common = math.gcd(a, m)
    if b % common:
        w.note(f"But {f(common)} divides {f(a)} and {f(m)}, and not {f(b)}. So there is no solution")
        return None
    m //= common
    a, b = a // common % m, b // common % m
    if common > 1 and m > 1:
        w.note(f"Divide by {f(common)}, the modulus too: {congruent([times(a, x), b], m)}")
    inverse = note_inverse(w, a, m) if a > 1 and b else 1
    if a > 1:
        how = f"Multiply by {f(inverse)}" if b else f"As {f(a)} and {f(m)} have no common factor"
        w.note(f"{how}: {congruent([x, *[times(inverse, b)] * bool(b), inverse * b % m], m)}")
    return inverse * b % m, m
