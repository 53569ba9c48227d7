import re

import pytest
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.core.dice import Dice
from battles.engine.core.missions import mission as m
from battles.engine.core.missions.sampling import random_mission
from battles.engine.registry import GAMES
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import copy_design
from fleet.collection.missions.forms import LISTS
from fleet.collection.missions.models import Mission
from fleet.collection.missions.services import create_mission
from fleet.play.lab.models import Study
from tests.fleet.collection.missions.samples import relay, with_ships
from tests.forms import as_shown

NEW = reverse("missions:new", args=["eagles"])
PREVIEW = reverse("missions:preview", args=["eagles"])


def editing(mission):
    return reverse("missions:edit", args=[mission.pk])


def opened(client, url):
    """What a browser sends from the editor when nothing is changed."""
    form = client.get(url).context["form"]
    order = {name: [row.prefix for row in rows] for name, rows in form.rows.items()}
    return as_shown(form, *form.parts.values()) | order


def added(data, name, prefix, /, **values):
    fields = {f"{prefix}-{key}": value for key, value in values.items()}
    return data | fields | {name: [*data[name], prefix]}


def with_convoy(data, **values):
    usual = {"key": "convoy", "side": "a", "count": 2, "round": 1, "heading": 0}
    place = {"x": 12, "y": 5, "radius": 2, "skill": GAMES["eagles"].default_rank}
    return added(data, "ships", "new", **usual | place | values)


def as_played(mission):
    """The usual table and deployment zones are the same whether they are stated or not."""
    kit = GAMES[mission.game].mission_kit
    forces = {
        side: replace(mission.force(side), start=kit.start_of(mission, side)) for side in "ab"
    }
    return replace(mission, table=kit.table_of(mission).key, **forces)


def test_saving_an_untouched_mission_changes_nothing(visit, owner, rules):
    client, stock = visit(owner), list(rules.mission_kit.stock.values())
    for content in (with_ships(rules), random_mission(rules, Dice(1)), *stock[:2]):
        mission = create_mission(user=owner, content=content)
        assert client.post(editing(mission), opened(client, editing(mission))).status_code == 302
        assert as_played(Mission.objects.find(mission.pk).snapshot()) == as_played(content)


def test_a_mission_is_written_from_nothing(visit, owner):
    data = opened(client := visit(owner), NEW) | {"name": "Picket", "b-briefing": "Hold.\r\nOn."}
    data = added(data, "zones", "z", key="zone_1", name="Gate", x=18, y=9.5, radius=3)
    data = added(
        data, "objectives", "o", kind="scan", side="a", points=5, zone="zone_1", edge="east"
    )
    assert client.post(NEW, data).url == (mine := Mission.objects.get(owner=owner)).share_url
    assert mine.problems == []
    assert mine.content["zones"] == [
        {"key": "zone_1", "name": "Gate", "x": 18, "y": 9.5, "radius": 3}
    ]
    assert mine.content["objectives"] == [
        {"side": "a", "kind": "scan", "points": 5, "zone": "zone_1"}
    ]
    assert mine.content["b"] == {"briefing": "Hold.\nOn."}


@pytest.mark.parametrize(
    ("changes", "problem", "row"),
    [
        ({"zones-0-x": 40}, "Zone 1: (40, 26) is off the table", "zones-0"),
        ({"zones": []}, "Objective 1: there is no zone “relay”.", "objectives-0"),
        ({"terrain-0-x": 4, "terrain-0-y": 18}, "no room to deploy", "start-a"),
    ],
)
def test_a_problem_is_named_and_the_work_is_kept_as_a_draft(visit, owner, changes, problem, row):
    client, mission = visit(owner), relay(owner)
    data = opened(client, editing(mission)) | changes
    (fault,) = client.post(PREVIEW, data).context["faults"]
    assert (problem in fault.sentence, fault.row) == (True, row)
    reply = client.post(editing(mission), data | {"play": ""}, follow=True)
    assert "It is saved as a draft." in reply.text
    assert Mission.objects.find(mission.pk).problems == [fault.sentence]
    assert "Play a battle" not in client.get(mission.get_absolute_url()).text


def test_a_draft_keeps_terrain_that_its_game_does_not_have(visit, owner):
    mission = relay(owner, terrain=[{"kind": "treacle", "x": 1, "y": 1, "radius": 1}])
    page = visit(owner).get(editing(mission)).text
    assert '<option value="treacle" selected>' in page
    assert "“treacle” is not terrain" in page


def test_a_value_that_cannot_be_stored_is_shown_with_all_that_was_typed(visit, owner):
    client, mission = visit(owner), relay(owner)
    data = opened(client, editing(mission)) | {"zones-0-radius": "", "a-briefing": "Dig in."}
    assert "Zone 1, radius: This field is required." in client.post(PREVIEW, data).text
    page = client.post(editing(mission), data).text
    assert "Nothing is saved yet." in page
    assert "Dig in." in page
    assert Mission.objects.find(mission.pk).revision == 0


def test_the_victory_text_follows_the_objectives(visit, owner):
    data = opened(client := visit(owner), editing(relay(owner)))
    changes = {"objectives-0-side": "b", "objectives-0-points": 7, "b-name": "<i>Raiders</i>"}
    assert "&lt;i&gt;Raiders&lt;/i&gt;: 7 VP" in client.post(PREVIEW, data | changes).text


def test_a_second_tab_is_refused_once(visit, owner):
    client, mission = visit(owner), relay(owner)
    data = opened(client, editing(mission))
    client.post(editing(mission), data | {"rounds": 5})
    refused = client.post(editing(mission), data | {"rounds": 6})
    assert "was changed elsewhere" in refused.text
    again = {"rounds": 6, "revision": refused.context["form"]["revision"].value()}
    client.post(editing(mission), data | again)
    assert Mission.objects.find(mission.pk).snapshot().rounds == 6


def test_a_mission_keeps_its_own_copy_of_a_design(visit, owner, fellow):
    client, mission = visit(owner), relay(owner)
    stock = Design.objects.stock().filter(game="eagles").last()
    mine, theirs = (copy_design(user=user, design=stock) for user in (owner, fellow))
    data = opened(client, editing(mission))
    assert client.post(editing(mission), with_convoy(data, design=theirs.pk)).status_code == 200
    client.post(editing(mission), with_convoy(data, design=mine.pk, name="Ore Train"))
    mine.delete()
    rank = GAMES["eagles"].ranks[-1].key
    client.post(editing(mission), opened(client, editing(mission)) | {"ships-0-skill": rank})
    client.post(editing(mission), opened(client, editing(mission)) | {"ships-0-name": "Ice Run"})
    (group,) = Mission.objects.find(mission.pk).snapshot().ships
    assert group.ship.pilot.name == "Ice Run"
    assert (group.ship.design, group.ship.pilot.skill) == (stock.snapshot(), rank)


def test_a_mission_at_every_limit_can_be_saved_and_one_more_row_is_refused(visit, owner, settings):
    content = with_ships(GAMES["eagles"])
    pieces = {"terrain": (m.Terrain(kind="cloud", x=1, y=1, radius=1),)}
    full = {
        name: (pieces.get(name) or getattr(content, name))[:1] * rows.most
        for name, rows in LISTS.items()
    }
    mission = create_mission(user=owner, content=replace(content, **full))
    data = opened(client := visit(owner), editing(mission))
    assert client.post(editing(mission), data).status_code == 302
    # A browser sends the blank fields too.
    page = client.get(editing(mission)).text
    editor = page[page.index('id="editor"') : page.index("<template")]
    fields = re.findall(r"<(?:input|select|textarea|button)\b[^>]*\bname=", editor)
    assert len(data) < len(fields) <= settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
    refused = client.post(PREVIEW, added(data, "zones", "extra"))
    assert (refused.status_code, "the limit is 20" in refused.text) == (400, True)


@pytest.mark.parametrize("button", ["test", "play"])
def test_a_second_tap_on_a_button_that_saves_and_goes_on_leads_to_the_same_place(
    visit, owner, button
):
    client, mission = visit(owner), relay(owner)
    data = opened(client, editing(mission)) | {"rounds": 5, button: "", "once": "token"}
    client.post(editing(mission), data)
    second, third = (client.post(editing(mission), data, follow=True) for _ in range(2))
    address = mission.battle_url if button == "play" else Study.objects.get().get_absolute_url()
    assert second.redirect_chain[-1] == third.redirect_chain[-1] == (address, 302)
    assert Mission.objects.find(mission.pk).revision == 1
