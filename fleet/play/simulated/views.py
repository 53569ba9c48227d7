from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render

from battles.engine.core.ruleset import RuleSet
from fleet.accounts.models import SignedInRequest
from fleet.play.simulated.fighting import fight_fleets
from fleet.play.simulated.forms import FightForm


@login_required
def new(request: SignedInRequest, rules: RuleSet) -> HttpResponse:
    form = FightForm(rules, request)
    if battle := form.attempt(
        lambda: fight_fleets(
            user=request.user,
            a=form.fleet("a"),
            b=form.fleet("b"),
            seed=form.cleaned_data["seed"],
            **form.terms(),
        )
    ):
        return redirect(battle)
    return render(request, "play/simulated/fight.html", {"form": form, "rules": rules})
