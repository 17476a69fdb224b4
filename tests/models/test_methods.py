"""Every method on SmolLM2-360M. It is too small to solve much, so this asserts on behaviour."""

import pytest

from got import check_result
from got.methods import METHODS

pytestmark = pytest.mark.models

SETTINGS = {
    "got": {"rules": False, "proposals": 2},
    "io": {},
    "cot": {},
    "cot-sc": {"samples": 2},
    "tot-bfs": {"thoughts": 2, "breadth": 1},
    "tot-dfs": {"thoughts": 2},
    "smot": {"thoughts": 2},
}


@pytest.mark.parametrize("name", METHODS)
def test_a_method_keeps_its_budget_and_claims_no_more_than_was_checked(name, served, tmp_path):
    memory = {"memory": tmp_path / "memory.db"} if name == "smot" else {}
    method = METHODS[name](llm=served, task="game24", max_calls=3, timeout=3000, **SETTINGS[name], **memory)
    result = method.invoke("Make 24 from 2 3 4")
    assert 1 <= result.usage.calls <= 3
    assert result.usage.output_tokens > 0
    if name in ("io", "cot", "cot-sc"):
        assert result.status in ("unchecked", "unsolved")
        assert len(result.candidates) == method.samples
    else:
        assert result.status in ("proved", "unsolved")
        assert check_result(result.to_dict()) is None
    if name in ("tot-bfs", "tot-dfs", "smot"):
        assert result.thoughts
