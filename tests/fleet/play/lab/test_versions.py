"""Studies that were asked under an older version of the rules."""

import pytest
from django.urls import reverse

from battles.engine.core.errors import BadInput
from battles.engine.registry import find_game
from fleet.play.lab import services
from fleet.play.lab.models import Study
from tests.fleet.play.lab.conftest import half_built
from tests.fleet.play.lab.test_tasks import latest
from tests.tasks import run_tasks


def test_an_older_forecast_carries_on_and_replays_under_its_own_rules(visit, owner):
    pair = half_built(owner, find_game("eagles", 2))
    forecast = services.start_forecast(user=owner, a=pair, b=pair, trials=20)
    Study.objects.update(rules_version="2")
    services.cancel_study(user=owner, study=forecast)
    services.resume_study(user=owner, study=forecast)
    run_tasks()
    study = latest(forecast)
    replayed = [study.trial(seed) for seed in study.question.seeds]
    assert {report.rules_version for report in replayed} == {"2"}
    assert sum(report.outcome.winner == "a" for report in replayed) == study.findings.a.count
    page = visit(owner).get(study.get_absolute_url())
    assert "fought under version 2" in page.text
    replay = reverse("lab:replay", args=[study.pk, study.findings.examples[0].seed])
    assert replay in page.text
    assert visit(owner).get(replay).status_code == 200


def test_a_forecast_whose_rules_are_gone_keeps_its_figures_but_not_its_replays(forecast):
    run_tasks()
    Study.objects.update(rules_version="1")
    study = latest(forecast)
    assert study.findings.trials == 20
    with pytest.raises(BadInput, match="cannot be replayed"):
        study.trial(study.question.seeds[0])


def test_a_running_forecast_whose_rules_are_gone_fails_and_says_so(forecast):
    Study.objects.update(rules_version="1")
    run_tasks()
    assert "rules were upgraded" in latest(forecast).failure
