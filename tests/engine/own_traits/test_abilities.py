"""Abilities in any game: their files, words, prices, limits and reports."""

import jsonschema
import pytest
from msgspec.structs import replace

from battles.engine.core.army_lists.file import write_army
from battles.engine.core.dice import Dice
from battles.engine.core.errors import BadInput
from battles.engine.core.events import Log
from battles.engine.core.fields import defaults
from battles.engine.core.fleet import MAX_ABILITIES, NO_FACTION, Ability, Faction
from battles.engine.core.fleetfile import write_fleet
from battles.engine.core.legality import appraise
from battles.engine.core.own_traits.abilities import Abilities
from battles.engine.core.own_traits.file import read_own, stored_own, write_own
from battles.engine.core.own_traits.sampling import given_to, random_ability
from battles.engine.core.play import fight, prepare
from battles.engine.core.report import read_report
from battles.engine.core.ruleset import Entrant
from battles.engine.registry import ARMIES, GAMES, read_army, read_fleet, versions_of
from battles.engine.verify import first_difference
from fleet.exchange.formats.schema import fleet_schema
from tests.engine.own_traits.samples import MIRROR_HULL, ability, bearing

WOEHAMMER = GAMES["woehammer"]
DRONE = ability("round_end", "repair", uses=2, name="Patch Drone")


def plain(rules):
    return replace(rules.stock.fleets[0], faction=Faction(name="Plain"), points_limit=None)


def test_each_game_offers_five_triggers_and_six_effects(rules):
    triggers, effects = (set(keys) for keys in zip(*rules.vocabulary.pairs, strict=True))
    assert len(triggers) == len(rules.vocabulary.triggers) >= 5
    assert len(effects) == len(rules.vocabulary.ability_effects) >= 6


def test_each_stock_faction_has_an_ability(rules):
    for faction in rules.stock.factions:
        assert any(getattr(ref, "ability", None) for ref in faction.traits), faction.name


def test_its_text_is_written_from_its_choices():
    assert WOEHAMMER.traits[DRONE].text == (
        "At the end of a round, it mends one hit to its worst system. Twice a battle."
    )


def test_only_a_file_with_an_ability_is_version_3_and_it_fits_the_schema():
    data = write_fleet(fleet := bearing(plain(WOEHAMMER), DRONE))
    assert (write_fleet(plain(WOEHAMMER))["version"], data["version"]) == (1, 3)
    assert data["own_traits"][0]["ability"] == {"on": "round_end", "do": "repair", "uses": 2}
    assert read_fleet(data) == fleet
    jsonschema.validate(data, fleet_schema())
    with pytest.raises(BadInput, match="has an ability must be version 3"):
        read_fleet(data | {"version": 2})
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data | {"version": 2}, fleet_schema())


def test_only_an_army_list_with_an_ability_or_name_patterns_is_version_3():
    army = next(army for army in ARMIES if army.game == "woehammer")
    bare = replace(army, faction=Faction(name="Bare"))
    named = replace(bare, faction=replace(bare.faction, ship_names=("Ember",)))
    assert [write_army(each)["version"] for each in (bare, army, named)] == [1, 3, 3]
    assert read_army(write_army(army)) == army


def test_a_trait_may_have_effects_beside_its_ability():
    both = replace(DRONE, when="damaged", effects=(("hit", 1),))
    assert read_own(WOEHAMMER, write_own(both)) == stored_own(WOEHAMMER, write_own(both)) == both
    assert WOEHAMMER.traits[both].price > WOEHAMMER.traits[DRONE].price > 0


def test_a_trait_with_no_ability_keeps_the_id_that_it_was_stored_under():
    assert MIRROR_HULL.id == "own-1f0cff06279f0c39"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"ability": {"on": "dawn", "do": "repair"}}, "ability.on: “dawn” is not a known trigger"),
        ({"ability": {"on": "hit", "do": "pray"}}, "ability.do: “pray” is not a known effect"),
        ({"ability": {"on": "hit", "do": "explode"}}, "“explode” cannot follow “hit”"),
        ({"ability": {"on": "hit", "do": "repair", "uses": 0}}, "uses: “0” is outside 1 to 3"),
        ({"ability": {"on": "hit", "do": "repair", "uses": 4}}, "uses: “4” is outside 1 to 3"),
        ({"ability": {"on": "destroyed", "do": "explode", "uses": 2}}, "outside 1 to 1"),
        ({"ability": {"on": "hit"}}, "ability.do: is missing"),
        ({"ability": "repair"}, "ability: expected an object"),
        ({"kind": "weapon"}, "a weapon cannot have one"),
        ({"text": "Once a game."}, "an ability, or plain text, but not both"),
        ({"when": "damaged"}, "a condition governs effects"),
    ],
)
def test_a_bad_ability_is_refused_by_name(change, message):
    with pytest.raises(BadInput, match=message):
        read_own(WOEHAMMER, write_own(DRONE) | change)


def test_an_older_version_refuses_an_ability_by_name(rules):
    fleet = bearing(plain(rules), ability(*rules.vocabulary.pairs[0], name="Old Trick"))
    for old in list(versions_of(rules.key).values())[:-1]:
        refusal = f"“Old Trick” is an ability, and version {old.version} of {old.name} has none"
        with pytest.raises(BadInput, match=refusal):
            read_fleet(write_fleet(fleet), old.version)
        with pytest.raises(BadInput, match=refusal):
            prepare(old, fleet, fleet)


def test_each_use_costs_more_and_has_a_box(rules):
    ship = plain(rules).ships[0]
    for on, do in rules.vocabulary.pairs:
        worths = [rules.worth(ship, NO_FACTION, rules.tariff)]
        for uses in range(1, rules.vocabulary.trigger(on).most_uses + 1):
            gifted = given_to(ability(on, do, uses), ship, NO_FACTION)
            worths.append(rules.worth(*gifted, rules.tariff))
            track = next(t for t in rules.sheet(*gifted).tracks if t.label == "Knack")
            assert len(track.boxes) == uses
        assert worths == sorted(worths)


def test_odds_name_the_abilities_that_they_leave_out(rules):
    ship = plain(rules).ships[0]
    for effect in rules.vocabulary.ability_effects:
        gifted = given_to(ability(next(iter(effect.on)), effect.key), ship, NO_FACTION)
        a, b = Entrant("a1", "a", *gifted, 1), Entrant("b1", "b", ship, NO_FACTION, 1)
        note = rules.odds(a, 0, b, defaults(rules.situation_fields)).note
        assert ("do not count Knack" in note) != effect.in_odds


def test_a_ship_has_a_limit_of_abilities_and_a_factions_takes_no_budget():
    many = [replace(DRONE, kind="faction", key=f"k{n}") for n in range(MAX_ABILITIES + 1)]
    assert appraise(WOEHAMMER, bearing(plain(WOEHAMMER), *many[1:])).legal
    assert WOEHAMMER.traits[many[0]].budget == 0
    problems = appraise(WOEHAMMER, bearing(plain(WOEHAMMER), *many)).problems
    assert "It has 4 abilities; the limit is 3." in problems[0]


def test_an_ability_cannot_set_itself_off_or_outlast_its_uses():
    own = replace(DRONE, ability=Ability("hit", "shoot_back", 2))
    gifted, log = given_to(own, plain(WOEHAMMER).ships[0], NO_FACTION), Log()
    abilities = Abilities.of(WOEHAMMER.vocabulary, "a1", *gifted)

    def be_hit():
        for charge in abilities.ready("hit"):
            with charge.use(log):
                be_hit()

    be_hit()
    assert [(e["type"], e["ship"], e["trait"]) for e in log.events] == [
        ("ability", "a1", "Patch Drone")
    ]
    for _ in range(5):
        be_hit()
    assert [event["left"] for event in log.events] == [1, 0]


def test_fleets_full_of_random_abilities_finish_and_verify(rules):
    dice, fired = Dice(5), set()
    for seed in range(12):
        a, b = (
            bearing(
                plain(rules),
                *(replace(random_ability(rules, dice), kind="faction") for _ in range(3)),
            )
            for _ in "ab"
        )
        report = read_report(fight(prepare(rules, a, b), seed).to_json())
        assert (report.version, first_difference(report)) == (3, None)
        uses = [event for event in report.events if event["type"] == "ability"]
        assert all(event["left"] >= 0 for event in uses)
        assert rules.tell(report).beats
        fired |= {event["do"] for event in uses}
    assert len(fired) >= 4
