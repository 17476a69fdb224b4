"""`got check`."""

import argparse
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_SPACE = re.compile(r"\s*")


def add_parser(commands: Any) -> None:
    parser = commands.add_parser("check", help="check saved --json results again, without search or model")
    parser.add_argument("file", metavar="FILE", help="results as JSON Lines or JSON, or - for standard input")
    parser.add_argument(
        "--trust-reading", action="store_true", help="accept a result whose steps hold from a model's reading"
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from got.stored.recheck import examine, is_accepted

    data = sys.stdin.buffer.read() if args.file == "-" else Path(args.file).read_bytes()
    outcomes: Counter[str] = Counter()
    total = failed = unanswered = 0
    for total, saved in enumerate(_results(data, args.file), 1):
        finding = examine(saved)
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
    return 1 if failed else 0


def _results(data: bytes, name: str) -> Iterator[Any]:
    """JSON values one after another, on one line each or not, in any encoding that JSON allows."""
    decoder = json.JSONDecoder()
    try:
        text = data.decode(json.detect_encoding(data)).strip()
        position = 0
        while position < len(text):
            value, end = decoder.raw_decode(text, position)
            yield from value if isinstance(value, list) else [value]
            position = _SPACE.match(text, end).end()  # type: ignore[union-attr]
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{name} is not JSON: {error}") from None
