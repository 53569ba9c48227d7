"""What happens to a form that is sent again."""

from datetime import timedelta

from django.conf import settings
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from battles.models import SentForm
from fleet.accounts.models import User
from fleet.collection.factions.models import Faction

NEW = reverse("factions:new", args=["eagles"])
FACTION = {"name": "Night Owls", "main": "#336699", "accent": "#ffffff", "once": "first"}


def test_a_repeat_leads_to_what_the_first_one_made(visit, owner):
    client = visit(owner)
    first, second = client.post(NEW, FACTION), client.post(NEW, FACTION)
    assert first.url == second.url == f"/factions/{Faction.objects.get(owner=owner).pk}/look/"


def test_other_input_or_a_new_page_makes_another(visit, owner):
    client = visit(owner)
    for changes in ({}, {"name": "Larks"}, {"once": "second"}):
        client.post(NEW, FACTION | changes)
    assert Faction.objects.filter(owner=owner).count() == 3


def test_a_refusal_spends_nothing(visit, owner):
    assert visit(owner).post(NEW, FACTION | {"name": ""}).status_code == 200
    assert not SentForm.objects.exists()


def test_a_sending_that_never_answered_is_named_and_can_then_be_tried_again(visit, owner):
    client = visit(owner)
    client.post(NEW, FACTION)
    SentForm.objects.update(led_to="", sent=timezone.now() - timedelta(minutes=2))
    refused = client.post(NEW, FACTION)
    assert refused.status_code == 409
    assert "See whether it was done" in refused.text
    assert client.post(NEW, FACTION).status_code == 302


def test_signing_up_twice_signs_in_the_browser_that_lost_the_first_reply(db):
    password = "four-blue-lamps"
    typed = {"username": "wren", "password1": password, "password2": password, "once": "first"}

    def send(browser_secret):
        client = Client()
        client.cookies[settings.CSRF_COOKIE_NAME] = browser_secret * 32
        client.post(reverse("account_signup"), typed)
        return client.session.get("_auth_user_id")

    assert send("a") == send("a") == str(User.objects.get(username="wren").pk)
    assert send("b") is None
