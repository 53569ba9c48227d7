"""The rules as players read them, and the charts that go with them."""

from battles.engine.core.declarations import Rule
from battles.engine.core.fleet import MAX_ABILITIES
from battles.engine.core.sheet import Table
from battles.engine.woehammer.captains import RANKS
from battles.engine.woehammer.hulls import HULLS, span_text
from battles.engine.woehammer.scenarios import COMPANIES_A_ROUND, POINTS_A_LEVEL, ZONE_RADIUS
from battles.engine.woehammer.sheet import faces_text
from battles.engine.woehammer.ships import BOAT_RANGE, EVASION, LONG_RANGE
from battles.engine.woehammer.shooting import EVADED
from battles.engine.woehammer.space import TERRAIN
from battles.engine.woehammer.systems import BROKEN, CONFIDENT, MORALE, STEADY, SYSTEM_NAMES

FACTION_BUDGET = 6
MAX_DRAWBACKS = 3
MAX_SHIP_TRAITS = 3
MAX_WEAPON_TRAITS = 2

RULEBOOK: tuple[Rule, ...] = (
    Rule(
        "W1",
        "Five systems",
        "Damage falls on a ship’s weapons, shields, propulsion, transported units and navigation. "
        "There are no hull points, and the ship itself never tests morale.",
    ),
    Rule("W2", "Picking a system", "When a hit die shows 6, the attacker says where it lands."),
    Rule(
        "W3",
        "Rolling for a system",
        "Every other hit lands where a d6 sends it: weapons on 1 or 2, shields on 3, propulsion on "
        "4, transported units on 5 and navigation on 6.",
    ),
    Rule("W4", "Weapons damage", "A ship whose weapons are damaged takes 1 from its hit dice."),
    Rule("W5", "Shield damage", "Add 1 to hit dice aimed at a ship whose shields are damaged."),
    Rule("W6", "Propulsion damage", "A ship whose propulsion is damaged moves only half as far."),
    Rule("W7", "Troop casualties", "Damage to transported units drops their morale by a level."),
    Rule("W8", "Navigation damage", "A ship whose navigation is damaged must hold its heading."),
    Rule("W9", "Failure", "The second hit on a system makes it fail."),
    Rule("W10", "Destruction", "As soon as two of its systems have failed, a ship is lost."),
    Rule("W11", "Repairs", "Damage can be mended during the battle, by giving orders."),
    Rule("W12", "Your own faction", "There is no fixed list of factions: each player invents one."),
    Rule(
        "WH1",
        "Damaged and failed systems",
        "The penalties of W4, W5, W6 and W8 start at the first hit and do not grow at the second, "
        "but troops lose morale at every hit. While the system stays failed, weapons cannot fire, "
        "propulsion gives no speed at all and transported units cannot act. Only a natural 6 "
        "picks a system. A hit on a system that has already failed is wasted. Every ship has "
        "transported units to hit, even with no one aboard.",
    ),
    Rule(
        "WH2",
        "The table, orders and bids",
        "Play on a 48″ square. The fleets line up on opposite edges in list order, 5″ apart or as "
        "close as they must, each ship 6 + d6 inches in. If players deploy, a die says who "
        "starts, and they take turns to place a ship, in list order, within 12″ of their own edge "
        "and on any heading. Every round, each side gets three orders for every two commanders, "
        "rounded up; every captain on the table is a commander. Both sides then bid orders in "
        "secret, and both bids are spent. The higher bid acts first and has the initiative: +1 to "
        "hit, until one of its orders fails or the round ends. On a tie nobody has it, and a die "
        "says who acts first. Orders are not kept from round to round.",
    ),
    Rule(
        "WH3",
        "Giving orders",
        "An order tells one ship to move, fire or repair. Roll 2d6: if they reach its command "
        "number, the ship obeys and you go on. If not, the order is lost and play passes to the "
        "enemy, if they have orders left. A ship can be given two orders a round, failed ones "
        "included, and can fire only once. Orders given together are rolled in turn, and you keep "
        "any that follow a failure. You may stop at any time, which ends your round.",
    ),
    Rule(
        "WH4",
        "Shooting",
        "On a fire order, each weapon in turn picks an enemy in one of its arcs, up to "
        f"{LONG_RANGE}″ beyond its effective range. The target rolls 2d6 and adds its speed, as "
        f"damage has left it: on {EVASION} or more it evades. The weapon then rolls its firepower "
        f"in d6. Each 4+ hits, at −1 beyond effective range and −{EVADED} if the target evaded. A "
        "natural 1 always misses and a natural 6 always hits. The target rolls one save for each "
        "hit: armour 1 saves on 6, armour 2 on 5+, and so on. The hits that remain land one at a "
        "time, in the order rolled. Ships never block fire or movement.",
    ),
    Rule(
        "WH5",
        "Troops and morale",
        "From best to worst, troops are confident, steady, nervous, wavering or broken. They "
        "start steady, and repairs never restore their morale. While aboard they join each fire "
        f"order in assault boats: a weapon with every arc, an effective range of {BOAT_RANGE}″ and "
        "a die for each company, at +1 if confident, −1 if nervous and −2 if wavering. Broken "
        "troops neither attack nor land.",
    ),
    Rule(
        "WH6",
        "Moving and repairing",
        "On a move order a ship turns once, by no more than its hull allows, then runs straight "
        "ahead up to its speed. If it crosses an edge it has withdrawn for good. A repair order "
        "names a system, and rolls a die for each hit on the whole ship. Each 4+ removes a hit: "
        "from that system first, even if it has failed, and then from the worst that is left. A "
        "natural 1 never works and a natural 6 always does.",
    ),
    Rule(
        "WH7",
        "Hulls",
        "A design starts from a hull, which fixes its turn and limits its armour, speed, berths, "
        "number of weapons and their firepower. The drives are in the way astern, so a weapon "
        "that fires aft must also fire to port or starboard. Great ships have the same five "
        "systems as small ones, but their armour keeps most hits out and one order fires all "
        "their weapons.",
    ),
    Rule(
        "WH8",
        "Fleet actions and landings",
        "An enemy ship scores a quarter of its points for each hit on its two most damaged "
        "systems when the battle ends, and so all of them if destroyed. One that withdrew scores "
        "at least half. A fleet action is won by clearing the table, or else on victory points at "
        f"the round limit. In a landing, a ship that ends a round within {ZONE_RADIUS}″ of a "
        f"zone’s centre lands up to {COMPANIES_A_ROUND} companies, which add to the score by their "
        "morale. Only victory points decide a landing.",
    ),
    Rule(
        "WH9",
        "Factions, traits and captains",
        f"A faction has a budget of {FACTION_BUDGET} for its traits, and may take up to "
        f"{MAX_DRAWBACKS} drawbacks to raise it. Its traits apply to all its ships, and change "
        f"their prices. A ship may have {MAX_SHIP_TRAITS} traits and a weapon {MAX_WEAPON_TRAITS}. "
        "A captain’s rank sets the ship’s command number, and each rank above green allows one "
        "talent. The effects of different traits add up.",
    ),
    Rule(
        "WH10",
        "Abilities",
        "An ability fires by itself, with no order, when its trigger comes and it would change "
        "something. Tick one of its boxes: each ship has its own uses, and at most "
        f"{MAX_ABILITIES} abilities. What an ability does sets off no other. After an attack, the "
        "target answers first, then its friends, and last the attacker, whose volley ends if it "
        "is destroyed or its weapons fail. An ability never fires boats, a slow-loading weapon or "
        "weapons that have failed. The strongest weapon is that with the most dice, and a hit "
        "that it may pick goes to the most damaged system that has not failed.",
    ),
    Rule(
        "WH11",
        "Missions",
        "A mission gives its own table, deployment zones, round limit and objectives, in place of "
        "WH8. Ships start abreast in their zone, or anywhere in it if players deploy. Later ones "
        "arrive as a round begins, in time to count for its orders. A mission’s own ships take "
        "orders like any other, and their captains are commanders; an anchored one neither moves "
        "nor turns. A ship is in a zone if its centre is. A decisive objective wins at once, and "
        "so does destroying or driving off every enemy. Otherwise the higher score wins, and then "
        "the side that has lost less.",
    ),
    Rule(
        "WH12",
        "Terrain",
        " ".join(f"{kind.name}: {kind.text}" for kind in TERRAIN)
        + " Measure along the line between centres. Each kind attacks a run once, after it ends, "
        "and its hits land by W3.",
    ),
)

_CONSEQUENCES = (
    ("−1 to hit", "Cannot fire"),
    ("+1 to hit it", "+1 to hit it"),
    ("Half speed", "No speed"),
    ("Morale falls", "Morale falls; cannot attack or land"),
    ("Cannot turn", "Cannot turn"),
)

CHARTS = (
    Table(
        title="System hits",
        head=("d6", "System", "One hit", "Two hits: failed"),
        rows=tuple(
            (faces_text(system), name, *results)
            for (system, name), results in zip(SYSTEM_NAMES.items(), _CONSEQUENCES, strict=True)
        ),
    ),
    Table(
        title="Hulls",
        head=("Hull", "Armour", "Speed", "Berths", "Weapons", "Firepower", "Turn"),
        rows=tuple(
            (
                hull.name,
                *map(span_text, hull.spans.values()),
                f"Up to {hull.mounts}",
                span_text(hull.firepower),
                f"{hull.turn}°",
            )
            for hull in HULLS.values()
        ),
    ),
    Table(
        title="Captains",
        head=("Rank", "Command", "Orders passed", "Talents"),
        rows=tuple(
            (rank.name, f"{rank.command}+", f"{rank.reliability:.0%}", str(rank.stars - 1))
            for rank in RANKS.values()
        ),
    ),
    Table(
        title="Troop morale",
        head=("Morale", "Assault boats", "Victory points for each company landed"),
        rows=(
            *(
                (
                    MORALE[level].capitalize(),
                    f"Hit on {4 + STEADY - level}+",
                    str(level * POINTS_A_LEVEL),
                )
                for level in range(CONFIDENT, BROKEN, -1)
            ),
            (MORALE[BROKEN].capitalize(), "Will not attack", "Will not land"),
        ),
    ),
)
