"""Others see a published faction as its latest edition has it, wherever they can name it."""

import pytest
from django.urls import reverse

from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet
from fleet.play.lab import forms, shots
from tests.fleet.collection.army_lists.lists import built, published
from tests.fleet.site.doors import DOORS

SECRET = "Unannounced"


@pytest.fixture
def edition(owner):
    """The edition of a public faction, whose draft has since got another name and lore."""
    edition = published(owner)
    Faction.objects.filter(pk=edition.faction_id).update(name=SECRET, lore=SECRET, traits=[])
    return edition


def test_no_route_that_takes_its_id_shows_the_draft(edition, fellow, visit, api):
    built(fellow, edition, "Merlin")
    ids = {"faction": edition.faction_id, "army": edition.faction_id, "edition": edition.pk}
    page, bot, shown = visit(fellow), api(fellow), 0
    for door in DOORS:
        try:
            args = door.args.format(**ids)
        except KeyError:
            continue
        if args == door.args or door.name.startswith("cards:"):
            continue
        client = bot if door.name.startswith("api:") else page
        for method in door.methods.keys() & {"get", "post"}:
            reply = getattr(client, method)(reverse(door.name, args=args.split()), follow=True)
            assert SECRET.encode() not in reply.getvalue(), door.name
            shown += b"Paper Lancers" in reply.getvalue()
    assert shown > 5
    assert not Fleet.objects.filter(faction__name=SECRET).exists()


def test_the_odds_use_the_edition_for_others_and_the_draft_for_its_author(
    edition, owner, fellow, visit, api, monkeypatch
):
    flags = []

    def watched(rules, attacker, *rest):
        flags.append(attacker.faction.name)
        return shots.shot_odds(rules, attacker, *rest)

    monkeypatch.setattr(forms, "shot_odds", watched)
    monkeypatch.setattr("fleet.api.lab.shot_odds", watched)
    design = Design.objects.stock().filter(game=edition.game).exclude(weapons=[])[0]
    ship = {"design": design.pk, "faction": edition.faction_id}
    for user, name in ((fellow, "Paper Lancers"), (owner, SECRET)):
        url = reverse("lab:odds", args=[edition.game])
        page = visit(user).get(url, {"attacker_faction": edition.faction_id})
        api(user).post("/api/v1/odds/", {"attacker": ship, "target": ship})
        assert flags == [name, name]
        assert (SECRET in page.text) == (user == owner)
        flags.clear()
