"""What the guided game of Woehammer teaches, and what brings each lesson up."""

from battles.engine.core.matches.prompts import Lesson
from battles.engine.core.matches.questions import OPENING

LESSONS = {
    OPENING: Lesson(
        "How to win",
        "WH8",
        "You command the blue ships. Destroy the others, or lead when time runs out: damage that "
        "is not repaired scores too. Press Hint whenever you are unsure.",
    ),
    "pool": Lesson(
        "Orders are what you spend",
        "WH2",
        "Each round you get three orders for every two ships. Every move, volley and repair costs "
        "one. A ship can take two, so there are seldom enough for all.",
    ),
    "bid": Lesson(
        "Bid for the initiative",
        "WH2",
        "Both sides bid orders in secret, and both bids are lost. The higher acts first, at +1 to "
        "hit until an order fails. Bid nothing while the fleets are far apart.",
    ),
    "give_order": Lesson(
        "Keep going until an order fails",
        "WH3",
        "A captain must pass a roll to obey. You give orders until one fails, and then the enemy "
        "does, so give the one that matters most first. “Move and fire” gives two with one tap. "
        "To pick your own course, choose Move and tap the board.",
    ),
    "attack": Lesson(
        "Hits, then saves",
        "WH4",
        "A weapon rolls a die for each point of firepower, and usually hits on 4+. Beyond its "
        "effective range it is −1. Armour then rolls to save each hit.",
    ),
    "aim": Lesson(
        "Each weapon picks its own target",
        "WH4",
        "Damage is spread over five systems, so it takes several hits to kill. Keep at one ship.",
    ),
    "system_hit": Lesson(
        "Ships have no hull points",
        "WH1",
        "A hit damages one of five systems, and a second hit makes it fail. A ship with two "
        "failed systems is destroyed. A repair order can take a hit away again.",
    ),
    "pick_system": Lesson(
        "A 6 picks its spot",
        "W2",
        "Other hits land on a random system. Use this one to make a damaged system fail, or to "
        "silence the guns.",
    ),
}
