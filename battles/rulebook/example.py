"""The worked round. The engine fights a small battle, so the example is true to any version."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby

from msgspec.structs import replace

from battles.engine.core.play import fight, prepare
from battles.engine.core.report import Report
from battles.engine.core.ruleset import Entrant, RuleSet, Setup
from battles.engine.core.sheet import Mount
from battles.engine.core.story import QUARTERS, Beat, Story
from battles.rulebook.maps import round_map, sides_named
from battles.rulebook.svg import Picture, draw

SHIPS_A_SIDE = 2
SEEDS = range(1, 13)
GOOD_LENGTH = 18
"""In beats: enough to show each step of a round, and few enough to follow."""


@dataclass(frozen=True)
class Actor:
    """A ship as the round begins."""

    name: str
    side: str
    profile: str
    traits: str


@dataclass(frozen=True)
class Moment:
    text: str
    rule: str
    dice: tuple[int, ...]
    working: str


@dataclass(frozen=True)
class Example:
    intro: str
    actors: list[Actor]
    map: Picture
    moments: list[Moment]


def worked_round(rules: RuleSet) -> Example:
    report, number = best_round(setup := small_battle(rules))
    story = rules.tell(report)
    before = [beat for beat in story.beats if beat.round < number]
    beats = [beat for beat in story.beats if beat.round == number]
    return Example(
        intro=f"This is round {number} of a battle between two computer commanders, with "
        f"{SHIPS_A_SIDE} ships a side. {sides_named(report)} Ships go by their crew’s names, and "
        "all are unharmed.",
        actors=[_actor(rules, n, each, story, before) for n, each in enumerate(setup.entrants, 1)],
        map=draw(round_map(report, story, before, beats)),
        moments=list(_moments(rules, report, number, len(before))),
    )


def small_battle(rules: RuleSet) -> Setup:
    matchup = rules.stock.matchups[0]
    a, b = (replace(fleet, ships=fleet.ships[:SHIPS_A_SIDE]) for fleet in (matchup.a, matchup.b))
    return prepare(rules, a, b)


def best_round(setup: Setup) -> tuple[Report, int]:
    """Of the rounds in which a battle's first harm is done, the one that teaches most."""
    found, teaches = [], setup.rules.guide().teaches
    for seed in SEEDS:
        report = fight(setup, seed)
        for number, told in groupby(setup.rules.tell(report).beats, lambda beat: beat.round):
            beats = list(told)
            if number and any(beat.gauges for beat in beats):
                lessons = sum(teaches(event) for event in report.events if event["round"] == number)
                moves = any(beat.path for beat in beats)
                found.append(((moves, lessons, _merit(beats)), report, number))
                break
    return max(found, key=lambda each: each[0])[1:]


def _merit(beats: Sequence[Beat]) -> float:
    """Many rules, moves and shots by both sides, a hit, and about the right length."""
    shooters = {beat.ship[0] for beat in beats if beat.shot}
    movers = {beat.ship[0] for beat in beats if beat.path}
    shown = len({beat.rule for beat in beats}) + 2 * len(shooters) + 2 * len(movers)
    hit = any(beat.shot and beat.shot.hit for beat in beats)
    return shown + 3 * hit - abs(len(beats) - GOOD_LENGTH) / 2


def _actor(
    rules: RuleSet, number: int, entrant: Entrant, story: Story, before: Sequence[Beat]
) -> Actor:
    ship, sheet = entrant.ship, rules.sheet(entrant.ship, entrant.faction)
    lines = [", ".join(f"{stat.label} {stat.value}" for stat in sheet.stats)]
    lines += map(_weapon, sheet.mounts)
    tags = [beat.tags[entrant.id] for beat in before if entrant.id in beat.tags]
    if tags and tags[-1]:
        lines.append(f"As the round begins: {tags[-1].lower()}")
    refs = chain(
        entrant.faction.traits,
        ship.design.traits,
        *(weapon.traits for weapon in ship.design.weapons),
        *(hand.traits for hand in ship.crew.values()),
    )
    traits = (rules.traits[ref] for ref in dict.fromkeys(refs))
    return Actor(
        name=f"{number}. {story.profiles[entrant.id].name} ({ship.design.name})",
        side=entrant.side,
        profile=". ".join(lines) + ".",
        traits=" ".join(f"{trait.name}: {trait.text}" for trait in traits),
    )


def _weapon(mount: Mount) -> str:
    """With its arcs in words, in a game that names the four quarters."""
    wedges = {(start % 360, end % 360) for start, end in mount.arcs}
    arcs = [name for name, (start, end) in QUARTERS.items() if (start % 360, end % 360) in wedges]
    name = f"{mount.name} ({', '.join(arcs)})" if arcs else mount.name
    return f"{name}: {', '.join(f'{stat.label} {stat.value}' for stat in mount.stats)}"


def _moments(rules: RuleSet, report: Report, number: int, told: int) -> Iterator[Moment]:
    """Each beat with the working of the events that led to it, found by telling them one by one."""
    working, notes = rules.guide().working, []
    for count, event in enumerate(report.events, 1):
        if event["round"] != number:
            continue
        notes.append(working(event))
        for beat in rules.tell(replace(report, events=report.events[:count])).beats[told:]:
            yield Moment(beat.text, beat.rule, beat.dice, " ".join(filter(None, notes)))
            told, notes = told + 1, []
