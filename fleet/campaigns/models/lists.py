"""The army lists that a campaign has approved, and the keys with which it lets people read them."""

from typing import TYPE_CHECKING

from django.contrib.auth.models import AnonymousUser
from django.core import signing
from django.db import models
from django.utils.crypto import constant_time_compare

from battles.ownership import is_id
from fleet.accounts.models import User
from fleet.campaigns.models.campaign import Campaign
from fleet.collection.army_lists.models import Edition

if TYPE_CHECKING:
    from battles.ownership import Visitor

INVITED, ONLOOKER = "invited", "onlooker"
"""A key is held by a member's id, or else by whoever is invited or can see the campaign."""


class CampaignList(models.Model):
    """A fleet that keeps to it is no homebrew. If any are required, fleets must keep to one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="lists")
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="approvals")
    required = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "edition"], name="one_approval_an_edition")
        ]

    def __str__(self) -> str:
        return str(self.edition)

    @staticmethod
    def opens(edition_id: str, key: str) -> bool:
        """Say whether a campaign gave out this key, and would still give it to the same holder."""
        campaign_id, _, rest = key.partition(".")
        if not is_id(campaign_id) or not (campaign := Campaign.objects.filter(pk=campaign_id)):
            return False
        due = _key(campaign[0], edition_id, holder=rest.partition(".")[0])
        return constant_time_compare(key, due)


def list_key(campaign: Campaign, edition_id: str, user: "Visitor", invited: bool = False) -> str:
    """Give a reader of the campaign their key to an edition, however private its faction is.

    The key is empty if the campaign gives them no reason to read that edition.
    """
    if _is_member(campaign, user):
        return _key(campaign, edition_id, str(user.pk))
    return _key(campaign, edition_id, INVITED if invited else ONLOOKER)


def _is_member(campaign: Campaign, user: "Visitor") -> bool:
    return Campaign.objects.with_member(user).filter(pk=campaign.pk).exists()


def _key(campaign: Campaign, edition_id: str, holder: str) -> str:
    if not (reason := _reason(campaign, edition_id, holder)):
        return ""
    signer = signing.Signer(salt="edition")
    return f"{campaign.pk}.{holder}." + signer.signature(f"{edition_id} {holder} {reason}")


def _reason(campaign: Campaign, edition_id: str, holder: str) -> str:
    """Name all that lets the holder read the edition. A key signs this, and so dies with it."""
    row = campaign.lists.filter(edition=edition_id).first()
    required = row is not None and row.required
    listed = f"{campaign.pk} list {row.pk}" if row else ""
    if holder == INVITED:
        return f"{listed} {campaign.invite}" if required and not campaign.hidden else ""
    if holder == ONLOOKER:
        return f"{listed} {campaign.share_key}" if required and campaign.is_shared else ""
    user = _account(holder)
    if not campaign.is_run_by(user):
        return listed if required and _is_member(campaign, user) else ""
    under_review = campaign.pins.filter(place=None, source__edition=edition_id)
    return listed or (f"{campaign.pk} review" if under_review.exists() else "")


def _account(holder: str) -> "Visitor":
    is_number = holder.isascii() and holder.isdecimal() and len(holder) < 10
    found = User.objects.filter(pk=holder, is_active=True).first() if is_number else None
    return found or AnonymousUser()
