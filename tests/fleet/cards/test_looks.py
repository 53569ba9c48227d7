"""What authors add to their prints: pictures, lore, abilities and virtual decks."""

import re
from collections import Counter
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pytest
from django.urls import reverse
from msgspec.structs import replace
from PIL import Image

from battles.engine.core.fleet import Ability, Fleet, OwnTrait, Ship
from battles.engine.registry import ARMIES, GAMES
from fleet.cards.books import army_book
from fleet.cards.content import card_of
from fleet.cards.options import PrintOptions
from fleet.cards.press import Job
from fleet.cards.printing import Subject, fleet_pack
from fleet.cards.rulebook.kit import kit_of
from fleet.cards.rulebook.printing import rulebook_pdf
from fleet.collection.army_lists.book import book_of
from fleet.collection.factions.emblems import keep_emblem, read_upload
from fleet.collection.fleets.services import import_fleet
from tests.fleet.cards import proofs
from tests.fleet.collection.army_lists.lists import published
from tests.fleet.collection.factions.test_emblems import picture

EAGLES = GAMES["eagles"]
FLEET = EAGLES.stock.fleets[0]


def shows(image, colour):
    distance = np.abs(np.asarray(image.convert("RGB"), int) - list(bytes.fromhex(colour[1:])))
    return (distance.max(axis=2) < 12).sum() > 20


def test_uploads_show_on_cards_previews_and_counters(visit, owner):
    emblem, counter = (
        keep_emblem(user=owner, emblem=read_upload(picture(colour=colour)))
        for colour in ("#00ff00", "#ff00ff")
    )
    ship = replace(FLEET.ships[0], design=replace(FLEET.ships[0].design, silhouette=counter))
    content = replace(FLEET, faction=replace(FLEET.faction, emblem=emblem), ships=(ship,))
    pk, client = import_fleet(user=owner, content=content).pk, visit(owner)
    urls = reverse("cards:fleet_png", args=[pk, 1]), reverse("cards:unfurl", args=["fleet", pk])
    images = [Image.open(BytesIO(client.get(url).content)) for url in urls]
    kit = proofs.pages(client.get(reverse("cards:fleet_rulebook", args=[pk])).content)
    images.append(next(p for p in kit if "checkthisruler" in proofs.words(p)).render(1).to_pil())
    assert all(shows(image, "#00ff00") and shows(image, "#ff00ff") for image in images)


def test_each_fleet_of_a_kit_wears_its_own_colours():
    fleets = [
        replace(
            FLEET, faction=replace(FLEET.faction, colours=(main, "#ffffff")), ships=FLEET.ships[:1]
        )
        for main in ("#008000", "#800080")
    ]
    pages = proofs.pages(rulebook_pdf(EAGLES, fleets).files[0])
    cards = next(page for page in pages if "#2" in proofs.words(page)).render(1).to_pil()
    assert shows(cards, "#008000")
    assert shows(cards, "#800080")
    assert not any("READY-MADE" in proofs.words(page) for page in pages)


def test_the_kit_has_the_ships_of_every_ready_made_battle(rules):
    battles = [(matchup.a, matchup.b) for matchup in rules.stock.matchups]
    kit = kit_of(rules, battles, None, Job(battles[0][0].faction))
    held = Counter((ship["card"]["design"], ship["card"]["rank"]) for ship in kit["ships"])
    for battle in battles:
        ships = (ship for fleet in battle for ship in fleet.ships)
        assert Counter((s.design.name, rules.rank_of(s.pilot).name) for s in ships) <= held


@pytest.mark.parametrize("name", ["\U00013000 " * 30, "( " * 30, "! . " * 15])
def test_a_roster_wraps_any_name_and_repeats_its_headings(name):
    ship = replace(FLEET.ships[0], crew={"pilot": replace(FLEET.ships[0].pilot, name=name.strip())})
    first, second, *_ = proofs.pages(
        fleet_pack(Subject(replace(FLEET, ships=(ship,) * 24))).files[0]
    )
    column_ends = next(it.box[0] for it in proofs.letters(second) if it.char == "S")
    marks = [it for it in proofs.letters(first) if it.char in "?(!"]
    assert marks
    assert all(it.box[2] < column_ends for it in marks)
    assert proofs.words(second).startswith("#NAMESHIPPROFILE")


def test_an_ability_has_a_box_for_each_use_in_table_mode_and_on_its_card(visit, owner, rules):
    on, do = next(p for p in rules.vocabulary.pairs if rules.vocabulary.trigger(p[0]).most_uses > 1)
    drone = OwnTrait(
        name="Patch Drone", key="drone", kind="ship", ability=Ability(on=on, do=do, uses=2)
    )
    content = rules.stock.fleets[0]
    ship = replace(content.ships[0], design=replace(content.ships[0].design, traits=(drone,)))
    pk = import_fleet(user=owner, content=replace(content, ships=(ship,))).pk
    table = visit(owner).get(reverse("cards:table", args=[pk])).text
    assert re.findall(r'aria-label="Patch Drone (\d)"', table) == ["1", "2"]
    pdf = visit(owner).get(reverse("cards:fleet_pdf", args=[pk]), {"cards_only": "on"}).content
    assert proofs.words(proofs.pages(pdf)[0]).count("PatchDrone") == 2


@pytest.mark.parametrize("link", ["", "https://example.org/fleets/abcdefghjkmn/"])
def test_even_a_crowded_card_spells_out_its_factions_ability(link):
    for army in (ARMIES[0], *(a for a in ARMIES if a.name in ("Colonial", "The Verdant Drift"))):
        ships = tuple(Ship(design=listing.design) for listing in army.ships)
        fleet = Fleet(game=army.game, name="All", faction=army.faction, ships=ships)
        pdf = fleet_pack(Subject(fleet, link=link), PrintOptions(cards_only=True)).files[0]
        cards = proofs.cards_in(pdf, "poker")
        words = "".join(letter.char for card in cards for letter in card)
        [ability] = card_of(GAMES[army.game], ships[0], army.faction).faction_abilities
        assert words.count(proofs.squeezed(f"{ability.name}:{ability.text}")) == len(ships)
        assert not any(map(proofs.collisions, cards))
        assert link or "continued" not in words


def test_a_traits_long_name_stays_on_its_card():
    design = FLEET.ships[0].design
    trait = OwnTrait(name="W" * 60, key="wide", kind="weapon", text="Wide.")
    weapon = replace(design.weapons[0], traits=(trait,))
    ship = replace(FLEET.ships[0], design=replace(design, weapons=(weapon,)))
    pack = fleet_pack(Subject(replace(FLEET, ships=(ship,))), PrintOptions(cards_only=True))
    assert not any(map(proofs.collisions, proofs.cards_in(pack.files[0], "poker")))


def test_the_contents_give_true_pages_and_lore_loses_its_marks():
    lore = "# Origins\n\nWe **held** the line.\n\n" + "And on.\n\n" * 70 + "# Today\n\n- <b>One</b>"
    army = replace(ARMIES[0], faction=replace(ARMIES[0].faction, lore=lore))
    book = book_of(EAGLES, army, [str(place) for place in range(len(army.ships))])
    pages = [proofs.words(page) for page in proofs.pages(army_book(book, "Draft").files[0])]
    assert "OriginsWeheldtheline." in pages[1]
    for entry, words in (
        ("Today", "Today•<b>One</b>"),
        ("Namedpilots", "NAMEDPILOTS"),
        ("Cards", "PTS"),
    ):
        assert words in pages[int(re.search(rf"{entry}(\d+)", pages[1])[1]) - 1]


@pytest.mark.parametrize(("size", "ships", "sheets"), [("poker", 1, 1), ("tarot", 18, 2)])
def test_a_deck_is_cut_as_its_readme_says(visit, owner, size, ships, sheets):
    fleet = import_fleet(user=owner, content=replace(FLEET, ships=FLEET.ships[:1] * ships))
    reply = visit(owner).get(reverse("cards:fleet_deck", args=[fleet.pk]), {"size": size})
    deck = ZipFile(BytesIO(reply.content))
    back = Image.open(deck.open("back.jpg"))
    cuts = re.findall(
        r"(\S+): Width (\d+), Height (\d+), Number (\d+)", deck.read("README.txt").decode()
    )
    # The last card holds the faction's rules.
    assert (len(cuts), sum(int(cut[3]) for cut in cuts)) == (sheets, ships + 1)
    for name, *numbers in cuts:
        sheet, (across, down, cards) = Image.open(deck.open(name)), map(int, numbers)
        assert (sheet.mode, sheet.size) == ("RGB", (across * back.width, down * back.height))
        assert max(sheet.size) <= 4096
        assert cards < across * down
        hidden = np.asarray(sheet, int)[-back.height :, -back.width :]
        assert np.abs(hidden - np.asarray(back)).mean() < 3


def test_a_faction_has_a_deck_too(visit, owner):
    edition = published(owner)
    reply = visit().get(reverse("cards:book_deck", args=["edition", edition.pk]))
    readme = ZipFile(BytesIO(reply.content)).read("README.txt").decode()
    assert f"Number {len(edition.army.ships) + 1}" in readme
