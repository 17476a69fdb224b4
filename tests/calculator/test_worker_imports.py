import subprocess
import sys

import pytest


@pytest.mark.parametrize(("task", "checks"), [("recurrence", "checks"), ("polynomial", "kernel")])
def test_solving_in_a_worker_needs_no_reader(task, checks):
    modules = ", ".join(f"got_tasks.{task}.{name}" for name in (f"moves.{checks}", "rules.claims", "answers"))
    script = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "sympy" in loaded
    assert not {f"got_tasks.{task}.reader", "langchain_core", "networkx"} & set(loaded)
