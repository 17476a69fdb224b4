"""The options that `got ablate`, `got bench` and `got report` share. Nothing heavy is imported."""

import argparse
import math
import re
from collections.abc import Callable

FORMATS = ("text", "markdown", "csv", "html", "json", "latex")

_MOST_INSPECTORS = 100
_MOST_REPEATS = 1000


def add_problem_options(parser: argparse.ArgumentParser, limit_help: str) -> None:
    add = parser.add_argument_group("problems").add_argument
    add("--task", metavar="NAME", help="the kind of problem")
    add("--file", metavar="FILE", help="a benchmark, or any problems with answers (default: a generated set)")
    add("--ranks", type=_ranks, metavar="A-B", help="only these ranks of the file, such as 901-1000")
    add("--limit", type=_count, metavar="N", help=limit_help)
    add("--seed", type=int, default=0, help="for generated problems and simulated models (default: 0)")
    add("--repeats", type=_repeats, default=1, metavar="N", help="run each case N times, each with a seed of its own")


def add_run_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("settings").add_argument
    add("--inspector-model", metavar="SPEC", help="the model that inspects steps (default: --model)")
    add("--base-url", metavar="URL", help="an OpenAI-compatible server")
    add("--max-calls", metavar="N", help="model calls for one problem (default: 200)")
    add("--timeout", metavar="S", help="seconds for one problem (default: 60, or no limit with a model)")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="any other setting, such as reply_tokens=64")
    add = parser.add_argument_group("running").add_argument
    add("--out", metavar="DIR", help="the run's folder; the same command resumes it")
    add("--reuse", metavar="DIR", help="take over the replies of a run with other arms or fewer problems")
    add("--concurrency", type=_count, default=8, metavar="N", help="calls in flight (default: 8)")
    add("--rate", type=_positive, metavar="R", help="calls a second")
    add("--max-cost", type=_positive, metavar="DOLLARS", help="stop before the run costs more; needs --prices")
    add("--max-total-calls", type=_count, metavar="N", help="stop before the run has paid for more calls")
    add("--estimate", action="store_true", help="say what it would cost, and spend nothing")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add_report_options(parser)


def add_report_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("report").add_argument
    add("--prices", type=_prices, metavar="IN,OUT", help="dollars for a million tokens in and out")
    allowed = "the share of wrong answers to allow or, for the Checker alone, of false accepts (default: 0.05)"
    add("--target", type=share, default=0.05, metavar="P", help=allowed)
    add("--baseline", metavar="ROW", help="give every row's difference from this one (default: from the row above)")
    add("--format", choices=FORMATS, help="what to print (default: text)")
    add("--json", dest="format", action="store_const", const="json", help="print one JSON object")
    add("--html", metavar="FILE", help="also write the report as a page with plots")
    add("--figures", metavar="DIR", help="also write each plot as an SVG file, and the tables as tables.tex")


def _number(text: str, is_allowed: Callable[[float], bool], wanted: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not (math.isfinite(value) and is_allowed(value)):
        raise argparse.ArgumentTypeError(f"{text.strip()!r} is not {wanted}")
    return value


def _count(text: str) -> int:
    return int(_number(text, lambda value: value >= 1 and value.is_integer(), "a whole number above 0"))


def _repeats(text: str) -> int:
    return int(_number(text, lambda n: n in range(1, _MOST_REPEATS + 1), f"a whole number from 1 to {_MOST_REPEATS}"))


def _positive(text: str) -> float:
    return _number(text, lambda value: value > 0, "a number above 0")


def share(text: str) -> float:
    return _number(text, lambda value: 0 <= value <= 1, "a number from 0 to 1")


def counts(text: str) -> tuple[int, ...]:
    wanted = f"a number of inspectors from 0 to {_MOST_INSPECTORS}"
    numbers = {_number(part, lambda n: n in range(_MOST_INSPECTORS + 1), wanted) for part in text.split(",")}
    return tuple(sorted(map(int, numbers)))


def _prices(text: str) -> tuple[float, ...]:
    if text.count(",") != 1:
        raise argparse.ArgumentTypeError("give two prices, such as 2.5,10")
    return tuple(_number(part, lambda value: value >= 0, "a price") for part in text.split(","))


def _ranks(text: str) -> range:
    match = re.fullmatch(r"(\d{1,9})(?:[-–:](\d{1,9}))?", text)
    if not match or not (ranks := range(int(match[1]), int(match[2] or match[1]) + 1)):
        raise argparse.ArgumentTypeError(f"{text.strip()!r} is not a range such as 901-1000")
    return ranks
