"""A fixture has one state, so table mode, reports, the engine and organisers agree about it."""

import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.db import IntegrityError
from django.urls import reverse
from django.utils import timezone

from battles.engine.core.errors import BadInput
from fleet import campaigns
from fleet.campaigns.careers.requisition import spending
from fleet.campaigns.entries import joining
from fleet.campaigns.fixtures import fighting, life, ticks
from fleet.campaigns.fixtures.line_ups import muster, pin_missing
from fleet.campaigns.formats import KEYS
from fleet.campaigns.models import Fixture, LineUps, Purchase, Result
from fleet.campaigns.results import disputes
from fleet.play.matches.fixtures import fly_fixture
from tests.fleet.campaigns.club import Club
from tests.fleet.campaigns.formats.sector.front import Front
from tests.fleet.campaigns.requisition.buying import buy, earn
from tests.fleet.campaigns.test_one_record import keys, typed
from tests.fleet.campaigns.test_pages import url
from tests.tasks import run_tasks


def state(fixture):
    return Fixture.objects.get(pk=fixture.pk).state


@pytest.fixture
def tick(visit):
    """`tick(fixture, "b", "lost")`: that side's player marks their first ship."""

    def send(fixture, side, what, value=1):
        entry, marks = fixture.sides[side], ticks.marks_of(fixture)
        name = f"{ticks.tag_of(entry.pk, muster(fixture)[side][0])}.{what}"
        seen = marks[name].version if name in marks else 0
        change = {"value": value, "label": what, "seen": seen, "order": ticks.version_of(marks) + 1}
        body = {"phone": entry.pk, "changes": {name: change}}
        reply = visit(entry.user or fixture.a.user).post(
            url("ticks", fixture), body, "application/json"
        )
        assert reply.json()["clashes"] == []

    return send


def send(client, form, **changes):
    return client.post(form.context["action"], typed(form) | changes)


def test_the_first_tick_puts_a_game_under_way_and_taking_it_back_undoes_that(club, tick):
    fixture = club.challenge(*club.entries)
    tick(fixture, "a", "kills")
    assert state(fixture) == "table"
    tick(fixture, "a", "kills", 0)
    assert state(fixture) == "open"


def test_a_form_that_is_older_than_the_ticks_is_refused_once_and_then_has_them(club, visit, tick):
    a, b = club.entries
    fixture, client = club.challenge(a, b), visit(a.user)
    form = client.get(fixture.report_url)
    tick(fixture, "b", "lost"), tick(fixture, "a", "kills")
    refused = send(client, form, winner=a.pk, notes="Close run")
    assert "Table mode has been ticked meanwhile" in refused.text
    assert not Result.objects.exists()
    assert send(client, refused).status_code == 302
    result = Result.objects.get()
    assert (result.flown["b"][0].fate, result.flown["a"][0].kills) == ("destroyed", 1)
    assert (result.notes, result.winner) == ("Close run", a)


def test_a_confirmation_that_is_older_than_the_ticks_is_refused_once(club, visit, tick):
    a, b = club.entries
    result, client = club.report(a, b, a), visit(b.user)
    seen = client.get(url("result", result)).context["sheet"]
    tick(result.fixture, "a", "lost")
    page = client.post(url("confirm", result), {"sheet": seen}, follow=True)
    assert (state(result.fixture), page.context["unreported"]) == ("reported", ["lost"])
    client.post(url("confirm", result), {"sheet": page.context["sheet"]})
    assert state(result.fixture) == "settled"


def test_a_result_from_the_grid_or_a_bot_has_the_ticks_in_it(club, tick):
    a, b = club.entries
    tick(club.challenge(a, b), "b", "lost")
    assert club.play(a, b, a).flown["b"][0].fate == "destroyed"


def test_what_the_form_changes_shows_in_table_mode(club, visit, tick):
    a, b = club.entries
    fixture, client = club.challenge(a, b), visit(a.user)
    tick(fixture, "b", "lost")
    survived = {f"b-{keys(club, b)[0][1]}-fate": "survived"}
    send(client, client.get(fixture.report_url), winner=a.pk, **survived)
    assert Result.objects.get().flown["b"][0].fate == "survived"
    assert not ticks.is_ticked(fixture)


@pytest.mark.parametrize("second_sender", [0, 1], ids=["after Back", "the other player"])
def test_two_reports_of_another_game_make_one_result(club, visit, second_sender):
    a, b = club.entries
    club.play(a, b, a)
    clients = [visit(a.user), visit(b.user)]
    links = [
        c.get(url("report", club.campaign, a=a.pk, b=b.pk)).context["another"] for c in clients
    ]
    forms = [client.get(link) for client, link in zip(clients, links, strict=True)]
    send(clients[0], forms[0], winner=a.pk)
    send(clients[second_sender], forms[second_sender], winner=a.pk, key="a new key")
    assert Result.objects.count() == Fixture.objects.count() == 2


def test_the_database_holds_a_pair_to_one_unreported_game(club):
    a, b = club.entries
    club.challenge(a, b)
    with pytest.raises(IntegrityError):
        life.begin(club.campaign, a=b, b=a, meeting=2)


def test_a_withdrawn_report_gives_way_to_a_later_challenge(club):
    a, b = club.entries
    first = club.challenge(a, b)
    result, second = club.report(a, b, a), club.challenge(b, a)
    disputes.withdraw(user=a.user, result=result)
    assert (state(first), state(second)) == ("cancelled", "open")


def test_the_api_never_guesses_whether_a_report_repeats_a_game_that_counts(club, api):
    a, b = club.entries
    counted, path = club.play(a, b, a), f"/api/v1/campaigns/{club.campaign.pk}/results/"
    told = {"a": a.pk, "b": b.pk, "winner": a.pk, "key": "second"}
    doubt = api(a.user).post(path, told)
    assert (doubt.status_code, counted.pk in doubt.json()["detail"]) == (409, True)
    assert api(a.user).post(path, told | {"another": True}).status_code == 201
    assert api(a.user).post(path, told).status_code == 200
    assert Result.objects.count() == 2


def test_a_campaign_has_the_same_room_to_grow_from_the_api_as_from_the_page(organiser, api, visit):
    wanted = {"name": "Spring", "game": "eagles", "format": "ladder"}
    assert api(organiser).post("/api/v1/campaigns/", wanted).json()["growth"] == 50
    assert visit(organiser).get("/campaigns/new/eagles/").context["form"]["growth"].value() == 50


def test_a_note_leaves_a_dispute_standing_and_the_reporter_is_told_of_it(club, visit, api):
    a, b = club.entries
    result, client = club.report(a, b, a), visit(b.user)
    disputes.dispute(user=b.user, result=result, reason="It was a draw")
    send(client, client.get(result.fixture.report_url), notes="We ran out of time")
    result.refresh_from_db()
    assert (result.status, result.notes) == ("disputed", "We ran out of time")
    assert club.line(a).wins == 0
    assert "Answer the dispute" in visit(a.user).get("/").text
    shown = api(a.user).get(f"/api/v1/fixtures/{result.fixture_id}/").json()
    assert (shown["status"], shown["state"]) == ("reported", "disputed")


ACTS = {
    "engine": lambda club, game: (url("resolve_all", club.campaign), {"number": 1}),
    "undo": lambda club, game: (url("undo_round", club.campaign, 1), {"game": game.pk}),
    "removal": lambda club, game: (url("drop", game.a), {}),
    "call off": lambda club, game: (url("call_off", game), {}),
    "forfeit": lambda club, game: (url("outcome", game), {"outcome": "a-absent"}),
    "end": lambda club, game: (url("finish", club.campaign), {}),
}


@pytest.mark.parametrize("act", ACTS.values(), ids=ACTS)
def test_whatever_would_disturb_a_game_under_way_names_it_first(organiser, visit, tick, act):
    club = Club(organiser, "swiss", players=4)
    game, other = club.pair(1)
    tick(game, "a", "kills")
    client, before = visit(organiser), club.trail()
    asked = client.post(*(request := act(club, game)))
    assert (asked.status_code, asked.context["games"]) == (409, [game])
    assert (state(game), state(other), club.trail()) == ("table", "open", before)
    client.post(request[0], {**asked.context["sent"], "despite": asked.context["despite"]})
    assert not Fixture.objects.filter(state="table").exists()


def test_a_commitment_that_would_fight_over_ticks_asks_first_and_keeps_its_ships(club, visit, tick):
    a, b = club.entries
    game, client = club.challenge(a, b), visit(b.user)
    fighting.commit(user=a.user, fixture=game)
    tick(game, "b", "lost")
    ships = [key for _, key in keys(club, b)[:2]]
    orders = client.get(url("fixture", game)).context["form"].initial | {"ships": ships}
    asked = client.post(url("commit", game), orders)
    assert (asked.status_code, state(game)) == (409, "table")
    client.post(url("commit", game), {**asked.context["sent"], "despite": game.pk})
    assert [sortie.ship for sortie in Result.objects.get().flown["b"] if sortie.flew] == ships


def test_an_organisers_report_of_a_game_being_flown_is_refused_once(club, organiser, visit):
    a, b = club.entries
    game, client = club.challenge(a, b), visit(organiser)
    for entry in (a, b):
        fly_fixture(user=entry.user, fixture=game)
    refused = send(client, client.get(game.report_url), winner=a.pk)
    assert "is under way in the browser" in refused.text
    assert state(game) == "browser"
    send(client, refused)
    assert (state(game), Result.objects.get().winner) == ("settled", a)


def test_the_engine_can_play_a_round_around_a_game_under_way(organiser, visit, tick):
    club = Club(organiser, "swiss", players=4, auto_resolve=True)
    game, other = club.pair(1)
    tick(game, "a", "kills")
    visit(organiser).post(url("resolve_all", club.campaign), {"number": 1, "spare_tables": "on"})
    club.let_deadlines_pass()
    run_tasks()
    assert (state(game), state(other)) == ("table", "settled")


def test_the_maps_undo_names_a_game_under_way(organiser, visit, tick):
    front = Front(organiser)
    tick(game := front.attack(front.entries[0]), "b", "lost")
    undo = url("undo_start", front.campaign, front.refreshed().round_places[-1])
    assert visit(organiser).post(undo).context["games"] == [game]


def test_an_attack_keeps_its_garrison_whatever_the_attacker_learns(organiser):
    front = Front(organiser)
    ann = front.entries[0]
    ship, pilot = front.first_ship(ann)
    for _ in range(3):
        front.settle(front.attack(ann), "b", ships={ship: ("survived", 1)})
        front.next_round()
    attack, squadron = front.attack(ann), front.squadron(ann)
    before, talent = muster(attack), squadron.talents_on_offer(pilot)[0].key
    joining.pick_talent(user=ann.user, entry=ann, pilot=pilot, talent=talent)
    assert front.squadron(ann).strength > squadron.strength
    assert muster(attack) == before


def test_an_attack_that_has_not_begun_follows_losses_elsewhere(organiser):
    front = Front(organiser)
    ann = front.entries[0]
    earlier = front.attack(ann)
    front.next_round()
    attack = front.attack(ann)
    before = muster(attack)
    front.settle(earlier, "b", ships=dict.fromkeys(keys(front, ann), ("destroyed", 0)))
    own = [sortie for sortie in muster(attack)["a"] if not sortie.hired]
    assert own == [flyer.sortie() for flyer in front.squadron(ann).ready] != before["a"]
    assert muster(attack)["b"] == before["b"]


def test_a_ship_that_has_flown_cannot_be_taken_back_whatever_the_clock_says(club):
    (a, b), _ = club.entries, earn(club)
    buy(a, "Buy")
    purchase, result = Purchase.objects.get(), club.play(a, b, a)
    Result.objects.filter(pk=result.pk).update(created=purchase.created - timedelta(hours=1))
    with pytest.raises(BadInput, match="before your next battle"):
        spending.take_back(user=a.user, entry=a, purchase=purchase.pk)


def test_only_the_life_module_sets_a_state_and_only_formats_name_a_format():
    root = Path(campaigns.__file__).parent
    sets_state = re.compile(r"\.state = |update\(.*\bstate=|Fixture\.objects\.(bulk_)?create")
    names_format = re.compile(rf"""format\w* [=!]= ["']({"|".join(KEYS)})""")
    sources = {
        p: p.read_text("utf-8") for p in root.parent.rglob("*.py") if "migrations" not in p.parts
    }
    assert [p.name for p, text in sources.items() if sets_state.search(text)] == ["life.py"]
    asking = [p for p, text in sources.items() if names_format.search(text)]
    assert [p for p in asking if not p.is_relative_to(root / "formats")] == []


def test_a_result_from_the_grid_takes_no_more_kills_than_there_were_enemies(club, tick):
    a, b = club.entries
    tick(club.challenge(a, b), "a", "kills", 7)
    result = club.play(a, b, a)
    assert result.flown["a"][0].kills == len(result.flown["b"]) < 7


def test_games_that_were_under_way_at_an_upgrade_are_pinned(organiser):
    front = Front(organiser)
    attack = front.attack(front.entries[0])
    pinned = LineUps.objects.values().get()
    LineUps.objects.all().delete()
    pin_missing()
    assert LineUps.objects.values().get(fixture=attack) == pinned


def test_beginning_a_match_names_a_game_at_the_table_first(club, visit, tick):
    a, b = club.entries
    fly = reverse("matches:fixture", args=[(fixture := club.challenge(a, b)).pk])
    offer = visit(a.user).post(fly).url
    tick(fixture, "a", "kills")
    for path in (fly, f"{offer}accept/"):
        assert visit(b.user).post(path).context["games"] == [fixture]
    assert state(fixture) == "table"


def test_time_when_the_site_was_down_does_not_count_towards_a_deadline(organiser):
    club = Club(organiser, "swiss", auto_resolve=True)
    (fixture,) = club.pair(1)
    club.let_deadlines_pass()
    Fixture.objects.update(deadline=timezone.now() - timedelta(hours=3))
    run_tasks()
    fixture.refresh_from_db()
    assert fixture.state == "open"
    assert round((fixture.deadline - timezone.now()) / timedelta(hours=1)) == 3
    club.let_deadlines_pass()
    run_tasks()
    assert state(fixture) == "settled"


def test_only_a_cut_that_can_be_made_is_offered(organiser, visit):
    club = Club(organiser, "swiss", players=0, top_cut=8)
    club.guests(*"ABCDE")
    for number in (1, 2, 3):
        for game in (game for game in club.pair(number) if game.b):
            club.play(game.a, game.b, game.a)
    page = visit(organiser).get(url("latest_round", club.campaign)).text
    assert "Cut to the top 4" in page
    assert "top 8" not in page
    assert "Undo this round" not in page
