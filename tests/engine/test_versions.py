"""Every rules version stays as it was recorded, and can be asked for."""

import json
import pickle
from multiprocessing.reduction import ForkingPickler

import pytest

import battles.parallel  # noqa: F401 (it teaches the pickler about rule sets)
from battles.engine.core.errors import BadInput
from battles.engine.core.legality import appraise
from battles.engine.core.play import fight, prepare
from battles.engine.core.report import read_report
from battles.engine.core.versions import revised
from battles.engine.registry import VERSIONS, find_game, find_matchup, read_fleet, versions_of
from battles.engine.verify import first_difference
from tests.engine.digests import digest, path_of


@pytest.fixture(params=VERSIONS, ids="-".join)
def version(request):
    return VERSIONS[request.param]


def test_a_version_keeps_its_prices_and_its_play(version):
    assert digest(version) == json.loads(path_of(version).read_text()), (
        "A released version never changes: declare a new one. "
        f"If this one is not released, run `python -m tests.engine.digests {version.key}`."
    )


def test_a_report_names_its_version_and_verifies_under_it(version):
    report = read_report(fight(prepare(version, *version.stock.fleets[:2]), 1).to_json())
    assert (report.rules_version, first_difference(report)) == (version.version, None)


def test_a_worker_process_is_sent_the_same_version(version):
    assert pickle.loads(ForkingPickler.dumps(version)) is version


def test_a_version_has_its_own_matchups(version):
    for matchup in version.stock.matchups:
        assert find_matchup(matchup.id, version.version) is matchup


def test_the_stock_of_every_version_is_legal_under_it_and_under_the_newest(version):
    """Players hold copies of these fleets, with the points limits that they came with."""
    stock = version.stock
    for fleet in (*stock.fleets, *(f for m in stock.matchups for f in (m.a, m.b))):
        for rules in (version, find_game(version.key)):
            assert appraise(rules, fleet).problems == (), fleet.name


@pytest.mark.parametrize(
    ("speed", "durability", "arcs", "reach", "power"),
    [
        (3, 3, ["fore"], 12, 2),
        (4, 2, ["fore"], 9, 3),
        (2, 5, ["fore", "aft", "port", "starboard"], 9, 1),
    ],
)
def test_plain_eagles_fighters_are_legal_under_every_version(speed, durability, arcs, reach, power):
    design = {
        "name": "Plain",
        "stats": {"speed": speed, "durability": durability, "combat": 2},
        "weapons": [{"name": "Gun", "arcs": arcs, "range": reach, "power": power}],
    }
    for number, rules in versions_of("eagles").items():
        ships = [{"design": design, "pilot": {"name": r.name, "skill": r.key}} for r in rules.ranks]
        file = {"format": "readyroom.fleet", "version": 1, "game": "eagles", "name": "Plain"}
        assert appraise(rules, read_fleet(file | {"ships": ships}, number)).problems == ()


def test_the_newest_version_is_the_default_and_the_oldest_is_2(rules):
    assert find_game(rules.key) is rules is list(versions_of(rules.key).values())[-1]
    assert find_game(rules.name, 2) is next(iter(versions_of(rules.key).values()))


@pytest.mark.parametrize("unknown", ["1", 99, "", "new", [2]])
def test_an_unknown_version_is_refused_with_those_on_offer(rules, unknown):
    with pytest.raises(BadInput, match=r"rules_version: .* It plays version 2"):
        find_game(rules.key, unknown)


def test_revising_a_trait_leaves_the_rest_and_their_order(rules):
    first, *rest = rules.ship_traits
    changed, *kept = revised(rules.ship_traits, **{first.key: {"text": "Other words."}})
    assert (changed.key, changed.text, kept) == (first.key, "Other words.", rest)
