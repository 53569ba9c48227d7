"""The steps of a battle, true to the version in force."""

from battles.engine.core.guide import Chapter, Step
from battles.engine.eagles.combat import SCAN_RANGE
from battles.engine.eagles.deployment import FRONTAGE, GAP
from battles.engine.eagles.guide import figures
from battles.engine.eagles.house import HouseRules
from battles.engine.eagles.scenarios import ROUNDS
from battles.engine.eagles.shooting import LONG_RANGE

_SETTING_UP = Chapter(
    title="Setting up",
    steps=(
        Step(
            "Choose a mission",
            "Agree whose fleet is the first. It takes the west edge, and the second takes the "
            "east. Lay out what its map shows.",
        ),
        Step(
            "Line up",
            f"Put your ships along the middle of your edge, facing the enemy, {GAP}″ apart, with "
            f"your first ship on your right. With more than {FRONTAGE // GAP} ships, the gap is "
            f"{FRONTAGE}″ divided by their number.",
        ),
        Step(
            "Roll for position",
            "One die slides the whole line sideways (EH2). Then roll a die for each ship, and "
            "move it in by half that many inches.",
        ),
        Step(
            "Roll for the initiative",
            "Each player rolls a die, again on a tie, and the higher takes the marker. Shuffle the "
            "combat deck. Nobody starts with a card.",
        ),
        Step(
            "Measure from centres",
            "A ship is the point at the centre of its counter. Ships never collide or block a "
            "shot. You may measure at any time, and exactly 6″ is within 6″. A Quality roll is one "
            "die, which must show the ship’s Q or more.",
        ),
    ),
    rules="E1 E7 EH2",
    charts=("Pilots",),
)

_FLYING = Chapter(
    title="Flying",
    steps=(
        Step(
            "Take your sticks",
            "Take as many normal sticks as the ship’s SPD. Each action spent on thrust adds one, "
            "and each on retros removes one, even the last. For an action, trade two normal sticks "
            "for one manoeuvre.",
        ),
        Step(
            "Fly them all",
            "Lay them end to end from the ship’s centre, in any order, turning as each allows. "
            "Put the ship at the end of the last. If that is off the table, it has withdrawn.",
        ),
        Step(
            "Face snap shots",
            "In fleet order, each enemy within 6″ that has not reacted this round may try a "
            "Quality roll, if the ship is in the arcs and range of one of its guns. Pass or fail, "
            "that is its reaction. If it passes, it fires that gun (EH7), and may still fire it "
            "in its own activation.",
        ),
    ),
    figures=(figures.NORMAL_STICKS, figures.MANOEUVRES),
    rules="E2 E9 E12 E13 E14 E10 EH5 E11 EH7",
)

MISSIONS = Chapter(
    title="Missions and abilities",
    steps=(
        Step(
            "Lay out the map",
            "Mark the centre of each zone, and put down the terrain and any ships that the mission "
            "brings. Build each fleet to its share of the points, and read your own briefing.",
        ),
        Step(
            "Deploy",
            "Set aside any waves, from the end of your list. Roll for the initiative, and take "
            "turns to place the rest inside your deployment zones.",
        ),
        Step(
            "Score as you go",
            "After each move and its snap shots, see whether the ship has met an objective. As "
            "each round ends, score the zones that one side holds alone. Nobody checks nerve.",
        ),
        Step(
            "Watch for triggers",
            "A ship’s card says when each of its abilities fires. You have no choice in it: play "
            "the effect, and tick a box.",
        ),
    ),
    rules="EH14 EH15 EH16",
)


def chapters(house: HouseRules) -> tuple[Chapter, ...]:
    return _SETTING_UP, _activating(house), _FLYING, _shooting(house), _ending(house)


def _activating(house: HouseRules) -> Chapter:
    guard = " With fewer than three, the ship is on guard (EH13)." if house.guard else ""
    following = (
        "Play then passes to your opponent, if they have a ship left to activate."
        if house.alternate
        else "Whoever holds the initiative at that point picks the next ship. If they have none "
        "left, the other player does."
    )
    return Chapter(
        title="Activating a ship",
        steps=(
            Step(
                "Pick a ship",
                "The holder of the initiative begins the round, with any of their ships. Every "
                "ship activates once a round.",
            ),
            Step(
                "Roll for actions",
                f"Roll one, two or three dice. Each that shows its Q or more is an action.{guard}",
            ),
            Step(
                "Pay for failure",
                "If two or more dice fail, your opponent draws a combat card. If you hold the "
                "initiative, they may take that instead. Your ship finishes its activation either "
                "way.",
            ),
            Step("Play a card", "Whatever you rolled, you may now play one activation card."),
            Step(
                "Fly, then shoot",
                f"Both draw on the same actions, and any left over are lost. {following}",
            ),
        ),
        rules="E4 E5 EH13 E8 EH8",
    )


def _shooting(house: HouseRules) -> Chapter:
    margin = house.heavy_margin
    damage = (
        f"Roll a die: 1–2 deals nothing, 3–4 deals 1, and 5–6 the weapon’s power. Winning by "
        f"{margin} or more adds 1 to any damage, and a 6 after an attack die of 6 is vital (EH3)."
        if house.damage_die
        else f"A hit deals 1, or the weapon’s power if the attack won by {margin} or more."
    )
    guard = "+1 if on guard and " if house.guard else ""
    return Chapter(
        title="Shooting",
        steps=(
            Step(
                "Pick a shot",
                "Spend an action to fire a weapon at an enemy in its arcs and range, or two to "
                "aim it. Each weapon fires once. A missile needs a lock first: an action, on an "
                f"enemy within {SCAN_RANGE}″ (EH6).",
            ),
            Step(
                "Play cards",
                "The attacker may play one, and then the defender. The target of a missile may "
                "use its reaction to dodge.",
            ),
            Step(
                "Roll a die each",
                "Each adds its C, traits and cards. The attack has +1 within half range, +1 from "
                f"the target’s aft arc, +1 if aimed, −1 beyond {LONG_RANGE}″ and −1 for a snap "
                f"shot. The defence has {guard}+1 if the shot crosses an asteroid.",
            ),
            Step(
                "See if it hits",
                "The higher attack hits, and a tie misses. An attack die of 6 hits anyway, unless "
                "the defence die is 6 too. A fast target then rolls a die, and is spared on 6 at "
                "SPD 4, on 5 or more at SPD 5, and on 4 or more above that. SPD counts here, "
                "however many sticks it flew.",
            ),
            Step(
                "Mark the damage",
                f"{damage} A ship is critical when its damage equals its DUR, and destroyed "
                "above that.",
            ),
        ),
        figures=(figures.ARCS,),
        rules="E6 EH3 EH6 E3 EH4",
    )


def _ending(house: HouseRules) -> Chapter:
    nerve = (
        "A fleet that lost a ship this round rolls to stay (EH12)."
        if house.nerve_roll
        else "Add up the points of your ships that are destroyed or withdrawn. At three quarters "
        "of the fleet it flees, unless the enemy is as badly off."
    )
    share = "Divide your score by the enemy fleet’s points. " if house.scores_by_share else ""
    return Chapter(
        title="Ending the round, and winning",
        steps=(
            Step("Check nerve", f"{nerve} A fleet that flees takes all its ships off the table."),
            Step(
                "Start again",
                "Clear the activated and reacted markers. Everything else carries over, the "
                "initiative included.",
            ),
            Step(
                "Win",
                "A side with no ship left on the table loses at once, unless the mission says "
                f"otherwise. After round {ROUNDS}, count the points of each enemy destroyed. For "
                "any other, count its points × its damage ÷ (DUR + 1), rounded down, and at least "
                "half its points if it left. "
                f"{share}The higher wins, and level scores draw.",
            ),
        ),
        rules="EH12 EH10",
    )
