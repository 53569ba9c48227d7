from django import forms
from django.http import QueryDict

from battles.forms import TextField
from fleet.campaigns.formats.sector.mapping import LEAST_DEFENCE, MAX_SEED, MOST_DEFENCE
from fleet.campaigns.models import MAX_INCOME, MAX_SECTOR_PLAYERS, MAX_SYSTEM_NAME, System
from fleet.campaigns.season.boons import BOONS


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


class SystemForm(forms.Form):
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
        super().__init__(data, initial={name: getattr(system, name) for name in self.base_fields})
        scenario = self.fields["scenario"]
        assert isinstance(scenario, forms.ChoiceField)
        scenario.choices = [(s.key, s.name) for s in system.campaign.scenarios_on_offer]
        if system.is_start:
            del self.fields["scenario"], self.fields["defence"]


class AttackForm(forms.Form):
    entry = TextField(required=False)


class TeamForm(forms.Form):
    team = TextField(required=False)
