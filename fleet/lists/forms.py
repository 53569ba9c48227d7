from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django import forms
from django.http import HttpRequest

from battles.engine.core import fleet as engine
from battles.engine.core.dice import MAX_SEED
from battles.engine.core.fields import Value
from battles.engine.core.ruleset import RuleSet
from battles.forms import TextField, ValuesForm
from battles.ownership import is_id
from fleet.armies.models import Edition
from fleet.armies.presentation import lists_on_offer
from fleet.collection import Copyable
from fleet.editing import EditForm
from fleet.factions.models import Faction
from fleet.lists.models import Fleet

if TYPE_CHECKING:
    from battles.ownership import Visitor

PUBLIC_OPPONENTS = 30


def _groups(**groups: Iterable[Copyable]) -> list[tuple[str, Any]]:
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
        label="Army list", help_text="It sets the faction, and which ships are offered."
    )
    faction = forms.ChoiceField(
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
                "faction": fleet.faction_id,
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
        choices = _groups(Yours=self.factions.owned_by(user), Stock=self.factions.stock())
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
        """Only those that the user may see are among the field's choices."""
        return Edition.objects.filter(pk=self.cleaned_data["edition"]).first()

    def settings(self) -> dict[str, Any]:
        """The arguments of `create_fleet` and `update_fleet`."""
        given = self.cleaned_data
        orders = {key: str(value) for key, value in self.declared_values().items()}
        return {
            "name": given["name"],
            "faction": self.factions.find(given["faction"]) if given["faction"] else None,
            "points_limit": given["points_limit"],
            "doctrine": engine.Doctrine(**orders),
        }


class FightForm(EditForm):
    """The address may name either fleet, and carry the key of an unlisted one."""

    seed = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=MAX_SEED,
        help_text="Leave it blank for fresh dice. The same seed gives the same battle.",
    )

    def __init__(self, rules: RuleSet, request: HttpRequest) -> None:
        data = request.POST or None
        super().__init__(data, initial={"scenario": rules.scenarios[0].key})
        user, fleets = request.user, Fleet.objects.filter(game=rules.key)
        self.visible = fleets.visible_to(user, request.GET.get("key", ""))
        own, stock = list(fleets.owned_by(user)), list(fleets.stock())
        others = fleets.public().exclude(owner=None).exclude(owner=user.pk).select_related("owner")
        public = list(others[:PUBLIC_OPPONENTS])
        if offered := own + stock:
            self.initial.update(a=offered[0].pk, b=offered[-1].pk)
        for side in engine.SIDES:
            for source in (request.GET, request.POST):
                if is_id(pk := source.get(side)) and (named := self.visible.filter(pk=pk).first()):
                    self.initial[side] = named.pk
                    public += [] if named in (*own, *stock, *public) else [named]
        choices = _groups(Yours=own, Stock=stock, Public=public)
        self.fields["a"] = forms.ChoiceField(label="Your fleet", choices=choices)
        self.fields["b"] = forms.ChoiceField(label="Opponent", choices=choices)
        self.fields["scenario"] = forms.ChoiceField(
            choices=[(s.key, s.name) for s in rules.scenarios]
        )
        self.scenarios = [(s, ValuesForm(s.options, data, prefix=s.key)) for s in rules.scenarios]

    def _options_form(self) -> ValuesForm | None:
        chosen = self.cleaned_data.get("scenario")
        return next((form for scenario, form in self.scenarios if scenario.key == chosen), None)

    def clean(self) -> None:
        if (form := self._options_form()) and not form.is_valid():
            self.add_error(None, "An option of the scenario needs mending.")

    def options(self) -> dict[str, Value]:
        form = self._options_form()
        return form.declared_values() if form else {}

    def fleet(self, side: engine.Side) -> Fleet:
        return self.visible.whole().find(self.cleaned_data[side])
