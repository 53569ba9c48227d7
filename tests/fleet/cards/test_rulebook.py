"""The rulebook's PDF, its kit, and the command that prints them."""

import subprocess
import sys

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from battles.engine.core.errors import BadInput
from battles.engine.core.figures import HexGrid
from battles.engine.core.fleetfile import fleet_json
from battles.engine.registry import GAMES, VERSIONS
from battles.rulebook.book import book_of
from fleet.cards.options import PrintOptions
from fleet.cards.printing import Subject, fleet_pack
from fleet.cards.rulebook.kit import map_sheets
from fleet.cards.rulebook.printing import rulebook_pdf
from fleet.site.cli import main
from tests.fleet.cards import proofs
from tests.fleet.cards.proofs import squeezed

WOEHAMMER = GAMES["woehammer"]


def text_of(pdf):
    return squeezed("".join(page.get_textpage().get_text_range() for page in proofs.pages(pdf)))


@pytest.mark.parametrize("version", VERSIONS.values(), ids=map("-".join, VERSIONS))
def test_the_pdf_holds_every_rule_step_and_marker(version):
    printed = rulebook_pdf(version, options=PrintOptions(paper="letter"))
    text, book = text_of(printed.files[0]), book_of(version)
    wanted = [
        *(rule.id + rule.title for rule in version.rulebook),
        *(step.name for section in book.sections for step in section.steps),
        *(piece.name for piece in version.guide().kit.markers if piece.copies),
        *(stick.name.upper() for stick in version.sticks),
    ]
    assert [words for words in wanted if squeezed(words) not in text] == []
    assert printed.notice == ""


def test_the_map_has_every_hex_and_fits_either_paper():
    sheets = map_sheets(HexGrid(45, 33), 5 / 8)
    assert len({name for sheet in sheets for *_, name in sheet["hexes"]}) == 45 * 33
    assert len(sheets) == 8
    assert all(s["width"] * 5 / 8 < 7.6 and s["height"] * 5 / 8 < 10 for s in sheets)


def test_the_reference_gives_the_round_and_how_to_win(rules):
    reference = proofs.words(proofs.pages(fleet_pack(Subject(rules.stock.fleets[0])).files[0])[1])
    guide = rules.guide()
    assert all(squeezed(line) in reference for line in (*guide.round, guide.victory))


def test_a_fleet_with_no_ships_is_refused():
    with pytest.raises(BadInput, match="has no ships"):
        rulebook_pdf(WOEHAMMER, [replace(WOEHAMMER.stock.fleets[0], ships=())])


def test_the_command_prints_your_own_fleet_without_django(tmp_path):
    fleet, out = tmp_path / "fleet.json", tmp_path / "book.pdf"
    fleet.write_text(fleet_json(replace(WOEHAMMER.stock.fleets[1], name="#panic() <Mine>")))
    script = (
        "import sys; from fleet.site.cli import main; main(standalone_mode=False);"
        "assert 'django' not in sys.modules"
    )
    arguments = ["rulebook", "woehammer", "-o", out, "--fleet", fleet]
    subprocess.run([sys.executable, "-c", script, *arguments], check=True)
    assert "#panic()<Mine>" in text_of(out.read_bytes())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["chess"], "chess"), (["eagles", "--rules", "9"], "9"), (["eagles", "--fleet"], "oehammer")],
)
def test_the_command_names_what_is_wrong(tmp_path, arguments, cause):
    fleet, out = tmp_path / "fleet.json", tmp_path / "book.pdf"
    fleet.write_text(fleet_json(WOEHAMMER.stock.fleets[0]))
    path = [str(fleet)] * ("--fleet" in arguments)
    result = CliRunner().invoke(main, ["rulebook", "-o", str(out), *arguments, *path])
    assert (result.exit_code, out.exists()) == (2, False)
    assert cause in result.stderr
