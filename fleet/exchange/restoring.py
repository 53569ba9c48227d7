"""Adds an account archive to an account, all or nothing, in steps that each hold no one up.

Its things are staged under a placeholder, handed over at once, and what is left is cleared away.
Each step is committed with a note of it, so anyone may carry on from there, even two at the same
time.
"""

import secrets
import time
from collections.abc import Generator
from contextlib import closing, suppress
from datetime import timedelta
from io import BytesIO
from typing import IO

from django.core.files.base import File
from django.db import Error, InterfaceError, OperationalError, transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from battles.background import task
from battles.bulk import Steps, deleting, finish, one_of_many
from battles.engine.core.errors import BadInput
from battles.ownership import hold_account, lock_collection
from fleet.accounts.models import User
from fleet.accounts.out_of_sight import emptying, new_placeholder
from fleet.collection.army_lists.editions import clearing_forgotten_editions
from fleet.exchange.archive.handover import hand_over
from fleet.exchange.archive.reading import Unpacked, check_is_archive
from fleet.exchange.archive.staging import Stage
from fleet.exchange.models import Import

Status = Import.Status

MAX_RUNNING = 3
FIRST_TURN_SECONDS = 0.5
TURN_SECONDS = 1.0
PATIENCE = timedelta(minutes=2)
KEPT_FOR = timedelta(days=1)


def import_and_wait(*, user: User, data: bytes | IO[bytes]) -> Import:
    job = _accept(user, BytesIO(data) if isinstance(data, bytes) else data)
    try:
        finish(_steps(job.pk))
    except BaseException:
        with suppress(Error):  # If even this cannot be written, housekeeping takes the job up.
            _stop(job, Status.CANCELLED)
            finish(_steps(job.pk))
            job.delete()
        raise
    return _conclude(job)


def start_import(*, user: User, file: IO[bytes]) -> Import:
    """A small archive is done, or refused, at once. Any other is left to the workers."""
    job = _accept(user, file)
    if _take_turn(job.pk, FIRST_TURN_SECONDS):
        return _conclude(job)
    continue_import.enqueue(job.pk, user=user.pk)
    return Import.objects.get(pk=job.pk)


def cancel_import(*, user: User, job_id: str) -> None:
    for job in Import.objects.filter(owner=user, pk=job_id):
        _stop(job, Status.CANCELLED)


# Its priority is as low as the lab's, so that the two take turns.
@task(priority=-10)
def continue_import(job_id: str, *, user: int | None) -> None:
    if not _take_turn(job_id, TURN_SECONDS):
        continue_import.enqueue(job_id, user=user)


def revive(jobs: QuerySet[Import]) -> None:
    """Queue stalled imports again, in case their tasks were lost. Spare ones do no harm."""
    now = timezone.now()
    for job in jobs.exclude(placeholder=None).filter(advanced__lt=now - PATIENCE):
        if job.created < now - KEPT_FOR:
            _stop(job, Status.FAILED, "The server could not finish it. Import it again.")
        if jobs.filter(pk=job.pk, advanced=job.advanced).update(advanced=now):
            continue_import.enqueue(job.pk, user=job.owner_id)


def old_imports() -> QuerySet[Import]:
    return Import.objects.filter(placeholder=None, advanced__lt=timezone.now() - KEPT_FOR)


def _accept(user: User, file: IO[bytes]) -> Import:
    check_is_archive(file)
    job = Import(owner=user, name=str(file.name if isinstance(file, File) else "An archive")[:100])
    upload = file if isinstance(file, File) else File(file)
    job.archive.save(f"{secrets.token_hex(16)}.zip", upload, save=False)
    try:
        with transaction.atomic():
            hold_account(user.pk)
            if _running().filter(owner=user).count() >= MAX_RUNNING:
                raise BadInput(
                    f"You already have {MAX_RUNNING} imports under way, which is the limit. "
                    "Wait for one to finish, or cancel it."
                )
            # It is dated under the lock, or it could overtake one that is half staged.
            job.created = timezone.now()
            job.placeholder = new_placeholder(kept_for=None)
            job.save()
    except BaseException:
        job.archive.delete(save=False)
        raise
    return job


def _conclude(job: Import) -> Import:
    """Whoever waited for the outcome needs no record of it."""
    job.refresh_from_db()
    job.delete()
    if not job.owner_id:
        raise Http404("This account has been deleted.")
    if job.status != Status.DONE:
        raise BadInput(*job.problems or ["The import was cancelled."])
    return job


def _running() -> QuerySet[Import]:
    return Import.objects.filter(status=Status.RUNNING)


def _stop(job: Import, status: str, *problems: str) -> bool:
    causes = [problem.replace("\0", "") for problem in problems]
    return bool(_running().filter(pk=job.pk).update(status=status, problems=causes))


def _take_turn(job_id: str, seconds: float) -> bool:
    """Work for about this long, and say whether the import is over."""
    deadline = time.monotonic() + seconds
    with closing(_steps(job_id)) as steps:
        return all(time.monotonic() < deadline for _ in steps)


def _steps(job_id: str) -> Generator[None, None, None]:
    while (job := Import.objects.filter(pk=job_id).first()) and job.running:
        # One user's imports go in order, so that each sees what those before it added.
        yield from _bringing_in(_running().filter(owner=job.owner_id).first() or job)
    if job:
        yield from _clearing(job)


def _bringing_in(job: Import) -> Steps:
    if not job.owner_id:
        _stop(job, Status.CANCELLED)
        return
    try:
        with job.archive.open() as file:
            stage = Stage(job, Unpacked(file))
            while not stage.complete:
                if not stage.store_batch():
                    return
                yield
        _deliver(job)
    except BadInput as error:
        _stop(job, Status.FAILED, *error.problems)
    except (OperationalError, InterfaceError):
        raise  # The database is lost or full, and the worker will try again.
    except Exception as error:
        if Import.objects.filter(pk=job.pk, owner=None).exists():
            return  # What it was reading went with its account. The next step cancels it.
        cause = error.strerror if isinstance(error, OSError) else "its log has the cause"
        if _stop(job, Status.FAILED, f"The server could not import it: {cause}."):
            finish(_clearing(job))
            raise


def _deliver(job: Import) -> None:
    with one_of_many():
        lock_collection(User(pk=job.owner_id))
        if _running().filter(pk=job.pk).exclude(owner=None).update(status=Status.DONE):
            added = list(hand_over(job).items())
            Import.objects.filter(pk=job.pk).update(added=added, advanced=timezone.now())


def _clearing(job: Import) -> Steps:
    """The placeholder goes last, so that an unfinished clearing is known by it."""
    if not (placeholder := User.objects.filter(pk=job.placeholder_id or 0).first()):
        return
    job.archive.delete(save=False)
    Import.objects.filter(pk=job.pk).update(archive="", advanced=timezone.now())
    yield from emptying(placeholder)
    yield from deleting(job.arrivals.all(), 2000)
    yield from clearing_forgotten_editions()
    finish(deleting(User.objects.filter(pk=placeholder.pk)))
