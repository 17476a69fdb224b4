"""The two ways that `got solve` runs: on one problem, and on a file. Each returns the exit code."""

import sys
from collections import Counter
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path

from got.cli.output import Layout, PageFile, print_result
from got.cli.running import Runner
from got.clock import Clock
from got.files import Row, read_rows
from got.files.decoding import mended
from got.files.reading import display_name, open_lines
from got.result import Result
from got.views import wording
from got.views.progress import FileProgress, watching

_LEAST_TO_RENDER = 1.0  # Seconds.
_MOST_READ = 10_000_000  # Far past a problem's limit, so that an endless pipe is refused like any long text.


def solve_one(runner: Runner, text: str, layout: Layout, page: PageFile | None) -> int:
    text = "".join(islice(chain.from_iterable(open_lines("-")), _MOST_READ)).strip() if text == "-" else mended(text)
    row = Row("", {"problem": text})
    runner.prepare()
    if runner.has_model and sys.stderr.isatty():
        with watching(sys.stderr) as progress:
            _, result, exit_code = runner.solve(row, {"callbacks": [progress]})
    else:
        _, result, exit_code = runner.solve(row)
    with _time_left(runner, result).running():
        if result.status == "error" and layout.format != "json":
            print(f"got: {wording.clean(result.reason or '')}", file=sys.stderr)
        else:
            print_result(result, layout)
        if page:
            page.write([result.to_html()])
    return exit_code


def solve_file(runner: Runner, file: str, jobs: int | None, layout: Layout, page: PageFile | None) -> int:
    statuses: Counter[str] = Counter()
    progress = FileProgress(sys.stderr, partial(_count_rows, file))
    worst = 0
    try:
        with closing(runner.solve_all(read_rows(file), jobs)) as outcomes:
            for place, result, exit_code in outcomes:
                label = place if result.id is None else str(result.id)
                progress.wipe()
                with _time_left(runner, result).running():
                    print_result(result, layout, label)
                    if page:
                        page.add(label, result)
                statuses[result.status] += 1
                worst = max(worst, exit_code)
                progress.update(statuses)
    finally:
        progress.wipe()
        if page and statuses:  # After Ctrl-C too: what was solved is not lost.
            page.write_entries(Path(display_name(file)).name, statuses)
    if not statuses:
        raise ValueError(f"{display_name(file)} holds no problems")
    if not layout.hints and (layout.format is None or progress.has_shown):  # A status may give an answer away.
        print(wording.tally(statuses), file=sys.stderr if layout.format else sys.stdout)
    return worst


def _time_left(runner: Runner, result: Result) -> Clock:
    """For rendering. Once it is over, formulas are shown in the plain notation."""
    return Clock(max(runner.seconds() - result.usage.seconds, _LEAST_TO_RENDER))


def _count_rows(file: str) -> int | None:
    """None for a pipe, which cannot be read twice."""
    return sum(1 for _ in read_rows(file)) if file != "-" and Path(file).is_file() else None
