"""An account that an administrator deletes goes as it does when its owner does."""

import pytest
from django.urls import reverse

from fleet.accounts.models import User
from fleet.campaigns.models import Campaign
from fleet.collection.fleets.models import Fleet
from tests.fleet.campaigns.club import Club


@pytest.mark.parametrize("from_the_list", [False, True])
def test_their_things_go_and_their_campaign_passes_on(
    from_the_list, admin_client, owner, fleet, django_capture_on_commit_callbacks
):
    Club(owner, players=2)
    others = set(User.objects.exclude(pk=owner.pk))
    fleets = set(Fleet.objects.exclude(owner=owner))
    address, form = reverse("admin:accounts_user_delete", args=[owner.pk]), {}
    if from_the_list:
        address = reverse("admin:accounts_user_changelist")
        form = {"action": "delete_selected", "_selected_action": owner.pk}
    question = admin_client.post(address, form) if form else admin_client.get(address)
    assert f"{owner}, with all their things and reports" in question.text
    with django_capture_on_commit_callbacks(execute=True):
        assert admin_client.post(address, form | {"post": "yes"}).status_code == 302
    assert (set(User.objects.all()), set(Fleet.objects.all())) == (others, fleets)
    assert Campaign.objects.get().owner in others
