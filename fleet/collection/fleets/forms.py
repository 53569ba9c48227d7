from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django import forms
from django.http import HttpRequest

from battles.engine.core import fleet as engine
from battles.engine.core.ruleset import RuleSet
from battles.forms import TextField
from battles.ownership import is_id
from fleet.collection.army_lists.models import Edition
from fleet.collection.army_lists.presentation import lists_on_offer
from fleet.collection.editing import EditForm
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet
from fleet.collection.things import Copyable

if TYPE_CHECKING:
    from battles.ownership import Visitor

LISTS_FACTION = "list"
"""A fleet that leaves its list may choose this, to go on flying for the list's faction."""


def grouped_choices(**groups: Iterable[Copyable]) -> list[tuple[str, Any]]:
    """Choices under headings, leaving out any heading that would be empty."""
    named = [
        (
            heading,
            [(t.pk, f"{t}, by {t.author}" if heading == "Public" else t.name) for t in things],
        )
        for heading, things in groups.items()
    ]
    return [(heading, choices) for heading, choices in named if choices]


class FleetForm(EditForm):
    name = TextField()
    edition = forms.ChoiceField(
        label="Faction", help_text="Its edition says which ships and named pilots are offered."
    )
    faction = forms.ChoiceField(
        label="Colours and traits of",
        required=False,
        help_text="A stock faction is copied to your own.",
        widget=forms.Select({"data-when": "edition", "data-values": ""}),
    )
    points_limit = forms.IntegerField(
        required=False, min_value=0, max_value=engine.MAX_POINTS, help_text="Blank for no limit."
    )

    def __init__(self, rules: RuleSet, request: HttpRequest, fleet: Fleet | None = None) -> None:
        """A new fleet's address may give its limit, and its faction or an edition with its key."""
        user, self.key = request.user, request.GET.get("key", "")
        initial: dict[str, Any] = {
            "points_limit": request.GET.get("points_limit") or rules.usual_points,
            "faction": request.GET.get("faction"),
        }
        named = fleet.edition if fleet else None
        if fleet:
            initial = {
                "name": fleet.name,
                "faction": LISTS_FACTION if named else fleet.faction_id,
                "points_limit": fleet.points_limit,
                "revision": fleet.revision,
                **fleet.doctrine,
            }
        elif "edition" in request.GET:
            editions = Edition.objects.filter(game=rules.key)
            named = editions.find_visible(request, request.GET["edition"])
            initial["name"] = named.name
        super().__init__(request.POST or None, initial=initial | {"edition": named and named.pk})
        self.rules, self.factions = rules, Faction.objects.filter(game=rules.key)
        choices = grouped_choices(Yours=self.factions.owned_by(user), Stock=self.factions.stock())
        if fleet and named:
            choices.insert(0, (LISTS_FACTION, f"{named.name}, as now"))
        self.fields["faction"].choices = [("", "No faction"), *choices]  # type: ignore[attr-defined]
        self._offer_lists(user, named, settled=bool(fleet and named))
        self.declare(engine.DOCTRINE_FIELDS)

    def _offer_lists(self, user: "Visitor", named: Edition | None, settled: bool) -> None:
        """A fleet that has a list is offered no other: a new edition has a page of its own."""
        groups = [] if settled else lists_on_offer(self.rules, user)
        if named and all(named not in editions for _, editions in groups):
            groups.insert(0, ("Chosen", [named]))
        choices: list[tuple[str, Any]] = [
            (heading, [(edition.pk, str(edition)) for edition in editions])
            for heading, editions in groups
        ]
        if user.is_authenticated:
            choices.insert(0, ("", "None: any of my designs"))
        field = self.fields["edition"]
        field.choices, field.required = choices, not user.is_authenticated  # type: ignore[attr-defined]

    def chosen_edition(self) -> Edition | None:
        """Find the chosen edition. The field offers only those that the user may see."""
        return Edition.objects.filter(pk=self.cleaned_data["edition"]).first()

    @property
    def keeps_flag(self) -> bool:
        return bool(self.cleaned_data["faction"] == LISTS_FACTION)

    def settings(self) -> dict[str, Any]:
        """The arguments of `create_fleet` and `update_fleet`."""
        given = self.cleaned_data
        orders = {key: str(value) for key, value in self.declared_values().items()}
        return {
            "name": given["name"],
            "faction": self.factions.find(given["faction"]) if is_id(given["faction"]) else None,
            "points_limit": given["points_limit"],
            "doctrine": engine.Doctrine(**orders),
        }
