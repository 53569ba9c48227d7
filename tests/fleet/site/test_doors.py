"""Walks every route as its owner, a fellow player, the organiser, a stranger and a visitor.

It also walks them as people who were once allowed in, and who must now fare as strangers do.
"""

import json
import re

import pytest
from django.contrib import admin
from django.db import connection, transaction
from django.urls import get_resolver, reverse
from rest_framework.test import APIClient

from fleet.accounts.models import User
from fleet.campaigns.entries import guests, joining
from fleet.campaigns.entries.army_lists.approving import add_list
from fleet.campaigns.models import Campaign
from fleet.campaigns.organising import running
from fleet.clubs import running as clubs
from fleet.collection.army_lists.models import Edition
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import copy_fleet
from tests.fleet.site.doors import CLUB, DOORS
from tests.fleet.site.pages import CHECKED

METHODS = ("get", "post", "put", "patch", "delete", "options")


def route_names(patterns, namespace=""):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            inner = f"{pattern.namespace}:" if pattern.namespace else ""
            yield from route_names(pattern.url_patterns, namespace + inner)
        else:
            yield f"{namespace}{pattern.name}"


def test_every_route_has_an_entry():
    """The admin's and allauth's routes are walked by the two tests at the end of this file."""
    ours = {
        name
        for name in route_names(get_resolver().url_patterns)
        if not name.startswith(("admin:", "account_"))
    }
    assert ours == {door.name for door in DOORS}


def knock(client, method, url, body):
    """A request's status, with a sign-in redirect as 401, and whether it wrote or gave a page."""
    writes = []

    def watch(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith("INSERT") or (
            re.match("UPDATE|DELETE", sql) and context["cursor"].rowcount
        ):
            writes.append(sql)
        return result

    with transaction.atomic(), connection.execute_wrapper(watch):
        reply = getattr(client, method)(url, *([] if method == "get" else [body]))
        transaction.set_rollback(True)
    to_sign_in = reply.status_code == 302 and reply.url.startswith(reverse("account_login"))
    is_page = reply.status_code == 200 and b"<main" in getattr(reply, "content", b"")
    return 401 if to_sign_in else reply.status_code, bool(writes), is_page


def is_for_the_club(allowed):
    return "organiser" in allowed and "stranger" not in allowed


def fault(door, method, role, status, wrote):
    if method not in door.methods:
        shown = status < 300 and method != "options" and role not in door.methods.get("get", ())
        return (wrote or shown or status >= 500) and "this method has no entry"
    if role in door.methods[method]:
        return (status > 400) and "shut out"
    if role not in CLUB and status not in (401, 404):
        return "an outsider learnt that it exists"
    return (status not in (401, 403, 404) or wrote) and "let in"


def former_members(campaign, stock):
    """A player who was removed, an organiser who was removed, and a claimant who was undone.

    Then a member who left the campaign's club, and one who was removed from it.
    """
    organiser = campaign.owner
    removed, demoted, unclaimed = map(User.objects.create_user, ("removed", "demoted", "unclaimed"))
    fleet = copy_fleet(user=removed, fleet=stock)
    entry, _ = joining.enter(user=removed, campaign=campaign, fleet=fleet, invite=campaign.invite)
    joining.drop(user=organiser, entry=entry)
    running.add_organiser(user=organiser, campaign=campaign, username="demoted")
    running.remove_organiser(user=organiser, campaign=campaign, username="demoted")
    guest, _ = guests.enter_guests(user=organiser, campaign=campaign, names=["Dee"])[0]
    guests.claim(user=unclaimed, entry=guest, secret=guest.claim)
    guests.renew_link(user=organiser, entry=guest)
    club, left, barred = campaign.club, *map(User.objects.create_user, ("left", "barred"))
    for user in (left, barred):
        clubs.join(user=user, club=club, invite=club.invite)
        clubs.set_organiser(user=organiser, club=club, username=user.username, organises=True)
    clubs.leave(user=left, club=club)
    clubs.remove_member(user=organiser, club=club, username="barred")
    return removed, demoted, unclaimed, left, barred


def test_each_route_lets_in_exactly_those_on_its_entry(
    world, owner, fellow, organiser, stranger, visit, api
):
    stock, campaign = (
        Fleet.objects.stock().filter(game="eagles")[0],
        Campaign.objects.get(pk=world["campaign"]),
    )
    ids, former = world | {"stock": stock.pk}, former_members(campaign, stock)
    edition = Edition.objects.get(pk=world["edition"])
    add_list(user=organiser, campaign=campaign, edition=edition, required=True)
    formerly_allowed = {user.username for user in former}

    def filled(text):
        return re.sub(r"\{(\w+)\}", lambda match: ids[match[1]], text)

    users = (owner, fellow, organiser, stranger, *former)
    browsers = {"visitor": visit(), **{user.username: visit(user) for user in users}}
    bots = {"visitor": APIClient(), **{user.username: api(user) for user in users}}
    faults, pages = [], set()
    for door in DOORS:
        url = f"{reverse(door.name, args=filled(door.args).split())}?{filled(door.query)}"
        body = json.loads(filled(json.dumps(door.body)))
        for role, client in (bots if door.name.startswith("api:") else browsers).items():
            methods = METHODS if role in ("owner", "stranger") else door.methods
            if role in formerly_allowed:
                methods = [m for m, allowed in door.methods.items() if is_for_the_club(allowed)]
            for method in methods:
                status, wrote, is_page = knock(
                    client, method, url, {} if role == "visitor" else body
                )
                if is_page and method == "get":
                    pages.add(door.name)
                if problem := fault(door, method, role, status, wrote):
                    faults.append(f"{method} {door.name} as {role}: {status}, {problem}")
    assert "\n".join(faults) == ""
    assert not pages - CHECKED, f"Add these to pages.py: {sorted(pages - CHECKED)}"


def test_the_admin_lets_in_no_player(visit, owner):
    lists = [
        f"admin:{m._meta.app_label}_{m._meta.model_name}_changelist" for m in admin.site._registry
    ]
    for client in (visit(), visit(owner)):
        for name in ("admin:index", *lists):
            assert client.get(reverse(name)).url.startswith(reverse("admin:login"))


@pytest.mark.parametrize(
    "name", ["account_email", "account_change_password", "account_set_password"]
)
def test_a_visitor_cannot_change_an_account(visit, name):
    assert visit().post(reverse(name)).url.startswith(reverse("account_login"))
