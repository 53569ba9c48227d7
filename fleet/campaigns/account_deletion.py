"""What becomes of a user's campaigns when their account is deleted."""

from django.db.models import Q

from fleet.accounts.models import User
from fleet.campaigns.entries.joining import drop
from fleet.campaigns.models import Campaign, Entry, Scoresheet
from fleet.campaigns.organising.running import erase
from fleet.campaigns.permissions import hold, note


def leave_campaigns(instance: User, **kwargs: object) -> None:
    """Their entries stay, with no name. Runs inside the transaction that deletes them."""
    Entry.objects.filter(user=instance).update(guest="")
    # Ticks are labelled with their players' names.
    Scoresheet.objects.filter(Q(fixture__a__user=instance) | Q(fixture__b__user=instance)).delete()
    for pk in Campaign.objects.with_member(instance).order_by("pk").values_list("pk", flat=True):
        campaign = hold(pk)
        entry = campaign.entry_of(instance)
        if entry and (not campaign.finished or entry.status == Entry.Status.WAITING):
            drop(user=instance, entry=entry)
        if campaign.is_owned_by(instance):
            _hand_over(campaign, instance)


def _hand_over(campaign: Campaign, leaver: User) -> None:
    """To a co-organiser, or else to the player of longest standing."""
    others = campaign.entries.exclude(user=leaver).exclude(user=None)
    player = others.filter(status=Entry.Status.ACTIVE).first()
    heir = campaign.co_organisers.order_by("date_joined").first() or (player and player.user)
    if heir:
        campaign.co_organisers.remove(heir)
        campaign.owner = heir
        campaign.save(update_fields=["owner"])
        note(campaign, None, "The campaign passed to {a}.", whom=heir, news=True)
    elif not others.exists():
        erase(campaign)
