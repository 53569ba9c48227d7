"""The forms for a faction's look, lore and rules. Each edits a few fields of the faction."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.validators import RegexValidator

from battles import art
from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.refits import in_declared_order
from battles.engine.core.errors import BadInput
from battles.engine.core.names import MAX_PATTERN, MAX_PATTERNS, clean_patterns
from battles.engine.core.ruleset import RuleSet
from battles.forms import TextField, TraitsField
from fleet.collection.editing import PicturedForm, art_field, picture_input


class FactionForm(PicturedForm):
    EDITS: tuple[str, ...]
    """These are the fields of the faction that the form changes."""

    def __init__(
        self,
        rules: RuleSet,
        faction: engine.Faction,
        data: Any = None,
        files: Any = None,
        own: Sequence[engine.OwnTrait] = (),
    ) -> None:
        super().__init__(data, files, initial={key: getattr(faction, key) for key in self.EDITS})
        self.rules = rules
        self.fit(faction, own)

    def fit(self, faction: engine.Faction, own: Sequence[engine.OwnTrait]) -> None:
        """Add whatever depends on the faction or its game."""

    def changes(self) -> dict[str, Any]:
        return {key: self.cleaned_data[key] for key in self.EDITS}


def _colour(label: str) -> forms.CharField:
    validator = RegexValidator(r"^#[0-9a-fA-F]{6}\Z", "Give a colour such as #1d4e89.")
    return forms.CharField(label=label, validators=[validator], widget=forms.ColorInput)


class LookForm(FactionForm):
    EDITS = ("name", "colours", "emblem")

    name = TextField()
    main = _colour("Main colour")
    accent = _colour("Accent colour")
    upload = picture_input("Or upload your own")

    def fit(self, faction: engine.Faction, own: Sequence[engine.OwnTrait]) -> None:
        main, accent = art.livery(faction.colours)
        self.initial.update(main=main, accent=accent, emblem=faction.emblem or "chevron")
        field = self.fields["emblem"] = art_field("emblem", art.EMBLEMS)
        # A page may still offer an upload that has since been swapped for one of ours.
        for key in filter(art.is_uploaded, {faction.emblem, self.data.get("emblem", "")}):
            field.choices = [(key, "Your own"), *field.choices]  # type: ignore[misc]

    def changes(self) -> dict[str, Any]:
        given = self.cleaned_data
        colours = (given["main"].lower(), given["accent"].lower())
        return {"name": given["name"], "colours": colours, "emblem": given["emblem"]}


class PatternsField(TextField):
    """Patterns for names, one on each line."""

    def __init__(self, label: str, example: str) -> None:
        super().__init__(
            label=label,
            max_length=MAX_PATTERNS * (MAX_PATTERN + 2),
            required=False,
            widget=forms.Textarea({"rows": 3, "placeholder": example, "spellcheck": "false"}),
        )

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        lines = [line for line in super().clean(value).splitlines() if line.strip()]
        if len(lines) > MAX_PATTERNS:
            raise forms.ValidationError(f"That is {len(lines)} lines; the limit is {MAX_PATTERNS}.")
        try:
            return clean_patterns(lines)
        except BadInput as error:
            raise forms.ValidationError(error.text) from None


class LoreForm(FactionForm):
    EDITS = ("lore", "pilot_names", "ship_names")

    lore = TextField(
        label="Who they are, and what they fight for",
        max_length=engine.MAX_LORE,
        required=False,
        widget=forms.Textarea({"rows": 12, "dir": "auto"}),
        help_text="Write # Heading, *emphasis*, **bold**, - a list or &gt; a quotation.",
    )
    pilot_names = PatternsField("Recruits", "{Red|Gold} {1-12}\n{Ash|Storm}{wing|claw}")
    ship_names = PatternsField("New ships", "{Iron|Pale} {Lance|Heron}")


class RulesForm(FactionForm):
    EDITS = ("traits",)

    def fit(self, faction: engine.Faction, own: Sequence[engine.OwnTrait]) -> None:
        self.initial.update(strengths=faction.traits, drawbacks=faction.traits)
        self.fields["strengths"] = TraitsField(
            self.rules,
            "faction",
            own,
            only=lambda trait: trait.budget >= 0,
            label=f"Spend a budget of {self.rules.faction_budget}",
            help_text="Each trait works for every ship in the fleet, and changes its price.",
        )
        self.fields["drawbacks"] = TraitsField(
            self.rules,
            "faction",
            own,
            only=lambda trait: trait.budget < 0,
            label=f"Take up to {self.rules.max_drawbacks}, if you wish",
            help_text="A drawback frees more budget, and makes your ships cheaper.",
        )

    def changes(self) -> dict[str, Any]:
        chosen = self.cleaned_data["strengths"] + self.cleaned_data["drawbacks"]
        return {"traits": in_declared_order(self.rules, chosen)}
