"""From bytes to lines of text, in whichever encoding an editor or a spreadsheet chose."""

import codecs
import io
import json
from collections.abc import Iterator
from typing import BinaryIO

_NOT_TEXT = {
    b"PK\x03\x04": "a workbook, a document or a zip archive: save it as CSV or plain text",
    b"\xd0\xcf\x11\xe0": "an Office file: save it as CSV or plain text",
    b"%PDF-": "a PDF: save its problems as plain text",
    b"{\\rtf": "rich text: save it as plain text",
    b"\x1f\x8b": "compressed: unpack it first",
    b"PAR1": "a Parquet file: save it as JSON Lines or CSV",
}
_SNIFFED_BYTES = 512


def decoded_lines(stream: BinaryIO, name: str) -> Iterator[str]:
    """Whatever their ending was, lines end in a newline. Raises `ValueError` if the stream is not text."""
    buffered = io.BufferedReader(stream)  # type: ignore[type-var]
    encoding = _encoding(buffered.peek(_SNIFFED_BYTES)[:_SNIFFED_BYTES], name)
    is_utf8 = encoding.startswith("utf-8")
    with io.TextIOWrapper(buffered, encoding, "surrogateescape" if is_utf8 else "replace") as lines:
        for line in lines:
            # Files that were joined together have a byte-order mark in the middle, and DOS ends one with Ctrl-Z.
            yield mended(line).removeprefix("\ufeff").removesuffix("\x1a")


def mended(text: str) -> str:
    """Text whose bytes were not UTF-8 is read as Windows-1252, which spreadsheets write."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return text.encode(errors="surrogateescape").decode("cp1252", "replace")
    return text


def _encoding(start: bytes, name: str) -> str:
    for signature, kind in _NOT_TEXT.items():
        if start.startswith(signature):
            raise ValueError(f"{name} is {kind}")
    encoding = json.detect_encoding(start)  # It knows the byte-order marks, and UTF-16 and UTF-32 without one.
    if codecs.getincrementaldecoder(encoding)("replace").decode(start).count("\0") > 1:
        raise ValueError(f"{name} is not text")
    return encoding
