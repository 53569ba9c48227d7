from functools import partial

from django import forms
from django.http import QueryDict
from msgspec import to_builtins
from msgspec.structs import asdict

from battles.engine.core.fleetfile import write_fleet
from battles.engine.core.nodes import Json
from battles.forms import TextField
from battles.ownership import revision_of
from fleet.accounts.models import User
from fleet.campaigns.fixtures.missions import every_choice
from fleet.campaigns.formats.operation.models import Operation
from fleet.campaigns.formats.operation.plan import parts
from fleet.campaigns.formats.operation.plan.parts import OUTCOMES, Chapter, Ending, Enemy, Sequel
from fleet.campaigns.formats.operation.writing.services import NEW_CHAPTER, NEW_ENDING
from fleet.campaigns.season.boons import FLEET_BOONS
from fleet.campaigns.views.forms import offer
from fleet.collection.editing import ChangesForm, EditForm
from fleet.collection.fleets.models import Fleet
from fleet.collection.missions.models import Mission
from fleet.collection.missions.parts import prose

KEEP = "="
"""This choice keeps the copy of a mission or a fleet that the chapter has."""


_prose = partial(prose, parts.MAX_TEXT)


def _strength(label: str, help_text: str) -> forms.IntegerField:
    return forms.IntegerField(
        label=label,
        min_value=parts.LEAST_STRENGTH,
        max_value=parts.MOST_STRENGTH,
        initial=100,
        help_text=help_text,
    )


class TermsForm(ChangesForm):
    name = TextField()
    text = _prose(6, label="Prologue", help_text="People read this before they start.")
    difficulty = _strength("Difficulty, in %", "It scales the enemy in every chapter.")


class EndingForm(EditForm):
    title = TextField()
    text = _prose(8, label="How the story ends")
    victory = forms.BooleanField(label="This ending is a victory", required=False)

    def __init__(self, ending: Ending, data: QueryDict | None) -> None:
        revision = revision_of(to_builtins(ending))
        super().__init__(data, initial=asdict(ending) | {"revision": revision})
        self.key = ending.key

    def scene(self) -> Ending:
        told = {name: self.cleaned_data[name] for name in ("title", "text", "victory")}
        return Ending(key=self.key, **told)


class ChapterForm(EditForm):
    title = TextField()
    text = _prose(6, label="The story so far", help_text="Players read this before they fly.")
    is_first = forms.BooleanField(label="The story begins here", required=False)
    mission = forms.ChoiceField(
        help_text="The chapter keeps a copy of one of yours. Choose it again after you edit it."
    )
    side = forms.ChoiceField(
        label="The player flies", choices=[("a", "Side a, blue"), ("b", "Side b, orange")]
    )
    enemy = TextField(label="The enemy’s name")
    fleet = forms.ChoiceField(
        label="Its ships come from", help_text="It takes as many of them as its points pay for."
    )
    strength = _strength("Strength, in %", "100 is an even battle, whatever the player brings.")

    def __init__(
        self, operation: Operation, chapter: Chapter, user: User, data: QueryDict | None
    ) -> None:
        super().__init__(data)
        self.chapter, self.user, plan = chapter, user, operation.plan
        self.initial = {
            "revision": revision_of(to_builtins(chapter)),
            "title": chapter.title,
            "text": chapter.text,
            "mission": KEEP,
            "side": chapter.side,
            "enemy": chapter.enemy.name,
            "fleet": KEEP,
            "strength": chapter.enemy.strength,
        }
        if plan.chapters[0].key == chapter.key:
            del self.fields["is_first"]
        kept = (KEEP, chapter.mission_name(operation.rules))
        offer(self, "mission", [kept, *every_choice(operation.rules, user)])
        self._offer_fleets(operation.game)
        for verdict in OUTCOMES:
            self._add_sequel(plan, verdict, chapter.sequels.get(verdict, Sequel()))

    def _offer_fleets(self, game: str) -> None:
        fleets = Fleet.objects.filter(game=game)
        groups = (("Stock", fleets.stock()), ("Yours", fleets.owned_by(self.user)))
        named = [(heading, list(each.values_list("pk", "name"))) for heading, each in groups]
        kept = (KEEP, self.chapter.enemy.fleet["name"])
        offer(self, "fleet", [kept, *(group for group in named if group[1])])

    def _add_sequel(self, plan: parts.Plan, verdict: str, sequel: Sequel) -> None:
        unlinked = "It counts as a defeat" if verdict == "drew" else "Nowhere yet"
        is_missing = sequel.next and sequel.next not in plan.scenes
        links = [
            ("", unlinked),
            *([(sequel.next, f"{sequel.next} (missing)")] if is_missing else []),
            (
                "Chapters",
                [*((c.key, c.title) for c in plan.chapters), (NEW_CHAPTER, "A new chapter…")],
            ),
            ("Endings", [*((e.key, e.title) for e in plan.endings), (NEW_ENDING, "A new ending…")]),
        ]
        boons = [("", "None"), *((key, ": ".join(boon)) for key, boon in FLEET_BOONS.items())]
        fields = {
            "next": forms.ChoiceField(label="Leads to", choices=links, required=False),
            "text": _prose(3, label="What comes of it"),
            "requisition": forms.IntegerField(
                label="Requisition, in %",
                min_value=0,
                max_value=parts.MOST_REQUISITION,
                required=False,
                help_text="Of the fleet’s points, paid once.",
            ),
            "boon": forms.ChoiceField(label="A lasting boon", choices=boons, required=False),
        }
        for name, field in fields.items():
            self.fields[f"{verdict}-{name}"] = field
            self.initial[f"{verdict}-{name}"] = getattr(sequel, name)

    @property
    def outcomes(self) -> list[tuple[str, str, dict[str, forms.BoundField]]]:
        """Each verdict, with its heading and its fields."""
        return [
            (verdict, heading, {n: self[f"{verdict}-{n}"] for n in Sequel.__struct_fields__})
            for verdict, heading in OUTCOMES.items()
        ]

    def _sequel(self, verdict: str) -> Sequel:
        given = {name: self.cleaned_data[f"{verdict}-{name}"] for name in Sequel.__struct_fields__}
        return Sequel(**{name: value for name, value in given.items() if value})

    def _mission(self) -> str | Json:
        if (key := self.cleaned_data["mission"]) == KEEP:
            return self.chapter.mission
        chosen = Mission.objects.visible_to(self.user).filter(pk=key).first()
        return chosen.file if chosen else str(key)

    def _fleet(self) -> Json:
        if (pk := self.cleaned_data["fleet"]) == KEEP:
            return self.chapter.enemy.fleet
        return write_fleet(Fleet.objects.whole().find(pk).snapshot())

    def scene(self) -> Chapter:
        data, drew = self.cleaned_data, self._sequel("drew")
        return Chapter(
            key=self.chapter.key,
            title=data["title"],
            text=data["text"],
            mission=self._mission(),
            side=data["side"],
            enemy=Enemy(name=data["enemy"], fleet=self._fleet(), strength=data["strength"]),
            won=self._sequel("won"),
            lost=self._sequel("lost"),
            drew=None if drew == Sequel() else drew,
        )
