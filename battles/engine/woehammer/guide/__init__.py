"""Woehammer in order of play, for two people with real dice."""

from battles.engine.core.events import Event
from battles.engine.core.guide import Guide, Kit, Layout, Piece
from battles.engine.woehammer.guide import figures
from battles.engine.woehammer.guide.chapters import chapters
from battles.engine.woehammer.house import HouseRules
from battles.engine.woehammer.scenarios import ROUNDS
from battles.engine.woehammer.ships import ORDERS_A_ROUND
from battles.engine.woehammer.space import SIZE


def _working(event: Event) -> str:
    if event["type"] == "order" and event["passed"]:
        rolled = " + ".join(map(str, event["dice"]))
        return f"The order to {event['order']} passes: {rolled} against command {event['needs']}."
    if event["type"] == "attack" and (dice := event["evasion_dice"]):
        result = "evades" if event["modifiers"]["evasion"] else "fails to evade"
        return f"The target rolls {dice[0]} + {dice[1]}, adds its speed, and {result}."
    return ""


def _teaches(event: Event) -> int:
    """Bids of nothing do not show what an auction is for, so count each side that bids."""
    return sum(map(bool, event["bids"].values())) if event["type"] == "bids" else 0


def _opening(house: HouseRules) -> tuple[str, str]:
    if house.rolled_orders:
        return (
            "Each side takes 2d6 orders, and one for each of its ships.",
            "Bid orders in secret. The higher bid acts first, and both are spent.",
        )
    return (
        "Each side takes three orders for every two ships, rounded up.",
        "Bid orders in secret, and spend both bids. The higher acts first, at +1 to hit until "
        "an order fails.",
    )


def guide(house: HouseRules) -> Guide:
    orders = Piece("Order", 45 if house.rolled_orders else 36)
    initiative = (Piece("Initiative", 1, 1.25),) if house.initiative else ()
    return Guide(
        needs=f"A table {SIZE}″ square, a tape measure in inches, a dozen six-sided dice and "
        "pencils. From the kit: order tokens, templates, and a card and a counter for each ship.",
        round=(
            *_opening(house),
            "Order ships to move, fire or repair until one fails its command roll. Then the enemy "
            f"does. A ship takes {ORDERS_A_ROUND} orders a round, and fires once.",
            "When nobody has orders left, land any troops.",
        ),
        victory="Clear the table of enemies, or have more victory points after round "
        f"{ROUNDS.default} (or the limit agreed). In a landing, only victory points count.",
        chapters=chapters(house),
        layouts=(
            Layout(scenario="fleet-action", text="Nothing goes on the table but the two fleets."),
            Layout(
                scenario="landing",
                text="Mark the centre of each zone, on the line midway between the fleets. A "
                f"single zone lies at the table’s centre, and three lie {SIZE // 4}″ apart, with "
                "one at the centre. If one fleet is gone, the other plays on while it has troops "
                "that can land.",
            ),
        ),
        kit=Kit(
            counter_inches=1.25,
            templates=(figures.ARCS, figures.TURNS),
            markers=(Piece("Landing zone", 3, 1.25), *initiative, orders, Piece("Fired", 9)),
        ),
        working=_working,
        teaches=_teaches,
    )
