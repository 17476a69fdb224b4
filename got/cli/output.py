"""What `got solve` prints and writes."""

import json
import sys

from got.cli.running import Outcome, Runner
from got.files import Row, read_rows
from got.files.decoding import mended
from got.files.reading import open_lines
from got.views.terminal import Terminal


class Output:
    def __init__(self, format: str | None, page: str | None, file: str | None) -> None:
        self.format = format

    def solve_one(self, runner: Runner, text: str) -> int:
        text = "".join(open_lines("-", "standard input")).strip() if text == "-" else mended(text)
        outcome = runner.solve(Row("", {"problem": text}))
        self._print(outcome)
        return outcome.exit_code

    def solve_file(self, runner: Runner, file: str, jobs: int | None) -> int:
        code = 0
        for outcome in runner.solve_all(read_rows(file), jobs):
            self._print(outcome)
            code = max(code, outcome.exit_code)
        return code

    def _print(self, outcome: Outcome) -> None:
        if self.format == "json":
            print(json.dumps(outcome.result.to_dict()), flush=True)
        else:
            Terminal(sys.stdout).show(outcome.result)
