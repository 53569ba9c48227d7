from urllib.parse import parse_qs, urlsplit

from django import forms
from django.http import Http404, QueryDict
from django.urls import resolve

from fleet.accounts.models import User
from fleet.campaigns.models import Campaign
from fleet.collection.army_lists.models import Edition
from fleet.collection.army_lists.presentation import lists_on_offer
from fleet.collection.factions.models import Faction


def edition_at(link: str, user: User) -> Edition | None:
    """The edition that a link to it or to its faction shows this user."""
    try:
        address = urlsplit(link)
        page, key = resolve(address.path), parse_qs(address.query).get("key", [""])[0]
        if page.view_name == "factions:detail":
            return Faction.objects.visible_to(user, key).find(page.kwargs["pk"]).editions.first()
        return Edition.objects.find_for(user, page.kwargs.get("pk"), key)
    except (Http404, ValueError):
        return None


class ListForm(forms.Form):
    edition = forms.ChoiceField(label="Faction", required=False)
    link = forms.CharField(
        label="Or its link", required=False, help_text="For a faction that is not offered above."
    )
    required = forms.BooleanField(
        label="Require it",
        required=False,
        initial=True,
        help_text="Once any faction is required, every fleet must keep to one that is.",
    )

    def __init__(self, campaign: Campaign, user: User, data: QueryDict | None) -> None:
        super().__init__(data)
        self.user = user
        self.fields["edition"].choices = [  # type: ignore[attr-defined]
            (heading, [(edition.pk, str(edition)) for edition in editions])
            for heading, editions in lists_on_offer(campaign.rules, user)
        ]

    def clean(self) -> None:
        link, pk = self.cleaned_data.get("link"), self.cleaned_data.get("edition")
        found = edition_at(link, self.user) if link else Edition.objects.filter(pk=pk).first()
        if found:
            self.chosen = found
        elif link:
            self.add_error("link", "That link leads to no published faction that you can see.")
        elif not self.errors:
            self.add_error("edition", "Choose a faction, or paste its link.")
