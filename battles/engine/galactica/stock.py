"""The craft, factions and ready-made battles that come with the game. All sheets are our own."""

from collections.abc import Iterable

from msgspec.structs import replace

from battles.engine.core.declarations import Matchup, Stock
from battles.engine.core.fields import Value, defaults
from battles.engine.core.fleet import (
    Ability,
    Design,
    Doctrine,
    Faction,
    Fleet,
    OwnTrait,
    Pilot,
    Ship,
    Weapon,
)
from battles.engine.galactica.crew import CREW_FIELDS
from battles.engine.galactica.designs import SHIP_FIELDS, WEAPON_FIELDS

FLIP_AND_FIRE = OwnTrait(
    key="flip_and_fire",
    name="Flip and Fire",
    kind="faction",
    flavour="Cut the engines, spin end for end, and answer in kind.",
    ability=Ability("missed", "shoot_back"),
)
SCUTTLING_CHARGE = OwnTrait(
    key="scuttling_charge",
    name="Scuttling Charge",
    kind="faction",
    flavour="A unit that can no longer fight is reclassified as ordnance.",
    ability=Ability("destroyed", "explode"),
)
COLONIAL = Faction(
    name="Colonial",
    traits=("tail_chasers", FLIP_AND_FIRE),
    lore="The last squadrons of a scattered people. They cannot replace a pilot, so they train "
    "each one as if the whole convoy depended on it.",
    colours=("#b8452c", "#ece4d4"),
    emblem="wing",
)
CYLON = Faction(
    name="Cylon",
    traits=("knife_fighters", "mass_produced", SCUTTLING_CHARGE),
    lore="Machines that fight by the numbers. They close fast, fire late, and are soon replaced.",
    colours=("#59636e", "#e0242b"),
    emblem="eye",
)


def make_weapon(name: str, **stats: Value) -> Weapon:
    return Weapon(name=name, stats={**defaults(WEAPON_FIELDS), **stats})


def make_design(
    name: str, role: str, look: str, *weapons: Weapon, traits: tuple[str, ...] = (), **stats: Value
) -> Design:
    return Design(
        name=name,
        ship_class=role,
        silhouette=look,
        stats={**defaults(SHIP_FIELDS), **stats},
        traits=traits,
        weapons=weapons,
    )


_LASERS = make_weapon("Twin lasers", power=2)
_CANNON = make_weapon("Laser cannon", power=2)
_TURRET = make_weapon("Laser turret", power=2, arc="turret")
_COBRAS = make_weapon("Cobra missiles", kind="cobra", shots=2)
_BOAS = make_weapon("Boa bombs", kind="boa", shots=2)

# fmt: off
VIPER = make_design(
    "Viper", "Fighter", "dart", _LASERS,
    speed=8, turbo=17, agility=3, body=3, shields=1,
)
VIPER_II = make_design(
    "Viper II", "Fighter", "arrow", make_weapon("Heavy lasers", power=3), _COBRAS,
    speed=9, turbo=18, agility=3, body=3, shields=1,
)
VIPER_X = make_design(
    "Viper X", "Prototype", "delta", make_weapon("Pulse lasers", power=2),
    speed=10, turbo=18, agility=4, body=3, shields=1, traits=("volatile_fuel",),
)
VIPER_B = make_design(
    "Viper-B", "Bomber", "bomber", _LASERS, _BOAS,
    speed=8, turbo=14, agility=3, body=3, shields=2,
)
VIPER_S = make_design(
    "Viper-S", "Scout", "scout", _LASERS, _COBRAS,
    speed=9, turbo=18, agility=3, body=3, shields=1, computer=True,
    gunner_seat=True,
)
SHUTTLE = make_design(
    "Shuttle", "Transport", "shuttle",
    speed=6, agility=1, body=3, shields=1, traits=("bulky",),
)
HTS = make_design(
    "HTS", "Transport", "freighter", _TURRET,
    speed=6, agility=1, body=4, shields=1, gunner_seat=True, traits=("bulky",),
)
RAIDER = make_design(
    "Raider", "Fighter", "saucer", _CANNON,
    speed=8, agility=2, body=3, shields=1,
)
HEAVY_RAIDER = make_design(
    "Heavy Raider", "Gunship", "gunship", make_weapon("Heavy cannon", power=3), _TURRET,
    speed=7, agility=2, body=4, shields=2, gunner_seat=True,
)
SCOUT_RAIDER = make_design(
    "Scout Raider", "Scout", "crescent", _CANNON, _COBRAS,
    speed=9, agility=2, body=3, shields=1, computer=True, gunner_seat=True,
)
TANKER = make_design(
    "Tanker", "Transport", "freighter", make_weapon("Light turret", power=1, arc="turret"),
    speed=6, agility=1, body=4, shields=2, gunner_seat=True, traits=("bulky", "volatile_fuel"),
)

CALLSIGNS = (
    "Halyard", "Ember", "Quill", "Tinder", "Marlin", "Juniper", "Ratchet", "Sable", "Comet",
    "Wicket", "Fathom", "Lantern", "Gannet", "Thistle", "Pike", "Cinder", "Bramble", "Dervish",
    "Echo", "Flint", "Gambit", "Harrow", "Ibis", "Jackdaw", "Keel", "Lark", "Mistral", "Nettle",
    "Osprey", "Pepper", "Quarrel", "Rook", "Sextant", "Tally", "Umber", "Vesper", "Whistle",
    "Yarrow", "Zephyr", "Anvil", "Bellows", "Candle", "Domino", "Eddy", "Fable", "Gimbal",
    "Hazard", "Ingot", "Jester", "Kindle", "Lodestar", "Mallet", "Nickel", "Oracle", "Parsec",
    "Ricochet", "Shilling", "Tempest", "Updraft", "Vagrant", "Wager", "Yonder", "Zenith",
)
# fmt: on


def make_crew(skill: str = "average", *talents: str, **stats: Value) -> Pilot:
    return Pilot(name="", skill=skill, stats={**defaults(CREW_FIELDS), **stats}, traits=talents)


TRAINEE, POOR, AVERAGE = make_crew("trainee"), make_crew("poor"), make_crew()
VETERAN, HOTSHOT = make_crew("veteran"), make_crew("hotshot")
SILVER, GOLD = make_crew(crew_type="silver"), make_crew("veteran", crew_type="gold")
IL_SERIES = make_crew(crew_type="il", gunnery="veteran")
CHARACTER = make_crew(
    "veteran", crew_type="gurps", gurps_piloting=14, gurps_gunner=13, mechanic=14, hit_points=11
)
_CYLON_NAMES = {"silver": "Centurion", "gold": "Gold Centurion", "il": "IL Series"}


def _ship(design: Design, *crew: Pilot) -> Ship:
    return Ship(design=design, crew=dict(zip(("pilot", "gunner"), crew, strict=False)))


def _fleet(name: str, faction: Faction, ships: Iterable[Ship], **doctrine: str) -> Fleet:
    """A fleet, with a name for each of its crew: a callsign, or a Cylon's type and number."""
    numbers = iter(range(1, len(CALLSIGNS)))
    first = sum(name.encode())

    def named(pilot: Pilot) -> Pilot:
        number, kind = next(numbers), _CYLON_NAMES.get(pilot.stats["crew_type"])
        callsign = CALLSIGNS[(first + number) % len(CALLSIGNS)]
        return replace(pilot, name=f"{kind} {number}" if kind else callsign)

    crewed = (replace(s, crew={seat: named(p) for seat, p in s.crew.items()}) for s in ships)
    return Fleet(
        game="galactica",
        name=name,
        faction=faction,
        doctrine=Doctrine(**doctrine),
        ships=tuple(crewed),
    )


def _vipers(*pilots: Pilot) -> list[Ship]:
    return [_ship(VIPER, pilot) for pilot in pilots]


def _raiders(count: int) -> list[Ship]:
    return [_ship(RAIDER, SILVER)] * count


def _matchup(
    key: str,
    name: str,
    text: str,
    colonials: list[Ship],
    cylons: list[Ship],
    *,
    withdraw: str = "never",
    **options: Value,
) -> Matchup:
    return Matchup(
        id=key,
        name=name,
        text=text,
        a=_fleet(f"Colonial flight ({name})", COLONIAL, colonials, withdraw=withdraw),
        b=_fleet(f"Cylon force ({name})", CYLON, cylons),
        scenario="shuttle" if "defender" in options else "dogfight",
        options=options,
    )


MATCHUPS = (
    _matchup(
        "dogfight-1",
        "Long Patrol",
        "Three Vipers, led by a veteran, meet four Raiders.",
        _vipers(VETERAN, AVERAGE, AVERAGE),
        _raiders(4),
        vp_a=1,
    ),
    _matchup(
        "dogfight-2",
        "Training Flight",
        "An instructor and three pupils stumble on two Heavy Raiders.",
        _vipers(VETERAN, POOR, TRAINEE, TRAINEE),
        [_ship(HEAVY_RAIDER, SILVER, SILVER)] * 2,
    ),
    _matchup(
        "dogfight-3",
        "Lone Hotshot",
        "The best pilot in the fleet, alone against three Raiders.",
        _vipers(HOTSHOT),
        _raiders(3),
        withdraw="crippled",
        vp_a=1,
    ),
    _matchup(
        "dogfight-4",
        "Proving Flight",
        "Two Viper X prototypes are put to the test by three Raiders.",
        [_ship(VIPER_X, AVERAGE)] * 2,
        _raiders(3),
        vp_a=1,
    ),
    _matchup(
        "shuttle-1",
        "Precious Cargo",
        "Two veterans must see an unarmed Shuttle past four Raiders.",
        [_ship(SHUTTLE, VETERAN), *_vipers(VETERAN, VETERAN)],
        _raiders(4),
        defender="a",
        runner=1,
    ),
    _matchup(
        "shuttle-2",
        "Stop the Courier",
        "A veteran Raider has seen the convoy. Two Viper IIs must not let it report.",
        [_ship(VIPER_II, VETERAN), _ship(VIPER_II, AVERAGE)],
        [_ship(RAIDER, GOLD), *_raiders(2)],
        defender="b",
        runner=1,
    ),
    _matchup(
        "shuttle-3",
        "Heavy Lift",
        "An armed HTS and one Viper-S try to get by a Cylon picket.",
        [_ship(HTS, AVERAGE, AVERAGE), _ship(VIPER_S, VETERAN, VETERAN)],
        [_ship(SCOUT_RAIDER, SILVER, SILVER), *_raiders(2)],
        defender="a",
        runner=1,
        vp_a=1,
    ),
    _matchup(
        "boa-run",
        "Boa Run",
        "Three Viper-Bs, one flown by a GURPS character, take their Boas to slow, well-shielded "
        "tankers.",
        [_ship(VIPER_B, CHARACTER), *[_ship(VIPER_B, AVERAGE)] * 2],
        [*[_ship(TANKER, SILVER, SILVER)] * 3, _ship(HEAVY_RAIDER, SILVER, SILVER)],
    ),
    _matchup(
        "scout-patrol",
        "Home by Morning",
        "Four GURPS characters in two Viper-Ss run into a Cylon screen. A crippled scout turns "
        "for home.",
        [_ship(VIPER_S, CHARACTER, CHARACTER)] * 2,
        [_ship(SCOUT_RAIDER, IL_SERIES, SILVER), *_raiders(3)],
        withdraw="crippled",
    ),
)


FLEETS = (
    _fleet("Amber Squadron", COLONIAL, _vipers(HOTSHOT, VETERAN, VETERAN, AVERAGE)),
    _fleet("Raider Swarm", CYLON, _raiders(3) + [_ship(RAIDER, GOLD)] * 2, aggression="reckless"),
    _fleet(
        "Deep Survey",
        COLONIAL,
        [
            _ship(VIPER_S, CHARACTER, AVERAGE),
            _ship(VIPER, make_crew("veteran", "deadeye", "sixth_sense")),
            _ship(VIPER_B, make_crew("veteran", "deadeye")),
        ],
        withdraw="crippled",
    ),
    _fleet(
        "Iron Picket",
        CYLON,
        [
            _ship(HEAVY_RAIDER, GOLD, SILVER),
            _ship(SCOUT_RAIDER, GOLD, SILVER),
            _ship(RAIDER, GOLD),
        ],
        target="weakest",
    ),
)

STOCK = Stock(
    factions=(COLONIAL, CYLON),
    designs=(
        *(VIPER, VIPER_II, VIPER_X, VIPER_B, VIPER_S, SHUTTLE, HTS),
        *(RAIDER, HEAVY_RAIDER, SCOUT_RAIDER, TANKER),
    ),
    fleets=FLEETS,
    matchups=MATCHUPS,
    callsigns=CALLSIGNS,
)
