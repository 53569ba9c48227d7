"""The forms for a faction's ships' terms, its armoury and its named pilots."""

from collections.abc import Sequence
from typing import Any

from django import forms

from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.lists import MAX_STORY, Ace, Listing
from battles.engine.core.army_lists.refits import without
from battles.engine.core.own_traits.file import write_refs
from battles.engine.core.ruleset import RuleSet
from battles.forms import TextField, TraitsField
from fleet.collection.army_lists.drafts import Manuscript
from fleet.collection.designs.forms import WeaponForm
from fleet.collection.editing import EditForm
from fleet.collection.pilots.forms import rank_choices


def _story(help_text: str) -> TextField:
    widget = forms.Textarea({"rows": 2})
    return TextField(max_length=MAX_STORY, required=False, widget=widget, help_text=help_text)


def _ticks(label: str, choices: list[tuple[str, str]], help_text: str) -> forms.Field:
    return forms.MultipleChoiceField(
        label=label,
        choices=choices,
        required=False,
        help_text=help_text,
        widget=forms.CheckboxSelectMultiple({"class": "inline"}),
    )


class TermsForm(EditForm):
    """A listed ship's limits and options."""

    prefix = "terms"
    TERMS = ("story", "least", "most", "per_points", "adjust", "weapons")

    story = _story("A line or two for its entry in the book.")
    least = forms.IntegerField(
        label="At least", required=False, min_value=0, max_value=engine.MAX_SHIPS
    )
    most = forms.IntegerField(
        label="At most", required=False, min_value=0, max_value=engine.MAX_SHIPS
    )
    per_points = forms.IntegerField(
        label="One for every … points", required=False, min_value=1, max_value=engine.MAX_POINTS
    )
    adjust = forms.IntegerField(
        label="Adjust price, %",
        required=False,
        min_value=engine.LEAST_ADJUST,
        max_value=engine.MOST_ADJUST,
    )

    def __init__(
        self,
        rules: RuleSet,
        draft: Manuscript,
        listing: Listing,
        data: Any,
        own: Sequence[engine.OwnTrait] = (),
    ) -> None:
        initial = {key: getattr(listing, key) for key in (*self.TERMS, "traits")}
        blank_if_nil = {key: initial[key] or None for key in ("least", "adjust")}
        super().__init__(data, initial=initial | listing.crew | blank_if_nil)
        self.fields["weapons"] = _ticks(
            "Weapons from the armoury",
            [(weapon.name, weapon.name) for weapon in draft.army.armoury],
            "Each may be added, or taken in place of a weapon of its own.",
        )
        self.fields["traits"] = TraitsField(
            rules,
            "ship",
            own,
            # The design may have gained a trait since this form offered it.
            only=lambda trait: self.is_bound or trait.ref not in listing.design.traits,
            label="Traits that it may add",
        )
        self.declare(rules.crew_fields)
        self.design = listing.design

    def clean(self) -> None:
        least, most = self.cleaned_data.get("least"), self.cleaned_data.get("most")
        if least and most is not None and most < least:
            self.add_error("most", f"That is fewer than the {least} that a fleet must have.")

    def terms(self) -> dict[str, Any]:
        options = {
            "traits": write_refs(without(self.cleaned_data["traits"], self.design.traits)),
            "crew": self.declared_values(),
        }
        return {key: self.cleaned_data[key] for key in self.TERMS} | options


class ArmouryForm(WeaponForm, EditForm):
    """One weapon of an armoury."""


class AceForm(EditForm):
    name = TextField()
    story = _story("Who they are, for the book.")

    def __init__(
        self,
        rules: RuleSet,
        draft: Manuscript,
        ace: Ace,
        data: Any,
        own: Sequence[engine.OwnTrait] = (),
    ) -> None:
        initial = {"name": ace.name, "skill": ace.pilot.skill, "traits": ace.pilot.traits}
        ships = [design.pk for design in draft.designs if design.name in ace.ships]
        super().__init__(
            data, initial=initial | ace.pilot.stats | {"story": ace.story, "ships": ships}
        )
        self.rules = rules
        self.fields["skill"] = forms.ChoiceField(
            label=rules.skill_label, choices=rank_choices(rules)
        )
        self.declare(rules.crew_fields)
        self.fields["traits"] = TraitsField(
            rules, "talent", own, label="Talents", help_text="Higher ranks may take more."
        )
        self.fields["ships"] = _ticks(
            "Flies",
            [(design.pk, design.name) for design in draft.designs],
            "With none ticked, any ship of the faction.",
        )

    def pilot(self) -> engine.Pilot:
        given = self.cleaned_data
        return engine.Pilot(
            name=given["name"],
            skill=given["skill"],
            stats=self.declared_values(),
            traits=given["traits"],
        )
