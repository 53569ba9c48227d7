"""A made-up season in progress, played through the same functions as a real one."""

from itertools import cycle
from typing import Any

from django.db import transaction
from msgspec.structs import replace

from battles.engine.core.fleet import Fleet
from battles.engine.registry import GAMES
from battles.ownership import Visibility
from fleet.accounts.models import User
from fleet.campaigns.demo.shopping import go_shopping
from fleet.campaigns.entries import joining
from fleet.campaigns.fixtures import fighting
from fleet.campaigns.models import Campaign, Career, Fixture
from fleet.campaigns.organising import running
from fleet.campaigns.recompute import squadrons
from fleet.campaigns.rounds import starting
from fleet.campaigns.story.briefings import write_briefing
from fleet.collection.fleets.services import import_fleet

DEMO_ID = "demoseason01"
PLAYERS = {
    "Amber": ("Amber Lancers", "bolt", ("#9a5b00", "#ffe2a0")),
    "Cobalt": ("Cobalt Wing", "wing", ("#1747a6", "#bfe0ff")),
    "Ivory": ("Ivory Talons", "chevron", ("#6b6252", "#fff8e3")),
    "Jade": ("Jade Picket", "eye", ("#0f6b45", "#c8f5d5")),
    "Onyx": ("Onyx Watch", "moon", ("#33363f", "#f0b840")),
    "Russet": ("Russet Irregulars", "flame", ("#96321c", "#ffc79a")),
    "Sable": ("Sable Flight", "star", ("#45284f", "#e6c8f2")),
    "Teal": ("Teal Outriders", "anchor", ("#0b6570", "#b5f0ea")),
}
"""Each player has a fleet's name, an emblem and colours."""
ROUNDS_PLAYED = 4
ABOUT = (
    "A made-up season, to show what a campaign looks like. Its players do not exist, "
    "and computer commanders fought every battle."
)
BRIEFING: dict[str, Any] = {
    "title": "The last convoy",
    "text": "The Reach closes for the flare season in nine days, and one convoy is still out. "
    "Whoever holds the lane when it comes through names the terms. Spend what you have.",
}


def demo_user(name: str) -> User:
    # Sign-up allows no spaces or brackets, and with no password no one can sign in.
    username = f"{name} (demo)"
    return User.objects.filter(username=username).first() or User.objects.create_user(username)


def demo_fleets(game: str) -> list[Fleet]:
    """Give the stock fleets, each time with another name, livery and callsigns."""
    stock = GAMES[game].stock
    callsigns = cycle(stock.callsigns)
    fleets = []
    for (name, emblem, colours), fleet in zip(PLAYERS.values(), cycle(stock.fleets)):
        ships = tuple(
            replace(ship, crew={s: replace(p, name=next(callsigns)) for s, p in ship.crew.items()})
            for ship in fleet.ships
        )
        faction = replace(fleet.faction, emblem=emblem, colours=colours)
        fleets.append(replace(fleet, name=name, faction=faction, ships=ships))
    return fleets


@transaction.atomic
def install_demo() -> Campaign:
    if known := Campaign.objects.filter(pk=DEMO_ID).first():
        return known
    organiser, game = demo_user("Organiser"), next(iter(GAMES))
    campaign = running.create_campaign(
        user=organiser,
        game=game,
        name="The Ember Reach (made-up demo)",
        format="swiss",
        id=DEMO_ID,
        about=ABOUT,
        permadeath=True,
        days=90,
        surcharges=False,  # Measuring its fleets would keep a new site's worker busy for minutes.
        visibility=Visibility.PUBLIC,
    )
    for name, content in zip(PLAYERS, demo_fleets(game), strict=True):
        user = demo_user(name)
        fleet = import_fleet(user=user, content=content)
        joining.enter(user=user, campaign=campaign, fleet=fleet, invite=campaign.invite)
    for number in range(1, ROUNDS_PLAYED + 2):
        starting.pair_round(user=organiser, campaign=campaign, number=number)
        games = list(starting.fixtures_of(campaign, number))
        for fixture in games if number <= ROUNDS_PLAYED else games[:1]:
            _play(fixture)
        pick_talents(campaign)
        if number in (2, ROUNDS_PLAYED):
            go_shopping(campaign)
    write_briefing(user=organiser, campaign=campaign, number=ROUNDS_PLAYED + 1, **BRIEFING)
    return campaign


def _play(fixture: Fixture) -> None:
    for entry in fixture.sides.values():
        assert entry.user
        fighting.commit(user=entry.user, fixture=fixture)


def pick_talents(campaign: Campaign) -> None:
    due = Career.objects.filter(campaign=campaign, may_pick=True, entry__computer=False)
    careers = list(due.select_related("entry__user"))
    by_entry = squadrons(campaign, [career.entry for career in careers])
    for career in careers:
        entry = career.entry
        assert entry.user
        offers = by_entry[entry.pk].talents_on_offer(career.pilot)
        talent = offers[career.experience % len(offers)].key
        joining.pick_talent(user=entry.user, entry=entry, pilot=career.pilot, talent=talent)
