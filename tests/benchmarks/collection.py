"""The slowest pages of a collection, through Django's test client."""

import time
from functools import partial
from itertools import count

from msgspec.structs import replace

from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import median_ms, scratch_site

BEARERS = 2000

_cost = partial(median_ms, repeats=5, clock=time.process_time)


def _army_pages(user, client):
    from django.urls import reverse

    from tests.fleet.collection.army_lists.lists import LANCERS, at_every_limit, published

    heading("A faction at every limit, in processor time")
    edition = published(user, at_every_limit(LANCERS))
    for page, url in {
        "an edition": edition.get_absolute_url(),
        "its author's book": edition.faction.get_absolute_url(),
        "its draft": reverse("workshop:part", args=[edition.faction_id, "ships"]),
    }.items():
        figure(f"{page}, median", _cost(partial(client.get, url)), "ms", at_most=300)
    url = reverse("workshop:arrange", args=[edition.faction_id])
    move = {"action": "later", "item": edition.design_ids[0]}
    edit = partial(client.post, url, move, headers={"HX-Request": "true"})
    figure("an edit of its draft, median", _cost(edit), "ms", at_most=300)


def _trait(user, client):
    from fleet.collection.designs.models import Design
    from fleet.collection.trait_editor.services import keep_trait
    from tests.engine.own_traits.samples import MIRROR_HULL
    from tests.fleet.collection.army_lists.lists import LANCERS

    heading(f"An own trait that {BEARERS:,} designs bear")
    columns = Design.columns(replace(LANCERS.ships[0].design, traits=(MIRROR_HULL,)))
    Design.objects.bulk_create(Design(owner=user, game="eagles", **columns) for _ in range(BEARERS))
    url = keep_trait(user=user, game="eagles", content=MIRROR_HULL).get_absolute_url()
    forms = ({"name": f"Hull {n}", "when": "always", **dict(MIRROR_HULL.effects)} for n in count())
    assert client.post(url, next(forms)).status_code == 302
    figure("saving it, median", _cost(lambda: client.post(url, next(forms))), "ms", at_most=200)


def main():
    with scratch_site():
        from django.test import Client

        from fleet.accounts.models import User

        user, client = User.objects.create_user("bench"), Client()
        client.force_login(user)
        _army_pages(user, client)
        _trait(user, client)


if __name__ == "__main__":
    main()
