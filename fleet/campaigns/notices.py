"""What a campaign tells its players, and its club's channel. Each is called with it held.

A fixture is the subject of all the notices about its game, so that its next step clears them.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.text import get_text_list

from battles.background import task
from battles.bulk import one_of_many
from fleet.campaigns.models import Campaign, Entry, Fixture, Result
from fleet.campaigns.permissions import hold_if_there
from fleet.campaigns.recompute import fold_table
from fleet.clubs.chat.posting import is_connected, post
from fleet.clubs.notices import inbox
from fleet.clubs.notices.models import Kind, Notice

WARNING = timedelta(days=1)
"""Players hear of a deadline this long before it, or halfway there if that is later."""
_OF_A_STEP = (Kind.CHALLENGE, Kind.PAIRING, Kind.DEADLINE, Kind.CONFIRM, Kind.DISPUTE)


def _notice(user: int, fixture: Fixture, text: str, mentions: int | None = None) -> Notice:
    facts = {"url": fixture.get_absolute_url(), "subject": fixture.pk, "scope": fixture.campaign_id}
    return Notice(user_id=user, mentions_id=mentions, text=text, **facts)


def _players(fixtures: Iterable[Fixture]) -> Iterable[tuple[int, Entry, Fixture]]:
    """Each user who plays in one of these games, with their opponent and the game."""
    for fixture in fixtures:
        for own, other in ((fixture.a, fixture.b), (fixture.b, fixture.a)):
            if own and other and own.user_id and own.status != Entry.Status.REMOVED:
                yield own.user_id, other, fixture


def challenged(fixture: Fixture, by: Entry) -> None:
    campaign = fixture.campaign
    act = f"attacks {fixture.system}" if fixture.system else "challenges you"
    text = f"{by} {act} in {campaign}."
    told = [_notice(u, fixture, text, by.user_id) for u, o, _ in _players([fixture]) if o == by]
    inbox.tell_each(Kind.CHALLENGE, told)
    if not fixture.against_computer:
        post(campaign.audience_id, lambda: f"{campaign}: {fixture}.", fixture.get_absolute_url())


def paired(campaign: Campaign, number: int, fixtures: Sequence[Fixture]) -> None:
    """Load the fixtures' entries with their users."""
    title = f"{campaign}, {campaign.round_name(number).lower()}"
    notices = []
    for user, other, fixture in _players(fixtures):
        where = f" at table {fixture.table}" if fixture.table else ""
        notices.append(_notice(user, fixture, f"{title}: you play {other}{where}.", other.user_id))
    inbox.tell_each(Kind.PAIRING, notices)
    url = reverse("campaigns:round", args=[campaign.pk, number])
    post(campaign.audience_id, lambda: "\n".join([f"{title}:", *map(str, fixtures)]), url)


def warn_before(deadline: datetime, campaign: Campaign, fixtures: Iterable[Fixture]) -> None:
    if ids := list(dict.fromkeys(fixture.pk for _, _, fixture in _players(fixtures))):
        ahead = min(WARNING, (deadline - timezone.now()) / 2)
        warn_of_deadline.using(run_after=deadline - ahead).enqueue(campaign.pk, ids)


@task()
def warn_of_deadline(campaign_id: str, fixture_ids: list[str]) -> None:
    """Games that have begun are left out, and so are those whose deadline has been put off."""
    with one_of_many():
        if not (campaign := hold_if_there(campaign_id)):
            return
        now, games = timezone.now(), campaign.fixtures.select_related("a__user", "b__user")
        due = games.filter(
            pk__in=fixture_ids, state=Fixture.State.OPEN, deadline__range=(now, now + WARNING)
        )
        text = "Your battle against {} in {} is due within a day."
        notices = [
            _notice(user, fixture, text.format(other, campaign), other.user_id)
            for user, other, fixture in _players(due)
        ]
        inbox.tell_each(Kind.DEADLINE, notices)


def deadline_moved(fixture: Fixture) -> None:
    inbox.clear(subject=fixture.pk, kind=Kind.DEADLINE)


def reported(result: Result) -> None:
    """An organiser confirms for a guest or the computer."""
    fixture, campaign, reporter = result.fixture, result.campaign, result.reporter
    users = {user for user, _, _ in _players([fixture])} - {result.reporter_id}
    text = f"{reporter} reported {'your' if users else 'a'} battle in {campaign}. Is it right?"
    others = users or campaign.organisers() - {result.reporter_id}
    inbox.tell_each(Kind.CONFIRM, [_notice(u, fixture, text, result.reporter_id) for u in others])


def disputed(result: Result, by: int) -> None:
    fixture, campaign = result.fixture, result.campaign
    users = ({user for user, _, _ in _players([fixture])} | campaign.organisers()) - {by}
    name = next(entry for entry in fixture.sides.values() if entry.user_id == by)
    text = f"{name} disputes a report in {campaign}."
    inbox.tell_each(Kind.DISPUTE, [_notice(user, fixture, text, by) for user in users])


def moved_on(fixtures: Iterable[Fixture]) -> None:
    inbox.clear(subject__in=[fixture.pk for fixture in fixtures], kind__in=_OF_A_STEP)


def result_news(result: Result, label: str = "") -> None:
    """The channel hears of games that were played, and not of the computer's with itself."""
    if result.b and not (result.a.computer and result.b.computer):
        campaign, url = result.campaign, result.get_absolute_url()
        post(campaign.audience_id, lambda: f"{campaign}{label}: {result.story}", url)


def surcharged(entry: Entry, percent: int) -> None:
    """Tell its player, or for a guest the organisers. A surcharge that is lifted needs no act."""
    if not percent:
        surcharge_seen_to(entry)
        return
    campaign, whose = entry.campaign, f"The fleet of {entry}" if entry.is_guest else entry.name
    inbox.tell(
        Kind.SURCHARGE,
        campaign.organisers() if entry.is_guest else [entry.user_id],
        text=f"{whose} pays a surcharge of {percent}% in {campaign}.",
        url=f"{entry.get_absolute_url()}#surcharge",
        subject=entry.pk,
        scope=campaign.pk,
    )


def surcharge_seen_to(entry: Entry) -> None:
    inbox.clear(subject=entry.pk, kind=Kind.SURCHARGE)


def season_ended(campaign: Campaign) -> None:
    inbox.clear(scope=campaign.pk, kind=Kind.SURCHARGE)
    inbox.clear(subject=campaign.pk, kind=Kind.SEASON)
    played = campaign.results.filter(status=Result.Status.CONFIRMED)
    if is_connected(campaign.audience_id) and played.exists():
        post(campaign.audience_id, lambda: _verdict(campaign), campaign.get_absolute_url())


def _verdict(campaign: Campaign) -> str:
    """The standings are folded afresh, since a season may end in the middle of a recompute."""
    if not campaign.format_rules.has_champion(campaign):
        return f"{campaign} is over, and no one has won it."
    shared = campaign.format_rules.shared_ranks(campaign)
    first = {fold_table(campaign)[0].entry, *(pk for pk, rank in shared.items() if rank == 1)}
    names = [str(entry) for entry in campaign.entries.filter(pk__in=first)]
    title = "Champions" if len(names) > 1 else "Champion"
    return f"{campaign} is over. {title}: {get_text_list(list(names), 'and')}."


def review_access(campaign: Campaign) -> None:
    """Withdraw its notices from anyone who no longer belongs in it."""
    inbox.restrict(campaign.pk, campaign.insiders())
