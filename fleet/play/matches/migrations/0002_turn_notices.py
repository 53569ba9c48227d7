"""Turn mail becomes a notice. A player's choice in a match becomes their choice for all."""

from typing import Any

from django.db import migrations
from django.utils import timezone

MAIL_DUE = "fleet.clubs.notices.mailing.mail_due"


def move_choices(apps: Any, schema_editor: object) -> None:
    players = apps.get_model("matches", "Player").objects.filter(mail=True).exclude(user=None)
    choices = apps.get_model("notices", "MailChoice").objects
    for user in set(players.exclude(match__status="finished").values_list("user", flat=True)):
        choices.update_or_create(user_id=user, defaults={"paces": {"turn": "at_once"}})


def move_tasks(apps: Any, schema_editor: object) -> None:
    """Each task that would still have sent a mail gets a notice, which it now sends."""
    players = apps.get_model("matches", "Player").objects.filter(mail=True).exclude(user=None)
    notices = apps.get_model("notices", "Notice").objects
    tasks = apps.get_model("django_tasks_database", "DBTaskResult").objects
    old = tasks.filter(task_path__endswith="matches.mail.mail_turn")
    for task in old.filter(status__in=("READY", "RUNNING")):
        pk, revision = task.args_kwargs["args"]
        if player := players.filter(pk=pk, match__revision=revision).first():
            fleets = player.match.players.order_by("side").values_list("fleet_name", flat=True)
            notices.create(
                user_id=player.user_id,
                kind="turn",
                text=f"Your turn: {' against '.join(fleets)}",
                url=f"/matches/{player.match_id}/",
                subject=player.match_id,
                mail_at=timezone.now(),
            )
    old.update(task_path=MAIL_DUE, args_kwargs={"args": [], "kwargs": {}})


class Migration(migrations.Migration):
    dependencies = [
        ("django_tasks_database", "0001_initial"),
        ("matches", "0001_initial"),
        ("notices", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(move_choices, migrations.RunPython.noop),
        migrations.RunPython(move_tasks, migrations.RunPython.noop),
    ]
