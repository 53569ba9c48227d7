"""The six missions that come with the game. Each asks for a different kind of flying."""

from typing import Any

from msgspec.structs import replace

from battles.engine.core.fleet import Design, Ship
from battles.engine.core.missions import mission as m
from battles.engine.core.missions.mission import Force, Group, Objective, Start, Terrain, Wave, Zone
from battles.engine.galactica.designs import seats_of
from battles.engine.galactica.stock import AVERAGE, SHUTTLE, make_design, make_weapon

PLATFORM = make_design(
    "Fuel platform",
    "Station",
    "freighter",
    make_weapon("Flak turret", power=1, arc="turret"),
    speed=6,
    agility=1,
    body=3,
    shields=1,
    gunner_seat=True,
    traits=("bulky",),
)


def _mission(name: str, **parts: Any) -> m.Mission:
    return m.Mission(game="galactica", name=name, points=250, **parts)


def _terrain(kind: str, *circles: tuple[int, int, int]) -> tuple[Terrain, ...]:
    return tuple(Terrain(kind=kind, x=x, y=y, radius=radius) for x, y, radius in circles)


def _zones(radius: int, **places: tuple[int, int]) -> tuple[Zone, ...]:
    return tuple(Zone(key=key, x=x, y=y, radius=radius) for key, (x, y) in places.items())


def _group(design: Design, callsign: str, key: str, **where: Any) -> Group:
    names = {"pilot": callsign, "gunner": "Gun crew"}
    crew = {seat: replace(AVERAGE, name=names[seat]) for seat in seats_of(design)}
    return Group(key=key, name=f"the {key}", ship=Ship(design=design, crew=crew), **where)


BEACONS = _mission(
    "Two Beacons",
    summary="Two navigation beacons mark the only safe way on. Slow down and hold them.",
    rounds=7,
    attrition=20,
    a=Force(
        name="West flight",
        briefing="Whoever keeps a craft beside a beacon can read it, and two of you cannot read "
        "one at once. Brake early: a craft that overshoots needs two rounds to come back. Turrets "
        "and thick hulls do well here.",
    ),
    b=Force(
        name="East flight",
        briefing="The enemy wants the beacons as much as you do. One craft in a zone is enough to "
        "spoil their reading. The rocks lie between the two, so choose your beacon before you "
        "get there.",
    ),
    zones=_zones(4, north_beacon=(22, 26), south_beacon=(22, 6)),
    terrain=(*_terrain("asteroid", (22, 16, 3)), *_terrain("cloud", (14, 22, 2), (30, 10, 2))),
    objectives=tuple(
        Objective(side=m.BOTH, kind=m.HOLD, zone=zone, points=10)
        for zone in ("north_beacon", "south_beacon")
    ),
)

RECORDERS = _mission(
    "Flight Recorders",
    summary="Three wrecks drift among the rocks. Pick up their recorders and carry them home.",
    table="small",
    rounds=8,
    attrition=20,
    a=Force(
        name="Search flight",
        briefing="Our scout died on their side of the rocks, and its recorder knows what it saw. "
        "End a move beside the wreck to take it aboard. It is heavy: no turbo on the way home. "
        "Both sides want the courier’s, but only a slow craft can reach that one safely.",
    ),
    b=Force(
        name="Salvage flight",
        briefing="Bring home the recorder from our picket’s wreck, and the courier’s if you dare. "
        "Shoot down any enemy that carries one: a recorder waits where its carrier fell. Agile "
        "craft will find the gaps in the rocks.",
    ),
    zones=(
        *_zones(2, scout_wreck=(22, 19), picket_wreck=(10, 5)),
        *_zones(1, courier_wreck=(16, 12)),
    ),
    terrain=_terrain("asteroid", (16, 12, 2), (12, 18, 1), (20, 6, 1)),
    objectives=(
        Objective(side="a", kind=m.RETRIEVE, zone="scout_wreck", points=25),
        Objective(side="b", kind=m.RETRIEVE, zone="picket_wreck", points=25),
        Objective(side=m.BOTH, kind=m.RETRIEVE, zone="courier_wreck", points=20),
    ),
)

WATER_RUN = _mission(
    "The Water Run",
    summary="Three slow shuttles must cross open space, and the raiders come from two sides.",
    rounds=9,
    a=Force(
        name="Escort",
        briefing="The fleet has water for two more days, and the rest is in these shuttles. Bring "
        "two of them to the rendezvous. They cannot shoot or hurry, but a cloud will hide them. "
        "More raiders are expected from the south.",
        start=Start(x=8, y=16, radius=3),
    ),
    b=Force(
        name="Raiders",
        briefing="Destroy two shuttles, and ignore the escort if you can. They are slow enough "
        "for Boas. Part of your force joins from the south in round 3.",
        start=Start(x=34, y=24, radius=4, heading=180),
        share=150,
    ),
    zones=_zones(3, rendezvous=(41, 14)),
    terrain=(*_terrain("cloud", (16, 12, 3), (30, 18, 2)), *_terrain("asteroid", (23, 25, 2))),
    waves=(Wave(side="b", round=3, percent=35, x=30, y=3, radius=3, heading=120),),
    ships=(
        _group(SHUTTLE, "Shuttle", key="convoy", side="a", count=3, x=3, y=16, radius=2),
    ),
    objectives=(
        Objective(
            side="a", kind=m.REACH, zone="rendezvous", ship="convoy", points=20, decisive=True,
            count=2,
        ),
        Objective(side="b", kind=m.DESTROY, ship="convoy", points=20, decisive=True, count=2),
    ),
)  # fmt: skip

FUEL_WORKS = _mission(
    "The Fuel Works",
    summary="Two armed platforms lie at anchor behind mines. Bring bombs.",
    rounds=6,
    a=Force(
        name="Strike flight",
        briefing="Without these platforms the enemy cannot follow us. They have turrets, but "
        "they cannot move, so even an ordinary bomb will find them. The mines have gaps. Half of "
        "the guard is away until round 3.",
    ),
    b=Force(
        name="Guard",
        briefing="Keep the platforms whole until the strike runs out of time. Their turrets will "
        "help. The rest  of your flight returns from the north in round 3.",
        start=Start(x=34, y=22, radius=3, heading=180),
        share=80,
    ),
    terrain=_terrain("mines", (25, 2, 2), (25, 11, 2), (33, 13, 2)),
    waves=(Wave(side="b", round=3, percent=50, x=38, y=29, radius=3, heading=240),),
    ships=(
        _group(
            PLATFORM, "Platform", key="works", side="b", count=2, x=33, y=5, radius=2,
            heading=180, anchored=True,
        ),
    ),
    objectives=(
        Objective(side="a", kind=m.DESTROY, ship="works", points=30, decisive=True, count=2),
        Objective(side="b", kind=m.PROTECT, ship="works", points=35),
    ),
)  # fmt: skip

BLOCKADE = _mission(
    "Through the Wire",
    summary="Run a minefield and its pickets, and get off the far edge. Speed is armour.",
    rounds=8,
    a=Force(
        name="Runners",
        briefing="Three of you must get through to carry the warning. Do not stay to fight. A "
        "turbo makes a craft hard to hit, but it needs a long, straight lane between the mines.",
    ),
    b=Force(
        name="Pickets",
        briefing="They will come through the gaps, and fast. Let no more than two by. You will get "
        "one pass, perhaps two, and Cobras do not care how fast a target flies.",
        share=120,
        start=Start(x=37, y=16, radius=4, heading=180),
    ),
    terrain=(
        *_terrain("mines", (17, 16, 3), (17, 3, 3), (17, 29, 3), (29, 9, 3), (29, 23, 3)),
        *_terrain("asteroid", (43, 16, 2)),
    ),
    objectives=(
        Objective(side="a", kind=m.EXIT, edge="east", points=10),
        Objective(side="b", kind=m.SURVIVE, round=8, points=25, name="Close the wire"),
    ),
)

SURVEY = _mission(
    "Eyes in the Cloud",
    summary="Search three clouds for a hidden base, while its patrol hunts your leader.",
    rounds=6,
    a=Force(
        name="Scouts",
        briefing="The base is in one of three clouds. End a move at the heart of each. Split up, "
        "and keep moving. Your costliest craft gathers the readings, and the enemy knows it.",
    ),
    b=Force(
        name="Patrol",
        briefing="You cannot guard three clouds, so go for their leader. Inside a cloud nothing "
        "can be hit from beyond 2 hexes: catch them in the open, or get very close.",
        share=85,
    ),
    zones=_zones(1, north_cloud=(24, 27), far_cloud=(33, 16), south_cloud=(24, 5)),
    terrain=_terrain("cloud", (24, 27, 3), (33, 16, 3), (24, 5, 3)),
    objectives=(
        *(
            Objective(side="a", kind=m.SCAN, zone=zone, points=15)
            for zone in ("north_cloud", "far_cloud", "south_cloud")
        ),
        Objective(side="b", kind=m.DESTROY, ship=m.FLAGSHIP, points=30),
        Objective(side="b", kind=m.SURVIVE, round=6, points=35),
    ),
)

MISSIONS = {
    "beacons": BEACONS,
    "recorders": RECORDERS,
    "water_run": WATER_RUN,
    "fuel_works": FUEL_WORKS,
    "wire": BLOCKADE,
    "survey": SURVEY,
}
