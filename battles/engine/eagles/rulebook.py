"""The rules as players read them."""

from battles.engine.core.declarations import Rule
from battles.engine.core.sheet import Table
from battles.engine.eagles.fields import RANKS
from battles.engine.eagles.pricing import SWARM, SWARM_POINTS
from battles.engine.eagles.terrain import TERRAIN

RULEBOOK: tuple[Rule, ...] = (
    Rule(
        "E1",
        "The ship card",
        "Each ship has a card with its name, its pilot’s stars, a picture, its class and its "
        "points. Six entries describe it: Speed (SPD), Durability (DUR), Quality (Q), Combat (C), "
        "traits and weapons. One star marks a Rookie, two an Experienced pilot, three a Veteran "
        "and four an Ace.",
    ),
    Rule(
        "E2",
        "Speed",
        "When a ship activates, take as many normal sticks as its SPD. A typical fighter has "
        "three.",
    ),
    Rule(
        "E3",
        "Durability",
        "A ship whose damage has reached its DUR is critical, and fights the worse for it. One "
        "more point and it is destroyed.",
    ),
    Rule(
        "E4",
        "Activation",
        "Choose whether to roll one, two or three dice for the ship. Every die that shows its Q "
        "or more buys an action, so the best pilots have the lowest Q.",
    ),
    Rule(
        "E5",
        "Failed dice",
        "If two or more of those dice fail, your opponent picks a reward: a combat card or, if "
        "they do not already hold it, the initiative.",
    ),
    Rule(
        "E6",
        "Combat rolls",
        "Attacker and defender each roll one die and add their own C.",
    ),
    Rule(
        "E7",
        "Traits and weapons",
        "A trait is a special rule, for better or worse. Each weapon lists the arcs that it "
        "covers, its range, its power and any traits of its own.",
    ),
    Rule(
        "E8",
        "Actions and reactions",
        "Ordinary flying and turning cost nothing. You pay actions for advanced manoeuvres, "
        "shots, missile launches and scans. A reaction is taken when it is not the ship’s "
        "activation, in answer to an enemy close by.",
    ),
    Rule(
        "E9",
        "Normal sticks",
        "Sticks of every kind are 3″ long. At the far end of a normal stick, the ship may turn by "
        "as much as 22.5°.",
    ),
    Rule(
        "E10",
        "Tight turns and sideslips",
        "On either of these sticks the ship may turn twice, by as much as 45°: once before flying "
        "it and once after.",
    ),
    Rule(
        "E11",
        "Reverse turns",
        "At the end of this stick the ship may face any way, if it passes a Quality roll with 1 "
        "taken off the die. If it fails, your opponent chooses how it turns.",
    ),
    Rule(
        "E12",
        "Flying every stick",
        "Every stick that a ship has must be flown, whether or not it rolled any actions.",
    ),
    Rule(
        "E13",
        "Thrust and retros",
        "Spend an action on thrust to gain a normal stick, or on retros to give one up.",
    ),
    Rule(
        "E14",
        "Paying for manoeuvres",
        "A tight turn, a sideslip or a reverse turn takes one action, and you trade two normal "
        "sticks for its one.",
    ),
    Rule(
        "EH1",
        "Designs",
        "Q is 6 less the pilot’s stars. A design has SPD 1–6, DUR 1–6, C 0–5 and up to four "
        "weapons, each of range 3–24″ and power 1–4. The four arcs, fore, aft, port and "
        "starboard, are 90° each. A ship exactly on a border is in the fore or aft arc.",
    ),
    Rule(
        "EH2",
        "The table and the round",
        "Play on a 36″ square, from opposite edges. Each fleet forms a line, with ships 4″ apart, "
        "or closer to fit within 18″. A die slides the line along its edge: 5″, 3″ or 1″ to the "
        "right on a 1, 2 or 3, and 1″, 3″ or 5″ to the left on a 4, 5 or 6. Each ship starts half "
        "a die’s inches in. The higher of two dice wins the initiative. If players deploy, they "
        "roll for the initiative first. Its holder begins, and they take turns to place a ship, "
        "in fleet order, within 3″ of their own edge and facing any way. In each round every ship "
        "activates once. The holder of the initiative activates one ship after another, and a "
        "side that takes the initiative from it carries on in the same way. When the holder has "
        "no ship left to activate, the other side activates the rest of its own. The initiative "
        "carries over into the next round. A ship that ends a move off the table has withdrawn.",
    ),
    Rule(
        "EH3",
        "Shooting",
        "After moving, a ship may fire each weapon once, for an action, at an enemy in its arcs "
        "and range. The attack has +1 within half range, +1 from the target’s aft arc, +1 if a "
        "second action is spent to aim, and −1 beyond 12″. It hits if it beats the defence, or if "
        "its die is a 6 and the defence die is not. A hit deals 1 damage. If the attack won by 3 "
        "or more it strikes home, and deals the weapon’s power instead. A fast target may save "
        "against a hit with one die: it needs 6 at SPD 4, 5 or more at SPD 5, and 4 or more at "
        "SPD 6 and above.",
    ),
    Rule(
        "EH4",
        "Critical ships",
        "A critical ship has −1 C, and −1 SPD, though never less than SPD 1.",
    ),
    Rule(
        "EH5",
        "Which way sticks bend",
        "Both bends of a tight turn go the same way. A sideslip bends one way and then back.",
    ),
    Rule(
        "EH6",
        "Locks and missiles",
        "For an action, a ship that has a use for a lock scans an enemy within 24″, in any arc. "
        "The lock lasts until it scans another ship. A missile can be launched only at the locked "
        "ship, and has few shots.",
    ),
    Rule(
        "EH7",
        "Reactions",
        "Each ship may try one reaction a round, and needs a Quality roll to make it. A snap shot "
        "is an attack at −1, with any weapon but a missile, on an enemy that has just ended a "
        "move within 6″. A dodge gives +2 defence against a missile.",
    ),
    Rule(
        "EH8",
        "Combat cards",
        "Both sides draw from one deck, and reshuffle the discards when it runs out. With more "
        "than three cards in hand, discard one. A side may play one card on each of its "
        "activation rolls, and one on each shot that it fires or faces; the attacker chooses "
        "first.",
    ),
    Rule(
        "EH9",
        "Traits",
        "A design may have three traits, and each weapon two. A pilot may have a talent for each "
        "star after the first. A faction buys traits for all its ships from a budget, which "
        "drawbacks stretch. Modifiers add up, but traits and cards save at most one action on a "
        "move. More or less damage applies to every hit, which always deals at least 1. A screen "
        "makes the save for speed easier, or gives one to a slow ship, but no save is better than "
        "4 or more. Of the traits that lengthen a ship’s snap shots, only the best counts. Only "
        "one of a design’s own traits may be a hindrance.",
    ),
    Rule(
        "EH10",
        "Missions and victory",
        "A battle ends when one side has no ship on the table, and unless the mission says "
        "otherwise that side loses. After 12 rounds the higher score wins: objectives, plus the "
        "points of enemy ships destroyed. Any other enemy ship gives a share of its points (its "
        "damage out of DUR + 1), and at least half if it left the table. Between fleets of unequal "
        "points, divide each score by the enemy fleet’s points first. Asteroids are optional. "
        "A ship that flies into one makes a Quality roll or takes 1 damage, and a shot that "
        "crosses one meets +1 defence.",
    ),
    Rule(
        "EH11",
        "Points",
        "A ship’s points multiply its offence by its staying power, so a big gun costs more on a "
        "hull that will live to use it. The constants are fitted to battles between computer "
        f"commanders. A fleet of more than {SWARM} ships must cost at least {SWARM_POINTS} points "
        "a ship, on average.",
    ),
    Rule(
        "EH12",
        "Nerve",
        "A fleet flees at the end of a round if ships worth three quarters of its points or more "
        "are destroyed or withdrawn. If that is true of both fleets, they fight on.",
    ),
    Rule(
        "EH13",
        "On guard",
        "A ship that rolls fewer than three activation dice is on guard: it has +1 defence until "
        "it next activates. Leave a marker or the spare die beside it.",
    ),
    Rule(
        "EH14",
        "Missions",
        "A mission gives the map, the round limit and the objectives, and its victory text "
        "replaces EH10 and EH12. Each side starts in its deployment zone, and a wave comes on in "
        "its own as its round begins. A ship is in a zone if its centre is. It scans, picks up, "
        "delivers or arrives for no action, once it has ended a move there and faced any snap "
        "shots. A ship that leaves the table other than for an objective is lost, and a lost ship "
        "drops its cargo where it was. Zones are scored as the round ends, after abilities. An "
        "anchored ship rolls for actions and shoots, but never moves, and has no save for speed.",
    ),
    Rule(
        "EH15",
        "Terrain",
        " ".join(f"{kind.name}: {kind.text}" for kind in TERRAIN)
        + " Roll once for each piece that a move enters. Flying out of one is safe.",
    ),
    Rule(
        "EH16",
        "Abilities",
        "An ability fires by itself when its trigger comes, if it has a use left and would do "
        "something. Tick a box for each use. It costs no action or reaction, and cannot fire again "
        "until its own effect is over. In a shot, the attacker rerolls its die first and then the "
        "target; saves come before shields, and shooting back before any other answer. No card is "
        "played on a shot back, which cannot be a missile. A repaired ship is no longer critical. "
        "A dash is not a move: it meets no snap shots and scores no objective, and its way is "
        "clear if it stays on the table and touches no asteroid or minefield. At the end of a "
        "round, the side with the initiative plays its abilities first.",
    ),
)

CHARTS = (
    Table(
        title="Pilots",
        head=("Rank", "Stars", "Quality", "Reverse turn", "Talents"),
        rows=tuple(
            (r.name, str(r.stars), f"{6 - r.stars}+", f"{7 - r.stars}+", str(r.stars - 1))
            for r in RANKS
        ),
    ),
)
