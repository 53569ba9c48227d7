"""The one form field by which a battle's mission is chosen."""

from typing import TYPE_CHECKING, Any

from django import forms

from battles.engine.core.declarations import Scenario
from battles.engine.core.errors import BadInput
from battles.engine.core.play import find_scenario
from battles.engine.core.ruleset import RuleSet
from fleet.collection.missions.choosing import missions_on_offer
from fleet.collection.missions.models import Mission

if TYPE_CHECKING:
    from battles.ownership import Visitor


class MissionField(forms.ChoiceField):
    """Offers the built-in missions, the stock ones, the user's own and their clubs'.

    It cleans to a `Scenario`, whose `mission` is a copy, or None for a built-in one. A `linked`
    mission is offered too, and is chosen at first.
    """

    default_error_messages = {"invalid_choice": "That mission is gone. Choose another."}

    def __init__(
        self, rules: RuleSet, user: "Visitor", linked: Mission | None = None, **kwargs: Any
    ) -> None:
        self.rules, groups = rules, missions_on_offer(rules, user) if rules.mission_kit else []
        self.stored = {mission.pk: mission for _, group in groups for mission in group}
        first = rules.scenarios[0].key
        if linked and not linked.owner_id:
            first = next((s.key for s in rules.scenarios if s.name == linked.name), first)
        elif linked:
            first = linked.pk
            if linked.pk not in self.stored:
                self.stored[linked.pk] = linked
                groups.insert(0, ("Shared with you", [linked]))
        choices = {
            "Built in": [(s.key, s.name) for s in rules.scenarios if not s.mission],
            "Stock": [(s.key, s.name) for s in rules.scenarios if s.mission],
            **{heading: [(m.pk, m.name) for m in group] for heading, group in groups},
        }
        offered = {heading: group for heading, group in choices.items() if group}
        super().__init__(choices=offered, **{"label": "Mission", "initial": first, **kwargs})

    def scenario_of(self, value: str) -> Scenario:
        """Find what a choice stands for. A draft raises `BadInput`, with its problems."""
        if mission := self.stored.get(value):
            return find_scenario(self.rules, None, mission.playable())
        return find_scenario(self.rules, value)

    def clean(self, value: Any) -> Scenario | None:
        chosen = super().clean(value)
        try:
            return self.scenario_of(chosen) if chosen else None
        except BadInput as error:
            raise forms.ValidationError([problem.cause for problem in error.details]) from None
