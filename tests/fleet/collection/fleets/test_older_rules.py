"""Stock factions gained abilities that older rules lack. There they fly as they always did."""

import json

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import write_fleet
from battles.engine.core.own_traits.holding import held
from battles.engine.registry import ARMIES, GAMES, VERSIONS
from fleet.campaigns.entries import joining
from fleet.campaigns.models import Homebrew
from fleet.campaigns.organising.rules_versions import move_to
from fleet.collection.army_lists import stock as stock_lists
from fleet.collection.army_lists.models import Edition
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import create_fleet, import_fleet
from fleet.collection.fleets.ships import add_ship, design_for
from fleet.collection.fleets.versions import flown_under
from fleet.site.cli import price
from tests.fleet.campaigns.club import EAGLES, Club

OLDER = [key for key, rules in VERSIONS.items() if not rules.vocabulary.triggers]
DAWN_PATROL, EAGLES_3 = EAGLES.stock.fleets[0], VERSIONS["eagles", "3"]


def with_own_ability(fleet):
    (ability,) = held(fleet.faction)
    mine = replace(ability, key="mine", name="All Mine")
    return replace(fleet, faction=replace(fleet.faction, traits=(mine,)))


@pytest.mark.parametrize(("game", "version"), dict(OLDER).items())
def test_a_stock_faction_is_what_the_last_version_without_abilities_had(game, version):
    rules = VERSIONS[game, version]
    flown = {flown_under(rules, fleet).faction.traits for fleet in GAMES[game].stock.fleets}
    assert flown == {faction.traits for faction in rules.stock.factions}


@pytest.mark.parametrize(("game", "version"), OLDER)
@pytest.mark.parametrize("route", ["battles", "matches"])
def test_stock_fleets_fight_and_a_players_ability_is_refused(api, owner, game, version, route):
    content = GAMES[game].stock.fleets[0]
    stock = Fleet.objects.stock().get(game=game, name=content.name)
    body = {"a": stock.pk, "rules_version": version}
    body |= {"opponent": "hotseat"} if route == "matches" else {}
    copied, homemade = (
        api(owner).post(f"/api/v1/{route}/", body | {"b": import_fleet(user=owner, content=b).pk})
        for b in (content, with_own_ability(content))
    )
    assert (copied.status_code, copied.json()["rules_version"]) == (201, version)
    assert homemade.status_code == 400
    assert "“All Mine” is an ability" in " ".join(homemade.json()["problems"])


def test_an_exported_stock_fleet_is_priced_on_the_command_line(tmp_path):
    (path := tmp_path / "fleet.json").write_text(json.dumps(write_fleet(DAWN_PATROL)))
    result = CliRunner().invoke(price.command, [str(path), "--rules", "3", "--json"])
    assert json.loads(result.output)["points"] == 243


def test_a_stock_fleet_enters_a_season_under_way_and_fights(organiser):
    club = Club(organiser, players=1, rules_version="3", homebrew=Homebrew.STOCK)
    late = club.join(content=DAWN_PATROL)
    assert club.squadron(late).pinned.points == 243
    assert club.fight(club.challenge(*club.entries))
    with pytest.raises(BadInput, match="All Mine"):
        club.join(content=with_own_ability(DAWN_PATROL))


def test_a_fleet_from_a_stock_edition_keeps_to_it_under_older_rules(organiser):
    club = Club(organiser, players=0, rules_version="3")
    edition = Edition.objects.get(faction__owner=None, name=DAWN_PATROL.faction.name)
    club.campaign.lists.create(edition=edition, required=True)
    fleet = create_fleet(user=organiser, game="eagles", name="New", edition=edition)
    design = design_for(organiser, fleet, edition.design_ids[0])
    add_ship(user=organiser, fleet=fleet, design=design, skill=EAGLES.default_rank)
    fleet = Fleet.objects.whole().get(pk=fleet.pk)
    entry, _ = joining.enter(user=organiser, campaign=club.campaign, fleet=fleet)
    assert not held(club.squadron(entry).pinned.fleet)


def test_a_season_of_stock_fleets_moves_to_older_rules_and_back(organiser):
    club = Club(organiser)
    before = club.squadron(club.entries[0]).pinned
    club.campaign = move_to(user=organiser, campaign=club.campaign, version="3")
    assert not held(club.squadron(club.entries[0]).pinned.fleet)
    club.campaign = move_to(user=organiser, campaign=club.campaign, version=EAGLES.version)
    assert club.squadron(club.entries[0]).pinned == before
    club.campaign = move_to(user=organiser, campaign=club.campaign, version="3")
    assert club.fight(club.challenge(*club.entries))


def test_a_copy_from_before_abilities_is_not_homebrew(organiser):
    club = Club(organiser, players=0, homebrew=Homebrew.STOCK)
    earlier = EAGLES_3.stock.fleets[0]
    renamed = replace(earlier, faction=replace(earlier.faction, name="Repainted"))
    assert club.squadron(club.join(content=renamed)).pinned.fleet.faction == renamed.faction


def test_a_stock_ability_comes_as_a_new_edition_and_moves_no_fleet(owner, monkeypatch):
    wardens = Edition.objects.filter(faction__owner=None, name=DAWN_PATROL.faction.name)
    wardens.delete()
    with monkeypatch.context() as last_release:
        last_release.setattr(stock_lists, "ARMIES", [flown_under(EAGLES_3, ARMIES[0])])
        stock_lists.install_editions()
    fleet = create_fleet(user=owner, game="eagles", name="Old", edition=wardens.get())
    stock_lists.install_editions()
    assert {each.number: len(held(each.flag)) for each in wardens.all()} == {1: 0, 2: 1}
    assert Fleet.objects.get(pk=fleet.pk).flag == EAGLES_3.stock.factions[0]
