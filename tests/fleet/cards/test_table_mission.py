from django.urls import reverse

from battles.engine.registry import GAMES
from fleet.collection.missions.services import create_mission
from tests.fleet.collection.missions.samples import RELAY, relay


def test_table_mode_counts_each_sides_own_objectives(visit, owner, stranger, fleet):
    content = GAMES[fleet.game].mission_kit.stock["gauntlet"]
    address, own = (
        reverse("cards:table", args=[fleet.pk]),
        create_mission(user=owner, content=content),
    )
    columns = visit(owner).get(address, {"mission": own.pk}).context["scoring"].columns
    assert [column.counts[0].worth for column in columns] == [o.points for o in content.objectives]
    private = create_mission(user=stranger, content=content)
    page = visit(owner).get(address, {"mission": private.pk})
    assert "That mission is gone" in page.text
    assert content.a.briefing not in page.text


def test_table_mode_counts_an_objective_no_more_often_than_it_can_be_scored(visit, owner, fleet):
    hold = RELAY["objectives"][0]
    leave = {"side": "a", "kind": "exit", "edge": "east", "points": 5}
    mission = relay(owner, objectives=[hold | {"round": 3}, hold | {"kind": "scan"}, leave])
    page = visit(owner).get(reverse("cards:table", args=[fleet.pk]), {"mission": mission.pk})
    assert [count.most for count in page.context["scoring"].columns[0].counts] == [6, 1, 99]
