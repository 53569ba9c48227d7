"""The arithmetic of one shot (E6, EH3). Play, the odds and the commander all use it."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import product

from msgspec import Struct

from battles.engine.eagles.effects import Modifier, aimed, at_half_range, from_behind, snapped
from battles.engine.eagles.fighter import Fighter, Gun
from battles.engine.eagles.geometry import HAIR

HEAVY_MARGIN = 4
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
_GUNNERY = (
    Modifier(name="Half range", attack=1, when=at_half_range),
    Modifier(name="Long range", attack=-1, when=lambda shot: shot.distance > LONG_RANGE + HAIR),
    Modifier(name="On the tail", attack=1, when=from_behind),
    Modifier(name="Aimed", attack=1, when=aimed),
    Modifier(name="Snap shot", attack=-1, when=snapped),
)


class Shot(Struct, frozen=True):
    attacker: Fighter
    gun: Gun
    target: Fighter
    distance: float
    aspect: str
    """The arc of the target that the shot comes from."""
    cover: bool = False
    aimed: bool = False
    snap: bool = False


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


def result_of(attack_die: int, defence_die: int, edge: int) -> str:
    """E6, EH3: the higher total hits, and a six always has a chance."""
    margin = attack_die + edge - defence_die
    if margin > 0:
        return HEAVY if margin >= HEAVY_MARGIN else HIT
    return LUCKY if attack_die == 6 and defence_die < 6 else MISS


def damage_dealt(result: str, attack_die: int, die: int, power: int, extra: int) -> int:
    """EH3: a hit glances off, scars the hull or strikes home. `extra` is from traits and cards."""
    if result == MISS or die <= 2:
        return 0
    if attack_die == die == 6:
        return VITAL_DAMAGE
    return max(1, (power if die >= 5 else 1) + extra + (result == HEAVY))


@cache
def damage_ways(edge: int, power: int, extra: int) -> tuple[tuple[int, int], ...]:
    """Each amount of damage, and how many of the 216 rolls of a shot's three dice deal it."""
    results = Counter((result_of(*dice, edge), dice[0]) for dice in product(FACES, FACES))
    ways: Counter[int] = Counter()
    for ((result, attack_die), count), die in product(results.items(), FACES):
        ways[damage_dealt(result, attack_die, die, power, extra)] += count
    return tuple(sorted(ways.items()))


def saves(target: Fighter) -> dict[str, int]:
    """EH3, EH9: the rolls that can still spare a ship which is hit, and the least die for each."""
    faces = {"speed": target.speed - EVASIVE_ABOVE, "screen": target.screen}
    return {save: 7 - min(count, BEST_SAVE) for save, count in faces.items() if count > 0}
