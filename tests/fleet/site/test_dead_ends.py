"""Steps that must lead somewhere sensible: a reload, a duplicate, a deletion, an ended session."""

from django.urls import reverse

from battles.engine.registry import GAMES
from fleet.campaigns.season.squadron import Squadron
from fleet.collection.fleets.crews import SeatView
from fleet.collection.pilots.forms import PilotForm
from fleet.collection.pilots.models import Pilot
from fleet.sharing.services import copy
from tests.fleet.campaigns.club import Club


def test_reloading_after_making_a_token_makes_no_other(visit, owner):
    client, url = visit(owner), reverse("accounts:home")
    form = {"label": "Bot", "form_id": client.get(url).context["form_id"]}
    made, reloaded = client.post(url, form), client.post(url, form, follow=True)
    assert (owner.tokens.count(), "already made" in reloaded.text) == (1, True)
    client.post(url, form | {"form_id": made.context["form_id"]})
    assert owner.tokens.count() == 2


def test_duplicates_get_names_of_their_own_and_others_copies_keep_theirs(owner, fellow, fleet):
    for thing in (fleet, fleet.faction, fleet.ships.first().design):
        names = [copy(user=user, thing=thing).name for user in (owner, owner, fellow)]
        assert names == [f"{thing} (copy)", f"{thing} (copy 2)", thing.name]


def test_deleting_a_seated_pilot_names_their_fleets(visit, owner, fleet):
    page = visit(owner).get(fleet.seats.first().pilot.get_absolute_url())
    assert f"That leaves an empty seat in {fleet}." in page.text


def test_pilots_with_no_seat_are_found_and_deleted_together(visit, owner, stranger, fleet):
    spare = [
        Pilot.objects.create(owner=user, game="eagles", name="Spare", skill="ace")
        for user in (owner, owner, stranger)
    ]
    client = visit(owner)
    assert set(client.get(reverse("pilots:list"), {"seat": "none"}).context["page"]) == {*spare[:2]}
    ticked = {"pilot": [pilot.pk for pilot in spare]}
    page = client.post(reverse("pilots:delete_ticked"), ticked, follow=True)
    assert "2 pilots are deleted." in page.text
    assert [Pilot.objects.filter(owner=user).count() for user in (owner, stranger)] == [4, 1]


def test_a_wrong_value_in_a_field_that_does_not_apply_is_no_error():
    data = {"name": "Kite", "skill": "average", "status": "active", "gurps_piloting": "25"}
    assert PilotForm(GAMES["galactica"], data | {"crew_type": "human"}).is_valid()
    assert "gurps_piloting" in PilotForm(GAMES["galactica"], data | {"crew_type": "gurps"}).errors


def test_a_gurps_character_is_asked_for_no_rank_and_a_gunner_is_listed_by_gunnery():
    rules = GAMES["galactica"]
    data = {"name": "Kite", "status": "active", "gurps_piloting": "16", "gurps_gunner": "10"}
    assert "skill" in PilotForm(rules, data | {"crew_type": "human"}).errors
    form = PilotForm(rules, data | {"crew_type": "gurps"})
    assert form.is_valid()
    assert 'data-values="human silver gold il"' in str(form["skill"])
    pilot = Pilot(game=rules.key, **Pilot.columns(form.content))
    assert [SeatView(seat, pilot).rank.name for seat in rules.seats] == ["Hotshot", "Poor"]


def test_signing_in_after_a_form_is_sent_returns_to_the_forms_page(visit, fleet):
    page = fleet.get_absolute_url()
    headers = {"Referer": f"http://testserver{page}"}
    reply = visit().post(reverse("fleets:delete", args=[fleet.pk]), headers=headers)
    assert reply.url == f"{reverse('account_login')}?next={page}"


def test_an_underdog_by_one_point_is_not_behind_by_points(visit, organiser, monkeypatch):
    club = Club(organiser, players=2, underdog=True)
    fixture = club.challenge(*club.entries)
    monkeypatch.setattr(Squadron, "bonus_against", lambda *_: 1)
    assert "by 1 point," in visit(organiser).get(fixture.get_absolute_url()).text
