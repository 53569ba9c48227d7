from django.apps import apps

from battles.ownership import Owned
from fleet.accounts.models import Token, User, issue_token, user_with_token
from fleet.accounts.services import MAX_TOKENS
from fleet.campaigns.models import Result, Standing
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import copy_fleet
from fleet.play.simulated.fighting import fight_fleets
from tests.conftest import PASSWORD
from tests.fleet.campaigns.club import Club


def test_a_token_is_shown_once_and_works_until_it_is_revoked(visit, owner):
    client = visit(owner)
    reply = client.post("/accounts/", {"label": "<b>Bot</b>"})
    secret = reply.context["secret"]
    assert secret in reply.text
    assert "no-store" in reply["Cache-Control"]
    assert "&lt;b&gt;Bot" in reply.text
    assert secret not in client.get("/accounts/").text

    def call():
        return visit().get("/api/v1/forecasts/", headers={"Authorization": f"Token {secret}"})

    assert call().status_code == 200
    client.post(f"/accounts/tokens/{Token.objects.get().pk}/revoke/")
    assert call().status_code == 401


def test_no_one_else_can_revoke_a_token(visit, owner, stranger):
    secret = issue_token(user=owner, label="Bot")
    reply = visit(stranger).post(f"/accounts/tokens/{Token.objects.get().pk}/revoke/")
    assert reply.status_code == 404
    assert user_with_token(secret) == owner


def test_a_suspended_users_tokens_stop_working(owner):
    secret = issue_token(user=owner, label="Bot")
    User.objects.update(is_active=False)
    assert user_with_token(secret) is None


def test_tokens_have_a_limit(visit, owner):
    for _ in range(MAX_TOKENS):
        issue_token(user=owner, label="Bot")
    assert "Revoke one first" in visit(owner).post("/accounts/", {"label": "More"}).text
    assert Token.objects.count() == MAX_TOKENS


def test_deleting_an_account_takes_its_password_and_leaves_others_copies(
    visit, owner, fellow, fleet
):
    copy = copy_fleet(user=fellow, fleet=fleet)
    battle = fight_fleets(user=fellow, a=copy, b=fleet)
    content, client = fleet.snapshot(), visit(owner)
    assert "not your password" in client.post("/accounts/delete/", {"password": "no"}).text
    client.post("/accounts/delete/", {"password": PASSWORD})

    assert client.get("/accounts/").status_code == 302
    for model in apps.get_models():
        assert not (issubclass(model, Owned) and model.objects.filter(owner=owner.pk).exists())
    assert Fleet.objects.get(pk=copy.pk).snapshot() == content
    assert battle.sorties.count() == len(content.ships)


def test_a_season_outlives_the_accounts_that_played_it(visit, organiser):
    def history():
        results = Result.objects.filter(status="confirmed")
        table = Standing.objects.values_list("entry", "rating")
        return {*results.values_list("a", "b", "winner", "battle"), *table}

    season = Club(organiser, players=3, visibility="public")
    ann, ben, cy = season.entries
    season.fight(season.challenge(ann, ben))
    season.play(ann, cy, cy)
    before, campaign = history(), season.campaign
    for leaver in {campaign.owner, campaign.entries.first().user}:
        leaver.set_password(PASSWORD)
        leaver.save()
        assert visit(leaver).post("/accounts/delete/", {"password": PASSWORD}).status_code == 302
    assert history() >= before  # An opponent may gain a walkover.
    assert "Former player" in visit().get(campaign.get_absolute_url()).text
