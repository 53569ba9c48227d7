from collections.abc import Callable
from dataclasses import replace
from functools import partial
from io import BytesIO
from math import ceil
from typing import IO

from django import forms

from battles.engine.core.fleetfile import MAX_BYTES
from battles.forms import TextField
from fleet.exchange.archive import manifest
from fleet.exchange.army_file import MOST_ZIPPED
from fleet.exchange.files import Content, Reading
from fleet.exchange.formats.zips import MB
from fleet.exchange.sheets.layouts import GAME_OPTIONS


def file_input(accept: str, most_bytes: int) -> forms.FileInput:
    """A file field whose page refuses too large a file before it is sent."""
    return forms.FileInput({"accept": accept, "data-max-megabytes": ceil(most_bytes / MB)})


class ListForm(forms.Form):
    """A list that is either uploaded or pasted."""

    file = forms.FileField(
        required=False,
        help_text="Excel (xlsx), CSV, JSON or text, up to 1 MB.",
        widget=file_input(".xlsx,.csv,.tsv,.txt,.json", MAX_BYTES),
    )
    text = forms.CharField(
        label="Or paste it",
        required=False,
        strip=False,  # A blank first cell is a tab at the very start.
        help_text="Rows copied from a spreadsheet, with their headings, or a fleet from a forum.",
        widget=forms.Textarea({"rows": 4, "wrap": "off", "spellcheck": "false"}),
    )

    def clean(self) -> None:
        given = [self.cleaned_data.get("file"), self.cleaned_data.get("text", "").strip()]
        if all(given):
            self.add_error("text", "Choose a file or paste text, but not both.")
        elif not any(given) and not self.errors:
            self.add_error("file", "Choose a file, or paste the text.")

    def opened(self) -> IO[bytes]:
        """Give what a valid form was sent, from its start."""
        given = self.cleaned_data
        file: IO[bytes] = given["file"] or BytesIO(given["text"].encode("utf-8-sig"))
        file.seek(0)
        return file

    def read(self, reader: Callable[[bytes], Reading[Content]]) -> Reading[Content]:
        """One byte too many is enough for the reader to refuse it."""
        reading = reader(self.opened().read(MAX_BYTES + 1))
        return reading if self.cleaned_data["file"] else replace(reading, encoding="")


class ImportForm(ListForm):
    file = forms.FileField(
        required=False,
        help_text="A spreadsheet (xlsx or CSV), or any file that Ready Room has exported.",
        widget=file_input(".xlsx,.csv,.tsv,.txt,.json,.zip", MOST_ZIPPED),
    )
    kind = forms.ChoiceField(
        label="Read a spreadsheet as",
        required=False,
        choices={"fleet": "A fleet", "faction": "A faction", "roster": "A roster"},
        widget=forms.RadioSelect({"class": "inline"}),
    )
    game = forms.ChoiceField(
        required=False,
        choices=[("", "Tell from the file"), *((o.key, o.name) for o in GAME_OPTIONS)],
    )
    sheet = TextField(
        label="Worksheet", required=False, help_text="Only if a workbook has several tables."
    )

    def read_sheet(self, reader: Callable[..., Reading[Content]]) -> Reading[Content]:
        given = self.cleaned_data
        return self.read(partial(reader, game=given["game"], sheet=given["sheet"]))


class NameForm(forms.Form):
    name = TextField(label="Fleet name")


class ArchiveForm(forms.Form):
    file = forms.FileField(
        label="Archive",
        help_text=f"The zip file that Ready Room gave you, up to {manifest.MAX_BYTES // MB} MB.",
        widget=file_input(".zip", manifest.MAX_BYTES),
    )
