from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from battles.engine.analysis.forecast import Trials
from battles.engine.analysis.forecast import forecast as forecast_at_once
from battles.engine.core.errors import BadInput
from fleet.play.lab import questions, services, starting
from fleet.play.lab.models import Study
from fleet.play.lab.tasks import LANES, fight_part, revive
from fleet.play.simulated.fighting import field_fleets
from tests.tasks import run_tasks


def latest(study):
    return Study.objects.get(pk=study.pk)


def at_once(work, jobs):
    """Each job from a connection of its own. Gives each one's result, or its refusal."""
    start = Barrier(len(jobs))

    def attempt(job):
        start.wait()
        try:
            return work(job)
        except BadInput as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(attempt, jobs))


def test_a_forecast_in_tasks_equals_one_fought_in_one_go(forecast, pair):
    run_tasks()
    assert latest(forecast).done
    expected = forecast_at_once(Trials.of(field_fleets(pair, pair), range(1, 21)))
    assert latest(forecast).answer == expected


def test_a_part_that_is_run_again_counts_once(forecast):
    for part in (3, 0, 3, 0):
        fight_part.call(forecast.pk, part)
    assert (latest(forecast).answer.trials, latest(forecast).percent) == (4, 20)
    run_tasks()
    assert latest(forecast).answer.trials == 20
    assert DBTaskResult.objects.count() == forecast.parts


def test_workers_that_race_for_the_same_parts_count_each_once(transactional_db, forecast):
    at_once(lambda part: fight_part.call(forecast.pk, part), [0, 0, 1, 1, 2, 2])
    assert sorted(latest(forecast).parts_done) == [0, 1, 2]
    assert latest(forecast).answer.trials == 6


def test_a_long_forecast_does_not_hold_up_a_later_short_one(owner, pair):
    long = services.start_forecast(user=owner, a=pair, b=pair, trials=10_000)
    short = services.start_forecast(user=owner, a=pair, b=pair, trials=2)
    for _ in range(LANES + 1):
        row = DBTaskResult.objects.ready().first()
        row.set_successful(row.task.call(*row.args_kwargs["args"]))
    assert (latest(short).done, latest(long).running) == (True, True)


def test_cancelling_stops_the_work_and_keeps_what_was_fought(owner, forecast):
    fight_part.call(forecast.pk, 0)
    services.cancel_study(user=owner, study=forecast)
    run_tasks()
    assert (latest(forecast).status, latest(forecast).findings.trials) == ("cancelled", 2)


def test_a_battle_that_crashes_fails_the_whole_forecast_visibly(forecast, monkeypatch):
    fight_part.call(forecast.pk, 0)
    monkeypatch.setattr(questions, "fight_trials", lambda trials: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run_tasks()
    assert (latest(forecast).status, latest(forecast).findings) == ("failed", None)


def test_a_study_whose_tasks_were_lost_is_revived(forecast):
    fight_part.call(forecast.pk, 1)
    DBTaskResult.objects.all().delete()
    revive(latest(forecast))
    assert not DBTaskResult.objects.exists()
    Study.objects.update(advanced=timezone.now() - timedelta(hours=1))
    revive(latest(forecast))
    run_tasks()
    assert (latest(forecast).done, latest(forecast).answer.trials) == (True, 20)


def test_simultaneous_requests_cannot_pass_the_limit(transactional_db, owner, pair):
    outcomes = at_once(
        lambda seed: services.start_forecast(user=owner, a=pair, b=pair, trials=5, seed=seed),
        range(6),
    )
    assert sum(isinstance(each, BadInput) for each in outcomes) == 6 - starting.MAX_RUNNING
    assert Study.objects.count() == starting.MAX_RUNNING
