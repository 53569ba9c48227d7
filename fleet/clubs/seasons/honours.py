"""What outlasts a season. All of it is read from confirmed results, so a void corrects it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet

from battles.alphabet import plain
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES
from fleet.accounts.names import folded
from fleet.campaigns.display.names import with_names
from fleet.campaigns.models import Campaign, Career, Entry, Result, Standing
from fleet.campaigns.models.livery import Livery
from fleet.campaigns.season.standings import Score, fold
from fleet.clubs.members.models import Club

TOP_PILOTS = 10


@dataclass(frozen=True)
class Title:
    campaign: Campaign
    champions: list[Entry]


@dataclass(frozen=True)
class Record:
    entry: Entry
    """This is the person's latest."""
    wins: int
    draws: int
    losses: int
    rating: int
    deviation: int


@dataclass
class Guest:
    """One person, however many of the club's campaigns they are entered in."""

    name: str
    entries: list[Entry] = field(default_factory=list)


def _shown_in(club: Club) -> Q:
    return Q(campaign__club=club, campaign__hidden=False)


def titles_of(club: Club) -> list[Title]:
    """The champions of each finished campaign in which anyone has won a game, newest first."""
    ended = club.campaigns.filter(finished=True, hidden=False)
    finished = [campaign for campaign in ended if campaign.format_rules.has_champion(campaign)]
    firsts = [
        entry
        for campaign in finished
        for entry, rank in campaign.format_rules.shared_ranks(campaign).items()
        if rank == 1
    ]
    played = Result.objects.filter(status=Result.Status.CONFIRMED, campaign__in=finished)
    best = Standing.objects.filter(Q(rank=1) | Q(entry__in=firsts))
    champions = defaultdict(list)
    for line in with_names(best.filter(campaign__in=played.values("campaign")), "entry"):
        champions[line.campaign_id].append(line.entry)
    return [Title(each, champions[each.pk]) for each in finished if each.pk in champions]


def top_pilots(club: Club) -> QuerySet[Career]:
    pilots = Career.objects.filter(_shown_in(club), kills__gt=0, entry__computer=False)
    return with_names(pilots.select_related("campaign"), "entry")[:TOP_PILOTS]


def _person(entry: Entry) -> str:
    if entry.is_guest:
        return f"guest {folded(entry.guest)}"
    return f"user {entry.user_id}" if entry.user_id else f"former {entry.pk}"


def records_of(club: Club) -> Iterator[tuple[RuleSet, list[Record]]]:
    """For each game, everyone's record against other people in all of its campaigns."""
    humans = Entry.objects.filter(_shown_in(club), computer=False).select_related("user")
    entries = list(humans.only("user__username", "guest", "computer", "look"))
    person = {entry.pk: _person(entry) for entry in entries}
    people = {person[entry.pk]: entry for entry in entries}
    counted = Result.objects.filter(_shown_in(club), status=Result.Status.CONFIRMED)
    rows = counted.order_by("created", "pk").values_list("campaign__game", "a", "b", "winner")
    scores = defaultdict(list)
    for game, a, b, winner in rows:
        if a in person and b in person:
            scores[game].append(Score(person[a], person[b], person.get(winner)))
    for game, rules in GAMES.items():
        records = [
            Record(
                people[key],
                line.count(1),
                line.count(0.5),
                line.count(0),
                round(line.rating.value),
                round(line.rating.deviation),
            )
            for key, line in fold(list(people), scores[game]).items()
            if line.games
        ]
        if records:
            yield rules, sorted(records, key=lambda record: -record.rating)


def liveries_in(club: Club) -> dict[int | None, Livery]:
    """Each user wears the livery of their latest entry."""
    entries = Entry.objects.filter(_shown_in(club)).exclude(user=None).only("user", "look")
    return {entry.user_id: entry.livery for entry in entries}


def guests_of(club: Club) -> list[Guest]:
    entered = Entry.objects.filter(_shown_in(club), user=None, computer=False)
    guests: dict[str, Guest] = {}
    for entry in entered.exclude(guest="").select_related("campaign").order_by("-created"):
        guests.setdefault(folded(entry.guest), Guest(entry.guest)).entries.append(entry)
    return [guests[key] for key in sorted(guests, key=plain)]
