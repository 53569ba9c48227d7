"""A club's channel, against a stand-in. Other addresses are only checked, and never called."""

import threading

import pytest
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from battles.engine.core.errors import BadInput
from fleet.campaigns.organising.running import set_finished
from fleet.clubs.chat import delivery, posting
from fleet.clubs.chat.calling import call
from fleet.clubs.chat.dialects import DISCORD, SLACK, dialect_of
from fleet.clubs.chat.models import Channel, Post
from tests.fleet.clubs.society import hurry, night_in, season_in, unread
from tests.fleet.clubs.stand_in import Service, as_discord, as_slack
from tests.tasks import run_tasks

TOKEN = "very-secret-token"
IN_BACKGROUND = delivery.in_background


@pytest.fixture
def service(settings):
    with Service() as service:
        settings.WEBHOOK_HOSTS = [service.origin]
        yield service
        service.shutdown()


@pytest.fixture
def channel(service, club, organiser, monkeypatch):
    """Its messages are sent in the test's own thread, which alone can see its transaction."""
    monkeypatch.setattr(delivery, "in_background", delivery.send)
    posting.set_webhook(user=organiser, club=club, webhook=f"{service.origin}/hook/{TOKEN}")
    return Channel.objects.filter(club=club)


def deliver(channel):
    """Let the channel's rest end, and say how many seconds its next one lasts."""
    channel.update(not_before=timezone.now())
    hurry("delivery.deliver")
    run_tasks()
    return round((channel.get().not_before - timezone.now()).total_seconds())


@pytest.mark.parametrize(
    "address",
    [
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example.org/api/webhooks/1/a",
        "https://discord.com@example.org/api/webhooks/1/a",
        "https://discord.com:8443/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/a/../../../users",
        "https://hooks.slack.com/services/T/B/x\n",
        "https://chat.example.org:444/hook",
        "https://chat.example.org@other.example.org/hook",
        "http://chat.example.org/hook",
        "https://[",
    ],
)
def test_an_address_on_any_other_host_is_refused(settings, address):
    settings.WEBHOOK_HOSTS = ["https://chat.example.org"]
    with pytest.raises(BadInput):
        dialect_of(address)


def test_each_services_own_address_is_known():
    assert dialect_of("https://discord.com/api/webhooks/12/a-B_c?thread_id=3") is DISCORD
    assert dialect_of("https://hooks.slack.com/services/T0/B0/x") is SLACK


@pytest.mark.parametrize(("dialect", "judge"), [(DISCORD, as_discord), (SLACK, as_slack)])
def test_any_text_fits_and_mentions_no_one(service, dialect, judge):
    service.judge, link = judge, "https://fleets.example.org/a/"
    nasty = "@everyone <!channel> <@1> **b** [x](https://example.org) & 🚀"
    for text in (nasty, nasty * 300, f"{nasty}\n" * 300):
        body, count = dialect.message([dialect.passage(text, link)] * 200)
        assert call(service.origin, body).status < 300
        assert body[dialect.text_key].count(link) == count < 200
        assert "@everyone" not in body[dialect.text_key]
    assert DISCORD.passage("*a* [b](http://c)\n# d", link).startswith(
        "\\*a\\* \\[b\\](http\\://c)\n\\# d"
    )


def test_a_channel_hears_of_pairings_results_nights_and_champions(
    service, channel, club, organiser, owner, fellow
):
    swiss = season_in(club, organiser, owner, fellow, format="swiss")
    with transaction.atomic():
        night_in(club, organiser, days=9)
        transaction.set_rollback(True)
    swiss.pair(1)
    result = swiss.play(*swiss.entries, swiss.entries[1])
    night_in(club, organiser)
    set_finished(user=organiser, campaign=swiss.campaign, finished=True)
    assert service.heard == []
    deliver(channel)
    [body] = service.heard
    pairing, game, night, champion = body["content"].split("\n\n")
    assert body["allowed_mentions"] == {"parse": []}
    assert pairing.startswith("Winter League, round 1:")
    assert game.endswith(f"fellow beat owner.\nhttp://localhost:8000{result.get_absolute_url()}")
    assert "The Hall" in night
    assert "Champion: fellow." in champion


def test_a_failure_waits_longer_each_time_and_a_429_as_long_as_asked(
    service, channel, club, organiser
):
    service.troubles = [(500, {}, "")] * 3 + [
        (429, {"Retry-After": "30"}, "rate_limited"),
        (429, {}, '{"retry_after": 64.2}'),
    ]
    posting.send_test(user=organiser, club=club)
    waits = [deliver(channel) for _ in range(6)]
    assert waits == pytest.approx([5, 10, 20, 30, 64, 1], abs=1)
    assert (len(service.heard), Post.objects.count()) == (1, 0)


def test_a_redirect_is_not_followed(service, channel, club, organiser):
    service.troubles = [(307, {"Location": f"{service.origin}/elsewhere"}, "")]
    posting.send_test(user=organiser, club=club)
    deliver(channel)
    deliver(channel)
    assert service.paths == [f"/hook/{TOKEN}"]


def test_a_deleted_webhook_is_switched_off_and_its_address_never_shown(
    service, channel, club, organiser, owner, visit, api, caplog
):
    page, url = reverse("clubs:channel", args=[club.pk]), f"/api/v1/clubs/{club.pk}/"
    shown = [visit(organiser).get(page).text, api(organiser).get(url).text]
    service.troubles = [(404, {}, f"Unknown Webhook /hook/{TOKEN}")]
    visit(organiser).post(reverse("clubs:test_channel", args=[club.pk]))
    deliver(channel)
    assert "Unknown Webhook" in (answer := visit(organiser).get(page).text)
    assert (channel.get().address, unread(organiser), unread(owner)) == ("", ["channel"], [])
    refused = api(organiser).patch(url, {"webhook": f"https://example.org/{TOKEN}"})
    assert refused.status_code == 400
    assert TOKEN not in "".join([*shown, answer, refused.text, caplog.text])


@pytest.mark.django_db(transaction=True)
def test_a_slow_service_holds_up_no_task(service, channel, club, organiser, monkeypatch):
    monkeypatch.setattr(delivery, "in_background", IN_BACKGROUND)
    service.awake.clear()
    posting.send_test(user=organiser, club=club)
    run_tasks()
    [sender] = [thread for thread in threading.enumerate() if thread.name == "chat"]
    assert channel.get().answered is None
    service.awake.set()
    sender.join()
    assert (channel.get().answer, Post.objects.count()) == ("204 No Content", 0)
