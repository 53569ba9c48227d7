"""The six stock missions. All of it is made up."""

from battles.engine.core.fleet import Design, Pilot, Ship
from battles.engine.core.missions import mission as m
from battles.engine.core.missions.mission import Force, Group, Mission, Objective, Start, Wave, Zone
from battles.engine.woehammer.hulls import ARCS
from battles.engine.woehammer.space import ASTEROID, MINES, NEBULA
from battles.engine.woehammer.stock import USUAL_POINTS, make_design, make_weapon


def _pieces(kind: str, *circles: tuple[float, float, float]) -> tuple[m.Terrain, ...]:
    return tuple(m.Terrain(kind=kind, x=x, y=y, radius=radius) for x, y, radius in circles)


def _crewed(design: Design, captain: str) -> Ship:
    return Ship(design=design, crew={"pilot": Pilot(name=captain, skill="veteran")})


GRAIN_BARGE = make_design("Grain Barge", "cruiser", armour=2, speed=6)
BASTION = make_design(
    "Bastion",
    "dreadnought",
    make_weapon("Curtain Guns", 4, 10, ARCS),
    armour=4,
    speed=4,
)

_BEACONS_BRIEFING = (
    "Whoever keeps the beacons lit says where every ship in this reach may sail. Three beacons "
    "need three groups, so bring hulls rather than one great ship, and spend orders early on "
    "getting there. The middle one lies in a nebula, where long guns are no use."
)
BEACONS = Mission(
    game="woehammer",
    name="The Three Beacons",
    summary="Two fleets must spread out to hold three beacons, and each spreads thin.",
    rounds=5,
    points=USUAL_POINTS,
    attrition=30,
    a=Force(name="Western claim", briefing=_BEACONS_BRIEFING),
    b=Force(name="Eastern claim", briefing=_BEACONS_BRIEFING),
    zones=(
        Zone(key="north", name="North Beacon", x=24, y=40, radius=4),
        Zone(key="middle", name="Veiled Beacon", x=24, y=24, radius=4),
        Zone(key="south", name="South Beacon", x=24, y=8, radius=4),
    ),
    terrain=_pieces(NEBULA, (24, 24, 7)) + _pieces(ASTEROID, (11, 42, 3), (37, 6, 3)),
    objectives=tuple(
        Objective(side=m.BOTH, kind=m.HOLD, zone=zone, points=10)
        for zone in ("north", "middle", "south")
    ),
)

GRAIN = Mission(
    game="woehammer",
    name="The Grain Road",
    summary="Three unarmed barges must reach a hungry port, past a fleet that lies in wait.",
    rounds=6,
    points=USUAL_POINTS,
    a=Force(
        name="Escort",
        share=70,
        start=Start(x=13, y=27, radius=6),
        briefing="The port has bread for nine days. Every order that moves a barge is one that "
        "fires no gun, so choose. The nebula will hide them for part of the way.",
    ),
    b=Force(
        name="Raiders",
        start=Start(x=38, y=32, radius=6, heading=210),
        briefing="Never mind the escort. A barge with no drives is as good as sunk, so bring "
        "guns that can pick their spot, and close before the nebula swallows the convoy.",
    ),
    zones=(Zone(key="port", name="Port Lenten", x=42, y=8, radius=5),),
    terrain=_pieces(NEBULA, (21, 12, 7)) + _pieces(ASTEROID, (26, 24, 3)),
    ships=(
        Group(
            key="barges",
            name="Grain barges",
            side="a",
            ship=_crewed(GRAIN_BARGE, "Barge"),
            count=3,
            x=5,
            y=15,
            radius=4,
        ),
    ),
    objectives=(
        Objective(side="a", kind=m.REACH, zone="port", ship="barges", points=30),
        Objective(side="b", kind=m.DESTROY, ship="barges", points=30),
    ),
)

_RELIQUARY_BRIEFING = (
    "A dead admiral’s flagship drifts among her own mines, with her seal still aboard. Send "
    "something quick and handy through a gap, and keep it alive on the way home. Her two "
    "signal buoys are worth reading too."
)
RELIQUARY = Mission(
    game="woehammer",
    name="The Admiral’s Seal",
    summary="A race through a minefield for one prize, which must then be carried home.",
    rounds=4,
    points=USUAL_POINTS,
    a=Force(name="Elder heir", briefing=_RELIQUARY_BRIEFING),
    b=Force(name="Younger heir", briefing=_RELIQUARY_BRIEFING),
    zones=(
        Zone(key="wreck", name="The wreck", x=24, y=24, radius=2),
        Zone(key="north", name="North buoy", x=24, y=43, radius=3),
        Zone(key="south", name="South buoy", x=24, y=5, radius=3),
    ),
    terrain=_pieces(MINES, (18, 24, 2), (30, 24, 2), (24, 33, 3), (24, 15, 3)),
    objectives=(
        Objective(side=m.BOTH, kind=m.RETRIEVE, zone="wreck", points=40, name="The seal"),
        Objective(side=m.BOTH, kind=m.SCAN, zone="north", points=25),
        Objective(side=m.BOTH, kind=m.SCAN, zone="south", points=25),
    ),
)

SIEGE = Mission(
    game="woehammer",
    name="Break the Bastion",
    summary="A siege train has a few rounds to wreck a fortress, before its relief arrives.",
    rounds=5,
    points=USUAL_POINTS,
    a=Force(
        name="Besiegers",
        briefing="Its armour turns two hits in three, so bring piercing guns, and keep at it "
        "whatever its fleet does to you. Go round the mines. Once the relief is here, you will "
        "not get another chance.",
    ),
    b=Force(
        name="Garrison",
        share=100,
        start=Start(x=33, y=33, radius=5, heading=180),
        briefing="Half your ships are two rounds away. Until they come, silence the heaviest "
        "guns, and spare the Bastion an order for repairs whenever it is hurt.",
    ),
    terrain=_pieces(MINES, (27, 24, 3), (31, 14, 3)) + _pieces(ASTEROID, (22, 40, 3)),
    waves=(Wave(side="b", round=3, percent=50, x=42, y=6, radius=5, heading=135),),
    ships=(
        Group(
            key="bastion",
            name="The Bastion",
            side="b",
            ship=_crewed(BASTION, "Bastion"),
            anchored=True,
            x=40,
            y=24,
            radius=2,
            heading=180,
        ),
    ),
    objectives=(
        Objective(side="a", kind=m.DESTROY, ship="bastion", points=50, decisive=True),
        Objective(side="b", kind=m.PROTECT, ship="bastion", points=50),
    ),
)

SHOALS = Mission(
    game="woehammer",
    name="Run the Shoals",
    summary="One fleet must get through a belt of rock and away. The other holds the far side.",
    rounds=4,
    points=USUAL_POINTS,
    a=Force(
        name="Runners",
        start=Start(x=15, y=24, radius=6),
        briefing="Nothing counts but getting ships off the far edge. Bring speed, and spend "
        "your orders on it. The gaps are quick, and the rocks are slow but spoil the enemy’s aim.",
    ),
    b=Force(
        name="Blockade",
        start=Start(x=41, y=24, radius=7, heading=180),
        briefing="They will not stop to fight. Pick out their drives, and bring turrets that "
        "can follow a ship as it passes.",
    ),
    terrain=_pieces(ASTEROID, (24, 5, 5), (27, 17, 3), (27, 32, 3), (23, 44, 4))
    + _pieces(NEBULA, (37, 10, 6)),
    objectives=(
        Objective(side="a", kind=m.EXIT, edge="east", points=20, decisive=True, count=2),
        Objective(side="b", kind=m.SURVIVE, round=4, points=30, name="Keep the blockade"),
    ),
)

AMBUSH = Mission(
    game="woehammer",
    name="The Flag at Bay",
    summary="A flagship is caught with few attendants, and must last until its fleet returns.",
    rounds=4,
    points=USUAL_POINTS,
    a=Force(
        name="The flag",
        start=Start(x=21, y=24, radius=4),
        briefing="Your costliest ship carries the flag, so make it one that can take a beating "
        "and mend itself. Make for the nebula, where they must come close to find you. The last "
        "ships in your list come back in round 2.",
    ),
    b=Force(
        name="Ambushers",
        start=Start(x=42, y=24, radius=6, heading=180),
        briefing="One ship matters. Win the bid, close to effective range, and put every gun on "
        "it before its friends come back.",
    ),
    zones=(Zone(key="lee", name="The Lee", x=11, y=35, radius=4),),
    terrain=_pieces(NEBULA, (11, 35, 6)) + _pieces(ASTEROID, (29, 31, 3), (28, 14, 3)),
    waves=(Wave(side="a", round=2, percent=30, x=16, y=5, radius=5, heading=45),),
    objectives=(
        Objective(side="a", kind=m.SURVIVE, ship=m.FLAGSHIP, round=4, points=50),
        Objective(side="a", kind=m.SCAN, zone="lee", ship=m.FLAGSHIP, points=10, name="Take cover"),
        Objective(side="b", kind=m.DESTROY, ship=m.FLAGSHIP, points=50, decisive=True),
    ),
)

MISSIONS = {
    "three-beacons": BEACONS,
    "grain-road": GRAIN,
    "admirals-seal": RELIQUARY,
    "break-the-bastion": SIEGE,
    "run-the-shoals": SHOALS,
    "flag-at-bay": AMBUSH,
}
