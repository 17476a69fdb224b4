"""Parquet, in which the public benchmarks are published."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from got.files.row import Row, named_row

_SIGNATURE = b"PAR1"
_ROWS_AT_ONCE = 256


def is_parquet(path: str | Path) -> bool:
    """A pipe is not looked into: that would use up its first bytes, and Parquet is read from its end."""
    with suppress(OSError):
        if path != "-" and Path(path).is_file():
            with open(path, "rb") as file:
                return file.read(len(_SIGNATURE)) == _SIGNATURE
    return False


def parquet_rows(path: str | Path) -> Iterator[Row]:
    try:
        from pyarrow import ArrowException
        from pyarrow.parquet import ParquetFile
    except ImportError:
        advice = 'run pip install ".[parquet]" in the clone'
        raise ValueError(f"{path} is a Parquet file, which needs the extra `parquet`: {advice}") from None
    try:
        with open(path, "rb") as file:
            records = (
                record for batch in ParquetFile(file).iter_batches(_ROWS_AT_ONCE) for record in batch.to_pylist()
            )
            for number, record in enumerate(records, 1):
                yield named_row(f"row {number}", json.loads(json.dumps(record, default=_as_json)).items())
    except (ArrowException, OSError, UnicodeDecodeError, OverflowError) as error:
        raise ValueError(f"{path} is a damaged Parquet file: {' '.join(str(error).split())[:200]}") from None


def _as_json(value: object) -> str:
    """Dates and decimals become text. So do bytes, since some writers do not mark their strings."""
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)
