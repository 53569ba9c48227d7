"""The whole book, in the order in which it is read."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from battles.engine.core.declarations import Matchup, Rule, Trait
from battles.engine.core.fields import Field, Value
from battles.engine.core.figures import HexGrid
from battles.engine.core.fleet import Fleet
from battles.engine.core.guide import Chapter, Layout, Step
from battles.engine.core.missions.kit import MissionKit
from battles.engine.core.missions.mission import Mission
from battles.engine.core.own_traits.vocabulary import Term, Vocabulary, signed
from battles.engine.core.play import fight, find_scenario, prepare
from battles.engine.core.ruleset import RuleSet
from battles.engine.core.sheet import Table
from battles.orders import orders_of
from battles.rulebook.example import Example, small_battle, worked_round
from battles.rulebook.maps import (
    hex_grid,
    mission_map,
    mission_places,
    places,
    set_up_map,
    terrain_key,
)
from battles.rulebook.svg import Picture, draw


@dataclass(frozen=True)
class Section:
    title: str
    steps: tuple[Step, ...]
    pictures: list[Picture]
    charts: list[Table]
    rules: list[Rule]


@dataclass(frozen=True)
class ScenarioPage:
    name: str
    paragraphs: list[str]
    map: Picture
    places: Table | None
    options: list[Step]


@dataclass(frozen=True)
class Book:
    needs: str
    round: tuple[str, ...]
    victory: str
    sections: list[Section]
    example: Example
    scenarios: list[ScenarioPage]
    matchups: list[Step]
    """The ready-made battles, each with its scenario, fleets and options."""
    building: Section
    """Every rule and chart that play itself does not call for."""
    traits: list[tuple[str, tuple[Trait, ...]]]
    """Each kind that the game has, under its heading."""
    own_traits: list[Step]
    """What a player may compose a trait from."""
    formula: list[str]
    limits: str
    grid: HexGrid | None
    """The map, if the game is played on hexes."""


@cache
def book_of(rules: RuleSet) -> Book:
    guide = rules.guide()
    sections = [_section(rules, chapter) for chapter in guide.chapters]
    scenarios = [_scenario(rules, layout) for layout in guide.layouts]
    if kit := rules.mission_kit:
        sections.append(_terrain(rules, kit, sections))
        scenarios += (_mission(rules, mission) for mission in kit.stock.values())
    kinds = (
        ("Ship traits", rules.ship_traits),
        ("Weapon traits", rules.weapon_traits),
        ("Talents", rules.talents),
        ("Faction traits", rules.faction_traits),
    )
    return Book(
        needs=guide.needs,
        round=guide.round,
        victory=guide.victory,
        sections=sections,
        example=worked_round(rules),
        grid=hex_grid(rules.tell(fight(small_battle(rules), seed=1)).board),
        scenarios=scenarios,
        matchups=[_matchup(rules, matchup) for matchup in rules.stock.matchups],
        building=_remainder(rules, sections),
        traits=[(title, traits) for title, traits in kinds if traits],
        own_traits=_own_traits(rules.vocabulary),
        formula=[line.format(**rules.constants) for line in rules.formula],
        limits=f"A design takes up to {rules.max_weapons} weapons and {rules.max_ship_traits} "
        f"traits. A faction has a budget of {rules.faction_budget} and may take "
        f"{rules.max_drawbacks} drawbacks. A usual battle is {rules.usual_points} points a side.",
    )


def _section(rules: RuleSet, chapter: Chapter) -> Section:
    """An older version may lack a rule that the chapter names."""
    by_id = {rule.id: rule for rule in rules.rulebook}
    return Section(
        title=chapter.title,
        steps=chapter.steps,
        pictures=[draw(figure) for figure in chapter.figures],
        charts=[chart for chart in rules.charts if chart.title.startswith(chapter.charts)],
        rules=[by_id[key] for key in chapter.rules.split() if key in by_id],
    )


def _terrain(rules: RuleSet, kit: MissionKit, chapters: list[Section]) -> Section:
    """Show each kind of terrain, with those of the missions' rules that no chapter has printed."""
    wanted = {kit.rule, *(kind.rule for kind in kit.terrain)}
    wanted -= {rule.id for chapter in chapters for rule in chapter.rules}
    return Section(
        title="Terrain",
        steps=tuple(Step(kind.name, f"{kind.text} ({kind.rule})") for kind in kit.terrain),
        pictures=[draw(terrain_key(kit))],
        charts=[],
        rules=[rule for rule in rules.rulebook if rule.id in wanted],
    )


def _remainder(rules: RuleSet, sections: list[Section]) -> Section:
    charts = [c for c in rules.charts if not any(c in section.charts for section in sections)]
    left = [r for r in rules.rulebook if not any(r in section.rules for section in sections)]
    return Section("Building a fleet", (), [], charts, left)


def _own_traits(vocabulary: Vocabulary) -> list[Step]:
    return [
        Step(
            "Compose it",
            "Pick a condition and its effects. The site writes the rule, prices it and prints it "
            "on the card, and it is played like any other trait.",
        ),
        Step("Conditions", "; ".join(when.name for when in vocabulary.whens) + "."),
        Step("Effects", "; ".join(map(_effect, vocabulary.terms)) + "."),
    ]


def _effect(term: Term) -> str:
    """In the words that a card would use, with the least and the most that it may be."""
    amounts = " to ".join(map(signed, sorted({term.low, term.high})))
    return term.text.format(amounts)


def _scenario(rules: RuleSet, layout: Layout) -> ScenarioPage:
    scenario = find_scenario(rules, layout.scenario)
    matchup = next(each for each in rules.stock.matchups if each.scenario == scenario.key)
    report = fight(prepare(rules, matchup.a, matchup.b, scenario.key, layout.options), seed=1)
    story = rules.tell(report)
    return ScenarioPage(
        name=layout.variant or scenario.name,
        paragraphs=[layout.text] if layout.variant else [scenario.text, layout.text],
        map=draw(set_up_map(report, story)),
        places=places(scenario.name, story.board),
        options=[] if layout.variant else _options(scenario.options),
    )


def _mission(rules: RuleSet, mission: Mission) -> ScenarioPage:
    orders = orders_of(rules, mission)
    first, second = parts = [
        Step(f"{part.name}, {part.budget} points", " ".join((part.briefing, *part.extras)))
        for part in orders.parts
    ]
    if first.text == second.text:
        parts = [Step(f"{first.name}; {second.name}", first.text)]
    return ScenarioPage(
        name=mission.name,
        paragraphs=[mission.summary, " ".join(orders.victory)],
        map=draw(mission_map(rules, mission)),
        places=mission_places(rules, mission),
        options=parts,
    )


def _options(fields: Iterable[Field]) -> list[Step]:
    return [Step(field.label, f"{field.help} {_usual(field)}".strip()) for field in fields]


def _usual(field: Field) -> str:
    if field.kind == "flag":
        return "Only if both players agree."
    return f"Unless agreed otherwise: {_in_words(field, field.default)}."


def _in_words(field: Field, value: Value) -> str:
    if field.kind == "flag":
        return "yes" if value else "no"
    names = {option.key: option.name.lower() for option in field.options}
    return names.get(str(value), str(value))


def _matchup(rules: RuleSet, matchup: Matchup) -> Step:
    scenario = find_scenario(rules, matchup.scenario)
    sentences = [
        f"{scenario.name}: {_force(rules, matchup.a)} against {_force(rules, matchup.b)}.",
        *(
            f"{field.label}: {_in_words(field, matchup.options[field.key])}."
            for field in scenario.options
            if field.key in matchup.options
        ),
    ]
    return Step(matchup.name, " ".join(sentences))


def _force(rules: RuleSet, fleet: Fleet) -> str:
    ships = Counter(
        f"{ship.design.name} ({rules.rank_of(ship.pilot).name.lower()})"
        for ship in fleet.ships
        if ship.pilot
    )
    return ", ".join(f"{count} {ship}" for ship, count in ships.items())
