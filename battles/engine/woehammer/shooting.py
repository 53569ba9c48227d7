"""An attack: hit rolls, saves, and what each hit does to a system."""

from typing import NamedTuple

from msgspec import Struct

from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.nodes import given
from battles.engine.core.own_traits.vocabulary import Moment, conditional_amount
from battles.engine.woehammer.conditions import at_long_range
from battles.engine.woehammer.effects import exception
from battles.engine.woehammer.ships import Gun, Warship, needed
from battles.engine.woehammer.systems import (
    BROKEN,
    FAILED,
    MORALE,
    SHIELDS,
    SYSTEM_TABLE,
    TRANSPORTED,
    WEAPONS,
)
from battles.engine.woehammer.table import Table

MODIFIERS = (
    "weapons",
    "shields",
    "long_range",
    "evasion",
    "morale",
    "traits",
    "initiative",
    "terrain",
)
NO_SAVE = 7
EVADED = 2
"""WH4: what comes off the hit rolls against a ship that has evaded."""
MISSES = 2
"""WH10: an attack in which this many dice miss can fire an ability."""


def _gun_has(effect: str, ship: Warship, gun: Gun, target: Warship, distance: float) -> int:
    """How much of an effect its traits give the gun, in this attack."""
    amount: int = getattr(gun.effect, effect)
    if gun.conditional:
        amount += conditional_amount(
            gun.conditional, effect, Moment.ATTACKING, ship, gun, target, distance
        )
    return amount


def _target_has(effect: str, ship: Warship, gun: Gun, target: Warship, distance: float) -> int:
    amount: int = getattr(target.effect, effect)
    if target.conditional:
        amount += conditional_amount(
            target.conditional, effect, Moment.DEFENDING, ship, gun, target, distance
        )
    return amount


def modifiers(
    ship: Warship, gun: Gun, target: Warship, distance: float, evaded: bool
) -> tuple[int, ...]:
    """What is added to hit rolls, in the order of `MODIFIERS`: W4, W5, WH4, WH5, WH9, WH2, WH12."""
    traits = gun.effect.hit - target.effect.cover
    if gun.conditional or target.conditional:
        traits = _gun_has("hit", ship, gun, target, distance)
        traits -= _target_has("cover", ship, gun, target, distance)
    return (
        -1 if ship.damage[WEAPONS] else 0,
        1 if target.damage[SHIELDS] else 0,
        gun.effect.long_shot - 1 if at_long_range(ship, gun, target, distance) else 0,
        -EVADED if evaded else 0,
        gun.morale,
        traits,
        1 if ship.has_initiative else 0,
        -1 if ship.space.rocks and ship.space.obscures(ship.place, target.place) else 0,
    )


def hits_on(ship: Warship, gun: Gun, target: Warship, distance: float, evaded: bool) -> int:
    """WH4: the lowest die that hits."""
    return needed(4 - sum(modifiers(ship, gun, target, distance, evaded)))


def saves_on(ship: Warship, gun: Gun, target: Warship, distance: float) -> int:
    """WH4: the lowest die that saves a hit."""
    armour = target.armour - _gun_has("pierce", ship, gun, target, distance)
    return needed(NO_SAVE - armour) if armour > 0 else NO_SAVE


def stopped_on(ship: Warship, gun: Gun, target: Warship, distance: float) -> int:
    """WH9: the lowest die that stops a hit which armour did not. Only traits allow this roll."""
    return max(2, NO_SAVE - _target_has("flak", ship, gun, target, distance) - gun.effect.duds)


def picks_on(gun: Gun) -> int:
    """W2: the lowest natural hit die on which the attacker picks the system."""
    return max(2, 6 - gun.effect.precision)


class Shot(NamedTuple):
    ship: Warship
    gun: Gun
    target: Warship
    distance: float


def roll_attack(shot: Shot, dice: Dice, log: Log, ability: str = "") -> list[int]:
    """WH4: the hit dice that get past every defence, in the order rolled.

    If an ability makes the attack, in place of an order, `ability` is its name.
    """
    ship, gun, target, distance = shot
    evasion = dice.roll(2) if target.evades_on <= 12 else []
    evaded = sum(evasion) >= target.evades_on
    needs, save = hits_on(ship, gun, target, distance, evaded), saves_on(*shot)
    faces = first = dice.roll(gun.firepower)
    if gun.effect.reroll:
        faces = [dice.d6() if face == 1 else face for face in first]
    rerolled = first.count(1) if gun.effect.reroll else 0
    if ship.abilities and not ability:
        misses = sum(face < needs for face in faces)
        if misses >= MISSES and ship.abilities.spend("miss", "reroll", log, dice=faces):
            faces = [dice.d6() if face < needs else face for face in faces]
            rerolled += misses
    hits = [face for face in faces if face >= needs]
    saves, unsaved = defend(hits, save, dice)
    flak, unstopped = defend(unsaved, stopped_on(*shot), dice)
    absorbed = min(target.screens, len(unstopped))
    target.screens -= absorbed
    if log.recording:
        causes = dict(zip(MODIFIERS, modifiers(*shot, evaded), strict=True))
        for occasional in ("initiative", "terrain"):
            if not causes[occasional]:
                del causes[occasional]
        log.add(
            "attack",
            "WH4",
            ship=ship.id,
            target=target.id,
            weapon=gun.name,
            boats=gun is ship.boats,
            range=round(distance, 2),
            evasion_dice=evasion,
            modifiers=causes,
            needs=needs,
            dice=faces,
            rerolled=rerolled,
            hits=len(hits),
            save=save if save < NO_SAVE else None,
            save_dice=saves,
            saved=len(hits) - len(unsaved),
            flak_dice=flak,
            stopped=len(unsaved) - len(unstopped),
            absorbed=absorbed,
            **given(exception=ability),
        )
    return unstopped[absorbed:]


def defend(hits: list[int], needs: int, dice: Dice) -> tuple[list[int], list[int]]:
    """Roll a die against each hit. Returns those dice, and the hits that remain."""
    if needs >= NO_SAVE or not hits:
        return [], hits
    rolls = dice.roll(len(hits))
    return rolls, [hit for hit, roll in zip(hits, rolls, strict=True) if roll < needs]


class Hit(Struct):
    """A hit that has got past every defence."""

    target: Warship
    by: Warship | None
    die: int | None = None
    """The hit die, if a weapon rolled one."""
    system: str | None = None
    """W2: the system that the attacker picked, if it may pick."""
    exception: str = ""


def gun_hit(shot: Shot, die: int, system: str | None) -> Hit:
    bent = exception(shot.gun.traits, "precision")["exception"] if system and die < 6 else ""
    return Hit(shot.target, shot.ship, die, system, bent)


def land(hit: Hit, dice: Dice, log: Log) -> None:
    """W2, W3: find the system that is hit. W7, W9: and what follows from that."""
    target, system, table_die = hit.target, hit.system, None
    if system is None:
        system = SYSTEM_TABLE[table_die := dice.d6()]
    wasted = target.damage[system] == FAILED
    if not wasted:
        target.mark(system, target.damage[system] + 1)
    if log.recording:
        log.add(
            "system_hit",
            "W2" if hit.system else "W3",
            ship=target.id,
            by=hit.by and hit.by.id,
            hit_die=hit.die,
            table_die=table_die,
            system=system,
            damage=target.damage[system],
            wasted=wasted,
            **given(exception=hit.exception),
        )
    hits_the_troops = system == TRANSPORTED and not wasted and target.troops
    if hits_the_troops and target.morale > BROKEN:
        target.lose_morale()
        log.add("morale", "W7", ship=target.id, morale=MORALE[target.morale], troops=target.troops)


def sink(table: Table, ship: Warship, by: Warship | None, log: Log) -> None:
    """W10: take a ship with two failed systems off the table."""
    table.remove(ship)
    log.destroyed(ship.id, "W10", by=by.id if by else None)
