"""The arithmetic of one shot (E6, EH3). Play, the odds and the commander all use it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import product

from battles.engine.eagles.conditions import Shot, aimed, at_half_range, from_behind, snapped
from battles.engine.eagles.effects import Modifier
from battles.engine.eagles.fighter import Fighter
from battles.engine.eagles.geometry import HAIR
from battles.engine.eagles.house import HouseRules

LONG_RANGE = 12
EVASIVE_ABOVE = 3
BEST_SAVE = 3
"""The most faces of a die that can save a ship."""
FACES = range(1, 7)
VITAL_DAMAGE = 7
MISS, LUCKY, HIT, HEAVY = "miss", "lucky", "hit", "heavy"

DODGE = Modifier(name="Dodge", defence=2)
_COVER = Modifier(name="Cover", defence=1)
_DAZZLED = Modifier(name="Dazzled", attack=-1, defence=-1)
_GUARD = Modifier(name="On guard", defence=1)
_GUNNERY = (
    Modifier(name="Half range", attack=1, when=at_half_range),
    Modifier(name="Long range", attack=-1, when=lambda shot: shot.distance > LONG_RANGE + HAIR),
    Modifier(name="On the tail", attack=1, when=from_behind),
    Modifier(name="Aimed", attack=1, when=aimed),
    Modifier(name="Snap shot", attack=-1, when=snapped),
)


class Exchange:
    """A shot with everything counted but the dice. Each side may bring a card or a dodge."""

    __slots__ = ("against", "attack", "behind", "defence", "extra", "power")

    def __init__(
        self, shot: Shot, behind: Iterable[Modifier] = (), against: Iterable[Modifier] = ()
    ) -> None:
        attacker, gun, target = shot.attacker, shot.gun, shot.target
        self.behind = [m for m in (*_GUNNERY, *gun.modifiers, *behind) if m.when(shot)]
        self.against = [m for m in (*target.modifiers, *against) if m.when(shot)]
        if attacker.dazzled:
            self.behind.append(_DAZZLED)
        if target.dazzled:
            self.against.append(_DAZZLED)
        if target.guarded:
            self.against.append(_GUARD)
        if shot.cover:
            self.against.append(_COVER)
        self.attack, self.defence, self.extra = attacker.combat, target.combat, 0
        self.power = gun.power
        for modifier in self.behind:
            self.attack += modifier.attack
            self.extra += modifier.damage
        for modifier in self.against:
            self.defence += modifier.defence
            self.extra -= modifier.armour

    @property
    def edge(self) -> int:
        """All that the attacker adds to its die, less all that the target adds."""
        return self.attack - self.defence


def result_of(house: HouseRules, attack_die: int, defence_die: int, edge: int) -> str:
    """E6, EH3: the higher total hits, and a six always has a chance."""
    margin = attack_die + edge - defence_die
    if margin > 0:
        return HEAVY if margin >= house.heavy_margin else HIT
    return LUCKY if attack_die == 6 and defence_die < 6 else MISS


def damage_dealt(result: str, power: int, extra: int) -> int:
    """EH3: a hit deals 1, or its power if it strikes home. `extra` is from traits and cards."""
    return 0 if result == MISS else max(1, (power if result == HEAVY else 1) + extra)


def damage_rolled(result: str, attack_die: int, die: int, power: int, extra: int) -> int:
    """EH3, with a damage die: a hit glances off, scars the hull or strikes home."""
    if result == MISS or die <= 2:
        return 0
    if attack_die == die == 6:
        return VITAL_DAMAGE
    return max(1, (power if die >= 5 else 1) + extra + (result == HEAVY))


@cache
def damage_ways(
    house: HouseRules, edge: int, power: int, extra: int
) -> tuple[tuple[int, int], ...]:
    """Each amount of damage, and how many rolls of a shot's dice deal it."""
    ways: Counter[int] = Counter()
    for attack_die, defence_die in product(FACES, FACES):
        result = result_of(house, attack_die, defence_die, edge)
        if house.damage_die:
            ways.update(damage_rolled(result, attack_die, die, power, extra) for die in FACES)
        else:
            ways[damage_dealt(result, power, extra)] += 1
    return tuple(sorted(ways.items()))


def saves(target: Fighter) -> Mapping[str, int]:
    """EH3, EH9: the rolls that can still spare a ship which is hit, and the least die for each."""
    return _saves(target.house, target.speed, target.screen)


@cache
def _saves(house: HouseRules, speed: int, screen: int) -> Mapping[str, int]:
    faces = {"speed": max(0, speed - EVASIVE_ABOVE), "screen": screen}
    if screen and not house.two_saves:
        faces = {"screen": sum(faces.values())}
    return {save: 7 - min(count, BEST_SAVE) for save, count in faces.items() if count > 0}
