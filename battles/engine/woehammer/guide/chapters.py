"""The steps of a battle."""

from dataclasses import replace

from battles.engine.core.guide import Chapter, Step
from battles.engine.woehammer.deployment import FRONTAGE, SPACING
from battles.engine.woehammer.guide import figures
from battles.engine.woehammer.house import HouseRules
from battles.engine.woehammer.scenarios import COMPANIES_A_ROUND, ROUNDS, ZONE_RADIUS
from battles.engine.woehammer.ships import EVASION, LONG_RANGE, ORDERS_A_ROUND
from battles.engine.woehammer.shooting import EVADED
from battles.engine.woehammer.space import SAFE_RUN

_SETTING_UP = Chapter(
    title="Setting up",
    steps=(
        Step(
            "Choose a mission",
            "Agree whose fleet is the first. It takes the west edge, and the second takes the "
            f"east. The battle lasts {ROUNDS.default} rounds, unless you agree on another limit.",
        ),
        Step(
            "Line up",
            f"Put your ships along the middle of your edge, facing the enemy, {SPACING}″ apart, "
            f"with your first ship on your left. With more than {FRONTAGE // SPACING} ships, the "
            f"gap is {FRONTAGE}″ divided by their number. Roll for each, and move it 6 + d6 "
            "inches in.",
        ),
        Step(
            "Measure from centres",
            "A ship is the point at the centre of its counter. Ships never collide or block a "
            "shot, and you may measure at any time.",
        ),
        Step(
            "Read the cards",
            "Command, Evade, Hits, Save and Repair are the rolls that an undamaged ship needs, "
            "with its speed, armour and standing traits already counted. Of two ranges, the first "
            "is the effective one, and of two Hits, the second is for long range with its penalty "
            "counted. Flak is a second save, and Picks is the die on which you pick the system.",
        ),
    ),
    rules="W1 WH2",
)

_ROLLING_FOR_ORDERS = (
    Step(
        "Take your orders",
        "Roll 2d6, add one for each of your ships on the table, and take that many tokens.",
    ),
    Step(
        "Bid",
        "Hide any number of them in your hand, or none. Show them together and discard them. "
        "The higher bid acts first. On a tie roll a die: on 1–3, the first fleet does.",
    ),
)
_SCARCE_ORDERS = (
    Step(
        "Take your orders",
        "Count your ships on the table, add half as many again, rounded up, and take that many "
        "tokens: 6 for four ships, or 8 for five. They must pay for your bid, and for every move, "
        "volley and repair.",
    ),
    Step(
        "Bid",
        "Hide any number of them in your hand, or none. Show them together and discard them. The "
        "higher bid acts first, and takes the initiative marker. On a tie nobody takes it. Roll a "
        "die: on 1–3, the first fleet acts first.",
    ),
    Step(
        "Use the initiative",
        "While you hold the marker, all your weapons are +1 to hit. Put it back as soon as one of "
        "your orders fails, or you have none left.",
    ),
)

_ORDERS = Chapter(
    title="Bids and orders",
    steps=(
        Step(
            "Give an order",
            "Put a token by one of your ships, and say move, fire or repair. A ship takes "
            f"{ORDERS_A_ROUND} tokens a round at most. It fires only once, but an order to fire "
            "that fails may be given again.",
        ),
        Step(
            "Test it",
            "Roll 2d6. At the ship’s command number or more, carry it out and give another order, "
            "to any ship. Otherwise the token is wasted and the enemy takes over. If they have no "
            "orders left, you go on.",
        ),
        Step(
            "Stop",
            "If you cannot or will not give another order, discard the rest, and the enemy takes "
            "over. The round ends when neither side has any.",
        ),
    ),
    rules="WH3",
    charts=("Captains",),
)


_MOVING = Chapter(
    title="Moving and repairing",
    steps=(
        Step(
            "To move",
            "Turn on the spot, up to the Turn on its card. Then run straight ahead, any distance "
            "up to the ship’s speed in inches. A ship with no move order stays where it is.",
        ),
    ),
    figures=(figures.MOVE,),
    rules="WH6 W11",
)
_ONE_REPAIR = Step(
    "To repair", "Name a damaged system and roll a die. On 4 or more, rub out one hit."
)
_ALL_HANDS = Step(
    "To repair",
    "Name a damaged system, and roll a die for every hit on the ship. For each that reaches the "
    "Repair on its card, rub out a hit: from that system first, and then from the worst left.",
)


_FIRING = Chapter(
    title="Firing",
    steps=(
        Step(
            "Pick a target",
            "Take the weapons in the card’s order, and any assault boats last. Each picks an enemy "
            f"in its arcs, up to {LONG_RANGE}″ beyond its effective range. Finish one weapon "
            "before the next. Troops aboard are the boats’ firepower, a die a company (WH5).",
        ),
        Step(
            "Evade",
            f"The target rolls 2d6 and adds its speed, and evades on {EVASION} or more. It rolls "
            "afresh against each weapon. Damaged propulsion halves the speed that it adds, rounded "
            "down, and failed propulsion adds none.",
        ),
        Step(
            "Roll to hit",
            "Roll a die for each point of firepower, and keep them in a row. Each must reach the "
            f"Hits on the card, at −1 beyond effective range, −{EVADED} if the target evaded, −1 "
            "if your weapons are damaged and +1 if its shields are. A 1 always misses, and a 6 "
            "always hits.",
        ),
        Step(
            "Save",
            "The target rolls a die against each hit in turn, and cancels it on the Save on its "
            "card or more. That is 7 − its armour, and a 1 never saves.",
        ),
        Step(
            "Land each hit",
            "If its hit die shows 6, you pick the system. Otherwise roll on the system chart. One "
            "hit damages a system, and a second makes it fail. Two failed systems destroy the "
            "ship.",
        ),
    ),
    figures=(figures.ARCS,),
    rules="WH4 W2 W3 W4 W5 W6 W7 W8 W9 W10 WH1",
    charts=("System hits",),
)

_ENDING = Chapter(
    title="Ending the round, and winning",
    steps=(
        Step(
            "Land troops",
            f"In a landing, each ship within {ZONE_RADIUS}″ of a zone’s centre lands up to "
            f"{COMPANIES_A_ROUND} companies, with no order. Score them by their morale.",
        ),
        Step("Clear up", "Take back all order tokens and fired markers. Damage stays."),
        Step(
            "Win",
            f"After the last round (round {ROUNDS.default}, as a rule), count the hits on each "
            "enemy ship’s two worst systems. Each is worth a quarter of its points, and each "
            "ship’s total is rounded down. A destroyed ship gives all its points, and one that "
            "withdrew at least half. Level scores are a draw. A fleet action ends at once, and is "
            "won, when the enemy has no ship left.",
        ),
    ),
    rules="WH5 WH8",
    charts=("Troop morale",),
)

_EXTRAS = Chapter(
    title="Abilities, missions and terrain",
    steps=(
        Step(
            "Use an ability",
            "When its trigger comes, do what its text says and tick one of its boxes. It needs no "
            "order, and you cannot save it for later.",
        ),
        Step(
            "Set out a mission",
            "Its sheet has a map to scale. Mark each zone and piece of terrain as a circle, and "
            "keep the ships that arrive later off the table.",
        ),
        Step(
            "Move through terrain",
            "Lay the tape along the run. Roll for any asteroids that it touches, unless it is "
            f"{SAFE_RUN}″ or shorter, and for any mines.",
        ),
        Step(
            "Score",
            "Check a ship’s objectives as its move ends, and who holds each zone as a round ends.",
        ),
    ),
    rules="WH10 WH11 WH12",
)


def chapters(house: HouseRules) -> tuple[Chapter, ...]:
    opening = _ROLLING_FOR_ORDERS if house.rolled_orders else _SCARCE_ORDERS
    orders = replace(_ORDERS, steps=(*opening, *_ORDERS.steps))
    repairing = _ALL_HANDS if house.all_hands else _ONE_REPAIR
    moving = replace(_MOVING, steps=(*_MOVING.steps, repairing))
    return _SETTING_UP, orders, moving, _FIRING, _ENDING, *([_EXTRAS] if house.missions else [])
