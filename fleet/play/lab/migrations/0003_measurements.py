from django.db import migrations, models
from django.utils import timezone


class Migration(migrations.Migration):
    dependencies = [
        ("lab", "0002_missions"),
    ]

    operations = [
        migrations.CreateModel(
            name="Measured",
            fields=[
                (
                    "key",
                    models.CharField(
                        help_text="The fleet’s content key.",
                        max_length=64,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("fought", models.JSONField(default=dict)),
                (
                    "found",
                    models.JSONField(help_text="What the whole stages so far show.", null=True),
                ),
                ("done", models.BooleanField(default=False)),
                (
                    "begun",
                    models.JSONField(default=dict, help_text="When each heat under way was begun."),
                ),
                (
                    "used",
                    models.DateTimeField(
                        default=timezone.now, help_text="About when it was last read."
                    ),
                ),
            ],
            options={
                "verbose_name": "measurement",
            },
        ),
        migrations.AlterField(
            model_name="study",
            name="method",
            field=models.CharField(
                choices=[
                    ("forecast", "Forecast"),
                    ("mission", "Mission test"),
                    ("check", "Balance check"),
                    ("faction", "Faction check"),
                    ("fill", "Fill my fleet"),
                ],
                max_length=8,
            ),
        ),
    ]
