"""Fighting a study's parts in the background.

A study has a few lanes, each with one task in the queue. A task that finishes its part puts the
lane's next at the back. So several workers share a long study, and a short one never waits for it.
"""

from datetime import timedelta
from itertools import filterfalse, islice

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from battles.background import task
from battles.engine.analysis.break_even import Results
from battles.engine.analysis.measuring import Heat
from battles.engine.core.errors import BadInput
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import VERSIONS
from fleet.play.lab.checks import Check
from fleet.play.lab.measurements import PAUSE, BeingFought, result_of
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
        answer = _fight(study, rules, part)
    except BeingFought:
        fight_part.using(run_after=timezone.now() + PAUSE).enqueue(study_id, part, user=user)
    except BadInput as error:
        _running(study_id).update(status=Status.FAILED, failure=error.text)
    except Exception:
        failure = "A battle could not be fought. The server’s log has the cause."
        _running(study_id).update(status=Status.FAILED, failure=failure)
        raise
    else:
        if answer is not None:
            _count(study_id, rules, part, answer)


def _fight(study: Study, rules: RuleSet, part: int) -> object:
    if not isinstance(question := study.question, Check):
        return question.fight(rules, part)
    match question.pending(rules, study.answer).get(part):
        case None:
            return None
        case Heat() as heat:
            return Results({part: result_of(heat)})
        case job:
            return Results({part: job.fight()})


@transaction.atomic
def _count(study_id: str, rules: RuleSet, part: int, answer: object) -> None:
    study = _running(study_id).select_for_update().first()
    if study is None or part in study.parts_done:
        return
    queued = _next_parts(study, rules)
    add_answer(study, rules, [part], answer)
    # The queue is a table, so the next tasks are committed together with this count.
    for later in _next_parts(study, rules):
        if later not in queued:
            fight_part.enqueue(study_id, later, user=study.owner_id)


def add_answer(study: Study, rules: RuleSet, parts: list[int], answer: object) -> None:
    study.answered = msgspec.to_builtins(study.answer + answer, str_keys=True)
    study.parts_done += parts
    study.advanced = timezone.now()
    if not _next_parts(study, rules):
        study.status = Status.DONE
    study.save(update_fields=["answered", "parts_done", "advanced", "status"])


def _next_parts(study: Study, rules: RuleSet | None) -> list[int]:
    """List the next part of each lane, or the first few that a check can fight now."""
    if rules and isinstance(study.question, Check):
        return list(study.question.pending(rules, study.answer))[:LANES]
    done = set(study.parts_done)
    lanes = (range(lane, study.parts, LANES) for lane in range(LANES))
    return [part for lane in lanes for part in islice(filterfalse(done.__contains__, lane), 1)]


def open_lanes(study: Study) -> None:
    for part in _next_parts(study, study.own_rules):
        fight_part.enqueue(study.pk, part, user=study.owner_id)


def revive(study: Study) -> None:
    """Queue a stalled study's work again, in case its tasks were lost. Spare ones do nothing."""
    now = timezone.now()
    stalled = study.running and study.advanced < now - PATIENCE
    if stalled and _running(study.pk).filter(advanced=study.advanced).update(advanced=now):
        open_lanes(study)
