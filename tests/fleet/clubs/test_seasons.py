"""What lasts from one of a club's campaigns to the next."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from fleet.campaigns.entries import guests
from fleet.campaigns.models import Entry
from fleet.campaigns.organising.running import set_finished
from fleet.clubs import running
from fleet.clubs.seasons import honours, opening, shelf
from tests.fleet.clubs.society import night_in, season_in, unread
from tests.fleet.collection.army_lists.lists import published, stock_edition


def records(club):
    return {
        str(r.entry): (r.wins, r.losses) for _, lines in honours.records_of(club) for r in lines
    }


def test_a_void_corrects_the_champion_and_the_records(club, ladder, organiser):
    a, b = ladder.entries
    wins = [ladder.play(a, b, winner, notes=str(n)) for n, winner in enumerate((b, a))]
    set_finished(user=organiser, campaign=ladder.campaign, finished=True)
    assert [title.champions for title in honours.titles_of(club)] == [[a]]
    ladder.void(wins[1])
    assert [title.champions for title in honours.titles_of(club)] == [[b]]
    assert records(club) == {"owner": (0, 1), "fellow": (1, 0)}


def test_a_guest_is_one_person_and_claims_it_all_at_once(club, organiser, owner, stranger):
    for name in ("Ada", "ADA"):
        season = season_in(club, organiser, owner)
        [guest] = season.guests(name)
        season.play(season.entries[0], guest, guest)
    [elsewhere] = season_in(None, organiser).guests("Ada")
    assert records(club) == {"owner": (0, 2), "ADA": (2, 0)}
    guests.claim(user=stranger, entry=guest, secret=guest.claim)
    assert records(club) == {"owner": (0, 2), "stranger": (2, 0)}
    assert Entry.objects.get(pk=elsewhere.pk).is_guest
    guests.renew_link(user=organiser, entry=guest)
    assert records(club) == {"owner": (0, 2), "ADA": (2, 0)}


def test_a_link_from_an_ordinary_members_campaign_claims_only_there(club, ladder, fellow, stranger):
    [real] = ladder.guests("Ada")
    [lookalike] = season_in(club, fellow).guests("Ada")
    guests.claim(user=stranger, entry=lookalike, secret=lookalike.claim)
    assert Entry.objects.get(pk=real.pk).is_guest


def test_the_next_season_has_the_settings_the_shelf_and_the_players(
    visit, club, organiser, owner, fellow, stranger
):
    last = season_in(club, organiser, owner, fellow, stranger, format="swiss", days=3, top_cut=4)
    last.guests("Ada")
    running.remove_member(user=organiser, club=club, username="fellow")
    shelf.shelve(user=organiser, club=club, edition=stock_edition())
    name = opening.name_after(last.campaign)
    season = opening.next_season(user=organiser, campaign=last.campaign, name=name)
    assert (season.name, season.club, season.days, season.top_cut) == (name, club, 3, 4)
    assert [row.edition for row in season.lists.all()] == [stock_edition()]
    assert [str(entry) for entry in season.entries.all()] == ["Ada"]
    assert unread(fellow) == []
    for user in (owner, stranger):
        invitation = user.notices.get(kind="season").get_absolute_url()
        assert name in visit(user).get(invitation, follow=True).text


def test_the_front_page_asks_no_more_for_more_campaigns(visit, club, organiser, owner, fellow):
    night_in(club, organiser)
    client, counts = visit(owner), []
    for _ in range(2):
        season = season_in(club, organiser, owner, fellow)
        season.play(*season.entries, None)
        season.challenge(*season.entries)
        with CaptureQueriesContext(connection) as queries:
            assert "Play fellow" in client.get(club.get_absolute_url()).text
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_members_read_a_private_list_for_as_long_as_it_is_shelved(visit, club, organiser, owner):
    edition = published(organiser, visibility="private")
    shelf.shelve(user=organiser, club=club, edition=edition)
    assert visit(owner).get(edition.get_absolute_url()).status_code == 200
    shelf.unshelve(user=organiser, club=club, edition_id=edition.pk)
    assert visit(owner).get(edition.get_absolute_url()).status_code == 404
