from typing import TYPE_CHECKING, Any

from django import forms
from django.http import HttpRequest, QueryDict

from battles.engine.core.dice import MAX_SEED
from battles.engine.core.fields import Value
from battles.engine.core.fleet import Side
from battles.engine.core.odds import Odds
from battles.engine.core.ruleset import Entrant, RuleSet
from battles.forms import DeclaredForm
from battles.ownership import SharedQuerySet, is_id
from fleet.collection.designs.models import Design
from fleet.collection.editing import EditForm
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet
from fleet.collection.pilots.models import Pilot
from fleet.play.lab.services import MAX_TRIALS
from fleet.play.lab.shots import entrant, shot_odds
from fleet.play.simulated.forms import PUBLIC_OPPONENTS, FightForm

if TYPE_CHECKING:
    from battles.ownership import Visitor

MOST_LISTED = 100


class ThingField(forms.ModelChoiceField[Any]):
    """Lists the user's own things and stock, and accepts any other that they may see."""

    default_error_messages = {"invalid_choice": "That one is gone, or is for another game."}

    def __init__(
        self,
        things: SharedQuerySet[Any],
        user: "Visitor",
        chosen: object = None,
        public: int = 0,
        key: str = "",
        **kwargs: Any,
    ) -> None:
        super().__init__(visible := things.visible_to(user, key), **kwargs)
        self.user = user
        others = things.public().exclude(owner=None).exclude(owner=user.pk)
        groups = {
            "Yours": list(things.owned_by(user)[:MOST_LISTED]),
            "Stock": list(things.stock()),
            "Public": list(others[:public]),
        }
        self.listed = [thing for group in groups.values() for thing in group]
        if is_id(chosen) and all(thing.pk != chosen for thing in self.listed):
            groups["Chosen"] = [thing.as_seen_by(user) for thing in visible.filter(pk=chosen)]
            self.listed += groups["Chosen"]
        blank = [] if self.required else [("", self.empty_label)]
        self.choices = [
            *blank,
            *((name, [(t.pk, t.name) for t in group]) for name, group in groups.items() if group),
        ]

    def to_python(self, value: Any) -> Any:
        return (thing := super().to_python(value)) and thing.as_seen_by(self.user)


class ForecastForm(FightForm):
    trials = forms.IntegerField(
        label="Battles",
        min_value=1,
        max_value=MAX_TRIALS,
        initial=1000,
        help_text="1,000 are good to about ±3%, and 10,000 to ±1%.",
    )
    seed = forms.IntegerField(
        label="First seed",
        required=False,
        min_value=0,
        max_value=MAX_SEED - MAX_TRIALS,
        help_text="Optional. Another seed gives other dice.",
    )

    def arguments(self) -> dict[str, Any]:
        """Return the arguments for `start_forecast`. The form must be valid."""
        given = {name: self.cleaned_data[name] for name in ("trials", "seed")}
        return {"a": self.fleet("a"), "b": self.fleet("b"), **self.terms(), **given}


class FillForm(EditForm):
    def __init__(self, fleet: Fleet, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.fields["opponent"] = ThingField(
            Fleet.objects.filter(game=fleet.game),
            request.user,
            public=PUBLIC_OPPONENTS,
            label="Test against",
            required=False,
            empty_label="A varied field at the same points",
        )
        self.fields["own_only"] = forms.BooleanField(
            label="Use only my own designs", required=False
        )

    def arguments(self) -> dict[str, Any]:
        """Return the arguments for `start_fill`. The form must be valid."""
        return {name: self.cleaned_data[name] for name in ("opponent", "own_only")}


class FactionCheckForm(EditForm):
    def __init__(self, faction: Faction, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.fields["against"] = ThingField(
            Faction.objects.filter(game=faction.game).exclude(pk=faction.pk),
            request.user,
            public=PUBLIC_OPPONENTS,
            required=False,
            empty_label="Each stock faction",
        )

    def arguments(self) -> dict[str, Any]:
        """Return the arguments for `start_faction_check`. The form must be valid."""
        return {"against": self.cleaned_data["against"]}


class OddsForm(DeclaredForm):
    """Describe one shot. The form is always bound, and takes defaults for what is missing."""

    data: QueryDict

    def __init__(self, query: QueryDict, *, user: "Visitor", rules: RuleSet) -> None:
        super().__init__(query.copy())
        self.rules = rules
        # The key lets the form see a design that is shared by link.
        self.fields["key"] = forms.CharField(required=False, widget=forms.HiddenInput)
        pilots = Pilot.objects.owned_by(user).filter(game=rules.key)[:MOST_LISTED]
        self.pilots = {pilot.pk: pilot for pilot in pilots}
        self.designs: dict[str, Design | None] = {}
        for role in ("attacker", "target"):
            self._add_ship(role, user)
        self._add_weapon()
        self.declare(sorted(rules.situation_fields, key=lambda field: field.kind == "flag"))
        # An unticked box is missing from a form too, so defaults are only for a first visit.
        if "target" not in query:
            for field in self.declared:
                self._default(field.key, field.default)

    def _default(self, name: str, value: Value) -> None:
        self.data.setlistdefault(name, list(value) if isinstance(value, tuple) else [str(value)])

    def _add_ship(self, role: str, user: "Visitor") -> None:
        game, crew, faction = self.rules.key, f"{role}_crew", f"{role}_faction"
        designs = self.fields[role] = ThingField(
            Design.objects.filter(game=game),
            user,
            self.data.get(role),
            key=self.data.get("key", ""),
            label=role.capitalize(),
        )
        self._default(role, next((each.pk for each in designs.listed if each.weapons), ""))
        self.designs[role] = next((d for d in designs.listed if d.pk == self.data[role]), None)
        ranks = [(rank.key, rank.name) for rank in self.rules.ranks]
        roster = [("Your roster", [(pk, p.name) for pk, p in self.pilots.items()])]
        self.fields[crew] = forms.ChoiceField(
            label="Crew", choices=[*ranks, *(roster if self.pilots else [])]
        )
        self._default(crew, self.rules.default_rank)
        self.fields[faction] = ThingField(
            Faction.objects.filter(game=game),
            user,
            self.data.get(faction),
            label="Faction",
            required=False,
            empty_label="None",
        )

    def _add_weapon(self) -> None:
        weapons = attacker.weapons if (attacker := self.designs["attacker"]) else []
        choices = [(str(place), weapon["name"]) for place, weapon in enumerate(weapons)]
        self.fields["weapon"] = forms.ChoiceField(choices=choices or [("0", "None")])
        # The last attacker may have had more weapons than this one.
        if self.data.get("weapon") not in dict(choices):
            self.data["weapon"] = "0"

    def _entrant(self, role: str, side: Side) -> Entrant:
        design, crew = self.cleaned_data[role], self.cleaned_data[f"{role}_crew"]
        faction = self.cleaned_data[f"{role}_faction"]
        return entrant(self.rules, side, design, self.pilots.get(crew) or crew, faction)

    def odds(self) -> Odds:
        """Work out the odds of the shot. The form must be valid."""
        attacker, target = self._entrant("attacker", "a"), self._entrant("target", "b")
        weapon = int(self.cleaned_data["weapon"])
        return shot_odds(self.rules, attacker, weapon, target, self.declared_values())
