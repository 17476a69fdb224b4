"""One step as a sentence."""

from got.steps import Step


def describe(step: Step) -> str:
    return f"By {step.move}, `{step.goal}` comes to `{step.claim}`."
