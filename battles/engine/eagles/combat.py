"""Shooting, scanning and reacting (E6, E8, EH3, EH6, EH7)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from battles.engine.core.decisions import Asking
from battles.engine.core.fleet import OPPONENT
from battles.engine.eagles.cards import ATTACKING, DEFENDING
from battles.engine.eagles.conditions import Shot
from battles.engine.eagles.decisions import Act, Dodge, PlayShotCard, Scan, SnapShot
from battles.engine.eagles.effects import Modifier
from battles.engine.eagles.fighter import Fighter, Gun
from battles.engine.eagles.game import Game
from battles.engine.eagles.geometry import HAIR
from battles.engine.eagles.shooting import (
    DODGE,
    MISS,
    Exchange,
    damage_dealt,
    damage_rolled,
    result_of,
    saves,
)
from battles.engine.eagles.tabletop import Marker, Tabletop

SCAN_RANGE = 24


def spend_actions(game: Game, ship: Fighter, actions: int) -> Asking[None]:
    """E8: a shot, a launch or a scan costs an action, and aiming costs another."""
    table = game.table
    fired: list[Gun] = []
    while actions:
        guns = [g for g in ship.guns if fired.count(g) < g.bursts and g.loaded(table.round)]
        options: list[Shot | Scan] = [*_shots(table, ship, guns, actions), *_scans(table, ship)]
        if not options:
            return
        choice = yield Act(ship.side, table, ship, actions, (*options, None))
        if choice is None:
            return
        if isinstance(choice, Scan):
            actions -= 1
            _scan(game, ship, choice.subject)
        else:
            actions -= 1 + choice.aimed
            fired.append(choice.gun)
            yield from fire(game, choice)


def _shots(table: Tabletop, ship: Fighter, guns: Sequence[Gun], actions: int) -> list[Shot]:
    shots: list[Shot] = []
    if guns:
        here, reach = ship.position, ship.reach + HAIR
        for enemy in table.wings[OPPONENT[ship.side]]:
            if abs(enemy.position - here) <= reach:
                shots += table.shots(ship, guns, enemy)
    if actions > 1:
        shots += [replace(shot, aimed=True) for shot in shots]
    return shots


def _scans(table: Tabletop, ship: Fighter) -> list[Scan]:
    scans = [Scan(beacon) for beacon in table.unscanned[ship.side] if beacon.covers(ship.position)]
    if ship.needs_lock:
        scans += [
            Scan(enemy)
            for enemy in table.wings[OPPONENT[ship.side]]
            if enemy is not ship.lock and abs(enemy.position - ship.position) <= SCAN_RANGE + HAIR
        ]
    return scans


def _scan(game: Game, ship: Fighter, subject: Fighter | Marker) -> None:
    if isinstance(subject, Marker):
        game.table.unscanned[ship.side].remove(subject)
        game.log.add("survey", "EH10", ship=ship.id, beacon=subject.name)
    else:
        ship.lock = subject
        game.log.add("lock", "EH6", ship=ship.id, target=subject.id)


def snap_shots(game: Game, mover: Fighter) -> Asking[None]:
    """EH7: each enemy close to where a move ends may try a shot, while the mover lasts."""
    table, here = game.table, mover.position
    for enemy in table.wings[OPPONENT[mover.side]]:
        if abs(enemy.position - here) > enemy.snap_range + HAIR or not enemy.reactions_left:
            continue
        guns = [gun for gun in enemy.guns if gun.loaded(table.round)]
        if shots := table.shots(enemy, guns, mover, snap=True):
            shot = yield SnapShot(enemy.side, table, (*shots, None))
            if shot and game.react(enemy, "snap", mover):
                yield from fire(game, shot)
                if not mover.in_play:
                    return


def fire(game: Game, shot: Shot) -> Asking[None]:
    """E6: both sides add what they can, and then roll."""
    attacker, target = shot.attacker, shot.target
    shot.gun.spend_shot(game.table.round)
    behind = yield from _offer_card(game, attacker, ATTACKING, shot)
    against = yield from _offer_card(game, target, DEFENDING, shot, behind)
    if shot.gun.missile and target.reactions_left:
        dodging = yield Dodge(target.side, game.table, shot, behind=behind, against=tuple(against))
        if dodging and game.react(target, "dodge", attacker):
            against.append(DODGE)

    exchange = Exchange(shot, behind, against)
    attack_die, defence_die = game.dice.d6(), game.dice.d6()
    result = result_of(attacker.house, attack_die, defence_die, exchange.edge)
    if game.log.recording:
        _record(game, shot, exchange, (attack_die, defence_die), result)
    if shot.gun.dazzles:
        target.dazzled = True
    if result == MISS or _saved(game, target):
        return
    if not attacker.house.damage_die:
        game.harm(target, damage_dealt(result, exchange.power, exchange.extra), attacker)
        return
    die = game.dice.d6()
    if damage := damage_rolled(result, attack_die, die, exchange.power, exchange.extra):
        game.harm(target, damage, attacker, die)
    else:
        game.log.add("glance", "EH3", ship=target.id, die=die)


def _offer_card(
    game: Game, ship: Fighter, moment: str, shot: Shot, behind: Sequence[Modifier] = ()
) -> Asking[list[Modifier]]:
    cards = [card for card in game.hands[ship.side] if card.moment == moment and card.when(shot)]
    if cards and (
        card := (yield PlayShotCard(ship.side, game.table, shot, (*cards, None), behind))
    ):
        game.play(ship, card)
        return [card]
    return []


def _saved(game: Game, target: Fighter) -> bool:
    for save, needed in saves(target).items():
        die = game.dice.d6()
        passed = die >= needed
        game.log.add(
            "save", "EH3", ship=target.id, save=save, die=die, needed=needed, passed=passed
        )
        if passed:
            return True
    return False


def _record(game: Game, shot: Shot, exchange: Exchange, dice: tuple[int, int], result: str) -> None:
    attack_die, defence_die = dice
    attack = _by_name((m.name, m.attack) for m in exchange.behind)
    defence = _by_name((m.name, m.defence) for m in exchange.against)
    game.log.add(
        "attack",
        "E6",
        ship=shot.attacker.id,
        target=shot.target.id,
        weapon=shot.gun.name,
        missile=shot.gun.missile,
        range=round(shot.distance + HAIR, 1),
        aspect=shot.aspect,
        aimed=shot.aimed,
        snap=shot.snap,
        attack=_roll(attack_die, shot.attacker, attack),
        defence=_roll(defence_die, shot.target, defence),
        hit=result != MISS,
        result=result,
    )


def _by_name(changes: Iterable[tuple[str, int]]) -> dict[str, int]:
    """A player may give a trait the name of any other modifier."""
    totals: dict[str, int] = {}
    for name, change in changes:
        if change:
            totals[name] = totals.get(name, 0) + change
    return totals


def _roll(die: int, ship: Fighter, modifiers: dict[str, int]) -> dict[str, object]:
    total = die + ship.combat + sum(modifiers.values())
    return {"die": die, "combat": ship.combat, "modifiers": modifiers, "total": total}
