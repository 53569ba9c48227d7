"""Lists of guests, from the paste to the entries."""

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from battles.engine.core.direction import isolated
from fleet.exchange.guests import read_guest_file
from tests.fleet.campaigns.club import Club
from tests.fleet.exchange.sheets import as_xlsx, refusal

LISTS = {
    "lines": "Ada Byron\r\n\r\nBo  Lee\n",
    "a message": "Coming on Friday:\n1. Ada Byron,\n- Bo Lee",
    "one heading": "Players\nAda Byron\nBo Lee",
    "semicolons": "Player;Faction\nAda Byron;Salt Guild\nBo Lee;Kites",
    "names last": "Sign-ups\n#,Army,Name\n1,Salt Guild,Ada Byron\n2,Kites,Bo Lee\nTotal,,2",
    "two halves": "Surname\tFirst name\nByron\tAda\nLee\tBo",
    "no headings": "1\tAda Byron\tSalt Guild\n2\tBo Lee\tKites",
    "no headings, and semicolons": "Ada Byron;Salt Guild\nBo Lee;Kites",
}


@pytest.mark.parametrize("text", LISTS.values(), ids=LISTS)
def test_lists_as_people_bring_them(text):
    assert read_guest_file(text.encode()).content == ("Ada Byron", "Bo Lee")


def test_commas_part_names_only_on_one_line():
    assert read_guest_file(b"Ada, Bo, Cy").content == ("Ada", "Bo", "Cy")
    reading = read_guest_file(b'Byron, Ada\n"Kite" Lee')
    assert reading.content == ("Byron, Ada", '"Kite" Lee')
    assert "Commas were taken as parts of names" in reading.notes[0]


def test_a_list_longer_than_a_campaign_is_refused():
    names = "\n".join(f"Guest {n}" for n in range(513)).encode()
    assert "513 guests are too many" in refusal(names, reader=read_guest_file)


@pytest.fixture
def club(organiser):
    return Club(organiser, "swiss", players=0)


@pytest.fixture
def post(club, visit):
    url, client = reverse("campaigns:guests", args=[club.campaign.pk]), visit(club.organiser)
    return lambda **data: client.post(url, data, follow=True)


def confirmed(post, preview):
    return post(names=preview.context["entering"]["names"].value())


def test_a_list_is_previewed_and_then_entered_once(club, post):
    preview = post(text="1. Ada  Byron\r\n\r\n- Bo\n{actor} <b>\n007")
    assert "Enter 4 guests" in " ".join(preview.text.split())
    assert not club.campaign.entries.exists()
    confirmed(post, preview)
    again = post(file=ContentFile(as_xlsx([["Name"], ["ada byron"], ["Cy"]]), "list.xlsx"))
    assert "already entered" in again.text
    assert "Already entered: Ada Byron." in confirmed(post, again).text
    names = ["Ada Byron", "Bo", "{actor} <b>", "007", "Cy"]
    assert [str(entry) for entry in club.campaign.entries.all()] == names
    assert "organiser entered {actor} <b> as a guest." in club.trail()


@pytest.mark.parametrize(
    ("field", "names", "cause"),
    [
        ("text", "Ada\nSam\nsam", "Row 3: Sam is here twice"),
        ("text", "x" * 200, "Row 1: 200 characters is too long"),
        ("text", "Ada\nOWNER", "OWNER is already"),
        ("text", "Sam\nS\u0430m", "S\u0430m is already"),
        ("names", "Ada\nOWNER", "OWNER is already"),
    ],
)
def test_a_list_with_a_fault_enters_no_one_and_is_kept(club, post, owner, field, names, cause):
    club.join(owner)
    page = post(**{field: names}).text
    assert cause in page
    assert names in page
    assert club.campaign.entries.count() == 1


def test_a_right_to_left_name_copied_from_a_page_is_the_same_guest(club):
    copied = isolated(name := "\u05e9\u05e8\u05d4")
    assert read_guest_file(f"{copied}\nBo".encode()).content == (name, "Bo")
    assert club.guests(name) == club.guests(copied)
