"""One battle's state, secrets included, and the small steps that all the rules share."""

from battles.engine.core.decisions import Asking
from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.fleet import SIDES, Side
from battles.engine.eagles.cards import HAND_LIMIT, Card, Deck
from battles.engine.eagles.decisions import Discard
from battles.engine.eagles.fighter import DESTROYED, Fighter
from battles.engine.eagles.tabletop import Tabletop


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
        """E3. With no attacker, the harm is an asteroid's."""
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
            self.log.destroyed(fighter.id, "E3", attacker)
