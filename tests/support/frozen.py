"""The rows of tests/stored, and what is wrong with the product's behaviour on one. Their README gives the fields."""

import json
from pathlib import Path

from got import GraphOfThought, Proposal, Result, check_result
from support.same_value import factor_count, same_value

STORED = Path(__file__).parents[1] / "stored"
CERTAIN = ("proved", "impossible")


def rows_of(*patterns):
    paths = [path for pattern in patterns for path in sorted(STORED.glob(pattern))]
    return [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]


def proposer_of(steps):
    """Offers the last step for the problem, and the others for its premises, however their goals are spelled."""
    *earlier, last = steps

    def scripted(request):
        fitting = [step for step in earlier if step["goal"] == request.goal] or earlier
        offered = [last] if request.goal == request.problem.goal else fitting
        return [Proposal(step["move"], tuple(step["premises"]), step["claim"]) for step in offered]

    return scripted


def solve(row, **settings):
    if "steps" in row:
        settings |= {"rules": False, "extra_proposers": (proposer_of(row["steps"]),)}
    return GraphOfThought(**settings).invoke(row["problem"])


def fault_in_solving(row, **settings):
    result = solve(row, **settings)
    found = f"{result.status}: {result.answer or result.reason}"
    if result.status not in CERTAIN:
        return None if row["status"] == "declined" else f"expected {row['answer']}, got {found}"
    if result.status == "impossible" and row.get("or_impossible"):
        return None
    if row.get("must_decline"):
        return f"must be declined ({row['why']}), got {found}"
    if row["answer"] is None:
        return f"no answer is recorded: check this one and record it, {found}"
    if not _is_right(result, row):
        return f"expected {row['answer']}, got {found}"
    if row["status"] != "declined" and result.task != row["task"]:
        return f"expected the task {row['task']}, got {result.task}"
    return None


def opens_whole(saved):
    return _holds_all(json.loads(json.dumps(Result.from_dict(saved).to_dict())), saved)


def fault_in_saved(saved):
    result = Result.from_dict(saved)
    if not (result.to_markdown() and result.to_mermaid() and "</html>" in result.to_html()):
        return "a view is empty"
    return check_result(saved)


def _is_right(result, row):
    if "impossible" in (result.status, row["answer"]):
        return result.status == row["answer"]
    if row["problem"].lower().startswith("factor") and factor_count(result.answer) != factor_count(row["answer"]):
        return False
    return same_value(result.answer, row["answer"])


def _holds_all(written, saved):
    """A later release may add keys, and nothing else."""
    if isinstance(saved, dict):
        return all(key in written and _holds_all(written[key], value) for key, value in saved.items())
    if isinstance(saved, list):
        return len(written) == len(saved) and all(map(_holds_all, written, saved))
    return written == saved
