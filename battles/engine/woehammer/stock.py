"""Made-up factions, designs, fleets and matchups that ship with the game."""

from battles.engine.core.declarations import Matchup, Stock
from battles.engine.core.fleet import Ability, Design, Faction, Fleet, OwnTrait, Pilot, Ship, Weapon
from battles.engine.woehammer.hulls import ARCS, FORE, HULLS, PORT, STARBOARD

USUAL_POINTS = 600

BOW, BEAMS, SWEEP = (FORE,), (PORT, STARBOARD), (FORE, PORT, STARBOARD)

LAST_EMBER = OwnTrait(
    key="last_ember",
    name="Last Ember",
    kind="faction",
    flavour="The fire at the heart of the shrine is not put out. It is let out.",
    ability=Ability("destroyed", "explode"),
)
BOUGHS = OwnTrait(
    key="sheltering_boughs",
    name="Sheltering Boughs",
    kind="faction",
    flavour="Ships that grew side by side still lean towards each other.",
    ability=Ability("neighbour_hit", "shield"),
)
PAID_IN_KIND = OwnTrait(
    key="paid_in_kind",
    name="Paid in Kind",
    kind="faction",
    flavour="The League settles its accounts on the day.",
    ability=Ability("hit", "shoot_back"),
)

SYNOD = Faction(
    name="The Cinder Synod",
    traits=("iron_discipline", "warded_hulls", "zealots", "ponderous", LAST_EMBER),
    lore=(
        "When their sun went out, the Synod carried its last embers aboard and went looking for "
        "another. Every ship is a shrine built around that fire, and every world that they reach "
        "is asked, once, to help them tend it."
    ),
    colours=("#8c2f1b", "#f0b94d"),
    emblem="flame",
)
DRIFT = Faction(
    name="The Verdant Drift",
    traits=("living_hulls", "sunrunners", "skyfall_legions", "feuding_houses", BOUGHS),
    lore=(
        "The Drift plants its ships in the tails of comets and harvests them a century later. Its "
        "families agree on nothing except that bare rock is a waste, and that seeds should fall "
        "wherever there is room."
    ),
    colours=("#1f6f54", "#bfe68a"),
    emblem="moon",
)
WRECKERS = Faction(
    name="The Wreckers’ League",
    traits=("vengeful", "ghost_fleet", "shipwright_clans", "conscripts", PAID_IN_KIND),
    lore=(
        "The League began as the crews left behind to guard a graveyard of warships. No one came "
        "back with their pay, so they took it in hulls. They still keep the accounts, and they add "
        "interest for every scratch."
    ),
    colours=("#39465e", "#ef8a3c"),
    emblem="anchor",
)


def make_weapon(
    name: str, firepower: int, reach: int, arcs: tuple[str, ...], *traits: str
) -> Weapon:
    stats = {"firepower": firepower, "range": reach, "arcs": arcs}
    return Weapon(name=name, stats=stats, traits=traits)


def make_design(
    name: str,
    hull: str,
    *weapons: Weapon,
    armour: int,
    speed: int,
    berths: int = 0,
    traits: tuple[str, ...] = (),
) -> Design:
    return Design(
        name=name,
        ship_class=HULLS[hull].name,
        stats={"hull": hull, "armour": armour, "speed": speed, "berths": berths},
        traits=traits,
        weapons=weapons,
        silhouette="dreadnought" if hull == "battleship" else hull,
    )


TAPER = make_design("Taper", "escort", make_weapon("Spark Lance", 3, 12, SWEEP), armour=1, speed=11)
CENSER = make_design(
    "Censer",
    "frigate",
    make_weapon("Ember Battery", 4, 12, SWEEP),
    armour=2,
    speed=9,
    berths=1,
)
LITANY = make_design(
    "Litany",
    "cruiser",
    make_weapon("Choir Guns", 4, 12, SWEEP),
    make_weapon("Prow Lance", 3, 14, BOW, "piercing"),
    armour=3,
    speed=8,
    berths=1,
)
PILGRIM = make_design(
    "Pilgrim",
    "carrier",
    make_weapon("Deck Turrets", 3, 10, ARCS),
    armour=3,
    speed=8,
    berths=5,
    traits=("flak_curtain",),
)
BASILICA = make_design(
    "Basilica",
    "dreadnought",
    make_weapon("Great Broadside", 6, 14, BEAMS),
    make_weapon("Belfry Turrets", 5, 12, ARCS),
    make_weapon("Sunfire Mortar", 5, 16, SWEEP, "piercing", "slow_loading"),
    armour=4,
    speed=6,
    berths=2,
    traits=("flag_bridge",),
)
THISTLE = make_design(
    "Thistle", "escort", make_weapon("Barb Thrower", 4, 10, BOW), armour=1, speed=11
)
BRIAR = make_design(
    "Briar",
    "frigate",
    make_weapon("Thorn Battery", 3, 12, SWEEP),
    make_weapon("Seeker Spores", 3, 10, BOW, "guided"),
    armour=2,
    speed=9,
    berths=1,
)
SEEDFALL = make_design(
    "Seedfall",
    "carrier",
    make_weapon("Nettle Turrets", 4, 10, ARCS),
    armour=3,
    speed=5,
    berths=6,
    traits=("regimental_shrine",),
)
IRONWOOD = make_design(
    "Ironwood",
    "battleship",
    make_weapon("Heartwood Guns", 5, 14, SWEEP, "accurate"),
    make_weapon("Crown Turrets", 4, 12, ARCS),
    make_weapon("Root Drill", 4, 12, BOW, "surgical"),
    armour=4,
    speed=6,
    berths=1,
)
BAILIFF = make_design(
    "Bailiff",
    "cruiser",
    make_weapon("Salvaged Turrets", 5, 12, ARCS),
    make_weapon("Hull Cutter", 5, 10, BOW, "piercing", "short_barrelled"),
    armour=2,
    speed=9,
    berths=2,
    traits=("damage_control",),
)

CALLSIGNS = tuple(
    name
    for line in (
        "Abernay Achterberg Adeyemi Alcazar Amaranth Ashgrove Balthus Bellwether Blackthorn",
        "Brandvold Calloway Carmody Castellan Corvane Dacosta Delacourt Drummond Dunmarrow",
        "Eberhardt Ekwueme Everard Fairweather Falkenrath Fenwick Galloway Garibay Grimaldi",
        "Halloran Harkaway Hesketh Ibarra Ingram Isidore Jessamy Jorund Kestrane Kasprzak",
        "Kurosawa Lachance Lindqvist Lovelock Maddox Marchetti Mirzoyan Nakagawa Navarre",
        "Nightingale Okonkwo Orlova Oyelaran Pellam Penhallow Quarrie Quintero Rakoczy Ravenel",
        "Rosenthal Salazar Sandoval Stroud Talavera Thackeray Tolliver Underhay Uzun Valcourt",
        "Vantongeren Wexford Whitlock Xanthos Yarrow Yevtushenko Zabala Zoric",
    )
    for name in line.split()
)


def _fleet(name: str, faction: Faction, *ships: tuple[Design, str, str]) -> Fleet:
    return Fleet(
        game="woehammer",
        name=name,
        faction=faction,
        points_limit=USUAL_POINTS,
        ships=tuple(
            Ship(design=design, crew={"pilot": Pilot(name=captain, skill=rank)})
            for design, captain, rank in ships
        ),
    )


PROCESSION = _fleet(
    "The Ember Procession",
    SYNOD,
    (CENSER, "Isidore", "regular"),
    (BASILICA, "Castellan", "veteran"),
    (LITANY, "Balthus", "regular"),
    (TAPER, "Pellam", "regular"),
)
THICKET = _fleet(
    "The Wandering Thicket",
    DRIFT,
    (THISTLE, "Yarrow", "regular"),
    (BRIAR, "Ashgrove", "veteran"),
    (IRONWOOD, "Amaranth", "veteran"),
    (BRIAR, "Blackthorn", "regular"),
    (THISTLE, "Jessamy", "regular"),
)
PILGRIMAGE = _fleet(
    "The Ninth Pilgrimage",
    SYNOD,
    (LITANY, "Everard", "regular"),
    (PILGRIM, "Valcourt", "veteran"),
    (PILGRIM, "Orlova", "regular"),
    (CENSER, "Stroud", "veteran"),
)
SOWING = _fleet(
    "The Spring Sowing",
    DRIFT,
    (BRIAR, "Fenwick", "legend"),
    (SEEDFALL, "Fairweather", "veteran"),
    (SEEDFALL, "Oyelaran", "veteran"),
    (THISTLE, "Lindqvist", "veteran"),
    (THISTLE, "Underhay", "veteran"),
)
COLLECTORS = _fleet(
    "The Debt Collectors",
    WRECKERS,
    (CENSER, "Harkaway", "veteran"),
    (BAILIFF, "Quarrie", "legend"),
    (BAILIFF, "Maddox", "legend"),
    (CENSER, "Zabala", "veteran"),
    (TAPER, "Tolliver", "veteran"),
)

MATCHUPS = (
    Matchup(
        id="woehammer-line-of-battle",
        name="Line of battle",
        text="A Synod dreadnought and its attendants meet a swifter fleet that heals as it fights.",
        a=PROCESSION,
        b=THICKET,
        scenario="fleet-action",
    ),
    Matchup(
        id="woehammer-planetfall",
        name="Planetfall",
        text="Pilgrims and planters want the same empty world, and both have brought an army.",
        a=PILGRIMAGE,
        b=SOWING,
        scenario="landing",
    ),
    Matchup(
        id="woehammer-old-debts",
        name="Old debts",
        text="The League has seized three of the Synod’s ships, and now wants its dreadnought.",
        a=COLLECTORS,
        b=PROCESSION,
        scenario="fleet-action",
    ),
)

STOCK = Stock(
    factions=(SYNOD, DRIFT, WRECKERS),
    designs=(TAPER, THISTLE, CENSER, BRIAR, LITANY, BAILIFF, PILGRIM, SEEDFALL, IRONWOOD, BASILICA),
    fleets=(PROCESSION, THICKET, PILGRIMAGE, SOWING, COLLECTORS),
    matchups=MATCHUPS,
    callsigns=CALLSIGNS,
)
