from msgspec.structs import replace

from battles.engine.core.missions import mission as m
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
    force = m.Force(briefing="Go on.\n" * (m.MAX_BRIEFING // 7 - 1) + "Over.")
    front, back = printed(replace(read_mission(RELAY | {"zones": []}), a=force, b=force))
    assert (front + back).count("Over.") == 2
    assert squeezed("there is no zone “relay”") in front


def test_a_mission_at_every_limit_fits_the_front_and_back_of_one_sheet():
    force = m.Force(briefing=("Hold the line until the convoy is clear. " * 100)[: m.MAX_BRIEFING])
    relay, some = read_mission(RELAY), with_ships(GAMES["eagles"])
    zones = [replace(relay.zones[0], key=f"post_{number}") for number in range(m.MAX_ZONES)]
    group, start = some.ships[0], {"x": 4, "y": 18, "radius": 3, "count": 2}
    mission = replace(
        relay,
        a=force,
        b=force,
        zones=tuple(zones),
        terrain=relay.terrain * m.MAX_TERRAIN,
        objectives=tuple(replace(relay.objectives[0], zone=zone.key) for zone in zones),
        waves=(m.Wave(side="a", round=2, percent=10, x=4, y=18, radius=3),) * m.MAX_WAVES,
        ships=tuple(replace(group, key=f"g{n}", name=f"{n}", **start) for n in range(m.MAX_GROUPS)),
    )
    front, _back = printed(mission)
    assert front.count("Asteroid") >= m.MAX_TERRAIN
