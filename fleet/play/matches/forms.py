from typing import Any

from django import forms
from django.http import HttpRequest

from battles.engine.core.fleet import OPPONENT, SIDES
from battles.engine.core.missions.shares import due
from battles.forms import cleaned
from fleet.collection.fleets.models import Fleet
from fleet.play.matches.difficulty import DIFFICULTIES
from fleet.play.matches.models import Match, Player
from fleet.play.simulated.fighting import latest_ready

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
            host = match.sides[OPPONENT[match.open_side]]
            unlike_the_hosts = self.fleets.stock().exclude(name=host.fleet_name)
            own = latest_ready(self.fleets.owned_by(request.user))
            if first := own or unlike_the_hosts.first():
                self.initial["fleet"] = first.pk
            if match.mission:
                wanted = due(match.mission, match.open_side, sum(host.prices))
                self.fields["fleet"].help_text = f"This mission gives your side {wanted} points."

    def chosen(self) -> Fleet | None:
        pk = self.cleaned_data.get("fleet")
        return self.fleets.whole().find(pk) if pk else None


class PreferencesForm(forms.Form):
    """Only the fields that mean something in this battle."""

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
