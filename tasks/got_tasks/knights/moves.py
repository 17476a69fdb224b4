"""The trusted checks. Each deduction is tested against every way to give out the roles."""

from got.steps import ACCEPT, Premise, Step, Verdict
from got_tasks.knights.logic import Is, Roles, listed
from got_tasks.knights.notation import EXAMPLES, Argument, Goal, claim_text, parse_argument, parse_claim, parse_goal


def check(step: Step) -> Verdict:
    goal = parse_goal(step.goal)
    claimed = parse_claim(goal.puzzle, step.claim)
    if step.move.startswith(EXAMPLES):
        faults = (_misfit(goal, roles) for roles in claimed) if len(claimed) == 2 else ["it needs two solutions"]
        return _verdict(next(filter(None, faults), None))
    argument = parse_argument(goal, step.move)
    if tuple(premise.goal for premise in step.premises) != argument.premises(goal):
        return _verdict("its premises are not the cases that it names")
    concluded = conclusion(goal, argument, step.premises)
    is_concluded = claim_text(goal.puzzle, claimed) == concluded
    return _verdict(flaw(goal, argument) or (None if is_concluded else f"it leads to {concluded}"))


def conclusion(goal: Goal, argument: Argument, premises: tuple[Premise, ...] = ()) -> str:
    """The claim that an argument makes, taken at its word."""
    if argument.ending == "solution":
        return claim_text(goal.puzzle, [argument.reached(goal).known])
    return claim_text(goal.puzzle, [roles for _, claim in premises for roles in parse_claim(goal.puzzle, claim)])


def flaw(goal: Goal, argument: Argument) -> str | None:
    puzzle = goal.puzzle
    for roles, sources in argument.deductions:
        for name, knight in roles.items():
            if puzzle.ways({**goal.known, name: not knight}, sources):
                return f"the words of {listed(sources)} still allow that {Is(name, not knight)}"
            goal = goal.given({name: knight})
    if argument.ending == "contradiction" and puzzle.ways(goal.known, argument.names):
        return f"the words of {listed(argument.names)} do not contradict what is known"
    return _misfit(goal, goal.known) if argument.ending == "solution" else None


def _misfit(goal: Goal, roles: Roles) -> str | None:
    if any(roles[name] != knight for name, knight in goal.known.items()):
        return "these roles are not in the goal's case"
    source = next((source for source in goal.puzzle.sources() if not goal.puzzle.ways(roles, [source])), None)
    return source and f"these roles contradict the words of {source}"


def _verdict(fault: str | None) -> Verdict:
    return Verdict("reject", fault) if fault else ACCEPT
