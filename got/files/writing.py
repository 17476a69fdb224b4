"""Output files are replaced whole or not at all."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from uuid import uuid4


def write_whole(path: Path, parts: Iterable[str]) -> None:
    """Raises an `OSError` that names the file."""
    try:
        if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
            _write(path, parts)
        else:
            _replace(path.resolve(), parts)
    except OSError as error:
        raise OSError(f"{path} could not be written: {error.strerror or error}") from None


def _replace(path: Path, parts: Iterable[str]) -> None:
    unfinished = path.with_name(f".{uuid4().hex}.part")
    try:
        _write(unfinished, parts)
        if path.exists():
            shutil.copymode(path, unfinished)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _write(path: Path, parts: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(parts)
