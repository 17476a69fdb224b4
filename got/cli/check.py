"""`got check`."""

import argparse
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from got.clock import SECONDS_WITHOUT_MODEL

_SPACE = re.compile(r"\s*")
_NEXT_RESULT = re.compile(r"^[{\[]|\Z", re.MULTILINE)


def add_parser(commands: Any) -> None:
    parser = commands.add_parser("check", help="check saved --json results again, without search or model")
    parser.add_argument("file", metavar="FILE", help="results as JSON Lines or JSON, or - for standard input")
    parser.add_argument(
        "--trust-reading", action="store_true", help="accept a result whose steps hold from a model's reading"
    )
    parser.add_argument(
        "--timeout", type=float, default=SECONDS_WITHOUT_MODEL, metavar="S", help="seconds for one result (default: 60)"
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from got.stored.recheck import Finding, examine, is_accepted

    if not args.timeout > 0:
        raise ValueError(f"--timeout must be more than 0, not {args.timeout:g}")
    data = sys.stdin.buffer.read() if args.file == "-" else Path(args.file).read_bytes()
    outcomes: Counter[str] = Counter()
    total = failed = unanswered = 0
    is_damaged = False
    for total, saved in enumerate(_results(data), 1):
        if isinstance(saved, Exception):
            print(f"got: {args.file} is not JSON: {saved}", file=sys.stderr)
            finding, is_damaged = Finding("could not be checked", "it is damaged"), True
        else:
            finding = examine(saved, seconds=args.timeout)
        outcomes[finding.outcome] += 1
        failed += not is_accepted(finding, trust_reading=args.trust_reading)
        if finding.outcome != "holds":
            label = saved.get("id") if isinstance(saved, dict) else None
            outcome = "does not hold (refuted)" if finding.outcome == "refuted" else finding.outcome
            print(f"result {total}{f' ({json.dumps(label)})' if label is not None else ''} {outcome}: {finding.reason}")
        elif saved["status"] in ("unsolved", "error"):
            unanswered += 1
    if not total:
        raise ValueError(f"{args.file} holds no results")
    held = f"{outcomes.pop('holds', 0)} of {total} results hold" + f" ({unanswered} claim no answer)" * bool(unanswered)
    print("; ".join([held, *(f"{outcome}: {count}" for outcome, count in outcomes.items())]))
    return 2 if is_damaged else 1 if failed else 0


def _results(data: bytes) -> Iterator[Any]:
    """JSON values one after another, on one line each or not, in any encoding that JSON allows.

    A damaged one gives its error, and reading goes on at the next line that begins a value.
    """
    decoder = json.JSONDecoder()
    text = data.decode(json.detect_encoding(data), "replace").strip()
    position = 0
    while position < len(text):
        try:
            value, end = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            value, end = error, next(_NEXT_RESULT.finditer(text, position + 1)).start()
        yield from value if isinstance(value, list) else [value]
        position = _SPACE.match(text, end).end()  # type: ignore[union-attr]
