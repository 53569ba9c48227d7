"""Made-up factions, designs, fleets and matchups that come with the game."""

from battles.engine.core.declarations import Matchup, Stock
from battles.engine.core.fields import slug
from battles.engine.core.fleet import Ability, Design, Faction, Fleet, OwnTrait, Pilot, Ship, Weapon
from battles.engine.eagles.geometry import AFT, ARCS, FORE, PORT, STARBOARD

USUAL_POINTS = 300


def _ability(name: str, on: str, do: str, flavour: str) -> OwnTrait:
    ability = Ability(on=on, do=do, uses=1)
    return OwnTrait(key=slug(name), name=name, kind="faction", flavour=flavour, ability=ability)


CLOSE_RANKS = _ability(
    "Close Ranks", "friend_hit", "absorb", "Wardens fly close enough to share their shields."
)
LAST_INVOICE = _ability(
    "Last Invoice", "destroyed", "explode", "Every Corsair hull is packed with blasting gel."
)
ANTIPHON = _ability("Antiphon", "evaded", "shoot_back", "The Choir answers every voice it hears.")

WARDENS = Faction(
    name="Meridian Wardens",
    traits=("drilled", CLOSE_RANKS),
    lore=(
        "Nine ports pay for one navy, and audit every round that it fires. Warden pilots learn "
        "their trade on long, dull patrols of the freight lanes, where the drill is all that "
        "keeps them awake. They are proud of how many of them live to draw a pension."
    ),
    colours=("#1d4e89", "#f2c14e"),
    emblem="wing",
)
CORSAIRS = Faction(
    name="Ashfall Corsairs",
    traits=("vengeful", "open_channels", LAST_INVOICE),
    lore=(
        "When their sun flared, the miners of Ashfall called for help and were sent an invoice. "
        "They have been collecting on it ever since, in ships welded together from ore tugs and "
        "whatever they caught last."
    ),
    colours=("#a4262c", "#f08a3c"),
    emblem="flame",
)
CHOIR = Faction(
    name="The Quiet Choir",
    traits=("shield_makers", ANTIPHON),
    lore=(
        "The Choir keeps the old listening posts at the edge of the charts, and believes that "
        "something out there is about to answer. It asks only that everyone else keep the noise "
        "down, and sends missiles to those who will not."
    ),
    colours=("#4b3a82", "#7fd8be"),
    emblem="moon",
)


def make_weapon(
    name: str, reach: int, power: int, *traits: str, arcs: tuple[str, ...] = (FORE,)
) -> Weapon:
    return Weapon(name=name, stats={"arcs": arcs, "range": reach, "power": power}, traits=traits)


def make_design(
    name: str,
    ship_class: str,
    silhouette: str,
    stats: tuple[int, int, int],
    *weapons: Weapon,
    traits: tuple[str, ...] = (),
) -> Design:
    return Design(
        name=name,
        ship_class=ship_class,
        silhouette=silhouette,
        stats=dict(zip(("speed", "durability", "combat"), stats, strict=True)),
        weapons=weapons,
        traits=traits,
    )


MERLIN = make_design("Merlin", "Fighter", "arrow", (3, 4, 2), make_weapon("Twin cannon", 12, 2))
SWIFT = make_design(
    "Swift",
    "Interceptor",
    "dart",
    (4, 3, 3),
    make_weapon("Needle laser", 12, 2),
    traits=("vectored_thrust",),
)
HERON = make_design(
    "Heron",
    "Gunship",
    "gunship",
    (2, 6, 2),
    make_weapon("Chin gun", 15, 2),
    make_weapon("Ring turret", 9, 1, arcs=ARCS),
    traits=("large_target",),
)
PELICAN = make_design(
    "Pelican",
    "Transport",
    "freighter",
    (2, 6, 2),
    make_weapon("Stern turret", 9, 1, arcs=(AFT, PORT, STARBOARD)),
    traits=("armoured",),
)
JACKAL = make_design("Jackal", "Raider", "delta", (4, 3, 2), make_weapon("Slag thrower", 9, 3))
GNAT = make_design(
    "Gnat",
    "Light fighter",
    "scout",
    (4, 2, 1),
    make_weapon("Rivet gun", 9, 2, "scatter"),
    traits=("small_target",),
)
MAULER = make_design(
    "Mauler",
    "Bomber",
    "bomber",
    (3, 5, 2),
    make_weapon("Ore lance", 9, 2),
    make_weapon("Mining charge", 9, 3, "torpedo"),
    traits=("sloped_prow", "blind_spot"),
)
VESPER = make_design(
    "Vesper",
    "Missile fighter",
    "crescent",
    (3, 3, 2),
    make_weapon("Seeker rack", 12, 2, "missile"),
    make_weapon("Light beam", 9, 1),
    traits=("stealth_coating",),
)
PSALM = make_design(
    "Psalm",
    "Scout",
    "twin",
    (5, 3, 2),
    make_weapon("Glare beam", 12, 2, "dazzling"),
    traits=("air_brakes",),
)
HALO = make_design(
    "Halo",
    "Gunship",
    "saucer",
    (2, 5, 2),
    make_weapon("Rim battery", 12, 2, arcs=ARCS),
    traits=("sentry_sensors",),
)


def crewed(design: Design, callsign: str, skill: str, *talents: str) -> Ship:
    return Ship(design=design, crew={"pilot": Pilot(name=callsign, skill=skill, traits=talents)})


def _fleet(name: str, faction: Faction, *ships: Ship) -> Fleet:
    return Fleet(game="eagles", name=name, faction=faction, points_limit=USUAL_POINTS, ships=ships)


DAWN_PATROL = _fleet(
    "Dawn Patrol",
    WARDENS,
    crewed(SWIFT, "Sparrow", "veteran"),
    crewed(MERLIN, "Deacon", "experienced"),
    crewed(MERLIN, "Tinker", "experienced", "wingman"),
    crewed(HERON, "Bramble", "experienced"),
)
RED_RECKONING = _fleet(
    "Red Reckoning",
    CORSAIRS,
    crewed(JACKAL, "Cinder", "ace", "stunt_flyer"),
    crewed(JACKAL, "Magpie", "experienced"),
    crewed(MAULER, "Anvil", "veteran"),
    crewed(GNAT, "Flea", "experienced"),
    crewed(GNAT, "Scrap", "rookie"),
)
CONVOY_NINE = _fleet(
    "Convoy Nine",
    WARDENS,
    crewed(MERLIN, "Shepherd", "veteran", "wingman"),
    crewed(PELICAN, "Dumpling", "experienced", "evasive"),
    crewed(MERLIN, "Collie", "rookie"),
    crewed(SWIFT, "Whistle", "experienced", "stalker"),
)
EVENSONG = _fleet(
    "Evensong",
    CHOIR,
    crewed(PSALM, "Hush", "veteran", "evasive"),
    crewed(VESPER, "Candle", "experienced", "evasive"),
    crewed(VESPER, "Wick", "experienced"),
    crewed(HALO, "Bell", "rookie"),
)
HIGH_GUARD = _fleet(
    "High Guard",
    WARDENS,
    crewed(MERLIN, "Duchess", "ace", "stalker"),
    crewed(MERLIN, "Valet", "ace", "evasive"),
    crewed(MERLIN, "Squire", "ace", "wingman"),
)
SLAG_STORM = _fleet(
    "Slag Storm",
    CORSAIRS,
    crewed(JACKAL, "Foreman", "experienced", "evasive"),
    *(crewed(GNAT, name, "experienced") for name in ("Grit", "Clinker", "Spark", "Soot")),
    *(crewed(GNAT, name, "rookie") for name in ("Smudge", "Pebble")),
)

MATCHUPS = (
    Matchup(
        id="eagles-dawn-patrol",
        name="Dawn Patrol",
        text="A Warden patrol meets Corsair raiders head on, with nothing between them.",
        a=DAWN_PATROL,
        b=RED_RECKONING,
        scenario="dogfight",
    ),
    Matchup(
        id="eagles-aces-high",
        name="Aces High",
        text="The Wardens’ best pilots take on a swarm among the asteroids.",
        a=HIGH_GUARD,
        b=SLAG_STORM,
        scenario="dogfight",
        options={"asteroids": True},
    ),
    Matchup(
        id="eagles-convoy-nine",
        name="Convoy Nine",
        text="A slow transport must live until the jump point opens. The Corsairs know its route.",
        a=CONVOY_NINE,
        b=RED_RECKONING,
        scenario="escort",
        options={"jump_round": 5},
    ),
    Matchup(
        id="eagles-listening-posts",
        name="The Listening Posts",
        text="Five beacons have woken at once, and two fleets race to learn why.",
        a=EVENSONG,
        b=RED_RECKONING,
        scenario="reconnaissance",
    ),
)

_CALLSIGNS = """
    Abbot Acorn Almanac Badger Banjo Biscuit Bishop Blizzard Bobbin Bracken Buckle Button Chalk
    Cobweb Comet Compass Cricket Crumpet Dagger Damson Domino Drizzle Echo Fable Fathom Fennel
    Ferret Fiddler Gannet Ginger Gusset Halfpenny Harrier Hazard Inkwell Jigsaw Juniper Kettle
    Kipper Lantern Latch Limpet Mallet Marmalade Midnight Minnow Nettle Nutmeg Otter Paddle Parsnip
    Pepper Plover Quill Quince Radish Ratchet Rook Saffron Sextant Sixpence Sprocket Tally Tempest
    Thimble Thistle Toffee Tuppence Umber Vixen Walnut Weasel Wicket Yarrow Zephyr
"""

STOCK = Stock(
    factions=(WARDENS, CORSAIRS, CHOIR),
    designs=(MERLIN, SWIFT, HERON, PELICAN, JACKAL, GNAT, MAULER, VESPER, PSALM, HALO),
    fleets=(DAWN_PATROL, RED_RECKONING, CONVOY_NINE, EVENSONG, HIGH_GUARD, SLAG_STORM),
    matchups=MATCHUPS,
    callsigns=tuple(_CALLSIGNS.split()),
)
