"""A spreadsheet may list as many ships as a faction can have, which is more than a fleet."""

import pytest
from django.urls import reverse

from battles.engine.core.army_lists.lists import MAX_LISTED
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction


@pytest.mark.parametrize(("rows", "stored"), [(MAX_LISTED, MAX_LISTED), (MAX_LISTED + 1, 0)])
def test_a_sheet_holds_a_whole_faction(visit, owner, rows, stored):
    sheet = "design,speed,durability,combat\n" + "".join(f"Mark {n},3,4,2\n" for n in range(rows))
    reply = visit(owner).post(reverse("exchange:import_army"), {"text": sheet, "game": "eagles"})
    assert Design.objects.owned_by(owner).count() == stored
    if stored:
        assert Faction.objects.get(owner=owner).name == "Imported faction"
    else:
        assert f"too many ships; the limit is {MAX_LISTED}." in reply.text
