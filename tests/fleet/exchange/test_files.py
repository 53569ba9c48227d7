"""JSON as people save it, files of the wrong kind, fuzzing, and the `convert` command."""

import json
import subprocess
import sys
from contextlib import suppress
from zipfile import ZIP_BZIP2

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import MAX_BYTES, fleet_json
from fleet.exchange.files import read_fleet_file, read_roster_file
from fleet.exchange.formats.decoding import decode_json
from fleet.site.cli import main
from tests.fleet.exchange.sheets import (
    CLEAN,
    NIGHT_WATCH,
    as_csv,
    as_xlsx,
    changed,
    read,
    refusal,
    rows,
    unzipped,
    with_xml,
    zipped,
)

JSON = fleet_json(NIGHT_WATCH)
XLSX = as_xlsx(rows())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_json_in_any_encoding(encoding):
    assert read(JSON.replace("\n", "\r\n").encode(encoding)) == NIGHT_WATCH


def test_json_in_a_code_page_is_read_with_a_warning_or_not_at_all():
    reading = read_fleet_file(JSON.encode("cp1252"))
    assert f"not Unicode, and was read as {reading.encoding}" in reading.notes[0]
    assert "save it as UTF-8" in refusal(JSON.encode("cp1252"), reader=decode_json)


def test_json_with_a_fence_or_with_accents_apart():
    assert read(f"```json\n{JSON}```".encode()) == NIGHT_WATCH
    assert read(JSON.replace("é", "e\\u0301").encode()) == NIGHT_WATCH


def spoilt(old, new):
    return JSON.replace(old, new, 1).encode()


def merged(cells):
    merge = f'</sheetData><mergeCells><mergeCell ref="{cells}"/></mergeCells>'
    return with_xml(XLSX, b"</sheetData>", merge.encode())


REFUSED = {
    "“speed” appears twice": spoilt('"speed": 4', '"speed": 4, "speed": 5'),
    "ships[0].design.stats.speed: it is NaN": spoilt('"speed": 4', '"speed": NaN'),
    "NaN or infinite": spoilt('"speed": 4', '"speed": 1e999'),
    "too many digits": spoilt('"speed": 4', '"speed": ' + "9" * 5000),
    "remove the comma": spoilt('"combat": 2', '"combat": 2,'),
    "line 1, column 1: JSON has no comments": b"// mine\n" + JSON.encode(),
    "straight double quotes": spoilt('"format"', "“format”"),
    "ends too soon": JSON.encode()[:-3],
    "this file is version 4": spoilt('"version": 1', '"version": 4'),
    "found “readyroom.report”": spoilt("readyroom.fleet", "readyroom.report"),
    "U+D800 is not allowed": spoilt("Night", "\\ud800"),
    "nested too deeply": b"[" * 500_000,
    "the limit is 20 levels": b'{"a":' * 30 + b"1" + b"}" * 30,
    "the limit is 1 MB": b" " * (MAX_BYTES + 1),
    "is empty": b"\xef\xbb\xbf \n",
    "is a PDF": b"%PDF-1.7\n",
    "is a PNG": b"\x89PNG\r\n\x1a\n",
    "(.xls)": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "is not text": bytes(4000),
    "UTF-16 text is damaged": CLEAN.encode("utf-16")[:-1],
    "This is not JSON": b"<html><body>Sign in</body></html>",
    "too many rows": CLEAN.encode() + b"x\n" * 400_000,
    "too many columns": CLEAN.encode() + b"x," * 400_000,
    "far too long": CLEAN.encode() + b"x" * 900_000,
    "(.ods)": zipped({"content.xml": "<a/>"}),
    "no workbook": zipped({"word/document.xml": "<a/>"}),
    "is an account archive": zipped({"account.json": "{}"}),
    "cut short": XLSX[:2000],
    "workbook is damaged": with_xml(XLSX, b"<sheetData>", b"<sheetData"),
    "too large once unzipped": zipped({**unzipped(XLSX), "xl/big.xml": bytes(9 * MAX_BYTES)}),
    "too many parts": zipped({str(number): "" for number in range(600)}),
    "zipped in an unusual way": zipped(unzipped(XLSX), ZIP_BZIP2),
    "too many cells": merged("A9:XFD1048576"),
    "cells or worksheets": with_xml(XLSX, b"</sheetData>", b"<x>" * 500_000),
    "XML entities": with_xml(XLSX, b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_used_is_refused_with_its_cause(cause):
    assert cause in refusal(REFUSED[cause])


def survives(data):
    """Any outcome will do but a crash, and what is accepted must be a true fleet."""
    with suppress(BadInput):
        read_roster_file(data, "eagles")
    try:
        fleet = read_fleet_file(data).content
    except BadInput as error:
        message = str(error).encode()
    else:
        message = fleet_json(fleet).encode()
        assert read(message) == fleet
    assert message


@st.composite
def damaged(draw, data):
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        patch = draw(st.binary(max_size=4) | st.sampled_from([b'"', b",", b"\n", b"9999", b"-"]))
        data = data[:start] + patch + data[start + draw(st.integers(0, 4)) :]
    return data


@given(st.binary() | damaged(CLEAN.encode()) | damaged(JSON.encode()) | damaged(XLSX))
def test_fuzzed_bytes(data):
    survives(data)


@given(st.data(), st.sampled_from(sorted(unzipped(XLSX))))
def test_fuzzed_workbook_parts(data, name):
    parts = unzipped(XLSX)
    survives(zipped({**parts, name: data.draw(damaged(parts[name]))}))


HEADINGS = [*rows()[0], "game", "colours", "lore", "points limit", "talents", "qty", "weapon 2"]
CELLS = st.text() | st.text("0123456789.,e+-*★'\" \n²٣") | st.sampled_from(HEADINGS)


@given(st.dictionaries(st.sampled_from(HEADINGS) | CELLS, CELLS, max_size=3))
def test_fuzzed_cells(cells):
    survives(as_csv(changed(**cells)))


def test_convert_prints_equal_bytes_whatever_a_file_is_called(tmp_path):
    for name, data in {"a.json": XLSX, "b.xlsx": CLEAN.encode(), "c.csv": JSON.encode()}.items():
        (path := tmp_path / name).write_bytes(data)
        for game in ([], ["--game", "eagles"]):
            result = CliRunner().invoke(main, ["convert", str(path), *game])
            assert (result.exit_code, result.stdout_bytes) == (0, JSON.encode())


def test_other_commands_take_sheets_and_name_the_file_at_fault(tmp_path):
    (good := tmp_path / "good.xlsx").write_bytes(XLSX)
    (bad := tmp_path / "bad.csv").write_bytes(as_csv(changed(speed="x")))
    assert json.loads(CliRunner().invoke(main, ["price", str(good), "--json"]).stdout)["legal"]
    result = CliRunner().invoke(main, ["battle", str(good), str(bad)])
    assert (result.exit_code, result.stdout) == (2, "")
    assert "bad.csv: Row 2, column E" in result.stderr


def test_convert_notes_unread_columns_and_loads_neither_django_nor_openpyxl(tmp_path):
    (path := tmp_path / "fleet.csv").write_bytes(as_csv(changed(paint="grey")))
    command = [sys.executable, "-X", "importtime", "-m", "fleet.site.cli", "convert", path]
    result = subprocess.run(command, capture_output=True, check=True)
    assert result.stdout == JSON.encode()
    assert b"Note: fleet.csv: Column O" in result.stderr
    assert b" django" not in result.stderr
    assert b" openpyxl" not in result.stderr


@pytest.mark.parametrize("name", ["~{abcd~}", "+AGEAYgBj-", "Renée"])
def test_json_with_no_preview_is_never_taken_for_another_encoding(name):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert decode_json(f'{{"name": "{name}"}}'.encode(encoding)) == {"name": name}
