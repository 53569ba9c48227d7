"""The arithmetic of one shot (E6, EH3). Play, the odds and the commander all use it."""

from collections.abc import Iterable

from msgspec import Struct

from battles.engine.eagles.effects import Modifier, aimed, at_half_range, from_behind, snapped
from battles.engine.eagles.fighter import Fighter, Gun

HEAVY_MARGIN = 4

DODGE = Modifier(name="Dodge", defence=2)
_COVER = Modifier(name="Cover", defence=1)
_DAZZLED = Modifier(name="Dazzled", attack=-1, defence=-1)
_GUNNERY = (
    Modifier(name="Half range", attack=1, when=at_half_range),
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

    __slots__ = ("against", "attack", "behind", "defence", "power", "speed")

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
        self.attack, self.defence, self.power = attacker.combat, target.combat, gun.power
        self.speed = target.speed
        for modifier in self.behind:
            self.attack += modifier.attack
            self.power += modifier.damage
        for modifier in self.against:
            self.defence += modifier.defence
            self.power -= modifier.armour

    def damage(self, attack_die: int, defence_die: int) -> int:
        return damage_dealt(
            attack_die, defence_die, self.attack - self.defence, self.power, self.speed
        )


def damage_dealt(attack_die: int, defence_die: int, edge: int, power: int, speed: int) -> int:
    """E6, EH3: `edge` is all that the attacker adds to its die, less all that the target adds."""
    margin = attack_die + edge - defence_die - deflection(defence_die, speed)
    lucky = attack_die == 6 and defence_die < 6
    if margin <= 0 and not lucky:
        return 0
    return max(1, power + (margin >= HEAVY_MARGIN))


def deflection(defence_die: int, speed: int) -> int:
    """EH3: a fast ship is hard to track, so it has +1 defence when its die is below its SPD."""
    return defence_die < speed


def screened(die: int, screen: int) -> bool:
    """EH9: a screen of one face turns a hit aside on a 6, of two on a 5 or 6."""
    return die > 6 - screen
