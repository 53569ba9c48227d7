"""Tasks and sessions from releases whose modules lay elsewhere still work after an upgrade."""

import pytest
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django_tasks_db.models import DBTaskResult

from fleet.hosting.backups import restoring, saving
from fleet.hosting.upgrades import upgrade

RELEASED_TASKS = [
    "fleet.campaigns.tasks.fight_queued",
    "fleet.campaigns.tasks.meet_deadline",
    "fleet.exchange.restoring.continue_import",
    "fleet.lab.tasks.fight_part",
    "fleet.matches.fixtures.take_over",
    "fleet.matches.mail.mail_turn",
]
RELEASED_BACKENDS = [
    "allauth.account.auth_backends.AuthenticationBackend",
    "fleet.accounts.sessions.Backend",
]


def restore_a_backup(folder):
    saving.back_up(path := folder / "old.zip")
    restoring.restore(path, overwrite=True)


@pytest.mark.parametrize("bring_up_to_date", [lambda folder: upgrade(), restore_a_backup])
def test_released_tasks_and_sessions_outlive_an_upgrade(
    bring_up_to_date, readyroom, visit, owner, tmp_path
):
    call_command("migrate", "hosting", "0001", verbosity=0)
    call_command("migrate", "matches", "0001", verbosity=0)
    for path in RELEASED_TASKS:
        arguments = {"args": [0, 0], "kwargs": {}}
        DBTaskResult.objects.create(task_path=path, args_kwargs=arguments, backend_name="default")
    clients = {backend: visit(owner) for backend in RELEASED_BACKENDS}
    for backend, client in clients.items():
        session = client.session
        session[BACKEND_SESSION_KEY] = backend
        session.save()
    Session.objects.create(pk="foreign", session_data="a:b:c", expire_date=owner.date_joined)

    bring_up_to_date(tmp_path)

    names = {queued.task.name for queued in DBTaskResult.objects.all()}
    assert names == {p.rpartition(".")[2].replace("mail_turn", "mail_due") for p in RELEASED_TASKS}
    assert [client.get("/pilots/").status_code for client in clients.values()] == [200, 200]
