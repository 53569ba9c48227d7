from datetime import timedelta
from typing import Any

from django.db import migrations, models

LADDER = (1.0, 0.8, 1.0, 1.25, 1.0, 0.6, 1.0, 1.65)
"""A design's check used to meet the field at these multiples of its points."""


def keep_checks(apps: Any, schema_editor: Any) -> None:
    """A finished check keeps its battles. An unfinished one begins again."""
    for study in apps.get_model("lab", "Study").objects.filter(method="check").iterator():
        if study.status == "done":
            points = study.asked["price"] * study.asked["ships"]
            results = {
                rung: {"points": points * LADDER[int(rung)], "score": score}
                for rung, score in study.answered["by_number"].items()
            }
            study.answered = {"by_number": results}
        else:
            study.answered, study.parts_done, study.parts = {}, [], 32
            # It now counts as stalled, so looking at it queues whatever parts it lacks.
            study.advanced -= timedelta(minutes=2)
        study.save(update_fields=["answered", "parts_done", "parts", "advanced"])


class Migration(migrations.Migration):
    dependencies = [
        ("lab", "0003_measurements"),
    ]

    operations = [
        migrations.AlterField(
            model_name="study",
            name="method",
            field=models.CharField(
                choices=[
                    ("forecast", "Forecast"),
                    ("mission", "Mission test"),
                    ("check", "Balance check"),
                    ("fleet", "Measurement"),
                    ("faction", "Faction check"),
                    ("fill", "Fill my fleet"),
                ],
                max_length=8,
            ),
        ),
        migrations.RunPython(keep_checks, migrations.RunPython.noop),
    ]
