"""The rules, lessons and traits that read otherwise in version 2."""

from dataclasses import replace

from battles.engine.core.matches.prompts import Lesson
from battles.engine.core.versions import revised
from battles.engine.woehammer import factions, pricing, rulebook, traits
from battles.engine.woehammer.controls import lessons
from battles.engine.woehammer.effects import Effect

_TEXTS = {
    "WH2": (
        "Play on a 48″ square. The fleets line up on opposite edges in list order, 5″ apart or as "
        "close as they must, each ship 6 + d6 inches in. If players deploy, a die says who "
        "starts, and they take turns to place a ship, in list order, within 12″ of their own edge "
        "and on any heading. Every round, each side gets 2d6 orders "
        "and one more for each commander; every captain on the table is a commander. Both sides "
        "then bid orders in secret. The higher bid acts first, a die settles a tie, and both bids "
        "are spent. Orders are not kept from round to round."
    ),
    "WH3": (
        "An order tells one ship to move, fire or repair. Roll 2d6: if they reach its command "
        "number, the ship obeys and you go on. If not, the order is lost and play passes to the "
        "enemy, if they have orders left. A ship can be given two orders a round, failed ones "
        "included, and can fire only once. You may stop at any time, which ends your round."
    ),
    "WH6": (
        "On a move order a ship turns once, by no more than its hull allows, then runs straight "
        "ahead up to its speed. If it crosses an edge it has withdrawn for good. A repair order "
        "names a system and removes one hit from it on 4+, even if it has failed; a natural 1 "
        "never works and a natural 6 always does."
    ),
}
RULEBOOK = tuple(
    replace(rule, text=_TEXTS.get(rule.id, rule.text))
    for rule in rulebook.RULEBOOK
    if rule.id not in ("WH10", "WH11", "WH12")
)
FORMULA = tuple(line for line in pricing.FORMULA if line is not pricing.IDLE_FORMULA)

LESSONS = lessons.LESSONS | {
    "pool": Lesson(
        "Orders are what you spend",
        "WH2",
        "Each round you roll for a pool of orders. Every move, volley and repair costs one, and a "
        "ship can take two a round.",
    ),
    "bid": Lesson(
        "Bid to go first",
        "WH2",
        "Both sides bid orders in secret. The higher bid acts first, and both bids are lost. "
        "While the fleets are far apart, bid only what your ships could not use.",
    ),
    "give_order": Lesson(
        "Keep going until an order fails",
        "WH3",
        "A captain must pass a roll to obey. You give orders until one fails, and then the enemy "
        "does, so give the one that matters most first. Choose Move, then drag the ship within "
        "its arc: the enemies that it could fire at light up.",
    ),
}

TALENTS = revised(
    traits.TALENTS,
    tactician={
        "text": "While this ship is on the table, a bid of 1 or more counts as 3 higher.",
        "effect": Effect(bid=3),
    },
)
FACTION_TRAITS = revised(
    factions.FACTION_TRAITS,
    oracles={
        "text": "A bid of 1 or more counts as 6 higher, and ships add 1 to evasion rolls.",
        "effect": Effect(bid=6, evasion=1),
    },
    ceremonious={
        "text": "You have 4 fewer orders each round, but never fewer than 1.",
        "effect": Effect(orders=-4),
    },
)
