"""The six missions that come with the game. Each asks for a different fleet, or other flying."""

from battles.engine.core.missions.mission import (
    Force,
    Group,
    Mission,
    Objective,
    Start,
    Terrain,
    Wave,
    Zone,
)
from battles.engine.eagles.geometry import AFT, ARCS
from battles.engine.eagles.stock import USUAL_POINTS, crewed, make_design, make_weapon

BARGE = make_design(
    "Barge", "Transport", "freighter", (2, 5, 1), make_weapon("Stern gun", 6, 1, arcs=(AFT,))
)
WATCHTOWER = make_design(
    "Watchtower", "Station", "saucer", (1, 4, 2), make_weapon("Flak ring", 12, 1, arcs=ARCS)
)


def _terrain(kind: str, *circles: tuple[float, float, float]) -> tuple[Terrain, ...]:
    return tuple(Terrain(kind=kind, x=x, y=y, radius=radius) for x, y, radius in circles)


TWIN_RELAYS = Mission(
    game="eagles",
    name="Twin Relays",
    summary="Two relays, too far apart to cover together. Slow, tough ships can sit on them.",
    rounds=5,
    points=USUAL_POINTS,
    attrition=20,
    a=Force(
        briefing="Whoever has the relays hears every order given in this system. Keep a ship "
        "beside each, and keep theirs away. Retros will serve you better than thrust."
    ),
    b=Force(
        briefing="They want both relays, so they must split up. Take one in strength, and send "
        "just enough to the other to spoil it."
    ),
    zones=(
        Zone(key="north", name="North Relay", x=18, y=28, radius=5),
        Zone(key="south", name="South Relay", x=18, y=8, radius=5),
    ),
    terrain=_terrain("cloud", (18, 18, 4)),
    objectives=(
        Objective(side="both", kind="hold", zone="north", points=10),
        Objective(side="both", kind="hold", zone="south", points=10),
    ),
)

BLACK_BOX = Mission(
    game="eagles",
    name="Black Box",
    summary="Two recorders drift among the rocks. Good pilots can snatch one and turn for home.",
    rounds=7,
    points=USUAL_POINTS,
    attrition=20,
    a=Force(
        briefing="The survey ship broke up here, and its recorders say why. Fly through, pick one "
        "up and bring it back to where you started."
    ),
    b=Force(
        briefing="Nobody else must hear what is on those recorders. Fetch them home, and shoot "
        "down whoever gets there first: the box will outlast the ship."
    ),
    zones=(
        Zone(key="bow", name="Bow Section", x=18, y=27, radius=3),
        Zone(key="stern", name="Stern Section", x=18, y=9, radius=3),
    ),
    terrain=_terrain(
        "asteroid", (18, 18, 2.5), (12, 29, 1.5), (24, 7, 1.5), (26, 30, 2), (10, 6, 2)
    ),
    objectives=(
        Objective(name="Flight recorder", side="both", kind="retrieve", zone="bow", points=30),
        Objective(name="Survey log", side="both", kind="retrieve", zone="stern", points=30),
    ),
)

GRAIN_RUN = Mission(
    game="eagles",
    name="Grain Run",
    summary="Three slow freighters must cross to the dock. The raiders need heavy guns.",
    rounds=7,
    points=USUAL_POINTS,
    a=Force(
        name="Escorts",
        share=45,
        briefing="The colony has nine days of flour left. You fly the freighters as well as their "
        "escort: get two of the three into the dock, whatever it costs the fighters.",
        start=Start(x=9, y=11, radius=4, heading=45),
    ),
    b=Force(
        name="Raiders",
        briefing="The escorts are bait. The freighters have only a stern gun, so meet them "
        "head on, and finish one before you start on the next.",
        start=Start(x=30, y=6, radius=5, heading=135),
    ),
    zones=(Zone(key="dock", name="the dock", x=29, y=29, radius=4),),
    terrain=(*_terrain("cloud", (12, 24, 4)), *_terrain("asteroid", (23, 13, 2))),
    ships=(
        Group(
            key="convoy",
            name="the convoy",
            side="a",
            ship=crewed(BARGE, "Freighter", "rookie"),
            count=3,
            x=4,
            y=5,
            radius=3,
            heading=45,
        ),
    ),
    objectives=(
        Objective(
            side="a", kind="reach", zone="dock", ship="convoy", points=20, decisive=True, count=2
        ),
        Objective(side="b", kind="destroy", ship="convoy", points=20, decisive=True, count=2),
    ),
)

THE_GAUNTLET = Mission(
    game="eagles",
    name="The Gauntlet",
    summary="Run a picket through the gaps in a minefield. Speed helps, until it meets a mine.",
    rounds=6,
    points=USUAL_POINTS,
    a=Force(
        name="Runners",
        share=90,
        briefing="The far lane opens in round 4, and not before. Thread the mines, stay alive "
        "until then, and get out by the east edge. You need three ships through.",
    ),
    b=Force(
        name="Picket",
        briefing="The mines will funnel them to you. You need not win a dogfight: just see to it "
        "that few of them are left when the lane opens.",
    ),
    terrain=_terrain("mines", (15, 4, 3), (15, 18, 3), (15, 32, 3)),
    objectives=(
        Objective(side="a", kind="exit", edge="east", points=15, round=4),
        Objective(name="Hold the line", side="b", kind="survive", round=6, points=40),
    ),
)

SOUNDINGS = Mission(
    game="eagles",
    name="Soundings",
    summary="Four buoys lie in thick dust, where long guns are blind. Bring many fast scouts.",
    rounds=5,
    points=USUAL_POINTS,
    attrition=20,
    a=Force(
        briefing="Each buoy has a piece of the chart. Pass close to as many as you can. In the "
        "dust, nobody can shoot you from more than a few ship’s lengths."
    ),
    b=Force(
        briefing="They are after the same chart. Spread out, read the near buoys first, and then "
        "race them for the far ones."
    ),
    zones=(
        Zone(key="mark", name="Buoy Mark", x=12, y=28, radius=3),
        Zone(key="deep", name="Buoy Deep", x=24, y=28, radius=3),
        Zone(key="shoal", name="Buoy Shoal", x=12, y=8, radius=3),
        Zone(key="twain", name="Buoy Twain", x=24, y=8, radius=3),
    ),
    terrain=_terrain("cloud", (18, 27, 5), (18, 9, 5), (18, 18, 3)),
    objectives=tuple(
        Objective(side="both", kind="scan", zone=key, points=10)
        for key in ("mark", "deep", "shoal", "twain")
    ),
)

LAST_WATCH = Mission(
    game="eagles",
    name="Last Watch",
    summary="A station must last until relief arrives. The attackers need bombers, and haste.",
    rounds=4,
    points=USUAL_POINTS,
    a=Force(
        name="Garrison",
        share=70,
        briefing="Half your flight is out on patrol, and is turning back now. Keep the station "
        "alive until round 4 ends, and its warning will have gone out.",
        start=Start(x=13, y=6, radius=4, heading=15),
    ),
    b=Force(
        name="Strike force",
        briefing="The station is sending. Silence it before round 4 ends. Its patrol will be back "
        "from the north in round 3, so do not stop to duel.",
    ),
    terrain=(
        *_terrain("mines", (23, 30, 3), (27, 4, 3)),
        *_terrain("asteroid", (6, 19, 2)),
    ),
    waves=(Wave(side="a", round=3, percent=50, x=15, y=32, radius=4, heading=270),),
    ships=(
        Group(
            key="station",
            name="the station",
            side="a",
            ship=crewed(WATCHTOWER, "Watchtower", "experienced"),
            anchored=True,
            x=4,
            y=29,
            radius=1,
        ),
    ),
    objectives=(
        Objective(side="a", kind="survive", ship="station", round=4, points=50, decisive=True),
        Objective(side="b", kind="destroy", ship="station", points=50, decisive=True),
    ),
)

STOCK_MISSIONS = {
    "twin-relays": TWIN_RELAYS,
    "black-box": BLACK_BOX,
    "grain-run": GRAIN_RUN,
    "gauntlet": THE_GAUNTLET,
    "soundings": SOUNDINGS,
    "last-watch": LAST_WATCH,
}
