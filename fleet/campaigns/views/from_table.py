"""From a fleet's own table mode to the report of the game that it was."""

from collections.abc import Iterator, Mapping

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from fleet.accounts.models import SignedInRequest
from fleet.campaigns.models import Entry, Fixture
from fleet.collection.fleets.models import Fleet


def _ticks(fleet: Fleet, query: QueryDict) -> Iterator[tuple[str, str]]:
    """Table mode counts places among its `ships`; a result form knows ships by their ids."""
    lost, kills = query.get("lost", "").split(","), query.get("kills", "").split(",")
    shown = query["ships"].split(",") if "ships" in query else [s.pk for s in fleet.ships.all()]  # type: ignore[union-attr]
    for place, ship in enumerate(shown):
        if str(place) in lost:
            yield f"{ship}-fate", "destroyed"
        if place < len(kills) and kills[place].isdecimal():
            yield f"{ship}-kills", kills[place]


def _unsettled(entry: Entry, ticks: Mapping[str, str]) -> Iterator[tuple[Fixture, str]]:
    """Each of its games that can take a report, with the address of its form."""
    fixtures = entry.campaign.fixtures.filter(Q(a=entry) | Q(b=entry), state__in=Fixture.UNSETTLED)
    for fixture in fixtures.select_related("a__user", "b__user"):
        side = "a" if fixture.a_id == entry.pk else "b"
        own = QueryDict(mutable=True)
        own.update({f"{side}-{name}": value for name, value in ticks.items()})
        yield fixture, f"{fixture.report_url}&{own.urlencode()}"


@login_required
@require_safe
def report_from_table(request: SignedInRequest, pk: str) -> HttpResponse:
    """Asks which game a fleet's ticks are from, unless there is only one that it could be."""
    fleet = Fleet.objects.owned_by(request.user).find(pk)
    ticks = dict(_ticks(fleet, request.GET))
    entered = Entry.objects.filter(
        fleet=fleet, user=request.user, status=Entry.Status.ACTIVE, campaign__finished=False
    ).select_related("campaign")
    games = [game for entry in entered for game in _unsettled(entry, ticks)]
    playing = Entry.objects.filter(status=Entry.Status.ACTIVE).select_related("user")
    ladders = [
        (entry, playing.filter(campaign=entry.campaign).exclude(pk=entry.pk))
        for entry in entered
        if entry.campaign.format_rules.has_challenges
    ]
    if len(games) == 1 and not ladders:
        return redirect(games[0][1])
    context = {"fleet": fleet, "games": games, "ladders": ladders, "ticks": ticks}
    return render(request, "campaigns/results/from_table.html", context)
