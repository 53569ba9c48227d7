import re

import pytest
from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from battles.ownership import Shared
from fleet.accounts.models import Invitation, User, issue_token
from fleet.campaigns.models import Campaign
from fleet.collection.fleets.models import Fleet
from fleet.play.simulated.fighting import fight_fleets
from tests.fleet.campaigns.formats.operation.story import write
from tests.fleet.collection.missions.samples import relay
from tests.fleet.hosting.test_backups import paint

SHARED = [model for model in apps.get_models() if issubclass(model, Shared)]


def page(model, view, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=args)


@pytest.fixture
def boss(visit, owner, fleet):
    """An administrator's client, on a site with one of everything."""
    fight_fleets(user=owner, a=fleet, b=fleet)
    paint(fleet.ships.first().design, "red")
    Campaign.objects.create(owner=owner, game="eagles", name="Autumn", format="ladder")
    relay(owner)
    write(owner)
    Invitation.objects.create()
    issue_token(user=owner, label="Bot")
    return visit(User.objects.create_superuser("boss"))


def test_every_admin_page_opens_and_keeps_to_the_content_policy(boss, owner):
    urls = [reverse("admin:index")]
    for model in filter(admin.site.is_registered, apps.get_models()):
        rows = model.objects.filter(owner=owner) if model in SHARED else model.objects.all()[:1]
        urls += [page(model, "changelist") + "?q=a", *(page(model, "change", r.pk) for r in rows)]
    for url in urls:
        reply = boss.get(url)
        assert reply.status_code == 200, url
        assert not re.search(
            r"<style| style=|<script(?![^>]*\s(src=|type=.application/json))", reply.text
        ), url


@pytest.mark.parametrize("model", SHARED)
def test_anything_shared_can_be_hidden_and_shown_again(boss, owner, stranger, model):
    mine = model.objects.filter(owner=owner)
    mine.update(visibility="public")
    thing = mine.first()

    def seen_by():
        return [u for u in (owner, stranger) if thing in model.objects.visible_to(u)]

    for action, viewers in (("hide", [owner]), ("unhide", [owner, stranger])):
        boss.post(page(model, "changelist"), {"action": action, "_selected_action": thing.pk})
        assert seen_by() == viewers


def test_the_form_changes_nothing_of_a_fleet_but_whether_it_is_hidden(boss, fleet):
    boss.post(page(Fleet, "change", fleet.pk), {"hidden": "on", "name": "Renamed"})
    saved = Fleet.objects.get(pk=fleet.pk)
    assert (saved.hidden, saved.name) == (True, fleet.name)


def test_an_administrator_can_delete_an_account_with_all_that_it_has(
    boss, owner, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        assert boss.post(page(User, "delete", owner.pk), {"post": "yes"}).status_code == 302
    assert not User.objects.filter(pk=owner.pk).exists()


def test_the_admin_signs_in_through_the_sites_own_page(visit, stranger):
    assert visit().get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"
    assert visit(stranger).get("/admin/", follow=True).status_code == 403
