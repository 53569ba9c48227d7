import pytest
from django.urls import reverse

from fleet.campaigns.formats.operation.models import Operation
from fleet.collection.missions.models import Mission
from fleet.collection.shelves import store_file
from tests.fleet.campaigns.any_season.season import Form
from tests.fleet.campaigns.formats.operation.story import (
    PLAN,
    RELAY,
    write,
)


@pytest.fixture
def operation(owner):
    return write(owner)


@pytest.fixture
def open_form(owner, visit, operation):
    """Open one of the author's forms, and give a way to send it with some changes."""

    def open_form(route, *args):
        browser = visit(owner)
        form = Form(owner, browser.get(reverse(f"campaigns:{route}", args=[operation.pk, *args])))

        def send(**changes):
            reply = browser.post(form.action, form.data | changes, follow=True)
            operation.refresh_from_db()
            return reply.text

        return send

    return open_form


def test_a_new_operation_can_be_flown_at_once(owner, visit):
    new = reverse("campaigns:new_operation", args=["galactica"])
    visit(owner).post(new, {"name": "Mine", "difficulty": 100})
    assert Operation.objects.get(owner=owner).problems == []


def test_saving_a_chapter_unchanged_changes_nothing(operation, open_form):
    assert "is saved" in open_form("scene", "rescue")()
    assert operation.plan == PLAN


def test_a_chapter_takes_copies_of_the_authors_mission_and_fleet(
    owner, fleet, operation, open_form
):
    mission = store_file(user=owner, kind=Mission, file=RELAY | {"name": "Mine"})
    open_form("scene", "chase")(mission=mission.pk, fleet=fleet.pk, is_first="on")
    mission.delete()
    first = operation.plan.chapters[0]
    assert (first.key, first.mission["name"]) == ("chase", "Mine")
    assert first.enemy.fleet["name"] == fleet.name


def test_a_link_to_a_new_chapter_adds_it_and_the_draft_says_what_it_lacks(operation, open_form):
    page = open_form("scene", "chase")(**{"lost-next": "+chapter"})
    assert operation.plan.scenes["chase"].lost.next == "chapter-4"
    assert "Chapter 4: a victory leads nowhere." in page
    assert "Your fleet" not in page


def test_a_deleted_chapter_is_named_by_the_links_to_it(operation, open_form):
    page = open_form("scene", "rescue")(delete="")
    assert "The Ambush: a defeat leads to “rescue”, which is missing." in page
    assert "is saved" in open_form("scene", "ambush")(title="Kept")


def test_two_tabs_keep_each_others_work(operation, open_form):
    chase, again, ruin = (open_form("scene", key) for key in ("chase", "chase", "ruin"))
    prologue = open_form("edit_operation")
    chase(title="First"), ruin(title="Doom"), prologue(difficulty=80)
    page = again(title="Second")
    assert "changed elsewhere" in page
    assert 'value="Second"' in page
    plan = operation.plan
    assert (plan.scenes["chase"].title, plan.scenes["ruin"].title) == ("First", "Doom")
    assert (plan.difficulty, plan.text) == (80, PLAN.text)
