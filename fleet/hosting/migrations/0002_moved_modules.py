"""Queued tasks and signed-in sessions hold the Python paths of code that has since moved."""

from django.apps.registry import Apps
from django.contrib.auth import BACKEND_SESSION_KEY
from django.core import signing
from django.db import migrations
from django.db.models import Value
from django.db.models.functions import Replace

MOVED_TASKS = {
    "fleet.campaigns.tasks.": "fleet.campaigns.fixtures.tasks.",
    "fleet.lab.tasks.": "fleet.play.lab.tasks.",
    "fleet.matches.fixtures.": "fleet.play.matches.fixtures.",
    "fleet.matches.mail.": "fleet.play.matches.mail.",
}
BACKEND = "allauth.account.auth_backends.AuthenticationBackend"
SESSION_SALT = "django.contrib.sessions.SessionStore"


def move_tasks(apps: Apps, schema_editor: object) -> None:
    tasks = apps.get_model("django_tasks_database", "DBTaskResult").objects
    for old, new in MOVED_TASKS.items():
        moved = Replace("task_path", Value(old), Value(new))
        tasks.filter(task_path__startswith=old).update(task_path=moved)


def rename_backend(apps: Apps, schema_editor: object) -> None:
    sessions = apps.get_model("sessions", "Session").objects
    for key, signed in list(sessions.values_list("pk", "session_data")):
        try:
            session = signing.loads(signed, salt=SESSION_SALT)
        except signing.BadSignature:
            continue  # It comes from the backup of a site with another secret key.
        if session.get(BACKEND_SESSION_KEY, BACKEND) != BACKEND:
            session[BACKEND_SESSION_KEY] = BACKEND
            signed = signing.dumps(session, salt=SESSION_SALT, compress=True)
            sessions.filter(pk=key).update(session_data=signed)


class Migration(migrations.Migration):
    dependencies = [
        ("django_tasks_database", "0001_initial"),
        ("hosting", "0001_initial"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(move_tasks, migrations.RunPython.noop),
        migrations.RunPython(rename_backend, migrations.RunPython.noop),
    ]
