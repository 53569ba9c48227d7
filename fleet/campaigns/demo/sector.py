"""A made-up sector in mid-war, played through the same functions as a real one."""

from random import Random

from django.db import transaction

from battles.engine.registry import GAMES
from battles.ownership import Visibility
from fleet.campaigns.demo.season import ABOUT, PLAYERS, demo_fleets, demo_user, pick_talents
from fleet.campaigns.entries import joining
from fleet.campaigns.fixtures import fighting
from fleet.campaigns.formats.sector import attacks, mapping, players, rivals
from fleet.campaigns.formats.sector.rules.computer import choose_target
from fleet.campaigns.formats.sector.state import sector_of
from fleet.campaigns.models import Campaign, Entry, Fixture
from fleet.campaigns.organising import running
from fleet.campaigns.rounds import starting
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import import_fleet

DEMO_ID = "demosector01"
PEOPLE, ROUNDS_PLAYED, MAP_SEED = 5, 4, 7


@transaction.atomic
def install_demo_sector() -> Campaign:
    if known := Campaign.objects.filter(pk=DEMO_ID).first():
        return known
    organiser, game, dice = demo_user("Organiser"), next(iter(GAMES)), Random(MAP_SEED)
    campaign = running.create_campaign(
        user=organiser,
        game=game,
        name="The Cinder Marches (made-up demo)",
        format="sector",
        id=DEMO_ID,
        about=ABOUT,
        days=90,
        surcharges=False,  # Measuring its fleets would keep a new site's worker busy for minutes.
        visibility=Visibility.PUBLIC,
    )
    for name, content in list(zip(PLAYERS, demo_fleets(game), strict=True))[:PEOPLE]:
        user = demo_user(name)
        fleet = Fleet.objects.owned_by(user).first() or import_fleet(user=user, content=content)
        joining.enter(user=user, campaign=campaign, fleet=fleet, invite=campaign.invite)
    players.add_rival(user=organiser, campaign=campaign)
    mapping.redraw(user=organiser, campaign=campaign, seed=MAP_SEED)
    for number in range(1, ROUNDS_PLAYED + 2):
        starting.pair_round(user=organiser, campaign=campaign, number=number)
        campaign.refresh_from_db()
        for entry in campaign.entries.exclude(user=None):
            _attack(entry, dice)
        while sector_of(campaign).rivals_to_move:
            rivals.move_next_rival.call(campaign.pk)
        unplayed = list(campaign.fixtures.filter(state__in=Fixture.UNREPORTED))
        for fixture in unplayed if number <= ROUNDS_PLAYED else unplayed[:2]:
            _play(fixture)
        pick_talents(campaign)
    return campaign


def _attack(entry: Entry, dice: Random) -> None:
    sector = sector_of(entry.campaign)
    if entry.user and (target := choose_target(sector.war, entry.pk, dice)) is not None:
        attacks.attack(user=entry.user, campaign=entry.campaign, system=sector.ids[target])


def _play(fixture: Fixture) -> None:
    for entry in fixture.sides.values():
        if entry.user:
            fighting.commit(user=entry.user, fixture=fixture)
