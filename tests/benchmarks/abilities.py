"""What abilities cost the battles that have none.

The last release and today's code fight the very same battles, under that release's rules versions,
whose play goes through every test for an ability.
"""

from tests.benchmarks.release import time_against_release
from tests.benchmarks.report import figure, heading

RELEASED = {"eagles": "3", "galactica": "3", "woehammer": "2"}


def main():
    heading("Battles without abilities, against the last release")
    for game, version in RELEASED.items():
        ratio = time_against_release(game, version, version, battles=60, turns=7)
        figure(f"{game.capitalize()}: slower by", 100 * (ratio - 1), "%", at_most=5)


if __name__ == "__main__":
    main()
