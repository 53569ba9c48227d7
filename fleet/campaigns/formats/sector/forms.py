from django import forms
from django.http import QueryDict

from battles.forms import TextField
from battles.ownership import revision_of
from fleet.campaigns.formats.sector.mapping import LEAST_DEFENCE, MAX_SEED, MOST_DEFENCE, terms_of
from fleet.campaigns.models import MAX_INCOME, MAX_SECTOR_PLAYERS, MAX_SYSTEM_NAME, System
from fleet.campaigns.season.boons import BOONS
from fleet.collection.editing import EditForm


class RedrawForm(forms.Form):
    players = forms.IntegerField(
        label="Homes", min_value=1, max_value=MAX_SECTOR_PLAYERS, required=False
    )
    seed = forms.IntegerField(
        min_value=0,
        max_value=MAX_SEED,
        required=False,
        widget=forms.NumberInput({"placeholder": "Any"}),
    )


class SystemForm(EditForm):
    name = TextField(max_length=MAX_SYSTEM_NAME)
    income = forms.IntegerField(label="Income", min_value=0, max_value=MAX_INCOME)
    boon = forms.ChoiceField(
        choices=[("", "None"), *((key, boon.name) for key, boon in BOONS.items())], required=False
    )
    scenario = forms.ChoiceField()
    defence = forms.IntegerField(
        label="Garrison, in %", min_value=LEAST_DEFENCE, max_value=MOST_DEFENCE
    )

    def __init__(self, system: System, data: QueryDict | None = None) -> None:
        terms = terms_of(system)
        super().__init__(data, initial=terms | {"revision": revision_of(terms)})
        scenario = self.fields["scenario"]
        assert isinstance(scenario, forms.ChoiceField)
        scenario.choices = [(s.key, s.name) for s in system.campaign.scenarios_on_offer]
        if system.is_start:
            del self.fields["scenario"], self.fields["defence"]

    @property
    def terms(self) -> dict[str, object]:
        return {name: value for name, value in self.cleaned_data.items() if name != "revision"}


class AttackForm(forms.Form):
    entry = TextField(required=False)


class TeamForm(forms.Form):
    team = TextField(required=False)
