"""The rules as players read them. Charts are built from the tables that the rules use."""

from collections.abc import Iterable, Iterator

from battles.engine.core.declarations import Rule
from battles.engine.core.sheet import Table
from battles.engine.galactica import crew
from battles.engine.galactica.actions import ACTIONS
from battles.engine.galactica.courses import SPEED_BANDS, TURN_NUMBERS
from battles.engine.galactica.gunnery import DAMAGE_CHART
from battles.engine.galactica.space import TERRAIN

_RULES = {
    "G1": (
        "Crew skills",
        "Everyone aboard is rated for piloting and for gunnery. From worst to best, the levels are "
        "trainee, poor, average, veteran and hotshot. Average crew roll five dice.",
    ),
    "G2": (
        "Cylon crew",
        "Both skills of a Silver Centurion are average. Neither skill of a Gold Centurion is below "
        "veteran. Roll an IL Series on the skill table, and count anything below average as "
        "average.",
    ),
    "G3": (
        "Planning turbo",
        "Turbo belongs to class E. A plan may hold it only once, and then may not hold accelerate, "
        "over-accelerate or overspeed.",
    ),
    "G4": (
        "Turbo speed",
        "Each use of turbo raises speed by 6 straight away, but never past the turbo speed on the "
        "sheet. A slow craft needs more than one round to get there.",
    ),
    "G5": (
        "Flying under turbo",
        "In a round of turbo, read the turbo row of the turn numbers. Snap fire is the one combat "
        "action left, at three times its usual difficulty, which makes 12 for a Viper.",
    ),
    "G6": ("Turbo and damage", "A damaged engine gives a lower turbo speed."),
    "G7": (
        "Inverse motion",
        "A pilot with a pursuer can let it overshoot: speed falls by 6, no more and no less. Where "
        "that leaves nothing, the pilot chooses between speeds 0 and 1. The plan may not also hold "
        "decelerate or over-decelerate.",
    ),
    "G8": (
        "The Boa",
        "This concussion bomb works on moving ships as well, if they share the bomber’s hex and "
        "their speed is no more than 7. It never releases itself, so the crew must roll to hit. "
        "The load of a Viper-B is two.",
    ),
    "G9": (
        "The Cobra",
        "This concussion missile does less harm than a Boa, but is the better choice against a "
        "fast ship.",
    ),
    "G10": (
        "Scout computers",
        "A scout carries a computer that can take on part of the plan, or add to the crew’s damage "
        "control.",
    ),
    "G11": (
        "Dogfight in Space",
        "Set the sides up on facing edges. Play until one of them has no craft left, whether they "
        "were shot down or got away.",
    ),
    "G12": (
        "My little Shuttle",
        "The map stays put, and the defender has one ship to fly off it. Play until that ship is "
        "away or shot down.",
    ),
    "G13": (
        "GURPS characters",
        "A character from a GURPS game may take either seat. Work out piloting and gunnery from "
        "the skills on their character sheet.",
    ),
    "G14": (
        "Mechanic rolls",
        "For damage control, a GURPS character makes a success roll against Mechanic, less 2 for "
        "each level of the damage.",
    ),
    "G15": (
        "Wounds",
        "When the craft suffers Sk-1, a GURPS character aboard is also wounded for 1d6. Armour is "
        "no help.",
    ),
    "GH1": (
        "Dice pools",
        "Each level of skill is a pool of six-sided dice, added up. To roll up crew, roll 2d6 on "
        "the skill table for each skill.",
    ),
    "GH2": (
        "The round",
        "Each side rolls a die for initiative, again on a tie, and tails are noted. Both sides "
        "write a secret plan for every craft. Reveal them all: change speeds, make piloting rolls "
        "and try repairs. Then craft move one at a time, each firing as its move ends. The sides "
        "take turns in fleet order, spread evenly if one is larger; where their turns coincide, "
        "the side with the initiative goes first.",
    ),
    "GH3": (
        "Actions",
        "A plan holds at most one kind of action from each class, but any from class E so long as "
        "it does not both speed up and slow down. Most actions can be doubled, for twice the "
        "difficulty and twice the effect. Effects last the whole round. Aimed fire is 2 less "
        "difficult with a gunner aboard. Only a craft built with a turbo has inverse motion.",
    ),
    "GH4": (
        "Piloting rolls",
        "Add up the difficulties in the plan, and roll piloting. The actions happen regardless, "
        "but for every full 5 by which the roll falls short, roll a die on the mishap chart.",
    ),
    "GH5": (
        "Movement",
        "The map is 45 hexes long and 33 wide, and craft may share a hex. For a dogfight, each "
        "side takes one short edge. Its first craft starts in the middle row, and the rest 2, 4, "
        "6 and 8 rows to either side, all at top speed and facing the enemy. If players deploy, "
        "roll for initiative instead, and place craft one at a time in the order in which they "
        "would move, each in any row of its starting column. Each side then rolls 2d6, and runs "
        "all its craft straight in by that many hexes. In each round a craft flies exactly as "
        "many hexes as its speed. Each time it has flown its turn number of hexes in this move, "
        "it may turn one hex side; if it is too slow for that, it may turn once as it ends. A "
        "craft above its top speed loses up to 3 of the excess before its actions, unless it "
        "plans turbo or inverse motion, or overspeed holds it there.",
    ),
    "GH6": (
        "Tailing",
        "Front and rear arcs are 60° wide. At the start of a round, a craft tails the nearest "
        "enemy within 10 hexes that is in its front arc and has it in the rear arc. It moves after "
        "that enemy, and its attacks on it are 2 easier.",
    ),
    "GH7": (
        "Guns and damage",
        "A fire action lets each weapon attack once. A gunner fires the turrets, and the better "
        "shot aboard fires the rest. Guns reach 6 hexes. Gunnery must meet 10 + range + a "
        "quarter, rounded down, of relative speed. That is the difference in speeds on the same "
        "heading, the higher speed one hex side apart, and otherwise their sum. The first die is "
        "wild: 5 or 6 is always on target, and 1 never is. The target then rolls a die for each "
        "point of evasion, and any 6 dodges the shot. Speed adds to evasion: 1 at speed 7, and 1 "
        "more for every 2 above that. For a hit, look up 2d6 + power − shields on the damage "
        "chart. Any result but harmless also ticks a body box, and the last box destroys the "
        "craft.",
    ),
    "GH8": (
        "Missiles and bombs",
        "These need a fire action too, can be dodged, and use up a shot. A Cobra reaches 10 hexes "
        "in the front arc, must meet 13 + half the range (rounded down), and does 3d6 − shields; "
        "speed gives no evasion against it. Bombs do 4d6 − shields, and fall as the craft enters "
        "the first hex of its move that holds a target. A Boa must meet 6 more than a gun would. "
        "An ordinary bomb needs no gunnery roll, but can attack only a craft at speed 0.",
    ),
    "GH9": (
        "Engine hits",
        "Every engine hit lowers turbo speed by 3, and a craft that plans turbo drops to that "
        "speed at once. When it is down to the top speed on the sheet, the turbo is out until the "
        "engine is mended.",
    ),
    "GH10": (
        "Damage control",
        "Pick a damaged system and roll 2d6: 7 or more removes one hit, and 3 or less adds one. "
        "Body and Sk-1 cannot be mended. Each round, a scout computer either makes one action of "
        "difficulty 4 or less free, or makes one such roll of its own.",
    ),
    "GH11": (
        "Victory points and the chase",
        "A craft and its crew are worth 1 VP for every 25 points that they cost. The enemy scores "
        "them if it is destroyed, and half if it leaves the map. In a dogfight a side that is "
        "wiped out loses, and if it got any craft away the higher score wins. After 20 rounds, "
        "the higher score wins any battle. A ship that must escape starts at rest in the middle "
        "hex, and any edge will do. It is laden, so it may not plan turbo, over-accelerate or "
        "overspeed. The attackers start 14 columns behind it, and its escorts in its own column, "
        "facing them. Both line up as for a dogfight, and nobody runs in.",
    ),
    "GH12": (
        "GURPS conversion",
        "The skill table converts GURPS skills. A success roll is made with 3d6, and passes at or "
        "under the skill; a Mechanic roll that misses by 5 or more adds a hit. The level of damage "
        "is the number of hits on that system. Wounds are taken from hit points, and a character "
        "who runs out loses one more die of skill.",
    ),
    "GH13": (
        "Your own craft",
        "A design has up to three weapons and three traits, and carries at most 4 Cobras and 2 "
        "Boas. One with missiles or bombs needs a gun too, and a turret needs a gunner. A faction "
        "spends a budget of 4 on traits, and may take two drawbacks for more. Crew may have one "
        "talent for each level of piloting above trainee; a talent serves the whole craft, and "
        "counts once.",
    ),
    "GH14": (
        "Abilities",
        "An ability fires by itself when its trigger comes, if it has a use left and would change "
        "something. Tick a box for each use. A reroll or a shield comes before the roll counts, "
        "and any other effect once the attack is over. The target’s abilities come first, then "
        "its neighbours’, nearest first, and then the attacker’s. At the end of a round, take "
        "craft in the order in which they moved. A shot from an ability needs no fire action, "
        "and uses the most powerful gun that can make it. While an effect is played no other "
        "ability fires, so such a shot cannot be rerolled, shielded or answered. The way ahead is "
        "clear if it is on the map and holds no asteroids or mines. A trait that can do nothing "
        "on a craft, an ability or not, costs nothing and refunds nothing.",
    ),
    "GH15": (
        "Terrain",
        " ".join(
            (
                "A piece of terrain fills every hex within its radius of its centre. Roll for it "
                "when a craft has moved, before it fires or drops a bomb.",
                *(f"{kind.name}: {kind.text}" for kind in TERRAIN),
            )
        ),
    ),
    "GH16": (
        "Missions",
        "A mission gives the map, the terrain, the objectives and the round limit, and its own "
        "victory points replace GH11. Its columns and rows count from 0 in the south-west, and a "
        "zone is every hex within its radius of its centre. Craft start abreast in their "
        "deployment zone, at top speed and facing as it says, and nobody runs in. If players "
        "deploy, each craft of a fleet may take any row of that zone’s middle column. "
        "Reinforcements arrive in the same way as their round begins. A craft scores for a zone "
        "as its move ends, before it fires. One that begins a round with cargo is laden: it may "
        "not plan turbo, over-accelerate or overspeed. An anchored craft stays at speed 0, may "
        "pivot, and plans nothing from classes B, C and E. A craft that leaves the map, except "
        "for an objective, counts as lost.",
    ),
}
RULEBOOK = tuple(Rule(key, title, text) for key, (title, text) in _RULES.items())

_EFFECTS = {
    "harmless": "Harmless.",
    "body": "Body: only the body box.",
    "engine": "Engine: top speed 1 lower, to no less than 3, and turbo speed 3 lower.",
    "gun": "Gun: its attacks are 2 harder.",
    "shields": "Shields: 1 lower, to no less than 0.",
    "steering": "Steering: turn numbers 1 higher.",
    "sk1": "Sk-1: the crew lose a die of both skills.",
}


def _spans(tops: Iterable[int]) -> Iterator[str]:
    """Bands of a chart from the highest value of each, and then the band above them all."""
    low = None
    for top in tops:
        yield f"Up to {top}" if low is None else f"{top}" if low == top else f"{low}–{top}"
        low = top + 1
    yield f"{low} or more"


CHARTS: tuple[Table, ...] = (
    Table(
        title="Skill table",
        head=("Level", "Dice", "Rolled on 2d6", "GURPS skill"),
        rows=tuple(
            zip(
                (rank.name for rank in crew.RANKS),
                map(str, crew.POOLS),
                _spans(crew.SKILL_TABLE[:-1]),
                _spans(floor - 1 for floor in crew.GURPS_FLOORS),
                strict=True,
            )
        ),
    ),
    Table(
        title="Actions",
        head=("Action", "Class", "Difficulty", "Doubles", "Effect"),
        rows=tuple(
            (
                action.name,
                action.group,
                f"{action.difficulty}{' − agility' if action.nimble else ''}",
                "Yes" if action.doubles else "No",
                action.text,
            )
            for action in ACTIONS.values()
        ),
    ),
    Table(
        title="Turn numbers by speed (2 higher under turbo)",
        head=("Agility", *SPEED_BANDS),
        rows=tuple((str(agility), *map(str, row)) for agility, row in TURN_NUMBERS.items()),
    ),
    Table(
        title="Mishap chart",
        head=("1d6", "Mishap"),
        rows=(
            ("1–2", "Fumble: the craft cannot fire this round."),
            ("3–4", "Wallow: it loses its class B and C actions, and all planned evasion."),
            ("5", "Flameout: one engine hit."),
            ("6", "Overstress: tick a body box."),
        ),
    ),
    Table(
        title="Damage chart",
        head=("Total", "Result"),
        rows=tuple(
            zip(
                _spans(top for top, _ in DAMAGE_CHART),
                (*(_EFFECTS[result] for _, result in DAMAGE_CHART), "Destroyed."),
                strict=True,
            )
        ),
    ),
)
