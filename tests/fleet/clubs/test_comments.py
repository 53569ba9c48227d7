"""Comments, and players' accounts of their battles."""

import json

from django.urls import reverse

from fleet.accounts.services import delete_account
from fleet.clubs.comments import writing
from fleet.clubs.comments.threads import thread_of
from fleet.clubs.models import Comment, Photo
from fleet.collection.pictures.uploads import stored_bytes
from fleet.sharing.services import share
from tests.fleet.clubs.society import unread
from tests.fleet.collection.army_lists.lists import published
from tests.fleet.exchange.test_archive import archive_of, unzipped
from tests.forms import picture_file


def test_talk_follows_a_fixture_to_its_report_and_stays_text(visit, api, ladder, owner, fellow):
    fixture = ladder.challenge(*ladder.entries)
    url = f"/api/v1/fixtures/{fixture.pk}/comments/"
    sent = [api(owner).post(url, {"text": text}) for text in ("<b>Hi", "<b>Hi", "x" * 2001, " ")]
    assert [reply.status_code for reply in sent] == [201, 201, 400, 400]
    assert [said["text"] for said in api(fellow).get(url).json()["results"]] == ["<b>Hi"]
    result = ladder.play(*ladder.entries, None)
    assert unread(fellow) == ["comment"]
    assert "&lt;b&gt;Hi" in visit(fellow).get(result.get_absolute_url()).text
    assert unread(fellow) == []


def test_an_onlooker_of_a_public_campaign_neither_reads_nor_writes(
    visit, api, ladder, organiser, owner, stranger
):
    share(user=organiser, thing=ladder.campaign, visibility="public")
    fixture = ladder.challenge(*ladder.entries)
    writing.add_comment(user=owner, thread=thread_of(fixture), text="At my house")
    assert "At my house" not in visit(stranger).get(fixture.get_absolute_url()).text
    assert api(stranger).get(f"/api/v1/fixtures/{fixture.pk}/comments/").status_code == 403


def test_a_shared_faction_is_talked_about_by_its_authors_club(visit, club, owner, fellow, stranger):
    faction = published(owner).faction
    url = reverse("comments:add", args=["faction", faction.pk])
    assert visit(stranger).post(url, {"text": "Spam"}).status_code == 403
    assert visit(fellow).post(url, {"text": "Too cheap"}).status_code == 302
    assert unread(owner) == ["comment"]
    assert "Too cheap" in visit(owner).get(faction.get_absolute_url()).text
    visit(owner).post(reverse("comments:delete", args=[Comment.objects.get().pk]))
    assert not Comment.objects.exists()
    assert not owner.notices.exists()


def test_a_stale_edit_is_refused_once_with_its_words_kept(visit, ladder, owner):
    thread = thread_of(ladder.challenge(*ladder.entries))
    comment = writing.add_comment(user=owner, thread=thread, text="One")
    writing.edit_comment(user=owner, thread=thread, comment=comment, text="Two")
    url = reverse("comments:edit", args=[comment.pk])
    refused = visit(owner).post(url, {"text": "Three", "revision": 0})
    assert Comment.objects.get().text == "Two"
    visit(owner).post(url, refused.context["form"].data)
    assert Comment.objects.get().text == "Three"


def test_comments_are_limited_in_rate(api, ladder, owner, settings):
    settings.RATE_SCALE, client = 0.1, api(owner)
    url = f"/api/v1/fixtures/{ladder.challenge(*ladder.entries).pk}/comments/"
    assert [client.post(url, {"text": str(n)}).status_code for n in range(4)] == [201] * 3 + [429]


def test_an_account_and_its_photographs_go_with_their_author(
    visit, ladder, owner, fellow, django_capture_on_commit_callbacks
):
    result = ladder.fight(ladder.challenge(*ladder.entries))
    url = reverse("comments:account", args=[result.fixture_id])
    for _ in range(2):
        visit(owner).post(url, {"text": "We came out of the sun.", "photos": [picture_file()]})
    picture = Photo.objects.get().picture
    assert "out of the sun" in visit(fellow).get(result.get_absolute_url()).text
    files = unzipped(archive_of(owner))
    [told] = json.loads(files["clubs.json"])["comments"]
    assert files[told["photographs"][0]] == stored_bytes(picture)
    part = visit(owner).get(reverse("exchange:archive"), {"part": 1}).getvalue()
    assert unzipped(part)[told["photographs"][0]] == stored_bytes(picture)
    with django_capture_on_commit_callbacks(execute=True):
        delete_account(user=owner)
    assert not Comment.objects.exists()
    assert not picture.storage.exists(picture.name)
