"""A task whose crossroads are listed in a dictionary, to test the engine without any mathematics."""

from got import Problem, Proposal, Task, Verdict


class Toy(Task):
    name = "toy"

    def __init__(self, crossroads=None, blocked=(), decides=True):
        self.crossroads = crossroads or {}
        self.blocked = set(blocked)
        self.decides = decides
        self.expanded = []
        self.checked = []

    def read(self, text):
        return Problem(text, self.name, text, text)

    def rules(self, problem, goal, conditions):
        self.expanded.append(goal)
        for premises in self.crossroads.get(goal, ()):
            yield Proposal(f"from [{' '.join(premises)}]", tuple(premises), "holds")

    def check(self, problem, step):
        self.checked.append(step.goal)
        if (step.goal, tuple(premise.goal for premise in step.premises)) in self.blocked:
            return Verdict("reject", "blocked")
        return Verdict("accept" if self.decides else "undecided")
