"""Finds a user's own things by name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Length

from battles.art import silhouette_of
from battles.banners import Flag, flag_in
from battles.models import Battle
from battles.templatetags.art import emblem, silhouette
from fleet.accounts.models import User
from fleet.campaigns.models import Campaign
from fleet.clubs.members.models import Club
from fleet.clubs.templatetags.clubs import club_colours
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet
from fleet.collection.missions.models import Mission
from fleet.collection.pilots.models import Pilot
from fleet.collection.shelves import kind_named
from fleet.collection.traits.models import OwnTrait
from fleet.play.matches.models import Match, Player
from fleet.play.matches.people import Person


class Look(NamedTuple):
    """How a thing shows among the results, beside its name."""

    art: str
    line: str
    colours: Sequence[str] = ()
    sides: Sequence[Flag] = ()
    """A battle shows these facing each other, in place of its name and art."""


@dataclass(frozen=True)
class Kind:
    title: str
    find: Callable[[User, list[str]], QuerySet[Any]]
    look: Callable[[Any], Look]


def _having(words: list[str], *columns: str) -> Q:
    """Require each of the words, in any of the columns."""
    choices = ([Q((f"{column}__plain__contains", word)) for column in columns] for word in words)
    return Q(*(reduce(or_, choice) for choice in choices))


def _named(things: QuerySet[Any], words: list[str]) -> QuerySet[Any]:
    """Put the shortest names first, since they are the closest to what was typed."""
    return things.filter(_having(words, "name")).order_by(Length("name"), "name__plain", "pk")


def _fleets(user: User, words: list[str]) -> QuerySet[Fleet]:
    fleets = Fleet.objects.owned_by(user).select_related("faction").prefetch_related("edition")
    return _named(fleets, words)


def _pilots(user: User, words: list[str]) -> QuerySet[Pilot]:
    pilots = Pilot.objects.owned_by(user).filter(_having(words, "name", "full_name"))
    return pilots.order_by(Length("name"), "name__plain", "pk")


def _under_way(user: User, words: list[str]) -> QuerySet[Match]:
    """A finished battle is found by its report."""
    matches = Match.objects.played_by(Person(user)).unfinished()
    sides = Player.objects.filter(match__in=matches)
    for word in words:
        matches = matches.filter(pk__in=sides.filter(_having([word], "fleet_name")).values("match"))
    return matches.with_players()


def _reports(user: User, words: list[str]) -> QuerySet[Battle]:
    reports = Battle.objects.owned_by(user).defer("packed_report")
    return reports.filter(_having(words, "a_name", "b_name", "mission_name"))


def _flagged(thing: Fleet | Faction) -> Look:
    return Look(emblem(thing.emblem, thing.colours), thing.rules.name, thing.colours)


def _design(design: Design) -> Look:
    line = " · ".join(filter(None, (design.rules.name, design.ship_class)))
    return Look(silhouette(silhouette_of(design.snapshot(), design.rules)), line)


def _pilot(pilot: Pilot) -> Look:
    line = " · ".join(filter(None, (pilot.full_name, pilot.rules.name, pilot.rank.name)))
    return Look(emblem(pilot.portrait or "wing"), line)


def _club(club: Club) -> Look:
    colours = club_colours(club)
    return Look(emblem(club.emblem, colours), "Your club", colours)


def _battle(match: Match) -> Look:
    sides = [flag_in(side.fleet_file) for side in match.sides.values()]
    return Look("", f"{match.rules.name} · {match.scenario_name}", sides=sides)


def _report(report: Battle) -> Look:
    """It leaves out the winner, for those who hide results until they have watched."""
    return Look("", report.setting, sides=report.sides)


KINDS = {
    "fleets": Kind("Fleets", _fleets, _flagged),
    "factions": Kind(
        "Factions", lambda user, words: _named(Faction.objects.owned_by(user), words), _flagged
    ),
    "designs": Kind(
        "Designs", lambda user, words: _named(Design.objects.owned_by(user), words), _design
    ),
    "pilots": Kind("Pilots", _pilots, _pilot),
    "traits": Kind(
        "Your traits",
        lambda user, words: _named(OwnTrait.objects.owned_by(user), words),
        lambda trait: Look(emblem("bolt"), f"{trait.rules.name} · {trait.kind_name}"),
    ),
    "missions": Kind(
        "Missions",
        lambda user, words: _named(Mission.objects.owned_by(user), words),
        lambda mission: Look(emblem("eye"), mission.rules.name),
    ),
    "operations": Kind(
        "Operations",
        lambda user, words: _named(kind_named("operation").objects.owned_by(user), words),
        lambda operation: Look(emblem("star"), operation.summary),
    ),
    "campaigns": Kind(
        "Campaigns",
        lambda user, words: _named(Campaign.objects.with_member(user), words),
        lambda campaign: Look(emblem("crown"), campaign.summary),
    ),
    "clubs": Kind(
        "Clubs", lambda user, words: _named(Club.objects.with_member(user), words), _club
    ),
    "battles": Kind("Battles under way", _under_way, _battle),
    "reports": Kind("Reports", _reports, _report),
}
