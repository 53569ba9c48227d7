"""Fighting a study's parts in the background.

A study has a few lanes, each with one task in the queue. A task that finishes its part puts the
lane's next at the back. So several workers share a long study, and a short one never waits for it.
"""

from datetime import timedelta

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from battles.background import task
from battles.engine.core.errors import BadInput
from battles.engine.registry import VERSIONS
from fleet.play.lab.models import Status, Study

LANES = 8
PATIENCE = timedelta(minutes=2)


def _running(study_id: str) -> QuerySet[Study]:
    return Study.objects.filter(pk=study_id, status=Status.RUNNING)


# This runs below the default priority, since a campaign's round matters more than a what-if.
@task(priority=-10)
def fight_part(study_id: str, part: int, *, user: int | None = None) -> None:
    """Safe to run twice, even at the same time: a part is counted once.

    `user` tells the queue whose turn this takes.
    """
    study = _running(study_id).first()
    if study is None or part in study.parts_done:
        return
    try:
        # A campaign asks under its own version, which need not be the newest.
        if not (rules := VERSIONS.get((study.game, study.rules_version))):
            raise BadInput("The rules were upgraded while this was running. Start it again.")
        answer = study.question.fight(rules, part)
    except BadInput as error:
        _running(study_id).update(status=Status.FAILED, failure=error.text)
    except Exception:
        failure = "A battle could not be fought. The server’s log has the cause."
        _running(study_id).update(status=Status.FAILED, failure=failure)
        raise
    else:
        _count(study_id, part, answer)


@transaction.atomic
def _count(study_id: str, part: int, answer: object) -> None:
    study = _running(study_id).select_for_update().first()
    if study is None or part in study.parts_done:
        return
    study.answered = msgspec.to_builtins(study.answer + answer, str_keys=True)
    study.parts_done.append(part)
    study.advanced = timezone.now()
    if len(study.parts_done) == study.parts:
        study.status = Status.DONE
    study.save(update_fields=["answered", "parts_done", "advanced", "status"])
    if part + LANES < study.parts:
        # The queue is a table, so the next task is committed together with this count.
        fight_part.enqueue(study_id, part + LANES, user=study.owner_id)


def open_lanes(study: Study) -> None:
    """Queue the next part of each lane."""
    done = set(study.parts_done)
    for lane in range(LANES):
        waiting = (part for part in range(lane, study.parts, LANES) if part not in done)
        if (part := next(waiting, None)) is not None:
            fight_part.enqueue(study.pk, part, user=study.owner_id)


def revive(study: Study) -> None:
    """Queue a stalled study's work again, in case its tasks were lost. Spare ones do nothing."""
    now = timezone.now()
    stalled = study.running and study.advanced < now - PATIENCE
    if stalled and _running(study.pk).filter(advanced=study.advanced).update(advanced=now):
        open_lanes(study)
