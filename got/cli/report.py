"""`got report`."""

import argparse
import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from got.cli.lab_options import add_report_options

if TYPE_CHECKING:
    from got.lab.meter import Prices
    from got.lab.rows import Summary

_MOST_FAULTS_SHOWN = 20


def add_parser(commands: Any) -> None:
    parser = commands.add_parser("report", help="the tables and plots of runs of ablate or bench")
    parser.add_argument("folders", nargs="+", metavar="DIR", help="a run's folder; several make one report")
    parser.add_argument(
        "--replay", action="store_true", help="first run it again offline; exit 1 if any record differs"
    )
    add_report_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from got.lab.folder import Folder
    from got.lab.replay import replay
    from got.lab.summary import summarise
    from got.views.wording import clean

    folders, is_faulty = [Folder(Path(folder)) for folder in args.folders], False
    summary = summarise(folders, prices_from(args), args.target, args.baseline)
    for total, faults in map(replay, folders if args.replay else ()):
        is_faulty |= bool(faults)
        for line in [*faults[:_MOST_FAULTS_SHOWN], f"{total - len(faults)} of {total} records replay identically"]:
            print(clean(line), file=sys.stderr)
    show(summary, args)
    return 1 if is_faulty else 0


def prices_from(args: argparse.Namespace) -> "Prices | None":
    from got.lab.meter import Prices

    return Prices(*args.prices) if args.prices else None


def show(summary: "Summary", args: argparse.Namespace) -> None:
    from got.files.writing import write_whole
    from got.lab.reports import formats
    from got.lab.reports.charts import figure_files
    from got.lab.reports.latex import as_latex
    from got.lab.reports.page import as_html

    writers = {"markdown": formats.as_markdown, "csv": formats.as_csv, "html": as_html, "json": formats.as_json}
    writers["latex"] = as_latex
    if isinstance(sys.stdout, io.TextIOWrapper):  # Files are in UTF-8. A terminal shows what it can.
        sys.stdout.reconfigure(encoding="utf-8" if args.format in writers else None, errors="replace")
    if args.format in writers:
        sys.stdout.write(writers[args.format](summary))
    else:
        formats.print_text(summary, sys.stdout)
    if args.html:
        write_whole(Path(args.html), [as_html(summary)])
    if args.figures:
        Path(args.figures).mkdir(parents=True, exist_ok=True)
        for name, text in (figure_files(summary) | {"tables.tex": as_latex(summary)}).items():
            write_whole(Path(args.figures) / name, [text])
