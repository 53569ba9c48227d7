"""Buying, improving, hiring and treating, and what voids, refits and new rules do to them."""

from functools import partial

import pytest
from django.urls import reverse

from battles.engine.core.errors import BadInput
from battles.engine.registry import read_fleet
from fleet.campaigns.careers.requisition import spending
from fleet.campaigns.entries import joining
from fleet.campaigns.entries.admission import pin_of
from fleet.campaigns.models import Entry, Purchase
from fleet.campaigns.organising import running
from fleet.campaigns.organising.rules_versions import move_to
from fleet.collection.fleets.services import import_fleet
from fleet.play.matches import playing
from fleet.play.matches.fixtures import fly_fixture
from fleet.play.matches.people import Person
from tests.fleet.campaigns.club import EAGLES, Club, seed_rolling
from tests.fleet.campaigns.requisition.buying import buy, earn, offers
from tests.fleet.campaigns.test_fixtures import at_once
from tests.fleet.cards.proofs import pages, squeezed, words


def shot_down(club, fix_seed, die):
    """The first entry loses its first ship. Gives the result, the ship and its pilot."""
    a, b = club.entries
    ship, pilot = club.first_ship(a)
    fix_seed(seed_rolling(die, pilot))
    return club.play(a, b, a, ships={ship: ("destroyed", 0)}), ship[1], pilot


def balance(club):
    return club.squadron(club.entries[0]).record.requisition


def test_what_is_bought_flies_in_the_engine_and_at_the_table_and_prints(organiser, rules, visit):
    club = Club(organiser, rules=rules)
    (a, b), _ = club.entries, earn(club, 3)
    funds, before = balance(club), club.squadron(a).ready
    made = [buy(a, "Buy"), buy(a, "Fit", before[0].key), buy(a, "Hire", before[1].key)]
    assert balance(club) == funds - sum(bought.cost for bought in made) < funds
    ships = [flyer.ship for flyer in club.squadron(a).ready]
    assert ships[-1] == made[0].ship
    assert len(ships[0].design.traits) == len(before[0].ship.design.traits) + 1
    assert ships[1].pilot.name == made[2].ship.pilot.name != before[1].ship.pilot.name

    fixture, client = club.challenge(a, b), visit(a.user)
    assert ships[-1].pilot.name in client.get(f"/cards/table/fixtures/{fixture.pk}/").text
    printed = client.get(reverse("cards:squadron_pdf", args=[a.pk]))
    text = "".join(map(words, pages(printed.getvalue())))
    assert squeezed(ships[-1].pilot.name).casefold() in text.casefold()
    result = club.fight(fixture)
    assert list(read_fleet(result.battle.report.fleets["a"]).ships) == ships
    assert club.squadron(a).record.careers[made[0].berth.crew["pilot"]].sorties == 1
    assert client.get(result.get_absolute_url()).status_code == 200


def test_what_is_bought_flies_in_a_browser_match(club):
    (a, b), _ = club.entries, earn(club)
    ship, fixture = buy(a, "Buy"), club.challenge(a, b)
    fly_fixture(user=a.user, fixture=fixture)
    match = fly_fixture(user=b.user, fixture=fixture)
    assert spending.returnable(Entry.objects.get(pk=a.pk)) is None
    for entry in (a, b):
        playing.finish_for_me(person=Person(entry.user), match=match)
    assert fixture.results.get().flown["a"][-1].ship == ship.target


def test_purchases_raise_no_income_and_the_underdog_makes_up_only_half(club):
    (a, b), (first, _) = club.entries, earn(club)
    gap, ship = club.squadron(b).bonus_against(club.squadron(a)), buy(a, "Buy")
    assert club.squadron(b).bonus_against(club.squadron(a)) - gap == ship.cost - ship.cost // 2
    last = club.play(a, b, a)
    accounts = club.squadron(a).record.accounts
    assert accounts[last.pk].earned == accounts[first.pk].earned


def test_nothing_is_sold_on_credit(club):
    a = club.entries[0]
    offer = offers(a, "Buy")[0]
    with pytest.raises(BadInput, match=f"need {offer.bought.cost} more"):
        spending.buy(user=a.user, entry=a, offer=offer.id)
    assert not Purchase.objects.exists()


def test_a_void_leaves_later_games_as_fought_and_overspending_as_a_debt(club):
    (a, b), (win,) = club.entries, earn(club, 1)
    ship = buy(a, "Buy")
    later = club.play(a, b, a)
    flown = later.flown
    club.void(win)
    later.refresh_from_db()
    assert later.flown == flown
    assert ship.target in [sortie.ship for sortie in later.flown["a"]]
    club.void(later)
    assert (balance(club), club.squadron(a).ready[-1].key) == (-ship.cost, ship.target)
    assert all(offer.obstacle for offer in offers(a))


def test_treatment_puts_a_pilot_back_and_costs_nothing_if_the_wound_is_voided(club, fix_seed):
    a, _ = club.entries[0], earn(club, 1)
    funds = balance(club)
    result, _, pilot = shot_down(club, fix_seed, 1)
    assert buy(a, "Treat").cost > 0
    assert pilot in club.squadron(a).ready[0].crew
    assert a.careers.get(pilot=pilot).status == "fit"
    club.void(result)
    assert balance(club) == funds


def test_a_stand_in_has_one_name_and_keeps_their_record_when_signed_on(organiser, fix_seed, visit):
    club = Club(organiser, permadeath=True)
    a, b = club.entries
    _, ship, dead = shot_down(club, fix_seed, 1)
    name = club.squadron(a).stand_in_names[dead]
    game = club.play(a, b, a, ships={(a.pk, ship): ("survived", 1)})
    assert game.flown["a"][0].names == club.squadron(a).ready[0].names == f"{name} (stand-in)"
    assert not a.careers.filter(name=name).exists()
    buy(a, f"Sign on {name}")
    career = a.careers.get(name=name)
    assert (career.kills, career.experience, career.sorties) == (1, 4, 1)
    assert (club.squadron(a).ready[0].names, club.squadron(a).fallen) == (name, [])
    assert "Won against" in visit(a.user).get(career.get_absolute_url()).text


def test_whoever_gives_up_a_seat_can_be_recalled(club):
    a, _ = club.entries[0], earn(club)
    (_, ship), pilot = club.first_ship(a)
    buy(a, "Hire", ship)
    assert pilot not in club.squadron(a).ready[0].crew
    assert buy(a, "Recall", ship).fee == 0
    assert pilot in club.squadron(a).ready[0].crew


def test_with_automatic_replacement_off_a_loss_waits_for_its_player(club, fix_seed):
    a = club.entries[0]
    replacing = partial(spending.set_replacement, user=a.user, entry=a)
    replacing(automatic=False)
    _, ship, _ = shot_down(club, fix_seed, 6)
    assert club.squadron(a).record.wrecks == [ship]
    assert buy(a, "Replace").cost == club.squadron(a).record.prices[ship]
    assert club.squadron(a).record.wrecks == []
    shot_down(club, fix_seed, 6)
    assert club.squadron(a).record.wrecks == [ship]
    replacing(automatic=True)
    assert club.squadron(a).record.wrecks == []


def test_only_the_latest_purchase_can_be_taken_back_and_only_before_a_game(club):
    (a, b), _ = club.entries, earn(club, 3)
    take_back = partial(spending.take_back, user=a.user, entry=a)
    buy(a, "Buy")
    state = balance(club), club.squadron(a).ships, club.careers()
    buy(a, "Buy")
    first, second = a.purchases.all()
    with pytest.raises(BadInput, match="Only your latest"):
        take_back(purchase=first.pk)
    take_back(purchase=second.pk), take_back(purchase=second.pk)
    assert not spending.buy(user=a.user, entry=a, offer=second.offer)[1]
    assert (balance(club), club.squadron(a).ships, club.careers()) == state
    club.report(a, b, b)
    with pytest.raises(BadInput, match="before your next battle"):
        take_back(purchase=first.pk)


def test_a_refit_hands_back_what_was_bought_but_not_what_was_lost(organiser):
    club = Club(organiser, free_refits=True)
    (a, b), _ = club.entries, earn(club, 3)
    spending.set_replacement(user=a.user, entry=a, automatic=False)
    kept, lost = buy(a, "Buy"), buy(a, "Buy")
    club.play(a, b, a, ships={(a.pk, lost.target): ("destroyed", 0)})
    funds, fleet = balance(club), import_fleet(user=a.user, content=EAGLES.stock.fleets[1])
    joining.refit(user=a.user, entry=a, fleet=fleet)
    assert balance(club) == funds + kept.cost
    assert club.squadron(a).pinned == pin_of(fleet, fleet.rules)


def test_prices_are_the_pinned_versions_and_purchases_survive_a_move(organiser):
    club = Club(organiser, rules_version="2")
    a, _ = club.entries[0], earn(club)
    ship, old = buy(a, "Buy"), club.campaign.rules
    faction, funds = club.squadron(a).pinned.fleet.faction, balance(club)
    assert ship.cost == old.bill(ship.ship, faction).points
    for rules in (EAGLES, old):
        move_to(user=organiser, campaign=club.campaign, version=rules.version)
        flyer = club.squadron(a).ready[-1]
        assert (flyer.ship, flyer.points) == (ship.ship, rules.bill(ship.ship, faction).points)
        assert balance(club) == funds


def test_a_finished_season_sells_nothing(club):
    a, _ = club.entries[0], earn(club)
    offer = offers(a, "Buy")[0]
    running.set_finished(user=club.organiser, campaign=club.campaign, finished=True)
    with pytest.raises(BadInput, match="finished"):
        spending.buy(user=a.user, entry=a, offer=offer.id)


def test_simultaneous_purchases_act_once(transactional_db, club):
    a, _ = club.entries[0], earn(club, 4)

    def take(offer):
        try:
            return spending.buy(user=a.user, entry=a, offer=offer.id)[1]
        except BadInput:
            return False

    funds, (one, other, *_) = balance(club), offers(a, "Buy")
    assert sum(at_once(*(partial(take, offer) for offer in (one, one, other)))) == 1
    assert balance(club) == funds - Purchase.objects.get().event.cost


def test_a_bot_reads_offers_buys_once_and_takes_it_back(club, api):
    a, _ = club.entries[0], earn(club)
    client, base, funds = api(a.user), f"/api/v1/entries/{a.pk}/", balance(club)
    first, second, *_ = client.get(f"{base}offers/").json()["results"]
    made, again, stale = (
        client.post(f"{base}purchases/", {"offer": offer["id"]}) for offer in (first, first, second)
    )
    assert [reply.status_code for reply in (made, again, stale)] == [201, 200, 400]
    assert made.json() == again.json()
    now = client.put(f"{base}requisition/", {"automatic": False}).json()
    assert (now["requisition"], now["automatic"]) == (funds - first["cost"], False)
    assert [line["spent"] for line in now["statement"]] == [first["cost"], 0, 0]
    fittings = client.get(f"{base}offers/", {"ship": made.json()["target"]}).json()["results"]
    assert {offer["kind"] for offer in fittings} == {"hire", "improvement"}
    assert client.get(f"{base}offers/", {"ship": "nothing"}).status_code == 400
    assert client.delete(f"{base}purchases/{made.json()['id']}/").status_code == 204
    assert balance(club) == funds
