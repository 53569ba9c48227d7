from typing import Any

from django.db import migrations, models


def stop_leavers_scoring(apps: Any, schema_editor: object) -> None:
    """Those who had left a sector under way score no more. What they have scored stands."""
    entries = apps.get_model("campaigns.Entry").objects.select_related("campaign")
    for entry in entries.filter(status__in=("dropped", "removed"), campaign__finished=False):
        entry.absences = [[len(entry.campaign.round_places), None]]
        entry.save(update_fields=["absences"])


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0009_one_state'),
    ]

    operations = [
        migrations.AddField(
            model_name='entry',
            name='absences',
            field=models.JSONField(default=list, verbose_name='rounds in which it left, each with the round in which it came back'),
        ),
        migrations.RunPython(stop_leavers_scoring, migrations.RunPython.noop),
    ]
