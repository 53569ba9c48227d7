"""One battle's state, secrets included, and the small steps that all the rules share."""

from battles.engine.core.decisions import Asking
from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.fleet import OPPONENT, SIDES, Side
from battles.engine.core.missions.referee import Referee
from battles.engine.eagles.cards import HAND_LIMIT, Card, Deck
from battles.engine.eagles.decisions import Discard
from battles.engine.eagles.fighter import DESTROYED, Fighter
from battles.engine.eagles.geometry import HAIR
from battles.engine.eagles.tabletop import Tabletop
from battles.engine.eagles.triggers import BLAST, BLAST_DAMAGE, EXPLODE, LOST


def pose(fighter: Fighter) -> dict[str, float]:
    return {"x": fighter.position.real, "y": fighter.position.imag, "heading": fighter.heading}


def exception(name: str) -> dict[str, str]:
    """The field for an event in which this trait or card, if any, bent a source rule."""
    return {"exception": name} if name else {}


class Game:
    def __init__(self, table: Tabletop, dice: Dice, log: Log) -> None:
        self.table, self.dice, self.log = table, dice, log
        self.deck = Deck(dice)
        self.hands: dict[Side, list[Card]] = {side: [] for side in SIDES}
        self.draws: list[Side] = []
        """EH9: as each round begins, each of these sides draws a card."""
        self.referee: Referee | None = None
        """Only a mission has a referee."""

    def draw(self, side: Side, rule: str) -> Asking[None]:
        """EH8: draw a card, and keep to the hand limit."""
        hand = self.hands[side]
        hand.append(card := self.deck.draw())
        self.log.add("draw", rule, side=side, card=card.name)
        if len(hand) > HAND_LIMIT:
            card = yield Discard(side, self.table, tuple(hand))
            self._give_up(side, card)
            self.log.add("discard", "EH8", side=side, card=card.name)

    def play(self, fighter: Fighter, card: Card) -> None:
        self._give_up(fighter.side, card)
        self.log.add("card", "EH8", ship=fighter.id, card=card.name, text=card.text)

    def _give_up(self, side: Side, card: Card) -> None:
        self.hands[side].remove(card)
        self.deck.discards.append(card)

    def react(self, fighter: Fighter, reaction: str, enemy: Fighter) -> bool:
        """EH7: spend a reaction, which comes off on a Quality roll."""
        fighter.reactions_left -= 1
        die, needed = self.dice.d6(), fighter.reacts_on
        passed = die >= needed
        self.log.add(
            "reaction",
            "EH7",
            ship=fighter.id,
            reaction=reaction,
            enemy=enemy.id,
            die=die,
            needed=needed,
            passed=passed,
        )
        return passed

    def harm(
        self, fighter: Fighter, damage: int, by: Fighter | None = None, die: int | None = None
    ) -> None:
        """E3. With no attacker, the harm is the terrain's."""
        fighter.take(damage)
        attacker = by.id if by else None
        self.log.add(
            "damage",
            "E3",
            ship=fighter.id,
            by=attacker,
            die=die,
            amount=damage,
            total=fighter.damage,
            durability=fighter.durability,
            state=fighter.state,
        )
        if fighter.state == DESTROYED:
            self.table.remove(fighter)
            if fighter.abilities:
                self._explode(fighter)
            # A ship that has blown up meanwhile still gets its kill.
            self.log.destroyed(fighter.id, "E3", attacker)

    def _explode(self, wreck: Fighter) -> None:
        """EH16: one blast may set off another, but each ship is destroyed only once."""
        enemies = self.table.wings[OPPONENT[wreck.side]]
        for charge in wreck.abilities.ready(LOST, EXPLODE):
            if caught := [e for e in enemies if abs(e.position - wreck.position) <= BLAST + HAIR]:
                charge.spend(self.log)
            for enemy in caught:
                if enemy.in_play:
                    self.harm(enemy, BLAST_DAMAGE, wreck)
