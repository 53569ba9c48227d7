"""How long the largest army book takes to print. Each case has a fresh process."""

import os

import django

from battles.engine.registry import ARMIES, GAMES
from tests.benchmarks.cards import alone, peak_mb, photograph, seconds_of
from tests.benchmarks.report import figure, heading


def _print(game, pictured):
    """From the list to the PDF, with its prices worked out on the way."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from fleet.cards.books import army_book
    from fleet.collection.army_lists.book import book_of
    from tests.fleet.collection.army_lists.lists import largest

    army = largest(next(army for army in ARMIES if army.game == game))
    ids = [str(place) for place in range(len(army.ships))]
    pictures = [photograph(seed) if pictured else None for seed in range(len(ids))]

    def print_book():
        army_book(book_of(GAMES[game], army, ids), "Draft", picture=pictures.__getitem__)

    return seconds_of(print_book), peak_mb()


def main():
    heading("Factions' books, in processor time")
    for game, rules in GAMES.items():
        for pictured, kind in ((False, "ships"), (True, "ships, each with a photograph")):
            seconds, memory = alone(_print, game, pictured)
            figure(f"{rules.name}: a book of 60 {kind}", seconds, "s", at_most=1)
            figure("  peak memory", memory, "MB")


if __name__ == "__main__":
    main()
