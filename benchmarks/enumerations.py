"""Proving a count by running through its cases, beside a comprehension that only counts."""

from collections.abc import Iterator
from itertools import combinations, product
from pathlib import Path

from benchmarks.measuring import Row, timed_row
from benchmarks.peers import Peer, side_by_side

#: Each has about a million cases.
ENUMERATIONS: dict[str, Peer] = {
    "find count({n in between(1, 10^6) : mod(n^2 + 3*n, 7) = 4})": lambda: sum(
        (n * n + 3 * n) % 7 == 4 for n in range(1, 10**6 + 1)
    ),
    "find count({n in between(1, 10^6) : digitsum(n) = 27})": lambda: sum(
        sum(map(int, str(n))) == 27 for n in range(1, 10**6 + 1)
    ),
    "find count({(a, b, c) in tuples(between(1, 100), 3) : divides(11, a*b + c) and a + b > c})": lambda: sum(
        (a * b + c) % 11 == 0 and a + b > c for a, b, c in product(range(1, 101), repeat=3)
    ),
    "find probability(sum(t) = 30 or at(t, 1) = at(t, 6), t in tuples(between(1, 10), 6))": lambda: sum(
        sum(t) == 30 or t[0] == t[5] for t in product(range(1, 11), repeat=6)
    ),
    "find count({S in subsets(between(1, 44), 5) : divides(9, sum(S))})": lambda: sum(
        sum(chosen) % 9 == 0 for chosen in combinations(range(1, 45), 5)
    ),
}


def rows(folder: Path | None) -> Iterator[Row]:
    ours, theirs = side_by_side(list(ENUMERATIONS.items()), in_workers=True, task="maths")
    yield timed_row("Five enumerations of 10^6 cases, proved", ours, "a comprehension", theirs, "≤ 3×")
