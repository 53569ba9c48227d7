"""The words and the price formula in which version 2 differs from the newest rules."""

from dataclasses import replace

from battles.engine.eagles import pricing, version3

_TEXTS = {
    "EH2": (
        "Play on a 36″ square, from opposite edges. Each fleet forms a line, with ships 4″ apart, "
        "or closer to fit within 18″. A die slides the line along its edge: 5″, 3″ or 1″ to the "
        "right on a 1, 2 or 3, and 1″, 3″ or 5″ to the left on a 4, 5 or 6. Each ship starts half "
        "a die’s inches in. The higher of two dice wins the initiative. If players deploy, they "
        "roll for the initiative first. Its holder begins, and they take turns to place a ship, "
        "in fleet order, within 3″ of their own edge and facing any way. In each round the sides "
        "take turns to activate one ship, starting with the holder, until every ship has had its "
        "turn. A side that takes the initiative activates next. A ship that ends a move off the "
        "table has withdrawn."
    ),
    "EH3": (
        "After moving, a ship may fire each weapon once, for an action, at an enemy in its arcs "
        "and range. The attack has +1 within half range, +1 from the target’s aft arc, +1 if a "
        "second action is spent to aim, and −1 beyond 12″. It hits if it beats the defence, or if "
        "its die is a 6 and the defence die is not. A fast target then saves on a die: 6 at SPD "
        "4, 5 or more at SPD 5, and 4 or more at SPD 6 and above. Otherwise roll for damage: on "
        "1–2 the shot glances off, on 3–4 it deals 1, and on 5–6 it deals the weapon’s power. Any "
        "damage is 1 more if the attack won by 4 or more. If the attack die and the damage die "
        "are both 6, the shot finds something vital and deals 7."
    ),
    "EH9": (
        "A design may have three traits, and each weapon two. A pilot may have a talent for each "
        "star after the first. A faction buys traits for all its ships from a budget, which "
        "drawbacks stretch. Modifiers add up, but traits and cards save at most one action on a "
        "move. More or less damage applies only to a hit that does not glance off, and never to a "
        "vital one. A screen is a further save, rolled after any for speed, and is never better "
        "than 4 or more. Of the traits that lengthen a ship’s snap shots, only the best counts. "
        "Only one of a design’s own traits may be a hindrance."
    ),
    "EH10": (
        "A battle ends when one side has no ship on the table, and unless the mission says "
        "otherwise that side loses. After 12 rounds the higher score wins: objectives, plus the "
        "points of enemy ships destroyed. Any other enemy ship gives a share of its points (its "
        "damage out of DUR + 1), and at least half if it left the table. Asteroids are optional. "
        "A ship that flies into one makes a Quality roll or takes 1 damage, and a shot that "
        "crosses one meets +1 defence."
    ),
    "EH12": (
        "At the end of a round in which a fleet has lost a ship, count the whole twelfths of its "
        "points that are destroyed or withdrawn. It must roll higher than that from 1 to 12, or "
        "all its ships flee: roll a die, and add 6 if a second die shows 4 or more. The fleet "
        "that has lost more twelfths rolls first, or if they are level the one without the "
        "initiative, and only one can flee."
    ),
}
RULEBOOK = tuple(
    replace(rule, text=_TEXTS.get(rule.id, rule.text))
    for rule in version3.RULEBOOK
    if rule.id != "EH13"
)

SHIP_PERCENT, WEAPON_PERCENT = 12, 35

FORMULA = (
    "Points = {scale} × firepower^{fire_exponent} × staying power × speed × pilot × each trait’s "
    "percentage.",
    version3.FORMULA[1],
    "A weapon’s fire = power^{power_exponent} × sweep ÷ (sweep + {sweep_base}) × its traits, "
    "÷ (1 + e^(({attack_middle} − attack) ÷ {attack_spread})). For getting its shots in first, "
    "multiply by 1 + {first_shot} × (range ÷ 24)² ÷ DUR.",
    version3.FORMULA[4],
    "Staying power = (DUR + {hull_base}) × ({defence_base} + (1 + {defence_step})^defence) ÷ 10.",
    "Each SPD after the first adds {speed_step:.1%}, and SPD 4, 5 and 6 a further {evasion_4:.1%}, "
    "{evasion_5:.1%} and {evasion_6:.1%} in turn. An Experienced pilot adds "
    "{experienced_step:.1%}, a Veteran a further {veteran_step:.1%} and an Ace {ace_step:.1%}.",
    pricing.rolls_formula(SHIP_PERCENT, WEAPON_PERCENT) + f"{version3.BY_STARS}a lock or an aim.",
)


class Version2Fitting(version3.Version3Fitting):
    """The damage die gives any hit the same chance of dealing its power."""

    counts_effects = False
    ship_percent, weapon_percent = SHIP_PERCENT, WEAPON_PERCENT

    def _dealt(self, power: int, attack: float, damage: float) -> float:
        return float(power ** self.tariff["power_exponent"] * self._hits(attack))

    def _elusiveness(self) -> float:
        rolled = (1 + self.tariff["defence_step"]) ** self.defence
        return float((self.tariff["defence_base"] + rolled) * self.pace)

    def _extras(self) -> float:
        return 0.0
