import itertools
import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from got.cli.parallel import map_in_threads

SOLVE = [sys.executable, "-c", "import sys, got.cli; sys.exit(got.cli.main())", "solve"]


def test_standard_input_and_a_terminal_without_unicode():
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    run = subprocess.run([*SOLVE, "-"], input="4 6\n".encode("utf-16"), capture_output=True, env=environment)
    assert (run.returncode, run.stderr) == (0, b"") and b"4*6 = 24" in run.stdout


def test_processes_keep_the_order_and_the_worst_exit_code():
    lines = [json.dumps({"id": n, "problem": f"Make {n} from 2 3 5 7"}) for n in range(30)]
    lines[7] = "{damaged"
    command = [*SOLVE, "--file", "-", "--json", "--jobs", "2"]
    run = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True)
    rows = [json.loads(line) for line in run.stdout.splitlines()]
    assert [row["id"] for row in rows] == [*range(7), None, *range(8, 30)]
    assert (run.returncode, rows[7]["status"], rows[8]["status"]) == (2, "error", "proved")


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
@pytest.mark.parametrize(("stop", "code"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_no_process_outlives_the_command(tmp_path, stop, code):
    (file := tmp_path / "hands.jsonl").write_text('"1 1 1 1 1"\n' * 5000)
    command = [*SOLVE, "--file", file, "--json", "--jobs", "2"]

    def hear_ctrl_c():  # A test run in the background would pass on its deafness.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=hear_ctrl_c) as run:
        run.stdout.readline()
        assert len(psutil.Process(run.pid).children()) >= 2
        run.send_signal(signal.Signals[stop])
        _, err = run.communicate(timeout=60)  # The workers hold these pipes too, so they close only when all end.
    assert run.returncode == code and b"Traceback" not in err


def test_an_endless_stream_is_read_only_a_little_ahead():
    source = itertools.count()
    results = map_in_threads(str, source, 2)
    assert list(itertools.islice(results, 3)) == ["0", "1", "2"]
    results.close()
    assert next(source) < 1000
