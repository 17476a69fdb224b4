"""Looks into the lab's run folders."""

import json
import zlib
from pathlib import Path


def lines(folder, name):
    file = Path(folder) / f"{name}.jsonl"
    return [json.loads(line) for line in file.read_text().split("\n")[:-1]] if file.exists() else []


def results(folder):
    """The records in a fixed order, without their times."""
    records = lines(folder, "records")
    for record in records:
        for use in (record["use"], *record["use_by_inspector"]):
            del use["seconds"]
    return sorted(records, key=lambda record: (record["arm"], record["case"]))


def inspector(prompt):
    """A model that passes most steps, and always says the same of one."""
    return f"VERDICT: {'yes' if zlib.crc32(prompt.encode()) % 4 else 'no'}"


def checking(server, out="run", limit=4):
    """A short Checker-only run against a loopback server."""
    model = f"--model openai:any --base-url {server.url}"
    return f"ablate --checker-only -n 1,3 --set lenses=judge,refute --limit {limit} {model} --out {out}"
