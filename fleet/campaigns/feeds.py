from dataclasses import dataclass
from datetime import datetime
from zlib import crc32

from django.contrib.syndication.views import Feed
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape

from battles.engine.core.direction import isolated
from fleet.campaigns.display.names import with_names
from fleet.campaigns.models import Campaign, Entry, Note
from fleet.campaigns.story.headlines import headlines


def lines_of(campaign: Campaign) -> QuerySet[Note]:
    """Guests are loaded apart: PostgreSQL takes 15 ms to plan a query with all seven joins."""
    guests = (
        Prefetch(name, Entry.objects.select_related("user")) for name in ("guest_a", "guest_b")
    )
    return with_names(campaign.notes.all(), "actor", "a", "b").prefetch_related(*guests)


@dataclass(frozen=True)
class Item:
    id: str
    title: str
    detail: str
    link: str
    when: datetime


def _items(campaign: Campaign) -> list[Item]:
    """The latest first. A game's headlines take the time of its latest line, and lead it."""

    def link(result: str | None) -> str:
        if result is None:
            return campaign.share_url
        return reverse("campaigns:result", args=[result]) + campaign.key_query

    notes = list(lines_of(campaign).filter(is_news=True)[:50])
    told = {note.result_id: note.created for note in reversed(notes)}
    items = [
        Item(
            f"headline:{each.result.pk}:{crc32(each.text.encode())}",
            f"{each.kind}: {each.text}",
            "",
            link(each.result.pk),
            told.get(each.result.pk, each.result.created),
        )
        for each in headlines(campaign)
    ]
    items += [Item(f"note:{n.pk}", str(n), n.detail, link(n.result_id), n.created) for n in notes]
    return sorted(items, key=lambda item: item.when, reverse=True)


class News(Feed[Item, Campaign]):
    feed_type = Atom1Feed
    author_name = "Ready Room"
    item_guid_is_permalink = False

    def get_object(self, request: HttpRequest, *args: object, **kwargs: object) -> Campaign:
        return Campaign.objects.find_visible(request, kwargs["pk"])

    def title(self, campaign: Campaign) -> str:
        return isolated(campaign.name)

    def subtitle(self, campaign: Campaign) -> str:
        return campaign.summary

    def link(self, campaign: Campaign) -> str:
        return campaign.share_url

    def feed_guid(self, campaign: Campaign) -> str:
        """It must outlast a change of host or of share key (RFC 4287, 4.2.6)."""
        return f"urn:readyroom:campaign:{campaign.pk}"

    def feed_url(self, campaign: Campaign) -> str:
        return reverse("campaigns:feed", args=[campaign.pk]) + campaign.key_query

    def items(self, campaign: Campaign) -> list[Item]:
        return _items(campaign)

    def item_title(self, item: Item) -> str:
        return isolated(item.title)

    def item_description(self, item: Item) -> str:
        # Readers take a summary for HTML.
        return escape(item.detail)

    def item_link(self, item: Item) -> str:
        return item.link

    def item_guid(self, item: Item) -> str:
        return f"urn:readyroom:{item.id}"

    def item_pubdate(self, item: Item) -> datetime:
        return item.when

    def item_updateddate(self, item: Item) -> datetime:
        return item.when
