"""The steps of a battle, true to the version in force."""

from battles.engine.core.guide import Chapter, Step
from battles.engine.galactica.actions import DRAG
from battles.engine.galactica.combat import MENDS_ON, SHORTFALL, WORSENS_ON
from battles.engine.galactica.craft import GUN_REACH, SNAP_PENALTY
from battles.engine.galactica.guide import figures
from battles.engine.galactica.gunnery import (
    BASE_NUMBER,
    GUN_HIT_PENALTY,
    TAIL_BONUS,
    TARGETING_BONUS,
)
from battles.engine.galactica.hexes import MIDDLE_ROW
from battles.engine.galactica.house import HouseRules
from battles.engine.galactica.scenarios import ROUND_LIMIT
from battles.engine.galactica.space import TERRAIN
from battles.engine.galactica.table import POINTS_PER_VP, TAIL_RANGE

_PLANNING = Chapter(
    title="Initiative and plans",
    steps=(
        Step("Roll for initiative", "Each side rolls a die, again on a tie. The higher has it."),
        Step(
            "Note tails",
            f"A craft tails the nearest enemy within {TAIL_RANGE} hexes that is in its front arc "
            "and has it in the rear arc. The tail lasts all round, wherever they fly.",
        ),
        Step(
            "Plan in secret",
            "Tick actions on each craft’s plan sheet: one kind from each class, but any from "
            "class E. Tick twice to double one. Without a fire action, the craft cannot shoot. "
            "You do not plan its course or its target. A plan with turbo may not hold aimed fire, "
            "targeting or deflectors, and its snap fire is three times as difficult (G5).",
        ),
        Step(
            "Add up the difficulty",
            "The pilot must roll this total. A die averages 3½, so five dice usually manage about "
            "17. An empty plan needs no roll.",
        ),
    ),
    rules="GH2 GH6 GH3 G3 G10",
    charts=("Actions",),
)

_MOVING = Chapter(
    title="Moving",
    steps=(
        Step(
            "Take turns",
            "Even sides alternate in fleet order, starting with the initiative. Otherwise give "
            "each craft the number (its place − ½) ÷ the craft that its side has flying, and go "
            "from lowest to highest: two against three go B A B A B. The initiative breaks ties. "
            "If a tailing craft comes up before its quarry, the quarry moves just ahead of it.",
        ),
        Step(
            "Find the turn number",
            "Read it from the craft’s card at its new speed, in the turbo row if it planned "
            "turbo. Add 1 for each steering hit, and take off 1 for each bank. It is never below "
            "1, nor above the speed.",
        ),
        Step(
            "Fly",
            "Move exactly as many hexes as the speed. After flying the turn number of hexes, you "
            "may turn one hex side. The count starts again with each turn and each round, but not "
            "with an overturn, and a slip counts as a hex flown. A craft at speed 0 may turn once "
            "where it stands. A planned slip, overturn or half loop may go unused.",
        ),
        Step(
            "Fire, or leave",
            "The craft shoots at once, at enemies where they stand, whether or not they have "
            "moved. One that flies off the map is gone, and does not shoot.",
        ),
    ),
    figures=(figures.TURNS, figures.SLIP_AND_LOOP),
    rules="GH5 G5",
    charts=("Turn numbers",),
)

_WINNING = Chapter(
    title="Winning",
    steps=(
        Step(
            "Keep score",
            f"An enemy destroyed gives you its points ÷ {POINTS_PER_VP} in victory points (VP), "
            "and one that leaves the map half of that. Keep the fractions.",
        ),
        Step(
            "Stop when it is decided",
            "A dogfight ends when a side has nothing on the map, and a chase when the runner is "
            f"away or destroyed. After round {ROUND_LIMIT}, more VP wins, and level scores draw.",
        ),
    ),
    rules="G11 G12 GH11",
)

NEWER_CHAPTERS = (
    Chapter(
        title="Abilities",
        steps=(
            Step(
                "Let it fire",
                "An ability names a trigger and an effect. Nobody chooses when to use it: it "
                "fires the first time that it can. Tick one of its boxes each time.",
            ),
        ),
        rules="GH14",
    ),
    Chapter(
        title="Missions and terrain",
        steps=(
            Step(
                "Lay out the mission",
                "Mark its zones and terrain on the map, from its sheet. Its objectives and its "
                "round limit say who wins, in place of the chapter on winning.",
            ),
            *(Step(kind.name, kind.text) for kind in TERRAIN),
            Step(
                "Score as you go",
                "Check a craft’s objectives as its move ends, after terrain and before it fires. "
                "Check who holds each zone as the round ends.",
            ),
        ),
        rules="GH16 GH15",
    ),
)
"""Only a version that has abilities and missions has these chapters."""


def chapters(house: HouseRules) -> tuple[Chapter, ...]:
    return _setting_up(house), _PLANNING, _revealing(house), _MOVING, _shooting(house), _WINNING


def _setting_up(house: HouseRules) -> Chapter:
    scattered = house.scattered_start
    middle = MIDDLE_ROW + 1
    row = f"a random odd row from {middle - 4} to {middle + 4}" if scattered else f"row {middle}"
    speed = "0 to 4 below its top speed, at random" if scattered else "its top speed"
    return Chapter(
        title="Setting up",
        steps=(
            Step(
                "Choose a mission",
                "Agree whose fleet is the first (side a): it flies from the west. The mission "
                "gives each side its column. Columns count from 1 in the west, and rows from 1 in "
                "the south.",
            ),
            Step(
                "Line up",
                f"Your first craft goes in {row}. The rest go 2 rows north of "
                "it, 2 south, 4 north, 4 south, and so on. A craft always faces a side of its "
                "hex, and any number may share one.",
            ),
            Step(
                "Note speeds",
                f"Each craft starts at {speed}, unless the mission says otherwise. Write it on "
                "the plan sheet: speed carries over from round to round.",
            ),
            Step(
                "Read the crew’s dice",
                "A skill of 5D means five dice added up, and 5D+2 adds 2 to their total.",
            ),
            Step(
                "Read the card",
                "Its figures count every trait that has no condition. Evasion is for top speed, "
                "and then turbo speed. Soak comes off damage rolls in place of shields, Stealth "
                "is added to the number to hit the craft, and To hit is a weapon’s number before "
                "range and speed.",
            ),
        ),
        rules="G1 GH1",
        charts=("Skill table",),
    )


def _revealing(house: HouseRules) -> Chapter:
    spared = "turbo" if house.drag_before_inverse else "turbo or inverse motion"
    thrust = ", with spare thrust (GH9)" if house.spare_thrust else ""
    return Chapter(
        title="Revealing plans",
        steps=(
            Step(
                "Change speed",
                f"Take each craft in turn. Above its top speed, it first loses up to {DRAG} of the "
                f"excess, unless it planned {spared}. Overspeed counts before this. Then "
                "apply its other class E actions. Speed cannot fall below 0, and only turbo raises "
                "it past top speed.",
            ),
            Step(
                "Roll piloting",
                f"Roll the pilot’s dice{thrust} against the plan’s difficulty. For every full "
                f"{SHORTFALL} short, roll on the mishap chart. Falling short by "
                "less costs nothing.",
            ),
            Step(
                "Try repairs",
                f"For each damage control, pick a system and roll 2d6: {MENDS_ON} or more removes "
                f"a hit, and {WORSENS_ON} or less adds one.",
            ),
            Step(
                "Note evasion",
                "Add the evasion of its actions to that of its new speed: 1 at speed 7, 2 at 9, 3 "
                "at 11, and so on. This holds all round, even before the craft moves.",
            ),
        ),
        rules="G4 G7 GH4 GH10",
        charts=("Mishap",),
    )


def _shooting(house: HouseRules) -> Chapter:
    critical = " A double destroys the target outright." if house.criticals else ""
    return Chapter(
        title="Shooting",
        steps=(
            Step(
                "Pick a target",
                f"Each gun may attack one enemy in its arc, within {GUN_REACH} hexes. Missiles and "
                "bombs have their own numbers (GH8).",
            ),
            Step(
                "Work out relative speed",
                "On the same heading, it is the difference in speeds. One hex side apart, it is "
                "the higher speed. Otherwise it is their sum.",
            ),
            Step(
                "Find the number",
                f"Add {BASE_NUMBER['gun']}, the range, and a quarter of relative speed, rounded "
                f"down. Add {SNAP_PENALTY} for snap fire and {GUN_HIT_PENALTY} for each gun hit. "
                f"Take off {TARGETING_BONUS} for each targeting, and {TAIL_BONUS} if you tail the "
                "target and it did not plan a roll. Then count traits.",
            ),
            Step(
                "Roll gunnery",
                "Meet the number to be on target. One die of the pool is wild: its 5 or 6 is "
                "always on target, and its 1 always misses.",
            ),
            Step("Dodge", "The target rolls a die for each point of evasion. Any 6 dodges."),
            Step(
                "Roll damage",
                "Roll the Damage on the card, which is 2d6 + a gun’s power. Take off the target’s "
                "shields and deflectors, count traits, and look up the damage chart. All but a "
                "harmless result also ticks a body box, and the last box destroys the craft."
                f"{critical} Damage counts at once.",
            ),
        ),
        figures=(figures.ARCS,),
        rules="GH7 GH8 G8 G9 G6 GH9",
        charts=("Damage",),
    )
