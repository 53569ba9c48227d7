import re
from base64 import b64decode
from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.files.base import ContentFile

from battles import art
from battles.engine.core import fleet as engine
from battles.engine.core.fields import defaults
from battles.engine.core.ruleset import RuleSet
from battles.forms import DeclaredForm, TextField, TraitsField
from battles.ownership import new_id
from fleet.accounts.models import User
from fleet.collection.designs.models import Design
from fleet.collection.editing import EditForm, art_field
from fleet.collection.factions.models import Faction
from fleet.collection.pictures.uploads import PictureField, reencode

THUMBNAIL_PIXELS = 900


def blank_design(rules: RuleSet) -> engine.Design:
    return engine.Design(
        name="",
        stats=defaults(rules.ship_fields),
        weapons=(blank_weapon(rules),),
        silhouette="dart",
    )


def blank_weapon(rules: RuleSet) -> engine.Weapon:
    return engine.Weapon(name="Gun", stats=defaults(rules.weapon_fields))


class WeaponForm(DeclaredForm):
    """A page has one of these for each weapon. Each names its prefix in a `weapon` input."""

    name = TextField(label="Weapon name")
    identity = TextField(required=False, widget=forms.HiddenInput)

    def __init__(
        self,
        rules: RuleSet,
        data: Any = None,
        prefix: str = "",
        weapon: engine.Weapon | None = None,
        own: Sequence[engine.OwnTrait] = (),
    ) -> None:
        shown = weapon or blank_weapon(rules)
        initial = {"name": shown.name, "traits": shown.traits, **shown.stats}
        initial["identity"] = weapon.identity if weapon else ""
        super().__init__(data, prefix=prefix or new_id(), initial=initial)
        self.declare(rules.weapon_fields)
        if rules.traits_of_kind("weapon", own):
            label = f"Up to {rules.max_weapon_traits}. What each adds depends on the ship."
            self.fields["traits"] = TraitsField(rules, "weapon", own, label=label)

    def content(self) -> engine.Weapon:
        given = self.cleaned_data
        return engine.Weapon(
            name=given.get("name", "Weapon"),
            stats=self.declared_values(),
            traits=given.get("traits", ()),
            id=given.get("identity", ""),
        )


class DesignForm(EditForm):
    name = TextField()
    ship_class = TextField(
        label="Class", required=False, widget=forms.TextInput({"list": "classes"})
    )
    silhouette = art_field(
        "silhouette", art.SILHOUETTES, help_text="Used in replays, and on the card."
    )
    picture = PictureField(label="Or a picture of your own, for the card")

    def __init__(
        self,
        rules: RuleSet,
        data: Any = None,
        files: Any = None,
        design: Design | None = None,
        own: Sequence[engine.OwnTrait] = (),
    ) -> None:
        self.rules, self.saved = rules, design.snapshot() if design else blank_design(rules)
        initial = {
            **Design.columns(self.saved),
            **self.saved.stats,
            "traits": self.saved.traits,
            "revision": design and design.revision,
        }
        super().__init__(data, files, initial=initial)
        self.declare(rules.ship_fields)
        self.fields["traits"] = TraitsField(
            rules, "ship", own, label=f"Up to {rules.max_ship_traits}. Hindrances refund points."
        )
        if design and design.picture:
            self.fields["remove_picture"] = forms.BooleanField(required=False)
        if data is None:
            self.weapons = [
                WeaponForm(rules, weapon=weapon if design else None, own=own)
                for weapon in self.saved.weapons
            ]
        else:
            prefixes = [p for p in data.getlist("weapon") if re.fullmatch(r"\w{1,20}", p, re.ASCII)]
            self.weapons = [WeaponForm(rules, data, prefix, own=own) for prefix in prefixes]

    def clean(self) -> None:
        if len(self.weapons) > engine.MAX_WEAPONS:
            self.add_error(None, f"Even a draft holds at most {engine.MAX_WEAPONS} weapons.")
        if sum(not weapon.is_valid() for weapon in self.weapons):
            self.add_error(None, "A weapon has a field that needs mending.")

    def content(self) -> engine.Design:
        """What the valid fields say, so that a half-filled form has a preview too."""
        if not self.is_bound:
            return self.saved
        self.is_valid()
        given = self.cleaned_data
        return engine.Design(
            name=given.get("name", ""),
            ship_class=given.get("ship_class", ""),
            stats=self.declared_values(),
            traits=given.get("traits", ()),
            weapons=tuple(weapon.content() for weapon in self.weapons[: engine.MAX_WEAPONS]),
            silhouette=given.get("silhouette", ""),
        )

    def faults(self) -> list[str]:
        """The figures that the preview could not use."""
        return [
            f"{field.label}: {error}"
            for form in (self, *self.weapons)
            for field in form.declared_inputs
            for error in field.errors
        ]


class TryOnForm(forms.Form):
    """The crew, faction and picture to preview a design with. None of it is saved."""

    prefix = "try"

    thumbnail = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, rules: RuleSet, user: User, data: Any = None) -> None:
        super().__init__(data or {})
        self.rules = rules
        ranks = [("", "No crew"), *((rank.key, rank.name) for rank in rules.ranks)]
        self.fields["skill"] = forms.ChoiceField(label="Try with", choices=ranks, required=False)
        self.fields["faction"] = forms.ModelChoiceField(
            Faction.objects.owned_by(user).filter(game=rules.key),
            required=False,
            empty_label="No faction",
            label="Flying for",
        )
        self.is_valid()

    def ship(self, design: engine.Design) -> engine.Ship:
        if not (skill := self.cleaned_data.get("skill")):
            return engine.Ship(design=design)
        stats = defaults(self.rules.crew_fields)
        crew = {
            seat.key: engine.Pilot(name=seat.name, skill=skill, stats=stats)
            for seat in self.rules.seats
            if seat.key in self.rules.seats_of(design)
        }
        return engine.Ship(design=design, crew=crew)

    def flag(self) -> engine.Faction:
        faction: Faction | None = self.cleaned_data.get("faction")
        return faction.snapshot() if faction else engine.NO_FACTION

    def picture(self) -> bytes | None:
        """The browser sends a small copy of a chosen picture, to spare each keystroke an upload."""
        try:
            upload = ContentFile(b64decode(self.cleaned_data.get("thumbnail", "")))
            return bytes(reencode(upload, refuse_over=THUMBNAIL_PIXELS).read())
        except ValueError:
            return None
