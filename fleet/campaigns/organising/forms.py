"""The forms for a campaign's settings. They follow from its columns, and from the formats."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from typing import TYPE_CHECKING, Any

from django import forms
from django.core.validators import BaseValidator, MaxValueValidator, MinValueValidator
from django.db import models

from battles.engine.core.fleet import MAX_NAME
from battles.engine.core.ruleset import RuleSet
from battles.forms import TextField
from fleet.accounts.models import User
from fleet.campaigns.fixtures.missions import every_choice
from fleet.campaigns.formats import all_formats, find_format, settings_of_formats
from fleet.campaigns.models import MAX_FACTIONS, SETTINGS, Campaign
from fleet.campaigns.models.livery import SPARE_LIVERIES, Livery

if TYPE_CHECKING:
    from fleet.campaigns.formats import Format


def _field_for(column: "models.Field[Any, Any]", **options: Any) -> forms.Field | None:
    """A form's field has its column's range, and takes only text that a file could hold."""
    if column.choices:
        blank = [("", "None")] if column.blank else []
        return column.formfield(choices=[*blank, *column.choices], **options)
    if isinstance(column, models.TextField):
        return column.formfield(form_class=TextField, widget=forms.Textarea({"rows": 3}))
    if isinstance(column, models.CharField):
        return column.formfield(form_class=TextField)
    if isinstance(column, models.IntegerField):
        checks = (check for check in column.validators if isinstance(check, BaseValidator))
        limits = {type(check): check.limit_value for check in checks}
        options |= {"min_value": limits[MinValueValidator], "max_value": limits[MaxValueValidator]}
    return column.formfield(**options)


def _usual_settings(format: "Format") -> list[str]:
    return [name for name in SETTINGS if name not in format.ignores]


def _settings_of_some() -> set[str]:
    """Name the settings that at least one format has no use for."""
    return {*settings_of_formats(), *(name for each in all_formats() for name in each.ignores)}


class SettingsForm(forms.Form):
    revision = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(
        self,
        rules: RuleSet,
        *args: Any,
        user: User,
        campaign: Campaign | None = None,
        fixed: Sequence[str] = (),
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        names = [*SETTINGS, *settings_of_formats()]
        fields = self.fields
        fields |= forms.fields_for_model(Campaign, names, formfield_callback=_field_for)
        choices = self.format_choices()
        fields["format"] = forms.ChoiceField(
            choices=choices, widget=forms.RadioSelect, initial=choices[0][0]
        )
        fields["scenarios"] = forms.MultipleChoiceField(
            label=fields["scenarios"].label,
            choices=every_choice(rules, user, campaign),
            required=False,
            widget=forms.CheckboxSelectMultiple({"class": "inline"}),
            help_text=fields["scenarios"].help_text,
        )
        stock = ", ".join(faction.name for faction in rules.stock.factions)
        fields["factions"] = TextField(
            label=fields["factions"].label,
            max_length=MAX_FACTIONS * (MAX_NAME + 1),
            required=False,
            widget=forms.Textarea({"rows": 2}),
            help_text=f"One name a line, or blank for any. In stock: {stock}.",
        )
        fields["points_limit"].help_text = f"Blank for none. {rules.usual_points} is usual."
        for each in all_formats():
            for name, offered in each.choices(rules, user, campaign).items():
                fields[name] = forms.ChoiceField(
                    choices=offered, required=False, help_text=fields[name].help_text
                )
        for name in _settings_of_some():
            shown_for = " ".join(key for key, _ in choices if name in self.settings_of(key))
            fields[name].widget.attrs |= {"data-when": "format", "data-values": shown_for}
            fields[name].required = False
        for name in fixed:
            fields[name].disabled, fields[name].help_text = True, "Fixed, since play has begun."

    def format_choices(self) -> list[tuple[str, str]]:
        return [(each.key, each.description) for each in all_formats()]

    def settings_of(self, choice: str) -> Iterable[str]:
        return [*find_format(choice).settings, *_usual_settings(find_format(choice))]

    @property
    def formats(self) -> Iterator[tuple[Any, Livery, list[str]]]:
        """Each format's button, with a livery for it, and its name apart from what it is."""
        for button, livery in zip(self["format"], cycle(SPARE_LIVERIES)):
            yield button, livery, str(button.choice_label).split(": ", 1)

    @property
    def format_settings(self) -> list[forms.BoundField]:
        return [self[name] for name in settings_of_formats()]

    def clean_growth(self) -> int:
        return self.cleaned_data["growth"] or 0

    def clean_factions(self) -> list[str]:
        lines = (line.strip() for line in self.cleaned_data["factions"].splitlines())
        names = list(dict.fromkeys(filter(None, lines)))
        if len(names) > MAX_FACTIONS or any(len(name) > MAX_NAME for name in names):
            raise forms.ValidationError(
                f"Give up to {MAX_FACTIONS} names, each of {MAX_NAME} characters at most."
            )
        return names

    def clean(self) -> dict[str, Any]:
        """Other formats' settings are left as they are, and so is a blank that needs a value."""
        data = self.cleaned_data
        own = self.settings_of(data["format"]) if "format" in data else ()
        for name in _settings_of_some():
            needs_value = data.get(name) is None and not Campaign._meta.get_field(name).null
            if name not in own or needs_value:
                data.pop(name, None)
        return data


class NewCampaignForm(SettingsForm):
    """Its choice of format is among the formats' presets."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.presets = {p.key: (each.key, p) for each in all_formats() for p in each.presets}
        super().__init__(*args, **kwargs)
        for _, preset in self.presets.values():
            self.initial.update({name: usual for name, usual in preset.asks.items() if usual})

    def format_choices(self) -> list[tuple[str, str]]:
        return [(key, preset.description) for key, (_, preset) in self.presets.items()]

    def settings_of(self, choice: str) -> Iterable[str]:
        key, preset = self.presets[choice]
        return [*preset.asks, *_usual_settings(find_format(key))]

    def clean(self) -> dict[str, Any]:
        if "format" not in (data := super().clean()):
            return data
        key, preset = self.presets[data["format"]]
        usual = {name: value for name, value in preset.asks.items() if value and not data.get(name)}
        return {**data, **usual, **preset.sets, "format": key}
