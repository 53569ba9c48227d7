from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.validators import RegexValidator

from battles import art
from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.refits import in_declared_order
from battles.engine.core.ruleset import RuleSet
from battles.forms import TextField, TraitsField
from fleet.collection.editing import EditForm, art_field
from fleet.collection.factions.models import Faction


def _colour(label: str) -> forms.CharField:
    validator = RegexValidator(r"^#[0-9a-fA-F]{6}\Z", "Give a colour such as #1d4e89.")
    return forms.CharField(label=label, validators=[validator], widget=forms.ColorInput)


class FactionForm(EditForm):
    name = TextField()
    lore = TextField(
        max_length=engine.MAX_LORE,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Who they are, and what they fight for.",
    )
    main = _colour("Main colour")
    accent = _colour("Accent colour")
    emblem = art_field("emblem", art.EMBLEMS)

    def __init__(
        self,
        rules: RuleSet,
        data: Any = None,
        faction: Faction | None = None,
        own: Sequence[engine.OwnTrait] = (),
    ) -> None:
        content = faction.snapshot() if faction else engine.NO_FACTION
        main, accent = art.livery(content.colours)
        initial = {
            **Faction.columns(content),
            "main": main,
            "accent": accent,
            "emblem": content.emblem or "chevron",
            "strengths": content.traits,
            "drawbacks": content.traits,
            "revision": faction and faction.revision,
        }
        super().__init__(data, initial=initial)
        self.rules = rules
        self.fields["strengths"] = TraitsField(
            rules,
            "faction",
            own,
            only=lambda trait: trait.budget >= 0,
            label=f"Spend a budget of {rules.faction_budget}",
            help_text="Each trait works for every ship in the fleet, and changes its price.",
        )
        self.fields["drawbacks"] = TraitsField(
            rules,
            "faction",
            own,
            only=lambda trait: trait.budget < 0,
            label=f"Take up to {rules.max_drawbacks}, if you wish",
            help_text="A drawback frees more budget, and makes your ships cheaper.",
        )

    def content(self) -> engine.Faction:
        """Make a faction from the valid fields, so that a half-filled form has a preview too."""
        self.is_valid()
        given = self.cleaned_data
        chosen = given.get("strengths", ()) + given.get("drawbacks", ())
        return engine.Faction(
            name=given.get("name", ""),
            lore=given.get("lore", ""),
            colours=tuple(given[key].lower() for key in ("main", "accent") if key in given),
            emblem=given.get("emblem", ""),
            traits=in_declared_order(self.rules, chosen),
        )
