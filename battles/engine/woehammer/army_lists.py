"""The army lists of the stock factions. All of it is made up."""

from battles.engine.core.army_lists.lists import Ace, ArmyList, Listing
from battles.engine.core.fleet import Pilot
from battles.engine.woehammer import stock
from battles.engine.woehammer.hulls import ARCS
from battles.engine.woehammer.stock import BEAMS, BOW, SWEEP, make_design, make_weapon


def _ace(name: str, skill: str, talents: tuple[str, ...], *ships: str, story: str) -> Ace:
    return Ace(pilot=Pilot(name=name, skill=skill, traits=talents), ships=ships, story=story)


SYNOD = ArmyList(
    game="woehammer",
    faction=stock.SYNOD,
    armoury=(
        make_weapon("Votive Lance", 3, 14, BOW, "piercing"),
        make_weapon("Ash Thrower", 4, 10, SWEEP, "short_barrelled"),
        make_weapon("Vigil Guns", 4, 16, BEAMS),
    ),
    ships=(
        Listing(
            design=stock.TAPER,
            weapons=("Votive Lance", "Ash Thrower"),
            traits=("spotting_masts",),
            story="Lit from the flagship’s fire on the eve of battle, and not expected to last.",
        ),
        Listing(
            design=stock.CENSER,
            least=1,
            weapons=("Votive Lance", "Ash Thrower"),
            traits=("flak_curtain", "sensor_baffles"),
            story="It goes ahead of the procession, trailing smoke, and clears the way.",
        ),
        Listing(
            design=stock.LITANY,
            weapons=("Ash Thrower", "Vigil Guns"),
            traits=("fire_control", "void_screen"),
            story="Its gun decks keep time by singing. A long action takes all ninety verses.",
        ),
        Listing(
            design=stock.PILGRIM,
            most=2,
            weapons=("Ash Thrower",),
            traits=("drop_pods", "regimental_shrine"),
            story="Those aboard were born on the way, and have strong views on what a sun is like.",
        ),
        Listing(
            design=stock.BASILICA,
            per_points=500,
            weapons=("Vigil Guns",),
            traits=("fire_control", "void_screen"),
            story="At its heart is a coal the size of a fist. The rest is there to keep off "
            "draughts.",
        ),
    ),
    aces=(
        _ace(
            "Matriarch Oriel",
            "legend",
            ("born_leader", "orator"),
            "Pilgrim",
            "Basilica",
            story="The last who saw the old sun. She says that it was smaller than people think.",
        ),
        _ace(
            "Brother Snuffer",
            "veteran",
            ("executioner", "rangefinder"),
            "Censer",
            "Litany",
            story="It is his office to put out the fires that the Synod did not light.",
        ),
    ),
)

DRIFT = ArmyList(
    game="woehammer",
    faction=stock.DRIFT,
    armoury=(
        make_weapon("Burr Launcher", 3, 12, SWEEP, "guided"),
        make_weapon("Pruning Beam", 3, 12, BOW, "surgical"),
        make_weapon("Pollen Cloud", 4, 10, ARCS, "light_shot"),
    ),
    ships=(
        Listing(
            design=stock.THISTLE,
            least=1,
            weapons=("Burr Launcher", "Pollen Cloud"),
            traits=("vector_thrusters",),
            story="Nobody plants them. They come up between the other ships.",
        ),
        Listing(
            design=stock.BRIAR,
            weapons=("Pruning Beam", "Pollen Cloud"),
            traits=("flak_curtain", "damage_control"),
            story="Cut one back hard, and by the next campaign it has twice the guns.",
        ),
        Listing(
            design=make_design(
                "Hawthorn",
                "cruiser",
                make_weapon("Hedge Guns", 5, 12, BEAMS),
                make_weapon("May Lance", 3, 14, BOW, "accurate"),
                armour=2,
                speed=9,
                berths=1,
            ),
            most=3,
            weapons=("Burr Launcher", "Pruning Beam"),
            traits=("spotting_masts", "void_screen"),
            story="Grown in rows, to mark where one family’s sky ends and the next one’s begins.",
        ),
        Listing(
            design=stock.SEEDFALL,
            most=2,
            weapons=("Burr Launcher", "Pollen Cloud"),
            traits=("flak_curtain", "drop_pods"),
            story="It ripens on the voyage, and must find a world before it bursts.",
        ),
        Listing(
            design=stock.IRONWOOD,
            per_points=400,
            weapons=("Burr Launcher",),
            traits=("fire_control", "flag_bridge"),
            story="Three centuries in the growing. Its battles can be counted in its rings.",
        ),
    ),
    aces=(
        _ace(
            "Grandmother Yew",
            "legend",
            ("born_leader", "old_engineer"),
            "Seedfall",
            "Ironwood",
            story="She took root on the bridge some time ago, and finds it saves a walk.",
        ),
        _ace(
            "Cousin Bindweed",
            "veteran",
            ("tactician", "lucky_star"),
            "Briar",
            "Hawthorn",
            story="Every family has thrown him out, and he has come up again in all of them.",
        ),
    ),
)

WRECKERS = ArmyList(
    game="woehammer",
    faction=stock.WRECKERS,
    armoury=(
        make_weapon("Scrap Cannon", 4, 12, SWEEP, "wild"),
        make_weapon("Rivet Puller", 3, 10, SWEEP, "surgical"),
        make_weapon("Final Notice", 4, 16, BOW, "piercing", "slow_loading"),
    ),
    ships=(
        Listing(
            design=make_design(
                "Farthing", "escort", make_weapon("Cutting Torch", 3, 10, SWEEP), armour=1, speed=12
            ),
            weapons=("Scrap Cannon", "Rivet Puller"),
            traits=("sensor_baffles", "jury_rigged"),
            story="Once the lifeboat of something grander. The League rounds nothing down.",
        ),
        Listing(
            design=make_design(
                "Tallyman",
                "frigate",
                make_weapon("Odd Guns", 4, 12, BEAMS),
                armour=2,
                speed=10,
                berths=1,
            ),
            weapons=("Scrap Cannon", "Final Notice"),
            traits=("spotting_masts", "damage_control"),
            story="It calls first, politely, and makes a list of everything that you own.",
        ),
        Listing(
            design=stock.BAILIFF,
            least=1,
            weapons=("Rivet Puller", "Final Notice"),
            traits=("sensor_baffles", "balky_reactor"),
            story="The bow of one cruiser and the stern of its enemy. They get on well enough.",
        ),
        Listing(
            design=make_design(
                "Workhouse",
                "carrier",
                make_weapon("Yard Turrets", 3, 10, ARCS),
                armour=2,
                speed=7,
                berths=5,
            ),
            most=2,
            weapons=("Scrap Cannon",),
            traits=("flak_curtain", "drop_pods"),
            story="Captured crews may work off their ransom here. Board and air are extra.",
        ),
        Listing(
            design=make_design(
                "Foreclosure",
                "battleship",
                make_weapon("Graveyard Broadside", 5, 14, BEAMS),
                make_weapon("Breaker’s Ram Gun", 5, 10, BOW, "piercing"),
                armour=4,
                speed=6,
                berths=2,
                traits=("jury_rigged",),
            ),
            most=1,
            weapons=("Final Notice",),
            traits=("fire_control", "flag_bridge"),
            story="The flagship of the navy that forgot to pay them.",
        ),
    ),
    aces=(
        _ace(
            "Paymaster Grist",
            "legend",
            ("tactician", "executioner"),
            "Bailiff",
            "Foreclosure",
            story="He knows to the penny what he is owed, and to the plate what your ship will "
            "fetch.",
        ),
        _ace(
            "Widow Solder",
            "veteran",
            ("old_engineer", "lucky_star"),
            story="She has outlived five ships, and is still using most of them.",
        ),
    ),
)

ARMIES = (SYNOD, DRIFT, WRECKERS)
