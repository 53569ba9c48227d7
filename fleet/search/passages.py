"""Finds rules and sections of the manual. They change only with a release, so they are kept."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from django.urls import reverse

from battles.alphabet import plain
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES
from fleet.manual.pages import parts


def _spelt(text: str) -> str:
    """Spell a text plainly, with a space before each word so that a word's start can be sought."""
    return "".join(f" {word}" for word in re.findall(r"[^\W_]+", plain(text)))


@dataclass(frozen=True)
class Passage:
    title: str
    source: str
    url: str
    lines: Sequence[str]

    @cached_property
    def heading(self) -> str:
        return _spelt(self.title)

    @cached_property
    def whole(self) -> str:
        return _spelt(" ".join((self.title, self.source, *self.lines)))

    def excerpt(self, words: list[str]) -> str:
        """Choose the line that has most of the words, and of those a long one."""
        starts = _starts(words)

        def worth(line: str) -> tuple[int, bool]:
            return sum(start in _spelt(line) for start in starts), len(line) > 40

        return max(self.lines, key=worth, default="")


def _starts(words: list[str]) -> list[str]:
    return [start for start in map(_spelt, words) if start]


def find(passages: Iterable[Passage], words: list[str]) -> list[Passage]:
    """List those that have a word beginning with each of these, with the best titles first."""
    if not (starts := _starts(words)):
        return []

    def fit(passage: Passage) -> tuple[int, int]:
        exact = sum(f"{start} " in f"{passage.heading} " for start in starts)
        return exact, sum(start in passage.heading for start in starts)

    found = [passage for passage in passages if all(start in passage.whole for start in starts)]
    return sorted(found, key=fit, reverse=True)


def _rules_of(game: RuleSet) -> Iterator[Passage]:
    book = reverse("battles:rulebook", args=[game.key])
    for rule in game.rulebook:
        source = f"{game.name} · {'House rule' if rule.house else 'Rule'}"
        yield Passage(f"{rule.id} {rule.title}", source, f"{book}#{rule.id}", [rule.text])
    traits = {
        "Ship trait": game.ship_traits,
        "Weapon trait": game.weapon_traits,
        "Talent": game.talents,
        "Faction trait": game.faction_traits,
    }
    for kind, stock in traits.items():
        for trait in stock:
            url = f"{book}#trait-{trait.key}"
            yield Passage(trait.name, f"{game.name} · {kind}", url, [trait.text])
    for card in game.deck:
        yield Passage(card.name, f"{game.name} · Combat card", f"{book}#cards", [card.text])
    for mission in game.scenarios:
        yield Passage(mission.name, f"{game.name} · Mission", f"{book}#scenarios", [mission.text])


@cache
def rules() -> list[Passage]:
    return [passage for game in GAMES.values() for passage in _rules_of(game)]


@cache
def manual() -> list[Passage]:
    return [
        Passage(
            section.title,
            f"{part} · {page.title}" if section.level > 1 else part,
            f"{page.url}#{section.anchor}" if section.level > 1 else page.url,
            section.lines,
        )
        for part, pages in parts().items()
        for page in pages
        for section in page.sections
    ]
