"""The options that choose a method and its models. Nothing heavy is imported, so that `--help` is quick."""

import argparse
import json
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

_OPTION = re.compile(r"--?|--[A-Za-z][\w-]*(?:=.*)?|-[A-Za-z]+|-n=?\d+", re.DOTALL)
_FLAG_SETTINGS = ("task", "inspectors", "rules", "calculator", "timeout", "max_calls", "memory")


@dataclass(frozen=True)
class Recipe:
    """A solver as plain data. Chat models do not pickle, so this is what goes to other processes."""

    method: str = "got"
    model: str | None = None
    inspector_model: str | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)  # Fields of the method and keywords of `load_model`.


def add_solver_options(parser: argparse.ArgumentParser) -> None:
    """Everything in a `Recipe` but the method."""
    models = parser.add_argument_group("models")
    models.add_argument(
        "--model",
        metavar="SPEC",
        help="PROVIDER:NAME, such as openai:gpt-4o or hf:FOLDER (default: $GOT_MODEL, or none)",
    )
    models.add_argument("--inspector-model", metavar="SPEC", help="the model that inspects steps (default: --model)")
    models.add_argument(
        "--base-url", metavar="URL", help="an OpenAI-compatible server, such as http://localhost:11434/v1"
    )
    models.add_argument("-n", "--inspectors", type=int, metavar="N", help="model inspectors in series (default: 3)")
    add = parser.add_argument_group("search").add_argument
    add("--task", metavar="NAME", help="the kind of problem (default: the first task that can read it)")
    add("--no-rules", dest="rules", action="store_false", default=None, help="only the model proposes steps")
    add("--no-calculator", dest="calculator", action="store_false", default=None, help="only inspectors check steps")
    add("--timeout", type=float, metavar="S", help="seconds for one problem (default: 60, or 600 with a model)")
    add("--max-calls", type=int, metavar="N", help="model calls for one problem (default: 200)")
    add("--memory", metavar="FILE", help="remember steps in this SQLite file, and use them again")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="any other setting, such as rounds=3")


def recipe_from(args: argparse.Namespace, method: str) -> Recipe:
    flags = {name: getattr(args, name) for name in (*_FLAG_SETTINGS, "base_url") if getattr(args, name) is not None}
    model = args.model or os.environ.get("GOT_MODEL", "").strip() or None
    return Recipe(method, model, args.inspector_model, flags | parse_settings(args.set))


def parse_settings(assignments: Iterable[str]) -> dict[str, Any]:
    """Values stay text, for their field to convert, except `none` and JSON lists."""
    settings: dict[str, Any] = {}
    for assignment in assignments:
        key, equals, text = (part.strip() for part in assignment.partition("="))
        if not key or not equals:
            raise ValueError(f"--set takes KEY=VALUE, not {assignment!r}")
        try:
            value = json.loads(text) if text.startswith("[") else None if text.lower() in ("none", "null") else text
        except (ValueError, RecursionError):
            raise ValueError(f"the value of {key} begins with [ and is not a JSON list") from None
        settings[key.replace("-", "_")] = value
    return settings


class _Shielded(str):
    """An argument with a space put before it."""


def shield(argument: str) -> str:
    """Keeps argparse from taking a problem such as `-x^2+4=0` for an option."""
    return _Shielded(f" {argument}") if argument.startswith("-") and not _OPTION.fullmatch(argument) else argument


def unshield(argument: str) -> str:
    return argument[1:] if isinstance(argument, _Shielded) else argument
