"""A fleet that plays above its price pays for it, wherever a campaign counts points."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult
from msgspec.structs import replace

from battles.engine.analysis.yard import price_of
from battles.engine.core.errors import BadInput
from fleet.campaigns.careers.requisition import spending
from fleet.campaigns.entries import joining, surcharges
from fleet.campaigns.fixtures import engine_queue, life
from fleet.campaigns.fixtures.line_ups import line_ups_of
from fleet.campaigns.models import Entry, Fixture
from fleet.campaigns.organising import running
from fleet.campaigns.season.reserves import left_out
from fleet.clubs.notices.models import Kind, Notice
from fleet.clubs.seasons.opening import next_season
from fleet.collection.fleets.services import import_fleet
from fleet.hosting import queue
from fleet.play.lab import measurements
from fleet.play.lab.models import Measured
from fleet.play.lab.services import start_check
from tests.fleet.campaigns.club import EAGLES, Club
from tests.fleet.campaigns.formats.operation.story import Story
from tests.fleet.campaigns.formats.sector.front import Front
from tests.fleet.campaigns.measured import measure
from tests.fleet.campaigns.requisition.buying import buy, earn, offers
from tests.fleet.campaigns.test_pages import url
from tests.fleet.cards.proofs import pages, squeezed, words
from tests.measuring import measure_roughly
from tests.tasks import run_tasks

FAIR, BARGAIN = EAGLES.stock.fleets[:2]
LIMIT = EAGLES.usual_points


def bargain_club(organiser, format="ladder", **settings):
    """The first entry is not yet measured. The second has measured fair."""
    club = Club(organiser, format, 1, **({"points_limit": LIMIT} | settings))
    measure()
    club.join(content=BARGAIN)
    club.entries.reverse()
    return club


@pytest.fixture
def club(organiser):
    """Its first entry has measured at half as much again as its price."""
    club = bargain_club(organiser)
    measure(1.5)
    return club


def surcharge(entry):
    return Entry.objects.get(pk=entry.pk).surcharge


def unread():
    return list(Notice.objects.filter(kind=Kind.SURCHARGE, read=False))


def forces(fixture):
    return line_ups_of(Fixture.objects.get(pk=fixture.pk))


def rule(club, entry, percent):
    surcharges.rule(user=club.organiser, entry=entry, percent=percent, reason="Seen at the table")


def refit(entry, content):
    joining.refit(
        user=entry.user, entry=entry, fleet=import_fleet(user=entry.user, content=content)
    )


def change(club, **settings):
    running.update_campaign(user=club.organiser, campaign=club.campaign, **settings)


def test_with_no_worker_a_fleet_enters_and_plays_unmeasured(organiser, visit, api):
    club = Club(organiser, "swiss", points_limit=LIMIT)
    entry = club.entries[0]
    assert api(entry.user).get(f"/api/v1/entries/{entry.pk}/").json()["surcharge"] is None
    page = visit(entry.user).get(entry.get_absolute_url()).text
    assert "not yet measured" in page
    assert "worker is not running" in page
    (fixture,) = club.pair(1)
    assert "not yet measured" in visit(entry.user).get(fixture.get_absolute_url()).text
    assert club.fight(fixture).status == "confirmed"


def test_a_bargain_pays_and_its_owner_sees_why_and_what_to_drop(club, visit, api):
    cheap, fair = club.entries
    listed = api(fair.user).get(f"/api/v1/campaigns/{club.campaign.pk}/entries/").json()["results"]
    assert {row["id"]: row["surcharge"] for row in listed} == {cheap.pk: 50, fair.pk: 0}
    (notice,) = unread()
    assert (notice.user, notice.url) == (cheap.user, f"{cheap.get_absolute_url()}#surcharge")
    assert f"{cheap} pays a surcharge of 50%." in club.trail()
    page = " ".join(visit(cheap.user).get(notice.url).text.split())
    for phrase in ("Surcharge: +50%", "between computer commanders", "Leave out at least"):
        assert phrase in page
    assert "Leave out at least" not in visit(fair.user).get(notice.url).text


def test_a_surcharge_waits_on_its_owners_front_pages_until_the_first_battle(club, visit):
    cheap, fair = club.entries

    def reminders(entry):
        fronts = (visit(entry.user).get(page) for page in ("/", club.campaign.get_absolute_url()))
        return [page.text.count("See why your fleet pays a surcharge of 50%") for page in fronts]

    assert (reminders(cheap), reminders(fair)) == ([1, 1], [0, 0])
    refit(cheap, replace(BARGAIN, ships=BARGAIN.ships[1:]))
    assert (surcharge(cheap), reminders(cheap)) == (None, [1, 1])
    club.fight(club.challenge(cheap, fair))
    assert reminders(cheap) == [0, 0]


def test_ships_stay_at_home_until_the_rest_fit_and_none_is_removed(club):
    cheap, fair = club.entries
    squadron, fixture = club.squadron(cheap), club.challenge(cheap, fair)
    assert squadron.full_strength == pytest.approx(1.5 * squadron.pinned.points, abs=4)
    assert len(squadron.ships) == len(BARGAIN.ships)
    force = forces(fixture)["a"]
    assert (force.surcharge, force.reserves) == (50, len(squadron.reserves))
    assert sum(flyer.points for flyer in force.flyers) <= LIMIT
    flown = {sortie.ship for sortie in club.fight(fixture).flown["a"]}
    assert squadron.reserves
    assert not flown & squadron.reserves


def test_a_printed_roster_gives_the_points_that_the_campaign_counts(club, visit):
    cheap, _ = club.entries
    printed = visit(cheap.user).get(reverse("cards:squadron_pdf", args=[cheap.pk]))
    text = "".join(map(words, pages(printed.getvalue())))
    charged = club.squadron(cheap).strength
    assert squeezed(f"(plus a 50% surcharge, making {charged} points)") in text


@pytest.mark.parametrize(
    ("allowance", "chosen", "home"),
    [(100, "", ""), (85, "", "b"), (45, "", "ad"), (85, "d", "d"), (85, "ad", "d"), (5, "", "bcd")],
)
def test_no_more_is_left_out_than_must_be(allowance, chosen, home):
    prices = {"a": 10, "b": 20, "c": 20, "d": 50}
    assert left_out(prices, allowance, set(chosen)) == set(home)


def test_its_owner_chooses_who_stays_and_that_clears_the_notice(club, api):
    cheap, fair = club.entries
    route, keys = f"/api/v1/entries/{cheap.pk}/", [f.key for f in club.squadron(cheap).ships]
    for ships, cause in (([], "over the limit by"), (keys, "one ship must fly"), (["x"], "not in")):
        assert cause in api(cheap.user).post(f"{route}reserves/", {"ships": ships}).text
    assert unread()
    assert api(cheap.user).post(f"{route}reserves/", {"ships": keys[1:]}).status_code == 200
    squadron = api(fair.user).get(f"{route}squadron/").json()
    assert squadron["ships"][0]["ship"] == keys[0]
    assert squadron["reserves"]
    assert not unread()


def test_leaving_out_weak_ships_does_not_thin_the_surcharge(organiser):
    good = FAIR.ships[0]
    dud = replace(good, design=replace(good.design, name="Dud", weapons=()))
    fleet = replace(FAIR, ships=(good, good, *[dud] * 4), points_limit=None)
    club = Club(organiser, players=0, points_limit=price_of(EAGLES, fleet))
    entry = club.join(content=fleet)
    duds = [flyer.key for flyer in club.squadron(entry).ships[2:]]
    Entry.objects.update(reserves=duds)

    def armed_ships_are_worth_treble(fleet):
        armed = replace(fleet, ships=[ship for ship in fleet.ships if ship.design.weapons])
        return 3 * price_of(EAGLES, armed) / price_of(EAGLES, fleet)

    measure(armed_ships_are_worth_treble)
    assert club.squadron(entry).reserves.issuperset(duds)
    assert surcharge(entry) == pytest.approx(200, abs=5)


def test_choosing_reserves_leaves_a_game_that_is_with_the_engine_alone(organiser):
    club = bargain_club(organiser, "swiss")
    measure(1.5)
    (fixture,), cheap = club.pair(1), club.entries[0]
    engine_queue.resolve_all(user=organiser, campaign=club.campaign, number=1)
    before, squadron = forces(fixture), club.squadron(cheap)
    last = next(iter(squadron.reserves))
    others = [flyer.key for flyer in squadron.ships if flyer.key != last]
    surcharges.choose_reserves(user=cheap.user, entry=cheap, ships=others)
    assert last not in club.squadron(cheap).reserves
    assert forces(fixture) == before


def test_refits_pile_up_no_work_and_only_the_last_is_measured(organiser):
    club = Club(organiser, players=1, free_refits=True)
    for size in (3, 2, 1):
        refit(club.entries[0], replace(FAIR, ships=FAIR.ships[:size]))
    assert (DBTaskResult.objects.count(), Measured.objects.count()) == (1, 0)
    measure()
    assert (surcharge(club.entries[0]), Measured.objects.count()) == (0, 1)


def test_every_stock_fleet_is_measured_to_an_end(organiser):
    club = Club(organiser, players=0)
    entries = [club.join(content=fleet) for fleet in EAGLES.stock.fleets]
    measure()
    assert {surcharge(entry) for entry in entries} == {0}
    assert Measured.objects.count() == len(entries)


def test_a_lost_task_is_queued_again_once(organiser, visit):
    club = Club(organiser)
    DBTaskResult.objects.all().delete()
    Entry.objects.update(queued=timezone.now() - timedelta(hours=1))
    for entry in club.entries:
        assert visit(organiser).get(url("measuring", entry)).status_code == 204
    assert DBTaskResult.objects.count() == 1
    measure()
    assert {surcharge(entry) for entry in club.entries} == {0}


def test_a_fleet_that_crashes_the_engine_holds_up_no_other(organiser, caplog):
    club = Club(organiser, players=0)
    entries = [club.join(content=fleet) for fleet in (FAIR, BARGAIN)]
    measure(lambda fleet: 1.5 if len(fleet.ships) == len(BARGAIN.ships) else 1 / 0)
    assert [surcharge(entry) for entry in entries] == [0, 50]
    assert "ZeroDivisionError" in caplog.text


def test_a_campaign_waits_for_a_heat_that_another_worker_is_fighting(organiser):
    Club(organiser, players=1)
    with patch.object(measurements, "advance", side_effect=measurements.BeingFought):
        run_tasks(measuring=True)
    assert DBTaskResult.objects.get(status="READY").run_after > timezone.now()


def test_a_study_goes_before_any_number_of_entries(organiser):
    Club(organiser)
    study = start_check(user=organiser, rules=EAGLES, design=EAGLES.stock.designs[0])
    assert queue.claim("worker").args_kwargs["args"][0] == study.pk


def test_with_no_limit_the_opponent_hires_for_the_surcharge(organiser):
    club = bargain_club(organiser, points_limit=None)
    measure(1.5)
    both = forces(club.challenge(*club.entries))
    assert len(both["a"].flyers) == len(BARGAIN.ships)
    assert both["b"].bonus == both["a"].strength - both["b"].strength > 0


def test_one_ship_that_is_over_the_limit_meets_hired_ships_even_with_no_underdog_bonus(organiser):
    club = Club(organiser, players=0, points_limit=LIMIT, underdog=False)
    alone, other = club.join(content=replace(FAIR, ships=FAIR.ships[:1])), club.join()
    rule(club, alone, 400)
    change(club, points_limit=100)
    both = forces(club.challenge(alone, other))
    assert len(both["a"].flyers) == 1
    assert both["b"].bonus == both["a"].strength - both["b"].strength > 0


def test_the_shop_charges_it_and_income_stops_at_the_limit(club):
    cheap, _ = club.entries
    earn(club, 1)
    assert club.squadron(cheap).record.requisition == LIMIT * 60 // 100
    charged = {offer.bought.label: offer.bought.cost for offer in offers(cheap, "Buy a new")}
    rule(club, cheap, 0)
    plain = {offer.bought.label: offer.bought.cost for offer in offers(cheap, "Buy a new")}
    assert charged == {label: (3 * cost + 1) // 2 for label, cost in plain.items()} != {}
    assert club.squadron(cheap).record.requisition == LIMIT * 60 // 100


def test_a_purchase_is_measured_and_taking_it_back_restores_what_was_known(organiser):
    club = Club(organiser, points_limit=LIMIT)
    measure()
    earn(club)
    entry = club.entries[0]
    buy(entry, "Buy a new")
    assert surcharge(entry) is None
    funds = club.squadron(entry).record.requisition
    measure(1.4)
    squadron = club.squadron(entry)
    assert (surcharge(entry), squadron.record.requisition) == (40, funds)
    assert squadron.strength <= club.campaign.ceiling
    spending.take_back(user=entry.user, entry=entry, purchase=entry.purchases.get().pk)
    assert (surcharge(entry), club.squadron(entry).reserves, unread()) == (0, set(), [])


def test_a_void_is_as_if_the_game_had_never_been(organiser):
    played = bargain_club(organiser)
    (result,) = earn(played, 1)
    measure(1.5)
    played.void(result)
    unplayed = bargain_club(organiser)
    ours, theirs = (club.squadron(club.entries[0]) for club in (played, unplayed))
    assert ours.surcharge == theirs.surcharge
    assert (ours.strength, ours.record.requisition) == (theirs.strength, 0)


@pytest.mark.parametrize("state", ["table", "engine"])
def test_a_game_under_way_is_never_repriced(organiser, state):
    club = bargain_club(organiser, "swiss")
    (fixture,) = club.pair(1)
    before = forces(fixture)
    if state == "table":
        life.move(fixture, Fixture.State.AT_TABLE)
    else:
        engine_queue.resolve_all(user=organiser, campaign=club.campaign, number=1)
    measure(1.5)
    assert surcharge(club.entries[0]) == 50
    assert forces(fixture) == before


def test_an_operation_and_a_garrison_meet_the_surcharged_points(organiser):
    story, front = Story(organiser), Front(organiser)
    before = sum(force.strength for force in story.forces(story.entries[0]).values())
    measure(2)
    after = sum(force.strength for force in story.forces(story.entries[0]).values())
    assert after > 1.8 * before
    both = forces(front.attack(front.entries[0]))
    assert both["a"].surcharge == 100
    assert both["b"].strength > LIMIT


def test_being_over_the_limit_allows_a_refit_which_pays_until_it_is_measured(club):
    cheap, fair = club.entries
    with pytest.raises(BadInput, match="no refit"):
        refit(fair, BARGAIN)
    refit(cheap, replace(BARGAIN, ships=BARGAIN.ships[1:]))
    assert (surcharge(cheap), club.squadron(cheap).surcharge.percent, unread()) == (None, 50, [])
    measure()
    assert (surcharge(cheap), club.squadron(cheap).surcharge.percent) == (0, 0)


def test_a_measurement_of_the_fleet_before_a_refit_is_not_charged(organiser):
    club = bargain_club(organiser, free_refits=True)
    refit(club.entries[0], FAIR)
    measure(1.5)
    assert (surcharge(club.entries[0]), unread()) == (0, [])


def test_a_task_that_is_killed_or_repeated_charges_once(organiser):
    club = bargain_club(organiser)
    with patch.object(surcharges, "note", side_effect=SystemExit), pytest.raises(SystemExit):
        measure(1.5)
    assert club.squadron(club.entries[0]).surcharge.percent == 0
    measure(1.5)
    once = (club.trail(), unread(), Entry.objects.get(pk=club.entries[0].pk).surcharges)
    DBTaskResult.objects.update(status="READY")
    measure(1.5)
    assert (club.trail(), unread(), Entry.objects.get(pk=club.entries[0].pk).surcharges) == once
    assert len(once[2]) == 1


def test_one_who_has_left_is_charged_only_on_coming_back(organiser):
    club = bargain_club(organiser)
    entry = club.entries[0]
    joining.drop(user=entry.user, entry=entry)
    measure(1.5)
    assert (surcharge(entry), unread()) == (None, [])
    joining.rejoin(user=entry.user, entry=entry)
    measure(1.5)
    assert (surcharge(entry), len(unread())) == (50, 1)


def test_a_finished_or_deleted_campaign_is_left_alone(organiser):
    finished, deleted = bargain_club(organiser), Club(organiser, players=0)
    deleted.join(content=BARGAIN)
    running.set_finished(user=organiser, campaign=finished.campaign, finished=True)
    running.delete_campaign(user=organiser, campaign=deleted.campaign)
    measure(1.5)
    assert (surcharge(finished.entries[0]), unread()) == (None, [])
    running.set_finished(user=organiser, campaign=finished.campaign, finished=False)
    measure(1.5)
    assert surcharge(finished.entries[0]) == 50


def test_homebrew_is_not_measured_until_it_is_approved(organiser):
    club = Club(organiser, players=0, homebrew="approved")
    first, *rest = FAIR.ships
    unarmed = replace(first, design=replace(first.design, weapons=()))
    entry = club.join(content=replace(FAIR, ships=(unarmed, *rest)))
    assert not DBTaskResult.objects.exists()
    joining.approve(user=organiser, pin=entry.pins.get())
    measure(1.5)
    assert surcharge(entry) == 50


def test_guests_share_one_measurement_and_the_organiser_is_told(organiser):
    club = Club(organiser, "swiss", 0)
    guests = club.guests("Ada", "Bo", "Cy", fleet=import_fleet(user=organiser, content=BARGAIN))
    measure(1.5)
    assert [surcharge(guest) for guest in guests] == [50] * 3
    assert [notice.user for notice in unread()] == [organiser] * 3


def test_an_organiser_waives_or_sets_it_in_the_trail_until_a_refit(club, api, visit):
    cheap, fair = club.entries
    with pytest.raises(PermissionDenied):
        surcharges.rule(user=cheap.user, entry=cheap, percent=0, reason="Please")
    visit(club.organiser).post(url("rule_surcharge", cheap), {"percent": 0, "reason": "Fair"})
    assert (surcharge(cheap), club.squadron(cheap).reserves, unread()) == (0, set(), [])
    assert club.trail()[-1] == f"organiser waived the surcharge of {cheap}."
    rule(club, cheap, None)
    assert surcharge(cheap) == 50
    route = f"/api/v1/entries/{fair.pk}/surcharge/"
    assert api(club.organiser).post(route, {"percent": 401, "reason": "No"}).status_code == 400
    reply = api(club.organiser).post(route, {"percent": 20, "reason": "Too good"})
    assert reply.json()["surcharge"] == 20
    assert club.trail()[-1] == f"organiser set the surcharge of {fair} at 20%."
    refit(fair, replace(FAIR, name="The same under another name"))
    assert surcharge(fair) == club.squadron(fair).surcharge.percent == 20
    refit(fair, replace(FAIR, ships=FAIR.ships[1:]))
    measure()
    assert surcharge(fair) == club.squadron(fair).surcharge.percent == 0
    assert f"The ruling on the surcharge of {fair} lapsed with the refit." in club.trail()


def test_a_late_measurement_does_not_undo_a_waiver(organiser):
    club = bargain_club(organiser)
    rule(club, club.entries[0], 0)
    measure(1.5)
    assert (surcharge(club.entries[0]), unread()) == (0, [])


def test_a_season_that_does_not_measure_changes_only_when_its_organiser_asks(organiser):
    club = Club(organiser, points_limit=LIMIT, surcharges=False)
    entry = club.entries[0]
    assert not DBTaskResult.objects.exists()
    assert next_season(user=organiser, campaign=club.campaign, name="Spring").surcharges
    change(club, surcharges=True)
    measure(1.5)
    assert club.squadron(entry).reserves
    change(club, points_limit=2 * LIMIT)
    assert (surcharge(entry), club.squadron(entry).reserves) == (50, set())
    change(club, surcharges=False)
    assert (surcharge(entry), club.squadron(entry).surcharge.percent) == (None, 0)


def test_real_battles_surcharge_a_fleet_that_was_pinned_at_half_price(organiser, monkeypatch):
    measure_roughly(monkeypatch, bouts=4, stages=3)
    club = Club(organiser, players=1, surcharges=False)
    pin = (entry := club.entries[0]).pins.get()
    pin.berths = [berth | {"points": berth["points"] // 2} for berth in pin.berths]
    pin.save()
    change(club, surcharges=True)
    run_tasks(measuring=True)
    assert 50 < surcharge(entry) < 170
