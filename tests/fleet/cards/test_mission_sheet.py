from msgspec.structs import replace

from battles.engine.core.missions.mission import MAX_BRIEFING, Force
from battles.engine.core.missions.words import victory_text
from battles.engine.registry import GAMES, read_mission
from fleet.cards.missions.printing import mission_sheet
from tests.fleet.cards.proofs import letters, pages, squeezed
from tests.fleet.collection.missions.samples import RELAY, with_ships


def printed(mission):
    sheets = pages(mission_sheet(GAMES[mission.game], mission).files[0])
    return ["".join(letter.char for letter in letters(page)) for page in sheets]


def test_a_mission_prints_on_one_sheet_with_its_briefings_as_text(rules):
    briefing = "#panic() *Hold* the line.\n\nThen come $home$."
    mission = with_ships(rules)
    mission = replace(mission, a=replace(mission.a, briefing=briefing))
    (sheet,) = printed(mission)
    for words in (mission.name, briefing, *victory_text(mission), mission.ships[0].label):
        assert squeezed(words) in sheet


def test_the_longest_briefings_are_printed_whole_beside_a_drafts_problems():
    force = Force(briefing="Go on.\n" * (MAX_BRIEFING // 7 - 1) + "Over.")
    sheets = printed(replace(read_mission(RELAY | {"zones": []}), a=force, b=force))
    assert "".join(sheets).count("Over.") == 2
    assert squeezed("there is no zone “relay”") in sheets[0]
