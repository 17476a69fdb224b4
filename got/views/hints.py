"""The ideas of a derivation, one at a time."""

from got.outcome import Outcome
from got.views import wording


def hints(result: Outcome, count: int | None = None) -> list[str]:
    if count is not None and count < 0:
        raise ValueError(f"the number of hints cannot be {count}")
    if result.status in ("unsolved", "error"):
        return []
    if result.telling:
        ideas = [idea for paragraph in result.telling for idea in paragraph.hint.splitlines()]
    else:  # A step's own text holds its claim, so only its technique is given.
        ideas = [f"{wording.technique(step)}." for step in result.steps]
    return list(dict.fromkeys(ideas))[:count]


def hint_lines(result: Outcome, count: int) -> list[tuple[str, str]]:
    """Each with its label, and then what should be known of them."""
    if result.status in ("unsolved", "error"):
        return [("Status", f"{result.status}, so there is no hint ({wording.meaning(result)})")]
    ideas = hints(result)
    lines = [(f"Hint {place}", idea) for place, idea in enumerate(ideas[:count], 1)]
    left = len(ideas) - len(lines)
    lines.append(("Left", f"{left} more hint{'s' * (left > 1)}" if left else "no more hints"))
    if result.status in ("inspected", "unchecked"):
        lines.append(("Status", f"{result.status} ({wording.meaning(result)})"))
    return lines
