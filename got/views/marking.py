"""What every view says about a verification, before it is laid out."""

from got.verifying.findings import Findings


def note(verification: Findings, place: int) -> str:
    """What stands under a step."""
    step = verification.steps[place]
    checkers = ", ".join(step.checked_by)
    if step.verdict != "wrong":
        return f"right ({checkers})" if step.verdict == "right" else ""
    title = "First wrong step" if place == verification.first_error else "Wrong"
    return f"{title}: {step.reason}" + f" ({checkers})" * (checkers not in step.reason)


def facts(verification: Findings) -> list[tuple[str, str]]:
    rows = [
        ("Read as", verification.reading or ""),
        ("Verdict", "error" if verification.error else verification.verdict),
        ("Reason", verification.reason),
        ("By", ", ".join(verification.checked_by)),
    ]
    return [(name, fact) for name, fact in rows if fact]
