"""Backward rules: give one part of the hand a value, and undo an operation to see what the rest must make."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from got_tasks.game24.expressions import apply
from got_tasks.game24.notation import Goal, Number, Split


def splits(goal: Goal) -> Iterator[Split]:
    """One number against the rest, and then a pair against the rest. Five numbers part in no other way.

    A rest of one or two numbers is looked at before it is offered, since that takes six operations at most.
    """
    for size in range(1, len(goal.numbers) // 2 + 1):
        for part, rest in parts(goal.numbers, size):
            for value in small_values(part):
                for split in undo(goal.target, Goal(value, part), rest):
                    needed = split.right if split.right.numbers is rest else split.left
                    if len(rest) > 2 or needed.target in small_values(rest):
                        yield split


@lru_cache(maxsize=64)
def parts(numbers: tuple[int, ...], size: int) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Each different way to take `size` numbers from the hand, with what is left."""
    chosen = {tuple(numbers[i] for i in taken): taken for taken in combinations(range(len(numbers)), size)}
    return [(part, tuple(n for i, n in enumerate(numbers) if i not in taken)) for part, taken in chosen.items()]


@lru_cache(maxsize=64)
def small_values(numbers: tuple[int, ...]) -> dict[Number, None]:
    """What one or two numbers make, as an ordered set."""
    if len(numbers) == 1:
        return {numbers[0]: None}
    values = (apply(a, sign, b) for a, b in (numbers[::-1], numbers) for sign in "*+-/")
    return {value: None for value in values if value is not None}


def undo(target: Number, known: Goal, rest: tuple[int, ...]) -> Iterator[Split]:
    """t = k*(t/k) = k + (t - k) = (t + k) - k = k - (k - t) = (t*k)/k = k/(k/t), wherever these are defined."""
    k = known.target
    if (quotient := apply(target, "/", k)) is not None:
        yield Split(known, "*", Goal(quotient, rest))
    elif target == 0:  # Zero has no inverse, and times anything is zero: any value of the rest will do.
        yield Split(known, "*", Goal(sum(rest), rest))
    yield Split(known, "+", Goal(target - k, rest))
    yield Split(Goal(target + k, rest), "-", known)
    yield Split(known, "-", Goal(k - target, rest))
    if k:
        yield Split(Goal(target * k, rest), "/", known)
    if k and (divisor := apply(k, "/", target)) is not None:
        yield Split(known, "/", Goal(divisor, rest))
