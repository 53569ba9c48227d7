"""Computer rivals, and teams."""

from statistics import median

from django.core.exceptions import PermissionDenied
from django.db import transaction
from msgspec.structs import replace

from battles.engine.core.errors import BadInput, naming
from battles.engine.core.fleet import MAX_NAME
from battles.engine.core.nodes import clean_text
from battles.ownership import new_id
from fleet.accounts.models import User
from fleet.campaigns.entries.joining import require_room
from fleet.campaigns.formats.sector.mapping import require_sector
from fleet.campaigns.formats.sector.rules.names import RIVAL_NAMES
from fleet.campaigns.models import Campaign, Entry, Pin
from fleet.campaigns.permissions import (
    hold_as_organiser,
    hold_part,
    note,
    require_organiser,
    require_running,
)
from fleet.campaigns.recompute import recompute, squadrons
from fleet.campaigns.season.garrisons import raise_fleet


@transaction.atomic
def add_rival(*, user: User, campaign: Campaign) -> Entry:
    """Add a player whom the computer runs, with a stock fleet as strong as the others'."""
    campaign = hold_as_organiser(user, campaign)
    require_sector(campaign)
    require_running(campaign)
    require_room(campaign)
    everyone = list(campaign.entries.select_related("user"))
    taken = {str(entry) for entry in everyone}
    name = next(name for name in RIVAL_NAMES if name not in taken)
    people = squadrons(campaign, [entry for entry in everyone if not entry.computer]).values()
    usual = campaign.points_limit or campaign.rules.usual_points
    points = round(median([s.record.counts_for(s.pinned.points) for s in people] or [usual]))
    pinned = raise_fleet(campaign.rules, f"{name.split()[-1]}’s Fleet", points, new_id())
    entry = campaign.entries.create(
        guest=name, name=pinned.fleet.name, computer=True, status=Entry.Status.ACTIVE
    )
    berths = [replace(b, ship=new_id(), crew={s: new_id() for s in b.crew}) for b in pinned.berths]
    columns = Pin.columns_for(replace(pinned, berths=tuple(berths)))
    entry.pins.create(campaign=campaign, place=campaign.next_place(), **columns)
    note(campaign, user, "{actor} added a computer rival.", name, news=True)
    recompute(campaign, [entry])
    return entry


def has_home(entry: Entry) -> bool:
    return entry.campaign.systems.filter(home_of=entry).exists()


@transaction.atomic
def dismiss_rival(*, user: User, entry: Entry) -> None:
    """Undo adding one that has no home yet."""
    entry = hold_part(entry)
    require_organiser(user, campaign := entry.campaign)
    if not entry.computer or has_home(entry):
        raise BadInput(f"{entry} has a place in the season. Remove them instead.")
    note(campaign, user, "{actor} dismissed a computer rival.", str(entry), news=True)
    entry.delete()
    recompute(campaign, [])


@transaction.atomic
def join_team(*, user: User, entry: Entry, team: str) -> None:
    """Whoever gives the same name is in the same team. A blank name leaves it."""
    entry = hold_part(entry)
    campaign = entry.campaign
    if not (entry.is_held_by(user) or campaign.is_run_by(user)):
        raise PermissionDenied("Only its player or an organiser can choose an entry’s team.")
    require_sector(campaign)
    with naming("team"):
        team = clean_text(" ".join(team.split()), MAX_NAME)
    known = campaign.entries.exclude(pk=entry.pk).values_list("team", flat=True)
    team = next((name for name in known if name.casefold() == team.casefold()), team)
    if team == entry.team:
        return
    if has_home(entry):
        raise BadInput("a team is fixed once its player has a home.", field="team")
    entry.team = team
    entry.save(update_fields=["team"])
    note(campaign if entry.computer else entry, user, _team_news(entry), team, news=True)


def _team_news(entry: Entry) -> str:
    who = entry.guest if entry.computer else "{a}"
    return f"{who} joined a team." if entry.team else f"{who} left their team."
