"""What the guided game of Galactica teaches, and what brings each lesson up."""

from battles.engine.core.matches.prompts import Lesson
from battles.engine.core.matches.questions import OPENING

LESSONS = {
    OPENING: Lesson(
        "How to win",
        "GH11",
        "You fly the blue craft. Destroy the others, or drive them off the map. A craft that "
        "leaves concedes half its victory points. Press Hint whenever you are unsure.",
    ),
    "plan": Lesson(
        "Plan in secret",
        "GH3",
        "Both sides plan every craft’s round at once. Say what each pilot wants, and the lit "
        "hexes show where that plan can end. A craft fires only if its plan says so. Each action "
        "adds difficulty, so watch the chance of a mishap.",
    ),
    "piloting": Lesson(
        "Then see if the pilot can fly it",
        "GH4",
        "Each pilot rolls against the plan’s difficulty. Falling a little short is harmless. "
        "Each full 5 short is a mishap, which costs the shot, the manoeuvres or some of the craft.",
    ),
    "course": Lesson(
        "A craft flies its whole speed",
        "GH5",
        "It may turn one hex side after each straight run, and the faster it goes the longer "
        "the run. Tap the hex where you want to end, or add turns with the buttons.",
    ),
    "tail": Lesson(
        "Get on their tail",
        "GH6",
        "A craft that starts a round close behind an enemy, and pointing at it, moves after it "
        "and shoots at it more easily.",
    ),
    "target": Lesson(
        "Close and slow is easy to hit",
        "GH7",
        "Range and crossing speed raise the number that the gunner needs. Even a good shot can "
        "be dodged by a target that is fast or evading. The odds shown count all of that.",
    ),
    "damage": Lesson(
        "Hits break things",
        "GH7",
        "Most hits tick a box of the body, and many also harm a system. A craft is lost with its "
        "last box. Plan Damage control to mend a system.",
    ),
    "mishap": Lesson(
        "Too much at once",
        "GH4",
        "That plan was beyond its pilot. Ask less of a poor pilot, and more of a hotshot.",
    ),
}
