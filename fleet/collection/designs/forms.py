import re
from base64 import b64decode
from collections.abc import Sequence
from functools import partial
from typing import Any

from django import forms
from django.core.files.base import ContentFile
from django.db import transaction
from msgspec.structs import replace

from battles import art
from battles.engine.core import fleet as engine
from battles.engine.core.fields import defaults
from battles.engine.core.ruleset import RuleSet
from battles.forms import DeclaredForm, TextField
from battles.ownership import new_id
from fleet.accounts.models import User
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import create_design, update_design
from fleet.collection.designs.trait_search import PricedTraitsField
from fleet.collection.editing import PicturedForm, art_field, picture_input
from fleet.collection.factions.emblems import keep_emblem, read_upload
from fleet.collection.factions.models import Faction
from fleet.collection.pictures.uploads import reencode

THUMBNAIL_PIXELS = 900


def _figures(design: engine.Design) -> object:
    return design.stats, set(design.traits), [(w.stats, set(w.traits)) for w in design.weapons]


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
            self.fields["traits"] = PricedTraitsField(rules, "weapon", own, rules.max_weapon_traits)

    def content(self) -> engine.Weapon:
        given = self.cleaned_data
        return engine.Weapon(
            name=given.get("name", "Weapon"),
            stats=self.declared_values(),
            traits=given.get("traits", ()),
            id=given.get("identity", ""),
        )


class DesignForm(PicturedForm):
    """`faction` and the crew's `skill` are not saved. The ship is priced with them."""

    name = TextField()
    ship_class = TextField(
        label="Class", required=False, widget=forms.TextInput({"list": "classes"})
    )
    silhouette = art_field("silhouette", art.SILHOUETTES, label="Counter")
    counter = picture_input("Or upload a counter, nose up")
    picture = picture_input("Picture for the card")

    def __init__(
        self,
        rules: RuleSet,
        data: Any = None,
        files: Any = None,
        design: Design | None = None,
        own: Sequence[engine.OwnTrait] = (),
        faction: engine.Faction = engine.NO_FACTION,
        start: engine.Design | None = None,
        skill: str = "",
    ) -> None:
        self.rules, self.design, self.faction, self.skill = rules, design, faction, skill
        self.saved = design.snapshot() if design else start or blank_design(rules)
        initial = {
            **Design.columns(self.saved),
            **self.saved.stats,
            "traits": self.saved.traits,
            "revision": design and design.revision,
        }
        super().__init__(data, files, initial=initial)
        self.declare(rules.ship_fields)
        self.fields["traits"] = PricedTraitsField(rules, "ship", own, rules.max_ship_traits)
        # A page may have been opened before its design's uploaded counter was replaced.
        counters = (self.saved.silhouette, data.get("silhouette", "") if data else "")
        uploaded = dict.fromkeys(filter(art.is_uploaded, counters), "Your picture")
        offered = self.fields["silhouette"]
        assert isinstance(offered, forms.ChoiceField)
        offered.choices = [*uploaded.items(), *((key, key.capitalize()) for key in art.SILHOUETTES)]
        if design and design.picture:
            self.fields["remove_picture"] = forms.BooleanField(required=False)
        if data is None:
            self.weapons = [WeaponForm(rules, weapon=each, own=own) for each in self.saved.weapons]
            if not design:
                for weapon in self.weapons:
                    weapon.initial["identity"] = ""
        else:
            prefixes = [p for p in data.getlist("weapon") if re.fullmatch(r"\w{1,20}", p, re.ASCII)]
            self.weapons = [WeaponForm(rules, data, prefix, own=own) for prefix in prefixes]
        self._price_traits()

    def _price_traits(self) -> None:
        ship = self.ship
        design = ship.design

        def points(**changes: Any) -> int:
            return self.rules.points(replace(ship, design=replace(design, **changes)), self.faction)

        def with_weapon_traits(place: int, traits: tuple[engine.TraitRef, ...]) -> int:
            weapons = list(design.weapons)
            weapons[place] = replace(weapons[place], traits=traits)
            return points(weapons=tuple(weapons))

        hull = self.fields["traits"]
        assert isinstance(hull, PricedTraitsField)
        hull.aboard, hull.pricing = design.traits, lambda traits: points(traits=traits)
        for place, (form, weapon) in enumerate(zip(self.weapons, design.weapons, strict=False)):
            if isinstance(field := form.fields.get("traits"), PricedTraitsField):
                field.aboard, field.pricing = weapon.traits, partial(with_weapon_traits, place)

    @property
    def ship(self) -> engine.Ship:
        design = self.content()
        design = replace(design, name=design.name or "New design")
        if not self.skill:
            return engine.Ship(design=design)
        stats = defaults(self.rules.crew_fields)
        crew = {
            seat.key: engine.Pilot(name=seat.name, skill=self.skill, stats=stats)
            for seat in self.rules.seats
            if seat.key in self.rules.seats_of(design)
        }
        return engine.Ship(design=design, crew=crew)

    @property
    def trait_inputs(self) -> list[forms.BoundField]:
        return [form["traits"] for form in (self, *self.weapons) if "traits" in form.fields]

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
        edited = engine.Design(
            name=given.get("name", ""),
            ship_class=given.get("ship_class", ""),
            stats=self.declared_values(),
            traits=given.get("traits", ()),
            weapons=tuple(weapon.content() for weapon in self.weapons[: engine.MAX_WEAPONS]),
            silhouette=given.get("silhouette", ""),
        )
        # An author's adjustment was made for the ship as it played, whatever it is called.
        plays_alike = _figures(edited) == _figures(self.saved)
        return replace(edited, adjust=self.saved.adjust) if plays_alike else edited

    def save(self, user: User) -> Design:
        counter = self.read_picture("counter", read_upload)
        picture = self.read_picture("picture", reencode)
        with transaction.atomic():
            content = self.content()
            if counter:
                content = replace(content, silhouette=keep_emblem(user=user, emblem=counter))
            if not self.design:
                return create_design(
                    user=user, game=self.rules.key, content=content, picture=picture
                )
            return update_design(
                user=user,
                design=self.design,
                content=content,
                revision=self.opened_on,
                picture=picture,
                remove_picture=self.cleaned_data.get("remove_picture", False),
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
        ranks = [("", "No crew"), *((rank.key, rank.name) for rank in rules.ranks)]
        self.fields["skill"] = forms.ChoiceField(label="Try with", choices=ranks, required=False)
        self.fields["faction"] = forms.ModelChoiceField(
            Faction.objects.owned_by(user).filter(game=rules.key),
            required=False,
            empty_label="No faction",
            label="Flying for",
        )
        self.is_valid()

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
