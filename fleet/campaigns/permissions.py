"""What every write to a campaign does: wait its turn, check who asks, and leave a note."""

from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.http import Http404

from battles.engine.core.errors import BadInput
from battles.ownership import is_id
from fleet.accounts.models import User
from fleet.campaigns.models import Campaign, Entry, Fixture, Note, Pin, Result

Held = TypeVar("Held", Entry, Fixture, Pin, Result)


def hold(campaign_id: str) -> Campaign:
    """The campaign as it now stands. All other writes to it wait until the transaction ends."""
    return Campaign.objects.select_for_update().find(campaign_id)


def hold_if_there(campaign_id: str) -> Campaign | None:
    """Like `hold`, for work that may find its campaign deleted."""
    return Campaign.objects.select_for_update().filter(pk=campaign_id).first()


def hold_part(part: Held) -> Held:
    """The part as it stands once its campaign is held."""
    campaign = hold(part.campaign_id)
    fresh = type(part).objects.filter(pk=part.pk).first()
    if fresh is None:
        raise Http404(f"That {part._meta.verbose_name} is no longer there.")
    fresh.campaign = campaign
    if isinstance(fresh, Result):
        fresh.fixture.campaign = campaign
    return fresh


def require_organiser(user: User, campaign: Campaign) -> None:
    if not campaign.is_run_by(user):
        raise PermissionDenied("Only an organiser of this campaign can do that.")


def hold_as_organiser(user: User, campaign: Campaign) -> Campaign:
    campaign = hold(campaign.pk)
    require_organiser(user, campaign)
    return campaign


def require_running(campaign: Campaign) -> None:
    if campaign.finished:
        raise BadInput("This campaign has finished.")


def require_reason(reason: str) -> None:
    if not reason.strip():
        raise BadInput("say why, for the audit trail.", field="reason")


def playing_entry(campaign: Campaign, field: str, entry_id: str) -> Entry:
    entries = campaign.entries.select_related("user")
    entry = entries.filter(pk=entry_id).first() if is_id(entry_id) else None
    if entry is None:
        raise BadInput("there is no such entry in this campaign.", field=field)
    if not entry.is_active:
        raise BadInput(
            f"{entry} is not playing ({entry.get_status_display().lower()}).", field=field
        )
    return entry


def _named(entry: Entry | None) -> tuple[int | None, Entry | None]:
    """A note names a player by their user, and a guest or the computer by their entry."""
    if entry is None:
        return None, None
    return entry.user_id, entry if entry.has_no_account else None


def draft_note(
    about: Campaign | Entry | Fixture | Result,
    actor: User | None,
    text: str,
    detail: str = "",
    *,
    news: bool = False,
    whom: User | None = None,
) -> Note:
    """An unsaved line of the trail. `text` is a pattern, so what a user typed goes in `detail`."""
    line = Note(actor=actor, text=text, detail=detail, is_news=news, a=whom)
    line.campaign_id = about.pk if isinstance(about, Campaign) else about.campaign_id
    if isinstance(about, Entry):
        line.a_id, line.guest_a = _named(about)
    elif not isinstance(about, Campaign):
        line.a_id, line.guest_a = _named(about.a)
        line.b_id, line.guest_b = _named(about.second if isinstance(about, Result) else about.b)
        line.result = about if isinstance(about, Result) else None
    return line


def note(
    about: Campaign | Entry | Fixture | Result,
    actor: User | None,
    text: str,
    detail: str = "",
    *,
    news: bool = False,
    whom: User | None = None,
) -> None:
    """Add a line to the audit trail."""
    draft_note(about, actor, text, detail, news=news, whom=whom).save(force_insert=True)
