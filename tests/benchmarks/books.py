"""How long the largest army book takes to print. Each case has a fresh process."""

import os

import django

from battles.engine.registry import ARMIES, GAMES
from tests.benchmarks.cards import alone, peak_mb, seconds_of
from tests.benchmarks.report import figure, heading


def _print(game):
    """From the list to the PDF, with its prices worked out on the way."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from fleet.cards.books import army_book
    from fleet.collection.army_lists.book import book_of
    from tests.fleet.collection.army_lists.lists import largest

    army = largest(next(army for army in ARMIES if army.game == game))
    ids = [str(place) for place in range(len(army.ships))]
    return seconds_of(lambda: army_book(book_of(GAMES[game], army, ids), "Draft")), peak_mb()


def main():
    heading("Army books, in processor time")
    for game, rules in GAMES.items():
        seconds, memory = alone(_print, game)
        figure(f"{rules.name}: a book of 60 ships", seconds, "s", at_most=2)
        figure("  peak memory", memory, "MB")


if __name__ == "__main__":
    main()
