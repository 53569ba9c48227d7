from django import forms

from battles.forms import TextField
from fleet.exchange.archive import manifest
from fleet.exchange.sheets.layouts import GAME_OPTIONS
from fleet.exchange.zips import MB


class SheetForm(forms.Form):
    file = forms.FileField(
        help_text="Excel (xlsx), CSV or JSON, up to 1 MB.",
        widget=forms.FileInput({"accept": ".xlsx,.csv,.tsv,.txt,.json"}),
    )
    game = forms.ChoiceField(
        required=False,
        choices=[("", "Tell from the file"), *((o.key, o.name) for o in GAME_OPTIONS)],
    )
    sheet = TextField(
        label="Worksheet", required=False, help_text="Only if a workbook has several tables."
    )


class NameForm(forms.Form):
    name = TextField(label="Fleet name")


class ArchiveForm(forms.Form):
    file = forms.FileField(
        label="Archive",
        help_text=f"The zip file that Ready Room gave you, up to {manifest.MAX_BYTES // MB} MB.",
        widget=forms.FileInput({"accept": ".zip"}),
    )
