"""The picture with which a link unfurls in chat."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from battles.engine.core import fleet as engine
from battles.models import Battle
from battles.ownership import Shared
from fleet.campaigns.models import Campaign
from fleet.cards.press import Job, Json
from fleet.cards.stored import download, subject_of
from fleet.collection.designs.models import Design
from fleet.collection.factions.emblems import emblem_bytes
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet
from fleet.collection.shelves import Shelvable, shelvable_kinds

MOST_CARDS = 3
TROPHY = engine.Faction(emblem="crown")

Scene = tuple[Job, Json]


def _hand_of_cards(request: HttpRequest, thing: Fleet | Design) -> Scene:
    subject = replace(subject_of(request, thing), link="")
    job, places = subject.job(), range(len(subject.fleet.ships))
    return job, {"cards": [subject.card(job, place) for place in places[:MOST_CARDS]]}


def _rivals(request: HttpRequest, battle: Battle) -> Scene:
    report = battle.report
    flags = {
        side: engine.Faction(colours=tuple(fleet.get("faction", {}).get("colours", ())))
        for side, fleet in report.fleets.items()
    }
    job = Job(flags[report.outcome.winner or "a"], uploads=emblem_bytes)
    leaders = [next(ship for ship in report.ships if ship.side == side) for side in engine.SIDES]
    rivals = [job.art(ship.silhouette, faction=flags[ship.side]) for ship in leaders]
    return job, {"rivals": [art["drawing"] for art in rivals]}


def _emblem(request: HttpRequest, faction: Faction) -> Scene:
    return Job(faction.snapshot(), uploads=emblem_bytes), {}


def _trophy_or_map(request: HttpRequest, campaign: Campaign) -> Scene:
    job, poster = Job(TROPHY), campaign.format_rules.poster(campaign)
    return job, {"map": job.attach(poster)} if poster else {}


def _poster(request: HttpRequest, thing: Shelvable) -> Scene:
    job = Job(TROPHY)
    return job, {"map": job.attach(thing.thumbnail)} if thing.thumbnail else {}


KINDS: dict[str, tuple[type[Shared], Callable[[HttpRequest, Any], Scene]]] = {
    "faction": (Faction, _emblem),
    "design": (Design, _hand_of_cards),
    "fleet": (Fleet, _hand_of_cards),
    "battle": (Battle, _rivals),
    "campaign": (Campaign, _trophy_or_map),
    **{str(kind._meta.model_name): (kind, _poster) for kind in shelvable_kinds()},
}


@require_safe
def picture(request: HttpRequest, kind: str, pk: str) -> HttpResponse:
    if kind not in KINDS:
        raise Http404("There is no such kind of thing.")
    model, stage = KINDS[kind]
    things = Fleet.objects.whole() if model is Fleet else model.objects.all()
    thing = things.find_visible(request, pk)
    if isinstance(thing, Faction):
        thing = thing.as_published()
    job, scene = stage(request, thing)
    words = {"eyebrow": f"{thing.rules.name} {kind}", "title": str(thing), "summary": thing.summary}
    data = {"size": "poker", "cards": [], "rivals": [], "map": None, **words, **scene}
    return download(job.run("unfurl", data, "png", ppi=144), str(thing), "png", inline=True)
