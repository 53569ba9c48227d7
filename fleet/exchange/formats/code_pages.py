"""Guessing how text is encoded. The detector's models take 27 MB."""

import chardet

# Left free, a detector mistakes one Windows code page for another in a short file.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1251"]


def detect(data: bytes, max_bytes: int) -> str | None:
    return chardet.detect(data, include_encodings=ENCODINGS, max_bytes=max_bytes)["encoding"]
