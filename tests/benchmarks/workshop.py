"""Edits on the page of a faction with 60 ships, through Django's test client."""

import gzip
import time
from functools import partial
from itertools import count

from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import median_ms, scratch_site

TYPED_INTO = {
    "its look": ("look", "look", "name"),
    "its lore": ("lore", "lore", "lore"),
    "a design": ("ships", "design", "name"),
    "a ship's terms": ("ships", "terms", "terms-story"),
    "a weapon that its ships carry": ("armoury", "weapon", "weapon-name"),
    "a named pilot": ("pilots", "pilot", "name"),
}
_numbers = count()


def _type(tab, field):
    assert tab.edit(**{field: f"Name {next(_numbers)}"}) == "✓ Saved"
    return tab.reply


def _measure(label, request, size=len):
    figure(f"{label}, median", median_ms(request, 5, time.process_time), "ms", at_most=100)
    figure("  its reply", size(request().content) / 1000, "KB", at_most=50)


def _edits(client, user, army):
    from django.urls import reverse

    from fleet.collection.army_lists.drafts import read_draft
    from fleet.collection.army_lists.editions import import_army
    from fleet.collection.traits.models import OwnTrait
    from tests.fleet.collection.army_lists.lists import largest
    from tests.fleet.collection.workshop.tabs import HTMX, Tab, act

    faction = import_army(user=user, army=largest(army))
    pk, ship = faction.pk, read_draft(faction).design_ids[0]
    heading(f"{faction.rules.name}: a faction of 60 ships, in processor time")
    for label, (part, editor, field) in TYPED_INTO.items():
        _measure(label, partial(_type, Tab(client, pk, part, editor), field))
    term = faction.rules.vocabulary.terms[0].key
    typed = {"name": "Keen", "kind": "ship", "when": "always", term: "1", "bearer_ship": ship}
    act(client, "add_trait", pk, **typed)
    trait = OwnTrait.objects.get(game=army.game).pk
    _measure("a ship's trait", partial(_type, Tab(client, pk, "rules", item=trait), "name"))
    grid = reverse("workshop:figure", args=[pk, ship])
    _measure("the grid", partial(client.post, grid, {"figure": "most", "value": 9}, headers=HTMX))
    card = partial(client.get, reverse("workshop:card", args=[pk]))
    _measure("the card that follows an edit, compressed", card, lambda b: len(gzip.compress(b)))


def main():
    with scratch_site():
        from django.test import Client

        from battles.engine.registry import ARMIES
        from fleet.accounts.models import User

        user, client = User.objects.create_user("bench"), Client()
        client.force_login(user)
        for army in {army.game: army for army in reversed(ARMIES)}.values():
            _edits(client, user, army)


if __name__ == "__main__":
    main()
