"""A small form for each part of a mission. A field has the name of its key in the mission file."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.db.models import Q
from msgspec.structs import asdict, replace

from battles.engine.analysis.check import crewed
from battles.engine.core.errors import BadInput
from battles.engine.core.fields import Option
from battles.engine.core.fleet import MAX_SHIPS, SIDES, Ship
from battles.engine.core.fleetfile import Reader, write_ship
from battles.engine.core.missions import mission as m
from battles.engine.core.missions.file import FURTHEST
from battles.engine.core.missions.kit import MissionKit
from battles.engine.core.nodes import Json
from battles.engine.core.ruleset import RuleSet
from battles.forms import TextField
from fleet.accounts.models import User
from fleet.collection.designs.models import Design

SIDE_CHOICES: dict[str, str] = {side: m.Mission(game="", name="").side_name(side) for side in SIDES}
"""These are what the sides are called until they are named."""


@dataclass
class Desk:
    """What an author has to hand: a game, and the designs that they may put in a mission."""

    rules: RuleSet
    kit: MissionKit
    user: User

    @cached_property
    def designs(self) -> dict[str, Design]:
        usable = Q(owner=self.user) | Q(owner=None, hidden=False)
        return {design.pk: design for design in Design.objects.filter(usable, game=self.rules.key)}


def number(low: int, high: int, **kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=low, max_value=high, **kwargs)


def prose(most: int, rows: int, **kwargs: Any) -> TextField:
    widget = forms.Textarea({"rows": rows, "dir": "auto"})
    return TextField(max_length=most, required=False, widget=widget, **kwargs)


def reference(**kwargs: Any) -> TextField:
    """Choose something by its key. A draft may name one that is not there, so any key is kept."""
    return TextField(required=False, widget=forms.Select, **kwargs)


def _measurement(label: str, initial: float) -> forms.FloatField:
    return forms.FloatField(label=label, initial=initial, min_value=-FURTHEST, max_value=FURTHEST)


def _choices(options: Iterable[Option]) -> dict[str, str]:
    return {option.key: option.name for option in options}


class Part(forms.Form):
    def __init__(self, desk: Desk, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.desk = desk
        self.adapt()

    def adapt(self) -> None:
        """Fit the fields to the game."""

    def offer(self, name: str, choices: dict[str, str]) -> None:
        """Give a `reference` its choices, and keep among them the one that it has now."""
        if (present := self[name].value()) and present not in choices:
            choices = {**choices, present: present}
        self.fields[name].widget.choices = list(choices.items())

    @classmethod
    def initial_from(cls, part: Any) -> Json:
        return asdict(part)

    def written(self) -> Json:
        """Write this part of the file. A faulty field has its usual value, for the preview."""
        self.is_valid()
        values = {name: self.cleaned_data.get(name, self[name].initial) for name in self.fields}
        return {name: value for name, value in values.items() if value not in ("", None)}


class CircleForm(Part):
    x = _measurement("From west", 0)
    y = _measurement("From south", 0)
    radius = _measurement("Radius", 3)

    def adapt(self) -> None:
        """What a piece is comes before where it is, since dragging sets that."""
        self.order_fields([name for name in self.fields if name not in StartForm.base_fields])
        if self.desk.kit.grid == "hex":
            self.fields["x"].label, self.fields["y"].label = "Column", "Row"


class StartForm(CircleForm):
    heading = number(-360, 360, label="Facing (°)", initial=0)

    def adapt(self) -> None:
        super().adapt()
        self.fields["heading"].widget.attrs["step"] = self.desk.kit.heading_step


class ForceForm(Part):
    name = TextField(label="Name", required=False)
    share = number(m.LEAST_SHARE, m.MOST_SHARE, label="Share of points (%)", initial=100)
    briefing = prose(m.MAX_BRIEFING, 4)

    def adapt(self) -> None:
        """Its prefix is its side."""
        self.fields["name"].widget.attrs["placeholder"] = SIDE_CHOICES[str(self.prefix)]


class ZoneForm(CircleForm):
    key = TextField(widget=forms.HiddenInput, initial="zone")
    name = TextField(required=False)


class TerrainForm(CircleForm):
    kind = reference()

    def adapt(self) -> None:
        super().adapt()
        self.fields["kind"].required = True
        self.fields["kind"].initial = self.desk.kit.terrain[0].key
        self.offer("kind", _choices(self.desk.kit.terrain))


class WaveForm(StartForm):
    side = forms.ChoiceField(choices=SIDE_CHOICES, initial="a")
    round = number(2, m.MAX_ROUNDS, label="Arrives in round", initial=3)
    percent = number(1, m.MOST_HELD_BACK, label="Of its fleet (%)", initial=30)


class GroupForm(StartForm):
    key = TextField(widget=forms.HiddenInput, initial="ships")
    ship = forms.JSONField(widget=forms.HiddenInput, required=False)
    """The mission holds its own copy of a ship, which stays unless another design is chosen."""
    label = TextField(widget=forms.HiddenInput, required=False)
    """A crew that went by the group's name when the page was opened follows it to a new one."""
    name = TextField(required=False)
    side = forms.ChoiceField(choices=SIDE_CHOICES, initial="a")
    design = forms.ChoiceField(required=False)
    skill = forms.ChoiceField(label="Crew")
    count = number(1, m.MAX_OWN_SHIPS, label="Ships", initial=1)
    round = number(1, m.MAX_ROUNDS, label="Arrives in round", initial=1)
    anchored = forms.BooleanField(label="Anchored, like a station", required=False)

    def adapt(self) -> None:
        super().adapt()
        designs, rules = self.desk.designs.values(), self.desk.rules
        choices = {
            **({"": self.held.design.name} if self.held else {}),
            "Yours": {design.pk: design.name for design in designs if design.owner_id},
            "Stock": {design.pk: design.name for design in designs if not design.owner_id},
        }
        self.fields["design"].choices = {k: v for k, v in choices.items() if v}  # type: ignore[attr-defined]
        self.fields["skill"].choices = _choices(rules.ranks)  # type: ignore[attr-defined]
        self.fields["skill"].initial = rules.default_rank

    @classmethod
    def initial_from(cls, part: m.Group) -> Json:
        skill = {"skill": part.ship.pilot.skill} if part.ship.pilot else {}
        return asdict(part) | {"ship": write_ship(part.ship), "label": part.label, **skill}

    @cached_property
    def held(self) -> Ship | None:
        try:
            sent = self.fields["ship"].clean(self["ship"].data) if self.is_bound else None
            file = {"name": "Held", "ships": [sent or self.initial.get("ship")]}
            return Reader(self.desk.rules).fleet(file).ships[0]
        except (BadInput, forms.ValidationError):
            return None

    def written(self) -> Json:
        values = super().written()
        values.pop("ship", None)
        ship = self._ship(values.pop("design", ""), values.pop("skill"))
        name, old_name = values.get("name", ship.design.name), values.pop("label", "")
        crew = {
            seat: replace(pilot, name=name) if pilot.name in ("", old_name) else pilot
            for seat, pilot in ship.crew.items()
        }
        return values | write_ship(replace(ship, crew=crew))

    def _ship(self, design_id: str, skill: str) -> Ship:
        """Keep the ship that it has. Another design or rank gets a new crew, not yet named."""
        rules, held, chosen = self.desk.rules, self.held, self.desk.designs.get(design_id)
        same_crew = held and held.pilot and held.pilot.skill == skill
        if held and same_crew and not chosen:
            return held
        kept = held.design if held else rules.stock.designs[0]
        ship = crewed(rules, chosen.snapshot() if chosen else kept, skill)
        return replace(ship, crew={seat: replace(p, name="") for seat, p in ship.crew.items()})


class ObjectiveForm(Part):
    """The page fills in the zones and ships to choose from, as they are placed."""

    kind = forms.ChoiceField(
        label="Task", choices=_choices(m.OBJECTIVE_KINDS.values()), initial=m.HOLD
    )
    side = forms.ChoiceField(
        label="For", choices={m.BOTH: "Either side", **SIDE_CHOICES}, initial=m.BOTH
    )
    points = number(0, m.MAX_VICTORY_POINTS, label="Victory points", initial=20)
    zone = reference()
    home = reference(label="Bring it to")
    edge = forms.ChoiceField(choices=_choices(m.EDGES), required=False)
    ship = reference(label="Marked ship")
    round = number(0, m.MAX_ROUNDS, label="From round", required=False)
    name = TextField(label="Title, if any", required=False)
    decisive = forms.BooleanField(label="Scoring it wins the battle", required=False)
    count = number(1, MAX_SHIPS, label="If scored this often", initial=1, required=False)

    kinds_with: ClassVar = {
        name: [key for key, kind in m.OBJECTIVE_KINDS.items() if name in kind.needs + kind.takes]
        for name in ("zone", "home", "edge", "ship", "round", "count")
    }

    def adapt(self) -> None:
        for name in ("zone", "home", "ship"):
            self.offer(name, {"": ""})
        for name, kinds in self.kinds_with.items():
            showing = {"data-when": self.add_prefix("kind"), "data-values": " ".join(kinds)}
            self.fields[name].widget.attrs |= showing

    @classmethod
    def initial_from(cls, part: m.Objective) -> Json:
        return asdict(part) | {"round": part.round or None}

    def written(self) -> Json:
        values = super().written()
        unused = {name for name, kinds in self.kinds_with.items() if values["kind"] not in kinds}
        if not values["decisive"]:
            unused.add("count")
        return {name: value for name, value in values.items() if name not in unused}
