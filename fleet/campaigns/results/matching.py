"""Which game a report is about, so that two people who tell of one game make one result."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from battles.engine.core.errors import BadInput
from battles.ownership import is_id
from fleet.accounts.models import User
from fleet.campaigns.models import Campaign, Entry, Fixture, Receipt, Result
from fleet.campaigns.permissions import playing_entry, require_running
from fleet.campaigns.results.telling import Telling

ONE_EVENING = timedelta(hours=6)
"""How long after a game counts a late report may still be about it."""


def fixtures_between(a: Entry, b: Entry) -> QuerySet[Fixture]:
    return Fixture.objects.filter(Q(a=a, b=b) | Q(a=b, b=a)).select_related("a__user", "b__user")


def standing_result(fixture: Fixture) -> Result | None:
    """The one that is not void."""
    result = fixture.results.exclude(status=Result.Status.VOID).first()
    if result:
        result.campaign = fixture.campaign
    return result


def result_with_key(campaign: Campaign, key: str) -> Result | None:
    if not key:
        return None
    keyed = Receipt.objects.filter(key=key).values("result")
    return campaign.results.filter(Q(key=key) | Q(pk__in=keyed)).first()


def entries_in(campaign: Campaign, a: str, b: str, fixture_id: str | None) -> tuple[Entry, Entry]:
    """Both must be playing, unless the game has a report that waits to be finished."""
    reported = campaign.fixtures.filter(status=Fixture.Status.REPORTED)
    if fixture := reported.filter(pk=fixture_id).first() if is_id(fixture_id) else None:
        entries = {entry.pk: entry for entry in fixture.sides.values()}
        if entries.keys() == {a, b}:
            return entries[a], entries[b]
    require_running(campaign)
    return playing_entry(campaign, "a", a), playing_entry(campaign, "b", b)


def recent_games(a: Entry, b: Entry) -> list[Result]:
    """Their games at the table that wait for confirmation or are from tonight, oldest first."""
    tonight = Q(status=Result.Status.CONFIRMED, created__gt=timezone.now() - ONE_EVENING)
    games = Result.objects.filter(Q(a=a, b=b) | Q(a=b, b=a), kind=Result.Kind.TABLE)
    return list(games.filter(tonight | Q(status__in=Result.WAITING)).order_by("created"))


def has_spoken(user: User, result: Result) -> bool:
    """Whether they have reported, confirmed, disputed or ruled on it."""
    return result.trail.filter(actor=user).exists() or result.receipts.filter(user=user).exists()


def likely_fixture(user: User, a: Entry, b: Entry, telling: Telling) -> str | None:
    """For a report that names no fixture. None means a game that no one has reported yet."""
    recent = recent_games(a, b)
    alike = [g for g in recent if g.winner_id == telling.winner and not has_spoken(user, g)]
    if waiting := [game for game in alike if game.is_unconfirmed]:
        return waiting[0].fixture_id
    if fixtures_between(a, b).filter(status=Fixture.Status.OPEN).exists():
        return None
    answered = [game for game in recent if game.is_unconfirmed and _answers(user, game, telling)]
    games = answered or alike
    return games[-1].fixture_id if games else None


def _answers(user: User, waiting: Result, telling: Telling) -> bool:
    """On a ladder, one person's second report is a second game, and so is another winner."""
    if waiting.fixture.round or telling.revision is not None:
        return True
    if waiting.status == Result.Status.DISPUTED:
        return not has_spoken(user, waiting)
    return waiting.reporter_id != user.pk and waiting.winner_id == telling.winner


def fixture_for(
    campaign: Campaign, a: Entry, b: Entry, wanted: str | None, scenario: str
) -> Fixture:
    """The one wanted, or else their open one. On a ladder, a game needs no arranging."""
    between = fixtures_between(a, b)
    if wanted:
        fixture = between.filter(pk=wanted).first() if is_id(wanted) else None
    elif not (fixture := between.filter(status=Fixture.Status.OPEN).first()):
        if not campaign.has_rounds:
            scenario = campaign.choose_scenario(scenario)
            return Fixture.objects.create(campaign=campaign, a=a, b=b, scenario=scenario)
        fixture = between.filter(status=Fixture.Status.REPORTED).first()
    if fixture is None or fixture.status == Fixture.Status.CANCELLED:
        raise BadInput(f"{a} and {b} have no fixture left to play.")
    fixture.campaign = campaign
    return fixture
