"""What the story and the replay show."""

from msgspec.structs import replace

from battles.engine.core.play import fight, prepare
from battles.engine.core.story import Pose
from battles.engine.woehammer.table import Zone
from tests.engine.woehammer import RULES
from tests.engine.woehammer.staging import LANDING, Stage, entrant, gun

FLEET = RULES.stock.fleets[0]
REPORT = fight(prepare(RULES, FLEET, RULES.stock.fleets[1], "landing", {"zones": 3}), 1)


def told(stage):
    """The story of a staged moment, in which a1 is Isidore and b1 is Yarrow."""
    return RULES.tell(replace(REPORT, events=[REPORT.events[0], *stage.log.events]))


def test_landing_zones_are_drawn_on_the_board():
    features = RULES.tell(REPORT).board.features
    assert [(f.kind, f.x, f.y, f.radius) for f in features] == [
        ("zone", 24, y, 6) for y in (12, 24, 36)
    ]


def test_an_attack_is_told_with_its_dice_modifiers_and_saves():
    stage = Stage(entrant("a1", guns=(gun(3),)), entrant("b1", armour=2), apart=14)
    stage.fire(5, 2, 6, 5, 1, answers=["navigation"])
    attack, hit = told(stage).beats
    assert attack.text == (
        "Isidore fires Lance at Yarrow from 14.0″, needing 5+ (−1 for long range): 2 hits. "
        "Armour saves 1 (rolled 5, 1)."
    )
    assert (attack.dice, attack.shot.target, attack.shot.hit) == ((5, 2, 6), "b1", True)
    assert hit.text.startswith("On a 6, Isidore picks out Yarrow’s navigation.")


def test_five_gauges_show_a_system_failing_and_being_mended():
    stage = Stage(entrant("a1", guns=(gun(2),)))
    stage.fire(4, 4, 3, 3)
    stage.repair("shields", 1, 1, ship="b1")
    stage.repair("shields", 6, 1, ship="b1")
    story = told(stage)
    shown = [[gauge.value for gauge in beat.gauges["b1"]] for beat in story.beats if beat.gauges]
    assert shown == [[0, 1, 0, 0, 0], [0, 2, 0, 0, 0], [0, 1, 0, 0, 0]]
    figures = story.figures["b1"]
    assert (figures["Shields"], figures["Weapons"], figures["Repairs"]) == ("damaged", "sound", 1)
    assert story.figures["a1"]["Damage dealt"] == 2


def test_a_move_is_drawn_as_a_turn_and_then_a_run():
    stage = Stage()
    stage.move(-30, 8)
    [beat] = told(stage).beats
    assert beat.text == "Isidore turns 30° to starboard and advances 8″."
    assert beat.path == (Pose(10, 24, 0), Pose(10, 24, 330), Pose(16.93, 20, 330))


def test_troops_landed_are_told_and_counted():
    stage = Stage(entrant("a1", berths=3), zones=[Zone(10, 24, 6)])
    LANDING.end_round(stage.table, stage.log)
    story = told(stage)
    assert story.beats[0].text == "Isidore lands 2 steady companies, for 36 victory points."
    assert story.beats[0].tags == {"a1": "1 aboard, steady"}
    assert story.figures["a1"]["Troops landed"] == 2
