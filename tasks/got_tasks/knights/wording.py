"""Steps as sentences. They say what a step claims, and for people also why it holds."""

from collections.abc import Sequence

from got.steps import Step
from got_tasks.knights.logic import GIVENS, ROLE, Is, Roles, listed
from got_tasks.knights.notation import EXAMPLES, Argument, Deduction, Goal, parse_argument, parse_claim, parse_goal


def describe(step: Step) -> str:
    goal = parse_goal(step.goal)
    sentences = [f"Suppose that {roles_in_words(goal.known)}."] if goal.known else []
    if step.move.startswith(EXAMPLES):
        return " ".join([*sentences, f"Every statement fits {_outcome(parse_claim(goal.puzzle, step.claim))}."])
    argument = parse_argument(goal, step.move)
    for deduction in argument.deductions:
        sentences.append(_deduction(goal, deduction))
        goal = goal.given(deduction.roles)
    return " ".join([*sentences, _ending(goal, argument, step)])


def roles_in_words(roles: Roles) -> str:
    groups = {knight: [name for name in roles if roles[name] == knight] for knight in (True, False)}
    said = [
        f"{listed(names)} are {ROLE[knight]}s" if len(names) > 1 else str(Is(names[0], knight))
        for knight, names in groups.items()
        if names
    ]
    return (", and " if len(roles) > 2 else " and ").join(said)


def _deduction(goal: Goal, deduction: Deduction) -> str:
    (roles, sources), concluded = deduction, roles_in_words(deduction.roles)
    speaker, words = sources[0], goal.puzzle.words_of(sources[0])
    if len(sources) > 1 or len(words) > 1 or speaker == GIVENS:
        return f"By {_words_of(sources)}, {concluded}."
    if speaker in goal.known:
        truth = "true" if goal.known[speaker] else "false"
        return f'The {ROLE[goal.known[speaker]]} {speaker} says "{words[0]}", which must be {truth}: {concluded}.'
    if (value := goal.puzzle.value(words[0], goal.known)) is not None and roles == {speaker: value}:
        return f'{speaker} says "{words[0]}", which is {"true" if value else "false"}: {concluded}.'
    return f'{speaker} can say "{words[0]}" only if {concluded}.'


def _ending(goal: Goal, argument: Argument, step: Step) -> str:
    if argument.ending == "solution":
        return "These roles fit every statement."
    if argument.ending == "contradiction":
        return (
            f"{_contradiction(goal, argument.names)}, so {'this case' if goal.known else 'the puzzle'} is impossible."
        )
    name, outcomes = argument.names[0], [parse_claim(goal.puzzle, claim) for _, claim in step.premises]
    if not any(outcomes):
        return f"{name} can be neither a knight nor a knave."
    if all(outcomes):
        return f"{name} can be a knight or a knave: every statement fits {_outcome([found[0] for found in outcomes])}."
    solutions = outcomes[0] or outcomes[1]
    left = roles_in_words(solutions[0]) if len(solutions) == 1 else f"every statement fits {_outcome(solutions)}"
    return f"{name} cannot be a {ROLE[not outcomes[0]]}, which leaves the other case: {left}."


def _contradiction(goal: Goal, sources: Sequence[str]) -> str:
    speaker, words = sources[0], goal.puzzle.words_of(sources[0])
    if len(sources) > 1 or len(words) > 1 or speaker == GIVENS:
        return f"No roles then fit {_words_of(sources)}"
    if speaker not in goal.known:
        return f'{speaker} could say "{words[0]}" neither as a knight nor as a knave'
    knight = goal.known[speaker]
    return f'But the {ROLE[knight]} {speaker} says "{words[0]}", which is {"false" if knight else "true"}'


def _words_of(sources: Sequence[str]) -> str:
    return listed([source if source == GIVENS else f"{source}'s words" for source in sources])


def _outcome(solutions: Sequence[Roles]) -> str:
    return "; and also ".join(f"if {roles_in_words(roles)}" for roles in solutions)


def statement(step: Step) -> str:
    """For an inspector: only what the step itself claims, with none of the calculator's findings."""
    goal = parse_goal(step.goal)
    lines = ["Knights always tell the truth, and knaves always lie.", f"{goal.puzzle}."]
    lines += [f"Suppose that {roles_in_words(goal.known)}."] if goal.known else []
    if step.move.startswith(EXAMPLES):
        return "\n".join([*lines, f"Claim: every statement fits {_outcome(parse_claim(goal.puzzle, step.claim))}."])
    argument = parse_argument(goal, step.move)
    claims = [f"By {_words_of(sources)}, {roles_in_words(roles)}." for roles, sources in argument.deductions]
    if argument.ending == "solution":
        claims.append("These roles fit every statement.")
    elif argument.ending == "contradiction":
        claims.append(f"No roles then fit {_words_of(argument.names)}.")
    else:
        claims.append(f"{argument.names[0]} is either a knight or a knave.")
    return "\n".join([*lines, "Each of these follows from what is above it:", *claims])
