import secrets
from collections.abc import Sequence
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import QuerySet
from msgspec.structs import replace

from battles.engine.core import fleet as engine
from battles.engine.core.dice import MAX_SEED, Dice
from battles.engine.core.legality import pilot_problems
from battles.engine.core.ruleset import RuleSet
from battles.filters import Filter
from battles.forms import TextField, TraitsField
from fleet.accounts.models import User
from fleet.collection.editing import PicturedForm, picture_input
from fleet.collection.factions.emblems import keep_emblem, read_upload
from fleet.collection.pilots.models import Background, Pilot, Status
from fleet.collection.pilots.services import create_pilot, update_pilot


def rank_choices(rules: RuleSet) -> list[tuple[str, str]]:
    return [(rank.key, f"{rank.name} {'★' * rank.stars}") for rank in rules.ranks]


class RosterFilter(Filter):
    seat = forms.ChoiceField(required=False, choices={"": "Any", "none": "In no fleet"})

    def narrow(self, things: QuerySet[Any]) -> QuerySet[Any]:
        things = super().narrow(things)
        return things.filter(seats=None) if self.cleaned_data.get("seat") else things


class PilotForm(PicturedForm):
    name = TextField(label="Callsign")
    full_name = TextField(required=False)
    story = TextField(
        max_length=engine.MAX_LORE,
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text="Start a line with # for a heading, and put *stars* round words to stress them.",
    )
    portrait = picture_input("Portrait")
    status = forms.ChoiceField(choices=Status, help_text="Only the active can be fielded.")

    def __init__(
        self,
        rules: RuleSet,
        data: Any = None,
        pilot: Pilot | None = None,
        own: Sequence[engine.OwnTrait] = (),
        files: Any = None,
    ) -> None:
        initial: dict[str, Any] = {"skill": rules.default_rank}
        if pilot:
            content = pilot.snapshot()
            initial = Pilot.columns(content) | content.stats | {"traits": content.traits}
            initial |= {"status": pilot.status, "revision": pilot.revision}
            initial |= {"full_name": pilot.full_name, "story": pilot.story}
        super().__init__(data, files, initial=initial)
        self.rules, self.pilot = rules, pilot
        if pilot and pilot.portrait:
            self.fields["remove_portrait"] = forms.BooleanField(required=False)
        self.fields["skill"] = forms.ChoiceField(
            label=rules.skill_label, choices=rank_choices(rules)
        )
        self.declare(rules.crew_fields)
        if rules.rolls_crew:
            self.fields["roll"] = forms.BooleanField(
                label="Roll these skills on the skill table instead", required=False
            )
        if rules.skill_only_when:
            sibling, values = rules.skill_only_when
            self.fields["skill"].required = not data or data.get(sibling) in values
            for name in self.fields.keys() & {"skill", "roll"}:
                shown_when = {"data-when": sibling, "data-values": " ".join(values)}
                self.fields[name].widget.attrs.update(shown_when)
        self.fields["traits"] = TraitsField(
            rules, "talent", own, label="Talents", help_text="Higher ranks may take more."
        )

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        self.content = engine.Pilot(
            name=given["name"],
            skill=given["skill"] or self.rules.default_rank,
            stats=self.declared_values(),
            traits=given["traits"],
        )
        if not given["skill"]:
            self.content = replace(self.content, skill=self.rules.rank_of(self.content).key)
        if given.get("roll"):
            self.content = self.rules.roll_crew(self.content, Dice(secrets.randbelow(MAX_SEED)))
        for problem in pilot_problems(self.rules, self.content):
            self.add_error(None, problem)

    def save(self, user: User) -> Pilot:
        given, upload = self.cleaned_data, self.read_picture("portrait", read_upload)
        with transaction.atomic():
            portrait = (
                self.pilot.portrait if self.pilot and not given.get("remove_portrait") else ""
            )
            if upload:
                portrait = keep_emblem(user=user, emblem=upload)
            written: dict[str, Any] = {
                "content": self.content,
                "status": given["status"],
                "background": Background(given["full_name"], given["story"], portrait),
            }
            if self.pilot:
                return update_pilot(user=user, pilot=self.pilot, revision=self.opened_on, **written)
            return create_pilot(user=user, game=self.rules.key, **written)
