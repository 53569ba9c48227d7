"""Publishing a faction's draft, and flying it before that."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from battles.engine.core.army_lists.changes import changes
from battles.forms import TextField, cleaned
from fleet.accounts.models import SignedInRequest
from fleet.collection.army_lists import editions
from fleet.collection.army_lists.models import Edition
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.pinning import move_fleet
from fleet.collection.fleets.services import create_fleet
from fleet.collection.workshop.bench import Bench, go_to


class PublishForm(forms.Form):
    number = forms.IntegerField(required=False, widget=forms.HiddenInput)
    note = TextField(
        label="A note for its followers",
        max_length=editions.MAX_NOTE,
        required=False,
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
        help_text="Everyone who flies an earlier edition is sent it, and it stays on this one.",
    )


def _changes(bench: Bench, latest: Edition) -> list[str]:
    renamed = latest.renamed(bench.draft.design_ids, bench.army)
    return list(changes(bench.rules, latest.army, bench.army, renamed))


def publishing_of(bench: Bench) -> dict[str, Any]:
    latest = bench.faction.editions.first()
    number = latest.number + 1 if latest else 1
    return {
        "latest": latest,
        "is_published": editions.is_published(bench.draft, latest),
        "changes": _changes(bench, latest) if latest else [],
        "problems": bench.draft.problems(bench.faction),
        "number": number,
        "form": PublishForm(initial={"number": number}),
        "trials": Fleet.objects.owned_by(bench.user).filter(edition__draft_of=bench.faction),
    }


@login_required
@require_POST
def publish(request: SignedInRequest, pk: str) -> HttpResponse:
    bench = Bench.open(request.user, pk)
    given = cleaned(PublishForm(request.POST))
    edition = editions.publish(user=bench.user, faction=bench.faction, **given)
    messages.success(request, f"Edition {edition.number} is published.")
    return go_to(request, bench.address("publish"))


@login_required
@require_POST
@transaction.atomic
def try_draft(request: SignedInRequest, pk: str) -> HttpResponse:
    """Start a fleet from the draft as it stands, or bring one that was so started up to date."""
    user, faction = request.user, Bench.open(request.user, pk).faction
    edition = editions.freeze_draft(user=user, faction=faction)
    if "fleet" in request.POST:
        trials = Fleet.objects.owned_by(user).filter(edition__draft_of=faction)
        move_fleet(user=user, fleet=(fleet := trials.find(request.POST["fleet"])), edition=edition)
        messages.success(request, f"{fleet} has the draft as it stands now.")
        return redirect(fleet)
    points = faction.rules.usual_points
    return redirect(
        create_fleet(
            user=user, game=faction.game, name=faction.name, points_limit=points, edition=edition
        )
    )
