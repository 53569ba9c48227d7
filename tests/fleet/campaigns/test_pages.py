import re
from io import BytesIO
from xml.etree import ElementTree

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from msgspec.structs import replace
from PIL import Image

from battles.engine.core.fleet import Doctrine
from fleet.accounts.services import delete_account
from fleet.campaigns.display.waiting import Desk
from fleet.campaigns.entries import joining
from fleet.campaigns.fixtures import fighting
from fleet.campaigns.models import Campaign, Result
from fleet.campaigns.organising import running
from fleet.campaigns.results import disputes
from fleet.campaigns.rounds.starting import fixtures_of, pair_round
from fleet.campaigns.urls import urlpatterns
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import import_fleet
from fleet.collection.pilots.models import Pilot
from fleet.play.lab.models import Study
from fleet.sharing.services import share
from tests.fleet.campaigns.club import EAGLES, Club, homebrew, seed_rolling
from tests.tasks import run_tasks

STOCK = EAGLES.stock.fleets[0]
SETTINGS = {"name": "Spring", "format": "swiss", "homebrew": "open", "days": 7, "takes_entries": 1}


def url(name, *things, **query):
    return reverse(f"campaigns:{name}", args=[getattr(t, "pk", t) for t in things], query=query)


def photo():
    Image.new("RGB", (8, 8), "navy").save(file := BytesIO(), "PNG")
    return SimpleUploadedFile("table.png", file.getvalue())


def public_pages(club):
    """Plays a game of each kind, and gives every page that an onlooker may read."""
    a, b = club.entries[:2]
    fought, told = club.fight(club.challenge(a, b)), club.play(a, b, a, photo=photo())
    tabs = (url(name, club.campaign) for name in ("detail", "fixtures", "honours", "news", "feed"))
    return [
        *tabs,
        *(url("entry", a), url("ship_cards", a), url("career", a, club.first_ship(a)[1])),
        *(url("fixture", club.challenge(a, b)), url("result", fought), url("battle_file", fought)),
        *(url("result", told), url("photo", told)),
    ]


def test_every_page_opens_in_every_game(organiser, visit, rules):
    club = Club(organiser, rules=rules, permadeath=True)
    pages = public_pages(club)
    for client in map(visit, (club.entries[0].user, organiser)):
        assert {page: client.get(page).status_code for page in pages} == dict.fromkeys(pages, 200)


def test_a_campaign_is_private_until_shared_and_its_link_reaches_every_page(club, visit, stranger):
    pages = public_pages(club)
    for client in (visit(), visit(stranger)):
        assert {client.get(page).status_code for page in pages} == {404}
    key = share(user=club.organiser, thing=club.campaign, visibility="unlisted").key_query
    assert {visit().get(page).status_code for page in pages} == {404}
    for page in pages:
        reply = visit().get(page + key)
        assert reply.status_code == 200
        if "html" in reply["Content-Type"]:
            assert club.campaign.invite not in reply.text
            links = re.findall(
                r'(?:href|src|hx-get)="(/campaigns/[^"]+)"', reply.text.split("</header>", 1)[-1]
            )
            assert [link for link in links if not link.endswith(key[1:])] == []


def test_outsiders_can_do_nothing_even_in_a_public_campaign(organiser, visit, stranger):
    club = Club(organiser, homebrew="approved", visibility="public")
    a, b = club.entries
    things = {
        "<id:pk>/": club.campaign,
        "entries/<id:pk>/": a,
        "homebrew/<id:pk>/": club.join(content=homebrew(STOCK)).pins.get(),
        "results/<id:pk>/": club.report(a, b, a),
        "fixtures/<id:pk>/": club.challenge(a, b),
    }
    body = {**SETTINGS, "reason": "x", "opponent": a.pk, "number": 1, "winner": a.pk}
    client, before = visit(stranger), club.trail()
    for group in (each for each in urlpatterns if hasattr(each, "url_patterns")):
        for route in group.url_patterns:
            pilot = [club.first_ship(a)[1]] * ("pilot" in route.pattern.converters)
            number = [1] * ("number" in route.pattern.converters)
            page = url(route.name, things[str(group.pattern)], *pilot, *number, a=a.pk, b=b.pk)
            assert client.post(page, body).status_code in (403, 404, 405), route.name
    assert club.trail() == before


def test_a_new_campaign_needs_only_a_name_and_a_bad_form_keeps_what_was_typed(organiser, visit):
    page, client = url("new", "eagles"), visit(organiser)
    reply = client.post(page, {**SETTINGS, "days": 0, "about": "Tuesdays"})
    assert "Tuesdays" in reply.text
    assert list(reply.context["form"].errors) == ["days"]
    reply = client.post(page, SETTINGS, follow=True)
    campaign = Campaign.objects.get()
    assert (campaign.points_limit, campaign.factions, campaign.scenarios) == (None, [], [])
    assert campaign.invite_url in reply.text
    assert "data:image/svg+xml" in reply.text


def test_a_stale_edit_of_the_settings_is_refused_once(club, visit):
    running.update_campaign(user=club.organiser, campaign=club.campaign, days=3)
    page, client = url("settings", club.campaign), visit(club.organiser)
    reply = client.post(page, {**SETTINGS, "revision": 0})
    assert "changed elsewhere" in reply.text
    client.post(page, {**SETTINGS, "revision": reply.context["form"]["revision"].value()})
    assert club.refreshed().name == "Spring"


def test_an_invitation_lets_a_newcomer_enter_with_a_stock_fleet(club, visit, stranger):
    client, link = visit(stranger), club.campaign.invite_url
    assert client.get(url("join", club.campaign, invite="wröng")).status_code == 404
    assert "Sign up" in visit().get(link).text
    stock = Fleet.objects.stock().filter(game="eagles").first()
    for _ in range(2):
        client.post(link, {"fleet": stock.pk})
    assert club.campaign.entry_of(stranger).fleet == Fleet.objects.owned_by(stranger).get()


def test_a_commitment_looks_the_same_to_everyone_else_whatever_it_holds(club, visit, api):
    a, b = club.entries
    fixture, seen = club.challenge(a, b), []
    clients = [visit(b.user), visit(club.organiser)]
    pages = [url("fixture", fixture), url("trail", club.campaign), url("entry", a)]
    one_ship = [club.squadron(a).ready[0].key]
    for choices in ({}, {"ships": one_ship, "doctrine": Doctrine(aggression="reckless")}):
        fighting.commit(user=a.user, fixture=fixture, **choices)
        texts = [client.get(page).text for client in clients for page in pages]
        for route in ("", "muster/"):
            texts.append(api(b.user).get(f"/api/v1/fixtures/{fixture.pk}/{route}").text)
        seen.append([re.sub(r"\w{64}|[0-9a-f]{24}", "csrf", text) for text in texts])
    assert seen[0] == seen[1]
    assert visit(a.user).get(pages[0]).context["form"].initial["ships"] == one_ship


def test_a_report_sent_twice_is_one_result_with_its_losses_and_photo(club, visit):
    a, b = club.entries
    page, client = url("report", club.campaign, a=a.pk, b=b.pk), visit(a.user)
    ship = club.first_ship(b)[0][1]
    key = client.get(page).context["form"]["key"].value()
    for _ in range(2):
        told = {"winner": a.pk, "key": key, f"b-{ship}-fate": "destroyed", "photo": photo()}
        client.post(page, told)
    result = Result.objects.get()
    assert result.flown["b"][0].fate == "destroyed"
    assert client.get(url("photo", result))["Content-Type"] == "image/jpeg"
    correction = {"winner": "draw", "reason": "Rude", "remove_photo": "on"}
    visit(club.organiser).post(url("correct", result), correction)
    assert client.get(url("photo", result)).status_code == 404


def test_a_fleets_table_mode_asks_which_game_and_fills_in_its_form(club, visit):
    a, b = club.entries
    page, client = url("report_from_table", b.fleet, lost="0,2", kills="1,0,x"), visit(b.user)
    assert str(a) in client.get(page).text
    challenge = club.challenge(a, b)
    asked = client.get(page).context
    ((fixture, form),), ((_, opponents),) = asked["games"], asked["ladders"]
    assert (fixture, list(opponents)) == (challenge, [a])
    _, ships = client.get(form).context["form"].fleets[1]
    assert [fate.value() for _, fate, _ in ships][:3] == ["destroyed", "survived", "destroyed"]
    assert [int(kills.value()) for *_, kills in ships][:3] == [1, 0, 0]
    assert visit(a.user).get(page).status_code == 404


def test_an_organiser_sees_the_balance_check_when_reviewing_homebrew(organiser, visit):
    club = Club(organiser, players=0, homebrew="approved")
    entry, client = club.join(content=homebrew(STOCK)), visit(organiser)
    pin = entry.pins.get()
    assert visit(entry.user).get(url("review", pin)).status_code == 403
    reply = client.post(url("check", pin), follow=True)
    study = Study.objects.get()
    assert (study.title, study.owner) == ("Hauler", organiser)
    assert f"study-{study.pk}" in reply.text
    client.post(url("approve", pin))
    assert club.line(entry).rank == 1


def test_a_round_shows_its_progress(organiser, visit):
    club, client = Club(organiser, "swiss", players=4), visit(organiser)
    game = club.pair(1)[0]
    client.post(url("resolve_all", club.campaign), {"number": 1})
    club.play(game.a, game.b, None)
    assert '<progress max="2" value="1">' in client.get(url("organise", club.campaign)).text
    run_tasks()
    assert client.get(url("progress", club.campaign))["HX-Refresh"] == "true"


def test_the_fallen_are_on_the_wall_and_their_page_links_each_report(organiser, visit, fix_seed):
    club = Club(organiser, permadeath=True)
    a, b = club.entries
    ship, pilot = club.first_ship(a)
    fix_seed(seed_rolling(1, pilot))
    games = [club.play(a, b, a, ships={ship: (fate, 1)}) for fate in ("survived", "destroyed")]
    context = visit(a.user).get(url("detail", club.campaign)).context
    assert [c.pilot for c in context["fallen"]] == [c.pilot for c in context["aces"]] == [pilot]
    assert str(context["grid"][0][1][1]) == "2–0–0"
    for text in (
        visit(a.user).get(Pilot.objects.get(pk=pilot).get_absolute_url()).text,
        visit(b.user).get(url("career", a, pilot)).text,
    ):
        assert "killed in action" in text
        assert all(game.get_absolute_url() in text for game in games)


def test_the_home_panel_says_what_waits_for_each(club):
    def waiting(user):
        return Template("{% load campaigns %}{% waiting_for agenda %}").render(
            Context({"agenda": Desk(user).agenda})
        )

    a, b = club.entries
    assert waiting(a.user).strip() == ""
    result, fixture = club.report(a, b, a), club.challenge(a, b)
    assert f"Confirm that {a} beat {b}" in waiting(b.user)
    assert "Confirm" not in waiting(a.user)
    assert fixture.get_absolute_url() in waiting(a.user)
    disputes.dispute(user=b.user, result=result, reason="No")
    club.let_deadlines_pass()
    assert "Settle a dispute" in waiting(club.organiser)
    assert "Chase 1 overdue fixture" in waiting(club.organiser)


def test_users_text_stays_text_in_pages_and_the_feed(club, visit):
    text = "<script>{actor}{0.__class__}</script>"
    running.announce(user=club.organiser, campaign=club.campaign, text=text)
    club.join(content=replace(STOCK, name=text))
    client = visit(club.organiser)
    page = client.get(url("detail", club.campaign)).text
    assert "<script>{" not in page
    assert "&lt;script&gt;{actor}{0.__class__}" in page
    feed = ElementTree.fromstring(client.get(url("feed", club.campaign)).content)
    summaries = [summary.text for summary in feed.findall("{*}entry/{*}summary")]
    assert "&lt;script&gt;{actor}{0.__class__}&lt;/script&gt;" in summaries


def test_the_page_and_the_api_give_one_order(organiser, visit, api):
    club = Club(organiser, "swiss", players=5)
    for game in club.pair(1)[:2]:
        club.play(game.a, game.b, game.b)
    joining.drop(user=organiser, entry=club.entries[0])
    page = visit(organiser).get(url("detail", club.campaign))
    answer = api(organiser).get(f"/api/v1/campaigns/{club.campaign.pk}/standings/").json()
    assert [row.entry for row in page.context["rows"]] == [r["entry"] for r in answer["results"]]
    assert "Ranked by points, then opponents’ points" in page.text


def test_a_page_makes_as_many_queries_for_many_players_as_for_few(organiser, visit):
    club, client, counts = Club(organiser, "swiss", players=0), visit(organiser), []
    for number, joiners in ((1, 4), (2, 8)):
        for _ in range(joiners):
            club.join()
        pair_round(user=organiser, campaign=club.campaign, number=number)
        for game in list(fixtures_of(club.campaign, number))[1:]:
            club.play(game.a, game.b, game.a, ships={club.first_ship(game.a)[0]: ("survived", 1)})
        counts.append({})
        for name in ("detail", "fixtures", "honours", "trail", "organise"):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url(name, club.campaign)).status_code == 200
            counts[-1][name] = len(queries)
    assert counts[0] == counts[1]


def test_an_organiser_and_a_player_do_the_rest_of_their_chores_from_the_pages(club, visit, fellow):
    campaign, (a, b) = club.campaign, club.entries
    boss, player = visit(club.organiser), visit(a.user)

    def does(client, page, line, **body):
        assert client.post(page, body, follow=True).status_code == 200
        assert line in club.trail()[-1]

    does(boss, url("add_organiser", campaign), "made fellow an organiser", username="fellow")
    assert visit(fellow).post(url("delete", campaign)).status_code == 403
    does(visit(fellow), url("remove_organiser", campaign), "removed fellow", username="fellow")
    does(boss, url("renew_invite", campaign), "replaced the invitation")
    does(boss, url("announce", campaign), "announced", text="Doors open at seven.")
    does(boss, url("grant_refits", campaign), "one refit")
    other = import_fleet(user=a.user, content=EAGLES.stock.fleets[1])
    assert other.name in player.get(url("refit", a)).text
    does(player, url("refit", a), "refitted", fleet=other.pk)

    does(player, url("challenge", campaign), "challenged", opponent=b.pk)
    fixture = campaign.fixtures.get()
    does(boss, url("move_deadline", fixture), "moved the deadline", days=2)
    does(player, url("withdraw", club.report(a, b, a)), "withdrew")
    does(player, url("call_off", fixture), "called off")
    reply = player.post(url("challenge", campaign), {"opponent": b.pk, "played": ""}, follow=True)
    assert "Who won?" in reply.text
    result = club.report(b, a, a)
    does(player, url("confirm", result), f"{a} beat {b}")
    does(boss, url("void", result), "voided", reason="A friendly")
    fixture = club.challenge(a, b)
    club.let_deadlines_pass()
    does(boss, url("resolve", fixture), str(b))
    assert fixture.results.get().battle

    does(player, url("drop", a), "dropped out")
    does(player, url("rejoin", a), "came back")
    does(boss, url("finish", campaign), "ended the season")
    does(boss, url("finish", campaign), "reopened the season", reopen="")
    assert campaign.name in player.get(url("list")).text
    boss.post(url("delete", campaign))
    assert not Campaign.objects.exists()


def test_cached_panels_follow_every_act_and_forget_a_deleted_account(organiser, visit):
    club = Club(organiser, players=3, visibility="public")
    a, _, c = club.entries
    client, page = visit(), club.campaign.get_absolute_url()
    assert "Head to head" not in client.get(page).text
    club.play(a, c, a), joining.drop(user=organiser, entry=c)
    running.set_finished(user=organiser, campaign=club.campaign, finished=True)
    assert f"{a} beat {c}" in client.get(page).text
    name = c.user.username
    delete_account(user=c.user)
    assert name not in client.get(page).text
