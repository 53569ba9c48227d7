"""The pages around the cards, and the command that prints them."""

import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from battles.engine.core.dice import Dice
from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import fleet_json
from battles.engine.core.legality import appraise
from battles.engine.core.sampling import random_fleet
from battles.engine.registry import GAMES
from fleet.cards.content import traits_aboard
from fleet.cards.options import PrintOptions
from fleet.cards.printing import Subject, fleet_pack
from fleet.site.cli import main
from tests.fleet.cards import proofs
from tests.fleet.cards.extremes import SOLID, fullest_fleet
from tests.fleet.cards.proofs import squeezed

EAGLES = GAMES["eagles"]


def pack(fleet, **options):
    return proofs.pages(fleet_pack(Subject(fleet), PrintOptions(**options)).files[0])


def test_the_roster_shows_the_current_bill_and_every_problem(rules):
    fleet = replace(rules.stock.fleets[0], points_limit=10)
    appraisal, roster = appraise(rules, fleet), proofs.words(pack(fleet)[0])
    assert f"{appraisal.points}OF10POINTS" in roster
    assert squeezed(appraisal.problems[0]) in roster
    for ship, bill in zip(fleet.ships, appraisal.bills, strict=True):
        assert squeezed(f"{ship.design.weapons[-1].name}{bill.points}") in roster


def test_the_reference_holds_only_what_the_fleet_uses(rules):
    fleet = rules.stock.fleets[0]
    reference = proofs.words(pack(fleet)[1])
    traits = {*fleet.faction.traits, *(key for s in fleet.ships for key in traits_aboard(s))}
    at_hand = {rule for ship in fleet.ships for rule in rules.sheet(ship, fleet.faction).rules}
    assert {r.id for r in rules.rulebook if squeezed(r.text) in reference} == at_hand
    known = {ref: rules.traits[ref] for ref in (*rules.traits, *traits)}
    assert {
        ref
        for ref, trait in known.items()
        if squeezed(f"{trait.name}{'(−)' * trait.hindrance}:{trait.text}") in reference
    } == traits


def test_the_reference_is_one_page_even_with_every_trait_in_the_game(rules):
    fleet = random_fleet(rules, Dice(3), 8)
    fleet = replace(fleet, name=SOLID)
    first = fleet.ships[0]
    design = replace(
        first.design,
        traits=tuple(trait.key for trait in rules.ship_traits),
        weapons=(
            replace(first.design.weapons[0], traits=tuple(t.key for t in rules.weapon_traits)),
        ),
    )
    pilot = replace(first.pilot, traits=tuple(trait.key for trait in rules.talents))
    fleet = replace(
        fleet, ships=(replace(first, design=design, crew={"pilot": pilot}), *fleet.ships[1:])
    )
    (page,) = (it for it in pack(fleet, paper="letter") if "REFERENCE" in proofs.words(it))
    letters, text = proofs.letters(page), proofs.words(page)
    at_hand = {rule for ship in fleet.ships for rule in rules.sheet(ship, fleet.faction).rules}
    wanted = (*rules.ship_traits, *rules.talents, *(r for r in rules.rulebook if r.id in at_hand))
    assert all(squeezed(entry.text) in text for entry in wanted)
    assert all(proofs.inside(letter, (0, 0, 612, 792), 30) for letter in letters)
    assert min(letter.size for letter in letters) > 5.99


def test_the_longest_names_stay_in_their_columns_of_the_roster(rules):
    letters = proofs.letters(pack(fullest_fleet(rules, SOLID))[0])
    assert proofs.collisions(letters) == []
    assert all(proofs.inside(letter, (0, 0, *proofs.PAPERS["a4"]), 30) for letter in letters)


def test_sticks_and_ruler_are_true_to_scale():
    (page,) = (
        it for it in pack(EAGLES.stock.fleets[0], save_ink=True) if "STICKS" in proofs.words(it)
    )
    runs = []
    for row in proofs.grey(page, 4) < 140:
        edges = np.flatnonzero(np.diff(row, prepend=False, append=False))
        runs += list((edges[1::2] - edges[::2]) / 4 / 72)
    inches = {round(run, 2) for run in runs if 2 < run < 7}
    for length in (EAGLES.sticks[0].inches, 6, 15 / 2.54):
        assert any(abs(found - length) < 0.015 for found in inches)
    assert proofs.words(page).count("→") == sum(stick.copies for stick in EAGLES.sticks)


def test_only_a_game_with_a_deck_gets_one_and_gets_all_of_it(rules):
    text = "".join(map(proofs.words, pack(rules.stock.fleets[0])))
    assert text.count("Combatcard") == sum(card.copies for card in rules.deck)
    for card in rules.deck:
        assert text.count(squeezed(card.text)) >= card.copies
    assert ("STICKS" in text) == bool(rules.sticks)


@pytest.mark.parametrize("ships", [4, 30])
def test_on_both_sides_of_the_paper_every_sheet_of_cards_has_its_own_backs(ships):
    fleet = EAGLES.stock.fleets[0]
    fleet = replace(fleet, points_limit=None, ships=fleet.ships[:1] * ships)
    texts = [proofs.words(page) for page in pack(fleet, backs=True)]
    for number, text in enumerate(texts):
        if fronts := text.count("PTS") + text.count("INALL"):
            assert (number % 2, texts[number + 1].count("EAGLES")) == (0, fronts)
        if "STICKS" in text:
            assert (number % 2, texts[number + 1]) == (0, "")


def test_an_empty_fleet_is_refused():
    with pytest.raises(BadInput, match="has no ships"):
        pack(replace(EAGLES.stock.fleets[0], ships=()))


@pytest.fixture
def fleet_file(tmp_path):
    path = tmp_path / "fleet.json"
    path.write_text(fleet_json(replace(EAGLES.stock.fleets[0], name="Flight \U0010abcd")), "utf-8")
    return path


def test_the_command_prints_without_django_and_warns_of_lost_characters(fleet_file):
    script = (
        "import sys; from fleet.site.cli import main; main(standalone_mode=False);"
        "assert 'django' not in sys.modules"
    )
    options = ["-o", "-", "--size", "tarot", "--paper", "Letter"]
    run = subprocess.run(
        [sys.executable, "-c", script, "cards", fleet_file, *options], capture_output=True
    )
    assert run.returncode == 0, run.stderr
    assert proofs.pages(run.stdout)[0].get_size() == proofs.PAPERS["letter"]
    assert b"U+10ABCD" in run.stderr


@pytest.mark.parametrize(
    ("output", "cause"), [("missing/out.pdf", "cannot write"), ("fleet.json", "fleet file itself")]
)
def test_the_command_refuses_an_output_that_it_cannot_use(fleet_file, output, cause):
    before = fleet_file.read_bytes()
    result = CliRunner().invoke(
        main, ["cards", str(fleet_file), "-o", str(fleet_file.parent / output)]
    )
    assert (result.exit_code, fleet_file.read_bytes()) == (2, before)
    assert cause in result.stderr
