from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest

from battles.engine.core import fleet as engine
from battles.engine.core.declarations import Scenario
from battles.engine.core.errors import BadInput
from battles.engine.core.missions.mission import Mission as EngineMission
from battles.engine.core.missions.shares import due, is_out
from battles.engine.core.ruleset import RuleSet
from battles.forms import ValuesForm
from battles.ownership import is_id
from fleet.collection.editing import EditForm
from fleet.collection.fleets.forms import grouped_choices
from fleet.collection.fleets.models import Fleet
from fleet.collection.missions.field import MissionField
from fleet.collection.missions.models import Mission
from fleet.play.simulated.fighting import AnyFleet, latest_ready, points_of

PUBLIC_OPPONENTS = 30


@dataclass(frozen=True)
class Options:
    """The options that show while the mission is one of `values`, which has spaces between them."""

    values: str
    text: str
    form: ValuesForm


@dataclass(frozen=True)
class Balance:
    """What the chosen fleets cost, beside what the mission's shares ask of the opponent's."""

    own: int
    theirs: int | None
    due: int

    @property
    def is_out(self) -> bool:
        return self.theirs is not None and is_out(self.theirs, self.due)


class FightForm(EditForm):
    """Choose two fleets and a mission.

    The page's address may name either fleet or a mission, and carry the key of an unlisted one.
    The page asks for itself again to show a mission, so its address may hold the other choices too.
    """

    in_address = ("a", "b", "scenario", "side", "flown_by", "opponent", "fit", "initial-fit")

    def __init__(self, rules: RuleSet, request: HttpRequest) -> None:
        super().__init__(request.POST or None, initial=self._asked_for(request))
        self.rules, self.request = rules, request
        self._add_fleets(request)
        self._add_missions(request)

    def _asked_for(self, request: HttpRequest) -> dict[str, str]:
        names = ("scenario", "side", "flown_by", "opponent")
        return {name: request.GET[name] for name in names if name in request.GET}

    @property
    def bare_address(self) -> str:
        """The page's address without its choices, so that it can ask for itself with new ones."""
        kept = {k: v for k, v in self.request.GET.items() if k not in self.in_address}
        return f"{self.request.path}?{urlencode(kept)}" if kept else self.request.path

    def _add_fleets(self, request: HttpRequest) -> None:
        user, fleets = request.user, Fleet.objects.filter(game=self.rules.key)
        self.visible = fleets.visible_to(user, request.GET.get("key", ""))
        own, stock = list(fleets.owned_by(user)), list(fleets.stock())
        others = fleets.public().exclude(owner=None).exclude(owner=user.pk).select_related("owner")
        public = list(others[:PUBLIC_OPPONENTS])
        if offered := own + stock:
            first = latest_ready(fleets.owned_by(user)) or (stock or own)[0]
            self.initial.update(a=first.pk, b=offered[-1].pk)
        for side in engine.SIDES:
            for source in (request.GET, request.POST):
                if is_id(pk := source.get(side)) and (named := self.visible.filter(pk=pk).first()):
                    self.initial[side] = named.pk
                    if named not in (*own, *stock, *public):
                        public.append(named)
        choices = grouped_choices(Yours=own, Stock=stock, Public=public)
        self.fields["a"] = forms.ChoiceField(label="Your fleet", choices=choices)
        self.fields["b"] = forms.ChoiceField(label="Their fleet", choices=choices)

    def _add_missions(self, request: HttpRequest) -> None:
        rules, data, linked = self.rules, request.POST or None, None
        if "mission" in request.GET:
            missions = Mission.objects.filter(game=rules.key)
            linked = missions.find_visible(request, request.GET["mission"])
        self.missions = self.fields["scenario"] = MissionField(rules, request.user, linked)
        self.options = [
            Options(each.key, each.text, ValuesForm(each.options, data, prefix=each.key))
            for each in rules.scenarios
            if not each.mission
        ]
        if kit := rules.mission_kit:
            values = " ".join((*kit.stock, *self.missions.stored))
            self.options.append(
                Options(values, "", ValuesForm(kit.options, data, prefix="mission"))
            )

    def _options_form(self) -> ValuesForm | None:
        chosen = self["scenario"].value()
        return next((each.form for each in self.options if chosen in each.values.split()), None)

    def clean(self) -> None:
        if (form := self._options_form()) and not form.is_valid():
            self.add_error(None, "An option of the mission needs mending.")

    def terms(self) -> dict[str, Any]:
        """Give a valid form's `scenario`, `mission` and `options`, as every service takes them."""
        chosen: Scenario = self.cleaned_data["scenario"]
        options = form.declared_values() if (form := self._options_form()) else {}
        return {"scenario": chosen.key, "mission": chosen.mission, "options": options}

    def fleet(self, side: engine.Side) -> Fleet:
        return self.visible.whole().find(self.cleaned_data[side])

    @property
    def own_side(self) -> engine.Side:
        """The side of the mission that the user's fleet flies."""
        return "a"

    @property
    def own_side_name(self) -> str:
        return self.mission.side_name(self.own_side) if self.mission else ""

    @cached_property
    def mission(self) -> EngineMission | None:
        """The mission that is selected, valid form or not, unless it is built in or a draft."""
        try:
            return self.missions.scenario_of(self["scenario"].value()).mission
        except BadInput:
            return None

    @property
    def draft(self) -> Mission | None:
        return None if self.mission else self.missions.stored.get(self["scenario"].value())

    @cached_property
    def _stored(self) -> dict[str, Fleet]:
        pks = (self[name].value() for name in engine.SIDES)
        return self.visible.whole().in_bulk(list(filter(is_id, pks)))

    def selected(self, name: engine.Side) -> AnyFleet | None:
        """The fleet that a field has selected, valid form or not."""
        return self._stored.get(self[name].value())

    @cached_property
    def balance(self) -> Balance | None:
        if not (self.mission and (own := self.selected("a"))):
            return None
        points, theirs = points_of(own, self.rules), self.selected("b")
        wanted = due(self.mission, engine.OPPONENT[self.own_side], points)
        return Balance(points, points_of(theirs, self.rules) if theirs else None, wanted)
