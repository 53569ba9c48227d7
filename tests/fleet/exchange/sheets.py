"""A small made-up fleet as a clean sheet, and ways to save it differently."""

import csv
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from battles.engine.core.errors import BadInput
from fleet.exchange.files import read_fleet_file

CLEAN = """\
fleet,faction,design,class,speed,durability,combat,traits,weapon,arcs,range,power,pilot,skill
Night Watch,Salt Guild,Tern,Scout,4,2,2,Small Target,Light laser,fore,12,2,Renée,veteran
Night Watch,Salt Guild,Tern,Scout,4,2,2,Small Target,Light laser,fore,12,2,Quill,experienced
Night Watch,Salt Guild,Auk,Gunship,2,5,1,,Top turret,fore aft port starboard,9,1,Bran,rookie
"""


def rows():
    return list(csv.reader(StringIO(CLEAN)))


def changed(**cells):
    """The clean rows with these cells of the first ship changed. New headings add columns."""
    table = rows()
    for name, value in cells.items():
        if (heading := name.replace("_", " ")) not in table[0]:
            table = [[*row, "" if number else heading] for number, row in enumerate(table)]
        table[1][table[0].index(heading)] = value
    return table


def renamed(**headings):
    table = rows()
    return [[headings.get(heading, heading) for heading in table[0]], *table[1:]]


def as_csv(table, encoding="utf-8", **dialect):
    out = StringIO()
    csv.writer(out, **dialect).writerows(table)
    return out.getvalue().encode(encoding)


def as_xlsx(table, edit=lambda sheet: None):
    workbook, out = Workbook(), BytesIO()
    for row in table:
        workbook.active.append([int(c) if str(c).isdigit() else c or None for c in row])
    edit(workbook.active)
    workbook.save(out)
    return out.getvalue()


def unzipped(data):
    with ZipFile(BytesIO(data)) as package:
        return {name: package.read(name) for name in package.namelist()}


def zipped(parts, method=ZIP_DEFLATED):
    out = BytesIO()
    with ZipFile(out, "w", method) as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return out.getvalue()


def with_xml(data, old, new, part="xl/worksheets/sheet1.xml"):
    parts = unzipped(data)
    assert old in parts[part]
    return zipped({**parts, part: parts[part].replace(old, new, 1)})


def read(data, *args):
    return read_fleet_file(data, *args).content


def refusal(data, *args, reader=read_fleet_file):
    with pytest.raises(BadInput) as caught:
        reader(data, *args)
    return str(caught.value)


NIGHT_WATCH = read(CLEAN.encode())
