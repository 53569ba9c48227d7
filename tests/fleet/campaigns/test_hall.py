"""The cut, the grid, the clock, and what the room reads."""

import csv
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertInHTML

from battles.engine.core.errors import BadInput
from fleet.campaigns.entries import joining
from fleet.campaigns.fixtures import arranging
from fleet.campaigns.formats.paired.cut import cut
from fleet.campaigns.formats.paired.preview import written
from fleet.campaigns.models import Campaign
from fleet.campaigns.results.grid import set_outcome
from fleet.campaigns.rounds.clock import change_clock, clock_of
from fleet.campaigns.rounds.undoing import undo_round
from fleet.campaigns.season.bracket import Bracket
from tests.fleet.campaigns.club import Club


def event(organiser, names="ABCDEFGH", **settings):
    club = Club(organiser, "swiss", players=0, round_minutes=50, **settings)
    club.guests(*names)
    return club


def url(name, club, *args):
    return reverse(name, args=[club.campaign.pk, *args])


def tap(club, games, outcomes):
    for game, outcome in zip(games, outcomes.split(), strict=True):
        set_outcome(user=club.organiser, fixture=game, outcome=outcome)


def pairs(games):
    return [f"{game.a}{game.b or ''}" for game in games]


def order(club):
    return "".join(str(line.entry) for line in club.campaign.standings.all())


@pytest.mark.parametrize("size", [2, 4, 8, 16])
def test_first_meets_last_at_every_stage_if_the_seeding_holds(size):
    seeds, winners = [f"seed{number}" for number in range(size)], {}
    for stage in range(size.bit_length() - 1):
        left = seeds[: size >> stage]
        expected = [(left[at], left[-1 - at]) for at in range(len(left) // 2)]
        assert Bracket(seeds, winners).pairings(stage) == expected
        winners |= {(stage, a): a for a, _ in expected}
    assert (Bracket(seeds, winners).champion, Bracket(seeds, winners).placings()) == (
        seeds[0],
        seeds,
    )


def test_the_bracket_decides_the_top_of_the_table_and_earns_no_points(organiser, api):
    club = event(organiser)
    first, cutting = club.pair(1), url("api:campaign-cut", club)
    assert "Settle every battle" in api(organiser).post(cutting, {"size": 4}).text
    tap(club, first, "a a a a")
    sizes = (3, 16, 4, 4, 2)
    codes = [api(organiser).post(cutting, {"size": size}).status_code for size in sizes]
    assert codes == [400, 400, 201, 200, 400]
    semis = club.pair(2)
    assert pairs(semis) == ["AG", "CE"]
    with pytest.raises(BadInput, match="cannot be drawn"):
        tap(club, semis[:1], "draw")
    with pytest.raises(BadInput, match="cannot be called off"):
        arranging.call_off(user=organiser, fixture=semis[0])
    with pytest.raises(BadInput, match="Settle all of this"):
        club.pair(3)
    tap(club, semis, "b a")
    final = club.pair(3)
    assert pairs(final) == ["CG"]
    for outcome in ("a", "open", "b-absent"):
        with pytest.raises(BadInput, match="Undo it first"):
            tap(club, semis[:1], outcome)
    tap(club, final, "b")
    assert order(club) == "GCAEBDFH"
    assert (club.table()[0]["wins"], club.table()[0]["points"]) == (3, 3)
    with pytest.raises(BadInput, match="are over"):
        club.pair(4)


def test_a_bracket_is_finished_whoever_forfeits_or_leaves(organiser):
    club = event(organiser)
    cut(user=organiser, campaign=club.campaign, size=8)
    tap(club, club.pair(1), "both-absent a a a")
    joining.drop(user=organiser, entry=club.entries[1])
    assert pairs(club.pair(2)) == ["BC", "D"]
    tap(club, club.pair(3), "b")
    assert order(club)[:3] == "DCB"
    assert {row["points"] for row in club.table()} == {0}


def test_the_cut_is_undone_only_after_its_rounds(organiser, api):
    club = event(organiser, "ABCD")
    tap(club, club.pair(1), "b b")
    before, cutting = club.table(), url("api:campaign-cut", club)
    cut(user=organiser, campaign=club.campaign, size=2)
    club.pair(2)
    assert api(organiser).delete(cutting).status_code == 400
    undo_round(user=organiser, campaign=club.campaign, number=2)
    assert api(organiser).delete(cutting).status_code == 204
    assert (club.table(), len(club.pair(2))) == (before, 2)


def test_any_tap_follows_any_other(organiser):
    club = event(organiser, "AB")
    game = club.pair(1)
    points = {
        "a": [3, 0],
        "draw": [1, 1],
        "a-absent": [0, 3],
        "both-absent": [0, 0],
        "open": [0, 0],
    }
    for outcome in [each for first in points for second in points for each in (first, second)]:
        tap(club, game, outcome)
        assert [club.line(entry).points for entry in club.entries] == points[outcome]


def test_a_tap_settles_a_players_report_and_an_organisers_own_game(organiser, owner):
    club = Club(organiser, "swiss", players=0, round_minutes=50)
    theirs, own = club.join(owner), club.join(organiser)
    tap(club, club.pair(1), "b")
    second = club.pair(2)
    ship = club.first_ship(own)[0]
    report = club.report(theirs, own, theirs, ships={ship: ("destroyed", 0)})
    tap(club, second, "draw")
    report.refresh_from_db()
    assert (report.status, club.line(own).points) == ("confirmed", 4)
    assert "destroyed" in str(report.sorties)


def test_the_one_day_preset(visit, organiser):
    form = {"name": "Open", "format": "one-day", "homebrew": "open", "days": 7, "careers": "on"}
    visit(organiser).post(reverse("campaigns:new", args=["eagles"]), form | {"top_cut": 8})
    made = Campaign.objects.get()
    assert (made.format, made.careers, made.round_minutes, made.top_cut) == ("swiss", False, 60, 8)


def test_a_preview_is_published_as_swapped_unless_the_players_have_changed(organiser, visit):
    club, client = event(organiser, "ABC"), visit(organiser)
    a, b, c = (entry.pk for entry in club.entries)
    page = url("campaigns:preview", club)
    shown = {"number": 1, "pairings": client.get(page).context["pairings"]}
    shown["pairings"] = client.post(page, shown | {"swap": [a, c]}).context["pairings"]
    assert shown["pairings"] == written([(c, b), (a, None)])
    (late,) = club.guests("D")
    assert "players have changed" in client.post(page, shown | {"publish": ""}).text
    assert not club.campaign.fixtures.exists()
    joining.drop(user=organiser, entry=late)
    for _ in range(2):
        client.post(page, shown | {"publish": ""})
    drawn = list(club.campaign.fixtures.all())
    assert (pairs(drawn), drawn[0].table, drawn[0].deadline) == (["CB", "A"], 1, None)


def test_a_stale_page_cannot_undo_a_round_that_was_paired_again(organiser, visit):
    club, client = event(organiser, "AB"), visit(organiser)
    stale = {"game": club.pair(1)[0].pk}
    client.post(url("campaigns:undo_round", club, 1), stale)
    again = club.pair(1)
    client.post(url("campaigns:undo_round", club, 1), stale)
    assert list(club.campaign.fixtures.all()) == again


def test_the_clock_runs_stops_and_is_adjusted(organiser, monkeypatch):
    club, now = event(organiser, "AB"), timezone.now()
    club.pair(1)
    steps = [("start", "50:00"), ("start", "40:00"), ("pause", "30:00"), ("more", "35:00")]
    steps += [("less", "30:00"), ("start", "30:00"), ("less", "15:00"), ("less", "0:00")]
    for change, shown in [*steps, ("pause", "+10:00"), ("reset", "50:00")]:
        now += timedelta(minutes=10)
        monkeypatch.setattr(timezone, "now", lambda now=now: now)
        change_clock(user=organiser, campaign=club.campaign, change=change)
        assert str(clock_of(club.campaign, 1)) == shown
    club.pair(2)
    assert clock_of(club.campaign, 2).pk is None


def test_the_projector_is_sent_again_only_when_something_has_happened(organiser, visit):
    club, client = event(organiser, "AB", visibility="public"), visit()
    game, page = club.pair(1), url("campaigns:projector", club)
    seen = {"seen": client.get(page).context["stamp"]}
    assert client.get(page, seen).status_code == 204
    tap(club, game, "b")
    screen = re.sub("<svg.*?</svg>", "", client.get(page, seen).text)
    assertInHTML('<span class="won">B</span>', screen)


def test_the_halls_pages_take_no_more_queries_for_more_players(organiser, visit):
    def queries(size):
        club, client = (
            event(organiser, [f"Guest {number}" for number in range(size)]),
            visit(organiser),
        )
        games = club.pair(1)[:-1]
        tap(club, games, " ".join(["a", "both-absent"] * (len(games) // 2)))
        pages = [url(f"campaigns:{name}", club) for name in ("latest_round", "projector", "trail")]
        pages += [url("campaigns:fixtures", club), url("exchange:season", club, "results")]
        for page in pages:
            with CaptureQueriesContext(connection) as made:
                assert client.get(page).status_code == 200
            yield len(made)

    assert list(queries(5)) == list(queries(13))


def test_standings_and_results_export_with_names_as_text(organiser, visit):
    club = event(organiser, ["=1+1", "Zoë", "Cy"])
    tap(club, club.pair(1)[:1], "b")

    def sheet(name):
        text = visit(organiser).get(url("exchange:season", club, name)).content.decode("utf-8-sig")
        return list(csv.DictReader(text.splitlines()))

    assert [(row["Player"], row["Points"]) for row in sheet("standings")] == [
        ("Zoë", "3"),
        ("Cy", "3"),
        ("'=1+1", "0"),
    ]
    assert {(row["Table"], row["Winner"], row["How"]) for row in sheet("results")} == {
        ("1", "Zoë", "Played at the table"),
        ("", "Cy", "A bye"),
    }


def test_a_bystander_changes_nothing_in_a_public_event(organiser, visit, stranger):
    club, client = event(organiser, "AB", visibility="public"), visit(stranger)
    (game,), guest = club.pair(1), club.entries[0]
    pages = [url(f"campaigns:{name}", club) for name in ("guests", "preview", "clock", "undo_cut")]
    pages += [url("campaigns:undo_round", club, 1), reverse("campaigns:outcome", args=[game.pk])]
    pages += [reverse(f"campaigns:{name}", args=[guest.pk]) for name in ("renew_link", "refit")]
    assert {client.post(page).status_code for page in pages} == {403}
    assert 'name="outcome"' not in client.get(url("campaigns:round", club, 1)).text
