"""Woehammer in order of play, for two people with real dice."""

from battles.engine.core.events import Event
from battles.engine.core.guide import Guide, Kit, Layout, Piece
from battles.engine.woehammer.guide import figures
from battles.engine.woehammer.guide.chapters import CHAPTERS
from battles.engine.woehammer.scenarios import ROUNDS
from battles.engine.woehammer.ships import ORDERS_A_ROUND
from battles.engine.woehammer.table import SIZE


def _working(event: Event) -> str:
    if event["type"] == "order" and event["passed"]:
        rolled = " + ".join(map(str, event["dice"]))
        return f"The order to {event['order']} passes: {rolled} against command {event['needs']}."
    if event["type"] == "attack" and (dice := event["evasion_dice"]):
        result = "evades" if event["modifiers"]["evasion"] else "fails to evade"
        return f"The target rolls {dice[0]} + {dice[1]}, adds its speed, and {result}."
    return ""


GUIDE = Guide(
    needs=f"A table {SIZE}″ square, a tape measure in inches, a dozen six-sided dice and pencils. "
    "From the kit: order tokens, templates, and a card and a counter for each ship.",
    round=(
        "Each side takes 2d6 orders, and one for each of its ships.",
        "Bid orders in secret. The higher bid acts first, and both are spent.",
        "Order ships to move, fire or repair until one fails its command roll. Then the enemy "
        f"does. A ship takes {ORDERS_A_ROUND} orders a round, and fires once.",
        "When nobody has orders left, land any troops.",
    ),
    victory=f"Clear the table of enemies, or have more victory points after round {ROUNDS.default} "
    "(or the limit agreed). In a landing, only victory points count.",
    chapters=CHAPTERS,
    layouts=(
        Layout(scenario="fleet-action", text="Nothing goes on the table but the two fleets."),
        Layout(
            scenario="landing",
            text="Mark the centre of each zone, on the line midway between the fleets. A single "
            f"zone lies at the table’s centre, and three lie {SIZE // 4}″ apart, with one at the "
            "centre. If one fleet is gone, the other plays on while it has troops that can land.",
        ),
    ),
    kit=Kit(
        counter_inches=1.25,
        templates=(figures.ARCS, figures.TURNS),
        markers=(Piece("Landing zone", 3, 1.25), Piece("Order", 45), Piece("Fired", 9)),
    ),
    working=_working,
)
