"""Typst, and the fonts that it is given."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal

import typst


@cache
def _fonts(folder: Path | str, hosts: bool) -> typst.Fonts:
    return typst.Fonts(
        include_system_fonts=hosts, include_embedded_fonts=False, font_paths=[Path(folder)]
    )


def typeset(
    template: Path | str,
    job: str,
    kind: Literal["pdf", "png", "svg"],
    ppi: int,
    font_folder: Path | str,
    hosts_fonts: bool,
) -> list[bytes]:
    """One PDF, or one image for each page."""
    output: bytes | list[bytes] = typst.compile(
        Path(template),
        sys_inputs={"job": job},
        font_paths=_fonts(font_folder, hosts_fonts),
        format=kind,
        ppi=ppi,
        pdf_tags=False,
    )
    return output if isinstance(output, list) else [output]


def characters_in(path: Path | str, index: int = 0) -> frozenset[int]:
    from fontTools.ttLib import TTFont, TTLibError  # Late, since few jobs need it.

    with suppress(OSError, TTLibError, KeyError), TTFont(path, fontNumber=index, lazy=True) as font:
        return frozenset(font.getBestCmap() or ())
    return frozenset()


def hosts_characters(font_folder: Path | str) -> frozenset[int]:
    """List the characters of the host's fonts, judging each family by its regular faces."""
    found: set[int] = set()
    for face in _fonts(font_folder, True).fonts():
        is_regular = face.style == "normal" and 300 <= face.weight <= 500
        if face.path and is_regular:
            found |= characters_in(face.path, face.index)
    return frozenset(found)
