"""Eagles in order of play, for two people with real dice."""

from battles.engine.core.events import Event
from battles.engine.core.guide import Guide, Kit, Layout, Piece
from battles.engine.eagles.geometry import TABLE
from battles.engine.eagles.guide import figures
from battles.engine.eagles.guide.chapters import MISSIONS, chapters
from battles.engine.eagles.house import HouseRules
from battles.engine.eagles.scenarios import ROUNDS
from battles.engine.eagles.sticks import NORMAL, REVERSE, SLIP, TIGHT

_STICK_NAMES = {TIGHT: "tight turn", SLIP: "sideslip", REVERSE: "reverse turn"}

_LAYOUTS = (
    Layout(scenario="dogfight", text="Nothing goes on the table but the two fleets."),
    Layout(
        scenario="escort",
        text="Mark the centre of the jump point. A ship is at it when within its radius. Unless "
        "you agree otherwise, the ship under escort is the one with the highest DUR.",
    ),
    Layout(
        scenario="reconnaissance",
        text="Mark the five beacons. A ship scans after its move, as it would shoot. A side "
        "may scan each beacon only once. Round the score for a scan down.",
    ),
    Layout(
        scenario="dogfight",
        variant="Asteroids, in any of these",
        options={"asteroids": True},
        text="Take three matching pairs of asteroids, 2½″ to 4″ across. Put one of each pair 3″, "
        "8″ and 13″ north of the table’s centre, and slide it east by 3d6 − 10 inches (west, if "
        "that is negative). Its twin goes exactly opposite, through the centre. A ship rolls "
        "once for each asteroid that its sticks enter; flying out of one is safe.",
    ),
)


def guide(house: HouseRules, missions: bool) -> Guide:
    who = (
        "The sides take turns to activate a ship, starting with the holder of the initiative."
        if house.alternate
        else "The holder of the initiative activates ship after ship, until it loses the "
        "initiative or has none left. Then the other side goes on."
    )
    flees = "fails its nerve roll" if house.nerve_roll else "has lost three quarters of its points"
    return Guide(
        needs=f"A table {TABLE:g}″ square, a tape measure in inches, six-sided dice and pencils. "
        "From the kit: sticks, markers, the combat deck, and a card and a counter for each ship.",
        round=(
            who,
            "Each ship rolls 1–3 dice for actions, flies its sticks, faces any snap shots, and "
            "then shoots or scans.",
            f"When all have activated, a fleet flees if it {flees}.",
        ),
        victory=f"Clear the table of enemies, or have the higher score after {ROUNDS} rounds. In "
        "Escort the escorted ship’s fate decides; in Reconnaissance, only the score.",
        chapters=(*chapters(house), *([MISSIONS] if missions else [])),
        layouts=_LAYOUTS,
        kit=Kit(
            templates=(figures.ARCS, figures.ARCS),
            markers=(
                Piece("Initiative", 1, 1),
                Piece("Jump point", 1, 1),
                Piece("Beacon", 5, 1),
                Piece("Activated", 9),
                Piece("Reacted", 9),
                Piece("On guard", 9 * house.guard),
                Piece("Lock", 4),
                Piece("Asteroid", 2, 2.5),
                Piece("Asteroid", 4, 3),
                *([Piece("Cargo", 2), Piece("Zone", 4, 1)] if missions else []),
            ),
        ),
        working=_working,
    )


def _working(event: Event) -> str:
    if event["type"] == "activation":
        return (
            f"The {'first' if event['initiative'] == 'a' else 'second'} fleet has the initiative."
        )
    if event["type"] == "move":
        sticks = "; ".join(map(_stick, event["sticks"])) or "none"
        return f"SPD {event['speed']}, sticks: {sticks}. Actions spent: {event['cost']}."
    return ""


def _stick(stick: Event) -> str:
    if stick["kind"] == NORMAL:
        return _turn(stick["turn_end"])
    turns = (_turn(stick[end]) for end in ("turn_start", "turn_end") if stick[end])
    return f"{_STICK_NAMES[stick['kind']]}, {' then '.join(turns) or 'straight'}"


def _turn(degrees: float) -> str:
    return f"{abs(degrees):g}° {'port' if degrees > 0 else 'starboard'}" if degrees else "straight"
