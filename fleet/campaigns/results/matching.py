"""Which game a report is about, so that two people who tell of one game make one result."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from battles.engine.core.errors import BadInput
from battles.ownership import is_id
from fleet.accounts.models import User
from fleet.campaigns.fixtures.finding import fixtures_between
from fleet.campaigns.models import Campaign, Entry, Fixture, Receipt, Result
from fleet.campaigns.permissions import playing_entry, require_running
from fleet.campaigns.results.telling import Telling

ONE_EVENING = timedelta(hours=6)
"""How long after a game counts a late report may still be about it."""


class MayBeRepeat(BadInput):
    """A report may be about a game that already counts, and only its sender can say."""

    def __init__(self, result: Result) -> None:
        super().__init__(
            f"This may be a repeat of result {result.pk}, which already counts: {result}. If it is "
            f'that battle, name its fixture, {result.fixture_id}. If not, send "another": true.'
        )
        self.result = result


def result_with_key(campaign: Campaign, key: str) -> Result | None:
    if not key:
        return None
    keyed = Receipt.objects.filter(key=key).values("result")
    return campaign.results.filter(Q(key=key) | Q(pk__in=keyed)).first()


def entries_in(campaign: Campaign, a: str, b: str, fixture_id: str | None) -> tuple[Entry, Entry]:
    """Both must be playing, unless the game has a report that waits to be finished."""
    reported = campaign.fixtures.filter(state__in=Fixture.UNCONFIRMED)
    if fixture := reported.filter(pk=fixture_id).first() if is_id(fixture_id) else None:
        entries = campaign.entries.in_bulk([fixture.a_id, fixture.b_id])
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
    if unreported := fixtures_between(a, b).filter(state__in=Fixture.UNREPORTED).first():
        # A report opens the next chapter, perhaps against the same enemy, so a repeat fits that.
        repeated = [game for game in recent if game.winner_id == telling.winner]
        if unreported.chapter and repeated:
            raise MayBeRepeat(repeated[-1])
        return None
    answered = [game for game in recent if game.is_unconfirmed and _answers(user, game, telling)]
    if alike and not answered:
        raise MayBeRepeat(alike[-1])
    return answered[-1].fixture_id if answered else None


def _answers(user: User, waiting: Result, telling: Telling) -> bool:
    """On a ladder, one person's second report is a second game, and so is another winner."""
    if waiting.fixture.round or waiting.fixture.chapter or telling.revision is not None:
        return True
    if waiting.status == Result.Status.DISPUTED:
        return not has_spoken(user, waiting)
    return waiting.reporter_id != user.pk and waiting.winner_id == telling.winner


def meeting_after(a: Entry, b: Entry, meeting: int) -> str | None:
    """The first fixture of theirs that was arranged after that meeting, if there is one yet."""
    later = fixtures_between(a, b).filter(meeting__gt=meeting).order_by("meeting")
    return later.exclude(state=Fixture.State.CANCELLED).values_list("pk", flat=True).first()


def fixture_for(a: Entry, b: Entry, wanted: str | None, scenario: str) -> Fixture:
    """The one wanted, or else their unreported one. On a ladder, a game needs no arranging."""
    between, rules = fixtures_between(a, b), a.campaign.format_rules
    if wanted:
        fixture = between.filter(pk=wanted).first() if is_id(wanted) else None
    elif rules.has_challenges:
        fixture, _ = rules.meet(a, b, scenario)
    else:
        unreported = between.filter(state__in=Fixture.UNREPORTED)
        fixture = unreported.first() or between.filter(state__in=Fixture.UNCONFIRMED).first()
    if fixture is None or fixture.state == Fixture.State.CANCELLED:
        raise BadInput(f"{a} and {b} have no fixture left to play.")
    return fixture
