import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.urls import reverse

from battles.engine.core.errors import BadInput
from fleet.campaigns.entries import guests, joining
from fleet.campaigns.fixtures import engine_queue
from fleet.campaigns.models import Entry
from fleet.collection.fleets.models import Fleet
from tests.fleet.campaigns.club import Club


@pytest.fixture
def club(organiser):
    return Club(organiser, "swiss", players=0)


def stock():
    return Fleet.objects.stock().filter(game="eagles")[0]


def test_only_guests_with_fleets_go_to_the_engine(club):
    club.guests("Ada", "Bo", fleet=stock())
    club.guests("Cy", "Di")
    club.pair(1)
    assert engine_queue.resolve_all(user=club.organiser, campaign=club.campaign, number=1) == 1
    ada, bo = club.entries[:2]
    assert club.squadron(ada).pinned == club.squadron(bo).pinned
    assert ada.careers.count() == bo.careers.count() == stock().ships.count()
    assert sorted(club.campaign.pins.values_list("place", flat=True)) == [1, 2]


def test_a_guest_may_be_given_a_fleet_after_playing_but_not_someone_elses(club, fleet):
    ada, bo = club.guests("Ada", "Bo")
    club.pair(1)
    club.play(ada, bo, ada)
    with pytest.raises((Http404, PermissionDenied)):
        joining.refit(user=club.organiser, entry=ada, fleet=fleet)
    joining.refit(user=club.organiser, entry=ada, fleet=stock())
    assert club.squadron(ada).record.requisition == 0
    assert club.line(ada).wins == 1


def test_a_claimed_entry_keeps_its_record_and_the_claim_can_be_undone(club, visit, owner, fellow):
    ada, bo = club.guests("Ada", "Bo")
    club.pair(1)
    club.play(ada, bo, ada)
    before = club.table()
    assert "Sign up" in visit().get(ada.claim_url).text
    assert visit(owner).post(ada.claim_url + "x").status_code == 404
    assert visit(owner).post(ada.claim_url).url == ada.get_absolute_url()
    assert visit(fellow).post(ada.claim_url).status_code == 404
    assert "already have an entry" in visit(owner).post(bo.claim_url).text
    assert club.table() == before
    assert "owner beat Bo." in club.trail()
    guests.renew_link(user=club.organiser, entry=ada)
    assert "Ada beat Bo." in club.trail()
    assert visit(owner).get(club.campaign.get_absolute_url()).status_code == 404
    assert visit(owner).get(ada.claim_url).status_code == 404


def test_a_deleted_account_takes_its_guest_name_with_it(club, owner):
    (ada,) = club.guests("Ada")
    guests.claim(user=owner, entry=ada, secret=ada.claim)
    owner.delete()
    assert str(Entry.objects.get()) == "Former player"
    assert "Ada" not in " ".join(club.trail())


def test_a_guest_is_renamed_or_struck_off_until_they_have_a_fixture(club):
    ada, bo, slip = club.guests("Ada", "Bo", "{Slip}")
    with pytest.raises(BadInput, match="already entered"):
        guests.rename(user=club.organiser, entry=bo, name="ADA")
    guests.rename(user=club.organiser, entry=bo, name="Beau")
    guests.strike_off(user=club.organiser, entry=slip)
    assert "organiser took (Slip) off the list." in club.trail()
    assert [str(fixture) for fixture in club.pair(1)] == ["Ada against Beau"]
    with pytest.raises(BadInput, match="Remove them instead"):
        guests.strike_off(user=club.organiser, entry=ada)


def test_only_organisers_are_shown_a_guests_link(club, api, visit, owner):
    club.join(owner)
    url = reverse("api:campaign-entries", args=[club.campaign.pk])
    made = api(club.organiser).post(url, {"guest": "Ada", "fleet": stock().pk})
    ada = Entry.objects.get(pk=made.json()["id"])
    assert (made.status_code, made.json()["claim"]) == (201, f"http://testserver{ada.claim_url}")
    assert api(club.organiser).post(url, {"guest": "Ada"}).status_code == 200
    assert api(club.organiser).post(url, {}).status_code == 400
    assert ada.claim not in api(owner).get(url).text + visit(owner).get(ada.get_absolute_url()).text
    assert ada.claim in visit(club.organiser).get(ada.get_absolute_url()).text
