import errno
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from battles.background import task
from battles.engine.registry import GAMES
from fleet.collection.fleets.services import import_fleet
from fleet.hosting import queue, worker
from fleet.hosting.housekeeping import prune
from fleet.hosting.models import Heartbeat, Tally
from fleet.hosting.worker import Worker
from fleet.play.lab.services import start_forecast

pytestmark = pytest.mark.django_db(transaction=True)

faults = []


@task()
def double(number):
    if faults:
        raise faults.pop()
    return number * 2


@task()
def outlast_the_lease():
    time.sleep(queue.LEASE.total_seconds() * 1.5)
    queue.recover_abandoned()
    return DBTaskResult.objects.get().status


def let_time_pass():
    DBTaskResult.objects.update(run_after=timezone.now() - timedelta(seconds=1))


def outcome(result):
    row = DBTaskResult.objects.get(pk=result.id)
    return row.status, row.return_value


def test_tasks_run_by_priority_and_not_before_their_time():
    late = double.using(run_after=timezone.now() + timedelta(hours=1)).enqueue(1)
    low, high = double.using(priority=-10).enqueue(2), double.enqueue(3)
    assert Worker().step()
    assert (outcome(high), outcome(low)) == (("SUCCESSFUL", 6), ("READY", None))
    assert [Worker().step(), Worker().step()] == [True, False]
    assert outcome(late) == ("READY", None)


@task(priority=-10)
def chore(*, user):
    pass


def test_users_take_turns_however_many_tasks_each_has_and_urgent_work_goes_first():
    for user in (1, 1, 1, 1, 2, 2, 3):
        chore.enqueue(user=user)
    served = {}

    def whose():
        return queue.claim("worker", served).args_kwargs["kwargs"].get("user")

    assert [whose(), whose()] == [1, 2]
    double.enqueue(1)
    assert [whose() for _ in range(6)] == [None, 3, 1, 2, 1, 1]


def test_a_study_waits_one_turn_behind_another_users_three_long_ones(owner, fellow):
    def forecast(user, trials):
        content = GAMES["eagles"].stock.fleets[0]
        fleet = import_fleet(user=user, content=content)
        return start_forecast(user=user, a=fleet, b=fleet, trials=trials)

    for trials in (9000, 9001, 9002):
        forecast(owner, trials)
    short, served = forecast(fellow, 2), {}
    turns = [queue.claim("worker", served).args_kwargs["args"][0] for _ in range(2)]
    assert turns[1] == short.pk


def test_workers_that_claim_together_never_share_a_task():
    def claim_all(name):
        rows = list(iter(lambda: queue.claim(name), None))
        connection.close()
        return [str(row.pk) for row in rows]

    queued = [double.enqueue(number).id for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        claimed = [pk for share in pool.map(claim_all, "abcd") for pk in share]
    assert sorted(claimed) == sorted(queued)


def test_a_dead_workers_task_runs_again_once_its_lease_is_out():
    result = double.enqueue(4)
    queue.claim("doomed")
    assert not Worker().step()
    let_time_pass()
    assert Worker().step()
    assert outcome(result) == ("SUCCESSFUL", 8)


def test_a_worker_that_was_given_up_for_dead_cannot_spoil_the_rerun():
    result = double.enqueue(4)
    stale = queue.claim("frozen")
    let_time_pass()
    Worker().step()
    queue.fail(stale, RuntimeError())
    assert outcome(result) == ("SUCCESSFUL", 8)


def test_a_long_task_keeps_its_lease(monkeypatch):
    monkeypatch.setattr(queue, "LEASE", timedelta(seconds=1))
    monkeypatch.setattr(worker, "RENEW_SECONDS", 0.05)
    result = outlast_the_lease.enqueue()
    Worker().step()
    assert outcome(result) == ("SUCCESSFUL", "RUNNING")


def test_a_task_that_kills_every_worker_fails_in_the_end():
    result = double.enqueue(4)
    for _ in range(queue.MAX_ATTEMPTS):
        assert queue.claim("doomed")
        let_time_pass()
        queue.recover_abandoned()
    result.refresh()
    assert result.status == "FAILED"
    assert result.errors[0].exception_class is queue.WorkersKeepDying


def test_a_faulty_task_fails_once_and_the_next_still_runs():
    faults.append(ZeroDivisionError("a bug"))
    broken, sound = double.enqueue(1), double.enqueue(2)
    while Worker().step():
        pass
    assert (outcome(broken), outcome(sound)) == (("FAILED", None), ("SUCCESSFUL", 4))


def test_a_task_that_this_release_lacks_fails_quietly():
    result = double.enqueue(1)
    DBTaskResult.objects.update(task_path="fleet.gone.task")
    assert Worker().step()
    assert outcome(result) == ("FAILED", None)


def test_a_task_outlasts_any_number_of_outages(monkeypatch, caplog):
    monkeypatch.setattr(worker, "RETRY_SECONDS", 0)
    monkeypatch.setattr(queue, "OUTAGE_PAUSE", timedelta(seconds=-1))
    faults.extend([OSError(errno.ENOSPC, "No space"), *[OperationalError("gone")] * 12])
    result, runner = double.enqueue(5), Worker()
    monkeypatch.setattr(worker, "_announce_end", runner.stop)
    runner.run()
    assert outcome(result) == ("SUCCESSFUL", 10)
    assert len(DBTaskResult.objects.get().worker_ids) == 1
    assert [message.split(".")[0] for message in caplog.messages] == [
        "The database cannot be reached",
        "The server's disk is full",
        "The worker is running again",
    ]


def test_an_idle_worker_only_reads_between_its_heartbeats(django_assert_max_num_queries):
    (idle := Worker()).beat_if_due()
    with django_assert_max_num_queries(14) as queries:
        idle.step()
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_pruning_takes_only_what_has_expired():
    now, day = timezone.now(), timedelta(days=1)
    for status, age in [("SUCCESSFUL", 0), ("SUCCESSFUL", 2), ("FAILED", 2), ("FAILED", 31)]:
        rows = DBTaskResult.objects.filter(pk=double.enqueue(age).id)
        rows.update(status=status, finished_at=now - age * day)
    for key, end in (("old", now - day), ("live", now + day)):
        Session.objects.create(session_key=key, expire_date=end)
        Tally.objects.create(id=key, hits=1, ends=end.timestamp())
    prune()
    left = {(row.status, *row.args_kwargs["args"]) for row in DBTaskResult.objects.all()}
    assert left == {("SUCCESSFUL", 0), ("FAILED", 2)}
    assert (Session.objects.get().pk, Tally.objects.get().pk) == ("live", "live")


def test_healthz_says_when_no_worker_has_been_seen_lately(visit, settings):
    def health():
        return visit().get("/healthz").text[:9], visit().get("/healthz?worker").status_code

    Worker().step()
    assert health() == ("ok\n", 200)
    Heartbeat.objects.update(seen=timezone.now() - timedelta(minutes=2))
    assert health() == ("No worker", 503)
    settings.TASKS = {"default": {"BACKEND": "unittest.mock.Mock"}}
    assert health() == ("ok\n", 200)
