from typing import Any

from django import forms
from django.http import HttpRequest

from battles.engine.analysis.mission_forecast import sized
from battles.engine.core.fleet import OPPONENT, SIDES, Side
from battles.engine.core.missions.shares import due
from battles.engine.core.ruleset import RuleSet
from battles.forms import cleaned
from fleet.collection.fleets.models import Fleet
from fleet.play.matches.difficulty import DIFFICULTIES
from fleet.play.matches.models import Match, Player
from fleet.play.matches.starting import AnyFleet
from fleet.play.simulated.forms import FightForm

COMMANDERS = [(each.key, f"{each.name}: {each.text}") for each in DIFFICULTIES.values()]


class OpponentForm(forms.Form):
    opponent = forms.ChoiceField(choices=Match.Opponent.choices, required=False)
    commander = forms.ChoiceField(choices=COMMANDERS, required=False)
    side = forms.ChoiceField(choices=[(side, side) for side in SIDES], required=False)

    def clean_side(self) -> str:
        return self.cleaned_data["side"] or "a"

    def clean_opponent(self) -> str:
        return self.cleaned_data["opponent"] or Match.Opponent.COMPUTER

    def clean_commander(self) -> str:
        return self.cleaned_data["commander"] or "standard"


class MatchForm(FightForm):
    """A battle's fleets and mission, and who flies the other side. The server draws the seed."""

    opponent = forms.ChoiceField(
        label="Play against", choices=Match.Opponent.choices, initial=Match.Opponent.COMPUTER
    )
    commander = forms.ChoiceField(
        label="Difficulty",
        choices=COMMANDERS,
        initial="standard",
        required=False,
        widget=forms.Select({"data-when": "opponent", "data-values": "computer"}),
    )
    fit = forms.BooleanField(label="Add or drop their ships to fit the mission", required=False)

    def __init__(self, rules: RuleSet, request: HttpRequest) -> None:
        super().__init__(rules, request)
        # An unticked box is missing from an address too, so a hidden field says that it was shown.
        self.fields["fit"].show_hidden_initial = True
        self.initial["fit"] = "fit" in request.GET or "initial-fit" not in request.GET
        names = [(side, self.mission.side_name(side) if self.mission else side) for side in SIDES]
        self.fields["side"] = forms.ChoiceField(
            label="Fly as",
            choices=names,
            initial="a",
            required=False,
            widget=forms.RadioSelect({"class": "inline"}),
        )
        del self.fields["seed"]
        self.fields["b"].label = "Their fleet"
        self.fields["b"].required = self.data.get("opponent") != Match.Opponent.INVITE
        self.fields["b"].widget.attrs |= {
            "data-when": "opponent",
            "data-values": "computer hotseat",
        }
        for options in self.options:
            options.form.initial = dict(rules.controls.options)

    def clean_commander(self) -> str:
        return self.cleaned_data["commander"] or "standard"

    @property
    def own_side(self) -> Side:
        return "b" if self.mission and self["side"].value() == "b" else "a"

    def _points(self, name: str) -> int | None:
        brings_their_own = name == "b" and self["opponent"].value() == Match.Opponent.INVITE
        return None if brings_their_own else super()._points(name)

    @property
    def can_fit(self) -> bool:
        """The computer's fleet can be made the size that the mission asks for."""
        is_computer = self["opponent"].value() == Match.Opponent.COMPUTER
        return is_computer and self.balance is not None and self.balance.is_out

    @property
    def fits(self) -> bool:
        return self.can_fit and bool(self["fit"].value())

    def fleets(self) -> dict[str, AnyFleet | None]:
        """Give the fleet of each side. An invited friend has none yet."""
        return {self.own_side: self.fleet("a"), OPPONENT[self.own_side]: self._their_fleet()}

    def _their_fleet(self) -> AnyFleet | None:
        if self.cleaned_data["opponent"] == Match.Opponent.INVITE:
            return None
        fleet = self.fleet("b")
        if self.balance and self.fits and fleet.totals.legal:
            return sized(self.rules, fleet.snapshot(), self.balance.due)
        return fleet


def _with_points(fleet: Fleet) -> str:
    return f"{fleet} ({fleet.totals.points} points)"


class JoinForm(forms.Form):
    """It has no field where the host has chosen both fleets."""

    def __init__(self, match: Match, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.fleets = Fleet.objects.filter(game=match.game).visible_to(request.user)
        if not match.sides[match.open_side].fleet:
            listed = self.fleets.whole() if match.mission else self.fleets
            groups = {"Yours": listed.owned_by(request.user), "Stock": listed.stock()}
            label = _with_points if match.mission else str
            choices = [
                (name, [(f.pk, label(f)) for f in some]) for name, some in groups.items() if some
            ]
            self.fields["fleet"] = forms.ChoiceField(label="Your fleet", choices=choices)
            if match.mission:
                points = sum(match.sides[OPPONENT[match.open_side]].prices)
                wanted = due(match.mission, match.open_side, points)
                self.fields["fleet"].help_text = f"This mission gives your side {wanted} points."

    def chosen(self) -> Fleet | None:
        pk = self.cleaned_data.get("fleet")
        return self.fleets.whole().find(pk) if pk else None


class PreferencesForm(forms.Form):
    """Only the fields that mean something in this match."""

    standing_orders = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="These are answered for you, so that nobody waits.",
    )
    hints = forms.BooleanField(
        label="Allow hints", required=False, help_text="They are on once both players allow them."
    )
    spectators = forms.BooleanField(
        label="Let anyone with the link watch",
        required=False,
        help_text="They see only what both sides know.",
    )

    def __init__(self, player: Player, data: Any = None) -> None:
        match = player.match
        initial = {name: getattr(player, name) for name in ("standing_orders", "hints")}
        super().__init__(data, initial=initial | {"spectators": bool(match.watch_key)})
        orders = [(order.key, order.name) for order in match.rules.controls.standing_orders]
        self.fields["standing_orders"].choices = orders  # type: ignore[attr-defined]
        if match.opponent == Match.Opponent.COMPUTER:
            del self.fields["hints"]
        for field in self.fields.values():
            field.show_hidden_initial = True

    def changes(self) -> dict[str, Any]:
        """Give what differs from the page as it was loaded, so that a save undoes no one else's."""
        choices = cleaned(self)
        return {name: choices[name] for name in self.changed_data}
