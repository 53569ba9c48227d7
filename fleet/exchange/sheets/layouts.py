"""The columns of a fleet sheet and a roster sheet, built from what a game declares."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from typing import Any

from battles.engine.core.army_lists.lists import MAX_LISTED
from battles.engine.core.fields import Field, Option, slug
from battles.engine.core.fleet import DOCTRINE_FIELDS, MAX_POINTS, MAX_SHIPS, MAX_WEAPONS
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES
from fleet.exchange.sheets import cell_values, own_traits

MAX_PILOTS = 2000
STATUSES = tuple(Option(key, key.title()) for key in ("active", "wounded", "retired", "dead"))
GAME_OPTIONS = tuple(Option(rules.key, rules.name) for rules in GAMES.values())

# A remark in brackets changes nothing about a heading, unless it is a unit that we do not use.
_REMARK = re.compile(r"[(\[](?![cm]m\b)[^)\]]*[)\]]", re.IGNORECASE)

SHEET_PARTS = ("file", "faction", "doctrine")
"""The parts that hold for a whole sheet, on whichever rows they are written."""
WEAPON_PARTS = tuple(f"weapon {number}" for number in range(1, MAX_WEAPONS + 1))


@dataclass(frozen=True, eq=False)
class Column:
    part: str
    """Which object of the JSON file it fills: `faction`, `stats`, `weapon 2`, a seat…"""
    key: str
    spellings: tuple[str, ...]
    """Its headings, best first. We write the first."""
    read: Callable[[str], object] = cell_values.read_text
    show: Callable[[Any], cell_values.Cell] = str
    hint: str = "Any text."
    required: bool = False
    """Whether it must be filled, on a row that has its part at all."""
    choices: tuple[str, ...] = ()
    field: Field | None = None
    rare: bool = False
    """Whether we write it only where some row fills it."""

    @property
    def heading(self) -> str:
        return self.spellings[0]


def heading_words(heading: str) -> list[str]:
    """Plain words, so that `Weapon #2`, `weapon_2`, `Weapon2` and `2nd weapon` agree."""
    text = unicodedata.normalize("NFKC", heading[:80])
    text = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|(?<=[a-zA-Z])(?=\d)", " ", text)
    return slug(re.sub(r"(?i)(?<=\d)(st|nd|rd|th)\b", "", text)).split("_")


@lru_cache(maxsize=8192)
def _key(heading: str) -> str:
    return " ".join(sorted(heading_words(heading)))


@dataclass(frozen=True, eq=False)
class Layout:
    """One kind of sheet, for one game."""

    rules: RuleSet
    row_noun: str
    most_rows: int
    columns: tuple[Column, ...]
    row_parts: tuple[str, ...]
    """The parts that every row must have."""

    @cached_property
    def _by_key(self) -> dict[str, tuple[Column, int]]:
        spelt = [(c, rank, s) for c in self.columns for rank, s in enumerate(c.spellings)]
        # Where two columns share a spelling, it goes to the one that ranks it higher.
        spelt.sort(key=lambda entry: entry[1])
        return {_key(spelling): (column, rank) for column, rank, spelling in reversed(spelt)}

    def find(self, heading: str) -> tuple[Column, int] | None:
        """The column that a heading names, and how far down its spellings the heading is."""
        heading = heading[:80]
        return self._by_key.get(_key(heading)) or self._by_key.get(_key(_REMARK.sub("", heading)))

    @cached_property
    def needed(self) -> tuple[Column, ...]:
        return tuple(c for c in self.columns if c.required and c.part in self.row_parts)


def _name(part: str, *spellings: str, hint: str) -> Column:
    return Column(part, "name", spellings, hint=hint, required=True)


def _choice(part: str, key: str, options: tuple[Option, ...], *also: str) -> Column:
    names = tuple(option.name for option in options)
    read = partial(cell_values.read_choice, options=options, what=key)
    show = partial(cell_values.show_names, options=options)
    return Column(part, key, (key, *also), read, show, f"One of: {', '.join(names)}.", False, names)


def _traits(rules: RuleSet, part: str, what: str, *spellings: str) -> Iterator[Column]:
    kinds = {
        "ship trait": rules.ship_traits,
        "weapon trait": rules.weapon_traits,
        "talent": rules.talents,
        "faction trait": rules.faction_traits,
    }
    stock = partial(cell_values.read_traits, kinds=kinds, what=what)
    yield Column(
        part,
        "traits",
        spellings or (f"{what}s", what),
        partial(own_traits.read_traits, rules=rules, read_stock=stock),
        partial(own_traits.show_traits, rules=rules),
        f"Any of: {', '.join(trait.name for trait in kinds[what]) or 'your own traits'}.",
        rare=not kinds[what],
    )


def _declared(rules: RuleSet, part: str, fields: Iterable[Field]) -> Iterator[Column]:
    for field in fields:
        names = tuple(option.name for option in field.options)
        hint, choices = {
            "number": (f"{field.low} to {field.high}.", ()),
            "flag": ("Yes or no.", ("yes", "no")),
            "choice": (f"One of: {', '.join(names)}.", names),
            "choices": (f"Any of: {', '.join(names)}; or all.", ()),
        }[field.kind]
        yield Column(
            part,
            field.key,
            (field.key.replace("_", " "), field.label, *field.aliases),
            partial(cell_values.read_field, field=field, ranks=rules.ranks),
            partial(cell_values.show_field, field=field),
            f"{hint} {field.help}".strip(),
            field.required,
            choices,
            field,
        )


def _weapon(rules: RuleSet, number: int) -> Iterator[Column]:
    part = WEAPON_PARTS[number - 1]
    name = _name(part, "weapon", "weapon name", "weapons", hint="Its name. Blank for none.")
    stats = (
        replace(c, spellings=(*c.spellings, *(f"weapon {s}" for s in c.spellings)))
        for c in _declared(rules, part, rules.weapon_fields)
    )
    traits = _traits(rules, part, "weapon trait")
    for column in (name, *stats, *traits):
        numbered = tuple(f"{spelling} {number}" for spelling in column.spellings)
        if number == 1:
            numbered = (*column.spellings, *numbered)
        elif column.key == "traits":
            numbered = (*numbered, f"traits {number}")
        yield replace(column, spellings=numbered)


def _crew(rules: RuleSet, seat: Option, *also_named: str) -> Iterator[Column]:
    """A second seat's headings all carry its name. The first seat's may."""
    roles = tuple(dict.fromkeys((seat.name.lower(), seat.key)))
    first = seat == rules.seats[0]
    named = (f"{role} {word}" for role in roles for word in ("name", "callsign"))
    plain = ("callsign", "call sign", *also_named) if first else ()
    name = _name(seat.key, *roles, *named, *plain, hint="Their name or callsign.")
    yield replace(name, read=cell_values.read_names)
    scale = ", ".join(f"{rank.name} ({rank.stars})" for rank in rules.ranks)
    skill = Column(
        seat.key,
        "skill",
        ("skill", rules.skill_label.lower(), "rank", "stars"),
        partial(cell_values.read_rank, ranks=rules.ranks),
        partial(cell_values.show_names, options=rules.ranks),
        f"A name or a number of stars: {scale}.",
        True,
        tuple(rank.name for rank in rules.ranks),
    )
    talents = _traits(rules, seat.key, "talent", "talents", "talent", "traits")
    for column in (skill, *_declared(rules, seat.key, rules.crew_fields), *talents):
        theirs = tuple(f"{role} {spelling}" for spelling in column.spellings for role in roles)
        yield replace(column, spellings=(*column.spellings, *theirs) if first else theirs)


def _fleet_wide(rules: RuleSet) -> Iterator[Column]:
    yield Column(
        "file",
        "points_limit",
        ("points limit", "point limit", "limit"),
        partial(cell_values.read_number, low=0, high=MAX_POINTS),
        int,
        "Blank for no limit.",
    )
    yield from _traits(rules, "faction", "faction trait")
    yield Column(
        "faction",
        "colours",
        ("colours", "colors", "faction colours", "faction colors"),
        cell_values.read_colours,
        " ".join,
        "The faction’s main and accent colours, such as #1d4e89 #f2c14e.",
    )
    yield Column("faction", "emblem", ("emblem", "faction emblem"), hint="An emblem’s key.")
    yield Column("faction", "lore", ("lore", "faction lore"), cell_values.read_prose)
    yield from _declared(rules, "doctrine", DOCTRINE_FIELDS)


_GAME = _choice("file", "game", GAME_OPTIONS)
_ADJUST = Column(
    "design",
    "adjust",
    ("price adjustment",),
    cell_values.read_adjust,
    int,
    "A whole percentage on its price. Blank for none.",
    rare=True,
)
QUANTITY = Column(
    "count",
    "quantity",
    ("quantity", "qty", "count", "copies", "how many", "number of ships"),
    partial(cell_values.read_quantity, most=MAX_SHIPS),
    int,
    "How many such ships. Blank for one.",
)


@cache
def fleet_layout(rules: RuleSet) -> Layout:
    named = ("design", "design name", "ship design", "ship", "craft", "ship name", "name")
    columns = (
        _GAME,
        Column("file", "name", ("fleet", "fleet name"), hint="The fleet’s name."),
        _name("faction", "faction", "faction name", hint="The faction’s name. Blank for none."),
        _name("design", *named, hint="The design’s name."),
        QUANTITY,
        Column("design", "class", ("class", "ship class", "type")),
        *_declared(rules, "stats", rules.ship_fields),
        *_traits(rules, "design", "ship trait", "traits", "ship traits", "trait"),
        *(column for n in range(1, MAX_WEAPONS + 1) for column in _weapon(rules, n)),
        *(column for seat in rules.seats for column in _crew(rules, seat)),
        Column("design", "silhouette", ("silhouette",), hint="A silhouette’s key."),
        _ADJUST,
        *_fleet_wide(rules),
    )
    return Layout(rules, "ship", MAX_SHIPS, columns, ("design", "stats"))


@cache
def faction_layout(rules: RuleSet) -> Layout:
    """A faction starts from a fleet's sheet, but may list more ships than a fleet can hold."""
    return replace(fleet_layout(rules), most_rows=MAX_LISTED)


@cache
def roster_layout(rules: RuleSet) -> Layout:
    seat = rules.seats[0]
    columns = (_GAME, *_crew(rules, seat, "name"), _choice(seat.key, "status", STATUSES))
    return Layout(rules, seat.name.lower(), MAX_PILOTS, columns, (seat.key,))
