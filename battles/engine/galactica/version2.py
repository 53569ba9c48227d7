"""The words and the price formula in which version 2 differs from version 3."""

from dataclasses import replace

from msgspec import structs

from battles.engine.core.declarations import Rule
from battles.engine.core.sheet import Table
from battles.engine.core.versions import revised
from battles.engine.galactica import pricing, rulebook, scenarios, traits, version3
from battles.engine.galactica.actions import ACTIONS
from battles.engine.galactica.craft import spare_thrust

_RULES = {
    "GH5": (
        "Movement",
        "The map is 45 hexes long and 33 wide, and craft may share a hex. Each starts on its "
        "edge, up to 4 below its top speed, at random. If players deploy, roll for initiative, "
        "and pick each craft’s row in the order in which they would move. Before a dogfight each "
        "side rolls 2d6, and runs all its craft straight in by that many hexes. In each round a "
        "craft flies exactly as many hexes as its speed. Each time it has flown its turn number "
        "of hexes in this move, it may turn one hex side; if it is too slow for that, it may turn "
        "once as it ends. A craft above its top speed, without turbo or overspeed to hold it "
        "there, loses up to 3 of the excess before its actions.",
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
        "craft. A double on the first two damage dice is critical: it destroys the craft, "
        "whatever the total.",
    ),
    "GH9": (
        "Spare thrust and engine hits",
        "A working turbo adds to piloting rolls, lit or not: 1 for a turbo speed of 9, and 1 more "
        "for every 3 above that. Every engine hit lowers turbo speed by 3. When it is down to the "
        "top speed on the sheet, the turbo is out until the engine is mended.",
    ),
    "GH11": (
        "Victory points",
        "A craft and its crew are worth 1 VP for every 25 points that they cost. The enemy scores "
        "them if it is destroyed, and half if it leaves the map. In a dogfight a side that is "
        "wiped out loses, and if it got any craft away the higher score wins. A ship that must "
        "escape has to use the far edge: for it, the others are mined. After 20 rounds, the "
        "higher score wins any battle.",
    ),
}
RULEBOOK = tuple(
    Rule(rule.id, *_RULES[rule.id]) if rule.id in _RULES else rule for rule in version3.RULEBOOK
)


def _chart(chart: Table) -> Table:
    inverse = ACTIONS["inverse_motion"].name
    rows = [
        (*row[:-1], "Slow by 6. Evasion 4.") if row[0] == inverse else row for row in chart.rows
    ]
    if chart.title == "Damage chart":
        rows.append(("A double", "Critical: destroyed, whatever the total."))
    return structs.replace(chart, rows=tuple(rows))


CHARTS = tuple(map(_chart, rulebook.CHARTS))

SHIP_TRAITS = revised(
    traits.SHIP_TRAITS,
    armoured_core={"text": f"{traits.PERKS['armoured_core'].text} A critical still kills."},
)

SCENARIOS = (
    scenarios.SCENARIOS["dogfight"],
    replace(
        scenarios.SCENARIOS["shuttle"],
        text="The defender must fly one ship through the enemy and off the far edge. The "
        "attacker must destroy it first.",
    ),
)

FORMULA = (
    pricing.FORMULA[0],
    "G is the average gunnery roll of whoever fires a weapon. P is the pilot’s average roll, plus "
    "1 for each full 3 of turbo speed above 6, {agility} for each step of agility, {computer} for "
    "a scout computer and {gunner_seat} for a gunner. T is the number of turns in a move at top "
    "speed. A round can use only so much skill, so it counts as S(x) = 1 ÷ (1 + e ^ −x).",
    *pricing.FORMULA[2:5],
    "Build is 1, raised for each step of body ({body_3}, {body_4}) and of top speed ({speed_7}, "
    "{speed_8}, {speed_9}, {speed_10}), by {shields} for each shield, and by {turbo} × (turbo "
    "speed ÷ 18)⁴.",
    "A trait that changes aim, piloting rolls or turn numbers instead adds 1 to G, P or T for each "
    f"{pricing.PERCENT_A_POINT}% of its price. An average craft pays about that share.",
)


class Version2Fitting(version3.Version3Fitting):
    """A turbo adds to piloting, and criticals ignore shields and body alike."""

    def _shielding(self) -> float:
        return float((1 + self.tariff["shields"]) ** self.shields)

    def _fit_turbo(self, turbo: int) -> None:
        self.build *= 1 + self.tariff["turbo"] * (turbo / 18) ** 4
        self.piloting += spare_thrust(turbo)

    def _fit_armour(self, percent: float) -> None:
        self.build *= 1 + percent / 100
