from django import forms
from django.http import QueryDict

from battles.forms import TextField
from battles.ownership import revision_of
from fleet.accounts.models import User
from fleet.campaigns.fixtures.missions import choices_in
from fleet.campaigns.formats.sector.mapping import LEAST_DEFENCE, MAX_SEED, MOST_DEFENCE, terms_of
from fleet.campaigns.models import MAX_INCOME, MAX_SECTOR_PLAYERS, MAX_SYSTEM_NAME, System
from fleet.campaigns.season.boons import BOONS
from fleet.campaigns.views.forms import offer
from fleet.collection.editing import ChangesForm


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


class SystemForm(ChangesForm):
    name = TextField(max_length=MAX_SYSTEM_NAME)
    income = forms.IntegerField(label="Income", min_value=0, max_value=MAX_INCOME)
    boon = forms.ChoiceField(
        choices=[("", "None"), *((key, boon.name) for key, boon in BOONS.items())], required=False
    )
    scenario = forms.ChoiceField(label="Mission")
    defence = forms.IntegerField(
        label="Garrison, in %", min_value=LEAST_DEFENCE, max_value=MOST_DEFENCE
    )

    def __init__(self, system: System, user: User, data: QueryDict | None = None) -> None:
        super().__init__(data)
        terms = terms_of(system)
        revision = revision_of(terms)
        if system.is_start:
            for name in ("scenario", "defence"):
                del self.fields[name], terms[name]
        else:
            offer(self, "scenario", choices_in(system.campaign, user))
        self.open_on(revision, **terms)


class AttackForm(forms.Form):
    entry = TextField(required=False)


class TeamForm(forms.Form):
    team = TextField(required=False)
