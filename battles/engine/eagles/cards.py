"""The combat cards (EH8), and the deck that only the rules can see."""

from dataclasses import dataclass

from battles.engine.core.dice import Dice
from battles.engine.eagles.conditions import distant, from_behind, head_on, nearby, target_damaged
from battles.engine.eagles.effects import Modifier
from battles.engine.eagles.sticks import MANOEUVRE, RETROS, THRUST

HAND_LIMIT = 3
ACTIVATING, ATTACKING, DEFENDING = "activating", "attacking", "defending"


@dataclass(frozen=True, kw_only=True, eq=False)
class Card(Modifier):
    text: str
    moment: str
    copies: int = 2
    actions: int = 0
    waives: str = ""


CARDS = (
    Card(name="Second Wind", text="Gain one more action.", moment=ACTIVATING, actions=1, copies=3),
    Card(
        name="Redline",
        text="One stick of thrust is free.",
        moment=ACTIVATING,
        waives=THRUST,
        copies=1,
    ),
    Card(
        name="Full Astern",
        text="One use of retros is free.",
        moment=ACTIVATING,
        waives=RETROS,
        copies=1,
    ),
    Card(
        name="Perfect Line",
        text="One tight turn, sideslip or reverse turn is free.",
        moment=ACTIVATING,
        waives=MANOEUVRE,
        copies=1,
    ),
    Card(name="Dead to Rights", text="+2 attack.", moment=ATTACKING, attack=2),
    Card(name="Weak Spot", text="A hit deals 2 more damage.", moment=ATTACKING, damage=2),
    Card(
        name="Out of the Sun",
        text="+3 attack from outside the target’s fore arc.",
        moment=ATTACKING,
        attack=3,
        when=lambda shot: not head_on(shot),
    ),
    Card(
        name="Point Blank",
        text="Within 6″: +1 attack, and a hit deals 1 more damage.",
        moment=ATTACKING,
        attack=1,
        damage=1,
        when=nearby,
    ),
    Card(
        name="Follow the Smoke",
        text="+3 attack against a damaged ship.",
        moment=ATTACKING,
        attack=3,
        when=target_damaged,
    ),
    Card(name="Barrel Roll", text="+2 defence.", moment=DEFENDING, defence=2, copies=3),
    Card(
        name="Chaff",
        text="+3 defence against a missile, or a shot from beyond 9″.",
        moment=DEFENDING,
        defence=3,
        when=lambda shot: shot.gun.missile or distant(shot),
    ),
    Card(
        name="Break Hard",
        text="+4 defence against a shot from the aft arc.",
        moment=DEFENDING,
        defence=4,
        when=from_behind,
        copies=1,
    ),
    Card(
        name="Glancing Blow",
        text="A hit deals 2 less damage, but never less than 1.",
        moment=DEFENDING,
        armour=2,
    ),
)
_PACK = tuple(card for card in CARDS for _ in range(card.copies))


class Deck:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.cards = list(_PACK)
        self.discards: list[Card] = []

    def draw(self) -> Card:
        """Any card that is left, at random: as good as a shuffle, and most are never drawn."""
        if not self.cards:
            self.cards, self.discards = self.discards, []
        return self.cards.pop(self.dice.between(0, len(self.cards) - 1))
