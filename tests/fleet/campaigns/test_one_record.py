"""However a game is told, and by whom, it makes one result."""

from datetime import timedelta
from functools import partial
from itertools import permutations

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from battles.engine.core.errors import BadInput
from fleet.campaigns.entries import joining
from fleet.campaigns.fixtures import fighting, ticks
from fleet.campaigns.fixtures.line_ups import muster
from fleet.campaigns.models import Result
from fleet.campaigns.results import disputes, reporting
from fleet.campaigns.results.telling import Telling
from fleet.collection.fleets.services import import_fleet
from tests.fleet.campaigns.club import EAGLES, Club, seed_rolling
from tests.fleet.campaigns.test_fixtures import at_once
from tests.fleet.campaigns.test_pages import photo, url
from tests.tasks import run_tasks


def keys(club, entry):
    return [(entry.pk, flyer.key) for flyer in club.squadron(entry).ready]


def tell(club, user, winner, *, ships=None, revision=None, scores=None, **game):
    a, b = club.entries[:2]
    telling = Telling(winner.pk, ships or {}, scores=scores or {}, revision=revision)
    return reporting.report(
        user=user, campaign=club.campaign, a=a.pk, b=b.pk, telling=telling, **game
    )[0]


def typed(reply):
    """What a browser would send for the form on this page."""
    values = {field.name: field.value() for field in reply.context["form"]}
    return {name: value for name, value in values.items() if str(value) not in ("None", "False")}


@pytest.mark.parametrize("route", ["page", "api"])
def test_whoever_tells_of_a_game_in_whatever_order_it_counts_once(club, visit, api, route):
    a, b = club.entries
    for order in permutations([a.user, b.user, club.organiser]):
        with transaction.atomic():
            for user in order:
                x, y = (b, a) if user == b.user else (a, b)
                told = {"winner": a.pk, "key": user.username}
                counted = Result.objects.filter(status="confirmed").exists()
                if route == "page":
                    reply = visit(user).post(url("report", club.campaign, a=x.pk, b=y.pk), told)
                else:
                    path = f"/api/v1/campaigns/{club.campaign.pk}/results/"
                    reply = api(user).post(path, {**told, "a": x.pk, "b": y.pk})
                # Once the game counts, the API asks whether a third party means that game.
                late = route == "api" and counted
                assert reply.status_code in (
                    (302,) if route == "page" else (409,) if late else (200, 201)
                )
            assert Result.objects.get().status == "confirmed"
            assert (club.line(a).wins, round(club.line(a).rating)) == (1, 1662)
            transaction.set_rollback(True)


def test_a_true_second_game_is_possible_in_each_way(club):
    a, b = club.entries
    first = tell(club, a.user, a, key="one")
    assert tell(club, a.user, a, revision=0) == first
    others = [tell(club, a.user, a, key="two"), tell(club, b.user, a, another=True)]
    for result in (first, *others):
        disputes.confirm(user=club.organiser, result=result)
    others.append(tell(club, club.organiser, a))
    Result.objects.update(created=timezone.now() - timedelta(days=1))
    others.append(tell(club, b.user, a))
    assert len({first, *others}) == 5


@pytest.mark.parametrize("keyed", [False, True])
@pytest.mark.parametrize("confirmed", ["one by one", "at the end"])
@pytest.mark.parametrize("evening", ["aa aa aa", "aa ab aa", "aa bb aa", "oa oa ob"])
def test_a_bot_that_reports_each_ladder_game_once_gets_each(club, api, evening, confirmed, keyed):
    """Each game is its reporter and its winner."""
    a, b = club.entries
    users, confirms = {"a": a.user, "b": b.user, "o": club.organiser}, []
    for number, (reporter, winner) in enumerate(evening.split()):
        body = {"a": a.pk, "b": b.pk, "winner": (a if winner == "a" else b).pk}
        body |= {"key": f"game-{number}"} if keyed else {}
        reply = api(users[reporter]).post(f"/api/v1/campaigns/{club.campaign.pk}/results/", body)
        assert reply.status_code == 201
        other = api(a.user if reporter == "b" else b.user)
        confirms.append(partial(other.post, f"/api/v1/results/{reply.json()['id']}/confirm/"))
        if confirmed == "one by one":
            confirms.pop()()
    for confirm in confirms:
        confirm()
    assert (club.line(a).wins, club.line(b).wins) in ((3, 0), (2, 1))


def test_two_games_that_both_players_tell_of_are_two(club):
    a, b = club.entries
    told = [tell(club, user, a) for user in (a.user, a.user, b.user, b.user)]
    assert told[:2] == told[2:]
    assert club.line(a).wins == 2


def test_a_later_game_does_not_confirm_a_disputed_one_but_an_organiser_rules_on_it(club):
    a, b = club.entries
    first = disputes.dispute(user=b.user, result=tell(club, a.user, a), reason="I won")
    assert tell(club, b.user, a) != first
    assert tell(club, club.organiser, b).fixture == first.fixture


def test_the_form_leads_to_the_first_report_and_offers_another_game(club, visit):
    a, b = club.entries
    first, page = club.report(a, b, a), url("report", club.campaign, a=b.pk, b=a.pk)
    client = visit(b.user)
    assert client.get(page).context["earlier"] == first
    disputes.confirm(user=b.user, result=first)
    asked = client.get(page)
    assert "Was it this battle?" in asked.text
    form = client.get(asked.context["another"])
    client.post(form.context["action"], typed(form) | {"winner": a.pk})
    assert sorted(Result.objects.values_list("status", flat=True)) == ["confirmed", "pending"]


def test_a_report_sent_again_is_amended_until_it_counts_and_then_refused(club, visit):
    a, b = club.entries
    client, page = visit(a.user), url("report", club.campaign, a=a.pk, b=b.pk)
    sent, kills = typed(client.get(page)) | {"winner": a.pk}, f"a-{keys(club, a)[0][1]}-kills"
    for number in (1, 3, 1):
        client.post(page, sent | {kills: number})
        assert Result.objects.get().flown["a"][0].kills == number
    disputes.confirm(user=club.organiser, result=Result.objects.get())
    assert client.post(page, sent | {kills: 1}).status_code == 302
    assert "Only an organiser can change it" in client.post(page, sent | {kills: 2}).text
    assert Result.objects.get().flown["a"][0].kills == 1


def test_each_adds_their_own_side_and_kills_must_fit_losses(club, visit):
    a, b = club.entries
    result = club.report(a, b, a, ships={keys(club, a)[0]: ("survived", 3)})
    client = visit(b.user)
    assert "losses not given" in client.get(url("result", result)).text
    form = client.post(url("confirm", result), follow=True)
    page, fates = form.context["action"], [f"b-{ship}-fate" for _, ship in keys(club, b)]
    assert f"but {b} lost no ship" in client.post(page, typed(form)).text
    client.post(page, typed(form) | dict.fromkeys(fates[:3], "destroyed"))
    result.refresh_from_db()
    assert result.status == "confirmed"
    assert [sortie.fate for sortie in result.flown["b"]] == ["destroyed"] * 3 + ["survived"]


def test_a_change_goes_back_to_the_other_who_agrees_only_to_what_they_saw(club):
    a, b = club.entries
    result = tell(club, a.user, a, scores={a.pk: 40})
    with pytest.raises(BadInput, match="already been reported"):
        tell(club, b.user, b, fixture_id=result.fixture_id)
    result = tell(club, b.user, b, scores={b.pk: 45}, revision=0)
    assert (result.status, result.scores) == ("pending", {"a": 40, "b": 45})
    for refused in (disputes.confirm, disputes.withdraw):
        with pytest.raises(PermissionDenied):
            refused(user=b.user, result=result)
    with pytest.raises(BadInput, match="changed since"):
        disputes.confirm(user=a.user, result=result, revision=0)
    disputes.confirm(user=a.user, result=result, revision=1)
    assert club.line(b).wins == 1


def test_two_forms_that_were_open_at_once_lose_nothing(club, visit):
    a, b = club.entries
    client, page = visit(b.user), url("report", club.campaign, a=a.pk, b=b.pk)
    sent = typed(client.get(page)) | {"winner": a.pk, "notes": "Ouch."}
    club.report(a, b, a, ships={keys(club, a)[0]: ("survived", 1)}, notes="Got one.")
    reply = client.post(page, sent | {f"b-{keys(club, b)[1][1]}-fate": "destroyed"})
    assert "has reported this battle too" in reply.text
    client.post(reply.context["action"], typed(reply))
    result = Result.objects.get()
    assert (result.status, result.notes) == ("confirmed", "Got one.\n\nOuch.")
    assert (result.flown["a"][0].kills, result.flown["b"][1].fate) == (1, "destroyed")


def test_a_withdrawn_form_can_be_sent_again_and_finished_after_its_author_leaves(club, visit):
    a, b = club.entries
    client, page = visit(a.user), url("report", club.campaign, a=a.pk, b=b.pk)
    sent = typed(client.get(page)) | {"winner": a.pk}
    client.post(page, sent)
    disputes.withdraw(user=a.user, result=Result.objects.get())
    client.post(page, sent | {f"a-{keys(club, a)[0][1]}-kills": 1})
    joining.drop(user=a.user, entry=a)
    client, page = visit(b.user), Result.objects.get(status="pending").fixture.report_url
    client.post(page, typed(client.get(page)) | {f"b-{keys(club, b)[0][1]}-fate": "destroyed"})
    assert club.line(a).wins == 1


def test_both_players_and_an_organiser_at_once_make_one_result(transactional_db, club):
    a, b = club.entries
    users = a.user, b.user, club.organiser
    assert len(set(at_once(*(partial(tell, club, user, a, after=0) for user in users)))) == 1
    assert club.line(a).wins == 1


def test_a_photo_is_kept_through_form_errors(club, visit):
    a, b = club.entries
    client, page = visit(a.user), url("report", club.campaign, a=a.pk, b=b.pk)
    reply = client.post(page, {"photo": photo()})
    reply = client.post(page, typed(reply) | {"photo": ""})
    assert "Your photo is kept" in reply.text
    assert "Attach it again" in client.post(page, {"winner": a.pk, "kept_photo": "é"}).text
    client.post(page, typed(reply) | {"winner": a.pk})
    assert client.get(url("photo", Result.objects.get())).status_code == 200


def test_a_report_that_waits_counts_as_it_stands_for_who_flies_next(organiser, fix_seed, visit):
    club = Club(organiser, players=3)
    a, b, c = club.entries
    fix_seed(seed_rolling(1, club.first_ship(a)[1]))
    first = club.report(a, b, b, ships=dict.fromkeys(keys(club, a), ("destroyed", 0)))
    fixture = club.challenge(a, c)
    table = visit(a.user).get(f"/cards/table/fixtures/{fixture.pk}/").context["sides"][0].ships
    second = club.report(a, c, a)
    disputes.confirm(user=b.user, result=first)
    assert list(second.flown["a"]) == muster(fixture)["a"]
    assert second.flown["a"][0].names.endswith(" (stand-in)")
    assert second.flown["a"][-1].hired
    assert [ship.id for ship in table] == [ticks.tag_of(a.pk, s) for s in second.flown["a"]]


def test_a_commitment_and_a_deadline_outlast_a_withdrawn_report(organiser):
    club = Club(organiser, auto_resolve=True)
    a, b = club.entries
    fixture = club.challenge(a, b)
    fighting.commit(user=a.user, fixture=fixture, ships=[keys(club, a)[0][1]])
    result = club.report(b, a, b)
    club.let_deadlines_pass()
    run_tasks()
    disputes.withdraw(user=b.user, result=result)
    run_tasks()
    assert len(fixture.results.get(kind="engine").flown["a"]) == 1


def test_an_old_report_keeps_its_fleets_name_after_a_refit(organiser, visit):
    club = Club(organiser, free_refits=True)
    a, b = club.entries
    result, other = club.play(a, b, a), import_fleet(user=a.user, content=EAGLES.stock.fleets[1])
    joining.refit(user=a.user, entry=a, fleet=other)
    side = visit(a.user).get(url("result", result)).context["debriefs"][0]
    assert side.fleet.name == EAGLES.stock.fleets[0].name != other.name


def test_a_fleets_ticks_follow_their_ships_and_name_any_that_do_not_fly(club, visit):
    a, b = club.entries
    club.play(a, b, b, ships=dict.fromkeys(keys(club, a), ("destroyed", 0)))
    club.challenge(a, b)
    client, wreck = visit(a.user), a.fleet.ships.get(pk=club.squadron(a).record.wrecks[-1])
    flying = club.squadron(a).ready[0].key
    shown = [wreck.pk, flying, "z" * 12]
    asked = client.get(url("report_from_table", a.fleet, kills="1,2,1", ships=",".join(shown)))
    reply = client.get(asked.context["games"][0][1])
    assert reply.context["form"][f"a-{flying}-kills"].value() == "2"
    assert reply.context["unused"] == [
        f"{wreck.crew['pilot']} in the {wreck.design}",
        "A ship that has since left your fleet",
    ]


def test_ticks_are_safe_to_repeat_and_a_late_one_is_named_on_the_report(club, visit):
    a, b = club.entries
    fixture = club.challenge(a, b)
    result = club.report(a, b, a)
    name = ticks.tag_of(b.pk, result.flown["b"][0]) + ".lost"

    def send(entry, value, seen, order):
        change = {"value": value, "label": "Wren: Destroyed", "seen": seen, "order": order}
        body = {"phone": entry.pk, "changes": {name: change}}
        return visit(entry.user).post(url("ticks", fixture), body, "application/json")

    assert send(a, -1, 0, 1).status_code == 400
    for value, order in ((1, 2), (1, 2), (0, 1)):
        assert send(a, value, 0, order).json()["marks"][name]["version"] == 1
    assert send(b, 1, 0, 1).json()["clashes"] == []
    assert send(b, 0, 0, 2).json()["clashes"] == [name]
    client = visit(b.user)
    assert client.get(url("result", result)).context["unreported"] == ["Wren: Destroyed"]
    form = client.get(fixture.report_url)
    client.post(form.context["action"], typed(form))
    assert client.get(url("result", result)).context["unreported"] == []
    b.user.delete()
    assert ticks.marks_of(fixture) == {}
