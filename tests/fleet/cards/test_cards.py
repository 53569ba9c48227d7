"""Real PDFs and images of cards, read back."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import numpy as np
import pytest
import segno
from hypothesis import given
from hypothesis import strategies as st
from msgspec import to_builtins
from msgspec.structs import replace
from PIL import Image

from battles.colours import READABLE, contrast
from battles.engine.core.dice import Dice
from battles.engine.core.fleet import MAX_WEAPONS, Faction, Ship
from battles.engine.core.sampling import random_fleet
from battles.engine.registry import GAMES
from fleet.cards.content import card_of
from fleet.cards.lettering import printable
from fleet.cards.options import PrintOptions
from fleet.cards.palette import palette
from fleet.cards.printing import Subject, card_image, fleet_pack
from tests.fleet.cards import proofs
from tests.fleet.cards.extremes import SOLID, SPACED, fullest_fleet

LINK = "https://club.example.org/fleets/abcdefghjkmn/?key=" + "k" * 22
EAGLES = GAMES["eagles"].stock.fleets[0]


def cards_only(fleet, link="", **options):
    return fleet_pack(Subject(fleet, link=link), PrintOptions(cards_only=True, **options)).files[0]


def flown_by(name):
    ship = EAGLES.ships[0]
    return replace(EAGLES, ships=(replace(ship, crew={"pilot": replace(ship.pilot, name=name)}),))


def pixels(subject, **options):
    png = card_image(subject, 0, "png", PrintOptions(**options)).files[0]
    return Image.open(BytesIO(png))


def phrases(card):
    sheet = card.sheet
    yield from (card.title, card.design, card.ship_class, card.rank, str(card.points), card.footer)
    for stat in (*sheet.stats, *(stat for mount in sheet.mounts for stat in mount.stats)):
        yield from (stat.label, stat.value)
    for mount in sheet.mounts:
        yield from (mount.name, *mount.traits)
    for table in sheet.tables:
        yield from (table.title, *table.head)
        yield from (word for row in table.rows for cell in row for word in cell.split())
    for track in sheet.tracks:
        yield from (track.label, *track.boxes)
    for note in card.notes:
        yield from (note.name, note.text)


def assert_whole(rules, fleet, size, link=""):
    """Every ship's text is there, inside its own cards, clear of other text, at 6 pt or more."""
    cards = proofs.cards_in(cards_only(fleet, link, size=size), size)
    texts = ["".join(letter.char for letter in card) for card in cards]
    for card in cards:
        assert min(letter.size for letter in card) > 5.99
        assert proofs.collisions(card) == []
    ships = []
    for text in texts:
        ships.append((ships.pop() if "continued" in text else "") + text.casefold())
    for ship, text in zip(fleet.ships, ships, strict=True):
        wanted = phrases(card_of(rules, ship, fleet.faction))
        assert [it for it in wanted if proofs.squeezed(it).casefold() not in text] == []
    return texts


@pytest.mark.parametrize("paper", proofs.PAPERS)
@pytest.mark.parametrize("size", proofs.CARDS)
def test_paper_and_card_are_true_to_size(size, paper):
    (page,) = proofs.pages(cards_only(flown_by("Wren"), size=size, paper=paper))
    assert page.get_size() == pytest.approx(proofs.PAPERS[paper], abs=0.01)
    left, top, right, bottom = proofs.dark_box(page)
    assert (right - left, bottom - top) == pytest.approx(proofs.CARDS[size], abs=0.6)


def test_cut_marks_line_up_with_the_edges_of_the_cards():
    (page,) = proofs.pages(cards_only(EAGLES))
    left, top, *_ = proofs.slots(page, "poker")[0]
    image = proofs.grey(page, 4)
    for strip, edges in (
        (image[int(top - 6) * 4], [left + 180 * n for n in range(4)]),
        (image[:, int(left - 6) * 4], [top + 252 * n for n in range(3)]),
    ):
        starts = np.flatnonzero(np.diff((strip < 200).astype(int)) == 1) + 1
        assert starts / 4 == pytest.approx(edges, abs=0.5)


@pytest.mark.parametrize(("size", "paper"), [("poker", "a4"), ("tarot", "letter")])
def test_a_back_lies_behind_its_card_with_room_for_drift(size, paper):
    front, back = proofs.pages(cards_only(flown_by("Wren"), size=size, paper=paper, backs=True))
    left, top, right, bottom = proofs.dark_box(front)
    width, bleed = front.get_width(), 4.25
    mirrored = (width - right - bleed, top - bleed, width - left + bleed, bottom + bleed)
    assert proofs.dark_box(back) == pytest.approx(mirrored, abs=0.6)


def test_stock_and_random_ships_print_whole(rules):
    assert_whole(rules, rules.stock.fleets[0], "poker")
    assert_whole(rules, random_fleet(rules, Dice(5), 8), "poker", LINK)


@pytest.mark.parametrize("size", proofs.CARDS)
@pytest.mark.parametrize("name", [SPACED, SOLID], ids=["spaced", "solid"])
def test_the_fullest_design_continues_rather_than_shrink_or_clip(rules, name, size):
    cards = assert_whole(rules, fullest_fleet(rules, name), size, LINK)
    assert 2 <= len(cards) <= 3


def test_an_illegal_draft_prints_whole_too(rules):
    fleet = fullest_fleet(rules, SOLID)
    design = fleet.ships[0].design
    everything = tuple(trait.key for trait in rules.ship_traits)
    design = replace(design, traits=everything, weapons=design.weapons[:1] * MAX_WEAPONS)
    assert_whole(rules, replace(fleet, ships=(Ship(design=design),)), "poker")


def test_an_arc_to_port_is_drawn_and_described_on_the_left():
    ship = EAGLES.ships[0]
    gun = ship.design.weapons[0]
    gun = replace(gun, stats={**gun.stats, "arcs": ("port",)})
    ship = replace(ship, design=replace(ship.design, weapons=(gun,)))
    assert "fires 90° to port" in card_of(GAMES["eagles"], ship, Faction()).description
    (page,) = proofs.pages(cards_only(replace(EAGLES, ships=(ship,))))
    name = proofs.letters(page)[proofs.words(page).index(proofs.squeezed(gun.name))]
    x, y = proofs.slots(page, "poker")[0][0] + 18, (name.box[1] + name.box[3]) / 2
    row = proofs.grey(page, 4)[round(y * 4)]
    assert row[round((x - 5) * 4)] < 128 < row[round((x + 5) * 4)]


def test_a_card_with_no_pilot_is_titled_by_its_design(rules):
    design = rules.stock.designs[0]
    card = card_of(rules, Ship(design=design), Faction())
    assert (card.title, card.subtitle, card.stars) == (design.name, design.ship_class, 0)


@pytest.mark.parametrize(
    "name",
    ["#page[", "=SUM(A1)", "<b>*x*</b> $y$ @z", '#read("/x") \\ "', "a -- b... //c", "Ωμέγα Ёж"],
)
def test_a_name_prints_as_it_was_typed(name):
    printed = fleet_pack(Subject(replace(flown_by(name), name=name)))
    roster, _, cards, *_ = map(proofs.words, proofs.pages(printed.files[0]))
    assert (roster.count(proofs.squeezed(name)), printed.notice) == (2, "")
    assert proofs.squeezed(name) in cards
    assert b"<b>" not in card_image(Subject(flown_by(name)), 0, "svg").files[0]


def test_a_character_that_cannot_print_is_named(monkeypatch):
    monkeypatch.setattr("fleet.cards.lettering._hosts_repertoire", frozenset)
    subject = Subject(flown_by("Rene\u0301e 龍\u200d"))
    printed = fleet_pack(subject)
    assert printed.notice.endswith("instead: U+9F8D cjk unified ideograph-9f8d.")
    assert subject.notice == printed.notice
    roster = proofs.words(proofs.pages(printed.files[0])[0])
    assert "Renée?" in roster
    assert "U+9F8D" in roster


def test_every_games_own_words_can_print(rules):
    missing = set()
    printable([entry.text for entry in (*rules.rulebook, *rules.traits.values())], missing)
    printable(to_builtins([rules.charts, rules.sticks, rules.deck]), missing)
    assert (missing, Subject(random_fleet(rules, Dice(1), 50)).notice) == (set(), "")


def test_fonts_are_embedded():
    (page,) = proofs.pages(cards_only(EAGLES))
    texts = page.get_objects(filter=[proofs.raw.FPDF_PAGEOBJ_TEXT])
    fonts = [proofs.raw.FPDFTextObj_GetFont(text) for text in texts]
    assert {proofs.raw.FPDFFont_GetIsEmbedded(font) for font in fonts} == {1}


def test_saving_ink_keeps_the_words_for_a_fifth_of_the_ink():
    (full,), (lean,) = (proofs.pages(cards_only(EAGLES, save_ink=it)) for it in (False, True))
    assert proofs.words(lean) == proofs.words(full)
    assert (255 - proofs.grey(lean)).mean() < (255 - proofs.grey(full)).mean() / 5


def test_the_single_image_is_the_card_that_prints(rules):
    fleet = rules.stock.fleets[0]
    (page, *_) = proofs.pages(cards_only(fleet))
    scale = 300 / 72
    slot = [round(edge * scale) for edge in proofs.slots(page, "poker")[0]]
    printed, single = page.render(scale).to_pil().crop(slot), pixels(Subject(fleet))
    one, other = (
        np.asarray(image.crop((20, 20, 730, 1030)).convert("L").reduce(10), float)
        for image in (printed, single)
    )
    assert abs(one - other).mean() < 5


def test_the_qr_code_holds_the_link():
    image = np.asarray(pixels(Subject(flown_by("Wren"), link=LINK)).convert("L"))
    wanted = np.array(list(segno.make_qr(LINK, error="l").matrix_iter(border=3)), bool)
    # The code is 42 pt square, at the right of the picture. Find its top by its white edge.
    side, left = 42 * 300 / 72, 131 * 300 / 72
    top = 150 + np.argmax(image[150:, int(left) + 3] > 250)
    centres = (np.arange(len(wanted)) + 0.5) * side / len(wanted)
    assert (
        (image[np.ix_((top + centres).astype(int), (left + centres).astype(int))] < 128) == wanted
    ).all()


@pytest.mark.parametrize(("mode", "kind"), [("RGB", "JPEG"), ("RGBA", "PNG")])
@pytest.mark.parametrize("shape", [(900, 600), (300, 900), (1, 1)])
def test_an_upload_takes_the_place_of_the_silhouette(mode, kind, shape):
    upload = BytesIO()
    Image.new(mode, shape, "#00ff00").save(upload, kind)
    image = pixels(Subject(EAGLES, lambda place: upload.getvalue()))
    assert image.getpixel((375, 330))[:3] == pytest.approx((0, 255, 0), abs=4)


def test_threads_do_not_mix_up_their_cards():
    def draw(number):
        return card_image(Subject(flown_by(f"Pilot {number}")), 0, "svg").files

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, range(8))) == [draw(number) for number in range(8)]


colours = st.binary(min_size=3, max_size=3).map(lambda channels: f"#{channels.hex()}")


@given(colours, colours, st.booleans())
def test_text_is_readable_in_any_factions_colours(main, accent, save_ink):
    it = palette((main, accent), save_ink=save_ink)
    for ink, ground in (
        (it.on_frame, it.frame),
        (it.glow, it.frame),
        (it.on_band, it.band),
        (it.on_accent, it.accent),
        (it.strong, it.paper),
        (it.strong, it.tint),
    ):
        assert contrast(ink, ground) >= READABLE
    assert contrast(it.stars, it.band) >= 3
