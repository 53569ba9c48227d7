"""Forms too small for a page of their own."""

from collections.abc import Sequence
from typing import Any

from django import forms

from battles.engine.core.fleet import (
    DOCTRINE_FIELDS,
    Doctrine,
)
from battles.forms import DeclaredForm, TextField
from fleet.campaigns.entries import surcharges
from fleet.campaigns.models import (
    MAX_DAYS,
    MAX_NOTES,
    MAX_REASON,
)
from fleet.campaigns.results.grid import OUTCOMES
from fleet.campaigns.rounds.clock import CHANGES
from fleet.campaigns.season.squadron import Flyer


def offer(form: forms.Form, name: str, choices: Sequence[Any]) -> None:
    """Give one of a form's choice fields the choices that only this request knows."""
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices


class ReasonForm(forms.Form):
    reason = TextField(max_length=MAX_REASON)


class SurchargeForm(ReasonForm):
    percent = forms.IntegerField(
        label="Surcharge, in percent",
        min_value=0,
        max_value=surcharges.MOST,
        required=False,
        help_text="0 waives it, and blank leaves it to the measurement. "
        "It lapses if they refit to other ships.",
    )

    field_order = ["percent", "reason"]


class AnnouncementForm(forms.Form):
    text = TextField(label="Announcement", max_length=MAX_NOTES, widget=forms.Textarea)


class UsernameForm(forms.Form):
    username = TextField(max_length=150)


class DeadlineForm(forms.Form):
    days = forms.IntegerField(min_value=1, max_value=MAX_DAYS)


class RoundForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=10_000)
    scenario = TextField(required=False)


class ResolveForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=10_000, required=False)
    spare_tables = forms.BooleanField(required=False)


class ChallengeForm(forms.Form):
    opponent = TextField()
    scenario = TextField(required=False)


class CommitForm(DeclaredForm):
    def __init__(self, flyers: Sequence[Flyer], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["ships"] = forms.MultipleChoiceField(
            choices=[(f.key, f"{f.names}, {f.ship.design.name}, {f.points} pts") for f in flyers],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Commit at least one ship."},
        )
        self.declare(DOCTRINE_FIELDS)

    @property
    def doctrine(self) -> Doctrine:
        return Doctrine(**{key: str(value) for key, value in self.declared_values().items()})


class OutcomeForm(forms.Form):
    outcome = forms.ChoiceField(choices=[(outcome, outcome) for outcome in OUTCOMES])


class ClockForm(forms.Form):
    change = forms.ChoiceField(choices=CHANGES)
