"""What becomes of a user's campaigns when their account is deleted."""

from django.db.models import Q
from django.dispatch import receiver

from fleet.accounts.models import User
from fleet.accounts.services import deleting_account
from fleet.campaigns.entries.joining import drop
from fleet.campaigns.models import Campaign, Entry, Note, Scoresheet
from fleet.campaigns.organising.running import erase
from fleet.campaigns.permissions import hold, note


@receiver(deleting_account)
def hold_campaigns(user: User, **kwargs: object) -> None:
    """Lock every campaign that mentions the user, since their deletion writes to each."""
    entered = Entry.objects.filter(user=user).values_list("campaign", flat=True)
    noted = Note.objects.filter(Q(actor=user) | Q(a=user) | Q(b=user)).order_by().distinct()
    run = Campaign.objects.run_by(user).values_list("pk", flat=True)
    campaigns = Campaign.objects.filter(
        pk__in={*entered, *noted.values_list("campaign", flat=True), *run}
    )
    for campaign in campaigns.order_by("pk").select_for_update():
        # The note changes the campaign's stamp, so that no cached panel keeps their name.
        note(campaign, None, "Someone closed their account, and is now a former player.")


def leave_campaigns(instance: User, **kwargs: object) -> None:
    """Leave their entries with no name. This runs in the transaction that deletes the user."""
    Entry.objects.filter(user=instance).update(guest="")
    # Ticks are labelled with their players' names.
    Scoresheet.objects.filter(Q(fixture__a__user=instance) | Q(fixture__b__user=instance)).delete()
    for pk in Campaign.objects.joined_by(instance).order_by("pk").values_list("pk", flat=True):
        campaign = hold(pk)
        entry = campaign.entry_of(instance)
        if entry and (not campaign.finished or entry.status == Entry.Status.WAITING):
            drop(user=instance, entry=entry)
        if campaign.is_owned_by(instance):
            _hand_over(campaign, instance)


def _hand_over(campaign: Campaign, leaver: User) -> None:
    """Pass the campaign to a co-organiser, or else to the player of longest standing."""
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
