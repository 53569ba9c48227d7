"""One ship's activation: dice, move, enemy reactions, then shots and scans (E4, E5, E8)."""

from collections.abc import Iterable

from battles.engine.core.decisions import Asking
from battles.engine.core.fleet import OPPONENT
from battles.engine.eagles.cards import ACTIVATING, Card
from battles.engine.eagles.combat import snap_shots, spend_actions
from battles.engine.eagles.decisions import (
    CARD,
    INITIATIVE,
    PickPenalty,
    PlayActivationCard,
    Plot,
    RiskDice,
)
from battles.engine.eagles.fighter import MOST_DICE, Fighter
from battles.engine.eagles.flying import fly
from battles.engine.eagles.game import Game, exception
from battles.engine.eagles.triggers import FUMBLE, REROLL


def actions_from(dice: Iterable[int], quality: int) -> int:
    """E4: each die at or above Quality is one action."""
    return sum([die >= quality for die in dice])


def fumbled(dice: int, actions: int) -> bool:
    """E5: two failed dice give the opponent something."""
    return dice - actions >= 2


def on_guard(ship: Fighter, dice: int) -> bool:
    """EH13: a ship is on guard if it keeps a die back."""
    return ship.house.guard and dice < MOST_DICE


def activate(game: Game, ship: Fighter) -> Asking[None]:
    ship.still_dazzled = False
    actions, card = yield from _roll(game, ship)
    waivers = {**ship.waivers, card.waives: card.name} if card and card.waives else ship.waivers
    if not ship.anchored:
        actions -= yield from fly(game, Plot(ship.side, game.table, ship, actions, waivers))
        if ship.in_play:
            yield from snap_shots(game, ship)
        if game.referee and game.referee.moved(ship.id):
            game.table.remove(ship)
    if ship.in_play and actions:
        yield from spend_actions(game, ship, actions)
    ship.dazzled = ship.still_dazzled


def _reroll_fumble(game: Game, ship: Fighter, dice: list[int]) -> str:
    """EH16: roll the failed dice again in place, and name the ability that allows it, if any."""
    if not fumbled(len(dice), actions_from(dice, ship.quality)):
        return ""
    if not (charge := ship.abilities.spend(FUMBLE, REROLL, game.log, dice=list(dice))):
        return ""
    dice[:] = [die if die >= ship.quality else game.dice.d6() for die in dice]
    return charge.name


def _roll(game: Game, ship: Fighter) -> Asking[tuple[int, Card | None]]:
    table, enemy = game.table, OPPONENT[ship.side]
    dice = game.dice.roll((yield RiskDice(ship.side, table, ship)))
    rerolled = _reroll_fumble(game, ship, dice) if ship.abilities else ""
    actions = actions_from(dice, ship.quality)
    ship.guarded = on_guard(ship, len(dice))
    penalty = CARD if fumbled(len(dice), actions) else None
    if penalty and table.initiative != enemy:
        penalty = yield PickPenalty(enemy, table, tuple(game.hands[enemy]))

    card: Card | None = None
    hand = game.hands[ship.side]
    if hand and (cards := [card for card in hand if card.moment == ACTIVATING]):
        card = yield PlayActivationCard(ship.side, table, ship, actions, (*cards, None))
    if card:
        actions += card.actions
    if game.log.recording:
        game.log.add(
            "activation",
            "E4",
            ship=ship.id,
            quality=ship.quality,
            dice=dice,
            actions=actions,
            initiative=table.initiative,
            penalty=penalty,
            **({"guard": True} if ship.guarded else {}),
            **exception(card.name if card and card.actions else rerolled),
        )
    if card:
        game.play(ship, card)

    if penalty == INITIATIVE:
        table.initiative = enemy
        game.log.add("initiative", "E5", side=enemy)
    elif penalty == CARD:
        yield from game.draw(enemy, "E5")
    return actions, card
