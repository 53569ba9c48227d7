"""A sector's season: its map before the start, income and boons, teams, undoing and the endings."""

import pytest
from django.core.exceptions import PermissionDenied

from battles.engine.core.errors import BadInput
from fleet.campaigns.formats.sector import mapping, players, state
from fleet.campaigns.organising import running
from fleet.campaigns.rounds import undoing
from tests.fleet.campaigns.club import seed_rolling
from tests.fleet.campaigns.formats.sector.front import Front


def edit(front, system, **changes):
    mapping.edit_system(user=front.organiser, system=system, **changes)


def settings(front, **changes):
    running.update_campaign(user=front.organiser, campaign=front.campaign, **changes)


def test_the_first_round_draws_a_map_for_whoever_has_entered(organiser):
    front = Front(organiser, players=0, start=False)
    with pytest.raises(BadInput, match="at least one player"):
        front.next_round()
    joined = {front.join().pk for _ in range(3)}
    front.next_round()
    assert set(front.war.holders.values()) == joined
    assert front.campaign.systems.filter(is_start=True).count() == 3


def test_an_organiser_edits_the_map_until_it_starts(organiser):
    front = Front(organiser, start=False)
    core, other = front.system(0), front.system(1)
    edit(front, core, name=" The  {Maw} ", income=50, boon="hospital", scenario="escort")
    with pytest.raises(BadInput, match="another system is called"):
        edit(front, other, name="the {maw}")
    with pytest.raises(PermissionDenied):
        mapping.redraw(user=front.entries[0].user, campaign=front.campaign)
    front.next_round()
    core.refresh_from_db()
    assert (core.name, core.income, core.boon) == ("The {Maw}", 50, "hospital")
    with pytest.raises(BadInput, match="cannot change"):
        edit(front, core, income=1)
    with pytest.raises(BadInput, match="cannot change"):
        settings(front, format="ladder")
    front.march(ann := front.entries[0], 0)
    front.take(ann, 0)
    assert f"{ann} took The {{Maw}} from its garrison." in front.trail()


@pytest.mark.parametrize("edited", [False, True])
def test_a_map_for_too_few_is_redrawn_unless_it_has_edits(organiser, edited):
    front = Front(organiser, start=False)
    if edited:
        edit(front, front.system(0), name="Maw")
    front.join()
    front.next_round()
    assert len(front.war.homes) == 3
    assert (
        (front.system(0).name == "Maw") == edited == front.campaign.systems.filter(since=1).exists()
    )


def test_a_late_joiner_gets_a_home_and_undoing_the_round_takes_it_away(organiser):
    front = Front(organiser)
    before, late = front.war, front.join()
    with pytest.raises(BadInput, match="no home until"):
        front.attack(late, 0)
    funds = front.record(front.entries[0]).requisition
    front.next_round()
    assert front.attack(late).system.number in front.home(late).lanes
    undoing.undo_round(user=organiser, campaign=front.campaign, number=2)
    assert (front.war.stars, front.war.holders, front.war.round) == (
        before.stars,
        before.holders,
        1,
    )
    assert front.record(front.entries[0]).requisition == funds
    undoing.undo_round(user=organiser, campaign=front.campaign, number=1)
    assert front.war.holders == {}
    edit(front, front.system(0), name="Maw")


def test_a_sector_holds_32(organiser):
    front = Front(organiser, players=0, start=False)
    front.guests(*(f"Guest {number}" for number in range(32)))
    front.next_round()
    front.attack(front.entries[0])
    with pytest.raises(BadInput, match="holds 32"):
        front.add_rival()


def test_systems_pay_as_each_round_starts_and_a_void_takes_it_back(organiser):
    front = Front(organiser)
    home = front.home(ann := front.entries[0]).income
    assert front.record(ann).requisition == home
    result = front.take(ann)
    after_the_game = front.record(ann).requisition
    front.next_round()
    assert front.record(ann).requisition == after_the_game + home + result.fixture.system.income
    front.void(result)
    assert front.record(ann).requisition == 2 * home


def second_game(organiser, fix_seed, boon):
    """A lone player takes a system with this boon, then loses a ship whose pilot rolls a 2."""
    front = Front(organiser, players=1, start=False)
    prize = front.system(front.campaign.systems.get(is_start=True).lanes[0])
    edit(front, prize, boon=boon)
    front.next_round()
    front.take(ann := front.entries[0], prize.number)
    front.next_round()
    ship, pilot = front.first_ship(ann)
    fix_seed(seed_rolling(2, pilot))
    funds, targets = front.record(ann).requisition, front.war.targets(ann.pk)
    front.settle(front.attack(ann), "b", ships={ship: ("destroyed", 0)})
    record = front.record(ann)
    return {
        "gain": record.requisition - funds,
        "status": record.careers[pilot].status,
        "experience": record.careers[pilot].experience,
        "targets": set(targets),
    }, record.prices[ship[1]]


@pytest.mark.parametrize("boon", ["shipyard", "hospital", "academy", "listening_post"])
def test_each_boon_has_its_effect_and_no_other(organiser, fix_seed, boon):
    (plain, price), (boosted, _) = (second_game(organiser, fix_seed, b) for b in ("", boon))
    assert plain["status"] == "wounded"
    if boon == "listening_post":
        assert boosted.pop("targets") > plain.pop("targets")
    effects = {
        "shipyard": {"gain": plain["gain"] + price // 4},
        "hospital": {"status": "fit"},
        "academy": {"experience": plain["experience"] + 1},
    }
    assert boosted == plain | effects.get(boon, {})


def test_a_team_shares_its_fronts_and_its_place(organiser):
    front = Front(organiser, players=3, start=False)
    ann, bo, cy = front.entries
    for entry, name in ((ann, "Red Fleet"), (cy, "red  fleet")):
        players.join_team(user=entry.user, entry=entry, team=name)
    with pytest.raises(PermissionDenied):
        players.join_team(user=ann.user, entry=bo, team="Red Fleet")
    front.next_round()
    with pytest.raises(BadInput, match="is fixed"):
        players.join_team(user=bo.user, entry=bo, team="Red Fleet")
    number = front.home(cy).lanes[0]
    front.take(ann, number), front.take(bo)
    with pytest.raises(BadInput, match="held by your team"):
        front.attack(cy, number)
    assert [row["entry"] for row in front.table()] == [ann.pk, cy.pk, bo.pk]
    assert state.honours(front.campaign)[0][:2] == ("Master of the sector", "Red Fleet")


def test_holding_the_share_ends_the_season_until_that_win_is_voided(organiser):
    front = Front(organiser, winning_share=20)
    ann, bo = front.entries
    front.take(ann), front.next_round()
    other = front.attack(bo)
    assert not front.refreshed().finished
    result = front.take(ann)
    other.refresh_from_db()
    assert (front.refreshed().finished, other.state) == (True, "cancelled")
    with pytest.raises(BadInput, match="has decided"):
        running.set_finished(user=organiser, campaign=front.campaign, finished=False)
    front.void(result)
    assert not front.refreshed().finished
    assert front.campaign.fixtures.filter(state="open").count() == 2


def test_the_season_ends_when_its_last_round_is_played_and_more_can_be_added(organiser):
    front = Front(organiser, season_rounds=1)
    ann, bo = front.entries
    front.take(bo)
    with pytest.raises(BadInput, match="Round 1 is the last"):
        front.next_round()
    last = front.attack(ann)
    assert not front.refreshed().finished
    front.settle(last, "b")
    assert front.refreshed().finished
    assert front.table()[0]["entry"] == bo.pk
    settings(front, season_rounds=2)
    front.next_round()
    assert (front.war.round, front.campaign.finished) == (2, False)
