import json

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404
from msgspec.structs import replace

from battles.engine.core.errors import BadInput
from battles.engine.registry import GAMES
from battles.models import Battle
from fleet.campaigns.account_export import history_of
from fleet.campaigns.entries import joining
from fleet.campaigns.models import Campaign, Entry, Fixture
from fleet.campaigns.organising import running
from fleet.collection.designs.models import Design
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import import_fleet
from fleet.collection.fleets.ships import remove_ship, seat_pilot
from fleet.collection.pilots.models import Pilot, Status
from fleet.collection.things import delete_thing
from fleet.play.simulated.fighting import fight_fleets
from tests.fleet.campaigns.club import EAGLES, Club, homebrew, seed_rolling

STOCK = EAGLES.stock.fleets[0]


def test_the_defaults_take_any_legal_fleet(organiser, rules):
    club, fleet = Club(organiser, players=0, rules=rules), rules.stock.fleets[0]
    entry = club.join(content=replace(fleet, ships=fleet.ships * 5, points_limit=None))
    assert (entry.is_active, club.line(entry).rating, club.line(entry).rank) == (True, 1500, 1)


@pytest.mark.parametrize(
    ("settings", "content", "cause"),
    [
        ({"points_limit": 10}, STOCK, "limit is 10"),
        ({"factions": ["Corsairs"]}, STOCK, "one of: Corsairs"),
        ({"homebrew": "stock"}, homebrew(STOCK), "Hauler is homebrew"),
        ({}, replace(STOCK, ships=()), "no ships"),
        ({}, GAMES["woehammer"].stock.fleets[0], "games never mix"),
    ],
)
def test_a_fleet_that_breaks_the_terms_is_refused_with_the_cause(
    organiser, settings, content, cause
):
    club = Club(organiser, players=0, **settings)
    with pytest.raises(BadInput, match=cause):
        club.join(content=content)
    assert not club.campaign.entries.exists()


def test_every_stock_fleet_enters_a_stock_only_campaign_of_its_faction(organiser, rules):
    factions = [faction.name.upper() for faction in rules.stock.factions]
    club = Club(organiser, players=0, rules=rules, homebrew="stock", factions=factions)
    assert all(club.join(content=fleet).is_active for fleet in rules.stock.fleets)


def test_entering_needs_the_current_invitation_and_ones_own_fleet(club, owner, fleet):
    old = club.campaign.invite
    running.renew_invite(user=club.organiser, campaign=club.campaign)
    with pytest.raises(PermissionDenied):
        joining.enter(user=owner, campaign=club.campaign, fleet=fleet, invite=old)
    with pytest.raises(Http404):
        joining.enter(user=club.organiser, campaign=club.campaign, fleet=fleet)


def test_one_user_holds_one_entry(club):
    entry = club.entries[0]
    again = joining.enter(
        user=entry.user, campaign=club.campaign, fleet=entry.fleet, invite=club.campaign.invite
    )
    assert again == (entry, False)
    with pytest.raises(BadInput, match="only a refit"):
        club.join(entry.user)


def test_a_pilot_who_is_dead_on_the_roster_cannot_enter(club, owner, fleet):
    Pilot.objects.owned_by(owner).update(status=Status.DEAD)
    with pytest.raises(BadInput, match="dead and cannot fly"):
        joining.enter(user=owner, campaign=club.campaign, fleet=fleet, invite=club.campaign.invite)


def test_edits_and_deletions_change_nothing_that_is_pinned(club):
    a, b = club.entries
    before = club.squadron(a).ready
    Design.objects.owned_by(a.user).update(weapons=[])
    remove_ship(user=a.user, fleet=a.fleet, ship_id=a.fleet.ships.first().pk)
    assert club.squadron(a).ready == before
    delete_thing(user=a.user, thing=a.fleet)
    Design.objects.owned_by(a.user).delete()
    Pilot.objects.owned_by(a.user).delete()
    assert club.squadron(a).ready == before
    assert len(club.fight(club.challenge(a, b)).flown["a"]) == len(before)


def test_an_upgrade_that_reprices_changes_nothing_until_a_refit(organiser, monkeypatch):
    club = Club(organiser, free_refits=True, points_limit=EAGLES.usual_points + 100)
    a, b = club.entries
    ship, _ = club.first_ship(a)
    for _ in range(2):
        club.play(a, b, a, ships={ship: ("survived", 4)})
    before = [flyer.points for flyer in club.squadron(a).ready]
    dearer = {key: value * (3 if key == "scale" else 1) for key, value in EAGLES.tariff.items()}
    monkeypatch.setitem(EAGLES.__dict__, "tariff", dearer)
    assert Fleet.objects.get(pk=a.fleet_id).appraisal.points > 2 * sum(before)
    assert [flyer.points for flyer in club.squadron(a).ready] == before
    report = club.fight(club.challenge(a, b)).battle.report
    assert [ship.points for ship in report.ships if ship.side == "a"] == before
    with pytest.raises(BadInput, match="limit"):
        joining.refit(user=a.user, entry=a, fleet=a.fleet)
    assert len(club.squadron(a).ships) == len(before)


def test_a_refit_must_be_allowed_and_keeps_careers(club):
    a, b = club.entries
    club.play(a, b, a)
    remove_ship(user=a.user, fleet=a.fleet, ship_id=a.fleet.ships.last().pk)
    with pytest.raises(BadInput, match="no refit"):
        joining.refit(user=a.user, entry=a, fleet=a.fleet)
    running.grant_refits(user=club.organiser, campaign=club.campaign)
    for _ in range(2):
        joining.refit(user=a.user, entry=a, fleet=a.fleet)
    assert len(club.squadron(a).ships) == len(STOCK.ships) - 1
    assert {career.experience for career in a.careers.all()} == {2}
    assert (a.pins.count(), Entry.objects.get(pk=a.pk).refit_granted) == (2, False)


def test_a_death_allows_a_refit_but_not_with_the_dead(organiser, fix_seed):
    club = Club(organiser, permadeath=True)
    a, b = club.entries
    ship, pilot = club.first_ship(a)
    fix_seed(seed_rolling(1, pilot))
    club.play(a, b, b, ships={ship: ("destroyed", 0)})
    with pytest.raises(BadInput, match="died in this campaign"):
        joining.refit(user=a.user, entry=a, fleet=a.fleet)
    recruit = Pilot.objects.create(owner=a.user, game="eagles", name="New", skill="rookie")
    seat_pilot(user=a.user, fleet=a.fleet, ship_id=ship[1], role="pilot", pilot=recruit)
    joining.refit(user=a.user, entry=a, fleet=a.fleet)
    assert club.squadron(a).ready[0].crew == (recruit.pk,)
    assert a.careers.get(pilot=pilot).status == "dead"
    assert Pilot.objects.get(pk=pilot).status == Status.ACTIVE


def test_a_pilot_who_moves_seat_is_counted_once(organiser):
    club = Club(organiser, free_refits=True)
    a, b = club.entries
    _, pilot = club.first_ship(a)
    last = a.fleet.ships.last().pk
    seat_pilot(user=a.user, fleet=a.fleet, ship_id=last, role="pilot", pilot=Pilot(pk=pilot))
    joining.refit(user=a.user, entry=a, fleet=a.fleet)
    club.play(a, b, a, ships={(a.pk, last): ("survived", 2)})
    assert [(c.pilot, c.kills) for c in a.careers.filter(kills__gt=0)] == [(pilot, 2)]


def test_friendly_battles_and_other_campaigns_never_change_a_career(club):
    a, b = club.entries
    before, other = club.careers(), Club(club.organiser, players=1)
    fight_fleets(user=a.user, a=a.fleet, b=b.fleet)
    twin, _ = joining.enter(
        user=a.user, campaign=other.campaign, fleet=a.fleet, invite=other.campaign.invite
    )
    other.play(twin, other.entries[0], twin)
    running.rebuild(club.campaign)
    assert club.careers() == before


def test_a_talent_is_picked_once_by_its_player_when_it_is_earned(club):
    a, b = club.entries
    ship, pilot = club.first_ship(a)
    with pytest.raises(BadInput, match="cannot learn"):
        joining.pick_talent(user=a.user, entry=a, pilot=pilot, talent="nothing")
    club.play(a, b, a, ships={ship: ("survived", 2)})
    first, second, *_ = (talent.key for talent in club.squadron(a).talents_on_offer(pilot))
    with pytest.raises(PermissionDenied):
        joining.pick_talent(user=club.organiser, entry=a, pilot=pilot, talent=first)
    for _ in range(2):
        joining.pick_talent(user=a.user, entry=a, pilot=pilot, talent=first)
    with pytest.raises(BadInput, match="cannot learn"):
        joining.pick_talent(user=a.user, entry=a, pilot=pilot, talent=second)
    assert first in club.squadron(a).ready[0].ship.pilot.traits
    assert not a.careers.get(pilot=pilot).may_pick


def test_homebrew_waits_for_approval_and_can_be_offered_again(organiser):
    club = Club(organiser, players=1, homebrew="approved")
    entry = club.join(content=homebrew(STOCK))
    assert (entry.status, len(club.table())) == ("waiting", 1)
    with pytest.raises(BadInput, match="not playing"):
        club.play(entry, club.entries[0], entry)
    with pytest.raises(PermissionDenied):
        joining.approve(user=entry.user, pin=entry.pins.get())
    joining.reject(user=organiser, pin=entry.pins.get(), reason="Too cheap")
    assert Entry.objects.get(pk=entry.pk).refusal == "Too cheap"
    joining.refit(user=entry.user, entry=entry, fleet=entry.fleet)
    for _ in range(2):
        joining.approve(user=organiser, pin=entry.pins.get())
    entry.refresh_from_db()
    assert (entry.status, entry.refusal, len(club.table())) == ("active", "", 2)


def test_a_refit_that_waits_for_approval_leaves_the_old_fleet_flying(organiser):
    club = Club(organiser, homebrew="approved", free_refits=True)
    a = club.entries[0]
    before = club.squadron(a).ready
    joining.refit(user=a.user, entry=a, fleet=import_fleet(user=a.user, content=homebrew(STOCK)))
    assert club.squadron(a).ready == before
    joining.approve(user=organiser, pin=a.pins.get(place=None))
    assert club.squadron(a).ready[0].ship.design.name == "Hauler"


def test_leaving_and_rejoining_earns_nothing(organiser):
    club = Club(organiser, "swiss", players=3)
    game, bye = club.pair(1)
    club.play(game.a, game.b, game.a)
    before = club.table()
    for entry in (game.b, bye.a) * 2:
        joining.drop(user=entry.user, entry=entry)
        club.refreshed()
        joining.enter(
            user=entry.user, campaign=club.campaign, fleet=entry.fleet, invite=club.campaign.invite
        )
    assert club.table() == before
    assert club.pair(2)[-1].a != bye.a


def test_a_drop_out_gives_a_walkover_and_is_not_paired_again(organiser):
    club = Club(organiser, "swiss", players=4)
    game = club.pair(1)[0]
    for _ in range(2):
        joining.drop(user=game.a.user, entry=game.a)
    assert (club.line(game.b).points, club.line(game.b).rating) == (3, 1500)
    assert club.line(game.a).points == 0
    late = club.join()
    paired = {entry for fixture in club.pair(2) for entry in fixture.sides.values()}
    assert late in paired
    assert game.a not in paired


def test_someone_who_is_removed_cannot_bring_themselves_back(club):
    a, b = club.entries
    with pytest.raises(PermissionDenied):
        joining.drop(user=b.user, entry=a)
    joining.drop(user=club.organiser, entry=a)
    joining.drop(user=a.user, entry=a)
    with pytest.raises(PermissionDenied):
        joining.rejoin(user=a.user, entry=a)
    joining.rejoin(user=club.organiser, entry=a)
    assert Entry.objects.get(pk=a.pk).is_active


def test_deleting_an_account_leaves_the_others_history_whole_and_nameless(club):
    a, b = club.entries
    club.fight(club.challenge(a, b))
    club.play(a, b, a)
    pending, name = club.challenge(a, b), a.user.username
    before = club.table(), club.careers()
    a.user.delete()
    running.rebuild(club.campaign)
    assert (club.table(), club.careers()) == before
    assert "Former player beat" in " ".join(club.trail())
    assert name not in " ".join(club.trail()) + json.dumps(history_of(b.user))
    assert Fixture.objects.get(pk=pending.pk).state == "cancelled"
    assert Battle.objects.count() == 1


def test_a_campaign_passes_to_a_co_organiser_and_then_to_a_player(club, fellow):
    running.add_organiser(user=club.organiser, campaign=club.campaign, username="FELLOW")
    club.organiser.delete()
    assert club.refreshed().owner == fellow
    fellow.delete()
    assert club.refreshed().owner == club.entries[0].user


def test_a_campaign_that_no_one_else_is_in_goes_with_its_owner(organiser):
    Club(organiser, players=0).join(organiser)
    organiser.delete()
    assert not Campaign.objects.exists()


def test_a_players_history_is_plain_json(club):
    a, b = club.entries
    club.play(a, b, b, notes="Close.")
    (history,) = json.loads(json.dumps(history_of(a.user)))
    assert (history["campaign"], history["standing"]["losses"]) == ("Winter League", 1)
    assert [(r["verdict"], r["opponent"]) for r in history["results"]] == [("lost", str(b))]
    assert len(history["careers"]) == len(history["fleets"][0]["ships"])
