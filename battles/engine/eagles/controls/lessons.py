"""What the guided game of Eagles teaches, and what brings each lesson up."""

from battles.engine.core.matches.prompts import Lesson
from battles.engine.core.matches.questions import OPENING

LESSONS = {
    OPENING: Lesson(
        "How to win",
        "EH10",
        "You fly the blue ships. Destroy the others, or lead on points when time runs out. A "
        "fleet that has lost too much breaks off. Press Hint whenever you are unsure.",
    ),
    "deploy": Lesson(
        "Take your places",
        "EH2",
        "The sides take turns to put a ship down by their own edge. Tap the strip to move yours, "
        "or leave it where it is.",
    ),
    "pick_ship": Lesson(
        "One ship at a time",
        "EH2",
        "Every ship activates once a round. The side with the initiative goes on activating "
        "ships until it runs out of them, or loses the initiative.",
    ),
    "risk_dice": Lesson(
        "Dice are a gamble",
        "E4",
        "Roll one, two or three dice. Each that meets the pilot’s Quality is an action, to spend "
        "on manoeuvres and shots. Fail two, and the enemy gets a card or the initiative. Far from "
        "the enemy, one die is plenty, and a ship that keeps a die back is harder to hit.",
    ),
    "plot": Lesson(
        "A ship never stands still",
        "E12",
        "It must fly as many sticks as its SPD, and gentle turns are free. Thrust, retros and "
        "hard turns each cost an action. Tap where you want to end, and keep an action to shoot "
        "with: the ghost shows who will be in your arc.",
    ),
    "act": Lesson(
        "Shoot from close behind",
        "EH3",
        "Each side rolls a die and adds its Combat, and the higher attack hits. Half range and a "
        "shot from behind each add 1, and so does a second action spent on aiming.",
    ),
    "penalty": Lesson(
        "Their fumble is your chance",
        "E5",
        "Take the initiative to act before the rest of their ships, or a card to use later.",
    ),
    "draw": Lesson(
        "Combat cards",
        "EH8",
        "A hand is secret. You are asked whenever one of your cards could be played.",
    ),
    "snap_shot": Lesson(
        "React as they pass",
        "EH7",
        "An enemy that ends its move close in front of you can be shot at out of turn. A ship "
        "has one reaction a round, and needs a Quality roll to use it.",
    ),
    "damage": Lesson(
        "Ships are fragile",
        "E3",
        "Damage equal to its Durability leaves a ship critical, slower and weaker. Any more "
        "destroys it.",
    ),
}
