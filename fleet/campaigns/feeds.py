from datetime import datetime

from django.contrib.syndication.views import Feed
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape

from fleet.campaigns.models import Campaign, Note


def lines_of(campaign: Campaign) -> QuerySet[Note]:
    return campaign.notes.select_related("actor", "a", "b", "guest_a__user", "guest_b__user")


class News(Feed[Note, Campaign]):
    feed_type = Atom1Feed
    author_name = "Ready Room"
    item_guid_is_permalink = False

    def get_object(self, request: HttpRequest, *args: object, **kwargs: object) -> Campaign:
        return Campaign.objects.find_visible(request, kwargs["pk"])

    def title(self, campaign: Campaign) -> str:
        return campaign.name

    def subtitle(self, campaign: Campaign) -> str:
        return campaign.summary

    def link(self, campaign: Campaign) -> str:
        return campaign.share_url

    def feed_guid(self, campaign: Campaign) -> str:
        """It must outlast a change of host or of share key (RFC 4287, 4.2.6)."""
        return f"urn:readyroom:campaign:{campaign.pk}"

    def feed_url(self, campaign: Campaign) -> str:
        return reverse("campaigns:feed", args=[campaign.pk]) + campaign.key_query

    def items(self, campaign: Campaign) -> QuerySet[Note]:
        return lines_of(campaign).filter(is_news=True)[:50]

    def item_title(self, item: Note) -> str:
        return str(item)

    def item_description(self, item: Note) -> str:
        # Readers take a summary for HTML.
        return escape(item.detail)

    def item_link(self, item: Note) -> str:
        if item.result_id:
            return reverse("campaigns:result", args=[item.result_id]) + item.campaign.key_query
        return item.campaign.share_url

    def item_guid(self, item: Note) -> str:
        return f"urn:readyroom:note:{item.pk}"

    def item_pubdate(self, item: Note) -> datetime:
        return item.created

    def item_updateddate(self, item: Note) -> datetime:
        return item.created
