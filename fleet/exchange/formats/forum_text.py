"""Reads a fleet back from the text that the site writes for a forum."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from battles.engine.core.errors import BadInput, quoted
from battles.engine.core.fields import Field, slug
from battles.engine.core.fleet import MAX_POINTS, MAX_SHIPS, OwnTrait, TraitRef
from battles.engine.core.nodes import MAX_PROBLEMS, Json
from battles.engine.core.own_traits.vocabulary import KIND_NAMES
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES
from fleet.exchange.formats.decoding import FORUM_TAGS, composed
from fleet.exchange.sheets import cell_values
from fleet.exchange.sheets.grids import MAX_ROWS, TOP_ROWS
from fleet.exchange.sheets.own_traits import take_definitions
from fleet.exchange.sheets.reading import refuse

_GAMES = {rules.name.casefold(): rules for rules in GAMES.values()}
_HEAD = re.compile(r"(?P<game>[^,]+), [\d,]+(?: of (?P<limit>[\d,]+))? (?:points?|pts)")
_GROUP = re.compile(r"(\d{1,4}) ?[×xX] (.+)")
_BRACKETS = re.compile(r"(.+) \(([^()]*)\)")
_BULLET = re.compile(r"^[-–*•] | ?\[[\d,]+ (?:points?|pts)\]$")
_TAGS = re.compile(
    rf"^.*\[(?:{FORUM_TAGS})\b[^\[\]]*\]|\[/(?:{FORUM_TAGS})\].*|^```\w*$|```$", re.IGNORECASE
)
_LONGEST_LINE = 4000
OWN_TRAITS = "Own traits:"
"""The lines below this heading define the fleet's own traits."""


def _lines(text: str) -> list[tuple[int, str]]:
    """Numbered, and without the marks that a forum puts before a quotation."""
    lines = (line[:_LONGEST_LINE] for line in text.split("\n", MAX_ROWS + 1))
    bare = (cell_values.tidy(_TAGS.sub("", line)) for line in lines)
    tidied = (re.sub("^(> ?)*> ", "", composed(line)) for line in bare)
    return [(number, line) for number, line in enumerate(tidied, 1) if line.strip(">")]


def _head(lines: list[tuple[int, str]]) -> tuple[int, re.Match[str]] | None:
    for place, (_, line) in enumerate(lines[:TOP_ROWS]):
        if (head := _HEAD.fullmatch(line)) and head["game"].casefold() in _GAMES:
            return place, head
    return None


def is_forum_text(text: str) -> bool:
    return _head(_lines(text[:10_000])) is not None


def _bracketed(text: str) -> tuple[str, str]:
    """Split “Tern (Scout)” into its two parts."""
    return (found[1], found[2]) if (found := _BRACKETS.fullmatch(text)) else (text, "")


def _phrases(text: str) -> list[str]:
    return [phrase.strip() for phrase in text.split(",") if phrase.strip()]


def _stat(phrase: str, fields: Sequence[Field]) -> tuple[str, object] | None:
    """The key and value in “Speed 3”, in a flag's label, or in a kind such as “Gun”."""
    for field in sorted(fields, key=lambda each: -len(each.label)):
        if field.kind == "flag" and slug(phrase) == slug(field.label):
            return field.key, True
        if phrase.casefold().startswith(f"{field.label.casefold()} "):
            try:
                return field.key, cell_values.read_field(phrase[len(field.label) :], field)
            except BadInput as error:
                raise BadInput(f"{field.label}: {error}") from None
    kinds = {field.only_when[0] for field in fields if field.only_when}
    options = ((f.key, option) for f in fields if f.key in kinds for option in f.options)
    return next(((key, o.key) for key, o in options if slug(o.name) == slug(phrase)), None)


def _starts_with_stat(text: str, fields: Sequence[Field]) -> bool:
    with suppress(BadInput):
        return _stat(text.partition(",")[0].strip(), fields) is not None
    return True


def _stats(text: str, fields: Sequence[Field]) -> Json:
    values: Json = {}
    for phrase in _phrases(text):
        if (stat := _stat(phrase, fields)) is None:
            raise BadInput(f"{quoted(phrase)} is not one of: {', '.join(f.label for f in fields)}.")
        values[stat[0]] = stat[1]
    for field in fields:
        if field.key not in values and field.required:
            raise BadInput(f"it gives no {field.label}.")
        # The text leaves out whatever is nil, which is not always the default.
        may_be_nil = field.kind == "number" and field.low == 0
        if may_be_nil and field.applies(values):
            values.setdefault(field.key, 0)
    return values


class _Post:
    """The fleet so far, as the plain values of a fleet file."""

    def __init__(self, rules: RuleSet, own: Sequence[OwnTrait]) -> None:
        self.rules = rules
        self.own = sorted(own, key=lambda each: -len(each.name))
        self.faction: Json | None = None
        self.groups: list[tuple[int, Json, list[Json]]] = []
        """How many ships, their design, and their crews."""
        self.seats = {seat.name: seat.key for seat in rules.seats}

    def _is_weapon(self, line: str) -> bool:
        name, _, rest = line.rpartition(": ")
        return bool(name) and _starts_with_stat(rest, self.rules.weapon_fields)

    def _is_crew(self, line: str) -> bool:
        plain = _BULLET.sub("", line)
        return plain == "No crew" or plain.partition(": ")[0] in self.seats

    def _opens_a_group(self, line: str, following: str) -> bool:
        """A weapon's name, or a line of chat, may begin with “2x” too."""
        if _starts_with_stat(following, self.rules.ship_fields) and ": " not in following:
            return True
        lacks_stats = (
            self._is_weapon(following)
            or self._is_crew(following)
            or following.startswith("Traits: ")
        )
        return lacks_stats and not self._is_weapon(line)

    def read(self, line: str, following: str) -> bool:
        """Read one line, and return False if it is no part of a fleet."""
        if (group := _GROUP.fullmatch(line)) and self._opens_a_group(line, following):
            name, ship_class = _bracketed(group[2])
            design = {"name": name, "class": ship_class, "weapons": []}
            self.groups.append((int(group[1]), design, []))
        elif self.groups:
            return self._read_in_group(line, *self.groups[-1][1:])
        elif line.startswith("Faction: "):
            self.faction = self._faction(line.removeprefix("Faction: "))
        else:
            return False
        return True

    def _read_in_group(self, line: str, design: Json, crews: list[Json]) -> bool:
        rules, plain = self.rules, _BULLET.sub("", line)
        name, _, rest = line.rpartition(": ")
        if not crews and self._is_weapon(line):
            stats, traits = _bracketed(rest)
            weapon = {"name": name, **_stats(stats, rules.weapon_fields)}
            weapon["traits"] = self._traits(traits, "weapon")
            design["weapons"].append(weapon)
        elif self._is_crew(line):
            crews.append({} if plain == "No crew" else dict(self._crew(plain)))
        elif name == "Traits":
            design["traits"] = self._traits(rest, "ship")
        elif name == "Price adjustment":
            design["adjust"] = cell_values.read_adjust(rest)
        elif "stats" not in design:
            design["stats"] = {}  # So that a fault here is told once.
            design["stats"] = _stats(line, rules.ship_fields)
        else:
            return False
        return True

    def _traits(self, text: str, kind: str) -> list[TraitRef]:
        text, own, what = f", {text}, ", [], KIND_NAMES[kind]
        for each in self.own:
            if each.kind == kind and (name := f", {each.name}, ") in text:
                own.append(each)
                text = text.replace(name, ", ", 1)
        stock = {what: self.rules.traits_of_kind(kind)}
        return [*(cell_values.read_traits(text.strip(", "), stock, what) or ()), *own]

    def _faction(self, text: str) -> Json:
        name, listed = _bracketed(text)
        known = {slug(trait.name) for trait in self.rules.traits_of_kind("faction", self.own)}
        if known.isdisjoint(map(slug, _phrases(listed))):
            return {"name": text}
        return {"name": name, "traits": self._traits(listed, "faction")}

    def _crew(self, line: str) -> Iterator[tuple[str, Json]]:
        rules = self.rules
        for member in re.split(f"; (?=(?:{'|'.join(map(re.escape, self.seats))}): )", line):
            seat, _, rest = member.partition(": ")
            rest, abilities = _bracketed(rest)
            name, _, rank = rest.rpartition(", ")
            if not name:
                raise BadInput(f"write the {seat.lower()}’s name, a comma, and their skill.")
            stats = {phrase: _stat(phrase, rules.crew_fields) for phrase in _phrases(abilities)}
            talents = ", ".join(phrase for phrase, stat in stats.items() if stat is None)
            pilot: Json = {"name": name, "skill": cell_values.read_rank(rank, rules.ranks)}
            pilot["traits"] = self._traits(talents, "talent")
            yield self.seats[seat], pilot | dict(filter(None, stats.values()))

    def ships(self, notes: list[str]) -> list[Json]:
        if sum(max(count, len(crews)) for count, _, crews in self.groups) > MAX_SHIPS:
            raise BadInput(f"The fleet has too many ships; the limit is {MAX_SHIPS}.")
        ships: list[Json] = []
        for count, design, crews in self.groups:
            if "stats" not in design:
                raise BadInput(f"{quoted(design['name'])} needs a line of stats under its name.")
            if len(crews) > count:
                name = quoted(design["name"])
                notes.append(f"{name} has {len(crews)} crews, so it is {len(crews)} ships.")
            crewless: list[Json] = [{}] * (count - len(crews))
            ships += ({"design": design, **crew} for crew in crews + crewless)
        return ships


def read_forum_text(text: str) -> tuple[RuleSet, Json, list[str]]:
    """The game, the plain values of a fleet file, and notes on what was not read."""
    lines = _lines(text)
    # The problems of a draft are not read, however many they are.
    ends = (at for at, (_, line) in enumerate(lines) if at and line in (OWN_TRAITS, "Not legal:"))
    lines = lines[: next(ends, None)]
    if lines[-1][0] > MAX_ROWS or not (found := _head(lines)):
        raise BadInput(f"The text has too many lines; the limit is {MAX_ROWS:,}.")
    place, head = found
    rules = _GAMES[head["game"].casefold()]
    own, _ = take_definitions(rules, text.partition(OWN_TRAITS)[2])
    post, problems = _Post(rules, own), list[str]()
    unread = [number for number, _ in lines[: max(0, place - 1)]]
    for (number, line), (_, following) in pairwise([*lines[place + 1 :], (0, "")]):
        if len(problems) > MAX_PROBLEMS:
            break
        try:
            unread += [] if post.read(line, following) else [number]
        except BadInput as error:
            problems.append(f"Line {number}: {error}")
    refuse(problems)
    notes = [f"Line {number} was not read." for number in unread[:MAX_PROBLEMS]]
    plain: Json = {"faction": post.faction, "ships": post.ships(notes)}
    if place:
        plain["name"] = lines[place - 1][1]
    if head["limit"]:
        plain["points_limit"] = cell_values.read_number(head["limit"], 0, MAX_POINTS)
    return post.rules, plain, notes
