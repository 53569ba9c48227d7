"""Who could fire at the place where a move would end."""

from collections.abc import Iterator

from battles.engine.core.fleet import OPPONENT
from battles.engine.core.matches.prompts import Threat, percent
from battles.engine.woehammer.captains import two_dice_reach
from battles.engine.woehammer.helm import PRESENT, bearing, limited
from battles.engine.woehammer.odds import chance_through
from battles.engine.woehammer.ships import ORDERS_A_ROUND, Warship
from battles.engine.woehammer.shooting import Shot
from battles.engine.woehammer.systems import FAILED, WEAPONS
from battles.engine.woehammer.table import Table, sweep
from battles.engine.woehammer.tactics import harm_of


def threats_to(ghost: Warship, table: Table) -> Iterator[Threat]:
    """Give each enemy's best attack in this round, or else in the next."""
    for enemy in table.fleets[OPPONENT[ghost.side]]:
        if enemy.damage[WEAPONS] == FAILED:
            continue
        orders = min(enemy.orders_left, table.orders[enemy.side]) if enemy.can_fire else 0
        threat = _threat(enemy, ghost, orders, table.round, imminent=True)
        if not threat and table.round < table.last_round:
            threat = _threat(enemy, ghost, ORDERS_A_ROUND, table.round + 1, imminent=False)
        if threat:
            yield threat


def _threat(
    enemy: Warship, ghost: Warship, orders: int, round_: int, imminent: bool
) -> Threat | None:
    """The chance is that of passing the orders and then getting a hit past armour."""
    attacks = []
    for needed, places in enumerate(([enemy], _moves(enemy, ghost))[:orders], 1):
        volleys = (_volley(place, ghost, round_) for place in places)
        if volley := max(volleys, key=_weight, default=None):
            obeys = two_dice_reach(enemy.command) ** needed
            attacks.append((obeys * chance_through(volley), needed > 1))
    if not attacks:
        return None
    chance, after_moving = max(attacks)
    this_round = "if it moves" if after_moving else "as it stands"
    text = this_round if imminent else "next round"
    return Threat(enemy.id, percent(chance), text, imminent)


def _moves(enemy: Warship, ghost: Warship) -> Iterator[Warship]:
    """Try each of its arcs towards the ghost, turning on the spot and at full speed."""
    mark = bearing(enemy, ghost.x, ghost.y)
    for turn in dict.fromkeys(limited(enemy, mark - slant) for slant in PRESENT.values()):
        for distance in (0, enemy.longest_move):
            moved = enemy.after_move(turn, distance)
            if moved.space.holds(moved.x, moved.y):
                yield moved


def _volley(enemy: Warship, ghost: Warship, round_: int) -> list[Shot]:
    [(_, distance, arc)] = sweep(enemy, [ghost])
    bearing_guns = (gun for gun in enemy.guns if arc in gun.arcs and distance <= gun.longest)
    return [Shot(enemy, gun, ghost, distance) for gun in bearing_guns if gun.loaded_on <= round_]


def _weight(volley: list[Shot]) -> int:
    return sum(shot.gun.firepower * harm_of(*shot) for shot in volley)
