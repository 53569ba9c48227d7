"""Nothing is lost or repeated: crashes, deleted fleets and accounts, and broken matches."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from battles.engine.registry import GAMES
from battles.engine.verify import first_difference
from battles.models import Battle
from fleet.accounts.services import delete_account
from fleet.collection.pilots.models import Sortie
from fleet.hosting.housekeeping import prune
from fleet.play.matches import advancing, playing, starting
from fleet.play.matches.autopilot import Autopilot
from fleet.play.matches.models import Answer, Match
from fleet.play.matches.people import Person
from tests.fleet.play.matches.tables import WOEHAMMER, Bot, against, between

EAGLES = GAMES["eagles"]


def with_fleet(user, fleet):
    return starting.start(person=Person(user), rules=EAGLES, a=fleet, b=fleet, opponent="computer")


def test_a_move_that_is_cut_short_leaves_nothing_and_then_rolls_the_same(api, owner, monkeypatch):
    match, seen = against(owner), []
    bot = Bot(api(owner), match.pk)
    before = bot.get()

    def power_cut(match):
        seen.extend(match.answers.order_by("number").values_list("number", "value"))
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(advancing, "touch", power_cut)
        with pytest.raises(SystemExit):
            playing.answer(person=Person(owner), match=match, answers={1: 0})
    assert bot.get() == before
    bot.answer(1, 0)
    assert list(match.answers.order_by("number").values_list("number", "value")) == seen


def test_the_computer_finishes_a_match_with_no_lock_held(owner, monkeypatch):
    match, depths, answer = against(owner), set(), Autopilot.answer

    def watched(*arguments):
        depths.add(len(connection.atomic_blocks))
        return answer(*arguments)

    monkeypatch.setattr(Autopilot, "answer", watched)
    assert playing.finish_for_me(person=Person(owner), match=match).match.is_finished
    assert depths == {len(connection.atomic_blocks)}


def test_a_move_made_while_the_computer_is_finishing_a_match_stands(owner, monkeypatch):
    match, person, held = against(owner), Person(owner), playing.held

    def after_a_move(match):
        monkeypatch.setattr(playing, "held", held)
        playing.answer(person=person, match=match, answers={1: 0})
        return held(match)

    monkeypatch.setattr(playing, "held", after_a_move)
    ended = playing.finish_for_me(person=person, match=match).match
    assert ended.answers.get(by_hand=True).number == 1
    assert first_difference(Battle.objects.get(pk=ended.battle_id).report) is None


def test_a_match_outlives_its_fleet(owner, fleet):
    match = with_fleet(owner, fleet)
    pilots = [ship.crew["pilot"] for ship in fleet.ships.all()]
    fleet.delete()
    pilots[0].delete()
    ended = playing.finish_for_me(person=Person(owner), match=match).match
    assert first_difference(Battle.objects.get(pk=ended.battle_id, owner=owner).report) is None
    assert set(Sortie.objects.values_list("ship", flat=True)) == {
        f"{s}{n}" for s in "ab" for n in "234"
    }


def test_a_match_that_no_longer_replays_can_still_be_resigned(owner, visit, api):
    match = against(owner)
    Answer.objects.create(match=match, number=1, value='"nonsense"', by_hand=True)
    assert "will not replay" in visit(owner).get(match.get_absolute_url()).text
    assert api(owner).get("/api/v1/matches/").json()["results"][0]["decision"] is None
    ended = Bot(api(owner), match.pk).post("resign").json()
    assert (ended["status"], ended["winner"], ended["battle"]) == ("finished", "b", None)
    assert "won" in visit(owner).get(match.get_absolute_url()).text


def test_deleting_an_account_resigns_against_people_and_removes_the_rest(owner, fellow, api, visit):
    shared = between(owner, fellow)
    against(owner), against(owner, opponent="hotseat")
    delete_account(user=owner)
    assert Match.objects.get() == shared
    match = Bot(api(fellow), shared.pk).get()
    assert (match["winner"], match["battle"]) == ("b", Battle.objects.get(owner=fellow).pk)
    assert "a former member" in visit(fellow).get(shared.get_absolute_url()).text
    delete_account(user=fellow)
    assert not Match.objects.exists()


def test_only_matches_that_visitors_have_abandoned_are_cleared_away(owner):
    def visitors():
        return starting.start_guided(person=Person(visitor="v" * 32), rules=WOEHAMMER)

    kept = against(owner)
    visitors()
    Match.objects.update(updated=timezone.now() - timedelta(days=8))
    recent = visitors()
    prune()
    assert set(Match.objects.all()) == {kept, recent}
