"""The one form that starts any battle: two fleets, a mission, and who flies each side."""

from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest

from battles.banners import Banner, banner_of
from battles.engine.analysis.mission_forecast import sized
from battles.engine.core.declarations import Matchup
from battles.engine.core.dice import MAX_SEED
from battles.engine.core.fleet import OPPONENT, SIDES, Side
from battles.engine.core.ruleset import RuleSet
from battles.models import Battle
from fleet.accounts.models import User
from fleet.collection.fleets.models import Fleet
from fleet.play.matches import starting
from fleet.play.matches.forms import COMMANDERS
from fleet.play.matches.models import Match
from fleet.play.matches.people import enrol
from fleet.play.simulated.fighting import AnyFleet, content_of, fight_fleets, points_of
from fleet.play.simulated.forms import FightForm

Opponent = Match.Opponent


class BattleForm(FightForm):
    """Field `a` is the user's fleet and `b` the other, whichever `side` of a mission they take.

    If the computer flies the user's fleet too, the battle is simulated. Only then may the user
    choose the seed, which would tell a player the dice.
    """

    flown_by = forms.ChoiceField(choices={"me": "Me"}, initial="me", required=False)
    opponent = forms.ChoiceField(
        label="Play against", choices=Opponent.choices, initial=Opponent.COMPUTER, required=False
    )
    commander = forms.ChoiceField(
        label="Difficulty",
        choices=COMMANDERS,
        initial="standard",
        required=False,
    )
    fit = forms.BooleanField(label="Add or drop their ships to fit the mission", required=False)
    seed = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=MAX_SEED,
        help_text="Optional. The same seed gives the same battle.",
        widget=forms.NumberInput({"data-when": "flown_by", "data-values": "computer"}),
    )

    def __init__(self, rules: RuleSet, request: HttpRequest) -> None:
        super().__init__(rules, request)
        asked = request.GET.get("matchup")
        self.matchup = next((each for each in rules.stock.matchups if each.id == asked), None)
        self.ready_made: dict[str, AnyFleet] = {}
        for options in self.options:
            options.form.initial = {} if self.is_simulated else dict(rules.controls.options)
        if self.matchup:
            self._offer(self.matchup)
        # A simulation leaves a report, which only an account can keep.
        if request.user.is_authenticated:
            self._add_choices("flown_by", last=[("computer", "The computer (simulate it)")])
        # An unticked box is missing from an address too, so a hidden field says that it was shown.
        self.fields["fit"].show_hidden_initial = True
        self.initial["fit"] = "fit" in request.GET or "initial-fit" not in request.GET
        self.fields["side"] = forms.ChoiceField(
            label="Fly as",
            choices=[(s, self.mission.side_name(s) if self.mission else s) for s in SIDES],
            initial="a",
            required=False,
            widget=forms.RadioSelect({"class": "inline"}),
        )
        self.fields["b"].required = not self.friend_brings_a_fleet

    def _add_choices(self, name: str, first: Any = (), last: Any = ()) -> None:
        field: Any = self.fields[name]
        field.choices = [*first, *field.choices, *last]

    def _offer(self, matchup: Matchup) -> None:
        """Add a ready-made battle's fleets to the lists, and begin with it chosen."""
        self.ready_made = {"ready-a": matchup.a, "ready-b": matchup.b}
        group = [(key, fleet.name) for key, fleet in self.ready_made.items()]
        for side in SIDES:
            self._add_choices(side, first=[(matchup.name, group)])
            self.initial[side] = self.request.GET.get(side, f"ready-{side}")
        self.initial.setdefault("scenario", matchup.scenario)
        for options in self.options:
            if matchup.scenario in options.values.split():
                options.form.initial.update(matchup.options)

    @property
    def is_simulated(self) -> bool:
        return self.request.user.is_authenticated and self["flown_by"].value() == "computer"

    @property
    def against(self) -> str:
        asked = self["opponent"].value()
        return asked if asked in Opponent.values and not self.is_simulated else Opponent.COMPUTER

    @property
    def friend_brings_a_fleet(self) -> bool:
        return self.against == Opponent.INVITE and not self.matchup

    @property
    def own_side(self) -> Side:
        has_choice = self.mission and not self.mission.mirrored
        return "b" if has_choice and self["side"].value() == "b" else "a"

    def selected(self, name: Side) -> AnyFleet | None:
        if name == "b" and self.friend_brings_a_fleet:
            return None
        return self.ready_made.get(self[name].value()) or super().selected(name)

    @property
    def drafts(self) -> set[Fleet]:
        fleets = (self.selected(name) for name in SIDES)
        return {f for f in fleets if isinstance(f, Fleet) and not f.totals.legal}

    @property
    def can_fit(self) -> bool:
        """The computer's fleet can be made the size that the mission asks for."""
        is_out = self.balance is not None and self.balance.is_out
        return is_out and self.against == Opponent.COMPUTER

    @property
    def fits(self) -> bool:
        return self.can_fit and bool(self["fit"].value())

    @cached_property
    def fleets(self) -> dict[Side, AnyFleet | None]:
        """The fleet of each side of the battle. An invited friend may have none yet."""
        theirs = self.selected("b")
        if theirs and self.balance and self.fits and not self.drafts:
            theirs = sized(self.rules, content_of(theirs, self.rules), self.balance.due)
        return {self.own_side: self.selected("a"), OPPONENT[self.own_side]: theirs}

    def banners(self) -> list[Banner]:
        """The user's side comes first, as its fields do."""
        flyers = ("The computer" if self.is_simulated else "You", Opponent(self.against).label)
        return [
            banner_of(self.rules, content_of(fleet, self.rules), points_of(fleet, self.rules), who)
            if fleet
            else Banner(who, "A fleet of their own")
            for fleet, who in zip(self.fleets.values(), flyers, strict=True)
        ]

    def start(self) -> Match | Battle:
        """Begin the battle of a valid form, or simulate the whole of it."""
        user, terms = self.request.user, self.terms()
        terms.update(a=self.fleets["a"], b=self.fleets["b"])
        if self.is_simulated and isinstance(user, User):
            return fight_fleets(user=user, seed=self.cleaned_data["seed"], **terms)
        return starting.start(
            person=enrol(self.request),
            rules=self.rules,
            side=self.own_side,
            opponent=self.against,
            commander=self.cleaned_data["commander"] or "standard",
            **terms,
        )
