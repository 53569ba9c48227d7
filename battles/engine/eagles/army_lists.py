"""The army lists of the stock factions. All of it is made up."""

from battles.engine.core.army_lists.lists import Ace, ArmyList, Listing
from battles.engine.core.fleet import Pilot
from battles.engine.eagles import stock
from battles.engine.eagles.geometry import AFT, ARCS, FORE, PORT, STARBOARD
from battles.engine.eagles.stock import make_design, make_weapon


def _ace(name: str, skill: str, talents: tuple[str, ...], *ships: str, story: str) -> Ace:
    return Ace(pilot=Pilot(name=name, skill=skill, traits=talents), ships=ships, story=story)


WARDENS = ArmyList(
    game="eagles",
    faction=stock.WARDENS,
    armoury=(
        make_weapon("Long cannon", 18, 2),
        make_weapon("Warning shot", 9, 1, "accurate"),
        make_weapon("Numbered missile", 15, 2, "missile"),
        make_weapon("Tail gun", 6, 1, arcs=(AFT,)),
    ),
    ships=(
        Listing(
            design=stock.MERLIN,
            least=1,
            weapons=("Long cannon", "Numbered missile"),
            traits=("tail_warning", "gyro_sights"),
            story="Chosen by nine committees, and nobody’s favourite. It has never once failed to "
            "start.",
        ),
        Listing(
            design=stock.SWIFT,
            per_points=150,
            weapons=("Warning shot",),
            traits=("decoys", "afterburner"),
            story="For catching what will not stop. Its pilots sign for the fuel in person.",
        ),
        Listing(
            design=stock.HERON,
            most=2,
            weapons=("Long cannon", "Numbered missile"),
            traits=("point_defence", "rangefinder"),
            story="It stands in the lane, quite still, until something foolish swims past.",
        ),
        Listing(
            design=stock.PELICAN,
            most=1,
            weapons=("Warning shot",),
            traits=("decoys", "damage_control"),
            story="Mail, pay and spare parts. A Warden will leave an admiral to save one.",
        ),
        Listing(
            design=make_design(
                "Wren", "Trainer", "scout", (3, 3, 1), make_weapon("Cadet gun", 9, 2)
            ),
            most=3,
            weapons=("Warning shot", "Tail gun"),
            traits=("small_target", "tail_warning"),
            story="Every Warden’s first ship. The dents are kept, and each has its cadet’s name.",
        ),
    ),
    aces=(
        _ace(
            "Auditor Quell",
            "ace",
            ("marksman", "finisher"),
            "Merlin",
            "Heron",
            story="Thirty-one kills with thirty-four rounds. She has appealed against the three.",
        ),
        _ace(
            "Old Pension",
            "veteran",
            ("evasive", "wingman"),
            story="He was due to retire eleven years ago, and has yet to lose a wingman.",
        ),
    ),
)

CORSAIRS = ArmyList(
    game="eagles",
    faction=stock.CORSAIRS,
    armoury=(
        make_weapon("Bolt hose", 6, 2, "rapid_fire"),
        make_weapon("Core drill", 6, 3, "piercing"),
        make_weapon("Stolen cannon", 15, 2, "small_magazine"),
        make_weapon("Blasting cap", 6, 3, "torpedo"),
    ),
    ships=(
        Listing(
            design=stock.JACKAL,
            least=1,
            weapons=("Bolt hose", "Stolen cannon"),
            traits=("sloped_prow", "afterburner", "volatile"),
            story="A smelter with a seat on it. Whatever it misses is at least well lit.",
        ),
        Listing(
            design=stock.GNAT,
            weapons=("Bolt hose", "Blasting cap"),
            traits=("afterburner", "exposed_cockpit"),
            story="Built in a shift, from the parts that were left over from another Gnat.",
        ),
        Listing(
            design=stock.MAULER,
            per_points=150,
            weapons=("Core drill", "Stolen cannon"),
            traits=("armoured",),
            story="It was made to crack moons, and its crews see no reason to learn anything new.",
        ),
        Listing(
            design=make_design(
                "Slag Barge",
                "Gunship",
                "freighter",
                (2, 6, 1),
                make_weapon("Tailings chute", 9, 2, arcs=(AFT, PORT, STARBOARD)),
                traits=("large_target",),
            ),
            most=2,
            weapons=("Core drill", "Stolen cannon"),
            traits=("armoured", "damage_control"),
            story="Home to four families, who vote on every manoeuvre.",
        ),
        Listing(
            design=make_design(
                "Receipt",
                "Prize ship",
                "arrow",
                (3, 4, 2),
                make_weapon("Overbored cannon", 9, 3),
                traits=("hot_exhaust",),
            ),
            most=1,
            weapons=("Stolen cannon",),
            traits=("jammer", "decoys"),
            story="A Warden fighter, taken in part payment. The old markings are left showing.",
        ),
    ),
    aces=(
        _ace(
            "Mother Furnace",
            "ace",
            ("jouster", "finisher"),
            "Jackal",
            "Mauler",
            story="She keeps the original invoice in her helmet, and reads it out on the way in.",
        ),
        _ace(
            "Small Change",
            "veteran",
            ("lucky", "stunt_flyer"),
            "Gnat",
            "Receipt",
            story="Shot down nine times, and each time flew home in something better.",
        ),
    ),
)

CHOIR = ArmyList(
    game="eagles",
    faction=stock.CHOIR,
    armoury=(
        make_weapon("Whisper rack", 18, 2, "missile"),
        make_weapon("Tuning beam", 12, 1, "tracking"),
        make_weapon("Last Word", 9, 4, "torpedo"),
        make_weapon("Veil lamp", 9, 1, "dazzling", arcs=ARCS),
    ),
    ships=(
        Listing(
            design=stock.VESPER,
            least=1,
            weapons=("Whisper rack", "Tuning beam"),
            traits=("jammer", "targeting_computer"),
            story="It coasts in with its engines cold. The first sound that it makes is the last.",
        ),
        Listing(
            design=stock.PSALM,
            per_points=150,
            weapons=("Tuning beam",),
            traits=("stealth_coating", "decoys"),
            story="Sent ahead to ask for silence. It asks with a very bright light.",
        ),
        Listing(
            design=stock.HALO,
            most=2,
            weapons=("Whisper rack", "Veil lamp"),
            traits=("deflectors", "point_defence"),
            story="A listening dish that has been taught to answer back, in every direction.",
        ),
        Listing(
            design=make_design(
                "Novice", "Light fighter", "dart", (3, 2, 2), make_weapon("Taper beam", 12, 2)
            ),
            most=4,
            weapons=("Tuning beam",),
            traits=("small_target", "stealth_coating"),
            story="It has no radio. A pilot is given one after seven years of not wanting it.",
        ),
        Listing(
            design=make_design(
                "Requiem",
                "Bomber",
                "bomber",
                (2, 5, 2),
                make_weapon("Organ pipes", 15, 2, arcs=(FORE, PORT, STARBOARD)),
            ),
            most=1,
            weapons=("Whisper rack", "Last Word"),
            traits=("deflectors", "rangefinder"),
            story="There is one. It is brought out when a whole world will not keep the noise "
            "down.",
        ),
    ),
    aces=(
        _ace(
            "Sister Tacet",
            "ace",
            ("stalker", "evasive"),
            "Vesper",
            "Psalm",
            story="Nobody has heard her speak, or seen her from the front.",
        ),
        _ace(
            "The Precentor",
            "veteran",
            ("marksman", "quick_draw"),
            "Halo",
            "Requiem",
            story="He thinks that he heard the answer once, and that somebody coughed over it.",
        ),
    ),
)

ARMIES = (WARDENS, CORSAIRS, CHOIR)
