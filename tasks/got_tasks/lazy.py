"""A task brings its reader, which the calculator's workers need not load with the task's package."""

from importlib import import_module
from typing import Any


def task_attribute(package: str, exported: list[str], name: str) -> Any:
    """For the package's `__getattr__`."""
    if name in exported:
        return getattr(import_module(f"{package}.task"), name)
    raise AttributeError(f"module {package!r} has no attribute {name!r}")
