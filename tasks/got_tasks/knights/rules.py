"""Follow a case through, one speaker at a time, and split it where that leads no further."""

from collections.abc import Iterator
from itertools import combinations, islice

from got_tasks.knights.moves import flaw
from got_tasks.knights.notation import EXAMPLES, Argument, Deduction, Goal, claim_text


def best_move(goal: Goal) -> str:
    if len(examples := list(islice(goal.puzzle.solutions(goal.known), 2))) == 2:
        return f"{EXAMPLES} {claim_text(goal.puzzle, examples)}"
    argument = follow(goal)
    if argument.ending == "cases":  # Each case repeats the deductions, so that it can be read by itself.
        return str(Argument((), "cases", (max(goal.unknown(), key=lambda name: _promise(goal, name)),)))
    return str(_trimmed(goal, argument))


def follow(goal: Goal) -> Argument:
    """Deduce for as long as that is possible. An argument that gets stuck ends in cases."""
    deductions: list[Deduction] = []
    while found := next(_consequences(goal), None):
        if not found.roles:
            return Argument(tuple(deductions), "contradiction", found.sources)
        deductions.append(found)
        goal = goal.given(found.roles)
    return Argument(tuple(deductions), "cases" if goal.unknown() else "solution", tuple(goal.unknown()[:1]))


def _consequences(goal: Goal) -> Iterator[Deduction]:
    """Simplest first. One without roles is a contradiction."""
    puzzle, unknown = goal.puzzle, goal.unknown()
    known_speakers = [source for source in puzzle.sources() if source not in unknown]
    singles = [(source,) for source in (*known_speakers, *(s for s in puzzle.sources() if s in unknown))]
    for candidates in (singles, list(combinations(known_speakers, 2))):
        allowed = {sources: puzzle.ways(goal.known, sources) for sources in candidates}
        yield from (Deduction({}, sources) for sources, ways in allowed.items() if not ways)
        for sources, ways in allowed.items():
            roles = {n: knight for n in unknown for knight in (True, False) if not ways & puzzle.ways({n: not knight})}
            if roles:
                yield Deduction(roles, sources)


def _promise(goal: Goal, name: str) -> tuple[int, int]:
    """How many of the two cases end without another split, and then how short they are or how far they get."""
    cases = [follow(goal.given({name: knight})) for knight in (True, False)]
    ended = sum(case.ending != "cases" for case in cases)
    return ended, sum(len(case.deductions) * (1 if case.ending == "cases" else -1) for case in cases)


def _trimmed(goal: Goal, argument: Argument) -> Argument:
    """A contradiction without the deductions that it does not need."""
    for i in reversed(range(len(argument.deductions) if argument.ending == "contradiction" else 0)):
        shorter = argument._replace(deductions=argument.deductions[:i] + argument.deductions[i + 1 :])
        if not flaw(goal, shorter):
            argument = shorter
    return argument
