"""The pages on which a list is written and read, and its PDF."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.registry import ARMIES, GAMES
from fleet.cards.books import army_book
from fleet.collection.army_lists.book import book_of
from fleet.collection.army_lists.drafts import read_draft
from fleet.collection.army_lists.models import FLIGHT
from fleet.collection.factions.models import Faction
from tests.engine.own_traits.samples import MIRROR_HULL
from tests.fleet.cards.proofs import pages, squeezed
from tests.fleet.collection.army_lists.lists import LANCERS, largest, published, toughen

MARKUP = "<b>#panic() $x$ *y*"


def printed_text(pdf):
    return squeezed("".join(page.get_textpage().get_text_range() for page in pages(pdf)))


def test_each_stock_faction_shows_its_ships_and_aces_to_anyone(visit):
    for army in ARMIES:
        page = visit().get(Faction.objects.stock().get(name=army.name).get_absolute_url()).text
        assert all(part.name in page for part in (*army.ships, *army.aces))


def test_a_tile_shows_the_ships_of_an_edition_to_others_and_of_the_draft_to_its_owner(visit, owner):
    def ships_shown(client, url):
        return client.get(url).text.count('class="silhouette"')

    edition, hangar = published(owner), reverse("sharing:bay", args=["factions"])
    assert ships_shown(visit(), hangar) == FLIGHT * (len(ARMIES) + 1)
    edition.delete()
    assert ships_shown(visit(), hangar) == FLIGHT * len(ARMIES)
    assert ships_shown(visit(owner), reverse("factions:list")) == FLIGHT


def test_the_book_prints_the_flavour_of_an_own_trait_as_text():
    merlin = replace(LANCERS.ships[0], traits=(replace(MIRROR_HULL, flavour=MARKUP),))
    army = replace(LANCERS, ships=(merlin,), aces=())
    book = army_book(book_of(GAMES["eagles"], army, ["merlin"]), "Draft")
    assert squeezed(f"Mirror Hull: +1 defence. {MARKUP}") in printed_text(book.files[0])


def test_others_read_the_edition_while_its_owner_reads_the_draft(visit, owner, fellow):
    edition = published(owner)
    toughen(edition)
    url = reverse("exchange:export_army", args=["faction", edition.faction_id])
    assert b'"durability": 4' in visit(fellow).get(url).getvalue().split(b"Swift")[0]
    assert b'"durability": 5' in visit(owner).get(url).getvalue().split(b"Swift")[0]
    assert "This is your draft" in visit(owner).get(edition.faction.get_absolute_url()).text


def test_users_text_stays_text_on_the_page_and_on_paper(visit, owner):
    ship, ace = LANCERS.ships[0], LANCERS.aces[1]
    army = replace(
        LANCERS,
        faction=replace(LANCERS.faction, name=f"{MARKUP} 1", lore=f"{MARKUP} 2"),
        ships=(
            replace(
                ship,
                design=replace(ship.design, name=f"{MARKUP} 3"),
                story=f"{MARKUP} 4",
                weapons=(),
            ),
        ),
        aces=(replace(ace, pilot=replace(ace.pilot, name=f"{MARKUP} 5"), story=f"{MARKUP} 6"),),
        armoury=(replace(LANCERS.armoury[0], name=f"{MARKUP} 7"),),
    )
    edition = published(owner, army)
    assert "<b>#panic" not in visit().get(edition.get_absolute_url()).text
    text = printed_text(visit().get(reverse("cards:book", args=["edition", edition.pk])).content)
    assert all(squeezed(f"{MARKUP} {number}") in text for number in (1, 3, 5, 7))
    # Lore and stories are Markdown, in which asterisks give emphasis.
    assert all(squeezed(f"{MARKUP.replace('*', '')} {number}") in text for number in (2, 4, 6))


def test_the_largest_book_has_each_ship_in_its_entries_its_table_and_its_cards():
    army = largest(ARMIES[3])
    book = book_of(GAMES[army.game], army, [str(n) for n in range(len(army.ships))])
    text = printed_text(army_book(book, "Draft").files[0])
    assert min(text.count(squeezed(ship.name)) for ship in army.ships) >= 3


def test_a_list_goes_out_and_comes_in_as_one_file(visit, owner, fellow):
    url = reverse("exchange:export_army", args=["edition", published(owner).pk])
    client, file = visit(fellow), visit().get(url).getvalue()
    cut_short = {"file": SimpleUploadedFile("list.json", file[:900])}
    assert client.post(reverse("exchange:import_army"), cut_short).status_code == 400
    client.post(reverse("exchange:import_army"), {"file": SimpleUploadedFile("list.json", file)})
    assert read_draft(Faction.objects.get(owner=fellow)).army == LANCERS
