"""The army lists of the stock factions. The sheets, aces and stories are our own."""

from msgspec.structs import replace

from battles.engine.core.army_lists.lists import Ace, ArmyList, Listing
from battles.engine.core.fleet import Pilot
from battles.engine.galactica import stock
from battles.engine.galactica.stock import make_crew, make_design, make_weapon


def _ace(name: str, pilot: Pilot, *ships: str, story: str) -> Ace:
    return Ace(pilot=replace(pilot, name=name), ships=ships, story=story)


_CENTURIONS = {"crew_type": "silver"}

COLONIAL = ArmyList(
    game="galactica",
    faction=stock.COLONIAL,
    armoury=(
        make_weapon("Overcharged lasers", power=3),
        make_weapon("Gimballed lasers", power=2, arc="wide"),
        make_weapon("Wingtip Cobra", kind="cobra", shots=1),
        make_weapon("Door gun", power=1, arc="wide"),
    ),
    ships=(
        Listing(
            design=stock.VIPER,
            weapons=("Overcharged lasers", "Wingtip Cobra"),
            traits=("attack_scanner", "long_barrels", "backup_systems"),
            story="No two are alike any more. Each deck crew swears that theirs is the original.",
        ),
        Listing(
            design=stock.VIPER_II,
            per_points=125,
            weapons=("Gimballed lasers",),
            traits=("jammer", "armoured_core"),
            story="The yards finished one batch before the evacuation. Pilots draw lots for them.",
        ),
        Listing(
            design=stock.VIPER_X,
            most=2,
            weapons=("Overcharged lasers",),
            traits=("flight_assist", "vectored_thrust"),
            story="Built in a cargo hold by people who were told that it could not be done safely.",
        ),
        Listing(
            design=stock.VIPER_B,
            most=3,
            weapons=("Wingtip Cobra",),
            traits=("attack_scanner", "armoured_core"),
            story="Heavy on the way out, and very light indeed on the way home.",
        ),
        Listing(
            design=stock.VIPER_S,
            most=2,
            weapons=("Gimballed lasers",),
            traits=("slim_profile", "jammer"),
            story="Two seats, nine days of air, and one pack of cards.",
        ),
        Listing(
            design=stock.SHUTTLE,
            most=1,
            weapons=("Door gun",),
            traits=("jammer", "backup_systems"),
            story="Whatever is aboard, it is the last one that the convoy has.",
        ),
        Listing(
            design=stock.HTS,
            most=1,
            weapons=("Door gun",),
            traits=("armoured_core", "repair_drones"),
            story="The turret was an afterthought. The gunner climbs in through the galley.",
        ),
    ),
    aces=(
        _ace(
            "Schoolmarm",
            make_crew("hotshot", "deadeye", "sixth_sense"),
            "Viper",
            "Viper II",
            story="She taught most of the squadron to fly, and marks their dogfights out of ten.",
        ),
        _ace(
            "Spare Parts",
            make_crew("veteran", "born_flyer", "charmed_life"),
            "Viper X",
            "Viper-B",
            story="A deck hand who took a fighter out to test a repair, and met a patrol.",
        ),
    ),
)

CYLON = ArmyList(
    game="galactica",
    faction=stock.CYLON,
    armoury=(
        make_weapon("Siege cannon", power=3),
        make_weapon("Sweeping cannon", power=2, arc="wide"),
        make_weapon("Cobra pod", kind="cobra", shots=1),
        make_weapon("Boa cradle", kind="boa", shots=1),
    ),
    ships=(
        Listing(
            design=stock.RAIDER,
            least=1,
            crew=_CENTURIONS,
            weapons=("Sweeping cannon", "Cobra pod"),
            traits=("attack_scanner", "stub_barrels"),
            story="The design was found sufficient, and the question has not been reopened.",
        ),
        Listing(
            design=stock.HEAVY_RAIDER,
            per_points=125,
            crew=_CENTURIONS,
            weapons=("Cobra pod", "Boa cradle"),
            traits=("armoured_core", "repair_drones"),
            story="Issued when the losses of Raiders exceed the estimate for two cycles running.",
        ),
        Listing(
            design=stock.SCOUT_RAIDER,
            most=2,
            crew=_CENTURIONS,
            weapons=("Sweeping cannon",),
            traits=("slim_profile", "jammer"),
            story="It counts what it sees, counts again, and only then calls the others.",
        ),
        Listing(
            design=stock.TANKER,
            most=3,
            crew=_CENTURIONS,
            traits=("armoured_core", "repair_drones"),
            story="Its crew are aware of what it carries. They have been told not to dwell on it.",
        ),
        Listing(
            design=make_design(
                "Picket Raider",
                "Light fighter",
                "twin",
                make_weapon("Light cannon", power=1),
                speed=9,
                agility=3,
                body=2,
                shields=0,
            ),
            most=4,
            crew=_CENTURIONS,
            weapons=("Siege cannon", "Cobra pod"),
            traits=("slim_profile", "long_barrels"),
            story="A tripwire with an engine. Its silence is the report.",
        ),
    ),
    aces=(
        _ace(
            "The Remainder",
            make_crew("hotshot", "quick_draw", "killer_instinct", crew_type="gold"),
            "Raider",
            "Heavy Raider",
            story="Written off in four separate engagements. The ledger has no way to add it back.",
        ),
        _ace(
            "Long Division",
            make_crew("veteran", "deadeye", "sixth_sense", crew_type="il"),
            "Heavy Raider",
            "Scout Raider",
            story="It parts a squadron into smaller squadrons, and shows its working.",
        ),
    ),
)

ARMIES = (COLONIAL, CYLON)
