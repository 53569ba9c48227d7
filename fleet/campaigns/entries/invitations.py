"""The invitation that someone left to build a fleet, kept so that the builder can lead back."""

from django.http import HttpRequest
from django.urls import reverse

from fleet.campaigns.entries.joining import is_invited
from fleet.campaigns.models import Campaign

SESSION_KEY = "invitation"


def remember(request: HttpRequest, campaign: Campaign, invite: str) -> None:
    if request.session.get(SESSION_KEY) != (held := [campaign.pk, invite]):
        request.session[SESSION_KEY] = held


def forget(request: HttpRequest) -> None:
    request.session.pop(SESSION_KEY, None)


def recall(request: HttpRequest, game: str) -> tuple[Campaign, str] | None:
    """Its campaign and the link that they came by, if it is of this game and they can enter."""
    if not (held := request.session.get(SESSION_KEY)):
        return None
    pk, invite = held
    open_to_entries = Campaign.objects.filter(game=game, finished=False, takes_entries=True)
    campaign = open_to_entries.filter(pk=pk).exclude(entries__user=request.user.pk or 0).first()
    if campaign is None or not is_invited(request.user, campaign, invite):
        return None
    return campaign, reverse("campaigns:join", args=[pk], query={"invite": invite})
