import subprocess
import sys


def test_solving_in_a_worker_needs_no_reader():
    script = "import sys, got_tasks.maths.kernel.check, got_tasks.maths.rules.planning; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "got_tasks.maths.kernel.world" in loaded
    assert not {"got_tasks.maths.english", "langchain_core"} & set(loaded)
