import pytest
from django.http import Http404
from msgspec.structs import replace

from battles.engine.core.errors import BadInput
from battles.engine.core.legality import appraise
from fleet.collection.designs.models import Design
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import import_fleet
from fleet.play.lab import services, starting
from fleet.play.lab.models import Study
from tests.benchmarks.routes import larger
from tests.fleet.play.lab.conftest import half_built
from tests.queries import assert_flat
from tests.tasks import run_tasks


def start(user, fleet, seed):
    return services.start_forecast(user=user, a=fleet, b=fleet, trials=1, seed=seed)


def test_the_limit_is_each_users_own_and_cancelling_frees_a_place(owner, fellow, pair):
    first, *_ = [start(owner, pair, seed) for seed in range(starting.MAX_RUNNING)]
    with pytest.raises(BadInput, match="which is the limit"):
        start(owner, pair, 99)
    assert start(fellow, pair, 99).running
    services.cancel_study(user=owner, study=first)
    assert start(owner, pair, 99).running


def test_asking_twice_finds_the_same_study_unless_it_was_cancelled(owner, pair):
    first = start(owner, pair, 1)
    assert start(owner, pair, 1) == first
    services.cancel_study(user=owner, study=first)
    assert start(owner, pair, 1) != first


def test_only_the_newest_studies_are_kept(owner, pair, monkeypatch):
    monkeypatch.setattr(starting, "MAX_KEPT", 2)
    studies = []
    for seed in range(4):
        studies.append(start(owner, pair, seed))
        run_tasks()
    assert set(Study.objects.all()) == set(studies[2:])


def test_a_forecast_outlives_its_fleets(forecast, pair):
    pair.delete()
    run_tasks()
    assert Study.objects.get().findings.trials == 20


def test_a_check_is_found_again_only_for_the_same_design_and_user(owner, fellow, any_rules):
    design, other = any_rules.stock.designs[:2]
    study = services.start_check(user=owner, rules=any_rules, design=design)
    assert services.find_check(user=owner, rules=any_rules, design=design) == study
    assert services.find_check(user=fellow, rules=any_rules, design=design) is None
    edited = replace(other, name=design.name)
    assert services.find_check(user=owner, rules=any_rules, design=edited) is None


def test_every_stock_design_can_be_checked(owner, rules, monkeypatch):
    monkeypatch.setattr(starting, "MAX_RUNNING", 100)
    for design in rules.stock.designs:
        study = services.start_check(user=owner, rules=rules, design=design)
        assert study.question.ships >= 1


def test_a_suggestion_is_applied_once_and_costs_what_it_said(owner, rules):
    fleet = half_built(owner, rules)
    services.start_fill(user=owner, fleet=fleet, opponent=fleet)
    run_tasks()
    study = Study.objects.get()
    shares = [suggestion.score.share for suggestion in study.findings]
    assert study.done
    assert shares == sorted(shares, reverse=True)
    best = study.findings[0]
    services.apply_filling(user=owner, study=study, number=best.number)
    with pytest.raises(BadInput, match="fleet has changed"):
        services.apply_filling(user=owner, study=study, number=best.number)
    appraisal = Fleet.objects.get(pk=fleet.pk).appraisal
    assert (appraisal.points, appraisal.problems) == (best.points, ())


def test_a_suggestion_whose_design_was_edited_adds_nothing(owner, pair, any_rules):
    empty = import_fleet(user=owner, content=replace(pair.snapshot(), ships=()))
    study = services.start_fill(user=owner, fleet=empty, own_only=True)
    Design.objects.owned_by(owner).update(name="Refitted")
    with pytest.raises(BadInput, match="has changed"):
        services.apply_filling(user=owner, study=study, number=0)
    assert not empty.ships.exists()


def test_no_one_fills_anothers_fleet(stranger, pair):
    with pytest.raises(Http404):
        services.start_fill(user=stranger, fleet=pair)


def test_applying_a_suggestion_asks_no_more_for_a_larger_fleet(owner, any_rules):
    def prepare(size):
        content = larger(any_rules.stock.fleets[0], size)
        room = any_rules.points(content.ships[0], content.faction)
        limit = appraise(any_rules, content).points + room
        fleet = import_fleet(user=owner, content=replace(content, points_limit=limit))
        study = services.start_fill(user=owner, fleet=fleet, own_only=True)
        return lambda: services.apply_filling(user=owner, study=study, number=0)

    assert_flat(prepare)
