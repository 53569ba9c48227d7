"""Shooting, scanning and reacting (E6, E8, EH3, EH6, EH7)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from battles.engine.core.decisions import Asking
from battles.engine.core.fleet import OPPONENT
from battles.engine.eagles import triggers
from battles.engine.eagles.abilities import absorbed, set_off
from battles.engine.eagles.cards import ATTACKING, DEFENDING
from battles.engine.eagles.conditions import Shot
from battles.engine.eagles.decisions import Act, Dodge, PlayShotCard, Scan, SnapShot
from battles.engine.eagles.effects import Modifier
from battles.engine.eagles.fighter import Fighter, Gun
from battles.engine.eagles.game import Game, exception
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
    while actions and ship.in_play:
        guns = [gun for gun in ship.loaded_guns(table.round) if fired.count(gun) < gun.bursts]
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
    table = game.table
    for enemy in tuple(table.wings[OPPONENT[mover.side]]):
        too_far = abs(enemy.position - mover.position) > enemy.snap_range + HAIR
        if too_far or not enemy.reactions_left or not enemy.in_play:
            continue
        if shots := table.shots(enemy, enemy.loaded_guns(table.round), mover, snap=True):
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
    _resolve(game, shot, Exchange(shot, behind, against))


def _resolve(game: Game, shot: Shot, exchange: Exchange) -> None:
    attacker, target = shot.attacker, shot.target
    dice = [game.dice.d6(), game.dice.d6()]
    has_abilities = attacker.abilities or target.abilities
    rerolled = _reroll(game, shot, exchange, dice) if has_abilities else ""
    result = result_of(attacker.house, dice[0], dice[1], exchange.edge)
    if game.log.recording:
        _record(game, shot, exchange, dice, result, rerolled)
    if shot.gun.dazzles:
        target.dazzled = True
    if result == MISS:
        _answer(game, shot, triggers.EVADED)
    elif not _saved(game, target) and not absorbed(game, target):
        _strike(game, shot, exchange, result, dice[0])
        if target.in_play:
            _answer(game, shot, triggers.DAMAGED)
        elif attacker.abilities and attacker.in_play:
            set_off(game, attacker, triggers.KILL)


def _strike(game: Game, shot: Shot, exchange: Exchange, result: str, attack_die: int) -> None:
    attacker, target = shot.attacker, shot.target
    if not attacker.house.damage_die:
        game.harm(target, damage_dealt(result, exchange.power, exchange.extra), attacker)
        return
    die = game.dice.d6()
    if damage := damage_rolled(result, attack_die, die, exchange.power, exchange.extra):
        game.harm(target, damage, attacker, die)
    else:
        game.log.add("glance", "EH3", ship=target.id, die=die)


def _reroll(game: Game, shot: Shot, exchange: Exchange, dice: list[int]) -> str:
    """EH16: the attacker may reroll a miss, and then the target a hit. Name the last that did."""
    name = ""
    chances = ((shot.attacker, triggers.MISSES, True), (shot.target, triggers.HIT, False))
    for place, (ship, trigger, on_a_miss) in enumerate(chances):
        missed = result_of(ship.house, dice[0], dice[1], exchange.edge) == MISS
        if missed == on_a_miss and (
            charge := ship.abilities.spend(trigger, triggers.REROLL, game.log, dice=[dice[place]])
        ):
            dice[place], name = game.dice.d6(), charge.name
    return name


def _answer(game: Game, shot: Shot, trigger: str) -> None:
    """EH16: the target of a shot plays its abilities, and shoots back before it does any other."""
    ship, enemy = shot.target, shot.attacker
    if not ship.abilities:
        return
    for charge in ship.abilities.ready(trigger, triggers.SHOOT_BACK):
        if reply := _reply(game.table, ship, enemy):
            with charge.use(game.log, target=enemy.id):
                reply.gun.spend_shot(game.table.round)
                _resolve(game, reply, Exchange(reply))
    if ship.in_play:
        set_off(game, ship, trigger, enemy)


def _reply(table: Tabletop, ship: Fighter, enemy: Fighter) -> Shot | None:
    if not (ship.in_play and enemy.in_play):
        return None
    guns = ship.loaded_guns(table.round)
    return next(iter(table.shots(ship, guns, enemy, snap=True, any_arc=True)), None)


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


def _record(
    game: Game, shot: Shot, exchange: Exchange, dice: Sequence[int], result: str, rerolled: str
) -> None:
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
        **exception(rerolled),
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
